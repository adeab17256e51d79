//! Writing a model as one `.glb`.

use std::{borrow::Cow, collections::BTreeMap};

use bytemuck::Pod;
use glam::{Affine2, Mat4, Vec2, Vec3};
use gltf::json::{accessor, texture};
use serde_json::{Value, json};

use crate::{
    Alpha, Bounds, Channel, ImageFile, Interpolation, Mesh, MeshMaterial, ModelAsset, Property,
    Rig, TextureMap, Vertex, Wrap,
};

/// The file's lists by their keys, and its binary chunk.
#[derive(Default)]
struct Writer {
    lists: BTreeMap<&'static str, Vec<Value>>,
    chunk: Vec<u8>,
}

impl ModelAsset {
    /// It as a `.glb` that names no other file. Meshes of one name that follow each other are one object.
    pub fn to_glb(&self) -> Vec<u8> {
        let mut writer = Writer::default();
        let mut tops = self.rig.as_ref().map(|rig| writer.rig(rig)).unwrap_or_default();
        for meshes in self.meshes.chunk_by(|a, b| a.name == b.name) {
            let parts = meshes.iter().map(|mesh| writer.primitive(mesh, self.rig.is_some()));
            let (name, primitives) = (&meshes[0].name, parts.collect::<Vec<_>>());
            let mesh = writer.push("meshes", json!({ "name": name, "primitives": primitives }));
            let mut node = json!({ "name": name, "mesh": mesh });
            if self.rig.is_some() {
                node["skin"] = 0.into();
            }
            tops.push(writer.push("nodes", node));
        }
        writer.push("scenes", json!({ "nodes": tops }));
        let images: Vec<_> = self.images.iter().map(|image| writer.image(image)).collect();
        self.materials.iter().for_each(|material| writer.material(material, &images));
        writer.finish()
    }
}

impl Writer {
    /// Adds to a list, and returns the index.
    fn push(&mut self, key: &'static str, value: Value) -> usize {
        let list = self.lists.entry(key).or_default();
        list.push(value);
        list.len() - 1
    }

    /// As `push`, unless the list has the value already.
    fn intern(&mut self, key: &'static str, value: Value) -> usize {
        let known = self.lists.get(key).and_then(|list| list.iter().position(|it| *it == value));
        known.unwrap_or_else(|| self.push(key, value))
    }

    fn view(&mut self, bytes: &[u8]) -> usize {
        let view =
            json!({ "buffer": 0, "byteOffset": self.chunk.len(), "byteLength": bytes.len() });
        self.chunk.extend_from_slice(bytes);
        self.chunk.resize(self.chunk.len().next_multiple_of(4), 0);
        self.push("bufferViews", view)
    }

    /// `more` holds the accessor's other keys.
    fn accessor<T: Pod>(
        &mut self,
        values: &[T],
        component: u32,
        shape: &str,
        mut more: Value,
    ) -> usize {
        more["bufferView"] = self.view(bytemuck::cast_slice(values)).into();
        more["componentType"] = component.into();
        more["count"] = values.len().into();
        more["type"] = shape.into();
        self.push("accessors", more)
    }

    fn floats<T: Pod>(&mut self, values: &[T], shape: &str) -> usize {
        self.accessor(values, accessor::FLOAT, shape, json!({}))
    }

    /// An attribute that is the same as a bare vertex's throughout is left out.
    fn primitive(&mut self, mesh: &Mesh, is_skinned: bool) -> Value {
        fn each<T>(mesh: &Mesh, get: impl Fn(&Vertex) -> T) -> Vec<T> {
            mesh.vertices.iter().map(get).collect()
        }
        let positions = each(mesh, |it| it.position);
        let Bounds { min, max } = Bounds::of_points(positions.iter().copied()).unwrap_or_default();
        let range = json!({ "min": min, "max": max });
        let mut attributes =
            json!({ "POSITION": self.accessor(&positions, accessor::FLOAT, "VEC3", range) });
        if mesh.vertices.iter().all(|it| it.normal != Vec3::ZERO) {
            attributes["NORMAL"] = self.floats(&each(mesh, |it| it.normal), "VEC3").into();
        }
        for set in 0..2 {
            if mesh.vertices.iter().any(|it| it.uv[set..].iter().any(|uv| *uv != Vec2::ZERO)) {
                attributes[format!("TEXCOORD_{set}")] =
                    self.floats(&each(mesh, |it| it.uv[set]), "VEC2").into();
            }
        }
        let mut shorts = |get: fn(&Vertex) -> [u16; 4], normalized: bool| {
            self.accessor(
                &each(mesh, get),
                accessor::UNSIGNED_SHORT,
                "VEC4",
                json!({ "normalized": normalized }),
            )
        };
        if mesh.vertices.iter().any(|it| it.color != [u16::MAX; 4]) {
            attributes["COLOR_0"] = shorts(|it| it.color, true).into();
        }
        if is_skinned {
            attributes["JOINTS_0"] = shorts(|it| it.joints, false).into();
            attributes["WEIGHTS_0"] = shorts(|it| it.weights, true).into();
        }
        let indices = self.accessor(
            mesh.triangles.as_flattened(),
            accessor::UNSIGNED_INT,
            "SCALAR",
            json!({}),
        );
        json!({ "attributes": attributes, "indices": indices, "material": mesh.material })
    }

    /// Its index in the file, unless it is absent.
    fn image(&mut self, image: &ImageFile) -> Option<usize> {
        let bytes = image.bytes.as_ref().ok()?;
        let mime = image::guess_format(bytes).ok()?.to_mime_type();
        let view = self.view(bytes);
        Some(
            self.push(
                "images",
                json!({ "name": image.name, "mimeType": mime, "bufferView": view }),
            ),
        )
    }

    fn extend(&mut self, owner: &mut Value, extension: &str, value: Value) {
        owner["extensions"][extension] = value;
        self.intern("extensionsUsed", extension.into());
    }

    fn map(&mut self, map: &TextureMap, image: usize) -> Value {
        let [wrap_s, wrap_t] = map.wrap.map(|wrap| match wrap {
            Wrap::Repeat => texture::REPEAT,
            Wrap::Mirror => texture::MIRRORED_REPEAT,
            Wrap::Clamp => texture::CLAMP_TO_EDGE,
        });
        let filter = if map.has_hard_pixels { texture::NEAREST } else { texture::LINEAR };
        let sampler = self
            .intern("samplers", json!({ "magFilter": filter, "wrapS": wrap_s, "wrapT": wrap_t }));
        let index = self.intern("textures", json!({ "source": image, "sampler": sampler }));
        let mut info = json!({ "index": index, "texCoord": u8::from(map.uses_second_uv) });
        if map.transform != Affine2::IDENTITY {
            let (scale, angle, offset) = map.transform.to_scale_angle_translation();
            let transform = json!({ "offset": offset, "rotation": -angle, "scale": scale });
            self.extend(&mut info, "KHR_texture_transform", transform);
        }
        info
    }

    fn material(&mut self, material: &MeshMaterial, images: &[Option<usize>]) {
        const PBR: &str = "pbrMetallicRoughness";
        let strength = material.emissive.max_element().max(1.0);
        let mut out = json!({
            "name": material.name,
            PBR: {
                "baseColorFactor": material.base_color,
                "roughnessFactor": material.roughness,
                "metallicFactor": material.metallic,
            },
            "emissiveFactor": material.emissive / strength,
            "doubleSided": material.is_two_sided,
        });
        let maps = material.maps().map(|map| Some(self.map(map?, images[map?.image]?)));
        let [base_color, emissive, roughness, normal] = maps;
        for (key, info) in
            [("baseColorTexture", base_color), ("metallicRoughnessTexture", roughness)]
        {
            if let Some(info) = info {
                out[PBR][key] = info;
            }
        }
        if let Some(info) = emissive {
            out["emissiveTexture"] = info;
        }
        if let Some(info) = normal {
            out["normalTexture"] = info;
            out["normalTexture"]["scale"] = material.normal_scale.into();
        }
        match material.alpha {
            Alpha::Opaque => {}
            Alpha::Blend => out["alphaMode"] = "BLEND".into(),
            Alpha::CutOut(cutoff) => {
                out["alphaMode"] = "MASK".into();
                out["alphaCutoff"] = cutoff.into();
            }
        }
        if strength > 1.0 {
            self.extend(
                &mut out,
                "KHR_materials_emissive_strength",
                json!({ "emissiveStrength": strength }),
            );
        }
        if material.is_unlit {
            self.extend(&mut out, "KHR_materials_unlit", json!({}));
        }
        self.push("materials", out);
    }

    /// Writes its nodes as the file's first, and returns those that have no parent.
    fn rig(&mut self, rig: &Rig) -> Vec<usize> {
        let under = |parent| {
            (0..rig.nodes.len()).filter(|&it| rig.nodes[it].parent == parent).collect::<Vec<_>>()
        };
        for (index, node) in rig.nodes.iter().enumerate() {
            let (rest, children) = (node.rest, under(Some(index)));
            let mut out = json!({
                "name": node.name, "translation": rest.translation, "rotation": rest.rotation, "scale": rest.scale,
            });
            if !children.is_empty() {
                out["children"] = children.into();
            }
            self.push("nodes", out);
        }
        let matrices: Vec<_> =
            rig.joints.iter().map(|it| Mat4::from(it.node_from_mesh).to_cols_array()).collect();
        let joints: Vec<_> = rig.joints.iter().map(|joint| joint.node).collect();
        let matrices = self.floats(&matrices, "MAT4");
        self.push("skins", json!({ "joints": joints, "inverseBindMatrices": matrices }));
        for clip in &rig.clips {
            let channels =
                clip.channels.iter().enumerate().map(|(index, it)| self.channel(it, index));
            let (channels, samplers): (Vec<_>, Vec<_>) = channels.unzip();
            self.push(
                "animations",
                json!({ "name": clip.name, "channels": channels, "samplers": samplers }),
            );
        }
        under(None)
    }

    /// The channel, and the sampler that it has at `index`.
    fn channel(&mut self, channel: &Channel, index: usize) -> (Value, Value) {
        let Channel { node, property, interpolation, times_s, values } = channel;
        let range = json!({ "min": [times_s.first()], "max": [times_s.last()] });
        let input = self.accessor(times_s, accessor::FLOAT, "SCALAR", range);
        let vectors: Vec<_> = values.iter().map(|value| value.truncate()).collect();
        let (path, output) = match property {
            Property::Translation => ("translation", self.floats(&vectors, "VEC3")),
            Property::Scale => ("scale", self.floats(&vectors, "VEC3")),
            Property::Rotation => ("rotation", self.floats(values, "VEC4")),
        };
        let interpolation = match interpolation {
            Interpolation::Step => "STEP",
            Interpolation::Linear => "LINEAR",
            Interpolation::Cubic => "CUBICSPLINE",
        };
        (
            json!({ "sampler": index, "target": { "node": node, "path": path } }),
            json!({ "input": input, "output": output, "interpolation": interpolation }),
        )
    }

    fn finish(mut self) -> Vec<u8> {
        self.push("buffers", json!({ "byteLength": self.chunk.len() }));
        let mut root =
            json!({ "asset": { "version": "2.0", "generator": "Nightjar" }, "scene": 0 });
        self.lists.into_iter().for_each(|(key, list)| root[key] = list.into());
        // The library works out the length.
        let header = gltf::binary::Header { magic: *b"glTF", version: 2, length: 0 };
        let (json, bin) = (Cow::Owned(root.to_string().into_bytes()), Some(Cow::Owned(self.chunk)));
        gltf::Glb { header, json, bin }.to_vec().expect("memory takes any bytes")
    }
}
