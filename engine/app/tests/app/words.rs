//! A game's window under a project's own words.

use std::{fs, path::Path};

use egui::{Event, Key, TouchDeviceId, TouchId, TouchPhase};
use nightjar_app::{
    Game, GameRunner, Launch, Platform, RunOptions, coverage,
    internal::{vocabulary, web_site},
};
use nightjar_core::{Files, Session, UserFolders};
use nightjar_testkit::Scratch;

use crate::{
    campaign::{self, TITLES, TrekView},
    menus::{Window, best},
    probe::{self, Watcher},
};

const WORDS: &str = "assets/probe/words.toml";

fn with_words(text: &str) -> Files {
    let mut files = probe::files();
    files.insert(WORDS, text.as_bytes());
    files
}

/// A project in which every word is masked, but for the buttons that a test presses, which are numbered.
fn masked<V: nightjar_app::View>() -> Scratch {
    let mut files = probe::files();
    coverage::mask_words::<V>(&mut files);
    let mut text = files.text(WORDS).expect("the words").into_owned();
    for (number, key) in
        ["controls", "settings", "replays", "back", "save_replay", "main_menu"].iter().enumerate()
    {
        text = text.replacen(&format!("\n{key} = \""), &format!("\n{key} = \"#{number}\" # "), 1);
    }
    Scratch::of(&with_words(&text))
}

impl Window {
    #[track_caller]
    fn assert_masked(&self, also_allowed: &[&str]) {
        let texts = coverage::painted_texts(&self.0.output().shapes);
        assert!(texts.iter().any(|text| text.contains('§')), "{texts:?}");
        assert_eq!(coverage::unmasked(&texts, &[&TITLES, also_allowed].concat()), [""; 0]);
    }

    #[track_caller]
    fn assert_page_is_masked(&mut self, button: &str) {
        self.click(button);
        self.assert_masked(&[]);
        self.click("#3");
    }
}

#[test]
fn no_menu_shows_a_word_that_the_file_cannot_change() {
    let disk = masked::<TrekView>();
    let mut window = campaign::open(&disk);
    window.assert_masked(&[]);
    ["#0", "#1", "#2"].into_iter().for_each(|page| window.assert_page_is_masked(page));
    for key in [Key::Enter, Key::W, Key::Escape] {
        window.tap(key);
    }
    window.click("#4");
    let path = disk.home().to_string_lossy();
    let saved = coverage::painted_texts(&window.0.output().shapes)
        .into_iter()
        .find(|text| text.starts_with(&*path));
    let saved = saved.expect("the replay's path");
    window.assert_masked(&[&saved]);
    window.click("#5");
    window.assert_page_is_masked("#2");
    for size in [[390.0, 760.0], [760.0, 360.0]] {
        window.0.set_size(size.into());
        window.0.run_steps(4);
        window.assert_masked(&[]);
    }

    let mut launch = Launch::default();
    launch.replay = Some(saved.into());
    let mut window = Window::of(&disk, &[Game::of::<TrekView>()], &launch);
    window.wait_until("the replay", |window| window.shows("#4"));
    window.0.run_steps(4);
    window.assert_masked(&[]);
}

#[test]
fn nor_does_a_touch_screen() {
    let disk = masked::<Watcher>();
    let mut window = Window::open(&disk, 1);
    let touch = |window: &mut Window| {
        let touch = |phase| Event::Touch {
            device_id: TouchDeviceId(0),
            id: TouchId(0),
            phase,
            pos: [900.0, 20.0].into(),
            force: None,
        };
        window.0.input_mut().events.extend([TouchPhase::Start, TouchPhase::End].map(touch));
        window.0.run_steps(4);
        window.assert_masked(&["Meadow"]);
    };
    window.click("#0");
    touch(&mut window);
    assert!(!window.shows("F11"));
    window.tap(Key::Escape);
    window.tap(Key::Enter);
    touch(&mut window);
}

#[test]
fn words_reload_in_play_void_no_score_and_outlast_a_broken_save() {
    let disk = Scratch::of(&probe::files());
    let mut window = Window::open(&disk, 1);
    for key in [Key::Enter, Key::W, Key::Escape] {
        window.tap(key);
    }
    disk.write(WORDS, "[pause_menu]\nresume = '계속'");
    window.wait_until("the reload", |window| {
        window.shows("Reloaded words.toml") && window.shows("계속")
    });
    disk.write(WORDS, "[pause_menu]\nresume = 'Weiter'\nrestrat = 'Neu'");
    window.wait_until("the slip", |window| {
        window.shows("did you mean `restart`?") && window.shows("Weiter")
    });
    disk.write(WORDS, "[pause_menu]\nresume = 7");
    window.wait_until("the problem", |window| window.shows("must be text in quotes"));
    window.click("Weiter");
    window.tap(Key::W);
    assert_eq!(best(&disk, "meadow"), [20]);
}

#[test]
fn a_hud_has_its_own_words_and_the_title_that_comes_first() {
    let mut files = with_words(
        "[game]\ntitle = 'Wanderung'\n[hud]\njumps = ['{count} Sprung', '{count} Sprünge']",
    );
    let mut platform = Platform::headless(None, UserFolders::default());
    let session =
        Session::new(nightjar_core::load(&files).expect("valid"), "dusk", 1).expect("a map");
    let mut runner = GameRunner::<TrekView>::new(session, &platform);
    runner.advance(
        &mut platform,
        Default::default(),
        &[],
        [1280, 720].into(),
        1.0,
        RunOptions::default(),
    );
    platform.reload(&files);
    assert_eq!(runner.hud_texts(&mut platform), ["0 Sprünge", "Wanderung"]);
    files.insert(
        "assets/project.toml",
        &b"format = 1\ngames = [{ name = 'probe', title = 'Hike' }]"[..],
    );
    platform.reload(&files);
    assert_eq!(runner.hud_texts(&mut platform), ["0 Sprünge", "Hike"]);
    assert_eq!(Game::of::<TrekView>().title_in(&files), "Hike");
}

#[test]
fn a_views_constants_and_options_have_keys_made_of_their_names() {
    let whole = vocabulary::<TrekView>().complete_file(WORDS, None).expect("a new file");
    let whole = String::from_utf8_lossy(&whole);
    let lines = [
        "tagline = \"Jump to win.\"",
        "onward = \"Onward\"",
        "look_round_how = \"Swipe\"",
        "pace_help = \"How fast it goes.\"",
        "pace_flat_out = \"Flat out\"",
        "d_pad_left = \"D-pad left\"",
    ];
    assert!(lines.iter().all(|line| whole.lines().any(|found| found == *line)), "{whole}");
}

/// Each is recognised by its English, so one that its sender rewords would silently stay English.
#[test]
fn each_online_message_is_spelt_as_its_sender_spells_it() {
    fn sources(folder: &Path) -> String {
        let paths =
            fs::read_dir(folder).expect("a folder").map(|entry| entry.expect("an entry").path());
        paths
            .map(|path| {
                if path.is_dir() { sources(&path) } else { fs::read_to_string(path).expect("text") }
            })
            .collect()
    }
    let folders =
        ["../net/src", "../transport/src", "src/online", "../../games/paintball/rules/src/online"];
    let senders = folders.map(|folder| sources(Path::new(folder))).concat();
    let messages = fs::read_to_string("src/words/messages.rs").expect("the messages");
    let defaults: Vec<_> =
        messages.lines().filter_map(|line| line.split_once(" = ")?.1.strip_suffix(',')).collect();
    assert!(defaults.len() > 20);
    for default in defaults {
        let mut between_placeholders = default.split(['{', '}']).step_by(2);
        assert!(between_placeholders.all(|piece| senders.contains(piece)), "{default}");
    }
}

#[test]
fn the_title_outlasts_a_broken_save() {
    let disk = Scratch::of(&with_words("[game]\ntitle = 'Wanderung'"));
    let mut window = Window::open(&disk, 1);
    disk.write(WORDS, "[game]\ntitle = 7");
    window.wait_until("the problem", |window| window.shows("must be text in quotes"));
    assert!(window.shows("Wanderung"));
}

#[test]
fn a_web_page_has_the_frozen_words_as_text() {
    let frozen = "../../editor/tests/format-1-words/assets/defense/words.toml";
    let files = with_words(&fs::read_to_string(frozen).unwrap());
    let template = fs::read("../../web/page/index.html").unwrap();
    let player = Files::from_iter([("index.html", template), ("player_bg.wasm", Vec::new())]);
    let site = web_site(&player, &Game::of::<Watcher>(), &files, false).unwrap();
    let page = site.text("index.html").unwrap();
    let parts = [
        "<html lang=\"pl\">",
        "<title>Oblężony ogród<",
        "&#60;nadchodzą&#62; &#38;",
        "data-cannot-run=\"Gra nie działa: &#123;cause}\"",
    ];
    assert!(parts.iter().all(|part| page.contains(part)) && !page.contains("{{"), "{page}");
}
