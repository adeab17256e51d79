//! Tells that a map of the game's menu has a new name, by whatever route it was given one.

use nightjar_core::MapInfo;

/// The game's menu of maps, as it was last seen.
#[derive(Default)]
pub(super) struct MenuWatch {
    maps: Vec<MapInfo>,
    /// The revision of the data that `maps` came from.
    revision: u64,
}

/// A map's old name and its new one.
pub(super) struct Rename {
    pub from: String,
    pub to: String,
}

impl MenuWatch {
    /// Takes the menu of this revision of the data. A map has been renamed if it alone has left,
    /// and the only one to arrive has its title.
    pub(super) fn update(
        &mut self,
        revision: u64,
        menu: impl FnOnce() -> Vec<MapInfo>,
    ) -> Option<Rename> {
        if std::mem::replace(&mut self.revision, revision) == revision {
            return None;
        }
        let before = std::mem::replace(&mut self.maps, menu());
        let left = only_extra(&before, &self.maps)?;
        let arrived = only_extra(&self.maps, &before)?;
        (left.title == arrived.title)
            .then(|| Rename { from: left.name.clone(), to: arrived.name.clone() })
    }
}

/// The map whose name is in `maps` and not in `others`, if there is just one.
fn only_extra<'a>(maps: &'a [MapInfo], others: &[MapInfo]) -> Option<&'a MapInfo> {
    let mut extra = maps.iter().filter(|map| others.iter().all(|other| other.name != map.name));
    extra.next().filter(|_| extra.next().is_none())
}
