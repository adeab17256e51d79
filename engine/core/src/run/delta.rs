//! A state or a data file, as its difference from the one before.
//!
//! Each aligned block of the old bytes is indexed. Where a block turns up in the new bytes, the
//! match is grown both ways and becomes a copy.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use super::RunError;

const BLOCK: usize = 16;

#[derive(Serialize, Deserialize)]
pub(super) struct Delta {
    /// That of the new bytes.
    pub(super) length: u32,
    /// [`Splice`]s, one after another.
    splices: Vec<u8>,
}

/// Some fresh bytes, and then some of the old ones.
#[derive(Serialize, Deserialize)]
struct Splice<'a> {
    fresh: &'a [u8],
    /// From the end of the last copy to the start of this one.
    skip: i32,
    copied: u32,
}

fn common<'a>(a: impl Iterator<Item = &'a u8>, b: impl Iterator<Item = &'a u8>) -> usize {
    a.zip(b).take_while(|(a, b)| a == b).count()
}

impl Delta {
    pub(super) fn between(old: &[u8], new: &[u8]) -> Self {
        let blocks = old.as_chunks::<BLOCK>().0.iter().enumerate().rev();
        let index: HashMap<_, _> = blocks.map(|(nth, block)| (block, nth * BLOCK)).collect();
        let mut splices = Vec::new();
        let mut write = |splice: Splice<'_>| {
            postcard::to_io(&splice, &mut splices).expect("memory takes any bytes");
        };
        // The ends of the last copy, in the new bytes and the old.
        let (mut done, mut old_done, mut at) = (0, 0, 0);
        while let Some(block) = new[at..].first_chunk::<BLOCK>() {
            // A value that changed and kept its length leaves what follows it where it was.
            let in_step = old_done + (at - done);
            let is_in_step = old.get(in_step..).is_some_and(|rest| rest.starts_with(block));
            let Some(from) = is_in_step.then_some(in_step).or_else(|| index.get(block).copied())
            else {
                at += 1;
                continue;
            };
            let back = common(old[..from].iter().rev(), new[done..at].iter().rev());
            let on = common(old[from..].iter(), new[at..].iter());
            let skip = (from - back) as i32 - old_done as i32;
            write(Splice { fresh: &new[done..at - back], skip, copied: (back + on) as u32 });
            at += on;
            done = at;
            old_done = from + on;
        }
        write(Splice { fresh: &new[done..], skip: 0, copied: 0 });
        Self { length: new.len() as u32, splices }
    }

    /// The bytes that it takes in a part.
    pub(super) fn size(&self) -> usize {
        self.splices.len()
    }

    /// The new bytes.
    pub(super) fn apply(&self, old: &[u8]) -> Result<Vec<u8>, RunError> {
        let wrong = || RunError::damaged("a difference does not fit what came before it");
        let length = self.length as usize;
        let (mut new, mut rest, mut old_done) =
            (Vec::with_capacity(length), &*self.splices, 0_usize);
        while !rest.is_empty() {
            let (Splice { fresh, skip, copied }, after) =
                postcard::take_from_bytes(rest).map_err(|_| wrong())?;
            let from = old_done.checked_add_signed(skip as isize).ok_or_else(wrong)?;
            let copy =
                old.get(from..).and_then(|it| it.get(..copied as usize)).ok_or_else(wrong)?;
            if new.len() + fresh.len() + copy.len() > length {
                return Err(wrong());
            }
            new.extend_from_slice(fresh);
            new.extend_from_slice(copy);
            old_done = from + copy.len();
            rest = after;
        }
        if new.len() == length { Ok(new) } else { Err(wrong()) }
    }
}
