//! Keeping what is hidden and locked from one start of the editor to the next, in the designer's own folder.
//!
//! Objects have no ids in their file, so each is known by its index and its position. The position
//! finds it again after others have come or gone.

use std::collections::{BTreeSet, HashMap};

use nightjar_core::{Project, UserFolders, internal::SettingsFile};
use nightjar_scene::ObjectRef;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::HiddenAndLocked;
use crate::{Documents, viewport3d::EditableMap};

const FILE_NAME: &str = "hidden-and-locked.toml";

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
struct MarksFile {
    /// What is hidden and locked on one map.
    #[serde(default)]
    maps: Vec<MapMarks>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
struct MapMarks {
    /// The project's identity.
    project: String,
    /// The map's file.
    file: String,
    /// The objects that are hidden.
    #[serde(default)]
    hidden: Vec<Marked>,
    /// The objects that are locked.
    #[serde(default)]
    locked: Vec<Marked>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
struct Marked {
    /// The key of its list.
    list: String,
    /// Its index there.
    index: usize,
    /// Its position.
    at: String,
}

/// The index only breaks ties, and changes with every deletion. It is not worth writing the file for.
impl PartialEq for Marked {
    fn eq(&self, other: &Self) -> bool {
        (&self.list, &self.at) == (&other.list, &other.at)
    }
}

/// One map's marks, as they were last read or written.
#[derive(Debug, Default)]
pub(crate) struct Remembered {
    /// `None` until the file has been read.
    stored: Option<MapMarks>,
    /// The documents' revision, and the hidden and locked objects, that were last compared with it.
    seen: (u64, [BTreeSet<ObjectRef>; 2]),
}

impl Remembered {
    /// The file of the map that it is about.
    pub(crate) fn file(&self) -> Option<&str> {
        Some(&self.stored.as_ref()?.file)
    }
}

impl HiddenAndLocked {
    /// Takes up what was stored for `map` the first time, and from then on stores what changes.
    /// `renamed` is what was marked on a map whose file has just gone.
    pub(crate) fn remember(
        &mut self,
        (folders, project): (&UserFolders, &Project),
        documents: &Documents,
        map: &EditableMap,
        renamed: Option<&Self>,
    ) {
        let (revision, [hidden, locked]) = &self.remembered.seen;
        let is_seen = (*revision, hidden, locked)
            == (documents.revision(), self.hidden.objects(), self.locked.objects());
        if (is_seen && self.remembered.stored.is_some()) || documents.is_in_gesture() {
            return;
        }
        let Some(tree) = documents.tree(&map.file) else { return };
        let position = |object: ObjectRef| {
            let layout = &map.list(object.list).layout;
            Some(layout.position(layout.items(&tree).get(object.index)?).to_string())
        };
        let open = || SettingsFile::<MarksFile>::open(folders.data.as_deref(), FILE_NAME);
        let none = MapMarks {
            project: project.id().to_string(),
            file: map.file.clone(),
            ..MapMarks::default()
        };
        let is_ours =
            |marks: &MapMarks| (&marks.project, &marks.file) == (&none.project, &none.file);

        let mut is_inherited = false;
        if self.remembered.stored.is_none() {
            let own = open().get().maps.iter().find(|it| is_ours(it)).cloned();
            is_inherited = own.is_none();
            let marks = own.or_else(|| renamed?.remembered.stored.clone()).unwrap_or_default();
            for (set, marks) in
                [(&mut self.hidden, &marks.hidden), (&mut self.locked, &marks.locked)]
            {
                find(marks, map, position)
                    .into_iter()
                    .for_each(|object| set.set(documents, map, object, true));
            }
        }
        let sets = [&self.hidden, &self.locked].map(|set| set.objects().clone());
        let marked = |&object: &ObjectRef| {
            Some(Marked { list: object.list.into(), index: object.index, at: position(object)? })
        };
        let [hidden, locked] =
            sets.each_ref().map(|objects| objects.iter().filter_map(marked).collect());
        let marks = MapMarks { hidden, locked, ..none.clone() };
        // Marks that fit nothing just now, as on another branch of the project, stay until these change.
        if self
            .remembered
            .stored
            .as_ref()
            .map_or(is_inherited && marks != none, |stored| marks != *stored)
        {
            open().update(|file| {
                file.maps.retain(|other| !is_ours(other));
                file.maps.extend(Some(marks.clone()).filter(|marks| *marks != none));
            });
        }
        self.remembered = Remembered { stored: Some(marks), seen: (documents.revision(), sets) };
    }
}

/// The object at each mark's position. Of several there, it is the one nearest in the list.
fn find(
    marks: &[Marked],
    map: &EditableMap,
    position: impl Fn(ObjectRef) -> Option<String>,
) -> Vec<ObjectRef> {
    let mut by_place = HashMap::<_, Vec<ObjectRef>>::new();
    for (object, _) in map.objects().filter(|_| !marks.is_empty()) {
        by_place
            .entry((object.list, position(object).unwrap_or_default()))
            .or_default()
            .push(object);
    }
    let found = |mark: &Marked| {
        let list =
            map.lists.iter().map(|list| list.layout.keys.key).find(|key| *key == mark.list)?;
        let there = by_place.get_mut(&(list, mark.at.clone()))?;
        let nearest = (0..there.len()).min_by_key(|&it| there[it].index.abs_diff(mark.index))?;
        Some(there.swap_remove(nearest))
    };
    marks.iter().filter_map(found).collect()
}
