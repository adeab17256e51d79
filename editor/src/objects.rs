//! Copying, pasting and deleting what is selected, for any game: an object is an item of a list.

use std::collections::{BTreeMap, HashMap, HashSet};

use nightjar_core::{
    FieldPath, Step,
    schema::{Field, List, Schema, TAG},
};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{
    Documents, Selection, ValuePath,
    widgets::{count, free_name, singular},
};

/// Objects on the clipboard, as JSON text, so that they also travel between two editors.
#[derive(Serialize, Deserialize)]
struct Clip {
    nightjar_objects: Vec<Batch>,
}

/// Objects from one list.
#[derive(Serialize, Deserialize)]
struct Batch {
    file: String,
    /// Keys, and indices as numbers.
    list: Vec<Value>,
    objects: Vec<Value>,
}

/// The name or title that someone has given a list's item.
pub(crate) fn own_name(item: &Value) -> Option<&str> {
    ["name", "title"].into_iter().filter_map(|key| item[key].as_str()).find(|it| !it.is_empty())
}

/// What a list's item is called: its name or title, or else its first word of any kind.
pub(crate) fn name_of<'a>(schema: &Schema, item: &'a Value) -> Option<&'a str> {
    let is_word = |schema: &Schema| matches!(schema, Schema::Text(_) | Schema::Choice(_));
    let words = schema.fields(item).iter().filter(|field| is_word(&field.schema));
    let keys = ["name", "title", TAG].into_iter().chain(words.map(|field| field.key.as_str()));
    keys.filter_map(|key| item[key].as_str()).find(|name| !name.is_empty())
}

/// What to call an item by number: "Layer 2" in a list called "Layers", or "Wave 3" if it is
/// nothing but a list and the whole number that the list belongs to.
pub(crate) fn numbered(schema: &Schema, item: &Value, list: &str, index: usize) -> String {
    if let [key, contents] = schema.fields(item)
        && matches!(&key.schema, Schema::Number(number) if number.whole)
        && matches!(&contents.schema, Schema::List(list) if !list.is_fixed())
    {
        return format!("{} {}", key.label, item[&key.key]);
    }
    format!("{} {}", singular(list), index + 1)
}

/// Where an object is, in a few characters, if it has a position: `at_m`, or else its first list of numbers.
pub(crate) fn place_of(item: &Value) -> Option<String> {
    let values = item.as_object().into_iter().flat_map(|table| table.values());
    let mut lists = item.get("at_m").into_iter().chain(values).chain([item]);
    let numbers =
        lists.find_map(|value| value.as_array().filter(|list| (2..=3).contains(&list.len())))?;
    let short = |number: &Value| Some(((number.as_f64()? * 10.0).round() / 10.0 + 0.0).to_string());
    Some(numbers.iter().map(short).collect::<Option<Vec<_>>>()?.join(", "))
}

/// Appends `copies`, [renamed](rename_copies).
pub(crate) fn append_copies(items: &mut Vec<Value>, copies: impl IntoIterator<Item = Value>) {
    let mut copies: Vec<_> = copies.into_iter().collect();
    rename_copies(items, &mut copies);
    items.extend(copies);
}

/// Numbers any of `copies` whose `name` is taken in `items`: other data refers to things by name.
pub(crate) fn rename_copies(items: &[Value], copies: &mut [Value]) {
    let name = |item: &Value| item["name"].as_str().map(str::to_owned);
    let mut taken: HashSet<String> = items.iter().filter_map(name).collect();
    // The search for each name goes on from its last copy's.
    let mut latest = HashMap::new();
    for copy in copies {
        if let Some(name) = name(copy) {
            let last = latest.entry(name.clone()).or_insert(name);
            *last = free_name(last, |name| taken.contains(name));
            copy["name"] = last.as_str().into();
            taken.insert(last.clone());
        }
    }
}

/// The schema of `list`, if it is one whose length can change.
fn growable(documents: &Documents, list: &ValuePath) -> Option<List> {
    let tree = documents.tree(&list.file)?;
    match documents.schema(&list.file)?.at(&list.field, &tree)? {
        Schema::List(schema) if !schema.is_fixed() => Some(schema.clone()),
        _ => None,
    }
}

/// The selected objects' places in each list, ascending.
fn by_list(documents: &Documents, selection: &Selection) -> BTreeMap<ValuePath, Vec<usize>> {
    let mut lists = BTreeMap::<_, Vec<_>>::new();
    for (list, index) in selection.items().iter().filter_map(ValuePath::in_list) {
        lists.entry(list).or_default().push(index);
    }
    lists.values_mut().for_each(|indices| indices.sort_unstable());
    lists.retain(|list, _| growable(documents, list).is_some());
    lists
}

/// Deletes the selected objects. A list that would become too short is an error for Problems.
pub fn delete(documents: &mut Documents, selection: &mut Selection) {
    let lists = by_list(documents, selection);
    let name = format!("Delete {}", count(lists.values().map(Vec::len).sum(), "object"));
    // A list inside another's item sorts after it, and must go first.
    for (list, doomed) in lists.iter().rev() {
        remove(documents, list, doomed, &name);
    }
    if !lists.is_empty() {
        selection.clear();
    }
}

/// Takes the items at `indices`, which ascend, out of `list`.
pub(crate) fn remove(documents: &mut Documents, list: &ValuePath, indices: &[usize], step: &str) {
    documents.edit_tree(&list.file, step, |tree| {
        if let Some(Value::Array(items)) = list.field.place(tree) {
            let mut places = 0..;
            items.retain(|_| places.next().is_some_and(|at| indices.binary_search(&at).is_err()));
        }
    });
}

/// The selected objects as text for the clipboard, or `None` if none is selected.
pub fn copy(documents: &Documents, selection: &Selection) -> Option<String> {
    let batch = |(list, indices): (ValuePath, Vec<usize>)| {
        let tree = documents.tree(&list.file)?;
        let items = list.field.get(&tree)?;
        let step = |step: &Step| match step {
            Step::Key(key) => Value::from(key.as_str()),
            Step::Index(index) => Value::from(*index),
        };
        Some(Batch {
            list: list.field.0.iter().map(step).collect(),
            file: list.file,
            objects: indices.iter().filter_map(|index| items.get(index).cloned()).collect(),
        })
    };
    let batches: Vec<_> = by_list(documents, selection).into_iter().filter_map(batch).collect();
    if batches.is_empty() {
        return None;
    }
    serde_json::to_string(&Clip { nightjar_objects: batches }).ok()
}

/// Appends the objects in `text` to their lists and selects them. Those that came from a file
/// like `into`, as from another map, go there. So do those that a list of `into` could hold, as
/// between a map and a model that is open in it.
pub fn paste(
    documents: &mut Documents,
    selection: &mut Selection,
    verb: &str,
    text: &str,
    into: &ValuePath,
) -> Result<(), String> {
    let clip: Clip = serde_json::from_str(text).map_err(|_| match text.contains('\t') {
        true => "To paste a table, use the table button beside its list in the inspector.",
        false => "The clipboard holds no objects.",
    })?;
    let total = clip.nightjar_objects.iter().map(|batch| batch.objects.len()).sum();
    let name = format!("{verb} {}", count(total, "object"));
    let mut pasted = Vec::new();
    for Batch { file, list, objects } in clip.nightjar_objects {
        let step = |step: &Value| match step.as_u64() {
            Some(index) => Step::Index(index as usize),
            None => Step::from(step.as_str().unwrap_or_default()),
        };
        let from = ValuePath { file, field: FieldPath(list.iter().map(step).collect()) };
        let misfit = || format!("These objects do not fit here: they are from `{}`.", from.field);
        let list = destination(documents, &from, into).ok_or_else(misfit)?;
        let max = growable(documents, &list).ok_or_else(misfit)?.max;
        let tree = documents.tree(&list.file).unwrap_or_default();
        let first = list.field.get(&tree).and_then(Value::as_array).map_or(0, Vec::len);
        let places = first..first + objects.len();
        if places.end > max {
            return Err(format!("`{}` can hold at most {max} items.", list.field));
        }
        let fits = documents.edit_tree(&list.file, &name, |tree| {
            if let Some(place) = list.field.place(tree) {
                let mut items = place.as_array_mut().map(std::mem::take).unwrap_or_default();
                append_copies(&mut items, objects);
                *place = items.into();
            }
        });
        if !fits {
            return Err(misfit());
        }
        pasted.extend(
            places.map(|at| ValuePath { file: list.file.clone(), field: list.field.join(at) }),
        );
    }
    selection.set(pasted);
    Ok(())
}

/// The list that objects from the list `from` are pasted into, while the table `into` is being edited.
fn destination(documents: &Documents, from: &ValuePath, into: &ValuePath) -> Option<ValuePath> {
    let is_alike = documents.schema(&from.file) == documents.schema(&into.file);
    let own = ValuePath {
        file: if is_alike { &into.file } else { &from.file }.clone(),
        field: from.field.clone(),
    };
    let is_in_file = into.field.0.is_empty();
    if is_alike && is_in_file {
        return Some(own);
    }
    let (item, tree) = (growable(documents, from)?.item, documents.tree(&into.file)?);
    let fields =
        documents.schema(&into.file)?.at(&into.field, &tree)?.fields(into.field.get(&tree)?);
    let fits = |field: &&Field| {
        item.is_table() && matches!(&field.schema, Schema::List(list) if list.item == item)
    };
    let there =
        |field: &Field| ValuePath { file: into.file.clone(), field: into.field.join(&*field.key) };
    fields.iter().find(fits).map(there).or(is_in_file.then_some(own))
}
