//! An [`Avatar`] in a snapshot: every bit of it, in fewer bytes than its own form takes.

use glam::Vec3;
use nightjar_physics::Body;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::flags;
use crate::{Aim, Avatar};

#[derive(Serialize, Deserialize)]
struct Packed {
    feet: Vec3,
    /// From the lowest bit: grounded, torch, in play, crouched, carrying.
    flags: u8,
    /// The bits of the rise and of the cooldown, reversed. They are often 0 or round, and then short.
    rise_and_cooldown: [u32; 2],
    /// Yaw, pitch and steps, which are seldom small.
    wide: [[u8; 2]; 3],
    shots: u16,
    /// Ledge ticks, wish ticks, life and handovers.
    counts: [u8; 4],
}

pub(super) fn serialize<S: Serializer>(avatar: &Avatar, out: S) -> Result<S::Ok, S::Error> {
    let Avatar {
        body,
        aim,
        torch,
        cooldown_ticks,
        shots,
        steps,
        in_play,
        life,
        crouched,
        carries,
        handovers,
    } = *avatar;
    let Body { feet, rise_m_per_s, grounded, ledge_ticks, wish_ticks } = body;
    let packed = Packed {
        feet,
        flags: flags::pack([grounded, torch, in_play, crouched, carries]),
        rise_and_cooldown: [rise_m_per_s, cooldown_ticks].map(|it| it.to_bits().reverse_bits()),
        wide: [aim.yaw, aim.pitch.cast_unsigned(), steps].map(u16::to_le_bytes),
        shots,
        counts: [ledge_ticks, wish_ticks, life, handovers],
    };
    packed.serialize(out)
}

pub(super) fn deserialize<'de, D: Deserializer<'de>>(input: D) -> Result<Avatar, D::Error> {
    let Packed { feet, flags, rise_and_cooldown, wide, shots, counts } =
        Packed::deserialize(input)?;
    let [grounded, torch, in_play, crouched, carries] = flags::unpack(flags);
    let [rise_m_per_s, cooldown_ticks] =
        rise_and_cooldown.map(|it| f32::from_bits(it.reverse_bits()));
    let [yaw, pitch, steps] = wide.map(u16::from_le_bytes);
    let [ledge_ticks, wish_ticks, life, handovers] = counts;
    let body = Body { feet, rise_m_per_s, grounded, ledge_ticks, wish_ticks };
    let aim = Aim { yaw, pitch: pitch.cast_signed() };
    Ok(Avatar {
        body,
        aim,
        torch,
        cooldown_ticks,
        shots,
        steps,
        in_play,
        life,
        crouched,
        carries,
        handovers,
    })
}
