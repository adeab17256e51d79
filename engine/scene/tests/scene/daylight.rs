//! From noon to midnight.

use nightjar_core::Color;
use nightjar_scene::{Aurora, Environment, Fog, Sky, Stars, Sun, TimeOfDay};

const FOG: Fog = Fog { start_m: 10.0, end_m: 60.0 };

fn night() -> Environment {
    let (day, dark) = (Environment::default(), Color::hex(0x050818));
    Environment {
        sky: Sky { zenith_color: dark, horizon_color: dark, ambient: 0.03, ..day.sky },
        sun: Sun { yaw_deg: 40.0, brightness: 3.0, light: 0.1, mottled: true, ..day.sun },
        fog: Some(FOG),
        stars: Some(Stars { count: 500, brightness: 2.0 }),
        aurora: Some(Aurora { brightness: 1.0, yaw_deg: 0.0, color: dark, top_color: dark }),
        cover: Some(Color::WHITE),
        ..day
    }
}

/// Each minute from noon to midnight.
fn minutes() -> Vec<TimeOfDay> {
    (12 * 60..=24 * 60).map(|minute| TimeOfDay(f64::from(minute) / 60.0)).collect()
}

#[test]
fn a_night_stays_exactly_as_dark_as_it_is() {
    for time in [21.0, 22.5, 24.0].map(TimeOfDay) {
        assert_eq!(time.environment(night()), night());
        assert_eq!((time.daylight(), time.fog(FOG)), (0.0, FOG));
    }
}

#[test]
fn noon_has_a_high_sun_and_no_stars_over_the_same_ground() {
    let noon = TimeOfDay(12.0).environment(night());
    assert_eq!(TimeOfDay(12.0).daylight(), 1.0);
    assert!(noon.sun.light > 1.0 && noon.sun.elevation_deg > 45.0 && !noon.sun.mottled);
    assert!(noon.stars.is_none() && noon.aurora.is_none_or(|it| it.brightness == 0.0));
    assert!(noon.fog.unwrap().end_m > 2.0 * FOG.end_m);
    assert_eq!((noon.ground, noon.cover), (night().ground, night().cover));
}

#[test]
fn the_light_only_fades_and_never_jumps() {
    for pair in minutes().windows(2) {
        let [before, after] = [pair[0], pair[1]].map(|time| time.environment(night()));
        let fading = pair[0].daylight() - pair[1].daylight();
        assert!((0.0..0.02).contains(&fading), "{pair:?}");
        assert!((0.0..0.005).contains(&(before.sky.ambient - after.sky.ambient)), "{pair:?}");
        assert!((before.sun.light - after.sun.light).abs() < 0.04, "{pair:?}");
        let mut channels = before.sky.horizon_color.0.into_iter().zip(after.sky.horizon_color.0);
        assert!(channels.all(|(a, b)| a.abs_diff(b) <= 4), "{pair:?}");
    }
}

#[test]
fn the_sun_gives_way_to_the_moon_while_neither_casts_a_shadow() {
    let suns: Vec<_> = minutes().into_iter().map(|time| time.environment(night()).sun).collect();
    let first_moon = suns.iter().position(|sun| sun.mottled).unwrap();
    let (sun, moon) = (suns[first_moon - 1], suns[first_moon]);
    assert!(sun.light < 0.04 && moon.light < 0.01);
    assert!((sun.yaw_deg - moon.yaw_deg).abs() < 1.0);
    assert!(suns[..first_moon].is_sorted_by(|a, b| a.elevation_deg >= b.elevation_deg));
}

#[test]
fn the_fog_that_is_drawn_is_the_fog_that_rules_see_by() {
    for time in minutes() {
        assert_eq!(time.environment(night()).fog, Some(time.fog(FOG)));
    }
}

#[test]
fn fog_starts_before_it_ends_at_every_hour() {
    for fog in [FOG, Fog { start_m: 0.0, ..FOG }, Fog { start_m: 50.0, ..FOG }] {
        for time in minutes() {
            let Fog { start_m, end_m } = time.fog(fog);
            assert!(fog.start_m <= start_m && start_m < end_m, "{start_m} to {end_m} at {time:?}");
        }
    }
}
