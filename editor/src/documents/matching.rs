//! Telling where each item of a list came from, when all there is to go by is the list before and after.

use std::collections::{HashMap, VecDeque};

use serde_json::Value;

/// How far an item may have changed and still be taken for the one that stood in its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Likeness {
    /// However far. The editor changes items in place, and never swaps one for another.
    Any,
    /// In one of its values. Another program may have done anything, and a wrong guess would have
    /// the next Delete remove the wrong object.
    Close,
}

/// For each item of `new`, its place in `old`, unless it is new or that cannot be told.
pub(super) fn origins(old: &[Value], new: &[Value], likeness: Likeness) -> Vec<Option<usize>> {
    let mut pairs = Pairs { origins: vec![None; new.len()], heirs: vec![None; old.len()] };
    let is_equal = |&(from, to): &(usize, usize)| old[from] == new[to];
    let heads = (0..old.len()).zip(0..new.len());
    if old.len() == new.len() {
        pairs.extend(heads.filter(is_equal));
    } else {
        let head = heads.clone().take_while(is_equal).count();
        pairs.extend(heads.take(head));
        pairs.extend((head..old.len()).rev().zip((head..new.len()).rev()).take_while(is_equal));
    }
    pairs.join_by(old, new, |item| Some(item));
    pairs.join_by(old, new, |item| item.get("name").filter(|name| name.is_string()));
    pairs.join_in_place(|from, to| likeness == Likeness::Any || is_close(&old[from], &new[to]));
    pairs.origins
}

/// The items that are known to be the same, from either side.
struct Pairs {
    origins: Vec<Option<usize>>,
    heirs: Vec<Option<usize>>,
}

impl Pairs {
    fn extend(&mut self, pairs: impl IntoIterator<Item = (usize, usize)>) {
        for (from, to) in pairs {
            self.origins[to] = Some(from);
            self.heirs[from] = Some(to);
        }
    }

    /// Pairs, in order, those that are left and have the same `key`.
    fn join_by(&mut self, old: &[Value], new: &[Value], key: fn(&Value) -> Option<&Value>) {
        let mut waiting = HashMap::<&Value, VecDeque<usize>>::new();
        for from in unpaired(&self.heirs) {
            if let Some(key) = key(&old[from]) {
                waiting.entry(key).or_default().push_back(from);
            }
        }
        let pair = |to: usize| Some((waiting.get_mut(key(&new[to])?)?.pop_front()?, to));
        self.extend(unpaired(&self.origins).filter_map(pair).collect::<Vec<_>>());
    }

    /// Pairs the runs that are left, where one follows the same item as another and is as long.
    fn join_in_place(&mut self, is_alike: impl Fn(usize, usize) -> bool) {
        let mut pairs = Vec::new();
        let run = |side: &[Option<usize>], start: usize| {
            start..start + side[start..].iter().take_while(|other| other.is_none()).count()
        };
        let after_pairs =
            self.origins.iter().enumerate().filter_map(|(to, from)| Some(((*from)? + 1, to + 1)));
        for (from, to) in [(0, 0)].into_iter().chain(after_pairs) {
            let (gone, come) = (run(&self.heirs, from), run(&self.origins, to));
            if gone.len() == come.len() {
                pairs.extend(gone.zip(come).filter(|&(from, to)| is_alike(from, to)));
            }
        }
        self.extend(pairs);
    }
}

fn unpaired(side: &[Option<usize>]) -> impl Iterator<Item = usize> {
    (0..side.len()).filter(|&index| side[index].is_none())
}

/// Whether two tables or positions differ in one value at most.
fn is_close(old: &Value, new: &Value) -> bool {
    let differing = match (old, new) {
        (Value::Object(old), Value::Object(new)) => {
            let added = new.keys().filter(|key| !old.contains_key(*key)).count();
            added + old.iter().filter(|(key, value)| new.get(*key) != Some(value)).count()
        }
        (Value::Array(old), Value::Array(new)) if old.len() == new.len() => {
            old.iter().zip(new).filter(|(old, new)| old != new).count()
        }
        _ => return false,
    };
    differing <= 1
}
