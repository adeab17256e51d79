//! A match's run file, on its way from the server to those who played.

use nightjar_core::{
    Bytes, Files, GameData,
    run::{Recording, RunFile, Viewer},
};
use nightjar_net::{protocol::Fault, transfer::Piece};

use crate::{Data, Paintball};

/// A room's record. A match that outgrows it keeps its last part.
pub(super) const RECORD_BYTES: usize = 8_000_000;
/// The file is waited for this long after the match, by which time it is ready. Taking it at a fixed
/// tick keeps a simulated server's runs alike.
const PACKING_TICKS: u32 = 30;
/// The most that a client takes.
const MAX_RUN_BYTES: usize = 16_000_000;

/// A run being written on another thread, so that no room's tick waits for that.
pub(super) struct Packing {
    thread: std::thread::JoinHandle<Option<Bytes>>,
    ticks_left: u32,
}

impl Packing {
    /// Starts on the match that has just ended.
    pub(super) fn start(recording: Recording<Paintball>) -> Self {
        let pack = move || {
            let bytes = recording
                .to_bytes()
                .inspect_err(|error| tracing::warn!("a run is not sent: {error}"));
            Some(bytes.ok().filter(|bytes| bytes.len() <= MAX_RUN_BYTES)?.into())
        };
        Self { thread: std::thread::spawn(pack), ticks_left: PACKING_TICKS }
    }

    /// Counts a tick, and returns whether it is time to [`finish`](Self::finish).
    pub(super) fn is_due(&mut self) -> bool {
        self.ticks_left = self.ticks_left.saturating_sub(1);
        self.ticks_left == 0
    }

    /// The run, as what a [`Sender`](nightjar_net::transfer::Sender) sends.
    pub(super) fn finish(self) -> Option<Files> {
        Some([("match.run", self.thread.join().ok()??)].into_iter().collect())
    }
}

/// The client's end.
#[derive(Default)]
pub(super) struct RunReceiver {
    pub(super) viewer: Viewer,
    coming: Vec<u8>,
    /// All that has come, for the sender's window.
    pub(super) received_bytes: u32,
    /// The last whole run, until it is taken.
    pub(super) run: Option<Vec<u8>>,
}

impl RunReceiver {
    pub(super) fn receive(&mut self, piece: Piece) -> Result<(), Fault> {
        match piece {
            Piece::Begin { .. } | Piece::Remove(_) => self.coming.clear(),
            Piece::Data(data) if self.coming.len() + data.len() > MAX_RUN_BYTES => {
                return Err(Fault::new("The server sent a run that is too large."));
            }
            Piece::Data(data) => {
                self.received_bytes = self.received_bytes.wrapping_add(data.len() as u32);
                self.coming.extend(data);
            }
            Piece::Commit(_) => {
                let bytes = std::mem::take(&mut self.coming);
                let run = RunFile::received(bytes, Data::NAME, self.viewer.clone());
                self.run =
                    Some(run.map_err(|error| {
                        Fault(format!("The server's run is refused: {error}."))
                    })?);
            }
        }
        Ok(())
    }
}
