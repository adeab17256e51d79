//! `maps/*.toml`: one arena.

use nightjar_core::{Color, DataFile, schema::Overrides};
use nightjar_scene::{
    AssetPath, Environment, GroundMaterial, Material, Part, TimeOfDay, WeightMap,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{GroundPaint, Light, Night, Team, Tuning};

/// The most objects that a map may have.
pub const MAX_OBJECTS: usize = 20_000;
/// The most blocks that a map may have.
pub const MAX_BLOCKS: usize = 5000;
/// The most lights that a map may have of its own.
pub const MAX_MAP_LIGHTS: usize = 1000;
/// The most spawns that a map may have.
pub const MAX_SPAWNS: usize = 64;
/// The most bases that a map may have, the lantern's stands among them.
pub const MAX_BASES: usize = 16;

/// One arena.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Map {
    /// The name that players see.
    #[schemars(length(min = 1, max = 60))]
    pub title: String,
    /// A line about how it plays.
    #[serde(default)]
    #[schemars(length(max = 200))]
    pub about: String,
    /// The side of the square inside the walls.
    #[schemars(range(min = 10, max = 1000))]
    pub size_m: f64,
    /// The hour, from 12 for noon to 24 for midnight. From 21 on it is as dark as `night` says.
    #[serde(default = "midnight")]
    #[schemars(range(min = 12, max = 24))]
    pub time_of_day_h: f64,
    /// Whether an online room that plays the maps in turn comes to this one.
    #[serde(default = "yes")]
    pub in_rotation: bool,
    /// Values of rules.toml, for this map alone.
    #[serde(default)]
    pub rules: Overrides<Tuning>,
    /// The ground.
    pub terrain: Land,
    /// The walls round the arena.
    pub walls: Walls,
    /// Sky, fog, stars, moon, bloom and the colours of the ground.
    pub night: Night,
    /// Where players enter.
    #[serde(default)]
    #[schemars(length(max = MAX_SPAWNS))]
    pub spawns: Vec<Spawn>,
    /// Where each team takes the lantern, and the stands on which it is lit.
    #[serde(default)]
    #[schemars(length(max = MAX_BASES))]
    pub bases: Vec<Base>,
    /// The props that stand on it.
    #[serde(default)]
    #[schemars(length(max = MAX_OBJECTS))]
    pub objects: Vec<Object>,
    /// What is built on it: walls, floors and stairs. They keep their heights whatever the ground does.
    #[serde(default)]
    #[schemars(length(max = MAX_BLOCKS))]
    pub blocks: Vec<Part>,
    /// Lights that belong to no prop.
    #[serde(default)]
    #[schemars(length(max = MAX_MAP_LIGHTS))]
    pub lights: Vec<Light>,
}

/// What the editor's tools and the picture need to know of it.
impl Map {
    /// The key of [`spawns`](Self::spawns).
    pub const SPAWNS: &str = "spawns";
    /// The key of [`bases`](Self::bases).
    pub const BASES: &str = "bases";
    /// The key of [`objects`](Self::objects).
    pub const OBJECTS: &str = "objects";
    /// The key of [`blocks`](Self::blocks).
    pub const BLOCKS: &str = "blocks";
    /// The key of [`lights`](Self::lights).
    pub const LIGHTS: &str = "lights";
    /// A place's x, y or z.
    pub const AT_M: (f64, f64) = (-1000.0, 1000.0);
    /// A height above the ground.
    pub const ABOVE_M: (f64, f64) = (-100.0, 200.0);
    /// An object's scale.
    pub const SCALE: (f64, f64) = (0.05, 50.0);
    /// The width of the terrain's rim.
    pub const RIM_M: (f64, f64) = (0.0, 500.0);
    /// A wave's length.
    pub const WAVELENGTH_M: (f64, f64) = (1.0, 2000.0);
    /// The hour of a map that gives none.
    pub const MIDNIGHT_H: f64 = 24.0;

    /// Its hour.
    pub fn time_of_day(&self) -> TimeOfDay {
        TimeOfDay(self.time_of_day_h)
    }

    /// Its sky and light at that hour.
    pub fn environment(&self) -> Environment {
        self.time_of_day().environment(self.night.environment())
    }

    /// How far anyone can see at that hour.
    pub fn view_m(&self) -> f64 {
        self.time_of_day().fog(self.night.fog).end_m
    }

    /// The textures of its blocks and its ground.
    pub(super) fn textures(&self) -> impl Iterator<Item = AssetPath> {
        let ground = self.terrain.materials.iter().filter_map(|it| Some(it.tiling()?.image));
        super::textures(&self.blocks).chain(ground)
    }
}

impl DataFile for Map {
    const PATH: &'static str = "assets/paintball/maps/*.toml";
}

/// The ground: a sum of waves, plus the sculpted layer in the PNG beside the map.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Land {
    /// Heights along each side.
    #[schemars(range(min = 2, max = 1025))]
    pub grid_points: u32,
    /// The waves fade to nothing over this distance from the walls.
    #[schemars(range(min = Map::RIM_M.0, max = Map::RIM_M.1))]
    pub rim_m: f64,
    /// The waves.
    #[serde(default)]
    #[schemars(length(max = 16))]
    pub layers: Vec<Layer>,
    /// What the ground can be painted with. Paint goes by a material's place in this list.
    #[serde(default = "GroundPaint::usual_materials")]
    #[schemars(length(min = 1, max = WeightMap::MATERIALS))]
    pub materials: Vec<GroundMaterial>,
}

/// One sine wave across the ground.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Layer {
    /// The height of its crests.
    #[schemars(range(min = 0, max = 50))]
    pub amplitude_m: f64,
    /// The distance from crest to crest.
    #[schemars(range(min = Map::WAVELENGTH_M.0, max = Map::WAVELENGTH_M.1))]
    pub wavelength_m: f64,
    /// The way that it runs, as a yaw.
    #[schemars(range(min = -360, max = 360))]
    pub heading_deg: f64,
    /// Shifts it along that way.
    #[schemars(range(min = -360, max = 360))]
    pub phase_deg: f64,
}

/// The walls round the arena. Players cannot leave over them, but balls can.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Walls {
    /// How far they rise above the highest point of the rim.
    #[schemars(range(min = 0.1, max = 100))]
    pub height_m: f64,
    /// Their thickness, outward from the arena.
    #[schemars(range(min = 0.05, max = 10))]
    pub thickness_m: f64,
    /// Their colour.
    pub color: Color,
    /// What they are made of.
    pub finish: Material,
}

/// A place where players enter.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Spawn {
    /// Its x and z, from the middle of the arena.
    #[schemars(inner(range(min = Map::AT_M.0, max = Map::AT_M.1)))]
    pub at_m: [f64; 2],
    /// Its height above the ground, which it follows.
    #[serde(default)]
    #[schemars(range(min = Map::ABOVE_M.0, max = Map::ABOVE_M.1), extend("absent" = 0.0, "excludes" = "y_m"))]
    pub above_m: Option<f64>,
    /// Its height in the world, which it keeps whatever the ground does.
    #[serde(default)]
    #[schemars(range(min = Map::AT_M.0, max = Map::AT_M.1), extend("excludes" = "above_m"))]
    pub y_m: Option<f64>,
    /// The way that it faces: 0 is along -Z, and 90 along -X.
    #[serde(default)]
    #[schemars(range(min = -360, max = 360))]
    pub yaw_deg: f64,
    /// The team that enters here. In a free-for-all, anyone does.
    #[serde(default)]
    pub team: Option<Team>,
}

impl Spawn {
    /// One on the ground.
    pub fn new(at_m: [f64; 2], yaw_deg: f64) -> Self {
        Self { at_m, above_m: None, y_m: None, yaw_deg, team: None }
    }
}

/// A team's base, or a stand for the lantern.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Base {
    /// Its x and z, from the middle of the arena.
    #[schemars(inner(range(min = Map::AT_M.0, max = Map::AT_M.1)))]
    pub at_m: [f64; 2],
    /// Its height above the ground, which it follows.
    #[serde(default)]
    #[schemars(range(min = Map::ABOVE_M.0, max = Map::ABOVE_M.1), extend("absent" = 0.0, "excludes" = "y_m"))]
    pub above_m: Option<f64>,
    /// Its height in the world, which it keeps whatever the ground does.
    #[serde(default)]
    #[schemars(range(min = Map::AT_M.0, max = Map::AT_M.1), extend("excludes" = "above_m"))]
    pub y_m: Option<f64>,
    /// The team that scores here. With none it is a stand, and the lantern is lit on each stand in turn.
    #[serde(default)]
    pub team: Option<Team>,
}

impl Base {
    /// One on the ground.
    pub fn new(at_m: [f64; 2], team: Option<Team>) -> Self {
        Self { at_m, above_m: None, y_m: None, team }
    }
}

/// A prop at its place.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Object {
    /// Its kind.
    #[schemars(length(min = 1, max = 255), extend("names" = "props"))]
    pub prop: String,
    /// What the editor calls it.
    #[serde(default)]
    #[schemars(length(max = 60))]
    pub name: Option<String>,
    /// Its x and z, from the middle of the arena.
    #[schemars(inner(range(min = Map::AT_M.0, max = Map::AT_M.1)))]
    pub at_m: [f64; 2],
    /// Its height above the ground, which it follows.
    #[serde(default)]
    #[schemars(range(min = Map::ABOVE_M.0, max = Map::ABOVE_M.1), extend("absent" = 0.0, "excludes" = "y_m"))]
    pub above_m: Option<f64>,
    /// Its height in the world, which it keeps whatever the ground does.
    #[serde(default)]
    #[schemars(range(min = Map::AT_M.0, max = Map::AT_M.1), extend("excludes" = "above_m"))]
    pub y_m: Option<f64>,
    /// The way that it faces: 0 is along -Z, and 90 along -X.
    #[serde(default)]
    #[schemars(range(min = -360, max = 360))]
    pub yaw_deg: f64,
    /// How far it leans, about its own x and then its own z.
    #[serde(default)]
    #[schemars(inner(range(min = -360, max = 360)), extend("axes" = "xz"))]
    pub tilt_deg: [f64; 2],
    /// Multiplies the prop's width, height and depth.
    #[serde(default = "unscaled")]
    #[schemars(inner(range(min = Map::SCALE.0, max = Map::SCALE.1)))]
    pub scale: [f64; 3],
    /// Multiplies the prop's colours. White changes nothing.
    #[serde(default)]
    pub tint: Option<Color>,
}

impl Object {
    /// A prop at its own size, on the ground, facing -Z.
    pub fn new(prop: &str, at_m: [f64; 2]) -> Self {
        Self {
            prop: prop.to_owned(),
            name: None,
            at_m,
            above_m: None,
            y_m: None,
            yaw_deg: 0.0,
            tilt_deg: [0.0; 2],
            scale: unscaled(),
            tint: None,
        }
    }
}

fn yes() -> bool {
    true
}

fn midnight() -> f64 {
    Map::MIDNIGHT_H
}

fn unscaled() -> [f64; 3] {
    [1.0; 3]
}

pub(super) fn is_within_walls(map: &Map, at_m: [f64; 2]) -> bool {
    at_m.iter().all(|along_m| along_m.abs() < map.size_m / 2.0)
}
