//! Stored files with teams and the lantern, which every later release must open whole.

use std::path::Path;

use nightjar_core::{Progress, Project, Session, load, run::RunFile};
use nightjar_paintball_rules::{
    Data, Paintball, World,
    data::{
        Crouch, LanternRules, Mode,
        Team::{self, Blue, Red},
    },
};

const FROZEN: &str = "../../../editor/tests";

#[test]
fn a_project_with_teams_opens_with_every_value() {
    let open =
        |folder: &str| Project::open(&Path::new(FROZEN).join(folder)).unwrap().files().clone();
    let mut files = open("format-1/project");
    for (path, bytes) in open("format-1-teams").entries() {
        files.insert(path, bytes.unwrap().clone());
    }
    let world = World::new(&load::<Data>(&files).unwrap(), "pitch", None).unwrap();
    let (map, rules, looks) = (&world.map, &world.tuning, &world.looks);

    let bases = map.bases.iter().map(|base| (base.team, base.above_m, base.y_m));
    let stands = [(None, None, Some(0.25)), (None, None, None)];
    assert!(
        bases
            .eq([(Some(Red), None, None), (Some(Blue), Some(0.5), None)].into_iter().chain(stands))
    );
    assert!(
        map.spawns.iter().map(|it| it.team).eq([Red, Red, Blue, Blue].map(Some))
            && !map.in_rotation
    );

    let game = rules.r#match;
    assert_eq!(
        (game.mode, game.team_players, game.ready_wait_s, game.countdown_s),
        (Mode::Lantern, 4, 20.0, 5.0)
    );
    assert_eq!(
        rules.crouch,
        Crouch { height_percent: 70.0, speed_percent: 40.0, noticed_percent: 20.0 }
    );
    let lantern = LanternRules {
        reach_m: 1.5,
        base_radius_m: 3.0,
        carrier_speed_percent: 90.0,
        return_s: 10.0,
        relight_s: 2.0,
    };
    assert_eq!((rules.lantern, rules.bots.escort_m), (lantern, 7.0));

    assert_eq!(Team::BOTH.map(|team| &*looks.teams[team].name), ["Foxes", "올빼미"]);
    assert_eq!((looks.lantern.intensity, looks.lantern.range_m), (9.0, 8.0));
    assert_eq!(looks.lantern.lost_sound.unwrap().as_str(), "sounds/out.wav");
    assert_eq!((looks.sounds.crouched_percent, looks.sounds.own_volume_percent), (10.0, 80.0));
}

#[test]
fn a_run_of_capture_the_lantern_opens_with_its_score() {
    let file = RunFile::open(&Path::new(FROZEN).join("format-1-teams/paintball.run")).unwrap();
    let replay = file.load::<Paintball>(&Progress::default()).unwrap();
    assert_eq!((replay.info.ticks.clone(), replay.info.is_cut), (0..=600, false));
    let session = Session::at_end_of(&replay.recording);
    assert_eq!(Team::BOTH.map(|team| session.state().points(team, session.world())), [1, 2]);
}
