//! A world to look at while the documents have errors, so that they can be fixed in the viewport.

use std::sync::Arc;

use nightjar_paintball_rules::{
    Data, World,
    data::{MAX_OBJECTS, Map, Sculpt},
};

use super::ObjectRef;
use crate::tools::Cx;

/// The last valid data with the documents' own objects and heights, each kept within its range.
#[derive(Debug, Default)]
pub struct PreviewWorld {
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
        ObjectRef::all(map).for_each(|piece| piece.bring_into_range(map));
        data.sculpts
            .extend(cx.documents.get::<Sculpt>(cx.map).map(|sculpt| (cx.map.to_owned(), sculpt)));
        World::new(&data, cx.map, self.world.as_deref())
    }
}
