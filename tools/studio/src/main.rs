//! `cargo run --bin nightjar-studio [GAME...]`, from the repository's root, rewrites the
//! games' sounds, sprites, textures and models.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use nightjar_studio::{Folder, GAMES};

fn main() -> Result<()> {
    let assets = Path::new("assets");
    ensure!(assets.is_dir(), "there is no assets folder here: run this from the repository's root");
    let mut known: Vec<&str> = GAMES.iter().map(|(name, ..)| *name).collect();
    known.dedup();
    let wanted: Vec<String> = std::env::args().skip(1).collect();
    for name in &wanted {
        ensure!(known.contains(&name.as_str()), "{name} is not one of {}", known.join(", "));
    }
    for (name, project, make) in GAMES {
        if wanted.is_empty() || wanted.iter().any(|wanted| wanted == name) {
            make(&Folder::new(Path::new(project).join(assets).join(name)))
                .with_context(|| format!("making {name}"))?;
        }
    }
    Ok(())
}
