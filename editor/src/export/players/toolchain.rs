//! What a machine needs to build for another system.

use std::{env, fs, path::Path, process::Command};

use super::Target;

const WEB: &str = "wasm32-unknown-unknown";
const WINDOWS_FROM_ELSEWHERE: &str = "x86_64-pc-windows-gnu";
const MINGW: &str = "x86_64-w64-mingw32-gcc";

/// Rust's name for the system that `target` is built for.
pub(super) fn triple(target: Target) -> String {
    match target {
        Target::Web => WEB.to_owned(),
        _ if cfg!(target_env = "msvc") => format!("{}-pc-windows-msvc", env::consts::ARCH),
        Target::Windows | Target::Native => WINDOWS_FROM_ELSEWHERE.to_owned(),
    }
}

/// Each thing that must be installed to build for `triple`, with how.
pub(super) fn lacking(triple: &str) -> Vec<String> {
    let beside_cargo = env::var_os("CARGO").map(|cargo| Path::new(&cargo).with_file_name("rustc"));
    let rustc = env::var_os("RUSTC").or(beside_cargo.filter(|it| it.exists()).map(Into::into));
    let mut ask = Command::new(rustc.unwrap_or("rustc".into()));
    let answer = ask.args(["--print", "target-libdir", "--target", triple]).output();
    let library =
        answer.ok().map(|answer| String::from_utf8_lossy(&answer.stdout).trim().to_owned());
    let mut lacking = Vec::new();
    if library.is_none() {
        lacking.push("Rust, from https://rustup.rs".to_owned());
    }
    if library.is_none_or(|folder| fs::read_dir(folder).is_err()) {
        lacking.push(format!("Rust's library for that system: rustup target add {triple}"));
    }
    let needs_mingw = triple == WINDOWS_FROM_ELSEWHERE && !cfg!(windows);
    if needs_mingw && Command::new(MINGW).arg("--version").output().is_err() {
        let how = match cfg!(target_os = "macos") {
            true => "brew install mingw-w64",
            false => "on Debian or Ubuntu, sudo apt-get install gcc-mingw-w64-x86-64-win32",
        };
        lacking.push(format!("MinGW's linker: {how}"));
    }
    lacking
}
