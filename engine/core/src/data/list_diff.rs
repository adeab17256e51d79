//! Which items of a list a change to its text can do without.
//!
//! The splicer gives the same bytes without an item if that item, and each of its neighbours, is one
//! that it pairs with itself, and if it would copy the item's spelling nowhere.

/// Past this many comparisons, it is quicker to parse the items than to rule out that they moved.
const MAX_COMPARISONS: usize = 10_000_000;

/// For each item of the old list that can be left out, its index in the new one.
pub(super) struct ListDiff(pub Vec<Option<usize>>);

impl ListDiff {
    pub(super) fn between<I: PartialEq>(old: &[I], new: &[I]) -> Self {
        let head = old.iter().zip(new).take_while(|(old, new)| old == new).count();
        let tails = old[head..].iter().rev().zip(new[head..].iter().rev());
        let tail = tails.take_while(|(old, new)| old == new).count();
        let (before, after) = (&old[head..old.len() - tail], &new[head..new.len() - tail]);
        let between = after_removal(before, after).or_else(|| in_place(before, after));
        let between = between.unwrap_or_else(|| vec![None; before.len()]);
        let heirs: Vec<_> = (0..head)
            .map(Some)
            .chain(between.into_iter().map(|heir| Some(head + heir?)))
            .chain((new.len() - tail..new.len()).map(Some))
            .collect();
        let if_spare = |index: usize| {
            let (previous, next) =
                ((*heirs.get(index.checked_sub(1)?)?)?, (*heirs.get(index + 1)?)?);
            heirs[index].filter(|_| previous + 2 == next)
        };
        Self((0..old.len()).map(if_spare).collect())
    }
}

/// Where each of `old` is in `new`, if taking some out is all that was done.
fn after_removal<I: PartialEq>(old: &[I], new: &[I]) -> Option<Vec<Option<usize>>> {
    let mut wanted = new.iter().enumerate().peekable();
    let heir = |item| wanted.next_if(|&(_, next)| next == item).map(|(index, _)| index);
    let heirs = old.iter().map(heir).collect();
    wanted.next().is_none().then_some(heirs)
}

/// The same, if whatever else `new` holds is nowhere in `old`.
fn in_place<I: PartialEq>(old: &[I], new: &[I]) -> Option<Vec<Option<usize>>> {
    let is_same = |index: &usize| old.get(*index) == new.get(*index);
    let fresh: Vec<_> = (0..new.len()).filter(|index| !is_same(index)).collect();
    let is_new = fresh.len() * old.len() <= MAX_COMPARISONS
        && fresh.iter().all(|&index| !old.contains(&new[index]));
    is_new.then(|| (0..old.len()).map(|index| Some(index).filter(is_same)).collect())
}
