//! What defends the garden. Each faces right, sways as it waits, and most recoil as they fire.

use anyhow::Result;
use glam::Vec2;

use super::{
    CREAM, INK, LEAF, Paint, RED, SOIL, STEEL, WHITE, WOOD, YELLOW, eye, oval, painted, part, tag,
};
use crate::{
    Folder,
    paint::{Picture, Shape, arc, circle, line, polygon, rect},
};

const WATER: Paint = [0x8fdcffff, 0x3fa2e6ff];

/// Paints a plant that sways by -1 to 1, and has 0 to 1 of its attack left.
type Plant = fn(&mut Picture, f32, f32);

pub(super) fn make(folder: &Folder) -> Result<()> {
    let plants: [(_, Plant); 5] = [
        ("pea_pod", pea_pod),
        ("toadstool", toadstool),
        ("sprinkler", sprinkler),
        ("scarecrow", scarecrow),
        ("pumpkin", pumpkin),
    ];
    let idle = |plant: Plant| {
        tag("idle", "pingpong", 260, [-1.0, 0.0, 1.0], move |it, sway| plant(it, sway, 0.0))
    };
    for (name, plant) in plants {
        let fire =
            tag("fire", "forward", 90, [1.0, 0.5], |picture, kick| plant(picture, 0.0, kick));
        folder.sheet(name, &[idle(plant), fire])?;
    }
    folder.sheet("sunflower", &[idle(|picture, sway, _| sunflower(picture, sway))])?;
    let seed = oval(0.0, 8.0, [30.0, 40.0], 0.0).and(&polygon(&[
        [-25.0, -12.0],
        [0.0, -54.0],
        [25.0, -12.0],
    ]));
    folder.sprite("seed", &painted(|picture| part(picture, &seed, CREAM)))?;
    folder.icon(&painted(|picture| {
        picture.gradient(
            &rect(0.0, 0.0, 128.0, 128.0, 26.0),
            (-64.0, 0x8fd8ffff),
            (64.0, 0xd8f5b0ff),
        );
        sunflower(picture, 0.0);
    }))
}

fn stalk(picture: &mut Picture, top: [f32; 2]) {
    part(picture, &oval(0.0, 44.0, [28.0, 10.0], 0.0), SOIL);
    part(picture, &line(&[[0.0, 42.0], [-3.0, 18.0], top], 8.0), LEAF);
    part(
        picture,
        &oval(-19.0, 28.0, [17.0, 7.0], 25.0).and(&oval(17.0, 30.0, [16.0, 7.0], -25.0)),
        LEAF,
    );
}

fn pea_pod(picture: &mut Picture, sway: f32, kick: f32) {
    let (x, tilt) = (2.0 * sway - 9.0 * kick, -14.0 + 3.0 * sway - 8.0 * kick);
    let placed = |shape: Shape| shape.turned(tilt).moved(x, -16.0);
    stalk(picture, [x - 4.0, -8.0]);
    let pod = oval(0.0, 0.0, [47.0, 23.0], 0.0).and(&polygon(&[
        [-40.0, -10.0],
        [-53.0, -16.0],
        [-42.0, 8.0],
    ]));
    part(picture, &placed(pod), [0x3fae48ff, 0x257a38ff]);
    picture.fill(&placed(oval(3.0, -2.0, [40.0, 14.0], 0.0)), 0x17502aff);
    for along in [-22.0, 2.0, 26.0 + 16.0 * kick] {
        part(picture, &placed(circle(along, -3.0, 10.5)), [0xd0f76aff, 0x94d040ff]);
    }
}

fn toadstool(picture: &mut Picture, sway: f32, kick: f32) {
    let drop = 1.5 * sway + 9.0 * kick;
    part(picture, &rect(0.0, 24.0, 38.0, 52.0, 16.0), CREAM);
    picture.fill(&oval(8.0, 24.0, [3.0, 5.0], 0.0).mirrored(), INK);
    let dome = oval(0.0, drop, [50.0 + 5.0 * kick, 48.0 - 6.0 * kick], 0.0);
    let cap = dome.within(&rect(0.0, drop - 32.0, 120.0, 76.0, 14.0));
    part(picture, &cap, [0xb35ee6ff, 0x7c3aaeff]);
    for (x, y, radius) in
        [(-26.0, -14.0, 8.0), (2.0, -29.0, 9.0), (27.0, -12.0, 7.0), (0.0, -5.0, 5.0)]
    {
        picture.fill(&circle(x, y + drop, radius).within(&cap), 0xe4ff9cff);
    }
    if kick > 0.0 {
        let spores = circle(50.0, -22.0 - 18.0 * (1.0 - kick), 6.0).and(&circle(36.0, -48.0, 4.0));
        part(picture, &spores.mirrored(), [0xe4ff9cff, 0xb6e04aff]);
    }
}

fn sprinkler(picture: &mut Picture, sway: f32, kick: f32) {
    part(
        picture,
        &polygon(&[[-30.0, 48.0], [-16.0, 28.0], [16.0, 28.0], [30.0, 48.0]]).grown(2.0),
        RED,
    );
    part(picture, &rect(0.0, 10.0, 14.0, 40.0, 3.0), STEEL);
    let reach = 24.0 + 3.0 * sway;
    part(
        picture,
        &line(&[[0.0, -8.0], [reach - 6.0, -8.0], [reach, -16.0]], 9.0).mirrored(),
        STEEL,
    );
    part(picture, &circle(0.0, -10.0, 13.0), YELLOW);
    for (x, y, radius) in [(30.0, -33.0, 5.0), (45.0, -27.0, 6.0), (12.0, -42.0, 5.5)] {
        let at = Vec2::new(x, y + 2.0 * sway) * (1.0 + 0.13 * kick);
        part(picture, &circle(at.x, at.y, radius + 2.0 * kick).mirrored(), WATER);
    }
}

fn scarecrow(picture: &mut Picture, sway: f32, kick: f32) {
    let placed = |shape: Shape| shape.moved(0.0, -48.0).turned(2.0 * sway).moved(0.0, 48.0);
    let hand = [44.0, 2.0 - 24.0 * kick];
    part(picture, &placed(rect(0.0, 34.0, 9.0, 34.0, 2.0)), WOOD);
    part(picture, &placed(circle(hand[0] + 6.0, hand[1] - 3.0 * kick, 7.0).mirrored()), YELLOW);
    let sleeves = line(&[[0.0, 4.0], hand], 15.0).mirrored();
    part(
        picture,
        &placed(sleeves.and(&rect(0.0, 16.0, 34.0, 36.0, 5.0))),
        [0x4f8fe0ff, 0x3461b0ff],
    );
    picture.fill(&placed(rect(6.0, 20.0, 11.0, 11.0, 1.0)), RED[0]);
    part(picture, &placed(circle(0.0, -20.0, 19.0)), [0xf5dca0ff, 0xd8b070ff]);
    let face = circle(7.0, -20.0, 3.0).mirrored().and(&arc(0.0, -18.0, 10.0, [40.0, 140.0], 2.5));
    picture.fill(&placed(face), INK);
    let crown = polygon(&[[-16.0, -35.0], [-9.0, -56.0], [9.0, -56.0], [16.0, -35.0]]);
    part(picture, &placed(crown.and(&oval(0.0, -35.0, [31.0, 6.0], 0.0))), WOOD);
}

fn pumpkin(picture: &mut Picture, sway: f32, kick: f32) {
    let (height, width) = (35.0 + sway - 6.0 * kick, 1.0 + 0.1 * kick);
    let y = 48.0 - height;
    let barrel = line(&[[0.0, y - 20.0], [16.0 - 6.0 * kick, y - height - 16.0]], 19.0);
    part(picture, &barrel, LEAF);
    picture.fill(&oval(18.0 - 6.0 * kick, y - height - 19.0, [7.0, 4.0], 25.0), INK);
    let orange = [0xffa030ff, 0xdd6c1cff];
    part(picture, &oval(24.0 * width, y, [25.0, height - 3.0], 0.0).mirrored(), orange);
    part(picture, &oval(0.0, y, [25.0 * width, height], 0.0), orange);
    for x in [-6.0, 13.0] {
        eye(picture, x, y - 5.0, 6.5);
    }
    picture.fill(&arc(3.0, y + 4.0, 11.0, [40.0, 140.0], 3.0), INK);
}

fn sunflower(picture: &mut Picture, sway: f32) {
    let (x, y) = (3.0 * sway, -18.0);
    stalk(picture, [x, y]);
    for step in 0..12 {
        let petal = oval(0.0, -27.0, [8.0, 13.0], 0.0).turned(30.0 * step as f32 + 5.0 * sway);
        part(picture, &petal.moved(x, y), YELLOW);
    }
    part(picture, &circle(x, y, 19.0), SOIL);
    let face = circle(7.0, -4.0, 3.0).mirrored().and(&arc(0.0, 0.0, 9.0, [35.0, 145.0], 2.5));
    picture.fill(&face.moved(x, y), WHITE);
}
