//! Words and sounds' levels in the editor, on the command line, in exports and online.

use std::{fs, path::Path};

use egui::Key;
use egui_kittest::kittest::Queryable;
use nightjar_app::{Launch, coverage};
use nightjar_core::{Project, ProjectId, Scores, UserFolders};
use nightjar_defense::{DefenseView, tools::DefenseTools};
use nightjar_testkit::{Scratch, shipped, wait_until};

use crate::{
    player::Window,
    program::{Ran, problems, run},
    rig::Rig,
};

const FROZEN: &str = "../../editor/tests/format-1-words";
const WORDS: &str = "assets/defense/words.toml";
const SOUNDS: &str = "assets/defense/sounds.toml";

fn without_either() -> Scratch {
    let mut files = shipped();
    [WORDS, SOUNDS].into_iter().for_each(|path| files.remove(path));
    Scratch::of(&files)
}

fn with_frozen() -> Scratch {
    let disk = Scratch::shipped();
    for path in [WORDS, SOUNDS] {
        disk.write(path, fs::read(format!("{FROZEN}/{path}")).unwrap());
    }
    disk
}

#[test]
fn the_shipped_files_hold_every_word_and_sound_as_the_games_have_them() {
    let disk = Scratch::shipped();
    for game in ["defense", "lander", "paintball"] {
        let path = format!("assets/{game}/words.toml");
        let shipped = disk.read(&path);
        fs::remove_file(disk.root().join(&path)).unwrap();
        assert_eq!(run(&disk, &format!("words {game}")).0, 0);
        assert!(disk.read(&path) == shipped, "delete {path}, and run `nightjar words {game}`");
        let Ran(_, said, _) = run(&disk, &format!("sounds {game}"));
        assert!(said.contains("is complete"), "run `nightjar sounds {game}`");
    }
}

#[test]
fn frozen_words_and_wins_are_read_whole() {
    let disk = with_frozen();
    assert_eq!(problems(&disk), [""; 0]);
    disk.write(
        ProjectId::PATH,
        fs::read("../../editor/tests/format-1-moving/identity.toml").unwrap(),
    );
    let scores =
        Scores::open(&UserFolders::at(&Path::new(FROZEN).join("user")), &disk.open(), "defense");
    assert_eq!(
        ["homelab", "loopback", "server-room"].map(|map| scores.stars(map)),
        [Some(2), Some(0), None]
    );

    let mut window = Window::launch::<DefenseView>(disk, Launch::default());
    assert!(["Oblężony ogród", "Graj", "Najpierw wygraj: "].iter().all(|text| window.shows(text)));
    window.click("Settings");
    assert!(window.shows("Głośność"));
}

#[test]
fn the_command_keeps_what_was_changed_and_leaves_a_broken_file_alone() {
    let disk = with_frozen();
    assert_eq!(run(&disk, "words defense").0, 0);
    let whole = disk.read(WORDS);
    assert!(whole.contains("\nplay = \"Graj\"\n") && whole.contains("\nresume = \"Resume\"\n"));
    disk.replace(WORDS, "\nplay =", "\nplya =");
    for (command, expected) in [("words defense", 1), ("check", 0)] {
        let Ran(status, out, error) = run(&disk, command);
        assert!(status == expected && (out + &error).contains("did you mean `play`?"), "{command}");
    }
    disk.replace(WORDS, "\nplya = \"Graj\"", "\nplay = 7");
    let broken = disk.read(WORDS);
    for command in ["words defense", "check", "export defense ../gift"] {
        let Ran(status, out, error) = run(&disk, command);
        assert!(status == 1 && (out + &error).contains("must be text in quotes"), "{command}");
    }
    assert_eq!(disk.read(WORDS), broken);
    assert_eq!(run(&disk, "sim defense --seeds 1").0, 0);
}

#[test]
fn an_export_carries_both_files() {
    let disk = with_frozen();
    assert_eq!(run(&disk, "export defense ../gift").0, 0);
    let export = Project::open(&disk.home().join("gift")).unwrap();
    assert!(
        [WORDS, SOUNDS].iter().all(|path| export.files().text(path).unwrap() == disk.read(path))
    );
}

#[test]
fn a_word_is_found_by_its_text_changed_in_the_running_game_and_undone() {
    let disk = without_either();
    let mut rig = Rig::of::<DefenseTools>(&disk);
    rig.menu("Edit", "Words");
    let as_made = rig.text(WORDS);
    rig.enter("Filter", "cluster def");
    rig.enter("game.title", "Garden Siege");
    assert_eq!(
        rig.text(WORDS),
        as_made.replace("title = \"Cluster Defense\"", "title = \"Garden Siege\"")
    );
    let title = |rig: &Rig| {
        let words = rig.game::<DefenseTools>().1.runner().unwrap().words();
        words.changed("game", "title").map(str::to_owned)
    };
    assert_eq!(title(&rig).as_deref(), Some("Garden Siege"));
    rig.ctrl(Key::Z);
    assert_eq!((rig.text(WORDS), title(&rig)), (as_made, None));
    rig.ctrl(Key::Z);
    assert!(rig.documents().unsaved_paths().next().is_none());
}

#[test]
fn sounds_lists_each_sound_and_an_entry_for_none_is_a_problem() {
    let disk = without_either();
    let mut rig = Rig::of::<DefenseTools>(&disk);
    rig.menu("Edit", "Sounds");
    rig.enter("Filter", "beam");
    let levels = rig.documents().parsed().tree(SOUNDS).unwrap();
    let index = levels["sounds"].as_array().unwrap().iter().position(|it| it["name"] == "beam");
    let beam = format!("sounds[{}]", index.unwrap());
    rig.click(&format!("Play {beam}"));
    assert!(rig.shows("There is no sound device."));
    rig.click(&format!("Fold {beam}"));
    rig.enter(&format!("{beam}.name"), "beams");
    assert!(rig.shows("did you mean \"beam\"?"));
}

#[test]
fn no_page_on_the_way_into_an_online_game_shows_a_word_that_the_file_cannot_change() {
    let open = || {
        let mut files = shipped();
        coverage::mask_words::<DefenseView>(&mut files);
        let mut text = files.text(WORDS).unwrap().into_owned();
        let engine = text.split_off(text.find("\n[title_menu]").unwrap());
        let keys = [
            "host",
            "join",
            "start_hosting",
            "stop_hosting",
            "connect",
            "address",
            "create_room",
            "join_room",
            "password",
            "its_password",
            "i_am_ready",
        ];
        let number = |text: String, (number, key)| {
            text.replacen(&format!("\n{key} = \""), &format!("\n{key} = \"#{number}\" # "), 1)
        };
        files.insert(WORDS, text + &keys.into_iter().enumerate().fold(engine, number));
        let mut launch = Launch::default();
        launch.name = Some("지수".into());
        Window::launch::<DefenseView>(Scratch::of(&files), launch)
    };
    let assert_masked = |window: &mut Window| {
        window.0.run_steps(3);
        let mut texts = coverage::painted_texts(&window.0.output().shapes);
        texts.retain(|text| !text.starts_with("127.0.0.1:"));
        assert_eq!(coverage::unmasked(&texts, &["ws://", "/fps", "Homelab"]), [""; 0]);
    };
    let (mut host, mut guest) = (open(), open());
    host.click("#0");
    assert_masked(&mut host);
    host.click("#2");
    host.type_in("#8", "1");
    assert_masked(&mut host);
    host.click("#6");
    host.wait_for("#10");
    assert_masked(&mut host);

    let url = host.0.get_by_label_contains("127.0.0.1:").value().unwrap();
    guest.click("#1");
    assert_masked(&mut guest);
    guest.type_in("#5", &url);
    guest.click("#4");
    guest.click("#7");
    guest.type_in("#9", "2");
    guest.click("#7");
    guest.wait_for("§§§§§ §§§§§§§§.");
    assert_masked(&mut guest);
    drop(host);
    wait_until("the host's goodbye", || !guest.shows("#7"));
    assert_masked(&mut guest);
}

#[test]
fn the_inspector_makes_an_optional_file_of_the_games_own() {
    const LOOK: &str = "assets/defense/look.toml";
    let mut files = shipped();
    files.remove(LOOK);
    let disk = Scratch::of(&files);
    let mut rig = Rig::of::<DefenseTools>(&disk);
    rig.menu("All files", "Make look.toml");
    assert!(rig.documents().parsed().parses(LOOK) && rig.shows("Road width"));
}
