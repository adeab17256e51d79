//! Hiding, locking, dropping and settling what is selected, from the sidebar, the keys, the menu and the outliner.

use egui::{Button, Key, KeyboardShortcut, Modifiers, Ui};
use nightjar_scene::ObjectRef;

use super::menu_line::menu_line;
use crate::{
    EditContext,
    viewport3d::{
        EditableMap, HiddenAndLocked, ROTATE, SCALE, hidden::ObjectSet, settle::Settle, transform,
    },
    widgets,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum SelectionAction {
    Hide,
    Lock,
    Drop,
    Settle,
    ShowAll,
    UnlockAll,
}

impl SelectionAction {
    /// egui lets a shortcut match with Shift held too, so those with Shift are tried first.
    const ALL: [Self; 6] =
        [Self::Hide, Self::Lock, Self::Drop, Self::Settle, Self::ShowAll, Self::UnlockAll];

    /// Those that this game has.
    fn offered(settle: &Settle) -> Vec<Self> {
        Self::ALL.into_iter().filter(|it| *it != Self::Settle || settle.is_offered()).collect()
    }

    fn about(self) -> (&'static str, &'static str, KeyboardShortcut) {
        let (name, help, modifiers, key) = match self {
            Self::Hide => (
                "Hide",
                "Take the selection out of sight while you edit. It stays in the game",
                Modifiers::NONE,
                Key::H,
            ),
            Self::Lock => (
                "Lock",
                "Keep the selection from being picked, moved or deleted",
                Modifiers::NONE,
                Key::K,
            ),
            Self::Drop => {
                ("Drop", "Let the selection down onto what is under it", Modifiers::NONE, Key::End)
            }
            Self::Settle => (
                "Settle",
                "Let the selection fall and roll, and keep where it comes to rest",
                Modifiers::SHIFT,
                Key::End,
            ),
            Self::ShowAll => {
                ("Show all", "Bring back everything that is hidden", Modifiers::SHIFT, Key::H)
            }
            Self::UnlockAll => {
                ("Unlock all", "Free everything that is locked", Modifiers::SHIFT, Key::K)
            }
        };
        (name, help, KeyboardShortcut::new(modifiers, key))
    }

    fn can(self, cx: &EditContext<'_>, flags: &HiddenAndLocked) -> bool {
        match self {
            Self::Hide | Self::Lock | Self::Drop | Self::Settle => !cx.selection.items().is_empty(),
            Self::ShowAll => !flags.hidden.objects().is_empty(),
            Self::UnlockAll => !flags.locked.objects().is_empty(),
        }
    }

    fn run(
        self,
        ui: &Ui,
        cx: &mut EditContext<'_>,
        map: &EditableMap,
        flags: &mut HiddenAndLocked,
        settle: &mut Settle,
    ) {
        match self {
            Self::Hide | Self::Lock => {
                let set = if self == Self::Hide { &mut flags.hidden } else { &mut flags.locked };
                for object in map.selected(cx.selection) {
                    set.set(cx.documents, map, object, true);
                }
                cx.selection.clear();
            }
            Self::Drop => transform::drop_down(cx, map, flags),
            Self::Settle => settle.ask(ui, transform::movable(map, cx, flags)),
            Self::ShowAll => flags.hidden = ObjectSet::default(),
            Self::UnlockAll => flags.locked = ObjectSet::default(),
        }
    }
}

pub(crate) fn read_keys(
    ui: &Ui,
    cx: &mut EditContext<'_>,
    map: &EditableMap,
    flags: &mut HiddenAndLocked,
    settle: &mut Settle,
) {
    for action in SelectionAction::offered(settle).into_iter().rev() {
        if ui.input_mut(|input| input.consume_shortcut(&action.about().2)) {
            action.run(ui, cx, map, flags, settle);
            ui.request_repaint();
        }
    }
}

pub(crate) fn buttons(
    ui: &mut Ui,
    cx: &mut EditContext<'_>,
    map: &EditableMap,
    flags: &mut HiddenAndLocked,
    settle: &mut Settle,
) {
    widgets::section(ui, "Selection");

    let actions = SelectionAction::offered(settle);
    let (of_selection, of_all) = actions.split_at(actions.len() - 2);
    for row in [of_selection, of_all] {
        widgets::tiles(ui, row.len(), 22.0, row, |ui, size, &action| {
            let (name, help, keys) = action.about();
            let can = action.can(cx, flags);
            let tip = format!("{help} ({})", ui.format_shortcut(&keys));
            let button = ui.add_enabled_ui(can, |ui| ui.add_sized(size, Button::new(name))).inner;
            if button.on_hover_text(&tip).on_disabled_hover_text(&tip).clicked() {
                action.run(ui, cx, map, flags, settle);
            }
        });
    }
}

pub(super) fn menu_lines(
    ui: &mut Ui,
    cx: &mut EditContext<'_>,
    map: &EditableMap,
    flags: &mut HiddenAndLocked,
    settle: &mut Settle,
) {
    for action in SelectionAction::offered(settle) {
        let (name, help, keys) = action.about();
        if action.can(cx, flags) && menu_line(ui, name, &ui.format_shortcut(&keys), help) {
            action.run(ui, cx, map, flags, settle);
        }
    }
}

/// The padlock and the eye at the end of an object's row in the outliner. They are faint until set.
pub(crate) fn toggles(
    ui: &mut Ui,
    cx: &EditContext<'_>,
    map: &EditableMap,
    object: ObjectRef,
    flags: &mut HiddenAndLocked,
) {
    let field = map.path(object).field;
    let mut toggle = |set: &mut ObjectSet, [off, on]: [(&str, &str); 2]| {
        let is_set = set.objects().contains(&object);
        let (icon, verb) = if is_set { on } else { off };
        let button = ui.scope(|ui| {
            ui.multiply_opacity(if is_set { 1.0 } else { 0.35 });
            widgets::icon_button(ui, icon, verb).accessible_name(format!("{verb} {field}"))
        });
        if button.inner.clicked() {
            set.set(cx.documents, map, object, !is_set);
        }
    };
    toggle(&mut flags.locked, [("🔓", "Lock"), ("🔒", "Unlock")]);
    toggle(&mut flags.hidden, [("👁", "Hide"), ("🚫", "Show")]);
}

/// Says why the Rotate or Scale tool will do nothing to the one object that is selected.
pub(crate) fn missing_key(ui: &mut Ui, cx: &EditContext<'_>, map: &EditableMap) {
    let [object] = map.selected(cx.selection)[..] else { return };
    let layout = &map.list(object.list).layout;
    let (key, word) = match cx.tool {
        ROTATE => (layout.keys.yaw, "yaw"),
        SCALE => (layout.keys.scale, "scale"),
        _ => return,
    };
    if !layout.has(key) {
        ui.weak(format!("This {} has no {word}.", layout.noun()));
    }
}
