//! A game's `words.toml` and `sounds.toml`.

use nightjar_core::{
    FileKind, Files, GameData, Loader, Session, Words,
    internal::{SoundLevels, Usage, Vocabulary},
};
use nightjar_testkit::json;

use crate::toy::{self, Data, Toy};

const WORDS: &str = "assets/toy/words.toml";
const SOUNDS: &str = "assets/toy/sounds.toml";

nightjar_core::words! {
    /// By the track.
    BOARD = "board" {
        /// Over the winner.
        WON = "{name} wins by {lead_m} m",
        START = "Go!",
        LAPS = ["{count} lap", "{count} laps"],
    }
}

fn vocabulary() -> Vocabulary {
    let mut vocabulary = Vocabulary::default();
    vocabulary.add_group(&BOARD);
    vocabulary
}

fn read(text: &str) -> Words {
    vocabulary().read(text.as_bytes()).expect("valid words")
}

fn kinds() -> Vec<FileKind> {
    [Data::kinds(), vec![vocabulary().kind::<Data>(), SoundLevels::kind::<Data>()]].concat()
}

fn with(path: &str, text: &str) -> Files {
    let mut files = toy::files();
    files.insert(path, text.as_bytes());
    files
}

fn problems(text: &str) -> Vec<String> {
    let loader = Loader::<Data>::of_kinds(kinds(), &with(WORDS, text));
    assert!(loader.errors_for("oval").is_empty(), "the game goes on");
    loader
        .problems()
        .iter()
        .map(|problem| format!("{}: {}", problem.place(), problem.message))
        .collect()
}

#[test]
fn a_word_that_is_left_out_keeps_its_default() {
    let words = read("[board]\nwon = '{lead_m} m 차이로 {name} 우승'");
    assert_eq!(words.fill(WON, &[("name", &"Hare"), ("lead_m", &3)]), "3 m 차이로 Hare 우승");
    assert_eq!(
        (words.get(START), words.count(LAPS, 1), words.count(LAPS, 0)),
        ("Go!", "1 lap".into(), "0 laps".into())
    );
}

#[test]
fn a_players_name_and_a_stray_brace_stay_text() {
    let words = read("[board]\nwon = ':-{ {name} {} {lead_m}} {'");
    assert_eq!(words.fill(WON, &[("name", &"{lead_m}"), ("lead_m", &3)]), ":-{ {lead_m} {} 3} {");
}

#[test]
fn each_language_picks_its_own_plural() {
    let forms = |rule: &str, forms: &str| {
        let words = read(&format!("plurals = '{rule}'\n[board]\nlaps = {forms}"));
        [0, 1, 2, 5, 11, 12, 21, 22, 111, -1].map(|count| words.count(LAPS, count)).concat()
    };
    assert_eq!(forms("english", "['a', 'b']"), "babbbbbbba");
    assert_eq!(forms("french", "['a', 'b']"), "aabbbbbbba");
    assert_eq!(forms("russian", "['a', 'b', 'c']"), "cabcccabca");
    assert_eq!(forms("polish", "['a', 'b', 'c']"), "cabccccbca");
    assert_eq!(forms("czech", "['a', 'b', 'c']"), "cabcccccca");
    assert_eq!(forms("russian", "['a']"), "aaaaaaaaaa");
    assert_eq!(read("plurals = 'russian'").count(LAPS, 21), "21 laps");
}

#[test]
fn a_message_in_english_is_recognised_with_its_values() {
    let words = read("[board]\nwon = '{lead_m}: {name}'\nstart = 'Los!'");
    let translated = |message| words.translate(&BOARD, message);
    assert_eq!(translated("Old Hare wins by 2.5 m"), "2.5: Old Hare");
    assert_eq!(translated("Go!"), "Los!");
    assert_eq!(translated("Go! Now!"), "Go! Now!");
}

#[test]
fn a_misspelt_key_or_placeholder_is_named_with_the_one_that_was_meant() {
    assert_eq!(
        problems("[board]\nstrat = 'Los!'"),
        [format!("{WORDS}:2:1: unknown key `strat`: did you mean `start`?")]
    );
    let placeholders =
        problems("[board]\nwon = '{nmae}!'\nstart = '{name}'\nlaps = ['{count}', '{laps}']");
    let endings = [
        "{nmae}: did you mean {name}?",
        "{name}: this word takes none",
        "{laps}: this word takes {count}",
    ];
    assert_eq!(placeholders.len(), 3);
    for (line, (problem, ending)) in (2..).zip(placeholders.iter().zip(endings)) {
        assert!(
            problem.starts_with(&format!("{WORDS}:{line}:")) && problem.ends_with(ending),
            "{problem}"
        );
    }
    assert!(problems("[board]\nlaps = []")[0].ends_with("needs at least 1"));
    assert!(vocabulary().read(b"[board]\nlaps = []").is_none());
}

#[test]
fn completing_a_file_keeps_its_values_comments_and_line_ends() {
    let mine = b"[board]\r\n# Ask Mina.\r\nstart = 'Los!'\r\n";
    let whole = vocabulary().complete_file(WORDS, Some(mine)).expect("a readable file");
    let expected = "# By the track.\n[board]\n# Over the winner.\nwon = \"{name} wins by {lead_m} m\"\n\
        # Ask Mina.\nstart = \"Los!\"\nlaps = [\"{count} lap\", \"{count} laps\"]\n";
    let text = String::from_utf8_lossy(&whole);
    assert!(text.ends_with(&expected.replace('\n', "\r\n")), "{text}");
    assert_eq!(vocabulary().complete_file(WORDS, Some(&whole)).ok(), Some(whole.clone()));
    assert!(vocabulary().complete_file(WORDS, Some(b"[bored]\nstart = ''")).is_err());
}

#[test]
fn a_key_that_the_game_no_longer_has_is_a_warning_and_costs_no_other_word() {
    let mine = "[board]\nstart = 'Los!'\nretired = 'Weg!'\nwon = '{nmae}'\n[pits]\nstop = 'Halt'";
    assert_eq!(read(mine).get(START), "Los!");
    let loader = Loader::<Data>::of_kinds(kinds(), &with(WORDS, mine));
    let mut found: Vec<_> =
        loader.problems().iter().map(|it| (it.place(), it.is_error())).collect();
    found.sort();
    assert_eq!(found, ["3:1", "4:7", "5:2"].map(|place| (format!("{WORDS}:{place}"), false)));
    assert!(vocabulary().complete_file(WORDS, Some(mine.as_bytes())).is_err());
}

#[test]
fn an_edit_keeps_the_text_of_an_unknown_key_in_any_layout() {
    let layouts = [
        "[board]\nretired = 'Weg!'\nstart = 'Los!'\n",
        "[board]\r\nstart = 'Los!'\r\n[pits]\r\nstop = \"\"\"\r\nWeg!\"\"\"\r\n",
        "board = { start = 'Los!', retired = 'Weg!' }\n",
        "board.start = 'Los!'\nboard.retired = 'Weg!'\n",
        "[board.retired]\nlong = 'Weg!'\n",
    ];
    for (mine, start) in layouts.into_iter().flat_map(|mine| [(mine, "Go!"), (mine, "Allez!")]) {
        let loader = Loader::<Data>::of_kinds(kinds(), &with(WORDS, mine));
        let mut parsed = loader.version().expect("valid data").parsed().clone();
        let mut tree = parsed.tree(WORDS).expect("its values");
        tree["board"]["start"] = json!(start);
        assert!(parsed.put_tree(WORDS, &tree));
        let written = parsed.encode(WORDS, Some(mine.as_bytes())).expect("bytes");
        let written = String::from_utf8_lossy(&written);
        assert!(written.contains("Weg!") && read(&written).get(START) == start, "{written}");
    }
}

#[test]
fn a_file_from_notepad_gives_the_same_words() {
    let text = "\u{feff}[board]\r\nstart = '출발!'\r\n";
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.as_bytes(), &utf16] {
        let whole = vocabulary().complete_file(WORDS, Some(bytes)).expect("a readable file");
        assert_eq!(vocabulary().read(&whole).expect("valid words").get(START), "출발!");
    }
}

#[test]
fn a_hint_with_no_name_still_has_a_key() {
    let mut vocabulary = vocabulary();
    vocabulary.add_text(&BOARD, "", "", "or swipe");
    let whole = vocabulary.complete_file(WORDS, Some(b"[board]\n_ = 'oder wischen'"));
    let words = vocabulary.read(&whole.expect("a readable file")).expect("valid words");
    assert_eq!(words.changed("board", ""), Some("oder wischen"));
}

#[test]
fn an_edit_writes_only_the_word_that_has_changed() {
    let mine = "[board]\nstart = 'Los!' # loud\n";
    let loader = Loader::<Data>::of_kinds(kinds(), &with(WORDS, mine));
    let mut parsed = loader.version().expect("valid data").parsed().clone();
    let mut tree = parsed.tree(WORDS).expect("its values");
    assert_eq!(tree["board"]["won"], "{name} wins by {lead_m} m");
    tree["board"]["laps"] = json!(["{count}바퀴"]);
    assert!(parsed.put_tree(WORDS, &tree));
    let written = parsed.encode(WORDS, Some(mine.as_bytes())).expect("bytes");
    assert_eq!(String::from_utf8_lossy(&written), format!("{mine}laps = [\"{{count}}바퀴\"]\n"));
}

#[test]
fn words_and_sounds_void_no_score_and_reach_no_run_or_guest() {
    let mut files = with(WORDS, "[board]\nstart = 'Los!'");
    let mut loader = Loader::<Data>::of_kinds(kinds(), &files);
    let mut session =
        Session::<Toy>::new(loader.version().expect("valid").clone(), "oval", 1).expect("a map");
    session.step(&[], &mut Vec::new());
    files.insert(WORDS, &b"[board]\nstart = 'Allez!'"[..]);
    files.insert(SOUNDS, &b"[[sounds]]\nname = 'gun'"[..]);
    let reload = loader.update(&files).expect("a change");
    assert_eq!(reload.changed, [SOUNDS, WORDS]);
    assert!(session.change(reload.version) && session.is_scored());
    assert_eq!(Vec::from_iter(loader.files_for("oval").paths()), [toy::RACE, toy::OVAL]);
    assert_eq!(Vec::from_iter(session.data().played_files::<Toy>("oval")), [toy::RACE, toy::OVAL]);
}

#[test]
fn a_level_for_no_sound_or_for_one_twice_is_a_warning() {
    let levels =
        "sounds = [{ name = 'Start.WAV' }, { name = 'start' }, { name = 'strat' }, { name = 'x' }]";
    let mut files = with(SOUNDS, levels);
    files.insert("assets/toy/sounds/start.ogg", &b""[..]);
    let problems = Usage::of(&toy::version(&files), &files).problems;
    let messages =
        problems.iter().filter(|problem| problem.file == SOUNDS).map(|problem| &problem.message);
    let expected = [
        r#""start" is listed above, and only that entry counts"#,
        r#"there is no sound called "strat": did you mean "start"?"#,
        r#"there is no sound called "x" in assets/toy"#,
    ];
    assert_eq!(Vec::from_iter(messages), expected);
}

#[test]
fn completing_the_levels_adds_each_sound_once() {
    let mut files = with(SOUNDS, "[[sounds]]\nname = 'start'\npitch_percent = 50");
    for path in ["toy/sounds/start.ogg", "toy/music/lap.ogg", "toy/music/lap.wav", "other/gun.wav"]
    {
        files.insert(format!("assets/{path}"), &b""[..]);
    }
    let whole = SoundLevels::complete_file("toy", SOUNDS, &files).expect("a readable file");
    let levels = SoundLevels::read(&whole).expect("valid levels").sounds;
    let pitches: Vec<_> = levels.iter().map(|level| (&*level.name, level.pitch_percent)).collect();
    assert_eq!(pitches, [("start", 50.0), ("lap", 100.0)]);
}

#[test]
fn frozen_levels_are_read_whole() {
    let frozen = std::fs::read("../../editor/tests/format-1-words/assets/defense/sounds.toml");
    let levels = SoundLevels::read(&frozen.expect("the fixture")).expect("valid levels").sounds;
    let values: Vec<_> = levels
        .iter()
        .map(|it| (&*it.name, it.volume_percent, it.pitch_percent, it.reach_percent))
        .collect();
    assert_eq!(values, [("beam", 40.0, 150.0, 200.0), ("win", 0.0, 100.0, 100.0)]);
}
