//! A game as a web site: its page, the web player, and its files in one bundle.

use std::{fmt, sync::Arc};

use nightjar_core::{Files, Progress, ProjectId, Word, internal::pack, names, state_hash};

use super::{icon::icon_with, png};
use crate::{Game, theme, words::web_page::WEB_PAGE};

const PAGE: &str = "index.html";
const CODE: &str = "player_bg.wasm";
const ICON_PX: u32 = 192;

type MakeSite = dyn Fn(&Game, &Progress) -> Result<Files, String> + Send + Sync;

/// Makes the site of a game that is being hosted. It may take minutes, if it builds the player.
#[derive(Clone)]
pub struct SiteMaker(pub Arc<MakeSite>);

impl fmt::Debug for SiteMaker {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("SiteMaker")
    }
}

/// The site on which the web `player` plays `game` from an export's `files`. One that `is_hosted`
/// goes straight to the server that it came from.
///
/// Names carry a hash of their contents, so that no cache can mix a new upload with an old one.
///
/// # Errors
/// If `player` is not a whole web player.
pub fn web_site(
    player: &Files,
    game: &Game,
    files: &Files,
    is_hosted: bool,
) -> Result<Files, String> {
    let (Some(template), Some(code)) = (player.text(PAGE), player.get(CODE)) else {
        return Err(format!("the web player lacks {PAGE} or {CODE}"));
    };
    // Credits and licences stay files that anyone can read.
    let (mut site, mut bundled) = (Files::default(), Files::default());
    for (path, bytes) in files.readable() {
        if names::is_credits(path) { &mut site } else { &mut bundled }.insert(path, bytes.clone());
    }
    let player_files: Vec<_> = player.readable().collect();
    let folder = format!("player-{:016x}", state_hash(&player_files));
    for (name, bytes) in player_files.into_iter().filter(|(name, _)| *name != PAGE) {
        site.insert(format!("{folder}/{name}"), bytes.clone());
    }
    let bundle = pack(&bundled);
    let bundle_name = format!("game-{:016x}.bin", state_hash(&bundle));
    let id = ProjectId::read(files).ok().flatten().map(|id| id.to_string());
    let accent = theme::color(game.accent_in(files));
    let [red, green, blue, _] = accent.to_array();
    let words = game.words_in(files);
    let blanks = [
        ("title", game.title_in(files)),
        ("tagline", game.tagline(&words).to_owned()),
        ("accent", format!("#{red:02x}{green:02x}{blue:02x}")),
        ("player", folder),
        ("bundle", bundle_name.clone()),
        ("bytes", (code.len() + bundle.len()).to_string()),
        ("database", format!("nightjar/{}/{}", id.unwrap_or_default(), game.name())),
        ("hosted", is_hosted.to_string()),
    ];
    let fill = |page: String, (blank, text): (&str, String)| {
        page.replace(&format!("{{{{{blank}}}}}"), &escaped(&text))
    };
    let mut page = blanks.into_iter().fold(template.into_owned(), fill);
    for word in WEB_PAGE.words {
        page = fill(page, (&word.key.to_lowercase(), words.get(Word(word)).to_owned()));
    }
    site.insert(PAGE, page);
    site.insert(bundle_name, bundle);
    site.insert("icon.png", png(&icon_with(|| accent, game, files, ICON_PX)));
    Ok(site)
}

/// `text` as it must stand in HTML, in an attribute too, to stay text and fill no later blank.
fn escaped(text: &str) -> String {
    let escape = |letter: char| match letter {
        '&' | '<' | '>' | '"' | '\'' | '{' => format!("&#{};", u32::from(letter)),
        plain => plain.to_string(),
    };
    text.chars().map(escape).collect()
}
