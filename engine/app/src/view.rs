//! The trait that a game's picture, sound and controls implement.

use std::sync::{Mutex, PoisonError};

use glam::Vec2;
use nightjar_audio::Audio;
use nightjar_core::{Color, GameData, MapInfo, Rules, Seat, Session, WordGroup, Words};
use nightjar_render::{
    AdapterKind, AutoQuality, Camera, Camera2d, Camera3d, Canvas, Overlay3d, Preset, Renderer,
    Scene, Target,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::{Action, Button, Controls, TouchControl, words};

/// How a game looks, sounds and is played. It never changes the game's state.
///
/// Each frame calls [`look`](Self::look), then [`input`](Self::input) once for each tick that is
/// due, then [`react`](Self::react), [`hud`](Self::hud) and [`draw`](Self::draw).
pub trait View: Default + 'static {
    /// The game's rules.
    type Rules: Rules;
    /// The game's own settings, or [`NoOptions`]. Its flags, numbers and choices appear in the
    /// settings menu.
    type Options: Preferences;

    /// The game's name, as players see it.
    const TITLE: &'static str;
    /// A line about it.
    const TAGLINE: &'static str;
    /// The colour of its menus.
    const ACCENT: Color;
    /// What its keys and a gamepad do. The player can bind each to another button.
    const ACTIONS: &'static [Action];
    /// The sticks and buttons that a touch screen shows for them.
    const TOUCH: &'static [TouchControl] = &[TouchControl::Menu];
    /// More lines for the card of controls, as (what, how): `("Look", "Mouse")`.
    const HINTS: &'static [(&'static str, &'static str)] = &[];
    /// The same for a touch screen, whose card also lists [`TOUCH`](Self::TOUCH).
    const TOUCH_HINTS: &'static [(&'static str, &'static str)] = &[];
    /// The words above a map's best scores.
    const SCORE_LABEL: &'static str = "Best";
    /// Every group of [`words!`](nightjar_core::words!) that it shows. With the constants above and
    /// its options, they are the keys of its `words.toml`.
    const WORDS: &'static [WordGroup] = &[];
    /// The keys of those of its [`Options`](Self::Options) that the title menu shows beside Play.
    const TITLE_OPTIONS: &'static [&'static str] = &[];
    /// The path of the music that plays under the title menu.
    const MENU_MUSIC: Option<&'static str> = None;
    /// The least room that the HUD fits in, in points. In a smaller picture it is drawn smaller.
    const HUD_ROOM: Vec2 = Vec2::new(960.0, 540.0);
    /// Whether the HUD follows [`Frame::layout`], so that a phone need not draw it smaller.
    const FITS_PHONES: bool = false;
    /// Whether the game takes the mouse to look around with. See [`Controls::mouse_motion`].
    const MOUSE_LOOK: bool = false;
    /// How it is played online, if it is.
    const MULTIPLAYER: Option<crate::online::Multiplayer<Self::Rules>> = None;
    /// Its own rows and words in the lobby's form for a new room.
    const ROOM_FORM: crate::online::RoomForm = crate::online::RoomForm::PLAIN;

    /// The colour of its menus over the map of `world`, for a game whose data sets it.
    fn accent(_world: &<Self::Rules as Rules>::World) -> Color {
        Self::ACCENT
    }

    /// The path of the music under the title menu while the map of `world` is chosen, for a game
    /// whose data names it.
    fn menu_music(_world: &<Self::Rules as Rules>::World) -> Option<String> {
        Self::MENU_MUSIC.map(str::to_owned)
    }

    /// Takes in what must follow the display's rate rather than the tick's, such as mouse look.
    fn look(&mut self, _frame: &Frame<'_, Self>) {}

    /// The player's input for the next tick.
    fn input(&mut self, frame: &Frame<'_, Self>) -> <Self::Rules as Rules>::Input;

    /// Turns this frame's events into sound and effects, and moves effects on by [`Frame::dt_s`].
    fn react(
        &mut self,
        frame: &Frame<'_, Self>,
        events: &[<Self::Rules as Rules>::Event],
        audio: &mut Audio,
    );

    /// Lays out the HUD over the whole picture. This is also where a game takes clicks and touches:
    /// by interacting with `ui.max_rect()` first, it gets those that no later widget covers.
    fn hud(&mut self, ui: &mut egui::Ui, frame: &Frame<'_, Self>) -> Option<Request>;

    /// Draws the game, through [`Frame::camera`] if there is one.
    fn draw(&mut self, frame: &Frame<'_, Self>, renderer: &mut Renderer, target: &Target);

    /// Drops effects in flight, because the game has jumped: a restart, or a move on the timeline.
    fn reset(&mut self) {
        *self = Self::default();
    }

    /// Whether the HUD shows an end screen, on which the window offers Save replay.
    fn shows_ending(&self, frame: &Frame<'_, Self>) -> bool {
        Self::Rules::is_over(frame.state)
    }

    /// Plays a new game up to a moment worth showing, in a screenshot or behind the title menu.
    fn showcase(session: &mut Session<Self::Rules>) {
        for _ in 0..5 * Self::Rules::tick_rate(session.world()) {
            let input = Self::Rules::bot(session.state(), session.world());
            session.step(&[(Seat(0), input)], &mut Vec::new());
        }
    }

    /// Draws the logo that opens the game, `shown_s` after it began, and returns whether it goes
    /// on. In its first frame `shown_s` is 0. Any key skips it, and so does a project that
    /// gives the game another title.
    fn logo(_ui: &mut egui::Ui, _shown_s: f32, _audio: &mut Audio) -> bool {
        false
    }
}

/// All that a view may know in one frame.
#[non_exhaustive]
pub struct Frame<'a, V: View> {
    /// The map being played.
    pub world: &'a <V::Rules as Rules>::World,
    /// The game after the latest tick.
    pub state: &'a <V::Rules as Rules>::State,
    /// The game one tick before that.
    pub previous: &'a <V::Rules as Rules>::State,
    /// How far to draw things from `previous` to `state`, from 0 to 1.
    pub blend: f32,
    /// Whose screen this is.
    pub seat: Seat,
    /// The other player's name, in an online game for two.
    pub partner: Option<&'a str>,
    /// Whether this is recorded play, on which the keys and the pointer have no effect.
    pub is_replay: bool,
    /// The keys, the pointer, gamepads and touches.
    pub controls: &'a Controls,
    /// The game time since the last frame. It is 0 while the game is stopped.
    pub dt_s: f32,
    /// The sum of every `dt_s`, for animation that no state drives.
    pub time_s: f64,
    /// The picture's size.
    pub size_px: Vec2,
    /// Pixels in one of the HUD's points.
    pub pixels_per_point: f32,
    /// The shape of the room that the HUD has.
    pub layout: HudLayout,
    /// The editor's camera, which replaces the game's own.
    pub camera: Option<Camera>,
    /// What the editor adds to a 3D picture.
    pub overlay: &'a Overlay3d,
    /// A map to draw in place of [`world`](Self::world), while errors keep the editor's from the game.
    pub preview: Option<&'a <V::Rules as Rules>::World>,
    /// Whether the HUD is shown. Without it, the game may fill the whole picture.
    pub has_hud: bool,
    /// Whether the player has asked for less movement on screen.
    pub reduced_motion: bool,
    /// Whether the processor does the drawing, so that quality should start low.
    pub is_software: bool,
    /// What sort of adapter does the drawing.
    pub adapter: AdapterKind,
    /// The real time that the last frame took, or 0 if that says nothing of how hard it was to draw.
    pub frame_s: f32,
    /// Whether this is the editor's viewport, where the project's values count and a player's own
    /// choice of rules does not.
    pub is_in_editor: bool,
    /// The game's own settings.
    pub options: &'a V::Options,
    /// The best scores on this map, best first.
    pub best: &'a [i64],
    /// Whether this run's score is better than all of the others.
    pub is_new_best: bool,
    /// Whether an edit or a rewind has cost this run its score and its wins. That is never so in the
    /// editor, online or in a replay, where there are none to lose.
    pub is_void: bool,
    /// What the game keeps for its player from launch to launch. Outside a game's own window, and in
    /// a replay, that starts empty and is never written.
    pub saves: &'a nightjar_core::Saves,
    /// The project's words for all that the player reads.
    pub words: &'a Words,
    /// The map that [`Request::NextMap`] starts: the next of this one's group, or the next part.
    /// There is none online, or while a run is watched.
    pub next_map: Option<&'a MapInfo>,
    pub(crate) auto_quality: &'a Mutex<AutoQuality>,
}

impl<'a, V: View> Frame<'a, V> {
    /// The game's title in this project.
    pub fn title(&self) -> &'a str {
        words::title(self.words, V::TITLE)
    }

    /// What this project calls `action`.
    pub fn action_label(&self, action: Action) -> &'a str {
        words::action_label(self.words, action)
    }

    /// What this project calls `button`, such as the one that [`Controls::button`] gives.
    pub fn button_name(&self, button: Button) -> &'a str {
        words::button_name(self.words, button)
    }

    /// The quality that suits the adapter, or a lower one while frames are slow. Ask once a frame.
    pub fn auto_quality(&self, target: &Target) -> Preset {
        let mut quality = self.auto_quality.lock().unwrap_or_else(PoisonError::into_inner);
        quality.choose(self.adapter, target.size(), self.frame_s)
    }

    /// Draws `canvas` from `camera`, or from the editor's if there is one.
    pub fn draw_canvas(
        &self,
        canvas: &Canvas,
        camera: Camera2d,
        renderer: &mut Renderer,
        target: &Target,
    ) {
        let camera = if let Some(Camera::Flat(editors)) = self.camera { editors } else { camera };
        renderer.draw_canvas(target, canvas, &camera);
    }

    /// Draws `scene` from `camera`, or from the editor's if there is one, with the editor's
    /// [`overlay`](Self::overlay) and at the [automatic quality](Self::auto_quality).
    pub fn draw_scene(
        &self,
        scene: &mut Scene,
        camera: Camera3d,
        renderer: &mut Renderer,
        target: &Target,
    ) {
        let camera =
            if let Some(Camera::Spatial(editors)) = self.camera { editors } else { camera };
        let (environment, lines, figures) =
            (scene.environment.clone(), scene.lines.len(), scene.figures.len());
        let (tiles, models) = (scene.tiles.len(), scene.model_figures.len());
        scene.game = <V::Rules as Rules>::Data::NAME;
        scene.pixels_per_point = self.pixels_per_point;
        self.overlay.add_to(scene);
        renderer.draw_scene(
            target,
            scene,
            &camera,
            self.overlay.quality(self.auto_quality(target)),
        );
        scene.environment = environment;
        scene.lines.truncate(lines);
        scene.tiles.truncate(tiles);
        scene.model_figures.truncate(models);
        scene.figures.truncate(figures);
    }
}

/// The shape of the room that a HUD has. Unless its view [fits phones](View::FITS_PHONES), that is
/// always wide.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum HudLayout {
    /// At least [`View::HUD_ROOM`].
    #[default]
    Wide,
    /// A phone held upright: at least 380 by 600 points.
    Upright,
    /// A phone on its side: at least 680 by 340 points.
    Sideways,
}

impl HudLayout {
    /// That of a screen of `size` points, for something that would like to have `wide_room`.
    pub(crate) fn of(size: Vec2, wide_room: Vec2) -> Self {
        /// Drawn this much smaller, text is still easy to read.
        const LEAST_SCALE: f32 = 0.85;
        if (size / wide_room).min_element() >= LEAST_SCALE {
            Self::Wide
        } else if size.y > size.x {
            Self::Upright
        } else {
            Self::Sideways
        }
    }

    /// The least room that it promises, in points.
    pub(crate) fn room(self, wide_room: Vec2) -> Vec2 {
        match self {
            Self::Wide => wide_room,
            Self::Upright => Vec2::new(380.0, 600.0),
            Self::Sideways => Vec2::new(680.0, 340.0),
        }
    }
}

/// What a button on the HUD can ask of the game's host.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Request {
    /// Open the pause menu, as Esc does.
    Menu,
    /// Start this map again.
    Restart,
    /// Start [`Frame::next_map`], if there is one.
    NextMap,
    /// Go back to the title menu.
    Leave,
}

/// Settings that can be kept in a file. Mark the type `#[serde(default)]`, so that a file from
/// before a field was added still opens.
pub trait Preferences:
    Clone + Default + PartialEq + Serialize + DeserializeOwned + JsonSchema
{
}

impl<T: Clone + Default + PartialEq + Serialize + DeserializeOwned + JsonSchema> Preferences for T {}

/// The options of a game that has none of its own.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct NoOptions {}
