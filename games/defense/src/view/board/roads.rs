//! The roads and the lines of flight. Those that the wave will take stand out.

use std::collections::BTreeSet;

use nightjar_render::Style;

use super::BoardPainter;
use crate::{Cell, CellKind, Road, Spawns, State, World};

const FLOW_CELLS_PER_S: f32 = 1.0;
const CHEVRON_PITCH_CELLS: f64 = 2.0;

/// The runs of the wave that is running, or else of the next.
fn coming(state: &State, world: &World) -> Vec<Spawns> {
    world.waves.spawns(state.wave_number.saturating_add(state.wave.is_none().into()))
}

/// Whether a run of `enemy`, on the road `named` or on all, sends anything along `road` that is `flying`.
fn takes(world: &World, enemy: &str, named: Option<&str>, road: &Road, flying: bool) -> bool {
    let mut kinds = world.rules.enemy(enemy).into_iter().flat_map(|it| world.rules.generations(it));
    named.is_none_or(|name| name == road.name) && kinds.any(|(kind, _)| kind.flying == flying)
}

fn any_takes(world: &World, runs: &[Spawns], road: &Road, flying: bool) -> bool {
    runs.iter().any(|run| takes(world, &run.enemy, run.road.as_deref(), road, flying))
}

impl BoardPainter<'_> {
    pub(super) fn roads(&mut self, state: &State) {
        let (world, axes, colors) = (self.world, self.axes, self.colors);
        let width = self.look.road_width_cells as f32;
        let paths = || world.map.all_roads().map(|(_, corners)| corners);
        let points = |corners: &[Cell]| Vec::from_iter(corners.iter().map(|&it| axes.centre(it)));
        if self.look.sprites.road.is_empty() {
            // All edges go under all surfaces, so that roads which meet have none between them.
            let edge = Style::fill(colors.road_edge).glow(self.glow(0.3));
            for [from, to] in shared_once(paths()) {
                self.canvas.line(axes.centre(from), axes.centre(to), width, edge);
            }
            for corners in paths() {
                self.canvas.polyline(points(corners), width - 0.06, colors.road);
            }
        } else {
            for cell in world.cells().filter(|&cell| world.cell_kind(cell) == CellKind::Road) {
                self.tile(&self.look.sprites.road, cell);
            }
        }
        let (runs, has_several) = (coming(state, world), world.roads.len() > 1);
        let is_walked = |road: &Road| !has_several || any_takes(world, &runs, road, false);
        let walked = world.roads.iter().zip(paths()).filter(|(road, _)| is_walked(road));
        let legs = shared_once(walked.map(|(_, corners)| corners));
        let flow = Style::fill(colors.road_flow).dashed(0.2, 0.3, self.time_s * FLOW_CELLS_PER_S);
        for leg in &legs {
            let [from, to] = leg.map(|cell| axes.centre(cell));
            self.canvas.line(from, to, 0.045, flow.glow(self.glow(0.1)));
        }
        // Where roads meet and part, an arrow after each corner says which way they go on.
        for [from, to] in
            legs.iter().filter(|_| has_several).map(|leg| leg.map(|it| axes.centre(it)))
        {
            let heading = (to - from).normalize();
            if from.distance(to) > 1.0 {
                if self.look.sprites.road.is_empty() {
                    self.canvas.circle(from + heading, (width / 2.0 - 0.04).min(0.24), colors.road);
                }
                let color = if self.is_monitor() { colors.accent } else { colors.road_edge };
                self.chevron(from + heading, heading, color);
            }
        }
    }

    /// Faint where any wave flies, so that a player can build for it, and bright where this one does.
    pub(super) fn flight_lines(&mut self, state: &State) {
        let (world, runs) = (self.world, coming(state, self.world));
        let mut drawn = Vec::new();
        for is_coming in [true, false] {
            for road in &world.roads {
                let is_flown = match is_coming {
                    true => any_takes(world, &runs, road, true),
                    false => is_ever_flown(world, road),
                };
                if is_flown && !drawn.contains(&road.flight.ends()) {
                    drawn.push(road.flight.ends());
                    self.flight_line(road, if is_coming { 0.9 } else { 0.4 });
                }
            }
        }
    }

    fn flight_line(&mut self, Road { flight, .. }: &Road, opacity: f32) {
        let (axes, color) = (self.axes, self.colors.flight.faded(opacity));
        // Half-cell steps follow a road that ends where it began, which fliers do too.
        let steps = (flight.length_cells() * 2.0) as u32;
        for step in 0..=steps {
            let distance = f64::from(step) / 2.0;
            let at = axes.point(flight.point(distance));
            match distance % CHEVRON_PITCH_CELLS == 1.0 {
                true => self.chevron(at, axes.point(flight.heading(distance)), color),
                false => self.canvas.circle(at, 0.04, color),
            }
        }
    }
}

fn is_ever_flown(world: &World, road: &Road) -> bool {
    let (groups, explicit) = (&world.waves.groups, &world.waves.explicit);
    groups.iter().any(|group| takes(world, &group.enemy, group.road.as_deref(), road, true))
        || explicit.iter().any(|wave| any_takes(world, &wave.spawns, road, true))
}

/// The legs of `roads`, with one for all that are alike, so that their halos do not add up.
fn shared_once<'a>(roads: impl Iterator<Item = &'a [Cell]>) -> BTreeSet<[Cell; 2]> {
    roads.flat_map(|corners| corners.windows(2)).map(|leg| [leg[0], leg[1]]).collect()
}
