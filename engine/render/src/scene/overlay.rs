//! What an editor adds to a game's 3D picture.

use std::collections::BTreeSet;

use glam::Vec3;
use nightjar_core::Color;
use nightjar_scene::{Material, ModelInstance, ObjectRef, Solid};

use super::{Line, PointLight, Preset, Quality, Scene, Tiles};

/// The colour and thickness of the face that a cutaway leaves.
const SECTION: (Color, f32) = (Color::hex(0x2a3040), 0.01);

/// What an editor adds to a game's 3D picture, or takes from it. In play it is empty.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Overlay3d {
    /// Shows the map on a clear day.
    pub work_light: bool,
    /// With the work light, [lights it as a plan](nightjar_scene::Environment::as_plan).
    pub plan: bool,
    /// Leaves off the [cover](nightjar_scene::Environment::cover), which makes every top the ground's colour.
    pub uncovered: bool,
    /// What is above this height is left out, to show the floors under it.
    pub cutaway_m: Option<f32>,
    /// Asks for ground that is too steep to walk to be [marked](Scene::mark_slopes_above_rad).
    pub steep_slopes: bool,
    /// No game is under way, so its players may be left out.
    pub hides_players: bool,
    /// The picture is at least this fine, whatever the player's settings.
    pub least_quality: Option<Preset>,
    /// It is at most this fine.
    pub most_quality: Option<Preset>,
    /// Even on Low, every pixel is drawn, so that fine work can be seen.
    pub full_size: bool,
    /// The objects to leave out.
    pub hidden: BTreeSet<ObjectRef>,
    /// The lists to leave out altogether.
    pub hidden_lists: Vec<&'static str>,
    /// The objects to tint.
    pub selected: BTreeSet<ObjectRef>,
    /// Lines to draw in the world.
    pub lines: Vec<Line>,
    /// Colours to lay on the floors, each list over those before it.
    pub tiles: Vec<Tiles>,
    /// Solids to draw as well, such as a model that is about to be placed.
    pub extra: Vec<Solid>,
    /// Likewise, glTF models.
    pub extra_models: Vec<ModelInstance>,
    /// Lights for a view that has some of its own to shine as well.
    pub extra_lights: Vec<PointLight>,
}

impl Overlay3d {
    /// The `solids` of `object` as they are to be drawn: tinted if it is selected, cut away, and none if it is hidden.
    pub fn shown<I: IntoIterator<Item = Solid>>(
        &self,
        object: ObjectRef,
        solids: I,
    ) -> impl Iterator<Item = Solid> + use<I> {
        let selected = self.selected.contains(&object);
        let shown = (!self.hides(object)).then_some(solids);
        let cutaway_m = self.cutaway_m;
        shown
            .into_iter()
            .flatten()
            .flat_map(move |solid| cut_away(Solid { selected, ..solid }, cutaway_m))
            .flatten()
    }

    /// As [`shown`](Self::shown), for the glTF model of `object`.
    pub fn shown_model(&self, object: ObjectRef, model: ModelInstance) -> Option<ModelInstance> {
        let selected = self.selected.contains(&object);
        (!self.hides(object)).then(|| self.cut_model(ModelInstance { selected, ..model }))
    }

    fn hides(&self, object: ObjectRef) -> bool {
        self.hidden.contains(&object) || self.hidden_lists.contains(&object.list)
    }

    fn cut_model(&self, model: ModelInstance) -> ModelInstance {
        ModelInstance { cut_at_m: self.cutaway_m.or(model.cut_at_m), ..model }
    }

    /// Adds its light, lines, tiles and solids to `scene`.
    pub fn add_to(&self, scene: &mut Scene) {
        if self.work_light {
            let environment = &scene.environment;
            scene.environment =
                if self.plan { environment.as_plan() } else { environment.under_work_light() };
        }
        scene.environment.cover.take_if(|_| self.uncovered);
        scene.lines.extend(&self.lines);
        scene.tiles.extend_from_slice(&self.tiles);
        scene.tiles_below_m = self.cutaway_m;
        scene.model_figures.extend(self.extra_models.iter().map(|it| self.cut_model(it.clone())));
        scene
            .figures
            .extend(self.extra.iter().flat_map(|&solid| cut_away(solid, self.cutaway_m)).flatten());
    }

    /// That of `preset`, or another if it asks for that.
    pub fn quality(&self, preset: Preset) -> Quality {
        let preset = self.most_quality.map_or(preset, |most| most.min(preset));
        match self.least_quality.map_or(preset, |least| least.max(preset)) {
            Preset::Low if self.full_size => Quality { per_pixel: false, ..Preset::Medium.into() },
            preset => preset.into(),
        }
    }
}

/// What a cutaway leaves of `solid`, and the dark face where it was cut.
fn cut_away(solid: Solid, cutaway_m: Option<f32>) -> [Option<Solid>; 2] {
    let Some(y_m) = cutaway_m else { return [Some(solid), None] };
    let left = solid.cut_at(y_m);
    let section = left.filter(|left| *left != solid).map(|left| Solid {
        center: left.center.with_y(y_m),
        size_m: Vec3::select(left.size_m.cmpeq(solid.size_m), left.size_m, Vec3::splat(SECTION.1)),
        color: SECTION.0,
        material: Material::Plain,
        texture: None,
        ..left
    });
    [left, section]
}
