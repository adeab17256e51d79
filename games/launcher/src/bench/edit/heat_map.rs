//! The last line of `nightjar bench edit`: how long Night Paintball's Balance takes to show a heat map.

use std::time::Instant;

use anyhow::Context;
use nightjar_core::{Files, Parsed, Progress};
use nightjar_editor::cli::{Choice, Start};
use nightjar_paintball::tools::BotGames;
use nightjar_paintball_rules::{Data, Paintball};
use serde_json::{Value, json};

/// Times all that Balance's thread does after an edit to the default map, up to the first tiles:
/// checking the files, building the world, and ten minutes of play on floors that nothing has probed.
pub(super) fn report(files: &Files, text: &mut String, json: &mut Value) -> anyhow::Result<()> {
    let map = Start::<Paintball>::new(files, &Choice::default())?.map;
    let (parsed, began) = (Parsed::read::<Data>(files), Instant::now());
    let mut games = BotGames::new(&parsed, &map).context("the map is not valid")?;
    std::hint::black_box(games.play_next(&Progress::default()).context("cancelled")?);
    let ms = began.elapsed().as_secs_f64() * 1e3;
    *text += &format!("\nFirst heat map of ten minutes' play: {ms:.0} ms");
    json["heat_map_ms"] = json!(ms);
    Ok(())
}
