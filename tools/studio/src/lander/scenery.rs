//! The backdrops. Each covers the whole world, and its left edge meets its right.

use std::f32::consts::TAU;

use anyhow::Result;
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use crate::{
    Folder,
    paint::{Picture, Shape, circle, line, polygon, rect},
};

const WIDTH: f32 = 1280.0;
const HEIGHT: f32 = 960.0;
/// The same as `sky_color` in look.toml, which goes on above the picture.
const ZENITH: u32 = 0x14122eff;

pub(super) fn make(folder: &Folder) -> Result<()> {
    folder.sprite("factory", &factory())?;
    folder.sprite("cave", &cave())?;
    folder.sprite("heights", &heights())?;
    folder.sprite("hills", &hills())
}

fn below(y: f32) -> Shape {
    Shape::new(move |point| y - point.y)
}

/// A sky that shades from the zenith through a middle colour to the horizon, with stars.
fn sky([zenith, middle, horizon]: [u32; 3]) -> Picture {
    let mut picture = Picture::new(WIDTH as u32, HEIGHT as u32);
    picture.gradient(&below(-HEIGHT), (-480.0, zenith), (100.0, middle));
    picture.gradient(&below(100.0), (100.0, middle), (440.0, horizon));
    // One star in each cell of a grid, so that a pixel need only ask its own cell.
    let stars = Shape::new(|point| {
        let cell = (point / 64.0).floor();
        let mut rng = Xoshiro256PlusPlus::seed_from_u64((1000.0 + cell.x + 40.0 * cell.y) as u64);
        let [x, y, size]: [f32; 3] = rng.random();
        let centre = (cell + 0.05 + 0.9 * glam::vec2(x, y)) * 64.0;
        point.distance(centre) - (2.4 * size * size - 0.4)
    });
    picture.gradient(&stars, (-400.0, 0xfff4e0d0), (200.0, 0xfff4e000));
    picture
}

/// Rolling land: whole numbers of waves across the picture, each with a height and a phase.
fn ridge(y: f32, waves: [(f32, f32, f32); 3]) -> Shape {
    Shape::new(move |point| {
        let wave = |(count, height, phase): (f32, f32, f32)| {
            height * (TAU * count * point.x / WIDTH + phase).sin()
        };
        y + waves.map(wave).iter().sum::<f32>() - point.y
    })
}

fn cloud(picture: &mut Picture, x: f32, y: f32, width: f32, color: u32) {
    let upper = rect(x + width * 0.12, y - 15.0, width * 0.5, 22.0, 11.0);
    picture.fill(&rect(x, y, width, 22.0, 11.0).and(&upper), color);
}

fn factory() -> Picture {
    let mut picture = sky([ZENITH, 0x40306eff, 0xd9727aff]);
    // The moon is a wheel nut, so that nobody takes it for one more round head.
    let corners: Vec<[f32; 2]> = (0..6)
        .map(|corner| (glam::Vec2::from_angle(0.3 + corner as f32 * TAU / 6.0) * 78.0).into())
        .collect();
    let nut = polygon(&corners).grown(10.0).without(&circle(0.0, 0.0, 36.0)).moved(330.0, -230.0);
    picture.glow(&circle(330.0, -230.0, 70.0), 260.0, 0xa48cf038);
    picture.gradient(&nut, (-320.0, 0xd9ccff60), (-140.0, 0x9a84e048));
    for (x, y, width) in [(-380.0, 20.0, 260.0), (120.0, 110.0, 200.0), (470.0, -10.0, 180.0)] {
        cloud(&mut picture, x, y, width, 0xf0a0c01c);
    }
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(4);
    for (tallest, count, color) in [(230.0, 17, 0x7d4a80ff), (130.0, 12, 0x553668ff)] {
        let width = WIDTH / count as f32;
        for index in 0..count {
            let x = (index as f32 + 0.5) * width - WIDTH / 2.0;
            let top = 440.0 - tallest * rng.random_range(0.45..1.0);
            let roof = match rng.random_range(0..4) {
                0 => rect(x - 14.0, top - 20.0, 15.0, 110.0, 2.0).and(&rect(
                    x + 14.0,
                    top,
                    15.0,
                    100.0,
                    2.0,
                )),
                1 => circle(x, top + 6.0, width * 0.36),
                2 => polygon(
                    &[[-0.46, 0.0], [0.0, -0.3], [0.0, 0.0], [0.46, -0.3], [0.46, 0.1]]
                        .map(|[across, up]| [x + across * width, top + 2.0 + up * width]),
                ),
                _ => line(&[[x, top], [x, top - 44.0]], 3.0).and(&circle(x, top - 46.0, 5.0)),
            };
            picture.fill(&rect(x, top + 200.0, width * 0.94, 400.0, 3.0).and(&roof), color);
            let window = |column: f32| rect(x + column * width * 0.24, top + 22.0, 8.0, 11.0, 1.0);
            let lit = window(rng.random_range(-1..=1) as f32).and(&window(1.0).moved(0.0, 24.0));
            picture.fill(&lit, 0xffc88a68);
        }
        picture.gradient(&below(200.0), (280.0, 0xc9687a00), (480.0, 0xc9687a60));
    }
    picture
}

fn hills() -> Picture {
    let mut picture = sky([ZENITH, 0x1f5670ff, 0xe0b884ff]);
    picture.glow(&circle(-300.0, 250.0, 120.0), 420.0, 0xffd9a050);
    picture.gradient(&circle(-300.0, 250.0, 130.0), (120.0, 0xfff0c8c0), (330.0, 0xffc890c0));
    for (x, y, width) in [(-330.0, 170.0, 300.0), (240.0, 40.0, 240.0), (-60.0, -110.0, 170.0)] {
        cloud(&mut picture, x, y, width, 0xd8f0f020);
    }
    let far = ridge(280.0, [(2.0, 40.0, 2.0), (5.0, 22.0, 0.5), (11.0, 6.0, 0.0)]);
    picture.gradient(&far, (220.0, 0x54808cff), (440.0, 0x9aa48cff));
    for (x, y) in [(180.0, 250.0), (290.0, 235.0), (-540.0, 240.0)] {
        let blade = line(&[[0.0, 0.0], [0.0, -38.0]], 4.0).turned(x);
        let blades = blade.and(&blade.turned(120.0)).and(&blade.turned(240.0));
        picture.fill(&blades.and(&line(&[[0.0, 0.0], [0.0, 150.0]], 4.0)).moved(x, y), 0x3f6878ff);
    }
    let near = ridge(360.0, [(1.0, 20.0, 4.0), (3.0, 26.0, 1.0), (8.0, 7.0, 2.0)]);
    picture.gradient(&near, (300.0, 0x3f6878ff), (480.0, 0x5c8080ff));
    picture
}

/// Far dripstones, hazy so that nobody takes them for solid, and glinting crystals. Haze needs only
/// half the pixels each way.
fn cave() -> Picture {
    let mut picture = Picture::new(WIDTH as u32 / 2, HEIGHT as u32 / 2);
    picture.gradient(&below(-HEIGHT), (-240.0, 0x303068ff), (240.0, 0x2f7488ff));
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(7);
    for (count, longest, color) in [(11, 220.0, 0x1c204818), (7, 160.0, 0x1c204826)] {
        let width = WIDTH / 2.0 / count as f32;
        for (index, side) in (0..count).flat_map(|index| [(index, -1.0), (index, 1.0)]) {
            let x = (index as f32 + 0.5) * width - WIDTH / 4.0;
            let (base, tip) = (side * 250.0, side * (240.0 - longest * rng.random_range(0.5..1.1)));
            let waist = (tip + base) / 2.0;
            let corners = [[-0.44, base], [-0.2, waist], [0.0, tip], [0.18, waist], [0.44, base]];
            picture.fill(&polygon(&corners.map(|[by, y]| [x + by * width, y])).grown(3.0), color);
        }
    }
    for _ in 0..30 {
        let (x, y) = (rng.random_range(-305.0..305.0), rng.random_range(-200.0..200.0));
        picture.glow(&circle(x, y, rng.random_range(0.8..1.8)), 3.0, 0xb8f4ff90);
    }
    picture
}

/// Dawn, over a sea of cloud.
fn heights() -> Picture {
    let mut picture = sky([ZENITH, 0x3a5a9cff, 0xf0a890ff]);
    for (x, y, width) in [(-420.0, -60.0, 280.0), (60.0, 120.0, 320.0), (430.0, -170.0, 200.0)] {
        cloud(&mut picture, x, y, width, 0xffe0e020);
    }
    for (y, puffs, color) in [(300.0, 11.0, 0xffe4dc38), (370.0, 8.0, 0xffece048)] {
        let bank = Shape::new(move |point| {
            let across = point.x / WIDTH * TAU;
            y - 34.0 * (across * puffs / 2.0).sin().abs() + 18.0 * (2.0 * across + y).sin()
                - point.y
        });
        picture.fill(&bank, color);
    }
    picture
}
