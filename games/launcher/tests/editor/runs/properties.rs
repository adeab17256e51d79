//! For each game, a run that is saved at any tick and resumed goes on as one that never stopped.

use nightjar_core::{
    DataFile, Files, MarkKind, Progress, Rules, Seat, Session, Version, load,
    run::{RunFile, RunKeeper},
};
use nightjar_defense::Defense;
use nightjar_lander::{Lander, rules::Practice};
use nightjar_paintball_rules::{Aids, Paintball, data::Sculpt};
use nightjar_scene::Heightmap;
use nightjar_testkit::{Scratch, edited, seeded, shipped};
use proptest::{collection::vec, prelude::*};

/// What is done, how much of it, and the ticks played afterwards.
type Script = Vec<(u8, u32, u64)>;

fn script() -> impl Strategy<Value = Script> {
    vec((0..7u8, 1..20u32, prop_oneof![0..3u64, 0..500u64]), 3..14)
}

struct Game<R: Rules> {
    files: Files,
    map: &'static str,
    edit: fn(&Files, u32) -> Files,
    control: fn(&mut Session<R>, u32),
}

impl<R: Rules> Game<R> {
    fn data(&self, amount: u32) -> Version<R::Data> {
        load(&(self.edit)(&self.files, amount)).unwrap()
    }

    /// Plays `script` twice. The second game is written and read again at each 0 and 1 in it.
    fn check(&self, seed: u64, script: Script) -> Result<(), TestCaseError> {
        let disk = Scratch::of(&Files::default());
        let start = || Session::<R>::new(load(&self.files).unwrap(), self.map, seed).unwrap();
        let (mut unbroken, mut resumed) = (start(), start());
        let mut keeper = RunKeeper::new(super::folder::<R>(&disk));
        for (what, amount, ticks) in script {
            let is_kept = resumed.tick() > resumed.round_start() && !R::is_over(resumed.state());
            let file = match what {
                0 if is_kept => {
                    // As a pause and then a kill would leave it.
                    keeper.flush(&resumed);
                    Some(RunFile::open(&keeper.folder().kept()[0].path))
                }
                0 | 1 => Some(RunFile::from_bytes(&resumed.recording().to_bytes().unwrap())),
                _ => None,
            };
            if let Some(file) = file {
                let replay = file.unwrap().load::<R>(&Progress::default()).unwrap();
                prop_assert_eq!(replay.differs_at_tick, None);
                resumed = Session::resume(&replay.recording, Some(unbroken.data()));
                keeper.abandon();
            }
            for session in [&mut unbroken, &mut resumed] {
                match what {
                    2 | 3 => prop_assert!(session.change(self.data(amount))),
                    4 => (self.control)(session, amount),
                    _ => {}
                }
            }
            for _ in 0..ticks {
                let inputs = [(Seat(0), R::bot(unbroken.state(), unbroken.world()))];
                unbroken.step(&inputs, &mut Vec::new());
                resumed.step(&inputs, &mut Vec::new());
                keeper.update(&resumed);
            }
            prop_assert_eq!((resumed.tick(), resumed.hash()), (unbroken.tick(), unbroken.hash()));
        }
        // Two edits share a mark only if no resuming comes between them.
        let [resumed_marks, marks] = [&resumed, &unbroken].map(|session| {
            Vec::from_iter(session.markers().iter().filter(|it| it.mark.kind != MarkKind::Edit))
        });
        prop_assert_eq!(resumed_marks, marks);
        prop_assert_eq!(resumed.score(), unbroken.score());
        Ok(())
    }
}

/// `files` with the first value of `key` in the file at `path` scaled by a factor near 1.
fn scaled(files: &Files, path: &str, key: &str, amount: u32) -> Files {
    let text = files.text(path).unwrap();
    let line = text.lines().find(|line| line.starts_with(&format!("{key} = "))).unwrap();
    let value: f64 = line.split(' ').nth(2).unwrap().parse().unwrap();
    edited(files, path, line, &format!("{key} = {:?}", value * (0.8 + f64::from(amount) / 47.0)))
}

/// The shipped files with props that fall on The Clearing's hill, one after another, and bounce off a jump pad.
fn with_tumbling_props() -> Files {
    let line = |nth: usize| {
        let (prop, above_m) = (["keg", "loose_crate", "paper_lantern"][nth % 3], 2 + nth * nth / 2);
        format!(
            "{{ prop = {prop:?}, at_m = [20.{nth}, -11.0], above_m = {above_m}, tilt_deg = [{nth}, 25] }},\n"
        )
    };
    let pad = "{ prop = \"jump_pad\", at_m = [20.0, -7.0] },";
    let objects = format!("objects = [\n{}{pad}", String::from_iter((0..18).map(line)));
    edited(&shipped(), "assets/paintball/maps/clearing.toml", "objects = [", &objects)
}

#[test]
fn the_props_of_the_paintball_property_tumble_for_its_first_ten_seconds() {
    let mut session =
        Session::<Paintball>::new(load(&with_tumbling_props()).unwrap(), "clearing", 1).unwrap();
    for _ in 0..300 {
        session.step(&[], &mut Vec::new());
        assert!(session.state().loose.awake().len() > 0);
    }
}

fn own_files(example: &str) -> Files {
    let package = std::path::PathBuf::from(std::env::var_os("CARGO_MANIFEST_DIR").unwrap());
    nightjar_core::Project::open(&package.join("../../examples").join(example))
        .unwrap()
        .files()
        .clone()
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn defense(seed in 0..1000u64, script in script()) {
        use nightjar_defense::Control::{RestartWave, SetCredits, StartAtWave};
        let game = Game::<Defense> {
            files: shipped(),
            map: "homelab",
            edit: |files, amount| {
                let key = ["damage", "hp_factor", "range_cells"][amount as usize % 3];
                scaled(files, "assets/defense/rules.toml", key, amount)
            },
            control: |session, amount| {
                session.control(&[StartAtWave(amount), RestartWave, SetCredits(900)][amount as usize % 3]);
            },
        };
        game.check(seed, script)?;
    }

    #[test]
    fn defense_with_every_behaviour(seed in 0..1000u64, mut script in script()) {
        use nightjar_defense::Control::{RestartWave, StartAtWave};
        let game = Game::<Defense> {
            files: shipped(),
            map: "last-stand",
            edit: |files, amount| {
                let key = ["armor", "hp_factor", "stun_rest_s"][amount as usize % 3];
                scaled(files, "assets/defense/rules.toml", key, amount)
            },
            control: |session, amount| {
                session.control(&[StartAtWave(12), RestartWave, StartAtWave(15)][amount as usize % 3]);
            },
        };
        script.insert(0, (4, 3, 900));
        game.check(seed, script)?;
    }

    #[test]
    fn lander(seed in 0..1000u64, script in script(), map in 0..6usize) {
        let game = Game::<Lander> {
            files: shipped(),
            map: ["factory", "03", "deep", "17", "18", "practice-19"][map],
            edit: |files, amount| {
                let files = scaled(files, "assets/lander/rules.toml", "gravity", amount);
                edited(&files, "assets/lander/stages/19.toml", "gust_ticks = 360", &format!("gust_ticks = {}", 30 * amount))
            },
            control: |session, amount| {
                session.control(&Practice { unlimited_lives: true, keep_seed: amount > 9, repeat_stage: amount < 4 });
            },
        };
        game.check(seed, script)?;
    }

    #[test]
    fn paintball(seed in 0..1000u64, script in script()) {
        let game = Game::<Paintball> {
            files: with_tumbling_props(),
            map: "clearing",
            edit: |files, amount| {
                let (mut files, path) = (scaled(files, "assets/paintball/rules.toml", "speed_m_per_s", amount), Sculpt::path("clearing"));
                let mut heights = Heightmap::decode(files.get(&path).unwrap()).unwrap();
                heights.edit(&heights.whole(), |x, _, value| value + (x as u32 % amount) as u16);
                files.insert(path, heights.encode());
                scaled(&files, "assets/paintball/props.toml", "mass_kg", amount)
            },
            control: |session, amount| {
                let aids = Aids { frozen_bots: amount < 5, invulnerable: amount > 12, autopilot: false };
                session.control(&nightjar_paintball_rules::Control::SetAids(aids));
            },
        };
        game.check(seed, script)?;
    }

    #[test]
    fn the_examples(seed in 0..1000u64, script in script()) {
        let moths = Game::<<moths::MothsView as nightjar_app::View>::Rules> {
            files: own_files("moths"),
            map: "garden",
            edit: |files, amount| scaled(files, "assets/moths/rules.toml", "speed_m_per_s", amount),
            control: |session, _| session.control(&()),
        };
        moths.check(seed, script.clone())?;
        let harvest = Game::<harvest::rules::Harvest> {
            files: own_files("harvest"),
            map: "home",
            edit: |files, amount| scaled(files, "assets/harvest/rules.toml", "speed_m_per_s", amount),
            control: |session, _| session.control(&()),
        };
        harvest.check(seed, script)?;
    }
}
