//! The controls at the right of a value's row.

use egui::{Checkbox, Label, RichText, Ui};
use nightjar_core::schema::{List, Schema, TAG, Text, Variant};
use serde_json::Value;

use super::{axes, change::NewValue, form::Form, node::Node, tooltip::explain, value};
use crate::widgets;

impl Form<'_> {
    /// The box that gives an optional value one, or takes it away.
    pub(super) fn switch(&mut self, ui: &mut Ui, node: &Node<'_>) {
        if !node.optional || node.stand_in().is_some() {
            return;
        }
        let (is_set, is_mixed) = (!node.value.is_null(), self.is_set_in_some_only(node));
        let mut on = is_set && !is_mixed;
        let response = ui.add(Checkbox::new(&mut on, "").indeterminate(is_mixed));
        let response = response.accessible_name(format!("Set {}", node.path));
        if !response.on_hover_text("Whether this has a value of its own").changed() {
            return;
        }
        if on {
            let known =
                [Some(node.value), node.saved].into_iter().flatten().find(|it| !it.is_null());
            let known = known.or(node.field.and_then(|field| field.when_set.as_ref()));
            let usual = known.cloned().unwrap_or_else(|| self.blank(node.schema));
            self.set_both("Set", node, NewValue::First(usual), Some(NewValue::Given(Value::Null)));
        } else {
            // A key with no box of its own takes over.
            let heir = node.excluded.filter(|other| other.field.absent.is_some());
            let heir = heir.map(|_| NewValue::First(Value::Null));
            self.set_both("Unset", node, NewValue::Given(Value::Null), heir);
        }
    }

    pub(super) fn controls(&mut self, ui: &mut Ui, node: &Node<'_>) {
        self.switch(ui, node);
        let stand_in = node.stand_in().filter(|_| !node.excluded.is_some_and(|other| other.is_set));
        let Some(value) =
            Some(node.value).filter(|it| !(node.optional && it.is_null())).or(stand_in)
        else {
            ui.add(Label::new(RichText::new(self.unset_text(node)).weak()).truncate());
            return;
        };
        let node = &Node { value, ..node.clone() };
        match node.schema {
            Schema::List(list) => self.numbers(ui, node, list),
            _ => self.control(ui, node, None, ui.available_width()),
        }
    }

    /// What stands in the place of an unset value's control, with what ticking its box would give.
    fn unset_text(&self, node: &Node<'_>) -> String {
        if self.is_set_in_some_only(node) {
            return value::MIXED.to_owned();
        }
        let has_one = node.stand_in().is_none() && self.targets.count() == 1;
        let first = has_one.then(|| (self.first_value)(&self.item(&node.path), self.documents));
        match first.flatten() {
            Some(Value::String(text)) => format!("not set ({text})"),
            Some(Value::Number(number)) => {
                format!("not set ({})", value::spell(number.as_f64().unwrap_or_default()))
            }
            _ => "not set".to_owned(),
        }
    }

    /// A few numbers side by side, such as a position's.
    fn numbers(&mut self, ui: &mut Ui, node: &Node<'_>, list: &List) {
        let gaps = ui.spacing().item_spacing.x * (list.max - 1) as f32;
        let width = (ui.available_width() - gaps) / list.max as f32;
        let letters = node.field.map(|it| axes::letters(it, list.max, node.is_item(), self.plane));
        let mut letters = letters.unwrap_or_default().chars();
        ui.spacing_mut().button_padding.x = 2.0;
        for (index, value) in node.value.as_array().into_iter().flatten().enumerate() {
            let (path, schema) = (node.path.join(index), &*list.item);
            let part =
                Node { path, schema, value, optional: false, excluded: None, ..node.clone() };
            let axis = letters.next().map(axes::label).unwrap_or_default();
            ui.push_id(index, |ui| self.control(ui, &part, Some(axis), width));
        }
    }

    /// The control of a plain value. One of several numbers has an `axis` in place of its unit.
    fn control(&mut self, ui: &mut Ui, node: &Node<'_>, axis: Option<RichText>, width: f32) {
        let (name, refusal) = (node.path.to_string(), value::Refusal::default());
        let shared = (!self.is_mixed(node)).then_some(node.value);
        let (response, changed) = match node.schema {
            Schema::Number(number) => {
                let unit = node.field.filter(|_| axis.is_none()).map_or("", |field| &field.unit);
                let (axis, is_mixed) = (axis.unwrap_or_default(), shared.is_none());
                let look = value::NumberLook { axis, unit, width, is_mixed };
                value::number(ui, node.value, number, look, &refusal)
            }
            Schema::Text(text) => match &text.names {
                Some(set) => value::name(ui, shared, || (self.names)(set), width),
                None => {
                    let (response, typed) = value::text(ui, shared, text, width);
                    let objection =
                        typed.as_ref().and_then(|typed| self.objection(text, typed.as_str()?));
                    let typed = typed.filter(|_| objection.is_none());
                    refusal.set(objection);
                    (response, typed)
                }
            },
            Schema::Color => value::color(ui, (node.value, shared), &name, width, &refusal),
            Schema::Choice(choices) => value::choice(ui, shared, choices, width),
            Schema::Flag => value::flag(ui, shared),
            Schema::Record(_) | Schema::Variants(_) | Schema::List(_) => {
                unreachable!("tables and lists are groups of rows")
            }
        };
        if let Some(why) = refusal.take() {
            self.refused = Some((node.path.clone(), why));
        }
        let response = explain(response.accessible_name(name), node);
        self.offer_fit(&response, node);
        let is_typed = response.lost_focus();
        if let Some(value) = changed {
            let is_usual = node.stand_in().is_some_and(|usual| is_same(usual, &value));
            let value = NewValue::Given(if is_usual { Value::Null } else { value });
            self.set_both("Change", node, value, Some(NewValue::Given(Value::Null)));
            self.change.iter_mut().for_each(|change| change.is_typed = is_typed);
        }
    }

    /// Whether another of the selected objects has another value here.
    fn is_mixed(&self, node: &Node<'_>) -> bool {
        self.targets.others_at(&node.path).any(|other| {
            match other.filter(|other| !other.is_null()).or(node.stand_in()) {
                Some(other) => !is_same(other, node.value),
                None => node.optional,
            }
        })
    }

    fn is_set_in_some_only(&self, node: &Node<'_>) -> bool {
        let mut others = self.targets.others_at(&node.path);
        others.any(|other| other.is_none_or(Value::is_null) != node.value.is_null())
    }

    /// Why `typed` cannot be the name of something that other files name.
    fn objection(&self, text: &Text, typed: &str) -> Option<String> {
        let set = text.name_of.as_ref()?;
        if typed.trim().is_empty() {
            Some("It needs a name, so nothing changed.".to_owned())
        } else {
            let is_taken = self.documents.is_name_taken(self.file, set, typed);
            is_taken
                .then(|| format!("Another of the {set} is called {typed:?}, so nothing changed."))
        }
    }

    /// The drop-down that decides a table's other keys. Keys that both kinds have keep their values.
    pub(super) fn kind(&mut self, ui: &mut Ui, node: &Node<'_>, variants: &[Variant]) {
        let (path, label) = (node.path.join(TAG), widgets::in_words(TAG));
        let tag = Node {
            path,
            label,
            value: &node.value[TAG],
            saved: None,
            excluded: None,
            ..node.clone()
        };
        self.row(ui, &tag, &mut |_| {}, |form, ui| {
            let shared = (!form.is_mixed(&tag)).then_some(tag.value);
            let (response, picked) = value::choice(ui, shared, variants, ui.available_width());
            explain(response.accessible_name(tag.path.to_string()), &tag);
            let is_picked =
                |variant: &&Variant| picked.as_ref().is_some_and(|name| *name == *variant.name);
            let Some(variant) = variants.iter().find(is_picked) else { return };
            let mut table = form.blank(&Schema::Variants(vec![variant.clone()]));
            for old in node.schema.fields(node.value) {
                if variant.fields.iter().any(|new| new.key == old.key && new.schema == old.schema) {
                    table[&old.key] = node.value[&old.key].clone();
                }
            }
            form.set("Change kind of", node, table);
        });
    }

    /// A value to start from, whose names of other things are ones that exist.
    pub(super) fn blank(&self, schema: &Schema) -> Value {
        let mut blank = schema.blank();
        if let Schema::Text(text) = schema
            && let Some(name) =
                text.names.as_ref().and_then(|set| (self.names)(set).into_iter().next())
        {
            return name.into();
        }
        for field in schema.fields(&blank.clone()).iter().filter(|field| field.default.is_none()) {
            blank[&field.key] = self.blank(&field.schema);
        }
        blank
    }
}

/// As `==`, but 0 is 0.0.
fn is_same(a: &Value, b: &Value) -> bool {
    a == b || a.as_f64().is_some_and(|a| Some(a) == b.as_f64())
}
