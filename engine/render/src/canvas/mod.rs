//! The 2D draw list.
//!
//! A shape is one quad whose pixels measure their distance to its edge, so it is smooth at any zoom
//! without multisampling. Things of one sort that follow each other are one draw call.

mod pass;
mod sprites;
mod style;

use std::{
    f32::consts::{PI, TAU},
    ops::Range,
};

use bytemuck::{Pod, Zeroable};
use glam::Vec2;
use nightjar_core::Color;
pub(crate) use pass::{CanvasPass, PROGRAM};
pub use sprites::source as sprite_source;
pub use style::{Sprite, Style};

use crate::Animation;

/// A canvas takes this many shapes and sprites, and as many triangles. It ignores any more.
const MAX_ITEMS: usize = 500_000;

/// A list of 2D things, painted in the order given. y points down, and angles run clockwise from up.
#[derive(Clone, Debug)]
pub struct Canvas {
    /// The colour behind everything.
    pub background: Color,
    quads: Vec<Quad>,
    corners: Vec<Corner>,
    batches: Vec<Batch>,
    sprites: Vec<PlacedSprite>,
    /// The sprites' paths and tags, end to end, so that a steady frame allocates nothing.
    names: String,
}

/// It becomes a [`Quad`] as it is drawn, when its image's frames and proportions are known.
#[derive(Clone, Debug)]
struct PlacedSprite {
    sprite: Sprite,
    path: Range<usize>,
    tag: Range<usize>,
    time_s: f64,
    interruption: Option<(&'static str, f64)>,
}

/// See `Quad` in canvas.wgsl.
#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
struct Quad {
    center: Vec2,
    half_size: Vec2,
    figure: [f32; 4],
    rotation_rad: f32,
    outline: f32,
    glow: f32,
    softness: f32,
    color: [u8; 4],
    additive: f32,
}

impl Quad {
    fn new(center: Vec2, half_size: Vec2, figure: [f32; 4], style: Style) -> Self {
        let Style { color: Color(color), outline, glow, softness, rotation_rad, .. } = style;
        let additive = f32::from(style.additive);
        Self { center, half_size, figure, rotation_rad, outline, glow, softness, color, additive }
    }
}

/// The kinds of `Quad::figure`. Its first number is one of these, or for a dashed line minus the period.
const BOX: f32 = 0.0;
const STAR: f32 = 1.0;
const ARCS: f32 = 2.0;

#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
struct Corner {
    position: Vec2,
    color: [u8; 4],
}

#[derive(Clone, Debug, PartialEq)]
enum Sort {
    Shapes,
    Triangles,
    Sprites,
}

#[derive(Clone, Debug)]
struct Batch {
    sort: Sort,
    items: Range<u32>,
}

impl Default for Canvas {
    fn default() -> Self {
        Self::new(Color::BLACK)
    }
}

impl Canvas {
    /// An empty canvas.
    pub fn new(background: Color) -> Self {
        Self {
            background,
            quads: Vec::new(),
            corners: Vec::new(),
            batches: Vec::new(),
            sprites: Vec::new(),
            names: String::new(),
        }
    }

    /// Empties it for the next frame, keeping its memory.
    pub fn clear(&mut self, background: Color) {
        self.background = background;
        self.quads.clear();
        self.corners.clear();
        self.batches.clear();
        self.sprites.clear();
        self.names.clear();
    }

    /// A disc.
    pub fn circle(&mut self, center: Vec2, radius: f32, style: impl Into<Style>) {
        self.shape(center, Vec2::splat(radius), [BOX, radius, 0.0, 0.0], style.into());
    }

    /// A circle's edge, stroked `width` wide.
    pub fn ring(&mut self, center: Vec2, radius: f32, width: f32, style: impl Into<Style>) {
        let style = Style { outline: width.max(f32::EPSILON), ..style.into() };
        let Some(dashes) = style.dashes else { return self.circle(center, radius, style) };
        let sector = TAU / (TAU * radius / dashes.period).round().max(1.0);
        let span = sector * (dashes.length - width).max(0.0) / dashes.period;
        let style = style.rotated(style.rotation_rad + dashes.offset / radius);
        self.shape(center, Vec2::splat(radius), [ARCS, sector, span / 2.0, 0.0], style);
    }

    /// The part of a ring between two angles, with round ends.
    pub fn arc(
        &mut self,
        center: Vec2,
        radius: f32,
        width: f32,
        angles_rad: Range<f32>,
        style: impl Into<Style>,
    ) {
        let style = Style { outline: width.max(f32::EPSILON), ..style.into() };
        let style = style.rotated(style.rotation_rad + angles_rad.start.midpoint(angles_rad.end));
        let span = (angles_rad.end - angles_rad.start).abs();
        self.shape(center, Vec2::splat(radius), [ARCS, TAU, span / 2.0, 0.0], style);
    }

    /// A straight stroke with round ends.
    pub fn line(&mut self, from: Vec2, to: Vec2, width: f32, style: impl Into<Style>) {
        let (style, length) = (style.into(), from.distance(to));
        let half_size = Vec2::new(length + width, width) / 2.0;
        let figure = match style.dashes {
            Some(dashes) => {
                let first_middle =
                    (dashes.offset + (dashes.length - length) / 2.0).rem_euclid(dashes.period);
                [-dashes.period, width / 2.0, dashes.length / 2.0, first_middle]
            }
            None => [BOX, width / 2.0, 0.0, 0.0],
        };
        self.shape(
            from.midpoint(to),
            half_size,
            figure,
            style.rotated(style.rotation_rad + (to - from).to_angle()),
        );
    }

    /// Lines through `points`. Dashes carry on round the corners.
    pub fn polyline(
        &mut self,
        points: impl IntoIterator<Item = Vec2>,
        width: f32,
        style: impl Into<Style>,
    ) {
        let (mut style, mut points) = (style.into(), points.into_iter());
        let Some(mut from) = points.next() else { return };
        for to in points {
            self.line(from, to, width, style);
            if let Some(dashes) = &mut style.dashes {
                dashes.offset -= from.distance(to);
            }
            from = to;
        }
    }

    /// A rectangle between two opposite corners.
    pub fn rect(&mut self, min: Vec2, max: Vec2, style: impl Into<Style>) {
        self.rounded_rect(min, max, 0.0, style);
    }

    /// A rectangle with round corners.
    pub fn rounded_rect(
        &mut self,
        min: Vec2,
        max: Vec2,
        corner_radius: f32,
        style: impl Into<Style>,
    ) {
        let half_size = (max - min).abs() / 2.0;
        let corner_radius = corner_radius.min(half_size.min_element());
        self.shape(min.midpoint(max), half_size, [BOX, corner_radius, 0.0, 0.0], style.into());
    }

    /// A regular polygon whose corners lie at `radius`, one of them straight up.
    pub fn polygon(&mut self, center: Vec2, radius: f32, sides: u32, style: impl Into<Style>) {
        let sides = sides.max(3);
        self.star(center, radius, radius * (PI / sides as f32).cos(), sides, style);
    }

    /// A star whose points lie at `radius`, one of them straight up, and its notches at `inner_radius`.
    pub fn star(
        &mut self,
        center: Vec2,
        radius: f32,
        inner_radius: f32,
        points: u32,
        style: impl Into<Style>,
    ) {
        let sector = TAU / points.max(2) as f32;
        let notch = Vec2::from_angle(sector / 2.0) * inner_radius.min(radius);
        self.shape(center, Vec2::splat(radius), [STAR, sector, notch.x, notch.y], style.into());
    }

    /// A triangle whose colour blends between those of its corners.
    ///
    /// Its edges are not smoothed, so that neighbours meet with no seam: run a line along an outer edge.
    pub fn triangle(&mut self, corners: [Vec2; 3], colors: [Color; 3]) {
        let start = self.corners.len();
        if start < 3 * MAX_ITEMS {
            self.corners.extend(
                corners
                    .into_iter()
                    .zip(colors)
                    .map(|(position, Color(color))| Corner { position, color }),
            );
            self.extend_batch(Sort::Triangles, start..start + 3);
        }
    }

    /// A rectangle that blends from one colour at its top to another at its bottom.
    pub fn gradient(&mut self, min: Vec2, max: Vec2, top: Color, bottom: Color) {
        self.triangle([min, min.with_x(max.x), max], [top, top, bottom]);
        self.triangle([min, max, min.with_y(max.y)], [top, bottom, bottom]);
    }

    /// The PNG image at `path` in the project, such as `assets/my_game/sprites/ship.png`. Of a sheet
    /// it is the first frame.
    pub fn sprite(&mut self, path: &str, sprite: Sprite) {
        self.animated_sprite(path, sprite, Animation::default());
    }

    /// As [`sprite`](Self::sprite), at a moment of its animation. That is in the JSON file of the same
    /// name, as Aseprite exports it; a PNG with none stands still.
    pub fn animated_sprite(&mut self, path: &str, sprite: Sprite, animation: Animation<'_>) {
        if self.takes(sprite.center + sprite.size, sprite.style) {
            let start = self.names.len();
            self.names.extend([path, animation.tag]);
            let (path, tag) = (start..start + path.len(), start + path.len()..self.names.len());
            let Animation { time_s, interruption, .. } = animation;
            self.sprites.push(PlacedSprite { sprite, path, tag, time_s, interruption });
            self.extend_batch(Sort::Sprites, self.sprites.len() - 1..self.sprites.len());
        }
    }

    fn shape(&mut self, center: Vec2, half_size: Vec2, figure: [f32; 4], style: Style) {
        if half_size.min_element() >= 0.0 && self.takes(center + half_size, style) {
            self.quads.push(Quad::new(center, half_size, figure, style));
            self.extend_batch(Sort::Shapes, self.quads.len() - 1..self.quads.len());
        }
    }

    /// Whether there is room for one more thing, and it would be seen.
    fn takes(&self, corner: Vec2, style: Style) -> bool {
        self.quads.len() + self.sprites.len() < MAX_ITEMS
            && style.color.0[3] > 0
            && corner.is_finite()
    }

    fn extend_batch(&mut self, sort: Sort, items: Range<usize>) {
        match self.batches.last_mut() {
            Some(last) if last.sort == sort => last.items.end = items.end as u32,
            _ => self.batches.push(Batch { sort, items: items.start as u32..items.end as u32 }),
        }
    }
}
