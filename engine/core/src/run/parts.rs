//! A run file's outer layer: a signature, a format number, and then whole parts.
//!
//! A part is its length, a checksum of that, a checksum of its body, and its body, deflated. The
//! length has a checksum of its own so that a file which was cut can be told from a corrupt one.

use miniz_oxide::{deflate, inflate};
use xxhash_rust::xxh3::xxh3_64;

use super::{FORMAT, RunError};

/// As in PNG, the last bytes show a transfer that took the file for text.
const SIGNATURE: &[u8] = b"\x89Nightjar run\r\n\x1a\n";
const NAME_BYTES: usize = 13;
pub(super) const MAX_FILE_BYTES: usize = 64_000_000;
/// Room for the largest file that a project may hold.
pub(super) const MAX_PART_BYTES: usize = 96_000_000;
const DEFLATE_LEVEL: u8 = 5;

fn checksum(bytes: &[u8]) -> [u8; 4] {
    (xxh3_64(bytes) as u32).to_le_bytes()
}

/// The bytes that come before the first part.
pub(super) fn preamble() -> Vec<u8> {
    [SIGNATURE, &FORMAT.to_le_bytes()].concat()
}

/// Adds a part to a file.
pub(super) fn write(body: &[u8], file: &mut Vec<u8>) {
    let packed = deflate::compress_to_vec(body, DEFLATE_LEVEL);
    let length = (packed.len() as u32).to_le_bytes();
    file.extend([length, checksum(&length), checksum(&packed)].as_flattened());
    file.extend(packed);
}

/// Whether `start`, a file's first bytes, are those of a run that this release reads.
pub(super) fn skip_preamble(start: &[u8]) -> Result<&[u8], RunError> {
    let Some(rest) = start.strip_prefix(SIGNATURE) else {
        return Err(match start {
            _ if SIGNATURE.starts_with(start) => RunError::Empty,
            _ if start.starts_with(&SIGNATURE[..NAME_BYTES]) => {
                RunError::damaged("it was copied as text, which changed its line endings")
            }
            _ => RunError::Foreign,
        });
    };
    let (format, rest) = rest.split_first_chunk().ok_or(RunError::Empty)?;
    match u32::from_le_bytes(*format) {
        FORMAT => Ok(rest),
        0 => Err(RunError::damaged("it has no format number")),
        newer => Err(RunError::Newer(newer)),
    }
}

/// Takes the next part's body off the front of `rest`. `None` if no whole part is left.
pub(super) fn read(rest: &mut &[u8]) -> Result<Option<Vec<u8>>, RunError> {
    let corrupt = || RunError::damaged("a part does not match its checksum");
    let Some((head, after)) = rest.split_first_chunk::<12>() else { return Ok(None) };
    let (length, sums) = head.split_first_chunk::<4>().expect("a head holds a length");
    // After a power cut, a file's last blocks may have been given room and never written.
    let is_unwritten = |bytes: &[u8]| bytes.iter().all(|&byte| byte == 0);
    if checksum(length) != sums[..4] {
        return if is_unwritten(rest) { Ok(None) } else { Err(corrupt()) };
    }
    let Some((packed, after)) = after.split_at_checked(u32::from_le_bytes(*length) as usize) else {
        return Ok(None);
    };
    if checksum(packed) != sums[4..] {
        return if !after.is_empty() && is_unwritten(after) { Ok(None) } else { Err(corrupt()) };
    }
    *rest = after;
    match inflate::decompress_to_vec_with_limit(packed, MAX_PART_BYTES) {
        Ok(body) => Ok(Some(body)),
        Err(error) if error.status == inflate::TINFLStatus::HasMoreOutput => {
            Err(RunError::past_mb(MAX_PART_BYTES, "in one part"))
        }
        Err(error) => Err(RunError::damaged(error)),
    }
}
