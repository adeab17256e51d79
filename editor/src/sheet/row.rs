//! Reading one pasted row over the item that it replaces.

use nightjar_core::{
    Color, FieldPath, Step,
    schema::{Field, List, Number, Schema, TAG, Text, Variant},
};
use serde_json::{Map, Value};

use super::{
    DecimalMark,
    columns::{self, Column, letters},
    number::Reading,
    text,
};
use crate::widgets::shortened;

/// A spreadsheet copies a number as it shows it, to about this share of its size.
const SHOWN_PRECISION: f64 = 1e-9;

/// What is wrong with a cell.
pub(super) struct Fault {
    pub column: FieldPath,
    pub complaint: String,
    /// Knowing the decimal mark would settle it.
    pub is_ambiguous: bool,
}

fn fault(column: &FieldPath, complaint: impl Into<String>) -> Fault {
    Fault { column: column.clone(), complaint: complaint.into(), is_ambiguous: false }
}

/// A row, and what it takes to read it.
pub(super) struct Row<'a> {
    pub columns: &'a [Column<'a>],
    pub cells: &'a [String],
    pub mark: Option<DecimalMark>,
    /// The names that a text may pick from.
    pub names: &'a dyn Fn(&str) -> Vec<String>,
}

/// A value of the item, as it is before the paste.
#[derive(Clone, Copy)]
struct Slot<'a> {
    schema: &'a Schema,
    /// Null if there is none.
    old: &'a Value,
    /// What it is when it is left empty, or `None` if it may not be.
    default: Option<&'a Value>,
    unit: &'a str,
}

impl Row<'_> {
    /// `old`, which is null for a new item, with this row's cells in place of its values.
    pub(super) fn read(&self, schema: &Schema, old: &Value) -> Result<Value, Fault> {
        self.filled(&FieldPath::default(), Slot { schema, old, default: None, unit: "" })
    }

    fn within(&self, path: &FieldPath) -> impl Iterator<Item = &Column<'_>> {
        self.columns.iter().filter(move |column| column.path.is_within(path))
    }

    fn is_blank(&self, column: &Column<'_>) -> bool {
        column.cell(self.cells).trim().is_empty()
    }

    fn cell(&self, path: &FieldPath) -> Option<&str> {
        Some(text::unguard(self.columns.iter().find(|it| it.path == *path)?.cell(self.cells)))
    }

    fn value(&self, path: &FieldPath, slot: Slot<'_>) -> Result<Value, Fault> {
        if !self.within(path).all(|column| self.is_blank(column)) {
            return self.filled(path, slot);
        }
        let mut held = columns::leaves(slot.old);
        held.retain(|(_, value)| !value.is_null() && **value != "");
        let has_column =
            |inner: &FieldPath| self.within(path).any(|it| it.path.0[path.0.len()..] == inner.0);
        match held.iter().filter(|(inner, _)| has_column(inner)).count() {
            0 if !slot.old.is_null() => Ok(slot.old.clone()),
            cleared if cleared < held.len() => self.filled(path, slot),
            _ => self.empty(path, slot),
        }
    }

    fn empty(&self, path: &FieldPath, slot: Slot<'_>) -> Result<Value, Fault> {
        match (slot.schema, slot.default) {
            (Schema::List(list), Some(Value::Array(_)) | None) if list.min == 0 => {
                Ok(Value::Array(Vec::new()))
            }
            (_, Some(default)) => Ok(default.clone()),
            (Schema::Text(text), None) if text.min_chars == 0 => Ok("".into()),
            (Schema::Record(_) | Schema::Variants(_) | Schema::List(_), None) => {
                self.filled(path, Slot { old: &Value::Null, ..slot })
            }
            (_, None) => Err(self.lacks(path)),
        }
    }

    fn lacks(&self, path: &FieldPath) -> Fault {
        match self.within(path).next() {
            Some(_) => fault(path, "it is empty, and needs a value"),
            None => fault(path, "the table has no such column, and this row needs one"),
        }
    }

    fn filled(&self, path: &FieldPath, slot: Slot<'_>) -> Result<Value, Fault> {
        let cell = self.cell(path).unwrap_or_default();
        let refuse = |wanted: &str| fault(path, format!("{} is not {wanted}", quoted(cell)));
        match slot.schema {
            Schema::Record(fields) => self.table(path, fields, slot.old).map(Value::Object),
            Schema::Variants(variants) => self.variant(path, variants, slot.old),
            Schema::List(list) => self.list(path, list, slot),
            Schema::Number(number) => self.number(path, cell, number, slot),
            Schema::Text(_) if *slot.old == cell => Ok(cell.into()),
            Schema::Text(text) => self.text(cell, text).map_err(|why| fault(path, why)),
            Schema::Choice(choices) => Ok(choose(path, cell, choices)?.name.as_str().into()),
            Schema::Color => match cell.parse::<Color>() {
                Ok(color) => Ok(color.to_string().into()),
                Err(_) => Err(refuse("a colour such as #40c0ff")),
            },
            Schema::Flag => match cell.to_lowercase().as_str() {
                "1" | "yes" => Ok(true.into()),
                "0" | "no" => Ok(false.into()),
                _ => text::flag(cell).map(Value::from).ok_or_else(|| refuse("TRUE or FALSE")),
            },
        }
    }

    fn table(
        &self,
        path: &FieldPath,
        fields: &[Field],
        old: &Value,
    ) -> Result<Map<String, Value>, Fault> {
        let entry = |field: &Field| {
            let Field { key, schema, default, unit, .. } = field;
            let slot = Slot { schema, old: &old[key], default: default.as_ref(), unit };
            Ok((key.clone(), self.value(&path.join(key.as_str()), slot)?))
        };
        fields.iter().map(entry).collect()
    }

    fn variant(&self, path: &FieldPath, variants: &[Variant], old: &Value) -> Result<Value, Fault> {
        let tag = path.join(TAG);
        let word = self.cell(&tag).or(old[TAG].as_str()).filter(|word| !word.is_empty());
        let variant = choose(&tag, word.ok_or_else(|| self.lacks(&tag))?, variants)?;
        let is_stray = |column: &&Column<'_>| {
            let is_own = |field: &Field| column.path.is_within(&path.join(field.key.as_str()));
            column.path != tag && !self.is_blank(column) && !variant.fields.iter().any(is_own)
        };
        if let Some(stray) = self.within(path).find(is_stray) {
            let complaint = format!("{} has no such value, so leave it empty", variant.name);
            return Err(fault(&stray.path, complaint));
        }
        let mut table = Map::from_iter([(TAG.to_owned(), variant.name.as_str().into())]);
        table.extend(self.table(path, &variant.fields, old)?);
        Ok(table.into())
    }

    fn list(&self, path: &FieldPath, list: &List, slot: Slot<'_>) -> Result<Value, Fault> {
        let reach = |column: &Column<'_>| match column.path.0.get(path.0.len()) {
            Some(Step::Index(index)) => index + 1,
            Some(Step::Key(_)) | None => 0,
        };
        let held = slot.old.as_array().map_or(0, Vec::len);
        let length = self.within(path).map(reach).max().unwrap_or(0).max(held).max(list.min);
        // An item whose cells are empty is left out, unless that would shift a position's numbers.
        let default = (!list.is_fixed()).then_some(&Value::Null);
        let mut items = Vec::new();
        for index in 0..length {
            let slot = Slot { schema: &list.item, old: &slot.old[index], default, ..slot };
            items.extend(Some(self.value(&path.join(index), slot)?).filter(|it| !it.is_null()));
        }
        if !(list.min..=list.max).contains(&items.len()) {
            let (found, List { min, max, .. }) = (items.len(), list);
            return Err(fault(path, format!("it has {found}, but needs from {min} to {max}")));
        }
        Ok(items.into())
    }

    fn number(
        &self,
        path: &FieldPath,
        cell: &str,
        schema: &Number,
        slot: Slot<'_>,
    ) -> Result<Value, Fault> {
        let refuse = |wanted: &str| fault(path, format!("{} is not {wanted}", quoted(cell)));
        let shown = match (Reading::of(cell).ok_or_else(|| refuse("a number"))?, self.mark) {
            (Reading::Same(number) | Reading::Only(_, number), _) => number,
            (Reading::Either { point, .. }, Some(DecimalMark::Point)) => point,
            (Reading::Either { comma, .. }, Some(DecimalMark::Comma)) => comma,
            (Reading::Either { point, comma }, None) => {
                let (cell, low, high) = (quoted(cell), point.min(comma), point.max(comma));
                let complaint = format!("{cell} could be {low} or {high}: choose the decimal mark");
                return Err(Fault { is_ambiguous: true, ..fault(path, complaint) });
            }
        };
        let number = match cell.ends_with('%') && slot.unit != "%" {
            true => format!("{shown}e-2").parse().unwrap_or(shown / 100.0),
            false => shown,
        };
        if slot.old.as_f64().is_some_and(|old| (old - number).abs() <= old.abs() * SHOWN_PRECISION)
        {
            Ok(slot.old.clone())
        } else if schema.whole && number.fract() != 0.0 {
            Err(refuse("a whole number"))
        } else if !(schema.min..=schema.max).contains(&number) {
            Err(refuse(&schema.range_in_words()))
        } else {
            Ok(schema.value(number))
        }
    }

    fn text(&self, cell: &str, schema: &Text) -> Result<Value, String> {
        let (chars, Text { min_chars, max_chars, .. }) = (cell.chars().count(), schema);
        if !(*min_chars..=*max_chars).contains(&chars) {
            return Err(format!("it has {chars} characters, not from {min_chars} to {max_chars}"));
        }
        let names = schema.names.as_deref().map(self.names).unwrap_or_default();
        if !names.is_empty() && names.iter().all(|name| name != cell) {
            let names = shortened(&names.join(", "), 120);
            return Err(format!("{} is not one of {names}", quoted(cell)));
        }
        Ok(cell.into())
    }
}

fn choose<'a>(path: &FieldPath, cell: &str, among: &'a [Variant]) -> Result<&'a Variant, Fault> {
    among.iter().find(|variant| letters(&variant.name) == letters(cell)).ok_or_else(|| {
        let names: Vec<_> = among.iter().map(|variant| variant.name.as_str()).collect();
        fault(path, format!("{} is not one of {}", quoted(cell), names.join(", ")))
    })
}

fn quoted(cell: &str) -> String {
    format!("\"{}\"", shortened(cell, 24))
}
