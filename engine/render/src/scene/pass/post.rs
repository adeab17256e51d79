//! From the HDR scene to the picture. Bloom and beams gather in one small texture, so that the
//! full-size pass reads only that and the scene.

use glam::{UVec2, Vec2, Vec3, Vec4Swizzles};
use wgpu::LoadOp::Load;

use super::{
    eye::Eye,
    layers::{Layer, Layers},
    recorder::{CLEAR, Pass, Recorder},
    shadows::SpotLightSet,
};
use crate::{
    Scene, Target,
    shader::{Pipeline, Program},
};

pub(super) const BLOOM: Program =
    &["shaders/frame.wgsl", "shaders/post.wgsl", "shaders/bloom.wgsl"];
pub(super) const BEAM: Program =
    &["shaders/frame.wgsl", "shaders/torch.wgsl", "shaders/post.wgsl", "shaders/beam.wgsl"];
pub(super) const TONE_MAP: Program =
    &["shaders/frame.wgsl", "shaders/post.wgsl", "shaders/tone_map.wgsl"];

/// These shaders give an alpha of 0, so the usual blend adds.
const ADD: wgpu::BlendState = wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING;

/// Blurs the brightest light down a chain of ever smaller textures, and sums them on the way back up.
pub(super) fn bloom(recorder: &mut Recorder, layers: &Layers, scene: &Scene) {
    let first = &layers.glow[0].view;
    if scene.environment.bloom.strength <= 0.0 {
        return drop(recorder.post_pass(&layers.hdr_source, first, CLEAR));
    }
    fill(&mut recorder.post_pass(&layers.hdr_source, first, Load), BLOOM, "brightest", false);
    for [large, small] in layers.glow.array_windows() {
        fill(&mut recorder.post_pass(&large.source, &small.view, Load), BLOOM, "shrink", false);
    }
    for [large, small] in layers.glow.array_windows().rev() {
        blur_onto(recorder, small, large);
    }
}

pub(super) fn beams(recorder: &mut Recorder, layers: &Layers, eye: &Eye) {
    let spot_lights = recorder
        .shared
        .shadows
        .spots
        .aimed
        .iter()
        .enumerate()
        .filter(|(_, aimed)| aimed.spot_light.beam > 0.0);
    let mut beams = spot_lights
        .filter_map(|(index, aimed)| Some((index, covered(aimed.corners, eye, layers.glow_px)?)))
        .peekable();
    if eye.fog.is_none() || beams.peek().is_none() {
        return;
    }
    let mut pass = recorder.post_pass(&layers.hdr_source, &layers.beams.view, CLEAR);
    for (index, (corner, size)) in beams {
        pass.inner.set_scissor_rect(corner.x, corner.y, size.x, size.y);
        pass.bind_torches(SpotLightSet::only(index));
        let pipeline = pass.post(("beam_vertex", "beam_fragment"));
        pass.use_pipeline(BEAM, &Pipeline { blend: Some(ADD), ..pipeline });
        pass.draw(0..3, 0..1);
    }
    drop(pass);
    blur_onto(recorder, &layers.beams, &layers.glow[0]);
}

/// Returns the pass that fills the target, still open for overlays.
pub(super) fn tone_map<'p, 'a>(
    recorder: &'p mut Recorder<'a>,
    layers: &Layers,
    target: &Target,
) -> Pass<'p, 'a> {
    let (source, fragment) = match &layers.small {
        Some(small) => {
            fill(
                &mut recorder.post_pass(&layers.hdr_and_glow, &small.view, Load),
                TONE_MAP,
                "tone_map",
                false,
            );
            (&small.source, "enlarge")
        }
        None => (&layers.hdr_and_glow, "tone_map"),
    };
    let mut pass = recorder.post_pass(source, target.view(), Load);
    fill(&mut pass, TONE_MAP, fragment, false);
    pass
}

fn blur_onto(recorder: &mut Recorder, from: &Layer, onto: &Layer) {
    fill(&mut recorder.post_pass(&from.source, &onto.view, Load), BLOOM, "spread", true);
}

fn fill(pass: &mut Pass, program: Program, fragment: &'static str, add: bool) {
    let blend = add.then_some(ADD);
    pass.use_pipeline(program, &Pipeline { blend, ..pass.post(("screen_vertex", fragment)) });
    pass.draw(0..3, 0..1);
}

/// The corner and size of the part of a picture that a convex shape may cover, if any.
fn covered(corners: [Vec3; 5], eye: &Eye, size_px: Vec2) -> Option<(UVec2, UVec2)> {
    const NEAREST_M: f32 = 0.01;
    let corners = corners.map(|corner| eye.clip_from_world * corner.extend(1.0));
    let (mut min, mut max) = (Vec2::MAX, Vec2::MIN);
    for ahead in corners.iter().filter(|corner| corner.w > NEAREST_M) {
        for &other in &corners {
            // An edge that passes behind the eye is cut where it does so.
            let point = if other.w > NEAREST_M {
                other
            } else {
                ahead.lerp(other, (ahead.w - NEAREST_M) / (ahead.w - other.w))
            };
            let pixel = (point.xy() / point.w * Vec2::new(0.5, -0.5) + 0.5) * size_px;
            min = min.min(pixel);
            max = max.max(pixel);
        }
    }
    let (min, max) = (min.as_uvec2(), max.ceil().min(size_px).as_uvec2());
    min.cmplt(max).all().then(|| (min, max - min))
}
