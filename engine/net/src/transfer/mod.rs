//! Keeping a copy of some files up to date over a link, in pieces that leave room for the game.

mod difference;
mod receiver;
mod sender;

use serde::{Deserialize, Serialize};

pub use self::{receiver::Receiver, sender::Sender};

/// The most bytes that a copy may hold.
const MAX_BYTES: usize = 128 * 1024 * 1024;

/// One step of a transfer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Piece {
    /// A file begins, in place of any that was not finished.
    Begin {
        /// Its path in the project.
        path: String,
        /// The size of what is sent of it.
        bytes: u32,
        /// Whether that is its difference from the file that the other side has at that path.
        is_difference: bool,
        /// The size of the files that come after it.
        bytes_after: u32,
    },
    /// More of that file.
    Data(Vec<u8>),
    /// A file is gone.
    Remove(String),
    /// The copy is now whole, and is this version.
    Commit(u16),
}
