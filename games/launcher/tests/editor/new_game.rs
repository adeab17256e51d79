//! `nightjar new --game`. `scripts/new-games` builds and runs what it writes, which takes minutes.

use std::{fs, path::Path, process::Command};

use nightjar_testkit::Scratch;
use toml_edit::DocumentMut;

use crate::program::{NIGHTJAR, Ran, ran};

/// With no cargo to be found, so that nothing is fetched.
fn new(folder: &Path, arguments: &str) -> Ran {
    ran(Command::new(NIGHTJAR)
        .arg("new")
        .args(arguments.split(' '))
        .env("PATH", "")
        .current_dir(folder))
}

fn read(folder: &Path, path: &str) -> String {
    fs::read_to_string(folder.join(path)).unwrap_or_else(|_| panic!("there is no {path}"))
}

#[test]
fn a_new_game_has_its_own_name_and_needs_only_our_crates_serde_and_schemars() {
    for (flag, example, file) in
        [("", "moths", "rules.toml"), (" --3d", "harvest", "maps/home.toml")]
    {
        let scratch = Scratch::shipped();
        let made = new(
            scratch.home(),
            &format!("mine --game night-garden{flag} --engine git@example.org:us/nightjar.git"),
        );
        assert_eq!(made.0, 0, "{made:?}");
        let root = &scratch.home().join("mine");
        let manifest: DocumentMut = read(root, "Cargo.toml").parse().unwrap();
        assert_eq!(manifest["package"]["name"].as_str(), Some("night-garden"));
        for (name, keys) in manifest["dependencies"].as_table().unwrap() {
            let is_ours = keys.get("git").and_then(|url| url.as_str())
                == Some("ssh://git@example.org/us/nightjar.git");
            assert!(is_ours || ["serde", "schemars"].contains(&name), "{name}");
        }
        assert_eq!(
            read(root, &format!("assets/night-garden/{file}")),
            read(Path::new("../../examples"), &format!("{example}/assets/{example}/{file}"))
        );
        assert!(read(root, "src/data.rs").contains("const NAME: &'static str = \"night-garden\";"));
        assert!(
            read(root, "src/view.rs").contains("const TITLE: &'static str = \"Night garden\";")
        );
        for path in ["src/main.rs", "src/data.rs", "tests/game.rs", ".taplo.toml", "README.md"] {
            let text = read(root, path);
            assert!(
                !text.contains(&format!("{example}::")) && !text.contains(&format!("/{example}/")),
                "{path}: {text}"
            );
        }
        assert!(read(root, ".schemas/night-garden/rules.json").contains("speed_m_per_s"));
        assert!(
            read(root, ".gitignore").contains("/target")
                && read(root, "Cargo.lock").contains("name = \"wgpu\"")
        );
    }
}

#[test]
fn a_checkout_as_the_engine_gives_paths_that_exist() {
    let (scratch, checkout) = (Scratch::shipped(), fs::canonicalize("../..").unwrap());
    let mut command = Command::new(NIGHTJAR);
    command.args(["new", "mine", "--game", "mine", "--3d", "--engine"]).arg(checkout);
    assert_eq!(ran(command.env("PATH", "").current_dir(scratch.home())).0, 0);
    let manifest: DocumentMut = read(scratch.home(), "mine/Cargo.toml").parse().unwrap();
    let editor = &manifest["dependencies"]["nightjar-editor"];
    assert!(
        read(Path::new(editor["path"].as_str().unwrap()), "Cargo.toml")
            .contains("name = \"nightjar-editor\"")
    );
    assert_eq!(
        (editor["optional"].as_bool(), editor["features"][0].as_str()),
        (Some(true), Some("3d"))
    );
}

#[test]
fn a_name_or_an_engine_that_cannot_work_is_a_usage_error_and_nothing_is_written() {
    let scratch = Scratch::shipped();
    for (arguments, reason) in [
        ("--game Orchard --engine https://example.org/n", "use only a to z"),
        ("--game 3d --engine https://example.org/n", "start with a letter"),
        ("--game ../up --engine https://example.org/n", "start with a letter"),
        ("--game serde --engine https://example.org/n", "keeps that name"),
        ("--game assets --engine https://example.org/n", "keeps that name"),
        ("--game con --engine https://example.org/n", "keeps that name"),
        (
            "--game orchard --engine nowhere",
            "neither the folder of a Nightjar checkout nor a git URL",
        ),
        ("--game orchard --engine .", "neither the folder"),
        ("--3d", "--game <NAME>"),
    ] {
        let Ran(status, _, error) = new(scratch.home(), &format!("mine {arguments}"));
        assert!(status == 2 && error.contains(reason), "{arguments}: {error}");
        assert!(!scratch.home().join("mine").exists());
    }
}

#[test]
fn the_tutorials_changes_fit_the_projects_that_it_starts_from() {
    let tutorial = read(Path::new("../../docs"), "adding-a-game.md");
    let (deep, flat) = tutorial.split_once("\n## A 2D game").unwrap();
    for (part, arguments, last_change) in
        [(deep, "orchard --3d", "\"bounces\""), (flat, "night-garden", "tuning.lamps")]
    {
        let scratch = Scratch::shipped();
        assert_eq!(
            new(scratch.home(), &format!("mine --engine https://example.org/n --game {arguments}"))
                .0,
            0
        );
        let root = &scratch.home().join("mine");
        for block in part.split("```diff\n").skip(1) {
            let patch = block.split_once("```").unwrap().0;
            fs::write(root.join("step.diff"), patch).unwrap();
            let applied =
                ran(Command::new("git").args(["apply", "-p0", "step.diff"]).current_dir(root));
            assert_eq!(applied.0, 0, "{applied:?} in\n{patch}");
        }
        assert!(read(root, "src/rules.rs").contains(last_change));
    }
}
