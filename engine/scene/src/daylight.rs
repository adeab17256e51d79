//! From noon to midnight: what a night's sky is like at an earlier hour.

use nightjar_core::Color;

use crate::{Aurora, Environment, Fog, Sky, Stars, Sun};

/// The sun sets, and the moon starts to light the ground.
const SUNSET_H: f64 = 19.5;
/// From here on it is night.
const DARK_H: f64 = 21.0;
/// At noon one sees this many times as far as at night.
const NOON_VIEW: f64 = 3.0;

/// The sky and the sun at one hour.
#[derive(Clone, Copy)]
struct Key {
    hour: f64,
    sky: Sky,
    sun_color: Color,
    sun_light: f64,
    elevation_deg: f64,
}

const fn key(
    hour: f64,
    [zenith, horizon, ambient, sun]: [u32; 4],
    lights: [f64; 2],
    elevation_deg: f64,
) -> Key {
    let sky = Sky {
        zenith_color: Color::hex(zenith),
        horizon_color: Color::hex(horizon),
        ambient_color: Color::hex(ambient),
        ambient: lights[0],
    };
    Key { hour, sky, sun_color: Color::hex(sun), sun_light: lights[1], elevation_deg }
}

const KEYS: [Key; 5] = [
    key(12.0, [0x4a7fd6, 0xb5cdea, 0xaecbff, 0xfff6e9], [0.36, 1.45], 58.0),
    key(16.0, [0x4676c8, 0xbccbe0, 0xa8c3ff, 0xffedd0], [0.32, 1.45], 32.0),
    key(18.0, [0x3f62a8, 0xe8b98e, 0x9fb0f0, 0xffbf78], [0.24, 1.5], 14.0),
    key(19.0, [0x2c3f7c, 0xe08458, 0x9a96e0, 0xff8446], [0.16, 1.0], 7.0),
    key(SUNSET_H, [0x1e2a5c, 0x96586a, 0x8e92e8, 0xff6030], [0.12, 0.0], 5.0),
];

/// An hour from 12, which is noon, to 24.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TimeOfDay(pub f64);

impl TimeOfDay {
    /// How much of the day's light there is: 1 until evening, and 0 at night.
    pub fn daylight(self) -> f64 {
        let left = ((DARK_H - self.0) / (DARK_H - KEYS[2].hour)).clamp(0.0, 1.0);
        left * left
    }

    /// How far one sees through `fog`, which is the night's.
    pub fn fog(self, fog: Fog) -> Fog {
        let clearing = 1.0 + (NOON_VIEW - 1.0) * self.daylight();
        let end_m = fog.end_m * clearing;
        // The start moves out faster than the end. If it caught up, the fog would be a wall.
        let furthest_start_m = fog.start_m + (end_m - fog.end_m);
        Fog { start_m: (fog.start_m * clearing * clearing.sqrt()).min(furthest_start_m), end_m }
    }

    /// The environment at this hour, of a place whose `night` is given. The sun sets where the moon then is.
    pub fn environment(self, night: Environment) -> Environment {
        let hour = self.0.max(KEYS[0].hour);
        if hour >= DARK_H {
            return night;
        }
        let dark = ((hour - SUNSET_H) / (DARK_H - SUNSET_H)).max(0.0);
        let (sky, sun) = match KEYS.array_windows().find(|[_, next]| hour < next.hour) {
            Some([last, next]) => {
                let share = (hour - last.hour) / (next.hour - last.hour);
                let sun = Sun {
                    yaw_deg: night.sun.yaw_deg + 12.0 * (SUNSET_H - hour),
                    elevation_deg: lerp(last.elevation_deg, next.elevation_deg, share),
                    size_deg: 3.0,
                    color: last.sun_color.mixed(next.sun_color, share as f32),
                    brightness: 25.0 * lerp(last.sun_light, next.sun_light, share),
                    light: lerp(last.sun_light, next.sun_light, share),
                    mottled: false,
                };
                (blend(last.sky, next.sky, share), sun)
            }
            None => {
                let Sun { brightness, light, .. } = night.sun;
                let moon = Sun { brightness: brightness * dark, light: light * dark, ..night.sun };
                (blend(KEYS[KEYS.len() - 1].sky, night.sky, dark), moon)
            }
        };
        Environment {
            sky,
            sun,
            fog: night.fog.map(|fog| self.fog(fog)),
            stars: night
                .stars
                .map(|it| Stars { brightness: it.brightness * dark, ..it })
                .filter(|_| dark > 0.0),
            aurora: night.aurora.map(|it| Aurora { brightness: it.brightness * dark * dark, ..it }),
            ..night
        }
    }
}

fn lerp(from: f64, to: f64, share: f64) -> f64 {
    from + (to - from) * share
}

fn blend(from: Sky, to: Sky, share: f64) -> Sky {
    Sky {
        zenith_color: from.zenith_color.mixed(to.zenith_color, share as f32),
        horizon_color: from.horizon_color.mixed(to.horizon_color, share as f32),
        ambient_color: from.ambient_color.mixed(to.ambient_color, share as f32),
        ambient: lerp(from.ambient, to.ambient, share),
    }
}
