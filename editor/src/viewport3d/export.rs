//! Export selection: what is selected as one `.glb`, with an object for each thing, to finish in Blender.

use std::{collections::BTreeMap, path::PathBuf};

use egui::Ui;
use glam::{Affine3A, Vec3, Vec3Swizzles};
use nightjar_core::{Color, Files, save_atomically};
use nightjar_render::solid_mesh;
use nightjar_scene::{
    AssetPath, ImageFile, MeshMaterial, ModelAsset, ModelInstance, ObjectRef, Placement, Solid,
    TextureMap,
};

use super::EditableMap;
use crate::{EditContext, Picked, Picker, Want, widgets};

/// The file's origin is on this grid, so that the model that comes back snaps to where the blocks were.
const ORIGIN_STEP_M: f32 = 0.5;

/// The dialog, while it is open, with the file that it is to write.
#[derive(Default)]
pub(super) struct Exporter {
    /// Where the last one went.
    pub folder: Option<PathBuf>,
    asking: Option<(Picker, Vec<u8>, Vec3)>,
}

impl Exporter {
    pub(super) fn open(
        &mut self,
        cx: &mut EditContext<'_>,
        game: &str,
        map: &EditableMap,
        objects: &[ObjectRef],
    ) {
        let is_drawn = |object: &&ObjectRef| !map.list(object.list).is_markers();
        let objects: Vec<_> = objects.iter().filter(is_drawn).copied().collect();
        if objects.is_empty() {
            return cx.notify("Only blocks and models can be exported.");
        }
        let models =
            objects.iter().filter_map(|&it| map.shape(it.list, map.placement(it)?).file.clone());
        let triangles: usize = models.filter_map(|model| Some(model.shape?.indices().len())).sum();
        if triangles > ModelAsset::MAX_TRIANGLES {
            return cx.notify(format!(
                "The selection has {triangles} triangles, and a model's limit is {}: select less.",
                ModelAsset::MAX_TRIANGLES
            ));
        }
        let bounds = map.bounds(&objects);
        let ground = map.on_ground((bounds.center().xz() / ORIGIN_STEP_M).round() * ORIGIN_STEP_M);
        let origin = ground.with_y(ground.y.clamp(bounds.min.y, bounds.max.y));
        let mut gathered = Gathered {
            files: cx.documents.files(),
            game,
            asset: ModelAsset::default(),
            models: BTreeMap::new(),
        };
        let tree = cx.documents.tree(&map.file).unwrap_or_default();
        let added = objects.iter().try_for_each(|&object| {
            let Some(placement) = map.placement(object) else { return Ok(()) };
            let (item, shape) = (
                map.path(object).field.get(&tree).cloned().unwrap_or_default(),
                map.shape(object.list, placement),
            );
            let name = item["name"]
                .as_str()
                .map_or_else(|| format!("{} {}", shape.name, object.index + 1), str::to_owned);
            let tint =
                item["tint"].as_str().and_then(|tint| tint.parse().ok()).unwrap_or(Color::WHITE);
            let first = gathered.asset.meshes.len();
            shape
                .parts
                .iter()
                .for_each(|(part, _)| gathered.add_solid(&placement.place(part).tinted(tint)));
            let added = shape
                .file
                .iter()
                .try_for_each(|model| gathered.add_model(&model.placed(placement), tint));
            for mesh in &mut gathered.asset.meshes[first..] {
                mesh.name.clone_from(&name);
                mesh.transform(&Affine3A::from_translation(-origin));
            }
            added
        });
        match added {
            Ok(()) => {
                let (want, folder) = (
                    Want::New(format!("{}-selection.glb", cx.map)),
                    self.folder.clone().unwrap_or_default(),
                );
                self.asking = Some((
                    Picker::new("Export the selection", "Export", want, &folder),
                    gathered.asset.to_glb(),
                    origin,
                ));
            }
            Err(refusal) => cx.notify(refusal),
        }
    }

    pub(super) fn show(&mut self, ui: &Ui, cx: &mut EditContext<'_>) {
        let Some((picker, bytes, origin)) = &mut self.asking else { return };
        match picker.show(ui) {
            Picked::Open => return,
            Picked::Cancelled => {}
            Picked::Path(mut path) => {
                if !path.extension().is_some_and(|it| it.eq_ignore_ascii_case("glb")) {
                    path.add_extension("glb");
                    if path.exists() {
                        return picker
                            .refuse(format!("There is already a file called {}.", path.display()));
                    }
                }
                if let Err(error) = save_atomically(&path, bytes) {
                    return picker.refuse(format!("It cannot be written: {error}"));
                }
                let Vec3 { x, y, z } = *origin;
                cx.notify(format!("Exported from x {x}, y {y:.2}, z {z}, to {}.", path.display()));
                self.folder = path.parent().map(Into::into);
            }
        }
        self.asking = None;
        ui.request_repaint();
    }
}

struct Gathered<'a> {
    files: &'a Files,
    game: &'a str,
    asset: ModelAsset,
    /// Those that have been read, at rest.
    models: BTreeMap<AssetPath, ModelAsset>,
}

impl Gathered<'_> {
    /// A finish's pattern is the shader's, so only its colour and its name go along.
    fn add_solid(&mut self, solid: &Solid) {
        let (color, image) =
            (Vec3::from(solid.color.linear()), solid.texture.map(|tiling| tiling.image));
        let image = image.and_then(|path| {
            let image = path.read_image(self.files, self.game).asset.ok()?;
            Some(ImageFile { name: widgets::file_stem(path.as_str()).to_owned(), ..image })
        });
        let look =
            image.as_ref().map_or_else(|| format!("{:?}", solid.material), |it| it.name.clone());
        let material = MeshMaterial {
            name: format!("{look} {}", solid.color),
            base_color: color.extend(1.0),
            base_color_map: image.is_some().then(|| TextureMap::of(0)),
            emissive: color * solid.glow,
            roughness: 0.7,
            ..MeshMaterial::default()
        };
        let (meshes, images) = (vec![solid_mesh(solid)], image.into_iter().collect());
        self.asset.append(ModelAsset { meshes, materials: vec![material], images, rig: None });
    }

    fn add_model(&mut self, model: &ModelInstance, tint: Color) -> Result<(), String> {
        if !self.models.contains_key(&model.path) {
            let read = model.path.read_model(self.files, self.game).asset;
            self.models.insert(
                model.path,
                read.map_err(|error| format!("{}: {error}.", model.path))?.at_rest(),
            );
        }
        let (mut copy, Placement { foot, rotation, scale, .. }) =
            (self.models[&model.path].clone(), model.placement);
        let world_from_model = Affine3A::from_scale_rotation_translation(scale, rotation, foot);
        copy.meshes.iter_mut().for_each(|mesh| mesh.transform(&world_from_model));
        copy.materials
            .iter_mut()
            .for_each(|it| it.base_color *= Vec3::from(tint.linear()).extend(1.0));
        self.asset.append(copy);
        Ok(())
    }
}
