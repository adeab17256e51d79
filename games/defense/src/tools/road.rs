//! Changes to a road that keep its legs straight.

use std::collections::BTreeSet;

use glam::IVec2;

use crate::{Cell, MAX_WAYPOINTS, MapFile};

/// The corners of the road at `place` among [`MapFile::all_roads`], or none if there is no such road.
pub(super) fn corners(map: &MapFile, place: usize) -> &[Cell] {
    map.all_roads().nth(place).map_or(&[], |(_, waypoints)| waypoints)
}

/// The corners of each road, the main one first.
pub(super) fn all_mut(map: &mut MapFile) -> impl Iterator<Item = &mut Vec<Cell>> {
    [&mut map.waypoints].into_iter().chain(map.roads.iter_mut().map(|road| &mut road.waypoints))
}

/// The first leg that runs over `cell`, by the corner before it.
pub(super) fn leg_under(waypoints: &[Cell], cell: Cell) -> Option<usize> {
    waypoints.windows(2).position(|ends| {
        ends[0].is_in_line_with(ends[1]) && ends[0].rectangle_to(ends[1]).any(|it| it == cell)
    })
}

/// Moves `corners` by `by`, as far as the edge of the board allows.
///
/// A neighbour slides along with a moved corner just enough to keep their leg straight.
pub(super) fn move_corners(waypoints: &mut [Cell], limits: IVec2, corners: &[usize], by: IVec2) {
    let before = waypoints.to_vec();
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
        moving.iter().for_each(|&index| waypoints[index].0[axis] += shift);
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
pub(super) fn with_detour(
    map: &MapFile,
    waypoints: &[Cell],
    leg: usize,
    at: Cell,
    side: IVec2,
) -> Option<Vec<Cell>> {
    let [from, to] = [leg, leg + 1].map(|index| IVec2::from(waypoints[index].0));
    let (heading, length) = ((to - from).signum(), (to - from).abs().element_sum());
    let has_room = length >= 3 && heading.abs().element_sum() == 1;
    if !has_room || waypoints.len() + 4 > MAX_WAYPOINTS {
        return None;
    }
    let span = (length - 2).min(2);
    let start =
        from + heading * (IVec2::from(at.0) - from).dot(heading).clamp(1, length - 1 - span);
    let end = start + heading * span;
    let wanted = if side.dot(heading.perp()) < 0 { -heading.perp() } else { heading.perp() };
    let out = if map.contains(Cell((start + wanted).into())) { wanted } else { -wanted };
    let mut waypoints = waypoints.to_vec();
    waypoints.splice(leg + 1..=leg, [start, start + out, end + out, end].map(|at| Cell(at.into())));
    Some(waypoints)
}

/// The road carried on from its end to `to`, round one corner if need be.
pub(super) fn extended(waypoints: &[Cell], to: Cell) -> Option<Vec<Cell>> {
    let &[.., before, last] = waypoints else { return None };
    let longer = tidied(&[waypoints, &[elbow(before, last, to), to]].concat());
    (longer.len() <= MAX_WAYPOINTS).then_some(longer)
}

/// The road carried on to `at`, which is on `leg` of `other`, and along that to its end. `None` if
/// it would have to double back.
pub(super) fn joined(
    waypoints: &[Cell],
    other: &[Cell],
    leg: usize,
    at: Cell,
) -> Option<Vec<Cell>> {
    let last = *waypoints.last()?;
    let ways = sideways_first(at, last, &other[leg..])
        .map(|elbow| tidied(&[waypoints, &[elbow, at], &other[leg + 1..]].concat()));
    let has_new_spur = |road: &[Cell]| {
        road.windows(3).any(|it| {
            is_spur(it) && !waypoints.windows(3).chain(other.windows(3)).any(|old| old == it)
        })
    };
    ways.into_iter().find(|road| road.len() <= MAX_WAYPOINTS && !has_new_spur(road))
}

/// The corners of `trunk` before `at`, if it runs over that, and then `at`.
pub(super) fn up_to(trunk: &[Cell], at: Cell) -> Vec<Cell> {
    [leg_under(trunk, at).map_or(&[][..], |leg| &trunk[..=leg]), &[at]].concat()
}

/// A road that follows `trunk` as far as `at`, and there turns off for `to`. With no trunk under
/// `at`, it starts there.
pub(super) fn forked(trunk: &[Cell], at: Cell, to: Cell) -> Option<Vec<Cell>> {
    let elbow = match leg_under(trunk, at) {
        Some(leg) => sideways_first(at, to, &trunk[leg..])[0],
        None => Cell([to.0[0], at.0[1]]),
    };
    let road = tidied(&[up_to(trunk, at), vec![elbow, to]].concat());
    (2..=MAX_WAYPOINTS).contains(&road.len()).then_some(road)
}

/// The two corners by which `to` can be reached from `from`, which is on the first leg of `road`.
/// The one that leaves that leg at a right angle comes first.
fn sideways_first(from: Cell, to: Cell, road: &[Cell]) -> [Cell; 2] {
    let (upright, level) = (Cell([from.0[0], to.0[1]]), Cell([to.0[0], from.0[1]]));
    if road[0].0[1] == road[1].0[1] { [upright, level] } else { [level, upright] }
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
    for waypoints in all_mut(map) {
        for end in [0, waypoints.len().saturating_sub(1)] {
            let Some(&Cell(at)) = waypoints.get(end) else { continue };
            let on_edge = IVec2::from(IVec2::from(at).cmpeq(old));
            move_corners(waypoints, size, &[end], on_edge * (size - old));
        }
    }
}
