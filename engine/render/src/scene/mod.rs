//! The 3D draw list. Lengths are in metres and y points up.
//!
//! Brightness is linear: a white surface lit to 1 shows as light grey, and what is above 1 blooms.

mod auto_quality;
mod overlay;
mod pass;
mod quality;
mod static_props;
mod terrain;
mod terrain_detail;
mod tiles;

pub use auto_quality::AutoQuality;
use glam::{Quat, Vec3};
use nightjar_core::{Color, Files};
use nightjar_scene::{Environment, GroundMaterial, ModelInstance, Solid, WeightMap};

use crate::Particles;

pub use overlay::Overlay3d;
pub use pass::solid_mesh;
pub(crate) use pass::{PROGRAMS, PassTimer, ScenePass, check_assets};
pub use quality::{Preset, Quality};
pub use static_props::StaticProps;
pub use terrain::TerrainMesh;
pub use tiles::{Tile, Tiles};

/// All that one 3D picture shows. Keep one, and refill what moves each frame.
#[derive(Clone, Debug)]
pub struct Scene {
    /// The sky, the air, the light and the ground's colours.
    pub environment: Environment,
    /// The ground.
    pub terrain: TerrainMesh,
    /// The materials that are painted on it.
    pub terrain_paint: Option<TerrainPaint>,
    /// What takes decals and casts the sun's shadows. Those are drawn again whenever it changes.
    pub props: Vec<Solid>,
    /// The glTF models among those.
    pub model_props: Vec<ModelInstance>,
    /// More props. The lists above are compared in every frame and this one is not, so a large map belongs here.
    pub static_props: StaticProps,
    /// How many at the end of `props`, and of `model_props`, take none of `decals`. They are only resting,
    /// and their paint is among the `carried_decals`.
    pub resting_props: (usize, usize),
    /// What moves. On Low, it casts shadows from spot lights only.
    pub figures: Vec<Solid>,
    /// The glTF models among those.
    pub model_figures: Vec<ModelInstance>,
    /// The game in whose folder the paths of models and textures start. `Frame::draw_scene` sets it.
    pub game: &'static str,
    /// Files to take those from in place of the project's, as a guest has the host's.
    pub asset_files: Option<Files>,
    /// What the viewer holds, placed from the eye (x right, y up, -z ahead). Walls never cut it.
    pub view_model: Vec<Solid>,
    /// Lights that shine all round. The nearest 48 in view are used, and above Low 24 cast shadows.
    pub point_lights: Vec<PointLight>,
    /// Spotlights. The nearest three cast shadows and show beams.
    pub spot_lights: Vec<SpotLight>,
    /// Unlit spheres, all in one draw.
    pub balls: Vec<Ball>,
    /// Paint, oldest first. The last [`MAX_DECALS`](Self::MAX_DECALS) are drawn.
    pub decals: Vec<Decal>,
    /// Paint on things that move, which goes with them.
    pub carried_decals: Vec<CarriedDecals>,
    /// Soft spots of light in the air.
    pub glows: Vec<Glow>,
    /// Sparks and droplets. The scene's owner updates them.
    pub particles: Particles,
    /// An editor's overlays.
    pub lines: Vec<Line>,
    /// An editor's colours on the floors, each list over those before it.
    pub tiles: Vec<Tiles>,
    /// Tiles above this height are left out.
    pub tiles_below_m: Option<f32>,
    /// Multiplies all light before tone mapping: the player's brightness setting.
    pub exposure: f32,
    /// The screen's scale. Stars and the smallest balls are sized in points, so a dense screen shows them.
    pub pixels_per_point: f32,
    /// Moves the aurora. Hold it still for reduced motion.
    pub time_s: f32,
    /// Marks ground that is steeper than this.
    pub mark_slopes_above_rad: Option<f32>,
}

impl Scene {
    /// The most decals that are drawn.
    pub const MAX_DECALS: usize = 256;

    /// Empties the lists of things that move: all but terrain, props, point lights, decals and particles.
    pub fn clear_moving(&mut self) {
        self.figures.clear();
        self.model_figures.clear();
        self.view_model.clear();
        self.spot_lights.clear();
        self.balls.clear();
        self.carried_decals.clear();
        self.glows.clear();
        self.lines.clear();
        self.tiles.clear();
    }
}

impl Default for Scene {
    fn default() -> Self {
        Self {
            environment: Environment::default(),
            terrain: TerrainMesh::default(),
            terrain_paint: None,
            props: Vec::new(),
            model_props: Vec::new(),
            static_props: StaticProps::default(),
            resting_props: (0, 0),
            figures: Vec::new(),
            model_figures: Vec::new(),
            game: "",
            asset_files: None,
            view_model: Vec::new(),
            point_lights: Vec::new(),
            spot_lights: Vec::new(),
            balls: Vec::new(),
            decals: Vec::new(),
            carried_decals: Vec::new(),
            glows: Vec::new(),
            particles: Particles::default(),
            lines: Vec::new(),
            tiles: Vec::new(),
            tiles_below_m: None,
            exposure: 1.0,
            pixels_per_point: 1.0,
            time_s: 0.0,
            mark_slopes_above_rad: None,
        }
    }
}

/// Materials that lie over the ground's own colours.
#[derive(Clone, Debug, PartialEq)]
pub struct TerrainPaint {
    /// Where each lies. Only the part that has changed is sent to the GPU.
    pub weights: WeightMap,
    /// The materials, in the order of the weights. A weight that has none is not drawn.
    pub materials: Vec<GroundMaterial>,
}

/// A light that shines all round.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PointLight {
    /// Where it is.
    pub position: Vec3,
    /// Its colour.
    pub color: Color,
    /// Its brightness close by, which falls with the square of distance. A street lamp is about 12.
    pub intensity: f32,
    /// Where it has faded to nothing.
    pub range_m: f32,
}

/// A spotlight.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SpotLight {
    /// Where it is. The figures that it touches do not shade it.
    pub position: Vec3,
    /// The way it points.
    pub direction: Vec3,
    /// Its colour.
    pub color: Color,
    /// Its brightness, which falls more gently than a point light's. A hand torch is about 60.
    pub intensity: f32,
    /// Where it has faded to nothing.
    pub range_m: f32,
    /// The angle from its axis at which it starts to fade.
    pub inner_rad: f32,
    /// The angle from its axis at which it ends.
    pub outer_rad: f32,
    /// How much its beam shows in the air: 1 for another's spot light, 0 for the viewer's own.
    pub beam: f32,
}

/// An unlit sphere that stays visible however far away it is, until the fog hides it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ball {
    /// Its centre.
    pub position: Vec3,
    /// Its radius.
    pub radius_m: f32,
    /// Its colour.
    pub color: Color,
    /// From its centre to the end of the streak behind it. Zero for none.
    pub trail_m: Vec3,
}

/// Paint on the terrain and the props that lie within its radius.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Decal {
    /// The point that was hit. It also picks the outline.
    pub position: Vec3,
    /// The way the surface faces there.
    pub normal: Vec3,
    /// How far its droplets reach.
    pub radius_m: f32,
    /// Alpha fades it.
    pub color: Color,
}

/// Paint on one rigid thing that moves. The thing itself is drawn by the other lists.
#[derive(Clone, Debug, PartialEq)]
pub struct CarriedDecals {
    /// Where its origin is.
    pub position: Vec3,
    /// How it is turned about that.
    pub rotation: Quat,
    /// Its solids, in its own space.
    pub solids: Vec<Solid>,
    /// Its glTF model, likewise.
    pub model: Option<ModelInstance>,
    /// The paint, likewise, oldest first. [`Scene::MAX_DECALS`] are drawn, on all such things together.
    pub decals: Vec<Decal>,
}

/// A soft spot of light in the air, such as the glare round a lamp.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Glow {
    /// Its centre.
    pub position: Vec3,
    /// Where it has faded to nothing.
    pub radius_m: f32,
    /// Its colour.
    pub color: Color,
    /// Its brightness in the middle.
    pub brightness: f32,
}

/// A line in the world that light and fog do not touch.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Line {
    /// One end.
    pub from: Vec3,
    /// The other.
    pub to: Vec3,
    /// Its colour on the screen.
    pub color: Color,
    /// Its width in the target's pixels.
    pub width_px: f32,
    /// Its opacity where something is in front of it: 0 hides it there, 1 draws it on top.
    pub hidden_opacity: f32,
}
