//! A game with its types hidden, and how its play begins.

use std::hash::{BuildHasher, RandomState};

use nightjar_core::{
    Color, Files, GameData, Loader, Progress, Project, Rules, Words,
    run::{RunError, RunFile},
};
use nightjar_net::Transport;

use super::screens::{AnyGameScreens, GameScreens};
use crate::{Platform, View, export::SiteMaker, words};

/// A game that can be [played](crate::play).
#[derive(Clone, Copy, Debug)]
pub struct Game {
    name: &'static str,
    title: &'static str,
    tagline: &'static str,
    accent: fn(&Files) -> Color,
    words: fn(&Files) -> Words,
    transport: Option<Transport>,
    pub(super) open: fn(&Project, &Platform, &Launch) -> Box<dyn AnyGameScreens>,
    replay: fn(RunFile) -> Result<String, RunError>,
}

impl Game {
    /// The game that `V` shows.
    pub fn of<V: View>() -> Self {
        Self {
            name: <V::Rules as Rules>::Data::NAME,
            title: V::TITLE,
            tagline: V::TAGLINE,
            accent: accent_in::<V>,
            words: words::of_project::<V>,
            transport: V::MULTIPLAYER.map(|multiplayer| multiplayer.transport),
            open: |project, platform, launch| {
                Box::new(GameScreens::<V>::new(project, platform, launch))
            },
            replay: |file| Ok(file.load::<V::Rules>(&Progress::default())?.summary()),
        }
    }

    /// The one of `games` that is called `name`.
    pub(crate) fn called(name: &str, games: &[Self]) -> Result<Self, String> {
        let found = games.iter().find(|game| game.name == name).copied();
        found.ok_or_else(|| format!("this program has no game called {name:?}"))
    }

    /// Its name on the command line.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// Its title, as players see it.
    pub fn title(&self) -> &'static str {
        self.title
    }

    /// Its title in the project that has `files`, which may have renamed it.
    pub fn title_in(&self, files: &Files) -> String {
        words::title(&self.words_in(files), self.title).to_owned()
    }

    pub(crate) fn words_in(&self, files: &Files) -> Words {
        (self.words)(files)
    }

    pub(crate) fn tagline<'a>(&self, words: &'a Words) -> &'a str {
        words::tagline(words, self.tagline)
    }

    /// Its colour on the first map in `files`, which this has to build.
    pub(crate) fn accent_in(&self, files: &Files) -> Color {
        (self.accent)(files)
    }

    /// Plays a run with no window, and says how it ends.
    #[cfg_attr(target_arch = "wasm32", expect(dead_code))]
    pub(crate) fn replay(&self, file: RunFile) -> Result<String, RunError> {
        (self.replay)(file)
    }

    /// The sockets that it is played online over, if it can be.
    pub fn transport(&self) -> Option<Transport> {
        self.transport
    }
}

fn accent_in<V: View>(files: &Files) -> Color {
    let loader = Loader::<<V::Rules as Rules>::Data>::new(files);
    let first_world = || {
        let data = loader.version()?;
        V::Rules::build(data, &V::Rules::maps(data).first()?.name)
    };
    first_world().map_or(V::ACCENT, |world| V::accent(&world))
}

/// How play begins. The default is at the title menu, with a new seed for each game.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Launch {
    /// A map to start on at once.
    pub map: Option<String>,
    /// The map that the title menu opens on.
    pub menu_map: Option<String>,
    /// The seed of every game.
    pub seed: Option<u64>,
    /// A server whose lobby to go straight to.
    pub join: Option<String>,
    /// The player's nickname online.
    pub name: Option<String>,
    /// Where Host listens, if not on port 4000 of every interface.
    pub listen: Option<std::net::SocketAddr>,
    /// A run file to watch at once.
    pub replay: Option<std::path::PathBuf>,
    /// What lets Host serve the game's web page, in a program that has or can build a web player.
    pub site_maker: Option<SiteMaker>,
}

impl Launch {
    /// Takes an option from a player's command line or its page's address. False if it means nothing.
    pub(crate) fn set(&mut self, key: &str, value: &str) -> bool {
        match key {
            "map" => self.map = Some(value.into()),
            "join" => self.join = Some(value.into()),
            "name" => self.name = Some(value.into()),
            "replay" => self.replay = Some(value.into()),
            "seed" if let Ok(seed) = value.parse() => self.seed = Some(seed),
            "listen" if let Ok(address) = value.parse() => self.listen = Some(address),
            _ => return false,
        }
        true
    }
}

/// A seed that differs from run to run, and is short enough to read out and type.
pub fn fresh_seed() -> u64 {
    // In a web page, the hasher is the same each time.
    RandomState::new().hash_one(web_time::SystemTime::now()) % 1_000_000
}
