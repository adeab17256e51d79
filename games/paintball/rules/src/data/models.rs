//! `models/`: glTF files, each of which is a prop with no more said.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use glam::Vec3;
use nightjar_core::{GameData, Named, Parsed, Problem, Problems, field, names};
use nightjar_scene::{AssetPath, ModelFile, ModelInstance, Placement, TextureFile};

use super::{Data, Looks, Map, Prop, PropCollider, Props};

/// The game's models and textures. Paths are from its folder.
#[derive(Clone, Debug, Default)]
pub struct Models {
    /// The models that can be used.
    pub valid: Named<ModelFile>,
    /// The names of the clips of every model, valid or not.
    pub clips: BTreeMap<String, Vec<String>>,
    /// The images in `textures/`.
    pub textures: Vec<String>,
}

impl Models {
    /// Where they are in a project.
    pub const PATTERN: &str = "assets/paintball/models/*";
    /// Where the textures are.
    pub const TEXTURES: &str = "assets/paintball/textures/*";

    /// Those among `parsed`.
    pub fn of(parsed: &Parsed) -> Self {
        let clips = parsed
            .import_notes::<ModelFile>()
            .map(|(path, it)| (path.to_owned(), it.labels.clone()));
        let textures = parsed.imported::<TextureFile>().into_keys().collect();
        Self { valid: parsed.imported(), clips: clips.collect(), textures }
    }

    /// Every kind of prop: those of `listed`, and one for each model whose name none of those has.
    pub fn all_props(&self, listed: Arc<Props>) -> Arc<Props> {
        if self.clips.is_empty() {
            return listed;
        }
        let mut all = Props::clone(&listed);
        for prop in &mut all.props {
            prop.model = file_of(prop, self.paths()).map(AssetPath::new).or(prop.model);
        }
        let implied = self.by_name().into_iter().filter(|(name, _)| listed.get(name).is_none());
        all.props.extend(implied.map(|(name, paths)| Prop {
            model: Some(AssetPath::new(paths[0])),
            ..Prop::new(name)
        }));
        Arc::new(all)
    }

    /// The model of one of [all the props](Self::all_props), about the prop's foot.
    pub fn instance(&self, prop: &Prop) -> Option<ModelInstance> {
        let path = prop.model?.as_str();
        let placement =
            Placement { scale: Vec3::splat(prop.scale.unwrap_or(1.0) as f32), ..Placement::ORIGIN };
        let shape = self.valid.get(path).map(|file| file.shape.clone());
        Some(ModelInstance { shape, takes_cover: prop.snow, ..ModelInstance::new(path, placement) })
    }

    /// The clips of the model that data calls `path`, if that can be used.
    pub(super) fn clips_of(&self, path: AssetPath) -> Option<&[String]> {
        Some(&self.clips[find(path, self.valid.keys().map(String::as_str))?])
    }

    fn paths(&self) -> impl Iterator<Item = &str> + Clone {
        self.clips.keys().map(String::as_str)
    }

    fn by_name(&self) -> BTreeMap<&str, Vec<&str>> {
        let mut named = BTreeMap::<_, Vec<_>>::new();
        self.paths().for_each(|path| named.entry(ModelFile::name(path)).or_default().push(path));
        named
    }

    /// Finds what is wrong with the models' names, and with what `props.toml` says of them.
    pub(super) fn validate(&self, listed: &Props, problems: &mut Problems) {
        let is_ambiguous = |(name, paths): &(&str, Vec<_>)| {
            paths.len() > 1 && listed.get(name).is_none_or(Prop::takes_file_of_its_name)
        };
        for (name, paths) in self.by_name().into_iter().filter(is_ambiguous) {
            let message = format!(
                "{} are each a prop called {name:?}: rename one, or say in props.toml which is meant",
                paths.join(" and ")
            );
            problems
                .extend(paths.iter().map(|path| Problem::error(in_project(path), message.clone())));
        }
        let used: BTreeSet<_> =
            listed.props.iter().filter_map(|prop| file_of(prop, self.paths())).collect();
        for (index, prop) in listed.props.iter().enumerate() {
            let is_hidden =
                |path: &&str| ModelFile::name(path) == prop.name && !used.contains(path);
            if let Some(path) = self
                .paths()
                .find(is_hidden)
                .filter(|_| prop.model.is_none() && !prop.parts.is_empty())
            {
                let message = format!(
                    "this prop has the name of {path}, which so cannot be placed: rename one, or add model = {path:?} here"
                );
                problems.warn::<Props>("", field!["props", index, "name"], message);
            }
            let at = |key: &str| field!["props", index, key];
            match (prop.model, prop.collider) {
                (Some(path), _) if find(path, self.paths()).is_none() => {
                    problems.warn::<Props>("", at("model"), missing(path));
                }
                (_, Some(PropCollider::Parts)) if prop.parts.is_empty() => {
                    problems.error::<Props>(
                        "",
                        at("collider"),
                        "this collider is the parts, and the prop has none",
                    );
                }
                (Some(_), _) => {}
                (None, _) if file_of(prop, self.paths()).is_some() => {}
                (None, _) if prop.parts.is_empty() => {
                    problems.error::<Props>(
                        "",
                        at("parts"),
                        "a prop needs a model, or at least one part",
                    );
                }
                (None, Some(PropCollider::Mesh | PropCollider::Hull)) => {
                    problems.error::<Props>(
                        "",
                        at("collider"),
                        "this collider is a model's, and the prop has no model",
                    );
                }
                (None, _) => {}
            }
        }
    }

    /// Warns of a model or a clip that `looks.toml` names for the players, and that is not there.
    pub(super) fn validate_player(&self, looks: &Looks, problems: &mut Problems) {
        let Some(player) = &looks.player else { return };
        if find(player.model, self.paths()).is_none() {
            problems.warn::<Looks>("", field!["player", "model"], missing(player.model));
        }
        let Some(known) = self.clips_of(player.model) else { return };
        for (key, clip) in player.clips().filter(|(_, clip)| !known.contains(clip)) {
            let message = format!(
                "{} has no clip called {clip:?}. Its clips are: {}",
                player.model,
                known.join(", ")
            );
            problems.warn::<Looks>("", field!["player", key], message);
        }
    }
}

pub(super) fn missing(path: AssetPath) -> String {
    format!(
        "there is no model {path}: a model is a .glb or .gltf under models/, as in \"models/well.glb\""
    )
}

/// The one of `paths` that is the model of an entry of `props.toml`.
fn file_of<'a>(prop: &Prop, mut paths: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    match prop.takes_file_of_its_name() {
        true => paths.find(|path| ModelFile::name(path) == prop.name),
        false => find(prop.model?, paths),
    }
}

/// The one of `paths` that data means by `path`, however it spells that.
fn find<'a>(path: AssetPath, paths: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let wanted = path.in_project(Data::NAME)?;
    match names::spellings(wanted.strip_prefix(&in_project(""))?, paths)[..] {
        [only] => Some(only),
        _ => None,
    }
}

fn in_project(path: &str) -> String {
    format!("assets/{}/{path}", Data::NAME)
}

/// The kinds of prop that stand on `map`.
pub(super) fn placed_on(map: &Map) -> BTreeSet<&str> {
    let mut placed = BTreeSet::new();
    map.objects.iter().for_each(|object| _ = placed.insert(object.prop.as_str()));
    placed
}

/// The paths in the project of the models that are collided with on the map called `name`.
pub(super) fn solid_on(parsed: &Parsed, name: &str) -> Vec<String> {
    let paths: Vec<_> = parsed.import_notes::<ModelFile>().map(|(path, _)| path).collect();
    let files = parsed.named::<Map>(name).zip(parsed.one::<Props>()).filter(|_| !paths.is_empty());
    let Some((map, props)) = files else { return Vec::new() };
    let mut placed = placed_on(&map);
    let listed = props.props.iter().filter(|prop| placed.remove(prop.name.as_str()));
    let mut solid: Vec<_> = listed
        .filter(|prop| prop.collides_with_model())
        .filter_map(|prop| file_of(prop, paths.iter().copied()))
        .collect();
    solid.extend(paths.iter().filter(|path| placed.contains(ModelFile::name(path))));
    solid.into_iter().map(in_project).collect()
}
