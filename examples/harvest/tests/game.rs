//! The game's own tests. They need no window, and fail if any data file has an error.

use nightjar_core::{Project, Rules, Seat, Session, load};

type Game = <harvest::view::HarvestView as nightjar_app::View>::Rules;

/// Two minutes of the bot on each map.
fn played() -> Vec<Session<Game>> {
    let project = Project::open(".".as_ref()).expect("the project's folder");
    let data = load::<<Game as Rules>::Data>(project.files()).unwrap_or_else(|it| panic!("{it}"));
    let start = |map: &str| Session::<Game>::new(data.clone(), map, 1).expect("a listed map");
    let play = |mut session: Session<Game>| {
        for _ in 0..120 * Game::tick_rate(session.world()) {
            let input = Game::bot(session.state(), session.world());
            session.step(&[(Seat(0), input)], &mut Vec::new());
        }
        session
    };
    Game::maps(&data).iter().map(|map| play(start(&map.name))).collect()
}

#[test]
fn the_bot_scores_on_every_map() {
    assert!(played().iter().all(|session| session.score() > Some(0)));
}

#[test]
fn the_same_inputs_give_the_same_game_so_that_rewinding_works() {
    assert!(played().iter().map(Session::hash).eq(played().iter().map(Session::hash)));
}
