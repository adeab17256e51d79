//! What a picture may cost. Nothing here changes how far a player can see.

/// The choices that a player is offered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Preset {
    /// For a machine with no GPU.
    Low,
    /// Every pixel is drawn and lit, with no multisampling.
    Medium,
    /// Multisampled, with finer shadows and beams.
    High,
}

impl Preset {
    /// From the cheapest to the finest.
    pub const ALL: [Self; 3] = [Self::Low, Self::Medium, Self::High];
}

/// The settings behind a [`Preset`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Quality {
    /// Four samples to a pixel instead of one.
    pub msaa: bool,
    /// Lights each pixel, with highlights, soft shadows, and shadows from lamps. Otherwise most light
    /// is found at the vertices, spot lights' shadows have hard edges, and cover lies under roofs too.
    pub per_pixel: bool,
    /// The side of a spot light's shadow map. The sun's is twice that.
    pub shadow_px: u32,
    /// The size at which the scene is drawn, as a share of the target's.
    pub render_scale: f32,
    /// The size at which bloom and beams are drawn, as a share of the target's.
    pub glow_scale: f32,
    /// Levels of detail are picked as if a drawn pixel were this many times as large.
    pub lod_bias: f32,
}

impl From<Preset> for Quality {
    fn from(preset: Preset) -> Self {
        match preset {
            Preset::Low => Self {
                msaa: false,
                per_pixel: false,
                shadow_px: 512,
                render_scale: 0.5,
                glow_scale: 0.2,
                lod_bias: 2.0,
            },
            Preset::Medium => Self {
                msaa: false,
                per_pixel: true,
                shadow_px: 1024,
                render_scale: 1.0,
                glow_scale: 0.25,
                lod_bias: 1.0,
            },
            Preset::High => Self {
                msaa: true,
                per_pixel: true,
                shadow_px: 2048,
                render_scale: 1.0,
                glow_scale: 0.5,
                lod_bias: 1.0,
            },
        }
    }
}

impl Quality {
    pub(crate) fn samples(self) -> u32 {
        if self.msaa { 4 } else { 1 }
    }
}
