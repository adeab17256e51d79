//! A new game's `Cargo.toml`, from its example's and the workspace's.

use toml_edit::{DocumentMut, InlineTable, Item, TableLike, Value};

use super::Engine;

const WORKSPACE: &str = include_str!("../../../../Cargo.toml");
const TEMPLATE: &str = include_str!("../../templates/manifest.toml");

/// The crates that a tick spends its time in, by the dependency that brings them. Cargo warns of one that is absent.
const OPTIMISED: [(&str, &[&str]); 2] = [
    ("nightjar-core", &["nightjar-core"]),
    ("nightjar-physics", &["nightjar-physics", "parry3d", "rapier3d"]),
];

pub(super) fn write(name: &str, example: &str, engine: &Engine) -> String {
    let [mut manifest, example, workspace] = [TEMPLATE, example, WORKSPACE]
        .map(|text| text.parse::<DocumentMut>().expect("our own manifest"));
    let workspace = &workspace["workspace"];
    manifest["package"]["name"] = name.into();
    for key in ["edition", "rust-version"] {
        manifest["package"][key] = workspace["package"][key].clone();
    }
    for (dependency, own) in example["dependencies"].as_table().into_iter().flatten() {
        let shared = &workspace["dependencies"][dependency];
        let mut keys = match shared.get("path").and_then(Item::as_str) {
            Some(folder) => engine.dependency(folder),
            None => values(shared.as_table_like()).collect(),
        };
        keys.extend(values(own.as_table_like()).filter(|(key, _)| *key != "workspace"));
        InlineTable::fmt(&mut keys);
        manifest["dependencies"][dependency] = keys.into();
    }
    for (dependency, crates) in OPTIMISED {
        if example["dependencies"].get(dependency).is_some() {
            for name in crates {
                let level = InlineTable::from_iter([("opt-level", 2)]);
                manifest["profile"]["dev"]["package"][name] = level.into();
            }
        }
    }
    manifest.to_string()
}

fn values(table: Option<&dyn TableLike>) -> impl Iterator<Item = (&str, Value)> {
    let items = table.into_iter().flat_map(TableLike::iter);
    items.filter_map(|(key, item)| Some((key, item.as_value()?.clone())))
}
