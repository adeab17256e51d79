//! Everything that a designer edits.

mod bots;
mod crowding;
mod looks;
mod map;
mod props;
mod sculpt;
mod tuning;
mod validate;

use std::sync::Arc;

use nightjar_core::{FileKind, GameData, Named, Parsed, Problems};

pub use bots::{Bots, Level, Skill};
pub use looks::{Burst, Colors, Looks, Splats};
pub use map::{Land, Layer, MAX_OBJECTS, MAX_SPAWNS, Map, Object, Spawn, Walls};
pub use props::{Light, Part, Prop, Props, Shape};
pub use sculpt::{Region, Sculpt};
pub use tuning::{Marker, Match, Movement, Torch, Tuning};

/// All of Night Paintball's files.
#[derive(Clone, Debug)]
pub struct Data {
    /// `rules.toml`.
    pub tuning: Arc<Tuning>,
    /// `looks.toml`.
    pub looks: Arc<Looks>,
    /// `props.toml`.
    pub props: Arc<Props>,
    /// `maps/*.toml`.
    pub maps: Named<Map>,
    /// `maps/*.png`: the sculpted layer of the map of the same name, where it has one.
    pub sculpts: Named<Sculpt>,
}

impl GameData for Data {
    const NAME: &'static str = "paintball";

    fn kinds() -> Vec<FileKind> {
        vec![
            FileKind::toml::<Tuning>(),
            FileKind::toml::<Looks>(),
            FileKind::toml::<Props>(),
            FileKind::toml::<Map>(),
            FileKind::binary::<Sculpt>(),
        ]
    }

    fn gather(parsed: &Parsed) -> Option<Self> {
        Some(Self {
            tuning: parsed.one()?,
            looks: parsed.one()?,
            props: parsed.one()?,
            maps: parsed.many(),
            sculpts: parsed.many(),
        })
    }

    fn validate(&self, problems: &mut Problems) {
        validate::quickly(self, problems);
    }

    fn review(&self, problems: &mut Problems) {
        validate::slowly(self, problems);
    }

    fn names(&self, set: &str) -> Vec<String> {
        let props = self.props.props.iter().filter(|_| set == "props");
        props.map(|prop| prop.name.clone()).collect()
    }
}
