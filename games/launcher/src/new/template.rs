//! The files of a new game: one of the examples, under another name.

use std::{io, path::Path};

use harvest::view::HarvestView;
use moths::MothsView;
use nightjar_app::View;
use nightjar_core::{FileKind, Files, GameData, ProjectId, Rules, names};
use nightjar_editor::{schemas, widgets::name_in_words};

use super::{Engine, manifest};

const LOCK: &str = include_str!("../../../../Cargo.lock");
const RUSTFMT: &str = include_str!("../../../../rustfmt.toml");
const CARGO_CONFIG: &str = include_str!("../../../../.cargo/config.toml");
const TESTS: &str = include_str!("../../../../examples/harvest/tests/game.rs");
const README: &str = include_str!("../../templates/readme.md");
const GITIGNORE: &str = include_str!("../../templates/gitignore");

const MAX_NAME_CHARS: usize = 40;
/// Cargo keeps these for folders beside a program.
const CARGOS_NAMES: [&str; 4] = ["build", "deps", "examples", "incremental"];
/// An export has these beside its program.
const EXPORTS_NAMES: [&str; 2] = ["assets", "shaders"];

#[derive(rust_embed::Embed)]
#[folder = "../../examples"]
#[include = "*/Cargo.toml"]
#[include = "*/src/*"]
#[include = "*/assets/*"]
#[exclude = "*/target/*"]
#[exclude = "garden/*"]
struct Examples;

/// One of the examples.
pub(super) struct Template {
    /// Its folder, its crate and its game.
    name: &'static str,
    title: &'static str,
    /// The path of its view, from outside its crate.
    view: &'static str,
    kinds: fn() -> Vec<FileKind>,
}

impl Template {
    pub(super) const MOTHS: Self = Self::of::<MothsView>("moths::MothsView");
    pub(super) const HARVEST: Self = Self::of::<HarvestView>("harvest::view::HarvestView");

    const fn of<V: View>(view: &'static str) -> Self {
        Self {
            name: <V::Rules as Rules>::Data::NAME,
            title: V::TITLE,
            view,
            kinds: <V::Rules as Rules>::Data::kinds,
        }
    }

    /// The whole project of a game called `name`, but for its identity and its schemas.
    pub(super) fn files(&self, name: &str, engine: &Engine) -> Files {
        let mut files = Files::default();
        for path in Examples::iter() {
            let own =
                path.strip_prefix(&format!("{}/", self.name)).filter(|own| *own != ProjectId::PATH);
            let Some((own, file)) = own.zip(Examples::get(&path)) else { continue };
            let text = || String::from_utf8_lossy(&file.data);
            let bytes = match own {
                "Cargo.toml" => manifest::write(name, &text(), engine).into_bytes(),
                _ if own.ends_with(".rs") => self.renamed_code(&text(), name).into_bytes(),
                _ => file.data.to_vec(),
            };
            files.insert(self.renamed_path(own, name), bytes);
        }
        // The tests know only the view's name, so one file serves both examples.
        let tests = TESTS.replace(Self::HARVEST.view, self.view);
        files.insert("tests/game.rs", self.renamed_code(&tests, name).into_bytes());

        let has_tools = files.get("src/tools.rs").is_some();
        let tools = if has_tools {
            "| `src/physics.rs` | What falls, rolls and carries |\n\
             | `src/tools.rs` | Which of a map's lists the editor's viewport can pick and place |\n"
        } else {
            ""
        };
        let readme = README
            .replace("{tools}", tools)
            .replace("{title}", &name_in_words(name))
            .replace("{name}", name);
        for (path, text) in [
            ("README.md", &*readme),
            (".gitignore", GITIGNORE),
            ("rustfmt.toml", RUSTFMT),
            (".cargo/config.toml", CARGO_CONFIG),
            ("Cargo.lock", LOCK),
        ] {
            files.insert(path, text.as_bytes());
        }
        files
    }

    /// Gives the project in `folder` the schemas that its own editor would.
    pub(super) fn write_schemas(&self, name: &str, folder: &Path) -> io::Result<()> {
        let of_kind = |kind: FileKind| {
            Some((self.renamed_path(kind.pattern(), name), kind.schema()?.clone()))
        };
        schemas::write_for(folder, (self.kinds)().into_iter().filter_map(of_kind).collect())
    }

    fn renamed_path(&self, text: &str, name: &str) -> String {
        text.replace(&format!("assets/{}/", self.name), &format!("assets/{name}/"))
    }

    /// Types keep their names, which the manual shows, and which no game's name can then clash with.
    fn renamed_code(&self, code: &str, name: &str) -> String {
        let constant = |key: &str, text: &str| format!("const {key}: &'static str = {text:?};");
        self.renamed_path(code, name)
            .replace(&constant("NAME", self.name), &constant("NAME", name))
            .replace(&constant("TITLE", self.title), &constant("TITLE", &name_in_words(name)))
            .replace(&format!("//! {}:", self.title), &format!("//! {}:", name_in_words(name)))
            .replace(&format!("{}::", self.name), "game::")
    }
}

/// Reads `--game`. The name must do for a package, a program and a folder on any system.
pub(super) fn game_name(name: &str) -> Result<String, String> {
    let is_plain = |letter: char| {
        letter.is_ascii_lowercase() || letter.is_ascii_digit() || "_-".contains(letter)
    };
    let is_dependency = name.starts_with("nightjar") || ["serde", "schemars"].contains(&name);
    if !name.starts_with(|first: char| first.is_ascii_lowercase()) || !name.chars().all(is_plain) {
        Err("start with a letter, and use only a to z, digits, _ and -, as in night-garden".into())
    } else if name.len() > MAX_NAME_CHARS {
        Err(format!("use at most {MAX_NAME_CHARS} characters"))
    } else if is_dependency
        || CARGOS_NAMES.contains(&name)
        || EXPORTS_NAMES.contains(&name)
        || names::is_reserved(name)
    {
        Err("cargo, the engine or Windows keeps that name for itself".into())
    } else {
        Ok(name.to_owned())
    }
}
