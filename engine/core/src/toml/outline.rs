//! Where the items of a file's top-level lists lie, found from its tokens without parsing it.

use std::ops::Range;

use toml_parser::{
    Source,
    lexer::{Token, TokenKind},
};

const QUOTES: [char; 2] = ['"', '\''];

/// One top-level list, written as an array or as `[[tables]]`.
pub(super) struct ListOutline<'a> {
    pub key: &'a str,
    /// For each item, the whole lines that can be cut to leave the same file without that item.
    /// `None` for the last, and for one whose lines hold anything but comments besides.
    pub items: Vec<Option<Range<usize>>>,
    /// The start of the latest item's first line, while all since then has been that item's.
    open_from: Option<usize>,
}

impl ListOutline<'_> {
    /// Notes an item that starts at byte `at`.
    fn push(&mut self, text: &str, at: usize) {
        let before = text[..at].trim_end_matches([' ', '\t']);
        let line = (before.is_empty() || before.ends_with('\n')).then_some(before.len());
        if let (Some(last), Some(start), Some(end)) = (self.items.last_mut(), self.open_from, line)
        {
            *last = Some(start..end);
        }
        self.items.push(None);
        self.open_from = line;
    }
}

/// The top-level lists of `text`, which is valid TOML. Keys in quotes are not read: such an array is
/// left out, and such a header, which may be any list's, leaves out all.
pub(super) fn lists(text: &str) -> Vec<ListOutline<'_>> {
    let is_blank =
        |token: &Token| matches!(token.kind(), TokenKind::Whitespace | TokenKind::Comment);
    let mut tokens = Source::new(text).lex().filter(|token| !is_blank(token));
    let (mut lists, mut is_top_level) = (Vec::new(), true);
    while let Some(first) = tokens.next() {
        let start = first.span().start();
        match first.kind() {
            TokenKind::Newline | TokenKind::Eof => {}
            TokenKind::LeftSquareBracket => {
                let header = tokens.by_ref().take_while(|it| it.kind() != TokenKind::Newline);
                let end = header.filter(|it| it.kind() != TokenKind::Eof).last().unwrap_or(first);
                let span = start..end.span().end();
                if text[span.clone()].trim_start_matches(['[', ' ', '\t']).starts_with(QUOTES) {
                    return Vec::new();
                }
                note_header(&mut lists, text, span);
                is_top_level = false;
            }
            _ => {
                let Some(equals) = tokens.find(|it| it.kind() == TokenKind::Equals) else { break };
                let key = text[start..equals.span().start()].trim_end();
                let list = value(text, key, &mut tokens);
                if is_top_level && !list.items.is_empty() && !key.starts_with(QUOTES) {
                    lists.push(list);
                }
            }
        }
    }
    lists
}

fn note_header<'a>(lists: &mut Vec<ListOutline<'a>>, text: &'a str, span: Range<usize>) {
    let header = &text[span.clone()];
    let name = header.trim_matches(['[', ']', ' ', '\t']);
    let key = name.split('.').next().unwrap_or(name).trim_end();
    for other in lists.iter_mut().filter(|list| list.key != key) {
        other.open_from = None;
    }
    if header.starts_with("[[") && key == name {
        let known = lists.iter().position(|list| list.key == key).unwrap_or_else(|| {
            lists.push(ListOutline { key, items: Vec::new(), open_from: None });
            lists.len() - 1
        });
        lists[known].push(text, span.start);
    }
}

/// Reads to the end of the value of `key`. The outline has items only if that is an array.
fn value<'a>(
    text: &str,
    key: &'a str,
    tokens: &mut impl Iterator<Item = Token>,
) -> ListOutline<'a> {
    let mut list = ListOutline { key, items: Vec::new(), open_from: None };
    let (mut depth, mut is_array, mut awaits_item) = (0_usize, false, false);
    for token in tokens {
        match token.kind() {
            TokenKind::Newline if depth == 0 => break,
            TokenKind::Newline => {}
            TokenKind::Comma => awaits_item = is_array && depth == 1,
            TokenKind::RightSquareBracket | TokenKind::RightCurlyBracket => {
                depth = depth.saturating_sub(1);
                awaits_item = false;
            }
            TokenKind::LeftSquareBracket if depth == 0 => {
                depth = 1;
                is_array = true;
                awaits_item = true;
            }
            kind => {
                if std::mem::take(&mut awaits_item) {
                    list.push(text, token.span().start());
                }
                if matches!(kind, TokenKind::LeftSquareBracket | TokenKind::LeftCurlyBracket) {
                    depth += 1;
                }
            }
        }
    }
    list
}
