//! A stage, a ghost and a run as users stored them in format 1.

use std::path::Path;

use nightjar_core::{Progress, Project, Rules, Saves, Session, UserFolders, load, run::RunFile};
use nightjar_lander::{Data, Lander, rules::Attempt};

const FROZEN: &str = "../../editor/tests/format-1-lander";
const SCORE: u32 = 1622;

#[test]
fn the_saved_ghost_still_docks_on_the_frozen_stage() {
    let addition = Project::open(Path::new(FROZEN)).unwrap();
    let mut files =
        Project::open(Path::new("../../editor/tests/format-1/project")).unwrap().files().clone();
    for (path, bytes) in addition.files().entries() {
        files.insert(path, bytes.unwrap().clone());
    }
    let world = Lander::build(&load::<Data>(&files).unwrap(), "cellar").unwrap();
    let saves = Saves::open(&UserFolders::at(&Path::new(FROZEN).join("user")), &addition, "lander");
    let attempt: Attempt = saves.get("ghost cellar").unwrap();
    assert_eq!(
        attempt.fly(&Lander::start(&world, 1), &world).map(|ghost| ghost.score),
        Some(SCORE)
    );
    assert_eq!(world.tuning.pilots.len(), 3);
}

#[test]
fn the_run_of_practice_replays_to_its_stored_states() {
    let file = RunFile::open(&Path::new(FROZEN).join("practice.run")).unwrap();
    let replay = file.load::<Lander>(&Progress::default()).unwrap();
    assert_eq!(replay.differs_at_tick, None);
    let session = Session::at_end_of(&replay.recording);
    assert_eq!((session.map(), session.state().score), ("practice-cellar", SCORE.into()));
}
