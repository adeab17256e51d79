//! A list's rows, with add, remove and reorder. A long list shows one page at a time.

use egui::{Rect, Response, RichText, Stroke, StrokeKind, Ui, vec2};
use nightjar_core::{FileKind, Step, schema::List};
use serde_json::Value;

use super::{Request, filter, form::Form, node::Node};
use crate::{
    objects,
    sheet::{self, Sheet},
    widgets::{self, icon_button},
};

const PAGE_ITEMS: usize = 40;

/// What an item's menu can do to it.
#[derive(Clone, Copy)]
enum Verb {
    MoveTo(usize),
    Duplicate,
    Remove,
}

impl Form<'_> {
    /// The count and the buttons in a list's heading, laid out from the right.
    pub(super) fn list_tools(&mut self, ui: &mut Ui, node: &Node<'_>, list: &List) {
        let items = node.value.as_array().map_or(&[][..], Vec::as_slice);
        let name = format!("Add to {}", node.label.to_lowercase());
        let add = ui.add_enabled_ui(items.len() < list.max, |ui| icon_button(ui, "➕", &name));
        if add.inner.clicked() {
            // A copy of the last item is far more likely to be valid and useful than a blank.
            let mut items = items.to_vec();
            let new = items.last().cloned().unwrap_or_else(|| self.blank(&list.item));
            self.reveal_next = Some(node.path.join(items.len()));
            objects::append_copies(&mut items, [new]);
            self.set("Add to", node, items.into());
        }
        if list.item.is_table() {
            self.table_menu(ui, node);
        }
        ui.label(RichText::new(items.len().to_string()).weak());
    }

    fn table_menu(&mut self, ui: &mut Ui, node: &Node<'_>) {
        let list = self.item(&node.path);
        let button = icon_button(ui, "", "Copy to a spreadsheet, or paste from one");
        paint_table(ui, &button);
        let button = button.accessible_name(format!("Table of {}", node.path));
        egui::Popup::menu(&button).show(|ui| {
            if sheet::list_entries(ui, || Sheet::of_list(self.documents, &list).unwrap_or_default())
            {
                self.request = Some(Request::PasteTable(list));
                ui.close();
            }
        });
    }

    pub(super) fn items(&mut self, ui: &mut Ui, node: &Node<'_>, list: &List) {
        let items = node.value.as_array().map_or(&[][..], Vec::as_slice);
        let is_shown = |index: &usize| filter::finds_item(&list.item, &items[*index], node.filter);
        let shown: Vec<usize> = match node.filter {
            "" => (0..items.len()).collect(),
            _ => (0..items.len()).filter(is_shown).collect(),
        };
        let kind = self.documents.parsed().kind(self.file);
        // Only the sounds of those two files are tables in a list.
        let are_sounds = kind.is_some_and(FileKind::is_presentation) && list.item.is_table();
        for &index in self.page(ui, node, &shown) {
            let value = &items[index];
            let label = match objects::name_of(&list.item, value) {
                Some(name) => name.to_owned(),
                None if list.item.is_table() => {
                    objects::numbered(&list.item, value, &node.label, index)
                }
                None => (index + 1).to_string(),
            };
            let item = Node {
                path: node.path.join(index),
                label,
                schema: &list.item,
                value,
                saved: self.saved_value(&node.path.join(index)),
                optional: false,
                excluded: None,
                ..node.clone()
            };
            let (mut verb, mut plays) = (None, false);
            let path = item.path.clone();
            self.node(ui, item, &mut |ui| {
                let button = icon_button(ui, "☰", "Move, duplicate or remove this");
                let button = button.accessible_name(format!("Arrange {path}"));
                egui::Popup::menu(&button).show(|ui| verb = menu(ui, index, items.len(), list));
                if are_sounds {
                    let button = icon_button(ui, "▶", "Play this sound");
                    plays = button.accessible_name(format!("Play {path}")).clicked();
                }
            });
            if plays {
                self.request = Some(Request::PlaySound(index));
            }
            if let Some(verb) = verb {
                self.arrange(node, items.to_vec(), index, verb);
            }
        }
    }

    fn arrange(&mut self, node: &Node<'_>, mut items: Vec<Value>, index: usize, verb: Verb) {
        let name = match verb {
            Verb::MoveTo(to) => {
                let item = items.remove(index);
                items.insert(to, item);
                "Reorder"
            }
            Verb::Duplicate => {
                let copy = items[index].clone();
                objects::append_copies(&mut items, [copy]);
                items[index + 1..].rotate_right(1);
                "Duplicate in"
            }
            Verb::Remove => {
                items.remove(index);
                "Remove from"
            }
        };
        self.set(name, node, items.into());
    }

    /// The part of `shown` to lay out, under buttons that turn the pages if there are several.
    fn page<'s>(&self, ui: &mut Ui, node: &Node<'_>, shown: &'s [usize]) -> &'s [usize] {
        if shown.len() <= PAGE_ITEMS {
            return shown;
        }
        let (id, pages) = (ui.make_persistent_id("page"), shown.len().div_ceil(PAGE_ITEMS));
        let mut page = ui.data(|data| data.get_temp(id)).unwrap_or(1usize).min(pages);
        if let Some(reveal) = self.reveal.as_ref().filter(|reveal| reveal.is_within(&node.path))
            && let Some(Step::Index(index)) = reveal.0.get(node.path.0.len())
            && let Ok(place) = shown.binary_search(index)
        {
            page = place / PAGE_ITEMS + 1;
        }
        page = widgets::pager(ui, page, pages);
        ui.data_mut(|data| data.insert_temp(id, page));
        shown.chunks(PAGE_ITEMS).nth(page - 1).unwrap_or_default()
    }
}

/// The fonts have no sign for a table.
fn paint_table(ui: &Ui, button: &Response) {
    let stroke = Stroke::new(1.0, ui.style().interact(button).fg_stroke.color);
    let rect = Rect::from_center_size(button.rect.center().round(), vec2(12.0, 10.0));
    let painter = ui.painter();
    painter.rect_stroke(rect, 1, stroke, StrokeKind::Inside);
    painter.rect_filled(rect.with_max_y(rect.top() + 3.0), 1, stroke.color);
    painter.hline(rect.x_range(), rect.top() + 6.5, stroke);
    painter.vline(rect.left() + 4.5, rect.y_range(), stroke);
}

fn menu(ui: &mut Ui, index: usize, length: usize, list: &List) -> Option<Verb> {
    let (first, last) = (index == 0, index + 1 == length);
    let entries = [
        ("Move up", !first, Verb::MoveTo(index.saturating_sub(1))),
        ("Move down", !last, Verb::MoveTo(index + 1)),
        ("Move to the top", !first, Verb::MoveTo(0)),
        ("Move to the bottom", !last, Verb::MoveTo(length - 1)),
        ("Duplicate", length < list.max, Verb::Duplicate),
        ("Remove", length > list.min, Verb::Remove),
    ];
    let mut picked = None;
    for (text, enabled, verb) in entries {
        if ui.add_enabled(enabled, egui::Button::new(text)).clicked() {
            picked = Some(verb);
        }
    }
    picked
}
