//! Reading one primitive: triangles of one material, in their node's space.

use glam::{Vec2, Vec3};
use gltf::json::{
    Accessor, Index,
    mesh::{Mode, Primitive, Semantic},
    validation::Checked::Valid,
};

use super::{
    document::{Document, out_of_range},
    error::{Result, invalid},
};
use crate::{Mesh, Vertex};

fn attribute(primitive: &Primitive, semantic: Semantic) -> Option<Index<Accessor>> {
    primitive.attributes.get(&Valid(semantic)).copied()
}

/// Its numbers of triangles and vertices, which are known without reading any. Points and lines have none.
pub(super) fn size(document: &Document<'_>, primitive: &Primitive) -> Result<[u64; 2]> {
    let Some(positions) = attribute(primitive, Semantic::Positions) else { return Ok([0; 2]) };
    let corners = document.count(primitive.indices.unwrap_or(positions))?;
    let triangles = match primitive.mode {
        Valid(Mode::Triangles) => corners / 3,
        Valid(Mode::TriangleStrip | Mode::TriangleFan) => corners.saturating_sub(2),
        _ => 0,
    };
    Ok([triangles, if triangles > 0 { document.count(positions)? } else { 0 }])
}

/// Its triangles, with its shape keys at `weights`. Each vertex is on the first joint.
pub(super) fn read(
    document: &Document<'_>,
    primitive: &Primitive,
    weights: &[f32],
) -> Result<Mesh> {
    let positions = attribute(primitive, Semantic::Positions)
        .ok_or_else(|| invalid("a mesh has no positions"))?;
    let positions = document.floats::<3>(positions, "positions")?;
    let mut vertices: Vec<_> = positions.into_iter().map(|it| Vertex::at(it.into())).collect();
    let of = |semantic| attribute(primitive, semantic);
    fill(document, of(Semantic::Normals), "normals", &mut vertices, |it, normal| {
        it.normal = Vec3::from(normal)
    })?;
    for set in 0..2 {
        let apply = |vertex: &mut Vertex, uv| vertex.uv[set] = Vec2::from(uv);
        fill(
            document,
            of(Semantic::TexCoords(set as u32)),
            "texture coordinates",
            &mut vertices,
            apply,
        )?;
    }
    fill(document, of(Semantic::Colors(0)), "vertex colours", &mut vertices, |it, color| {
        *it = it.colored(color)
    })?;
    for (target, &weight) in
        primitive.targets.iter().flatten().zip(weights).filter(|it| *it.1 != 0.0)
    {
        let shift = |by| Vec3::from(by) * weight;
        fill(document, target.positions, "shape keys", &mut vertices, |it, by| {
            it.position += shift(by)
        })?;
        let normals = target.normals.filter(|_| of(Semantic::Normals).is_some());
        fill(document, normals, "shape keys", &mut vertices, |it, by| it.normal += shift(by))?;
    }
    Ok(Mesh {
        triangles: triangles(document, primitive, vertices.len())?,
        vertices,
        ..Mesh::default()
    })
}

/// Hangs its `vertices` on a skin whose joints are `joints` of the rig. Returns whether it has weights.
pub(super) fn skin(
    document: &Document<'_>,
    primitive: &Primitive,
    joints: std::ops::Range<usize>,
    vertices: &mut [Vertex],
) -> Result<bool> {
    let [indices, weights] =
        [Semantic::Joints(0), Semantic::Weights(0)].map(|it| attribute(primitive, it));
    let Some((indices, weights)) = indices.zip(weights) else { return Ok(false) };
    let (indices, weights) =
        (document.integers::<4>(indices, "joints")?, document.floats::<4>(weights, "weights")?);
    if indices.len() != vertices.len() || weights.len() != vertices.len() {
        return Err(invalid("its joints or weights do not match its positions"));
    }
    for ((vertex, indices), weights) in vertices.iter_mut().zip(indices).zip(weights) {
        let mut own = [joints.start as u16; 4];
        for slot in (0..4).filter(|&slot| weights[slot] > 0.0) {
            let index = indices[slot] as usize;
            own[slot] =
                joints.clone().nth(index).ok_or_else(|| out_of_range("joint", index))? as u16;
        }
        *vertex = vertex.on_joints(own, weights);
    }
    Ok(true)
}

/// Gives each vertex its value of an attribute, if the primitive has that.
fn fill<const N: usize>(
    document: &Document<'_>,
    accessor: Option<Index<Accessor>>,
    what: &str,
    vertices: &mut [Vertex],
    apply: impl Fn(&mut Vertex, [f32; N]),
) -> Result<()> {
    let Some(accessor) = accessor else { return Ok(()) };
    if document.count(accessor)? != vertices.len() as u64 {
        return Err(invalid(format!("its {what} do not match its positions")));
    }
    let values = document.floats::<N>(accessor, what)?;
    vertices.iter_mut().zip(values).for_each(|(vertex, value)| apply(vertex, value));
    Ok(())
}

fn triangles(
    document: &Document<'_>,
    primitive: &Primitive,
    vertices: usize,
) -> Result<Vec<[u32; 3]>> {
    let corners = match primitive.indices {
        Some(indices) => document.integers::<1>(indices, "indices")?.into_flattened(),
        None => (0..vertices as u32).collect(),
    };
    if let Some(&index) = corners.iter().find(|&&index| index as usize >= vertices) {
        return Err(out_of_range("vertex", index as usize));
    }
    let windows = corners.array_windows();
    Ok(match primitive.mode {
        Valid(Mode::TriangleStrip) => windows
            .enumerate()
            .map(|(nth, &[a, b, c])| if nth % 2 == 0 { [a, b, c] } else { [a, c, b] })
            .collect(),
        Valid(Mode::TriangleFan) => windows.map(|&[_, b, c]| [corners[0], b, c]).collect(),
        _ => corners.as_chunks().0.to_vec(),
    })
}
