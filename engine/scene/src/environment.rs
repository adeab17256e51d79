//! The sky, the air and the light of a 3D scene, as a data file holds them.

use nightjar_core::Color;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The sky, the air, the light and the ground's colours. The default is a clear day on grass.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Environment {
    /// The sky's colours, and the light that it gives.
    pub sky: Sky,
    /// The sun or moon, and its light.
    pub sun: Sun,
    /// The ground's colours.
    pub ground: GroundLook,
    /// The halo round bright things.
    pub bloom: Bloom,
    /// What hides far things. Spot lights show beams only in it.
    #[serde(default)]
    pub fog: Option<Fog>,
    /// The stars.
    #[serde(default)]
    pub stars: Option<Stars>,
    /// Curtains of light in the sky.
    #[serde(default)]
    pub aurora: Option<Aurora>,
    /// The colour of what lies on top of every material but the plain one, such as snow or moss.
    #[serde(default)]
    pub cover: Option<Color>,
}

impl Environment {
    /// The same ground and cover on a clear day, for working on a map that is dark or foggy.
    pub fn under_work_light(&self) -> Self {
        let day = Self::default();
        Self {
            sun: Sun { size_deg: 0.0, ..day.sun },
            ground: self.ground,
            bloom: self.bloom,
            cover: self.cover,
            ..day
        }
    }

    /// Lit as a plan is drawn: from high up, so that shadows are short.
    pub fn as_plan(&self) -> Self {
        let day = self.under_work_light();
        Self { sun: Sun { elevation_deg: 68.0, light: 1.05, ..day.sun }, ..day }
    }
}

impl Default for Environment {
    fn default() -> Self {
        Self {
            sky: Sky {
                zenith_color: Color::hex(0x5981cb),
                horizon_color: Color::hex(0xadc4e1),
                ambient_color: Color::hex(0xaecbff),
                ambient: 0.4,
            },
            sun: Sun {
                yaw_deg: 126.87,
                elevation_deg: 36.87,
                size_deg: 3.0,
                color: Color::hex(0xfff6e9),
                brightness: 30.0,
                light: 1.75,
                mottled: false,
            },
            ground: GroundLook {
                color: Color::hex(0x5c8a38),
                slope_color: Color::hex(0x7a6a55),
                slope_deg: 38.0,
                glitters: false,
            },
            bloom: Bloom { strength: 0.2 },
            fog: None,
            stars: None,
            aurora: None,
            cover: None,
        }
    }
}

/// The sky's colours, and the light that it gives.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Sky {
    /// The colour straight up.
    pub zenith_color: Color,
    /// The colour at the horizon, to which fog fades.
    pub horizon_color: Color,
    /// The colour of the light that reaches everywhere.
    pub ambient_color: Color,
    /// The brightness of that light.
    #[schemars(range(min = 0, max = 1))]
    pub ambient: f64,
}

/// What hides far things.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Fog {
    /// Nearer than this, the air is clear.
    #[schemars(range(min = 0, max = 1000))]
    pub start_m: f64,
    /// Further than this, only the sky can be seen.
    #[schemars(range(min = 1, max = 2000))]
    pub end_m: f64,
}

/// The stars.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Stars {
    /// How many are above the horizon.
    #[schemars(range(min = 0, max = 20_000))]
    pub count: u32,
    /// How bright the brightest are.
    #[schemars(range(min = 0, max = 10))]
    pub brightness: f64,
}

/// The light that comes from far off and casts shadows: the sun, or a moon.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Sun {
    /// The yaw at which it is straight ahead.
    #[schemars(range(min = -360, max = 360))]
    pub yaw_deg: f64,
    /// Its height above the horizon.
    #[schemars(range(min = 5, max = 89))]
    pub elevation_deg: f64,
    /// The width of its disc.
    #[schemars(range(min = 0, max = 30))]
    pub size_deg: f64,
    /// The colour of its disc and its light.
    pub color: Color,
    /// The brightness of its disc. Above 1 it blooms.
    #[schemars(range(min = 0, max = 100))]
    pub brightness: f64,
    /// The light that it casts.
    #[schemars(range(min = 0, max = 2))]
    pub light: f64,
    /// Whether its disc has dark patches, as a moon's has.
    #[serde(default)]
    pub mottled: bool,
}

/// Curtains of light in the sky.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Aurora {
    /// How bright they are. 0 is none.
    #[schemars(range(min = 0, max = 2))]
    pub brightness: f64,
    /// The yaw at which they are straight ahead.
    #[schemars(range(min = -360, max = 360))]
    pub yaw_deg: f64,
    /// The colour of their hems.
    pub color: Color,
    /// The colour that they fade to higher up.
    pub top_color: Color,
}

/// The halo round bright things.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Bloom {
    /// How much light spreads. 0 is off.
    #[schemars(range(min = 0, max = 2))]
    pub strength: f64,
}

/// The ground's colours.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct GroundLook {
    /// The colour of gentle ground.
    pub color: Color,
    /// The colour of the rock that shows on steep slopes.
    pub slope_color: Color,
    /// The slope at which rock shows.
    #[schemars(range(min = 0, max = 90))]
    pub slope_deg: f64,
    /// Whether gentle ground sparkles, as snow and sand do.
    #[serde(default)]
    pub glitters: bool,
}
