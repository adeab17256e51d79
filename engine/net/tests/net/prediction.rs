use std::time::Duration;

use nightjar_net::predict::{Blend, CorrectionCounters, Playhead, Predict, Predictor, Track};
use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
struct Walker(f32);

impl Predict for Walker {
    type World = f32;
    type Input = f32;

    fn step(&mut self, speed: &f32, input: &f32) {
        self.0 += speed * input;
    }
}

impl Blend for Walker {
    fn blend(&self, next: &Self, share: f32) -> Self {
        Self(self.0 + (next.0 - self.0) * share)
    }
}

fn three_steps_ahead() -> Predictor<Walker> {
    let mut predictor = Predictor::new(Walker(0.0), CorrectionCounters::default(), u16::MAX);
    let numbers = [(); 3].map(|()| predictor.push(&1.0, 0, 1.0));
    assert_eq!(numbers, [u16::MAX, 0, 1]);
    predictor
}

#[test]
fn a_difference_of_one_bit_is_a_correction_and_later_inputs_are_replayed() {
    let mut predictor = three_steps_ahead();
    predictor.reconcile((&1.0, 0), Some(u16::MAX), Walker(1.0), CorrectionCounters::default());
    assert_eq!((predictor.corrections().total(), *predictor.predicted()), (0, Walker(3.0)));
    predictor.reconcile((&1.0, 0), Some(0), Walker(2f32.next_up()), CorrectionCounters::default());
    assert_eq!((predictor.compared(), predictor.corrections().unexplained), (2, 1));
    assert_eq!(*predictor.predicted(), Walker(2f32.next_up() + 1.0));
}

#[test]
fn a_correction_is_named_by_its_cause_only_once() {
    let none = CorrectionCounters::default();
    let mut predictor = three_steps_ahead();
    let stalled = CorrectionCounters { stalls: 1, ..none };
    let respawned = CorrectionCounters { respawns: 1, ..stalled };
    for (at, marks) in [(10.0, stalled), (20.0, respawned), (30.0, respawned)] {
        predictor.reconcile((&1.0, 0), Some(0), Walker(at), marks);
    }
    predictor.reconcile(
        (&1.0, 0),
        Some(0),
        Walker(40.0),
        CorrectionCounters { revision: 1, ..respawned },
    );
    let seen = predictor.corrections();
    assert_eq!([seen.stall, seen.respawn, seen.unexplained, seen.reload], [1; 4]);
}

#[test]
fn a_player_who_catches_up_is_drawn_at_an_even_speed() {
    let mut track = Track::new(30);
    // Snapshots of even ticks, in which the player had taken this many steps.
    for steps in [0, 2, 2, 3, 8, 10] {
        track.push(steps, Walker(steps as f32));
    }
    for half in 0..=20 {
        assert!((track.at(f64::from(half) / 2.0).unwrap().0 - half as f32 / 2.0).abs() < 1e-5);
    }
    assert_eq!((track.at(-5.0), track.at(99.0)), (Some(Walker(0.0)), Some(Walker(10.0))));
}

#[test]
fn the_delay_is_100_ms_until_the_link_needs_more_and_the_picture_never_jumps() {
    let time =
        |tick: i64, late_ms: u64| Duration::from_micros(tick as u64 * 33_333 + late_ms * 1000);
    let mut playhead = Playhead::new(30);
    let (mut shown, mut delays_ms) = (None, Vec::new());
    for tick in 0..1800 {
        let is_rough = (600..1200).contains(&tick);
        if tick % 2 == 0 {
            playhead.arrived(
                tick,
                tick,
                time(tick, if is_rough && tick % 20 == 0 { 120 } else { 0 }),
            );
        }
        let now = playhead.step(time(tick, 0)).unwrap();
        assert!(shown.replace(now).is_none_or(|before| (now - before - 1.0).abs() < 0.03));
        if tick % 600 == 599 {
            delays_ms.push(((tick as f64 - now) * 33.333).round());
        }
    }
    assert_eq!(delays_ms, [100.0, 187.0, 100.0]);
}
