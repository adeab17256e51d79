//! The maps as the title menu lists them: those that stand alone, and each campaign's in its order.

use nightjar_core::MapInfo;

use crate::Data;

/// The map that menus list first, in a project that has it.
const DEFAULT_MAP: &str = "homelab";

pub(super) fn maps(data: &Data) -> Vec<MapInfo> {
    let mut alone =
        MapInfo::of_files(&data.maps, &data.broken_maps, |map| (&map.title, &map.about));
    alone.sort_by_key(|map| map.name != DEFAULT_MAP);
    let mut in_campaigns = Vec::new();
    for campaign in data.campaigns.values() {
        let mut previous = None;
        for name in campaign.maps.iter().filter_map(|name| data.map_called(name)) {
            let Some(place) = alone.iter().position(|map| map.name == name) else { continue };
            let map = alone.remove(place).in_group(&campaign.title).with_stars();
            in_campaigns.push(match previous.replace(name) {
                Some(previous) => map.unlocked_by(previous),
                None => map,
            });
        }
    }
    match alone.first() {
        Some(first) if first.name == DEFAULT_MAP => [alone, in_campaigns].concat(),
        _ => [in_campaigns, alone].concat(),
    }
}
