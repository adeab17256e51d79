//! What a project calls one of its games: the `games` of `assets/project.toml`.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{MANIFEST, Manifest};
use crate::{Files, Problem, field, names, text::clean, toml::Format};

const MAX_TITLE_CHARS: usize = 60;
const MAX_PROGRAM_CHARS: usize = 60;
/// What an export has beside its program.
const TAKEN_NAMES: [&str; 6] =
    ["assets", "export.json", "nightjar-licenses", "players", "shaders", "start.toml"];

/// The names under which a game reaches its players.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Branding {
    /// The game, as its folder in assets is called.
    pub name: String,
    /// Its title: in its menu, on its window and on its web page.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    /// The name of the program in its exports, without .exe.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub program: Option<String>,
}

impl Branding {
    /// What the project in `files` sets for `game`, which may be nothing.
    pub fn of(game: &str, files: &Files) -> Self {
        let mut games = Manifest::read(files).games.into_iter();
        let set = games.find(|it| names::is_same_name(&it.name, game)).unwrap_or_default();
        Self { name: game.to_owned(), ..set }.tidied()
    }

    /// This without the spaces and endings that people type, and with a blank name as none.
    pub fn tidied(self) -> Self {
        let title = self.title.map(|title| clean(&title, MAX_TITLE_CHARS));
        let program = self.program.as_deref().map(str::trim).map(|program| {
            let is_exe = names::ending(program) == "exe";
            program.rsplit_once('.').filter(|_| is_exe).map_or(program, |(stem, _)| stem).to_owned()
        });
        let [title, program] = [title, program].map(|name| name.filter(|it| !it.is_empty()));
        Self { name: self.name, title, program }
    }

    /// The path of the picture that stands for `game`, if the project has one there.
    pub fn icon_path(game: &str) -> String {
        format!("assets/{game}/icon.png")
    }

    /// Why some system could not have a program of this name.
    pub fn program_fault(&self) -> Option<String> {
        let program = self.program.as_deref()?;
        let is_plain = |letter: char| letter.is_alphanumeric() || " -_.'".contains(letter);
        let stem = program.split('.').next().unwrap_or(program);
        let cause = if !program.chars().all(is_plain) {
            "use only letters, digits, spaces and - _ . '".to_owned()
        } else if !program.starts_with(char::is_alphanumeric) || program.ends_with('.') {
            "start with a letter or a digit, and do not end with a dot".to_owned()
        } else if program.chars().count() > MAX_PROGRAM_CHARS {
            format!("use at most {MAX_PROGRAM_CHARS} characters")
        } else if names::is_reserved(stem) {
            "Windows keeps that name for a device".to_owned()
        } else if TAKEN_NAMES.iter().any(|taken| names::is_same_name(taken, program))
            || names::is_credits(program)
        {
            "an export has something else of that name".to_owned()
        } else {
            return None;
        };
        Some(format!("a program cannot be called {program:?}: {cause}"))
    }

    /// What is wrong with the `games` in `files`, in a program that has the games `known`.
    pub fn problems(files: &Files, known: &[&str]) -> Vec<Problem> {
        let (games, path) = (Manifest::read(files).games, files.find(MANIFEST).unwrap_or(MANIFEST));
        let mut problems = Vec::new();
        for (index, game) in games.iter().enumerate() {
            let mut warn = |key: &str, message: String| {
                problems
                    .push(Problem::warning(path, message).in_field(field!["games", index, key]));
            };
            let is_same = |name: &str| names::is_same_name(name, &game.name);
            if !known.iter().any(|name| is_same(name)) {
                let known = known.join(", ");
                warn("name", format!("there is no game called {:?}: use {known}", game.name));
            } else if games[..index].iter().any(|earlier| is_same(&earlier.name)) {
                warn("name", format!("{} is listed above, and only that entry counts", game.name));
            }
            if game.title.as_ref().is_some_and(|it| it.trim().chars().count() > MAX_TITLE_CHARS) {
                warn("title", format!("only the first {MAX_TITLE_CHARS} characters are shown"));
            }
            if let Some(fault) = game.clone().tidied().program_fault() {
                warn("program", fault);
            }
        }
        problems
    }

    /// The path and contents of the project's manifest, with this in place of what `files` set.
    pub fn manifest(&self, files: &Files) -> (String, Vec<u8>) {
        let (mut manifest, path) =
            (Manifest::read(files), files.find(MANIFEST).unwrap_or(MANIFEST));
        match manifest.games.iter_mut().find(|it| names::is_same_name(&it.name, &self.name)) {
            Some(entry) => entry.clone_from(self),
            None => manifest.games.push(self.clone()),
        }
        (path.to_owned(), Format::default().write(&manifest, files.get(path).map(|it| &**it)))
    }
}
