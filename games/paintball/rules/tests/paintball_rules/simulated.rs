//! What the tests of matches over simulated links share.

use std::time::Duration;

use glam::Vec3;
use nightjar_core::Seat;
use nightjar_net::{
    Conditions, Match,
    protocol::{RoomOptions, ToClient, decode, encode},
};
use nightjar_paintball_rules::{
    Controls, Keys, State, World,
    online::{
        Online, Pilot, SimulatedMatch, patrol,
        wire::{Down, Snapshot},
    },
};
use nightjar_testkit::shipped;

pub(crate) const RULES: &str = "assets/paintball/rules.toml";

pub(crate) const TICK: Duration = Duration::from_nanos(33_333_334);

pub(crate) fn seconds(count: u64) -> Duration {
    Duration::from_secs(count)
}

pub(crate) fn link(rtt_ms: f64) -> Conditions {
    Conditions { rtt_ms, jitter_ms: 30.0, ..Conditions::PERFECT }
}

pub(crate) fn room(bots: Option<&str>) -> RoomOptions {
    RoomOptions { map: "clearing".into(), bots: bots.map(Into::into), ..RoomOptions::default() }
}

pub(crate) fn simulated(
    conditions: Conditions,
    pilots: impl IntoIterator<Item = Pilot>,
) -> SimulatedMatch {
    let mut simulated = SimulatedMatch::new(&shipped(), 1, 3, Duration::ZERO);
    for pilot in pilots {
        simulated.seat(&room(None), conditions, pilot).expect("a seat");
    }
    simulated
}

/// Runs and jumps as [`patrol`] does, and hurts nobody.
pub(crate) fn peaceful() -> Pilot {
    let mut patrol = patrol();
    Box::new(move |seat, state, world| {
        let controls = patrol(seat, state, world);
        Controls { keys: Keys(controls.keys.0 & !Keys::FIRE.0), ..controls }
    })
}

pub(crate) fn holding(keys: Keys) -> Pilot {
    Box::new(move |seat, state, _| Controls {
        keys,
        ..state.player(seat).expect("me").avatar.idle()
    })
}

/// A server's message with its snapshot, if it is one, changed.
pub(crate) fn altered(message: Vec<u8>, change: impl FnOnce(&mut Snapshot)) -> Vec<u8> {
    let Ok(ToClient::Room(mut packet)) = decode(&message) else { return message };
    let Some(Ok(Down::Snapshot(mut snapshot))) = packet.unreliable.as_deref().map(decode) else {
        return message;
    };
    change(&mut snapshot);
    packet.unreliable = Some(encode(&Down::Snapshot(snapshot)));
    encode(&ToClient::Room(packet))
}

pub(crate) fn game(simulated: &mut SimulatedMatch, index: usize) -> &mut Online {
    simulated.client_mut(index).game_mut().expect("in the room")
}

pub(crate) fn seen(simulated: &SimulatedMatch, index: usize) -> (&State, &World) {
    let picture = simulated.client(index).game().and_then(Match::picture).expect("in the match");
    (picture.current, picture.world)
}

pub(crate) fn feet(state: &State, seat: u8) -> Vec3 {
    state.player(Seat(seat)).expect("a player").avatar.body.feet
}
