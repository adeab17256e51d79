//! Everything that a designer edits.

mod bots;
mod crowding;
mod ground_paint;
mod looks;
mod map;
mod night;
mod props;
mod sculpt;
mod sightlines;
mod sounds;
mod tuning;
mod validate;

use std::sync::Arc;

use nightjar_core::{Broken, DataFile, FileKind, GameData, Named, Parsed, Problems};

pub use bots::{Bots, Level, Skill};
pub use ground_paint::GroundPaint;
pub use looks::{Burst, Colors, Looks, Splats};
pub use map::{
    Land, Layer, MAX_BLOCKS, MAX_MAP_LIGHTS, MAX_OBJECTS, MAX_SPAWNS, Map, Object, Spawn, Walls,
};
pub use night::{GroundColors, Moon, Night};
pub use props::{Light, MAX_IN_A_PROP, MAX_PROPS, Prop, Props};
pub use sculpt::Sculpt;
pub use sounds::{Cue, Sounds};
pub use tuning::{Marker, Match, Movement, Torch, Tuning};

/// All of Night Paintball's files.
#[derive(Clone, Debug)]
pub struct Data {
    /// `rules.toml`. A map may change it: see [`tuning_of`](Self::tuning_of).
    pub tuning: Arc<Tuning>,
    /// `looks.toml`.
    pub looks: Arc<Looks>,
    /// `props.toml`.
    pub props: Arc<Props>,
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
        ]
    }

    fn gather(parsed: &Parsed) -> Option<Self> {
        Some(Self {
            tuning: parsed.one()?,
            looks: parsed.one()?,
            props: parsed.one()?,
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

    fn uses(_: &Parsed, path: &str) -> Vec<String> {
        let of_map = |name| {
            vec![
                Tuning::PATH.into(),
                Props::PATH.into(),
                Sculpt::path(name),
                GroundPaint::path(name),
            ]
        };
        Map::name(path).map(of_map).unwrap_or_default()
    }

    fn map_files(_: &Parsed, map: &str) -> Vec<String> {
        vec![Map::path(map)]
    }

    fn media(&self) -> Vec<String> {
        Cue::ALL.map(|sound| sound.path().to_owned()).into()
    }

    fn names(&self, set: &str) -> Vec<String> {
        let props = self.props.props.iter().filter(|_| set == "props");
        props.map(|prop| prop.name.clone()).collect()
    }
}
