//! Placeholders: a name in braces. Any other brace is text.

use std::{
    fmt::{Display, Write},
    ops::Range,
};

/// Each placeholder's place in `text`, braces included, and its name.
pub(super) fn placeholders(text: &str) -> impl Iterator<Item = (Range<usize>, &str)> {
    text.match_indices('{').filter_map(|(start, _)| {
        let rest = &text[start + 1..];
        let length = rest.find(|letter: char| !letter.is_alphanumeric() && letter != '_')?;
        let is_closed = length > 0 && rest[length..].starts_with('}');
        is_closed.then(|| (start..start + length + 2, &rest[..length]))
    })
}

/// `text` with `values` in it. A value is never searched for placeholders, since a player may have
/// typed it, and a placeholder with no value stays as it is.
pub(super) fn fill(text: &str, values: &[(&str, &dyn Display)]) -> String {
    let (mut filled, mut copied) = (String::new(), 0);
    for (place, name) in placeholders(text) {
        if let Some((_, value)) = values.iter().find(|(known, _)| *known == name) {
            // Writing to a string cannot fail.
            write!(filled, "{}{value}", &text[copied..place.start]).ok();
            copied = place.end;
        }
    }
    filled + &text[copied..]
}
