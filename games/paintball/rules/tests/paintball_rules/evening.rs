//! Rooms that last an evening: warm-ups, teams, maps in turn and the tally.

use std::time::Duration;

use nightjar_core::{Files, Progress, Seat, run::RunFile};
use nightjar_net::{Conditions, Match, protocol::RoomOptions};
use nightjar_paintball_rules::{
    Aim, Controls, Keys, Lantern, Paintball, Phase, State, World,
    data::{
        Mode, PerTeam,
        Team::{self, Blue, Red},
    },
    online::{Evening, Pilot, Request, Settings, SimulatedMatch},
};
use nightjar_testkit::{edited, seeded, shipped};
use proptest::{collection::vec, prelude::*};

const RULES: &str = "assets/paintball/rules.toml";
const LINK: Conditions = Conditions { rtt_ms: 80.0, jitter_ms: 30.0, ..Conditions::PERFECT };

/// One room, as its clients see it.
struct Room {
    simulated: SimulatedMatch,
    options: RoomOptions,
}

impl Room {
    fn open(files: &Files, settings: Settings, pilots: impl IntoIterator<Item = Pilot>) -> Self {
        let options = RoomOptions {
            map: "keep".into(),
            settings: settings.listed(),
            ..RoomOptions::default()
        };
        let mut room =
            Self { simulated: SimulatedMatch::new(files, 1, 6, Duration::ZERO), options };
        room.simulated.gets_ready = false;
        for pilot in pilots {
            room.simulated.seat(&room.options, LINK, pilot).expect("a seat");
        }
        room.run(1);
        room
    }

    /// Of people who stand still, in matches of 20 s.
    fn of(people: usize, mode: Mode, rotates: bool) -> Self {
        Self::open(
            &short_matches(),
            Settings { mode: Some(mode), rotates },
            (0..people).map(|_| still()),
        )
    }

    fn run(&mut self, seconds: u64) {
        self.simulated.run(Duration::from_secs(seconds));
    }

    fn run_until(&mut self, phase: Phase) {
        let reaches = (0..4000).any(|_| {
            self.simulated.run(Duration::from_millis(100));
            self.seen().0.phase == phase
        });
        assert!(reaches, "{phase:?} never came");
    }

    fn ask(&mut self, client: usize, request: Request) {
        self.simulated.client_mut(client).game_mut().expect("seated").request(request);
        self.run(1);
    }

    /// What the first client sees. It always sees something.
    fn seen(&self) -> (&State, &World) {
        let picture = self.simulated.client(0).game().and_then(Match::picture).expect("a picture");
        (picture.current, picture.world)
    }

    fn evening(&self) -> &Evening {
        self.seen().0.evening.as_ref().expect("a room's")
    }

    fn teams(&self) -> Vec<Team> {
        self.seen().0.players.iter().map(|player| player.team).collect()
    }
}

fn short_matches() -> Files {
    edited(&shipped(), RULES, "length_s = 180", "length_s = 20")
}

/// Switches the torch off, once, and then does nothing.
fn still() -> Pilot {
    let mut keys = Keys::TORCH;
    Box::new(move |_, _, _| Controls { keys: std::mem::take(&mut keys), ..Controls::default() })
}

#[test]
fn a_match_waits_until_all_are_ready_and_counts_down_from_three() {
    let mut room = Room::of(3, Mode::Teams, false);
    room.ask(0, Request::Ready(true));
    room.run(60);
    assert_eq!((room.seen().0.phase, room.evening().waits_s), (Phase::WarmUp, None));

    room.ask(1, Request::Ready(true));
    room.ask(2, Request::Ready(true));
    assert!(!room.seen().0.is_held);
    room.ask(2, Request::Ready(false));
    room.run(5);
    assert_eq!(room.seen().0.phase, Phase::WarmUp);
    room.ask(2, Request::Ready(true));
    room.run(1);
    assert_eq!(room.seen().0.phase, Phase::WarmUp);
    room.run(2);
    assert_eq!(room.seen().0.phase, Phase::Fight);
    assert!(room.evening().present().all(|person| !person.is_ready));
}

#[test]
fn half_who_are_ready_wait_thirty_seconds_for_the_rest() {
    let mut room = Room::of(2, Mode::Teams, false);
    room.ask(1, Request::Ready(true));
    room.run(10);
    assert_eq!(room.evening().waits_s, Some(20));
    room.run(21);
    assert_eq!(room.seen().0.phase, Phase::WarmUp);
    room.run(2);
    assert_eq!(room.seen().0.phase, Phase::Fight);
}

#[test]
fn a_free_for_all_on_one_map_starts_at_once_and_goes_on_by_itself() {
    let mut room = Room::of(2, Mode::FreeForAll, false);
    assert_eq!(room.seen().0.phase, Phase::Fight);
    room.run(32);
    assert_eq!((room.seen().0.phase, room.evening().matches), (Phase::Fight, 1));
}

#[test]
fn anyone_picks_their_team_in_the_warm_up_and_only_the_leader_the_mode_and_the_balance() {
    let mut room = Room::of(4, Mode::Teams, false);
    assert_eq!(room.teams(), [Red, Blue, Red, Blue]);
    room.ask(1, Request::Team(Red));
    room.ask(1, Request::Mode(Mode::Lantern));
    room.ask(1, Request::Balance);
    assert_eq!(
        (room.teams(), room.seen().0.mode(room.seen().1)),
        (vec![Red, Red, Red, Blue], Mode::Teams)
    );

    room.ask(0, Request::Mode(Mode::Lantern));
    room.ask(0, Request::Balance);
    assert_eq!(
        (room.teams(), room.seen().0.mode(room.seen().1)),
        (vec![Red, Blue, Blue, Red], Mode::Lantern)
    );

    room.simulated.gets_ready = true;
    room.run_until(Phase::Fight);
    room.ask(0, Request::Team(Blue));
    assert_eq!(room.teams(), [Red, Blue, Blue, Red]);
    assert_eq!(room.simulated.report().unwrap().corrections.unexplained, 0);
}

#[test]
fn requests_that_arrive_together_are_met_in_order_and_a_flood_loses_its_oldest() {
    let mut room = Room::of(3, Mode::Teams, false);
    let mut send = |requests: &[Request]| {
        let game = room.simulated.client_mut(1).game_mut().expect("seated");
        requests.iter().for_each(|&request| game.request(request));
        room.run(1);
        (room.teams()[1], room.evening().person(Seat(1)).unwrap().is_ready)
    };
    assert_eq!(send(&[Request::Team(Red), Request::Ready(true)]), (Red, true));
    let mut flood = [Request::Ready(false); 30];
    flood[10] = Request::Team(Blue);
    assert_eq!(send(&flood), (Red, false));
}

#[test]
fn a_room_that_stays_on_its_map_warms_up_again_and_plays_a_second_match() {
    let mut room = Room::of(2, Mode::Teams, false);
    room.simulated.gets_ready = true;
    room.run_until(Phase::Scoreboard);
    room.simulated.gets_ready = false;
    assert_eq!(room.evening().next_map, None);
    room.ask(0, Request::Ready(true));
    room.run_until(Phase::WarmUp);
    let ready: Vec<_> = room.evening().present().map(|person| person.is_ready).collect();
    assert_eq!((room.seen().1.map.title.as_str(), ready), ("The Keep", vec![true, false]));
    room.ask(1, Request::Ready(true));
    room.run_until(Phase::Scoreboard);
    assert_eq!(room.evening().matches, 2);
    assert_eq!(room.simulated.report().unwrap().corrections.unexplained, 0);
}

#[test]
fn a_carrier_who_leaves_the_room_drops_the_lantern_where_they_were() {
    let settings = Settings { mode: Some(Mode::Lantern), rotates: false };
    let mut room = Room::open(&shipped(), settings, [still(), SimulatedMatch::bot(1)]);
    let carried = (0..600).find_map(|_| {
        room.simulated.run(Duration::from_millis(100));
        let (state, world) = room.seen();
        state.lantern.carrier().and(state.lantern_at(world))
    });
    room.simulated.client_mut(1).leave();
    room.run(1);
    let Lantern::Dropped { at, .. } = room.seen().0.lantern else { panic!("it is not dropped") };
    assert!(at.distance(carried.expect("the bot takes it")) < 2.0, "{at} {carried:?}");
}

#[test]
fn if_all_pick_one_team_the_last_is_moved_over() {
    let mut room = Room::of(2, Mode::Teams, false);
    room.ask(1, Request::Team(Red));
    assert_eq!(room.teams(), [Red, Red]);
    room.simulated.gets_ready = true;
    room.run_until(Phase::Fight);
    assert_eq!(room.teams(), [Red, Blue]);
}

#[test]
fn the_maps_come_in_turn_and_people_keep_their_teams_and_their_torches() {
    let left_out = "in_rotation = false\nsize_m = 60.0";
    let files =
        edited(&short_matches(), "assets/paintball/maps/ravine.toml", "size_m = 60.0", left_out);
    let mut room =
        Room::open(&files, Settings { mode: Some(Mode::Teams), rotates: true }, [still(), still()]);
    room.ask(0, Request::Team(Blue));
    room.ask(1, Request::Team(Red));
    room.simulated.gets_ready = true;
    for next in ["The Clearing", "The Keep"] {
        room.run_until(Phase::Scoreboard);
        assert_eq!(room.evening().next_map.as_deref(), Some(next));
        room.run_until(Phase::WarmUp);
        assert_eq!((room.seen().1.map.title.as_str(), room.teams()), (next, vec![Blue, Red]));
        assert!(room.seen().0.players.iter().all(|player| !player.avatar.torch));

        let run = room.simulated.client_mut(1).game_mut().unwrap().take_run().expect("a run");
        let replay =
            RunFile::from_bytes(&run).unwrap().load::<Paintball>(&Progress::default()).unwrap();
        assert!(replay.differs_at_tick.is_none() && replay.ending.is_over);
    }
}

#[test]
fn the_lobby_lists_the_map_and_the_mode_that_a_room_has_come_to() {
    let mut room = Room::of(2, Mode::Teams, true);
    room.ask(0, Request::Mode(Mode::Lantern));
    room.simulated.gets_ready = true;
    room.run_until(Phase::Scoreboard);
    room.simulated.client_mut(1).leave();
    room.run_until(Phase::WarmUp);
    let listed = &room.simulated.client(1).lobby().rooms[0];
    assert_eq!((&*listed.map, &*listed.settings[Settings::MODE]), ("ravine", "lantern"));
}

#[test]
fn a_mode_that_the_server_lacks_is_refused() {
    let settings = [(Settings::MODE.to_owned(), "golf".to_owned())].into();
    let options = RoomOptions { map: "keep".into(), settings, ..RoomOptions::default() };
    let refusal =
        SimulatedMatch::new(&shipped(), 1, 6, Duration::ZERO).seat(&options, LINK, still());
    assert_eq!(refusal.unwrap_err().0, "This server has no such mode.");
}

#[test]
fn someone_who_comes_back_has_their_team_and_their_tally_again() {
    let pilots = [still(), SimulatedMatch::bot(1), still()];
    let mut room = Room::open(
        &short_matches(),
        Settings { mode: Some(Mode::Lantern), rotates: false },
        pilots,
    );
    room.ask(1, Request::Team(Red));
    room.ask(2, Request::Team(Blue));
    room.simulated.gets_ready = true;
    room.run_until(Phase::Scoreboard);
    let before = room.evening().person(Seat(1)).unwrap().clone();
    assert_eq!((before.wins, before.captures), (1, room.seen().0.teams.red.captures));

    room.simulated.client_mut(1).leave();
    room.simulated.client_mut(2).leave();
    room.run(1);
    assert_eq!((room.evening().present().count(), room.evening().people.len()), (1, 3));
    room.simulated.client_mut(1).join(1, "");
    room.run(3);
    let after = room.evening().person(Seat(1)).unwrap();
    assert_eq!((after.wins, after.captures, room.teams()), (1, before.captures, vec![Red, Red]));
}

#[test]
fn six_play_round_the_maps_with_no_unexplained_correction_and_a_true_tally() {
    let settings = Settings { mode: Some(Mode::Lantern), rotates: true };
    let mut room = Room::open(&shipped(), settings, (0..6).map(SimulatedMatch::bot));
    room.simulated.gets_ready = true;
    let (mut wins, mut knockouts, mut captures) = (PerTeam::<u32>::default(), 0, 0);
    // Each takes 3 + 180 + 10 seconds.
    for nth in 0..4 {
        room.run_until(Phase::Scoreboard);
        let (state, world) = room.seen();
        assert_eq!(world.map.title, ["The Keep", "The Ravine", "The Clearing"][nth % 3]);
        let PerTeam { red, blue } = state.teams;
        wins.red += u32::from(red.captures > blue.captures);
        wins.blue += u32::from(blue.captures > red.captures);
        knockouts += red.knockouts + blue.knockouts;
        captures += red.captures + blue.captures;
        room.run_until(Phase::WarmUp);
    }
    let (evening, report) = (room.evening(), room.simulated.report().expect("all still there"));

    assert_eq!((evening.matches, evening.team_wins), (4, wins));
    let sums = evening
        .people
        .iter()
        .fold([0; 3], |[a, b, c], it| [a + it.wins, b + it.knockouts, c + it.captures]);
    assert_eq!(sums, [3 * (wins.red + wins.blue), knockouts, captures]);
    assert!(captures > 12 && report.snapshots_compared > 68_000, "{report:?}");
    assert_eq!([report.corrections.unexplained, report.corrections.stall], [0; 2]);
}

proptest! {
    #![proptest_config(seeded(8))]

    #[test]
    fn any_keys_with_crouching_and_the_lantern_are_predicted_bit_for_bit(
        script in vec(any::<(u8, u16)>(), 60),
        rtt_ms in 0.0..200.0,
    ) {
        // The lantern changes hands often, and is near enough to every spawn to be stumbled on.
        let files = edited(&shipped(), RULES, "reach_m = 1.2", "reach_m = 10.0");
        let files = edited(&files, RULES, "base_radius_m = 2.0", "base_radius_m = 15.0");
        let pilot = |seed: u64| -> Pilot {
            let (script, mut bot, mut tick) = (script.clone(), SimulatedMatch::bot(seed), 0);
            Box::new(move |seat, state, world| {
                tick += 1;
                let ((keys, yaw), planned) = (script[tick / 7 % script.len()], bot(seat, state, world));
                match yaw % 4 {
                    0 => Controls { keys: Keys(keys), aim: Aim { yaw, pitch: 0 }, viewed: None },
                    _ => Controls { keys: planned.keys | Keys::CROUCH.when(keys % 3 == 0), ..planned },
                }
            })
        };
        let mut room = Room::open(&files, Settings { mode: Some(Mode::Lantern), rotates: false }, [pilot(1), pilot(2)]);
        for link in room.simulated.links() {
            room.simulated.simulation.set_conditions(link, Conditions { rtt_ms, ..LINK });
        }
        let (mut has_crouched, mut has_carried) = (false, false);
        for _ in 0..300 {
            room.simulated.run(Duration::from_millis(200));
            let players = &room.seen().0.players;
            has_crouched |= players[1].avatar.crouched;
            has_carried |= players.iter().any(|player| player.avatar.carries);
        }
        prop_assert!(has_crouched && has_carried);
        prop_assert_eq!(room.simulated.report().unwrap().corrections.unexplained, 0);
    }
}
