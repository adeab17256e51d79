//! The `nightjar` program.

use std::process::ExitCode;

/// The built-in project. Only this file embeds it, so a changed asset rebuilds nothing else.
#[derive(rust_embed::Embed)]
#[folder = "../../assets"]
#[prefix = "assets/"]
struct BuiltIn;

fn main() -> ExitCode {
    let files = BuiltIn::iter().filter_map(|path| Some((BuiltIn::get(&path)?.data, path)));
    nightjar::run(files.map(|(bytes, path)| (path, bytes)).collect())
}
