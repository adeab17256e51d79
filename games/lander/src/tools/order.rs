//! The stages' order, which `rules.toml` holds, kept in step with their files.

use std::collections::BTreeSet;

use nightjar_core::{Color, names::is_same_name};
use nightjar_editor::{Documents, MapChange, widgets};

use crate::data::{self, Slot, Stage, Tuning};

/// The stages of one set, or those of none.
pub(super) struct Shelf {
    pub(super) set: Option<usize>,
    pub(super) title: String,
    pub(super) stages: Vec<String>,
}

/// Every stage that has a file, once, broken ones included. The last shelf is for those in no set.
pub(super) fn shelves(documents: &Documents) -> Vec<Shelf> {
    let mut loose: BTreeSet<&str> = documents.parsed().names::<Stage>().collect();
    let (tuning, mut shelves) = (data::tuning(documents.parsed()), Vec::new());
    for (index, set) in tuning.iter().flat_map(|tuning| &tuning.sets).enumerate() {
        let stages =
            set.stages.iter().filter(|name| loose.remove(name.as_str())).cloned().collect();
        shelves.push(Shelf { set: Some(index), title: set.title.clone(), stages });
    }
    shelves.push(Shelf {
        set: None,
        title: "In no set".into(),
        stages: loose.into_iter().map(str::to_owned).collect(),
    });
    shelves
}

/// Takes `stage` out of its set and puts it in `set`, before the stage `before` or else last.
pub(super) fn put(
    documents: &mut Documents,
    stage: &str,
    set: Option<usize>,
    before: Option<&str>,
) {
    documents.rearrange("", "Reorder stages", |tuning: &mut Tuning| {
        let home = tuning
            .sets
            .iter_mut()
            .find(|set| set.stages.iter().any(|name| is_same_name(name, stage)));
        if let Some(home) = home {
            home.stages.retain(|name| !is_same_name(name, stage));
        }
        if let Some(set) = set.and_then(|set| tuning.sets.get_mut(set)) {
            let place = set.stages.iter().position(|name| Some(name.as_str()) == before);
            set.stages.insert(place.unwrap_or(set.stages.len()), stage.to_owned());
        }
    });
}

/// Does the game's share of a change to the stages' files.
pub(super) fn change_map(documents: &mut Documents, change: MapChange<'_>) {
    let tuning = documents.get::<Tuning>("");
    match change {
        MapChange::Create { name } => {
            documents.put(name, "Create stage", template(name, tuning.as_deref()));
            put(documents, name, tuning.and_then(|tuning| tuning.sets.len().checked_sub(1)), None);
        }
        MapChange::Duplicate { from, to } => {
            documents.edit(to, "Duplicate stage", |stage: &mut Stage| {
                stage.title = format!("{} again", widgets::shortened(&stage.title, 34));
            });
            relist(documents, from, &[from, to]);
        }
        MapChange::Rename { from, to } => relist(documents, from, &[to]),
        MapChange::Delete { name } => relist(documents, name, &[]),
    }
}

/// Puts `names` wherever a set lists `stage`.
fn relist(documents: &mut Documents, stage: &str, names: &[&str]) {
    documents.edit("", "Reorder stages", |tuning: &mut Tuning| {
        for set in &mut tuning.sets {
            if let Some(place) = set.stages.iter().position(|name| is_same_name(name, stage)) {
                set.stages.splice(place..=place, names.iter().map(|&name| name.to_owned()));
            }
        }
    });
}

/// A flat, empty stage that fits the world.
fn template(name: &str, tuning: Option<&Tuning>) -> Stage {
    let (width, height) =
        tuning.map_or((2048.0, 1536.0), |it| (it.arena.width_px, it.arena.height_px));
    let at = |across: f64, down: f64| [(width * across).round(), (height * down).round()];
    let title =
        if name.parse::<u32>().is_ok() { format!("Stage {name}") } else { widgets::in_words(name) };
    Stage {
        title,
        hint: None,
        start_px: at(0.5, 0.2604),
        fuel: None,
        gravity: None,
        decoys: 0,
        slots: [0.125, 0.375, 0.625, 0.875].map(|across| Slot::at(at(across, 0.0)[0])).into(),
        ground_px: [0.0, 0.25, 0.5, 0.75].map(|across| at(across, 0.961)).into(),
        ceiling_px: Vec::new(),
        ground_color: Color::hex(0x8fd66b),
        backdrop: "hills".into(),
        rivals: Vec::new(),
        rocks: Vec::new(),
        winds: Vec::new(),
        cans: Vec::new(),
    }
}
