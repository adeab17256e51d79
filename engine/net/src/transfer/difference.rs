//! A file as runs of an older one, and the bytes between them.
//!
//! Both are cut at their line ends. In a binary file that byte comes every so often too, wherever
//! the rest has moved to, so the same cut serves.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use super::MAX_BYTES;
use crate::protocol::{Fault, decode, encode};

/// This runs between ticks, so a longer stretch of changes is not searched for lines that it keeps.
const MAX_SEARCHED_BYTES: usize = 4 * 1024 * 1024;
/// A shorter line costs less to send than to refer to.
const MIN_LINE_BYTES: usize = 12;

#[derive(Serialize, Deserialize)]
enum Run {
    Old { from: usize, length: usize },
    New(Vec<u8>),
}

/// What [`apply`] makes `new` from.
pub(super) fn between(old: &[u8], new: &[u8]) -> Vec<u8> {
    let head = common_length(old, new, |bytes, from, to| &bytes[from..to]);
    let tail = common_length(&old[head..], &new[head..], |bytes, from, to| {
        &bytes[bytes.len() - to..bytes.len() - from]
    });
    let (was, is) = (&old[head..old.len() - tail], &new[head..new.len() - tail]);
    let mut runs = vec![Run::Old { from: 0, length: head }];
    if was.len().max(is.len()) <= MAX_SEARCHED_BYTES {
        add_lines(&mut runs, (was, head), is);
    } else {
        runs.push(Run::New(is.to_vec()));
    }
    runs.push(Run::Old { from: old.len() - tail, length: tail });
    encode(&runs)
}

/// How far `a` and `b` are alike from one end, from which `part` counts.
fn common_length(a: &[u8], b: &[u8], part: impl Fn(&[u8], usize, usize) -> &[u8]) -> usize {
    let (most, mut length) = (a.len().min(b.len()), 0);
    for step in [4096, 64, 1] {
        while length + step <= most
            && part(a, length, length + step) == part(b, length, length + step)
        {
            length += step;
        }
    }
    length
}

/// Adds the runs that make `new`, from the part `old` of a file, which begins at `offset`.
fn add_lines(runs: &mut Vec<Run>, (old, offset): (&[u8], usize), new: &[u8]) {
    let is_end = |byte: &u8| *byte == b'\n';
    let (mut places, mut place) = (HashMap::new(), offset);
    for line in old.split_inclusive(is_end) {
        if line.len() >= MIN_LINE_BYTES {
            places.entry(line).or_insert(place);
        }
        place += line.len();
    }
    for line in new.split_inclusive(is_end) {
        match runs.last_mut() {
            Some(Run::Old { from, length })
                if old[*from + *length - offset..].starts_with(line) =>
            {
                *length += line.len();
            }
            last => match (places.get(line), last) {
                (Some(&from), _) => runs.push(Run::Old { from, length: line.len() }),
                (None, Some(Run::New(bytes))) => bytes.extend(line),
                (None, Some(Run::Old { .. }) | None) => runs.push(Run::New(line.to_vec())),
            },
        }
    }
}

/// The file that `difference` makes of `old`, unless that is larger than `most_bytes`.
pub(super) fn apply(old: &[u8], difference: &[u8], most_bytes: usize) -> Result<Vec<u8>, Fault> {
    let mut new = Vec::new();
    for run in decode::<Vec<Run>>(difference)? {
        let bytes = match &run {
            Run::Old { from, length } => old.get(*from..).and_then(|rest| rest.get(..*length)),
            Run::New(bytes) => Some(&bytes[..]),
        };
        let bytes = bytes.ok_or_else(|| Fault::new("A change does not fit its file."))?;
        if new.len() + bytes.len() > most_bytes {
            return Err(too_large());
        }
        new.extend(bytes);
    }
    Ok(new)
}

fn too_large() -> Fault {
    Fault(format!("The game's data is past the limit of {} MB.", MAX_BYTES >> 20))
}
