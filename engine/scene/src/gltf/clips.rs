//! Reading animations.

use glam::Vec4;
use gltf::json::{animation as json, validation::Checked::Valid};

use super::{
    document::{Animation, AnimationChannel, Document, out_of_range},
    error::{Limit, Result, invalid},
    nodes::Tree,
};
use crate::{Channel, Clip, Interpolation, Property};

const MAX_NAME_CHARS: usize = 120;
const KEYFRAMES: Limit = Limit { most: 3_000_000, what: "keyframes", advice: "export fewer clips" };

pub(super) fn read(document: &Document<'_>, tree: &Tree<'_>) -> Result<Vec<Clip>> {
    let clip = |(index, animation): (usize, &Animation)| {
        let name = animation.name.as_ref().map(|name| name.chars().take(MAX_NAME_CHARS).collect());
        let channels = animation.channels.iter().map(|it| channel(document, tree, animation, it));
        Ok(Clip {
            name: name.unwrap_or_else(|| format!("animation_{index}")),
            channels: channels.filter_map(Result::transpose).collect::<Result<_>>()?,
        })
    };
    let clips: Vec<_> = document.animations.iter().enumerate().map(clip).collect::<Result<_>>()?;
    let channels = clips.iter().flat_map(|clip| &clip.channels);
    KEYFRAMES.check(channels.map(|channel| channel.values.len()).sum::<usize>())?;
    Ok(clips)
}

/// `None` for one that changes shape keys or materials, which stay as they are at rest.
fn channel(
    document: &Document<'_>,
    tree: &Tree<'_>,
    animation: &Animation,
    channel: &AnimationChannel,
) -> Result<Option<Channel>> {
    let Some(node) = channel.target.node else { return Ok(None) };
    let property = match channel.target.path {
        Valid(json::Property::Translation) => Property::Translation,
        Valid(json::Property::Rotation) => Property::Rotation,
        Valid(json::Property::Scale) => Property::Scale,
        _ => return Ok(None),
    };
    let index = channel.sampler.value();
    let sampler = animation.samplers.get(index).ok_or_else(|| out_of_range("sampler", index))?;
    let (interpolation, values_each) = match sampler.interpolation {
        Valid(json::Interpolation::Step) => (Interpolation::Step, 1),
        Valid(json::Interpolation::CubicSpline) => (Interpolation::Cubic, 3),
        _ => (Interpolation::Linear, 1),
    };
    let times_s = document.floats::<1>(sampler.input, "keyframes' times")?.into_flattened();
    let values = document.floats::<4>(sampler.output, "keyframes")?;
    if times_s.is_empty() || values.len() != times_s.len() * values_each || !times_s.is_sorted() {
        return Err(invalid("a clip's keyframes are out of order, or do not match their times"));
    }
    let (node, values) = (tree.place(node)?, values.into_iter().map(Vec4::from).collect());
    Ok(Some(Channel { node, property, interpolation, times_s, values }))
}
