//! Saving changes only what changed.

use nightjar_core::{Color, internal::toml::Format};
use nightjar_testkit::seeded;
use proptest::prelude::*;

use crate::{
    reading::saved_forms,
    toy::{Order, RACE, RACE_TEXT, Race, Runner, Trick},
};

fn read(bytes: &[u8]) -> Race {
    Format::default().read(RACE, bytes).expect("a file that parses")
}

fn written(bytes: &[u8], change: impl FnOnce(&mut Race)) -> Vec<u8> {
    let mut race = read(bytes);
    change(&mut race);
    let written = Format::default().write(&race, Some(bytes));
    assert_eq!(read(&written), race);
    written
}

fn text_after(text: &str, change: impl FnOnce(&mut Race)) -> String {
    String::from_utf8(written(text.as_bytes(), change)).expect("UTF-8")
}

fn snail() -> Runner {
    Runner {
        name: "snail \"\\\n달".into(),
        speed: 0.1,
        color: Color::WHITE,
        trick: Trick::Nap { ticks: 5 },
    }
}

#[test]
fn saving_with_no_change_changes_no_byte() {
    for (form, bytes) in saved_forms() {
        assert_eq!(written(&bytes, |_| {}), bytes, "{form}");
    }
}

#[test]
fn changing_one_value_changes_only_its_bytes() {
    for (form, bytes) in saved_forms() {
        let after = written(&bytes, |race| race.corners[1][0] = 7);
        let changed: Vec<_> = bytes.iter().zip(&after).filter(|(old, new)| old != new).collect();
        assert_eq!((changed, after.len()), (vec![(&b'5', &b'7')], bytes.len()), "{form}");
    }
}

#[test]
fn adding_and_taking_away_again_gives_the_same_bytes() {
    for (form, bytes) in saved_forms() {
        let grown = written(&bytes, |race| {
            race.prize = Some("cup".into());
            race.corners.insert(1, [0, 0]);
            race.runners.push(snail());
        });
        assert_eq!(written(&grown, |race| *race = read(&bytes)), bytes, "{form}");
    }
}

#[test]
fn new_lines_take_the_files_line_end() {
    let after = text_after(&RACE_TEXT.replace('\n', "\r\n"), |race| {
        race.weather.rain = true;
        race.runners.insert(0, snail());
    });
    assert!(
        after.contains("wind_m_per_s = 2.0\r\n# Whether it rains.\r\nrain = true\r\n"),
        "{after}"
    );
    assert_eq!(after.matches('\n').count(), after.matches("\r\n").count());
}

#[test]
fn a_table_that_moves_takes_its_comment_and_spelling_along() {
    let after = text_after(RACE_TEXT, |race| race.runners.reverse());
    assert!(after.ends_with("# The quick one.\n[[runners]]\nname = \"hare\"\nspeed = 1e1\ncolor = \"#ff8800\"\ntrick = { kind = \"dash\", gain = 2.0 }\n"), "{after}");
}

#[test]
fn a_new_file_has_a_comment_above_each_value() {
    let race = read(RACE_TEXT.as_bytes());
    let text = String::from_utf8(Format::default().write(&race, None)).expect("UTF-8");
    assert!(
        text.starts_with("# How many laps.\nlaps = 3\n# What slows everyone.\ndrag = 0.5\n"),
        "{text}"
    );
    assert_eq!(read(text.as_bytes()), race);
}

/// The same race in layouts that people write, each with a comment that no edit may lose.
fn layouts() -> [String; 4] {
    let listed = "corners = [\n    [-1, 2], # first\n    [5, 2] # last\n]";
    let dotted = RACE_TEXT.replace("[weather]\n# Wind.\nwind", "weather.wind");
    let headed = RACE_TEXT.replace(
        "trick = { kind = \"dash\", gain = 2.0 }",
        "[runners.trick]\nkind = \"dash\"\ngain = 2.0",
    );
    let listed = RACE_TEXT.replace("corners = [[-1, 2], [5, 2]]", listed);
    [RACE_TEXT.trim_end().to_owned(), listed.replace('\n', "\r\n"), dotted, headed]
}

fn apply(race: &mut Race, (what, at, to): (u8, usize, u8)) {
    let (corners, runners) = (race.corners.len(), race.runners.len());
    let tricks = [Trick::None, Trick::Dash { gain: 1e-7 }, Trick::Nap { ticks: to.into() }];
    match what {
        0 => race.drag = f64::from(to) / 7.0,
        1 => race.order = [Order::Random, Order::SlowestFirst][at % 2],
        2 => race.prize = (to % 2 == 0).then(|| format!("cup {to}")),
        3 => race.weather.rain ^= true,
        4 if corners < 8 => race.corners.insert(at % (corners + 1), [to.into(), -3]),
        5 if corners > 0 => drop(race.corners.remove(at % corners)),
        6 => race.corners.reverse(),
        7 => race.runners.insert(at % (runners + 1), Runner { speed: to.into(), ..snail() }),
        8 if runners > 0 => drop(race.runners.remove(at % runners)),
        9 if runners > 0 => race.runners.swap(at % runners, usize::from(to) % runners),
        10 if runners > 0 => race.runners[at % runners].trick = tricks[usize::from(to) % 3].clone(),
        _ => race.laps += 1,
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn any_edits_read_back_and_keep_the_comments(
        layout in 0..4usize,
        gestures in prop::collection::vec(prop::collection::vec((0..12u8, 0..9usize, any::<u8>()), 1..4), 1..8),
    ) {
        let mut text = layouts()[layout].clone();
        for gesture in gestures {
            text = text_after(&text, |race| gesture.into_iter().for_each(|edit| apply(race, edit)));
            prop_assert!(text.starts_with("# How many laps. 몇 바퀴"), "{}", text);
            prop_assert!(text.contains(" # spelt with a trailing zero"), "{}", text);
        }
    }
}

#[test]
fn a_list_that_outgrows_its_limit_and_shrinks_again_keeps_the_comments() {
    let (format, mut race) = (Format::<Race>::default(), read(RACE_TEXT.as_bytes()));
    race.corners.resize(20, [0, 0]);
    let overfull = format.write(&race, Some(RACE_TEXT.as_bytes()));
    race.corners.truncate(2);
    assert_eq!(format.write(&race, Some(&overfull)), RACE_TEXT.as_bytes());
}

#[test]
fn changing_a_kind_keeps_the_comments_inside_its_inline_table() {
    let spread =
        "{\n    # worth keeping\n    kind = \"dash\", # this too\n    gain = 2.0, # and this\n}";
    let text = RACE_TEXT.replace("{ kind = \"dash\", gain = 2.0 }", spread);
    for trick in [Trick::None, Trick::Nap { ticks: 5 }] {
        let after = text_after(&text, |race| race.runners[0].trick = trick);
        assert!(
            ["# worth keeping", "# this too", "# and this"].iter().all(|it| after.contains(it)),
            "{after}"
        );
    }
}

#[test]
fn no_way_of_writing_a_table_loses_a_comment_when_it_changes() {
    let trick = "trick = { kind = \"dash\", gain = 2.0 }";
    for spelling in [
        "trick.kind = \"dash\" # one\ntrick.gain = 2.0 # two",
        "[runners.trick] # one\nkind = \"dash\"\n# two\ngain = 2.0",
        "trick = { # one\n gain = 2.0, kind = \"dash\" # two\n}",
    ] {
        let text = RACE_TEXT.replace(trick, spelling);
        let changes: [fn(&mut Race); 3] = [
            |race| race.runners[0].trick = Trick::None,
            |race| race.runners[0].trick = Trick::Nap { ticks: 5 },
            |race| race.runners.reverse(),
        ];
        for change in changes {
            let after = text_after(&text, change);
            let comments = ["# one", "# two", "# The quick one.", "# spelt with a trailing zero"];
            assert!(comments.iter().all(|comment| after.contains(comment)), "{after}");
        }
    }
}

#[test]
fn a_layout_that_cannot_be_spliced_is_written_afresh_with_all_of_its_comments() {
    let weather = "[weather]\n# Wind.\nwind_m_per_s = 2.0\n";
    let apart =
        format!("{weather}\n[runners.trick] # far from its runner\nkind = \"dash\"\ngain = 2.0");
    let text =
        RACE_TEXT.replace(weather, "").replace("trick = { kind = \"dash\", gain = 2.0 }", &apart);
    let after = text_after(&text, |race| drop(race.runners.remove(0)));
    let comments = ["# The steady one.", "# spelt with a trailing zero"];
    assert!(comments.iter().all(|comment| after.contains(comment)), "{after}");
}
