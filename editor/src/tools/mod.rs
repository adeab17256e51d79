//! What a game adds to the editor. Every part is optional: see [`NoTools`].

pub(crate) mod map_files;

use std::marker::PhantomData;

use egui::{Key, Response, Ui};
use nightjar_app::View;
use nightjar_core::{DataFile, MapInfo, Rules, Version};
use nightjar_render::{Camera, Overlay3d};
use serde_json::Value;

use crate::{
    Context, Documents, GhostOptions, Play, ToolState, ValuePath, fit::FitOptions, objects, widgets,
};

/// The rules of the game that `T` edits.
pub type RulesOf<T> = <<T as Tools>::View as View>::Rules;
/// The data of the game that `T` edits.
pub type DataOf<T> = <RulesOf<T> as Rules>::Data;

/// Something that the pointer can do in the viewport.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tool {
    /// Its name in the palette.
    pub name: &'static str,
    /// A sign from egui's fonts.
    pub icon: &'static str,
    /// The key that picks it. F, Delete and the arrows are taken.
    pub key: Key,
    /// One line on how to use it, shown under the viewport.
    pub help: &'static str,
}

impl Tool {
    /// The game gets the clicks and keys. The shell adds this one to every palette.
    pub const PLAY: Self = Self {
        name: "Play",
        icon: "🎮",
        key: Key::F2,
        help: "The game has the pointer and keys. F2 or Esc goes back to editing while it runs.",
    };

    /// Picks and moves things.
    pub const SELECT: Self = Self {
        name: "Select",
        icon: "⬉",
        key: Key::V,
        help: "Click or drag a box to select, Shift adds. Drag to move. Scroll zooms, Shift+scroll pans.",
    };
    /// Adds an object.
    pub const PLACE: Self = Self {
        name: "Place",
        icon: "📦",
        key: Key::P,
        help: "Click to add an object of the chosen kind.",
    };
}

/// One of a game's own tabs in the bottom panel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Panel {
    /// The tab's title.
    pub name: &'static str,
    /// Its tooltip.
    pub help: &'static str,
}

impl Panel {
    /// The tab of bots' results. A game that lists none of this name gets one made from
    /// [`Rules::measures`].
    pub const BALANCE: Self =
        Self { name: "Balance", help: "How a bot does on each map, after every edit" };
}

/// What is being done to a map's files.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MapChange<'a> {
    /// There is no file yet: put a playable one.
    Create {
        /// The new map's name.
        name: &'a str,
    },
    /// The files have been copied.
    Duplicate {
        /// The original's name.
        from: &'a str,
        /// The copy's name.
        to: &'a str,
    },
    /// The files have been renamed.
    Rename {
        /// The old name.
        from: &'a str,
        /// The new name.
        to: &'a str,
    },
    /// The files have been deleted.
    Delete {
        /// The name that the map had.
        name: &'a str,
    },
}

impl<'a> MapChange<'a> {
    /// The title that a map gets from its name.
    pub fn title(name: &str) -> String {
        widgets::shortened(&widgets::name_in_words(name), 60)
    }

    /// Gives a copied or renamed map the title of its new name. A title that someone wrote
    /// themselves outlives a renaming.
    pub fn retitle<T: DataFile>(
        self,
        documents: &mut Documents,
        title_of: fn(&mut T) -> &mut String,
    ) {
        let Some(name) = self.new_name() else { return };
        documents.edit(name, "Retitle map", |map: &mut T| {
            let title = title_of(map);
            if let Some(new) = self.new_title(title) {
                *title = new;
            }
        });
    }

    /// The name of the map that it leaves, if it leaves one.
    pub(crate) fn new_name(self) -> Option<&'a str> {
        match self {
            Self::Create { name: to } | Self::Duplicate { to, .. } | Self::Rename { to, .. } => {
                Some(to)
            }
            Self::Delete { .. } => None,
        }
    }

    /// What that map's `title` becomes, unless it stays.
    pub(crate) fn new_title(self, title: &str) -> Option<String> {
        let is_written = matches!(self, Self::Rename { from, .. } if Self::title(from) != title);
        self.new_name().filter(|_| !is_written).map(Self::title)
    }
}

/// A game's own part of the editor.
///
/// Tools change data only through [`Context::documents`]. They need not begin or end anything: all
/// that is changed while a button is held is one undo step, and Esc takes it back.
pub trait Tools: Default + 'static {
    /// The game.
    type View: View;

    /// The palette. The first is the one to start with.
    const TOOLS: &'static [Tool] = &[];

    /// The tabs after Problems and Timeline.
    const PANELS: &'static [Panel] = &[];

    /// More lines for the list of shortcuts, as (what, how): `("Orbit", "Alt+drag")`.
    const SHORTCUTS: &'static [(&'static str, &'static str)] = &[];

    /// The [`PATH`](nightjar_core::DataFile::PATH)s of the files that make up a map, its TOML file
    /// first. With these, maps can be created, duplicated, renamed and deleted.
    const MAP_FILES: &'static [&'static str] = &[];

    /// What the game calls a map, in lower case.
    const MAP_WORD: &'static str = "map";

    /// The axes of a position that has two numbers, as the inspector labels them.
    const PLANE: &'static str = "xy";

    /// How far the ghost looks ahead, and what it says. A game has one if it gives [`Rules::position`].
    const GHOST: GhostOptions<RulesOf<Self>> = GhostOptions::DEFAULT;

    /// The bots that Fit can aim for, and what it measures. By default, [`Rules::bot`] and [`Rules::measures`].
    const FIT: FitOptions<RulesOf<Self>> = FitOptions::DEFAULT;

    /// Finds mistakes in how the tools describe the data, before any command runs.
    ///
    /// # Errors
    /// With the mistake, in words for the game's author.
    fn check() -> Result<(), String> {
        Ok(())
    }

    /// The file whose lists the outliner shows, for a game that has no file for each map.
    fn only_map_file() -> Option<&'static str> {
        None
    }

    /// The maps to pick from. By default, those of the game's menu that have a file, and then the
    /// other files of that kind.
    fn maps(documents: &Documents, data: Option<&Version<DataOf<Self>>>) -> Vec<MapInfo> {
        map_files::list::<Self>(documents, data)
    }

    /// The map to open for `--map name`.
    fn map_asked_for(_documents: &Documents, name: &str) -> String {
        name.to_owned()
    }

    /// The map that the viewport shows, if a game can move on from the open one. The inspector, the
    /// outliner and the clipboard then work on that.
    fn shown_map(_play: &Play<Self::View>) -> Option<&str> {
        None
    }

    /// Whether maps can be created, duplicated, renamed and deleted as the files are now.
    fn can_change_maps(_documents: &Documents) -> bool {
        true
    }

    /// Does the game's share of a change to its maps, in the same undo step: writes the template,
    /// or fixes a title or the other files that name the map.
    fn change_map(_documents: &mut Documents, _change: MapChange<'_>) {}

    /// Other files than the map's own that deserve a tab in the inspector on this map.
    fn related_files(_documents: &Documents, _map: &str) -> Vec<String> {
        Vec::new()
    }

    /// What the optional value at `item` starts as when its box is ticked in the inspector, or when that
    /// of the key which excludes it is unticked. With `None`, it is as last saved, or else a blank.
    fn first_value(&self, _item: &ValuePath, _documents: &Documents) -> Option<Value> {
        None
    }

    /// A line for the inspector to show under the value at `item`, while `map` is open.
    fn note(_item: &ValuePath, _documents: &Documents, _map: &str) -> Option<String> {
        None
    }

    /// Runs in each frame before the viewport: the place to start and collect jobs, and for dialogs.
    fn update(&mut self, _ui: &Ui, _cx: &mut Context<'_, Self>) {}

    /// Handles the viewport's input, before the game is drawn. It is also called while
    /// [`Tool::PLAY`] is current, and must then change no data.
    fn viewport(&mut self, _ui: &Ui, _response: &Response, _cx: &mut Context<'_, Self>) {}

    /// Where to draw the game from, or `None` for the game's own camera.
    fn camera(&self, _ui: &Ui, _cx: &Context<'_, Self>) -> Option<Camera> {
        None
    }

    /// What to add to the game's 3D picture, after this frame's edits.
    fn overlay3d(&mut self, _ui: &Ui, _cx: &mut Context<'_, Self>) -> Overlay3d {
        Overlay3d::default()
    }

    /// Paints over the game's picture, after this frame's edits and ticks. `ui` covers the viewport.
    fn overlay(&mut self, _ui: &mut Ui, _cx: &mut Context<'_, Self>) {}

    /// The current tool's options and the game's test controls, under the palette.
    fn sidebar(&mut self, _ui: &mut Ui, _cx: &mut Context<'_, Self>) {}

    /// Buttons at the right end of an object's row in the outliner, laid out from the right.
    fn outliner_row(&mut self, _ui: &mut Ui, _item: &ValuePath, _cx: &mut Context<'_, Self>) {}

    /// The contents of one of [`PANELS`](Self::PANELS).
    fn panel(&mut self, _ui: &mut Ui, _panel: Panel, _cx: &mut Context<'_, Self>) {}

    /// Keeps what should outlast a change to the game's code: the camera, and any test controls.
    fn save_state(&self, _state: &mut ToolState) {}

    /// Takes back what [`save_state`](Self::save_state) kept in the last build.
    fn restore_state(&mut self, _state: &ToolState) {}

    /// The table whose lists the outliner shows and Select all selects, if it is not the map's file.
    fn outlined(&self, _documents: &Documents) -> Option<ValuePath> {
        None
    }

    /// Esc has been pressed with nothing selected: the time to go back from that table to the map.
    fn leave_scope(&mut self, _cx: &mut Context<'_, Self>) {}

    /// Deletes what is selected.
    fn delete(&mut self, cx: &mut Context<'_, Self>) {
        objects::delete(cx.documents, cx.selection);
    }
}

/// The tools of a game that has none. It still gets the inspector, reload, rewind, the ghost, Balance and Fit.
pub struct NoTools<V>(PhantomData<V>);

impl<V> Default for NoTools<V> {
    fn default() -> Self {
        Self(PhantomData)
    }
}

impl<V: View> Tools for NoTools<V> {
    type View = V;
}
