//! The numbers in a game's data, as Fit lists and names them.

use nightjar_core::{
    FieldPath, Step,
    schema::{Field, Number, Schema},
};
use serde_json::Value;

use super::curve::rounded;
use crate::{Documents, ValuePath, objects, widgets};

/// The range to search round a number that is 0 or not set, unless its own is narrower.
const BLIND_SPAN: f64 = 10.0;

/// A number in the data.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct DataNumber {
    pub path: ValuePath,
    /// Such as "Falco › Damage".
    pub label: String,
    pub unit: String,
    pub schema: Number,
    /// `None` if it is optional and not set.
    pub value: Option<f64>,
}

/// A value on the way down a file.
struct Node<'a> {
    field: FieldPath,
    schema: &'a Schema,
    value: &'a Value,
    labels: Vec<String>,
    unit: &'a str,
}

impl<'a> Node<'a> {
    fn of_key(&self, field: &'a Field) -> Self {
        let given = self.value.get(&field.key).filter(|value| !value.is_null());
        Self {
            field: self.field.join(field.key.as_str()),
            schema: &field.schema,
            value: given
                .or(field.absent.as_ref())
                .or(field.default.as_ref())
                .unwrap_or(&Value::Null),
            labels: [&self.labels[..], std::slice::from_ref(&field.label)].concat(),
            unit: &field.unit,
        }
    }

    fn of_item(&self, index: usize) -> Option<Self> {
        let Schema::List(list) = self.schema else { return None };
        let (value, mut labels) = (self.value.get(index)?, self.labels.clone());
        let outer = labels.pop().unwrap_or_default();
        labels.push(match (objects::own_name(value), objects::name_of(&list.item, value)) {
            (Some(name), _) => widgets::in_words(name),
            (None, _) if !list.item.is_table() => format!("{outer} {}", index + 1),
            (None, None) => objects::numbered(&list.item, value, &outer, index),
            (None, Some(kind)) => {
                format!("{} ({kind})", objects::numbered(&list.item, value, &outer, index))
            }
        });
        Some(Self { field: self.field.join(index), schema: &list.item, value, labels, ..*self })
    }

    fn number(&self, file: &str) -> Option<DataNumber> {
        let &Schema::Number(schema) = self.schema else { return None };
        Some(DataNumber {
            path: ValuePath { file: file.to_owned(), field: self.field.clone() },
            label: self.labels.join(" › "),
            unit: self.unit.to_owned(),
            schema,
            value: self.value.as_f64(),
        })
    }

    /// Gives `found` each number in it, for as long as that returns true.
    fn visit(&self, file: &str, found: &mut dyn FnMut(DataNumber) -> bool) -> bool {
        if let Some(number) = self.number(file) {
            return found(number);
        }
        let fields = if self.value.is_null() { &[] } else { self.schema.fields(self.value) };
        let keys = fields.iter().map(|field| self.of_key(field));
        keys.chain((0..).map_while(|index| self.of_item(index))).all(|it| it.visit(file, found))
    }
}

fn top<'a>(schema: &'a Schema, value: &'a Value) -> Node<'a> {
    Node { field: FieldPath::default(), schema, value, labels: Vec::new(), unit: "" }
}

impl DataNumber {
    /// The number at `path`, if that is one.
    pub(super) fn at(documents: &Documents, path: &ValuePath) -> Option<Self> {
        let tree = documents.tree(&path.file)?;
        let mut node = top(documents.schema(&path.file)?, &tree);
        for step in &path.field.0 {
            node = match step {
                Step::Index(index) => node.of_item(*index)?,
                Step::Key(key) => {
                    node.of_key(node.schema.fields(node.value).iter().find(|it| it.key == *key)?)
                }
            };
        }
        node.number(&path.file)
    }

    /// The first `most` numbers in `files` that have each word of `filter` in their label or file's name.
    pub(super) fn find(
        documents: &Documents,
        files: &[String],
        filter: &str,
        most: usize,
    ) -> Vec<Self> {
        let (filter, mut numbers) = (filter.to_lowercase(), Vec::new());
        for file in files {
            let Some((schema, tree)) = documents.schema(file).zip(documents.tree(file)) else {
                continue;
            };
            let has_room = top(schema, &tree).visit(file, &mut |number| {
                let name = format!("{} {}", widgets::file_stem(file), number.label).to_lowercase();
                if filter.split_whitespace().all(|word| name.contains(word)) {
                    numbers.push(number);
                }
                numbers.len() < most
            });
            if !has_room {
                break;
            }
        }
        numbers
    }

    /// A range to start with: from half of it to twice it.
    pub(super) fn usual_range(&self) -> [f64; 2] {
        let Number { min, max, .. } = self.schema;
        let ends = match self.value.filter(|value| *value != 0.0) {
            Some(value) => {
                [value / 2.0, value * 2.0].map(|it| rounded(it, value.abs() / 10.0, &self.schema))
            }
            None => [-BLIND_SPAN, min.max(0.0) + BLIND_SPAN],
        };
        [ends[0].min(ends[1]), ends[0].max(ends[1])].map(|end| end.clamp(min, max))
    }

    /// `value` with this number's unit.
    pub(super) fn with_unit(&self, value: f64) -> String {
        format!("{} {}", crate::inspector::spell(value), self.unit).trim_end().to_owned()
    }
}
