//! A map's `[night]`.

use nightjar_core::Color;
use nightjar_scene::{Aurora, Bloom, Environment, Fog, GroundLook, Sky, Stars, Sun};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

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
    pub ground: GroundColors,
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

/// The ground's colours.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct GroundColors {
    /// The colour of snow, on the ground and on props.
    pub snow_color: Color,
    /// The colour of slopes too steep to hold snow.
    pub rock_color: Color,
    /// The slope at which rock shows.
    #[schemars(range(min = 0, max = 90))]
    pub rock_slope_deg: f64,
}

impl Night {
    /// How the engine draws it: the moon casts the shadows, and snow covers the props.
    pub fn environment(&self) -> Environment {
        let Moon { yaw_deg, elevation_deg, size_deg, color, brightness, light } = self.moon;
        let GroundColors { snow_color, rock_color, rock_slope_deg } = self.ground;
        Environment {
            sky: self.sky,
            sun: Sun { yaw_deg, elevation_deg, size_deg, color, brightness, light, mottled: true },
            ground: GroundLook {
                color: snow_color,
                slope_color: rock_color,
                slope_deg: rock_slope_deg,
                glitters: true,
            },
            bloom: self.bloom,
            fog: Some(self.fog),
            stars: Some(self.stars),
            aurora: Some(self.aurora),
            cover: Some(snow_color),
        }
    }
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
            ground: GroundColors {
                snow_color: Color::hex(0xe6edf7),
                rock_color: Color::hex(0x6b6c76),
                rock_slope_deg: 38.0,
            },
        }
    }
}
