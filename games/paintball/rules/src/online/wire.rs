//! What a paintball room and its players say to each other.

use glam::{Quat, Vec3};
use nightjar_core::Seat;
use nightjar_net::{predict::CorrectionCounters, transfer::Piece};
use nightjar_physics::{BodyId, BodyStatus, Pose};
use serde::{Deserialize, Serialize};

use super::{Evening, Request, flags};
use crate::{
    Aim, Avatar, Controls, Deadline, Event, Lantern, Phase, Player, Score, State, TeamScore, World,
    data::{Mode, PerTeam, Team},
};

const SNAPSHOTS_PER_S: u32 = 15;

/// The ticks from one snapshot to the next.
pub(super) fn snapshot_period(world: &World) -> u32 {
    (world.tuning.tick_rate_hz / SNAPSHOTS_PER_S).max(1)
}

/// Others' positions travel in whole parts of a metre. Only one's own has to be exact.
const PARTS_PER_M: f32 = 256.0;

/// A loose prop is seen from close by, lying still on the ground, so its own are finer.
const LOOSE_PARTS_PER_M: f32 = 1024.0;
/// Each number of its quaternion travels in as many parts as fit two bytes.
const TURN_PARTS: f32 = 8191.0;

/// From a player.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Up {
    /// One tick's controls, with their sequence number.
    Input(u16, Controls),
    /// This many bytes of files have come.
    Received(u32),
    /// The map is built, and the player can enter. It has the last [`Down::NewMatch`]'s number, or 0.
    Loaded(u8),
    /// This many bytes of runs have come.
    RunReceived(u32),
    /// Something about the next match.
    Request(Request),
}

/// From the room.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Down {
    /// Where everyone is. It may be lost, and a later one supersedes it.
    Snapshot(Snapshot),
    /// What has happened since the snapshot before, if anything has.
    News(News),
    /// All that a player needs to enter a match.
    Begin(News, Snapshot),
    /// Part of the map or the rules.
    Piece(Piece),
    /// Part of the run of the match that has just ended.
    Run(Piece),
    /// The room has moved on to a new match, with this number. Its map follows.
    NewMatch(u8),
}

/// The players after one tick, as one of them may know them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Snapshot {
    /// The low bits of the tick.
    pub tick: u16,
    /// The last of this player's inputs that was run or dropped.
    pub acknowledged: Option<u16>,
    /// What happened to this player that they could not predict.
    pub marks: CorrectionCounters,
    /// The whole of their predicted state, bit for bit.
    #[serde(with = "super::packed_avatar")]
    pub avatar: Avatar,
    /// Their health.
    pub vitals: Vitals,
    /// Everyone else whom they could see or hear.
    pub others: Vec<Other>,
}

/// What must not be lost, of the ticks up to a snapshot's.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct News {
    /// The low bits of that tick.
    pub tick: u16,
    /// What is no longer as the player was last told.
    pub changes: Vec<Change>,
    /// What has happened, and how many ticks ago. A ball is in it twice: at its launch and at its end.
    pub events: Vec<(u8, Event)>,
}

/// The new value of a part of the match that seldom changes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Change {
    /// The phase and its times.
    Clock(Clock),
    /// Who plays.
    Roster(Vec<Seated>),
    /// What they play for.
    Contest(Box<Contest>),
    /// The room's people and their tally.
    Evening(Box<Evening>),
    /// A player's score.
    Score(Seat, Score),
    /// The loose props that have moved or come to rest.
    Loose(Vec<(BodyId, PackedStatus)>),
}

/// A match's phase and its times, at the tick of the news that tells of them.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Clock {
    phase: Phase,
    phase_ticks: u32,
    deadline_ticks: u32,
}

impl Clock {
    pub(super) fn of(state: &State) -> Self {
        Self {
            phase: state.phase,
            phase_ticks: state.phase_ticks,
            deadline_ticks: state.deadline.ticks(),
        }
    }

    /// What it reads after it has run for `ticks` more.
    pub(super) fn after(self, ticks: u32) -> Self {
        Self { phase_ticks: self.phase_ticks.wrapping_add(ticks), ..self }
    }

    /// Shows it as it is this many ticks after it was told.
    pub(super) fn show_on(self, state: &mut State, ticks_later: u32) {
        let ticks_later = if state.is_held { 0 } else { ticks_later };
        state.phase = self.phase;
        state.phase_ticks = self.phase_ticks.saturating_add(ticks_later);
        state.deadline = Deadline::given(self.deadline_ticks);
    }
}

/// Who has a seat.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Seated {
    pub(super) seat: Seat,
    /// A bot has none.
    pub(super) nickname: Option<String>,
    pub(super) team: Team,
}

impl Seated {
    pub(super) fn of(player: &Player) -> Self {
        Self { seat: player.seat, nickname: player.nickname.clone(), team: player.team }
    }
}

/// The part of a match that is no one player's.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Contest {
    mode: Mode,
    teams: PerTeam<TeamScore>,
    lantern: Lantern,
    is_held: bool,
}

impl Contest {
    pub(super) fn of(state: &State, world: &World) -> Self {
        let State { teams, lantern, is_held, .. } = *state;
        Self { mode: state.mode(world), teams, lantern, is_held }
    }

    pub(super) fn is_finite(&self) -> bool {
        match self.lantern {
            Lantern::Carried { at, .. } | Lantern::Dropped { at, .. } => at.is_finite(),
            Lantern::OnStand | Lantern::Unlit { .. } => true,
        }
    }

    pub(super) fn show_on(self, state: &mut State) {
        state.chosen_mode = Some(self.mode);
        state.teams = self.teams;
        state.lantern = self.lantern;
        state.is_held = self.is_held;
    }
}

/// A player's health and timers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Vitals {
    damage: u32,
    out_ticks: Option<u32>,
    fresh_ticks: Option<u32>,
}

impl Vitals {
    pub(super) fn of(player: &Player) -> Self {
        Self { damage: player.damage, out_ticks: player.out_ticks, fresh_ticks: player.fresh_ticks }
    }

    pub(super) fn show_on(self, player: &mut Player) {
        player.damage = self.damage;
        player.out_ticks = self.out_ticks;
        player.fresh_ticks = self.fresh_ticks;
    }
}

/// What a player is told of another.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Other {
    pub(super) seat: Seat,
    /// Their count of steps, as the ticks by which it trails the snapshot's.
    pub(super) behind: u8,
    /// `None` for someone who is unhurt, in play and past their safe time.
    vitals: Option<Vitals>,
    feet: [i32; 3],
    aim: Aim,
    /// From the lowest bit: torch, grounded, firing, in play, crouched, carrying.
    flags: u8,
    life: u8,
}

impl Other {
    pub(super) fn of(player: &Player) -> Self {
        let Avatar { body, aim, torch, cooldown_ticks, in_play, life, crouched, carries, .. } =
            player.avatar;
        let firing = cooldown_ticks > 0.0;
        Self {
            seat: player.seat,
            behind: player.trail.behind(),
            vitals: Some(Vitals::of(player)).filter(|vitals| *vitals != Vitals::default()),
            feet: (body.feet * PARTS_PER_M).round().as_ivec3().into(),
            aim,
            flags: flags::pack([torch, body.grounded, firing, in_play, crouched, carries]),
            life,
        }
    }

    pub(super) fn vitals(&self) -> Vitals {
        self.vitals.unwrap_or_default()
    }

    /// As much of their avatar as shows.
    pub(super) fn avatar(&self) -> Avatar {
        let [torch, grounded, firing, in_play, crouched, carries] = flags::unpack(self.flags);
        let mut avatar = Avatar {
            aim: self.aim,
            torch,
            in_play,
            crouched,
            carries,
            life: self.life,
            ..Avatar::default()
        };
        avatar.cooldown_ticks = firing.into();
        avatar.body.grounded = grounded;
        avatar.body.feet = Vec3::from(self.feet.map(|parts| parts as f32)) / PARTS_PER_M;
        avatar
    }
}

/// A [`BodyStatus`] as it travels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum PackedStatus {
    /// At its place on the map.
    Home,
    /// Moving.
    Awake(PackedPose),
    /// At rest elsewhere.
    Asleep(PackedPose),
    /// Out of the arena.
    Gone,
}

impl From<BodyStatus> for PackedStatus {
    fn from(status: BodyStatus) -> Self {
        match status {
            BodyStatus::Home => Self::Home,
            BodyStatus::Awake(pose) => Self::Awake(PackedPose::of(pose)),
            BodyStatus::Asleep(pose) => Self::Asleep(PackedPose::of(pose)),
            BodyStatus::Gone => Self::Gone,
        }
    }
}

impl From<PackedStatus> for BodyStatus {
    fn from(loose: PackedStatus) -> Self {
        match loose {
            PackedStatus::Home => Self::Home,
            PackedStatus::Awake(packed) => Self::Awake(packed.pose()),
            PackedStatus::Asleep(packed) => Self::Asleep(packed.pose()),
            PackedStatus::Gone => Self::Gone,
        }
    }
}

/// A [`Pose`] in whole numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PackedPose([i32; 3], [i16; 4]);

impl PackedPose {
    fn of(pose: Pose) -> Self {
        let turn = pose.rotation.to_array().map(|part| (part * TURN_PARTS).round() as i16);
        Self((pose.position * LOOSE_PARTS_PER_M).round().as_ivec3().into(), turn)
    }

    fn pose(self) -> Pose {
        let turn = glam::Vec4::from(self.1.map(f32::from)).normalize_or(glam::Vec4::W);
        Pose {
            position: Vec3::from(self.0.map(|parts| parts as f32)) / LOOSE_PARTS_PER_M,
            rotation: Quat::from_vec4(turn),
        }
    }
}
