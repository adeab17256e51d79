//! The buttons that a player has put a game's actions on.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Action, Button};

/// What a file says for an action that is on no button.
const NONE: &str = "none";

/// An action that is not on its usual button.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub(crate) struct Binding {
    /// The game.
    pub(crate) game: String,
    /// The action.
    action: String,
    /// The key at this position on a US keyboard, a mouse's or a gamepad's button, or none.
    key: String,
}

/// Each action has one button of each kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ButtonKind {
    /// Or a mouse button.
    Key,
    Gamepad,
}

/// An action on the player's buttons.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bound {
    pub(crate) action: Action,
    pub(crate) key: Option<Button>,
    pub(crate) spare: Option<Button>,
    pub(crate) pad: Option<Button>,
}

impl From<Action> for Bound {
    fn from(action: Action) -> Self {
        let [key, pad] = [ButtonKind::Key, ButtonKind::Gamepad].map(|kind| kind.usual(&action));
        Self { action, key, spare: action.spare, pad }
    }
}

impl Bound {
    /// The `actions` of `game`, under the player's bindings of `keys` and of a `gamepad`.
    pub(crate) fn all(
        game: &str,
        actions: &[Action],
        keys: &[Binding],
        gamepad: &[Binding],
    ) -> Vec<Self> {
        let keys = ButtonKind::Key.buttons(keys, game, actions);
        let pads = ButtonKind::Gamepad.buttons(gamepad, game, actions);
        let bind = |((&action, &key), pad): ((&Action, _), _)| {
            let spare = action.spare.filter(|spare| !keys.contains(&Some(*spare)));
            Self { action, key, spare, pad }
        };
        actions.iter().zip(&keys).zip(pads).map(bind).collect()
    }

    pub(crate) fn button(&self, kind: ButtonKind) -> Option<Button> {
        match kind {
            ButtonKind::Key => self.key,
            ButtonKind::Gamepad => self.pad,
        }
    }
}

impl ButtonKind {
    fn usual(self, action: &Action) -> Option<Button> {
        match self {
            Self::Key => Some(action.button),
            Self::Gamepad => action.pad.map(Button::Pad),
        }
    }

    /// The button of each of `actions`.
    fn buttons(self, bindings: &[Binding], game: &str, actions: &[Action]) -> Vec<Option<Button>> {
        let chosen_for = |action: &Action| {
            let binding = bindings.iter().find(|it| it.game == game && it.action == action.name)?;
            if binding.key == NONE { Some(None) } else { Button::named(&binding.key).map(Some) }
        };
        let chosen: Vec<_> = actions.iter().map(chosen_for).collect();
        // An action that a later version of the game adds must not act on a button that the player chose.
        let if_free = |action| self.usual(action).filter(|it| !chosen.contains(&Some(Some(*it))));
        actions
            .iter()
            .zip(&chosen)
            .map(|(action, own)| own.unwrap_or_else(|| if_free(action)))
            .collect()
    }

    /// Puts `actions[index]` on `button`. An action that had that button gets this one's in
    /// return, and is returned with it.
    pub(crate) fn bind(
        self,
        bindings: &mut Vec<Binding>,
        (game, actions): (&str, &[Action]),
        index: usize,
        button: Button,
    ) -> Option<(Action, Option<Button>)> {
        let mut buttons = self.buttons(bindings, game, actions);
        let holder = buttons.iter().position(|it| *it == Some(button)).filter(|&it| it != index);
        let former = buttons[index].replace(button);
        if let Some(holder) = holder {
            buttons[holder] = former;
        }
        bindings.retain(|binding| binding.game != game);
        let moved =
            actions.iter().zip(buttons).filter(|(action, button)| self.usual(action) != *button);
        bindings.extend(moved.map(|(action, button)| Binding {
            game: game.into(),
            action: action.name.into(),
            key: button.map_or(NONE.into(), |button| button.to_string()),
        }));
        holder.map(|holder| (actions[holder], former))
    }
}
