use std::time::{Duration, Instant};

use nightjar_net::{
    Match, Phase,
    protocol::{MAX_SILENCE, RoomOptions},
};
use nightjar_testkit::{Scratch, shipped, wait_for, wait_until};

use crate::programs::{
    Guest, Process, play_until, seated, serve, server_command, status_for_page,
    three_play_and_see_the_map_change,
};

#[test]
fn three_players_see_a_saved_map_change() {
    let project = Scratch::shipped();
    let (server, address) = serve(&project.root(), project.home(), &[]);
    three_play_and_see_the_map_change(&address, &project, &server);
}

#[test]
fn it_runs_on_the_built_in_data_and_on_sigterm_tells_the_players_and_exits_cleanly() {
    let empty = tempfile::tempdir().unwrap();
    let (mut server, address) = serve(empty.path(), empty.path(), &[]);
    let mut guests = seated(&address, 1);
    assert!(server.log().contains("the built-in data"));
    server.signal("TERM");
    assert_eq!(guests[0].bad_news(), "The server is shutting down.");
    assert!(wait_for("the server to end", || server.ended()).success());
}

#[test]
fn its_built_in_data_has_the_models_that_a_guest_draws_the_map_with() {
    const LAMP: &str = "assets/paintball/models/lamp.glb";
    let empty = tempfile::tempdir().unwrap();
    let (_server, address) = serve(empty.path(), empty.path(), &[]);
    let guests = seated(&address, 1);
    let world = guests[0].client.game().and_then(Match::picture).unwrap().world;
    let sent = world.host_files.as_ref().unwrap();
    assert!(sent.get(LAMP).is_some() && sent.get(LAMP) == shipped().get(LAMP), "{sent:?}");
}

#[test]
fn flags_set_the_rooms_and_seats_and_a_full_one_says_so() {
    let empty = tempfile::tempdir().unwrap();
    let (_server, address) = serve(empty.path(), empty.path(), &["--rooms", "1", "--players", "8"]);
    let _guests = seated(&address, 8);
    let mut late = [Guest::new(&address, "late")];
    play_until(&mut late, "the lobby", |guest| matches!(guest.client.phase(), Phase::Lobby));
    late[0].client.join(1, "open sesame");
    assert_eq!(late[0].bad_news(), "Room 1 is full.");
    late[0].client.create(RoomOptions::default());
    assert!(late[0].bad_news().starts_with("The server is full"));
}

#[test]
fn data_that_is_broken_at_launch_is_reported_and_served_once_fixed() {
    const RULES: &str = "assets/paintball/rules.toml";
    let project = Scratch::shipped();
    project.replace(RULES, "hp = 100", "hp = -1");
    let (server, address) = serve(&project.root(), project.home(), &[]);
    assert!(server.log().contains(&format!("{RULES}:")), "{}", server.log());
    let mut early = [Guest::new(&address, "early")];
    play_until(&mut early, "the lobby", |guest| matches!(guest.client.phase(), Phase::Lobby));
    early[0].client.create(RoomOptions::default());
    assert!(early[0].bad_news().contains(RULES));

    project.replace(RULES, "hp = -1", "hp = 100");
    wait_until("the reload", || server.log().contains("reloaded"));
    seated(&address, 1);
}

#[test]
fn a_usage_error_exits_with_2_and_a_missing_project_with_1() {
    let empty = tempfile::tempdir().unwrap();
    let run = |arguments: [&str; 2]| {
        let mut command = server_command(empty.path());
        let output = command.args(["--listen", "127.0.0.1:0"]).args(arguments).output().unwrap();
        (output.status.code().unwrap(), String::from_utf8(output.stderr).unwrap())
    };
    assert!(matches!(run(["--players", "9"]), (2, words) if words.contains("2..=8")));
    assert!(matches!(run(["--project", "nowhere"]), (1, words) if words.contains("nowhere")));
}

#[test]
fn it_listens_on_loopback_unless_told_otherwise() {
    let help = server_command(&std::env::temp_dir()).arg("--help").output().unwrap().stdout;
    assert!(String::from_utf8(help).unwrap().contains("127.0.0.1:4000]"));
}

#[test]
fn it_serves_on_when_its_terminal_is_closed_and_its_log_cannot_be_written() {
    let empty = tempfile::tempdir().unwrap();
    let (mut server, line) =
        Process::start_unread(server_command(empty.path()).args(["--listen", "127.0.0.1:0"]));
    let address = line.split_once("ws://").unwrap().1.split_once("/fps").unwrap().0;
    seated(address, 2);
    server.signal("HUP");
    let mut late = [Guest::new(address, "late")];
    play_until(&mut late, "the lobby", |guest| matches!(guest.client.phase(), Phase::Lobby));
    assert!(server.ended().is_none());
}

#[test]
fn a_web_page_gets_the_socket_only_if_its_origin_was_allowed() {
    let empty = tempfile::tempdir().unwrap();
    let (_closed, address) = serve(empty.path(), empty.path(), &[]);
    assert_eq!(status_for_page(&address, "https://example.org"), "403");
    let (_open, address) =
        serve(empty.path(), empty.path(), &["--allow-origin", "https://Example.org:443/play"]);
    let pages =
        ["https://example.org", "http://example.org", "https://example.org.example.com", "null"];
    assert_eq!(pages.map(|page| status_for_page(&address, page)), ["101", "403", "403", "403"]);
}

#[test]
fn the_players_of_a_server_that_was_paused_are_not_blamed_and_play_on() {
    let empty = tempfile::tempdir().unwrap();
    let (server, address) = serve(empty.path(), empty.path(), &[]);
    let mut guests = seated(&address, 1);
    server.signal("STOP");
    let paused = Instant::now();
    play_until(&mut guests, "the pause", |_| {
        paused.elapsed() > MAX_SILENCE + Duration::from_secs(2)
    });
    let before = guests[0].shots();
    server.signal("CONT");
    play_until(&mut guests, "more shots", |guest| guest.shots() > before + 10);
}

#[test]
fn a_key_file_keeps_the_invite_across_restarts_and_with_none_it_changes() {
    let empty = tempfile::tempdir().unwrap();
    let kept: &[&str] = &["--key", "server.pem"];
    let keys = [kept, kept, &[], &[]].map(|flags| serve(empty.path(), empty.path(), flags).0.key());
    assert!(keys[0] == keys[1] && keys[1] != keys[2] && keys[2] != keys[3], "{keys:?}");
}

#[test]
fn the_probe_succeeds_while_the_server_runs() {
    let empty = tempfile::tempdir().unwrap();
    let (server, address) = serve(empty.path(), empty.path(), &[]);
    let probe =
        || server_command(empty.path()).args(["--probe", "--listen", &address]).output().unwrap();
    wait_until("health", || probe().status.success());
    drop(server);
    assert_eq!(probe().status.code(), Some(1));
}

#[test]
fn a_broken_map_is_refused_by_name_and_stops_no_room_on_another() {
    let project = Scratch::shipped();
    project.write("assets/paintball/maps/draft.toml", "");
    let (_server, address) = serve(&project.root(), project.home(), &[]);
    let _guests = seated(&address, 1);
    let mut other = [Guest::new(&address, "other")];
    play_until(&mut other, "the lobby", |guest| matches!(guest.client.phase(), Phase::Lobby));
    other[0].client.create(RoomOptions { map: "draft".into(), ..RoomOptions::default() });
    let reason = other[0].bad_news();
    assert!(reason.contains("draft.toml"), "{reason}");
}
