//! Keeping a copy of some files up to date over a link, in pieces that leave room for the game.

use std::collections::BTreeMap;

use nightjar_core::{Bytes, FileKind, Files, GameData, Loader, Version};
use serde::{Deserialize, Serialize};

use crate::protocol::Fault;

/// The most bytes of a file in one piece.
const PIECE_BYTES: usize = 8 * 1024;
/// The most pieces sent between two ticks.
const PIECES_AT_ONCE: usize = 4;
/// The most bytes on their way. On a slow link, this is all that a snapshot can be stuck behind.
const WINDOW_BYTES: u32 = 48 * 1024;
/// The most bytes that a copy may hold.
const MAX_BYTES: usize = 128 * 1024 * 1024;

/// The most models, textures and files that those name in a copy.
const MAX_ASSETS: usize = 2048;
const MAX_PATH_BYTES: usize = 512;

/// One step of a transfer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Piece {
    /// A file begins, in place of any that was not finished.
    Begin {
        /// Its path in the project.
        path: String,
        /// Its size.
        bytes: u32,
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

/// The side that has the files.
#[derive(Debug, Default)]
pub struct Sender {
    wanted: Files,
    /// The version of `wanted`, until its commit is sent.
    uncommitted: Option<u16>,
    /// What the other side has once all that was sent arrives.
    theirs: Files,
    /// The file being sent, and how much of it has been.
    current: Option<(String, Bytes, usize)>,
    sent_bytes: u32,
    acknowledged_bytes: u32,
}

impl Sender {
    /// Makes `files` the version to send, in place of any that has not been sent.
    pub fn offer(&mut self, files: Files, revision: u16) {
        self.current.take_if(|(path, bytes, _)| files.get(path) != Some(bytes));
        self.wanted = files;
        self.uncommitted = Some(revision);
    }

    /// Takes the other side's [`Receiver::received_bytes`].
    pub fn acknowledge(&mut self, bytes: u32) {
        self.acknowledged_bytes = bytes;
    }

    /// Whether the last version offered has been sent whole.
    pub fn is_done(&self) -> bool {
        self.uncommitted.is_none()
    }

    /// The pieces to send in this tick.
    pub fn pieces(&mut self) -> Vec<Piece> {
        let mut pieces = Vec::new();
        let mut budget = PIECES_AT_ONCE;
        while let Some(revision) = self.uncommitted {
            if let Some((path, bytes, offset)) = &mut self.current {
                if *offset == bytes.len() {
                    self.theirs.insert(path.clone(), bytes.clone());
                    self.current = None;
                    continue;
                }
                if budget == 0
                    || self.sent_bytes.wrapping_sub(self.acknowledged_bytes) >= WINDOW_BYTES
                {
                    break;
                }
                let data = bytes[*offset..bytes.len().min(*offset + PIECE_BYTES)].to_vec();
                *offset += data.len();
                self.sent_bytes = self.sent_bytes.wrapping_add(data.len() as u32);
                budget -= 1;
                pieces.push(Piece::Data(data));
            } else {
                pieces.push(self.next_file(revision));
            }
        }
        pieces
    }

    fn next_file(&mut self, revision: u16) -> Piece {
        let mut paths = self.wanted.differences(&self.theirs).into_iter();
        let Some(path) = paths.next() else {
            self.uncommitted = None;
            return Piece::Commit(revision);
        };
        let Some(file) = self.wanted.get(&path) else {
            self.wanted.remove(&path);
            self.theirs.remove(&path);
            return Piece::Remove(path);
        };
        let after: usize = paths.filter_map(|path| Some(self.wanted.get(&path)?.len())).sum();
        self.current = Some((path.clone(), file.clone(), 0));
        Piece::Begin { path, bytes: file.len() as u32, bytes_after: after as u32 }
    }
}

/// The side that keeps a copy of a game's data. It never touches the disk.
#[derive(Debug)]
pub struct Receiver<D> {
    files: BTreeMap<String, Bytes>,
    max_files: usize,
    /// The file that is coming, its size, and what has come of it.
    current: Option<(String, usize, Vec<u8>)>,
    loader: Loader<D>,
    received_bytes: u32,
    /// Since the last commit: the bytes that have come, and those still to come.
    progress: (usize, usize),
}

impl<D: GameData> Receiver<D> {
    /// A copy of at most `max_files` of data, beside its models and textures. A small file can be large once read, so allow no more than needed.
    pub fn new(max_files: usize) -> Self {
        let (files, current, received_bytes, progress) = Default::default();
        let loader = Loader::new(&Files::default());
        Self { files, max_files, current, loader, received_bytes, progress }
    }

    /// Takes a piece. At a commit it validates the files as it would a project's, and returns the
    /// data with its version number.
    pub fn receive(&mut self, piece: Piece) -> Result<Option<(Version<D>, u16)>, Fault> {
        match piece {
            Piece::Begin { path, bytes, bytes_after } => {
                let others = self.files.iter().filter(|(other, _)| **other != path);
                let held: usize = others.clone().map(|(_, file)| file.len()).sum();
                let is_asset = self.is_asset(&path);
                let alike = others.filter(|(other, _)| self.is_asset(other) == is_asset);
                let files = if is_asset { MAX_ASSETS } else { self.max_files };
                if held + bytes as usize > MAX_BYTES
                    || alike.count() >= files
                    || path.len() > MAX_PATH_BYTES
                {
                    let megabytes = MAX_BYTES >> 20;
                    return Err(Fault(format!(
                        "The game's data is past the limit of {megabytes} MB in {files} files."
                    )));
                }
                self.progress.1 = bytes as usize + bytes_after as usize;
                self.current = Some((path, bytes as usize, Vec::new()));
            }
            Piece::Data(data) => {
                let fits =
                    |(_, size, file): &&mut (_, usize, Vec<u8>)| file.len() + data.len() <= *size;
                let Some((_, _, file)) = self.current.as_mut().filter(fits) else {
                    return Err(Fault::new("A piece of a file came out of order."));
                };
                file.extend(&data);
                self.received_bytes = self.received_bytes.wrapping_add(data.len() as u32);
                self.progress = (self.progress.0 + data.len(), self.progress.1 - data.len());
            }
            Piece::Remove(path) => drop(self.files.remove(&path)),
            Piece::Commit(revision) => return Ok(Some((self.commit()?, revision))),
        }
        if let Some((path, _, file)) = self.current.take_if(|(_, size, file)| file.len() == *size) {
            self.files.insert(path, file.into());
        }
        Ok(None)
    }

    /// Whether the file at `path` is left as it is until it is drawn, or has limits of its own.
    fn is_asset(&self, path: &str) -> bool {
        self.loader.kind(path).is_none_or(FileKind::is_imported)
    }

    fn commit(&mut self) -> Result<Version<D>, Fault> {
        self.current = None;
        self.progress = (0, 0);
        self.loader.update(&self.files.clone().into_iter().collect());
        let problems = self.loader.problems();
        let error = problems.iter().find(|problem| problem.is_error());
        match (error, self.loader.version()) {
            (None, Some(version)) => Ok(version.clone()),
            (Some(error), _) => Err(Fault(format!("The host's data is not valid: {error}"))),
            (None, None) => Err(Fault::new("The host sent no data.")),
        }
    }

    /// The files of the last commit.
    pub fn files(&self) -> &Files {
        self.loader.files()
    }

    /// What to tell the sender, so that it sends more.
    pub fn received_bytes(&self) -> u32 {
        self.received_bytes
    }

    /// The share of the next version that has come.
    pub fn progress(&self) -> f32 {
        let (come, to_come) = self.progress;
        come as f32 / (come + to_come).max(1) as f32
    }
}
