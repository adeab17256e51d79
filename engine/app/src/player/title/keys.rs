//! Working the list of maps with keys or a gamepad.

use egui::{FocusDirection, Key, Response, Ui};
use nightjar_core::MapInfo;

use super::{Menu, TitleAction, holds, is_pressed};
use crate::input::Devices;

/// Up and down go through the maps, and left and right through the parts of the chosen one.
/// `cards` are the maps' widgets.
pub(super) fn action(ui: &Ui, menu: &Menu<'_>, cards: &[Response]) -> Option<TitleAction> {
    let (&Menu { maps, chosen, .. }, focused) = (menu, cards.iter().position(Response::has_focus));
    if let Some(focused) = focused {
        move_focus(ui, cards, focused);
    }
    let index = maps.iter().position(|map| holds(map, chosen))?;
    let parts: Vec<_> = [&maps[index]].into_iter().chain(&maps[index].parts).collect();
    let part = parts.iter().position(|part| part.name == chosen)?;
    let is_sideways = |key| {
        is_pressed(ui, key) || (focused == Some(index) && ui.input(|input| input.key_pressed(key)))
    };
    if let Some(action) = step(&parts, part, [Key::ArrowLeft, Key::ArrowRight].map(is_sideways)) {
        ui.memory_mut(|memory| memory.move_focus(FocusDirection::None));
        return Some(action);
    }
    let ways = [Key::ArrowUp, Key::ArrowDown].map(|key| is_pressed(ui, key));
    step(&Vec::from_iter(maps), index, ways)
        .or(is_pressed(ui, Key::Enter).then_some(TitleAction::Play))
}

/// Picks a neighbour of the map at `from`, going round at the ends.
fn step(maps: &[&MapInfo], from: usize, [back, forth]: [bool; 2]) -> Option<TitleAction> {
    let to = (from + if back { maps.len() - 1 } else { usize::from(forth) }) % maps.len();
    (to != from).then(|| TitleAction::Map(maps[to].name.clone()))
}

/// Moves it to the next card, where egui would go by distance and take a button below the list.
fn move_focus(ui: &Ui, cards: &[Response], focused: usize) {
    let goes =
        |way, key| Devices::step(ui.ctx()) == Some(way) || ui.input(|input| input.key_pressed(key));
    let above = focused.checked_sub(1).filter(|_| goes(FocusDirection::Up, Key::ArrowUp));
    let below = goes(FocusDirection::Down, Key::ArrowDown).then_some(focused + 1);
    if let Some(card) = above.or(below).and_then(|index| cards.get(index)) {
        ui.memory_mut(|memory| memory.move_focus(FocusDirection::None));
        card.request_focus();
    }
}
