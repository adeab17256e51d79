//! Where the bodies that have left home last came to rest.

use std::sync::OnceLock;

use nightjar_scene::Bounds;
use serde::{Deserialize, Serialize};

use super::BodyId;
use crate::Pose;

/// All the copies of a state share this, until a body comes to rest somewhere new.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub(super) struct Sleepers {
    /// In order of id. One with no pose is gone.
    rests: Vec<(BodyId, Option<Pose>)>,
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
    pub(super) fn all(&self) -> &[(BodyId, Option<Pose>)] {
        &self.rests
    }

    /// `None` for a body that has never left home.
    pub(super) fn get(&self, id: BodyId) -> Option<Option<Pose>> {
        Some(self.rests[self.find(id).ok()?].1)
    }

    /// `None` sends it home.
    pub(super) fn set(&mut self, id: BodyId, rest: Option<Option<Pose>>) {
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
            let posed = self.rests.iter().filter_map(|&(id, pose)| Some((id, pose?)));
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
