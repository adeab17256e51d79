//! Up to eight flags in one byte, the first in the lowest bit.

pub(super) fn pack<const COUNT: usize>(flags: [bool; COUNT]) -> u8 {
    flags.into_iter().rev().fold(0, |bits, flag| bits << 1 | u8::from(flag))
}

pub(super) fn unpack<const COUNT: usize>(bits: u8) -> [bool; COUNT] {
    std::array::from_fn(|bit| bits >> bit & 1 == 1)
}
