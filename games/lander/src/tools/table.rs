//! The balance table, for a terminal and for a spreadsheet.

use nightjar_editor::{cli::Report, sheet::Sheet};
use serde::Serialize;

use crate::rules::balance::{Results, Row};

/// A docking rate, as tables show it.
pub(super) fn percent(results: &Results) -> i64 {
    (100.0 * results.docking_rate()).round() as i64
}

/// A mean score, as tables show it.
pub(super) fn mean_score(results: &Results) -> String {
    results.mean_score.map_or("-".into(), |score| format!("{score:.0}"))
}

/// A line for each stage and pilot.
pub(super) fn sheet(rows: &[Row]) -> Sheet {
    #[derive(Serialize)]
    struct Line<'a> {
        stage: &'a str,
        title: &'a str,
        #[serde(flatten)]
        results: &'a Results,
        docked_percent: i64,
    }
    Sheet::of(rows.iter().flat_map(|row| {
        let (stage, title) = (&*row.stage, &*row.title);
        row.all().map(move |results| Line {
            stage,
            title,
            results,
            docked_percent: percent(results),
        })
    }))
}

pub(super) fn report(rows: &[Row]) -> Report {
    let widest = |heading: &str, words: &mut dyn Iterator<Item = &String>| {
        words.map(|it| it.chars().count()).fold(heading.len(), usize::max)
    };
    let stages = widest("Stage", &mut rows.iter().map(|row| &row.stage));
    let pilots = widest("Pilot", &mut rows.iter().flat_map(Row::all).map(|it| &it.pilot));
    let mut text = format!(
        "{:stages$}  {:pilots$}  Docked  Mean score  Hit a rival  Other crash  Out of time  Ran dry  Title\n",
        "Stage", "Pilot"
    );
    for row in rows {
        for (place, results) in row.all().enumerate() {
            let Results { pilot, hit_rival, hit_other, out_of_time, ran_dry, .. } = results;
            let (stage, title) = if place == 0 { (&*row.stage, &*row.title) } else { ("", "") };
            let (rate, score) = (percent(results), mean_score(results));
            let line = format!(
                "{stage:stages$}  {pilot:pilots$}  {rate:5}%  {score:>10}  {hit_rival:11}  {hit_other:11}  {out_of_time:11}  {ran_dry:7}  {title}"
            );
            text += line.trim_end();
            text.push('\n');
        }
    }
    let flights = rows.first().map_or(0, |row| row.autopilot.flights);
    text += &format!("Each pilot's first try on each stage, over {flights} seeds.");
    Report::new(text, serde_json::json!({ "stages": rows })).with_sheet(sheet(rows))
}
