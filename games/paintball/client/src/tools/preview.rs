//! A world to look at while the documents have errors, so that they can be fixed in the viewport.

use std::sync::Arc;

use nightjar_paintball_rules::{
    Data, World,
    data::{MAX_OBJECTS, Map, Object, Sculpt},
};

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
        let objects =
            cx.documents.get::<Map>(cx.map)?.objects.iter().take(MAX_OBJECTS).cloned().collect();
        let map = Arc::make_mut(data.maps.get_mut(cx.map)?);
        map.objects = objects;
        map.objects.iter_mut().for_each(bring_into_range);
        data.sculpts
            .extend(cx.documents.get::<Sculpt>(cx.map).map(|sculpt| (cx.map.to_owned(), sculpt)));
        World::new(&data, cx.map, self.world.as_deref())
    }
}

fn bring_into_range(object: &mut Object) {
    let within = |value: f64, (min, max): (f64, f64)| {
        if value.is_nan() { min.max(0.0) } else { value.clamp(min, max) }
    };
    object.at_m = object.at_m.map(|along_m| within(along_m, Map::AT_M));
    object.above_m = within(object.above_m, Map::ABOVE_M);
    object.scale = object.scale.map(|factor| within(factor, Map::SCALE));
    if !object.yaw_deg.is_finite() {
        object.yaw_deg = 0.0;
    }
}
