//! The Road tool, which shows what a click would do before it is made.

use glam::DVec2;

use super::{Cx, road};
use crate::{Cell, MapFile};

/// What a click of the Road tool would make of the road.
pub(super) struct Proposal {
    pub(super) step: &'static str,
    pub(super) waypoints: Result<Vec<Cell>, &'static str>,
}

/// What the Road tool does at `at`, if anything.
pub(super) fn propose(map: &MapFile, at: DVec2) -> Option<Proposal> {
    let cell = Cell::at(at);
    if let Some(corner) = map.waypoints.iter().position(|&corner| corner == cell) {
        return Some(removal(map, &[corner]));
    }
    let is_under = |ends: &[Cell]| {
        ends[0].is_in_line_with(ends[1]) && ends[0].rectangle_to(ends[1]).any(|it| it == cell)
    };
    if let Some(leg) = map.waypoints.windows(2).position(is_under) {
        let side = (at - cell.centre()).signum().as_ivec2();
        let waypoints =
            road::with_detour(map, leg, cell, side).ok_or("There is no room for a bend here");
        return Some(Proposal { step: "Add a bend", waypoints });
    }
    let is_near = (-1..=map.columns).contains(&cell.0[0]) && (-1..=map.rows).contains(&cell.0[1]);
    is_near.then(|| Proposal {
        step: "Extend the road",
        waypoints: road::extended(&map.waypoints, cell).ok_or("The road cannot take more corners"),
    })
}

pub(super) fn removal(map: &MapFile, corners: &[usize]) -> Proposal {
    let waypoints = road::without(&map.waypoints, corners).ok_or("A road needs two ends");
    Proposal { step: "Remove corner", waypoints }
}

pub(super) fn carry_out(Proposal { step, waypoints }: Proposal, cx: &mut Cx) {
    match waypoints {
        Ok(waypoints) => {
            cx.documents.edit(cx.map, step, |map: &mut MapFile| map.waypoints = waypoints)
        }
        Err(why) => cx.notify(why),
    }
    cx.selection.clear();
}
