//! Ten minutes of each game end in a pinned state, so that an unmeant change of the rules is seen.
//!
//! The runs are left in `tmp/ten-minutes` of the build folder, where the browser's tests and
//! `scripts/platforms` replay them.

use std::{fs, path::Path};

use nightjar_core::{GameData, Rules, Seat, Session, load, state_hash};
use nightjar_defense::Defense;
use nightjar_lander::Lander;
use nightjar_paintball_rules::Paintball;
use nightjar_testkit::shipped;

fn play_ten_minutes<R: Rules>(map: &str) {
    let mut session = Session::<R>::new(load(&shipped()).unwrap(), map, 1).unwrap();
    session.limit_record(usize::MAX);
    for _ in 0..600 * R::tick_rate(session.world()) {
        if R::is_over(session.state()) {
            // The next game's seed carries all that has happened into the last hash.
            session.amend(|state, world| *state = R::start(world, state_hash(state)));
        }
        session.step(&[(Seat(0), R::bot(session.state(), session.world()))], &mut Vec::new());
    }
    let (game, folder) =
        (R::Data::NAME, Path::new(env!("CARGO_TARGET_TMPDIR")).join("ten-minutes"));
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join(format!("{game}.run")), session.recording().to_bytes().unwrap()).unwrap();

    let pins: serde_json::Value = serde_json::from_str(include_str!("../pins.json")).unwrap();
    assert_eq!(
        format!("{:016x}", state_hash(session.state())),
        pins[game],
        "The rules or the shipped data of {game} have changed. If that is meant, put the new hash in \
         games/launcher/tests/pins.json, and say why in the commit."
    );
}

#[test]
fn defense_plays_as_pinned() {
    play_ten_minutes::<Defense>("homelab");
}

#[test]
fn lander_plays_as_pinned() {
    play_ten_minutes::<Lander>("factory");
}

#[test]
fn paintball_plays_as_pinned() {
    play_ten_minutes::<Paintball>("clearing");
}
