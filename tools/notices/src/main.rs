//! Prints `THIRD-PARTY.txt`: the libraries that are linked into the programs, and their licences.
//!
//! ```sh
//! cargo run --package nightjar-notices > THIRD-PARTY.txt
//! ```

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    io::{self, Write},
    path::PathBuf,
    process::Command,
};

use anyhow::{Context, ensure};
use serde::Deserialize;
use walkdir::WalkDir;

const PROGRAMS: &str = "--package nightjar --package nightjar-server";
/// Each system, with what is built for it.
const TARGETS: [(&str, &str); 4] = [
    ("x86_64-unknown-linux-gnu", PROGRAMS),
    ("x86_64-pc-windows-msvc", PROGRAMS),
    ("aarch64-apple-darwin", PROGRAMS),
    ("wasm32-unknown-unknown", "--package nightjar-player"),
];
const LICENCE_WORDS: [&str; 6] =
    ["copying", "copyright", "licence", "license", "notice", "unlicense"];
const INTRODUCTION: &str = "\
Nightjar's programs hold these libraries, unchanged. Each is listed with its licence, its authors
and where its source is. The licence texts that they come with follow the list.
";

#[derive(Deserialize)]
struct Metadata {
    packages: Vec<Package>,
}

#[derive(Deserialize)]
struct Package {
    name: String,
    version: String,
    /// `None` for our own.
    source: Option<String>,
    license: Option<String>,
    authors: Vec<String>,
    repository: Option<String>,
    manifest_path: PathBuf,
}

impl Package {
    fn label(&self) -> String {
        format!("{} v{}", self.name, self.version)
    }

    /// The licence files that it comes with, those of any fonts in it included.
    fn licences(&self) -> anyhow::Result<Vec<String>> {
        let folder = self.manifest_path.parent().context("a manifest is in a folder")?;
        let mut texts = Vec::new();
        for entry in WalkDir::new(folder).max_depth(2).sort_by_file_name() {
            let entry = entry?;
            let path = entry.path().strip_prefix(folder)?.to_string_lossy().to_lowercase();
            let is_licence =
                LICENCE_WORDS.iter().any(|word| path.contains(word)) && !path.ends_with(".rs");
            let is_of_font = path.starts_with("fonts") && path.ends_with(".txt");
            if entry.file_type().is_file() && (is_licence || is_of_font) {
                let text = String::from_utf8_lossy(&fs::read(entry.path())?).into_owned();
                let lines: Vec<_> = text.trim().lines().map(str::trim_end).collect();
                texts.push(lines.join("\n"));
            }
        }
        Ok(texts)
    }
}

fn cargo(arguments: &str) -> anyhow::Result<String> {
    let output = Command::new(env!("CARGO")).args(arguments.split(' ')).arg("--locked").output()?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    Ok(String::from_utf8(output.stdout)?)
}

/// The packages that are linked in on any of the targets, by label.
fn linked() -> anyhow::Result<BTreeMap<String, Package>> {
    let mut linked = BTreeMap::new();
    for (target, packages) in TARGETS {
        let tree = cargo(&format!(
            "tree {packages} --edges normal,no-proc-macro --prefix none --target {target}"
        ))?;
        let labels: BTreeSet<_> = tree.lines().filter_map(|line| line.split(" (").next()).collect();
        let metadata = cargo(&format!("metadata --format-version 1 --filter-platform {target}"))?;
        let Metadata { packages } = serde_json::from_str(&metadata)?;
        let is_linked = |it: &Package| it.source.is_some() && labels.contains(it.label().as_str());
        linked.extend(packages.into_iter().filter(is_linked).map(|it| (it.label(), it)));
    }
    Ok(linked)
}

fn main() -> anyhow::Result<()> {
    let mut out = io::stdout().lock();
    writeln!(out, "{INTRODUCTION}")?;
    // Texts that differ only in their line breaks are printed once.
    let mut texts = BTreeMap::<String, (String, BTreeSet<String>)>::new();
    for (label, package) in linked()? {
        let licence =
            package.license.as_ref().with_context(|| format!("{label} names no licence"))?;
        writeln!(out, "{label}: {licence}")?;
        let authors = package.authors.iter().filter_map(|author| author.split(" <").next());
        let authors = authors.collect::<Vec<_>>().join(", ");
        for line in [&authors].into_iter().chain(&package.repository).filter(|it| !it.is_empty()) {
            writeln!(out, "    {line}")?;
        }
        for text in package.licences()? {
            let words = text.split_whitespace().collect::<Vec<_>>().join(" ");
            texts.entry(words).or_insert((text, BTreeSet::new())).1.insert(package.name.clone());
        }
    }
    let mut texts: Vec<_> = texts.into_values().collect();
    texts.sort_by(|a, b| a.1.cmp(&b.1));
    for (text, names) in texts {
        let names: Vec<_> = names.into_iter().collect();
        writeln!(out, "\n{}\nFrom {}:\n\n{text}", "=".repeat(80), names.join(", "))?;
    }
    Ok(())
}
