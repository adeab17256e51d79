//! A small painter of signed distance fields: a [`Shape`] says how far each point is from its edge,
//! which gives smooth edges, outlines and glows for nothing.
//!
//! Units are pixels from the picture's centre, with y down. Colours are `0xRRGGBBAA`.

use std::rc::Rc;

use glam::{Vec2, Vec4, vec2};

/// The distance from a point to an outline, negative inside.
#[derive(Clone)]
pub struct Shape(Rc<dyn Fn(Vec2) -> f32>);

/// A disc.
pub fn circle(x: f32, y: f32, radius: f32) -> Shape {
    Shape::new(move |point| point.distance(vec2(x, y)) - radius)
}

/// A box by its centre and size, with round corners.
pub fn rect(x: f32, y: f32, width: f32, height: f32, corner: f32) -> Shape {
    Shape::new(move |point| {
        let past = (point - vec2(x, y)).abs() - vec2(width, height) / 2.0 + corner;
        past.max(Vec2::ZERO).length() + past.max_element().min(0.0) - corner
    })
}

/// A stroke through points, with round ends.
pub fn line(points: &[[f32; 2]], width: f32) -> Shape {
    let points: Vec<Vec2> = points.iter().copied().map(Vec2::from).collect();
    Shape::new(move |point| {
        let to_segment = |ends: &[Vec2]| {
            let (along, from) = (ends[1] - ends[0], point - ends[0]);
            from.distance(along * (from.dot(along) / along.length_squared()).clamp(0.0, 1.0))
        };
        points.windows(2).map(to_segment).fold(f32::INFINITY, f32::min) - width / 2.0
    })
}

/// A stroke along a circle between two angles, in degrees clockwise from the right.
pub fn arc(x: f32, y: f32, radius: f32, [from, to]: [f32; 2], width: f32) -> Shape {
    let at = |step| Vec2::from_angle((from + (to - from) * step as f32 / 24.0).to_radians());
    let points: Vec<[f32; 2]> =
        (0..=24).map(|step| (vec2(x, y) + radius * at(step)).into()).collect();
    line(&points, width)
}

/// The inside of a closed outline.
pub fn polygon(corners: &[[f32; 2]]) -> Shape {
    let closed = [corners, &corners[..1]].concat();
    let edge = line(&closed, 0.0);
    Shape::new(move |point| {
        let crosses = |ends: &&[[f32; 2]]| {
            let ([ax, ay], [bx, by]) = (ends[0], ends[1]);
            (ay > point.y) != (by > point.y)
                && point.x < ax + (bx - ax) * (point.y - ay) / (by - ay)
        };
        let inside = closed.windows(2).filter(crosses).count() % 2 == 1;
        if inside { -edge.0(point) } else { edge.0(point) }
    })
}

impl Shape {
    /// A shape from its distance function.
    pub fn new(distance: impl Fn(Vec2) -> f32 + 'static) -> Self {
        Self(Rc::new(distance))
    }

    fn combine(&self, other: &Self, mix: impl Fn(f32, f32) -> f32 + 'static) -> Self {
        let (a, b) = (self.0.clone(), other.0.clone());
        Self::new(move |point| mix(a(point), b(point)))
    }

    fn warp(&self, from: impl Fn(Vec2) -> Vec2 + 'static) -> Self {
        let distance = self.0.clone();
        Self::new(move |point| distance(from(point)))
    }

    /// Both shapes.
    pub fn and(&self, other: &Self) -> Self {
        self.combine(other, f32::min)
    }

    /// What is also inside `other`.
    pub fn within(&self, other: &Self) -> Self {
        self.combine(other, f32::max)
    }

    /// What is outside `other`.
    pub fn without(&self, other: &Self) -> Self {
        self.combine(other, |a, b| a.max(-b))
    }

    /// Fatter all round, or thinner if negative.
    pub fn grown(&self, by: f32) -> Self {
        let distance = self.0.clone();
        Self::new(move |point| distance(point) - by)
    }

    /// A stroke along the edge.
    pub fn outline(&self, width: f32) -> Self {
        self.grown(width / 2.0).without(&self.grown(-width / 2.0))
    }

    /// Moved.
    pub fn moved(&self, x: f32, y: f32) -> Self {
        self.warp(move |point| point - vec2(x, y))
    }

    /// Turned clockwise about the picture's centre.
    pub fn turned(&self, degrees: f32) -> Self {
        self.warp(move |point| Vec2::from_angle(-degrees.to_radians()).rotate(point))
    }

    /// With its mirror image across the picture's upright centre line.
    pub fn mirrored(&self) -> Self {
        self.and(&self.warp(|point| vec2(-point.x, point.y)))
    }
}

/// A picture being painted, back to front. It starts clear.
#[derive(Clone)]
pub struct Picture {
    size: [u32; 2],
    /// Premultiplied by alpha.
    pixels: Vec<Vec4>,
}

fn rgba(color: u32) -> Vec4 {
    Vec4::from(color.to_be_bytes().map(|byte| f32::from(byte) / 255.0))
}

impl Picture {
    /// A clear picture.
    pub fn new(width: u32, height: u32) -> Self {
        Self { size: [width, height], pixels: vec![Vec4::ZERO; (width * height) as usize] }
    }

    fn paint(&mut self, shape: &Shape, softness: f32, color: impl Fn(Vec2) -> Vec4) {
        let [width, height] = self.size;
        for (index, pixel) in (0..).zip(&mut self.pixels) {
            let corner = vec2((index % width) as f32, (index / width) as f32);
            let point = corner + 0.5 - vec2(width as f32, height as f32) / 2.0;
            let cover = (0.5 - shape.0(point) / softness).clamp(0.0, 1.0);
            if cover > 0.0 {
                let (color, eased) = (color(point), cover * cover * (3.0 - 2.0 * cover));
                *pixel = pixel.lerp(color.with_w(1.0), color.w * eased);
            }
        }
    }

    /// Fills a shape.
    pub fn fill(&mut self, shape: &Shape, color: u32) {
        self.glow(shape, 1.5, color);
    }

    /// Fills a shape whose edge is blurred over `softness` pixels.
    pub fn glow(&mut self, shape: &Shape, softness: f32, color: u32) {
        self.paint(shape, softness, |_| rgba(color));
    }

    /// Fills a shape with one colour at one y, shading into another at another.
    pub fn gradient(&mut self, shape: &Shape, top: (f32, u32), bottom: (f32, u32)) {
        let along = |y: f32| ((y - top.0) / (bottom.0 - top.0)).clamp(0.0, 1.0);
        self.paint(shape, 1.5, |point| rgba(top.1).lerp(rgba(bottom.1), along(point.y)));
    }

    pub(crate) fn image(&self) -> image::RgbaImage {
        image::RgbaImage::from_fn(self.size[0], self.size[1], |x, y| {
            let pixel = self.pixels[(y * self.size[0] + x) as usize];
            let straight = (pixel / pixel.w.max(f32::EPSILON)).with_w(pixel.w);
            image::Rgba(straight.to_array().map(|channel| (channel * 255.0).round() as u8))
        })
    }
}
