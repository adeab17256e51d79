//! The side that keeps a copy.

use std::collections::BTreeMap;

use nightjar_core::{Bytes, FileKind, Files, GameData, Loader, Version};

use super::{MAX_BYTES, Piece, difference};
use crate::protocol::Fault;

/// The most models, textures and files that those name in a copy.
const MAX_ASSETS: usize = 2048;
const MAX_PATH_BYTES: usize = 512;

#[derive(Debug)]
struct Incoming {
    path: String,
    size: usize,
    is_difference: bool,
    /// How large the file may be, beside the others.
    most_bytes: usize,
    come: Vec<u8>,
}

/// The side that keeps a copy of a game's data. It never touches the disk.
#[derive(Debug)]
pub struct Receiver<D> {
    files: BTreeMap<String, Bytes>,
    max_files: usize,
    current: Option<Incoming>,
    loader: Loader<D>,
    received_bytes: u32,
    /// Since the last commit: the bytes that have come, and those still to come.
    progress: (usize, usize),
}

impl<D: GameData> Receiver<D> {
    /// A copy of at most `max_files` of data, beside its models and textures. A small file can be large once read, so allow no more than needed.
    pub fn new(max_files: usize) -> Self {
        let loader = Loader::new(&Files::default());
        Self {
            files: BTreeMap::new(),
            max_files,
            current: None,
            loader,
            received_bytes: 0,
            progress: (0, 0),
        }
    }

    /// Takes a piece. At a commit it validates the files as it would a project's, and returns the
    /// data with its version number.
    pub fn receive(&mut self, piece: Piece) -> Result<Option<(Version<D>, u16)>, Fault> {
        match piece {
            Piece::Begin { path, bytes, is_difference, bytes_after } => {
                let others = self.files.iter().filter(|(other, _)| **other != path);
                let held: usize = others.clone().map(|(_, file)| file.len()).sum();
                let is_asset = self.is_asset(&path);
                let alike = others.filter(|(other, _)| self.is_asset(other) == is_asset);
                let files = if is_asset { MAX_ASSETS } else { self.max_files };
                if held.saturating_add(bytes as usize) > MAX_BYTES
                    || alike.count() >= files
                    || path.len() > MAX_PATH_BYTES
                {
                    let megabytes = MAX_BYTES >> 20;
                    return Err(Fault(format!(
                        "The game's data is past the limit of {megabytes} MB in {files} files."
                    )));
                }
                let (size, most_bytes) = (bytes as usize, MAX_BYTES - held);
                self.progress.1 = size.saturating_add(bytes_after as usize);
                self.current =
                    Some(Incoming { path, size, is_difference, most_bytes, come: Vec::new() });
            }
            Piece::Data(data) => {
                let fits = |file: &&mut Incoming| file.come.len() + data.len() <= file.size;
                let Some(file) = self.current.as_mut().filter(fits) else {
                    return Err(Fault::new("A piece of a file came out of order."));
                };
                file.come.extend(&data);
                self.received_bytes = self.received_bytes.wrapping_add(data.len() as u32);
                self.progress = (self.progress.0 + data.len(), self.progress.1 - data.len());
            }
            Piece::Remove(path) => drop(self.files.remove(&path)),
            Piece::Commit(revision) => return Ok(Some((self.commit()?, revision))),
        }
        if let Some(file) = self.current.take_if(|file| file.come.len() == file.size) {
            let old = self.files.get(&file.path).map_or(&[][..], |old| old);
            let whole = match file.is_difference {
                true => difference::apply(old, &file.come, file.most_bytes)?,
                false => file.come,
            };
            self.files.insert(file.path, whole.into());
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
