//! Finding a file's comments, so that no change loses one.

use std::{
    collections::{BTreeMap, HashSet},
    ops::Range,
};

use toml_edit::{Document, Item};
use toml_parser::{Source, lexer::TokenKind};

use super::{lines, locate::span_of};
use crate::FieldPath;

/// The comments in `span` of `text`, which starts and ends between two tokens.
pub(super) fn within(text: &str, span: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    let tokens = Source::new(&text[span.clone()]).lex();
    let comments = tokens.filter(|token| token.kind() == TokenKind::Comment);
    comments.map(move |token| span.start + token.span().start()..span.start + token.span().end())
}

/// `fresh`, with each comment of `old` that it lacks above the value that it stood by.
pub(super) fn carried_over(old: &Document<String>, fresh: &str) -> String {
    let new = Document::parse(fresh).expect("a new file is TOML");
    let text = old.raw();
    let mut starts = Vec::new();
    list_starts(old.as_item(), &FieldPath::default(), &mut starts);
    starts.sort();
    let present: HashSet<_> = within(fresh, 0..fresh.len()).map(|span| &fresh[span]).collect();
    let mut above = BTreeMap::<usize, String>::new();
    for comment in within(text, 0..text.len()).filter(|it| !present.contains(&text[it.clone()])) {
        let line = lines::start(text, comment.start);
        let value = starts.get(starts.partition_point(|(start, _)| *start < line));
        let at = value.map_or(fresh.len(), |(_, field)| {
            lines::start(fresh, span_of(new.as_item(), field).start)
        });
        *above.entry(at).or_default() += &format!("{}\n", &text[comment]);
    }
    let mut carried = fresh.to_owned();
    for (at, comments) in above.iter().rev() {
        carried.insert_str(*at, comments);
    }
    carried
}

/// Where each value in `item` starts.
fn list_starts(item: &Item, field: &FieldPath, starts: &mut Vec<(usize, FieldPath)>) {
    starts.extend(item.span().filter(|_| !field.0.is_empty()).map(|it| (it.start, field.clone())));
    if let Some(table) = item.as_table_like() {
        table.iter().for_each(|(key, inner)| list_starts(inner, &field.join(key), starts));
    }
    for (index, inner) in (0_usize..).map_while(|index| Some((index, item.get(index)?))) {
        list_starts(inner, &field.join(index), starts);
    }
}
