//! What may be loose or a jump pad, and how many of those a map may have.

use std::collections::BTreeMap;

use glam::DVec3;
use nightjar_core::{Problems, field};
use nightjar_physics::BodySet;

use super::{Object, Prop, Props, crowding::Bulk};

/// The most loose objects that a map may have.
pub const MAX_LOOSE: usize = BodySet::MAX_BODIES;
/// The most jump pads that a map may have.
pub const MAX_JUMP_PADS: usize = 256;
const MAX_PARTS_OF_A_LOOSE_PROP: usize = 64;
/// Each of a heap is tested against every other until they have come apart.
const MAX_IN_ONE_PLACE: usize = 100;

/// Finds what is wrong with the keys that make each of `listed` loose or a pad. `all` start with the same props, and know their models.
pub(super) fn validate_props(listed: &Props, all: &Props, problems: &mut Problems) {
    for (index, prop) in all.props.iter().enumerate().take(listed.props.len()) {
        let at = |key: &str| field!["props", index, key];
        if prop.mass_kg.is_none() {
            for (key, value) in
                [("friction", prop.friction), ("bounce_percent", prop.bounce_percent)]
            {
                if value.is_some() {
                    problems.warn::<Props>(
                        "",
                        at(key),
                        "this counts only for a loose prop: give it a mass_kg",
                    );
                }
            }
            if prop.sound.is_some() && prop.launch_m_per_s.is_none() {
                problems.warn::<Props>("", at("sound"), "only a loose prop or a jump pad makes a sound: give it a mass_kg or a launch_m_per_s");
            }
            continue;
        }
        let parts = prop.solid_parts().count();
        let message = if prop.launch_m_per_s.is_some() {
            "a jump pad cannot be loose: remove mass_kg or launch_m_per_s".to_owned()
        } else if parts == 0 && prop.solid_model().is_none() {
            "nothing of this prop is solid, so it would fall for ever: give it a collider, or a part that is not trim".to_owned()
        } else if parts > MAX_PARTS_OF_A_LOOSE_PROP {
            format!(
                "this prop has {parts} solid parts, and the limit for a loose one is {MAX_PARTS_OF_A_LOOSE_PROP}: make some trim"
            )
        } else {
            continue;
        };
        problems.error::<Props>("", at("mass_kg"), message);
    }
}

/// Counts a map's loose objects and jump pads.
#[derive(Default)]
pub(super) struct LooseCount {
    loose: usize,
    pads: usize,
    /// The loose ones of about one size in each cube that is about as large, and where the first is.
    heaps: BTreeMap<(i32, [i32; 3]), (usize, [f64; 2])>,
}

impl LooseCount {
    pub(super) fn add(&mut self, object: &Object, prop: &Prop, bulk: &Bulk) {
        self.pads += usize::from(prop.launch_m_per_s.is_some());
        if prop.mass_kg.is_none() {
            return;
        }
        self.loose += 1;
        let size =
            libm::ilogb((bulk.reach_m * DVec3::from(object.scale)).max_element().max(0.01)) + 1;
        let foot = DVec3::new(
            object.at_m[0],
            object.y_m.or(object.above_m).unwrap_or(0.0),
            object.at_m[1],
        );
        let cube = (foot / libm::ldexp(1.0, size)).round().as_ivec3().to_array();
        self.heaps.entry((size, cube)).or_insert((0, object.at_m)).0 += 1;
    }

    /// What is past its limit, if anything is.
    pub(super) fn fault(&self) -> Option<String> {
        let Self { loose, pads, .. } = *self;
        if loose > MAX_LOOSE {
            return Some(format!(
                "{loose} objects are loose, and the limit is {MAX_LOOSE}: remove some, or use a prop with no mass_kg"
            ));
        }
        if pads > MAX_JUMP_PADS {
            return Some(format!(
                "{pads} objects are jump pads, and the limit is {MAX_JUMP_PADS}: remove some"
            ));
        }
        let (count, [x, z]) = self.heaps.values().find(|(count, _)| *count > MAX_IN_ONE_PLACE)?;
        Some(format!(
            "{count} loose objects start in one place, at [{x:.0}, {z:.0}], and the limit is {MAX_IN_ONE_PLACE}: spread or remove some"
        ))
    }
}
