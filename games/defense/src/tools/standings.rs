//! How the good bot does on each map of the campaigns, with all of its towers and without each.

use std::{collections::BTreeMap, sync::Arc};

use egui::Ui;
use nightjar_core::{Progress, Rules};
use nightjar_editor::{Documents, balance::Balance, cli::FIRST_SEED};

use super::bots::{self, Record};
use crate::{Data, Defense, Plan, World, balance::SEEDS};

/// For each map's name, the record of each plan.
type Records = BTreeMap<String, Vec<(Plan, Record)>>;

#[derive(Default)]
pub(super) struct Standings {
    whole: Balance<Records>,
    /// These take several times as long, so they wait for the others.
    denied: Balance<Records>,
    /// Whether `whole` is of the current values.
    pub is_fresh: bool,
    /// `denied`, while it is.
    without: Option<Arc<Records>>,
}

impl Standings {
    /// Keeps the games in step with the edits, and adds a progress bar to `ui`.
    pub(super) fn update(&mut self, ui: &mut Ui, documents: &Documents) {
        let whole = |data: &Data, _: &str, progress: &Progress| {
            play(data, progress, |_| vec![Plan::good()])
        };
        let denied = |data: &Data, _: &str, progress: &Progress| {
            play(data, progress, |world| {
                world.towers().map(|it| Plan::good().without(&it.name)).collect()
            })
        };
        // They cover every campaign, so opening another map starts nothing again.
        self.is_fresh = self.whole.update(ui, documents, "", whole);
        if !self.is_fresh {
            self.denied = Balance::default();
        }
        let is_done = self.is_fresh && self.denied.update(ui, documents, "", denied);
        self.without = self.denied.latest().filter(|_| is_done);
    }

    /// With all the towers of `map`.
    pub(super) fn record(&self, map: &str) -> Option<Record> {
        Some(self.whole.latest()?.get(map)?.first()?.1.clone())
    }

    /// The name of each kind of tower on `map`, with the record of the bot that is denied it.
    pub(super) fn without(&self, map: &str) -> impl Iterator<Item = (&str, &Record)> {
        let plans =
            self.without.as_ref().and_then(|records| records.get(map)).into_iter().flatten();
        plans.filter_map(|(plan, record)| Some((plan.denied.first()?.as_str(), record)))
    }
}

fn play(data: &Data, progress: &Progress, plans: fn(&World) -> Vec<Plan>) -> Option<Records> {
    let maps = data.campaigns.values().flat_map(|it| &it.maps).filter_map(|it| data.map_called(it));
    let worlds: Vec<_> = maps.filter_map(|map| Some((map, Defense::build(data, map)?))).collect();
    progress.set_total(worlds.iter().map(|(_, world)| plans(world).len() as u64).sum());
    let of_map = |(map, world): &(&str, World)| {
        let record = |plan| {
            let runs = bots::play_to_win(world, &plan, FIRST_SEED, SEEDS, progress)?;
            progress.advance();
            Some((plan, Record::of(&runs)))
        };
        Some(((*map).to_owned(), plans(world).into_iter().map(record).collect::<Option<_>>()?))
    };
    worlds.iter().map(of_map).collect()
}
