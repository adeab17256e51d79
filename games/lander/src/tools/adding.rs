//! What a press of each tool adds to a stage.

use glam::{DVec2, dvec2};
use nightjar_core::{FieldPath, field};
use nightjar_editor::tidy;

use super::{
    edits::{GRID_PX, Guides, offset},
    line::Line,
};
use crate::data::{
    FuelCan, MAX_CORNERS, MAX_GROUND_POINTS, MAX_OBJECTS, MAX_RIVALS, MAX_SLOTS, RivalStart, Rock,
    Slot, Stage, Travel, USUAL_PERIOD_TICKS, Walk, Wind,
};

/// A new rock's corners, as shares of its size. Its top is level, for a body to stand on.
const ROCK_SHAPE: [[f64; 2]; 7] =
    [[-0.4, -0.5], [0.4, -0.5], [0.5, -0.2], [0.3, 0.2], [0.05, 0.5], [-0.3, 0.25], [-0.5, -0.15]];
/// The sizes of what is added by a click, with no drag.
const ROCK_PX: DVec2 = dvec2(300.0, 200.0);
const WIND_PX: DVec2 = dvec2(600.0, 400.0);
/// A new wind's push, which a head can lean against.
const PUSH: f64 = 0.03;
const CAN_FUEL: u32 = 150;

/// What is being added, from a press until its release.
#[derive(Clone, Debug)]
pub(super) enum Addition {
    Point(Line),
    Slot,
    /// Of this kind, if the rules have any.
    Rival(Option<String>),
    Rock,
    /// At this place among the corners of that rock.
    Corner {
        rock: usize,
        place: usize,
    },
    Wind,
    Can,
    /// To this rock.
    Travel(usize),
    /// To this slot.
    Walk(usize),
}

/// The pointer's way, in the stage.
#[derive(Clone, Copy)]
pub(super) struct Drag {
    pub(super) from: DVec2,
    pub(super) to: DVec2,
    /// Whether it has gone too far for a click.
    pub(super) has_moved: bool,
}

impl Drag {
    /// The centre and size of the box that it has drawn. A click gives one of the `usual` size.
    fn area(self, guides: Guides<'_>, usual: DVec2) -> ([f64; 2], DVec2) {
        let [from, to] = [self.from, self.to].map(|at| DVec2::from(guides.placed(at)));
        match self.has_moved {
            true => (from.midpoint(to).into(), (to - from).abs().max(DVec2::splat(2.0 * GRID_PX))),
            false => (from.into(), usual),
        }
    }
}

impl Addition {
    /// The name of its undo step.
    pub(super) fn step(&self) -> &'static str {
        match self {
            Self::Point(Line::Ground) => "Add ground point",
            Self::Point(Line::Ceiling) => "Add ceiling point",
            Self::Slot => "Add slot",
            Self::Rival(_) => "Add rival",
            Self::Rock => "Add rock",
            Self::Corner { .. } => "Add corner",
            Self::Wind => "Add wind",
            Self::Can => "Add fuel can",
            Self::Travel(_) | Self::Walk(_) => "Set motion",
        }
    }

    /// Adds it, and returns its path or why it is refused.
    pub(super) fn apply(
        &self,
        stage: &mut Stage,
        guides: Guides<'_>,
        drag: Drag,
    ) -> Result<FieldPath, String> {
        let (at_px, way) = (guides.placed(drag.to), offset(guides.snapped(drag.to - drag.from)));
        let is_gone = || "It has been deleted.".to_owned();
        match self {
            &Self::Point(line) => {
                let points = line.points_mut(stage);
                has_room(points.len(), MAX_GROUND_POINTS, "points in a line")?;
                let point = guides.insert(points, at_px);
                Ok(field![line.key(), points.iter().position(|it| *it == point).unwrap_or(0)])
            }
            Self::Slot => {
                let slot = guides.dropped(Slot::at(0.0), stage, at_px.into());
                let is_there =
                    |it: &Slot| (it.x_px - slot.x_px).abs() < GRID_PX && it.y_px == slot.y_px;
                match stage.slots.iter().position(is_there) {
                    Some(index) => Ok(field!["slots", index]),
                    None => push("slots", &mut stage.slots, MAX_SLOTS, slot),
                }
            }
            Self::Rival(None) => {
                Err("The rules have no kind of rival yet: add one under Rules.".into())
            }
            Self::Rival(Some(kind)) => {
                let rival = RivalStart {
                    kind: kind.clone(),
                    start_px: guides.placed(drag.from),
                    heading_rad: drag.has_moved.then(|| guides.heading(drag.to - drag.from)),
                };
                push("rivals", &mut stage.rivals, MAX_RIVALS, rival)
            }
            Self::Rock => {
                let (at_px, size) = drag.area(guides, ROCK_PX);
                let corners_px = ROCK_SHAPE.map(|share| offset(DVec2::from(share) * size)).into();
                push(
                    "rocks",
                    &mut stage.rocks,
                    MAX_OBJECTS,
                    Rock { at_px, corners_px, travel: None },
                )
            }
            &Self::Corner { rock: index, place } => {
                let rock = stage.rocks.get_mut(index).filter(|it| place <= it.corners_px.len());
                let rock = rock.ok_or_else(is_gone)?;
                has_room(rock.corners_px.len(), MAX_CORNERS, "corners in a rock")?;
                let corner = offset(guides.snapped(drag.to) - DVec2::from(rock.at_px));
                rock.corners_px.insert(place, corner);
                Ok(field!["rocks", index, "corners_px", place])
            }
            Self::Wind => {
                let (at_px, size) = drag.area(guides, WIND_PX);
                // It blows along its box, the way that the pointer went.
                let way = if drag.has_moved { (drag.to - drag.from).signum() } else { DVec2::X };
                let along = if size.x >= size.y { DVec2::X } else { DVec2::Y };
                let push_by = (along * way * PUSH + 0.0).to_array().map(tidy);
                let wind = Wind { at_px, size_px: size.into(), push: push_by, gust_ticks: None };
                push("winds", &mut stage.winds, MAX_OBJECTS, wind)
            }
            Self::Can => {
                let mut names = (1..).map(|number: u32| format!("can_{number}"));
                let name = names.find(|name| stage.cans.iter().all(|can| can.name != *name));
                let can = FuelCan::new(&name.unwrap_or_default(), at_px, CAN_FUEL);
                push("cans", &mut stage.cans, MAX_OBJECTS, can)
            }
            &Self::Travel(index) if !drag.has_moved => Ok(field!["rocks", index]),
            &Self::Travel(index) => {
                let travel = &mut stage.rocks.get_mut(index).ok_or_else(is_gone)?.travel;
                let period_ticks = travel.map_or(USUAL_PERIOD_TICKS, |it| it.period_ticks);
                *travel = Some(Travel { by_px: way, period_ticks });
                Ok(field!["rocks", index])
            }
            &Self::Walk(index) if !drag.has_moved => Ok(field!["slots", index]),
            &Self::Walk(index) => {
                let walk = &mut stage.slots.get_mut(index).ok_or_else(is_gone)?.walk;
                let period_ticks = walk.map_or(USUAL_PERIOD_TICKS, |it| it.period_ticks);
                *walk = Some(Walk { by_px: way[0], period_ticks });
                Ok(field!["slots", index])
            }
        }
    }
}

/// Appends `item` to the list whose key is `key`, and returns its path.
fn push<T>(key: &str, list: &mut Vec<T>, most: usize, item: T) -> Result<FieldPath, String> {
    has_room(list.len(), most, key)?;
    list.push(item);
    Ok(field![key, list.len() - 1])
}

fn has_room(count: usize, most: usize, things: &str) -> Result<(), String> {
    if count < most { Ok(()) } else { Err(format!("A stage can have at most {most} {things}.")) }
}
