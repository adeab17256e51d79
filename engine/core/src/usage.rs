//! Holding a game's folder against what the game uses: what it lacks, and what it passes over.

use std::collections::BTreeSet;

use crate::{
    Branding, FileKind, Files, GameData, Parsed, Problem, Version,
    data::{is_in_folder_of, name_in},
    media, names,
    presentation::PresentationFiles,
    sound_levels::SoundLevels,
};

/// Longer paths are compared by their start alone.
const MAX_COMPARED_CHARS: usize = 120;

/// Which of a project's files one game uses.
#[derive(Debug)]
pub struct Usage {
    /// The paths of the files that it reads.
    pub used: BTreeSet<String>,
    /// A problem for each sprite or sound that it lacks, and each file in its folder that it does
    /// not use.
    pub problems: Vec<Problem>,
}

impl Usage {
    /// What `version` makes of `files`, which are [respelt](crate::Parsed::respell).
    pub fn of<D: GameData>(version: &Version<D>, files: &Files) -> Self {
        let parsed = version.parsed();
        let mut usage =
            Self { used: parsed.paths().map(str::to_owned).collect(), problems: vec![] };
        let mut vacant = Vec::new();
        // A file that lacks one of these says so itself.
        let links = parsed.paths().flat_map(|path| parsed.links(path));
        usage.used.extend(links.filter_map(|link| files.find(link)).map(str::to_owned));
        let fonts = files.paths().filter(|path| names::is_font(path));
        let (words, sounds) = (PresentationFiles::<D>::WORDS, PresentationFiles::<D>::SOUNDS);
        let optional = [&Branding::icon_path(D::NAME), words, sounds].map(|path| files.find(path));
        usage.used.extend(fonts.chain(optional.into_iter().flatten()).map(str::to_owned));
        usage.problems.extend(SoundLevels::problems(D::NAME, sounds, files));
        for wanted in version.media() {
            if !usage.add_media(&wanted, files) {
                vacant.push(wanted);
            }
        }
        for kind in parsed.kinds() {
            let owners = parsed.paths().filter_map(|path| name_in(kind.owner?, path));
            vacant.extend(owners.map(|name| kind.path(name)).filter(|path| !parsed.has(path)));
        }
        let is_unused = |path: &&str| {
            is_in_folder_of(D::NAME, path)
                && !usage.used.contains(*path)
                && !names::is_credits(path)
                && !is_source_of_sprite(path, &usage.used)
                && usage.problems.iter().all(|problem| problem.file != *path)
        };
        let unused: Vec<_> = files.paths().chain(files.unread()).filter(is_unused).collect();
        for path in unused {
            let mut message = match usage.used.iter().find(|used| names::is_same_name(used, path)) {
                Some(twin) => format!("{twin} is used in place of this file: keep one"),
                None if is_other_model(path, parsed) => {
                    "models are read as glTF: open this one in Blender, and export it as .glb"
                        .into()
                }
                None if is_aseprite_file(path) => {
                    "sprites are read as PNG: use Aseprite's Export Sprite Sheet, with JSON Data"
                        .into()
                }
                None => format!(
                    "nothing uses this file: the nearest path that the game would read is {}",
                    nearest_use(path, version, &vacant, &usage.used)
                ),
            };
            message.extend(files.refusal(path).map(|refusal| format!(". Also, {refusal}")));
            usage.problems.push(Problem::warning(path, message));
        }
        usage.problems.extend(case_twins(parsed.paths()));
        usage
    }

    /// Returns whether the project has a file for `wanted`.
    fn add_media(&mut self, wanted: &str, files: &Files) -> bool {
        let candidates = media::candidates(files, wanted);
        match media::find(files, wanted) {
            Ok(path) => {
                self.used.insert(path.to_owned());
                if names::ending(path) == "png" {
                    self.used.extend(files.find(&names::sheet_data(path)).map(str::to_owned));
                }
                self.problems.extend(files.refusal(path).map(|why| Problem::warning(path, why)));
                let others = candidates.iter().filter(|other| **other != path);
                let warn = |other: &&str| {
                    Problem::warning(
                        *other,
                        format!("{path} is used in place of this file: keep one"),
                    )
                };
                self.problems.extend(others.map(warn));
            }
            Err(problem) => {
                self.used.extend(candidates.iter().map(|path| (*path).to_owned()));
                self.problems.push(*problem);
            }
        }
        !candidates.is_empty()
    }
}

fn is_aseprite_file(path: &str) -> bool {
    matches!(names::ending(path).as_str(), "ase" | "aseprite")
}

/// Whether the file at `path` is Aseprite's own, beside the sprite that was exported from it.
fn is_source_of_sprite(path: &str, used: &BTreeSet<String>) -> bool {
    let exported = path.rsplit_once('.').map(|(stem, _)| format!("{stem}.png")).unwrap_or_default();
    is_aseprite_file(path) && used.iter().any(|used| names::is_same_name(used, &exported))
}

/// Whether the file at `path` is a model of a format that is not read, in a game that takes models.
fn is_other_model(path: &str, parsed: &Parsed) -> bool {
    names::is_foreign_model(path) && parsed.kinds().iter().any(FileKind::is_imported)
}

/// The path that the unused file at `path` was most likely meant to have.
fn nearest_use<D>(
    path: &str,
    version: &Version<D>,
    vacant: &[String],
    used: &BTreeSet<String>,
) -> String {
    let stem = names::file_name(path).split('.').next().unwrap_or_default();
    let kinds = version.parsed().kinds().iter().filter(|kind| kind.owner.is_none());
    let as_kind = |kind: &FileKind| match kind.is_imported() {
        true => Some(kind.path(names::file_name(path))).filter(|it| kind.name(it).is_some()),
        false => Some(kind.path(stem)),
    };
    let of_its_own: Vec<_> = kinds.filter_map(as_kind).filter(|it| it != path).collect();
    let comparable =
        |path: &str| path.chars().take(MAX_COMPARED_CHARS).collect::<String>().to_lowercase();
    let own = comparable(path);
    let distance = |other: &String| strsim::levenshtein(&own, &comparable(other));
    // A place that stands empty is a likelier aim than one that is taken, and its own type than another.
    let is_alike =
        |other: &String| path.to_lowercase().contains(&format!(".{}", names::ending(other)));
    let places = vacant
        .iter()
        .map(|other| (other, 1))
        .chain(of_its_own.iter().chain(used).map(|other| (other, 2)));
    let cost = |(other, weight): &(&String, usize)| {
        distance(other) * weight * if is_alike(other) { 1 } else { 3 }
    };
    places.min_by_key(cost).map(|(other, _)| other.clone()).unwrap_or_default()
}

/// A warning for each of `paths` that is an earlier one in another case.
fn case_twins<'a>(paths: impl Iterator<Item = &'a str>) -> impl Iterator<Item = Problem> {
    let mut seen = std::collections::BTreeMap::new();
    paths.filter_map(move |path| {
        let twin = seen.insert(path.to_lowercase(), path)?;
        let message = format!("on Windows and macOS this is the same file as {twin}: rename one");
        Some(Problem::warning(path, message))
    })
}
