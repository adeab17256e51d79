//! Creating, duplicating and renaming the maps of a game that uses a kit.

use std::marker::PhantomData;

use nightjar_core::{DataFile, field};

use super::{ListLayout, ObjectList};
use crate::{Documents, MapChange};

/// [`Tools::MAP_FILES`](crate::Tools::MAP_FILES) for maps of type `M`.
pub(crate) struct MapFiles<M>(PhantomData<M>);

impl<M: DataFile> MapFiles<M> {
    /// None, if the game has only the one map.
    pub(crate) const PATTERNS: &[&str] = if has_star(M::PATH) { &[M::PATH] } else { &[] };
}

const fn has_star(pattern: &str) -> bool {
    let mut rest = pattern.as_bytes();
    while let [first, others @ ..] = rest {
        if *first == b'*' {
            return true;
        }
        rest = others;
    }
    false
}

/// Whether there is a map for a new one to start as.
pub(crate) fn has_a_map<M: DataFile>(documents: &Documents) -> bool {
    !documents.parsed().many::<M>().is_empty()
}

impl MapChange<'_> {
    /// The kits' [`Tools::change_map`](crate::Tools::change_map). It starts a new map from the first,
    /// with only as many items in `lists` as they must have, and keeps a `title` in step with the
    /// file's name.
    pub fn apply_plainly<M: DataFile>(self, documents: &mut Documents, lists: &[ObjectList]) {
        if let Self::Create { name } = self {
            let first = documents.parsed().many::<M>().into_keys().next();
            let bytes = first.and_then(|first| documents.files().get(&M::path(&first)).cloned());
            documents.replace_files("Create map", [(M::path(name), bytes)]);
            clear(documents, &M::path(name), lists);
        }
        let Some(path) = self.new_name().map(M::path) else { return };
        let title = documents.tree(&path).and_then(|tree| self.new_title(tree["title"].as_str()?));
        if let Some(title) = title {
            documents.set_values(&path, "Retitle map", &[(field!["title"], title.into())]);
        }
    }
}

fn clear(documents: &mut Documents, file: &str, lists: &[ObjectList]) {
    let Some((schema, tree)) = documents.schema(file).zip(documents.tree(file)) else { return };
    let bare =
        |list: &ObjectList| (field![list.key], ListLayout::new(*list, schema).fewest(&tree).into());
    let changes: Vec<_> = lists.iter().map(bare).collect();
    drop(tree);
    documents.set_values(file, "Create map", &changes);
}
