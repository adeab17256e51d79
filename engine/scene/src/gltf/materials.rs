//! Reading materials, and the images that they show.

use glam::{Affine2, Vec2, Vec3};
use gltf::json::{
    self, Index,
    material::AlphaMode,
    texture::{Info, MagFilter, WrappingMode},
    validation::Checked::{self, Valid},
};
use nightjar_core::Import;
use serde::Deserialize;
use serde_json::{Map, Value};

use super::{
    document::{Document, fetch, is_data},
    error::{Limit, Result, finite, invalid},
};
use crate::{Alpha, ImageFile, MeshMaterial, TextureMap, Wrap};

const IMAGES: Limit = Limit { most: 256, what: "images", advice: "bake some into one" };
/// The brightest light of its own that a material can have, as for a prop's part.
const MAX_EMISSIVE: f32 = 1000.0;

/// Every image. One whose file is absent is kept, with the reason: a model can be drawn without it.
pub(super) fn images(document: &Document<'_>, import: &mut Import<'_>) -> Result<Vec<ImageFile>> {
    IMAGES.check(document.root.images.len())?;
    let mut images = Vec::new();
    for (index, image) in document.root.images.iter().enumerate() {
        let bytes = match (&image.uri, image.buffer_view) {
            (Some(uri), _) => fetch(uri, import)?.map_err(|absence| absence.to_string()),
            (None, Some(view)) => {
                let (bytes, _) = document.view(view)?;
                document.unpack(bytes.len() as u64)?;
                Ok(bytes.into())
            }
            (None, None) => Err(format!("its image {index} has no data")),
        };
        let name = image.uri.clone().filter(|uri| !is_data(uri)).or(image.name.clone());
        images.push(ImageFile { name: name.unwrap_or_else(|| index.to_string()), bytes });
    }
    Ok(images)
}

pub(super) fn read(
    document: &Document<'_>,
    index: Option<Index<json::Material>>,
) -> Result<MeshMaterial> {
    let Some(index) = index else { return Ok(MeshMaterial::default()) };
    let source = document.get(index, "material")?;
    let extension = |name| source.extensions.as_ref().and_then(|it| it.others.get(name));
    let strength =
        extension("KHR_materials_emissive_strength").and_then(|it| it["emissiveStrength"].as_f64());
    let of_info = |info: &Option<Info>| match info {
        Some(it) => {
            map(document, it.index, it.tex_coord, it.extensions.as_ref().map(|it| &it.others))
        }
        None => Ok(None),
    };
    let (pbr, normal) = (&source.pbr_metallic_roughness, source.normal_texture.as_ref());
    let normal_map = normal.map(|it| {
        map(document, it.index, it.tex_coord, it.extensions.as_ref().map(|it| &it.others))
    });
    let emissive = Vec3::from(source.emissive_factor.0) * strength.unwrap_or(1.0) as f32;
    let (base_color, normal_scale) =
        (glam::Vec4::from(pbr.base_color_factor.0), normal.map_or(1.0, |it| it.scale));
    finite(
        base_color.is_finite() && emissive.is_finite() && normal_scale.is_finite(),
        "materials",
    )?;
    Ok(MeshMaterial {
        name: source.name.clone().unwrap_or_default(),
        base_color: base_color.clamp(glam::Vec4::ZERO, glam::Vec4::ONE),
        base_color_map: of_info(&pbr.base_color_texture)?,
        emissive: emissive.clamp(Vec3::ZERO, Vec3::splat(MAX_EMISSIVE)),
        emissive_map: of_info(&source.emissive_texture)?,
        roughness: pbr.roughness_factor.0.clamp(0.0, 1.0),
        metallic: pbr.metallic_factor.0.clamp(0.0, 1.0),
        roughness_map: of_info(&pbr.metallic_roughness_texture)?,
        normal_scale,
        normal_map: normal_map.transpose()?.flatten(),
        alpha: match source.alpha_mode {
            Valid(AlphaMode::Mask) => Alpha::CutOut(source.alpha_cutoff.unwrap_or_default().0),
            Valid(AlphaMode::Blend) => Alpha::Blend,
            _ => Alpha::Opaque,
        },
        is_two_sided: source.double_sided,
        is_unlit: extension("KHR_materials_unlit").is_some(),
    })
}

/// KHR_texture_transform. The library reads it on some maps only.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct TextureTransform {
    offset: [f32; 2],
    rotation: f32,
    scale: Option<[f32; 2]>,
    tex_coord: Option<u32>,
}

/// `None` for a texture that has no image of a format which glTF itself knows.
fn map(
    document: &Document<'_>,
    texture: Index<json::Texture>,
    tex_coord: u32,
    extensions: Option<&Map<String, Value>>,
) -> Result<Option<TextureMap>> {
    /// How the library marks that.
    const NO_IMAGE: usize = u32::MAX as usize;
    let texture = document.get(texture, "texture")?;
    if texture.source.value() == NO_IMAGE {
        return Ok(None);
    }
    document.get(texture.source, "image")?;
    let sampler = texture.sampler.map(|it| document.get(it, "sampler")).transpose()?;
    let extension = extensions.and_then(|all| all.get("KHR_texture_transform"));
    let own = extension
        .map(TextureTransform::deserialize)
        .transpose()
        .map_err(invalid)?
        .unwrap_or_default();
    // The angle is anticlockwise in an image whose v points down.
    let scale = own.scale.map_or(Vec2::ONE, Vec2::from);
    let transform = Affine2::from_scale_angle_translation(scale, -own.rotation, own.offset.into());
    finite(transform.is_finite(), "texture transforms")?;
    Ok(Some(TextureMap {
        image: texture.source.value(),
        uses_second_uv: own.tex_coord.unwrap_or(tex_coord) > 0,
        transform,
        wrap: sampler.map_or([Wrap::Repeat; 2], |it| [it.wrap_s, it.wrap_t].map(wrap)),
        has_hard_pixels: sampler.is_some_and(|it| it.mag_filter == Some(Valid(MagFilter::Nearest))),
    }))
}

fn wrap(mode: Checked<WrappingMode>) -> Wrap {
    match mode {
        Valid(WrappingMode::ClampToEdge) => Wrap::Clamp,
        Valid(WrappingMode::MirroredRepeat) => Wrap::Mirror,
        _ => Wrap::Repeat,
    }
}
