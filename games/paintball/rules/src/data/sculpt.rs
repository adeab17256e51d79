//! `maps/*.png`: a map's sculpted heights.

use std::ops::Deref;

use nightjar_core::{BinaryFile, DataFile};
use nightjar_scene::Heightmap;

/// Heights that are stretched over the arena and added to its waves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sculpt(pub Heightmap);

impl From<Heightmap> for Sculpt {
    fn from(heights: Heightmap) -> Self {
        Self(heights)
    }
}

impl Deref for Sculpt {
    type Target = Heightmap;

    fn deref(&self) -> &Heightmap {
        &self.0
    }
}

impl DataFile for Sculpt {
    const PATH: &'static str = "assets/paintball/maps/*.png";
}

impl BinaryFile for Sculpt {
    fn decode(bytes: &[u8]) -> Result<Self, String> {
        Heightmap::decode(bytes).map(Self)
    }

    fn warning(bytes: &[u8]) -> Option<String> {
        Heightmap::is_shallow(bytes).then(|| {
            "this image has 8 bits a pixel, so it spans 64 m from black to white in steps of 25 cm: \
             use Import in the editor's Sculpt tool to choose its heights"
                .to_owned()
        })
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
