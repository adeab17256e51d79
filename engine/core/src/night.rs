//! The look of a 3D scene, as a data file holds it.
//!
//! The renderer draws these and exports them. They are here so that a server, which links no
//! renderer, can read and check a map.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Color;

/// The sky, the air and the ground's colours.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Night {
    /// The sky's colours, and the light that it gives.
    pub sky: Sky,
    /// What hides far things.
    pub fog: Fog,
    /// The stars.
    pub stars: Stars,
    /// The moon and its light.
    pub moon: Moon,
    /// Curtains of light in the sky.
    pub aurora: Aurora,
    /// The halo round bright things.
    pub bloom: Bloom,
    /// The ground's colours.
    pub ground: Ground,
}

/// The sky's colours, and the light that it gives.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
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
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Fog {
    /// Nearer than this, the air is clear.
    #[schemars(range(min = 0, max = 1000))]
    pub start_m: f64,
    /// Further than this, only the sky can be seen.
    #[schemars(range(min = 1, max = 2000))]
    pub end_m: f64,
}

/// The stars.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Stars {
    /// How many are above the horizon.
    #[schemars(range(min = 0, max = 20_000))]
    pub count: u32,
    /// How bright the brightest are.
    #[schemars(range(min = 0, max = 10))]
    pub brightness: f64,
}

/// The moon and its light.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Moon {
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
}

/// Curtains of light in the sky.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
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
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Bloom {
    /// How much light spreads. 0 is off.
    #[schemars(range(min = 0, max = 2))]
    pub strength: f64,
}

/// The ground's colours.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Ground {
    /// The colour of snow, on the ground and on props.
    pub snow_color: Color,
    /// The colour of slopes too steep to hold snow.
    pub rock_color: Color,
    /// The slope at which rock shows.
    #[schemars(range(min = 0, max = 90))]
    pub rock_slope_deg: f64,
}

/// What a surface is made of.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "snake_case")]
pub enum Material {
    /// Smooth, with no snow on it.
    #[default]
    Plain,
    /// Wooden boards, under snow.
    Planks,
    /// Boards in a braced frame, under snow.
    Crate,
    /// Courses of stone blocks, under snow.
    Masonry,
    /// Uneven natural stone, under snow.
    Rock,
    /// Needles dusted with snow. A cone becomes drooping boughs, in tiers if it is tall.
    Foliage,
}

impl Default for Night {
    fn default() -> Self {
        Self {
            sky: Sky {
                zenith_color: Color::hex(0x060a1c),
                horizon_color: Color::hex(0x16233f),
                ambient_color: Color::hex(0x8fb0ff),
                ambient: 0.04,
            },
            fog: Fog { start_m: 8.0, end_m: 65.0 },
            stars: Stars { count: 3000, brightness: 1.0 },
            moon: Moon {
                yaw_deg: 25.0,
                elevation_deg: 24.0,
                size_deg: 4.5,
                color: Color::hex(0xbfd4ff),
                brightness: 9.0,
                light: 0.1,
            },
            aurora: Aurora {
                brightness: 0.25,
                yaw_deg: -60.0,
                color: Color::hex(0x38ffa0),
                top_color: Color::hex(0x8048ff),
            },
            bloom: Bloom { strength: 0.5 },
            ground: Ground {
                snow_color: Color::hex(0xe6edf7),
                rock_color: Color::hex(0x6b6c76),
                rock_slope_deg: 38.0,
            },
        }
    }
}
