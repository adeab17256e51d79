//! The sidebar's list of a map's roads, which picks, renames and deletes them.

use egui::{Align, Layout, Ui};
use nightjar_core::{DataFile, field};
use nightjar_editor::{
    Documents, MapAction,
    widgets::{self, NameDialog},
};

use super::{Cx, FORK, waves_file};
use crate::{MAX_ROADS, MapFile, WavesFile};

/// Which road the Road tool works on.
#[derive(Default)]
pub(super) struct Roads {
    /// The map's name, and the road's place among its [`MapFile::all_roads`].
    current: Option<(String, usize)>,
    renaming: Option<NameDialog>,
}

impl Roads {
    /// The place of the current road in the open map.
    pub(super) fn current(&self, cx: &Cx) -> usize {
        let others = cx.documents.get::<MapFile>(cx.map).map_or(0, |map| map.roads.len());
        let own = self.current.as_ref().filter(|(map, place)| map == cx.map && *place <= others);
        own.map_or(0, |(_, place)| *place)
    }

    pub(super) fn pick(&mut self, cx: &Cx, place: usize) {
        self.current = Some((cx.map.to_owned(), place));
    }

    pub(super) fn show(&mut self, ui: &mut Ui, cx: &mut Cx) {
        let Some(map) = cx.documents.get::<MapFile>(cx.map) else { return };
        widgets::section(ui, "Roads");
        let names = || map.all_roads().map(|(name, _)| name.to_owned());
        for (place, name) in names().enumerate() {
            let size = egui::vec2(ui.available_width(), ui.spacing().interact_size.y);
            ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
                ui.spacing_mut().item_spacing.x = 2.0;
                if place == 0 {
                    let add = |ui: &mut Ui| widgets::icon_button(ui, "➕", "Add a road");
                    if ui.add_enabled_ui(map.roads.len() + 1 < MAX_ROADS, add).inner.clicked() {
                        cx.pick_tool(FORK);
                    }
                } else {
                    if widgets::icon_button(ui, "✖", &format!("Delete the road {name}")).clicked()
                    {
                        delete(cx.documents, cx.map, &[place - 1]);
                        self.current = None;
                    }
                    if widgets::icon_button(ui, "✏", &format!("Rename the road {name}")).clicked()
                    {
                        let taken = names().chain(names_in_sharing_maps(cx, &name)).collect();
                        let dialog = NameDialog::new(MapAction::Rename, "road", &name, taken);
                        self.renaming = Some(dialog.with_note("The groups that take it follow."));
                    }
                }
                ui.with_layout(Layout::top_down(Align::Min), |ui| {
                    let row = widgets::list_row(ui, place == self.current(cx), &name, "");
                    if row.on_hover_text("The Road tool works on this one").clicked() {
                        self.pick(cx, place);
                        cx.selection.clear();
                    }
                });
            });
        }
        if let Some(answer) = self.renaming.as_mut().and_then(|dialog| dialog.show(ui))
            && let Some((dialog, name)) = self.renaming.take().zip(answer)
            && let Some(index) = map.roads.iter().position(|road| road.name == dialog.current())
        {
            let change = [(field!["roads", index, "name"], name.into())];
            cx.documents.set_values_and_references(&MapFile::path(cx.map), "Rename road", &change);
        }
    }
}

/// The names of the roads of each map that a renaming of the open map's `road` would reach.
fn names_in_sharing_maps(cx: &Cx, road: &str) -> Vec<String> {
    let documents = &*cx.documents;
    let takes_road = |name: &String| {
        documents.get::<WavesFile>(name).is_some_and(|waves| waves.roads().any(|it| it == road))
    };
    let waves = waves_file::name_for(documents, cx.map).filter(takes_road);
    let users = waves.map(|waves| waves_file::users(documents, &waves)).unwrap_or_default();
    let maps = users.iter().filter_map(|map| documents.get::<MapFile>(map));
    maps.flat_map(|map| map.roads.clone()).map(|road| road.name).collect()
}

fn has_road(map: &MapFile, name: &str) -> bool {
    map.all_roads().any(|(other, _)| other == name)
}

/// A name that none of the roads of `map` has.
pub(super) fn free_name(map: &MapFile) -> String {
    let mut names = (2..).map(|number| format!("road_{number}"));
    names.find(|name| !has_road(map, name)).unwrap_or_default()
}

/// Deletes the roads at `indices` of [`MapFile::roads`]. Their enemies then take the other roads in
/// turn, unless another map has the same waves and still needs the name.
pub(super) fn delete(documents: &mut Documents, map: &str, indices: &[usize]) {
    const STEP: &str = "Delete road";
    let Some(before) = documents.get::<MapFile>(map) else { return };
    let mut after = MapFile::clone(&before);
    let kept = before.roads.iter().enumerate().filter(|(index, _)| !indices.contains(index));
    after.roads = kept.map(|(_, road)| road.clone()).collect();
    // Deleting one of two roads that share a name leaves that name in use.
    let is_gone = |name: &String| has_road(&before, name) && !has_road(&after, name);
    documents.edit(map, STEP, |map: &mut MapFile| map.roads.clone_from(&after.roads));
    let Some(waves) = waves_file::name_for(documents, map) else { return };
    if waves_file::users(documents, &waves).len() == 1 {
        documents.edit(&waves, STEP, |waves: &mut WavesFile| {
            let spawns = waves.explicit.iter_mut().flat_map(|wave| &mut wave.spawns);
            for road in
                waves.groups.iter_mut().map(|it| &mut it.road).chain(spawns.map(|it| &mut it.road))
            {
                road.take_if(|name| is_gone(name));
            }
        });
    }
}
