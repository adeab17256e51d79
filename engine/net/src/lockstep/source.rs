//! The host's data: the files of one map, as they last were when it could be played.

use nightjar_core::{Files, GameData, Loader, Version};

use crate::{
    protocol::Fault,
    transfer::{Piece, Sender},
};

pub(super) struct DataOffer<D> {
    pub(super) map: String,
    loader: Loader<D>,
    /// The guest gets no other map's files.
    playable: Option<(Version<D>, Files)>,
    /// Whether the guest has yet to be offered those.
    is_new: bool,
    sender: Sender,
    /// The version that is on its way. It is finished before a newer one begins.
    sending: Option<Version<D>>,
}

impl<D: GameData> DataOffer<D> {
    pub(super) fn new(files: &Files, map: &str) -> Self {
        let loader = Loader::new(&Files::default());
        let mut source = Self {
            map: map.to_owned(),
            loader,
            playable: None,
            is_new: false,
            sender: Sender::default(),
            sending: None,
        };
        source.update(files);
        source
    }

    /// Reads what has changed.
    pub(super) fn update(&mut self, files: &Files) {
        self.loader.update(files);
        let Some(version) = self.loader.validator().version_for(&self.map) else { return };
        let files = self.loader.files_for(&self.map);
        let lacks_map =
            D::map_files(version.parsed(), &self.map).iter().any(|it| files.get(it).is_none());
        // A game outlives its map's file.
        if self.playable.as_ref().is_none_or(|(_, sent)| *sent != files && !lacks_map) {
            self.playable = Some((version.clone(), files));
            self.is_new = true;
        }
    }

    pub(super) fn version(&self) -> Result<&Version<D>, Fault> {
        self.playable.as_ref().map(|(version, _)| version).ok_or_else(|| {
            let errors = self.loader.errors_for(&self.map);
            let error = errors.first().map(ToString::to_string).unwrap_or_default();
            Fault(format!("Your project cannot be played: {error}"))
        })
    }

    /// Starts over, for a guest who has nothing.
    pub(super) fn restart(&mut self) {
        self.sender = Sender::default();
        self.sending = None;
        self.is_new = true;
    }

    pub(super) fn acknowledge(&mut self, bytes: u32) {
        self.sender.acknowledge(bytes);
    }

    /// Whether the guest has been sent the newest version.
    pub(super) fn is_done(&self) -> bool {
        !self.is_new && self.sending.is_none()
    }

    /// The pieces to send now, and the version that they complete.
    pub(super) fn pieces(&mut self) -> (Vec<Piece>, Option<Version<D>>) {
        if self.sending.is_none()
            && std::mem::take(&mut self.is_new)
            && let Some((version, files)) = &self.playable
        {
            self.sender.offer(files.clone(), self.loader.validator().revision() as u16);
            self.sending = Some(version.clone());
        }
        let pieces = self.sender.pieces();
        (pieces, self.sending.take_if(|_| self.sender.is_done()))
    }

    /// The newest version, with no guest to send it to.
    pub(super) fn skip(&mut self) -> Option<Version<D>> {
        self.sending = None;
        self.is_new = false;
        self.playable.as_ref().map(|(version, _)| version.clone())
    }
}
