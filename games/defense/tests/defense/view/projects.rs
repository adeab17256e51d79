//! Projects whose values no tuning of the shipped game can change.

use std::path::Path;

use nightjar_core::{Files, Project};
use nightjar_testkit::edited;

pub(super) const RULES: &str = "assets/defense/rules.toml";
pub(super) const MAP: &str = "assets/defense/maps/homelab.toml";
pub(super) const WAVES: &str = "assets/defense/waves/standard.toml";

/// `files`, with those of the project at `root` over them.
pub(super) fn under(mut files: Files, root: &str) -> Files {
    let project = Project::open(Path::new(root)).expect("a project");
    for (path, bytes) in project.files().readable().filter(|(path, _)| path.contains("/defense/")) {
        files.insert(path, bytes.clone());
    }
    files
}

/// The game as it was before it had a look, behaviours or campaigns.
pub(super) fn first_release() -> Files {
    under(Files::default(), "../../editor/tests/format-1/project")
}

/// That with sprites, sounds and colours.
pub(super) fn themed() -> Files {
    under(first_release(), "../../editor/tests/format-1-look")
}

/// `files` with more `keys` for the tower or the enemy called `name`.
pub(super) fn with_keys(files: &Files, name: &str, keys: &str) -> Files {
    let line = format!("name = {name:?}\n");
    edited(files, RULES, &line, &format!("{line}{keys}\n"))
}

/// `files` with `text` at the end of the file at `path`, which need not exist.
pub(super) fn appended(files: &Files, path: &str, text: &str) -> Files {
    let mut longer = files.clone();
    longer.insert(path, format!("{}\n{text}\n", files.text(path).unwrap_or_default()));
    longer
}

/// `files` with one more kind of tower, whose title is its name.
pub(super) fn with_tower(files: &Files, name: &str, keys: &str) -> Files {
    let figures = "price = 10\ndamage = 2.0\nrange_cells = 2.5\ncooldown_s = 1.0";
    let look = "shape = \"circle\"\ncolor = \"#808080\"";
    appended(
        files,
        RULES,
        &format!("[[towers]]\nname = {name:?}\ntitle = {name:?}\n{figures}\n{look}\n{keys}"),
    )
}

/// Nine towers and four enemies that have every behaviour, in a campaign that one wave wins.
pub(super) fn with_everything(files: &Files) -> Files {
    let single = "attack = { kind = \"single\" }";
    let effect = |effect: &str| format!("{single}\non_hit = [{{ {effect} }}]");
    let towers = [
        ("Nettle", effect("kind = \"poison\", damage_per_s = 4.0, duration_s = 3.0")),
        ("Vine", effect("kind = \"chain\", jumps = 2, range_cells = 1.5, damage_factor = 0.5")),
        ("Bell", effect("kind = \"stun\", duration_s = 0.9") + "\nhits = \"ground\""),
        ("Kite", format!("{single}\nhits = \"air\"\nupgrades = {{ max_level = 5 }}")),
        ("Lamp", "attack = { kind = \"aura\", damage_factor = 1.5 }".into()),
        ("Oak", format!("{single}\naim = \"strongest\"")),
    ];
    let files =
        towers.iter().fold(files.clone(), |files, (name, keys)| with_tower(&files, name, keys));
    let files = with_keys(&files, "scanner", "flying = true");
    let files =
        with_keys(&files, "ransomware", "armor = 3.0\nsplits = { into = \"ddos\", count = 2 }");
    let spawns = "{ enemy = \"bug\", count = 2 }, { enemy = \"scanner\", count = 3 }, { enemy = \"ransomware\", count = 1 }";
    let files = appended(&files, WAVES, &format!("[[explicit]]\nwave = 1\nspawns = [{spawns}]"));
    let files = edited(&files, WAVES, "waves_to_win = 20", "waves_to_win = 1");
    appended(
        &files,
        "assets/defense/campaigns/tour.toml",
        "title = \"Tour\"\nmaps = [\"homelab\", \"server-room\"]",
    )
}
