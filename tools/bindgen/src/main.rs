//! Makes a web player of the WebAssembly that cargo has built: `nightjar-bindgen F.wasm FOLDER`.
//!
//! `export --target web` builds and runs this. As part of the editor, it would lengthen every
//! first build.

mod order;

use std::{env, fs, path::PathBuf};

use anyhow::bail;
use wasm_bindgen_cli_support::Bindgen;

fn main() -> anyhow::Result<()> {
    let arguments: Vec<_> = env::args_os().skip(1).map(PathBuf::from).collect();
    let [wasm, folder] = &arguments[..] else { bail!("usage: nightjar-bindgen F.wasm FOLDER") };
    Bindgen::new().input_path(wasm).out_name("player").web(true)?.generate(folder)?;
    let code = folder.join("player_bg.wasm");
    Ok(fs::write(&code, order::sorted_by_name(&fs::read(&code)?)?)?)
}
