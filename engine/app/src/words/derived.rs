//! The words that a view states as constants and schemas, each under a key that is made of its name.

use egui::Key;
use nightjar_core::{
    WordGroup, Words,
    internal::Vocabulary,
    schema::{Field, Schema, Variant, label},
};
use serde_json::Value;

use crate::{Action, Button, GamepadSettings, Settings, View};

nightjar_core::words! {
    /// What the game is called.
    GAME = "game" {}
    /// What the player can do, on the page of controls and on a touch screen's buttons.
    ACTIONS = "actions" {}
    /// More lines on the page of controls: what is done, and how.
    HINTS = "hints" {}
    /// The same on a touch screen.
    TOUCH_HINTS = "touch_hints" {}
    /// The game's own settings: each one's label, its help, and its choices.
    OPTIONS = "options" {}
    /// The settings that every game has: each one's label, and its help.
    SETTINGS = "settings" {}
    /// The names of keys and buttons. Those that are not listed go by what is printed on them.
    BUTTONS = "buttons" {}
}

pub(super) const TITLE_KEY: &str = "title";
const TAGLINE_KEY: &str = "tagline";
const SCORE_LABEL_KEY: &str = "score_label";

pub(super) fn add_names<V: View>(vocabulary: &mut Vocabulary) {
    let title_about =
        "On the title menu, the window and the web page. A title in project.toml comes first.";
    vocabulary.add_text(&GAME, TITLE_KEY, title_about, V::TITLE);
    vocabulary.add_text(&GAME, TAGLINE_KEY, "The line under the title.", V::TAGLINE);
    vocabulary.add_text(&GAME, SCORE_LABEL_KEY, "Above a map's best scores.", V::SCORE_LABEL);
}

pub(super) fn add_controls_and_options<V: View>(vocabulary: &mut Vocabulary) {
    for action in V::ACTIONS {
        vocabulary.add_text(&ACTIONS, action.name, "", action.label);
    }
    add_hints(vocabulary, &HINTS, V::HINTS);
    add_hints(vocabulary, &TOUCH_HINTS, V::TOUCH_HINTS);
    add_fields(vocabulary, &OPTIONS, &Schema::of::<V::Options>());
    add_fields(vocabulary, &SETTINGS, &Schema::of::<Settings>());
    // A web page has no such setting, but reads the same file.
    vocabulary.add_text(&SETTINGS, "vsync", "", "");
    vocabulary.add_text(&SETTINGS, &help_name("vsync"), "", "");
    add_fields(vocabulary, &SETTINGS, &Schema::of::<GamepadSettings>());
    for button in Button::all().filter(is_named_in_words) {
        vocabulary.add_text(&BUTTONS, button.name(), "", button.name());
    }
}

fn add_hints(vocabulary: &mut Vocabulary, group: &WordGroup, hints: &[(&str, &str)]) {
    for (what, how) in hints {
        vocabulary.add_text(group, what, "", what);
        vocabulary.add_text(group, &how_name(what), "", how);
    }
}

fn add_fields(vocabulary: &mut Vocabulary, group: &WordGroup, schema: &Schema) {
    let mut add = |name: &str, label: &str, help: &str| {
        vocabulary.add_text(group, name, "", label);
        vocabulary.add_text(group, &help_name(name), "", help);
    };
    for field in schema.fields(&Value::Null) {
        match &field.schema {
            Schema::Flag | Schema::Number(_) => add(&field.key, &field.label, &field.about),
            Schema::Choice(choices) => {
                add(&field.key, &field.label, &field.about);
                for choice in choices {
                    add(&choice_name(field, choice), &label(&choice.name), &choice.about);
                }
            }
            // The settings page shows nothing else.
            _ => {}
        }
    }
}

/// Letters, digits and function keys are the same in any language, and games seldom use the rest.
fn is_named_in_words(button: &Button) -> bool {
    use Key::*;
    let Button::Key(key) = button else { return true };
    let arrows = [ArrowLeft, ArrowRight, ArrowUp, ArrowDown];
    let editing =
        [Escape, Tab, Backspace, Enter, Space, Insert, Delete, Home, End, PageUp, PageDown];
    let signs = [
        Comma,
        Period,
        Minus,
        Equals,
        Semicolon,
        Quote,
        Slash,
        Backslash,
        Backtick,
        OpenBracket,
        CloseBracket,
    ];
    let modifiers = [ShiftLeft, ShiftRight, ControlLeft, ControlRight, AltLeft, AltRight];
    [&arrows[..], &editing, &signs, &modifiers].iter().any(|keys| keys.contains(key))
}

fn how_name(what: &str) -> String {
    format!("{what}_how")
}

fn help_name(name: &str) -> String {
    format!("{name}_help")
}

fn choice_name(field: &Field, choice: &Variant) -> String {
    format!("{}_{}", field.key, choice.name)
}

pub(crate) fn title<'a>(words: &'a Words, default: &'a str) -> &'a str {
    words.changed(GAME.name, TITLE_KEY).filter(|title| !title.trim().is_empty()).unwrap_or(default)
}

pub(crate) fn tagline<'a>(words: &'a Words, default: &'a str) -> &'a str {
    words.changed(GAME.name, TAGLINE_KEY).unwrap_or(default)
}

pub(crate) fn score_label<V: View>(words: &Words) -> &str {
    words.changed(GAME.name, SCORE_LABEL_KEY).unwrap_or(V::SCORE_LABEL)
}

pub(crate) fn action_label(words: &Words, action: Action) -> &str {
    words.changed(ACTIONS.name, action.name).unwrap_or(action.label)
}

pub(crate) fn button_name(words: &Words, button: Button) -> &str {
    words.changed(BUTTONS.name, button.name()).unwrap_or(button.name())
}

/// One of the hints of `group`, as (what, how).
pub(crate) fn hint<'a>(
    words: &'a Words,
    group: &WordGroup,
    (what, how): (&'a str, &'a str),
) -> (&'a str, &'a str) {
    let changed = |name: &str| words.changed(group.name, name);
    (changed(what).unwrap_or(what), changed(&how_name(what)).unwrap_or(how))
}

/// `field`, one of the settings of `group`, with its label and help in `words`.
pub(crate) fn setting<'a>(
    words: &'a Words,
    group: &WordGroup,
    field: &'a Field,
) -> (&'a str, &'a str) {
    let changed = |name: &str| words.changed(group.name, name);
    (
        changed(&field.key).unwrap_or(&field.label),
        changed(&help_name(&field.key)).unwrap_or(&field.about),
    )
}

/// The label and help of one of the choices of `field`.
pub(crate) fn choice<'a>(
    words: &'a Words,
    group: &WordGroup,
    field: &Field,
    choice: &'a Variant,
) -> (String, &'a str) {
    let name = choice_name(field, choice);
    let label = words.changed(group.name, &name).map_or_else(|| label(&choice.name), str::to_owned);
    (label, words.changed(group.name, &help_name(&name)).unwrap_or(&choice.about))
}
