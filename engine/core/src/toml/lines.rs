//! Finding the lines that belong to a piece of a TOML file.

use std::ops::Range;

use toml_edit::{Item, Table};

/// The start of the line that holds byte `at`.
pub(super) fn start(text: &str, at: usize) -> usize {
    text[..at].rfind('\n').map_or(0, |end| end + 1)
}

/// The end of the line that holds byte `at`, before its line end.
pub(super) fn end(text: &str, at: usize) -> usize {
    let line = text[at..].split('\n').next().unwrap_or_default();
    at + line.strip_suffix('\r').unwrap_or(line).len()
}

/// The start of the line after the one that holds byte `at`.
pub(super) fn next(text: &str, at: usize) -> usize {
    text[at..].find('\n').map_or(text.len(), |end| at + end + 1)
}

/// The start of the comment lines that stand directly above the line that holds byte `at`.
pub(super) fn comments_above(text: &str, at: usize) -> usize {
    let line = start(text, at);
    let comments = text[..line].split_inclusive('\n').rev();
    line - comments
        .take_while(|line| line.trim_start().starts_with('#'))
        .map(str::len)
        .sum::<usize>()
}

/// Whether a list's item has its lines to itself, but for a comma and a comment.
pub(super) fn stands_alone(text: &str, item: &Range<usize>) -> bool {
    let after =
        text[item.end..end(text, item.end)].trim_start().trim_start_matches(',').trim_start();
    text[start(text, item.start)..item.start].trim().is_empty()
        && (after.is_empty() || after.starts_with('#'))
}

/// A table that has a header, from the comments above that to the end of its last value's line.
pub(super) fn block(text: &str, table: &Table) -> Option<Range<usize>> {
    Some(comments_above(text, table.span()?.start)..end(text, last_byte(table)?))
}

/// Where the last thing in a table ends, the tables inside it included.
pub(super) fn last_byte(table: &Table) -> Option<usize> {
    let inner = table.iter().filter_map(|(_, item)| match item {
        Item::Table(inner) => last_byte(inner),
        Item::ArrayOfTables(tables) => last_byte(tables.iter().last()?),
        Item::Value(_) | Item::None => Some(item.span()?.end),
    });
    inner.chain(table.span().map(|header| header.end)).max()
}

/// Where the last `key = value` directly under a table's header ends.
pub(super) fn last_value(table: &Table) -> Option<usize> {
    table.get_values().iter().filter_map(|(_, value)| Some(value.span()?.end)).max()
}
