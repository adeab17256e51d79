//! Night Paintball's models. Those that `props.toml` lists are made to fit its colliders.

use anyhow::Result;

use crate::{
    Folder,
    modeller::{
        Model, Shape,
        Stuff::{Glowing, Matt, Metal},
        chance,
    },
};

const IRON: u32 = 0x3a3e48;
const OAK: u32 = 0x9a6638;
const DARK_OAK: u32 = 0x6b4a2f;
const PINE: u32 = 0xd0a468;
const RED: u32 = 0xc0301c;
const STONE: u32 = 0x9297a3;
const SNOW: u32 = 0xe6edf7;

pub(super) fn make(folder: &Folder) -> Result<()> {
    let models = [
        ("barrel", barrel()),
        ("keg", keg()),
        ("lamp", lamp()),
        ("logs", logs()),
        ("snowman", snowman()),
        ("well", well()),
    ];
    models.into_iter().try_for_each(|(name, model)| folder.model("models", name, model))
}

fn barrel() -> Model {
    let mut model = Model::default();
    let staves = [
        (0.37, -0.2, OAK),
        (0.45, 0.25, OAK),
        (0.45, 0.7, OAK),
        (0.385, 1.1, DARK_OAK),
        (0.34, 1.1, DARK_OAK),
        (0.34, 1.05, OAK),
        (0.0, 1.05, OAK),
    ];
    model.add(Matt, [Shape::lathe(&staves, 12, 0.4)]);
    let hoop = |(low_m, high_m, y_m): (f32, f32, f32)| {
        Shape::lathe(&[(low_m, y_m, IRON), (high_m, y_m + 0.07, IRON)], 12, 0.0).smooth()
    };
    model.add(Metal, [(0.445, 0.457, 0.17), (0.457, 0.446, 0.7), (0.41, 0.398, 0.99)].map(hoop));
    model
}

/// It rolls, so it is closed at both ends, and rounder than the barrel.
fn keg() -> Model {
    const SIDES: u32 = 16;
    let mut model = Model::default();
    let staves = [
        (0.0, 0.04, PINE),
        (0.32, 0.04, PINE),
        (0.32, 0.0, OAK),
        (0.36, 0.0, OAK),
        (0.395, 0.28, PINE),
        (0.395, 0.72, PINE),
        (0.36, 1.0, OAK),
        (0.32, 1.0, OAK),
        (0.32, 0.96, PINE),
        (0.0, 0.96, PINE),
    ];
    model.add(Matt, [Shape::lathe(&staves, SIDES, 0.4)]);
    let hoop = |(low_m, high_m, y_m): (f32, f32, f32)| {
        Shape::lathe(&[(low_m, y_m, RED), (high_m, y_m + 0.09, RED)], SIDES, 0.0).smooth()
    };
    model.add(Matt, [(0.382, 0.393, 0.12), (0.393, 0.382, 0.79)].map(hoop));
    model
}

fn lamp() -> Model {
    let mut model = Model::default();
    let post = [
        (0.17, -0.5),
        (0.17, 0.35),
        (0.11, 0.5),
        (0.1, 0.95),
        (0.065, 1.05),
        (0.05, 2.9),
        (0.15, 3.06),
        (0.0, 3.06),
    ];
    model.add(Metal, [Shape::lathe(&post.map(|(radius, y)| (radius, y, IRON)), 6, 0.0).smooth()]);
    let roof = [(0.0, 3.55), (0.38, 3.55), (0.1, 3.78), (0.03, 3.8), (0.0, 3.98)];
    model.add(Metal, [Shape::lathe(&roof.map(|(radius, y)| (radius, y, IRON)), 4, 0.0)]);
    let bar = Shape::lathe(&[(0.02, 0.0, IRON), (0.02, 0.51, IRON)], 3, 0.0)
        .turned([13.0, 0.0, 0.0])
        .at([0.0, 3.06, 0.145]);
    model.add(Metal, [45.0, 135.0, 225.0, 315.0].map(|deg| bar.clone().turned([0.0, deg, 0.0])));
    let glass = [(0.135, 3.06, 0xffc477), (0.25, 3.55, 0xffc477)];
    model.add(Glowing(0xffc477, 6.0), [Shape::lathe(&glass, 4, 0.0)]);
    model
}

fn logs() -> Model {
    const BARK: u32 = 0x6f5136;
    let mut model = Model::default();
    let log = |(index, [y_m, z_m]): (u32, [f32; 2])| {
        let (low, high) = (-1.6 + 0.08 * chance(index), 1.6 - 0.08 * chance(index + 9));
        let profile = [
            (0.0, low, 0xb98a55),
            (0.27, low, BARK),
            (0.32, low + 0.03, BARK),
            (0.32, high - 0.03, BARK),
            (0.27, high, 0xd2a56c),
            (0.0, high, 0),
        ];
        Shape::lathe(&profile, 9, 0.3).turned([37.0 * index as f32, 0.0, 90.0]).at([0.0, y_m, z_m])
    };
    model.add(Matt, (0..).zip([[0.15, -0.31], [0.15, 0.31], [0.68, 0.0]]).map(log));
    let stake = |[x_m, z_m]: [f32; 2]| {
        Shape::rod(0.045, 1.0, 4, DARK_OAK)
            .turned([8.0 * z_m.signum(), 0.0, 0.0])
            .at([x_m, -0.3, z_m])
    };
    model.add(Matt, [[-1.1, -0.6], [1.1, -0.6], [-1.1, 0.6], [1.1, 0.6]].map(stake));
    model
}

/// About as large as a player, and taken for one in the dark.
fn snowman() -> Model {
    const COAL: u32 = 0x1c1e24;
    let mut model = Model::default();
    let ball =
        |(radius_m, y_m): (f32, f32)| Shape::ball(radius_m, 12, SNOW).smooth().at([0.0, y_m, 0.0]);
    model.add(Matt, [(0.52, 0.3), (0.37, 0.98), (0.26, 1.5)].map(ball));
    let coal = |at| Shape::ball(0.035, 4, COAL).at(at);
    model.add(
        Matt,
        [[-0.09, 1.58, -0.22], [0.09, 1.58, -0.22], [0.0, 1.1, -0.345], [0.0, 0.93, -0.36]]
            .map(coal),
    );
    let hat = [(0.0, 0.0), (0.29, 0.0), (0.29, 0.025), (0.17, 0.025), (0.19, 0.3), (0.0, 0.3)]
        .map(|(radius, y)| (radius, y, COAL));
    let scarf = [(0.2, 1.24, 0xc23030), (0.27, 1.3, 0xc23030), (0.2, 1.38, 0)];
    model.add(
        Matt,
        [
            Shape::lathe(&hat, 10, 0.0).turned([0.0, 0.0, 9.0]).at([-0.02, 1.68, 0.0]),
            Shape::lathe(&[(0.045, 0.0, 0xf07818), (0.0, 0.26, 0)], 5, 0.0)
                .turned([-90.0, 0.0, 0.0])
                .at([0.0, 1.5, -0.24]),
            Shape::lathe(&scarf, 10, 0.15),
            Shape::cuboid([0.12, 0.36, 0.03], 0xc23030)
                .turned([24.0, -30.0, 0.0])
                .at([0.17, 1.14, -0.29]),
        ],
    );
    let arm = |side: f32| {
        Shape::rod(0.022, 0.55, 4, DARK_OAK).turned([0.0, 0.0, -58.0 * side]).at([
            0.3 * side,
            1.08,
            0.0,
        ])
    };
    model.add(Matt, [-1.0, 1.0].map(arm));
    model
}

/// Boarded over, so that nobody falls in.
fn well() -> Model {
    let mut model = Model::default();
    let course = |index: u32| {
        let (y_m, rgb) = (index as f32 * 0.3 - 0.3, STONE - index * 0x01_0101);
        Shape::lathe(
            &[(0.97, y_m, rgb), (1.0, y_m + 0.27, 0x3c3f46), (0.97, y_m + 0.3, 0)],
            10,
            0.4,
        )
        .turned([0.0, 18.0 * index as f32, 0.0])
    };
    model.add(Matt, (0..4).map(course));
    let rim = [
        (0.95, 0.88, STONE),
        (1.07, 0.88, STONE),
        (1.07, 1.0, SNOW),
        (0.75, 1.0, STONE),
        (0.75, 0.9, DARK_OAK),
        (0.0, 0.9, 0),
    ];
    model.add(Matt, [Shape::lathe(&rim, 10, 0.2)]);
    for side in [-1.0, 1.0] {
        let slope = |size_m, rgb, y_m| {
            Shape::cuboid(size_m, rgb)
                .at([0.0, y_m, 0.55 * side])
                .turned([33.0 * side, 0.0, 0.0])
                .at([0.0, 3.1, 0.0])
        };
        let post = Shape::cuboid([0.14, 2.1, 0.14], DARK_OAK).at([0.9 * side, 2.0, 0.0]);
        model.add(
            Matt,
            [post, slope([2.4, 0.07, 1.15], OAK, 0.0), slope([2.3, 0.08, 1.1], SNOW, 0.07)],
        );
    }
    let bucket = [(0.0, 0.0, OAK), (0.13, 0.0, OAK), (0.17, 0.27, DARK_OAK), (0.0, 0.2, 0)];
    model.add(
        Matt,
        [
            Shape::rod(0.09, 1.7, 7, OAK).turned([0.0, 0.0, 90.0]).at([0.85, 2.1, 0.0]),
            Shape::rod(0.012, 0.5, 3, 0xc9b99b).at([0.0, 1.55, 0.09]),
            Shape::lathe(&bucket, 8, 0.3).at([0.0, 1.35, 0.09]),
        ],
    );
    model
}
