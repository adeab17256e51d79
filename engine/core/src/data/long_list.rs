//! A file's list of thousands of items, with the file's type and the items' hidden.

use std::{any::Any, collections::BTreeSet, sync::Arc};

use super::{
    DataFile,
    codec::{Content, typed},
    list_diff::ListDiff,
};

/// What is done to a long list. Contents that it changes are not shared.
pub(super) trait LongList: Send + Sync {
    /// Its top-level key.
    fn key(&self) -> &'static str;

    /// A copy of `file` that is not shared.
    fn copy_file(&self, file: &Content) -> Content;

    /// Leaves in the list only the items that differ from those in their places in `earlier`.
    fn shorten(&self, file: &mut Content, earlier: &Content) -> Shortened;

    /// Takes back [`shorten`](Self::shorten).
    fn restore(&self, file: &mut Content, whole: Box<dyn Any>);

    /// Makes the list that of `earlier`, with its own items at `places`.
    /// `None` if a place is more than one past the end.
    fn fill(&self, file: &mut Content, earlier: &Content, places: &BTreeSet<usize>) -> Option<()>;

    /// How the list in `file` differs from that in `earlier`.
    fn diff(&self, file: &Content, earlier: &Content) -> ListDiff;

    /// Takes out the items at `indices`, which ascend.
    fn remove(&self, file: &mut Content, indices: &[usize]);
}

/// What was taken from a list.
pub(super) struct Shortened {
    /// The list as it was.
    pub whole: Box<dyn Any>,
    pub length: usize,
    /// Where in it the items that are left were.
    pub places: Vec<usize>,
}

/// The way to a long list of a file of type `T`.
pub(super) struct Accessor<T, I> {
    pub(super) key: &'static str,
    pub(super) get: fn(&T) -> &Vec<I>,
    pub(super) get_mut: fn(&mut T) -> &mut Vec<I>,
}

impl<T: DataFile, I> Accessor<T, I> {
    fn items<'a>(&self, file: &'a Content) -> &'a Vec<I> {
        (self.get)(typed(file))
    }

    fn items_mut<'a>(&self, file: &'a mut Content) -> &'a mut Vec<I> {
        let file = Arc::get_mut(file).and_then(|file| file.downcast_mut());
        (self.get_mut)(file.expect("the contents are not shared, and have the type of their kind"))
    }
}

impl<T: DataFile, I: Clone + PartialEq + 'static> LongList for Accessor<T, I> {
    fn key(&self) -> &'static str {
        self.key
    }

    fn copy_file(&self, file: &Content) -> Content {
        Arc::new(typed::<T>(file).clone())
    }

    fn shorten(&self, file: &mut Content, earlier: &Content) -> Shortened {
        let (items, earlier) = (self.items_mut(file), self.items(earlier));
        let changed =
            items.iter().enumerate().filter(|&(place, item)| earlier.get(place) != Some(item));
        let (places, changed) = changed.map(|(place, item)| (place, item.clone())).unzip();
        let whole = std::mem::replace(items, changed);
        Shortened { length: whole.len(), whole: Box::new(whole), places }
    }

    fn restore(&self, file: &mut Content, whole: Box<dyn Any>) {
        *self.items_mut(file) = *whole.downcast().expect("it was taken from this list");
    }

    fn fill(&self, file: &mut Content, earlier: &Content, places: &BTreeSet<usize>) -> Option<()> {
        let items = self.items_mut(file);
        let changed = std::mem::replace(items, self.items(earlier).clone());
        for (&place, item) in places.iter().zip(changed) {
            if place == items.len() {
                items.push(item);
            } else {
                *items.get_mut(place)? = item;
            }
        }
        Some(())
    }

    fn diff(&self, file: &Content, earlier: &Content) -> ListDiff {
        ListDiff::between(self.items(earlier), self.items(file))
    }

    fn remove(&self, file: &mut Content, indices: &[usize]) {
        let (mut doomed, mut places) = (indices.iter().copied().peekable(), 0..);
        self.items_mut(file)
            .retain(|_| places.next().is_some_and(|place| doomed.next_if_eq(&place).is_none()));
    }
}
