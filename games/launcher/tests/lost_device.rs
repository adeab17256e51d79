//! The editor in a real window makes its graphics device again when that is lost, and play goes on
//! with the unsaved edits.
//!
//! A window needs a program's main thread, so this test is a program of its own.

use std::path::Path;

use egui::{Key, Ui};
use image::RgbaImage;
use nightjar_app::{Platform, Program, WindowOptions, run_window};
use nightjar_core::Project;
use nightjar_editor::{Editor, Options, cli::CommandLine};
use nightjar_testkit::{Desktop, Scratch, wait_until};

/// The game that the test program is to edit, when it is run again as the window.
const GAME: &str = "NIGHTJAR_TEST_GAME";
/// The editor, but F9 does to it what a driver's reset does.
struct Unlucky(Editor);

impl Program for Unlucky {
    fn ui(&mut self, ui: &mut Ui, platform: &mut Platform) {
        if ui.input(|input| input.key_pressed(Key::F9)) {
            platform.gpu().expect("a device").device.destroy();
        }
        self.0.ui(ui, platform);
    }
}

fn colors(picture: &RgbaImage) -> usize {
    let viewport = image::imageops::crop_imm(picture, 300, 80, 600, 380).to_image();
    viewport.pixels().map(|pixel| pixel.0).collect::<std::collections::BTreeSet<_>>().len()
}

fn edit(game: String) {
    tracing_subscriber::fmt().with_writer(std::io::stderr).init();
    let options = Options {
        program: CommandLine::new("nightjar", nightjar::games()),
        game: Some(game),
        ..Options::default()
    };
    let editor = Editor::new(Project::open(Path::new(".")).expect("a project"), options);
    run_window(WindowOptions::titled("Nightjar"), |_, _| Unlucky(editor)).expect("a window");
}

fn main() {
    let mut filters = std::env::args().skip(1).filter(|word| !word.starts_with('-')).peekable();
    if let Ok(game) = std::env::var(GAME) {
        edit(game);
    } else if filters.peek().is_none() || filters.any(|filter| module_path!().contains(&filter)) {
        lose_the_device();
        println!("test lost_device ... ok");
    }
}

fn lose_the_device() {
    let desktop = Desktop::start(1400, 900);
    for (game, map) in [("defense", "maps/homelab"), ("paintball", "maps/clearing")] {
        let (disk, this) = (Scratch::shipped(), std::env::current_exe().expect("this program"));
        let variables = [(GAME, game), ("WINIT_X11_SCALE_FACTOR", "1")];
        let editor = desktop.run_with(&this.to_string_lossy(), &[], &disk, variables);
        editor.wait_to_show("the game", |picture| colors(picture) > 200);
        let path = format!("assets/{game}/{map}.toml");
        let saved = disk.read(&path);
        disk.replace(&path, "\ntitle", "\n# From outside.\ntitle");
        editor.wait_to_log("reloaded", 1);
        editor.key("ctrl+z");
        wait_until("an unsaved edit", || editor.title().starts_with('*'));
        editor.key("F5");

        for losses in 1..=2 {
            editor.key("F9");
            editor.wait_to_log("has been made again", losses);
            editor.resize(1280 - losses as u32, 720);
            editor.wait_to_show("the game again", |it| {
                it.width() == 1280 - losses as u32 && colors(it) > 200
            });
        }
        let before = editor.picture();
        wait_until("play to go on", || editor.picture() != before);
        editor.key("F2");
        editor.key("ctrl+s");
        wait_until("the edit to be saved", || disk.read(&path) == saved);
    }
}
