//! Hosting and joining by their widgets' labels, on loopback, and the Network tab.

use egui_kittest::{
    Harness,
    kittest::{NodeT, Queryable},
};
use nightjar_app::{StateView, View};
use nightjar_core::Seat;
use nightjar_defense::DefenseView;
use nightjar_editor::{GameEntry, NoTools};
use nightjar_net::{Client, Match, protocol::RoomOptions};
use nightjar_paintball::{PaintballView, tools::PaintballTools};
use nightjar_paintball_rules::{
    Input, Paintball,
    online::{Online, client},
};
use nightjar_testkit::{Scratch, wait_for, wait_until};
use nightjar_transport::Socket;

use crate::{player::Window, rig::Rig};

fn url<T>(harness: &Harness<'_, T>) -> String {
    harness.get_by_label_contains("127.0.0.1:").value().unwrap()
}

fn hosting<V: View>() -> (Window, String) {
    let mut host = Window::open::<V>("주인", None);
    host.click("Host");
    host.wait_for("to this machine alone");
    host.click("Start hosting");
    host.wait_for("There are no rooms yet");
    let url = url(&host.0);
    (host, url)
}

#[test]
fn a_friend_joins_a_locked_room_and_is_told_when_the_host_stops() {
    let (mut host, url) = hosting::<PaintballView>();
    host.type_in("Password", "snow");
    host.click("hard");
    host.click("Create a room");
    wait_until("the host's match", || host.is_in_match());

    let mut friend = Window::open::<PaintballView>("Friend", None);
    friend.click("Join");
    friend.type_in("Server's address", "two words");
    friend.click("Connect");
    friend.wait_for("is not a server's address");
    friend.type_in("Server's address", &url);
    friend.click("Connect");
    friend.wait_for("주인, hard bots");
    friend.click("Join");
    friend.type_in("Its password", "rain");
    friend.click("Join");
    friend.wait_for("Wrong password.");
    friend.0.run_steps(3);
    friend.0.event(egui::Event::Text("snow".into()));
    friend.0.key_press(egui::Key::Enter);
    wait_until("the friend's match", || friend.is_in_match());
    friend.wait_for("The server is verified.");

    host.click("Leave the room");
    host.wait_for("Friend, hard bots");
    host.click("Stop hosting");
    friend.wait_for("The host has stopped the server.");
    friend.click("Back");
    assert!(friend.shows("Play") && host.shows("Play"));
}

#[test]
fn a_bare_address_is_shown_as_unverified_and_the_host_removes_its_player() {
    let (mut host, invite) = hosting::<PaintballView>();
    host.click("Create a room");
    wait_until("the host's match", || host.is_in_match());
    let bare = invite.split_once('#').unwrap().0;
    let mut pest = Window::open::<PaintballView>("Pest", Some(bare.into()));
    pest.wait_for("The server is unverified.");
    pest.click("Join");
    wait_until("the guest's match", || pest.is_in_match());
    assert!(!pest.shows("Remove"));
    host.click("Remove Pest");
    host.click("Yes, remove");
    pest.wait_for("The host has removed you from room 1.");
}

#[test]
fn the_waiting_rooms_remove_asks_first_and_can_be_cancelled() {
    let (mut host, invite) = hosting::<DefenseView>();
    host.click("Create a room");
    host.wait_for("Waiting for a second player");
    let mut guest = Window::open::<DefenseView>("Guest", Some(invite));
    guest.click("Join");
    wait_until("the files", || host.shows("Remove Guest") & guest.shows("I'm ready"));
    host.click("Remove Guest");
    host.click("Cancel");
    host.click("I'm ready");
    wait_until("the host to be ready", || host.shows("Wait a moment") & guest.shows("Ready"));

    host.click("Remove Guest");
    host.click("Yes, remove");
    guest.wait_for("The host has removed you from room 1.");
}

#[test]
fn two_get_ready_for_cluster_defense_and_the_guest_plays_on_when_the_host_quits() {
    let (mut host, url) = hosting::<DefenseView>();
    host.click("Create a room");
    host.click("I'm ready");
    let mut guest = Window::open::<DefenseView>("Guest", Some(url));
    guest.click("Join");
    wait_until("the files", || host.shows("Guest") & guest.shows("I'm ready"));
    guest.click("I'm ready");
    wait_until("the game", || host.shows("ms to") & guest.shows("ms to"));

    drop(host);
    guest.wait_for("You play on alone");
    assert!(guest.is_in_match());
    guest.click("Leave the room");
    guest.wait_for("The host has stopped the server.");
}

#[test]
fn an_unsaved_edit_reaches_those_whom_the_editor_hosts() {
    let disk = Scratch::shipped();
    let mut rig = Rig::of::<NoTools<PaintballView>>(&disk);
    ["Online", "Host", "Start hosting"].into_iter().for_each(|label| rig.click(label));
    rig.until("the lobby", |rig| rig.shows("There are no rooms yet"));
    rig.click("Create a room");
    rig.until("the match", |rig| rig.shows("You are in the game"));

    let (mut socket, mut friend) = (Socket::connect(&url(&rig.ui)), client("Friend"));
    let mut size_seen_m = |rig: &mut Rig| {
        rig.ui.step();
        friend.join(1, "");
        friend.exchange(&mut socket, &mut |_, _| Input::Idle, &mut Vec::new());
        Some(friend.game()?.picture()?.world.map.size_m)
    };
    assert_eq!(wait_for("the map", || size_seen_m(&mut rig)), 87.0);
    rig.enter("size_m", "120");
    wait_until("the edit", || size_seen_m(&mut rig) == Some(120.0));
    assert!(disk.read("assets/paintball/maps/clearing.toml").contains("size_m = 87.0"));

    // The host's window draws no more frames, as when it is hidden.
    let snapshots = |friend: &Client<Online>| friend.game().unwrap().corrections().0;
    let before = snapshots(&friend);
    wait_until("the match to go on", || {
        friend.exchange(&mut socket, &mut |_, _| Input::Idle, &mut Vec::new());
        snapshots(&friend) > before + 15
    });
}

#[test]
fn the_network_tab_plays_the_map_over_a_link_with_a_ghost_and_follows_edits() {
    fn seen(rig: &Rig) -> Option<StateView<'_, Paintball>> {
        rig.game::<PaintballTools>().1.runner()?.remote.as_ref()?.state_view()
    }
    let disk = Scratch::shipped();
    let mut rig = Rig::of::<PaintballTools>(&disk);
    rig.click("Network");
    rig.click("Play over this link");
    rig.ui.run_steps(120);
    let state_view = seen(&rig).unwrap();
    assert!(
        state_view.state.players.len() == 3
            && state_view.state.players.iter().all(|it| !it.is_bot())
    );
    let feet = state_view.state.player(Seat(0)).unwrap().avatar.body.feet;
    let ghost = &rig.game::<PaintballTools>().1.runner().unwrap().overlay().lines;
    assert!(!ghost.is_empty() && ghost.iter().all(|line| line.from.distance(feet) < 2.0));
    assert!(rig.shows("0 unexplained") && rig.shows(" down") && !rig.shows("0.0 down"));

    rig.enter("size_m", "120");
    rig.ui.run_steps(60);
    assert_eq!(seen(&rig).unwrap().world.map.size_m, 120.0);
    rig.click("End the match");
    assert!(seen(&rig).is_none() && rig.shows("Play over this link"));
}

#[test]
fn sim_with_a_round_trip_adds_the_networks_figures() {
    let run = |arguments: &str| {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_nightjar"));
        command.args(arguments.split(' ')).current_dir(std::env::temp_dir()).output().unwrap()
    };
    let output = run("sim paintball --bots 3 --seconds 30 --rtt-ms 100 --jitter-ms 30 --json");
    let json: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    assert!(json["snapshots_compared"].as_u64().unwrap() > 1300 && json["state_hash"].is_string());
    assert!((500..3000).contains(&json["down_bytes_per_s"].as_u64().unwrap()));
    assert!(["unexplained", "stall", "reload"].iter().all(|cause| json["corrections"][cause] == 0));

    let load = run("bench load --rooms 2 --seconds 1 --json");
    let json: serde_json::Value = serde_json::from_slice(&load.stdout).unwrap();
    assert!(json["players"] == 6 && json["unexplained"] == 0);

    for wrong in [
        "sim paintball --rtt-ms nan",
        "sim paintball --jitter-ms 5",
        "play lander --join 127.0.0.1:1",
        "play defense --join http://127.0.0.1:1",
    ] {
        assert_eq!(run(wrong).status.code(), Some(2), "{wrong}");
    }
}

fn editor_in_the_lobby<T: nightjar_editor::Tools>(disk: &Scratch, games: Vec<GameEntry>) -> Rig {
    let mut rig =
        Rig::new(disk.open(), Rig::options(disk, [vec![GameEntry::of::<T>()], games].concat()));
    ["Online", "Host", "Start hosting"].into_iter().for_each(|label| rig.click(label));
    rig.until("the lobby", |rig| rig.shows("There are no rooms yet"));
    rig
}

/// An editor that has asked to join the only room at `url`.
fn editor_joining<T: nightjar_editor::Tools>(disk: &Scratch, url: &str) -> Rig {
    let mut rig = Rig::of::<T>(disk);
    rig.click("Online");
    rig.click("Join");
    rig.type_in("Server's address", url);
    rig.click("Connect");
    rig.until("the room", |rig| rig.shows("Room 1"));
    rig.click("Join");
    rig
}

#[test]
fn a_hosts_room_has_the_places_that_they_choose_and_six_friends_fit() {
    let (mut host, url) = hosting::<PaintballView>();
    let is_chosen = host.0.get_by_label("3 places").accesskit_node().toggled();
    assert_eq!(is_chosen, Some(egui::accesskit::Toggled::True), "the rules' value");
    host.click("7 places");
    host.click("Create a room");
    wait_until("the host's match", || host.is_in_match());
    let mut friends: Vec<_> = (0..7).map(|_| (Socket::connect(&url), client("Friend"))).collect();
    wait_until("all to be seated or refused", || {
        host.0.step();
        let settled = friends.iter_mut().map(|(socket, friend)| {
            if friend.notice().is_none() {
                friend.join(1, "");
            }
            friend.exchange(socket, &mut |_, _| Input::Idle, &mut Vec::new());
            friend.seat().is_some() || friend.notice().is_some()
        });
        settled.filter(|is_settled| *is_settled).count() == 7
    });
    assert_eq!(friends.iter().filter(|(_, friend)| friend.seat().is_some()).count(), 6);
}

#[test]
fn a_guest_in_the_editor_has_the_players_view_alone() {
    let (mut host, url) = hosting::<PaintballView>();
    host.click("Create a room");
    wait_until("the host's match", || host.is_in_match());
    let disk = Scratch::shipped();
    let mut rig = editor_joining::<PaintballTools>(&disk, &url);
    rig.until("the match", |rig| rig.shows("You are in the game"));
    rig.key(egui::Modifiers::NONE, egui::Key::F2);
    let editing = rig.game::<PaintballTools>().1.runner().unwrap().overlay();
    assert!(!editing.work_light && editing.lines.is_empty());
    assert!(rig.shows("A guest sees only what a player does"));
}

#[test]
fn a_shared_game_goes_on_behind_another_games_tab_and_is_never_called_paused() {
    let disk = Scratch::shipped();
    let others = vec![GameEntry::of::<PaintballTools>()];
    let mut rig = editor_in_the_lobby::<NoTools<DefenseView>>(&disk, others);
    let guests_disk = Scratch::shipped();
    let address = url(&rig.ui);
    rig.click("Create a room");
    let mut guest = editor_joining::<NoTools<DefenseView>>(&guests_disk, &address);
    let both_until = |what, holds: fn(&Rig, &Rig) -> bool, [rig, guest]: [&mut Rig; 2]| {
        wait_until(what, || {
            rig.ui.step();
            guest.ui.step();
            holds(rig, guest)
        });
    };
    both_until(
        "the files",
        |rig, guest| rig.shows("I'm ready") && guest.shows("I'm ready"),
        [&mut rig, &mut guest],
    );
    let window = rig.ui.ctx.content_rect();
    assert!(
        ["I'm ready", "Leave the room"]
            .iter()
            .all(|label| window.contains_rect(rig.widget(label).rect()))
    );
    rig.click("Step");
    rig.click("I'm ready");
    guest.click("I'm ready");
    both_until(
        "the game",
        |rig, guest| rig.shows("You are in the game") && guest.shows("You are in the game"),
        [&mut rig, &mut guest],
    );
    assert!(!rig.shows("Paused") && !rig.shows("stands still"));

    rig.click("Paintball");
    guest.key(egui::Modifiers::NONE, egui::Key::Space);
    let has_spawned = |_: &Rig, guest: &Rig| {
        let state_view = guest.game::<NoTools<DefenseView>>().1.state_view().unwrap();
        state_view.state.wave.as_ref().is_some_and(|wave| wave.spawned() > 1)
    };
    both_until("the guest's wave to come", has_spawned, [&mut rig, &mut guest]);
    assert!(!guest.shows("You play on alone"));
}

#[test]
fn a_guest_of_the_editor_gets_no_map_but_the_one_that_the_host_opens() {
    let disk = Scratch::shipped();
    let mut rig = editor_in_the_lobby::<NoTools<PaintballView>>(&disk, Vec::new());
    let (mut socket, mut stranger) = (Socket::connect(&url(&rig.ui)), client("Stranger"));
    rig.click("Create a room");
    let mut until = |what, holds: fn(&mut Client<Online>) -> bool| {
        wait_until(what, || {
            rig.ui.step();
            stranger.exchange(&mut socket, &mut |_, _| Input::Idle, &mut Vec::new());
            holds(&mut stranger)
        });
    };
    until("the host's room", |stranger| !stranger.lobby().rooms.is_empty());
    until("an answer", |stranger| {
        let is_answered = stranger.notice().is_some() || stranger.seat().is_some();
        if !is_answered {
            stranger.create(RoomOptions { map: "keep".into(), ..RoomOptions::default() });
        }
        is_answered
    });
    let offered: Vec<_> = stranger.lobby().offer.maps.iter().map(|map| map.name.as_str()).collect();
    assert_eq!((stranger.seat(), offered), (None, vec!["clearing"]));
}

#[test]
fn p_switches_prediction_only_while_no_action_is_on_it() {
    for is_bound in [false, true] {
        let disk = Scratch::shipped();
        if is_bound {
            let settings =
                "format = 1\n[[keys]]\ngame = \"paintball\"\naction = \"jump\"\nkey = \"P\"";
            let path = disk.user_folders().config.unwrap().join("settings.toml");
            nightjar_core::save_atomically(&path, settings.as_bytes()).unwrap();
        }
        let mut rig = editor_in_the_lobby::<NoTools<PaintballView>>(&disk, Vec::new());
        rig.click("Create a room");
        rig.until("the match", |rig| rig.shows("You are in the game"));
        rig.key(egui::Modifiers::NONE, egui::Key::P);
        assert_eq!(rig.shows("Prediction"), !is_bound);
    }
}
