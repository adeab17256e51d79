//! Changing, adding, removing and reordering a list's items.
//!
//! Only the stretch between the lists' common start and common end is touched. An item that merely
//! moved takes its text along, so a table keeps its comments and its numbers keep their spelling.

use std::{
    collections::{HashMap, HashSet},
    ops::Range,
};

use serde_json::Value;
use toml_edit::Item;

use super::{Change, Place, Splicer};
use crate::{
    schema::Schema,
    toml::{lines, write},
};

impl Splicer<'_> {
    /// Edits a list that has items both before and after.
    pub(super) fn list(&mut self, list: &Item, change: Change<'_>, place: &Place) -> Option<()> {
        let Schema::List(schema) = change.schema else { return None };
        let (old, new, schema) = (change.old.as_array()?, change.new.as_array()?, &*schema.item);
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
        if let Some(removed) = removed_runs(&old[..old_end], &new[..new_end], first) {
            for run in removed {
                self.remove_items(list, &spans, run);
            }
            return Some(());
        }
        let places: HashMap<&Value, usize> =
            (first..old_end).map(|index| (&old[index], index)).collect();
        let spelt = |item| Some(&text[spans[*places.get(item)?].clone()]);

        let paired = old_end.min(new_end);
        // Where items only trade places, the comment at the end of each one's line goes with it.
        let is_reordered = old_end == new_end
            && places.len() == old_end - first
            && new[first..new_end].iter().collect::<HashSet<_>>()
                == places.keys().copied().collect();
        for index in (first..paired).filter(|&index| old[index] != new[index]) {
            match places.get(&new[index]) {
                Some(&from) => {
                    self.write(spans[index].clone(), &text[spans[from].clone()]);
                    let notes = [index, from].map(|at| end_of_line(text, &spans[at]));
                    if let ([Some(here), Some(there)], true) = (notes, is_reordered) {
                        self.write(here, &text[there]);
                    }
                }
                None => {
                    let change = Change { old: &old[index], new: &new[index], schema };
                    self.item(list.get(index)?, change, place)?;
                }
            }
        }
        let has_headers = list.is_array_of_tables();
        let spell = |item| match spelt(item) {
            Some(moved) => moved.to_owned(),
            None if has_headers => {
                let body = write::body(item, schema, false);
                format!("[[{}]]\n{body}", place.keys.join(".")).trim_end().to_owned()
            }
            None => write::one_line(item, schema),
        };
        let added: Vec<_> = new[paired..new_end].iter().map(spell).collect();
        if has_headers {
            self.add_tables(&spans, paired, &added);
        } else {
            self.add_values(&spans, paired, &added);
        }
        self.remove_items(list, &spans, paired..old_end);
        Some(())
    }

    fn remove_items(&mut self, list: &Item, spans: &[Range<usize>], removed: Range<usize>) {
        if list.is_array_of_tables() {
            spans[removed].iter().for_each(|table| self.remove_lines(table.clone(), true));
        } else {
            self.remove_values(spans, removed);
        }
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
        let whole_lines =
            |span: &Range<usize>| lines::start(text, span.start)..lines::next(text, span.end);
        if spans[removed.clone()].iter().all(|span| lines::stands_alone(text, span)) {
            // One by one, so that the comments between them stay.
            return spans[removed].iter().for_each(|span| self.write(whole_lines(span), ""));
        }
        let span = match spans.get(removed.end) {
            _ if lines::stands_alone(text, &run) => whole_lines(&run),
            Some(next) => run.start..next.start,
            None => spans[removed.start - 1].end..run.end,
        };
        let kept = self.comment_lines(span.clone());
        let is_mid_line = !kept.is_empty() && span.start != lines::start(text, span.start);
        self.write(span, &if is_mid_line { format!("\n{kept}") } else { kept });
    }
}

/// The runs of `old` to take out, from `first` on, if that alone makes it `new`.
fn removed_runs(old: &[Value], new: &[Value], first: usize) -> Option<Vec<Range<usize>>> {
    let (mut wanted, mut runs) = (new[first..].iter().peekable(), Vec::<Range<usize>>::new());
    for index in (first..old.len()).filter(|&index| wanted.next_if_eq(&&old[index]).is_none()) {
        match runs.last_mut().filter(|run| run.end == index) {
            Some(run) => run.end += 1,
            None => runs.push(index..index + 1),
        }
    }
    wanted.next().is_none().then_some(runs)
}

/// What follows an item and its comma on its line, if it has that line to itself.
fn end_of_line(text: &str, item: &Range<usize>) -> Option<Range<usize>> {
    let end = lines::end(text, item.end);
    let comma = usize::from(text[item.end..].starts_with(','));
    let rest = item.end + comma..end;
    let is_plain = text[rest.clone()].trim_start().chars().next().is_none_or(|first| first == '#');
    (lines::stands_alone(text, item) && is_plain).then_some(rest)
}
