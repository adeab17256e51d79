//! The way that an edit takes through the editor, with no window.

use std::{sync::Arc, time::Instant};

use anyhow::{Context, ensure};
use nightjar_core::{DataFile, Files, Seat, Session};
use nightjar_editor::{
    Documents, Validation,
    cli::{Choice, Start},
    viewport3d::EditableMap,
};
use nightjar_paintball::{Scenery, tools::PaintballTools};
use nightjar_paintball_rules::{Data, Input, Paintball, data::Map};
use nightjar_render::{Overlay3d, Scene};

use crate::bench::{crowded_map::fixed_props, quantile_ms};

/// The parts of the editor that a gesture passes through.
pub(super) struct EditPath {
    pub documents: Documents,
    validation: Validation<Data>,
    pub session: Session<Paintball>,
    scenery: Scenery,
    scene: Scene,
    map: String,
}

/// The medians of a gesture's steps and of the ticks between them, and the time of its end, which
/// writes the change into the file's bytes.
pub(super) struct Timing {
    pub step_ms: f64,
    pub tick_ms: f64,
    pub end_ms: f64,
}

impl EditPath {
    /// The default map in play, after `prepare`, which is also given the props' names.
    pub(super) fn open(
        files: &Files,
        prepare: impl FnOnce(&mut Map, &[&str]),
    ) -> anyhow::Result<Self> {
        let session = Start::<Paintball>::new(files, &Choice::default())?.session();
        let (map, mut documents) = (session.map().to_owned(), Documents::open::<Data>(files));
        let props = fixed_props(session.world());
        documents.edit(&map, "Prepare", |map| prepare(map, &props));
        let (validation, scenery, scene) = Default::default();
        Ok(Self { documents, validation, session, scenery, scene, map })
    }

    /// Brings everything up to date with the documents.
    pub(super) fn update(&mut self) -> anyhow::Result<Arc<EditableMap>> {
        self.validation.revalidate(&self.documents);
        self.session.change(
            self.validation
                .validator()
                .version_for(&self.map)
                .context("the map is not valid")?
                .clone(),
        );
        let world = self.session.world();
        self.scenery.update(&mut self.scene, world, &Overlay3d::default());
        std::hint::black_box(self.documents.tree(&Map::path(&self.map)));
        let map = EditableMap::of::<PaintballTools>(
            &self.documents,
            &self.map,
            Some(&self.session),
            None,
        );
        map.map(Arc::new).context("the map is gone")
    }

    pub(super) fn time(
        &mut self,
        count: u32,
        mut step: impl FnMut(&mut Documents, &str, &EditableMap, u32),
    ) -> anyhow::Result<Timing> {
        let (mut steps, mut ticks) = (Vec::new(), Vec::new());
        let before = self.documents.parsed().clone();
        self.documents.begin();
        for number in 0..count {
            let (editable, began) = (self.update()?, Instant::now());
            step(&mut self.documents, &self.map, &editable, number);
            drop(editable);
            self.update()?;
            steps.push(began.elapsed());

            let began = Instant::now();
            self.session.step(&[(Seat(0), Input::Idle)], &mut Vec::new());
            ticks.push(began.elapsed());
        }
        let began = Instant::now();
        self.documents.commit();
        self.update()?;
        let end_ms = began.elapsed().as_secs_f64() * 1e3;
        let played = self.session.data().parsed();
        let has_arrived = played.differences(self.documents.parsed()).is_empty();
        ensure!(
            has_arrived && !played.differences(&before).is_empty(),
            "the gesture did not reach the game"
        );
        Ok(Timing { step_ms: quantile_ms(&steps, 0.5), tick_ms: quantile_ms(&ticks, 0.5), end_ms })
    }
}
