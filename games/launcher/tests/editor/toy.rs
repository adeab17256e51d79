//! A tiny game with every kind of value in its data, on which the shell is tested.
//!
//! A ball rolls to the right at the rules' speed, past the map's posts.

use std::sync::Arc;

use egui::{Pos2, Response, Ui};
use glam::DVec2;
use nightjar_app::{Action, Frame, NoOptions, Request, View};
use nightjar_audio::Audio;
use nightjar_core::{
    BinaryFile, Color, DataFile, FileKind, Files, GameData, MapInfo, Named, Parsed, Problems,
    Rules, Seat, field,
};
use nightjar_editor::{
    Context, Documents, MapChange, Tool, Tools, Value, ValuePath, tidy,
    viewport2d::{Handle, Outline, Viewport2d},
};
use nightjar_render::{Renderer, Target};
use nightjar_testkit::Scratch;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::rig::Rig;

/// With this speed in its rules, they panic once the ball is past [`CLIFF_M`].
pub(crate) const RECKLESS_M_PER_S: f64 = 57.0;
pub(crate) const CLIFF_M: f64 = 10.0;
pub(crate) const RULES: &str = "assets/toy/rules.toml";
pub(crate) const FIELD: &str = "assets/toy/maps/field.toml";
pub(crate) const FIELD_NOTES: &str = "assets/toy/maps/field.png";

pub(crate) const RULES_TEXT: &str = r##"# 공의 속도
speed_m_per_s = 1.50   # spelt with a spare zero
start_m = 0
loud = true

# What a post can be.
[[kinds]]
name = "wood"
color = "#AA7744"
finish = "Matt"
shape = { kind = "round", radius_m = 0.5 }

[[kinds]]
name = "iron"
color = "#8899aa"
finish = "gloss"
shape = { kind = "square", side_m = 1 }
"##;

pub(crate) const FIELD_TEXT: &str = "title = \"Field\"\r\n\r\n# Left to right.\r\nposts = [\r\n  \
    { made_of = \"wood\", at = [2, 2] },  # the first\r\n  { made_of = \"iron\", at = [8.0, 2] },\r\n  \
    { made_of = \"wood\", at = [14, 7] },\r\n]";

pub(crate) fn files() -> Files {
    let hill = "title = \"Hill\"\nposts = []\n";
    let files = [
        (RULES, RULES_TEXT),
        (FIELD, FIELD_TEXT),
        (FIELD_NOTES, "binary"),
        ("assets/toy/maps/hill.toml", hill),
    ];
    files.into_iter().map(|(path, text)| (path, text.as_bytes())).collect()
}

/// The toy's project, open in the editor.
pub(crate) fn open() -> (Scratch, Rig) {
    let scratch = Scratch::of(&files());
    let rig = Rig::of::<ToyTools>(&scratch);
    (scratch, rig)
}

impl Rig {
    pub(crate) fn tuning(&self) -> Arc<Tuning> {
        self.documents().get("").unwrap()
    }

    pub(crate) fn posts(&self) -> Vec<[f64; 2]> {
        let map = self.documents().get::<Map>(self.editor().map().unwrap()).unwrap();
        map.posts.iter().map(|post| post.at).collect()
    }

    /// Where a place on the toy's map is on screen.
    pub(crate) fn at(&self, x: f64, y: f64) -> Pos2 {
        self.game::<ToyTools>().0.plane.to_screen(DVec2::new(x, y))
    }

    pub(crate) fn session(&self) -> &nightjar_core::Session<Toy> {
        self.game::<ToyTools>().1.session().unwrap()
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub(crate) struct Tuning {
    /// How fast the ball rolls.
    #[schemars(range(min = 0, max = 100))]
    pub speed_m_per_s: f64,
    /// Where the ball starts.
    #[schemars(range(min = 0, max = 20), extend("at_start" = true))]
    pub start_m: u32,
    /// Whether it rattles.
    pub loud: bool,
    /// The kinds of post.
    #[schemars(length(min = 1, max = 4))]
    pub kinds: Vec<Kind>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub(crate) struct Kind {
    pub name: String,
    pub color: Color,
    pub finish: Material,
    pub shape: Form,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Material {
    Matt,
    Gloss,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub(crate) enum Form {
    Round { radius_m: f64 },
    Square { side_m: f64 },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub(crate) struct Map {
    pub title: String,
    /// Replaces the rules' speed.
    pub own_speed_m_per_s: Option<f64>,
    pub posts: Vec<Post>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub(crate) struct Post {
    #[schemars(extend("names" = "kinds"))]
    pub made_of: String,
    #[schemars(inner(range(min = -100, max = 100)))]
    pub at: [f64; 2],
    pub name: Option<String>,
    /// Its height over the ground.
    #[schemars(extend("absent" = 0.0, "excludes" = "y_m"))]
    pub above_m: Option<f64>,
    /// Its height in the world.
    #[schemars(extend("excludes" = "above_m"))]
    pub y_m: Option<f64>,
}

/// A file that is not TOML.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Notes(pub Vec<u8>);

impl DataFile for Tuning {
    const PATH: &'static str = RULES;
}

impl DataFile for Map {
    const PATH: &'static str = "assets/toy/maps/*.toml";
}

impl DataFile for Notes {
    const PATH: &'static str = "assets/toy/maps/*.png";
}

impl BinaryFile for Notes {
    fn decode(bytes: &[u8]) -> Result<Self, String> {
        Ok(Self(bytes.to_vec()))
    }

    fn encode(&self) -> Vec<u8> {
        self.0.clone()
    }

    fn weight(&self, _: Option<&Self>) -> usize {
        self.0.len()
    }
}

pub(crate) struct Data {
    tuning: Arc<Tuning>,
    maps: Named<Map>,
}

impl GameData for Data {
    const NAME: &'static str = "toy";

    fn kinds() -> Vec<FileKind> {
        vec![FileKind::toml::<Tuning>(), FileKind::toml::<Map>(), FileKind::binary::<Notes>()]
    }

    fn gather(parsed: &Parsed) -> Option<Self> {
        Some(Self { tuning: parsed.one()?, maps: parsed.many() })
    }

    fn validate(&self, problems: &mut Problems) {
        let kinds = self.names("kinds");
        for (name, map) in &self.maps {
            for (index, _) in
                map.posts.iter().enumerate().filter(|(_, post)| !kinds.contains(&post.made_of))
            {
                problems.error::<Map>(
                    name,
                    field!["posts", index, "made_of"],
                    "there is no such kind",
                );
            }
        }
    }

    fn review(&self, problems: &mut Problems) {
        if self.tuning.speed_m_per_s == 0.0 {
            problems.warn::<Tuning>("", field!["speed_m_per_s"], "the ball never arrives");
        }
    }

    fn names(&self, _: &str) -> Vec<String> {
        self.tuning.kinds.iter().map(|kind| kind.name.clone()).collect()
    }
}

pub(crate) struct Toy;

impl Rules for Toy {
    type Data = Data;
    type World = (Arc<Tuning>, Arc<Map>);
    /// How far the ball has come.
    type State = f64;
    type Input = ();
    type Event = ();

    fn maps(data: &Data) -> Vec<MapInfo> {
        let info = |(name, map): (&String, &Arc<Map>)| MapInfo::new(name, &map.title, "");
        data.maps.iter().map(info).collect()
    }

    fn build(data: &Data, map: &str) -> Option<Self::World> {
        Some((data.tuning.clone(), data.maps.get(map)?.clone()))
    }

    fn tick_rate(_: &Self::World) -> u32 {
        60
    }

    fn start((tuning, _): &Self::World, _: u64) -> f64 {
        tuning.start_m.into()
    }

    fn step(x: &mut f64, (tuning, map): &Self::World, _: &[(Seat, ())], events: &mut Vec<()>) {
        let before = *x;
        assert!(tuning.speed_m_per_s != RECKLESS_M_PER_S || before < CLIFF_M, "the ball fell off");
        *x += map.own_speed_m_per_s.unwrap_or(tuning.speed_m_per_s) / 60.0;
        events.extend(map.posts.iter().filter(|post| (before..*x).contains(&post.at[0])).map(drop));
    }

    fn adapt(_: &mut f64, _: &Self::World, _: &Self::World) {}

    fn bot(_: &f64, _: &Self::World) {}

    fn mark((): &()) -> Option<String> {
        Some("Post".to_owned())
    }
}

#[derive(Default)]
pub(crate) struct ToyView;

impl View for ToyView {
    type Rules = Toy;
    type Options = NoOptions;

    const TITLE: &'static str = "Toy";
    const TAGLINE: &'static str = "A ball rolls past some posts.";
    const ACCENT: Color = Color::WHITE;
    const ACTIONS: &'static [Action] = &[];

    fn input(&mut self, _: &Frame<'_, Self>) {}

    fn react(&mut self, _: &Frame<'_, Self>, _: &[()], _: &mut Audio) {}

    fn hud(&mut self, _: &mut Ui, _: &Frame<'_, Self>) -> Option<Request> {
        None
    }

    fn draw(&mut self, _: &Frame<'_, Self>, _: &mut Renderer, _: &Target) {}
}

#[derive(Default)]
pub(crate) struct ToyTools {
    pub plane: Viewport2d,
    pub selected: Vec<usize>,
}

fn handles(cx: &Context<'_, ToyTools>) -> Vec<Handle> {
    let Some(map) = cx.documents.get::<Map>(cx.map) else { return Vec::new() };
    let handle = |(index, post): (usize, &Post)| {
        Handle::new(
            ValuePath::of::<Map>(cx.map, field!["posts", index]),
            post.at.into(),
            Outline::Circle(0.4),
        )
    };
    map.posts.iter().enumerate().map(handle).collect()
}

impl Tools for ToyTools {
    type View = ToyView;

    const TOOLS: &'static [Tool] = &[Tool::SELECT];
    const MAP_FILES: &'static [&'static str] = &[Map::PATH, Notes::PATH];

    fn change_map(documents: &mut Documents, change: MapChange<'_>) {
        if let MapChange::Create { name } = change {
            documents.put(
                name,
                "",
                Map { title: name.to_owned(), own_speed_m_per_s: None, posts: Vec::new() },
            );
        }
    }

    /// The ground is as high as a post's x.
    fn first_value(&self, item: &ValuePath, documents: &Documents) -> Option<Value> {
        let map = documents.get::<Map>(Map::name(&item.file)?)?;
        let post = map.posts.get(item.field.index_in("posts")?)?;
        match item.field.0.last()? {
            key if *key == "y_m".into() => Some((post.at[0] + post.above_m.unwrap_or(0.0)).into()),
            key if *key == "above_m".into() => Some((post.y_m? - post.at[0]).into()),
            _ => None,
        }
    }

    fn viewport(&mut self, ui: &Ui, response: &Response, cx: &mut Context<'_, Self>) {
        let handles = handles(cx);
        self.plane.navigate(ui, response, cx, [DVec2::ZERO, DVec2::new(16.0, 9.0)], &handles);
        if cx.tool == Tool::SELECT
            && let Some(moved) = self.plane.select_and_move(ui, response, cx, &handles, 1.0)
        {
            let selected = moved.selection.indices(&Map::path(cx.map), "posts");
            moved.edit(cx.documents, cx.map, "Move posts", |map: &mut Map| {
                for index in selected {
                    map.posts[index].at =
                        (DVec2::from(map.posts[index].at) + moved.by).to_array().map(tidy);
                }
            });
        }
    }

    fn overlay(&mut self, ui: &mut Ui, cx: &mut Context<'_, Self>) {
        self.selected = cx.selection.indices(&Map::path(cx.map), "posts");
        self.plane.paint(ui, cx, &handles(cx));
    }
}
