//! What an export carries, what it says, and what it may replace.

use std::{fs, path::Path, process::Command};

use nightjar_core::{Project, Scores};
use nightjar_lander::tools::LanderTools;
use nightjar_testkit::Scratch;

use crate::{
    program::{NIGHTJAR, Ran, nightjar, ran, run},
    rig::Rig,
};

const EXPORT: &str = "export lander ../gift";

fn names_in(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap();
    let mut names: Vec<_> =
        entries.map(|it| it.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn it_carries_what_the_game_can_read_with_credits_and_notices_and_names_the_rest() {
    let disk = Scratch::shipped();
    disk.rename("assets/lander/sounds/crash.wav", "assets/lander/sounds/crash.WAV");
    disk.rename("assets/lander/sounds/dock.wav", "assets/lander/dock.aiff");
    disk.write("assets/CREDITS.txt", "Music: CC BY 4.0");
    for path in ["LICENSE-APACHE-2.0", "LICENSES/CC0.txt"] {
        disk.write(path, "Terms");
    }
    disk.write("assets/lander/stages/idea.toml", "");
    let huge = fs::File::create(disk.root().join("assets/lander/sounds/album.wav"));
    huge.unwrap().set_len(65 << 20).unwrap();

    let (Ran(status, said, error), gift) = (run(&disk, EXPORT), disk.home().join("gift"));
    assert_eq!(status, 0, "{error}");
    for carried in [
        "assets/lander/sounds/crash.WAV",
        "assets/CREDITS.txt",
        "LICENSE-APACHE-2.0",
        "LICENSES/CC0.txt",
    ] {
        assert_eq!(
            fs::read(gift.join(carried)).unwrap(),
            fs::read(disk.root().join(carried)).unwrap()
        );
    }
    for line in [
        "warning: assets/lander/sounds/dock.wav: the game uses this file, but it is missing",
        "left out: assets/lander/dock.aiff: no game reads",
        "left out: assets/lander/sounds/album.wav: the file is larger than the limit",
        "left out: assets/lander/stages/idea.toml: it has an error",
        "left out: assets/defense: another game's",
    ] {
        assert!(said.contains(line), "{said}");
    }
    let notices = fs::read_to_string(gift.join("nightjar-licenses/third-party.txt")).unwrap();
    for words in ["\nwgpu v", "Mozilla Public License", "SIL OPEN FONT LICENSE"] {
        assert!(notices.contains(words), "{words}");
    }
    assert_eq!(ran(Command::new(gift.join("nightjar")).arg("check")).0, 0);
}

#[test]
fn the_editor_shows_what_an_export_left_out() {
    let disk = Scratch::shipped();
    disk.write("assets/lander/head.psd", "layers");
    let mut rig = Rig::of::<LanderTools>(&disk);
    rig.menu("File", "Export…");
    rig.click("Export");
    assert!(rig.shows("left out: assets/lander/head.psd"));
}

/// Runs a command with no room for a file of more than a few kilobytes.
fn on_a_full_disk(disk: &Scratch, command: &str) -> Ran {
    let script = format!("trap '' XFSZ; ulimit -f 8; exec \"$0\" {command}");
    ran(Command::new("sh").args(["-c", &script, NIGHTJAR]).current_dir(disk.root()))
}

#[test]
fn a_folder_that_could_not_be_written_is_as_it_was_and_can_be_tried_again() {
    for (command, exists) in [(EXPORT, false), (EXPORT, true), ("new ../gift", false)] {
        let (disk, gift) = (Scratch::shipped(), "gift");
        if exists {
            fs::create_dir(disk.home().join(gift)).unwrap();
        }
        let before = names_in(disk.home());
        let Ran(status, _, error) = on_a_full_disk(&disk, command);
        assert!(status == 1 && error.contains("could not be written"), "{error}");
        assert_eq!(names_in(disk.home()), before);
        assert_eq!(run(&disk, command).0, 0);
    }
}

#[test]
fn it_replaces_an_earlier_export_whole_unless_something_in_that_has_changed() {
    let disk = Scratch::shipped();
    let gift = disk.home().join("gift");
    assert_eq!(run(&disk, "export defense ../gift").0, 0);
    assert_eq!(on_a_full_disk(&disk, EXPORT).0, 1);
    assert!(gift.join("assets/defense/rules.toml").exists());
    fs::write(gift.join(".DS_Store"), "seen in Finder").unwrap();
    assert_eq!(run(&disk, EXPORT).0, 0);
    assert_eq!(names_in(&gift.join("assets")), ["identity.toml", "lander", "project.toml"]);

    for (path, what) in [("assets/lander/rules.toml", "changed"), ("notes.txt", "added")] {
        let before = fs::read(gift.join(path));
        fs::write(gift.join(path), "mine").unwrap();
        let Ran(status, _, error) = run(&disk, EXPORT);
        assert!(status == 1 && error.contains(&format!("{path} has been {what} since")), "{error}");
        assert_eq!(fs::read_to_string(gift.join(path)).unwrap(), "mine");
        fs::write(gift.join(path), before.unwrap_or_default()).unwrap();
    }
}

#[test]
fn what_publishing_does_to_its_folder_is_left_alone() {
    let disk = Scratch::shipped();
    let gift = disk.home().join("gift");
    let theirs = [".git/HEAD", ".nojekyll", "CNAME", "gift.zip"];
    fs::create_dir_all(gift.join(".git")).unwrap();
    theirs.iter().for_each(|path| fs::write(gift.join(path), "mine").unwrap());
    assert_eq!(run(&disk, "export defense ../gift").0, 0);
    let start = fs::read_to_string(gift.join("start.toml")).unwrap();
    fs::write(gift.join("start.toml"), start.replace('\n', "\r\n")).unwrap();
    assert_eq!(run(&disk, EXPORT).0, 0);
    assert!(gift.join("assets/lander").is_dir());
    assert_eq!(theirs.map(|path| fs::read_to_string(gift.join(path)).unwrap()), ["mine"; 4]);
}

#[test]
fn scores_go_with_a_project_and_its_exports_wherever_they_move_and_not_to_a_new_one() {
    let disk = Scratch::shipped();
    let at = |name: &str| disk.home().join(name);
    let scores =
        |name| Scores::open(&disk.user_folders(), &Project::open(&at(name)).unwrap(), "lander");
    assert_eq!(nightjar(disk.home(), &["new", "mine"]).0, 0);
    assert_eq!(nightjar(&at("mine"), &["export", "lander", "../gift"]).0, 0);
    scores("gift").enter("factory", Some(900));

    fs::rename(at("gift"), at("present")).unwrap();
    fs::rename(at("mine"), at("ours")).unwrap();
    assert_eq!(nightjar(disk.home(), &["new", "mine"]).0, 0);
    let best = ["present", "ours", "mine"].map(|name| scores(name).best("factory").to_vec());
    assert_eq!(best, [vec![900], vec![900], vec![]]);
}

#[test]
fn a_project_from_before_identities_keeps_the_one_that_its_export_got() {
    let disk = Scratch::shipped();
    assert_eq!(run(&disk, EXPORT).0, 0);
    let id = |folder: &Path| Project::open(folder).unwrap().id();
    assert_eq!(id(&disk.move_away()), id(&disk.home().join("gift")));
}

#[test]
fn it_is_never_written_among_the_projects_own_files() {
    let disk = Scratch::shipped();
    let Ran(status, _, error) = run(&disk, "export lander assets/out/gift");
    assert!(status == 1 && !disk.root().join("assets/out").exists(), "{error}");
}
