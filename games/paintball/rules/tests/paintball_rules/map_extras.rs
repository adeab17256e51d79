//! A map's own rules and its painted ground, from the files to a guest and a run.

use std::{io::Cursor, time::Duration};

use image::{DynamicImage, ImageFormat, Rgb, RgbImage};
use nightjar_core::{BinaryFile, DataFile, Files, Loader, Rules, load};
use nightjar_net::{Conditions, Match, protocol::RoomOptions};
use nightjar_paintball_rules::{
    Data, Paintball, World,
    data::{GroundPaint, Map},
    online::{SimulatedMatch, patrol},
};
use nightjar_scene::WeightMap;
use nightjar_testkit::shipped;

use crate::data;

fn with_rules(rules: &str) -> Files {
    let (mut files, path) = (shipped(), Map::path("clearing"));
    let text = format!("{}\n[rules]\n{rules}\n", files.text(&path).expect("a shipped map"));
    files.insert(path, text.into_bytes());
    files
}

#[test]
fn a_maps_rules_change_that_map_alone() {
    let files = with_rules("tick_rate_hz = 50\nmatch.players = 2\nbots.hard.view_deg = 20");
    let (own, mut wanted) = (load::<Data>(&files).unwrap(), *data().tuning);
    wanted.tick_rate_hz = 50;
    wanted.r#match.players = 2;
    wanted.bots.hard.view_deg = 20.0;
    let world = World::new(&own, "clearing", None).unwrap();
    assert_eq!((*world.tuning, world.move_params.tick_s), (wanted, 0.02));
    assert_eq!(Paintball::start(&world, 1).players.len(), 2);
    assert_eq!(World::new(&own, "keep", None).unwrap().tuning, data().tuning);
}

#[test]
fn a_wrong_rule_is_that_maps_error_with_its_line_and_the_usual_advice() {
    for (rule, advice) in [
        ("movement.speed_m_per_s = 31", "from 0.1 to 30"),
        ("marker.damge = 3", "did you mean `damage`?"),
        ("match.skill = \"godlike\"", "one of \"easy\""),
    ] {
        let files = with_rules(rule);
        let loader = Loader::<Data>::new(&files);
        let errors = loader.errors_for("clearing");
        let last_line = files.text(&errors[0].file).unwrap().lines().count();
        assert!(errors[0].message.contains(advice), "{errors}");
        assert_eq!(errors[0].location.as_ref().unwrap().line, last_line);
        assert!(loader.errors_for("keep").is_empty());
    }
}

#[test]
fn a_guest_plays_by_the_maps_rules_on_its_painted_ground() {
    let mut files = with_rules("tick_rate_hz = 50\nmovement.speed_m_per_s = 9");
    let paint = GroundPaint(WeightMap::from_fn([40, 33], |x, z| [x as u8, z as u8, 0, 9]));
    files.insert(GroundPaint::path("clearing"), paint.encode());
    let mut simulated = SimulatedMatch::new(&files, 1, 3, Duration::ZERO);
    let room = RoomOptions { map: "clearing".into(), ..RoomOptions::default() };
    let link = Conditions { rtt_ms: 60.0, ..Conditions::PERFECT };
    simulated.seat(&room, link, patrol()).unwrap();
    simulated.run(Duration::from_secs(5));
    assert_eq!(simulated.report().unwrap().corrections.unexplained, 0);
    let picture = simulated.client(0).game().and_then(Match::picture).unwrap();
    assert_eq!(picture.world.tuning.movement.speed_m_per_s, 9.0);
    assert_eq!(picture.world.ground_paint.as_deref(), Some(&paint));
}

#[test]
fn paint_from_another_program_has_only_the_materials_that_its_image_has_channels_for() {
    let decoded = |image: DynamicImage| {
        let mut bytes = Cursor::new(Vec::new());
        image.write_to(&mut bytes, ImageFormat::Png).unwrap();
        GroundPaint::decode(bytes.get_ref()).map(|paint| paint.get(0, 0))
    };
    let grey = DynamicImage::from(RgbImage::from_pixel(2, 3, Rgb([70; 3])));
    assert_eq!(decoded(grey.clone()), Ok([70, 70, 70, 0]));
    assert_eq!(decoded(grey.into_luma16().into()), Ok([70, 0, 0, 0]));
    assert!(decoded(RgbImage::new(2049, 1).into()).unwrap_err().contains("2048 pixels a side"));
    assert!(GroundPaint::decode(b"no image").unwrap_err().contains("PNG"));
}
