//! The Road and Fork tools, which show what a click would do before it is made.

use glam::DVec2;

use super::{Cx, road, roads};
use crate::{Cell, MAX_ROADS, MapFile, NamedRoad};

/// What a click would make of a road.
pub(super) struct Proposal {
    pub(super) step: &'static str,
    /// The road's place among [`MapFile::all_roads`]. The place after the last adds one.
    pub(super) road: usize,
    pub(super) waypoints: Result<Vec<Cell>, &'static str>,
}

/// Whether a road can have a corner on `cell`.
pub(super) fn is_in_reach(map: &MapFile, Cell([column, row]): Cell) -> bool {
    (-1..=map.columns).contains(&column) && (-1..=map.rows).contains(&row)
}

/// What the Road tool does at `at` to the road at place `road`, if anything.
pub(super) fn propose(map: &MapFile, road: usize, at: DVec2) -> Option<Proposal> {
    let (cell, own) = (Cell::at(at), road::corners(map, road));
    if let Some(corner) = own.iter().position(|&corner| corner == cell) {
        return Some(removal(map, road, &[corner]));
    }
    if let Some(leg) = road::leg_under(own, cell) {
        let side = (at - cell.centre()).signum().as_ivec2();
        let waypoints = road::with_detour(map, own, leg, cell, side);
        let waypoints = waypoints.ok_or("There is no room for a bend here");
        return Some(Proposal { step: "Add a bend", road, waypoints });
    }
    let mut others = map.all_roads().map(|(_, other)| other);
    if let Some((other, leg)) = others.find_map(|it| Some((it, road::leg_under(it, cell)?))) {
        let waypoints = match own.last() == other.last() {
            true => Err("That is another road: pick it under Roads"),
            false => road::joined(own, other, leg, cell).ok_or("It would have to double back"),
        };
        return Some(Proposal { step: "Join that road", road, waypoints });
    }
    is_in_reach(map, cell).then(|| Proposal {
        step: "Extend the road",
        road,
        waypoints: road::extended(own, cell).ok_or("The road cannot take more corners"),
    })
}

/// What the Fork tool's second click does at `to`, after a first at `from`. Where roads share
/// `from`, the new one follows the road at place `preferred`.
pub(super) fn fork(map: &MapFile, preferred: usize, from: Cell, to: Cell) -> Option<Proposal> {
    let all = || map.all_roads().map(|(_, waypoints)| waypoints);
    let over = |first, cell| {
        [first].into_iter().chain(all()).find_map(|it| Some((it, road::leg_under(it, cell)?)))
    };
    let trunk = over(road::corners(map, preferred), from).map_or(&[][..], |(trunk, _)| trunk);
    let road = map.roads.len() + 1;
    let waypoints = match over(trunk, to) {
        _ if road >= MAX_ROADS => Err("A map cannot have more roads"),
        Some((other, leg)) => road::joined(&road::up_to(trunk, from), other, leg, to)
            .filter(|new| new.len() >= 2 && all().all(|old| road::tidied(old) != *new))
            .ok_or("Click a cell beside the road, or another stretch of it"),
        None => road::forked(trunk, from, to).ok_or("Click where the road goes"),
    };
    is_in_reach(map, to).then_some(Proposal { step: "Add a road", road, waypoints })
}

pub(super) fn removal(map: &MapFile, road: usize, corners: &[usize]) -> Proposal {
    let waypoints = road::without(road::corners(map, road), corners).ok_or("A road needs two ends");
    Proposal { step: "Remove corner", road, waypoints }
}

/// Returns whether it could be done.
pub(super) fn carry_out(Proposal { step, road, waypoints }: Proposal, cx: &mut Cx) -> bool {
    cx.selection.clear();
    let Ok(waypoints) = waypoints.inspect_err(|why| cx.notify(*why)) else { return false };
    cx.documents.edit(cx.map, step, |map: &mut MapFile| {
        if road > map.roads.len() {
            map.roads.push(NamedRoad { name: roads::free_name(map), waypoints });
        } else if let Some(corners) = road::all_mut(map).nth(road) {
            *corners = waypoints;
        }
    });
    true
}
