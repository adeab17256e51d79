//! Where the bodies that have left home last came to rest.

use std::sync::OnceLock;

use nightjar_scene::Bounds;
use serde::{Deserialize, Deserializer, Serialize, de::Error};

use super::BodyId;
use crate::Pose;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Rest {
    At(Pose),
    Gone,
}

impl Rest {
    pub(super) fn pose(self) -> Option<Pose> {
        match self {
            Self::At(pose) => Some(pose),
            Self::Gone => None,
        }
    }
}

fn read_rests<'de, D: Deserializer<'de>>(reader: D) -> Result<Vec<(BodyId, Rest)>, D::Error> {
    in_order(Vec::deserialize(reader)?, |(id, _)| *id)
}

/// All the copies of a state share this, until a body comes to rest somewhere new.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub(super) struct Sleepers {
    /// In order of id.
    #[serde(deserialize_with = "read_rests")]
    rests: Vec<(BodyId, Rest)>,
    /// Those with a pose, in order of x.
    #[serde(skip)]
    by_x: OnceLock<Vec<(BodyId, Pose)>>,
}

impl Clone for Sleepers {
    /// It is copied only to be changed, which outdates `by_x`.
    fn clone(&self) -> Self {
        Self { rests: self.rests.clone(), by_x: OnceLock::new() }
    }
}

impl Sleepers {
    pub(super) fn all(&self) -> &[(BodyId, Rest)] {
        &self.rests
    }

    /// `None` for a body that has never left home.
    pub(super) fn get(&self, id: BodyId) -> Option<Rest> {
        Some(self.rests[self.find(id).ok()?].1)
    }

    /// `None` sends it home.
    pub(super) fn set(&mut self, id: BodyId, rest: Option<Rest>) {
        self.by_x.take();
        match (self.find(id), rest) {
            (Ok(index), Some(rest)) => self.rests[index].1 = rest,
            (Ok(index), None) => _ = self.rests.remove(index),
            (Err(index), Some(rest)) => self.rests.insert(index, (id, rest)),
            (Err(_), None) => {}
        }
    }

    /// Those whose origins are in `bounds`.
    pub(super) fn within(&self, bounds: Bounds) -> impl Iterator<Item = (BodyId, Pose)> {
        let by_x = self.by_x.get_or_init(|| {
            let posed = self.rests.iter().filter_map(|&(id, rest)| Some((id, rest.pose()?)));
            let mut by_x: Vec<_> = posed.collect();
            by_x.sort_unstable_by(|a, b| a.1.position.x.total_cmp(&b.1.position.x));
            by_x
        });
        let first = by_x.partition_point(|(_, pose)| pose.position.x < bounds.min.x);
        let slab =
            by_x[first..].iter().take_while(move |(_, pose)| pose.position.x <= bounds.max.x);
        slab.filter(move |(_, it)| bounds.meets(&Bounds { min: it.position, max: it.position }))
            .copied()
    }

    fn find(&self, id: BodyId) -> Result<usize, usize> {
        self.rests.binary_search_by_key(&id, |(id, _)| *id)
    }
}

/// Refuses a stored list that no game could have made, since every search of it would go wrong.
pub(super) fn in_order<T, E: Error>(list: Vec<T>, id: impl Fn(&T) -> BodyId) -> Result<Vec<T>, E> {
    if list.is_sorted_by(|a, b| id(a) < id(b)) {
        Ok(list)
    } else {
        Err(E::custom("the bodies are not in order of id"))
    }
}
