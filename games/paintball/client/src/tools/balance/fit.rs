//! Balance's bots, as Fit plays them.

use nightjar_editor::fit::{FitOptions, Measures, Runs, Target, Trial};
use nightjar_paintball_rules::{
    Paintball, Phase, Setup, State, Tally, Winner,
    data::{Mode, Team},
};

/// Fit's choice of bots is one of modes. `None` follows the rules.
const MODES: [(&str, Option<Mode>); 4] = [
    ("The map's mode", None),
    ("Free-for-all", Some(Mode::FreeForAll)),
    ("Teams", Some(Mode::Teams)),
    ("Capture the Lantern", Some(Mode::Lantern)),
];

pub(in crate::tools) const OPTIONS: FitOptions<Paintball> = FitOptions {
    bots: |_| MODES.map(|(name, _)| name.to_owned()).into(),
    play,
    seeds: 12,
    target: Some(Target { measure: "knockouts", value: 30.0, within: 3.0 }),
    summary: Some(summary),
};

/// Plays one match to its end.
fn play(trial: &Trial<'_, Paintball>) -> Option<Measures> {
    let world = trial.world;
    let mode = MODES.iter().find(|(name, _)| *name == trial.bot).and_then(|&(_, mode)| mode);
    let mut state = State::new(world, trial.seed, Setup { mode, ..Setup::default() });
    let (mut tally, mut events) = (Tally::default(), Vec::new());
    while state.phase == Phase::Fight {
        if trial.progress.is_cancelled() {
            return None;
        }
        events.clear();
        state.step(world, &[], &mut events);
        tally.note(&state, world, &events);
    }
    let mut measures = vec![
        ("knockouts", tally.knockouts as f64),
        ("shots", tally.shots as f64),
        ("accuracy_percent", 100.0 * tally.hits as f64 / tally.shots.max(1) as f64),
    ];
    measures.extend(tally.captures.map(|it| ("captures", (it.red + it.blue) as f64)));
    // A draw says nothing of which side the map favours.
    if let Some(Winner::Team(team)) = state.winner(world) {
        measures.push(("red_wins_percent", if team == Team::Red { 100.0 } else { 0.0 }));
    }
    Some(measures)
}

fn summary(runs: &Runs) -> String {
    let mean = |key| Some(format!("{:.1} {key}", runs.mean(key)?));
    let means: Vec<_> = ["knockouts", "captures"].into_iter().filter_map(mean).collect();
    format!("{} a match", means.join(" and "))
}
