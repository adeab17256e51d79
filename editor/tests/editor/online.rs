//! Hosting and joining by their widgets' labels, on loopback, and the Network tab.

use egui_kittest::{Harness, kittest::Queryable};
use nightjar::{NoTools, games::PaintballTools};
use nightjar_app::{Game, Host, Launch, Player, Program, Sight, View};
use nightjar_core::Seat;
use nightjar_defense::DefenseView;
use nightjar_net::{Client, Match, transport::Socket};
use nightjar_paintball::PaintballView;
use nightjar_paintball_rules::{
    Input, Paintball,
    online::{Online, client},
};
use nightjar_testkit::{Scratch, wait_for, wait_until};

use crate::rig::Rig;

/// A game's window with no screen.
struct Window(
    Harness<'static, Option<(Player, Host)>>,
    #[expect(dead_code, reason = "kept on disk")] Scratch,
);

impl Window {
    fn open<V: View>(name: &str, join: Option<String>) -> Self {
        let frame = |ui: &mut egui::Ui, opened: &mut Option<(Player, Host)>| {
            opened.iter_mut().for_each(|(player, host)| player.ui(ui, host));
        };
        let mut harness = Harness::builder().with_size([1280.0, 720.0]).build_ui_state(frame, None);
        let (disk, mut launch) = (Scratch::shipped(), Launch::default());
        (launch.name, launch.join) = (Some(name.into()), join);
        launch.listen = Some(([127, 0, 0, 1], 0).into());
        let mut host = Host::headless(None, disk.user_folders());
        host.dress(&harness.ctx);
        let player = Player::new(&[Game::of::<V>()], disk.open(), &launch, &harness.ctx, &mut host);
        *harness.state_mut() = Some((player, host));
        Self(harness, disk)
    }

    fn shows(&mut self, text: &str) -> bool {
        self.0.step();
        self.0.query_all_by_label_contains(text).next().is_some()
    }

    fn wait_for(&mut self, text: &str) {
        wait_until(text, || self.shows(text));
    }

    fn click(&mut self, label: &str) {
        self.wait_for(label);
        self.0.get_all_by_label(label).last().unwrap().click_accesskit();
        self.0.run_steps(3);
    }

    fn type_in(&mut self, label: &str, text: &str) {
        self.wait_for(label);
        self.0.get_all_by_label(label).last().unwrap().focus();
        self.0.run_steps(2);
        self.0.key_press_modifiers(egui::Modifiers::COMMAND, egui::Key::A);
        self.0.event(egui::Event::Text(text.into()));
        self.0.run_steps(3);
    }

    /// Whether Esc brings up the menu of a match in progress.
    fn is_in_match(&mut self) -> bool {
        self.0.key_press(egui::Key::Escape);
        self.0.run_steps(2);
        self.shows("The game goes on")
    }
}

fn url<T>(harness: &Harness<'_, T>) -> String {
    harness.get_by_label_contains("ws://127.0.0.1:").value().unwrap()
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

    host.click("Leave the room");
    host.wait_for("Friend, hard bots");
    host.click("Stop hosting");
    friend.wait_for("The host has stopped the server.");
    friend.click("Back");
    assert!(friend.shows("Play") && host.shows("Play"));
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
        socket.exchange(&mut friend, &mut |_, _| Input::Idle, &mut Vec::new());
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
        socket.exchange(&mut friend, &mut |_, _| Input::Idle, &mut Vec::new());
        snapshots(&friend) > before + 15
    });
}

#[test]
fn the_network_tab_plays_the_map_over_a_link_with_a_ghost_and_follows_edits() {
    fn seen(rig: &Rig) -> Option<Sight<'_, Paintball>> {
        rig.game::<PaintballTools>().1.stage()?.remote.as_ref()?.sight()
    }
    let disk = Scratch::shipped();
    let mut rig = Rig::of::<PaintballTools>(&disk);
    rig.click("Network");
    rig.click("Play over this link");
    rig.ui.run_steps(120);
    let sight = seen(&rig).unwrap();
    assert!(sight.state.players.len() == 3 && sight.state.players.iter().all(|it| !it.is_bot()));
    let feet = sight.state.player(Seat(0)).unwrap().avatar.body.feet;
    let ghost = &rig.game::<PaintballTools>().1.stage().unwrap().view.editing.lines;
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
