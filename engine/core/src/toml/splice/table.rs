//! Changing, adding and removing a table's keys.

use serde_json::Value;
use toml_edit::{InlineTable, Item, Table, TableLike};

use super::{Change, Place, Splicer};
use crate::{
    schema::{Field, Schema, TAG},
    toml::{lines, write},
};

impl Splicer<'_> {
    pub(super) fn table(&mut self, table: &Table, change: Change<'_>, place: &Place) -> Option<()> {
        let header_keys = if table.is_dotted() { place.header_keys } else { place.keys.len() };
        let (mut added, mut sections) = (Vec::new(), String::new());
        for (key, field, inner) in changed_keys(change) {
            let item = table.get(key);
            let is_gone = inner.new.is_null()
                || field.is_some_and(|it| it.is_sparse() && it.default.as_ref() == Some(inner.new));
            // A list of no tables has no `[[header]]` to stand under.
            let is_emptied =
                item.is_some_and(Item::is_array_of_tables) && inner.new.get(0).is_none();
            match item {
                Some(item) if is_gone || is_emptied => self.remove_key(table, key, item, field)?,
                Some(item) => {
                    let keys = [place.keys.clone(), vec![key.to_owned()]].concat();
                    self.item(item, inner, &Place { keys, header_keys })?;
                }
                None => {}
            }
            if is_gone || (item.is_some() && !is_emptied) {
                continue;
            }
            let dotted: String =
                place.keys[header_keys..].iter().map(|key| format!("{key}.")).collect();
            match field {
                Some(field) if field.is_sparse() && place.keys.is_empty() => {
                    sections += &write::section(field, inner.new);
                }
                Some(field) => added.push(write::entry(&dotted, field, inner.new)),
                None => {
                    added.push(format!(
                        "{dotted}{key} = {}",
                        write::inline(inner.new, inner.schema)
                    ));
                }
            }
        }
        if !added.is_empty() {
            self.add_keys(table, &added.join("\n"), place)?;
        }
        if !sections.is_empty() {
            let end = self.text.trim_end_matches(['\r', '\n']).len();
            self.insert(end, &format!("\n{}", sections.trim_end()));
        }
        Some(())
    }

    fn add_keys(&mut self, table: &Table, added: &str, place: &Place) -> Option<()> {
        match lines::last_value(table) {
            Some(last) => self.insert(lines::end(self.text, last), &format!("\n{added}")),
            None if place.keys.is_empty() => self.insert(0, &format!("{added}\n")),
            None if table.is_implicit() => {
                let end = lines::end(self.text, lines::last_byte(table)?);
                self.insert(end, &format!("\n\n[{}]\n{added}", place.keys.join(".")));
            }
            None => self.insert(lines::end(self.text, table.span()?.end), &format!("\n{added}")),
        }
        Some(())
    }

    fn remove_key(
        &mut self,
        table: &Table,
        key: &str,
        item: &Item,
        field: Option<&Field>,
    ) -> Option<()> {
        match item {
            Item::Table(inner) if inner.is_dotted() || inner.is_implicit() => {
                let fields = field.map_or(&[][..], |field| field.schema.fields(&Value::Null));
                for (key, item) in inner {
                    self.remove_key(inner, key, item, fields.iter().find(|it| it.key == key))?;
                }
            }
            Item::Table(inner) => self.remove_lines(lines::block(self.text, inner)?, true),
            Item::ArrayOfTables(tables) => {
                for inner in tables {
                    self.remove_lines(lines::block(self.text, inner)?, true);
                }
            }
            Item::Value(_) | Item::None => {
                let line = lines::start(self.text, table.key(key)?.span()?.start);
                // The comment that came with the key goes with it. One that somebody wrote stays.
                let ours =
                    field.map(write::comment).unwrap_or_default().replace('\n', self.line_end);
                let start = self.text[..line].strip_suffix(&ours).map_or(line, str::len);
                let entry = start..lines::end(self.text, item.span()?.end);
                match self.comment_lines(line..entry.end).trim_end() {
                    "" => self.remove_lines(entry, false),
                    kept => self.write(entry, kept),
                }
            }
        }
        Some(())
    }

    pub(super) fn inline_table(&mut self, table: &InlineTable, change: Change<'_>) -> Option<()> {
        let changed: Vec<_> = changed_keys(change).collect();
        if changed.iter().all(|(key, _, inner)| table.contains_key(key) && !inner.new.is_null()) {
            return changed.into_iter().try_for_each(|(key, _, inner)| {
                self.item(TableLike::get(table, key)?, inner, &Place::default())
            });
        }
        let added = changed.iter().map(|(key, ..)| *key).filter(|key| !table.contains_key(key));
        let keys = table.iter().map(|(key, _)| key).chain(added);
        let entries = keys.filter(|key| !change.new[key].is_null()).map(|key| {
            let text = match changed.iter().find(|(changed, ..)| *changed == key) {
                Some((_, _, inner)) => write::one_line(inner.new, inner.schema),
                None => self.text[table.get(key)?.span()?].to_owned(),
            };
            Some((key, format!("{key} = {text}")))
        });
        let entries = entries.collect::<Option<Vec<_>>>()?;
        let span = table.span()?;
        let text = match self.text[span.clone()].contains('\n') {
            true => self.on_several_lines(table, &entries)?,
            false => write::braces(entries.into_iter().map(|(_, entry)| entry)),
        };
        self.write(span, &text);
        Some(())
    }

    /// `table` with these entries, one to a line, and each comment by the key that it stood by.
    fn on_several_lines(&self, table: &InlineTable, entries: &[(&str, String)]) -> Option<String> {
        let (text, span) = (self.text, table.span()?);
        let first_line = &text[lines::start(text, span.start)..span.start];
        let margin = &first_line[..first_line.len() - first_line.trim_start().len()];
        let line = |entry: &str| format!("{margin}    {entry},");
        let (mut written, mut from) = ("{\n".to_owned(), span.start);
        for (key, value) in table {
            let value = value.span()?;
            let entry = entries.iter().find(|(kept, _)| *kept == key).map(|(_, entry)| entry);
            // A value that is copied whole brings the comments inside it along.
            let is_copied = entry.is_some_and(|entry| entry.ends_with(&text[value.clone()]));
            written += &self.comment_lines(from..if is_copied { value.start } else { value.end });
            from = value.end;
            let Some(entry) = entry else { continue };
            written += &line(entry);
            let rest = &text[from..lines::end(text, from).min(span.end)];
            if rest.trim_start_matches([' ', '\t', ',']).starts_with('#') {
                written += &format!(" {}", rest.trim_start_matches([' ', '\t', ',']));
                from += rest.len();
            }
            written += "\n";
        }
        for (_, entry) in entries.iter().filter(|(key, _)| !table.contains_key(key)) {
            written += &(line(entry) + "\n");
        }
        Some(format!("{written}{}{margin}}}", self.comment_lines(from..span.end)))
    }
}

/// The keys whose values differ. The tag has no field, and a key that is gone is null in `new`.
fn changed_keys(change: Change<'_>) -> impl Iterator<Item = (&str, Option<&Field>, Change<'_>)> {
    let Change { old, new, schema } = change;
    let tag = matches!(schema, Schema::Variants(_)).then_some((TAG, None));
    let current = schema.fields(new);
    let is_gone = |field: &&Field| current.iter().all(|kept| kept.key != field.key);
    let fields = current.iter().chain(schema.fields(old).iter().filter(is_gone));
    let keys = tag.into_iter().chain(fields.map(|field| (field.key.as_str(), Some(field))));
    keys.filter(move |(key, _)| old[key] != new[key]).map(move |(key, field)| {
        let schema = field.map_or(schema, |field| &field.schema);
        // A key that a type leaves out at its default goes back to that default, not away.
        let default =
            field.filter(|field| current.contains(field)).and_then(|f| f.default.as_ref());
        let new = new.get(key).or(default).unwrap_or(&Value::Null);
        (key, field, Change { old: &old[key], new, schema })
    })
}
