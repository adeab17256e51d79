//! What the server tells a player of the others.

use std::{
    sync::{Arc, Mutex},
    time::Duration,
};

use nightjar_core::{Files, Seat};
use nightjar_net::{
    Conditions, LinkKind,
    protocol::{ToClient, decode},
};
use nightjar_paintball_rules::{
    Aim, Controls, Keys, Phase, State,
    data::{Object, Spawn},
    online::{Pilot, SimulatedMatch, patrol},
    sight,
};
use nightjar_testkit::{Gltf, edited, json, shipped};

use crate::{
    OTHER, block,
    modelled::{THING, listed, project, with_file},
    simulated::{TICK, link, room, seconds, seen},
};

/// Two spawns this far apart, with `between` half way.
fn divided(apart_m: f64, between: Object) -> Files {
    project(|map| {
        map.spawns = [-0.5, 0.5].map(|side| Spawn::new([0.0, side * apart_m], 0.0)).into();
        map.objects.push(between);
    })
}

fn wall() -> Object {
    block([0.0; 2], [64.0, 9.0, 1.0])
}

/// Switches its torch off in its first step. From the 90th on, it does as `act` says for that step.
fn in_the_dark(act: impl Fn(u16) -> Controls + 'static) -> Pilot {
    let mut step = 0;
    Box::new(move |_, _, _| {
        step += 1;
        if step >= 90 {
            act(step)
        } else {
            Controls { keys: Keys::TORCH.when(step == 1), ..Controls::default() }
        }
    })
}

fn spinning(keys: Keys, turn: u16) -> impl Fn(u16) -> Controls {
    move |step| Controls { keys, aim: Aim { yaw: step.wrapping_mul(turn), pitch: 0 }, viewed: None }
}

/// Every message that a player who stands still is sent in five seconds, while the other does `act`.
fn told(files: &Files, act: impl Fn(u16) -> Controls + 'static) -> Vec<Vec<u8>> {
    let mut simulated = SimulatedMatch::new(files, 1, 2, Duration::ZERO);
    for pilot in [in_the_dark(spinning(Keys::NONE, 0)), in_the_dark(act)] {
        simulated.seat(&room(None), Conditions::PERFECT, pilot).expect("a seat");
    }
    simulated.run(seconds(2));
    let (id, mut all) = (simulated.links()[0], Vec::new());
    for _ in 0..150 {
        simulated.simulation.advance(TICK);
        while let Some((at, bytes)) = simulated.simulation.receive(id) {
            simulated.client_mut(0).receive(&bytes, at);
            all.push(bytes);
        }
        simulated.run_clients();
    }
    assert!(all.iter().filter(|it| matches!(decode(it), Ok(ToClient::Room(_)))).count() >= 75);
    all
}

/// Whether the other's doing `act` changes any byte that the first player is sent.
fn shows(files: &Files, act: impl Fn(u16) -> Controls + 'static) -> bool {
    told(files, act) != told(files, spinning(Keys::NONE, 0))
}

#[test]
fn a_silent_player_with_no_torch_behind_a_wall_is_in_no_byte_sent_to_another() {
    let [near, far] = [6.0, 40.0].map(|apart_m| divided(apart_m, wall()));
    assert!(!shows(&near, spinning(Keys::NONE, 900)), "turning on the spot");
    assert!(!shows(&near, spinning(Keys::CROUCH, 900)), "crouching");
    assert!(!shows(&far, spinning(Keys::FORWARD | Keys::JUMP, 900)), "running out of earshot");
}

#[test]
fn a_footstep_a_shot_a_torch_or_a_line_of_sight_gives_a_player_away() {
    let [near, far] = [6.0, 40.0].map(|apart_m| divided(apart_m, wall()));
    assert!(shows(&near, spinning(Keys::FORWARD, 3000)));
    assert!(shows(&far, spinning(Keys::FIRE, 0)));
    assert!(shows(&far, |step| Controls {
        keys: Keys::TORCH.when(step == 90),
        ..Controls::default()
    }));
    let low = divided(30.0, block([0.0; 2], [64.0, 1.0, 1.0]));
    assert!(shows(&low, spinning(Keys::NONE, 900)));
}

#[test]
fn a_model_hides_a_player_unless_it_is_glass_or_its_collider_is_not_its_shape() {
    let opaque = Gltf::of_boxes(&[([-40.0, 0.0, -0.5], [40.0, 9.0, 0.5])]);
    let mut glass = Gltf::of_boxes(&[([-40.0, 0.0, -0.5], [40.0, 9.0, 0.5])]);
    let material = glass.push("materials", json!({ "alphaMode": "BLEND" }));
    glass.json["meshes"][0]["primitives"][0]["material"] = material.into();
    let behind = |model: &Gltf| {
        with_file(&divided(30.0, Object::new("thing", [0.0; 2])), THING, model.glb())
    };
    let hull = listed(&behind(&opaque), "collider = \"hull\"");
    let all = [behind(&opaque), behind(&glass), hull];
    assert_eq!(all.map(|files| shows(&files, spinning(Keys::NONE, 900))), [false, true, true]);
}

#[test]
fn a_hidden_player_stays_on_the_scoreboard() {
    let mut simulated = SimulatedMatch::new(&divided(40.0, wall()), 1, 2, Duration::ZERO);
    for _ in 0..2 {
        simulated
            .seat(&room(None), link(60.0), in_the_dark(spinning(Keys::NONE, 0)))
            .expect("a seat");
    }
    simulated.run(seconds(4));
    let (state, world) = seen(&simulated, 0);
    let other = state.player(OTHER).expect("a row");
    assert!(other.is_hidden && other.name(world) == "Client 2" && state.figures(world).len() == 1);
}

/// Runs and jumps about, dark and holding its fire.
fn sneaking() -> Pilot {
    let mut bot = patrol();
    Box::new(move |seat, state, world| {
        let (controls, me) = (bot(seat, state, world), state.player(seat).expect("me"));
        let keys =
            controls.keys.without(Keys::FIRE | Keys::TORCH) | Keys::TORCH.when(me.avatar.torch);
        Controls { keys, ..controls }
    })
}

#[test]
fn on_the_shipped_maps_nobody_pops_in_even_with_no_footsteps_to_hear() {
    let files =
        edited(&shipped(), "assets/paintball/rules.toml", "hearing_m = 45.0", "hearing_m = 1.0");
    for (map, rtt_ms) in [("clearing", 100.0), ("keep", 100.0), ("keep", 300.0), ("ravine", 100.0)]
    {
        let past = Arc::new(Mutex::new(Vec::<State>::new()));
        let record = past.clone();
        let mut simulated = SimulatedMatch::watched(&files, 1, 4, Duration::ZERO, move |session| {
            let mut past = record.lock().expect("no panic");
            past.insert(0, session.state().clone());
            past.truncate(30);
        });
        let options = nightjar_net::protocol::RoomOptions { map: map.into(), ..room(None) };
        let conditions = Conditions { kind: LinkKind::Quic, loss_percent: 1.0, ..link(rtt_ms) };
        (0..4).for_each(|_| simulated.seat(&options, conditions, sneaking()).expect("a seat"));
        simulated.run(seconds(3));
        let (mut hidden, mut missed) = (0, 0);
        for _ in 0..30 * 150 {
            simulated.run(TICK);
            let (state, world) = seen(&simulated, 0);
            let mut me = state.figure(state.player(Seat(0)).expect("me"), world);
            // About the moment that the client is showing.
            let then = &past.lock().expect("no panic")[(rtt_ms / 2.0 / 33.0) as usize + 4];
            for other in state.players.iter().filter(|other| other.is_hidden) {
                let mut figure = then.figure(then.player(other.seat).expect("there"), world);
                figure.torch = true;
                me.aim = Aim::along(figure.chest(world) - me.eye(world));
                hidden += 1;
                missed += u32::from(sight(world, &then.loose, 90.0, &me, &figure).is_some());
            }
        }
        // A gap between planks can show someone for a tick.
        assert!(hidden > 1000 && missed <= 1, "{map} at {rtt_ms} ms: {missed} of {hidden}");
    }
}

#[test]
fn a_player_who_was_in_sight_is_not_told_of_where_the_next_match_puts_them() {
    let rules = "assets/paintball/rules.toml";
    let files = edited(&divided(40.0, wall()), rules, "length_s = 180", "length_s = 10");
    let mut simulated = SimulatedMatch::new(&files, 1, 2, Duration::ZERO);
    for _ in 0..2 {
        let pilot = in_the_dark(spinning(Keys::NONE, 0));
        simulated.seat(&room(None), Conditions::PERFECT, pilot).expect("a seat");
    }
    for phase in [Phase::Scoreboard, Phase::Fight] {
        while seen(&simulated, 0).0.phase != phase {
            simulated.run(TICK);
        }
        simulated.run(6 * TICK);
        assert_eq!(seen(&simulated, 0).0.players[1].is_hidden, phase == Phase::Fight);
    }
}
