//! A run under other code than made it: a later release, the next build, or one with a bug.

use std::marker::PhantomData;

use nightjar_core::{MapInfo, Rng, Rules, Seat, Session, TestControl, run::Restored};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::{data, eventful, file, load, play, refusal, session};
use crate::toy::{self, Data, Toy};

/// The toy's state with a field that it did not have, and in another order.
#[derive(Clone, Serialize, Deserialize)]
struct Grown<Steps> {
    steps: Steps,
    laps: i64,
    run_m: f64,
    rng: Rng,
}

trait Steps: Clone + Default + Serialize + DeserializeOwned + Send + Sync + 'static {
    fn count(&mut self);
}

/// A field that may be missing.
type WithDefault = Option<u64>;
type Required = u64;

impl Steps for WithDefault {
    fn count(&mut self) {
        *self.get_or_insert(0) += 1;
    }
}

impl Steps for Required {
    fn count(&mut self) {
        *self += 1;
    }
}

const SAME: u8 = 0;
/// From the fifth lap on, a runner is faster.
const FASTER: u8 = 1;
const PANICS: u8 = 2;
const STALLS: u8 = 3;

/// The toy's rules, with `CHANGE` made to them.
struct Later<S, const CHANGE: u8, I = u8>(PhantomData<(S, I)>);

trait Effort: Copy + Default + Into<u8> + Serialize + DeserializeOwned + Send + Sync + 'static {}

impl Effort for u8 {}
impl Effort for bool {}

type World = <Toy as Rules>::World;

impl<S: Steps> Grown<S> {
    fn as_toy(&mut self, act: impl FnOnce(&mut toy::State)) {
        let Self { laps, run_m, ref rng, .. } = *self;
        let mut state = toy::State { run_m, laps, ballast: Vec::new(), rng: rng.clone() };
        act(&mut state);
        *self = Self {
            steps: self.steps.clone(),
            laps: state.laps,
            run_m: state.run_m,
            rng: state.rng,
        };
    }
}

impl<S: Steps, const CHANGE: u8, I: Effort> Rules for Later<S, CHANGE, I> {
    type Data = Data;
    type World = World;
    type State = Grown<S>;
    type Input = I;
    type Event = i64;

    fn maps(data: &Data) -> Vec<MapInfo> {
        Toy::maps(data)
    }

    fn build(data: &Data, map: &str) -> Option<World> {
        Toy::build(data, map)
    }

    fn tick_rate(_: &World) -> u32 {
        60
    }

    fn start(world: &World, seed: u64) -> Grown<S> {
        Grown { steps: S::default(), laps: 0, run_m: 0.0, rng: Toy::start(world, seed).rng }
    }

    fn step(state: &mut Grown<S>, world: &World, inputs: &[(Seat, I)], events: &mut Vec<i64>) {
        let inputs = Vec::from_iter(inputs.iter().map(|&(seat, effort)| (seat, effort.into())));
        state.steps.count();
        state.as_toy(|state| Toy::step(state, world, &inputs, events));
        match CHANGE {
            _ if state.laps < 4 => {}
            FASTER => state.run_m += 0.01,
            PANICS => panic!("lap {}", state.laps),
            STALLS => loop {
                std::thread::park();
            },
            _ => {}
        }
    }

    fn adapt(state: &mut Grown<S>, old: &World, new: &World) {
        state.as_toy(|state| Toy::adapt(state, old, new));
    }

    fn control(state: &mut Grown<S>, world: &World, control: &TestControl) {
        state.as_toy(|state| Toy::control(state, world, control));
    }

    fn bot(_: &Grown<S>, _: &World) -> I {
        I::default()
    }
}

fn fourth_lap(session: &Session<Toy>) -> u64 {
    session.markers().iter().find(|it| it.mark.label == "Lap 4").expect("four laps").tick
}

#[test]
fn a_new_field_and_a_dropped_one_are_no_difference() {
    let played = eventful();
    let replay = load::<Later<WithDefault, SAME>>(&file(&played)).expect("a run");
    assert_eq!(replay.differs_at_tick, None);
    assert_eq!(Session::at_end_of(&replay.recording).state().run_m, played.state().run_m);
}

#[test]
fn rules_that_differ_are_told_of_and_the_replay_goes_on_from_each_stored_state() {
    let mut played = eventful();
    assert!((401..700).contains(&fourth_lap(&played)));
    let replay = load::<Later<WithDefault, FASTER>>(&file(&played)).expect("a run");
    assert_eq!(replay.differs_at_tick, Some(700));
    assert!(replay.caveat().expect("a caveat").contains("tick 700"));
    let mut opened = Session::at_end_of(&replay.recording);
    opened.watch(0);
    for (tick, is_as_played) in [(400, true), (699, false), (700, true), (1000, true)] {
        let ticks = tick - opened.tick();
        play(&mut opened, ticks);
        played.seek(tick);
        assert_eq!(opened.state().run_m == played.state().run_m, is_as_played, "{tick}");
    }
}

#[test]
fn a_difference_is_found_however_many_states_come_before_it() {
    for states in 0..20 {
        let mut played = session();
        while played.state().laps < 4 {
            play(&mut played, 1);
            if played.tick() <= states || played.state().laps == 4 {
                played.control(&0.0);
            }
        }
        play(&mut played, 400);
        let replay = load::<Later<WithDefault, FASTER>>(&file(&played)).expect("a run");
        assert_eq!(replay.differs_at_tick, Some(fourth_lap(&played)), "{states}");
    }
}

#[test]
fn a_state_that_no_longer_fits_is_refused_with_the_field_that_it_lacks() {
    assert!(refusal::<Later<Required, SAME>>(&file(&eventful())).contains("missing field `steps`"));
}

#[test]
fn a_panic_or_a_stall_from_a_stored_state_is_a_damaged_run() {
    let bytes = file(&eventful());
    let said = refusal::<Later<WithDefault, PANICS>>(&bytes);
    assert!(said.contains("damaged run: the game's rules panic on it: lap"), "{said}");
    assert!(
        refusal::<Later<WithDefault, STALLS>>(&bytes)
            .ends_with("damaged run: the game's rules stall on it")
    );
}

#[test]
fn a_panic_leaves_the_game_on_the_tick_before_and_its_run_whole() {
    let mut session =
        Session::<Later<WithDefault, PANICS>>::new(data(40), "oval", 7).expect("a map");
    let panic = session.guarded(|session| play(session, 2000)).expect_err("a panic");
    assert!(panic.message == "lap 4" && panic.place.expect("a place").contains("other_code.rs:"));
    let Grown { steps, laps, .. } = session.state();
    assert_eq!((*steps, *laps), (Some(session.tick()), 3));
    let replay = load::<Later<WithDefault, PANICS>>(&file(&session)).expect("a run");
    assert_eq!(replay.ending.state_hash, session.hash());
}

#[test]
fn new_code_takes_over_at_the_same_moment_wherever_the_playhead_is() {
    let moves: [fn(&mut Session<Toy>); 5] = [
        |_| {},
        |session| session.seek(888),
        |session| session.watch(777),
        |session| session.start_loop(810..950),
        |session| {
            session.seek(850);
            session.change(data(90));
        },
    ];
    for go in moves {
        let mut old = eventful();
        go(&mut old);
        let suspended = old.suspend().expect("within the limits");
        let (new, how) =
            suspended.restore::<Later<WithDefault, FASTER>>(old.data()).expect("a session");
        assert!(matches!(how, Restored::Exactly));
        assert_eq!(
            (
                new.tick(),
                new.state().run_m,
                new.looped(),
                new.is_watching(),
                new.is_rewound(),
                new.recorded()
            ),
            (
                old.tick(),
                old.state().run_m,
                old.looped(),
                old.is_watching(),
                old.is_rewound(),
                0..=1000
            )
        );
        assert_eq!(
            new.markers().split_last().map(|(new, rest)| (&*new.mark.label, rest)),
            Some(("New code", old.markers()))
        );
    }
}

#[test]
fn new_code_whose_state_no_longer_fits_plays_the_inputs_edits_and_controls_again() {
    let old = eventful();
    let suspended = old.suspend().expect("within the limits");
    let (new, how) = suspended.restore::<Later<Required, SAME>>(old.data()).expect("a session");
    assert!(matches!(how, Restored::ByReplay(_)));
    assert_eq!((new.state().steps, new.state().run_m), (1000, old.state().run_m));

    let (new, how) = suspended.restore::<Later<Required, PANICS>>(old.data()).expect("a session");
    assert!(matches!(how, Restored::CutShort(_)));
    assert_eq!(new.tick(), fourth_lap(&old) - 1);
}

#[test]
fn new_code_whose_inputs_no_longer_fit_goes_on_from_the_playhead() {
    for tick in [None, Some(555)] {
        let mut old = eventful();
        tick.inspect(|&tick| old.seek(tick));
        let suspended = old.suspend().expect("within the limits");
        let (mut new, how) =
            suspended.restore::<Later<WithDefault, SAME, bool>>(old.data()).expect("a session");
        assert!(matches!(how, Restored::WithoutRecord(_)));
        assert_eq!((new.tick(), new.state().run_m), (old.tick(), old.state().run_m));
        new.step(&[(Seat(0), true)], &mut Vec::new());
        assert_eq!(new.recorded(), old.tick()..=old.tick() + 1);
    }
}
