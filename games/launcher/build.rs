//! Tells the program which git URL and commit it is built from, for `nightjar new --game`.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

fn git(arguments: &[&str]) -> Option<String> {
    let output = Command::new("git").args(arguments).output().ok()?;
    let text = String::from_utf8(output.stdout).ok()?.trim().to_owned();
    (output.status.success() && !text.is_empty()).then_some(text)
}

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    // Sources that lie in some other repository must not pass for that one.
    if git(&["rev-parse", "--show-prefix"]).as_deref() != Some("games/launcher/") {
        return;
    }
    for name in ["logs/HEAD", "refs/remotes", "config"] {
        let path = git(&["rev-parse", "--git-path", name]);
        if let Some(path) = path.filter(|path| Path::new(path).exists()) {
            println!("cargo::rerun-if-changed={path}");
        }
    }
    if let Some(url) = published_at()
        && let Some(commit) = git(&["rev-parse", "HEAD"])
    {
        println!("cargo::rustc-env=NIGHTJAR_GIT_URL={}", without_credentials(&url));
        println!("cargo::rustc-env=NIGHTJAR_GIT_COMMIT={commit}");
    }
}

/// The URL from which this commit can be fetched, if it has been pushed.
fn published_at() -> Option<String> {
    let origin = git(&["remote", "get-url", "origin"])?;
    let is_pushed =
        || git(&["branch", "--remotes", "--contains", "HEAD", "--list", "origin/*"]).is_some();
    source_of_cargos_copy(&origin).or_else(|| is_pushed().then_some(origin))
}

/// `cargo install --git` builds in `git/checkouts/NAME/COMMIT`, a clone of its own copy in
/// `git/db/NAME`. Only that copy's `FETCH_HEAD` says where it came from.
fn source_of_cargos_copy(origin: &str) -> Option<String> {
    let (_, name) = origin.strip_prefix("file:")?.rsplit_once("/git/db/")?;
    let clone = PathBuf::from(git(&["rev-parse", "--show-toplevel"])?);
    let fetched =
        fs::read_to_string(clone.ancestors().nth(3)?.join("db").join(name).join("FETCH_HEAD"))
            .ok()?;
    // A line ends in the URL, alone or as "branch 'main' of URL".
    Some(fetched.lines().next()?.split_whitespace().next_back()?.to_owned())
}

/// A token in an HTTP remote must reach neither the program nor the projects that it writes.
fn without_credentials(url: &str) -> String {
    let Some((scheme, rest)) = url.split_once("://").filter(|(it, _)| it.starts_with("http"))
    else {
        return url.to_owned();
    };
    let authority = rest.split('/').next().unwrap_or(rest);
    format!("{scheme}://{}", &rest[authority.rfind('@').map_or(0, |at| at + 1)..])
}
