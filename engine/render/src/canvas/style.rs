//! How a shape or a sprite is painted. Lengths are in the canvas's units.

use glam::Vec2;
use nightjar_core::Color;

/// How a shape is painted. A [`Color`] will do wherever one is asked for, and means a plain fill.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Style {
    pub(super) color: Color,
    pub(super) outline: f32,
    pub(super) glow: f32,
    pub(super) softness: f32,
    pub(super) rotation_rad: f32,
    pub(super) additive: bool,
    pub(super) dashes: Option<Dashes>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Dashes {
    pub(super) length: f32,
    pub(super) period: f32,
    pub(super) offset: f32,
}

impl Style {
    /// Fills the shape.
    pub const fn fill(color: Color) -> Self {
        Self {
            color,
            outline: 0.0,
            glow: 0.0,
            softness: 0.0,
            rotation_rad: 0.0,
            additive: false,
            dashes: None,
        }
    }

    /// Draws only the shape's edge, with a stroke that is centred on it.
    pub const fn outline(color: Color, width: f32) -> Self {
        Self { outline: width.max(f32::EPSILON), ..Self::fill(color) }
    }

    /// Adds a halo that fades out over `reach`.
    pub const fn glow(self, reach: f32) -> Self {
        Self { glow: reach, ..self }
    }

    /// Fades the shape in over `depth` from its edge, as for smoke or a pool of light.
    pub const fn soft(self, depth: f32) -> Self {
        Self { softness: depth, ..self }
    }

    /// Turns the shape clockwise about its centre.
    pub const fn rotated(self, rotation_rad: f32) -> Self {
        Self { rotation_rad, ..self }
    }

    /// Adds its colour to what is behind, as light does.
    pub const fn additive(self) -> Self {
        Self { additive: true, ..self }
    }

    /// Breaks a line or a ring into dashes. As `offset` grows they flow to the line's end, or clockwise.
    pub const fn dashed(self, length: f32, gap: f32, offset: f32) -> Self {
        Self {
            dashes: Some(Dashes { length, period: (length + gap).max(f32::EPSILON), offset }),
            ..self
        }
    }
}

impl From<Color> for Style {
    fn from(color: Color) -> Self {
        Self::fill(color)
    }
}

/// Where and how an image is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprite {
    pub(super) center: Vec2,
    pub(super) size: Vec2,
    pub(super) style: Style,
    pub(super) fit: Fit,
    pub(super) has_hard_pixels: bool,
}

/// What an image does with a size of other proportions than its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fit {
    Stretch,
    Within,
    Cover,
}

impl Sprite {
    /// The image stretched to `size`, whatever its own. A negative width or height mirrors it.
    pub const fn new(center: Vec2, size: Vec2) -> Self {
        let style = Style::fill(Color::WHITE);
        Self { center, size, style, fit: Fit::Stretch, has_hard_pixels: false }
    }

    /// The image in its own proportions, as large as fits in `size`. One of at most 64 pixels a side
    /// is taken for pixel art, and stays crisp.
    pub const fn within(center: Vec2, size: Vec2) -> Self {
        Self { fit: Fit::Within, ..Self::new(center, size) }
    }

    /// As [`within`](Self::within), but as small as covers `size`, and so running over two of its sides.
    pub const fn covering(center: Vec2, size: Vec2) -> Self {
        Self { fit: Fit::Cover, ..Self::new(center, size) }
    }

    pub(super) fn drawn_size(&self, image_px: Vec2) -> Vec2 {
        let scales = self.size.abs() / image_px;
        match self.fit {
            Fit::Stretch => self.size,
            Fit::Within => (image_px * scales.min_element()).copysign(self.size),
            Fit::Cover => (image_px * scales.max_element()).copysign(self.size),
        }
    }

    /// Multiplies the image by a colour, alpha included.
    pub const fn tinted(self, color: Color) -> Self {
        Self { style: Style { color, ..self.style }, ..self }
    }

    /// Turns the image clockwise about its centre.
    pub const fn rotated(self, rotation_rad: f32) -> Self {
        Self { style: self.style.rotated(rotation_rad), ..self }
    }

    /// Draws each of the image's pixels as a sharp square, as pixel art wants.
    pub const fn hard_pixels(self) -> Self {
        Self { has_hard_pixels: true, ..self }
    }

    /// Adds the image to what is behind, as light does.
    pub const fn additive(self) -> Self {
        Self { style: self.style.additive(), ..self }
    }
}
