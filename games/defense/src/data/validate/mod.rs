//! What can be wrong with data whose every value is in range.

pub(super) mod map;
mod rules;
pub(super) mod waves;

use std::{collections::BTreeMap, sync::Arc};

use nightjar_core::{GameData, Problem, Problems, field};

use super::{CampaignFile, Data, WavesFile};

pub(super) fn whole(data: &Data, problems: &mut Problems) {
    rules::check(data, problems);
    if data.maps.is_empty() && data.broken_maps.is_empty() {
        problems.push(Problem::error("assets/defense/maps", "there is no map: add one"));
    }
    campaigns(data, problems);
    unused_waves(data, problems);
}

/// These are warnings, since the menu can do without the entry.
fn campaigns(data: &Data, problems: &mut Problems) {
    let mut owners = BTreeMap::new();
    for (name, campaign) in &data.campaigns {
        if campaign.maps.is_empty() {
            problems.warn::<CampaignFile>(
                name,
                field!["maps"],
                "this campaign has no map: add one",
            );
        }
        for (index, listed) in campaign.maps.iter().enumerate() {
            let message = match data.map_called(listed) {
                None => {
                    let known = data.names("maps").join(", ");
                    format!(
                        "unknown map {listed:?}, which is left out: assets/defense/maps has {known}"
                    )
                }
                Some(map) if owners.contains_key(map) => {
                    format!(
                        "{map:?} is already in {}.toml, and only that entry counts",
                        owners[map]
                    )
                }
                Some(map) => {
                    owners.insert(map, name);
                    continue;
                }
            };
            problems.warn::<CampaignFile>(name, field!["maps", index], message);
        }
    }
}

fn unused_waves(data: &Data, problems: &mut Problems) {
    // What a map that does not parse would name cannot be told.
    let broken: Option<Vec<_>> = data.broken_maps.values().map(Option::as_ref).collect();
    let Some(broken) = broken else { return };
    for (name, file) in &data.waves {
        let mut named =
            data.maps.values().chain(broken.iter().copied()).filter_map(|map| data.waves_of(map));
        if !named.any(|waves| Arc::ptr_eq(waves, file)) {
            let message = format!("nothing uses this file: give a map `waves = {name:?}`");
            problems.warn::<WavesFile>(name, field![], message);
        }
    }
}

/// The message for a `name` that is not among the rules' `set`, in which one item is a `what`.
fn unknown(data: &Data, what: &str, set: &str, name: &str) -> String {
    format!("unknown {what} {name:?}: rules.toml has {}", data.names(set).join(", "))
}

/// The items that equal an earlier one, with their places.
fn repeats<T: PartialEq>(items: &[T]) -> impl Iterator<Item = (usize, &T)> {
    items.iter().enumerate().filter(|&(index, item)| items[..index].contains(item))
}
