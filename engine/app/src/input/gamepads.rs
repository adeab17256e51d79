//! This machine's gamepads, through gilrs.

use egui::Context;
use gilrs::{
    Axis, Button, EventType, Filter, Gilrs, GilrsBuilder,
    ev::filter::{Jitter, axis_dpad_to_button},
};

use super::{PadButton, PadEvent, send_pad_event};

/// Passes on what any gamepad does, whenever it is plugged in.
pub(crate) struct Gamepads {
    /// A browser must be asked. Elsewhere a thread waits for events.
    polled: Option<Gilrs>,
}

impl Gamepads {
    pub(crate) fn start(context: &Context) -> Self {
        if crate::system::IS_WEB {
            return Self { polled: open() };
        }
        let context = context.clone();
        std::thread::spawn(move || {
            let Some(mut gilrs) = open() else { return };
            loop {
                let event = gilrs.next_event_blocking(None);
                pass_on(event, &mut gilrs, &context);
            }
        });
        Self { polled: None }
    }

    /// Call it before each frame.
    pub(crate) fn poll(&mut self, context: &Context) {
        let Some(gilrs) = &mut self.polled else { return };
        while let Some(event) = gilrs.next_event() {
            pass_on(Some(event), gilrs, context);
        }
    }
}

fn open() -> Option<Gilrs> {
    // Its usual filters hold a dead zone of their own, and the player sets ours.
    let builder = GilrsBuilder::new().with_default_filters(false).set_update_state(false);
    let builder = builder.with_force_feedback(false);
    builder.build().inspect_err(|error| tracing::info!("gamepads cannot be used: {error}")).ok()
}

fn pass_on(event: Option<gilrs::Event>, gilrs: &mut Gilrs, context: &Context) {
    // These go by the state from before the event, which gilrs has yet to be told.
    let event = event.filter_ev(&axis_dpad_to_button, gilrs).filter_ev(&Jitter::new(), gilrs);
    let Some(event) = event else { return };
    gilrs.update(&event);
    let pad = event.id.into();
    let moved = |button, value| send_pad_event(context, PadEvent::Moved { pad, button, value });
    match event.event {
        EventType::ButtonChanged(button, value, _) if let Some(button) = our_button(button) => {
            moved(button, value);
        }
        EventType::AxisChanged(axis, value, _) if let Some([less, more]) = ways_of(axis) => {
            moved(less, -value);
            moved(more, value);
        }
        EventType::Disconnected => send_pad_event(context, PadEvent::Unplugged { pad }),
        _ => {}
    }
}

fn our_button(button: Button) -> Option<PadButton> {
    Some(match button {
        Button::South => PadButton::A,
        Button::East => PadButton::B,
        Button::West => PadButton::X,
        Button::North => PadButton::Y,
        Button::LeftTrigger => PadButton::LeftBumper,
        Button::RightTrigger => PadButton::RightBumper,
        Button::LeftTrigger2 => PadButton::LeftTrigger,
        Button::RightTrigger2 => PadButton::RightTrigger,
        Button::Select => PadButton::Back,
        Button::Start => PadButton::Start,
        Button::LeftThumb => PadButton::LeftStickPress,
        Button::RightThumb => PadButton::RightStickPress,
        Button::DPadLeft => PadButton::DPadLeft,
        Button::DPadRight => PadButton::DPadRight,
        Button::DPadUp => PadButton::DPadUp,
        Button::DPadDown => PadButton::DPadDown,
        Button::C | Button::Z | Button::Mode | Button::Unknown => return None,
    })
}

/// The ways toward -1 and toward 1. In gilrs, y points up.
fn ways_of(axis: Axis) -> Option<[PadButton; 2]> {
    Some(match axis {
        Axis::LeftStickX => [PadButton::LeftStickLeft, PadButton::LeftStickRight],
        Axis::LeftStickY => [PadButton::LeftStickDown, PadButton::LeftStickUp],
        Axis::RightStickX => [PadButton::RightStickLeft, PadButton::RightStickRight],
        Axis::RightStickY => [PadButton::RightStickDown, PadButton::RightStickUp],
        Axis::LeftZ | Axis::RightZ | Axis::DPadX | Axis::DPadY | Axis::Unknown => return None,
    })
}
