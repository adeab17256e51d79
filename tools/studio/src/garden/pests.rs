//! What eats the garden. Each faces right, and walks or flies through a stride from -1 to 1.

use anyhow::Result;

use super::{INK, Paint, STEEL, YELLOW, eye, oval, part, tag};
use crate::{
    Folder,
    paint::{Picture, arc, circle, line, polygon, rect},
};

const PINK: Paint = [0xff9cc2ff, 0xdd6296ff];
const DARK: Paint = [0x5a5470ff, 0x3a354cff];

type Pest = fn(&mut Picture, f32);

pub(super) fn make(folder: &Folder) -> Result<()> {
    let pests: [(_, _, Pest); 5] = [
        ("slug", 190, slug),
        ("beetle", 120, beetle),
        ("wasp", 45, wasp),
        ("aphid", 80, aphid),
        ("aphid_queen", 150, aphid_queen),
    ];
    for (name, duration_ms, pest) in pests {
        folder.sheet(name, &[tag("walk", "pingpong", duration_ms, [-1.0, 0.0, 1.0], pest)])?;
    }
    Ok(())
}

fn legs(picture: &mut Picture, hips: [f32; 3], y: f32, stride: f32) {
    for (x, swing) in hips.into_iter().zip([stride, -stride, stride]) {
        let leg = [[x, y], [x + 5.0 * swing, y + 14.0], [x + 10.0 * swing + 5.0, y + 24.0]];
        picture.fill(&line(&leg, 6.5), INK);
    }
}

fn slug(picture: &mut Picture, stride: f32) {
    let (skin, head) = ([0xf58a3cff, 0xc25a28ff], 32.0 + 5.0 * stride);
    let tail = polygon(&[
        [-54.0 - 4.0 * stride, 36.0],
        [-10.0, 2.0 + 4.0 * stride],
        [head, 4.0],
        [head + 10.0, 36.0],
    ]);
    let back = oval(-2.0, 16.0 + 2.0 * stride, [32.0, 22.0 - 2.0 * stride], 0.0);
    let stalks = [[head - 14.0, -36.0], [head + 12.0, -34.0]];
    for top in stalks {
        part(picture, &line(&[[head, 0.0], top], 6.0), skin);
    }
    part(picture, &tail.grown(3.0).and(&back).and(&oval(head, 10.0, [19.0, 27.0], 8.0)), skin);
    for (x, y) in [(-18.0, 14.0), (-2.0, 6.0), (0.0, 22.0)] {
        picture.fill(&circle(x, y + 2.0 * stride, 4.5), 0x9c4420ff);
    }
    for [x, y] in stalks {
        eye(picture, x, y, 9.0);
    }
    picture.fill(&arc(head + 6.0, 4.0, 9.0, [20.0, 120.0], 3.5), INK);
}

fn beetle(picture: &mut Picture, stride: f32) {
    legs(picture, [-32.0, -10.0, 12.0], 18.0, stride);
    part(picture, &line(&[[40.0, 4.0], [54.0, -8.0], [53.0, -28.0]], 7.0), STEEL);
    part(picture, &circle(33.0, 10.0, 18.0), DARK);
    let shell =
        oval(-12.0, 14.0 + stride, [43.0, 50.0], 0.0).within(&rect(-12.0, -16.0, 100.0, 84.0, 8.0));
    part(picture, &shell, [0x6f8fd8ff, 0x44589eff]);
    for x in [4.0, 30.0] {
        picture.fill(&arc(x, 18.0, 40.0, [170.0, 255.0], 3.5).within(&shell), INK);
    }
    picture.fill(&arc(-12.0, 8.0, 34.0, [215.0, 250.0], 5.0), 0xffffffb0);
    eye(picture, 39.0, 7.0, 7.0);
}

fn wasp(picture: &mut Picture, beat: f32) {
    let wing = |degrees: f32| oval(0.0, -25.0, [13.0, 26.0], 0.0).turned(degrees).moved(4.0, -6.0);
    part(picture, &wing(8.0 - 22.0 * beat), [0xe8f8ffff, 0xb8dcf0ff]);
    picture.fill(&polygon(&[[-46.0, 14.0], [-62.0, 32.0], [-40.0, 28.0]]), INK);
    let belly = oval(-20.0, 14.0, [30.0, 21.0], -18.0);
    part(picture, &belly, YELLOW);
    for x in [-34.0, -16.0] {
        picture.fill(&line(&[[x - 7.0, -10.0], [x + 7.0, 40.0]], 8.0).within(&belly), INK);
    }
    part(picture, &circle(12.0, 6.0, 14.0), DARK);
    picture.fill(&line(&[[36.0, -12.0], [42.0, -28.0], [54.0, -30.0]], 4.0), INK);
    part(picture, &circle(36.0, 2.0, 18.0), YELLOW);
    eye(picture, 41.0, 0.0, 8.0);
    part(picture, &wing(-32.0 - 26.0 * beat), [0xffffffff, 0xd0ecfaff]);
}

fn aphid(picture: &mut Picture, stride: f32) {
    legs(picture, [-24.0, -4.0, 16.0], 22.0, stride);
    picture.fill(&line(&[[30.0, -14.0], [34.0 + 3.0 * stride, -40.0], [14.0, -50.0]], 5.5), INK);
    part(
        picture,
        &oval(-10.0, 2.0 + stride, [40.0, 32.0], 0.0).and(&circle(30.0, 2.0, 23.0)),
        PINK,
    );
    eye(picture, 34.0, -2.0, 11.0);
}

/// She carries her young on her back.
fn aphid_queen(picture: &mut Picture, stride: f32) {
    legs(picture, [-30.0, -8.0, 14.0], 28.0, stride);
    for (x, y) in [(-42.0, -14.0), (-20.0, -28.0), (4.0, -24.0)] {
        part(picture, &circle(x, y - 2.0 * stride, 13.0), PINK);
        eye(picture, x + 4.0, y - 3.0 - 2.0 * stride, 4.0);
    }
    part(
        picture,
        &oval(-12.0, 13.0, [44.0, 29.0 + stride], 0.0).and(&circle(36.0, 10.0, 20.0)),
        [0xe8609cff, 0xb03c78ff],
    );
    let crown = [
        [26.0, -9.0],
        [23.0, -30.0],
        [32.0, -21.0],
        [39.0, -34.0],
        [44.0, -20.0],
        [54.0, -27.0],
        [49.0, -7.0],
    ];
    part(picture, &polygon(&crown), YELLOW);
    eye(picture, 41.0, 8.0, 8.0);
}
