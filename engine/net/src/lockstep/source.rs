//! The host's data: the files of one map, as they last were when it could be played.

use nightjar_core::{Files, GameData, Loader, Version};

use crate::{protocol::Fault, transfer::Sender};

pub(super) struct DataOffer<D> {
    pub(super) map: String,
    loader: Loader<D>,
    /// The guest gets no other map's files.
    playable: Option<(Version<D>, Files)>,
}

impl<D: GameData> DataOffer<D> {
    pub(super) fn new(files: &Files, map: &str) -> Self {
        let loader = Loader::new(&Files::default());
        let mut source = Self { map: map.to_owned(), loader, playable: None };
        source.update(files);
        source
    }

    /// Reads what has changed, and returns whether there is something new to send.
    pub(super) fn update(&mut self, files: &Files) -> bool {
        self.loader.update(files);
        let Some(version) = self.loader.validator().version_for(&self.map) else { return false };
        let files = self.loader.files_for(&self.map);
        let lacks_map =
            D::map_files(version.parsed(), &self.map).iter().any(|it| files.get(it).is_none());
        // A game outlives its map's file.
        let is_new = self.playable.as_ref().is_none_or(|(_, sent)| *sent != files && !lacks_map);
        if is_new {
            self.playable = Some((version.clone(), files));
        }
        is_new
    }

    pub(super) fn version(&self) -> Result<&Version<D>, Fault> {
        self.playable.as_ref().map(|(version, _)| version).ok_or_else(|| {
            let errors = self.loader.errors_for(&self.map);
            let error = errors.first().map(ToString::to_string).unwrap_or_default();
            Fault(format!("Your project cannot be played: {error}"))
        })
    }

    pub(super) fn offer_to(&self, sender: &mut Sender) {
        if let Some((_, files)) = &self.playable {
            sender.offer(files.clone(), self.loader.validator().revision() as u16);
        }
    }
}
