//! Noticing that something was renamed, so that a running game can follow.

/// The old and new names of the items that differ between two versions of a list in name alone.
///
/// `name` gives an item's name, and `renamed` a copy of it with another.
pub fn renames<'a, T: PartialEq>(
    old: &'a [T],
    new: &'a [T],
    name: fn(&T) -> &str,
    renamed: fn(&T, String) -> T,
) -> impl Iterator<Item = (&'a str, &'a str)> {
    let is_renamed = move |(old, new): &(&T, &T)| {
        name(old) != name(new) && renamed(old, name(new).to_owned()) == **new
    };
    let lacks = move |list: &[T], wanted: &T| list.iter().all(|item| name(item) != name(wanted));
    // Two items that are alike in all else may merely have changed places.
    let pairs = old.iter().zip(new).filter(is_renamed);
    pairs
        .filter(move |(from, to)| lacks(new, from) && lacks(old, to))
        .map(move |(from, to)| (name(from), name(to)))
}
