//! The head, its body, the decoy and the rivals. Each collision circle has a radius of 100 here.

use anyhow::Result;

use crate::{
    Folder,
    paint::{Picture, Shape, arc, circle, line, polygon, rect},
};

const SIZE: u32 = 300;
const INK: u32 = 0x1a1430ff;
const WHITE: u32 = 0xffffffff;
/// A lit colour and its shade.
type Paint = [u32; 2];
const CREAM: Paint = [0xfff6e0ff, 0xe0c4a0ff];
const TEAL: Paint = [0x4fe0cfff, 0x1f9aa5ff];
const STEEL: Paint = [0xc4cde0ff, 0x7480a3ff];
const CORAL: Paint = [0xff7a66ff, 0xd63f52ff];
const GOLD: Paint = [0xffdc5eff, 0xe89a2cff];

pub(super) fn make(folder: &Folder) -> Result<()> {
    for (name, face) in faces() {
        folder.sprite(name, &head(face))?;
    }
    folder.sprite("body", &body(false))?;
    folder.sprite("body_cheering", &body(true))?;
    folder.sprite("decoy", &cactus())?;
    folder.sprite("rival_a", &dozer())?;
    folder.sprite("rival_b", &gawker())?;
    folder.sprite("rival_c", &grinner())?;
    folder.sprite("rival_d", &fury())
}

/// One part in the cartoon style: an ink line, and a crescent of shade at the lower right.
fn part(picture: &mut Picture, shape: &Shape, [lit, shade]: Paint) {
    picture.fill(&shape.grown(6.0), INK);
    picture.fill(shape, shade);
    picture.fill(&shape.within(&shape.moved(-7.0, -9.0)), lit);
}

fn gleam(picture: &mut Picture) {
    picture.fill(&arc(0.0, 0.0, 80.0, [222.0, 250.0], 8.0), 0xffffffb0);
}

/// What the head's screen shows, and in which colour.
type Face = (Shape, u32);

fn faces() -> [(&'static str, Face); 5] {
    let calm = rect(-30.0, -12.0, 22.0, 38.0, 11.0).mirrored();
    let calm = calm.and(&arc(0.0, 10.0, 20.0, [35.0, 145.0], 8.0));
    let squint = line(&[[-48.0, -28.0], [-20.0, -14.0], [-48.0, 0.0]], 10.0).mirrored();
    let teeth = line(&[[-33.0, 31.0], [-22.0, 21.0], [-11.0, 31.0], [0.0, 21.0]], 7.0).mirrored();
    let stare = circle(-32.0, -13.0, 25.0).and(&circle(33.0, -11.0, 20.0));
    let stare = stare.without(&circle(-30.0, -12.0, 6.0).and(&circle(31.0, -10.0, 5.0)));
    let smile = circle(0.0, 12.0, 27.0).within(&rect(0.0, 32.0, 70.0, 40.0, 0.0));
    let beam = arc(-33.0, -6.0, 17.0, [195.0, 345.0], 10.0).mirrored();
    let cross = line(&[[-46.0, -27.0], [-18.0, 1.0]], 10.0);
    let cross = cross.and(&line(&[[-46.0, 1.0], [-18.0, -27.0]], 10.0)).mirrored();
    let tongue = line(&[[-20.0, 24.0], [22.0, 21.0]], 7.0).and(&rect(10.0, 31.0, 17.0, 20.0, 8.0));
    [
        ("head_calm", (calm, 0x7dfce9ff)),
        ("head_straining", (squint.and(&teeth), 0xffd84aff)),
        ("head_alarmed", (stare.and(&rect(0.0, 28.0, 22.0, 26.0, 11.0)), 0xff8f85ff)),
        ("head_docked", (beam.and(&smile), 0x9dff8aff)),
        ("head_crashed", (cross.and(&tongue), 0xb7b2d6ff)),
    ]
}

fn head((features, light): Face) -> Picture {
    let mut picture = Picture::new(SIZE, SIZE);
    part(&mut picture, &line(&[[0.0, -90.0], [4.0, -112.0], [14.0, -124.0]], 7.0), STEEL);
    part(&mut picture, &circle(17.0, -127.0, 13.0), CORAL);
    let nozzle = polygon(&[[-22.0, 80.0], [22.0, 80.0], [33.0, 108.0], [-33.0, 108.0]]);
    part(&mut picture, &nozzle.grown(2.0), STEEL);
    part(&mut picture, &rect(-97.0, 0.0, 28.0, 58.0, 12.0).mirrored(), TEAL);
    part(&mut picture, &rect(0.0, -2.0, 184.0, 178.0, 74.0), CREAM);
    gleam(&mut picture);
    let screen = rect(0.0, 2.0, 140.0, 102.0, 40.0);
    picture.fill(&screen.grown(5.0), INK);
    picture.gradient(&screen, (-50.0, 0x2f2c5cff), (50.0, 0x1c1a3cff));
    picture.glow(&features.grown(2.0), 18.0, light & 0xffffff70);
    picture.fill(&features, light);
    picture.fill(&circle(-34.0, 70.0, 4.0).mirrored().and(&circle(0.0, -72.0, 4.0)), 0xb89878ff);
    picture
}

fn body(cheering: bool) -> Picture {
    let mut picture = Picture::new(SIZE, SIZE);
    let [elbow, hand] = if cheering {
        [[-108.0, -52.0], [-122.0, -108.0]]
    } else {
        [[-104.0, -14.0], [-118.0, -56.0]]
    };
    part(&mut picture, &line(&[[-60.0, -36.0], elbow, hand], 17.0).mirrored(), STEEL);
    let mitten =
        rect(hand[0], hand[1], 30.0, 40.0, 15.0).and(&circle(hand[0] + 17.0, hand[1], 8.0));
    part(&mut picture, &mitten.mirrored(), CORAL);
    part(&mut picture, &line(&[[-32.0, 40.0], [-38.0, 80.0]], 20.0).mirrored(), STEEL);
    part(&mut picture, &rect(-45.0, 84.0, 62.0, 26.0, 12.0).mirrored(), CORAL);
    part(&mut picture, &rect(0.0, -82.0, 76.0, 26.0, 8.0), GOLD);
    part(&mut picture, &rect(0.0, -10.0, 146.0, 126.0, 42.0), TEAL);
    part(&mut picture, &rect(0.0, -6.0, 82.0, 66.0, 18.0), CREAM);
    let heart = line(&[[-11.0, -15.0], [0.0, -1.0]], 24.0).mirrored();
    let tip = polygon(&[[-19.0, -5.0], [19.0, -5.0], [0.0, 16.0]]);
    picture.fill(&heart.and(&tip), 0xf0435cff);
    picture
}

/// Under its disguise a decoy is a cactus, holding the body's pose.
fn cactus() -> Picture {
    const GREEN: Paint = [0x8fdc5aff, 0x3f9e4dff];
    let mut picture = Picture::new(SIZE, SIZE);
    let arms = line(&[[-30.0, 4.0], [-68.0, 0.0], [-78.0, -14.0], [-80.0, -48.0]], 32.0).mirrored();
    let plant = rect(0.0, -20.0, 88.0, 150.0, 44.0).and(&arms);
    for [x, y, to_x, to_y] in [
        [-94.0, -50.0, -114.0, -60.0],
        [-94.0, -20.0, -116.0, -18.0],
        [-80.0, -62.0, -82.0, -84.0],
        [-76.0, 12.0, -90.0, 30.0],
        [-34.0, -76.0, -52.0, -92.0],
        [-14.0, -92.0, -20.0, -114.0],
    ] {
        picture.fill(&line(&[[x, y], [to_x, to_y]], 6.0).mirrored(), 0xfff2c4ff);
    }
    part(&mut picture, &plant, GREEN);
    part(
        &mut picture,
        &polygon(&[[-52.0, 52.0], [52.0, 52.0], [42.0, 95.0], [-42.0, 95.0]]),
        CORAL,
    );
    part(&mut picture, &rect(0.0, 48.0, 124.0, 22.0, 7.0), CORAL);
    picture.fill(&rect(-20.0, -44.0, 34.0, 24.0, 10.0).mirrored(), INK);
    picture.fill(&line(&[[-44.0, -52.0], [44.0, -52.0]], 7.0), INK);
    picture.fill(&line(&[[-28.0, -41.0], [-21.0, -49.0]], 4.0), 0xffffffc0);
    picture.fill(&arc(2.0, -26.0, 19.0, [20.0, 115.0], 6.0), INK);
    picture
}

fn eye(picture: &mut Picture, [x, y]: [f32; 2], radius: f32, look: [f32; 2]) {
    picture.fill(&circle(x, y, radius + 5.0), INK);
    picture.fill(&circle(x, y, radius), WHITE);
    picture.fill(&circle(x + look[0], y + look[1], radius * 0.42), INK);
}

/// Asleep at the controls.
fn dozer() -> Picture {
    let mut picture = Picture::new(SIZE, SIZE);
    part(&mut picture, &circle(-94.0, 14.0, 17.0).mirrored(), STEEL);
    part(&mut picture, &rect(0.0, 4.0, 180.0, 176.0, 60.0), [0x8fb4ffff, 0x5670d6ff]);
    let cap =
        polygon(&[[-72.0, -62.0], [-20.0, -112.0], [44.0, -118.0], [104.0, -84.0], [72.0, -62.0]]);
    part(&mut picture, &cap.grown(4.0), [0xc79bffff, 0x8a5cd6ff]);
    part(&mut picture, &rect(0.0, -56.0, 168.0, 24.0, 12.0), CREAM);
    part(&mut picture, &circle(112.0, -78.0, 15.0), CREAM);
    picture.fill(&arc(-38.0, -8.0, 22.0, [25.0, 155.0], 10.0).mirrored(), INK);
    picture.fill(&rect(0.0, 52.0, 30.0, 34.0, 15.0), INK);
    picture.fill(&circle(34.0, 40.0, 19.0), 0xe0f4ffb0);
    picture.fill(&circle(28.0, 33.0, 5.0), WHITE);
    picture
}

/// All eye, and never looking where it goes.
fn gawker() -> Picture {
    let mut picture = Picture::new(SIZE, SIZE);
    part(&mut picture, &line(&[[-40.0, -80.0], [-62.0, -116.0]], 7.0).mirrored(), STEEL);
    part(&mut picture, &circle(-64.0, -119.0, 11.0).mirrored(), GOLD);
    part(&mut picture, &circle(0.0, 0.0, 95.0), [0xd9a0ffff, 0x9a58d9ff]);
    gleam(&mut picture);
    eye(&mut picture, [0.0, -16.0], 46.0, [14.0, -12.0]);
    picture.fill(&circle(8.0, -35.0, 6.0), WHITE);
    picture.fill(&rect(-11.0, 66.0, 22.0, 26.0, 5.0).mirrored().grown(3.0), INK);
    picture.fill(&rect(-11.0, 66.0, 16.0, 20.0, 3.0).mirrored(), WHITE);
    picture.fill(&line(&[[-38.0, 49.0], [0.0, 54.0]], 8.0).mirrored(), INK);
    picture
}

/// Enjoying this far too much.
fn grinner() -> Picture {
    let mut picture = Picture::new(SIZE, SIZE);
    part(&mut picture, &line(&[[0.0, -90.0], [0.0, -116.0]], 8.0), STEEL);
    part(&mut picture, &line(&[[-50.0, -122.0], [50.0, -116.0]], 13.0), CORAL);
    part(&mut picture, &rect(0.0, 0.0, 190.0, 180.0, 78.0), [0xffbe4dff, 0xe8792cff]);
    gleam(&mut picture);
    eye(&mut picture, [-32.0, -26.0], 27.0, [-9.0, 5.0]);
    eye(&mut picture, [36.0, -22.0], 18.0, [5.0, -6.0]);
    let grin = circle(0.0, 2.0, 64.0).within(&rect(0.0, 56.0, 160.0, 76.0, 0.0));
    picture.fill(&grin.grown(6.0), INK);
    picture.fill(&grin, WHITE);
    for x in [-36.0, -12.0, 12.0, 36.0] {
        picture.fill(&rect(x, 44.0, 5.0, 60.0, 0.0).within(&grin.grown(2.0)), INK);
    }
    picture
}

/// Late for something.
fn fury() -> Picture {
    let mut picture = Picture::new(SIZE, SIZE);
    let horn = polygon(&[[-84.0, -40.0], [-98.0, -116.0], [-40.0, -80.0]]);
    part(&mut picture, &horn.grown(3.0).mirrored(), CREAM);
    part(&mut picture, &circle(0.0, 0.0, 95.0), [0xff5c5cff, 0xbf2450ff]);
    gleam(&mut picture);
    let glare = circle(-38.0, -16.0, 25.0);
    let glare = glare.without(&polygon(&[[-80.0, -48.0], [0.0, -10.0], [0.0, -60.0]])).mirrored();
    picture.fill(&glare.grown(5.0), INK);
    picture.fill(&glare, 0xfff07aff);
    picture.fill(&circle(-32.0, -10.0, 8.0).mirrored(), INK);
    picture.fill(&line(&[[-68.0, -44.0], [-10.0, -17.0]], 12.0).mirrored(), INK);
    let grille = rect(0.0, 46.0, 88.0, 32.0, 12.0);
    picture.fill(&grille.grown(6.0), INK);
    picture.fill(&grille, WHITE);
    picture.fill(
        &line(&[[-44.0, 54.0], [-30.0, 38.0], [-15.0, 54.0], [0.0, 38.0]], 5.0).mirrored(),
        INK,
    );
    picture
}
