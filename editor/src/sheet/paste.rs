//! A pasted table, matched with the list that it is to change.

use std::collections::BTreeSet;

use nightjar_core::{
    FieldPath, field,
    schema::{Field, List, Schema},
};
use serde_json::Value;

use super::{
    DecimalMark,
    columns::{self, Column},
    grid::Grid,
    row::Row,
    text,
};
use crate::{Documents, ValuePath, objects, widgets};

const NAME: &str = "name";

/// Why a table cannot be pasted. Nothing has changed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", faults.join("\n"))]
pub struct PasteError {
    /// A sentence for each row at fault, which names the row and the column.
    pub faults: Vec<String>,
    /// Whether a number could be read with either decimal mark.
    pub is_ambiguous: bool,
}

impl From<String> for PasteError {
    fn from(fault: String) -> Self {
        Self { faults: vec![fault], is_ambiguous: false }
    }
}

/// What a table would do to a list.
///
/// A row replaces the item of its name or, where items have none, the one in its place. An item
/// keeps the values that have no column.
#[derive(Clone, Debug)]
pub struct Paste {
    list: ValuePath,
    schema: List,
    old: Vec<Value>,
    /// Each row's item, and the place in `old` of the one that it replaces.
    rows: Vec<(Value, Option<usize>)>,
    unknown_columns: Vec<String>,
}

impl Paste {
    /// Reads `text` for `list`. With no `mark`, the table's numbers must show which one it has.
    /// `names` gives the game's names in a set.
    ///
    /// # Errors
    /// If any cell cannot be taken.
    pub fn read(
        documents: &Documents,
        list: &ValuePath,
        text: &str,
        mark: Option<DecimalMark>,
        names: &dyn Fn(&str) -> Vec<String>,
    ) -> Result<Self, PasteError> {
        let (schema, old) = columns::list_of_tables(documents, list)
            .ok_or_else(|| format!("`{}` is not a list of tables.", list.field))?;
        let grid = find_grid(text, &schema, &old)?;
        let numbers = grid.columns.iter().filter(|it| matches!(it.schema, Schema::Number(_)));
        let cells = numbers.flat_map(|column| grid.rows.iter().map(|(_, row)| column.cell(row)));
        let mark = mark.or_else(|| DecimalMark::of_table(cells));

        let key = grid.columns.iter().find(|it| has_names(&schema) && it.path == field![NAME]);
        let name_in = |row| key.map(|column| text::unguard(column.cell(row)));
        let own: Vec<&str> = grid.rows.iter().filter_map(|(_, row)| name_in(row)).collect();
        let names = |set: &str| {
            let mut names = names(set);
            if key.is_some_and(|column| defines(column, set)) {
                names.extend(own.iter().map(|&name| name.to_owned()));
            }
            names.into_iter().collect::<BTreeSet<_>>().into_iter().collect()
        };

        let mut rows = Vec::new();
        let mut error = PasteError { faults: Vec::new(), is_ambiguous: false };
        for (place, (number, cells)) in grid.rows.iter().enumerate() {
            let name = name_in(cells).filter(|name| !name.is_empty());
            let called = name.map(|name| format!(" ({name})")).unwrap_or_default();
            let mut complain =
                |about: String| error.faults.push(format!("Row {number}{called}{about}."));
            let origin = match key {
                Some(_) => origin_by_name(&own, place, &old),
                None => (place < old.len()).then_some(place),
            };
            let row = Row { columns: &grid.columns, cells, mark, names: &names };
            match row.read(&schema.item, origin.map_or(&Value::Null, |at| &old[at])) {
                _ if cells.iter().skip(grid.width).any(|cell| !cell.trim().is_empty()) => {
                    complain(" has more cells than there are headings".to_owned());
                }
                _ if name.is_some_and(|name| own[..place].contains(&name)) => {
                    complain(format!(", column {NAME}: an earlier row has that name"));
                }
                Ok(item) => rows.push((item, origin)),
                Err(fault) => {
                    complain(format!(", column {}: {}", fault.column, fault.complaint));
                    error.is_ambiguous |= fault.is_ambiguous;
                }
            }
        }
        if !error.faults.is_empty() {
            return Err(error);
        }
        let unknown_columns = grid.unknown;
        Ok(Self { list: list.clone(), schema, old, rows, unknown_columns })
    }

    /// The headings that name no value. Their columns are left out.
    pub fn unknown_columns(&self) -> &[String] {
        &self.unknown_columns
    }

    /// What the items that have no row are called.
    pub fn missing(&self) -> Vec<String> {
        self.missing_places().into_iter().map(|at| self.label(&self.old[at], at)).collect()
    }

    /// A line for each item that it adds or changes, and one if it reorders them.
    pub fn changes(&self, removes_missing: bool) -> Vec<String> {
        let order = self.order(removes_missing);
        let line = |(place, &(item, origin)): (usize, &(&Value, Option<usize>))| {
            let Some(at) = origin else { return Some(format!("{}: new", self.label(item, place))) };
            let changes = differences(&self.old[at], item);
            let label = self.label(&self.old[at], at);
            (!changes.is_empty()).then(|| format!("{label}: {}", changes.join(", ")))
        };
        let mut lines: Vec<_> = order.iter().enumerate().filter_map(line).collect();
        if !order.iter().filter_map(|(_, origin)| *origin).is_sorted() {
            lines.push("The order changes".to_owned());
        }
        lines
    }

    /// Makes the change as one undo step. What named a renamed item follows it.
    ///
    /// # Errors
    /// If the list cannot hold the result.
    pub fn apply(
        &self,
        documents: &mut Documents,
        removes_missing: bool,
    ) -> Result<(), PasteError> {
        let (order, ValuePath { file, field }) = (self.order(removes_missing), &self.list);
        let (length, List { min, max, .. }) = (order.len(), &self.schema);
        if !(*min..=*max).contains(&length) {
            return Err(format!("`{field}` holds from {min} to {max} items, not {length}.").into());
        }
        // Items go in under their old names, so that each renaming is then an edit that is followed.
        let (mut items, mut renames) = (Vec::new(), Vec::new());
        for (place, (item, origin)) in order.into_iter().enumerate() {
            let mut item = item.clone();
            if let Some(old) = origin.map(|at| &self.old[at][NAME])
                && has_names(&self.schema)
                && *old != item[NAME]
            {
                let new = std::mem::replace(&mut item[NAME], old.clone());
                renames.push((field.join(place).join(NAME), new));
            }
            items.push(item);
        }
        let (step, mut fits) = (format!("Paste a table of {}", self.subject()), true);
        documents.as_one_step(&step, |documents| {
            fits = documents.set_values(file, &step, &[(field.clone(), items.into())]);
            if fits {
                documents.set_values_and_references(file, &step, &renames);
            }
        });
        if fits { Ok(()) } else { Err(format!("`{field}` cannot hold these values.").into()) }
    }

    fn subject(&self) -> String {
        subject(&self.list.field)
    }

    fn missing_places(&self) -> Vec<usize> {
        let replaced: BTreeSet<_> = self.rows.iter().filter_map(|(_, origin)| *origin).collect();
        (0..self.old.len()).filter(|at| !replaced.contains(at)).collect()
    }

    /// The list afterwards. A table of all of it sets its order, and one of a part adds to its end.
    fn order(&self, removes_missing: bool) -> Vec<(&Value, Option<usize>)> {
        let mut order: Vec<_> = self.rows.iter().map(|(item, origin)| (item, *origin)).collect();
        let missing = self.missing_places();
        if !removes_missing && !missing.is_empty() {
            order.extend(missing.into_iter().map(|at| (&self.old[at], Some(at))));
            order.sort_by_key(|(_, origin)| origin.unwrap_or(usize::MAX));
        }
        order
    }

    fn label(&self, item: &Value, place: usize) -> String {
        let list = widgets::in_words(&self.subject());
        let numbered = || objects::numbered(&self.schema.item, item, &list, place);
        objects::own_name(item).map_or_else(numbered, str::to_owned)
    }
}

/// What a list holds, in words: "towers".
pub(super) fn subject(list: &FieldPath) -> String {
    list.to_string().rsplit('.').next().unwrap_or_default().replace('_', " ")
}

fn find_grid<'a>(text: &str, schema: &'a List, old: &[Value]) -> Result<Grid<'a>, String> {
    let grid = Grid::find(text, &schema.item).ok_or_else(|| {
        let paths = columns::all(&schema.item, old);
        let some: Vec<_> = paths.iter().take(4).map(FieldPath::to_string).collect();
        format!("The table needs a row of headings, such as {}.", some.join(", "))
    })?;
    let mut seen = BTreeSet::new();
    if let Some(twice) = grid.columns.iter().find(|column| !seen.insert(&column.path)) {
        return Err(format!("Two columns are headed {}. Keep one of them.", twice.path));
    }
    match grid.rows.len() {
        0 => Err("The table has no row under its headings.".to_owned()),
        rows if rows > schema.max => {
            Err(format!("The table has {rows} rows, but the limit is {}.", schema.max))
        }
        _ => Ok(grid),
    }
}

/// Whether each item must have a name.
fn has_names(list: &List) -> bool {
    let is_name =
        |it: &Field| it.key == NAME && it.default.is_none() && matches!(it.schema, Schema::Text(_));
    list.item.fields(&Value::Null).iter().any(is_name)
}

fn defines(column: &Column<'_>, set: &str) -> bool {
    matches!(column.schema, Schema::Text(text) if text.name_of.as_deref() == Some(set))
}

/// The item that the row at `place` replaces: the one of its name. A new name renames the item in
/// its place, if the table is long enough to be the whole list and has no row for that item.
fn origin_by_name(names: &[&str], place: usize, old: &[Value]) -> Option<usize> {
    let is_renamed = || {
        names.len() >= old.len()
            && old.get(place).is_some_and(|item| names.iter().all(|name| item[NAME] != *name))
    };
    old.iter().position(|item| item[NAME] == names[place]).or_else(|| is_renamed().then_some(place))
}

/// Such as "damage 12 (was 9)", for each value that differs.
fn differences(old: &Value, new: &Value) -> Vec<String> {
    let spell = |value: Option<&Value>| match value {
        Some(Value::String(text)) if !text.is_empty() => widgets::shortened(text, 30),
        Some(Value::Number(number)) => DecimalMark::Point.spell(number),
        Some(Value::Bool(flag)) => flag.to_string(),
        _ => "empty".to_owned(),
    };
    let is_empty = |value: Option<&Value>| {
        value.is_none_or(|it| it.is_null() || it.is_object() || it.is_array())
    };
    let mut paths: Vec<_> = columns::leaves(new).into_iter().map(|(path, _)| path).collect();
    paths
        .extend(columns::leaves(old).into_iter().map(|it| it.0).filter(|it| it.get(new).is_none()));
    let line = |path: FieldPath| {
        let (now, was) = (path.get(new), path.get(old));
        let differs = now != was && !(is_empty(now) && is_empty(was));
        differs.then(|| format!("{path} {} (was {})", spell(now), spell(was)))
    };
    paths.into_iter().filter_map(line).collect()
}
