//! The example's props.

use crate::modeller::{
    Model, Shape,
    Stuff::{Matt, Metal},
    chance,
};

const RED: u32 = 0xb02c20;
const CREAM: u32 = 0xefe6d2;
const WOOD: u32 = 0xb07c40;

pub(super) fn barn() -> Model {
    let mut model = Model::default();
    let outline =
        [[-2.5, -1.0], [2.5, -1.0], [2.5, 2.6], [1.6, 4.1], [0.0, 4.8], [-1.6, 4.1], [-2.5, 2.6]];
    model.add(Matt, [Shape::prism(&outline, 4.0, RED)]);
    // A board between two points of the outline.
    let board = |from: [f32; 2], to: [f32; 2], width_m: f32, depth_m: f32, rgb| {
        let (x, y) = (to[0] - from[0], to[1] - from[1]);
        let flat = Shape::cuboid([x.hypot(y) + width_m / 2.0, width_m, depth_m], rgb);
        flat.turned([0.0, 0.0, y.atan2(x).to_degrees()]).at([
            from[0] + x / 2.0,
            from[1] + y / 2.0,
            0.0,
        ])
    };
    for side in [-1.0, 1.0] {
        let roof = [[2.75 * side, 2.35], [1.66 * side, 4.18], [0.0, 4.9]];
        for &[from, to] in roof.array_windows() {
            model.add(Matt, [board(from, to, 0.16, 4.5, 0x55504e)]);
            model.add(
                Matt,
                [-2.27, 2.27].map(|z_m| board(from, to, 0.22, 0.06, CREAM).at([0.0, -0.02, z_m])),
            );
        }
        model.add(
            Matt,
            [-1.97, 1.97]
                .map(|z_m| Shape::cuboid([0.2, 3.6, 0.14], CREAM).at([2.44 * side, 0.8, z_m])),
        );
        let batten = |index: i32| {
            Shape::cuboid([0.04, 3.5, 0.07], 0x8e2218).at([2.51 * side, 0.75, 0.5 * index as f32])
        };
        model.add(Matt, (-3..=3).map(batten));
        let (jamb, middle) = (1.25 * side, 0.04 * side);
        let frame = [
            ([jamb, -0.6], [jamb, 2.3]),
            ([middle, -0.6], [middle, 2.3]),
            ([jamb, 2.3], [middle, 2.3]),
            ([jamb, 0.1], [middle, 2.3]),
        ];
        for end_m in [-2.03, 2.03] {
            model.add(
                Matt,
                frame.map(|(from, to)| board(from, to, 0.13, 0.08, CREAM).at([0.0, 0.0, end_m])),
            );
        }
        model.add(
            Matt,
            [
                Shape::cuboid([2.5, 2.9, 0.04], 0x8e2218).at([0.0, 0.85, 2.01 * side]),
                Shape::cuboid([1.0, 1.0, 0.06], CREAM).at([0.0, 3.4, 2.01 * side]),
                Shape::cuboid([0.76, 0.76, 0.1], 0x3a2a1c).at([0.0, 3.4, 2.01 * side]),
            ],
        );
    }
    let cupola = [(0.42, 4.7, CREAM), (0.42, 5.4, 0x55504e), (0.66, 5.4, 0x55504e), (0.0, 5.9, 0)];
    model.add(Matt, [Shape::lathe(&cupola, 4, 0.0)]);
    model
}

/// A handcart with a load of apples.
pub(super) fn cart() -> Model {
    let mut model = Model::default();
    model.add(Matt, [Shape::cuboid([1.1, 0.08, 1.6], WOOD).at([0.0, 0.55, 0.0])]);
    let tyre =
        [(0.4, -0.04, 0), (0.48, -0.04, 0), (0.48, 0.04, 0), (0.4, 0.04, 0), (0.4, -0.04, 0)];
    for side in [-1.0, 1.0] {
        let as_wheel = |shape: Shape| shape.turned([0.0, 0.0, 90.0]).at([0.66 * side, 0.42, 0.2]);
        model.add(
            Metal,
            [as_wheel(Shape::lathe(&tyre.map(|(radius, y, _)| (radius, y, 0x4a4a50)), 12, 0.0))],
        );
        let spoke =
            |deg| as_wheel(Shape::cuboid([0.82, 0.04, 0.05], 0x8a5a2c).turned([0.0, deg, 0.0]));
        model.add(Matt, [0.0, 60.0, 120.0].map(spoke));
        for y_m in [0.68, 0.88] {
            let boards = [
                Shape::cuboid([0.05, 0.16, 1.6], WOOD).at([0.55 * side, y_m, 0.0]),
                Shape::cuboid([1.1, 0.16, 0.05], WOOD).at([0.0, y_m, 0.8 * side]),
            ];
            model.add(Matt, boards);
        }
        let shaft = Shape::cuboid([0.07, 0.07, 2.5], 0x8a5a2c).at([0.45 * side, 0.48, -0.45]);
        model.add(
            Matt,
            [shaft, Shape::cuboid([0.07, 1.1, 0.07], 0x8a5a2c).at([0.5 * side, 0.4, -0.74])],
        );
    }
    let apple = |index: u32| {
        let (x_m, z_m) = ((index % 4) as f32 * 0.25 - 0.38, (index / 4) as f32 * 0.25 - 0.62);
        let rgb = if chance(index) < 0.8 { 0xd42018 } else { 0x9ac030 };
        Shape::ball(0.15, 6, rgb).smooth().at([x_m, 0.78 + 0.16 * chance(index + 50), z_m])
    };
    model.add(Matt, (0..24).map(apple));
    model
}
