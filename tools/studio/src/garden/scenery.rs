//! The lawn, the hedge round it, what stands in the way, and the two ends of the path.

use anyhow::Result;
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::{CLAY, INK, LEAF, RED, SOIL, STEEL, WHITE, WOOD, YELLOW, oval, painted, part, tag};
use crate::{
    Folder,
    paint::{Picture, Shape, arc, circle, line, polygon, rect},
};

pub(super) fn make(folder: &Folder) -> Result<()> {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(7);
    for (name, tufts, daisies) in [("lawn", 3, 0), ("lawn_rough", 6, 0), ("lawn_daisies", 2, 2)] {
        folder.sprite(name, &painted(|picture| lawn(picture, tufts, daisies, &mut rng)))?;
    }
    folder.sprite("hedge", &hedge(&mut rng))?;
    folder.sprite("bush", &painted(bush))?;
    folder.sprite("rock", &painted(rock))?;
    folder.sprite("flowerpot", &painted(flowerpot))?;
    folder.sprite("burrow", &painted(burrow))?;
    let (idle, hit) = (
        tag("idle", "forward", 1000, [0.0], cabbage),
        tag("hit", "pingpong", 70, [1.0, 0.0, -1.0], cabbage),
    );
    folder.sheet("cabbage", &[idle, hit])
}

/// Clear but for what grows on it, so that the board's colour is the grass.
fn lawn(picture: &mut Picture, tufts: u32, daisies: u32, rng: &mut Xoshiro256PlusPlus) {
    let mut anywhere =
        |shape: &Shape| shape.moved(rng.random_range(-48.0..48.0), rng.random_range(-48.0..48.0));
    let tuft = line(&[[-8.0, -6.0], [-4.0, 4.0]], 3.5)
        .mirrored()
        .and(&line(&[[0.0, -10.0], [0.0, 4.0]], 3.5));
    for nth in 0..tufts {
        picture.fill(&anywhere(&tuft), if nth % 2 == 0 { 0x1c5a1c38 } else { 0xe8ffb038 });
    }
    for _ in 0..daisies {
        let middle = anywhere(&circle(0.0, 0.0, 2.5));
        picture.fill(&middle.grown(3.5), 0xffffff90);
        picture.fill(&middle, YELLOW[0]);
    }
}

fn hedge(rng: &mut Xoshiro256PlusPlus) -> Picture {
    const SIDE: u32 = 480;
    let mut picture = Picture::new(SIDE, SIDE);
    picture.fill(&rect(0.0, 0.0, 1000.0, 1000.0, 0.0), 0x1b3f22ff);
    let leaf = circle(-6.0, 0.0, 11.0).within(&circle(6.0, 0.0, 11.0));
    for color in [0x214b27ff, 0x27572cff, 0x2f6432ff] {
        for _ in 0..420 {
            let [x, y] = [(); 2].map(|()| rng.random_range(-0.5..0.5) * SIDE as f32);
            picture.fill(&leaf.turned(rng.random_range(0.0..180.0)).moved(x, y), color);
        }
    }
    picture
}

fn ground_shadow(picture: &mut Picture) {
    picture.glow(&oval(3.0, 42.0, [52.0, 14.0], 0.0), 8.0, 0x10280c60);
}

fn bush(picture: &mut Picture) {
    ground_shadow(picture);
    let clumps = [
        (-27.0, 18.0, 27.0),
        (27.0, 18.0, 27.0),
        (-14.0, -16.0, 28.0),
        (18.0, -12.0, 27.0),
        (0.0, 22.0, 26.0),
    ];
    let whole = clumps
        .into_iter()
        .fold(circle(0.0, 0.0, 1.0), |all, (x, y, radius)| all.and(&circle(x, y, radius)));
    part(picture, &whole, [0x3c9440ff, 0x286c34ff]);
    for (x, y) in [(-22.0, -10.0), (16.0, -16.0), (-4.0, 20.0), (30.0, 18.0), (-34.0, 22.0)] {
        picture.fill(&arc(x, y, 9.0, [30.0, 150.0], 3.0), 0x235c2eff);
    }
}

fn rock(picture: &mut Picture) {
    ground_shadow(picture);
    let stone = [0xb0b4a8ff, 0x7e857eff];
    let outline =
        [[-42.0, 38.0], [-38.0, 0.0], [-14.0, -26.0], [18.0, -22.0], [36.0, 6.0], [34.0, 38.0]];
    part(picture, &polygon(&outline).grown(6.0), stone);
    picture.fill(&line(&[[-8.0, -8.0], [2.0, 6.0], [-4.0, 20.0]], 3.0), stone[1]);
    part(picture, &oval(36.0, 36.0, [17.0, 12.0], 0.0), stone);
}

fn flowerpot(picture: &mut Picture) {
    ground_shadow(picture);
    for (x, y, paint) in [(-24.0, -26.0, RED), (24.0, -24.0, [WHITE, STEEL[0]]), (0.0, -40.0, RED)]
    {
        part(picture, &line(&[[x * 0.3, 4.0], [x, y]], 4.0), LEAF);
        let cup = polygon(&[
            [-9.0, -11.0],
            [-4.0, -5.0],
            [0.0, -12.0],
            [4.0, -5.0],
            [9.0, -11.0],
            [9.0, 0.0],
            [-9.0, 0.0],
        ]);
        part(picture, &cup.and(&circle(0.0, 1.0, 9.0)).grown(1.5).moved(x, y), paint);
    }
    part(
        picture,
        &polygon(&[[-28.0, 10.0], [28.0, 10.0], [20.0, 46.0], [-20.0, 46.0]]).grown(2.0),
        CLAY,
    );
    part(picture, &rect(0.0, 6.0, 70.0, 16.0, 4.0), CLAY);
}

fn burrow(picture: &mut Picture) {
    part(picture, &oval(0.0, 4.0, [56.0, 46.0], 0.0), SOIL);
    picture.fill(&oval(0.0, 6.0, [38.0, 29.0], 0.0), INK);
    picture.fill(&oval(11.0, 2.0, [6.0, 3.5], -20.0).mirrored(), YELLOW[0]);
    for (x, y, radius) in
        [(-42.0, 38.0, 7.0), (44.0, -26.0, 6.0), (34.0, 44.0, 5.0), (-30.0, -34.0, 5.0)]
    {
        part(picture, &circle(x, y, radius), WOOD);
    }
}

/// The prize cabbage, shaken by -1 to 1.
fn cabbage(picture: &mut Picture, shake: f32) {
    let placed = |shape: Shape| shape.turned(9.0 * shake).moved(0.0, -4.0);
    part(picture, &oval(0.0, 30.0, [56.0, 20.0], 0.0), SOIL);
    for degrees in [-100.0, 100.0, -50.0, 50.0, 0.0] {
        part(
            picture,
            &placed(oval(0.0, -28.0, [23.0, 23.0], 0.0).turned(degrees)),
            [0x5cb878ff, 0x358a5cff],
        );
    }
    let (heart, pale) = (circle(0.0, 2.0, 33.0), [0xd4f5a0ff, 0x9cd474ff]);
    part(picture, &placed(heart.clone()), pale);
    for (x, y) in [(28.0, 16.0), (-26.0, 24.0)] {
        picture.fill(&placed(circle(x, y, 36.0).outline(3.0).within(&heart)), 0x4f9c50ff);
    }
    part(
        picture,
        &polygon(&[[30.0, 26.0], [24.0, 50.0], [34.0, 44.0], [44.0, 50.0], [38.0, 26.0]]),
        RED,
    );
    part(picture, &circle(34.0, 24.0, 11.0), RED);
    picture.fill(&circle(34.0, 24.0, 5.5), YELLOW[0]);
}
