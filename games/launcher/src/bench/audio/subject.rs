//! The key that is pressed in each game, and the sound that it makes.

use egui::Key;
use nightjar_app::{GameRunner, View};
use nightjar_core::Rules;
use nightjar_defense::{Defense, DefenseView};
use nightjar_lander::{LanderView, rules::Phase};
use nightjar_paintball::PaintballView;
use nightjar_paintball_rules::{Aids, Control};

/// A game that makes a sound for a key.
pub(super) trait Subject: View {
    const KEY: Key;
    /// X11's name for that key.
    const KEY_NAME: &str;
    /// The name of the sound's file, without its folder and ending.
    const SOUND: &str;

    /// Sets up a game that has just started.
    fn prepare(_: &mut GameRunner<Self>) {}

    /// Whether the key would make its sound now.
    fn would_answer(_: &<Self::Rules as Rules>::State) -> bool {
        true
    }
}

/// A tower is picked, while the bot builds and the waves come.
impl Subject for DefenseView {
    const KEY: Key = Key::Num1;
    const KEY_NAME: &str = "1";
    const SOUND: &str = "pick";

    fn prepare(runner: &mut GameRunner<Self>) {
        runner.pilot = Some(Box::new(Defense::bot));
    }
}

/// The thruster is fired.
impl Subject for LanderView {
    const KEY: Key = Key::ArrowUp;
    const KEY_NAME: &str = "Up";
    const SOUND: &str = "thrust";

    fn would_answer(state: &<Self::Rules as Rules>::State) -> bool {
        matches!(state.phase, Phase::Ready | Phase::Flying) && state.head.fuel > 0
    }
}

/// The torch is switched, while the bots fight.
impl Subject for PaintballView {
    const KEY: Key = Key::F;
    const KEY_NAME: &str = "f";
    const SOUND: &str = "torch";

    fn prepare(runner: &mut GameRunner<Self>) {
        // Someone who is knocked out has no torch.
        runner.session.control(&Control::SetAids(Aids { invulnerable: true, ..Aids::default() }));
    }
}
