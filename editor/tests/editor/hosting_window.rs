//! A real window hosts Cluster Defense on loopback, for a partner that the test plays.

use glam::vec2;
use image::RgbaImage;
use nightjar_app::View;
use nightjar_core::Files;
use nightjar_defense::{Defense, DefenseView, Input, Pointer};
use nightjar_net::{Client, Match, Status, lockstep::Lockstep, transport::Socket};
use nightjar_testkit::{Desktop, Scratch, wait_for, wait_until};

const WIDTH: u32 = 800;

/// The row of the main button, if one crosses column `x`.
fn main_button(picture: &RgbaImage, x: u32) -> Option<i32> {
    let is_accent = |y: &u32| picture.get_pixel(x, *y).0 == DefenseView::ACCENT.0;
    let rows: Vec<_> = (0..picture.height()).filter(is_accent).collect();
    (picture.width() == WIDTH && rows.len() > 30).then(|| rows[rows.len() / 2] as i32)
}

fn pink_pixels(picture: &RgbaImage) -> usize {
    let is_pink =
        |[red, green, blue, _]: [u8; 4]| red > 240 && blue > 190 && (120..190).contains(&green);
    picture.pixels().filter(|pixel| is_pink(pixel.0)).count()
}

#[test]
fn each_sees_the_others_cursor_and_the_partner_plays_on_while_the_window_is_hidden() {
    let (disk, desktop) = (Scratch::shipped(), Desktop::start(1400, 900));
    let arguments = ["play", "defense", "--listen", "127.0.0.1:0"];
    let window = desktop.run(env!("CARGO_BIN_EXE_nightjar"), &arguments, &disk);
    window.resize(WIDTH, 600);
    let button_at = |x, not: i32| {
        wait_for("a button", || main_button(&window.picture(), x).filter(|y| *y != not))
    };
    window.click([134, button_at(100, 0) + 47]);
    let start_hosting = button_at(600, 0);
    window.click([600, start_hosting]);
    let url = wait_for("the address", || {
        Some(window.log().split_once("hosting at ")?.1.lines().next()?.to_owned())
    });
    window.click([600, button_at(600, start_hosting)]);

    let enter =
        |seat, map: &str| Box::new(Lockstep::<Defense>::new(seat, &Files::default(), map, 0));
    let (mut socket, mut client) =
        (Socket::connect(&url), Client::new("defense", "Partner", enter));
    let mut play_until = |what, holds: &mut dyn FnMut(&Lockstep<Defense>) -> bool| {
        wait_until(what, || {
            let input = Input { pointer: Some(Pointer::at(vec2(8.0, 4.0))), commands: Vec::new() };
            socket.exchange(&mut client, &mut |_, _| input.clone(), &mut Vec::new());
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
    window.click([600, button_at(600, 0)]);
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
