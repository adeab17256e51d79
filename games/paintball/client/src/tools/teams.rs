//! The tools for teams: whose the next spawn or base is, and whose those on the map are.

use egui::{Align2, Button, Key, RichText, Ui, vec2};
use glam::DVec2;
use nightjar_app::theme;
use nightjar_core::Color;
use nightjar_editor::{Tool, ViewportCamera, viewport3d::Viewport3d, widgets};
use nightjar_paintball_rules::data::{Looks, Map, Team};
use nightjar_scene::{Model, Part, Primitive};

use super::{Cx, SPAWN};

pub(super) const BASE: Tool = Tool {
    name: "Base",
    icon: "🏠",
    // Each letter that is still free flies the camera on some keyboard.
    key: Key::Num0,
    help: "Click to add a team's base, or a stand for the lantern. Capture the Lantern uses them.",
};

/// The radius of the ring round a team's spawn.
const SPAWN_RING_M: f32 = 1.2;
/// That of the ring round its pin, in points.
const PIN_RING: f32 = 11.0;

/// Whose the next spawn and the next base are.
#[derive(Debug)]
pub(super) struct TeamTools {
    spawn: Option<Team>,
    base: Option<Team>,
}

impl Default for TeamTools {
    fn default() -> Self {
        Self { spawn: None, base: Some(Team::Red) }
    }
}

impl TeamTools {
    /// The choice of team, for the tools that have one.
    pub(super) fn options(&mut self, ui: &mut Ui, cx: &Cx<'_>) {
        let (chosen, neither) = match cx.tool {
            SPAWN => (
                &mut self.spawn,
                ("Anyone", "A team enters here only if it has no spawn of its own"),
            ),
            BASE => (&mut self.base, ("Stand", "The lantern is lit on each stand in turn")),
            _ => return,
        };
        let Some(looks) = cx.documents.get::<Looks>("") else { return };
        let teams = [Some(Team::Red), Some(Team::Blue), None];
        widgets::tiles(ui, 3, 22.0, teams, |ui, size, team| {
            let (name, help) =
                team.map_or(neither, |team| (&looks.teams[team].name, "The next is this team's"));
            let is_chosen = *chosen == team;
            let mut text = RichText::new(name);
            if let Some(team) = team.filter(|_| !is_chosen) {
                text = text.color(theme::color(looks.teams[team].color));
            }
            let button = ui.add_sized(size, Button::new(text).selected(is_chosen).truncate());
            if button.on_hover_text(help).clicked() {
                *chosen = team;
            }
        });
    }

    /// Gives its team to what a click has just added to the map that was `before`. After a team's first
    /// base, the choice moves on to what the map still lacks.
    pub(super) fn claim(&mut self, cx: &mut Cx<'_>, before: &Map) {
        let Some(map) = cx.documents.get::<Map>(cx.map) else { return };
        let (spawns, bases) = (before.spawns.len(), before.bases.len());
        if cx.tool == SPAWN && map.spawns.len() > spawns {
            cx.documents
                .edit(cx.map, "Place", |map: &mut Map| map.spawns[spawns].team = self.spawn);
        } else if cx.tool == BASE && map.bases.len() > bases {
            cx.documents.edit(cx.map, "Place", |map: &mut Map| map.bases[bases].team = self.base);
            let lacks = |team: &Team| before.bases.iter().all(|base| base.team != Some(*team));
            if let Some(team) = self.base.filter(lacks) {
                self.base = Some(team.other()).filter(lacks);
            }
        }
    }
}

/// What a base is picked by. The game draws it.
pub(super) fn base_model() -> Model {
    let post = |size_m, at_m| Part::new(Primitive::Cylinder, size_m, at_m, Color::WHITE);
    let parts =
        vec![post([1.1, 0.2, 1.1], [0.0, 0.1, 0.0]), post([0.5, 1.3, 0.5], [0.0, 0.65, 0.0])];
    Model { name: "base".into(), parts }
}

/// Rings each team's spawns in its colour.
pub(super) fn ring_spawns(cx: &Cx<'_>, viewport: &mut Viewport3d) {
    let files = cx.documents.get::<Map>(cx.map).zip(cx.documents.get::<Looks>(""));
    let Some(((map, looks), editable)) = files.zip(viewport.map().cloned()) else { return };
    for spawn in &map.spawns {
        if let Some(team) = spawn.team {
            let at = DVec2::from(spawn.at_m).as_vec2();
            viewport.guides.brush(&editable, at, SPAWN_RING_M, looks.teams[team].color);
        }
    }
}

/// Names the bases and the stands, and rings the pins of teams' spawns. All are small from an
/// editor's height.
pub(super) fn name_bases(ui: &Ui, cx: &Cx<'_>, view: ViewportCamera) {
    let Some(world) = cx.play.session().map(|session| session.current_world()) else { return };
    for spawn in &world.map.spawns {
        let at = view.to_screen(world.spawn_point(spawn)).filter(|at| view.rect.contains(*at));
        if let Some((team, at)) = spawn.team.zip(at) {
            ui.painter().circle_stroke(
                at,
                PIN_RING,
                (3.0, theme::color(world.looks.teams[team].color)),
            );
        }
    }
    for base in &world.map.bases {
        let (name, color) = match base.team.map(|team| &world.looks.teams[team]) {
            Some(looks) => (format!("{} base", looks.name), looks.color),
            None => ("Stand".to_owned(), world.looks.lantern.color),
        };
        let at = view.to_screen(world.base_point(base)).filter(|at| view.rect.contains(*at));
        if let Some(at) = at {
            widgets::tag(
                ui.painter(),
                at + vec2(0.0, 12.0),
                Align2::CENTER_TOP,
                &name,
                theme::color(color),
            );
        }
    }
}
