//! Knowing an item again after any change.
//!
//! Files give their objects no names, and a place in a list means another object once an earlier
//! one has gone. So this works out, once for each change, where every item went. Whatever holds on
//! to an item keeps its [`ValueId`], and asks.

use std::{
    cell::{OnceCell, RefCell},
    collections::{BTreeMap, HashMap},
    sync::Arc,
};

use nightjar_core::{FieldPath, Parsed};
use serde_json::Value;

use super::{
    Documents,
    ids::{Counter, Ids, ObjectId},
    matching::Likeness,
};
use crate::ValuePath;

/// An [`ValuePath`] by what it is, rather than where it is.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ValueId {
    file: String,
    /// The innermost item of a list that holds it, if it is in any.
    object: Option<ObjectId>,
    /// The way to it from that item, or else from the top of the file.
    rest: FieldPath,
}

/// The ids of some files at one moment, by path.
pub(super) type Snapshot = BTreeMap<String, Arc<Ids>>;

#[derive(Debug, Default)]
pub(super) struct Tracker {
    /// A file is here from when it is first edited or asked about.
    files: RefCell<BTreeMap<String, Tracked>>,
    counter: Counter,
    /// Grows whenever an item may have changed its place.
    pub(super) revision: u64,
}

#[derive(Debug)]
struct Tracked {
    current: Index,
    /// The ids of the file as it was last saved, once they have been asked for.
    saved: Option<Index>,
    /// While the file does not parse: the values that `current` belongs to.
    last_parsed: Option<Value>,
}

#[derive(Debug)]
struct Index {
    ids: Arc<Ids>,
    places: OnceCell<HashMap<ObjectId, FieldPath>>,
}

impl Index {
    fn new(ids: impl Into<Arc<Ids>>) -> Self {
        Self { ids: ids.into(), places: OnceCell::new() }
    }

    fn find(&self, id: &ValueId) -> Option<FieldPath> {
        let Some(object) = id.object else { return Some(id.rest.clone()) };
        let place = self.places.get_or_init(|| self.ids.places()).get(&object)?;
        Some(FieldPath([&place.0[..], &id.rest.0].concat()))
    }
}

impl Documents {
    /// What `item` is known by, through edits, undo and changes on disk.
    pub fn identify(&self, item: &ValuePath) -> ValueId {
        let ids = self.ids(&item.file);
        let holder = ids.as_ref().and_then(|ids| ids.holder(&item.field.0));
        ValueId {
            file: item.file.clone(),
            object: holder.map(|(object, _)| object),
            rest: holder.map_or_else(|| item.field.clone(), |(_, rest)| FieldPath(rest.to_vec())),
        }
    }

    /// Where the item known by `id` is now, unless it has gone.
    pub fn find(&self, id: &ValueId) -> Option<ValuePath> {
        let field = match self.tracker.files.borrow().get(&id.file) {
            Some(tracked) => tracked.current.find(id)?,
            None => id.rest.clone(),
        };
        Some(ValuePath { file: id.file.clone(), field })
    }

    /// Where `item` was in its file when that was last saved, unless it is new since then.
    pub fn find_saved(&self, item: &ValuePath) -> Option<FieldPath> {
        let (id, path) = (self.identify(item), &item.file);
        let mut files = self.tracker.files.borrow_mut();
        let tracked = files.get_mut(path)?;
        if tracked.saved.is_none() {
            let trees = [self.tree(path)?, self.cached_tree(path, true)?];
            let (ids, trees) = (&tracked.current.ids, trees.each_ref().map(|tree| &**tree));
            let saved =
                ids.matched(self.schema(path)?, trees, Likeness::Close, &self.tracker.counter);
            tracked.saved = Some(Index::new(saved));
        }
        tracked.saved.as_ref()?.find(&id)
    }

    /// A number that grows whenever an item may have changed its place, come or gone.
    pub fn layout_revision(&self) -> u64 {
        self.tracker.revision
    }

    /// The ids of the TOML file at `path`, if it has ever parsed.
    pub(super) fn ids(&self, path: &str) -> Option<Arc<Ids>> {
        if let Some(tracked) = self.tracker.files.borrow().get(path) {
            return Some(tracked.current.ids.clone());
        }
        let ids =
            Arc::new(Ids::fresh(self.schema(path)?, &*self.tree(path)?, &self.tracker.counter));
        let saved = self.parsed.same_file(&self.saved, path).then(|| Index::new(ids.clone()));
        let tracked = Tracked { current: Index::new(ids.clone()), saved, last_parsed: None };
        self.tracker.files.borrow_mut().insert(path.to_owned(), tracked);
        Some(ids)
    }

    /// The ids of those of `paths` that are tracked and parse, to come back to.
    pub(super) fn snapshot<'a>(&self, paths: impl IntoIterator<Item = &'a str>) -> Snapshot {
        let files = self.tracker.files.borrow();
        let ids = |path: &str| Some((path.to_owned(), files.get(path)?.current.ids.clone()));
        paths.into_iter().filter(|path| self.parsed.parses(path)).filter_map(ids).collect()
    }

    /// Takes `ids` as those of the file at `path` as it is now.
    pub(super) fn set_ids(&mut self, path: &str, ids: Arc<Ids>) {
        let Some(tracked) = self.tracker.files.get_mut().get_mut(path) else { return };
        tracked.last_parsed = None;
        if tracked.current.ids != ids {
            tracked.current = Index::new(ids);
            self.tracker.revision += 1;
        }
    }

    /// Works out where the items of the file at `path` have gone, now that it is no longer `old`.
    pub(super) fn match_items(&mut self, path: &str, old: &Value, likeness: Likeness) {
        let Some(((ids, schema), new)) = self.ids(path).zip(self.schema(path)).zip(self.tree(path))
        else {
            return;
        };
        let ids = ids.matched(schema, [old, &new], likeness, &self.tracker.counter);
        self.set_ids(path, ids.into());
    }

    /// The same for a file that has been read again since `before`, and may not parse.
    pub(super) fn match_reread(&mut self, path: &str, before: &Parsed) {
        let Some(tracked) = self.tracker.files.get_mut().get_mut(path) else { return };
        let Some(old) = tracked.last_parsed.take().or_else(|| before.tree(path)) else { return };
        if self.parsed.parses(path) {
            self.match_items(path, &old, Likeness::Close);
        } else {
            tracked.last_parsed = Some(old);
        }
    }

    /// Notes that the saved files are no longer `before`.
    pub(super) fn track_saved(&mut self, before: &Parsed) {
        for (path, tracked) in self.tracker.files.get_mut() {
            if self.parsed.parses(path) && self.parsed.same_file(&self.saved, path) {
                tracked.saved = Some(Index::new(tracked.current.ids.clone()));
            } else if !self.saved.same_file(before, path) {
                tracked.saved = None;
            }
        }
    }
}
