//! The outliner: the objects of the open map, which are the items of the lists in its file.

mod row;
mod search;

use std::collections::BTreeMap;

use egui::{Align, Key, Layout, Rect, ScrollArea, TextEdit, Ui, UiBuilder, vec2};
use nightjar_core::{
    Step,
    schema::{Field, Schema},
};
use search::{Group, Results};
use serde_json::Value;

use crate::{Context, Documents, Selection, Tools, ValueId, ValuePath, widgets};

/// The height of the row that holds the search box, which is all that shows while it is folded.
pub(super) const HEADER_PX: f32 = 24.0;
/// A list that is longer than this when it is first seen starts folded.
const MOST_SHOWN_AT_FIRST: usize = 16;

/// The lists of objects in a file with this schema and these values.
fn lists<'a>(
    schema: &'a Schema,
    tree: &'a Value,
) -> impl Iterator<Item = (&'a Field, &'a Schema, &'a [Value])> {
    schema.fields(tree).iter().filter_map(|field| match (&field.schema, &tree[&field.key]) {
        (Schema::List(list), Value::Array(items)) if !list.is_fixed() && !items.is_empty() => {
            Some((field, &*list.item, items.as_slice()))
        }
        _ => None,
    })
}

/// Gives `read` the schema and the values of `table`, if its file parses.
fn with_table<T>(
    documents: &Documents,
    table: &ValuePath,
    read: impl FnOnce(&Schema, &Value) -> T,
) -> Option<T> {
    let tree = documents.tree(&table.file)?;
    Some(read(documents.schema(&table.file)?.at(&table.field, &tree)?, table.field.get(&tree)?))
}

/// Every object in `table`.
pub(super) fn objects(documents: &Documents, table: &ValuePath) -> Vec<ValuePath> {
    let in_list = |(field, _, items): (&Field, &Schema, &[Value])| {
        (0..items.len()).map(|index| object(table, &field.key, index)).collect::<Vec<_>>()
    };
    let all = |schema: &Schema, values: &Value| lists(schema, values).flat_map(in_list).collect();
    with_table(documents, table, all).unwrap_or_default()
}

/// Whether `file` can hold objects. One that holds none yet keeps its outliner, so that nothing moves
/// when the first is added.
pub(super) fn has_lists(documents: &Documents, file: &str) -> bool {
    let is_list = |field: &Field| matches!(&field.schema, Schema::List(list) if !list.is_fixed());
    documents.parsed().parses(file)
        && documents.schema(file).is_some_and(|it| it.fields(&Value::Null).iter().any(is_list))
}

/// What the outliner remembers between frames.
#[derive(Default)]
pub(super) struct Outliner {
    search: String,
    results: Results,
    /// Whether each list is unfolded, by its key. A search shows what it finds in all of them.
    open: BTreeMap<String, bool>,
    /// The object that was selected last.
    latest: Option<ValueId>,
}

impl Outliner {
    /// Lists the objects in `table`. Returns whether one was double-clicked, to be framed.
    pub(super) fn show<T: Tools>(
        &mut self,
        ui: &mut Ui,
        tools: &mut T,
        cx: &mut Context<'_, T>,
        table: &ValuePath,
        is_folded: &mut bool,
    ) -> bool {
        let (is_entered, is_retyped) = self.header(ui, is_folded);
        if *is_folded {
            return false;
        }
        self.results.update(cx.documents, table, self.search.trim());
        for group in &self.results.groups {
            self.open.entry(group.key.clone()).or_insert(group.total <= MOST_SHOWN_AT_FIRST);
        }
        if is_entered && self.is_searching() {
            self.select_found(cx.selection, table);
        }
        if self.listed().next().is_none() {
            let why = if self.is_searching() { "No object fits that." } else { "No objects yet." };
            widgets::note(ui, why);
            return false;
        }
        let to_show = self.newly_selected(cx, table).or(is_retyped.then_some(0));
        widgets::reserve_scroll_bar(ui);
        let area = ScrollArea::vertical().id_salt(table).auto_shrink(false).animated(false);
        area.min_scrolled_height(0.0).show(ui, |ui| self.rows(ui, tools, cx, table, to_show)).inner
    }

    /// Returns whether Enter was pressed in the search box, and whether its text has changed.
    fn header(&mut self, ui: &mut Ui, is_folded: &mut bool) -> (bool, bool) {
        let size = vec2(ui.available_width(), HEADER_PX);
        let row = |ui: &mut Ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            let (icon, verb) = if *is_folded { ("⏶", "Unfold") } else { ("⏷", "Fold") };
            *is_folded ^= widgets::icon_button(ui, icon, &format!("{verb} the outliner")).clicked();
            // The scope keeps the search box's id, and so its focus, when the button appears.
            let clear = ui.scope(|ui| {
                !self.search.is_empty()
                    && widgets::icon_button(ui, "🗙", "Clear the search").clicked()
            });
            if clear.inner {
                self.search.clear();
                self.latest = None;
            }
            let left = ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.strong("Outliner");
                ui.add_space(4.0);
                let field = TextEdit::singleline(&mut self.search).hint_text("🔍 Search");
                ui.add(field.char_limit(100).desired_width(f32::INFINITY))
            });
            let help = "Find objects by name, kind or number. Enter selects all that are found";
            left.inner.accessible_name("Search the outliner").on_hover_text(help)
        };
        let field =
            ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), row).inner;
        *is_folded &= !field.changed();
        (field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)), field.changed())
    }

    fn is_searching(&self) -> bool {
        !self.search.trim().is_empty()
    }

    /// Each list that has a heading, and the objects under that.
    fn listed(&self) -> impl Iterator<Item = (&Group, &[usize])> {
        self.results.groups.iter().filter(|group| !group.found.is_empty()).map(|group| {
            let is_open = self.is_searching() || self.open.get(&group.key) == Some(&true);
            (group, if is_open { &group.found[..] } else { &[] })
        })
    }

    fn select_found(&self, selection: &mut Selection, table: &ValuePath) {
        selection.set(self.listed().flat_map(|(group, indices)| {
            indices.iter().map(|&index| object(table, &group.key, index))
        }));
    }

    /// The row of the object that has been selected since the last frame. Its list is unfolded.
    fn newly_selected<T: Tools>(
        &mut self,
        cx: &Context<'_, T>,
        table: &ValuePath,
    ) -> Option<usize> {
        let item = cx.selection.items().last().filter(|item| item.file == table.file);
        let latest = item.map(|item| cx.documents.identify(item));
        if std::mem::replace(&mut self.latest, latest) == self.latest {
            return None;
        }
        let [Step::Key(key), Step::Index(index), ..] =
            item?.field.0.strip_prefix(&*table.field.0)?
        else {
            return None;
        };
        *self.open.get_mut(key)? = true;
        let mut heading = 0;
        for (group, indices) in self.listed() {
            if group.key == *key {
                return Some(heading + 1 + indices.binary_search(index).ok()?);
            }
            heading += 1 + indices.len();
        }
        None
    }

    /// Lays out only the rows that can be seen, so that ten thousand cost no more than ten.
    fn rows<T: Tools>(
        &mut self,
        ui: &mut Ui,
        tools: &mut T,
        cx: &mut Context<'_, T>,
        table: &ValuePath,
        to_show: Option<usize>,
    ) -> bool {
        let (width, height) = (ui.available_width(), ui.spacing().interact_size.y);
        let total: usize = self.listed().map(|(_, indices)| 1 + indices.len()).sum();
        let (_, all) = ui.allocate_space(vec2(width, height * total as f32));
        let rect = |row: usize| {
            Rect::from_min_size(all.min + vec2(0.0, height * row as f32), vec2(width, height))
        };
        if let Some(row) = to_show {
            ui.scroll_to_rect(rect(row), None);
        }
        let row_at = |y: f32| (((y - all.top()) / height).max(0.0) as usize).min(total);
        let seen = row_at(ui.clip_rect().top())..row_at(ui.clip_rect().bottom() + height);
        let (mut heading, mut toggled, mut frame) = (0, None, false);
        for (group, indices) in self.listed() {
            for row in seen.start.max(heading)..seen.end.min(heading + 1 + indices.len()) {
                let index = (row > heading).then(|| indices[row - heading - 1]);
                let id = ui.make_persistent_id((&group.key, index));
                let place = UiBuilder::new().max_rect(rect(row)).scope_id(id);
                let ui = &mut ui.new_child(place.layout(Layout::right_to_left(Align::Center)));
                let Some(index) = index else {
                    if row::heading(ui, group, !indices.is_empty()).clicked() {
                        toggled = Some((group.key.clone(), indices.is_empty()));
                    }
                    continue;
                };
                let item = object(table, &group.key, index);
                let row = row::object(ui, tools, cx, &item, &group.label);
                if row.clicked() {
                    cx.selection.click(Some(item), ui.input(|input| input.modifiers.shift));
                }
                frame |= row.double_clicked();
            }
            heading += 1 + indices.len();
        }
        self.open.extend(toggled);
        frame
    }
}

fn object(table: &ValuePath, list: &str, index: usize) -> ValuePath {
    ValuePath { file: table.file.clone(), field: table.field.join(list).join(index) }
}
