//! Everything written over the board, and the clicks on it.

mod ending;
mod layout;
mod on_board;
mod painter;
mod phone;
mod preview;
mod results;
mod shop;
mod shop_card;
mod status;
mod tower_card;

use egui::{Align2, Pos2, Rect, Ui, pos2, vec2};
use glam::Vec2;
use nightjar_app::{Action, Frame, HudLayout, Request, theme};
use nightjar_core::Words;
use nightjar_render::Camera2d;

pub use self::layout::board_camera;
pub(super) use self::layout::own_camera;
use self::{
    layout::Regions,
    painter::{HudPainter, Type},
};
use super::{DefenseView, axes::Axes, camera, input_mapper::InputMapper, log::Log, words};
use crate::{Colors, State, World};

/// The least room that the two bars and a readable board need, in points.
pub(super) const ROOM: Vec2 = Vec2::new(960.0, 460.0);
const MARGIN: f32 = 16.0;

/// One frame of the HUD.
struct Hud<'a> {
    painter: HudPainter<'a>,
    frame: &'a Frame<'a, DefenseView>,
    state: &'a State,
    world: &'a World,
    colors: &'a Colors,
    words: &'a Words,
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
    let (&Frame { state, world, words, .. }, screen) = (frame, ui.max_rect());
    let DefenseView { input_mapper, log, effects, celebrates, .. } = view;
    let colors = &world.look.colors;
    let mut hud = Hud {
        painter: HudPainter { ui, look: &world.look },
        frame,
        state,
        world,
        colors,
        words,
        camera: camera(frame),
        axes: Axes::of(frame),
        input_mapper,
        log,
        request: None,
    };
    let regions = Regions::of(frame.layout, screen, world.towers().count());
    let (room, is_wide) = (regions.board, frame.layout == HudLayout::Wide);

    hud.listen_to_board(room);
    if is_wide {
        hud.name_the_ends(room);
    }
    for (text, at, color) in effects.numbers() {
        hud.painter.board_text(hud.place(at), Align2::CENTER_CENTER, text, Type::mono(14.0, color));
    }
    for bar in [regions.status, regions.bottom] {
        hud.painter.fill(bar, 0.0, hud.painter.bar_color());
        let (edge, color) = (bar.intersect(room), colors.border.mixed(colors.bad, effects.alarm()));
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
        hud.paused_banner(room.center_top() + vec2(0.0, 22.0));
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

impl<'a> Hud<'a> {
    /// Where a point of the picture is in the HUD.
    fn place(&self, point: Vec2) -> Pos2 {
        let at =
            self.camera.pixel_from_world(point, self.frame.size_px) / self.frame.pixels_per_point;
        pos2(at.x, at.y)
    }

    /// The name of the key or the gamepad's button that does `action`.
    fn button_name(&self, action: Action) -> &'a str {
        self.frame.button_name(self.frame.controls.button(action))
    }

    fn paused_banner(&self, at: Pos2) {
        let (text, gold) = (self.words.get(words::PAUSED_BANNER), self.colors.gold);
        let look = Type::mono(13.0, gold).spaced(3.0);
        let size = vec2(self.painter.width(text, look) + 46.0, 26.0);
        self.painter.fill(
            Rect::from_center_size(at, size),
            13.0,
            self.painter.bar_color().mixed(gold, 0.14),
        );
        self.painter.text(at, Align2::CENTER_CENTER, text, look);
    }
}
