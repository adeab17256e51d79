//! What the editor's 3D viewport needs to know.

use std::collections::BTreeMap;

use nightjar_core::Parsed;
use nightjar_editor::ObjectList;
use nightjar_editor::viewport3d::{Level3d, LooseObjects, Tools3d};
use nightjar_physics::CollisionWorld;
use nightjar_scene::{Model, ModelInstance, Placement};

use crate::{data::Map, data::Models, rules::State, rules::World, view::HarvestView};

/// Picking, gizmos, snapping, placing and scattering.
pub type HarvestTools = Tools3d<Island>;

/// The game's maps, as the editor sees them.
pub struct Island;

impl Level3d for Island {
    type View = HarvestView;
    type Map = Map;

    const LISTS: &'static [ObjectList] = &[
        ObjectList::new("props").with_model("model"),
        ObjectList::new("apples"),
        ObjectList::new("starts"),
        ObjectList::new("pumpkins"),
        ObjectList::new("pens"),
        ObjectList::new("lifts"),
    ];

    fn models(files: &Parsed, list: &str) -> Vec<Model> {
        let Some((models, _)) = Models::with_files(files) else { return Vec::new() };
        match list {
            "props" => models.props.clone(),
            "pumpkins" => vec![Model { name: "pumpkin".into(), parts: models.pumpkin.clone() }],
            "pens" => vec![Model { name: "pen".into(), parts: models.pen.clone() }],
            "apples" => vec![Model { name: "apple".into(), parts: models.apple.clone() }],
            _ => Vec::new(),
        }
    }

    fn model_files(files: &Parsed, list: &str) -> BTreeMap<String, ModelInstance> {
        Models::with_files(files).filter(|_| list == "props").map(|it| it.1).unwrap_or_default()
    }

    fn collision(world: &World) -> &CollisionWorld {
        &world.collision
    }

    fn placements<'a>(world: &'a World, list: &str) -> Option<&'a [Placement]> {
        (list == "props").then_some(&world.props)
    }

    fn loose<'a>(world: &'a World, state: &'a State) -> Option<LooseObjects<'a>> {
        Some(LooseObjects { list: "pumpkins", set: &world.pumpkins, bodies: &state.pumpkins })
    }
}
