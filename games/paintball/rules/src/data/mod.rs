//! Everything that a designer edits.

mod bases;
mod bots;
mod crowding;
mod ground_paint;
mod looks;
mod loose;
mod map;
mod models;
mod night;
mod props;
mod sculpt;
mod sightlines;
mod sounds;
mod teams;
mod tuning;
mod validate;

use std::sync::Arc;

use nightjar_core::{Broken, DataFile, FileKind, GameData, Named, Parsed, Problems};
use nightjar_scene::{AssetPath, ModelFile, Part, TextureFile};

pub use bots::{Bots, Level, Skill};
pub use ground_paint::GroundPaint;
pub use looks::{Burst, Colors, Looks, PlayerModel, Splats};
pub use loose::{MAX_JUMP_PADS, MAX_LOOSE};
pub use map::{
    Base, Land, Layer, MAX_BASES, MAX_BLOCKS, MAX_MAP_LIGHTS, MAX_OBJECTS, MAX_SPAWNS, Map, Object,
    Spawn, Walls,
};
pub use models::Models;
pub use night::{GroundColors, Moon, Night};
pub use props::{Light, MAX_IN_A_PROP, MAX_PROPS, Prop, PropCollider, Props};
pub use sculpt::Sculpt;
pub use sounds::{Cue, Sounds};
pub use teams::{LanternLooks, LanternRules, Mode, PerTeam, Team, TeamLooks};
pub use tuning::{Crouch, Marker, Match, Movement, Torch, Tuning};

/// All of Night Paintball's files.
#[derive(Clone, Debug)]
pub struct Data {
    /// `rules.toml`. A map may change it: see [`tuning_of`](Self::tuning_of).
    pub tuning: Arc<Tuning>,
    /// `looks.toml`.
    pub looks: Arc<Looks>,
    /// `props.toml`.
    pub listed_props: Arc<Props>,
    /// Those, and a prop for each other model.
    pub props: Arc<Props>,
    /// `models/` and `textures/`.
    pub models: Models,
    /// `maps/*.toml`.
    pub maps: Named<Map>,
    /// `maps/*.png`: the sculpted layer of the map of the same name, where it has one.
    pub sculpts: Named<Sculpt>,
    /// `maps/paint/*.png`: the painted ground of the map of the same name, where it has any.
    pub ground_paints: Named<GroundPaint>,
    /// The maps that have errors, or whose images have.
    pub broken_maps: Broken<Map>,
}

impl Data {
    /// The rules on the map called `name`: `rules.toml`, with that map's own `[rules]` over it.
    pub fn tuning_of(&self, name: &str) -> Arc<Tuning> {
        let own = self.maps.get(name).map(|map| &map.rules).filter(|rules| !rules.is_empty());
        own.and_then(|rules| rules.over(&self.tuning)).map_or_else(|| self.tuning.clone(), Arc::new)
    }
}

impl GameData for Data {
    const NAME: &'static str = "paintball";

    fn kinds() -> Vec<FileKind> {
        vec![
            FileKind::toml::<Tuning>(),
            FileKind::toml::<Looks>(),
            FileKind::toml::<Props>(),
            FileKind::toml::<Map>()
                .with_long_list(Map::OBJECTS, |map: &Map| &map.objects, |map| &mut map.objects)
                .with_long_list(Map::BLOCKS, |map: &Map| &map.blocks, |map| &mut map.blocks)
                .standalone(),
            FileKind::binary::<Sculpt>().beside::<Map>(),
            FileKind::binary::<GroundPaint>().beside::<Map>(),
            FileKind::imported::<ModelFile>(Models::PATTERN),
            FileKind::imported::<TextureFile>(Models::TEXTURES),
        ]
    }

    fn gather(parsed: &Parsed) -> Option<Self> {
        let (listed_props, models) = (parsed.one::<Props>()?, Models::of(parsed));
        Some(Self {
            tuning: parsed.one()?,
            looks: parsed.one()?,
            props: models.all_props(listed_props.clone()),
            listed_props,
            models,
            maps: parsed.many(),
            sculpts: parsed.many(),
            ground_paints: parsed.many(),
            broken_maps: parsed.broken(),
        })
    }

    fn validate(&self, problems: &mut Problems) {
        validate::whole(self, problems);
    }

    fn validate_file(&self, path: &str, problems: &mut Problems) {
        if let Some(name) = Map::name(path) {
            validate::quickly(self, name, problems);
        }
    }

    fn review_file(&self, path: &str, problems: &mut Problems) {
        if let Some(name) = Map::name(path) {
            validate::slowly(self, name, problems);
        }
    }

    fn uses(parsed: &Parsed, path: &str) -> Vec<String> {
        let Some(name) = Map::name(path) else { return Vec::new() };
        let own =
            [Tuning::PATH.into(), Props::PATH.into(), Sculpt::path(name), GroundPaint::path(name)];
        own.into_iter().chain(models::solid_on(parsed, name)).collect()
    }

    fn map_files(_: &Parsed, map: &str) -> Vec<String> {
        vec![Map::path(map)]
    }

    fn media(&self) -> Vec<String> {
        let of_props =
            self.props.props.iter().flat_map(|prop| textures(&prop.parts).chain(prop.sound));
        let of_maps = self.maps.values().flat_map(|map| map.textures());
        let named = in_project(of_maps.chain(of_props).chain(self.looks.lantern.sounds()));
        Cue::ALL.map(|sound| sound.path().to_owned()).into_iter().chain(named).collect()
    }

    fn shown_files(&self, map: &str) -> Vec<String> {
        let Some(map) = self.maps.get(map) else { return Vec::new() };
        let placed = models::placed_on(map);
        let props = self.props.props.iter().filter(|prop| placed.contains(prop.name.as_str()));
        let of_props = props.flat_map(|prop| textures(&prop.parts).chain(prop.model));
        in_project(
            map.textures().chain(of_props).chain(self.looks.player.as_ref().map(|it| it.model)),
        )
    }

    fn names(&self, set: &str) -> Vec<String> {
        let player = self.looks.player.as_ref();
        match set {
            "props" => self.props.props.iter().map(|prop| prop.name.clone()).collect(),
            "models" => self.models.valid.keys().cloned().collect(),
            "textures" => self.models.textures.clone(),
            "clips" => {
                player.and_then(|it| self.models.clips_of(it.model)).unwrap_or_default().to_vec()
            }
            _ => Vec::new(),
        }
    }
}

fn textures(parts: &[Part]) -> impl Iterator<Item = AssetPath> {
    parts.iter().filter_map(|part| Some(part.tiling()?.image))
}

/// Each of `paths` once, as a path in the project. One that leads out of it is left as it is, and is missing.
fn in_project(paths: impl Iterator<Item = AssetPath>) -> Vec<String> {
    let distinct: std::collections::BTreeSet<_> = paths.collect();
    distinct
        .into_iter()
        .map(|path| path.in_project(Data::NAME).unwrap_or_else(|| path.to_string()))
        .collect()
}
