//! A sound device that comes and goes, or is particular about its buffer.

use std::{
    any::Any,
    error::Error,
    sync::{Arc, Mutex},
};

use nightjar_audio::{
    Audio, Volumes,
    internal::{Devices, Fill, OnUnderrun},
};
use nightjar_testkit::wait_until;

use crate::{PATH, level, project};

#[derive(Default)]
struct Card {
    is_unplugged: bool,
    /// The only size of buffer that it takes, if it has one.
    own_frames: Option<u32>,
    stream: Option<(u32, Fill)>,
    on_underrun: Option<OnUnderrun>,
}

#[derive(Clone, Default)]
struct Machine(Arc<Mutex<Card>>);

impl Devices for Machine {
    fn default_id(&self) -> Option<String> {
        (!self.card().is_unplugged).then(|| "card".into())
    }

    fn open(
        &self,
        frames: Option<u32>,
        fill: Fill,
        on_underrun: OnUnderrun,
    ) -> Result<Box<dyn Any>, Box<dyn Error>> {
        let mut card = self.card();
        if card.is_unplugged || (frames.is_some() && card.own_frames.is_some()) {
            return Err("refused".into());
        }
        card.stream = frames.or(card.own_frames).map(|frames| (frames, fill));
        card.on_underrun = Some(on_underrun);
        Ok(Box::new(()))
    }
}

impl Machine {
    fn card(&self) -> std::sync::MutexGuard<'_, Card> {
        self.0.lock().expect("no panic")
    }

    fn wait_to_hear(&self, audio: &mut Audio) {
        wait_until("sound", || {
            audio.update(Volumes::default());
            audio.play(PATH);
            self.card().stream.as_mut().is_some_and(|(frames, fill)| {
                let mut samples = vec![0.0; 2 * *frames as usize];
                fill(&mut samples, 2, 48_000);
                samples.iter().any(|sample| *sample > 0.2)
            })
        });
    }

    /// Plays a buffer, and returns its length.
    fn play_buffer(&self) -> Option<u32> {
        let mut card = self.card();
        let (frames, fill) = card.stream.as_mut()?;
        fill(&mut vec![0.0; 2 * *frames as usize], 2, 48_000);
        Some(*frames)
    }

    fn start(&self) -> Audio {
        Audio::on_devices(self.clone(), &project(level(0.25, 2205, 22_050)))
    }
}

#[test]
fn sound_returns_when_the_only_device_does() {
    let machine = Machine::default();
    let mut audio = machine.start();
    machine.wait_to_hear(&mut audio);
    assert!(audio.buffer_ms().is_some_and(|ms| (ms - 5.33).abs() < 0.01));
    *machine.card() = Card { is_unplugged: true, ..Card::default() };
    wait_until("the loss to be noticed", || audio.is_silent());
    machine.card().is_unplugged = false;
    machine.wait_to_hear(&mut audio);
}

#[test]
fn a_device_that_refuses_a_short_buffer_plays_with_its_own() {
    let machine = Machine::default();
    machine.card().own_frames = Some(960);
    let mut audio = machine.start();
    machine.wait_to_hear(&mut audio);
    assert_eq!(audio.buffer_ms(), Some(20.0));
}

#[test]
fn a_buffer_that_keeps_running_out_grows() {
    let machine = Machine::default();
    let mut audio = machine.start();
    machine.wait_to_hear(&mut audio);
    wait_until("a longer buffer", || {
        machine.card().on_underrun.iter().for_each(|on_underrun| on_underrun());
        machine.play_buffer() > Some(256)
    });
    machine.wait_to_hear(&mut audio);
}

#[test]
fn a_busy_processor_gets_a_longer_buffer_before_any_runs_out() {
    let machine = Machine::default();
    let mut audio = machine.start();
    machine.wait_to_hear(&mut audio);
    audio.allow_for_busy_processor();
    wait_until("a longer buffer", || machine.play_buffer() == Some(384));
    machine.wait_to_hear(&mut audio);
}
