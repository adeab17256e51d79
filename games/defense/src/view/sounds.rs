//! Which sound goes with which event.

use std::collections::BTreeMap;

use nightjar_audio::{Audio, Sound};
use nightjar_core::Seat;

use crate::{
    Attack, Cell, Event, SoundName, State, TowerSounds, World,
    data::sound_paths::{
        BEAM, BUILD, BURST, CLEAR, LAUNCH, LEAK, LOSE, PACE, PULSE, REFUSE, SELL, STOP, UPGRADE,
        WAVE, WIN,
    },
};

/// How far to one side a sound at the board's edge is.
const WIDEST_PAN: f64 = 0.6;

/// Plays each sound of one frame's `events` once. Copies that start together would only be louder, as
/// when a pulse glances off a dozen enemies.
pub(super) fn play(audio: &mut Audio, events: &[Event], seat: Seat, state: &State, world: &World) {
    let sounds = events.iter().filter_map(|event| sound_of(event, seat, state, world));
    for (path, pan) in BTreeMap::from_iter(sounds) {
        audio.play_with(path, Sound::default().pan(pan));
    }
}

/// Its path and its pan.
fn sound_of<'a>(
    event: &Event,
    own_seat: Seat,
    state: &'a State,
    world: &'a World,
) -> Option<(&'a str, f32)> {
    let of_tower = |cell: Cell, pick: fn(&TowerSounds) -> &Option<SoundName>| {
        Some(pick(&state.tower_on(cell)?.awake(world)?.sounds).as_ref()?.path())
    };
    let extra = &world.look.sounds;
    let (path, at) = match *event {
        Event::Built { cell, .. } => {
            (of_tower(cell, |it| &it.build).unwrap_or(BUILD), Some(cell.centre()))
        }
        Event::Upgraded { cell, .. } => (UPGRADE, Some(cell.centre())),
        Event::Sold { cell, .. } => (SELL, Some(cell.centre())),
        Event::Aimed { cell } => (PACE, Some(cell.centre())),
        Event::Refused { seat, .. } if seat == own_seat => (REFUSE, None),
        Event::PaceChanged => (PACE, None),
        Event::Fired { cell, attack, .. } => {
            let usual = match attack {
                Attack::Single => BEAM,
                Attack::Pulse { .. } | Attack::Aura { .. } => PULSE,
                Attack::Shell { .. } => LAUNCH,
            };
            (of_tower(cell, |it| &it.fire).unwrap_or(usual), Some(cell.centre()))
        }
        Event::Burst { at, from, .. } => {
            (from.and_then(|cell| of_tower(cell, |it| &it.burst)).unwrap_or(BURST), Some(at))
        }
        Event::Stopped { at, kind, .. } => {
            let own =
                kind.and_then(|it| world.rules.enemies.get(usize::from(it))?.stop_sound.as_ref());
            (own.map_or(STOP, SoundName::path), Some(at))
        }
        Event::Split { at, .. } if let Some(sound) = &extra.split => (sound.path(), Some(at)),
        Event::Deflected { at } if let Some(sound) = &extra.deflect => (sound.path(), Some(at)),
        Event::Leaked { .. } => (LEAK, None),
        Event::WaveStarted { .. } => (WAVE, None),
        Event::WaveCleared { .. } => (CLEAR, None),
        Event::Won => (WIN, None),
        Event::Lost { .. } => (LOSE, None),
        Event::Refused { .. }
        | Event::Hurt { .. }
        | Event::Chained { .. }
        | Event::Split { .. }
        | Event::Deflected { .. } => return None,
    };
    let pan = at.map_or(0.0, |at| (2.0 * at.x / f64::from(world.map.columns) - 1.0) * WIDEST_PAN);
    Some((path, pan as f32))
}

/// The path of the music in play. It ends with a loss.
pub(super) fn music<'a>(state: &State, world: &'a World) -> Option<&'a str> {
    let named = world.map.music.as_ref().or(world.look.music.play.as_ref());
    named.filter(|_| !state.is_lost()).map(SoundName::path)
}
