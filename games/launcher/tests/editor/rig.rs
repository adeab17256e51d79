//! The editor with no window, driven by its widgets' labels.

use std::path::{Path, PathBuf};

use egui::{Event, Key, Modifiers, PointerButton, Pos2};
use egui_kittest::{Harness, kittest::Queryable};
use nightjar_app::{Platform, Program};
use nightjar_core::Project;
use nightjar_editor::{Documents, Editor, GameEntry, Options, Play, Tools, cli::CommandLine};
use nightjar_testkit::{Scratch, wait_until};

/// The time between two frames.
pub(crate) const FRAME_S: f32 = 1.0 / 60.0;

pub(crate) struct Rig {
    pub ui: Harness<'static, (Editor, Platform)>,
}

impl Rig {
    /// The editor of the project in `scratch`, on the game that `T` edits.
    pub(crate) fn of<T: Tools>(scratch: &Scratch) -> Self {
        Self::new(scratch.open(), Self::options(scratch, vec![GameEntry::of::<T>()]))
    }

    pub(crate) fn options(scratch: &Scratch, games: Vec<GameEntry>) -> Options {
        Options {
            program: CommandLine::new("nightjar", games),
            seed: Some(1),
            listen: Some(([127, 0, 0, 1], 0).into()),
            folders: scratch.user_folders(),
            ..Options::default()
        }
    }

    pub(crate) fn new(project: Project, options: Options) -> Self {
        let platform = Platform::headless(None, options.folders.clone());
        let mut is_attached = false;
        let frame = move |ui: &mut egui::Ui, (editor, platform): &mut (Editor, Platform)| {
            if std::mem::replace(&mut is_attached, true) {
                editor.ui(ui, platform);
            } else {
                platform.attach(ui.ctx());
            }
        };
        let builder = Harness::builder().with_size([1280.0, 720.0]).with_step_dt(FRAME_S);
        let mut rig =
            Self { ui: builder.build_ui_state(frame, (Editor::new(project, options), platform)) };
        rig.settle();
        rig
    }

    pub(crate) fn editor(&self) -> &Editor {
        &self.ui.state().0
    }

    pub(crate) fn documents(&self) -> &Documents {
        self.editor().documents().expect("a project is open")
    }

    /// The text of a file as the editor holds it.
    pub(crate) fn text(&self, path: &str) -> String {
        self.documents().files().text(path).expect("the file exists").into_owned()
    }

    /// The tools and the running game.
    pub(crate) fn game<T: Tools>(&self) -> (&T, &Play<T::View>) {
        self.editor().game().expect("this game is shown")
    }

    /// Runs the few frames that it takes for a change to show everywhere.
    pub(crate) fn settle(&mut self) {
        self.ui.run_steps(3);
    }

    /// Runs frames until `holds`, for what another thread brings about.
    pub(crate) fn until(&mut self, what: &str, holds: impl Fn(&Self) -> bool) {
        wait_until(what, || {
            self.ui.run_steps(6);
            holds(self)
        });
        self.settle();
    }

    /// Whether any widget's label holds `text`.
    pub(crate) fn shows(&self, text: &str) -> bool {
        self.ui.query_all_by_label_contains(text).next().is_some()
    }

    /// The widget called `label`. Of several it is the last, which is the one in a menu or dialog.
    pub(crate) fn widget<'a>(&'a self, label: &'a str) -> egui_kittest::Node<'a> {
        self.ui
            .query_all_by_label(label)
            .last()
            .unwrap_or_else(|| panic!("no widget is called {label}"))
    }

    /// Clicks the widget called `label`, even if it is scrolled out of view.
    pub(crate) fn click(&mut self, label: &str) {
        self.widget(label).click_accesskit();
        self.settle();
    }

    pub(crate) fn menu(&mut self, menu: &str, line: &str) {
        for label in [menu, line] {
            let at = self.widget(label).rect();
            self.click_at(at.center(), Modifiers::NONE);
        }
    }

    /// Types `text` over what a field holds, and presses Enter. An inspector's field is called by
    /// its path in the file: `towers[0].damage`.
    pub(crate) fn enter(&mut self, label: &str, text: &str) {
        self.type_in(label, text);
        self.key(Modifiers::NONE, Key::Enter);
    }

    /// As [`enter`](Self::enter), without the Enter.
    pub(crate) fn type_in(&mut self, label: &str, text: &str) {
        self.widget(label).focus();
        self.settle();
        self.key(Modifiers::COMMAND, Key::A);
        self.ui.event(Event::Text(text.to_owned()));
        self.settle();
    }

    pub(crate) fn key(&mut self, modifiers: Modifiers, key: Key) {
        self.ui.key_press_modifiers(modifiers, key);
        self.settle();
    }

    /// Presses `key` with Ctrl.
    pub(crate) fn ctrl(&mut self, key: Key) {
        self.key(Modifiers::COMMAND, key);
    }

    pub(crate) fn point(&mut self, at: Pos2) {
        self.ui.hover_at(at);
        self.ui.step();
    }

    pub(crate) fn button(
        &mut self,
        pos: Pos2,
        button: PointerButton,
        pressed: bool,
        modifiers: Modifiers,
    ) {
        self.ui.event(Event::ModifiersChanged(modifiers));
        self.ui.event(Event::PointerButton { pos, button, pressed, modifiers });
        self.ui.step();
    }

    pub(crate) fn click_at(&mut self, at: Pos2, modifiers: Modifiers) {
        self.point(at);
        self.button(at, PointerButton::Primary, true, modifiers);
        self.button(at, PointerButton::Primary, false, modifiers);
        self.ui.event(Event::ModifiersChanged(Modifiers::NONE));
        self.settle();
    }

    /// Presses the left button at `from` and moves to `to`, without letting go.
    pub(crate) fn grab(&mut self, from: Pos2, to: Pos2, modifiers: Modifiers) {
        self.point(from);
        self.button(from, PointerButton::Primary, true, modifiers);
        (1..=4).for_each(|step| self.point(from.lerp(to, step as f32 / 4.0)));
    }

    pub(crate) fn release(&mut self, at: Pos2) {
        let modifiers = self.ui.ctx.input(|input| input.modifiers);
        self.button(at, PointerButton::Primary, false, modifiers);
        self.ui.event(Event::ModifiersChanged(Modifiers::NONE));
        self.settle();
    }

    pub(crate) fn drag(&mut self, from: Pos2, to: Pos2) {
        self.grab(from, to, Modifiers::NONE);
        self.release(to);
    }
}

/// Drops the file at `path` on a window.
pub(crate) fn drop_file(input: &mut egui::RawInput, path: PathBuf) {
    #[derive(Debug)]
    struct Dropped(PathBuf);

    impl egui::DroppedFile for Dropped {
        fn path(&self) -> &Path {
            &self.0
        }

        fn bytes(&self) -> Result<Vec<u8>, String> {
            std::fs::read(&self.0).map_err(|error| error.to_string())
        }
    }

    input.dropped_files.push(std::sync::Arc::new(Dropped(path)));
}
