//! The garden's plants, pests, scenery, sounds and music: Cluster Defense in another theme.

mod pests;
mod plants;
mod scenery;
mod sounds;

use anyhow::Result;
use glam::vec2;

use crate::{
    Folder,
    paint::{Picture, Shape, circle},
    sheet::Tag,
};

/// The side of a sprite, whose middle is at 0, 0.
const SIZE: u32 = 128;
const INK: u32 = 0x2b2a1cff;
const WHITE: u32 = 0xffffffff;

/// A lit colour and its shade.
type Paint = [u32; 2];
const LEAF: Paint = [0x62c24aff, 0x348c3aff];
const WOOD: Paint = [0xc08a4eff, 0x8a5a30ff];
const SOIL: Paint = [0x8a5f3aff, 0x63402aff];
const CLAY: Paint = [0xe58650ff, 0xb55a34ff];
const CREAM: Paint = [0xfff4d8ff, 0xe2c9a0ff];
const YELLOW: Paint = [0xffd93dff, 0xe8a524ff];
const RED: Paint = [0xf0524aff, 0xb8323aff];
const STEEL: Paint = [0xc6d2dcff, 0x8494a6ff];

pub(crate) fn make(folder: &Folder) -> Result<()> {
    plants::make(folder)?;
    pests::make(folder)?;
    scenery::make(folder)?;
    sounds::make(folder)
}

/// One part in the cartoon style: an ink line, and a crescent of shade at the lower right.
fn part(picture: &mut Picture, shape: &Shape, [lit, shade]: Paint) {
    picture.fill(&shape.grown(3.0), INK);
    picture.fill(shape, shade);
    picture.fill(&shape.within(&shape.moved(-3.0, -5.0)), lit);
}

/// An ellipse by its centre and radii, turned clockwise.
fn oval(x: f32, y: f32, [across, down]: [f32; 2], degrees: f32) -> Shape {
    let radii = vec2(across, down);
    let upright = Shape::new(move |point| {
        let scaled = (point / radii).length();
        let slope = (point / (radii * radii)).length();
        if slope > 0.0 { scaled * (scaled - 1.0) / slope } else { -radii.min_element() }
    });
    upright.turned(degrees).moved(x, y)
}

/// An eye that looks to the right.
fn eye(picture: &mut Picture, x: f32, y: f32, radius: f32) {
    picture.fill(&circle(x, y, radius + 2.0), INK);
    picture.fill(&circle(x, y, radius), WHITE);
    picture.fill(&circle(x + radius * 0.3, y, radius * 0.52), INK);
}

/// A tag of the pictures that `paint` makes of each of `poses`, each shown for `duration_ms`.
fn tag<const N: usize>(
    name: &'static str,
    direction: &'static str,
    duration_ms: u32,
    poses: [f32; N],
    paint: impl Fn(&mut Picture, f32),
) -> Tag {
    let frames = poses.map(|pose| (painted(|picture| paint(picture, pose)), duration_ms));
    Tag { name, direction, frames: frames.into() }
}

fn painted(paint: impl FnOnce(&mut Picture)) -> Picture {
    let mut picture = Picture::new(SIZE, SIZE);
    paint(&mut picture);
    picture
}
