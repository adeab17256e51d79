//! The part of the picture that follows from the map alone.

use std::{collections::BTreeSet, sync::Arc};

use glam::Vec3;
use nightjar_core::GameData;
use nightjar_paintball_rules::{
    Data, World,
    data::{Map, Props},
};
use nightjar_physics::{Pose, Terrain};
use nightjar_render::{Overlay3d, Scene, StaticProps, TerrainPaint};
use nightjar_scene::{AssetPath, ModelInstance, ObjectRef, Primitive, Solid};

/// The level snow beyond the walls reaches this far at night, which is past where the fog is complete.
const OUTSKIRTS_M: f32 = 70.0;

/// Keeps a scene's sky, ground and props in step with a world.
#[derive(Debug, Default)]
pub struct Scenery {
    inputs: Option<Inputs>,
    /// The models that cannot be drawn. A prop with one of them shows its solid parts instead.
    pub(super) absent: Vec<AssetPath>,
}

/// All that the props were made from.
#[derive(Debug)]
struct Inputs {
    map: Arc<Map>,
    props: Arc<Props>,
    models: Vec<ModelInstance>,
    absent: Vec<AssetPath>,
    terrain: Arc<Terrain>,
    hidden: BTreeSet<ObjectRef>,
    selected: BTreeSet<ObjectRef>,
    cutaway_m: Option<f32>,
}

impl Scenery {
    /// Brings `scene` up to date, without the loose props. That is free if nothing has changed.
    pub fn update(&mut self, scene: &mut Scene, world: &World, overlay: &Overlay3d) {
        scene.environment = world.map.environment();
        scene.game = Data::NAME;
        scene.asset_files.clone_from(&world.host_files);
        scene.mark_slopes_above_rad =
            overlay.steep_slopes.then_some(world.move_params.max_slope_rad);
        scene.terrain_paint = world.ground_paint.as_ref().map(|paint| TerrainPaint {
            weights: paint.0.clone(),
            materials: world.map.terrain.materials.clone(),
        });
        let terrain = world.terrain();
        let is_current = self.inputs.as_ref().is_some_and(|source| {
            Arc::ptr_eq(&source.map, &world.map)
                && (Arc::ptr_eq(&source.props, &world.props) || source.props == world.props)
                && source.models.iter().eq(world.prop_models())
                && source.absent == self.absent
                && Arc::ptr_eq(&source.terrain, terrain)
                && source.cutaway_m == overlay.cutaway_m
                && (&source.hidden, &source.selected) == (&overlay.hidden, &overlay.selected)
        });
        if is_current {
            return;
        }
        self.inputs = Some(Inputs {
            map: world.map.clone(),
            props: world.props.clone(),
            models: world.prop_models().cloned().collect(),
            absent: self.absent.clone(),
            terrain: terrain.clone(),
            hidden: overlay.hidden.clone(),
            selected: overlay.selected.clone(),
            cutaway_m: overlay.cutaway_m,
        });

        scene.terrain.update(terrain.size_m(), terrain.points(), terrain.heights_m());

        let (walls, side_m) = (&world.map.walls, world.map.size_m as f32);
        let (mut props, mut models) = (Vec::new(), Vec::new());
        let outskirts_m = OUTSKIRTS_M * (world.map.view_m() / world.map.night.fog.end_m) as f32;
        for wall in world.walls() {
            props.push(Solid {
                material: walls.finish,
                ..Solid::new(wall.primitive, wall.center, wall.size_m, walls.color)
            });
        }
        for outward in [Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z] {
            // Four strips, laid like the sails of a windmill so that none overlaps the next.
            // They start inside the walls, where a ravine cannot bare their edges.
            let (along, side_m) = (outward.cross(Vec3::Y), side_m + walls.thickness_m as f32);
            let center = (outward * (side_m + outskirts_m) + along * outskirts_m - Vec3::Y) / 2.0;
            let size_m = (outward * outskirts_m + along * (side_m + outskirts_m)).abs() + Vec3::Y;
            props.push(Solid::new(
                Primitive::Box,
                center,
                size_m,
                world.map.night.ground.snow_color,
            ));
        }
        for index in (0..world.placements.len()).filter(|&index| world.loose(index).is_none()) {
            let object = ObjectRef { list: Map::OBJECTS, index };
            let (solids, model) =
                look(world, index, Pose::of(&world.placements[index]), &self.absent);
            props.extend(overlay.shown(object, solids));
            models.extend(model.and_then(|model| overlay.shown_model(object, model)));
        }
        for (index, block) in world.map.blocks.iter().enumerate() {
            props.extend(overlay.shown(ObjectRef { list: Map::BLOCKS, index }, [block.solid()]));
        }
        scene.static_props = StaticProps::new(props, models);
    }
}

/// What is drawn of the object at `index`, when its foot is in `pose`.
pub(super) fn look<'a>(
    world: &'a World,
    index: usize,
    pose: Pose,
    absent: &[AssetPath],
) -> (impl Iterator<Item = Solid> + use<'a>, Option<ModelInstance>) {
    let model = world.model_in(index, pose);
    let is_absent =
        model.as_ref().is_some_and(|it| it.shape.is_none() && absent.contains(&it.path));
    let stand_ins = is_absent.then(|| world.solid_parts_in(index, pose));
    (world.parts_in(index, pose).chain(stand_ins.into_iter().flatten()), model)
}
