//! Which of a game's files are its maps.

use nightjar_core::{FileKind, MapInfo, Rules, Version};

use crate::{DataOf, Documents, RulesOf, Tools};

/// The kind of a map's own file: the one that the tools name, or else the one that has such a file.
fn kind<'a, T: Tools>(documents: &'a Documents, map: &str) -> Option<&'a FileKind> {
    let mut of_many = documents.parsed().kinds().iter().filter(|kind| kind.pattern().contains('*'));
    of_many.find(|kind| match T::MAP_FILES.first() {
        Some(pattern) => kind.pattern() == *pattern,
        None => {
            kind.schema().is_some()
                && documents.parsed().paths().any(|path| kind.name(path) == Some(map))
        }
    })
}

/// The path of the map's own file, if it has one.
pub(crate) fn file<T: Tools>(documents: &Documents, map: &str) -> Option<String> {
    let path = kind::<T>(documents, map)?.path(map);
    documents.parsed().paths().any(|other| other == path).then_some(path)
}

/// The name of the map that the file at `path` belongs to, if it is a map's own.
pub(crate) fn owner<'a, T: Tools>(
    documents: &Documents,
    map: &str,
    path: &'a str,
) -> Option<&'a str> {
    kind::<T>(documents, map)?.name(path)
}

/// The maps in menu order, followed by those whose files are too broken to be in a menu.
pub(crate) fn list<T: Tools>(
    documents: &Documents,
    data: Option<&Version<DataOf<T>>>,
) -> Vec<MapInfo> {
    let mut maps = data.map(|data| RulesOf::<T>::maps(data)).unwrap_or_default();
    if let Some(kind) = kind::<T>(documents, "") {
        maps.retain(|map| file::<T>(documents, &map.name).is_some());
        for name in documents.parsed().paths().filter_map(|path| kind.name(path)) {
            if maps.iter().all(|map| map.name != name) {
                maps.push(MapInfo::new(name, name, ""));
            }
        }
    }
    maps
}
