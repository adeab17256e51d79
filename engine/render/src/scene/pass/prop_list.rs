//! The renderer's copy of a list of props, kept in step with the scene's and culled by a tree.

use nightjar_scene::{Bounds, BoundsTree};

use super::cull::union;
use crate::StaticProps;

/// A solid or a model at its place in the world.
pub(super) trait Bounded {
    fn bounds(&self) -> Bounds;
}

pub(super) struct PropList<T> {
    items: Vec<T>,
    tree: BoundsTree,
}

impl<T> Default for PropList<T> {
    fn default() -> Self {
        Self { items: Vec::new(), tree: BoundsTree::default() }
    }
}

impl<T: Bounded> PropList<T> {
    /// Comes to hold `wanted`, keeping the items at both of its ends that are the same. Returns the
    /// part of the world that held the others, or holds them now.
    pub(super) fn sync<W>(
        &mut self,
        wanted: &[W],
        is_same: impl Fn(&T, &W) -> bool,
        make: impl FnMut(&W) -> T,
    ) -> Option<Bounds> {
        let kept = &mut self.items;
        let is_same = |(kept, wanted): &(&T, &W)| is_same(kept, wanted);
        let start = kept.iter().zip(wanted).take_while(is_same).count();
        let from_end = kept[start..].iter().rev().zip(wanted[start..].iter().rev());
        let same_end = from_end.take_while(is_same).count();

        let (old, new) = (start..kept.len() - same_end, start..wanted.len() - same_end);
        let gone = kept.splice(old, wanted[new.clone()].iter().map(make));
        let gone = union(gone.map(|item| item.bounds()));
        let changed = union(gone.into_iter().chain(kept[new].iter().map(T::bounds)));
        self.after_change(changed)
    }

    /// Replaces each item for which `renewed` gives another. Returns the part of the world that differs.
    pub(super) fn renew(&mut self, mut renewed: impl FnMut(&T) -> Option<T>) -> Option<Bounds> {
        let changed = union(self.items.iter_mut().filter_map(|item| {
            let old = std::mem::replace(item, renewed(item)?);
            Some(old.bounds().union(item.bounds()))
        }));
        self.after_change(changed)
    }

    fn after_change(&mut self, changed: Option<Bounds>) -> Option<Bounds> {
        if changed.is_some() {
            self.tree = BoundsTree::new(&self.items, T::bounds);
        }
        changed
    }

    pub(super) fn len(&self) -> usize {
        self.items.len()
    }

    pub(super) fn bounds(&self) -> Option<Bounds> {
        self.tree.bounds()
    }

    /// Visits each item whose box `holds` accepts, with its index. That must accept any box round such a one too.
    pub(super) fn visit<'a>(
        &'a self,
        holds: impl Fn(&Bounds) -> bool,
        mut visit: impl FnMut(usize, &'a T),
    ) {
        self.tree.visit(&holds, |index| {
            let item = &self.items[index as usize];
            if holds(&item.bounds()) {
                visit(index as usize, item);
            }
        });
    }
}

/// All the solids of a scene, or all its models.
pub(super) struct Placements<T> {
    pub(super) static_props: PropList<T>,
    /// What those were made from.
    source: StaticProps,
    pub(super) props: PropList<T>,
    pub(super) figures: PropList<T>,
}

impl<T> Default for Placements<T> {
    fn default() -> Self {
        let (static_props, source, props, figures) = Default::default();
        Self { static_props, source, props, figures }
    }
}

impl<T: Bounded> Placements<T> {
    /// [Syncs](PropList::sync) the static props with their `list` of `source`, unless that is the last one again.
    pub(super) fn sync_static<W>(
        &mut self,
        source: &StaticProps,
        list: fn(&StaticProps) -> &[W],
        is_same: impl Fn(&T, &W) -> bool,
        make: impl FnMut(&W) -> T,
    ) -> Option<Bounds> {
        if self.source.is(source) {
            return None;
        }
        self.source = source.clone();
        self.static_props.sync(list(source), is_same, make)
    }

    /// The box that holds the props, if there are any.
    pub(super) fn props_bounds(&self) -> Option<Bounds> {
        union([self.static_props.bounds(), self.props.bounds()].into_iter().flatten())
    }

    /// Visits all whose boxes `holds` accepts, and tells whether each is a figure.
    pub(super) fn visit<'a>(
        &'a self,
        holds: impl Fn(&Bounds) -> bool,
        mut visit: impl FnMut(&'a T, bool),
    ) {
        for (list, is_figure) in
            [(&self.static_props, false), (&self.props, false), (&self.figures, true)]
        {
            list.visit(&holds, |_, item| visit(item, is_figure));
        }
    }

    /// Whether `holds` accepts any figure's box.
    pub(super) fn has_figure(&self, holds: impl Fn(&Bounds) -> bool) -> bool {
        let is_found = std::cell::Cell::new(false);
        self.figures.visit(|bounds| !is_found.get() && holds(bounds), |_, _| is_found.set(true));
        is_found.get()
    }

    /// The props that meet `around` and take decals, as all but the last `resting` do.
    pub(super) fn paintable(&self, around: &Bounds, resting: usize) -> Vec<&T> {
        let (mut found, standing) = (Vec::new(), self.props.len().saturating_sub(resting));
        let meets = |bounds: &Bounds| bounds.meets(around);
        self.static_props.visit(meets, |_, item| found.push(item));
        self.props.visit(meets, |index, item| found.extend((index < standing).then_some(item)));
        found
    }
}
