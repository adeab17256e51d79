//! Finding the sprite or sound that a game asks for: in any case and, for a sound, in any format.

use crate::{Files, Problem, names};

/// The paths that `wanted` stands for, the best first.
fn variants(wanted: &str) -> Vec<String> {
    match wanted.rsplit_once('.').filter(|_| names::is_sound(wanted)) {
        Some((stem, _)) => names::SOUND_ENDINGS.map(|ending| format!("{stem}.{ending}")).into(),
        None => vec![wanted.to_owned()],
    }
}

/// Every file that could stand for `wanted`.
pub(crate) fn candidates<'a>(files: &'a Files, wanted: &str) -> Vec<&'a str> {
    let variants = variants(wanted);
    files.paths().filter(|path| variants.iter().any(|it| names::is_same_name(it, path))).collect()
}

/// The path of the file that stands for `wanted`.
///
/// # Errors
/// A warning if there is none, and an error if there are two that differ only in case.
pub fn find<'a>(files: &'a Files, wanted: &str) -> Result<&'a str, Box<Problem>> {
    for variant in variants(wanted) {
        match names::spellings(&variant, files.paths())[..] {
            [] => {}
            [only] => return Ok(only),
            ref several => return Err(Problem::error(several[0], names::ambiguity(several)).into()),
        }
    }
    let formats = if names::is_sound(wanted) { " as Ogg, FLAC, MP3 and WAV" } else { "" };
    Err(Problem::warning(wanted, format!("the game uses this file, but it is missing{formats}"))
        .into())
}

/// The names of the sprites or the sounds of `game`, if `set` is `"sprites"` or `"sounds"`: their
/// paths from the folder called that, without their endings.
pub fn names_in(files: &Files, game: &str, set: &str) -> Option<Vec<String>> {
    let is_wanted: fn(&str) -> bool = match set {
        "sprites" => |path| names::ending(path) == "png",
        "sounds" => names::is_sound,
        _ => return None,
    };
    let folder = format!("assets/{game}/{set}/");
    let name = |path: &str| {
        let (head, rest) = path.split_at_checked(folder.len())?;
        let (stem, _) = rest.rsplit_once('.')?;
        (names::is_same_name(head, &folder) && is_wanted(path)).then(|| stem.to_owned())
    };
    let mut found: Vec<_> = files.paths().filter_map(name).collect();
    found.dedup();
    Some(found)
}
