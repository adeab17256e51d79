//! Changes to a road that keep its legs straight.

use std::collections::BTreeSet;

use glam::IVec2;

use crate::{Cell, MAX_WAYPOINTS, MapFile};

/// Moves `corners` by `by`, as far as the edge of the board allows.
///
/// A neighbour slides along with a moved corner just enough to keep their leg straight.
pub(super) fn move_corners(map: &mut MapFile, corners: &[usize], by: IVec2) {
    let before = map.waypoints.clone();
    let limits = [map.columns, map.rows];
    for axis in 0..2 {
        let mut moving = BTreeSet::new();
        let mut first = 0;
        // Corners in a row that share this coordinate have to go on sharing it.
        for run in before.chunk_by(|a, b| a.0[axis] == b.0[axis]) {
            let places = first..first + run.len();
            first = places.end;
            if corners.iter().any(|corner| places.contains(corner)) {
                moving.extend(places);
            }
        }
        let values = || moving.iter().map(|&index| before[index].0[axis]);
        let (Some(low), Some(high)) = (values().min(), values().max()) else { continue };
        let shift = by[axis].clamp((-1 - low).min(0), (limits[axis] - high).max(0));
        moving.iter().for_each(|&index| map.waypoints[index].0[axis] += shift);
    }
}

/// The road without corners that turn nothing: those on top of the last, or midway along a leg.
pub(super) fn tidied(waypoints: &[Cell]) -> Vec<Cell> {
    let heading = |from: Cell, to: Cell| (IVec2::from(to.0) - IVec2::from(from.0)).signum();
    let mut kept: Vec<Cell> = Vec::new();
    for &corner in waypoints {
        if let [.., before, last] = kept[..]
            && before.is_in_line_with(last)
            && heading(before, last) == heading(last, corner)
        {
            kept.pop();
        }
        if kept.last() != Some(&corner) {
            kept.push(corner);
        }
    }
    kept
}

/// The road with a detour of one cell to the side of `leg`, which starts at `at`.
///
/// Its new legs can then be dragged to any size. `None` if there is no room for one.
pub(super) fn with_detour(map: &MapFile, leg: usize, at: Cell, side: IVec2) -> Option<Vec<Cell>> {
    let [from, to] = [leg, leg + 1].map(|index| IVec2::from(map.waypoints[index].0));
    let (heading, length) = ((to - from).signum(), (to - from).abs().element_sum());
    let has_room = length >= 3 && heading.abs().element_sum() == 1;
    if !has_room || map.waypoints.len() + 4 > MAX_WAYPOINTS {
        return None;
    }
    let span = (length - 2).min(2);
    let start =
        from + heading * (IVec2::from(at.0) - from).dot(heading).clamp(1, length - 1 - span);
    let end = start + heading * span;
    let wanted = if side.dot(heading.perp()) < 0 { -heading.perp() } else { heading.perp() };
    let out = if map.contains(Cell((start + wanted).into())) { wanted } else { -wanted };
    let mut waypoints = map.waypoints.clone();
    waypoints.splice(leg + 1..=leg, [start, start + out, end + out, end].map(|at| Cell(at.into())));
    Some(waypoints)
}

/// The road carried on from its end to `to`, round one corner if need be.
pub(super) fn extended(waypoints: &[Cell], to: Cell) -> Option<Vec<Cell>> {
    let &[.., before, last] = waypoints else { return None };
    let longer = tidied(&[waypoints, &[elbow(before, last, to), to]].concat());
    (longer.len() <= MAX_WAYPOINTS).then_some(longer)
}

/// The road without `corners`. A gap is bridged round the other way, which cuts the corner off.
pub(super) fn without(waypoints: &[Cell], corners: &[usize]) -> Option<Vec<Cell>> {
    let mut left: Vec<Cell> = Vec::new();
    for (index, &corner) in
        waypoints.iter().enumerate().filter(|(index, _)| !corners.contains(index))
    {
        if let Some(&last) = left.last().filter(|last| !last.is_in_line_with(corner)) {
            let ways = [Cell([last.0[0], corner.0[1]]), Cell([corner.0[0], last.0[1]])];
            left.push(if ways[0] == waypoints[index - 1] { ways[1] } else { ways[0] });
        }
        left.push(corner);
    }
    let mut road = tidied(&left);
    // Cutting a corner off a U leaves a spur that runs out and straight back.
    while let Some(tip) =
        road.windows(3).position(|it| is_spur(it) && !waypoints.windows(3).any(|old| old == it))
    {
        road.remove(tip + 1);
        road = tidied(&road);
    }
    (2..=MAX_WAYPOINTS).contains(&road.len()).then_some(road)
}

fn is_spur(corners: &[Cell]) -> bool {
    (0..2).any(|axis| corners.iter().all(|corner| corner.0[axis] == corners[0].0[axis]))
}

/// The corner between `last` and `to`: straight on if `to` lies ahead, and else to the side.
fn elbow(before: Cell, last: Cell, to: Cell) -> Cell {
    let [before, last, to] = [before, last, to].map(|cell| IVec2::from(cell.0));
    let is_ahead = (last - before).dot(to - last) > 0;
    let is_level = before.y == last.y;
    Cell(if is_level == is_ahead { [to.x, last.y] } else { [last.x, to.y] })
}

/// Resizes the board. A road that ended just off its right or bottom edge still does.
pub(super) fn resize(map: &mut MapFile, size: IVec2) {
    let old = IVec2::new(map.columns, map.rows);
    (map.columns, map.rows) = size.into();
    for end in [0, map.waypoints.len().saturating_sub(1)] {
        let Some(&Cell(at)) = map.waypoints.get(end) else { continue };
        let on_edge = IVec2::from(IVec2::from(at).cmpeq(old));
        move_corners(map, &[end], on_edge * (size - old));
    }
}
