//! A real window hosts Cluster Defense on loopback, for a partner that the test plays.

use glam::vec2;
use image::RgbaImage;
use nightjar_app::View;
use nightjar_core::Files;
use nightjar_defense::{Defense, DefenseView, Input, Pointer};
use nightjar_net::{Client, Match, Status, lockstep::Lockstep};
use nightjar_testkit::{Desktop, Running, Scratch, wait_for, wait_until};
use nightjar_transport::Socket;

/// The row of the main button, if one crosses column `x`.
fn main_button(picture: &RgbaImage, x: u32) -> Option<i32> {
    let is_accent = |y: &u32| picture.get_pixel(x, *y).0 == DefenseView::ACCENT.0;
    let rows: Vec<_> = (0..picture.height()).filter(is_accent).collect();
    (rows.len() > 30).then(|| rows[rows.len() / 2] as i32)
}

/// The main button's row, once it is the same in three pictures. A new page takes a frame or two to
/// settle, and the last page's button is in the row `not`.
fn settled_button(window: &Running<'_>, x: u32, not: Option<i32>) -> i32 {
    let mut rows = Vec::new();
    wait_for("a button", || {
        rows.push(main_button(&window.picture(), x));
        let [first, second, third] = *rows.last_chunk()?;
        third.filter(|_| first == second && second == third && third != not)
    })
}

fn pink_pixels(picture: &RgbaImage) -> usize {
    let is_pink =
        |[red, green, blue, _]: [u8; 4]| red > 240 && blue > 190 && (120..190).contains(&green);
    picture.pixels().filter(|pixel| is_pink(pixel.0)).count()
}

#[test]
fn each_sees_the_others_cursor_and_the_partner_plays_on_while_the_window_is_hidden() {
    // The window that fits this screen is 800 by 600.
    let (disk, desktop) = (Scratch::shipped(), Desktop::start(816, 696));
    let arguments = ["play", "defense", "--listen", "127.0.0.1:0"];
    let window = desktop.run(env!("CARGO_BIN_EXE_nightjar"), &arguments, &disk);
    let button_at = |x, not| settled_button(&window, x, not);
    window.click([134, button_at(100, None) + 47]);
    let start_hosting = button_at(600, None);
    window.click([600, start_hosting]);
    let url = wait_for("the address", || {
        Some(window.log().split_once("hosting at ")?.1.lines().next()?.to_owned())
    });
    let create_room = button_at(600, Some(start_hosting));
    window.click([600, create_room]);

    let enter =
        |seat, map: &str| Box::new(Lockstep::<Defense>::new(seat, &Files::default(), map, 0));
    let (mut socket, mut client) =
        (Socket::connect(&url), Client::new("defense", "Partner", enter));
    let mut play_until = |what, holds: &mut dyn FnMut(&Lockstep<Defense>) -> bool| {
        wait_until(what, || {
            let input = Input { pointer: Some(Pointer::at(vec2(8.0, 4.0))), commands: Vec::new() };
            client.exchange(&mut socket, &mut |_, _| input.clone(), &mut Vec::new());
            if !client.lobby().rooms.is_empty() {
                client.join(1, "");
            }
            client.game_mut().is_some_and(|game| {
                game.set_ready(true);
                holds(game)
            })
        });
    };
    play_until("the host's files", &mut |game| matches!(game.status(), Status::Gathering { .. }));
    window.click([600, button_at(600, Some(create_room))]);
    play_until("the game", &mut |game| game.tick() > 0);
    window.point([300, 300]);
    play_until("the host's cursor", &mut |game| {
        game.picture().unwrap().current.cursors[0].is_some()
    });
    play_until("the partner's cursor", &mut |_| pink_pixels(&window.picture()) > 20);

    desktop.xdotool(&["windowminimize", "--sync", window.id()]);
    let mut hidden_at = None;
    play_until("more ticks", &mut |game| {
        game.agreed() > *hidden_at.get_or_insert(game.tick()) + 90
    });
}
