//! Everything written over the board, and the clicks on it.

mod ending;
mod layout;
mod painter;
mod phone;
mod shop;
mod status;
mod tower_card;

use egui::{Align2, Pos2, Rect, Sense, Ui, pos2, vec2};
use glam::Vec2;
use nightjar_app::{Frame, HudLayout, Request, theme};
use nightjar_render::Camera2d;

pub(super) use self::layout::own_camera;
use self::{
    layout::Regions,
    painter::{HudPainter, Type},
};
pub use self::{layout::board_camera, painter::brief};
use super::{
    DefenseView,
    axes::Axes,
    board, camera,
    input_mapper::InputMapper,
    log::Log,
    palette::{ACCENT, BAD, GOLD, PANEL, PARTNER, RULE, SCREEN},
};
use crate::{Cell, State, World};

/// The least room that the two bars and a readable board need, in points.
pub(super) const ROOM: Vec2 = Vec2::new(960.0, 460.0);
const MARGIN: f32 = 16.0;

/// One frame of the HUD.
struct Hud<'a> {
    painter: HudPainter<'a>,
    frame: &'a Frame<'a, DefenseView>,
    state: &'a State,
    world: &'a World,
    camera: Camera2d,
    axes: Axes,
    input_mapper: &'a mut InputMapper,
    log: &'a mut Log,
    request: Option<Request>,
}

pub(super) fn show(
    view: &mut DefenseView,
    ui: &Ui,
    frame: &Frame<'_, DefenseView>,
) -> Option<Request> {
    let (&Frame { state, world, .. }, screen) = (frame, ui.max_rect());
    let DefenseView { input_mapper, log, effects, celebrates, .. } = view;
    let mut hud = Hud {
        painter: HudPainter(ui),
        frame,
        state,
        world,
        camera: camera(frame),
        axes: Axes::of(frame),
        input_mapper,
        log,
        request: None,
    };
    let regions = Regions::of(frame.layout, screen);
    let (room, is_wide) = (regions.board, frame.layout == HudLayout::Wide);

    hud.listen_to_board(room);
    if is_wide {
        hud.name_the_ends(room);
    }
    for (text, at, color) in effects.numbers() {
        hud.painter.text(hud.place(at), Align2::CENTER_CENTER, text, Type::mono(14.0, color));
    }
    for bar in [regions.status, regions.bottom] {
        hud.painter.fill(bar, 0.0, SCREEN.mixed(PANEL, 0.6));
        let (edge, color) = (bar.intersect(room), RULE.mixed(BAD, effects.alarm));
        ui.painter().line_segment([edge.min, edge.max], (1.0, theme::color(color)));
    }
    match frame.layout {
        HudLayout::Wide => {
            hud.status_bar(regions.status);
            hud.shop_bar(regions.bottom);
        }
        HudLayout::Upright => hud.upright_bars(&regions),
        HudLayout::Sideways => hud.sideways_bars(&regions),
    }
    if state.paused {
        let banner = Rect::from_center_size(room.center_top() + vec2(0.0, 22.0), vec2(110.0, 26.0));
        hud.painter.fill(banner, 13.0, SCREEN.mixed(GOLD, 0.16));
        hud.painter.text(
            banner.center(),
            Align2::CENTER_CENTER,
            "PAUSED",
            Type::mono(13.0, GOLD).spaced(3.0),
        );
    }
    let rest = if is_wide { room | regions.bottom } else { screen };
    if state.is_lost() {
        hud.loss(rest);
    } else if *celebrates {
        *celebrates = hud.win(rest);
    } else if let Some(tower) = hud.input_mapper.selected.and_then(|cell| state.tower_on(cell)) {
        hud.tower_card(tower, room);
    }
    hud.partner_cursors();
    hud.request
}

impl Hud<'_> {
    /// Where a point of the picture is in the HUD.
    fn place(&self, point: Vec2) -> Pos2 {
        let at =
            self.camera.pixel_from_world(point, self.frame.size_px) / self.frame.pixels_per_point;
        pos2(at.x, at.y)
    }

    fn listen_to_board(&mut self, room: Rect) {
        let Frame { size_px, pixels_per_point, controls, .. } = *self.frame;
        let on_board = |at: Pos2| {
            self.axes.swap(
                self.camera.world_from_pixel(Vec2::new(at.x, at.y) * pixels_per_point, size_px),
            )
        };
        let response = self.painter.sense(room, Sense::CLICK);
        if self
            .painter
            .0
            .input(|input| input.pointer.delta() != egui::Vec2::ZERO || input.pointer.any_pressed())
        {
            self.input_mapper.cursor = None;
        }
        let cursor = self.input_mapper.cursor.map(|cell| cell.centre().as_vec2());
        let mouse = response.hover_pos().filter(|_| controls.hover_px().is_some()).map(on_board);
        self.input_mapper.hover = cursor.or(mouse);
        if response.secondary_clicked() {
            self.input_mapper.pick(None);
        } else if let Some(at) = response.interact_pointer_pos().filter(|_| response.clicked())
            && let Some(hint) =
                self.input_mapper.click(Cell::at(on_board(at).as_dvec2()), self.state, self.world)
        {
            self.input_mapper.refuse(hint, self.log);
        }
    }

    fn name_the_ends(&self, room: Rect) {
        let cell_points = self.camera.pixels_per_unit / self.frame.pixels_per_point;
        let size = (cell_points * 0.2).round().clamp(9.0, 13.0);
        let names = [(&["INTERNET"][..], BAD), (&["CONTROL", "PLANE"][..], ACCENT)];
        for (end, (words, color)) in board::ends(self.world, self.axes).into_iter().zip(names) {
            let [above, below] = [-1.0, 1.0]
                .map(|side| self.place(end + Vec2::Y * side * (board::END_RADIUS + 0.16)));
            let height = words.len() as f32 * (size + 2.0);
            let first =
                if below.y + height < room.bottom() { below } else { above - vec2(0.0, height) };
            for (nth, word) in words.iter().enumerate() {
                let at = first + vec2(0.0, nth as f32 * (size + 2.0));
                self.painter.text(
                    at,
                    Align2::CENTER_TOP,
                    word,
                    Type::mono(size, color).spaced(0.5),
                );
            }
        }
    }

    fn partner_cursors(&self) {
        let Frame { previous, blend, seat: own, partner, .. } = *self.frame;
        for (seat, cursor) in
            self.state.cursors.iter().enumerate().filter(|(seat, _)| *seat != usize::from(own.0))
        {
            let Some(now) = *cursor else { continue };
            let at = previous.cursors[seat].unwrap_or(now).point().lerp(now.point(), blend);
            let tip = self.place(self.axes.swap(at));
            let arrow =
                [vec2(0.0, 0.0), vec2(13.0, 12.0), vec2(0.0, 18.0)].map(|corner| tip + corner);
            let edge = (1.5, theme::color(SCREEN));
            self.painter.0.painter().add(egui::Shape::convex_polygon(
                arrow.into(),
                theme::color(PARTNER),
                edge,
            ));
            self.painter.label(
                tip + vec2(12.0, 16.0),
                Align2::LEFT_TOP,
                partner.unwrap_or("Partner"),
                Type::plain(13.0, PARTNER),
            );
        }
    }
}
