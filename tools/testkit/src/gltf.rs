//! glTF files made for a test. It shares no code with the engine's reader or writer.

use std::io::Cursor;

use image::{ImageFormat, Rgba, RgbaImage};
use serde_json::{Value, json};

const FLOAT: u32 = 5126;
const UNSIGNED_SHORT: u32 = 5123;
const UNSIGNED_INT: u32 = 5125;

/// A glTF document with one buffer and one scene. A test changes `json` as it likes.
#[derive(Clone, Debug)]
pub struct Gltf {
    /// All but the list of buffers.
    pub json: Value,
    /// The buffer.
    pub data: Vec<u8>,
}

impl Default for Gltf {
    fn default() -> Self {
        let json =
            json!({ "asset": { "version": "2.0" }, "scene": 0, "scenes": [{ "nodes": [] }] });
        Self { json, data: Vec::new() }
    }
}

impl Gltf {
    /// A model of one node, whose triangles are each three of `corners`. It has no normals or indices.
    pub fn of_triangles(corners: &[[f32; 3]]) -> Self {
        let mut gltf = Self::default();
        let positions = gltf.floats(corners);
        gltf.show(json!({ "attributes": { "POSITION": positions } }));
        gltf
    }

    /// A model of closed boxes, each from its least corner to its greatest.
    pub fn of_boxes(boxes: &[([f32; 3], [f32; 3])]) -> Self {
        let corners = boxes.iter().flat_map(|&(least, greatest)| box_corners(least, greatest));
        Self::of_triangles(&corners.collect::<Vec<_>>())
    }

    /// Adds `item` to the top-level `list`, and gives its index.
    pub fn push(&mut self, list: &str, item: Value) -> usize {
        append(&mut self.json[list], item)
    }

    /// Adds a buffer view of `bytes`.
    pub fn view(&mut self, bytes: &[u8]) -> usize {
        let view = json!({ "buffer": 0, "byteOffset": self.data.len(), "byteLength": bytes.len() });
        self.data.extend(bytes);
        self.data.resize(self.data.len().next_multiple_of(4), 0);
        self.push("bufferViews", view)
    }

    /// Adds an accessor of scalars, vectors or matrices.
    pub fn floats<const N: usize>(&mut self, items: &[[f32; N]]) -> usize {
        let bytes: Vec<_> = items.iter().flatten().flat_map(|it| it.to_le_bytes()).collect();
        self.accessor(&bytes, FLOAT, N, items.len())
    }

    /// Adds an accessor of indices.
    pub fn indices(&mut self, indices: &[u32]) -> usize {
        let bytes: Vec<_> = indices.iter().flat_map(|it| it.to_le_bytes()).collect();
        self.accessor(&bytes, UNSIGNED_INT, 1, indices.len())
    }

    /// Adds an accessor of each vertex's joints.
    pub fn joints(&mut self, joints: &[[u16; 4]]) -> usize {
        let bytes: Vec<_> = joints.iter().flatten().flat_map(|it| it.to_le_bytes()).collect();
        self.accessor(&bytes, UNSIGNED_SHORT, 4, joints.len())
    }

    fn accessor(&mut self, bytes: &[u8], component: u32, width: usize, count: usize) -> usize {
        let kind = match width {
            1 => "SCALAR".into(),
            16 => "MAT4".into(),
            _ => format!("VEC{width}"),
        };
        let view = self.view(bytes);
        let accessor =
            json!({ "bufferView": view, "componentType": component, "type": kind, "count": count });
        self.push("accessors", accessor)
    }

    /// Adds a texture whose PNG file is in the buffer.
    pub fn texture(&mut self, png: &[u8]) -> usize {
        let view = self.view(png);
        let image = self.push("images", json!({ "bufferView": view, "mimeType": "image/png" }));
        self.push("textures", json!({ "source": image }))
    }

    /// Adds a texture whose file is at `uri`.
    pub fn linked_texture(&mut self, uri: &str) -> usize {
        let image = self.push("images", json!({ "uri": uri }));
        self.push("textures", json!({ "source": image }))
    }

    /// Adds a node at the top of the scene.
    pub fn root(&mut self, node: Value) -> usize {
        let node = self.push("nodes", node);
        append(&mut self.json["scenes"][0]["nodes"], node.into());
        node
    }

    /// Adds a mesh of one primitive, and a node at the top of the scene for it. Gives the node.
    pub fn show(&mut self, primitive: Value) -> usize {
        let mesh = self.push("meshes", json!({ "primitives": [primitive] }));
        self.root(json!({ "mesh": mesh }))
    }

    /// It as a `.gltf` file, which looks for [`Self::data`] at `uri`.
    pub fn text(&self, uri: &str) -> Vec<u8> {
        self.with_buffer(json!({ "byteLength": self.data.len(), "uri": uri }))
    }

    /// It as a `.glb` file.
    pub fn glb(&self) -> Vec<u8> {
        let mut text = self.with_buffer(json!({ "byteLength": self.data.len() }));
        text.resize(text.len().next_multiple_of(4), b' ');
        let word = |number: usize| (number as u32).to_le_bytes();
        let header = [*b"glTF", word(2), word(28 + text.len() + self.data.len())].concat();
        let chunk = |kind: &[u8], bytes: &[u8]| [&word(bytes.len())[..], kind, bytes].concat();
        [header, chunk(b"JSON", &text), chunk(b"BIN\0", &self.data)].concat()
    }

    fn with_buffer(&self, buffer: Value) -> Vec<u8> {
        let mut json = self.json.clone();
        json["buffers"] = json!([buffer]);
        json.to_string().into_bytes()
    }
}

fn append(list: &mut Value, item: Value) -> usize {
    if list.is_null() {
        *list = json!([]);
    }
    let list = list.as_array_mut().expect("a list");
    list.push(item);
    list.len() - 1
}

/// The corners of a box's twelve triangles, which face outwards.
pub fn box_corners(least: [f32; 3], greatest: [f32; 3]) -> Vec<[f32; 3]> {
    const FACES: [[usize; 4]; 6] =
        [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];
    let corner = |bits: usize| [0, 1, 2].map(|axis| [least, greatest][bits >> axis & 1][axis]);
    FACES.iter().flat_map(|face| [0, 1, 2, 0, 2, 3].map(|at| corner(face[at]))).collect()
}

/// A PNG file whose pixel at (x, y) is `pixel`.
pub fn png(width: u32, height: u32, pixel: impl Fn(u32, u32) -> [u8; 4]) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    let image = RgbaImage::from_fn(width, height, |x, y| Rgba(pixel(x, y)));
    image.write_to(&mut file, ImageFormat::Png).expect("room in memory");
    file.into_inner()
}
