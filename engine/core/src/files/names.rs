//! What a file's name says about it.
//!
//! Case never decides: Windows and macOS ignore it, and a project must play the same everywhere.

/// The endings of sounds. Of two files with one name, the one whose ending is first here plays.
pub const SOUND_ENDINGS: [&str; 4] = ["ogg", "flac", "mp3", "wav"];
const FONT_ENDINGS: [&str; 3] = ["ttf", "otf", "ttc"];
const OTHER_ENDINGS: [&str; 8] = ["toml", "png", "jpg", "jpeg", "wgsl", "glb", "gltf", "bin"];

/// The endings of models that are not glTF, and so are not read.
const FOREIGN_MODEL_ENDINGS: [&str; 7] = ["blend", "dae", "fbx", "obj", "ply", "stl", "usdz"];

/// Words in the names of files that say who made something, and on what terms.
const CREDIT_WORDS: [&str; 12] = [
    "attribution",
    "authors",
    "copying",
    "copyright",
    "credits",
    "licence",
    "licences",
    "license",
    "licenses",
    "notice",
    "ofl",
    "readme",
];
const CREDIT_ENDINGS: [&str; 6] = ["txt", "md", "html", "pdf", "rtf", "license"];

/// The endings of swap files, backups and unfinished downloads.
const TEMPORARY_ENDINGS: [&str; 10] =
    ["bak", "crdownload", "crswap", "kate-swp", "orig", "part", "swo", "swp", "swx", "tmp"];
/// What file managers leave in any folder that they show.
const FOLDER_LITTER: [&str; 3] = [".ds_store", "desktop.ini", "thumbs.db"];

/// The last part of a project's path.
pub fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// What follows the last dot of a file's name, in lower case.
pub fn ending(path: &str) -> String {
    file_name(path).rsplit_once('.').map(|(_, ending)| ending.to_lowercase()).unwrap_or_default()
}

/// The path that `relative` leads to from `folder`, unless it is a URL, starts at a drive or a root,
/// or leaves `assets/`. Either slash parts its folders.
pub fn join(folder: &str, relative: &str) -> Option<String> {
    let has_drive = matches!(relative.as_bytes(), [b'a'..=b'z' | b'A'..=b'Z', b':', ..]);
    if relative.is_empty() || relative.starts_with(['/', '\\']) || has_drive {
        return None;
    }
    let mut parts: Vec<_> = folder.split('/').collect();
    for part in relative.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." if parts.len() < 2 => return None,
            ".." => drop(parts.pop()),
            scheme_or_drive if scheme_or_drive.ends_with(':') => return None,
            name => parts.push(name),
        }
    }
    Some(parts.join("/"))
}

/// Whether the file at `path` is a sound.
pub fn is_sound(path: &str) -> bool {
    SOUND_ENDINGS.contains(&ending(path).as_str())
}

/// Whether the file at `path` is a font. Every game in a project uses all of them.
pub fn is_font(path: &str) -> bool {
    FONT_ENDINGS.contains(&ending(path).as_str())
}

/// Whether the file at `path` is a model that must be exported as glTF before a game can read it.
pub fn is_foreign_model(path: &str) -> bool {
    FOREIGN_MODEL_ENDINGS.contains(&ending(path).as_str())
}

/// Whether the file at `path` is in a folder called `sprites`.
pub fn is_among_sprites(path: &str) -> bool {
    path.to_lowercase().contains("/sprites/")
}

/// The path of the JSON file that makes the sprite at `path` an animated sheet.
pub fn sheet_data(path: &str) -> String {
    format!("{}.json", path.rsplit_once('.').map_or(path, |(stem, _)| stem))
}

/// Whether the file at `path` is of a type that games read.
pub(crate) fn is_game_file(path: &str) -> bool {
    let is_marked = path.split('/').any(|part| part.starts_with(['#', '~']));
    let ending = ending(path);
    let is_sheet_data = ending == "json" && is_among_sprites(path);
    !is_marked
        && (is_sound(path)
            || is_font(path)
            || is_sheet_data
            || OTHER_ENDINGS.contains(&ending.as_str()))
}

/// Whether the file at `path` holds credits or a licence, which go wherever the game goes.
pub fn is_credits(path: &str) -> bool {
    let has_word = |text: &str| {
        let lowered = text.to_lowercase();
        lowered.split(|letter: char| !letter.is_alphabetic()).any(|it| CREDIT_WORDS.contains(&it))
    };
    let (name, ending) = (file_name(path), ending(path));
    // As in `LICENSE-APACHE-2.0` and `COPYING.LESSER`, whose endings say nothing.
    let is_bare = ending.is_empty() || (name == name.to_uppercase() && !is_game_file(path));
    if CREDIT_ENDINGS.contains(&ending.as_str()) {
        has_word(path)
    } else {
        is_bare && has_word(name)
    }
}

/// Whether a file called `name` is one that a file manager made.
pub fn is_folder_litter(name: &str) -> bool {
    FOLDER_LITTER.contains(&name.to_lowercase().as_str())
}

/// Whether a file or folder called `name` is hidden, as a tool's own folder is.
pub(crate) fn is_hidden(name: &str) -> bool {
    name.starts_with('.')
}

/// Whether a file called `name` is another program's own, and not worth a word.
pub(crate) fn is_incidental(name: &str) -> bool {
    /// Vim makes this to see whether it may write in a folder.
    const VIM_PROBE: &str = "4913";
    /// Blender keeps the last save under this ending.
    const BLENDER_BACKUP: &str = ".blend1";
    is_hidden(name)
        || name.ends_with(BLENDER_BACKUP)
        || name.starts_with("~$")
        || (name.starts_with('#') && name.ends_with('#'))
        || name.ends_with('~')
        || name.ends_with("___")
        || name.ends_with("Zone.Identifier")
        || name == VIM_PROBE
        || is_folder_litter(name)
        || TEMPORARY_ENDINGS.contains(&ending(name).as_str())
}

/// Whether the two differ at most in case.
pub fn is_same_name(a: &str, b: &str) -> bool {
    if a.is_ascii() && b.is_ascii() {
        return a.eq_ignore_ascii_case(b);
    }
    a.chars().flat_map(char::to_lowercase).eq(b.chars().flat_map(char::to_lowercase))
}

/// Those of `known` that `name` may mean: itself, or else all that differ from it in case alone.
pub fn spellings<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Vec<&'a str> {
    let alike: Vec<_> = known.into_iter().filter(|other| is_same_name(name, other)).collect();
    alike.iter().find(|other| **other == name).map_or_else(|| alike.clone(), |same| vec![*same])
}

/// `name` as `known` spells it, if one of them is what it means.
pub fn spelt_as<'a>(name: &'a str, known: impl IntoIterator<Item = &'a str>) -> &'a str {
    match spellings(name, known)[..] {
        [only] => only,
        _ => name,
    }
}

/// What to say of files that could each be the one meant.
pub(crate) fn ambiguity(paths: &[&str]) -> String {
    format!("{} differ only in case, so neither is used: keep one", paths.join(" and "))
}

/// Whether Windows keeps `name` for a device, whatever ending follows it.
pub fn is_reserved(name: &str) -> bool {
    let name = name.trim().to_lowercase();
    let port = name.strip_prefix("com").or(name.strip_prefix("lpt"));
    ["con", "prn", "aux", "nul"].contains(&name.as_str())
        || port.is_some_and(|port| port.chars().count() == 1 && "0123456789¹²³".contains(port))
}
