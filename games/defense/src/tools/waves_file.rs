//! Choosing the open map's waves file, and making more of them.

use egui::{ComboBox, Ui};
use nightjar_core::{DataFile, names};
use nightjar_editor::{Documents, MapChange};

use super::{
    Cx,
    files::{FileMenu, Subject},
};
use crate::{Group, MapFile, Order, RulesFile, WavesFile};

const WORD: &str = "waves file";
const STANDARD: &str = "standard";

/// The name of the waves file of the map called `map`, as the file spells it.
pub(super) fn name_for(documents: &Documents, map: &str) -> Option<String> {
    Some(WavesFile::name(&crate::waves_path(documents.parsed(), map)?)?.to_owned())
}

/// The standard waves, or else whichever the project has.
pub(super) fn usual(documents: &Documents) -> String {
    let names = documents.parsed().many::<WavesFile>().into_keys();
    names.min_by_key(|name| name != STANDARD).unwrap_or(STANDARD.into())
}

/// The names of the maps that use the waves file called `name`.
pub(super) fn users(documents: &Documents, name: &str) -> Vec<String> {
    let maps = documents.parsed().many::<MapFile>().into_iter();
    maps.filter(|(_, map)| names::is_same_name(&map.waves, name)).map(|(map, _)| map).collect()
}

/// The drop-down of waves files, and their menu.
pub(super) fn picker(ui: &mut Ui, cx: &mut Cx, menu: &mut FileMenu, name: &str) {
    let all: Vec<_> = cx.documents.parsed().names::<WavesFile>().map(str::to_owned).collect();
    let users = users(cx.documents, name);
    let width = (ui.available_width() - 52.0).max(40.0);
    let picker = ComboBox::from_id_salt("waves file").selected_text(name).width(width).truncate();
    let shown = ui.allocate_ui(egui::vec2(width, ui.spacing().interact_size.y), |ui| {
        picker.height(420.0).show_ui(ui, |ui| {
            for other in &all {
                if ui.selectable_label(other == name, other).clicked() {
                    choose(cx.documents, cx.map, other);
                    ui.close();
                }
            }
        })
    });
    let tip = format!("This map's waves file. It is used by {}", users.join(", "));
    shown.inner.response.accessible_name("Waves file").on_hover_text(tip);

    let is_needed = match (users.len(), all.len()) {
        (2.., _) => Some("Another map uses it"),
        (_, ..=1) => Some("A map needs one"),
        _ => None,
    };
    let current = Some(name).filter(|name| all.iter().any(|other| other == name));
    if let Some(decision) =
        menu.show::<WavesFile>(ui, cx.documents, Subject { word: WORD, current, is_needed })
    {
        decision.carry_out::<WavesFile>(cx.documents, WORD, |documents, change| match change {
            MapChange::Create { name } => {
                documents.put(name, "New waves file", template(documents));
                choose(documents, cx.map, name);
            }
            MapChange::Duplicate { to, .. } => choose(documents, cx.map, to),
            MapChange::Rename { to, .. } => users.iter().for_each(|map| choose(documents, map, to)),
            MapChange::Delete { .. } => choose(documents, cx.map, &usual(documents)),
        });
    }
}

fn choose(documents: &mut Documents, map: &str, waves: &str) {
    documents
        .edit(map, "Choose the waves file", |map: &mut MapFile| waves.clone_into(&mut map.waves));
}

/// One of `enemy` on every wave.
pub(super) fn group_of(enemy: &str) -> Group {
    Group {
        enemy: enemy.to_owned(),
        count: 1,
        count_per_wave: 0.0,
        from_wave: 1,
        to_wave: None,
        every: 1,
        order: Order::Last,
        road: None,
    }
}

/// Ten gentle waves of the first kind of enemy.
fn template(documents: &Documents) -> WavesFile {
    let rules = documents.get::<RulesFile>("");
    let enemy =
        rules.as_ref().and_then(|rules| rules.enemies.first()).map_or("enemy", |it| &it.name);
    WavesFile {
        waves_to_win: 10,
        base_hp: 26.0,
        hp_growth: 1.15,
        first_spawn_s: 0.5,
        bonus: 20,
        bonus_per_wave: 4,
        groups: vec![Group { count: 6, count_per_wave: 1.5, ..group_of(enemy) }],
        explicit: Vec::new(),
    }
}
