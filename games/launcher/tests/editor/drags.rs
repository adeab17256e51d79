//! A value that a drag only passes through destroys nothing.

use std::{cell::RefCell, collections::BTreeMap, marker::PhantomData};

use egui::{Key, Modifiers, Ui, vec2};
use nightjar_app::View;
use nightjar_core::{FieldPath, Rules, schema::Schema};
use nightjar_defense::DefenseView;
use nightjar_editor::{Context, Tools};
use nightjar_lander::LanderView;
use nightjar_paintball::{PaintballView, tools::PaintballTools};
use nightjar_testkit::{Scratch, seeded};
use proptest::{collection::vec, prelude::*, sample::Index};
use serde_json::Value;

use crate::{mutations::values, rig::Rig};

type State<V> = <<V as View>::Rules as Rules>::State;
type World<V> = <<V as View>::Rules as Rules>::World;

/// A game with something to lose.
trait AtStake: View {
    /// Puts a new game well under way.
    fn prepare(state: &mut State<Self>, world: &World<Self>);
    /// What it has, by name. In a few frames of ordinary play, none of these goes or gets less.
    fn stakes(state: &State<Self>) -> BTreeMap<String, i64>;
}

impl AtStake for DefenseView {
    fn prepare(state: &mut State<Self>, world: &World<Self>) {
        state.start_at_wave(6, world);
        for _ in 0..300 {
            Self::Rules::step(state, world, &[], &mut Vec::new());
        }
    }

    fn stakes(state: &State<Self>) -> BTreeMap<String, i64> {
        let towers = state
            .towers
            .iter()
            .map(|it| (format!("{} on {:?}", it.kind, it.cell), it.level.into()));
        let totals = [
            ("cleared", state.cleared.into()),
            ("health", state.node_hp.into()),
            ("credits", state.credits as i64),
        ];
        towers.chain(totals.map(|(name, total)| (name.to_owned(), total))).collect()
    }
}

impl AtStake for LanderView {
    fn prepare(state: &mut State<Self>, world: &World<Self>) {
        let mut flight = vec![State::<Self>::launched(world, 1)];
        while let Some(mut next) = flight.last().filter(|it| it.outcome().is_none()).cloned() {
            Self::Rules::step(&mut next, world, &[], &mut Vec::new());
            flight.push(next);
        }
        // Low enough for a changed value to end it, and high enough to outlast the drag otherwise.
        *state = flight.swap_remove(flight.len() - 60);
        state.score = 4200;
    }

    fn stakes(state: &State<Self>) -> BTreeMap<String, i64> {
        let is_flying = state.outcome().is_none();
        let totals =
            [("score", state.score), ("lives", state.lives.into()), ("flying", is_flying.into())];
        totals.map(|(name, total)| (name.to_owned(), total)).into()
    }
}

impl AtStake for PaintballView {
    fn prepare(state: &mut State<Self>, _: &World<Self>) {
        state.phase_ticks = 1800;
        for player in &mut state.players {
            player.score.knockouts = 3 + u32::from(player.seat.0);
        }
    }

    fn stakes(state: &State<Self>) -> BTreeMap<String, i64> {
        let players =
            state.players.iter().map(|it| (format!("{:?}", it.seat), it.score.knockouts.into()));
        players.chain([("time played".to_owned(), state.phase_ticks.into())]).collect()
    }
}

thread_local! {
    /// The value that the next frame sets, as an inspector's field would.
    static DRAGGED_TO: RefCell<Option<(String, FieldPath, Value)>> = const { RefCell::new(None) };
}

/// Tools that stand in for the hand on any of a game's hundreds of fields.
struct Dragger<V>(PhantomData<V>);

impl<V> Default for Dragger<V> {
    fn default() -> Self {
        Self(PhantomData)
    }
}

impl<V: AtStake> Tools for Dragger<V> {
    type View = V;

    fn update(&mut self, _: &Ui, cx: &mut Context<'_, Self>) {
        if !cx.play.has_started() {
            cx.play.pause();
            cx.play.runner_mut().unwrap().session.amend(V::prepare);
        }
        if let Some((file, field, value)) = DRAGGED_TO.take() {
            cx.documents.set_values(&file, "Drag", &[(field, value)]);
        }
    }
}

fn stakes<T: Tools<View: AtStake>>(rig: &Rig) -> BTreeMap<String, i64> {
    T::View::stakes(rig.game::<T>().1.session().unwrap().state())
}

#[track_caller]
fn assert_kept(before: &BTreeMap<String, i64>, after: &BTreeMap<String, i64>, what: &str) {
    let is_kept = |(name, value)| after.get(name).is_some_and(|now| now >= value);
    assert!(before.iter().all(is_kept), "{what}: {before:?} became {after:?}");
}

/// Every number that the open map is played from, with the ends of its range.
fn numbers(rig: &Rig) -> Vec<(String, FieldPath, [Value; 2])> {
    let (documents, mut all) = (rig.documents(), Vec::new());
    let is_played = |path: &&str| {
        let is_of_a_map = path.contains("/maps/") || path.contains("/stages/");
        !is_of_a_map || ["homelab.", "clearing.", "01."].iter().any(|name| path.contains(name))
    };
    for file in documents.parsed().paths().filter(is_played) {
        let Some((tree, schema)) = documents.tree(file).zip(documents.schema(file)) else {
            continue;
        };
        let mut found = Vec::new();
        values(&tree, schema, &FieldPath::default(), &mut found);
        for (field, schema) in found {
            if let (Schema::Number(range), Some(_)) = (schema, field.get(&tree)) {
                all.push((
                    file.to_owned(),
                    field,
                    [range.value(range.min), range.value(range.max)],
                ));
            }
        }
    }
    all
}

/// Drags every number through `ends`, in the order that `first` begins, and presses Esc.
fn nothing_is_lost<V: AtStake>(first: Index, is_running: bool, ends: &[(bool, usize)]) {
    let disk = Scratch::shipped();
    let mut rig = Rig::of::<Dragger<V>>(&disk);
    let mut numbers = numbers(&rig);
    let first = first.index(numbers.len());
    numbers.rotate_left(first);
    let held = rig.widget("Viewport").rect().center();
    for (file, field, range) in numbers {
        rig.click("Stop");
        if is_running {
            rig.key(Modifiers::NONE, Key::F5);
            rig.key(Modifiers::NONE, Key::F2);
        }
        let before = stakes::<Dragger<V>>(&rig);
        rig.grab(held, held + vec2(20.0, 0.0), Modifiers::NONE);
        for &(is_greatest, frames) in [(false, 2), (true, 2)].iter().chain(ends) {
            DRAGGED_TO.set(Some((
                file.clone(),
                field.clone(),
                range[usize::from(is_greatest)].clone(),
            )));
            rig.ui.run_steps(frames);
        }
        rig.key(Modifiers::NONE, Key::Escape);
        rig.release(held);
        assert_eq!(rig.documents().unsaved_paths().count(), 0);
        assert_eq!(rig.shows("▶ Running"), is_running);
        assert_kept(&before, &stakes::<Dragger<V>>(&rig), &format!("{field} in {file}"));
    }
}

fn ends() -> impl Strategy<Value = Vec<(bool, usize)>> {
    vec((any::<bool>(), 1..5_usize), 0..3)
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 0, ..seeded(1) })]

    #[test]
    fn no_drag_that_ends_in_esc_costs_cluster_defense_anything(first: Index, paused in ends(), running in ends()) {
        nothing_is_lost::<DefenseView>(first, false, &paused);
        nothing_is_lost::<DefenseView>(first, true, &running);
    }

    #[test]
    fn no_drag_that_ends_in_esc_costs_head_lander_anything(first: Index, paused in ends(), running in ends()) {
        nothing_is_lost::<LanderView>(first, false, &paused);
        nothing_is_lost::<LanderView>(first, true, &running);
    }

    #[test]
    fn no_drag_that_ends_in_esc_costs_night_paintball_anything(first: Index, paused in ends(), running in ends()) {
        nothing_is_lost::<PaintballView>(first, false, &paused);
        nothing_is_lost::<PaintballView>(first, true, &running);
    }
}

#[test]
fn dragging_the_inspectors_own_fields_low_and_back_keeps_the_bots_and_the_match() {
    for field in ["match.players", "match.length_s"] {
        let disk = Scratch::shipped();
        let mut rig = Rig::of::<PaintballTools>(&disk);
        rig.click("rules.toml");
        rig.key(Modifiers::NONE, Key::F5);
        rig.key(Modifiers::NONE, Key::F2);
        rig.ui.run_steps(900);
        let shots = |rig: &Rig| {
            let players = &rig.game::<PaintballTools>().1.session().unwrap().state().players;
            players
                .iter()
                .map(|it| (format!("shots of {:?}", it.seat), it.score.shots.into()))
                .collect()
        };
        let before = [stakes::<PaintballTools>(&rig), shots(&rig)];
        assert!(before[1].values().any(|shots| *shots > 0));
        rig.widget(field).scroll_to_me();
        rig.ui.run_steps(30);
        let from = rig.widget(field).rect().center();
        rig.grab(from, from - vec2(1000.0, 0.0), Modifiers::NONE);
        rig.ui.run_steps(10);
        assert!(rig.documents().is_in_gesture());
        rig.point(from);
        rig.release(from);
        assert_kept(&before[0], &stakes::<PaintballTools>(&rig), field);
        assert_kept(&before[1], &shots(&rig), field);
    }
}
