//! What a window decides about things that only Windows, Wayland or a second screen would do to it.

use std::{
    sync::mpsc,
    time::{Duration, Instant},
};

use egui::{Event, Modifiers, PointerButton, RawInput, ViewportInfo, pos2};
use nightjar_app::internal::{Alarm, pin_pointer, shortest_frame};
use nightjar_testkit::wait_for;

/// On Wayland a locked pointer stays where it was, and that is where its clicks are reported.
#[test]
fn a_grabbed_pointer_clicks_nothing_that_it_was_left_on() {
    let clicks_the_button = |is_grabbed: bool| {
        let (context, pos, mut is_clicked) = (egui::Context::default(), pos2(15.0, 8.0), false);
        let button = |pressed| Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        };
        for event in [Event::PointerMoved(pos), button(true), button(false)] {
            let mut events = vec![event];
            if is_grabbed {
                pin_pointer(&mut events, pos2(400.0, 300.0));
            }
            let input = RawInput { events, ..RawInput::default() };
            context
                .run_ui(input, |ui| is_clicked |= ui.button("Delete map").clicked())
                .textures_delta
                .clear();
        }
        is_clicked
    };
    assert_eq!([false, true].map(clicks_the_button), [true, false]);
}

#[test]
fn frames_are_paced_by_the_screen_that_the_window_is_on_now() {
    let frames_per_s = |hz| {
        let window = ViewportInfo { monitor_refresh_rate: hz, ..ViewportInfo::default() };
        shortest_frame(&window).as_secs_f32().recip().round()
    };
    assert_eq!([Some(60.0), Some(144.0), None].map(frames_per_s), [75.0, 180.0, 75.0]);
}

/// Windows stops the event loop's own timer while a title bar is dragged.
#[test]
fn an_overdue_frame_is_called_for_from_another_thread() {
    let (ring, rings) = mpsc::channel();
    let alarm = Alarm::new(move || _ = ring.send((Instant::now(), std::thread::current().id())));
    let due = Instant::now() + Duration::from_millis(20);
    alarm.set(Some(due + Duration::from_secs(3600)));
    alarm.set(Some(due));
    let (at, thread) = wait_for("the alarm", || rings.try_recv().ok());
    assert!(at >= due && thread != std::thread::current().id());
}
