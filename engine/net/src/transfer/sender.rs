//! The side that has the files.

use nightjar_core::{Bytes, Files};

use super::{Piece, difference};

/// The most bytes of a file in one piece.
const PIECE_BYTES: usize = 8 * 1024;
/// The most pieces sent between two ticks.
const PIECES_AT_ONCE: usize = 4;
/// The most bytes on their way. On a slow link, this is all that other messages can be stuck behind.
const WINDOW_BYTES: u32 = 48 * 1024;

#[derive(Debug)]
struct Outgoing {
    path: String,
    file: Bytes,
    /// The file, or its difference from theirs.
    payload: Bytes,
    sent_bytes: usize,
}

/// The side that has the files.
#[derive(Debug, Default)]
pub struct Sender {
    /// The version being sent, and its number.
    sending: Option<(Files, u16)>,
    /// The newest of those that have been offered since that began.
    next: Option<(Files, u16)>,
    /// What the other side has once all that was sent arrives.
    theirs: Files,
    current: Option<Outgoing>,
    sent_bytes: u32,
    acknowledged_bytes: u32,
}

impl Sender {
    /// Makes `files` the next version to send. One that has begun is finished first, or steady edits
    /// of a large file would never arrive.
    pub fn offer(&mut self, files: Files, revision: u16) {
        self.next = Some((files, revision));
    }

    /// As [`offer`](Self::offer), but no earlier version is finished.
    pub fn offer_instead(&mut self, files: Files, revision: u16) {
        self.current.take_if(|current| files.get(&current.path) != Some(&current.file));
        self.sending = Some((files, revision));
        self.next = None;
    }

    /// As [`offer_instead`](Self::offer_instead), for another side that keeps no earlier version.
    pub fn offer_whole(&mut self, files: Files) {
        self.theirs = Files::default();
        self.offer_instead(files, 0);
    }

    /// Takes the other side's [`received_bytes`](super::Receiver::received_bytes).
    pub fn acknowledge(&mut self, bytes: u32) {
        self.acknowledged_bytes = bytes;
    }

    /// Whether the last version offered has been sent whole.
    pub fn is_done(&self) -> bool {
        self.sending.is_none() && self.next.is_none()
    }

    /// The pieces to send in this tick.
    pub fn pieces(&mut self) -> Vec<Piece> {
        if self.sending.is_none() && self.has_room() {
            self.sending = self.next.take();
        }
        let mut pieces = Vec::new();
        let mut budget = PIECES_AT_ONCE;
        loop {
            let has_room = budget > 0 && self.has_room();
            match &mut self.current {
                Some(current) if current.sent_bytes == current.payload.len() => {
                    self.theirs.insert(current.path.clone(), current.file.clone());
                    self.current = None;
                }
                Some(_) if !has_room => return pieces,
                Some(Outgoing { payload, sent_bytes, .. }) => {
                    let rest = &payload[*sent_bytes..];
                    let data = rest[..rest.len().min(PIECE_BYTES)].to_vec();
                    *sent_bytes += data.len();
                    self.sent_bytes = self.sent_bytes.wrapping_add(data.len() as u32);
                    budget -= 1;
                    pieces.push(Piece::Data(data));
                }
                None => match self.next_file() {
                    Some(piece) => pieces.push(piece),
                    None => return pieces,
                },
            }
        }
    }

    fn has_room(&self) -> bool {
        self.sent_bytes.wrapping_sub(self.acknowledged_bytes) < WINDOW_BYTES
    }

    fn next_file(&mut self) -> Option<Piece> {
        let (wanted, _) = self.sending.as_mut()?;
        let mut paths = wanted.differences(&self.theirs).into_iter();
        let Some(path) = paths.next() else {
            return self.sending.take().map(|(_, revision)| Piece::Commit(revision));
        };
        let Some(file) = wanted.get(&path).cloned() else {
            wanted.remove(&path);
            self.theirs.remove(&path);
            return Some(Piece::Remove(path));
        };
        let after: usize = paths.filter_map(|path| Some(wanted.get(&path)?.len())).sum();
        let difference = self.theirs.get(&path).map(|old| difference::between(old, &file));
        let difference = difference.filter(|difference| difference.len() < file.len());
        let is_difference = difference.is_some();
        let payload = difference.map_or_else(|| file.clone(), Bytes::from);
        let bytes = payload.len() as u32;
        self.current = Some(Outgoing { path: path.clone(), file, payload, sent_bytes: 0 });
        Some(Piece::Begin { path, bytes, is_difference, bytes_after: after as u32 })
    }
}
