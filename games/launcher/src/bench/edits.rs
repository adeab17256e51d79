//! The edits that a benchmark makes in the course of a long run.

use anyhow::Context;
use nightjar_core::{FieldPath, Files, Loader, Rng, Rules, Session, Step};
use rand::{RngExt, seq::IndexedRandom};
use serde_json::Value;

const MOST_TRIES_AT_AN_EDIT: u32 = 1000;

/// Reloads `files` with one number, in the map's file or one that every map shares, a little changed.
pub(super) fn nudge_a_number<R: Rules>(
    session: &mut Session<R>,
    loader: &mut Loader<R::Data>,
    files: &Files,
    rng: &mut Rng,
) -> anyhow::Result<()> {
    let original = nightjar_core::Parsed::read::<R::Data>(files);
    let is_played = |path: &&str| {
        original
            .kind(path)
            .and_then(|kind| kind.name(path))
            .is_some_and(|name| ["", session.map()].contains(&name))
    };
    let paths: Vec<_> = original.paths().filter(is_played).collect();
    let nudged = |_| {
        let (path, mut parsed, mut files) = (*paths.choose(rng)?, original.clone(), files.clone());
        let mut tree = parsed.tree(path)?;
        let place = random_value(&tree, rng)?.place(&mut tree)?;
        *place = (place.as_f64().filter(|_| place.is_f64())? * rng.random_range(0.98..1.02)).into();
        parsed.put_tree(path, &tree);
        files.insert(path, parsed.encode(path, Some(files.get(path)?))?);
        loader.update(&files)
    };
    let reload =
        (0..MOST_TRIES_AT_AN_EDIT).find_map(nudged).context("the game has no number to edit")?;
    session.change(reload.version);
    Ok(())
}

fn random_value(tree: &Value, rng: &mut Rng) -> Option<FieldPath> {
    let mut path = FieldPath::default();
    loop {
        let steps: Vec<Step> = match path.get(tree)? {
            Value::Object(table) => table.keys().map(|key| key.as_str().into()).collect(),
            Value::Array(items) => (0..items.len()).map(Step::from).collect(),
            _ => return Some(path),
        };
        path.0.push(steps.choose(rng)?.clone());
    }
}
