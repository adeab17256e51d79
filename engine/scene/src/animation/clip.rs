//! Keyframes.

use glam::Vec4;

use super::rotation;

/// One animation, which Blender calls an action.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Clip {
    /// What it is played by.
    pub name: String,
    /// What it moves.
    pub channels: Vec<Channel>,
}

impl Clip {
    /// The time of its last key.
    pub fn length_s(&self) -> f32 {
        self.channels.iter().filter_map(|it| it.times_s.last().copied()).fold(0.0, f32::max)
    }
}

/// The keys of one property of one node.
#[derive(Clone, Debug, PartialEq)]
pub struct Channel {
    /// The node's index in the rig.
    pub node: usize,
    /// What of it changes.
    pub property: Property,
    /// How it gets from key to key.
    pub interpolation: Interpolation,
    /// The keys' times, rising. There is at least one.
    pub times_s: Vec<f32>,
    /// A value for each key. A cubic one has three: the slope before it, its value and the slope after.
    pub values: Vec<Vec4>,
}

/// What a channel changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Property {
    /// The node's place, in the first three numbers.
    Translation,
    /// Its rotation, as a quaternion.
    Rotation,
    /// Its scale, in the first three numbers.
    Scale,
}

/// How a value gets from one key to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Interpolation {
    /// It jumps.
    Step,
    /// At an even speed.
    Linear,
    /// Along a Hermite spline.
    Cubic,
}

impl Channel {
    pub(super) fn sample(&self, time_s: f32) -> Vec4 {
        let after = self.times_s.partition_point(|key_s| *key_s <= time_s);
        let (from, to) = (after.saturating_sub(1), after.min(self.times_s.len() - 1));
        let span_s = self.times_s[to] - self.times_s[from];
        let t = if span_s > 0.0 { (time_s - self.times_s[from]) / span_s } else { 0.0 };
        let values = &self.values;
        match (self.interpolation, self.property) {
            (Interpolation::Step, _) => values[from],
            (Interpolation::Linear, Property::Rotation) => {
                rotation(values[from]).slerp(rotation(values[to]), t).into()
            }
            (Interpolation::Linear, _) => values[from].lerp(values[to], t),
            (Interpolation::Cubic, _) => {
                let eased = values[3 * from + 1].lerp(values[3 * to + 1], t * t * (3.0 - 2.0 * t));
                let slopes = values[3 * from + 2] * (1.0 - t) - values[3 * to] * t;
                eased + slopes * (span_s * t * (1.0 - t))
            }
        }
    }
}
