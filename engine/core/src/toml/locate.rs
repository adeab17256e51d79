//! Finding the line of a value that a problem names.

use std::ops::Range;

use toml_edit::Item;

use super::{Excerpt, parse};
use crate::{FieldPath, Location, Problem, Step};

/// Gives each of one file's problems that has no location the place of its field.
pub(crate) fn locate(problems: &mut [Problem], bytes: &[u8]) {
    let unplaced = |problem: &&mut Problem| {
        problem.location.is_none() && crate::names::ending(&problem.file) == "toml"
    };
    let problems: Vec<_> = problems.iter_mut().filter(unplaced).collect();
    if problems.is_empty() || bytes.len() > super::MAX_BYTES {
        return;
    }
    let mut named: Vec<_> = problems.iter().filter_map(|it| item_of(&it.field)).collect();
    named.sort_unstable();
    let is_named = |key: &str, index| named.binary_search(&(index, key)).is_ok();
    let Some(excerpt) = Excerpt::of(bytes, is_named) else { return };
    let Ok(document) = parse("", excerpt.text.as_bytes()) else { return };
    for problem in problems {
        let mut field = problem.field.clone();
        if let Some((index, key)) = item_of(&problem.field) {
            let cut = excerpt.kept(key).iter().take(index).filter(|is_kept| !**is_kept).count();
            field.0[1] = Step::Index(index - cut);
        }
        let span = excerpt.in_whole(span_of(document.as_item(), &field));
        problem.location = Some(Location::of(span, &excerpt.whole));
    }
}

/// The index and the key of the top-level list's item that `field` is in.
fn item_of(field: &FieldPath) -> Option<(usize, &str)> {
    match &field.0[..] {
        [Step::Key(key), Step::Index(index), ..] => Some((*index, key)),
        _ => None,
    }
}

/// The span of the value at `field`, or of the nearest thing round it that the file spells out.
pub(super) fn span_of(root: &Item, field: &FieldPath) -> Range<usize> {
    let items = field.0.iter().scan(root, |item, step| {
        *item = match step {
            Step::Key(key) => item.get(key.as_str())?,
            Step::Index(index) => item.get(*index)?,
        };
        Some(*item)
    });
    items.filter_map(Item::span).last().unwrap_or_default()
}
