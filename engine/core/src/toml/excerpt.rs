//! A file with most items of its long lists cut out.
//!
//! Parsing takes some ten times as long as finding the items. An excerpt is a valid file of the same
//! type, so the usual code works on it, and only its byte positions need carrying back.

use std::{borrow::Cow, collections::BTreeMap, ops::Range};

use super::{TextStyle, outline};

/// What is left of a file, and the way back to the whole.
pub(crate) struct Excerpt<'a> {
    pub(super) whole: Cow<'a, str>,
    pub(super) style: TextStyle,
    pub(super) text: String,
    /// Each cut's place in `text`, and how many bytes it and those before it took out.
    cuts: Vec<(usize, usize)>,
    /// For each list, which of its items are still there.
    kept: BTreeMap<String, Vec<bool>>,
}

impl<'a> Excerpt<'a> {
    /// The file in `bytes`, with the items that `is_needed` names by their list's key and their index,
    /// and any that cannot be cut. `None` if it is not text.
    pub(crate) fn of(bytes: &'a [u8], is_needed: impl Fn(&str, usize) -> bool) -> Option<Self> {
        let (whole, _, malformed) = encoding_rs::UTF_8.decode(bytes);
        if malformed {
            return None;
        }
        let (mut spans, mut kept) = (Vec::new(), BTreeMap::new());
        for list in outline::lists(&whole) {
            let keep = |(index, lines): (usize, Option<Range<usize>>)| {
                // A list's own place in the file is that of its first item.
                let cut = lines.filter(|_| index > 0 && !is_needed(list.key, index));
                spans.extend(cut.clone());
                cut.is_none()
            };
            kept.insert(
                list.key.to_owned(),
                list.items.into_iter().enumerate().map(keep).collect(),
            );
        }
        spans.sort_by_key(|span| span.start);
        let (mut text, mut cuts, mut copied) = (String::new(), Vec::new(), 0);
        for run in spans.chunk_by(|a, b| a.end == b.start) {
            text += whole.get(copied..run[0].start)?;
            copied = run[run.len() - 1].end;
            cuts.push((text.len(), copied - text.len()));
        }
        text += &whole[copied..];
        Some(Self { whole, style: TextStyle::of(bytes), text, cuts, kept })
    }

    /// Which items of the list called `key` it holds. Empty if no such list was found.
    pub(crate) fn kept(&self, key: &str) -> &[bool] {
        self.kept.get(key).map_or(&[], Vec::as_slice)
    }

    /// Where its bytes `span` are in the whole file.
    pub(super) fn in_whole(&self, span: Range<usize>) -> Range<usize> {
        let shifted = |at: usize| {
            let passed = self.cuts.partition_point(|&(place, _)| place <= at);
            at + self.cuts[..passed].last().map_or(0, |&(_, removed)| removed)
        };
        shifted(span.start)..shifted(span.end)
    }

    /// Whether anything was cut from within its bytes `span`, or from either end of them.
    pub(super) fn has_cut_at(&self, span: &Range<usize>) -> bool {
        let next = self.cuts.partition_point(|&(place, _)| place < span.start);
        self.cuts.get(next).is_some_and(|&(place, _)| place <= span.end)
    }
}
