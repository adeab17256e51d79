//! Moving a runner's game on by a frame's time.

use std::time::Duration;

use egui::Event;
use glam::UVec2;
use nightjar_core::{GameData, Rules, internal::catch_panic};
use nightjar_render::Gpu;
use web_time::Instant;

use super::{CATCH_UP, GameRunner, RunOptions, StateView, picture};
use crate::{HudLayout, Platform, TouchControl, View};

impl<V: View> GameRunner<V> {
    /// Runs the ticks that `elapsed` brings, and lets the view react. Events' positions are pixels.
    pub fn advance(
        &mut self,
        platform: &mut Platform,
        elapsed: Duration,
        events: &[Event],
        size_px: UVec2,
        scale: f32,
        run_options: RunOptions,
    ) {
        self.take_words_and_next_map(platform);
        let speed = if self.is_remote() { 1.0 } else { run_options.speed };
        let (settings, frame_info) = (&platform.settings.value, &mut self.frame_info);
        frame_info.controls.feed(
            platform.bound(<V::Rules as Rules>::Data::NAME, V::ACTIONS),
            events,
            V::TOUCH.iter().any(TouchControl::is_for_play),
        );
        let tick_s = 1.0 / V::Rules::tick_rate(self.session.world()) as f32;
        frame_info.dt_s =
            elapsed.min(CATCH_UP).as_secs_f32() * speed as f32 + tick_s * self.steps_asked as f32;
        frame_info.time_s += f64::from(frame_info.dt_s);
        frame_info.run_options = RunOptions { speed, ..run_options };
        frame_info.size_px = size_px.max(UVec2::ONE).as_vec2();
        frame_info.layout = match V::FITS_PHONES && !run_options.is_in_editor {
            true => HudLayout::of(frame_info.size_px / scale, V::HUD_ROOM),
            false => HudLayout::Wide,
        };
        let least_room = frame_info.layout.room(V::HUD_ROOM);
        frame_info.pixels_per_point = picture::hud_scale(frame_info.size_px, scale, least_room);
        frame_info.reduced_motion = settings.reduced_motion;
        frame_info.adapter = platform.gpu().map(Gpu::kind);
        self.frame_info.is_replay = self.session.is_rewound() && !self.is_remote();
        self.frame_info.is_void =
            self.frame_info.can_go_on && !run_options.is_in_editor && !self.session.is_scored();
        self.picture.size_px = size_px;
        if self.seen != (self.session.seed(), self.session.tick()) {
            self.view.reset();
            platform.audio.hush();
        }
        self.with_frame(|view, frame, _| view.look(frame));
        let began = Instant::now();
        let mut ticks = self.tick_remote(elapsed);
        let is_remote = self.is_remote();
        if std::mem::replace(&mut self.was_remote, is_remote) != is_remote {
            self.view.reset();
            platform.audio.hush();
            self.frame_info.run_options.redraws = true;
        } else if !is_remote {
            ticks = self.tick_local(elapsed);
        }
        self.stats.count(elapsed, began.elapsed(), ticks);
        self.seen = (self.session.seed(), self.session.tick());
        if speed == 0.0 {
            self.frame_info.controls.forget_presses();
        }

        // A game that stands still must not start its held sounds again.
        let is_heard = run_options.is_heard && self.frame_info.dt_s > 0.0;
        let mut silence = nightjar_audio::Audio::silent();
        let audio = if is_heard || (run_options.is_heard && ticks > 0) {
            &mut platform.audio
        } else {
            &mut silence
        };
        self.with_frame(|view, frame, events| view.react(frame, events, audio));
        self.events.clear();
    }

    fn take_words_and_next_map(&mut self, platform: &mut Platform) {
        self.frame_info.words = platform.words::<V>();
        self.frame_info.next_map.update(&self.session);
        self.frame_info.can_go_on = !self.is_remote() && !self.session.is_rewound();
    }

    fn tick_local(&mut self, elapsed: Duration) -> u32 {
        let ticks_per_s = f64::from(V::Rules::tick_rate(self.session.world()))
            * self.frame_info.run_options.speed;
        let ticks =
            self.clock.advance(elapsed, ticks_per_s) + std::mem::take(&mut self.steps_asked);
        for _ in 0..ticks {
            if self.panic.is_some() {
                break;
            }
            let players = self.with_frame(|view, frame, _| view.input(frame));
            self.frame_info.controls.forget_presses();
            let (before, earlier_events) = (self.session.tick(), self.events.len());
            let stepped = self.session.guarded(|session| {
                let pilots =
                    self.pilot.as_mut().map(|pilot| pilot(session.state(), session.world()));
                let input = (session.viewer().seat, pilots.or(players).unwrap_or_default());
                session.step(&[input], &mut self.events);
            });
            if let Err(panic) = stepped {
                self.events.truncate(earlier_events);
                self.panic = Some(panic);
            }
            if self.session.tick() < before {
                // A loop has come round.
                self.view.reset();
                self.events.clear();
            }
        }
        ticks
    }

    pub(super) fn tick_remote(&mut self, elapsed: Duration) -> u32 {
        let Self { remote, view, frame_info, options, best, events, .. } = self;
        let mut ticks = 0;
        let mut input = |state_view: StateView<'_, V::Rules>| {
            let input = view.input(&frame_info.frame(state_view, options, best));
            frame_info.controls.forget_presses();
            ticks += 1;
            input
        };
        let advance = || remote.as_mut().map(|remote| remote.advance(elapsed, &mut input, events));
        if let Err(panic) = catch_panic(advance) {
            // Its run has been kept as it went, and the others play on.
            self.remote = None;
            self.events.clear();
            self.panic = Some(panic);
        }
        ticks
    }
}
