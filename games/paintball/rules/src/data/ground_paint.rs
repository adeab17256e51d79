//! `maps/paint/*.png`: where a map's ground materials lie.

use std::ops::Deref;

use nightjar_core::{BinaryFile, Color, DataFile};
use nightjar_scene::{GroundMaterial, GroundPattern, WeightMap};

/// The weights of the map's `terrain.materials`, stretched over the arena.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GroundPaint(pub WeightMap);

impl GroundPaint {
    /// The materials of a map that lists none. Maps are painted with these, so they may not change.
    pub fn usual_materials() -> Vec<GroundMaterial> {
        let materials = [
            ("earth", 0x6b5747, GroundPattern::Earth),
            ("stone", 0x8b8a8c, GroundPattern::Stone),
            ("grass", 0x5b7046, GroundPattern::Grass),
            ("ice", 0x7ba7c4, GroundPattern::Ice),
        ];
        let material =
            |(name, rgb, look): (&str, _, _)| GroundMaterial::new(name, Color::hex(rgb), look);
        materials.map(material).into()
    }
}

impl From<WeightMap> for GroundPaint {
    fn from(weights: WeightMap) -> Self {
        Self(weights)
    }
}

impl Deref for GroundPaint {
    type Target = WeightMap;

    fn deref(&self) -> &WeightMap {
        &self.0
    }
}

impl DataFile for GroundPaint {
    const PATH: &'static str = "assets/paintball/maps/paint/*.png";
}

impl BinaryFile for GroundPaint {
    fn decode(bytes: &[u8]) -> Result<Self, String> {
        WeightMap::decode(bytes).map(Self)
    }

    fn encode(&self) -> Vec<u8> {
        self.0.encode()
    }

    fn encode_uncompressed(&self) -> Vec<u8> {
        self.0.encode_uncompressed()
    }

    fn weight(&self, earlier: Option<&Self>) -> usize {
        self.0.weight(earlier.map(Deref::deref))
    }
}
