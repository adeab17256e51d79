//! Fading from one clip to the next.

use nightjar_scene::{Animator, ClipTime};
use nightjar_testkit::seeded;
use proptest::prelude::*;

fn fading_in(fade_s: f32) -> Animator {
    let mut animator = Animator::default();
    animator.fade_s = fade_s;
    animator
}

fn part(clip: &str, time_s: f32, weight: f32) -> ClipTime {
    ClipTime { weight, ..ClipTime::new(clip, time_s) }
}

#[test]
fn the_first_clip_has_the_whole_pose_at_once() {
    let mut animator = fading_in(1.0);
    animator.play("Idle", 0.25);
    assert_eq!(animator.pose(), [part("Idle", 0.25, 1.0)]);
}

#[test]
fn a_clip_goes_on_playing_while_it_gives_way_and_then_is_dropped() {
    let mut animator = fading_in(1.0);
    animator.play("Idle", 2.0);
    animator.play("Run", 0.25);
    assert_eq!(animator.pose(), [part("Idle", 2.25, 0.75), part("Run", 0.25, 0.25)]);
    animator.play("Run", 0.75);
    assert_eq!(animator.pose(), [part("Run", 1.0, 1.0)]);
}

#[test]
fn a_looping_clip_that_is_wanted_again_as_it_fades_keeps_its_time() {
    let mut animator = fading_in(1.0);
    animator.play("Run", 2.0);
    animator.play("Idle", 0.5);
    animator.play("Run", 0.25);
    assert_eq!(animator.pose(), [part("Idle", 0.75, 0.25), part("Run", 2.75, 0.75)]);
}

#[test]
fn a_clip_that_plays_once_starts_again_only_after_another() {
    let mut animator = fading_in(1.0);
    let newest = |animator: &Animator| animator.pose().pop().map(|it| (it.time_s, it.loops));
    animator.play_once("Throw", 1.0);
    animator.play_once("Throw", 1.0);
    assert_eq!(newest(&animator), Some((2.0, false)));
    animator.play("Idle", 0.25);
    animator.play_once("Throw", 0.25);
    assert_eq!(newest(&animator), Some((0.25, false)));
}

#[test]
fn a_looping_clip_that_is_then_played_once_stops_going_round() {
    let mut animator = fading_in(1.0);
    animator.play("Wave", 0.25);
    animator.play_once("Wave", 2.0);
    assert!(animator.pose().iter().all(|it| !it.loops), "{animator:?}");
    animator.play("Wave", 2.0);
    assert!(animator.pose().iter().all(|it| it.loops), "{animator:?}");
}

#[test]
fn with_no_fade_a_clip_takes_over_even_in_a_paused_frame() {
    let mut animator = fading_in(0.0);
    animator.play("Idle", 1.0);
    animator.play("Run", 0.0);
    assert_eq!(animator.pose(), [part("Run", 0.0, 1.0)]);
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn weights_always_come_to_one(
        frames in prop::collection::vec((0..3_usize, any::<bool>(), 0..4_u8), 1..60),
    ) {
        let mut animator = Animator::default();
        for (clip, loops, ticks) in frames {
            let play = if loops { Animator::play } else { Animator::play_once };
            play(&mut animator, ["Idle", "Run", "Throw"][clip], f32::from(ticks) / 60.0);
            let total: f32 = animator.pose().iter().map(|it| it.weight).sum();
            prop_assert!((total - 1.0).abs() < 1e-4, "{:?}", animator);
        }
    }
}
