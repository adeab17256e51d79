//! The offer to scale a layout after its arena's size has changed.

use std::{
    collections::{HashMap, HashSet},
    hash::{DefaultHasher, Hash, Hasher},
};

use egui::{Align2, Area, Id, Ui, vec2};
use nightjar_editor::{plane::tidy, widgets};
use nightjar_paintball_rules::data::Map;

use super::controls::plate;
use crate::tools::{Cx, edit_map, scene::ObjectRef};

/// Knows the arena's size that each layout was made for. Layouts are known by a hash of their
/// places, so undo and redo bring the offer back or take it away, as they should.
#[derive(Debug, Default)]
pub(crate) struct Resize {
    made_for_m: HashMap<u64, f64>,
    declined: HashSet<(u64, u64)>,
    /// The documents' revision that was last seen, and the layout in it.
    seen: Option<(u64, u64)>,
}

impl Resize {
    pub(crate) fn show(&mut self, ui: &Ui, cx: &mut Cx<'_>, map: &Map) {
        let revision = cx.documents.revision();
        if cx.documents.is_in_gesture() || cx.is_blocked {
            return;
        }
        let layout =
            self.seen.filter(|seen| seen.0 == revision).map_or_else(|| layout(map), |seen| seen.1);
        self.seen = Some((revision, layout));
        let (from_m, to_m) = (*self.made_for_m.entry(layout).or_insert(map.size_m), map.size_m);
        let offer = (layout, to_m.to_bits());
        if from_m == to_m || self.declined.contains(&offer) || cx.is_playing_tool() {
            return;
        }
        let at = ui.max_rect().center_bottom() - vec2(0.0, 48.0);
        Area::new(Id::unique("scale the layout")).pivot(Align2::CENTER_BOTTOM).fixed_pos(at).show(ui, |ui| {
            plate().inner_margin(8).show(ui, |ui| {
                ui.horizontal(|ui| {
                    ui.label(format!("The arena went from {from_m} m to {to_m} m."));
                    let help = "Move every object and spawn in proportion, and stretch the waves to match";
                    if widgets::primary_button(ui, true, "Scale the layout").on_hover_text(help).clicked() {
                        edit_map(cx, "Scale the layout", |map| scale(map, to_m / from_m));
                    }
                    if ui.button("Leave it").on_hover_text("Keep everything where it stands").clicked() {
                        self.declined.insert(offer);
                    }
                });
            });
        });
    }
}

fn layout(map: &Map) -> u64 {
    let mut hasher = DefaultHasher::new();
    let places = map
        .spawns
        .iter()
        .map(|spawn| spawn.at_m)
        .chain(map.objects.iter().map(|object| object.at_m));
    places.for_each(|at_m| at_m.map(f64::to_bits).hash(&mut hasher));
    hasher.finish()
}

fn scale(map: &mut Map, factor: f64) {
    for piece in ObjectRef::all(map) {
        if let Some(mut pose) = piece.pose(map) {
            pose.at_m *= factor;
            piece.set_pose(map, pose);
        }
    }
    map.terrain.rim_m = tidy(map.terrain.rim_m * factor).min(Map::RIM_M.1);
    for layer in &mut map.terrain.layers {
        layer.wavelength_m =
            tidy(layer.wavelength_m * factor).clamp(Map::WAVELENGTH_M.0, Map::WAVELENGTH_M.1);
    }
}
