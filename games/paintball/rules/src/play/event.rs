//! What happens in a tick.

use glam::Vec3;
use nightjar_core::Seat;
use nightjar_physics::BodyId;
use serde::{Deserialize, Serialize};

use super::{Aim, BallId};
use crate::data::Team;

/// Something to show, sound or send.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Event {
    /// A ball was fired. [`Ball::launch`](super::Ball::launch) makes the same ball from these.
    Launched {
        /// The ball.
        ball: BallId,
        /// The shooter's eye.
        eye: Vec3,
        /// The shooter's aim.
        aim: Aim,
    },
    /// A ball's flight ended.
    Ended {
        /// The ball.
        ball: BallId,
        /// Where.
        at: Vec3,
        /// On what.
        struck: Struck,
    },
    /// A ball hurt a player.
    Hit {
        /// Who fired it.
        by: Seat,
        /// Who was hurt.
        victim: Seat,
        /// The [yaw](Aim::yaw) that looks back along its flight.
        from_yaw: u16,
        /// Whether it took their last health.
        knockout: bool,
    },
    /// A loose prop hit something, or a jump pad threw one.
    Knock {
        /// The [tag](crate::World::prop_of) of that prop or pad.
        object: u32,
        /// Where.
        at: Vec3,
        /// How hard.
        speed_m_per_s: f32,
    },
    /// A player came back after a knockout.
    Returned(Seat),
    /// The clock ran out.
    MatchOver,
    /// A new match began.
    MatchBegan,
    /// Something happened to the lantern.
    Lantern(LanternEvent),
}

/// What can happen to the lantern.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum LanternEvent {
    /// A player picked it up.
    Taken(Seat),
    /// Its carrier was knocked out.
    Dropped(Seat),
    /// Its carrier brought it to their team's base.
    Captured(Seat, Team),
    /// It is on a stand again, after a capture or after lying for too long.
    Lit,
}

/// What ended a ball's flight.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Struck {
    /// The ground or an object that stands still, whose surface faces this way.
    Scenery(Aim),
    /// A player, hurt or not.
    Player(Seat),
    /// A loose prop.
    Loose {
        /// Its body.
        body: BodyId,
        /// Where, in the body's own space.
        at: Vec3,
        /// The way that the surface faces, in that space.
        normal: Aim,
    },
    /// Nothing: it was spent.
    Nothing,
}
