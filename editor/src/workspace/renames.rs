//! Works out which maps have been renamed, from one version of a game's list of them to the next.

use std::collections::BTreeMap;

use nightjar_core::MapInfo;
use serde::{Deserialize, Serialize};

#[derive(Default)]
pub(super) struct Renames {
    /// The list as it was last seen.
    maps: Vec<MapInfo>,
    pending: Pending,
}

/// The renames that scores have yet to follow.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Pending {
    /// The earlier name of each renamed map, under its present one.
    origins: BTreeMap<String, String>,
    /// The pairs of names that the designer has renamed between. Undo and redo go either way.
    requested: Vec<[String; 2]>,
}

impl Renames {
    pub(super) fn with(pending: Pending) -> Self {
        Self { maps: Vec::new(), pending }
    }

    pub(super) fn pending(&self) -> Pending {
        self.pending.clone()
    }

    /// Says that a rename is coming, which may change the map's title as well.
    pub(super) fn expect(&mut self, from: &str, to: &str) {
        self.pending.requested.push([from, to].map(str::to_owned));
    }

    /// Takes the next version of the list. A name that leaves has become the one that it was
    /// renamed to, or else the one that arrives with its title.
    pub(super) fn update(&mut self, maps: Vec<MapInfo>) {
        let before = std::mem::replace(&mut self.maps, maps);
        let (left, arrived) = (extra(&before, &self.maps), extra(&self.maps, &before));
        for (from, to) in pairs(&left, &arrived, &self.pending.requested) {
            let origin =
                self.pending.origins.remove(&from.name).unwrap_or_else(|| from.name.clone());
            if origin != to.name {
                self.pending.origins.insert(to.name.clone(), origin);
            }
        }
    }

    /// The old and new names of the maps renamed since the last call. One that was undone is not.
    pub(super) fn take(&mut self) -> Vec<(String, String)> {
        std::mem::take(&mut self.pending.origins).into_iter().map(|(to, from)| (from, to)).collect()
    }
}

/// Those of `maps` whose names are not in `others`.
fn extra<'a>(maps: &'a [MapInfo], others: &[MapInfo]) -> Vec<&'a MapInfo> {
    maps.iter().filter(|map| others.iter().all(|other| other.name != map.name)).collect()
}

fn pairs<'a>(
    left: &[&'a MapInfo],
    arrived: &[&'a MapInfo],
    requested: &[[String; 2]],
) -> Vec<(&'a MapInfo, &'a MapInfo)> {
    if let (&[from], &[to]) = (left, arrived)
        && requested.iter().any(|pair| pair.contains(&from.name) && pair.contains(&to.name))
    {
        return vec![(from, to)];
    }
    let only = |maps: &[&'a MapInfo], title: &str| {
        let mut titled = maps.iter().filter(|map| map.title == title);
        titled.next().filter(|_| titled.next().is_none()).copied()
    };
    left.iter().filter_map(|map| only(left, &map.title).zip(only(arrived, &map.title))).collect()
}
