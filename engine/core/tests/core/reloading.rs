//! A watched project, with its files saved in all the ways that programs save them.

use std::{
    fs,
    os::unix::fs::symlink,
    process::{Command, Stdio},
    sync::mpsc,
};

use nightjar_core::{Loader, Project, ProjectError, Session};
use nightjar_testkit::{Scratch, wait_until};

use crate::toy::{self, Data, OVAL, RACE, RACE_TEXT, Toy};

const SENTINEL: &str = "assets/sentinel.toml";

/// A game's window, without the window.
struct Watching {
    disk: Scratch,
    project: Project,
    loader: Loader<Data>,
    woken: mpsc::Receiver<()>,
    sentinels: u32,
}

impl Watching {
    fn new() -> Self {
        Self::start(Scratch::of(&toy::files()))
    }

    fn start(disk: Scratch) -> Self {
        let (mut project, (wake, woken)) = (disk.open(), mpsc::channel());
        project.watch(move || wake.send(()).unwrap_or(()));
        Self { loader: Loader::new(project.files()), disk, project, woken, sentinels: 0 }
    }

    /// Takes in all that has happened on disk, and returns the changed files of each reload.
    fn settle(&mut self) -> Vec<Vec<String>> {
        // A report left over from the last sentinel can show the first one early.
        [self.pass_sentinel(), self.pass_sentinel()].concat()
    }

    /// Events come in order, so once a file written now has been seen, so has everything before it.
    fn pass_sentinel(&mut self) -> Vec<Vec<String>> {
        self.sentinels += 1;
        let mark = self.sentinels.to_string();
        self.disk.write(SENTINEL, &mark);
        let mut reloads = Vec::new();
        wait_until("the sentinel", || {
            if self.woken.try_recv().is_ok() && !self.project.refresh().is_empty() {
                reloads
                    .extend(self.loader.update(self.project.files()).map(|reload| reload.changed));
            }
            self.project.files().text(SENTINEL).is_some_and(|text| text == mark)
        });
        reloads
    }

    fn laps(&self) -> u32 {
        self.loader.version().expect("valid data").race.laps
    }
}

fn with_laps(laps: u32) -> String {
    RACE_TEXT.replace("laps = 3", &format!("laps = {laps}"))
}

#[test]
fn saving_by_renaming_three_times_is_three_reloads() {
    let mut game = Watching::new();
    for laps in 4..7 {
        game.disk.write("assets/toy/race.toml.tmp", with_laps(laps));
        game.disk.rename("assets/toy/race.toml.tmp", RACE);
        assert_eq!((game.settle(), game.laps()), (vec![vec![RACE.to_owned()]], laps));
    }
}

#[test]
fn the_old_data_stays_while_a_file_is_written_in_pieces() {
    let (mut game, text) = (Watching::new(), with_laps(9));
    for end in [0, text.find("drag").expect("drag"), text.find("hare").expect("hare")] {
        game.disk.write(RACE, &text[..end]);
        assert_eq!((game.settle().len(), game.laps()), (0, 3));
        assert!(game.loader.problems().has_errors());
    }
    game.disk.write(RACE, &text);
    assert_eq!((game.settle().len(), game.laps()), (1, 9));
    assert!(game.loader.problems().is_empty());
}

#[test]
fn a_rename_across_two_files_is_one_reload_of_both() {
    let mut game = Watching::new();
    game.disk.replace(RACE, "hare", "rabbit");
    game.disk.replace(OVAL, "hare", "rabbit");
    assert_eq!(game.settle(), [[RACE, OVAL]]);
}

#[test]
fn a_file_that_is_moved_away_and_back_loads_again() {
    let mut game = Watching::new();
    game.disk.rename(RACE, "away.toml");
    assert_eq!((game.settle().len(), game.laps()), (0, 3));
    game.disk.write("away.toml", with_laps(5));
    game.disk.rename("away.toml", RACE);
    assert_eq!((game.settle().len(), game.laps()), (1, 5));
}

#[test]
fn a_game_whose_map_is_moved_away_plays_on() {
    let mut game = Watching::new();
    let mut session =
        Session::<Toy>::new(toy::version(game.project.files()), "oval", 1).expect("a map");
    game.disk.rename(OVAL, "away.toml");
    game.settle();
    assert!(!session.change(game.loader.version().expect("valid data").clone()));
    assert_eq!(session.world().1.length_m, 40.0);
}

#[test]
fn the_whole_assets_folder_can_be_replaced() {
    let mut game = Watching::new();
    game.disk.rename("assets", "old");
    game.disk.write(RACE, with_laps(6));
    game.settle();
    game.disk.write(RACE, with_laps(7));
    game.settle();
    assert_eq!(game.laps(), 7);
}

#[test]
fn reading_touching_and_our_own_saving_are_no_change() {
    let mut game = Watching::new();
    game.disk.write(RACE, game.disk.read(RACE));
    let track = fs::File::options().write(true).open(game.disk.root().join(OVAL)).expect("a file");
    track.set_modified(std::time::SystemTime::UNIX_EPOCH).expect("a date");
    assert!(game.settle().is_empty());

    game.project.save(RACE, with_laps(8).as_bytes().into()).expect("a save");
    game.disk.write(SENTINEL, "saved");
    let changed = nightjar_testkit::wait_for("a change", || {
        Some(game.project.refresh()).filter(|c| !c.is_empty())
    });
    assert_eq!((changed, game.disk.read(RACE)), (vec![SENTINEL.to_owned()], with_laps(8)));
}

#[test]
fn swap_backup_and_lock_files_are_ignored() {
    let mut game = Watching::new();
    for name in [
        ".oval.toml.swp",
        "oval.toml~",
        "oval.toml.bak",
        ".#oval.toml",
        "#oval.toml#",
        "~$oval.toml",
        "._oval.toml",
        "4913",
    ] {
        game.disk.write(&format!("assets/toy/tracks/{name}"), b"\0\x01 junk");
    }
    assert!(game.settle().is_empty());
    assert!(game.loader.problems().is_empty());
}

#[test]
fn a_project_broken_at_launch_opens_and_can_be_fixed() {
    let disk = Scratch::of(&toy::files());
    disk.write(RACE, "laps = ");
    let mut game = Watching::start(disk);
    assert!(game.loader.version().is_none());
    assert_eq!(game.loader.problems()[0].place(), format!("{RACE}:1:8"));
    game.disk.write(RACE, RACE_TEXT);
    game.settle();
    assert_eq!((game.laps(), game.loader.problems().len()), (3, 0));
}

#[test]
fn a_huge_file_is_refused_without_being_read() {
    let disk = Scratch::of(&toy::files());
    fs::File::create(disk.root().join(RACE))
        .and_then(|file| file.set_len(1 << 40))
        .expect("a sparse file");
    let problems = Loader::<Data>::new(disk.open().files()).problems().to_string();
    assert_eq!(problems, format!("{RACE}: the file is larger than the limit of 4 MiB"));
}

#[test]
fn a_newer_format_is_refused_by_name() {
    let disk = Scratch::of(&toy::files());
    disk.write("assets/project.toml", "format = 2\nnew_thing = true\n");
    let refusal = Project::open(&disk.root()).expect_err("a refusal").to_string();
    assert!(refusal.contains("project.toml: format 2 is newer than format 1"), "{refusal}");
}

#[test]
fn nothing_is_saved_outside_the_project() {
    let disk = Scratch::of(&toy::files());
    let saved = disk.open().save("assets/../../escape.toml", b"x"[..].into());
    assert!(matches!(saved, Err(ProjectError::Outside(_))));
    assert!(!disk.home().join("escape.toml").exists());
}

#[test]
fn nothing_is_saved_once_a_newer_release_has_taken_the_project_over() {
    let disk = Scratch::of(&toy::files());
    let mut project = disk.open();
    disk.write("assets/project.toml", "format = 2\n");
    project.reread([RACE]);
    assert!(matches!(project.save(RACE, b"x"[..].into()), Err(ProjectError::NewerFormat(..))));
    assert_eq!(disk.read(RACE), RACE_TEXT);
}

#[test]
fn a_program_killed_while_it_saves_leaves_a_whole_file() {
    const FOLDER: &str = "PROJECT_TO_SAVE_FOR_EVER";
    let version = |laps| format!("{}#{}", with_laps(laps), "-".repeat(300_000));
    // The program to kill is this test, run again.
    if let Some(folder) = std::env::var_os(FOLDER) {
        let mut project = Project::open(folder.as_ref()).expect("a project");
        for bytes in [version(4), version(5)].iter().cycle().take(100_000) {
            project.save(RACE, bytes.as_bytes().into()).expect("a save");
        }
    }
    for _ in 0..8 {
        let disk = Scratch::of(&toy::files());
        let mut saver = Command::new(std::env::current_exe().expect("this program"));
        saver.arg("killed_while_it_saves").env(FOLDER, disk.root()).stdout(Stdio::null());
        let mut saver = saver.spawn().expect("a program");
        wait_until("a save", || disk.read(RACE) != RACE_TEXT);
        saver.kill().and_then(|()| saver.wait()).expect("its end");
        assert!([version(4), version(5)].contains(&disk.read(RACE)));
        assert_eq!(disk.open().files().paths().collect::<Vec<_>>(), [RACE, OVAL]);
    }
}

impl Watching {
    /// Waits, with no help from any other file's events, until the race has `laps`.
    fn wait_for_laps(&mut self, laps: u32) {
        wait_until("the reload", || {
            if self.woken.try_recv().is_ok() && !self.project.refresh().is_empty() {
                self.loader.update(self.project.files());
            }
            self.laps() == laps
        });
    }
}

#[test]
fn reloading_goes_on_after_the_projects_folder_is_replaced() {
    let mut game = Watching::new();
    game.settle();
    game.disk.move_away();
    game.disk.write(OVAL, toy::files().get(OVAL).expect("a track"));
    for laps in [5, 6] {
        game.disk.write(RACE, with_laps(laps));
        game.wait_for_laps(laps);
    }
}

/// Nothing that happens to a link's target raises an event in the project, as on a network folder.
#[test]
fn a_change_that_raises_no_event_arrives_all_the_same() {
    let disk = Scratch::of(&toy::files());
    disk.rename(RACE, "../elsewhere.toml");
    symlink(disk.home().join("elsewhere.toml"), disk.root().join(RACE)).expect("a link");
    let mut game = Watching::start(disk);
    game.settle();
    game.disk.write("../elsewhere.toml", with_laps(5));
    game.wait_for_laps(5);
}

#[test]
fn a_folder_that_is_linked_in_while_running_is_followed() {
    let mut game = Watching::new();
    game.disk.rename("assets/toy", "../shelf");
    symlink(game.disk.home().join("shelf"), game.disk.root().join("assets/toy")).expect("a link");
    game.settle();
    game.disk.write("../shelf/race.toml", with_laps(5));
    game.wait_for_laps(5);
}

/// Windows refuses to read a file while its writer holds it, and says nothing when that ends.
#[test]
fn a_file_that_could_not_be_read_stays_as_it_was_while_it_is_tried_again() {
    let mut game = Watching::new();
    game.settle();
    symlink("/proc/self/mem", game.disk.root().join("held")).expect("a file that cannot be read");
    game.disk.rename("held", RACE);
    game.settle();
    assert!(game.loader.problems().is_empty() && game.project.files().get(RACE).is_some());
    wait_until("the tries to give up", || {
        if game.woken.try_recv().is_ok() {
            game.project.refresh();
        }
        game.project.files().refusal(RACE).is_some_and(|why| why.contains("cannot be read"))
    });
}
