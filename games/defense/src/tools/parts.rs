//! The parts of a map that can be selected, and what moving or deleting them does.

use glam::{DVec2, IVec2};
use nightjar_core::{DataFile, Step, field};
use nightjar_editor::{
    Selection, ValuePath, objects,
    viewport2d::{Handle, Move, Outline},
};

use super::{
    Cx,
    proposal::{carry_out, removal},
    road,
};
use crate::{Cell, MAX_BOARD_CELLS, MapFile};

/// What a handle stands for.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Part {
    Corner(usize),
    /// The leg after a corner. Its value is the one coordinate that both of its ends share.
    Leg {
        from: usize,
        axis: usize,
    },
    Blocked(usize),
    BotTower(usize),
    Size,
}

impl Part {
    fn item(self, map: &str) -> ValuePath {
        let field = match self {
            Self::Corner(index) => field!["waypoints", index],
            Self::Leg { from, axis } => field!["waypoints", from, axis],
            Self::Blocked(index) => field!["blocked", index],
            Self::BotTower(index) => field!["bot_towers", index],
            Self::Size => field!["columns"],
        };
        ValuePath::of::<MapFile>(map, field)
    }

    fn of(item: &ValuePath, map: &str) -> Option<Self> {
        let (Step::Key(key), rest) = item.field.0.split_first()? else { return None };
        let part = match (key.as_str(), rest) {
            ("waypoints", &[Step::Index(index)]) => Self::Corner(index),
            ("waypoints", &[Step::Index(from), Step::Index(axis)]) => Self::Leg { from, axis },
            ("blocked", &[Step::Index(index)]) => Self::Blocked(index),
            ("bot_towers", &[Step::Index(index)]) => Self::BotTower(index),
            ("columns", []) => Self::Size,
            _ => return None,
        };
        (item.file == MapFile::path(map)).then_some(part)
    }

    fn corners(self) -> std::ops::Range<usize> {
        match self {
            Self::Corner(index) => index..index + 1,
            Self::Leg { from, .. } => from..from + 2,
            Self::Blocked(_) | Self::BotTower(_) | Self::Size => 0..0,
        }
    }
}

pub(super) fn handles(map: &MapFile, cx: &Cx, shows_bot_towers: bool) -> Vec<Handle> {
    let handle =
        |part: Part, cell: Cell, outline| Handle::new(part.item(cx.map), cell.centre(), outline);
    let legs = map.waypoints.windows(2).enumerate().map(|(from, ends)| {
        let axis = usize::from(ends[0].0[1] == ends[1].0[1]);
        handle(Part::Leg { from, axis }, ends[0], Outline::Line(ends[1].centre()))
    });
    let corners = (map.waypoints.iter().enumerate()).map(|(index, &cell)| {
        handle(Part::Corner(index), cell, Outline::Point).labelled(cell.to_string())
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

/// Deletes the selection, and joins up the road where it loses corners.
pub(super) fn delete(cx: &mut Cx) {
    let corners: Vec<usize> =
        parts_of(cx.selection, cx.map).into_iter().flat_map(Part::corners).collect();
    if let Some(map) = shown_map(cx).filter(|_| !corners.is_empty()) {
        let others: Vec<ValuePath> = (cx.selection.items().iter())
            .filter(|item| Part::of(item, cx.map).is_none_or(|part| part.corners().is_empty()))
            .cloned()
            .collect();
        carry_out(removal(&map, &corners), cx);
        cx.selection.set(others);
    }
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
    [map.columns, map.rows] = [map.columns, map.rows].map(|cells| cells.clamp(2, MAX_BOARD_CELLS));
    let towers = map.bot_towers.iter_mut().map(|placement| &mut placement.cell);
    for cell in map.waypoints.iter_mut().chain(&mut map.blocked).chain(towers) {
        cell.0 = cell.0.map(|place| place.clamp(-1, MAX_BOARD_CELLS));
    }
}

pub(super) fn move_selection(cx: &mut Cx, moved: &Move) {
    let by = moved.by.round().clamp_length_max(1e6).as_ivec2();
    let parts = parts_of(&moved.selection, cx.map);
    let corners: Vec<usize> = parts.iter().copied().flat_map(Part::corners).collect();
    let (step, road_by) = match parts[..] {
        [] => return,
        [Part::Leg { axis, .. }] => ("Move leg", by * IVec2::AXES[axis.min(1)]),
        [Part::Corner(_)] => ("Move corner", by),
        [Part::Size] => ("Resize board", by),
        _ => ("Move selection", by),
    };
    let mut is_road_moved = false;
    moved.edit(cx.documents, cx.map, step, |map: &mut MapFile| {
        bring_in_range(map);
        let (size, before) = (IVec2::new(map.columns, map.rows), map.waypoints.clone());
        road::move_corners(map, &corners, road_by);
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
                Part::Corner(_) | Part::Leg { .. } | Part::Size => None,
            };
            if let Some(cell) = cell.filter(|_| by != IVec2::ZERO) {
                cell.0 = (IVec2::from(cell.0) + by).clamp(IVec2::ZERO, size - 1).into();
            }
        }
        is_road_moved = map.waypoints != before;
    });
    cx.documents.edit(cx.map, step, |map: &mut MapFile| {
        let tidy = road::tidied(&map.waypoints);
        if is_road_moved && tidy.len() >= 2 {
            map.waypoints = tidy;
        }
    });
}
