//! Skeletons, and the clips that move them. Only the picture uses these: rules see a model at rest.

mod animator;
mod clip;

pub use animator::{Animator, ClipTime};
pub use clip::{Channel, Clip, Interpolation, Property};
use glam::{Affine3A, Quat, Vec3, Vec4};

/// A tree of nodes, the joints that vertices hang on, and the clips that move the nodes.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Rig {
    /// Each comes after its parent.
    pub nodes: Vec<Node>,
    /// What a vertex's joints count.
    pub joints: Vec<Joint>,
    /// Its clips.
    pub clips: Vec<Clip>,
}

/// A bone, or any other part that can be moved.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Node {
    /// What Blender calls it.
    pub name: String,
    /// The index of the node that carries it.
    pub parent: Option<usize>,
    /// Where it is in that node while no clip moves it.
    pub rest: Transform,
}

/// How vertices follow a node.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Joint {
    /// The node's index.
    pub node: usize,
    /// Takes a vertex into that node's space: its inverse bind matrix.
    pub node_from_mesh: Affine3A,
}

/// A scale, then a rotation, then a move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Transform {
    /// The move.
    pub translation: Vec3,
    /// The rotation.
    pub rotation: Quat,
    /// The scale.
    pub scale: Vec3,
}

impl Default for Transform {
    fn default() -> Self {
        Self { translation: Vec3::ZERO, rotation: Quat::IDENTITY, scale: Vec3::ONE }
    }
}

impl Transform {
    /// It as a matrix.
    pub fn matrix(&self) -> Affine3A {
        Affine3A::from_scale_rotation_translation(self.scale, self.rotation, self.translation)
    }

    /// The transform that is `share` of the way to `other`.
    fn blend(self, other: Self, share: f32) -> Self {
        Self {
            translation: self.translation.lerp(other.translation, share),
            rotation: self.rotation.slerp(other.rotation, share),
            scale: self.scale.lerp(other.scale, share),
        }
    }

    fn set(&mut self, property: Property, value: Vec4) {
        match property {
            Property::Translation => self.translation = value.truncate(),
            Property::Rotation => self.rotation = rotation(value),
            Property::Scale => self.scale = value.truncate(),
        }
    }
}

/// The rotation nearest to four numbers.
pub(crate) fn rotation(xyzw: Vec4) -> Quat {
    Quat::from_vec4(xyzw.normalize_or(Vec4::W))
}

impl Rig {
    /// The clip called `name`.
    pub fn clip(&self, name: &str) -> Option<&Clip> {
        self.clips.iter().find(|clip| clip.name == name)
    }

    /// What each joint does to its vertices, in a blend of clips. If their weights come to less than
    /// 1, the rest pose has the remainder. A clip that it lacks is passed over.
    pub fn pose(&self, playing: &[ClipTime]) -> Vec<Affine3A> {
        let rest = || self.nodes.iter().map(|node| node.rest).collect::<Vec<_>>();
        let known = playing.iter().filter(|it| it.weight > 0.0);
        let known = known.filter_map(|it| Some((it, self.clip(&it.clip)?)));
        let mut total = (1.0 - known.clone().map(|(it, _)| it.weight).sum::<f32>()).max(0.0);
        let mut blended = rest();
        for (playing, clip) in known {
            let (mut posed, time_s) = (rest(), playing.time_in(clip.length_s()));
            for channel in &clip.channels {
                posed[channel.node].set(channel.property, channel.sample(time_s));
            }
            total += playing.weight;
            for (so_far, next) in blended.iter_mut().zip(posed) {
                *so_far = so_far.blend(next, playing.weight / total);
            }
        }
        let mut in_model: Vec<Affine3A> = Vec::with_capacity(blended.len());
        for (node, own) in self.nodes.iter().zip(blended) {
            in_model
                .push(node.parent.map_or(own.matrix(), |parent| in_model[parent] * own.matrix()));
        }
        self.joints.iter().map(|joint| in_model[joint.node] * joint.node_from_mesh).collect()
    }
}
