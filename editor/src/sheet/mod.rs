//! Tables that go to a spreadsheet and come back.
//!
//! A [`Sheet`] is written for the clipboard or as CSV. A [`Paste`] reads what a spreadsheet has put
//! on the clipboard into a list of the game's data.

mod columns;
mod dialog;
mod grid;
mod menu;
mod number;
mod paste;
mod row;
mod text;

use nightjar_core::{FieldPath, internal::toml};
use serde::Serialize;
use serde_json::Value;

use crate::{Documents, ValuePath};

pub(crate) use self::{dialog::PasteDialog, menu::list_entries};
pub use self::{
    menu::{copy_menu, list_menu},
    number::DecimalMark,
    paste::{Paste, PasteError},
};

/// Rows of numbers, texts and flags under a row of headings.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sheet {
    headings: Vec<String>,
    /// A row may be shorter than the headings. Null is an empty cell.
    rows: Vec<Vec<Value>>,
}

impl Sheet {
    /// A row for each struct or `json!` object. Their keys are the headings, and a nested one is `a.b`.
    pub fn of(rows: impl IntoIterator<Item = impl Serialize>) -> Self {
        let mut sheet = Self::default();
        for row in rows {
            sheet.push(&toml::tree(&row));
        }
        sheet
    }

    /// A row for each item of `list`, with a column for each value that an item can have. `None`
    /// unless it is a list of tables.
    pub fn of_list(documents: &Documents, list: &ValuePath) -> Option<Self> {
        let (schema, items) = columns::list_of_tables(documents, list)?;
        let paths = columns::all(&schema.item, &items);
        let row = |item: &Value| {
            paths.iter().map(|path| path.get(item).cloned().unwrap_or_default()).collect()
        };
        Some(Self {
            headings: paths.iter().map(FieldPath::to_string).collect(),
            rows: items.iter().map(row).collect(),
        })
    }

    /// A row for each plain value in `tree`, beside its key.
    pub(crate) fn of_keys(tree: &Value) -> Self {
        let row = |(path, value): (FieldPath, &Value)| vec![path.to_string().into(), value.clone()];
        Self {
            headings: vec!["key".into(), "value".into()],
            rows: columns::leaves(tree).into_iter().map(row).collect(),
        }
    }

    /// This sheet with the columns of `other` at its right.
    #[must_use]
    pub fn beside(mut self, other: Self) -> Self {
        self.rows.resize(self.rows.len().max(other.rows.len()), Vec::new());
        for (row, more) in self.rows.iter_mut().zip(other.rows) {
            row.resize(self.headings.len(), Value::Null);
            row.extend(more);
        }
        self.headings.extend(other.headings);
        self
    }

    /// What a spreadsheet takes from the clipboard: cells between tabs.
    pub fn to_clipboard(&self, mark: DecimalMark) -> String {
        self.write(b'\t', mark)
    }

    /// CSV. Where the decimal mark is a comma, spreadsheets expect semicolons between cells.
    pub fn to_csv(&self, mark: DecimalMark) -> String {
        match mark {
            DecimalMark::Point => self.write(b',', mark),
            DecimalMark::Comma => self.write(b';', mark),
        }
    }

    fn push(&mut self, tree: &Value) {
        let mut row = Vec::new();
        for (path, value) in columns::leaves(tree) {
            let heading = path.to_string();
            let column = self.headings.iter().position(|it| *it == heading).unwrap_or_else(|| {
                self.headings.push(heading);
                self.headings.len() - 1
            });
            row.resize(row.len().max(column + 1), Value::Null);
            row[column] = value.clone();
        }
        self.rows.push(row);
    }

    fn write(&self, delimiter: u8, mark: DecimalMark) -> String {
        let headings = self.headings.iter().map(|heading| text::guard(heading)).collect();
        let cells = |row: &Vec<Value>| -> Vec<String> {
            let cell = |column| row.get(column).map_or_else(String::new, |it| spell(it, mark));
            (0..self.headings.len()).map(cell).collect()
        };
        let mut bytes = Vec::new();
        let mut writer = csv::WriterBuilder::new().delimiter(delimiter).from_writer(&mut bytes);
        for record in [headings].into_iter().chain(self.rows.iter().map(cells)) {
            writer.write_record(record).expect("equally long rows can be written to memory");
        }
        drop(writer);
        String::from_utf8_lossy(&bytes).into_owned()
    }
}

fn spell(cell: &Value, mark: DecimalMark) -> String {
    match cell {
        Value::Bool(flag) => flag.to_string().to_uppercase(),
        Value::Number(number) => mark.spell(number),
        Value::String(name) => text::guard(name),
        Value::Null | Value::Array(_) | Value::Object(_) => String::new(),
    }
}
