//! The 3D kit: tools for a game that only says which of its lists hold objects.

use std::{collections::BTreeMap, marker::PhantomData, sync::Arc};

use egui::{Response, Ui};
use glam::Vec3;
use nightjar_app::View;
use nightjar_core::{DataFile, GameData, Parsed, Rules, Session};
use nightjar_physics::{CollisionWorld, RigidBody};
use nightjar_render::{Camera, Overlay3d};
use nightjar_scene::{Model, ModelInstance, ObjectRef, Placement};
use schemars::JsonSchema;
use serde_json::Value;

use super::{
    BLOCK, CUT, EditableMap, LooseObjects, PLACE, ROTATE, SCALE, SCATTER, SELECT, SHORTCUTS,
    Viewport3d, list::ListSource, loose::LoosePoses,
};
use crate::{
    Context, Documents, GhostOptions, MapChange, ObjectList, Play, Tool, ToolState, Tools,
    ValuePath,
    kit::{self, MapFiles},
};

type RulesOf<L> = <<L as Level3d>::View as View>::Rules;
type WorldOf<L> = <RulesOf<L> as Rules>::World;

/// What the 3D viewport needs to know of a game. Its view draws with
/// [`Frame::draw_scene`](nightjar_app::Frame::draw_scene), and passes each object's solids through
/// [`Overlay3d::shown`].
pub trait Level3d: 'static {
    /// The game.
    type View: View;
    /// The file that holds the objects.
    type Map: DataFile + JsonSchema;

    /// Its lists of objects.
    const LISTS: &'static [ObjectList];
    /// Whether the work light is on at first, as it should be for a game that is played in the dark.
    const WORK_LIGHT: bool = false;
    /// As [`Tools::GHOST`].
    const GHOST: GhostOptions<<Self::View as View>::Rules> = GhostOptions::DEFAULT;

    /// The models that the items of `list` can be. `files` need not be valid. A list that has none,
    /// and names none, holds markers such as spawns, which only the editor draws.
    fn models(files: &Parsed, list: &str) -> Vec<Model>;

    /// The glTF model that each of those shows beside its parts, if it has one: by its name, and about its foot.
    fn model_files(_files: &Parsed, _list: &str) -> BTreeMap<String, ModelInstance> {
        BTreeMap::new()
    }

    /// What the first item of `list` is like when it is placed. Each later one is like the last.
    fn first_item(_list: &str) -> Option<Value> {
        None
    }

    /// The ground, and all that is solid on it.
    fn collision(world: &<<Self::View as View>::Rules as Rules>::World) -> &CollisionWorld;

    /// Where the world has put the items of `list`, with indices into its [`models`](Self::models).
    /// Without this, or while the files have errors, they stand where their keys say.
    fn placements<'a>(
        _world: &'a <<Self::View as View>::Rules as Rules>::World,
        _list: &str,
    ) -> Option<&'a [Placement]> {
        None
    }

    /// The objects that are rigid bodies. With this the viewport offers Settle, and a click picks one
    /// wherever it has rolled to.
    fn loose<'a>(
        _world: &'a <<Self::View as View>::Rules as Rules>::World,
        _state: &'a <<Self::View as View>::Rules as Rules>::State,
    ) -> Option<LooseObjects<'a>> {
        None
    }

    /// The body that an object which is not loose would be, so that Settle can drop that too. Its tag
    /// is that of the object's colliders.
    fn as_body(
        _world: &<<Self::View as View>::Rules as Rules>::World,
        _object: ObjectRef,
    ) -> Option<RigidBody> {
        None
    }
}

impl EditableMap {
    /// The map called `name` as the documents have it. `session` is the game on it, if there is one,
    /// and `preview` a world to take the ground from in place of the game's.
    pub fn of<L: Level3d>(
        documents: &Documents,
        name: &str,
        session: Option<&Session<RulesOf<L>>>,
        preview: Option<&WorldOf<L>>,
    ) -> Option<Self> {
        let last_valid = session.map(|session| session.data().parsed());
        let world = session.map(Session::current_world);
        let is_current =
            last_valid.is_some_and(|files| files.differences(documents.parsed()).is_empty());
        let source = |list: &ObjectList| {
            let models =
                Some(L::models(documents.parsed(), list.key)).filter(|models| !models.is_empty());
            ListSource {
                list: *list,
                first_item: L::first_item(list.key),
                files: {
                    // A file that has an error is shown as it last was.
                    let mut files =
                        last_valid.map(|it| L::model_files(it, list.key)).unwrap_or_default();
                    let now = L::model_files(documents.parsed(), list.key).into_iter();
                    files.extend(now.filter(|(_, model)| model.shape.is_some()));
                    files
                },
                models: models
                    .or_else(|| Some(L::models(last_valid?, list.key)))
                    .unwrap_or_default(),
                placements: world
                    .filter(|_| is_current)
                    .and_then(|world| Some(L::placements(world, list.key)?.to_vec())),
            }
        };
        let terrain = preview.or(world).map(|world| L::collision(world).terrain().clone());
        Self::new(
            ValuePath::file(L::Map::path(name)),
            (documents, last_valid),
            terrain,
            L::LISTS.iter().map(source).collect(),
        )
    }
}

/// The documents' and the data's revisions, the map's name, the ground's address and the cutaway.
pub(super) type Inputs = (u64, u64, String, Option<usize>, Option<f32>);

impl Viewport3d {
    /// Whether the Walkable switch is on. It is offered only in a game that asks.
    pub fn shows_walkable(&mut self) -> bool {
        *self.switches.walkable.get_or_insert(false)
    }

    /// Catches up with the documents and the game, which is free if neither has changed. Call it
    /// first in `viewport`, `overlay3d` and `sidebar`.
    pub fn update<L: Level3d, T: Tools<View = L::View>>(&mut self, cx: &Context<'_, T>) {
        let session = cx.play.session().filter(|session| session.map() == cx.map);
        let preview = cx.play.runner().and_then(|runner| runner.preview()).map(|world| &**world);
        let world = preview.or(session.map(Session::current_world));
        let ground = world.map(|world| Arc::as_ptr(L::collision(world).terrain()).addr());
        let cutaway_m = self.switches.cutaway_m;
        let inputs =
            Some((cx.documents.revision(), cx.data_revision, cx.map.to_owned(), ground, cutaway_m));
        if self.map.is_none() && self.entered.is_none() {
            self.switches.work_light = L::WORK_LIGHT;
        }
        if self.inputs != inputs {
            if self
                .opened
                .as_mut()
                .is_some_and(|it| !it.update(cx.documents, cutaway_m, L::first_item))
            {
                self.leave_model();
            }
            let map = EditableMap::of::<L>(cx.documents, cx.map, session, preview);
            self.map = map
                .map(|map| Arc::new(EditableMap { cutaway_m: self.cutaway_in_world_m(), ..map }));
            self.inputs = inputs;
            self.game = <RulesOf<L> as Rules>::Data::NAME;
            self.exporter.folder =
                self.exporter.folder.take().or(cx.project.root().map(Into::into));
            self.map.iter().for_each(|map| self.palette.choose_newcomer(map));
        }
        self.update_loose::<L>(cx.documents, session.filter(|_| self.opened.is_none()));
        if let (Some(map), Some(path)) = (&self.map, &cx.requests.model) {
            self.palette.choose_file(map, self.game, path);
        }
        if self.entered.as_deref() == Some(cx.map) {
            self.track_marks(cx.documents, (&cx.platform.folders, cx.project));
        }
    }

    fn update_loose<L: Level3d>(
        &mut self,
        documents: &Documents,
        session: Option<&Session<RulesOf<L>>>,
    ) {
        let world = session.map(Session::current_world);
        let loose = session.and_then(|session| L::loose(session.current_world(), session.state()));
        self.loose = LoosePoses::of(loose);
        let is_current = || {
            session.is_some_and(|it| it.data().parsed().differences(documents.parsed()).is_empty())
        };
        self.settle.update(loose.zip(world.map(L::collision)), is_current, |object| {
            L::as_body(world?, object)
        });
    }
}

/// The 3D viewport, for the game that `L` describes.
pub struct Tools3d<L> {
    viewport: Viewport3d,
    level: PhantomData<L>,
}

impl<L> Default for Tools3d<L> {
    fn default() -> Self {
        Self { viewport: Viewport3d::default(), level: PhantomData }
    }
}

impl<L: Level3d> Tools3d<L> {
    /// The viewport.
    pub fn viewport3d(&self) -> &Viewport3d {
        &self.viewport
    }
    fn player(play: &Play<L::View>) -> Option<Vec3> {
        Some(RulesOf::<L>::position(play.session()?.state())?.as_vec3())
    }
}

impl<L: Level3d> Tools for Tools3d<L> {
    type View = L::View;

    const TOOLS: &'static [Tool] = match ObjectList::has_blocks(L::LISTS) {
        true => &[SELECT, ROTATE, SCALE, PLACE, SCATTER, BLOCK, CUT],
        false => &[SELECT, ROTATE, SCALE, PLACE, SCATTER],
    };
    const SHORTCUTS: &'static [(&'static str, &'static str)] =
        SHORTCUTS.split_last().expect("some").1;
    const MAP_FILES: &'static [&'static str] = MapFiles::<L::Map>::PATTERNS;
    const GHOST: GhostOptions<RulesOf<L>> = L::GHOST;

    const PLANE: &'static str = "xz";

    fn check() -> Result<(), String> {
        ObjectList::check::<L::Map>(L::LISTS)
    }

    fn can_change_maps(documents: &Documents) -> bool {
        kit::has_a_map::<L::Map>(documents)
    }

    fn only_map_file() -> Option<&'static str> {
        Self::MAP_FILES.is_empty().then_some(L::Map::PATH)
    }

    fn change_map(documents: &mut Documents, change: MapChange<'_>) {
        change.apply_plainly::<L::Map>(documents, L::LISTS);
    }

    fn first_value(&self, item: &ValuePath, documents: &Documents) -> Option<Value> {
        self.viewport.first_value(item, documents)
    }

    fn save_state(&self, state: &mut ToolState) {
        self.viewport.save_state(state);
    }

    fn restore_state(&mut self, state: &ToolState) {
        self.viewport.restore_state(state);
    }

    fn viewport(&mut self, ui: &Ui, response: &Response, cx: &mut Context<'_, Self>) {
        self.viewport.update::<L, Self>(cx);
        self.viewport.interact(ui, response, &mut cx.editing(), &mut |_, _, _| {});
        self.viewport.menu(response, &mut cx.editing(), &mut |_| {});
    }

    fn camera(&self, _: &Ui, cx: &Context<'_, Self>) -> Option<Camera> {
        self.viewport.camera(cx.tool)
    }

    fn overlay3d(&mut self, ui: &Ui, cx: &mut Context<'_, Self>) -> Overlay3d {
        self.viewport.update::<L, Self>(cx);
        let (play, editing) = cx.split();
        let collision = play.session().map(|session| L::collision(session.world()));
        let mut overlay =
            self.viewport.overlay(ui, &editing, collision, Self::player(play).as_slice());
        let is_held_back = play.session().is_some_and(|session| {
            !session
                .data()
                .parsed()
                .same_file(editing.documents.parsed(), &L::Map::path(editing.map))
        });
        if is_held_back && editing.tool != Tool::PLAY && !editing.is_guest {
            self.viewport.stand_in_for_objects(&mut overlay);
        }
        overlay
    }

    fn overlay(&mut self, ui: &mut Ui, cx: &mut Context<'_, Self>) {
        self.viewport.paint(ui, &cx.editing());
    }

    fn sidebar(&mut self, ui: &mut Ui, cx: &mut Context<'_, Self>) {
        self.viewport.update::<L, Self>(cx);
        self.viewport.sidebar(ui, &mut cx.editing());
        if let Some(player) = Self::player(cx.play).filter(|_| cx.tool == SELECT) {
            self.viewport.offer_to_find(ui, player);
        }
    }

    fn outliner_row(&mut self, ui: &mut Ui, item: &ValuePath, cx: &mut Context<'_, Self>) {
        self.viewport.outliner_row(ui, item, &cx.editing());
    }

    fn delete(&mut self, cx: &mut Context<'_, Self>) {
        self.viewport.delete(&mut cx.editing());
    }
}
