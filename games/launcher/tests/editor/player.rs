//! A game's own window with no screen, driven by its widgets' labels.

use egui_kittest::{Harness, kittest::Queryable};
use nightjar_app::{Game, Launch, Platform, Player, Program, View};
use nightjar_testkit::{Scratch, wait_until};

/// A game's window with no screen.
pub(crate) struct Window(pub Harness<'static, Option<(Player, Platform)>>, pub Scratch);

impl Window {
    pub(crate) fn open<V: View>(name: &str, join: Option<String>) -> Self {
        let mut launch = Launch::default();
        launch.name = Some(name.into());
        launch.join = join;
        Self::launch::<V>(Scratch::shipped(), launch)
    }

    pub(crate) fn launch<V: View>(disk: Scratch, mut launch: Launch) -> Self {
        let frame = |ui: &mut egui::Ui, opened: &mut Option<(Player, Platform)>| {
            opened.iter_mut().for_each(|(player, platform)| player.ui(ui, platform));
        };
        let mut harness = Harness::builder().with_size([1280.0, 720.0]).build_ui_state(frame, None);
        launch.listen = Some(([127, 0, 0, 1], 0).into());
        let mut platform = Platform::headless(None, disk.user_folders());
        platform.attach(&harness.ctx);
        let player =
            Player::new(&[Game::of::<V>()], disk.open(), &launch, &harness.ctx, &mut platform);
        *harness.state_mut() = Some((player, platform));
        Self(harness, disk)
    }

    pub(crate) fn shows(&mut self, text: &str) -> bool {
        self.0.step();
        self.0.query_all_by_label_contains(text).next().is_some()
    }

    pub(crate) fn wait_for(&mut self, text: &str) {
        wait_until(text, || self.shows(text));
    }

    pub(crate) fn click(&mut self, label: &str) {
        self.wait_for(label);
        self.0.get_all_by_label(label).last().unwrap().click_accesskit();
        self.0.run_steps(3);
    }

    pub(crate) fn type_in(&mut self, label: &str, text: &str) {
        self.wait_for(label);
        self.0.get_all_by_label(label).last().unwrap().focus();
        self.0.run_steps(2);
        self.0.key_press_modifiers(egui::Modifiers::COMMAND, egui::Key::A);
        self.0.event(egui::Event::Text(text.into()));
        self.0.run_steps(3);
    }

    /// Whether Esc brings up the menu of a match in progress.
    pub(crate) fn is_in_match(&mut self) -> bool {
        self.0.key_press(egui::Key::Escape);
        self.0.run_steps(2);
        self.shows("The game goes on")
    }
}
