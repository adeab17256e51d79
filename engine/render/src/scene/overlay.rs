//! What an editor adds to a game's 3D picture.

use std::collections::BTreeSet;

use nightjar_scene::{ObjectRef, Solid};

use super::{Line, Preset, Scene};

/// What an editor adds to a game's 3D picture, or takes from it. In play it is empty.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Overlay3d {
    /// Shows the map on a clear day.
    pub work_light: bool,
    /// Asks for ground that is too steep to walk to be [marked](Scene::mark_slopes_above_rad).
    pub steep_slopes: bool,
    /// No game is under way, so its players may be left out.
    pub hides_players: bool,
    /// The picture is at least this fine, whatever the player's settings.
    pub least_quality: Option<Preset>,
    /// The objects to leave out.
    pub hidden: BTreeSet<ObjectRef>,
    /// The lists to leave out altogether.
    pub hidden_lists: Vec<&'static str>,
    /// The objects to tint.
    pub selected: BTreeSet<ObjectRef>,
    /// Lines to draw in the world.
    pub lines: Vec<Line>,
    /// Solids to draw as well, such as a model that is about to be placed.
    pub extra: Vec<Solid>,
}

impl Overlay3d {
    /// The `solids` of `object` as they are to be drawn: tinted if it is selected, and none if it is hidden.
    pub fn shown<I: IntoIterator<Item = Solid>>(
        &self,
        object: ObjectRef,
        solids: I,
    ) -> impl Iterator<Item = Solid> + use<I> {
        let selected = self.selected.contains(&object);
        let is_hidden = self.hidden.contains(&object) || self.hidden_lists.contains(&object.list);
        let shown = (!is_hidden).then_some(solids);
        shown.into_iter().flatten().map(move |solid| Solid { selected, ..solid })
    }

    /// Adds its light, lines and solids to `scene`.
    pub fn add_to(&self, scene: &mut Scene) {
        if self.work_light {
            scene.environment = scene.environment.under_work_light();
        }
        scene.lines.extend(&self.lines);
        scene.figures.extend(&self.extra);
    }

    /// `preset`, or a finer one if it asks for that.
    pub fn quality(&self, preset: Preset) -> Preset {
        self.least_quality.map_or(preset, |least| least.max(preset))
    }
}
