//! How a game's window follows its data: what is applied, and what is said of the rest.

use nightjar_core::{
    Files, GameData, MapInfo, Problem, Rules, Severity, internal::PresentationFiles,
};

use super::{GameScreens, Screen};
use crate::{Platform, View};

impl<V: View> GameScreens<V> {
    /// Takes changed files, and returns the paths of those that have been applied.
    pub(super) fn take_files(&mut self, files: &Files, platform: &Platform) -> Vec<String> {
        let reload = self.loader.update(files);
        if reload.is_some() {
            self.take_data(platform);
        }
        // Guests are also sent textures, which are no part of the data.
        self.files = files.clone();
        if let Some((online, runner)) = self.online.as_mut().zip(self.runner.as_mut()) {
            online.reload(files, runner);
        }
        let Some(reload) = reload else { return Vec::new() };
        self.unapplied.extend(reload.changed);
        if self.is_in_play() && !reload.version.can_play(&self.chosen) {
            return Vec::new();
        }
        std::mem::take(&mut self.unapplied).into_iter().collect()
    }

    pub(super) fn take_data(&mut self, platform: &Platform) {
        let Some(version) = self.loader.version().cloned() else { return };
        self.maps = V::Rules::maps(&version);
        let mut menu_map = self.launch.menu_map.clone().unwrap_or_default();
        if let Some(info) = V::Rules::unlisted_map(&version, &menu_map) {
            menu_map.clone_from(&info.name);
            if !self.is_listed(&info.name) {
                self.maps.insert(0, info);
            }
        }
        if let Some(runner) = &mut self.runner {
            let changed = runner.session.guarded(|session| session.change(version));
            let is_taken = changed == Ok(true);
            runner.panic = changed.err();
            let is_taken = is_taken && self.has_chosen();
            if !is_taken && !self.is_in_play() {
                self.start(&self.chosen.clone(), Screen::Title, platform);
            }
            return;
        }
        // The map that was asked for is waited for, and no other is played in its place.
        if self.launch.map.as_ref().is_some_and(|wanted| !version.can_play(wanted)) {
            return;
        }
        match self.launch.map.take().filter(|wanted| self.has_map(wanted)) {
            Some(map) => self.start(&map, Screen::Playing, platform),
            None => self.start(&menu_map, self.screen, platform),
        }
    }

    /// Whether the data has `map`, valid or not. The menu need not list it.
    pub(super) fn has_map(&self, map: &str) -> bool {
        self.is_listed(map)
            || self.loader.version().is_some_and(|data| data.has_map::<V::Rules>(map))
    }

    fn is_listed(&self, map: &str) -> bool {
        MapInfo::find(&self.maps, map).is_some()
    }

    /// The maps of the menu that can be played.
    pub(super) fn valid_maps(&self) -> Vec<MapInfo> {
        let is_valid = |info: &&MapInfo| self.loader.validator().version_for(&info.name).is_some();
        self.maps.iter().filter(is_valid).cloned().collect()
    }

    /// The data's errors. One that is no concern of the chosen map is only a warning here.
    pub(super) fn shown_problems(&self) -> Vec<Problem> {
        let own = self.loader.errors_for(&self.chosen);
        // A map that no menu lists goes on through others.
        let is_any_own = !self.is_listed(&self.chosen);
        let weighed = |error: &Problem| {
            let mut problem = error.clone();
            if !is_any_own && !own.contains(error) {
                problem.severity = Severity::Warning;
            }
            problem
        };
        let problems = self.loader.problems();
        let mut shown: Vec<_> = problems.iter().filter(|it| it.is_error()).map(weighed).collect();
        // Whoever types in this file beside the game would otherwise see a slip do nothing.
        let words = PresentationFiles::<<V::Rules as Rules>::Data>::WORDS;
        shown.extend(problems.iter().filter(|it| !it.is_error() && it.file == words).cloned());
        shown.sort_by_key(|problem| problem.severity);
        let folder = format!("assets/{}", <V::Rules as Rules>::Data::NAME);
        shown.extend(self.runs.trouble().map(|trouble| Problem::warning("runs", trouble)));
        let panic = self.runner.as_ref().and_then(|runner| runner.panic.as_ref());
        if let Some(panic) = panic.filter(|_| self.screen != Screen::Paused) {
            shown.push(Problem::error(&folder, format!("the game {panic}")));
        }
        if self.runner.is_some() && !self.has_map(&self.chosen) {
            let message =
                format!("the map {:?} is gone, so this game goes on as it last was", self.chosen);
            shown.push(Problem::warning(folder, message));
        }
        shown
    }
}
