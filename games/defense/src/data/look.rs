//! `look.toml`: colours, sprites and music. They change no game, and a project may have no such file.

use nightjar_core::{Color, DataFile};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{SoundName, SpriteName};

/// The accent of a project that sets none.
pub(crate) const USUAL_ACCENT: Color = Color::hex(0x3cb8ff);

/// How the board and the HUD look and sound. It changes no game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct LookFile {
    /// How everything that has no sprite is drawn.
    pub style: LookStyle,
    /// Whether every sprite is drawn with hard pixels. Those of at most 64 pixels a side are crisp anyway.
    pub pixel_art: bool,
    /// How wide the road is drawn.
    #[schemars(range(min = 0.1, max = 1.0))]
    pub road_width_cells: f64,
    /// The colours of the board and the HUD. Towers and enemies have their own.
    pub colors: Colors,
    /// The pictures of the board, from defense/sprites.
    pub sprites: BoardSprites,
    /// The music, from defense/sounds.
    pub music: Music,
    /// The sounds of events that have none otherwise, from defense/sounds.
    pub sounds: EventSounds,
}

impl DataFile for LookFile {
    const PATH: &'static str = "assets/defense/look.toml";
}

impl Default for LookFile {
    fn default() -> Self {
        Self {
            style: LookStyle::Monitor,
            pixel_art: false,
            road_width_cells: 0.74,
            colors: Colors::default(),
            sprites: BoardSprites::default(),
            music: Music::default(),
            sounds: EventSounds::default(),
        }
    }
}

/// How everything that has no sprite is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum LookStyle {
    /// A control room's screen: glowing lines, server racks, a globe and a terminal's letters.
    Monitor,
    /// Flat shapes that suit any theme, and ordinary letters.
    Plain,
}

/// The colours of the board and the HUD.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Colors {
    /// Behind the board.
    pub background: Color,
    /// The board. With some alpha, the backdrop shows through.
    pub board: Color,
    /// The lines between its cells.
    pub grid: Color,
    /// The road.
    pub road: Color,
    /// The road's edges, and the free cell under the pointer.
    pub road_edge: Color,
    /// The dashes and arrows that run along it.
    pub road_flow: Color,
    /// The lines that fliers follow, and the mark of flight.
    pub flight: Color,
    /// Shadows, and what lies behind marks and health bars on the board.
    pub shadow: Color,
    /// The HUD's bars, cards and buttons.
    pub panel: Color,
    /// Their edges, and the board's.
    pub border: Color,
    /// Text.
    pub text: Color,
    /// Text that matters less.
    pub muted: Color,
    /// What is selected, in the HUD and in the menus, and the goal.
    pub accent: Color,
    /// Full health, a win, and what can be bought.
    pub good: Color,
    /// Credits, levels, stars and warnings.
    pub gold: Color,
    /// No health, a loss, refusals, and the entrances.
    pub bad: Color,
    /// The ring round a slowed enemy.
    pub slow: Color,
    /// The marks of poison.
    pub poison: Color,
    /// The marks of a stun.
    pub stun: Color,
    /// The marks of armour.
    pub armor: Color,
    /// The other player's pointer.
    pub partner: Color,
}

impl Default for Colors {
    fn default() -> Self {
        Self {
            background: Color::hex(0x04070c),
            board: Color::hex(0x08101a),
            grid: Color::hex(0x111f2e),
            road: Color::hex(0x0a1a29),
            road_edge: Color::hex(0x1b6a99),
            road_flow: Color::hex(0x256f9f),
            flight: Color::hex(0x9fe8ff),
            shadow: Color::hex(0x04070c),
            panel: Color::hex(0x0b1520),
            border: Color::hex(0x1e3850),
            text: Color::hex(0xdcecf8),
            muted: Color::hex(0x7893aa),
            accent: USUAL_ACCENT,
            good: Color::hex(0x4dffa6),
            gold: Color::hex(0xffd166),
            bad: Color::hex(0xff5470),
            slow: Color::hex(0xc9b8ff),
            poison: Color::hex(0xb6f23d),
            stun: Color::hex(0xffe98a),
            armor: Color::hex(0xdde6f2),
            partner: Color::hex(0xff9de2),
        }
    }
}

impl Colors {
    /// The good colour for whole, through gold, to the bad one for nearly gone.
    pub fn health(&self, share: f32) -> Color {
        match share > 0.5 {
            true => self.gold.mixed(self.good, share * 2.0 - 1.0),
            false => self.bad.mixed(self.gold, share * 2.0),
        }
    }
}

/// The pictures of the board.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct BoardSprites {
    /// It fills the screen behind the board, unless the map has its own.
    pub backdrop: Option<SpriteName>,
    /// Tiles for the board's cells. Each cell takes one of them.
    #[schemars(length(max = 32))]
    pub ground: Vec<SpriteName>,
    /// Tiles for the road's cells, in place of its line.
    #[schemars(length(max = 32))]
    pub road: Vec<SpriteName>,
    /// What stands on a blocked cell. Each takes one of them.
    #[schemars(length(max = 32))]
    pub blocked: Vec<SpriteName>,
    /// Where each road begins.
    pub entrance: Option<SpriteName>,
    /// Where each road ends. A sheet's tag "hit" plays as an enemy gets through.
    pub goal: Option<SpriteName>,
    /// A shell in flight, pointing up, unless its tower has its own.
    pub shell: Option<SpriteName>,
}

impl BoardSprites {
    pub(super) fn all(&self) -> impl Iterator<Item = &SpriteName> {
        let single = [&self.backdrop, &self.entrance, &self.goal, &self.shell];
        single.into_iter().flatten().chain(&self.ground).chain(&self.road).chain(&self.blocked)
    }
}

/// The music, which loops.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Music {
    /// Under the title menu.
    pub menu: Option<SoundName>,
    /// In play, unless the map has its own.
    pub play: Option<SoundName>,
}

/// The sounds of events that have none otherwise.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct EventSounds {
    /// An enemy splits.
    pub split: Option<SoundName>,
    /// Armour stops half of a hit, or more.
    pub deflect: Option<SoundName>,
}
