//! What can be wrong with a waves file.

use nightjar_core::{FieldPath, Problems, field};

use super::{repeats, unknown};
use crate::{Data, WavesFile};

pub(in crate::data) fn errors(data: &Data, name: &str, waves: &WavesFile, problems: &mut Problems) {
    let mut error =
        |field: FieldPath, message: String| problems.error::<WavesFile>(name, field, message);
    let mut check_enemy = |enemy: &str, field: FieldPath| {
        if data.rules.enemy(enemy).is_none() {
            error(field, unknown(data, "enemy", "enemies", enemy));
        }
    };
    for (index, group) in waves.groups.iter().enumerate() {
        check_enemy(&group.enemy, field!["groups", index, "enemy"]);
    }
    for (index, explicit) in waves.explicit.iter().enumerate() {
        for (nth, run) in explicit.spawns.iter().enumerate() {
            check_enemy(&run.enemy, field!["explicit", index, "spawns", nth, "enemy"]);
        }
    }
    for (index, group) in waves.groups.iter().enumerate() {
        if let Some(last) = group.to_wave.filter(|&last| last < group.from_wave) {
            let message = format!(
                "this group ends on wave {last}, before it starts on wave {}",
                group.from_wave
            );
            error(field!["groups", index, "to_wave"], message);
        }
    }
    let written: Vec<u32> = waves.explicit.iter().map(|explicit| explicit.wave).collect();
    for (index, wave) in repeats(&written) {
        error(
            field!["explicit", index, "wave"],
            format!("wave {wave} is written out twice: remove one"),
        );
    }
    for (index, explicit) in waves.explicit.iter().enumerate() {
        if explicit.spawns.iter().all(|run| run.count == 0) {
            error(
                field!["explicit", index],
                format!("wave {} is empty: give it an enemy", explicit.wave),
            );
        }
    }
    let is_empty = |wave: &u32| {
        !written.contains(wave) && waves.groups.iter().all(|group| group.count_on(*wave) == 0)
    };
    if let Some(wave) = (1..=waves.waves_to_win).find(is_empty) {
        error(field!["groups"], format!("wave {wave} is empty: no group has an enemy on it"));
    }
}
