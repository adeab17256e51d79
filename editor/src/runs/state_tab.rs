//! The State tab: the game's own fields at the playhead, with those that the last tick changed lit.

use egui::{CollapsingHeader, Color32, RichText, ScrollArea, TextEdit, Ui, text::LayoutJob};
use nightjar_core::{
    Rules, Session,
    internal::{StateTree, catch_panic, state_tree},
};

use crate::widgets;

/// The most items of one list, or matches of a search, that are shown.
const MOST_ROWS: usize = 200;
/// The most characters that sum up a value.
const SUMMARY_CHARS: usize = 110;

#[derive(Default)]
pub(crate) struct StateTab {
    filter: String,
    /// A game, the end of its record and its playhead, and the state of the tick before that.
    sought: Option<([u64; 3], Option<StateTree>)>,
}

impl StateTab {
    /// The state a tick before the playhead, if that stands where a seek has put it. The session
    /// does not have it then. `run` tells one game from another.
    pub(crate) fn before_seek<R: Rules>(
        &mut self,
        session: &Session<R>,
        run: u64,
    ) -> Option<StateTree> {
        let is_sought =
            session.is_rewound() && !session.is_watching() && session.looped().is_none();
        let moment = [run, *session.recorded().end(), session.tick()];
        self.sought.take_if(|(known, _)| !is_sought || *known != moment);
        let before =
            || state_tree(session.recording_from(session.tick().saturating_sub(1)).state());
        let find = || (moment, catch_panic(before).ok());
        is_sought.then(|| self.sought.get_or_insert_with(find).1.clone())?
    }
    /// Shows `state`, which was `previous` a tick before.
    pub(crate) fn show(&mut self, ui: &mut Ui, state: &StateTree, previous: &StateTree) {
        ui.horizontal(|ui| {
            let field = TextEdit::singleline(&mut self.filter).hint_text("Find a field");
            ui.add(field.desired_width(180.0)).accessible_name("Find a field");
            ui.weak(
                "The game's own fields at the playhead. Those that the last tick changed are lit.",
            );
        });
        ScrollArea::both().auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            ui.spacing_mut().interact_size.y = 17.0;
            let wanted = self.filter.trim().to_lowercase();
            if !wanted.is_empty() {
                let mut room = MOST_ROWS;
                matches(ui, "", state, Some(previous), &wanted, &mut room);
                if room == MOST_ROWS {
                    widgets::note(ui, "No field's name has that in it.");
                }
            } else if is_leaf(state) {
                node(ui, "state", state, Some(previous));
            } else {
                children(ui, state, Some(previous));
            }
        });
    }
}

/// The name and the value of each field or item.
fn parts(value: &StateTree) -> Vec<(String, &StateTree)> {
    match value {
        StateTree::Map(fields) => {
            let name = |key: &StateTree| key.as_text().map_or_else(|| summary(key), str::to_owned);
            fields.iter().map(|(key, value)| (name(key), value)).collect()
        }
        StateTree::Array(items) => {
            items.iter().enumerate().map(|(index, item)| (format!("[{index}]"), item)).collect()
        }
        _ => Vec::new(),
    }
}

/// The field or item at the same place in the value that it was a tick before.
fn part(earlier: Option<&StateTree>, index: usize) -> Option<&StateTree> {
    match earlier? {
        StateTree::Map(fields) => Some(&fields.get(index)?.1),
        StateTree::Array(items) => items.get(index),
        _ => None,
    }
}

/// Whether one line says all of it, as for a number or a vector.
fn is_leaf(value: &StateTree) -> bool {
    match value {
        StateTree::Map(fields) => fields.is_empty(),
        StateTree::Array(items) => {
            items.len() <= 4 && !items.iter().any(|it| it.is_map() || it.is_array())
        }
        _ => true,
    }
}

fn children(ui: &mut Ui, value: &StateTree, earlier: Option<&StateTree>) {
    let parts = parts(value);
    for (index, (name, value)) in parts.iter().enumerate().take(MOST_ROWS) {
        node(ui, name, value, part(earlier, index));
    }
    if parts.len() > MOST_ROWS {
        ui.weak(format!("and {} more", parts.len() - MOST_ROWS));
    }
}

fn node(ui: &mut Ui, name: &str, value: &StateTree, earlier: Option<&StateTree>) {
    let is_lit = earlier != Some(value);
    let color = if is_lit { widgets::accent(ui) } else { ui.visuals().strong_text_color() };
    if is_leaf(value) {
        ui.horizontal(|ui| {
            ui.add_space(ui.spacing().indent);
            ui.add(egui::Label::new(line(ui, name, &summary(value), color)).extend());
        });
    } else {
        let color = if is_lit { color } else { ui.visuals().weak_text_color() };
        let about = match value.as_array() {
            Some(items) => widgets::count(items.len(), "item"),
            None => widgets::shortened(&summary(value), SUMMARY_CHARS),
        };
        let header = CollapsingHeader::new(line(ui, name, &about, color)).id_salt(name);
        header.show(ui, |ui| children(ui, value, earlier));
    }
}

/// Shows each field whose path holds `wanted`, while there is `room`.
fn matches(
    ui: &mut Ui,
    path: &str,
    value: &StateTree,
    earlier: Option<&StateTree>,
    wanted: &str,
    room: &mut usize,
) {
    for (index, (name, value)) in parts(value).into_iter().enumerate() {
        let dot = if path.is_empty() || name.starts_with('[') { "" } else { "." };
        let (path, earlier) = (format!("{path}{dot}{name}"), part(earlier, index));
        if *room == 0 {
            return;
        } else if path.to_lowercase().contains(wanted) {
            *room -= 1;
            node(ui, &path, value, earlier);
        } else if !is_leaf(value) {
            matches(ui, &path, value, earlier, wanted, room);
        }
    }
}

fn line(ui: &Ui, name: &str, value: &str, color: Color32) -> LayoutJob {
    let mut job = LayoutJob::default();
    let name = RichText::new(format!("{name}: ")).color(ui.visuals().text_color());
    for text in [name, RichText::new(value).color(color)] {
        text.monospace().append_to(&mut job, ui.style(), Default::default(), egui::Align::Center);
    }
    job
}

fn summary(value: &StateTree) -> String {
    let mut text = String::new();
    write(value, &mut text);
    text
}

/// Adds `value` to `text`, and stops soon after that is long enough.
fn write(value: &StateTree, text: &mut String) {
    let mut list =
        |brackets: [char; 2], items: &mut dyn Iterator<Item = (Option<&StateTree>, &StateTree)>| {
            text.push(brackets[0]);
            for (index, (key, item)) in items.enumerate() {
                if text.len() > 4 * SUMMARY_CHARS {
                    break;
                }
                text.push_str(if index > 0 { ", " } else { "" });
                if let Some(key) = key {
                    text.push_str(&key.as_text().map_or_else(|| summary(key), str::to_owned));
                    text.push_str(": ");
                }
                write(item, text);
            }
            text.push(brackets[1]);
        };
    let plain = match value {
        StateTree::Map(fields) => {
            return list(['{', '}'], &mut fields.iter().map(|(key, it)| (Some(key), it)));
        }
        StateTree::Array(items) => return list(['[', ']'], &mut items.iter().map(|it| (None, it))),
        StateTree::Tag(_, inner) => return write(inner, text),
        StateTree::Integer(number) => i128::from(*number).to_string(),
        // An `f32` has been widened, and would show digits that it never had.
        StateTree::Float(number) if f64::from(*number as f32) == *number => {
            format!("{:?}", *number as f32)
        }
        StateTree::Float(number) => format!("{number:?}"),
        StateTree::Text(words) => format!("{:?}", widgets::shortened(words, SUMMARY_CHARS)),
        StateTree::Bool(flag) => flag.to_string(),
        StateTree::Bytes(bytes) => widgets::count(bytes.len(), "byte"),
        _ => "none".to_owned(),
    };
    text.push_str(&plain);
}
