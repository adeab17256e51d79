//! The Network tab: the open map, played against a server and bot clients over simulated links.

mod plots;
mod practice;

use std::{f32::consts::TAU, time::Duration};

use egui::{Slider, Ui};
use glam::{Quat, Vec3};
use nightjar_app::{Remote, online, theme};
use nightjar_core::Color;
use nightjar_editor::{
    LiveFiles, Panel, Tool,
    viewport3d::{Guides, LineStyle},
    widgets,
};
use nightjar_net::{Conditions, LinkKind, Match, protocol::Fault};
use nightjar_paintball_rules::{World, online::Online};

use self::practice::Practice;
use super::Cx;

pub(super) const TAB: Panel =
    Panel { name: "Network", help: "Play this map as if online, on as bad a link as you like" };

const GHOST: Color = Color::hex(0x9fe8ff);
const CONTROLS_WIDTH: f32 = 230.0;

pub(super) struct Network {
    conditions: Conditions,
    live: LiveFiles,
}

impl Default for Network {
    fn default() -> Self {
        let conditions = Conditions {
            kind: LinkKind::Quic,
            rtt_ms: 100.0,
            jitter_ms: 30.0,
            ..Conditions::PERFECT
        };
        Self { conditions, live: LiveFiles::default() }
    }
}

fn practice<'a>(cx: &'a mut Cx<'_>) -> Option<&'a mut Practice> {
    cx.play.runner_without_redraw()?.remote_as_mut()
}

impl Network {
    /// Gives a running match the edits and the sliders, and adds its ghost to `guides`.
    pub(super) fn update(&mut self, ui: &Ui, cx: &mut Cx<'_>, guides: &mut Guides) {
        let is_edited = practice(cx).is_some() && self.live.update(ui, cx);
        let Some(practice) = practice(cx) else { return };
        let Practice { simulated, .. } = practice;
        if is_edited {
            simulated.simulation.server.reload(self.live.files());
        }
        for link in simulated.links() {
            simulated.simulation.set_conditions(link, self.conditions);
        }
        let on_server = simulated.server_state();
        if let Some((state_view, state)) = practice.state_view().zip(on_server) {
            state
                .player(state_view.seat)
                .iter()
                .for_each(|me| ghost(guides, me.avatar.body.feet, state_view.world));
        }
    }

    pub(super) fn overlay(ui: &Ui, cx: &mut Cx<'_>) {
        let listens =
            cx.is_playing_tool() && !cx.play.runner().is_some_and(|it| it.uses_key(egui::Key::P));
        if let Some(game) = practice(cx).and_then(|it| it.simulated.client_mut(0).game_mut()) {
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
                Some(practice) => plots::show(ui, practice),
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
        let Conditions { kind, rtt_ms, jitter_ms, loss_percent, .. } = &mut self.conditions;
        ui.horizontal(|ui| {
            for (choice, help) in [
                (LinkKind::Quic, "What native players get"),
                (LinkKind::WebSocket, "What browsers get, and networks that block UDP"),
            ] {
                ui.selectable_value(kind, choice, choice.to_string()).on_hover_text(help);
            }
        });
        ui.spacing_mut().slider_width = 90.0;
        for (name, value, most, unit, help) in [
            ("Delay", rtt_ms, 600.0, " ms", "The time to the server and back"),
            ("Jitter", jitter_ms, 200.0, " ms", "Each message takes up to this much longer"),
            (
                "Loss",
                loss_percent,
                10.0,
                "%",
                "QUIC repeats or supersedes a lost message. On WebSocket it holds up the link.",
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
                    practice.simulated.client(0).notice().unwrap_or_default(),
                );
            }
        } else if cx.play.runner().is_some_and(|runner| runner.remote.is_some()) {
            widgets::note(ui, "You are online. Leave that server first.");
        } else if widgets::primary_button(ui, cx.data.is_some(), "Play over this link").clicked() {
            self.start(ui, cx);
        }
    }

    fn start(&mut self, ui: &Ui, cx: &mut Cx<'_>) {
        self.live = LiveFiles::default();
        self.live.update(ui, cx);
        let players = cx.data.map_or(1, |data| {
            let rules = data.tuning_of(cx.map).r#match;
            rules.places(rules.mode).max(1)
        });
        let Some(runner) = cx.play.runner_mut() else { return };
        match Practice::start(
            self.live.files(),
            (cx.map, players),
            runner.session.seed(),
            self.conditions.kind,
        ) {
            Ok(practice) => {
                runner.remote = Some(Box::new(practice));
                cx.pick_tool(Tool::PLAY);
            }
            Err(Fault(reason)) => cx.notify(reason),
        }
    }
}

/// A cage round a player, low enough to stay out of their own sight while they stand in it.
fn ghost(guides: &mut Guides, feet: Vec3, world: &World) {
    const SIDES: u8 = 12;
    let capsule = world.move_params.capsule;
    let corner = |side: u8, share: f32| {
        let outward = Quat::from_rotation_y(f32::from(side) * TAU / f32::from(SIDES)) * Vec3::X;
        feet + outward * capsule.radius_m + Vec3::Y * capsule.height_m() * share
    };
    for side in 0..SIDES {
        for share in [0.02, 0.33, 0.65] {
            guides.line([corner(side, share), corner(side + 1, share)], LineStyle::bold(GHOST));
        }
        guides.line([corner(side, 0.02), corner(side, 0.65)], LineStyle::fine(GHOST));
    }
}
