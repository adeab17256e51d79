//! A heat map as a picture: a plan of each storey that has any heat, with a legend and a scale.

use std::collections::BTreeSet;

use egui::{Align2, Pos2, Rect, pos2, vec2};
use glam::{Vec2, Vec3};
use image::RgbImage;
use nightjar_core::Color;
use nightjar_editor::widgets;
use nightjar_paintball_rules::{
    World,
    survey::{Activity, HeatMap, Spot, Survey},
};
use nightjar_physics::Surface;
use nightjar_scene::{Bounds, Ray};

use super::{scale, sheet::Sheet};

const PLAN_PX: f32 = 720.0;
const MARGIN_PX: f32 = 24.0;
const HEADER_PX: f32 = 86.0;
const FOOTER_PX: f32 = 76.0;
/// The last takes in all that are higher.
const STOREYS: [&str; 3] =
    ["Lowest floors", "One floor up: bridges, upper storeys and roofs", "Two or more floors up"];

const PAPER: Color = Color::hex(0x141822);
const TEXT: Color = Color::hex(0xdde3ee);
const MUTED: Color = Color::hex(0x939eb4);
const GROUND: Color = Color::hex(0xf2f3f5);
const BUILT: Color = Color::hex(0xc2bcb2);
const INK: Color = Color::hex(0x2c3040);
const UNFAIR: Color = Color::hex(0xd0121e);

pub(super) fn draw(world: &World, survey: &Survey, activity: Activity) -> RgbImage {
    let heat = survey.heat_map(world, activity);
    let storeys: BTreeSet<usize> = heat.spots.iter().map(storey).chain([0]).collect();
    let width = MARGIN_PX + storeys.len() as f32 * (PLAN_PX + MARGIN_PX);
    let mut sheet = Sheet::new(width as u32, (HEADER_PX + PLAN_PX + FOOTER_PX) as u32, PAPER);
    let title = format!("{}: {}", world.map.title, scale::title(activity).to_lowercase());
    sheet.write(pos2(MARGIN_PX, 14.0), Align2::LEFT_TOP, &title, 22.0, TEXT);
    let (games, minutes) =
        (widgets::count(survey.games() as usize, "game"), survey.played_s / 60.0);
    let about =
        format!("{games}, {minutes:.0} minutes. -Z is up. Spawns are numbered, and red if unfair.");
    sheet.write(pos2(MARGIN_PX, 42.0), Align2::LEFT_TOP, &about, 14.0, MUTED);

    for (place, &storey) in storeys.iter().enumerate() {
        let corner = pos2(MARGIN_PX + place as f32 * (PLAN_PX + MARGIN_PX), HEADER_PX);
        let plan =
            Plan { world, rect: Rect::from_min_size(corner, vec2(PLAN_PX, PLAN_PX)), storey };
        if storeys.len() > 1 {
            sheet.write(corner - vec2(0.0, 4.0), Align2::LEFT_BOTTOM, STOREYS[storey], 14.0, TEXT);
        }
        plan.backdrop(&mut sheet);
        plan.heat(&mut sheet, &heat);
        plan.spawns(&mut sheet, survey);
    }
    let footer = pos2(MARGIN_PX, HEADER_PX + PLAN_PX + 12.0);
    legend(&mut sheet, footer, activity, heat.hottest);
    scale_bar(&mut sheet, footer + vec2(PLAN_PX, 0.0), world.map.size_m as f32);
    sheet.image
}

fn storey(spot: &Spot) -> usize {
    spot.storey.min(STOREYS.len() - 1)
}

/// One storey, at its place on the sheet.
struct Plan<'a> {
    world: &'a World,
    rect: Rect,
    storey: usize,
}

impl Plan<'_> {
    fn px_per_m(&self) -> f32 {
        PLAN_PX / self.world.map.size_m as f32
    }

    fn on_sheet(&self, point: Vec3) -> Pos2 {
        self.rect.center() + vec2(point.x, point.z) * self.px_per_m()
    }

    /// The map from above, shaded by slope and outlined where its height jumps. The lowest storey is
    /// cut at waist height, as an architect's plan is, so that roofs do not hide its walls and doors.
    fn backdrop(&self, sheet: &mut Sheet) {
        const LIGHT: Vec3 = Vec3::new(-0.45, 0.77, -0.45);
        let (collision, params) = (&self.world.collision, &self.world.move_params);
        let extent = collision.colliders().iter().map(|collider| collider.bounds());
        let Bounds { max, .. } = extent.fold(collision.terrain().bounds(), Bounds::union);
        let edge_m = params.step_m + 2.0 / self.px_per_m();
        // The heights of the last row of pixels, up to this one.
        let mut heights_m = vec![f32::NAN; PLAN_PX as usize];
        sheet.shade(self.rect, |pixel| {
            let offset = (pixel - self.rect.center()) / self.px_per_m();
            let at = Vec2::new(offset.x, offset.y);
            let ground = collision.terrain().ground(at);
            let waist_m = ground.height_m + params.capsule.height_m() * 0.55;
            let from_m = if self.storey == 0 { waist_m } else { max.y + 1.0 };
            let ray = Ray::down(Vec3::new(at.x, from_m, at.y), from_m - ground.height_m);
            let hit = collision.cast(ray).filter(|hit| hit.surface != Surface::TerrainSample);
            let (height_m, normal, color) = match hit {
                Some(hit) if hit.distance_m == 0.0 => (from_m, Vec3::Y, INK.mixed(BUILT, 0.3)),
                Some(hit) => (hit.point.y, hit.normal, BUILT),
                None => (ground.height_m, ground.normal, GROUND),
            };
            let column = (pixel.x - self.rect.left()) as usize;
            let neighbours = &heights_m[column.saturating_sub(1)..=column];
            let is_edge = neighbours.iter().any(|other_m| (other_m - height_m).abs() > edge_m);
            heights_m[column] = height_m;
            let shadow =
                (0.3 * (0.85 - normal.dot(LIGHT)) + 0.45 * (1.0 - normal.y)).clamp(0.0, 0.6);
            color.mixed(INK, if is_edge { 0.8 } else { shadow })
        });
    }

    fn heat(&self, sheet: &mut Sheet, heat: &HeatMap) {
        for spot in heat.spots.iter().filter(|spot| storey(spot) == self.storey) {
            let size = vec2(spot.patch.size_m.x, spot.patch.size_m.y) * self.px_per_m();
            let square = Rect::from_center_size(self.on_sheet(spot.patch.center), size);
            sheet.fill(square, scale::color(spot.heat));
        }
    }

    fn spawns(&self, sheet: &mut Sheet, survey: &Survey) {
        for (index, (spawn, report)) in
            self.world.map.spawns.iter().zip(survey.spawns()).enumerate()
        {
            let at = self.rect.clamp(self.on_sheet(self.world.spawn_point(spawn)));
            sheet.disc(at, 11.5, Color::WHITE);
            sheet.disc(at, 10.0, if report.unfair.is_some() { UNFAIR } else { INK });
            sheet.write(at, Align2::CENTER_CENTER, &(index + 1).to_string(), 13.0, Color::WHITE);
        }
    }
}

fn legend(sheet: &mut Sheet, corner: Pos2, activity: Activity, hottest: f32) {
    sheet.write(corner, Align2::LEFT_TOP, &scale::unit(activity), 14.0, TEXT);
    let bar = Rect::from_min_size(corner + vec2(0.0, 22.0), vec2(320.0, 12.0));
    sheet.fill(bar, GROUND);
    sheet.shade(bar, |at| scale::color((at.x - bar.left()) / bar.width()));
    for (heat, anchor) in scale::TICKS {
        let at = bar.left_bottom() + vec2(heat * bar.width(), 3.0);
        sheet.write(at, anchor, &scale::amount(heat, hottest), 13.0, MUTED);
    }
}

/// A round length of up to a quarter of the arena, which ends at `corner`.
fn scale_bar(sheet: &mut Sheet, corner: Pos2, size_m: f32) {
    let lengths_m = [200.0, 100.0, 50.0, 20.0, 10.0, 5.0];
    let length_m = lengths_m.into_iter().find(|length_m| 4.0 * length_m <= size_m).unwrap_or(2.0);
    let size = vec2(length_m / size_m * PLAN_PX, 4.0);
    sheet.fill(Align2::RIGHT_TOP.anchor_size(corner + vec2(0.0, 26.0), size), TEXT);
    sheet.write(corner, Align2::RIGHT_TOP, &format!("{length_m} m"), 14.0, TEXT);
}
