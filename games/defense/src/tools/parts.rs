//! The parts of a map that can be selected, and what moving or deleting them does.

use glam::{DVec2, IVec2};
use nightjar_core::{DataFile, FieldPath, Step, field};
use nightjar_editor::{
    Selection, ValuePath, objects,
    viewport2d::{Handle, Move, Outline},
};

use super::{
    Cx,
    proposal::{carry_out, removal},
    road, roads,
};
use crate::{Cell, MAX_BOARD_CELLS, MapFile};

/// What a handle stands for. A `road` is a place among [`MapFile::all_roads`].
#[derive(Clone, Copy, Debug, PartialEq)]
enum Part {
    Corner {
        road: usize,
        index: usize,
    },
    /// The leg after a corner. Its value is the one coordinate that both of its ends share.
    Leg {
        road: usize,
        from: usize,
        axis: usize,
    },
    Blocked(usize),
    BotTower(usize),
    Size,
}

fn waypoints_field(road: usize) -> FieldPath {
    road.checked_sub(1).map_or(field!["waypoints"], |index| field!["roads", index, "waypoints"])
}

impl Part {
    fn item(self, map: &str) -> ValuePath {
        let field = match self {
            Self::Corner { road, index } => waypoints_field(road).join(index),
            Self::Leg { road, from, axis } => waypoints_field(road).join(from).join(axis),
            Self::Blocked(index) => field!["blocked", index],
            Self::BotTower(index) => field!["bot_towers", index],
            Self::Size => field!["columns"],
        };
        ValuePath::of::<MapFile>(map, field)
    }

    fn of(item: &ValuePath, map: &str) -> Option<Self> {
        let (road, steps) = match item.field.index_in("roads") {
            Some(index) => (index + 1, &item.field.0[2..]),
            None => (0, &item.field.0[..]),
        };
        let (Step::Key(key), rest) = steps.split_first()? else { return None };
        let part = match (key.as_str(), rest) {
            ("waypoints", &[Step::Index(index)]) => Self::Corner { road, index },
            ("waypoints", &[Step::Index(from), Step::Index(axis)]) => {
                Self::Leg { road, from, axis }
            }
            ("blocked", &[Step::Index(index)]) => Self::Blocked(index),
            ("bot_towers", &[Step::Index(index)]) => Self::BotTower(index),
            ("columns", []) => Self::Size,
            _ => return None,
        };
        (item.file == MapFile::path(map)).then_some(part)
    }

    /// Its road, and its corners there.
    fn corners(self) -> Option<(usize, std::ops::Range<usize>)> {
        match self {
            Self::Corner { road, index } => Some((road, index..index + 1)),
            Self::Leg { road, from, .. } => Some((road, from..from + 2)),
            Self::Blocked(_) | Self::BotTower(_) | Self::Size => None,
        }
    }
}

/// The corners that `parts` have on the road at place `road`.
fn corners_on(road: usize, parts: &[Part]) -> Vec<usize> {
    parts
        .iter()
        .filter_map(|part| part.corners())
        .filter(|it| it.0 == road)
        .flat_map(|it| it.1)
        .collect()
}

/// The place of the road that is selected, or that the only selected part is of.
pub(super) fn selected_road(cx: &Cx) -> Option<usize> {
    let [item] = cx.selection.items() else { return None };
    let whole = item.field.index_in("roads").filter(|_| item.file == MapFile::path(cx.map));
    whole.map(|index| index + 1).or_else(|| Some(Part::of(item, cx.map)?.corners()?.0))
}

/// Where roads share a corner or a leg, that of the road at place `current` is picked.
pub(super) fn handles(
    map: &MapFile,
    cx: &Cx,
    current: usize,
    shows_bot_towers: bool,
) -> Vec<Handle> {
    let handle =
        |part: Part, cell: Cell, outline| Handle::new(part.item(cx.map), cell.centre(), outline);
    let mut roads: Vec<_> = map.all_roads().enumerate().collect();
    roads.sort_by_key(|(road, _)| *road != current);
    let legs = roads.iter().flat_map(|&(road, (_, waypoints))| {
        waypoints.windows(2).enumerate().map(move |(from, ends)| {
            let axis = usize::from(ends[0].0[1] == ends[1].0[1]);
            handle(Part::Leg { road, from, axis }, ends[0], Outline::Line(ends[1].centre()))
        })
    });
    let corners = roads.iter().flat_map(|&(road, (name, waypoints))| {
        waypoints.iter().enumerate().map(move |(index, &cell)| {
            let label =
                if map.roads.is_empty() { cell.to_string() } else { format!("{name}: {cell}") };
            handle(Part::Corner { road, index }, cell, Outline::Point).labelled(label)
        })
    });
    let blocked = (map.blocked.iter().enumerate())
        .map(|(index, &cell)| handle(Part::Blocked(index), cell, Outline::Box(DVec2::ONE)));
    let towers = map.bot_towers.iter().enumerate().map(|(index, placement)| {
        let label = format!("Bot's tower {}: {}", index + 1, placement.tower);
        handle(Part::BotTower(index), placement.cell, Outline::Circle(0.3)).labelled(label)
    });
    let towers = towers.filter(|it| shows_bot_towers || cx.selection.contains(&it.item));
    let far_corner = IVec2::new(map.columns, map.rows).as_dvec2();
    let size = Handle::new(Part::Size.item(cx.map), far_corner, Outline::Point)
        .labelled(format!("Board: {} by {}", map.columns, map.rows));
    blocked.chain(towers).chain(legs).chain(corners).chain([size]).collect()
}

/// Deletes the selection, and joins up each road where it loses corners.
pub(super) fn delete(cx: &mut Cx) {
    let (parts, file) = (parts_of(cx.selection, cx.map), MapFile::path(cx.map));
    let whole_road = |item: &ValuePath| {
        item.field.index_in("roads").filter(|_| item.file == file && item.field.0.len() == 2)
    };
    let doomed: Vec<_> = cx.selection.items().iter().filter_map(whole_road).collect();
    let is_of_road = |item: &&ValuePath| {
        whole_road(item).is_some() || Part::of(item, cx.map).and_then(Part::corners).is_some()
    };
    let others: Vec<_> =
        cx.selection.items().iter().filter(|it| !is_of_road(it)).cloned().collect();
    if let Some(map) = shown_map(cx) {
        for road in 0..=map.roads.len() {
            let corners = corners_on(road, &parts);
            if !corners.is_empty() {
                carry_out(removal(&map, road, &corners), cx);
            }
        }
    }
    roads::delete(cx.documents, cx.map, &doomed);
    cx.selection.set(others);
    objects::delete(cx.documents, cx.selection);
}

fn parts_of(selection: &Selection, map: &str) -> Vec<Part> {
    selection.items().iter().filter_map(|item| Part::of(item, map)).collect()
}

/// The open map, with anything that a file has put far out of range drawn at the limit instead.
pub(super) fn shown_map(cx: &Cx) -> Option<MapFile> {
    let mut map = MapFile::clone(&*cx.documents.get(cx.map)?);
    bring_in_range(&mut map);
    Some(map)
}

fn bring_in_range(map: &mut MapFile) {
    let clamp = |cell: &mut Cell| cell.0 = cell.0.map(|place| place.clamp(-1, MAX_BOARD_CELLS));
    [map.columns, map.rows] = [map.columns, map.rows].map(|cells| cells.clamp(2, MAX_BOARD_CELLS));
    road::all_mut(map).flatten().for_each(clamp);
    let towers = map.bot_towers.iter_mut().map(|placement| &mut placement.cell);
    map.blocked.iter_mut().chain(towers).for_each(clamp);
}

pub(super) fn move_selection(cx: &mut Cx, moved: &Move) {
    let by = moved.by.round().clamp_length_max(1e6).as_ivec2();
    let parts = parts_of(&moved.selection, cx.map);
    let (step, road_by) = match parts[..] {
        [] => return,
        [Part::Leg { axis, .. }] => ("Move leg", by * IVec2::AXES[axis.min(1)]),
        [Part::Corner { .. }] => ("Move corner", by),
        [Part::Size] => ("Resize board", by),
        _ => ("Move selection", by),
    };
    let mut moved_roads = Vec::new();
    moved.edit(cx.documents, cx.map, step, |map: &mut MapFile| {
        bring_in_range(map);
        let (size, before) = (IVec2::new(map.columns, map.rows), map.clone());
        for (road, waypoints) in road::all_mut(map).enumerate() {
            road::move_corners(waypoints, size, &corners_on(road, &parts), road_by);
        }
        for &part in &parts {
            let cell = match part {
                Part::Blocked(index) => map.blocked.get_mut(index),
                Part::BotTower(index) => map.bot_towers.get_mut(index).map(|it| &mut it.cell),
                Part::Size if parts.len() == 1 => {
                    road::resize(
                        map,
                        (size + by).clamp(IVec2::splat(2), IVec2::splat(MAX_BOARD_CELLS)),
                    );
                    None
                }
                Part::Corner { .. } | Part::Leg { .. } | Part::Size => None,
            };
            if let Some(cell) = cell.filter(|_| by != IVec2::ZERO) {
                cell.0 = (IVec2::from(cell.0) + by).clamp(IVec2::ZERO, size - 1).into();
            }
        }
        moved_roads =
            map.all_roads().zip(before.all_roads()).map(|(now, was)| now != was).collect();
    });
    cx.documents.edit(cx.map, step, |map: &mut MapFile| {
        for (waypoints, is_moved) in road::all_mut(map).zip(moved_roads) {
            let tidy = road::tidied(waypoints);
            if is_moved && tidy.len() >= 2 {
                *waypoints = tidy;
            }
        }
    });
}
