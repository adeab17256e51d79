//! Making a prop of what stands on a map, and breaking one apart again.

use glam::{DQuat, DVec3, EulerRot, Vec3Swizzles};
use nightjar_core::Color;
use nightjar_editor::tidy;
use nightjar_paintball_rules::data::{
    Light, MAX_BLOCKS, MAX_IN_A_PROP, MAX_MAP_LIGHTS, MAX_OBJECTS, MAX_PROPS, Map, Object, Prop,
    PropCollider, Props,
};
use nightjar_scene::{ObjectRef, Part, Placement};

/// A new prop's foot is on this grid, so that its copies line up with what is built beside them.
const FOOT_STEP_M: f64 = 0.5;

/// Why a prop cannot be made or broken apart.
#[derive(Debug, thiserror::Error)]
pub(super) enum Refusal {
    #[error("A prop needs at least one block or object.")]
    NoParts,
    #[error("That is {0} {1}, and a prop can have at most {MAX_IN_A_PROP}.")]
    TooLarge(usize, &'static str),
    #[error("There can be at most {0} {1}.")]
    Full(usize, &'static str),
    #[error("A block is from {} m to {} m long, and a part of this copy is not: scale it first.", Part::SIZE_M.0, Part::SIZE_M.1)]
    OutOfSize,
    #[error("There is no prop called {0:?}.")]
    Unknown(String),
    #[error(
        "The prop {0} is a model, which has no blocks. Export the selection to join it with others in Blender."
    )]
    Modelled(String),
}

/// Parts and lights, where they are in the world.
#[derive(Default)]
struct Pieces {
    parts: Vec<Part>,
    lights: Vec<Light>,
}

/// Where the viewport has an object of the map.
type Placed<'a> = &'a dyn Fn(ObjectRef) -> Option<Placement>;

impl Pieces {
    fn of(
        map: &Map,
        props: &Props,
        objects: &[ObjectRef],
        placed: Placed<'_>,
    ) -> Result<Self, Refusal> {
        let mut pieces = Self::default();
        for &object in objects {
            match (object.list, map.objects.get(object.index).zip(placed(object))) {
                (Map::BLOCKS, _) => pieces.parts.extend(map.blocks.get(object.index)),
                (Map::LIGHTS, _) => pieces.lights.extend(map.lights.get(object.index)),
                (Map::OBJECTS, Some((Object { prop, tint, .. }, placement))) => {
                    let prop = props.get(prop).ok_or_else(|| Refusal::Unknown(prop.clone()))?;
                    // Parts that a model is drawn in place of are still its shape.
                    if prop.model.is_some() && prop.collider != Some(PropCollider::Parts) {
                        return Err(Refusal::Modelled(prop.name.clone()));
                    }
                    pieces.parts.extend(
                        prop.parts.iter().map(|part| part_in_world(part, &placement, *tint)),
                    );
                    pieces
                        .lights
                        .extend(prop.all_lights().map(|light| light_in_world(light, &placement)));
                }
                _ => {}
            }
        }
        let fits = |part: &Part| {
            part.size_m.iter().all(|it| (Part::SIZE_M.0..=Part::SIZE_M.1).contains(it))
        };
        if pieces.parts.iter().all(fits) { Ok(pieces) } else { Err(Refusal::OutOfSize) }
    }
}

/// Replaces `objects` by one copy of a new prop called `name`, which is the map's last object then.
/// `ground_m` gives the ground's height at an x and z. `props` are the file's, and `all` have the models too.
pub(super) fn make(
    map: &mut Map,
    (props, all): (&mut Props, &Props),
    objects: &[ObjectRef],
    name: &str,
    placed: Placed<'_>,
    ground_m: &dyn Fn([f64; 2]) -> f64,
) -> Result<(), Refusal> {
    let Pieces { mut parts, mut lights } = Pieces::of(map, all, objects, placed)?;
    let bounds = parts.iter().map(|part| part.solid().bounds()).reduce(|a, b| a.union(b));
    let bounds = bounds.ok_or(Refusal::NoParts)?;
    for (count, what) in [(parts.len(), "parts"), (lights.len(), "lights")] {
        if count > MAX_IN_A_PROP {
            return Err(Refusal::TooLarge(count, what));
        }
    }
    remove(map, objects);
    has_room(props.props.len() + 1, MAX_PROPS, "props")?;
    has_room(map.objects.len() + 1, MAX_OBJECTS, "objects on a map")?;

    // A foundation stays below the foot, so that a copy sits in the ground as the original does.
    let at_m = ((bounds.center().xz().as_dvec2() / FOOT_STEP_M).round() * FOOT_STEP_M)
        .to_array()
        .map(tidy);
    let y_m = tidy(ground_m(at_m).clamp(bounds.min.y.into(), bounds.max.y.into()));
    let foot = DVec3::new(at_m[0], y_m, at_m[1]);
    let places = parts
        .iter_mut()
        .map(|part| &mut part.at_m)
        .chain(lights.iter_mut().map(|light| &mut light.at_m));
    places.for_each(|at_m| *at_m = in_file(DVec3::from(*at_m) - foot));
    props.props.push(Prop { lights, parts, ..Prop::new(name) });
    map.objects.push(Object { y_m: Some(y_m), ..Object::new(name, at_m) });
    Ok(())
}

/// Replaces `objects`, which are props, by their blocks and lights, at the ends of the map's lists.
pub(super) fn break_apart(
    map: &mut Map,
    props: &Props,
    objects: &[ObjectRef],
    placed: Placed<'_>,
) -> Result<(), Refusal> {
    let Pieces { parts, lights } = Pieces::of(map, props, objects, placed)?;
    remove(map, objects);
    map.blocks.extend(parts);
    map.lights.extend(lights);
    has_room(map.blocks.len(), MAX_BLOCKS, "blocks on a map")?;
    has_room(map.lights.len(), MAX_MAP_LIGHTS, "lights on a map")
}

fn has_room(count: usize, most: usize, what: &'static str) -> Result<(), Refusal> {
    if count > most { Err(Refusal::Full(most, what)) } else { Ok(()) }
}

fn remove(map: &mut Map, objects: &[ObjectRef]) {
    fn from<T>(items: &mut Vec<T>, list: &'static str, objects: &[ObjectRef]) {
        let mut indices = 0..;
        items.retain(|_| {
            indices
                .next()
                .is_some_and(|index| objects.binary_search(&ObjectRef { list, index }).is_err())
        });
    }
    let mut objects = objects.to_vec();
    objects.sort_unstable();
    from(&mut map.objects, Map::OBJECTS, &objects);
    from(&mut map.blocks, Map::BLOCKS, &objects);
    from(&mut map.lights, Map::LIGHTS, &objects);
}

fn part_in_world(part: &Part, placement: &Placement, tint: Option<Color>) -> Part {
    let solid = placement.place(&part.solid()).tinted(tint.unwrap_or(Color::WHITE));
    let (y, x, z) = DQuat::to_euler(solid.rotation.as_dquat().normalize(), EulerRot::YXZ);
    Part {
        at_m: in_file(solid.center.as_dvec3()),
        size_m: solid.size_m.as_dvec3().to_array().map(tidy),
        turn_deg: [x, y, z].map(|angle| (angle.to_degrees() * 100.0).round() / 100.0 + 0.0),
        color: solid.color,
        ..*part
    }
}

fn light_in_world(light: &Light, placement: &Placement) -> Light {
    let at = placement.world_from_model(DVec3::from(light.at_m).as_vec3());
    Light { at_m: in_file(at.as_dvec3()), ..*light }
}

fn in_file(at_m: DVec3) -> [f64; 3] {
    at_m.to_array().map(tidy)
}
