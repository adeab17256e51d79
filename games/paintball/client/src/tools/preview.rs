//! A world to look at while the documents have errors, so that they can be fixed in the viewport.

use std::sync::Arc;

use nightjar_paintball_rules::{
    Data, World,
    data::{GroundPaint, MAX_BLOCKS, MAX_OBJECTS, Map, Object, Sculpt},
};
use nightjar_scene::Part;

use crate::tools::Cx;

/// The last valid data with the documents' own objects and heights, each kept within its range.
#[derive(Debug, Default)]
pub(crate) struct PreviewWorld {
    /// `None` while the game's own world is up to date.
    pub world: Option<Arc<World>>,
    /// The documents' revision and the map that it was made from.
    source: (u64, String),
}

impl PreviewWorld {
    pub(crate) fn update(&mut self, cx: &Cx<'_>) {
        let source = (cx.documents.revision(), cx.map.to_owned());
        if !cx.is_blocked {
            self.world = None;
        } else if self.world.is_none() || self.source != source {
            self.world = self.build(cx).map(Arc::new);
            self.source = source;
        }
    }

    fn build(&self, cx: &Cx<'_>) -> Option<World> {
        let mut data = Data::clone(cx.play.session()?.data());
        let (edited, map) =
            (cx.documents.get::<Map>(cx.map)?, Arc::make_mut(data.maps.get_mut(cx.map)?));
        map.objects = edited.objects.iter().take(MAX_OBJECTS).map(object_in_range).collect();
        map.blocks = edited.blocks.iter().take(MAX_BLOCKS).map(block_in_range).collect();
        data.sculpts
            .extend(cx.documents.get::<Sculpt>(cx.map).map(|sculpt| (cx.map.to_owned(), sculpt)));
        let paint = cx.documents.get::<GroundPaint>(cx.map);
        data.ground_paints.extend(paint.map(|paint| (cx.map.to_owned(), paint)));
        World::new(&data, cx.map, self.world.as_deref())
    }
}

fn within(value: f64, (min, max): (f64, f64)) -> f64 {
    if value.is_nan() { min.max(0.0) } else { value.clamp(min, max) }
}

fn angle(deg: f64) -> f64 {
    if deg.is_finite() { deg } else { 0.0 }
}

fn object_in_range(object: &Object) -> Object {
    Object {
        at_m: object.at_m.map(|along_m| within(along_m, Map::AT_M)),
        above_m: object.above_m.map(|above_m| within(above_m, Map::ABOVE_M)),
        y_m: object.y_m.map(|y_m| within(y_m, Map::AT_M)),
        yaw_deg: angle(object.yaw_deg),
        tilt_deg: object.tilt_deg.map(angle),
        scale: object.scale.map(|factor| within(factor, Map::SCALE)),
        ..object.clone()
    }
}

fn block_in_range(block: &Part) -> Part {
    Part {
        at_m: block.at_m.map(|along_m| within(along_m, Part::AT_M)),
        size_m: block.size_m.map(|along_m| within(along_m, Part::SIZE_M)),
        turn_deg: block.turn_deg.map(angle),
        ..*block
    }
}
