//! JSON Schemas of a project's files, with which a text editor completes keys and shows their help.
//!
//! The schemas are in `.schemas/`. `.taplo.toml` says which files each is for, so the data files
//! themselves hold no trace of them.

use std::{fs, io, path::Path};

use nightjar_core::{Files, Project, internal::project_schemas, save_atomically, schema::Schema};

use crate::GameEntry;

const FOLDER: &str = ".schemas";
/// The names of taplo's configuration, in the order in which it looks for them.
const CONFIGS: [&str; 2] = [".taplo.toml", "taplo.toml"];
const INTRODUCTION: &str = "\
# Tells taplo, and VS Code's Even Better TOML, which schema each data file has.
# The editor adds the rules that are missing, and leaves the rest of this file alone.
";

/// Whether the project at `root` has been given schemas.
pub(crate) fn are_in(root: &Path) -> bool {
    root.join(FOLDER).is_dir() || root.join(CONFIGS[0]).is_file()
}

/// Brings a project's schemas up to date. A failure is only logged, since no game needs them.
pub(crate) fn refresh(project: &Project, games: &[GameEntry]) {
    if let Some(root) = project.root()
        && let Err(error) = write(root, project.files(), games)
    {
        tracing::warn!(
            "text editors may complete the wrong keys: {FOLDER} could not be written: {error}"
        );
    }
}

/// Writes the schemas of those of `games` that `files` hold, unless they are already as they should be.
pub(crate) fn write(root: &Path, files: &Files, games: &[GameEntry]) -> io::Result<()> {
    let kinds = games.iter().filter(|game| game.is_in(files)).flat_map(|game| (game.kinds)());
    let of_games =
        kinds.filter_map(|kind| Some((kind.pattern().to_owned(), kind.schema()?.clone())));
    write_for(root, of_games.collect())
}

/// The same for these schemas, each with the pattern of its files' paths.
///
/// # Errors
/// If a file cannot be read or written.
pub fn write_for(root: &Path, of_games: Vec<(String, Schema)>) -> io::Result<()> {
    let of_project = project_schemas().map(|(path, schema)| (path.to_owned(), schema));

    let config = CONFIGS.iter().map(|name| root.join(name)).find(|path| path.exists());
    let old_rules = config.as_ref().map(fs::read_to_string).transpose()?;
    let mut rules = old_rules.clone().unwrap_or_else(|| INTRODUCTION.to_owned());
    for (pattern, schema) in of_project.into_iter().chain(of_games) {
        let stem =
            pattern.trim_start_matches("assets/").trim_end_matches(".toml").replace('*', "any");
        let name = format!("{FOLDER}/{stem}.json");
        let (path, text) = (root.join(&name), format!("{:#}\n", schema.to_json_schema()));
        if fs::read(&path).ok().is_none_or(|old| old != text.as_bytes()) {
            fs::create_dir_all(path.parent().unwrap_or(root))?;
            save_atomically(&path, text.as_bytes())?;
        }
        if !rules.contains(&name) {
            rules += &format!("\n[[rule]]\ninclude = [{pattern:?}]\nschema.path = {name:?}\n");
        }
    }
    if old_rules.as_ref() != Some(&rules) {
        save_atomically(&config.unwrap_or_else(|| root.join(CONFIGS[0])), rules.as_bytes())?;
    }
    Ok(())
}
