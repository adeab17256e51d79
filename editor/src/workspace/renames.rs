//! Works out which maps have been renamed, from one version of a game's list of them to the next.

use std::collections::BTreeMap;

use nightjar_core::MapInfo;

#[derive(Default)]
pub(super) struct Renames {
    /// The list as it was last seen.
    maps: Vec<MapInfo>,
    /// The earlier name of each renamed map, under its present one.
    origins: BTreeMap<String, String>,
}

impl Renames {
    /// Takes the next version of the list. A name that leaves has become the one that arrives with
    /// its title.
    pub(super) fn update(&mut self, maps: Vec<MapInfo>) {
        let before = std::mem::replace(&mut self.maps, maps);
        let (left, arrived) = (extra(&before, &self.maps), extra(&self.maps, &before));
        for (from, to) in pairs(&left, &arrived) {
            let origin = self.origins.remove(&from.name).unwrap_or_else(|| from.name.clone());
            if origin != to.name {
                self.origins.insert(to.name.clone(), origin);
            }
        }
    }

    /// The old and new names of the maps renamed since the last call. One that was undone is not.
    pub(super) fn take(&mut self) -> Vec<(String, String)> {
        std::mem::take(&mut self.origins).into_iter().map(|(to, from)| (from, to)).collect()
    }
}

/// Those of `maps` whose names are not in `others`.
fn extra<'a>(maps: &'a [MapInfo], others: &[MapInfo]) -> Vec<&'a MapInfo> {
    maps.iter().filter(|map| others.iter().all(|other| other.name != map.name)).collect()
}

fn pairs<'a>(left: &[&'a MapInfo], arrived: &[&'a MapInfo]) -> Vec<(&'a MapInfo, &'a MapInfo)> {
    // A map whose file cannot be read is listed with its name for a title.
    if let (&[from], &[to]) = (left, arrived)
        && (from.title == from.name || to.title == to.name)
    {
        return vec![(from, to)];
    }
    let only = |maps: &[&'a MapInfo], title: &str| {
        let mut titled = maps.iter().filter(|map| map.title == title);
        titled.next().filter(|_| titled.next().is_none()).copied()
    };
    left.iter().filter_map(|map| only(left, &map.title).zip(only(arrived, &map.title))).collect()
}
