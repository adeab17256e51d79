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

/// The values that make `template` into `text`, if any do. Each is as short as it can be.
pub(super) fn values_in<'a>(template: &'a str, text: &'a str) -> Option<Vec<(&'a str, &'a str)>> {
    let mut places = placeholders(template).peekable();
    let start = places.peek().map_or(template.len(), |(place, _)| place.start);
    let (mut rest, mut values) = (text.strip_prefix(&template[..start])?, Vec::new());
    while let Some((place, name)) = places.next() {
        let (value, after) = match places.peek() {
            Some((next, _)) => rest.split_once(&template[place.end..next.start])?,
            None => (rest.strip_suffix(&template[place.end..])?, ""),
        };
        values.push((name, value));
        rest = after;
    }
    rest.is_empty().then_some(values)
}
