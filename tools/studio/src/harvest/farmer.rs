//! The example's player: a skinned model with three clips. As glTF has it, it faces +Z.

use std::f32::consts::{PI, TAU};

use glam::{Affine3A, Quat, Vec3, Vec4};
use nightjar_scene::{Channel, Clip, Interpolation, Joint, Node, Property, Rig, Transform};

use crate::modeller::{Model, Shape, Stuff::Matt};

const SKIN: u32 = 0xe8ac80;
const SHIRT: u32 = 0xf4f0e6;
const DENIM: u32 = 0x2f6fd0;
const STRAW: u32 = 0xe8bd52;
const LEATHER: u32 = 0x5a3a22;

/// Each bone's name, its parent and where it starts.
const BONES: [(&str, Option<usize>, [f32; 3]); 9] = [
    ("Hips", None, [0.0, 0.68, 0.0]),
    ("Chest", Some(0), [0.0, 0.78, 0.0]),
    ("Head", Some(1), [0.0, 1.24, 0.0]),
    ("Arm.L", Some(1), [0.31, 1.13, 0.0]),
    ("Arm.R", Some(1), [-0.31, 1.13, 0.0]),
    ("Thigh.L", Some(0), [0.13, 0.66, 0.0]),
    ("Thigh.R", Some(0), [-0.13, 0.66, 0.0]),
    ("Shin.L", Some(5), [0.13, 0.36, 0.0]),
    ("Shin.R", Some(6), [-0.13, 0.36, 0.0]),
];
const HIPS: u16 = 0;
const CHEST: u16 = 1;
const HEAD: u16 = 2;
/// The left one. The right is the next.
const ARM: u16 = 3;
const THIGH: u16 = 5;
const SHIN: u16 = 7;
const KEYS: usize = 12;

pub(super) fn farmer() -> Model {
    let mut model = Model::default();
    // From one joint below a height to another above it.
    let bending = |low, high, y_m: f32| {
        move |at: Vec3| {
            let share = ((at.y - y_m) / 0.16 + 0.5).clamp(0.0, 1.0);
            [(low, 1.0 - share), (high, share)]
        }
    };
    let body = [
        (0.0, 0.56, DENIM),
        (0.25, 0.6, DENIM),
        (0.29, 0.78, DENIM),
        (0.28, 0.98, SHIRT),
        (0.26, 1.15, SHIRT),
        (0.0, 1.27, 0),
    ];
    model.add(
        Matt,
        [Shape::lathe(&body, 10, 0.0)
            .smooth()
            .scaled([1.0, 1.0, 0.8])
            .skinned(bending(HIPS, CHEST, 0.78))],
    );
    let basket = [
        (0.0, 0.72, 0x9a6430),
        (0.16, 0.72, 0xb47c3c),
        (0.24, 1.16, 0x7a4c24),
        (0.2, 1.16, 0x4a2c14),
        (0.0, 1.0, 0),
    ];
    let load = [[0.07, 1.14, -0.36], [-0.08, 1.13, -0.4]]
        .map(|at| Shape::ball(0.1, 6, 0xd42018).smooth().at(at));
    let carried = [
        Shape::lathe(&basket, 10, 0.35).scaled([1.0, 1.0, 0.75]).at([0.0, 0.0, -0.37]),
        Shape::cuboid([0.26, 0.16, 0.04], DENIM).at([0.0, 1.04, 0.2]),
    ];
    model.add(Matt, carried.into_iter().chain(load).map(|shape| shape.on_joint(CHEST)));
    let hat = [
        (0.0, 1.55, STRAW),
        (0.44, 1.52, STRAW),
        (0.22, 1.6, 0xb02c20),
        (0.21, 1.66, STRAW),
        (0.17, 1.78, STRAW),
        (0.0, 1.8, 0),
    ];
    let head = [
        Shape::ball(0.22, 10, SKIN).smooth().at([0.0, 1.42, 0.0]),
        Shape::ball(0.05, 6, 0xd98c64).smooth().at([0.0, 1.39, 0.22]),
        Shape::ball(0.028, 4, 0x20140c).at([0.085, 1.45, 0.195]),
        Shape::ball(0.028, 4, 0x20140c).at([-0.085, 1.45, 0.195]),
        Shape::lathe(&hat, 12, 0.12),
    ];
    model.add(Matt, head.map(|shape| shape.on_joint(HEAD)));
    for (right, side) in [(0, 1.0), (1, -1.0)] {
        let arm = [
            (0.0, -0.56, SKIN),
            (0.075, -0.49, SKIN),
            (0.055, -0.38, SKIN),
            (0.06, -0.26, SHIRT),
            (0.085, -0.26, SHIRT),
            (0.09, 0.0, SHIRT),
            (0.0, 0.08, 0),
        ];
        let arm = Shape::lathe(&arm, 7, 0.0).smooth().turned([0.0, 0.0, 12.0 * side]).at([
            0.31 * side,
            1.13,
            0.0,
        ]);
        let leg = [
            (0.085, 0.08, LEATHER),
            (0.09, 0.2, DENIM),
            (0.105, 0.2, DENIM),
            (0.105, 0.36, DENIM),
            (0.115, 0.46, DENIM),
            (0.13, 0.7, 0),
        ];
        let leg = Shape::lathe(&leg, 7, 0.0).smooth().at([0.13 * side, 0.0, 0.0]);
        let boot = Shape::cuboid([0.17, 0.11, 0.29], LEATHER).at([0.13 * side, 0.055, 0.04]);
        let (thigh, shin) = (THIGH + right, SHIN + right);
        model.add(
            Matt,
            [
                arm.on_joint(ARM + right),
                leg.skinned(bending(shin, thigh, 0.36)),
                boot.on_joint(shin),
            ],
        );
    }
    model.rig = Some(rig());
    model
}

fn rig() -> Rig {
    let start = |bone: Option<usize>| bone.map_or(Vec3::ZERO, |bone| BONES[bone].2.into());
    let node = |(name, parent, at): (&str, _, [f32; 3])| Node {
        name: name.into(),
        parent,
        rest: Transform { translation: Vec3::from(at) - start(parent), ..Transform::default() },
    };
    let joint =
        |node| Joint { node, node_from_mesh: Affine3A::from_translation(-start(Some(node))) };
    let idle = clip("Idle", 2.4, |phase| {
        (
            0.012 * phase.sin(),
            [
                0.0,
                0.03 * phase.sin(),
                -0.04 * phase.sin(),
                0.06 * phase.cos(),
                0.06 * phase.cos(),
                0.0,
                0.0,
                0.0,
                0.0,
            ],
        )
    });
    let run = clip("Run", 0.52, |phase| {
        let (swing, knee) = (phase.sin(), |phase: f32| 0.65 * (1.0 - phase.cos()));
        (
            0.05 * swing.abs() - 0.03,
            [
                0.0,
                0.22,
                -0.16,
                -swing,
                swing,
                0.85 * swing - 0.2,
                -0.85 * swing - 0.2,
                knee(phase),
                knee(phase + PI),
            ],
        )
    });
    let jump = clip("Jump", 0.25, |phase| {
        (
            0.0,
            [0.0, -0.1, -0.15, -2.5, -2.2, -1.0, 0.3, 1.2, 0.9]
                .map(|rad| rad * (phase / 4.0).sin()),
        )
    });
    Rig {
        nodes: BONES.map(node).into(),
        joints: (0..BONES.len()).map(joint).collect(),
        clips: vec![idle, run, jump],
    }
}

/// For a phase of one turn, `pose` gives how far the hips rise, and how far each bone pitches forward.
fn clip(name: &str, length_s: f32, pose: impl Fn(f32) -> (f32, [f32; BONES.len()])) -> Clip {
    let shares = || (0..=KEYS).map(|key| key as f32 / KEYS as f32);
    let channel = |node, property, value: &dyn Fn(f32) -> Vec4| Channel {
        node,
        property,
        interpolation: Interpolation::Linear,
        times_s: shares().map(|share| share * length_s).collect(),
        values: shares().map(|share| value(share * TAU)).collect(),
    };
    let rise = channel(0, Property::Translation, &|phase| {
        (Vec3::from(BONES[0].2) + Vec3::Y * pose(phase).0).extend(0.0)
    });
    let turn = |bone| {
        channel(bone, Property::Rotation, &|phase| {
            Quat::from_rotation_x(pose(phase).1[bone]).into()
        })
    };
    Clip { name: name.into(), channels: (1..BONES.len()).map(turn).chain([rise]).collect() }
}
