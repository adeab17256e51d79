//! One value as the form meets it.

use nightjar_core::{
    FieldPath, Step,
    schema::{Field, Schema},
};
use serde_json::Value;

/// A value, and all that its row needs to know of it.
#[derive(Clone)]
pub(super) struct Node<'a> {
    pub path: FieldPath,
    pub label: String,
    /// The key that holds it, or that holds its list.
    pub field: Option<&'a Field>,
    pub schema: &'a Schema,
    pub value: &'a Value,
    /// The same value as it was last saved, if it was there.
    pub saved: Option<&'a Value>,
    /// Whether it may be switched off.
    pub optional: bool,
    /// The key that it excludes.
    pub excluded: Option<Excluded<'a>>,
    /// The filter's text, until a label on the way here has matched it.
    pub filter: &'a str,
}

/// A key that may not be given with another of its table.
#[derive(Clone, Copy)]
pub(super) struct Excluded<'a> {
    pub field: &'a Field,
    pub is_set: bool,
    /// Its value as it was last saved, if it had one.
    pub saved: Option<&'a Value>,
}

impl<'a> Node<'a> {
    /// The value of one of this table's keys.
    pub(super) fn child(&self, field: &'a Field) -> Self {
        let (key, absent) = (&field.key, field.default.as_ref().unwrap_or(&Value::Null));
        let mut others = self.schema.fields(self.value).iter();
        let excluded = field.excludes.as_ref().and_then(|key| others.find(|it| it.key == *key));
        Self {
            path: self.path.join(key.as_str()),
            label: field.label.clone(),
            field: Some(field),
            schema: &field.schema,
            value: self.value.get(key).unwrap_or(absent),
            saved: self.saved.map(|saved| saved.get(key).unwrap_or(absent)),
            optional: field.is_optional(),
            excluded: excluded.map(|field| Excluded {
                field,
                is_set: !self.value[&field.key].is_null(),
                saved: self.saved.and_then(|saved| saved.get(&field.key)),
            }),
            filter: self.filter,
        }
    }

    /// What it stands for while it is not set, if it is shown as that and has no box to tick.
    pub(super) fn stand_in(&self) -> Option<&'a Value> {
        self.field.filter(|_| self.optional)?.absent.as_ref()
    }

    /// Whether it differs from what was last saved.
    pub(super) fn is_changed(&self) -> bool {
        self.saved.is_some_and(|saved| saved != self.value)
    }

    /// Whether it is an item of a list.
    pub(super) fn is_item(&self) -> bool {
        matches!(self.path.0.last(), Some(Step::Index(_)))
    }
}
