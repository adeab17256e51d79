//! Every problem in a project: what `check` prints, and `export` goes by.

use std::collections::BTreeSet;

use nightjar_app::{
    View,
    internal::{file_kinds, font_problems, icon_problem},
};
use nightjar_core::{
    Branding, Files, Loader, Problem, Problems, ProjectId, Rules,
    internal::{MANIFEST, Review, Usage, format_problem},
    names,
};

use crate::GameEntry;

/// What one game makes of a project's files, by their paths on disk.
#[derive(Default)]
pub(crate) struct GameAudit {
    pub problems: Vec<Problem>,
    /// The files that it reads.
    pub used: BTreeSet<String>,
    /// Those that it cannot use, for an error there or in a file that they use.
    pub broken: BTreeSet<String>,
    /// The maps of its menu.
    pub maps: Vec<String>,
    /// Those of them that cannot be played.
    pub broken_maps: Vec<String>,
}

impl GameAudit {
    /// Runs all of the checks of the game `V`, the slow ones included.
    pub(crate) fn of<V: View>(files: &Files) -> Self {
        let loader = Loader::<<V::Rules as Rules>::Data>::of_kinds(file_kinds::<V>(), files);
        let mut audit = Self { problems: loader.problems().to_vec(), ..Self::default() };
        let Some(data) = loader.version() else { return audit };
        audit.maps = V::Rules::maps(data).into_iter().map(|map| map.name).collect();
        audit.broken_maps = audit.maps.iter().filter(|map| !data.can_play(map)).cloned().collect();
        let files = loader.files();
        let mut review = Review::default();
        review.update(data);
        let usage = Usage::of(data, files);
        let found = review.problems().cloned().chain(usage.problems);
        audit.problems.extend(found.map(|problem| problem.as_on_disk(files)));
        for path in &usage.used {
            audit.used.insert(files.on_disk(path).to_owned());
            if data.is_broken(path) {
                audit.broken.insert(files.on_disk(path).to_owned());
            }
        }
        audit
    }
}

/// Every problem in `files`, which `games` are played from, with its line. Errors come first.
/// `audits` are what those games make of them, and `known` are all that the program has.
pub(crate) fn problems(
    files: &Files,
    games: &[GameEntry],
    known: &[GameEntry],
    audits: impl IntoIterator<Item = GameAudit>,
) -> Problems {
    let (mut found, mut used) = (Vec::new(), BTreeSet::new());
    for audit in audits {
        found.extend(audit.problems);
        used.extend(audit.used);
    }
    if games.is_empty() {
        found.push(Problem::error("assets", "this folder holds no game's files"));
    }
    // Each game has reported this one.
    let manifest = format_problem(files);
    found.retain(|problem| Some(problem) != manifest.as_ref());
    found.extend(manifest);
    found.extend(ProjectId::read(files).err().map(|problem| *problem));
    found.extend(Branding::problems(files, &Vec::from_iter(known.iter().map(GameEntry::name))));
    found.extend(games.iter().filter_map(|game| icon_problem(game.name(), files)));
    found.extend(font_problems(files));
    found.extend(strays(files, games, &used));
    for icon in misplaced_icons(files, games, &used) {
        found.retain(|problem| problem.file != icon.file);
        found.push(icon);
    }

    let media = nightjar_render::internal::check(files)
        .into_iter()
        .chain(nightjar_audio::internal::check(files));
    let refused =
        files.entries().filter_map(|(path, bytes)| Some(Problem::warning(path, bytes.err()?)));
    for problem in media.chain(refused) {
        let refusal = files.refusal(&problem.file);
        let tells_of_it = |known: &Problem| {
            known.says_the_same(&problem)
                || known.file == problem.file
                    && refusal.is_some_and(|it| known.message.contains(it))
        };
        if !found.iter().any(tells_of_it) {
            found.push(problem);
        }
    }
    let mut problems: Problems = found.into_iter().collect();
    problems.locate(files);
    problems
}

/// A warning for each picture that is called `icon`, and that nothing uses.
fn misplaced_icons(files: &Files, games: &[GameEntry], used: &BTreeSet<String>) -> Vec<Problem> {
    let places: Vec<_> = games.iter().map(|game| Branding::icon_path(game.name())).collect();
    let is_misplaced = |path: &&str| {
        let name = names::file_name(path).to_lowercase();
        matches!(name.strip_prefix("icon."), Some("png" | "jpg" | "jpeg" | "ico" | "svg"))
            && !used.contains(*path)
            && places.iter().all(|place| files.find(place) != Some(path))
    };
    let message = format!("nothing uses this file: a game's icon is {}", places.join(" or "));
    let paths = files.paths().chain(files.unread()).filter(is_misplaced);
    paths.map(|path| Problem::warning(path, &message)).collect()
}

/// A warning for each file that is in no game's folder, and that nothing uses.
fn strays(files: &Files, games: &[GameEntry], used: &BTreeSet<String>) -> Vec<Problem> {
    let own = [MANIFEST, ProjectId::PATH].map(|path| files.find(path));
    let is_stray = |path: &&str| {
        games.iter().all(|game| !game.owns(path))
            && !used.contains(*path)
            && !own.contains(&Some(path))
            && !names::is_credits(path)
            && !names::is_font(path)
    };
    let folders: Vec<_> = games.iter().map(|game| format!("assets/{}", game.name())).collect();
    let warn = |path: &str| match path.starts_with("assets") {
        true if games.is_empty() => Problem::warning(path, "nothing uses this file"),
        true => Problem::warning(
            path,
            format!("nothing uses this file: games read only {}", folders.join(", ")),
        ),
        false => Problem::warning(path, "nothing uses this file: a shader's name ends in .wgsl"),
    };
    let in_assets = files.paths().filter(|path| path.starts_with("assets/"));
    in_assets.chain(files.unread()).filter(is_stray).map(warn).collect()
}
