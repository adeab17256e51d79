//! The small signs of what a tower or an enemy does, the same on the board and in the HUD.
//!
//! Each has an outline of its own, so that none is told from another by colour alone.

use glam::Vec2;
use nightjar_core::Color;

use crate::{Aim, Attack, Colors, EnemyKind, Hits, OnHit, TowerKind};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Badge {
    Armor,
    /// An enemy that flies, or a tower that hits nothing else.
    Air,
    Ground,
    Splits,
    Poison,
    Chain,
    Stun,
    Boost,
    Aim(Aim),
}

impl Badge {
    pub(super) fn of_tower(kind: &TowerKind) -> impl Iterator<Item = Self> {
        let (effects, last) = match (kind.attack, kind.hits) {
            (Attack::Aura { .. }, _) => (&[][..], Some(Self::Boost)),
            (_, Hits::Both) => (&kind.on_hit[..], None),
            (_, Hits::Air) => (&kind.on_hit[..], Some(Self::Air)),
            (_, Hits::Ground) => (&kind.on_hit[..], Some(Self::Ground)),
        };
        let effects = effects.iter().map(|effect| match effect {
            OnHit::Poison { .. } => Self::Poison,
            OnHit::Chain { .. } => Self::Chain,
            OnHit::Stun { .. } => Self::Stun,
        });
        effects.chain(last)
    }

    pub(super) fn of_enemy(kind: &EnemyKind) -> impl Iterator<Item = Self> + use<> {
        let traits = [
            (Self::Armor, kind.armor > 0.0),
            (Self::Air, kind.flying),
            (Self::Splits, kind.splits.is_some()),
        ];
        traits.into_iter().filter_map(|(badge, has)| has.then_some(badge))
    }

    pub(super) fn color(self, colors: &Colors) -> Color {
        match self {
            Self::Armor => colors.armor,
            Self::Air => colors.flight,
            Self::Poison => colors.poison,
            Self::Stun | Self::Chain => colors.stun,
            Self::Boost => colors.good,
            Self::Ground | Self::Splits | Self::Aim(_) => Color::WHITE,
        }
    }

    /// Its lines, within `radius` of `at`.
    pub(super) fn strokes(
        self,
        at: Vec2,
        radius: f32,
    ) -> impl Iterator<Item = impl Iterator<Item = Vec2>> {
        let place = move |&point: &[i8; 2]| at + Vec2::from(point.map(f32::from)) * radius / 10.0;
        self.tenths().iter().map(move |stroke| stroke.iter().map(place))
    }

    fn tenths(self) -> &'static [&'static [[i8; 2]]] {
        match self {
            Self::Armor => &[&[[0, -9], [7, -6], [6, 4], [0, 10], [-6, 4], [-7, -6], [0, -9]]],
            Self::Air => {
                &[&[[0, -10], [0, 7]], &[[-9, 3], [0, -3], [9, 3]], &[[-4, 9], [0, 7], [4, 9]]]
            }
            Self::Ground => &[&[[0, -9], [0, 2]], &[[-4, -2], [0, 2], [4, -2]], &[[-7, 7], [7, 7]]],
            Self::Splits => &[&[[0, 9], [0, 1], [-7, -7]], &[[0, 1], [7, -7]]],
            Self::Poison => &[&[[0, -10], [6, 2], [5, 7], [0, 9], [-5, 7], [-6, 2], [0, -10]]],
            Self::Chain => &[&[[4, -9], [-5, 1], [5, -1], [-4, 9]]],
            Self::Stun => &[&[[0, -9], [0, 9]], &[[-8, -5], [8, 5]], &[[-8, 5], [8, -5]]],
            Self::Boost => &[&[[-7, -1], [0, -8], [7, -1]], &[[-7, 7], [0, 0], [7, 7]]],
            Self::Aim(Aim::First) => &[&[[6, -6], [6, 6]], &[[-6, -6], [1, 0], [-6, 6]]],
            Self::Aim(Aim::Last) => &[&[[-6, -6], [-6, 6]], &[[6, -6], [-1, 0], [6, 6]]],
            Self::Aim(Aim::Strongest) => {
                &[&[[-7, 6], [-8, -5], [-4, 0], [0, -8], [4, 0], [8, -5], [7, 6], [-7, 6]]]
            }
            Self::Aim(Aim::Nearest) => {
                &[&[[0, -9], [0, -4]], &[[0, 9], [0, 4]], &[[-9, 0], [-4, 0]], &[[9, 0], [4, 0]]]
            }
        }
    }
}
