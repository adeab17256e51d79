//! Which of a map's objects a search finds.

use nightjar_core::schema::{Field, Schema, TAG};
use serde_json::Value;

use super::{lists, with_table};
use crate::{Documents, ValuePath, widgets};

/// One list, as the outliner shows it.
pub(super) struct Group {
    pub key: String,
    pub label: String,
    pub about: String,
    /// How many objects it has.
    pub total: usize,
    /// The indices of those that were found, ascending.
    pub found: Vec<usize>,
}

/// What was found, kept until the search or the file changes.
#[derive(Default)]
pub(super) struct Results {
    pub groups: Vec<Group>,
    /// The table and the search.
    asked: Option<(ValuePath, String)>,
    /// The documents' revision, and that of their layout.
    revisions: Option<(u64, u64)>,
}

impl Results {
    pub(super) fn update(&mut self, documents: &Documents, table: &ValuePath, search: &str) {
        let (revision, layout) = (documents.revision(), documents.layout_revision());
        // The steps of a drag rename nothing.
        let is_current = self.revisions.is_some_and(|(seen, seen_layout)| {
            seen == revision || (documents.is_in_gesture() && seen_layout == layout)
        });
        if is_current
            && self.asked.as_ref().is_some_and(|asked| (&asked.0, &*asked.1) == (table, search))
        {
            return;
        }
        self.asked = Some((table.clone(), search.to_owned()));
        self.revisions = Some((revision, layout));
        self.groups.clear();
        let search = search.to_lowercase();
        let terms: Vec<_> = search.split([' ', '_']).filter(|term| !term.is_empty()).collect();
        let group = |(field, schema, items): (&Field, &Schema, &[Value])| Group {
            key: field.key.clone(),
            label: field.label.clone(),
            about: field.about.clone(),
            total: items.len(),
            found: find(&terms, field, schema, items),
        };
        with_table(documents, table, |schema, values| {
            self.groups.extend(lists(schema, values).map(group))
        });
    }
}

/// The items that every one of `terms` fits: as a part of their list's name or of any word that they
/// hold, or as their number.
fn find(terms: &[&str], list: &Field, schema: &Schema, items: &[Value]) -> Vec<usize> {
    let names = [list.label.to_lowercase(), widgets::singular(&list.label).to_lowercase()];
    let terms = terms.iter().filter(|term| !names.iter().any(|name| name.starts_with(**term)));
    let terms: Vec<(&str, Option<usize>)> =
        terms.map(|term| (*term, term.trim_start_matches('#').parse().ok())).collect();
    let is_found = |&index: &usize| {
        terms.iter().all(|&(term, number)| {
            number == Some(index + 1) || words(schema, &items[index]).any(|word| holds(word, term))
        })
    };
    (0..items.len()).filter(is_found).collect()
}

/// An item's name, its kind, and its other texts and choices.
fn words<'a>(schema: &'a Schema, item: &'a Value) -> impl Iterator<Item = &'a str> {
    let is_word = |field: &&Field| matches!(field.schema, Schema::Text(_) | Schema::Choice(_));
    let keys = schema.fields(item).iter().filter(is_word).map(|field| field.key.as_str());
    keys.chain([TAG]).filter_map(|key| item[key].as_str()).chain(item.as_str())
}

/// Whether `word` holds `term`, which is in lower case.
fn holds(word: &str, term: &str) -> bool {
    // Most words need no copy.
    word.contains(term) || (word.contains(char::is_uppercase) && word.to_lowercase().contains(term))
}
