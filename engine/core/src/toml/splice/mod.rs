//! Writing the difference between two trees into a file's own text.
//!
//! Edits are made on byte spans, not through `toml_edit`'s editable document, which changes line
//! ends and cannot keep the spelling of what it moves. Each function returns `None` for a layout
//! that it cannot edit.

mod list;
mod table;

use std::ops::Range;

use serde_json::Value;
use toml_edit::{Document, Item};

use super::{comments, lines, write};
use crate::schema::Schema;

/// Some bytes of a text, and what takes their place.
pub(super) type Edit = (Range<usize>, String);

/// The edits, in order, that make `document` hold `new` in place of `old`.
pub(super) fn edits(
    document: &Document<String>,
    old: &Value,
    new: &Value,
    schema: &Schema,
    line_end: &str,
) -> Option<Vec<Edit>> {
    let mut splicer = Splicer { text: document.raw(), line_end, edits: Vec::new() };
    splicer.item(document.as_item(), Change { old, new, schema }, &Place::default())?;
    splicer.edits.sort_by_key(|(span, _)| (span.start, span.end));
    Some(splicer.edits)
}

/// `text` after `edits`, unless they overlap.
pub(super) fn apply(text: &str, edits: &[Edit]) -> Option<String> {
    let added: usize = edits.iter().map(|(_, new)| new.len()).sum();
    let (mut spliced, mut copied) = (String::with_capacity(text.len() + added), 0);
    for (span, new) in edits {
        spliced += text.get(copied..span.start)?;
        spliced += new;
        copied = span.end;
    }
    Some(spliced + &text[copied..])
}

/// A value before and after.
#[derive(Clone, Copy)]
struct Change<'a> {
    old: &'a Value,
    new: &'a Value,
    schema: &'a Schema,
}

/// Where in the file's tables an item is.
#[derive(Clone, Default)]
struct Place {
    /// The keys from the top, as a header for it would spell them.
    keys: Vec<String>,
    /// How many of those keys the header that it stands under has. The rest are dotted.
    header_keys: usize,
}

struct Splicer<'a> {
    text: &'a str,
    line_end: &'a str,
    edits: Vec<Edit>,
}

impl Splicer<'_> {
    fn item(&mut self, item: &Item, change: Change<'_>, place: &Place) -> Option<()> {
        match item {
            _ if change.old == change.new => Some(()),
            Item::Table(table) => self.table(table, change, place),
            Item::ArrayOfTables(_) => self.list(item, change, place),
            Item::Value(toml_edit::Value::InlineTable(table)) => self.inline_table(table, change),
            Item::Value(toml_edit::Value::Array(array))
                if !array.is_empty() && change.new.get(0).is_some() =>
            {
                self.list(item, change, place)
            }
            Item::Value(_) | Item::None => {
                self.replace_value(item.span()?, &write::inline(change.new, change.schema));
                Some(())
            }
        }
    }

    /// Replaces `span` by `text`, whose lines get the file's line end.
    fn write(&mut self, span: Range<usize>, text: &str) {
        self.edits.push((span, text.replace("\r\n", "\n").replace('\n', self.line_end)));
    }

    /// Replaces a value. The comments in a list or a table stay, after its opening bracket.
    fn replace_value(&mut self, span: Range<usize>, value: &str) {
        let kept = self.comment_lines(span.clone());
        match value.split_at_checked(1).filter(|(open, _)| !kept.is_empty() && "[{".contains(open))
        {
            Some((open, rest)) => {
                let rest = rest.strip_prefix('\n').unwrap_or(rest);
                self.write(span, &format!("{open}\n{kept}{rest}"));
            }
            None => self.write(span, value),
        }
    }

    /// The comments in `span`, each as an indented line.
    fn comment_lines(&self, span: Range<usize>) -> String {
        let line = |comment: Range<usize>| {
            let before = &self.text[lines::start(self.text, comment.start)..comment.start];
            let indent = if before.trim().is_empty() { before } else { "    " };
            format!("{indent}{}\n", &self.text[comment])
        };
        comments::within(self.text, span).map(line).collect()
    }

    fn insert(&mut self, at: usize, text: &str) {
        self.write(at..at, text);
    }

    /// Removes whole lines, with the line end before them, so that a file's last line end stays
    /// there or stays absent.
    fn remove_lines(&mut self, lines: Range<usize>, blank_lines_too: bool) {
        let before = &self.text[..lines.start];
        let kept = match blank_lines_too {
            true => before.trim_end_matches(['\r', '\n']),
            false => before.strip_suffix("\r\n").or(before.strip_suffix('\n')).unwrap_or(before),
        };
        self.write(kept.len()..lines.end, "");
    }
}
