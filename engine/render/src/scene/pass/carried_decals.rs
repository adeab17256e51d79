//! Paint on things that move. Each decal is cut once, in its thing's own space, and only moved after that.

use std::sync::Arc;

use nightjar_scene::Solid;

use super::{
    assets::Assets,
    decal_cut::{Cut, Vertex, fitted, offer_model},
    decals,
    eye::Eye,
    models::Placed,
    recorder::Pass,
    solids::Solids,
};
use crate::{Decal, Gpu, Scene, buffer::Stream};

/// What a decal was cut from.
struct PaintedShape {
    solids: Vec<Solid>,
    model: Option<Placed>,
}

impl PaintedShape {
    fn is_like(&self, other: &Self) -> bool {
        let [model, others] =
            [self, other].map(|it| it.model.as_ref().map(|it| (it.address(), it.placement)));
        self.solids == other.solids && model == others
    }
}

pub(super) struct CarriedDecalPass {
    cut: Vec<(Decal, Arc<PaintedShape>, Cut)>,
    vertices: u32,
    stream: Stream,
}

impl CarriedDecalPass {
    pub(super) fn new(gpu: &Gpu) -> Self {
        Self { cut: Vec::new(), vertices: 0, stream: Stream::of_vertices(gpu) }
    }

    pub(super) fn update(
        &mut self,
        gpu: &Gpu,
        scene: &Scene,
        eye: &Eye,
        solids: &mut Solids,
        assets: &mut Assets,
    ) {
        let (mut known, mut vertices) = (std::mem::take(&mut self.cut), Vec::new());
        // They mostly come in the order of the last frame, and so are found at once.
        known.reverse();
        for carried in &scene.carried_decals {
            let model = carried.model.as_ref().map(|instance| Placed::new(instance, assets));
            let surface = Arc::new(PaintedShape { solids: carried.solids.clone(), model });
            for decal in carried.decals.iter().take(Scene::MAX_DECALS - self.cut.len()) {
                let found =
                    known.iter().rposition(|(it, on, _)| it == decal && on.is_like(&surface));
                let own = found.map(|index| known.remove(index).2).unwrap_or_else(|| {
                    fitted(decal, |decal, paint| {
                        for solid in &surface.solids {
                            solids.triangles(gpu, solid).for_each(&mut *paint);
                        }
                        if let Some(model) = &surface.model {
                            offer_model(model, decal, paint);
                        }
                    })
                });
                let position = carried.position + carried.rotation * decal.position;
                let seen = decals::seen(&Decal { position, ..*decal }, &own, eye);
                vertices.extend(own.vertices[seen].iter().map(|vertex| Vertex {
                    position: carried.position + carried.rotation * vertex.position,
                    normal: carried.rotation * vertex.normal,
                    facing: carried.rotation * vertex.facing,
                    color: decal.color.0,
                    ..*vertex
                }));
                self.cut.push((*decal, surface.clone(), own));
            }
        }
        self.vertices = vertices.len() as u32;
        if !vertices.is_empty() {
            self.stream.write(gpu, &vertices);
        }
    }

    pub(super) fn draw(&self, pass: &mut Pass) {
        if self.vertices > 0 {
            decals::begin(pass, &self.stream);
            pass.draw(0..self.vertices, 0..1);
        }
    }
}
