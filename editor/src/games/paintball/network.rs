//! The Network tab: the open map, played against a server and bot clients over simulated links.

use std::{collections::VecDeque, f32::consts::TAU, time::Duration};

use egui::{Color32, Slider, Ui};
use egui_plot::{Bar, BarChart, Line, Plot};
use glam::{Quat, Vec3};
use nightjar_app::{Remote, Sight, online, theme};
use nightjar_core::{Color, Files};
use nightjar_net::{
    Conditions, Match,
    predict::Corrections,
    protocol::{Fault, RoomOptions},
};
use nightjar_paintball_rules::{
    Event, Input, Paintball, State, World,
    online::{Online, Rehearsal},
};

use super::{
    Cx,
    scene::{Pen, Sketch},
};
use crate::{Panel, Tool, plot::small_plot, widgets, workspace::LiveFiles};

pub(super) const TAB: Panel =
    Panel { name: "Network", help: "Play this map as if online, on as bad a link as you like" };

const CATCH_UP: Duration = Duration::from_millis(250);
const SAMPLE_EVERY: Duration = Duration::from_millis(500);
const SAMPLES: usize = 60;
const GHOST: Color = Color::hex(0x9fe8ff);
const CONTROLS_WIDTH: f32 = 230.0;

type Cause = (&'static str, Color32, fn(&Corrections) -> u64);
const CAUSES: [Cause; 4] = [
    ("respawn", theme::MUTED, |counts| counts.respawn),
    ("reload", theme::ACCENT, |counts| counts.reload),
    ("stall", theme::WARNING, |counts| counts.stall),
    ("unexplained", theme::ERROR, |counts| counts.unexplained),
];

/// The designer's totals at one moment.
#[derive(Clone, Copy)]
struct Sample {
    at: Duration,
    corrections: Corrections,
    bytes_up_and_down: (u64, u64),
}

/// A rehearsal in which the designer is the first client.
struct Practice {
    rehearsal: Rehearsal,
    samples: VecDeque<Sample>,
}

impl Practice {
    fn start(files: &Files, map: &str, players: u8, seed: u64) -> Result<Self, Fault> {
        let mut rehearsal = Rehearsal::new(files, seed, players, Duration::ZERO);
        let options = RoomOptions { map: map.to_owned(), ..RoomOptions::default() };
        for client in 0..players {
            let pilot = Rehearsal::bot(seed.wrapping_add(client.into()));
            rehearsal.seat(&options, Conditions::default(), pilot)?;
        }
        Ok(Self { rehearsal, samples: VecDeque::new() })
    }

    fn game(&self) -> Option<&Online> {
        self.rehearsal.client(0).game()
    }

    /// For each sample but the first: how many seconds ago it was, and what `rate` makes of it and
    /// the one before.
    fn series(&self, rate: impl Fn(&Sample, &Sample) -> f64) -> Vec<[f64; 2]> {
        let newest = self.samples.back().map(|sample| sample.at).unwrap_or_default();
        let pairs = self.samples.iter().zip(self.samples.iter().skip(1));
        pairs.map(|(from, to)| [-(newest - to.at).as_secs_f64(), rate(from, to)]).collect()
    }
}

impl Remote<Paintball> for Practice {
    fn advance(
        &mut self,
        elapsed: Duration,
        input: &mut dyn FnMut(Sight<'_, Paintball>) -> Input,
        events: &mut Vec<Event>,
    ) {
        let seat = self.rehearsal.client(0).seat().unwrap_or_default();
        let mut person = |state: &State, world: &World| input(Sight::still(world, state, seat));
        self.rehearsal.play(elapsed.min(CATCH_UP), Some(&mut person), events);

        let at = self.rehearsal.simulation.now();
        if self.samples.back().is_none_or(|last| at >= last.at + SAMPLE_EVERY) {
            let corrections = self.game().map(|game| game.corrections().1).unwrap_or_default();
            let bytes_up_and_down =
                self.rehearsal.simulation.bytes_up_and_down(self.rehearsal.links()[0]);
            self.samples.push_back(Sample { at, corrections, bytes_up_and_down });
            self.samples.drain(..self.samples.len().saturating_sub(SAMPLES + 1));
        }
    }

    fn sight(&self) -> Option<Sight<'_, Paintball>> {
        online::sight(self.rehearsal.client(0))
    }
}

pub(super) struct Network {
    conditions: Conditions,
    live: LiveFiles,
}

impl Default for Network {
    fn default() -> Self {
        let conditions = Conditions { rtt_ms: 100.0, jitter_ms: 30.0, loss_percent: 0.0 };
        Self { conditions, live: LiveFiles::default() }
    }
}

fn practice<'a>(cx: &'a mut Cx<'_>) -> Option<&'a mut Practice> {
    cx.play.stage_undisturbed()?.remote_as_mut()
}

impl Network {
    /// Gives a running match the edits and the sliders, and adds its ghost to `sketch`.
    pub(super) fn follow(&mut self, ui: &Ui, cx: &mut Cx<'_>, sketch: &mut Sketch) {
        let is_edited = practice(cx).is_some() && self.live.follow(ui, cx);
        let Some(practice) = practice(cx) else { return };
        let Practice { rehearsal, .. } = practice;
        if is_edited {
            rehearsal.simulation.server.reload(self.live.files());
        }
        for link in rehearsal.links() {
            rehearsal.simulation.set_conditions(link, self.conditions);
        }
        let on_server = rehearsal.server_state();
        if let Some((sight, state)) = practice.sight().zip(on_server) {
            state
                .player(sight.seat)
                .iter()
                .for_each(|me| ghost(sketch, me.avatar.body.feet, sight.world));
        }
    }

    pub(super) fn overlay(ui: &Ui, cx: &mut Cx<'_>) {
        let listens = cx.is_playing_tool();
        if let Some(game) = practice(cx).and_then(|it| it.rehearsal.client_mut(0).game_mut()) {
            online::overlay(ui, ui.max_rect(), game, listens);
        }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, cx: &mut Cx<'_>) {
        ui.add_space(4.0);
        ui.horizontal_top(|ui| {
            ui.vertical(|ui| {
                ui.set_width(CONTROLS_WIDTH);
                self.controls(ui, cx);
            });
            ui.vertical(|ui| match practice(cx) {
                Some(practice) => plots(ui, practice),
                None => widgets::note(
                    ui,
                    "You and the bots become clients of a server in the editor. The pale outline is \
                     where the server has you: walk backwards to see it. P switches prediction off. \
                     Edits reach the match as they would online.",
                ),
            });
        });
    }

    fn controls(&mut self, ui: &mut Ui, cx: &mut Cx<'_>) {
        let Conditions { rtt_ms, jitter_ms, loss_percent } = &mut self.conditions;
        ui.spacing_mut().slider_width = 90.0;
        for (name, value, most, unit, help) in [
            ("Delay", rtt_ms, 600.0, " ms", "The time to the server and back"),
            ("Jitter", jitter_ms, 200.0, " ms", "Each message takes up to this much longer"),
            (
                "Loss",
                loss_percent,
                10.0,
                "%",
                "A lost message holds up the link until it is sent again",
            ),
        ] {
            let decimals = usize::from(unit == "%");
            let slider = Slider::new(value, 0.0..=most).suffix(unit).max_decimals(decimals);
            ui.add(slider.text(name)).on_hover_text(help);
        }
        if let Some(practice) = practice(cx) {
            let game = practice.game();
            let millis = |time: Option<Duration>| time.unwrap_or_default().as_millis();
            let (hits, delay_ms) =
                (game.map(Online::hits).unwrap_or_default(), millis(game.and_then(Online::delay)));
            ui.weak(format!("{} of your {} hits confirmed", hits.confirmed, hits.seen));
            ui.weak(format!("Others drawn {delay_ms} ms in the past"));
            let is_running = game.is_some_and(|game| game.picture().is_some());
            if ui.button("End the match").clicked() {
                cx.play.stop();
            } else if !is_running {
                ui.colored_label(
                    theme::ERROR,
                    practice.rehearsal.client(0).notice().unwrap_or_default(),
                );
            }
        } else if cx.play.stage().is_some_and(|stage| stage.remote.is_some()) {
            widgets::note(ui, "You are online. Leave that server first.");
        } else if widgets::primary_button(ui, cx.data.is_some(), "Play over this link").clicked() {
            self.start(ui, cx);
        }
    }

    fn start(&mut self, ui: &Ui, cx: &mut Cx<'_>) {
        self.live = LiveFiles::default();
        self.live.follow(ui, cx);
        let players = cx.data.map_or(1, |data| data.tuning.r#match.players.max(1));
        let Some(stage) = cx.play.stage_mut() else { return };
        match Practice::start(self.live.files(), cx.map, players, stage.session.seed()) {
            Ok(practice) => {
                stage.remote = Some(Box::new(practice));
                cx.pick_tool(Tool::PLAY);
            }
            Err(Fault(reason)) => cx.notify(reason),
        }
    }
}

/// A cage round a player, low enough to stay out of their own sight while they stand in it.
fn ghost(sketch: &mut Sketch, feet: Vec3, world: &World) {
    const SIDES: u8 = 12;
    let capsule = world.gait.capsule;
    let corner = |side: u8, share: f32| {
        let outward = Quat::from_rotation_y(f32::from(side) * TAU / f32::from(SIDES)) * Vec3::X;
        feet + outward * capsule.radius_m + Vec3::Y * capsule.height_m() * share
    };
    for side in 0..SIDES {
        for share in [0.02, 0.33, 0.65] {
            sketch.line([corner(side, share), corner(side + 1, share)], Pen::bold(GHOST));
        }
        sketch.line([corner(side, 0.02), corner(side, 0.65)], Pen::fine(GHOST));
    }
}

fn plots(ui: &mut Ui, practice: &Practice) {
    let totals = practice.samples.back().map(|sample| sample.corrections).unwrap_or_default();
    let rates = |bytes: fn((u64, u64)) -> u64| {
        practice.series(|from, to| {
            let sent = bytes(to.bytes_up_and_down) - bytes(from.bytes_up_and_down);
            sent as f64 / 1000.0 / (to.at - from.at).as_secs_f64()
        })
    };
    let ways = [
        ("down", theme::GOOD, rates(|bytes| bytes.1)),
        ("up", theme::ACCENT, rates(|bytes| bytes.0)),
    ];
    ui.columns_const(|[left, right]| {
        legend(
            left,
            "Corrections",
            CAUSES.map(|(name, color, count)| (format!("{} {name}", count(&totals)), color)),
        );
        plot("corrections", 4.0).show(left, |plot| {
            let mut charts: Vec<BarChart> = Vec::new();
            for (name, color, count) in CAUSES {
                let counts = practice.series(|from, to| {
                    count(&to.corrections).saturating_sub(count(&from.corrections)) as f64
                });
                let bars = counts
                    .into_iter()
                    .map(|[ago_s, count]| Bar::new(ago_s, count).stroke((0.0, color)).fill(color));
                let chart =
                    BarChart::new(name, bars.collect()).width(SAMPLE_EVERY.as_secs_f64() * 0.8);
                charts.push(chart.stack_on(&charts.iter().collect::<Vec<_>>()));
            }
            charts.into_iter().for_each(|chart| plot.bar_chart(chart));
        });
        let newest = |series: &[[f64; 2]]| series.last().map_or(0.0, |[_, rate]| *rate);
        legend(
            right,
            "kB a second",
            ways.iter()
                .map(|(name, color, series)| (format!("{:.1} {name}", newest(series)), *color)),
        );
        plot("bytes", 3.0).show(right, |plot| {
            ways.into_iter()
                .for_each(|(name, color, series)| plot.line(Line::new(name, series).color(color)));
        });
    });
}

fn legend(ui: &mut Ui, title: &str, entries: impl IntoIterator<Item = (String, Color32)>) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().interact_size.y = 0.0;
        ui.label(title);
        for (text, color) in entries {
            ui.add(egui::Label::new(egui::RichText::new(text).size(12.0).color(color)).extend());
        }
    });
}

/// A plot of the last samples against seconds before now.
fn plot(id: &str, least_top: f64) -> Plot<'static> {
    let span_s = SAMPLE_EVERY.as_secs_f64() * SAMPLES as f64;
    let plot = small_plot(id, |value| value.to_string()).show_x(false).show_y(false);
    plot.include_x(-span_s).include_x(0.0).include_y(least_top)
}
