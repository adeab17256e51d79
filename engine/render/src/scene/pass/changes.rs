//! Keeping a list in step with a scene's, at a cost that goes by what has changed.

use nightjar_scene::Bounds;

use super::cull::union;

/// Makes `kept` follow `wanted`, keeping the items at both of its ends that are the same. Returns the
/// part of the world that held the others, or holds them now.
pub(super) fn splice<K, W>(
    kept: &mut Vec<K>,
    wanted: &[W],
    is_same: impl Fn(&K, &W) -> bool,
    make: impl FnMut(&W) -> K,
    bounds: impl Fn(&K) -> Bounds,
) -> Option<Bounds> {
    let is_same = |(kept, wanted): &(&K, &W)| is_same(kept, wanted);
    let start = kept.iter().zip(wanted).take_while(is_same).count();
    let from_end = kept[start..].iter().rev().zip(wanted[start..].iter().rev());
    let same_end = from_end.take_while(is_same).count();

    let (old, new) = (start..kept.len() - same_end, start..wanted.len() - same_end);
    let gone =
        union(kept.splice(old, wanted[new.clone()].iter().map(make)).map(|item| bounds(&item)));
    union(gone.into_iter().chain(kept[new].iter().map(&bounds)))
}
