//! What is drawn over the game in the viewport.

use egui::{Align2, Color32, Painter, Rect, Shape, Stroke, StrokeKind, Ui, vec2};
use glam::DVec2;
use nightjar_app::theme;
use nightjar_editor::{viewport2d::Viewport2d, widgets::tag};

use super::{Cx, SLOT, line::Line, viewport::Layout};
use crate::rules::Role;

pub(super) fn paint(plane: &Viewport2d, ui: &Ui, cx: &Cx) {
    let Some(layout) = Layout::of(cx).filter(|_| !cx.is_playing_tool()) else { return };
    let (painter, rect) = (ui.painter(), ui.max_rect());
    outlines(plane, painter, &layout);
    knobs(plane, painter, &layout);
    circles(plane, painter, cx);
    plane.paint(ui, cx, &layout.handles);
    if layout.name != cx.map {
        let text = format!("The run has moved on: these tools now change stage {}", layout.name);
        tag(painter, rect.left_top() + vec2(12.0, 40.0), Align2::LEFT_TOP, &text, theme::WARNING);
    }
}

fn faint() -> Stroke {
    Stroke::new(1.0, Color32::from_white_alpha(130))
}

/// The stage as it is being edited, which the game does not show while it has an error, and the far
/// end of each rock's way.
fn outlines(plane: &Viewport2d, painter: &Painter, Layout { stage, .. }: &Layout) {
    let on_screen = |points: &[[f64; 2]], from: DVec2| {
        let points = points.iter().map(|&at| plane.to_screen(from + DVec2::from(at)));
        points.filter(|at| at.is_finite()).collect()
    };
    for line in Line::BOTH {
        painter.add(Shape::line(on_screen(line.points(stage), DVec2::ZERO), faint()));
    }
    for rock in &stage.rocks {
        let at = DVec2::from(rock.at_px);
        for at in rock.travel.map(|travel| at + DVec2::from(travel.by_px)).into_iter().chain([at]) {
            painter.add(Shape::closed_line(on_screen(&rock.corners_px, at), faint()));
        }
    }
    for wind in &stage.winds {
        let (at, half) = (DVec2::from(wind.at_px), DVec2::from(wind.size_px) / 2.0);
        let area = Rect::from_two_pos(plane.to_screen(at - half), plane.to_screen(at + half));
        painter.rect_stroke(area, 0, faint(), StrokeKind::Middle);
    }
}

/// An arrow from each object to the knob that aims it, and the pin.
fn knobs(plane: &Viewport2d, painter: &Painter, Layout { stage, handles, .. }: &Layout) {
    const AIMS: [&str; 4] = ["heading_rad", "walk", "travel", "push"];
    let mut object_at = egui::Pos2::ZERO;
    for handle in handles {
        let (at, field) = (plane.to_screen(handle.at), &handle.item.field);
        if AIMS.iter().any(|&key| field.0.last() == Some(&key.into())) {
            let along = (at - object_at).normalized() * 12.0;
            painter.line_segment([object_at, at], faint());
            let [tip, base] = [at - along / 2.0, at - along * 1.5];
            painter
                .line(vec![base + along.rot90() / 2.0, tip, base - along.rot90() / 2.0], faint());
        } else if handle.item == handle.item.object() {
            object_at = at;
            if field.index_in("slots").is_some_and(|slot| stage.slots[slot].pinned) {
                let below = at + vec2(0.0, 12.0 + 40.0 * plane.zoom());
                tag(painter, below, Align2::CENTER_TOP, SLOT.icon, theme::GOOD);
            }
        }
    }
}

/// The collision circles of the game as it stands: green docks, red crashes, yellow reveals.
fn circles(plane: &Viewport2d, painter: &Painter, cx: &Cx) {
    let Some(session) = cx.play.session() else { return };
    let (state, world) = (session.state(), session.world());
    let ring = |at, radius: f64, color: Color32| {
        painter.circle_stroke(plane.to_screen(at), radius as f32 * plane.zoom(), (1.5, color));
    };
    for body in state.bodies(world) {
        match body.role {
            Role::True => ring(body.position, body.radius, theme::GOOD),
            Role::Hidden => ring(
                body.position,
                world.tuning.bodies.reveal_radius_px,
                theme::WARNING.gamma_multiply(0.6),
            ),
            Role::Revealed => ring(body.position, body.radius, theme::ERROR),
        }
    }
    if cx.play.has_started() {
        ring(state.head.position, world.tuning.head_radius_px, theme::ACCENT);
        for rival in &state.rivals {
            let radius = world.tuning.rival(&rival.kind).map_or(0.0, |kind| kind.radius_px);
            ring(rival.course.position, radius, theme::ERROR);
        }
    }
}
