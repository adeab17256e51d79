//! A map file: the board, its road, and the waves that walk it.

use std::{fmt, str::FromStr};

use glam::DVec2;
use nightjar_core::DataFile;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{SoundName, SpriteName, TowerKind};

/// The most columns or rows of a board.
pub const MAX_BOARD_CELLS: i32 = 64;
/// The most corners of a road.
pub const MAX_WAYPOINTS: usize = 256;
/// The most roads of a map, the main one included.
pub const MAX_ROADS: usize = 8;
/// The name of the road through a map's own `waypoints`.
pub const MAIN_ROAD: &str = "main";
/// The longest tower list of a map or a bot.
pub const MAX_BOT_TOWERS: usize = 200;

/// A board, its road, and the waves that walk it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct MapFile {
    /// What players see in the menu.
    #[schemars(length(min = 1, max = 60))]
    pub title: String,
    /// A line about how it plays.
    #[serde(default)]
    #[schemars(length(max = 200))]
    pub about: String,
    /// The board's width.
    #[schemars(range(min = 2, max = MAX_BOARD_CELLS), extend("unit" = "cells"))]
    pub columns: i32,
    /// The board's height.
    #[schemars(range(min = 2, max = MAX_BOARD_CELLS), extend("unit" = "cells"))]
    pub rows: i32,
    /// The file in defense/waves that says what comes, without ".toml".
    #[schemars(length(min = 1, max = 200), extend("names" = "waves"))]
    pub waves: String,
    /// Credits at the start, in place of the rules' value.
    #[schemars(range(min = 0, max = 1_000_000), extend("at_start" = true))]
    pub start_credits: Option<u64>,
    /// The node's health at the start, in place of the rules' value.
    #[schemars(range(min = 1, max = 100_000), extend("at_start" = true))]
    pub start_node_hp: Option<u32>,
    /// The kinds of tower that can be built here. If this is empty, all can that are not listed only.
    #[serde(default)]
    #[schemars(length(max = 32), extend("names" = "towers"))]
    pub towers: Vec<String>,
    /// The main road's corners as [column, row], from its entrance to its goal. Each leg is level
    /// or upright.
    #[schemars(length(min = 2, max = MAX_WAYPOINTS))]
    pub waypoints: Vec<Cell>,
    /// More roads. They may share cells, which makes a fork.
    #[serde(default)]
    #[schemars(length(max = MAX_ROADS - 1))]
    pub roads: Vec<NamedRoad>,
    /// Cells that take no tower, as [column, row].
    #[serde(default)]
    #[schemars(length(max = MAX_BOARD_CELLS * MAX_BOARD_CELLS))]
    pub blocked: Vec<Cell>,
    /// Its own backdrop from defense/sprites, in place of the one in look.toml.
    pub backdrop: Option<SpriteName>,
    /// Its own music from defense/sounds, in place of that in look.toml.
    pub music: Option<SoundName>,
    /// What the balance bot builds, in order. If this is empty, it picks the cells that cover most
    /// road.
    #[serde(default)]
    #[schemars(length(max = MAX_BOT_TOWERS))]
    pub bot_towers: Vec<Placement>,
}

impl DataFile for MapFile {
    const PATH: &'static str = "assets/defense/maps/*.toml";
}

impl MapFile {
    /// Whether `cell` is on the board.
    pub fn contains(&self, Cell([column, row]): Cell) -> bool {
        (0..self.columns).contains(&column) && (0..self.rows).contains(&row)
    }

    /// Whether a tower of this kind can be built here.
    pub fn allows(&self, kind: &TowerKind) -> bool {
        if self.towers.is_empty() { !kind.listed_only } else { self.towers.contains(&kind.name) }
    }

    /// Each road's name and corners, the main one first.
    pub fn all_roads(&self) -> impl Iterator<Item = (&str, &[Cell])> + Clone {
        let others = self.roads.iter().map(|road| (road.name.as_str(), road.waypoints.as_slice()));
        std::iter::once((MAIN_ROAD, self.waypoints.as_slice())).chain(others)
    }

    /// The board's cells that the roads' straight legs run over, some more than once.
    pub fn road_cells(&self) -> impl Iterator<Item = Cell> {
        self.all_roads().flat_map(|(_, waypoints)| self.cells_under(waypoints))
    }

    /// The same for one road.
    pub(super) fn cells_under(&self, waypoints: &[Cell]) -> impl Iterator<Item = Cell> {
        let legs = waypoints.windows(2).filter(|leg| leg[0].is_in_line_with(leg[1]));
        legs.flat_map(|leg| leg[0].rectangle_to(leg[1])).filter(|&cell| self.contains(cell))
    }
}

/// A road beside a map's main one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct NamedRoad {
    /// What waves files call it.
    #[schemars(length(min = 1, max = 40), extend("name_of" = "roads"))]
    pub name: String,
    /// Its corners as [column, row], from its entrance to its goal. Each leg is level or upright.
    #[schemars(length(min = 2, max = MAX_WAYPOINTS))]
    pub waypoints: Vec<Cell>,
}

/// A column and a row, counted from the top left. A road may start and end just off the board.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
pub struct Cell(#[schemars(inner(range(min = -1, max = MAX_BOARD_CELLS)))] pub [i32; 2]);

impl Cell {
    /// The cell that holds a point of the board.
    pub fn at(point: DVec2) -> Self {
        Self(point.floor().as_ivec2().to_array())
    }

    /// Where things on this cell stand.
    pub fn centre(self) -> DVec2 {
        DVec2::from(self.0.map(f64::from)) + 0.5
    }

    /// Whether the two share a column or a row.
    pub fn is_in_line_with(self, other: Self) -> bool {
        self.0[0] == other.0[0] || self.0[1] == other.0[1]
    }

    /// The cells of the rectangle that has these two as corners, row by row.
    pub fn rectangle_to(self, other: Self) -> impl Iterator<Item = Self> + Clone {
        let span =
            move |axis: usize| self.0[axis].min(other.0[axis])..=self.0[axis].max(other.0[axis]);
        span(1).flat_map(move |row| span(0).map(move |column| Self([column, row])))
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.0[0], self.0[1])
    }
}

/// A kind of tower on a cell, written `falco@4,4` on the command line.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Placement {
    /// The kind of tower.
    #[schemars(length(min = 1, max = 40), extend("names" = "towers"))]
    pub tower: String,
    /// Where it stands, as [column, row].
    pub cell: Cell,
}

impl FromStr for Placement {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let parse = || {
            let (tower, cell) = text.rsplit_once('@').filter(|(tower, _)| !tower.is_empty())?;
            let (column, row) = cell.split_once(',')?;
            Some(Self {
                tower: tower.into(),
                cell: Cell([column.parse().ok()?, row.parse().ok()?]),
            })
        };
        parse().ok_or_else(|| format!("{text:?} is not KIND@COLUMN,ROW, such as falco@4,4"))
    }
}

impl fmt::Display for Placement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}@{}", self.tower, self.cell)
    }
}
