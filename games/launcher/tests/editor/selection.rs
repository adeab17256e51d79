//! The selection stays on its objects, whatever happens to the list that holds them.

use std::collections::BTreeSet;

use egui::{Key, Modifiers};
use nightjar_core::{Files, field};
use nightjar_editor::{Documents, Selection, Side, ValuePath, objects};
use nightjar_testkit::seeded;
use proptest::{collection::vec, prelude::*, sample::Index};

use crate::toy::{self, Data, FIELD, Map, Post};

#[test]
fn delete_after_an_undo_removes_the_object_that_was_selected() {
    let (_scratch, mut rig) = toy::open();
    rig.click_at(rig.at(2.0, 2.0), Modifiers::NONE);
    rig.key(Modifiers::NONE, Key::Delete);
    rig.click_at(rig.at(14.0, 7.0), Modifiers::NONE);
    rig.ctrl(Key::Z);
    rig.key(Modifiers::NONE, Key::Delete);
    assert_eq!(rig.posts(), [[2.0, 2.0], [8.0, 2.0]]);
}

#[test]
fn delete_after_an_outside_save_removes_the_object_that_was_selected() {
    let (scratch, mut rig) = toy::open();
    rig.click_at(rig.at(8.0, 2.0), Modifiers::NONE);
    scratch.replace(FIELD, "posts = [", "posts = [{ made_of = \"iron\", at = [1, 1] },");
    rig.until("the reload", |rig| rig.posts().len() == 4);
    rig.key(Modifiers::NONE, Key::Delete);
    assert_eq!(rig.posts(), [[1.0, 1.0], [2.0, 2.0], [14.0, 7.0]]);
}

/// A change to the list of posts. A post's y is its own, and no change alters it.
#[derive(Clone, Copy, Debug)]
enum Change {
    Insert(Index),
    Remove(Index),
    Move(Index),
    Repaint(Index),
    Rotate(Index),
}

#[derive(Clone, Debug)]
enum Step {
    Select(Index),
    DeleteSelected,
    Edit(Change),
    /// An edit that is taken back with Esc.
    AbortedDrag(Change),
    OutsideSave(Vec<Change>, bool),
    BreakOutside,
    Undo,
    Redo,
}

fn steps() -> impl Strategy<Value = Vec<Step>> {
    let change = || {
        let kinds = [Change::Insert, Change::Remove, Change::Move, Change::Repaint, Change::Rotate];
        (0..kinds.len(), any::<Index>()).prop_map(move |(kind, which)| kinds[kind](which))
    };
    let step = prop_oneof![
        5 => any::<Index>().prop_map(Step::Select),
        1 => Just(Step::DeleteSelected),
        5 => change().prop_map(Step::Edit),
        1 => change().prop_map(Step::AbortedDrag),
        3 => (vec(change(), 1..4), any::<bool>()).prop_map(|(all, mine)| Step::OutsideSave(all, mine)),
        1 => Just(Step::BreakOutside),
        4 => Just(Step::Undo),
        2 => Just(Step::Redo),
    ];
    vec(step, 1..40)
}

struct Bench {
    documents: Documents,
    disk: Files,
    selection: Selection,
    posts_made: i32,
}

impl Bench {
    fn new() -> Self {
        let mut disk = toy::files();
        disk.insert(FIELD, b"title = \"\"\nposts = []".as_slice());
        let mut documents = Documents::open::<Data>(&disk);
        let mut posts_made = 0;
        documents.edit("field", "", |map: &mut Map| {
            map.posts = (0..6).map(|_| post(&mut posts_made)).collect()
        });
        let disk = documents.files().clone();
        Self {
            documents: Documents::open::<Data>(&disk),
            disk,
            selection: Selection::default(),
            posts_made,
        }
    }

    /// The y of each post. `None` while the file does not parse.
    fn posts(&self) -> Option<Vec<i32>> {
        Some(
            self.documents
                .get::<Map>("field")?
                .posts
                .iter()
                .map(|post| post.at[1] as i32)
                .collect(),
        )
    }

    fn selected(&self) -> Option<BTreeSet<i32>> {
        let posts = self.posts()?;
        Some(self.selection.indices(FIELD, "posts").into_iter().map(|index| posts[index]).collect())
    }

    fn take(&mut self, step: &Step) {
        let posts = self.posts().unwrap_or_default();
        let Self { documents, disk, selection, posts_made } = self;
        match step {
            Step::Select(_) if posts.is_empty() => {}
            Step::Select(which) => selection
                .add([ValuePath::of::<Map>("field", field!["posts", which.index(posts.len())])]),
            Step::DeleteSelected => objects::delete(documents, selection),
            Step::Edit(change) => apply(documents, *change, posts_made),
            Step::AbortedDrag(change) => {
                documents.begin();
                apply(documents, *change, posts_made);
                selection.track(documents);
                documents.abort();
                documents.commit();
            }
            Step::OutsideSave(changes, keeps_mine) => {
                let mut other = Documents::open::<Data>(documents.files());
                for change in changes {
                    apply(&mut other, *change, posts_made);
                }
                disk.clone_from(other.files());
                documents.sync_from_disk(disk);
                for path in documents.conflicts() {
                    documents.keep(&path, if *keeps_mine { Side::Mine } else { Side::Disk });
                }
            }
            Step::BreakOutside => {
                disk.insert(FIELD, b"posts = [".as_slice());
                documents.sync_from_disk(disk);
            }
            Step::Undo => documents.undo(),
            Step::Redo => documents.redo(),
        }
        selection.track(documents);
    }
}

/// A post that is like no other in either of its values.
fn post(made: &mut i32) -> Post {
    *made += 1;
    Post {
        made_of: format!("kind {made}"),
        at: [0.0, f64::from(*made - 100)],
        name: None,
        above_m: None,
        y_m: None,
    }
}

fn apply(documents: &mut Documents, change: Change, made: &mut i32) {
    let count = documents.get::<Map>("field").map_or(0, |map| map.posts.len());
    let mut edit = |change: &mut dyn FnMut(&mut Vec<Post>)| {
        documents.edit("field", "Edit", |map: &mut Map| change(&mut map.posts))
    };
    match change {
        Change::Insert(at) => edit(&mut |posts| posts.insert(at.index(count + 1), post(made))),
        _ if count == 0 => {}
        Change::Remove(at) => edit(&mut |posts| drop(posts.remove(at.index(count)))),
        Change::Move(at) => edit(&mut |posts| posts[at.index(count)].at[0] += 1.0),
        Change::Repaint(at) => edit(&mut |posts| posts[at.index(count)].made_of.push('!')),
        Change::Rotate(by) => documents
            .rearrange("field", "Sort", |map: &mut Map| map.posts.rotate_left(by.index(count))),
    }
}

proptest! {
    #![proptest_config(seeded(1024))]

    #[test]
    fn after_any_edits_undos_and_outside_saves_the_selection_holds_the_same_objects_or_none(steps in steps()) {
        let (mut bench, mut held) = (Bench::new(), BTreeSet::new());
        for step in &steps {
            let was_readable = bench.posts().is_some();
            bench.take(step);
            let Some((selected, posts)) = bench.selected().zip(bench.posts()) else { continue };
            match step {
                Step::Select(_) => prop_assert!(selected.is_superset(&held)),
                // What another program has both changed and moved cannot be told from something new.
                Step::OutsideSave(..) | Step::Undo | Step::Redo => prop_assert!(selected.is_subset(&held), "{:?}", step),
                _ if was_readable => {
                    held.retain(|post| posts.contains(post));
                    prop_assert_eq!(&selected, &held, "{:?}", step);
                }
                _ => {}
            }
            held = selected;
        }
    }

    #[test]
    fn undo_and_redo_of_the_editors_own_edits_unselect_only_what_they_remove(mut steps in steps()) {
        steps.retain(|step| !matches!(step, Step::OutsideSave(..) | Step::BreakOutside));
        let mut bench = Bench::new();
        for step in &steps {
            let mut held = bench.selected().unwrap();
            bench.take(step);
            if matches!(step, Step::Undo | Step::Redo) {
                held.retain(|post| bench.posts().unwrap().contains(post));
                prop_assert_eq!(bench.selected().unwrap(), held);
            }
        }
    }
}
