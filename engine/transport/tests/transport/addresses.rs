use nightjar_net::{Dial, protocol::ServerAddresses};
use nightjar_transport::{Address, server_url};

const KEY: &str = "00112233445566778899aabbccddeeff";

#[test]
fn typed_addresses_get_the_usual_port_and_path() {
    for (typed, url) in [
        (" localhost ", "ws://localhost:4000/fps"),
        ("127.0.0.1:5000", "ws://127.0.0.1:5000/fps"),
        ("[::1]", "ws://[::1]:4000/fps"),
        ("wss://localhost/", "wss://localhost/fps"),
        ("ws://localhost:81/game", "ws://localhost:81/game"),
    ] {
        assert_eq!(server_url(typed).unwrap(), url);
    }
    for typed in ["", "http://localhost", "two words", "localhost:99999", "ws://"] {
        assert!(server_url(typed).unwrap_err().0.contains("not a server's address"), "{typed}");
    }
}

#[test]
fn an_invite_keeps_its_key_however_it_is_typed_and_one_that_is_cut_is_refused() {
    let typed = format!(" WS://10.0.0.2:4000#{}\r\n", KEY.to_uppercase());
    assert_eq!(server_url(&typed).unwrap(), format!("ws://10.0.0.2:4000/fps#{KEY}"));
    for cut in ["", &KEY[..31], "z0112233445566778899aabbccddeeff"] {
        assert!(server_url(&format!("10.0.0.2#{cut}")).unwrap_err().0.contains("not whole"));
    }
}

#[test]
fn a_player_is_sent_on_by_a_way_that_is_checked_as_well_as_the_one_they_came_by() {
    let follow = |came_by: &str, offered: &[&str]| {
        let server = Dial::Other(ServerAddresses(offered.iter().map(|&it| it.into()).collect()));
        came_by.parse::<Address>().unwrap().following(&server).ok().map(|it| it.to_string())
    };
    let [plain, secure] = ["ws://pod:4001/fps", "wss://example.org/fps/1"];
    assert_eq!(follow("lobby", &[secure, plain]).unwrap(), plain);
    assert_eq!(follow("wss://example.org", &[plain, secure]).unwrap(), secure);
    assert_eq!(follow("wss://example.org", &[plain]), None);
    let forged = format!("{plain}#{}", "f".repeat(32));
    assert_eq!(follow(&format!("lobby#{KEY}"), &[&forged]).unwrap(), format!("{plain}#{KEY}"));
}
