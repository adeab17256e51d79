//! Runs of the real games whose checksums are right, and whose states or data no game could reach.

use nightjar_core::{
    DataFile, Progress, Rules, Seat, Session, load,
    run::{RunError, RunFile},
};
use nightjar_defense::Defense;
use nightjar_paintball_rules::{
    Paintball,
    data::{Map, Sculpt},
};
use nightjar_scene::Heightmap;
use nightjar_testkit::{Desktop, Scratch, shipped};
use serde_json::{Value, json};

use crate::program::NIGHTJAR;

/// A run that stands in wave 5, with `forge` done to the fields of its state.
fn forged(forge: impl FnOnce(&mut Value)) -> Vec<u8> {
    let mut session = Session::<Defense>::new(load(&shipped()).unwrap(), "homelab", 1).unwrap();
    session.amend(|state, world| state.start_at_wave(5, world));
    (0..90).for_each(|_| session.step(&[], &mut Vec::new()));
    session.amend(|state, _| {
        let mut fields = serde_json::to_value(&*state).unwrap();
        forge(&mut fields);
        *state = serde_json::from_value(fields).unwrap();
    });
    session.recording_since(90).to_bytes().unwrap()
}

fn loaded<R: Rules>(bytes: &[u8]) -> Result<(), RunError> {
    RunFile::from_bytes(bytes)?.load::<R>(&Progress::default()).map(drop)
}

/// A run that the rules play, and the view panics on.
pub(super) fn past_the_view() -> Vec<u8> {
    forged(|state| {
        state["paused"] = json!(true);
        state["wave"]["enemies"][0]["breed"] = json!(999);
    })
}

#[test]
fn a_state_that_only_the_view_panics_on_is_a_damaged_run_in_both_windows() {
    let (desktop, disk) = (Desktop::start(1400, 900), Scratch::shipped());
    disk.write("forged.run", past_the_view());
    for call in ["edit", "play"] {
        let mut program = desktop.run(NIGHTJAR, &[call, "--replay", "forged.run"], &disk);
        program.wait_to_log("forged.run cannot be", 1);
        assert!(program.log().contains("damaged run: the game panics on it"), "{}", program.log());
        // It goes on, and can be left in the usual way.
        program.key("Escape");
        program.key("alt+F4");
        assert!(program.wait_to_end().success());
    }
}

#[test]
fn any_one_number_at_an_extreme_is_played_or_refused() {
    fn numbers(value: &Value, at: &str, found: &mut Vec<String>) {
        match value {
            Value::Number(_) => found.push(at.to_owned()),
            Value::Object(fields) => {
                fields.iter().for_each(|(key, it)| numbers(it, &format!("{at}/{key}"), found))
            }
            Value::Array(items) => {
                items.iter().take(1).for_each(|it| numbers(it, &format!("{at}/0"), found))
            }
            _ => {}
        }
    }
    let mut places = Vec::new();
    forged(|state| numbers(state, "", &mut places));
    assert!(places.len() > 30);
    for place in places {
        let run = forged(|state| {
            let fits = |extreme: &Value| {
                let mut tried = state.clone();
                *tried.pointer_mut(&place).unwrap() = extreme.clone();
                serde_json::from_value::<nightjar_defense::State>(tried).is_ok()
            };
            let extremes =
                [json!(1e300), json!(u64::MAX), json!(u32::MAX), json!(u16::MAX), json!(127)];
            *state.pointer_mut(&place).unwrap() = extremes.into_iter().find(fits).unwrap();
        });
        assert!(matches!(loaded::<Defense>(&run), Ok(()) | Err(RunError::Damaged(_))), "{place}");
    }
}

#[test]
fn a_run_on_a_map_of_twenty_thousand_objects_and_a_large_image_opens() {
    let mut parsed = nightjar_core::Parsed::read::<nightjar_paintball_rules::Data>(&shipped());
    let mut map = (*parsed.named::<Map>("clearing").unwrap()).clone();
    let model = map.objects[0].clone();
    map.size_m = 600.0;
    let place = |nth: u32| {
        [f64::from(nth % 142) * 4.1 - 290.123_456, f64::from(nth / 142) * 4.1 - 290.654_321]
    };
    map.objects = (0..20_000)
        .map(|nth| nightjar_paintball_rules::data::Object { at_m: place(nth), ..model.clone() })
        .collect();
    parsed.put("clearing", map);
    let (mut files, path) = (shipped(), Map::path("clearing"));
    files.insert(&path, parsed.encode(&path, None).unwrap());
    files.insert(Sculpt::path("clearing"), Heightmap::level([2049; 2]).encode());
    let mut session = Session::<Paintball>::new(load(&files).unwrap(), "clearing", 1).unwrap();
    // As on a server, where the data alone is larger than the bound.
    session.limit_record(1_000_000);
    (0..400).for_each(|_| session.step(&[(Seat(0), Default::default())], &mut Vec::new()));
    assert_eq!(session.recorded(), 0..=400);
    loaded::<Paintball>(&session.recording().to_bytes().unwrap()).unwrap();
}
