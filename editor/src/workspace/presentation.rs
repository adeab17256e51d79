//! Opening a game's words and sounds in the inspector, and passing each edit of them to the game.

use std::sync::Arc;

use egui::Ui;
use nightjar_app::{internal::set_unsaved, menus};
use nightjar_core::{
    Bytes, GameData, field,
    internal::{SoundLevels, is_in_folder_of},
    names,
};
use serde_json::Value;

use super::{GameWorkspace, Shell};
use crate::{DataOf, Tools, presentation::PresentationFile, widgets::file_name};

/// A file as the game was last given it: whether it existed, and its values if it parsed.
pub(super) type Applied = Option<(bool, Option<Arc<Value>>)>;

impl<T: Tools> GameWorkspace<T> {
    /// Shows `file` in the inspector, after making it or adding the sounds that it lacks.
    pub(super) fn open_presentation(&mut self, file: PresentationFile, shell: &mut Shell<'_>) {
        let (documents, path) = (&mut self.state.documents, file.path::<T::View>());
        let is_new = documents.files().get(path).is_none();
        // The inspector shows every word, whichever of them the file spells out.
        if (is_new || file == PresentationFile::Sounds)
            && let Ok((_, bytes)) = file.completed::<T::View>(documents.files())
        {
            let mut completed = documents.parsed().clone();
            completed.update(&[(path, &bytes[..])].into_iter().collect());
            if !completed.same_file(documents.parsed(), path) {
                let (verb, done) =
                    if is_new { ("Make", "Made") } else { ("Complete", "Completed") };
                documents.replace_files(
                    &format!("{verb} {}", file_name(path)),
                    [(path.to_owned(), Some(bytes.into()))],
                );
                shell.status.say(format!("{done} {path}."));
            }
        }
        self.state.selection.clear();
        self.inspector.open(path, (file == PresentationFile::Sounds).then(|| field!["sounds"]));
    }

    /// Has the game show and sound as the documents now say, in the middle of a drag too.
    pub(super) fn apply_presentation(&mut self, ui: &Ui, shell: &mut Shell<'_>) {
        let documents = &self.state.documents;
        for (file, applied) in PresentationFile::ALL.into_iter().zip(&mut self.presented) {
            let path = file.path::<T::View>();
            let (text, tree) = (documents.files().get(path), documents.tree(path));
            let address = |tree: &Option<Arc<Value>>| tree.as_ref().map(Arc::as_ptr);
            let is_same = |(existed, then): &(bool, _)| {
                *existed == text.is_some() && address(then) == address(&tree)
            };
            if !applied.as_ref().is_some_and(is_same) {
                let edited = documents.parsed().encode(path, text.map(|text| &**text));
                set_unsaved(shell.platform, path, edited.map(Bytes::from).or(text.cloned()));
                self.state.play.redraw();
                *applied = Some((text.is_some(), tree));
            }
        }
        menus::set_words(ui.ctx(), shell.platform.words::<T::View>());
    }

    /// Plays the sound at `index` in `sounds.toml`.
    pub(super) fn play_sound(&self, index: usize, shell: &mut Shell<'_>) {
        let documents = &self.state.documents;
        let tree = documents.tree(PresentationFile::Sounds.path::<T::View>());
        let levels =
            tree.and_then(|tree| serde_json::from_value::<SoundLevels>((*tree).clone()).ok());
        let Some(level) = levels.as_ref().and_then(|levels| levels.sounds.get(index)) else {
            return;
        };
        let is_it = |path: &&str| {
            names::is_sound(path) && is_in_folder_of(DataOf::<T>::NAME, path) && level.is_for(path)
        };
        match documents.files().paths().find(is_it) {
            Some(_) if shell.platform.audio.is_silent() => {
                shell.status.say("There is no sound device.".to_owned())
            }
            Some(path) => shell.platform.audio.preview(path),
            None => shell.status.say(format!("There is no sound called {:?}.", level.name)),
        }
    }
}
