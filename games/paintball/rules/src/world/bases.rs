//! Where teams enter and score, and where the lantern is lit. A map need say none of it.

use std::sync::OnceLock;

use glam::{Vec3, Vec3Swizzles};
use nightjar_physics::Capsule;
use nightjar_scene::Ray;

use super::{World, placement};
use crate::{
    data::{Base, PerTeam, Spawn, Team},
    floors::{Effort, FloorGrid, Goal},
};

const LANTERN: Capsule = Capsule { half_height_m: 0.1, radius_m: 0.15 };

/// Each is worked out when it is first asked for, so a free-for-all pays for neither.
#[derive(Debug, Default)]
pub(super) struct TeamPlaces {
    bases: OnceLock<PerTeam<Vec<Vec3>>>,
    stands: OnceLock<Vec<Vec3>>,
}

impl World {
    /// The floor at one of the map's bases.
    pub fn base_point(&self, base: &Base) -> Vec3 {
        let foot = placement::foot(self.terrain(), base.at_m, base.above_m, base.y_m);
        self.lantern_rest(self.collision.unburied(self.move_params.capsule, foot))
    }

    /// Where `team` scores. If the map gives it no base, that is the spawn furthest from the other's.
    pub fn bases(&self, team: Team) -> &[Vec3] {
        &self.team_places.bases.get_or_init(|| {
            let given = PerTeam::from_fn(|team| self.given_bases(Some(team)));
            let candidates = PerTeam::from_fn(|team| match given[team].is_empty() {
                true => self.own_spawns_or_all(team).map(|it| self.entry_point(it)).collect(),
                false => given[team].clone(),
            });
            let PerTeam { red, blue } = &candidates;
            let pairs =
                red.iter().flat_map(|&red| blue.iter().map(move |&blue| PerTeam { red, blue }));
            let apart_m = |pair: &PerTeam<Vec3>| pair.red.distance(pair.blue);
            let furthest =
                pairs.max_by(|a, b| apart_m(a).total_cmp(&apart_m(b))).unwrap_or_default();
            PerTeam::from_fn(|team| match given[team].is_empty() {
                true => vec![furthest[team]],
                false => given[team].clone(),
            })
        })[team]
    }

    /// The base of `team` that is nearest to a place.
    pub fn nearest_base(&self, team: Team, to: Vec3) -> Vec3 {
        let bases = self.bases(team).iter().copied();
        bases.min_by(|a, b| a.distance(to).total_cmp(&b.distance(to))).unwrap_or_default()
    }

    /// Where the lantern is lit, in turn. If the map gives no stand, that is half way along the walk
    /// between the bases.
    pub fn stands(&self) -> &[Vec3] {
        self.team_places.stands.get_or_init(|| {
            let given = self.given_bases(None);
            if !given.is_empty() {
                return given;
            }
            let [from, to] = Team::BOTH.map(|team| self.bases(team)[0]);
            let way = FloorGrid::of(self).search(from, Goal::in_passing(to), Effort::Long);
            let half_way = way.waypoints.get(way.waypoints.len() / 2).filter(|_| way.arrives);
            vec![self.lantern_rest(half_way.map_or(from.midpoint(to), |waypoint| waypoint.feet))]
        })
    }

    /// Where `team` enters: at the spawns that are marked as its own, or else at the unmarked ones in
    /// its half, or else anywhere.
    pub fn team_spawns(&self, team: Team) -> Vec<&Spawn> {
        let spawns = &self.map.spawns;
        let has_own = spawns.iter().any(|spawn| spawn.team == Some(team));
        let is_in_half = |spawn: &Spawn| {
            let feet = self.spawn_point(spawn);
            let [own_m, other_m] =
                [team, team.other()].map(|team| self.nearest_base(team, feet).distance(feet));
            spawn.team.is_none() && own_m < other_m
        };
        let suits =
            |spawn: &&Spawn| if has_own { spawn.team == Some(team) } else { is_in_half(spawn) };
        let suited: Vec<_> = spawns.iter().filter(suits).collect();
        if suited.is_empty() { spawns.iter().collect() } else { suited }
    }

    /// Whether someone with these feet is in a base of `team`.
    pub fn is_at_base(&self, team: Team, feet: Vec3) -> bool {
        let radius_m = self.tuning.lantern.base_radius_m as f32;
        self.bases(team).iter().any(|&base| self.is_within(radius_m, feet, base))
    }

    /// Whether `feet` are within `radius_m` of `place` and on its floor, with nothing solid between.
    pub(crate) fn is_within(&self, radius_m: f32, feet: Vec3, place: Vec3) -> bool {
        let capsule = self.move_params.capsule;
        let knee = Vec3::Y * capsule.radius_m;
        feet.xz().distance(place.xz()) <= radius_m
            && (feet.y - place.y).abs() < capsule.height_m()
            && self.collision.is_clear(feet + 2.0 * knee, place + knee)
    }

    /// Where a lantern that is let go at `from` comes to stand.
    pub(crate) fn lantern_rest(&self, from: Vec3) -> Vec3 {
        let middle = LANTERN.center(self.collision.freed(LANTERN, from));
        let ground_m = self.terrain().height_m(middle.xz());
        let floor = self.collision.cast(Ray::down(middle, middle.y - ground_m));
        middle.with_y(floor.map_or(ground_m, |hit| hit.point.y))
    }

    fn given_bases(&self, team: Option<Team>) -> Vec<Vec3> {
        let bases = self.map.bases.iter().filter(|base| base.team == team);
        bases.map(|base| self.base_point(base)).collect()
    }

    fn own_spawns_or_all(&self, team: Team) -> impl Iterator<Item = &Spawn> {
        let spawns = self.map.spawns.iter();
        let has_own = spawns.clone().any(|spawn| spawn.team == Some(team));
        spawns.filter(move |spawn| !has_own || spawn.team == Some(team))
    }
}
