//! The monitor's colours. Towers and enemies bring their own.

use nightjar_core::Color;

pub(super) const SCREEN: Color = Color::hex(0x04070c);
pub(super) const BOARD: Color = Color::hex(0x08101a);
pub(super) const PANEL: Color = Color::hex(0x0b1520);
pub(super) const GRID: Color = Color::hex(0x111f2e);
pub(super) const RULE: Color = Color::hex(0x1e3850);
pub(super) const ROAD: Color = Color::hex(0x0a1a29);
pub(super) const KERB: Color = Color::hex(0x1b6a99);
pub(super) const TEXT: Color = Color::hex(0xdcecf8);
pub(super) const DIM: Color = Color::hex(0x7893aa);
pub(super) const ACCENT: Color = Color::hex(0x3cb8ff);
pub(super) const GOOD: Color = Color::hex(0x4dffa6);
pub(super) const GOLD: Color = Color::hex(0xffd166);
pub(super) const BAD: Color = Color::hex(0xff5470);
pub(super) const FROST: Color = Color::hex(0xc9b8ff);
pub(super) const PARTNER: Color = Color::hex(0xff9de2);

/// Green for whole, through amber, to red for nearly gone.
pub(super) fn health(share: f32) -> Color {
    if share > 0.5 { GOLD.mixed(GOOD, share * 2.0 - 1.0) } else { BAD.mixed(GOLD, share * 2.0) }
}
