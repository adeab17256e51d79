//! A glTF file's JSON and its buffers.

use std::{borrow::Cow, cell::Cell};

use base64::{Engine, prelude::BASE64_STANDARD};
use gltf::json::{self, Index, Root, root::Get, validation::Checked};
use nightjar_core::{Bytes, Import, LinkError};
use percent_encoding::percent_decode_str;
use serde::Deserialize;
use serde_json::Value;

use super::error::{GltfError, Limit, Result, invalid};

// A few bytes of JSON can take hundreds once they are parsed, so its punctuation is counted first.
const OBJECTS: Limit = Limit { most: 200_000, what: "objects in its JSON", advice: Limit::SPLIT };
const VALUES: Limit = Limit { most: 1_500_000, what: "values in its JSON", advice: Limit::SPLIT };
/// Nodes and primitives can share data, so a small file can ask for any amount of it.
const UNPACKED: Limit =
    Limit { most: 192, what: "MiB of data once it is unpacked", advice: Limit::SPLIT };

pub(super) struct Document<'a> {
    pub(super) root: Root,
    /// The nodes at the top of the scene that it shows, if it has a scene.
    pub(super) scene: Option<Vec<Index<json::Node>>>,
    pub(super) animations: Vec<Animation>,
    buffers: Vec<Buffer<'a>>,
    unpacked_bytes: Cell<u64>,
}

enum Buffer<'a> {
    Chunk(&'a [u8]),
    Own(Bytes),
}

/// The library refuses a scene with no list of nodes, which Blender writes for an empty one, and a
/// channel with no node, which it writes for an animated material.
#[derive(Deserialize)]
struct Json {
    #[serde(default)]
    scenes: Vec<Scene>,
    #[serde(default)]
    animations: Vec<Animation>,
    #[serde(flatten)]
    root: Root,
}

#[derive(Deserialize)]
pub(super) struct Animation {
    pub(super) name: Option<String>,
    pub(super) channels: Vec<AnimationChannel>,
    pub(super) samplers: Vec<json::animation::Sampler>,
}

#[derive(Deserialize)]
pub(super) struct AnimationChannel {
    pub(super) sampler: Index<json::animation::Sampler>,
    pub(super) target: Target,
}

#[derive(Deserialize)]
pub(super) struct Target {
    pub(super) node: Option<Index<json::Node>>,
    pub(super) path: Checked<json::animation::Property>,
}

#[derive(Deserialize)]
struct Scene {
    #[serde(default)]
    nodes: Vec<Index<json::Node>>,
}

impl<'a> Document<'a> {
    pub(super) fn read(bytes: &'a [u8], import: &mut Import<'_>) -> Result<Self> {
        let (text, chunk) = split(bytes)?;
        let Json { scenes, animations, root } = parse(text)?;
        if !root.asset.version.starts_with("2.") {
            return Err(invalid(format!("its version is {}", root.asset.version)));
        }
        root.extensions_required.iter().try_for_each(|name| support(name))?;
        let buffers = buffers(&root, chunk, import);
        // Its images count as in use even while a buffer is missing.
        for uri in
            root.images.iter().filter_map(|image| image.uri.as_deref()).filter(|uri| !is_data(uri))
        {
            fetch(uri, import).ok();
        }
        let buffers = buffers?;
        let shown = root.scene.map_or(0, |scene| scene.value());
        let scene = match scenes.into_iter().nth(shown) {
            None if root.scene.is_some() => return Err(out_of_range("scene", shown)),
            scene => scene.map(|scene| scene.nodes),
        };
        Ok(Self { root, scene, animations, buffers, unpacked_bytes: Cell::new(0) })
    }

    /// The thing at `index`, which a message calls `what`.
    pub(super) fn get<T>(&self, index: Index<T>, what: &str) -> Result<&T>
    where
        Root: Get<T>,
    {
        self.root.get(index).ok_or_else(|| out_of_range(what, index.value()))
    }

    /// The bytes of a buffer view, and its stride if it has one.
    pub(super) fn view(&self, index: Index<json::buffer::View>) -> Result<(&[u8], Option<usize>)> {
        let view = self.get(index, "buffer view")?;
        let name = self.get(view.buffer, "buffer")?.uri.as_deref().filter(|uri| !is_data(uri));
        let buffer: &[u8] = match &self.buffers[view.buffer.value()] {
            Buffer::Chunk(bytes) => bytes,
            Buffer::Own(bytes) => bytes,
        };
        let start = view.byte_offset.map_or(0, |offset| offset.0 as usize);
        let bytes = buffer.get(start..).and_then(|rest| rest.get(..view.byte_length.0 as usize));
        let cut_short =
            || name.map_or(GltfError::CutShort, |it| GltfError::BufferCutShort(it.into()));
        Ok((bytes.ok_or_else(cut_short)?, view.byte_stride.map(|it| it.0).filter(|it| *it > 0)))
    }

    /// `error`, with its likely cause if a buffer's file is not of the size that this one gives.
    pub(super) fn explain(&self, error: GltfError) -> GltfError {
        let misfit = self.root.buffers.iter().zip(&self.buffers).find_map(|(listed, read)| {
            let (Some(uri), Buffer::Own(bytes)) = (&listed.uri, read) else { return None };
            // Up to three bytes are padding.
            (!is_data(uri) && listed.byte_length.0.abs_diff(bytes.len() as u64) > 3).then_some(uri)
        });
        match (error, misfit) {
            (GltfError::Invalid(_), Some(uri)) => GltfError::BufferMisfit(uri.clone()),
            (error, _) => error,
        }
    }

    /// Counts memory that is about to be filled from it.
    pub(super) fn unpack(&self, bytes: u64) -> Result<()> {
        self.unpacked_bytes.set(self.unpacked_bytes.get().saturating_add(bytes));
        UNPACKED.check(self.unpacked_bytes.get() >> 20)
    }
}

fn buffers<'a>(
    root: &Root,
    chunk: Option<&'a [u8]>,
    import: &mut Import<'_>,
) -> Result<Vec<Buffer<'a>>> {
    let read = |(index, buffer): (usize, &json::Buffer)| match (&buffer.uri, chunk) {
        (Some(uri), _) => Ok(Buffer::Own(fetch(uri, import)??)),
        (None, Some(chunk)) if index == 0 => Ok(Buffer::Chunk(chunk)),
        // A compressed file may list a buffer that it never fills.
        (None, _) => Ok(Buffer::Chunk(&[])),
    };
    root.buffers.iter().enumerate().map(read).collect()
}

pub(super) fn out_of_range(what: &str, index: usize) -> GltfError {
    invalid(format!("the index of {what} {index} is out of range"))
}

/// The JSON, and the binary chunk if it is a `.glb` with one.
fn split(bytes: &[u8]) -> Result<(&[u8], Option<&[u8]>)> {
    use gltf::binary::Error::{ChunkLength, Io, Length, Version};
    if !bytes.starts_with(b"glTF") {
        return Ok((bytes, None));
    }
    match gltf::Glb::from_slice(bytes) {
        Ok(gltf::Glb { json: Cow::Borrowed(text), bin: None, .. }) => Ok((text, None)),
        Ok(gltf::Glb { json: Cow::Borrowed(text), bin: Some(Cow::Borrowed(chunk)), .. }) => {
            Ok((text, Some(chunk)))
        }
        Ok(_) => unreachable!("the parts of a slice are borrowed"),
        Err(gltf::Error::Binary(Io(_) | Length { .. } | ChunkLength { .. })) => {
            Err(GltfError::CutShort)
        }
        Err(gltf::Error::Binary(Version(version))) => {
            Err(invalid(format!("its version is {version}")))
        }
        Err(error) => Err(invalid(error)),
    }
}

fn parse(text: &[u8]) -> Result<Json> {
    let count = |marks: &[u8]| text.iter().filter(|byte| marks.contains(byte)).count();
    OBJECTS.check(count(b"{"))?;
    VALUES.check(count(b",["))?;
    let text = encoding_rs::UTF_8.decode(text).0;
    // Some exporters pad the chunk with zeros in place of spaces.
    let mut value =
        serde_json::from_str(text.trim_end_matches('\0')).map_err(|error| {
            match error.is_eof() {
                true => GltfError::CutShort,
                false => invalid(error),
            }
        })?;
    make_whole_numbers_integers(&mut value);
    serde_json::from_value(value).map_err(invalid)
}

/// glTF lets an integer be written as `4.0` or `1e2`, which the library refuses.
fn make_whole_numbers_integers(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(make_whole_numbers_integers),
        Value::Object(table) => table.values_mut().for_each(make_whole_numbers_integers),
        _ => {
            if let Some(whole) = value.as_f64().filter(|&number| f64::from(number as u32) == number)
            {
                *value = (whole as u32).into();
            }
        }
    }
}

/// Refuses a required extension that would change how the data is read.
fn support(extension: &str) -> Result<()> {
    let refusal = match extension {
        "KHR_texture_transform" | "KHR_mesh_quantization" | "KHR_lights_punctual" => return Ok(()),
        _ if extension.starts_with("KHR_materials_") => return Ok(()),
        "KHR_draco_mesh_compression" => {
            "is compressed with Draco, which is not read: export it again without compression (in Blender, untick Data > Compression)"
        }
        "EXT_meshopt_compression" | "KHR_meshopt_compression" => {
            "is compressed with meshopt, which is not read: export it again without compression (from Blender, or from gltfpack without -c or -cc)"
        }
        "KHR_texture_basisu" | "EXT_texture_webp" | "EXT_texture_avif" => {
            "has images of a format that is not read: export it again with its images as PNG or JPEG"
        }
        _ => "needs an extension that is not read: export it again without that",
    };
    Err(GltfError::Unsupported(format!("{refusal}. It requires {extension}")))
}

pub(super) fn is_data(uri: &str) -> bool {
    uri.starts_with("data:")
}

/// The bytes that a URI holds or names. The inner error is for a file that is merely absent.
pub(super) fn fetch(
    uri: &str,
    import: &mut Import<'_>,
) -> Result<std::result::Result<Bytes, LinkError>> {
    if is_data(uri) {
        let text = uri.split_once(";base64,").map(|(_, text)| text);
        let bytes = text.and_then(|text| BASE64_STANDARD.decode(text).ok());
        return Ok(Ok(bytes
            .ok_or_else(|| invalid("its embedded data is not whole base64"))?
            .into()));
    }
    match import.read(&percent_decode_str(uri).decode_utf8_lossy()) {
        Err(error @ (LinkError::Outside(_) | LinkError::TooMany)) => Err(error.into()),
        read => Ok(read.map(|(_, bytes)| bytes)),
    }
}
