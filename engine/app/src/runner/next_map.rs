//! Which map follows the one that is being played.

use nightjar_core::{MapInfo, Rules, Session, Version};

/// The answer, kept for as long as the map and the data are the same.
pub(super) struct NextMap<R: Rules> {
    asked: Option<(Version<R::Data>, String)>,
    map: Option<MapInfo>,
}

impl<R: Rules> NextMap<R> {
    pub(super) fn new() -> Self {
        Self { asked: None, map: None }
    }

    pub(super) fn update(&mut self, session: &Session<R>) {
        let (data, map) = (session.data(), session.map());
        let is_same = |(known, name): &(Version<R::Data>, String)| {
            std::ptr::eq(&**known, &**data) && name == map
        };
        if !self.asked.as_ref().is_some_and(is_same) {
            let maps = R::maps(data);
            self.map = MapInfo::after(&maps, map).filter(|next| data.can_play(&next.name)).cloned();
            self.asked = Some((data.clone(), map.to_owned()));
        }
    }

    pub(super) fn get(&self) -> Option<&MapInfo> {
        self.map.as_ref()
    }
}
