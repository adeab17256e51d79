//! Night Paintball's part of the editor and of the command line.

mod balance;
mod ghost;
mod heights;
mod map_rules;
mod maps;
mod network;
mod preview;
mod props;
mod resize;
mod sim;
mod teams;
mod test_controls;
mod walkable;

use std::{collections::BTreeMap, sync::Arc};

use egui::{Align2, Key, Response, Ui, vec2};
use glam::Vec3;
use nightjar_app::theme;
use nightjar_core::{Color, DataFile, Parsed, Session, field};
use nightjar_editor::{
    Context, Documents, GhostOptions, MapChange, ObjectList, Panel, Tool, ToolState, Tools, Value,
    ValuePath, ViewportCamera,
    fit::FitOptions,
    viewport3d::{
        self, BLOCK, CUT, GroundPainter, Level3d, LooseObjects, PLACE, ROTATE, SCALE, SCATTER,
        SELECT, Sculptor, Viewport3d,
    },
    widgets,
};
use nightjar_paintball_rules::{
    Paintball, State, World,
    data::{GroundPaint, Light, Map, Models, Prop, Props, Sculpt},
};
use nightjar_physics::{CollisionWorld, RigidBody};
use nightjar_render::{Camera, Overlay3d};
use nightjar_scene::{Model, ModelInstance, ObjectRef, Placement};

use self::{
    balance::Balance,
    heights::HeightmapDialogs,
    network::Network,
    preview::PreviewWorld,
    props::PropEditor,
    resize::Resize,
    teams::{BASE, TeamTools},
    test_controls::TestControls,
    walkable::WalkableOverlay,
};
use crate::PaintballView;

pub use self::{balance::BotGames, sim::PaintballSim};

type Cx<'a> = Context<'a, PaintballTools>;

const SPAWN: Tool = Tool {
    name: "Spawn",
    icon: "🚩",
    key: Key::N,
    help: "Click to add a place where players enter. Drag before letting go to point it.",
};

/// A map's own lights, or a prop's. A new one hangs over a player's head.
const LIGHTS: ObjectList = ObjectList::new(Map::LIGHTS).floating(2.25);
const FIRST_LIGHT: Light = Light {
    at_m: [0.0; 3],
    color: Color::hex(0xffb765),
    intensity: 8.0,
    range_m: 9.0,
    flicker_percent: 0.0,
};

/// The tools for Night Paintball's maps.
#[derive(Default)]
pub struct PaintballTools {
    viewport: Viewport3d,
    preview: PreviewWorld,
    props: PropEditor,
    resize: Resize,
    sculptor: Sculptor,
    painter: GroundPainter,
    dialogs: HeightmapDialogs,
    teams: TeamTools,
    test_controls: TestControls,
    network: Network,
    balance: Balance,
    walkable: WalkableOverlay,
}

impl PaintballTools {
    /// The viewport.
    pub fn viewport3d(&self) -> &Viewport3d {
        &self.viewport
    }

    /// Brings the viewport up to date with the documents, valid or not.
    fn update_map(&mut self, cx: &mut Cx<'_>) {
        self.preview.update(cx);
        cx.play.set_preview(self.preview.world.clone().filter(|_| !cx.is_playing_tool()));
        self.viewport.update::<Self, Self>(cx);
    }
}

impl Level3d for PaintballTools {
    type View = PaintballView;
    type Map = Map;

    const LISTS: &'static [ObjectList] = &[
        ObjectList::new(Map::SPAWNS).with_tool(SPAWN),
        ObjectList::new(Map::BASES).with_tool(BASE),
        ObjectList::new(Map::OBJECTS).with_model("prop"),
        ObjectList::blocks(Map::BLOCKS),
        LIGHTS,
    ];
    const WORK_LIGHT: bool = true;

    fn models(files: &Parsed, list: &str) -> Vec<Model> {
        if list == Map::BASES {
            return vec![teams::base_model()];
        }
        let model = |prop: &Prop| Model {
            name: prop.name.clone(),
            parts: prop.shown_parts().copied().collect(),
        };
        all_props(files, list).iter().flat_map(|(props, _)| &props.props).map(model).collect()
    }

    fn model_files(files: &Parsed, list: &str) -> BTreeMap<String, ModelInstance> {
        let Some((props, models)) = all_props(files, list) else { return BTreeMap::new() };
        props
            .props
            .iter()
            .filter_map(|prop| Some((prop.name.clone(), models.instance(prop)?)))
            .collect()
    }

    fn first_item(list: &str) -> Option<Value> {
        serde_json::to_value(FIRST_LIGHT).ok().filter(|_| list == Map::LIGHTS)
    }

    fn collision(world: &World) -> &CollisionWorld {
        &world.collision
    }

    fn placements<'a>(world: &'a World, list: &str) -> Option<&'a [Placement]> {
        (list == Map::OBJECTS).then_some(&world.placements)
    }

    fn loose<'a>(world: &'a World, state: &'a State) -> Option<LooseObjects<'a>> {
        Some(LooseObjects { list: Map::OBJECTS, set: &world.bodies, bodies: &state.loose })
    }

    fn as_body(world: &World, object: ObjectRef) -> Option<RigidBody> {
        world.as_body(object.index).filter(|_| object.list == Map::OBJECTS)
    }
}

impl Tools for PaintballTools {
    type View = PaintballView;

    const TOOLS: &'static [Tool] = &[
        SELECT,
        ROTATE,
        SCALE,
        PLACE,
        SCATTER,
        SPAWN,
        BLOCK,
        CUT,
        Sculptor::TOOL,
        GroundPainter::TOOL,
        BASE,
    ];
    const PANELS: &'static [Panel] = &[network::TAB, Panel::BALANCE];
    const SHORTCUTS: &'static [(&'static str, &'static str)] = viewport3d::SHORTCUTS;
    const MAP_FILES: &'static [&'static str] = &[Map::PATH, Sculpt::PATH, GroundPaint::PATH];
    const PLANE: &'static str = "xz";
    const GHOST: GhostOptions<Paintball> = ghost::OPTIONS;
    const FIT: FitOptions<Paintball> = balance::FIT;

    fn change_map(documents: &mut Documents, change: MapChange<'_>) {
        maps::change(documents, change);
    }

    fn first_value(&self, item: &ValuePath, documents: &Documents) -> Option<Value> {
        map_rules::overridden(item, documents)
            .or_else(|| self.viewport.first_value(item, documents))
    }

    fn note(item: &ValuePath, documents: &Documents, map: &str) -> Option<String> {
        map_rules::note(item, documents, map)
    }

    fn update(&mut self, ui: &Ui, cx: &mut Cx<'_>) {
        self.test_controls.apply(cx);
        self.props.ask_name(ui, cx, &self.viewport);
        if let Some(map) = self.viewport.map() {
            self.dialogs.show(ui, cx, map);
        }
    }

    fn save_state(&self, state: &mut ToolState) {
        self.viewport.save_state(state);
        state.put("test controls", &self.test_controls);
    }

    fn restore_state(&mut self, state: &ToolState) {
        self.viewport.restore_state(state);
        self.test_controls = state.get("test controls").unwrap_or_default();
    }

    fn viewport(&mut self, ui: &Ui, response: &Response, cx: &mut Cx<'_>) {
        self.update_map(cx);
        let before = cx.documents.get::<Map>(cx.map).filter(|_| [SPAWN, BASE].contains(&cx.tool));
        let (play, mut editing) = cx.split();
        let world = self.preview.world.as_deref().or(play.session().map(Session::current_world));
        let in_terrain = world.and_then(|world| Some(&world.sculpt.as_ref()?.0));
        self.viewport.interact(ui, response, &mut editing, &mut |input, cx, guides| {
            self.sculptor.work::<Sculpt>(input, cx, in_terrain, guides);
            if let Some(map) = cx.documents.get::<Map>(cx.map) {
                self.painter.work::<GroundPaint>(input, cx, &map.terrain.materials, guides);
            }
        });
        if let Some(before) = before {
            self.teams.claim(cx, &before);
        }
        self.props.menu(response, cx, &mut self.viewport);
    }

    fn camera(&self, _: &Ui, cx: &Cx<'_>) -> Option<Camera> {
        self.viewport.camera(cx.tool)
    }

    fn overlay3d(&mut self, ui: &Ui, cx: &mut Cx<'_>) -> Overlay3d {
        self.update_map(cx);
        self.network.update(ui, cx, &mut self.viewport.guides);
        if !cx.is_playing_tool() && self.viewport.opened_model(cx.documents).is_none() {
            teams::ring_spawns(cx, &mut self.viewport);
        }
        let (play, editing) = cx.split();
        let world = self.preview.world.as_deref().or(play.session().map(Session::world));
        let players = play.session().into_iter().flat_map(|session| &session.state().players);
        let feet: Vec<Vec3> = players.map(|player| player.avatar.body.feet).collect();
        let mut overlay = self.viewport.overlay(ui, &editing, world.map(Self::collision), &feet);
        overlay.extra_lights = PropEditor::lights(&editing, &self.viewport);
        overlay.extra_models.extend(PropEditor::model(&editing, &self.viewport));
        overlay.tiles.extend(self.walkable.tiles(ui, cx, self.viewport.shows_walkable()));
        overlay.tiles.extend(self.balance.tiles(ui, cx));
        overlay
    }

    fn overlay(&mut self, ui: &mut Ui, cx: &mut Cx<'_>) {
        Network::overlay(ui, cx);
        self.resize.show(ui, cx);
        self.dialogs.offer(ui, cx);
        if !cx.is_playing_tool() {
            if self.viewport.opened_model(cx.documents).is_none() {
                teams::name_bases(ui, cx, self.viewport.view());
            }
            name_players(ui, cx, self.viewport.view());
            self.balance.paint(ui, cx, self.viewport.view());
        }
        self.viewport.paint(ui, &cx.editing());
        PropEditor::banner(ui, cx, &mut self.viewport);
    }

    fn sidebar(&mut self, ui: &mut Ui, cx: &mut Cx<'_>) {
        self.update_map(cx);
        self.viewport.sidebar(ui, &mut cx.editing());
        self.teams.options(ui, cx);
        PropEditor::offer_to_open(ui, cx, &mut self.viewport);
        if [SELECT, ROTATE, SCALE].contains(&cx.tool) {
            props::loose::fields(ui, &mut cx.editing(), &self.viewport);
        }
        if cx.tool == Sculptor::TOOL {
            self.sculptor.options(ui);
            self.dialogs.buttons(ui, cx);
        }
        if cx.tool == GroundPainter::TOOL
            && let Some(map) = cx.documents.get::<Map>(cx.map)
        {
            let list = ValuePath::of::<Map>(cx.map, field!["terrain", "materials"]);
            self.painter.options(ui, &mut cx.editing(), &map.terrain.materials, &list);
        }
        self.test_controls.show(ui, cx, &mut self.viewport);
    }

    fn panel(&mut self, ui: &mut Ui, panel: Panel, cx: &mut Cx<'_>) {
        if panel == Panel::BALANCE {
            self.balance.show(ui, cx);
        } else {
            self.network.show(ui, cx);
        }
    }

    fn outliner_row(&mut self, ui: &mut Ui, item: &ValuePath, cx: &mut Cx<'_>) {
        self.viewport.outliner_row(ui, item, &cx.editing());
    }

    fn leave_scope(&mut self, cx: &mut Cx<'_>) {
        self.viewport.close_model(&mut cx.editing());
    }

    fn outlined(&self, documents: &Documents) -> Option<ValuePath> {
        self.viewport.opened_model(documents).map(|(table, _)| table)
    }

    fn delete(&mut self, cx: &mut Cx<'_>) {
        self.viewport.delete(&mut cx.editing());
    }
}

/// The kinds of prop that the items of `list` can be, and the models of those.
fn all_props(files: &Parsed, list: &str) -> Option<(Arc<Props>, Models)> {
    let (listed, models) =
        (files.one::<Props>().filter(|_| list == Map::OBJECTS)?, Models::of(files));
    Some((models.all_props(listed), models))
}

/// Names the players of a match under way, who are small from an editor's height.
fn name_players(ui: &Ui, cx: &Cx<'_>, view: ViewportCamera) {
    let Some(state_view) = cx.play.state_view().filter(|_| cx.play.has_started()) else { return };
    let world = state_view.world;
    for player in
        state_view.state.players.iter().filter(|it| it.out_ticks.is_none() && !it.is_hidden)
    {
        let head = player.avatar.body.feet + Vec3::Y * world.move_params.capsule.height_m();
        if let Some(at) = view.to_screen(head).filter(|at| view.rect.contains(*at)) {
            let name = if player.seat == state_view.seat { "You" } else { player.name(world) };
            let color = theme::color(state_view.state.color_of(player.seat, world));
            widgets::tag(ui.painter(), at - vec2(0.0, 10.0), Align2::CENTER_BOTTOM, name, color);
        }
    }
}
