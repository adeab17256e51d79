//! Finding the text that a game shows without asking its words, for the game's tests.
//!
//! Mask the words, show each screen, and see what can still be read:
//!
//! ```no_run
//! # use nightjar_app::{GameRunner, Platform, View, coverage};
//! # fn test<V: View>(mut files: nightjar_core::Files, runner: &mut GameRunner<V>, platform: &mut Platform) {
//! coverage::mask_words::<V>(&mut files);
//! platform.reload(&files);
//! // ... advance the runner to the screen in question ...
//! let texts = runner.hud_texts(platform);
//! assert_eq!(coverage::unmasked(&texts, &["Meadow"]), [""; 0]);
//! # }
//! ```

use egui::{Shape, epaint::ClippedShape};
use nightjar_core::{Files, Rules, internal::PresentationFiles};

use crate::{View, words::vocabulary};

const MASK: char = '§';

/// Gives `files` a `words.toml` in which every letter of every word of `V` is masked.
pub fn mask_words<V: View>(files: &mut Files) {
    let mask = |text: &str| {
        let mut is_placeholder = false;
        let masked = |letter: char| {
            is_placeholder = letter == '{' || (is_placeholder && letter != '}');
            if letter.is_alphabetic() && !is_placeholder { MASK } else { letter }
        };
        text.chars().map(masked).collect()
    };
    let path = PresentationFiles::<<V::Rules as Rules>::Data>::WORDS;
    files.insert(path, vocabulary::<V>().file_with(mask));
}

/// Each text among the shapes that egui has painted.
pub fn painted_texts(shapes: &[ClippedShape]) -> Vec<String> {
    fn texts_of(shape: &Shape) -> Vec<String> {
        match shape {
            Shape::Text(text) => vec![text.galley.text().to_owned()],
            Shape::Vec(shapes) => shapes.iter().flat_map(texts_of).collect(),
            _ => Vec::new(),
        }
    }
    shapes.iter().flat_map(|clipped| texts_of(&clipped.shape)).collect()
}

/// Those of `texts` that have two letters in a row outside the `allowed` texts, such as maps' titles.
pub fn unmasked<'a>(texts: &'a [String], allowed: &[&str]) -> Vec<&'a str> {
    let mut allowed = allowed.to_vec();
    // One may be part of another.
    allowed.sort_by_key(|text| std::cmp::Reverse(text.len()));
    let is_readable = |text: &&str| {
        let rest = allowed.iter().fold((*text).to_owned(), |rest, known| rest.replace(known, " "));
        rest.as_bytes().windows(2).any(|pair| pair.iter().all(u8::is_ascii_alphabetic))
    };
    texts.iter().map(String::as_str).filter(is_readable).collect()
}
