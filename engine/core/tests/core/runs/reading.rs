//! Files that are whole, cut, corrupt or someone else's.

use nightjar_core::{
    MarkKind, Progress, Session,
    run::{RunFile, Viewer},
};
use nightjar_testkit::Scratch;

use super::{data, eventful, file, load, play, refusal, session};
use crate::toy::{self, Toy};

/// The signature and the format number.
const PREAMBLE: usize = 21;

/// `file` and one more part, whose checksums are right.
fn with_part(file: &[u8], body: &[u8]) -> Vec<u8> {
    let sum = |bytes: &[u8]| (xxhash_rust::xxh3::xxh3_64(bytes) as u32).to_le_bytes();
    let packed = miniz_oxide::deflate::compress_to_vec(body, 1);
    let length = (packed.len() as u32).to_le_bytes();
    [file, &length, &sum(&length), &sum(&packed), &packed].concat()
}

/// The bodies of the parts of `file`.
fn bodies(file: &[u8]) -> Vec<Vec<u8>> {
    let (mut rest, mut bodies) = (&file[PREAMBLE..], Vec::new());
    while let Some((length, after)) = rest.split_first_chunk::<4>() {
        let (packed, after) = after[8..].split_at(u32::from_le_bytes(*length) as usize);
        bodies.push(miniz_oxide::inflate::decompress_to_vec(packed).expect("deflated"));
        rest = after;
    }
    bodies
}

/// All that can be read in a file.
pub(super) fn text_of(file: &[u8]) -> String {
    String::from_utf8_lossy(&bodies(file).concat()).into_owned()
}

#[test]
fn a_run_has_every_tick_mark_and_version_as_they_were() {
    let mut played = eventful();
    let replay = load::<Toy>(&file(&played)).expect("a run");
    assert_eq!((replay.differs_at_tick, replay.info.seed, replay.caveat()), (None, 7, None));
    let mut opened = Session::at_end_of(&replay.recording);
    assert_eq!(opened.markers(), played.markers());
    let edits: Vec<_> =
        opened.markers().iter().filter(|it| it.mark.kind == MarkKind::Edit).collect();
    assert!(
        matches!(edits[..], [edit] if edit.tick == 400 && edit.mark.label == "Edited oval.toml")
    );
    opened.watch(0);
    for tick in 0..=1000 {
        played.seek(tick);
        assert_eq!(
            (opened.hash(), opened.world().1.length_m),
            (played.hash(), played.world().1.length_m)
        );
        play(&mut opened, 1);
    }
    assert_eq!((opened.tick(), opened.score()), (1000, None));
}

#[test]
fn a_file_cut_at_any_byte_opens_up_to_its_last_whole_part() {
    let mut played = eventful();
    let (bytes, mut reached) = (file(&played), Vec::new());
    for length in 0..=bytes.len() {
        match load::<Toy>(&bytes[..length]) {
            Ok(replay) => {
                let opened = Session::at_end_of(&replay.recording);
                // A part may end just before the edit or the control at its last tick.
                let as_played =
                    nightjar_core::state_hash(played.recording_from(opened.tick()).state());
                assert!(
                    opened.hash() == as_played || [400, 700].contains(&opened.tick()),
                    "cut at {length}"
                );
                reached.push(opened.tick());
            }
            Err(error) => {
                assert!(
                    reached.is_empty() && error.to_string().contains("cut off"),
                    "{length}: {error}"
                );
            }
        }
    }
    reached.dedup();
    assert_eq!(reached, [300, 400, 700, 1000]);
    played.seek(300);
    let first_part = (0..bytes.len()).find_map(|length| load::<Toy>(&bytes[..length + 1]).ok());
    assert_eq!(first_part.expect("a part").ending.state_hash, played.hash());
    assert!(load::<Toy>(&bytes[..bytes.len() - 1]).expect("a run").info.is_cut);
}

#[test]
fn zeros_that_a_power_cut_left_at_the_end_count_as_a_cut() {
    let bytes = [file(&eventful()), vec![0; 4096]].concat();
    assert_eq!(load::<Toy>(&bytes).expect("a run").info.ticks, 0..=1000);
}

#[test]
fn a_change_to_any_byte_is_refused() {
    let bytes = file(&eventful());
    for place in 0..bytes.len() {
        let mut corrupt = bytes.clone();
        corrupt[place] ^= 0x10;
        let said = refusal::<Toy>(&corrupt);
        let wanted = match place {
            0..13 => "not a Nightjar run file",
            17..PREAMBLE => "update Nightjar",
            _ => "damaged run",
        };
        assert!(said.contains(wanted), "byte {place}: {said}");
    }
}

#[test]
fn a_forged_file_with_right_checksums_is_opened_or_refused_and_never_panics() {
    let bytes = file(&eventful());
    let (bodies, mut refused) = (bodies(&bytes), 0);
    for (part, place) in bodies
        .iter()
        .enumerate()
        .flat_map(|(part, body)| (0..body.len().min(700)).map(move |it| (part, it)))
    {
        let mut forged = bodies.clone();
        forged[part][place] = [0, 0x7f, 0xff][place % 3];
        let forged =
            forged.iter().fold(bytes[..PREAMBLE].to_vec(), |file, body| with_part(&file, body));
        match load::<Toy>(&forged) {
            Ok(replay) => Session::at_end_of(&replay.recording).seek(500),
            Err(_) => refused += 1,
        }
    }
    assert!(refused > 500, "{refused}");
}

#[test]
fn data_that_fails_the_usual_checks_is_refused_with_its_problem() {
    let bytes = file(&session());
    let mut body = bodies(&bytes).remove(0);
    let place = body.windows(18).position(|it| it == b"favourite = \"hare\"").expect("the track");
    body[place + 13] = b'm';
    let said = refusal::<Toy>(&with_part(&bytes[..PREAMBLE], &body));
    assert!(said.contains("its data is not valid") && said.contains("no such runner"), "{said}");
}

#[test]
fn a_small_file_that_would_fill_the_memory_is_refused_before_anything_is_decoded() {
    let bytes = file(&session());
    // A state record, 4, that claims so many bytes and holds none of them.
    let state = |length: u32| postcard::to_stdvec(&(4u8, length, 0u8, true)).expect("bytes");
    for (body, limit) in [
        (state(u32::MAX), "4 MB in one state"),
        (state(3_900_000).repeat(200), "400 MB of memory"),
        (vec![6; 100_000_000], "96 MB in one part"),
        (vec![6; 10_000_000], "400 MB of memory"),
    ] {
        let said =
            RunFile::from_bytes(&with_part(&bytes, &body)).err().expect("a refusal").to_string();
        assert!(said.contains(limit), "{said}");
    }
}

#[test]
fn what_is_not_a_run_file_of_a_fair_size_is_refused_unread() {
    let disk = Scratch::of(&toy::files());
    let path = disk.root().join("huge.run");
    std::fs::write(&path, file(&session())).expect("a file");
    std::fs::File::options()
        .write(true)
        .open(&path)
        .and_then(|it| it.set_len(20 << 30))
        .expect("a sparse file");
    for (path, wanted) in [
        (path, "64 MB on disk"),
        (disk.root(), "not a Nightjar run file"),
        (disk.root().join(toy::OVAL), "not a Nightjar run file"),
        (disk.root().join("absent.run"), "cannot be read"),
    ] {
        let said = RunFile::open(&path).err().expect("a refusal").to_string();
        assert!(said.contains(wanted), "{said}");
    }
}

#[test]
fn a_run_holds_its_players_nickname_and_none_of_the_projects_comments() {
    let mut played = eventful();
    played.set_viewer(Viewer { nickname: Some("\u{202e}민수\n".into()), ..Viewer::default() });
    let bytes = file(&played);
    assert_eq!(load::<Toy>(&bytes).expect("a run").info.viewer.nickname.as_deref(), Some("민수"));
    let text = text_of(&bytes);
    assert!(text.contains("drag") && !text.contains("trailing zero"));
}

#[test]
fn a_what_if_leaves_the_play_before_its_tick_standing() {
    let mut played = session();
    play(&mut played, 900);
    let (recording, progress) = (played.recording(), Progress::default());
    let same = recording.what_if(0, &data(40), &progress).expect("a verdict");
    assert_eq!((same.differs_at_tick, &same.now), (None, &same.then));
    played.seek(600);
    let laps = |tick| recording.what_if(tick, &data(4000), &progress).expect("a verdict").now.score;
    assert_eq!(laps(0), Some(0));
    assert!(
        (0..=1).contains(&(laps(600).expect("a score") - played.state().laps))
            && played.state().laps > 3
    );
}

#[test]
fn a_run_past_the_limits_keeps_its_latest_play_and_still_opens() {
    let mut played = session();
    played.limit_record(usize::MAX);
    played.amend(|state, _| state.ballast = vec![1; 3_000_000]);
    play(&mut played, 300 * 50);
    let info = RunFile::from_bytes(&file(&played)).expect("a run").info().clone();
    assert!(*info.ticks.start() > 0 && *info.ticks.end() == 15_000, "{info:?}");
}

#[test]
fn a_seek_in_an_opened_run_whose_steps_are_slow_finds_each_tick_in_few_steps() {
    let mut played = Session::<Toy>::new(data(9000), "oval", 7).unwrap();
    played.amend(|state, _| state.laps = -5);
    play(&mut played, 700);
    let mut opened = Session::at_end_of(&load::<Toy>(&file(&played)).unwrap().recording);
    for tick in 0..=700 {
        played.seek(tick);
        let before = toy::STEPS.get();
        opened.seek(tick);
        assert!(toy::STEPS.get() - before < 10 && opened.hash() == played.hash(), "{tick}");
    }
    // What comes after a tick at which play is taken over is forgotten.
    for session in [&mut played, &mut opened] {
        session.seek(123);
        (0..40).for_each(|_| session.step(&[(nightjar_core::Seat(0), 2)], &mut Vec::new()));
        session.seek(150);
    }
    assert_eq!(opened.hash(), played.hash());
}
