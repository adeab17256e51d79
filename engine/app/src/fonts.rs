//! The fonts in a project, which stand in for letters that egui's own lack.

use std::sync::Arc;

use egui::{
    Context, FontData, FontDefinitions, Id,
    epaint::text::{FallbackRequest, FontInsert, FontProvider},
};
use nightjar_core::{Bytes, Files, Problem, names};
use skrifa::{FontRef, MetadataProvider};

/// Those of egui's fonts that a web player has. It leaves out the emoji, for their size.
const WEB_FONTS: [&str; 2] = ["Ubuntu-Light", "Hack"];

/// A project's fonts, and after them the system's.
#[derive(Clone)]
pub(crate) struct Fonts {
    own: Vec<(String, Bytes)>,
    /// How many times those have changed.
    revision: u64,
    pub(crate) problems: Vec<Problem>,
    system: Arc<dyn FontProvider>,
}

impl Default for Fonts {
    fn default() -> Self {
        #[cfg(target_arch = "wasm32")]
        let system = Arc::new(from_monospace);
        #[cfg(not(target_arch = "wasm32"))]
        let system = Arc::new(egui_system_font_provider::SystemFontProvider::default());
        Self { own: Vec::new(), revision: 0, problems: Vec::new(), system }
    }
}

impl Fonts {
    pub(crate) fn reload(&mut self, files: &Files) {
        let own: Vec<_> = in_project(files).map(|(path, it)| (path.into(), it.clone())).collect();
        if own != self.own {
            self.own = own;
            self.revision += 1;
            self.problems = font_problems(files);
        }
    }

    /// Gives them to `context`, unless it has them.
    pub(crate) fn install(&self, context: &Context) {
        let id = Id::unique("revision of fonts");
        if context.data(|data| data.get_temp(id)) == Some(self.revision) {
            return;
        }
        context.data_mut(|data| data.insert_temp(id, self.revision));
        let own = self.own.clone();
        let find = move |request: &FallbackRequest<'_>| {
            let letter = request.cluster.chars().next()?;
            let (path, bytes) = own.iter().find(|(_, bytes)| has_letter(bytes, letter))?;
            Some(FontInsert::new(path, FontData::from_blob(Arc::new(bytes.clone()), 0), Vec::new()))
        };
        let own: Arc<dyn FontProvider> = Arc::new(find);
        context.set_font_providers(vec![own, self.system.clone()]);
    }
}

/// A web page is given no system's fonts, but the monospace one has arrows and shapes.
#[cfg(target_arch = "wasm32")]
fn from_monospace(request: &FallbackRequest<'_>) -> Option<FontInsert> {
    let (letter, FontDefinitions { font_data, .. }) =
        (request.cluster.chars().next()?, FontDefinitions::default());
    let (name, font) = font_data.iter().find(|(_, it)| has_letter((*it.font).as_ref(), letter))?;
    Some(FontInsert::new(name, FontData::clone(font), Vec::new()))
}

fn in_project(files: &Files) -> impl Iterator<Item = (&str, &Bytes)> {
    files.readable().filter(|(path, _)| names::is_font(path))
}

fn has_letter(font: &[u8], letter: char) -> bool {
    FontRef::from_index(font, 0).is_ok_and(|font| font.charmap().map(letter).is_some())
}

/// A warning for each font in `files` that cannot be read.
pub fn font_problems(files: &Files) -> Vec<Problem> {
    let is_readable = |bytes: &[u8]| {
        FontRef::from_index(bytes, 0)
            .is_ok_and(|font| font.charmap().has_map() && font.outline_glyphs().format().is_some())
    };
    let broken = in_project(files).filter(|(_, bytes)| !is_readable(bytes));
    let message = "this is no whole TrueType or OpenType font, so it is not used";
    broken.map(|(path, _)| Problem::warning(path, message)).collect()
}

/// Those of `letters` that a web page cannot show, since no font in `files` or in its player has them.
pub fn letters_without_font(files: &Files, letters: impl Iterator<Item = char>) -> Vec<char> {
    let FontDefinitions { font_data, .. } = &FontDefinitions::default();
    let built_in = WEB_FONTS.into_iter().map(|name| (*font_data[name].font).as_ref());
    let fonts: Vec<&[u8]> = built_in.chain(in_project(files).map(|(_, bytes)| &**bytes)).collect();
    letters.filter(|&letter| !fonts.iter().any(|font| has_letter(font, letter))).collect()
}
