//! Changing, adding, removing and reordering a list's items.
//!
//! Only the stretch between the lists' common start and common end is touched. An item that merely
//! moved takes its text along, so a table keeps its comments and its numbers keep their spelling.

use std::{collections::HashMap, ops::Range};

use serde_json::Value;
use toml_edit::Item;

use super::{Change, Place, Splicer};
use crate::{
    shape::Shape,
    toml::{lines, write},
};

impl Splicer<'_> {
    /// Edits a list that has items both before and after.
    pub(super) fn list(&mut self, list: &Item, change: Change<'_>, place: &Place) -> Option<()> {
        let Shape::List(shape) = change.shape else { return None };
        let (old, new, shape) = (change.old.as_array()?, change.new.as_array()?, &*shape.item);
        let first = old.iter().zip(new).take_while(|(old, new)| old == new).count();
        let tails = old[first..].iter().rev().zip(new[first..].iter().rev());
        let tail = tails.take_while(|(old, new)| old == new).count();
        let (old_end, new_end) = (old.len() - tail, new.len() - tail);

        let text = self.text;
        let span = |index: usize| match list.get(index)? {
            Item::Table(table) => lines::block(text, table),
            item => item.span(),
        };
        let spans: Vec<_> = (0..old.len()).map(span).collect::<Option<_>>()?;
        let spelt: HashMap<&Value, &str> =
            (first..old_end).map(|index| (&old[index], &text[spans[index].clone()])).collect();

        let paired = old_end.min(new_end);
        for index in (first..paired).filter(|&index| old[index] != new[index]) {
            match spelt.get(&new[index]) {
                Some(moved) => self.write(spans[index].clone(), moved),
                None => {
                    let change = Change { old: &old[index], new: &new[index], shape };
                    self.item(list.get(index)?, change, place)?;
                }
            }
        }
        let has_headers = list.is_array_of_tables();
        let spell = |item: &Value| match spelt.get(item) {
            Some(moved) => (*moved).to_owned(),
            None if has_headers => {
                let body = write::body(item, shape, false);
                format!("[[{}]]\n{body}", place.keys.join(".")).trim_end().to_owned()
            }
            None => write::one_line(item, shape),
        };
        let added: Vec<_> = new[paired..new_end].iter().map(spell).collect();
        if has_headers {
            self.add_tables(&spans, paired, &added);
            spans[paired..old_end].iter().for_each(|table| self.remove_lines(table.clone(), true));
        } else {
            self.add_values(&spans, paired, &added);
            self.remove_values(&spans, paired..old_end);
        }
        Some(())
    }

    fn add_tables(&mut self, spans: &[Range<usize>], index: usize, added: &[String]) {
        for table in added {
            match index.checked_sub(1) {
                Some(before) => self.insert(spans[before].end, &format!("\n\n{table}")),
                None => self.insert(spans[0].start, &format!("{table}\n\n")),
            }
        }
    }

    fn add_values(&mut self, spans: &[Range<usize>], index: usize, added: &[String]) {
        if added.is_empty() {
            return;
        }
        let (text, neighbour) = (self.text, &spans[index.saturating_sub(1)]);
        if !lines::stands_alone(text, neighbour) {
            return match index {
                0 => self.insert(neighbour.start, &format!("{}, ", added.join(", "))),
                _ => self.insert(neighbour.end, &format!(", {}", added.join(", "))),
            };
        }
        let line = lines::start(text, neighbour.start);
        let indent = &text[line..neighbour.start];
        let new_lines: String = added.iter().map(|value| format!("{indent}{value},\n")).collect();
        if index == 0 {
            return self.insert(line, &new_lines);
        }
        if !text[neighbour.end..].trim_start().starts_with(',') {
            self.insert(neighbour.end, ",");
        }
        self.insert(lines::next(text, neighbour.end), &new_lines);
    }

    fn remove_values(&mut self, spans: &[Range<usize>], removed: Range<usize>) {
        if removed.is_empty() {
            return;
        }
        let (text, run) = (self.text, spans[removed.start].start..spans[removed.end - 1].end);
        let span = match spans.get(removed.end) {
            _ if lines::stands_alone(text, &run) => {
                lines::start(text, run.start)..lines::next(text, run.end)
            }
            Some(next) => run.start..next.start,
            None => spans[removed.start - 1].end..run.end,
        };
        self.write(span, "");
    }
}
