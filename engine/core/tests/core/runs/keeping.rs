//! A player's folder of runs.

use nightjar_core::{
    Progress, Scores, Session,
    run::{KeptRun, RunFile, RunFolder, RunKeeper, Viewer},
};
use nightjar_testkit::Scratch;

use super::{data, file, play, reading::text_of, session};
use crate::toy::{self, Toy};

fn keeper() -> (Scratch, RunKeeper<Toy>) {
    let disk = Scratch::of(&toy::files());
    let folder = RunFolder::new(&disk.user_folders(), &disk.open(), "toy").expect("a folder");
    (disk, RunKeeper::new(folder))
}

fn keep(keeper: &mut RunKeeper<Toy>, session: &mut Session<Toy>, ticks: u64) {
    for _ in 0..ticks {
        play(session, 1);
        keeper.update(session);
    }
}

fn resume(run: &KeptRun, length_m: u32) -> Session<Toy> {
    let replay =
        RunFile::open(&run.path).and_then(|it| it.load(&Progress::default())).expect("a run");
    assert_eq!(replay.differs_at_tick, None);
    Session::resume(&replay.recording, Some(&data(length_m)))
}

#[test]
fn a_kill_loses_at_most_a_second_and_the_run_is_not_offered_while_it_is_played() {
    let ((_disk, mut keeper), mut session) = (keeper(), session());
    keep(&mut keeper, &mut session, 1234);
    assert!(!keeper.folder().kept()[0].can_continue);
    keeper.abandon();
    let run = keeper.folder().kept().remove(0);
    let mut resumed = resume(&run, 40);
    assert!(run.can_continue && (1174..=1234).contains(&resumed.tick()));
    let left = 1234 - resumed.tick();
    play(&mut resumed, left);
    assert_eq!((resumed.hash(), resumed.score()), (session.hash(), session.score()));
}

#[test]
fn a_resumed_run_scores_unless_it_was_edited_rewound_or_received_or_its_data_has_changed() {
    type Spoiler = fn(&mut Session<Toy>);
    let cases: [(Spoiler, u32, bool); 6] = [
        (|_| {}, 40, true),
        (|_| {}, 41, false),
        (|session| assert!(session.change(data(50)) && session.change(data(40))), 40, false),
        (|session| session.seek(200), 40, false),
        (|session| session.control(&0.1), 40, false),
        (|session| session.set_viewer(Viewer { is_online: true, ..Viewer::default() }), 40, false),
    ];
    for (index, (spoil, length_m, scores)) in cases.into_iter().enumerate() {
        let ((_disk, mut keeper), mut session) = (keeper(), session());
        play(&mut session, 300);
        spoil(&mut session);
        keep(&mut keeper, &mut session, 100);
        keeper.finish(&session);
        assert_eq!(
            resume(&keeper.folder().kept()[0], length_m).score().is_some(),
            scores,
            "case {index}"
        );
    }
}

#[test]
fn a_resumed_run_is_one_file_and_one_score() {
    let ((disk, mut keeper), mut session) = (keeper(), session());
    let scores = || Scores::open(&disk.user_folders(), &disk.open(), "toy");
    keep(&mut keeper, &mut session, 500);
    scores().enter("oval", session.score());
    keeper.finish(&session);

    let (run, mut table) = (keeper.folder().kept().remove(0), scores());
    let mut resumed = resume(&run, 40);
    keeper.resume(&resumed, &run);
    table.resume("oval", resumed.score());
    keep(&mut keeper, &mut resumed, 500);
    table.enter("oval", resumed.score());
    keeper.finish(&resumed);
    assert!(resumed.score() > session.score());
    assert_eq!(table.best("oval"), [resumed.state().laps]);
    assert!(matches!(&keeper.folder().kept()[..], [only] if only.info.ticks == (0..=1000)));
}

#[test]
fn the_folder_stays_bounded_and_never_drops_continue_a_best_a_saved_or_a_newer_run() {
    let (_disk, mut keeper) = keeper();
    let mut best = session();
    keep(&mut keeper, &mut best, 3000);
    keeper.finish(&best);
    let saved = keeper.folder().save("../oval", &file(&best)).expect("a file");
    let newer = keeper.folder().kept()[0].path.with_file_name("1.run");
    let mut bytes = file(&best);
    bytes[17] = 9;
    std::fs::write(&newer, bytes).expect("a file");
    let mut unfinished = session();
    keep(&mut keeper, &mut unfinished, 100);
    keeper.finish(&unfinished);

    let received = RunFile::received(file(&best), "toy", Viewer::default()).expect("a run");
    (0..25).for_each(|_| keeper.keep_received(&received));
    keeper.finish(&session());
    let kept = keeper.folder().kept();
    let ticks = |is: fn(&&KeptRun) -> bool| {
        Vec::from_iter(kept.iter().filter(is).map(|it| *it.info.ticks.end()))
    };
    assert_eq!(
        (kept.len(), ticks(|it| it.is_best), ticks(|it| it.can_continue)),
        (12, vec![3000], vec![100])
    );
    assert!(
        newer.exists()
            && keeper.folder().saved()[0].path == saved
            && saved.ends_with("toy/toy-oval-1.run")
    );
}

/// Plays a game on a track of `length_m` for `ticks`, and leaves it.
fn sitting(keeper: &mut RunKeeper<Toy>, length_m: u32, ticks: u64) -> Session<Toy> {
    let mut session = Session::new(data(length_m), "oval", 1).expect("a map");
    keep(keeper, &mut session, ticks);
    keeper.finish(&session);
    session
}

#[test]
fn new_games_on_a_map_never_drop_the_long_one_that_was_left_there() {
    let (_disk, mut keeper) = keeper();
    sitting(&mut keeper, 1, 1000);
    let long = sitting(&mut keeper, 40, 5000);
    (0..15).for_each(|_| drop(sitting(&mut keeper, 40, 70)));
    let kept = keeper.folder().kept();
    assert_eq!(kept.len(), 12);
    assert!(kept[10].is_resumable && !kept[10].is_best);
    assert_eq!(resume(&kept[10], 40).hash(), long.hash());
}

#[test]
fn a_best_is_kept_while_the_run_that_beat_it_may_still_lose_its_score() {
    let (_disk, mut keeper) = keeper();
    let earlier = sitting(&mut keeper, 20, 1000);
    (0..12).for_each(|_| drop(sitting(&mut keeper, 40, 70)));
    assert!(sitting(&mut keeper, 20, 2000).score() > earlier.score());

    let run = keeper.folder().kept().remove(0);
    let mut resumed = resume(&run, 20);
    keeper.resume(&resumed, &run);
    resumed.change(data(21));
    keep(&mut keeper, &mut resumed, 100);
    keeper.finish(&resumed);
    let best = keeper.folder().kept().into_iter().find(|run| run.is_best).expect("a best");
    assert_eq!(best.info.score(), earlier.score());
}

#[test]
fn a_finished_run_is_not_offered_and_a_folder_that_cannot_be_written_is_told_of() {
    let ((_disk, mut keeper), mut session) =
        (keeper(), Session::new(data(1), "oval", 1).expect("a map"));
    keep(&mut keeper, &mut session, 1000);
    assert!(
        matches!(&keeper.folder().kept()[..], [run] if !run.can_continue && run.info.score() == Some(100))
    );

    let (disk, mut keeper) = self::keeper();
    std::fs::write(disk.user_folders().data.expect("a folder"), "in the way").expect("a file");
    keep(&mut keeper, &mut super::session(), 100);
    assert!(keeper.trouble().is_some_and(|it| it.contains("not being kept")));
}

#[test]
fn a_kept_run_holds_no_path_of_the_project_or_the_player() {
    let (disk, mut keeper) = keeper();
    let data = nightjar_core::load(disk.open().files()).expect("valid data");
    let mut session = Session::<Toy>::new(data, "oval", 1).expect("a map");
    keep(&mut keeper, &mut session, 100);
    session.change(self::data(50));
    keeper.finish(&session);
    let text = text_of(&std::fs::read(&keeper.folder().kept()[0].path).expect("a file"));
    let home = disk.home().file_name().expect("a name").to_string_lossy();
    assert!(text.contains("Edited oval.toml") && text.contains(toy::OVAL));
    assert!(!text.contains(&*home) && !text.contains(&disk.open().id().to_string()));
}

#[test]
fn a_paused_game_adds_nothing_to_its_file() {
    let ((_disk, mut keeper), mut session) = (keeper(), session());
    keep(&mut keeper, &mut session, 100);
    session.change(data(50));
    session.change(data(60));
    let mut flushed_length = || {
        keeper.flush(&session);
        std::fs::metadata(&keeper.folder().kept()[0].path).expect("a file").len()
    };
    assert_eq!(flushed_length(), flushed_length());
}
