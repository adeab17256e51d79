//! Maps as a menu lists them, and winning them.

use crate::{Broken, Named};

/// A map as a menu lists it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MapInfo {
    /// What `--map` takes: usually the file's name without its extension.
    pub name: String,
    /// What players see.
    pub title: String,
    /// A line about how it plays.
    pub about: String,
    /// The heading that it stands under, such as its campaign's title.
    pub group: Option<String>,
    /// The name of the map that a player must [win](crate::Rules::wins) before the title menu offers this one.
    pub unlocked_by: Option<String>,
    /// Whether the title menu shows the stars of its best win.
    pub has_stars: bool,
    /// What can be chosen of it besides the whole, such as its stages. Each is a map that
    /// [`Rules::build`](crate::Rules::build) knows, with scores of its own.
    pub parts: Vec<MapInfo>,
}

impl MapInfo {
    /// A map with its name, its title and a line about it, which may be empty.
    pub fn new(name: &str, title: &str, about: &str) -> Self {
        Self {
            name: name.into(),
            title: title.into(),
            about: about.into(),
            group: None,
            unlocked_by: None,
            has_stars: false,
            parts: Vec::new(),
        }
    }

    /// This map under a heading. List a group's maps together, in the order in which they are played.
    pub fn in_group(self, heading: &str) -> Self {
        Self { group: Some(heading.into()), ..self }
    }

    /// This map, locked until the one called `map` has been won.
    pub fn unlocked_by(self, map: &str) -> Self {
        Self { unlocked_by: Some(map.into()), ..self }
    }

    /// This map with stars on its card.
    pub fn with_stars(self) -> Self {
        Self { has_stars: true, ..self }
    }

    /// This map with [`parts`](Self::parts).
    pub fn with_parts(self, parts: Vec<Self>) -> Self {
        Self { parts, ..self }
    }

    /// The one of `maps` or of their parts that is called `name`.
    pub fn find<'a>(maps: &'a [Self], name: &str) -> Option<&'a Self> {
        let parts = maps.iter().flat_map(|map| &map.parts);
        maps.iter().chain(parts).find(|map| map.name == name)
    }

    /// What follows the map called `name` in its group, or the part of that name in its map.
    pub fn after<'a>(maps: &'a [Self], name: &str) -> Option<&'a Self> {
        let pair_in = |maps: &'a [Self]| maps.windows(2).find(|pair| pair[0].name == name);
        let is_in_group =
            |pair: &&[Self]| pair[0].group.is_some() && pair[0].group == pair[1].group;
        let of_parts = || maps.iter().find_map(|map| pair_in(&map.parts));
        pair_in(maps).filter(is_in_group).or_else(of_parts).map(|pair| &pair[1])
    }

    /// One for each of the `valid` and the `broken` files, in order of name. `describe` gives a
    /// file's title and the line about it.
    pub fn of_files<T>(
        valid: &Named<T>,
        broken: &Broken<T>,
        describe: fn(&T) -> (&str, &str),
    ) -> Vec<Self> {
        let valid = valid.iter().map(|(name, file)| (name, Some(file)));
        let files = valid.chain(broken.iter().map(|(name, file)| (name, file.as_ref())));
        let info = |(name, file): (&String, Option<&std::sync::Arc<T>>)| {
            let (title, about) = file.map_or((name.as_str(), ""), |file| describe(file));
            Self::new(name, title, about)
        };
        let mut maps: Vec<_> = files.map(info).collect();
        maps.sort_by(|a, b| a.name.cmp(&b.name));
        maps
    }
}

/// A map that a run has won.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Win {
    /// The name of the map, or of one of its [parts](MapInfo::parts).
    pub map: String,
    /// How well, from 0 to [`MAX_STARS`](Self::MAX_STARS).
    pub stars: u8,
}

impl Win {
    /// The stars of a perfect win.
    pub const MAX_STARS: u8 = 3;

    /// A win on `map`. In a game that has no stars, `stars` is 0.
    pub fn new(map: &str, stars: u8) -> Self {
        Self { map: map.into(), stars: stars.min(Self::MAX_STARS) }
    }
}
