//! The scores: a match's, on a key during it and by themselves after it, and a room's in its warm-up.

use std::cmp::Reverse;

use egui::{Color32, Ui};
use nightjar_app::theme::{self, MUTED, TEXT};
use nightjar_core::Word;
use nightjar_paintball_rules::{
    MAX_SEATS, Phase, Player, Winner,
    data::{Mode, PerTeam, Team},
    online::{Attendee, Evening},
};

use super::{
    Named, seconds,
    table::{Row, Table},
    team_value,
    text::{Run, sentence},
};
use crate::{Frame, words};

const TITLE_SIZE: f32 = 30.0;
const NOTE_SIZE: f32 = 15.0;

pub(super) fn show(ui: &Ui, frame: &Frame<'_>) {
    let table = match frame.state.evening.as_ref().filter(|_| frame.state.phase == Phase::WarmUp) {
        Some(evening) => of_evening(frame, evening),
        None => of_match(frame),
    };
    table.show(ui, frame.layout);
}

fn of_match(frame: &Frame<'_>) -> Table {
    let Frame { state, world, .. } = *frame;
    let mode = state.mode(world);
    let mut heading = vec![(TITLE_SIZE, title(frame))];
    if mode.has_teams() {
        let points = PerTeam::from_fn(|team| state.points(team, world));
        heading.push((22.0, of_teams(frame, words::POINTS, TEXT, points)));
    }
    heading.push((NOTE_SIZE, vec![(note(frame), MUTED)]));
    heading.extend(state.evening.as_ref().and_then(|evening| team_wins(frame, evening)));
    if frame.is_new_best {
        heading.push((17.0, sentence(frame, words::NEW_BEST, theme::GOOD, &[])));
    }

    let evening = state.evening.as_ref().filter(|evening| evening.matches > 0);
    let columns = [
        (mode == Mode::Lantern).then_some(words::CAPTURES),
        Some(words::KNOCKOUTS),
        Some(words::DOWNED),
        Some(words::ACCURACY),
        evening.map(|_| words::WINS),
    ];
    let numbers = |player: &Player| {
        let score = player.score;
        let percent = (100 * u64::from(score.hits)).checked_div(score.shots.into());
        let accuracy =
            percent.map(|percent| frame.words.fill(words::PERCENT, &[("percent", &percent)]));
        let wins = evening.and_then(|it| it.person(player.seat)).map(|it| it.wins.to_string());
        let counts = [score.captures, score.knockouts, score.outs].map(|it| Some(it.to_string()));
        let all = counts.into_iter().chain([accuracy, wins]).zip(columns);
        all.filter_map(|(number, column)| column.map(|_| number.unwrap_or("–".into()))).collect()
    };

    let mut players = state.ranked();
    let team_of = |player: &Player| state.team_of(player.seat, world);
    players.sort_by_key(|player| team_of(player) == Some(Team::Blue));
    let row = |(nth, player): (usize, &&Player)| {
        let Named { name, color, seat } = Named::of(player, frame);
        Row {
            name: if player.is_bot() {
                frame.words.fill(words::BOT, &[("name", &name)])
            } else {
                name
            },
            color,
            numbers: numbers(player),
            is_own: seat == frame.seat,
            begins_group: nth > 0 && team_of(players[nth - 1]) != team_of(player),
        }
    };
    let rows = players.iter().enumerate().map(row).collect();
    Table { heading, titles: titles(frame, columns.into_iter().flatten()), rows }
}

fn of_evening(frame: &Frame<'_>, evening: &Evening) -> Table {
    let mut heading = vec![
        (TITLE_SIZE, sentence(frame, words::EVENING, Color32::WHITE, &[])),
        (NOTE_SIZE, vec![(frame.words.count(words::MATCHES, evening.matches), MUTED)]),
    ];
    heading.extend(team_wins(frame, evening));
    // Those who have left are listed as far as there is room.
    let away = evening.people.iter().rev().filter(|person| person.seat.is_none());
    let mut people: Vec<_> = evening.present().chain(away).take(MAX_SEATS.into()).collect();
    people.sort_by_key(|person| Reverse((person.wins, person.captures, person.knockouts)));
    let row = |person: &Attendee| Row {
        name: match person.seat {
            Some(_) => person.name.clone(),
            None => frame.words.fill(words::AWAY, &[("name", &person.name)]),
        },
        color: person
            .seat
            .map_or(MUTED, |seat| theme::color(frame.state.color_of(seat, frame.world))),
        numbers: [person.wins, person.captures, person.knockouts].map(|it| it.to_string()).into(),
        is_own: person.seat == Some(frame.seat),
        begins_group: false,
    };
    let titles = titles(frame, [words::WINS, words::CAPTURES, words::KNOCKOUTS]);
    Table { heading, titles, rows: people.into_iter().map(row).collect() }
}

fn titles(frame: &Frame<'_>, columns: impl IntoIterator<Item = Word>) -> Vec<String> {
    [words::PLAYER]
        .into_iter()
        .chain(columns)
        .map(|word| frame.words.get(word).to_owned())
        .collect()
}

fn title(frame: &Frame<'_>) -> Vec<Run> {
    let Frame { state, world, .. } = *frame;
    if state.phase != Phase::Scoreboard {
        return vec![(world.map.title.clone(), Color32::WHITE)];
    }
    let (name, color, ours) = match state.winner(world) {
        None => return sentence(frame, words::DRAW, Color32::WHITE, &[]),
        Some(Winner::Team(team)) => {
            let (_, name, color) = team_value("", team, frame);
            let is_ours = state.team_of(frame.seat, world) == Some(team);
            (name.to_owned(), color, is_ours.then_some(words::YOUR_TEAM_WINS))
        }
        Some(Winner::Player(seat)) => {
            let Some(winner) = state.player(seat).map(|it| Named::of(it, frame)) else {
                return Vec::new();
            };
            (winner.name, winner.color, (seat == frame.seat).then_some(words::YOU_WIN))
        }
    };
    sentence(frame, ours.unwrap_or(words::WINNER), color, &[("name", &name, color)])
}

fn note(frame: &Frame<'_>) -> String {
    let Frame { state, world, .. } = *frame;
    if state.phase != Phase::Scoreboard {
        return frame.words.get(words::goal_of(state.mode(world))).to_owned();
    }
    let left = seconds(state.ticks_left(world), world);
    match state.evening.as_ref().and_then(|evening| evening.next_map.as_ref()) {
        Some(map) => frame.words.fill(words::NEXT_MAP, &[("map", map), ("seconds", &left)]),
        None => frame.words.fill(words::NEXT_MATCH, &[("seconds", &left)]),
    }
}

fn team_wins(frame: &Frame<'_>, evening: &Evening) -> Option<(f32, Vec<Run>)> {
    let wins = Some(evening.team_wins).filter(|wins| *wins != PerTeam::default())?;
    Some((NOTE_SIZE, of_teams(frame, words::TEAM_WINS, MUTED, wins)))
}

fn of_teams(frame: &Frame<'_>, word: Word, plain: Color32, points: PerTeam<u32>) -> Vec<Run> {
    let (red, blue) = (points.red.to_string(), points.blue.to_string());
    let values = [
        team_value("red", Team::Red, frame),
        team_value("blue", Team::Blue, frame),
        ("red_points", &red, Color32::WHITE),
        ("blue_points", &blue, Color32::WHITE),
    ];
    sentence(frame, word, plain, &values)
}
