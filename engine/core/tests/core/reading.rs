//! Files as people really save and type them.

use nightjar_core::{Files, Problem, load};
use nightjar_testkit::edited;

use crate::toy::{self, Data, OVAL, RACE, RACE_TEXT, Race};

/// The toy's race file as other programs would have saved it.
pub(crate) fn saved_forms() -> Vec<(&'static str, Vec<u8>)> {
    let (marked, crlf) = (format!("\u{feff}{RACE_TEXT}"), RACE_TEXT.replace('\n', "\r\n"));
    let notepad = format!("\u{feff}{crlf}");
    vec![
        ("clean", RACE_TEXT.into()),
        ("byte order mark", marked.clone().into()),
        ("UTF-16 LE with CRLF", notepad.encode_utf16().flat_map(u16::to_le_bytes).collect()),
        ("UTF-16 BE", marked.encode_utf16().flat_map(u16::to_be_bytes).collect()),
        ("CRLF", crlf.into()),
        ("no last newline", RACE_TEXT.trim_end().into()),
    ]
}

fn with_race(bytes: impl AsRef<[u8]>) -> Files {
    let mut files = toy::files();
    files.insert(RACE, bytes.as_ref());
    files
}

fn race(files: &Files) -> Race {
    (*toy::version(files).race).clone()
}

fn only_problem(files: &Files) -> Problem {
    let problems = load::<Data>(files).expect_err("a problem");
    assert_eq!(problems.len(), 1, "{problems}");
    problems[0].clone()
}

fn message_for(from: &str, to: &str) -> String {
    only_problem(&edited(&toy::files(), RACE, from, to)).to_string()
}

#[test]
fn every_way_of_saving_gives_the_same_data() {
    for (form, bytes) in saved_forms() {
        assert_eq!(race(&with_race(bytes)), race(&toy::files()), "{form}");
    }
}

#[test]
fn spellings_with_one_meaning_give_the_same_data() {
    for (from, to) in [
        ("laps = 3", "laps = 3.0"),
        ("= 2.0\n", "= 2\n"),
        ("\"random\"", "\"Random\""),
        ("\"dash\"", "\"DASH\""),
        ("#ff8800", "#FF8800"),
        ("[weather]\n# Wind.\nwind", "weather.wind"),
        ("[5, 2]]", "[5.0, 2], ]"),
    ] {
        assert_eq!(race(&edited(&toy::files(), RACE, from, to)), race(&toy::files()), "{to}");
    }
}

#[test]
fn a_legacy_encoding_is_named_with_its_line() {
    let cp949 = b"laps = 3\n# \xb8\xee \xb9\xd9\xc4\xfb\n";
    let message = only_problem(&with_race(cp949)).to_string();
    assert_eq!(
        message,
        format!("{RACE}:2:3: this text is in a legacy encoding: save the file as UTF-8")
    );
}

#[test]
fn a_misspelt_key_gets_the_nearest_known_one() {
    let message = message_for("wind_m_per_s", "wnid_m_per_s");
    assert_eq!(
        message,
        format!("{RACE}:9:1: unknown key `wnid_m_per_s`: did you mean `wind_m_per_s`?")
    );
}

#[test]
fn a_slip_of_the_keyboard_gets_its_line_and_cause() {
    for (from, to, line, cause) in [
        ("0.50", "1,5", 3, "write one and a half as 1.5"),
        ("gain = 2.0", "gain = 2,5", 16, "write one and a half as 1.5"),
        ("[5, 2]", "[5,5, 2]", 5, "decimals take a point"),
        ("\"random\"", "“random”", 4, "quotes must be straight"),
        ("\"random\"", "\"shuffled\"", 4, "one of \"random\", \"slowest_first\""),
        ("laps = 3", "laps = \"3\"", 2, "without quotes"),
        ("laps = 3", "laps = 3o", 2, "a number takes no letter"),
        ("laps = 3", "laps = -3 m", 2, "a number takes no letter or unit"),
        ("laps = 3", "<<<<<<< HEAD\nlaps = 3", 2, "unfinished merge"),
        ("laps = 3", "laps =\u{a0}3", 2, "no-break"),
        ("laps = 3", "```toml\nlaps = 3", 2, "Markdown"),
        ("#ff8800", "orange", 15, "#rrggbb"),
        ("speed = 1.0\n", "", 19, "`runners[1].speed` is missing"),
    ] {
        let message = message_for(from, to);
        assert!(
            message.starts_with(&format!("{RACE}:{line}:")) && message.contains(cause),
            "{message}"
        );
    }
}

#[test]
fn a_number_out_of_range_is_told_the_range() {
    for bad in ["nan", "inf", "-inf", "-1", "0", "1e9", "1e300"] {
        let message = message_for("0.50", bad);
        assert!(message.starts_with(&format!("{RACE}:3:8: `drag` is ")), "{message}");
        assert!(message.ends_with("must be a number from 0.01 to 10"), "{message}");
    }
    for bad in ["0", "-3", "2.5", "1000000000", "99999999999"] {
        let message = message_for("laps = 3", &format!("laps = {bad}"));
        assert_eq!(
            message,
            format!("{RACE}:2:8: `laps` is {bad}, but must be a whole number from 1 to 100")
        );
    }
}

#[test]
fn an_empty_file_is_an_error_and_not_all_defaults() {
    for text in ["", "\n\n", "# only a comment\n", "\u{feff}"] {
        assert!(only_problem(&with_race(text)).message.contains("the file is empty"), "{text:?}");
    }
}

#[test]
fn what_is_past_a_limit_is_refused_by_name() {
    let huge = format!("{RACE_TEXT}#{}", "x".repeat(4 << 20));
    assert!(only_problem(&with_race(huge)).message.contains("limit of 4 MiB"));
    assert!(message_for("[5, 2]", &"[5, 2], ".repeat(9)).contains("the limit is 8"));
    assert!(message_for("[5, 2]", &"[".repeat(100_000)).contains("recurs"));
}

#[test]
fn a_validators_problem_is_given_the_line_of_its_field() {
    let files = edited(&toy::files(), OVAL, "hare", "snail");
    let problem = only_problem(&files);
    assert_eq!(problem.to_string(), format!("{OVAL}:2:13: no such runner"));
    assert!(
        problem.annotated(&files).contains("2 | favourite = \"snail\"\n  |             ^^^^^^^")
    );
}

#[test]
fn a_missing_file_is_named() {
    let mut files = toy::files();
    files.remove(RACE);
    assert_eq!(only_problem(&files).to_string(), format!("{RACE}: this file is missing"));
}

#[test]
fn a_flood_of_problems_is_cut_short() {
    let flood: String = (0..20_000).map(|key| format!("key{key} = 1\n")).collect();
    assert_eq!(load::<Data>(&with_race(flood)).expect_err("problems").len(), 50);
}
