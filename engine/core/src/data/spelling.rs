//! Finding a game's files whatever their case: `Maps/Keep.PNG` for `maps/keep.png`.

use std::collections::BTreeMap;

use super::{FileKind, file::name_in};
use crate::{Files, names};

/// `files`, with each that is of one of `kinds` under the path that its kind gives it.
pub(super) fn respell(kinds: &[FileKind], files: &Files) -> Files {
    let mut respelt = files.clone();
    for kind in kinds {
        let so_far = respelt.clone();
        let owners = || so_far.paths().filter_map(|path| name_in(kind.owner?, path));
        let mut found = BTreeMap::<String, Vec<&str>>::new();
        for path in so_far.paths() {
            let Some(mut name) = kind.name_in_any_case(path) else { continue };
            if kind.owner.is_some() && !has_owner(kind, name, &so_far) {
                name = names::spelt_as(name, owners());
            }
            found.entry(kind.path(name)).or_default().push(path);
        }
        for (path, spellings) in found.iter().filter(|(path, all)| !all.contains(&path.as_str())) {
            let mut reads: Vec<_> = spellings.iter().filter_map(|it| respelt.take(it)).collect();
            let only = reads.pop().filter(|_| reads.is_empty());
            let read = only.unwrap_or_else(|| Err(names::ambiguity(spellings)));
            respelt.put_respelt(path, spellings[0], read);
        }
    }
    respelt
}

/// Whether the file of `kind` called `name` needs no owner, or has one in `files`.
pub(super) fn has_owner(kind: &FileKind, name: &str, files: &Files) -> bool {
    let is_there = |path: String| files.get(&path).is_some() || files.refusal(&path).is_some();
    kind.owner.is_none_or(|owner| is_there(owner.replace('*', name)))
}
