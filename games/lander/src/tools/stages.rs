//! The Stages panel: each set as a row of cards, to open, drag into order and play from.

use egui::{
    Align, Button, Color32, FontId, Rect, Response, ScrollArea, Sense, Shape, Ui, text::LayoutJob,
    vec2,
};
use nightjar_app::theme;
use nightjar_core::DataFile;
use nightjar_editor::{MapAction, Tool, Tools, change_maps, widgets};

use super::{
    Cx, LanderTools,
    order::{self, Shelf},
};
use crate::data::{Arena, Rock, Stage};

const CARD: egui::Vec2 = vec2(64.0, 78.0);

/// A card on its way to another place.
struct Carried(String);

#[derive(Default)]
pub(super) struct StagesPanel {
    /// A stage to play as soon as the shell has opened it.
    to_play: Option<String>,
    /// The stage whose card was last brought into view.
    scrolled_to: String,
}

impl StagesPanel {
    pub(super) fn update(&mut self, cx: &mut Cx) {
        if self.to_play.take_if(|stage| stage == cx.map).is_some() {
            cx.play.restart();
            cx.pick_tool(Tool::PLAY);
        }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, cx: &mut Cx) {
        let shelves = order::shelves(cx.documents);
        ui.horizontal(|ui| self.buttons(ui, cx, &shelves));
        ScrollArea::both().auto_shrink(false).show(ui, |ui| {
            ui.horizontal_top(|ui| {
                for shelf in
                    shelves.iter().filter(|shelf| shelf.set.is_some() || !shelf.stages.is_empty())
                {
                    ui.vertical(|ui| self.shelf(ui, cx, shelf));
                }
            });
        });
    }

    fn buttons(&mut self, ui: &mut Ui, cx: &mut Cx, shelves: &[Shelf]) {
        let open = cx.map.to_owned();
        let Some(home) = shelves.iter().position(|shelf| shelf.stages.contains(&open)) else {
            return;
        };
        let (shelf, total) =
            (&shelves[home], shelves.iter().map(|shelf| shelf.stages.len()).sum::<usize>());
        let place = shelf.stages.iter().position(|name| *name == open).unwrap_or(0);
        let stage = |shelf: &Shelf, place: usize| shelf.stages.get(place).cloned();
        // Past either end of its set, a stage goes on into the next one.
        let earlier = match place.checked_sub(1).filter(|_| shelf.set.is_some()) {
            Some(place) => Some((shelf.set, stage(shelf, place))),
            None => home.checked_sub(1).map(|home| (shelves[home].set, None)),
        };
        let later = match place + 1 < shelf.stages.len() && shelf.set.is_some() {
            true => Some((shelf.set, stage(shelf, place + 2))),
            false => shelves.get(home + 1).map(|next| (next.set, stage(next, 0))),
        };
        let can_change = LanderTools::can_change_maps(cx.documents);
        let mut button = |enabled: bool, icon: &str, name: &str, tip: &str| {
            let button =
                ui.add_enabled(enabled && can_change, Button::new(format!("{icon} {name}")));
            button.accessible_name(format!("{name} stage")).on_hover_text(tip).clicked()
        };
        if button(
            true,
            "▶",
            "Play from",
            "Start a run at this stage. A double-click on a card does too",
        ) {
            self.to_play = Some(open.clone());
        }
        for (action, enabled, icon, name, tip) in [
            (MapAction::New, true, "➕", "Add", "Add a flat, empty stage after this one"),
            (MapAction::Duplicate, true, "🗐", "Duplicate", "Add a copy after this stage"),
            (MapAction::Delete, total > 1, "🗑", "Delete", "Delete this stage. Undo brings it back"),
        ] {
            if button(enabled, icon, name, tip) {
                change(cx, action, shelf, place);
            }
        }
        for (target, icon, name) in [(earlier, "⏴", "Earlier"), (later, "⏵", "Later")] {
            let clicked = button(
                target.is_some(),
                icon,
                name,
                "Move this stage one place. Cards can be dragged, too",
            );
            if let Some((set, before)) = target.filter(|_| clicked) {
                order::put(cx.documents, &open, set, before.as_deref());
            }
        }
    }

    fn shelf(&mut self, ui: &mut Ui, cx: &mut Cx, shelf: &Shelf) {
        let heading = ui.add(
            egui::Label::new(egui::RichText::new(&shelf.title).size(12.0).weak())
                .extend()
                .sense(Sense::hover()),
        );
        if let Some(carried) = heading.dnd_release_payload::<Carried>() {
            order::put(cx.documents, &carried.0, shelf.set, None);
        }
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            for (place, name) in shelf.stages.iter().enumerate() {
                let card = card(ui, cx, name);
                if name == cx.map && *name != self.scrolled_to {
                    self.scrolled_to.clone_from(name);
                    card.scroll_to_me(None);
                }
                card.dnd_set_drag_payload(Carried(name.clone()));
                if card.clicked() {
                    cx.open_map(name);
                }
                if card.double_clicked() {
                    self.to_play = Some(name.clone());
                }
                let Some(carried) = card.dnd_hover_payload::<Carried>() else { continue };
                let is_after = ui
                    .input(|input| input.pointer.latest_pos())
                    .is_some_and(|at| at.x > card.rect.center().x);
                let x = if is_after { card.rect.right() + 2.0 } else { card.rect.left() - 2.0 };
                ui.painter().vline(x, card.rect.y_range(), (2.0, widgets::accent(ui)));
                let before = shelf.stages.get(place + usize::from(is_after));
                if card.dnd_release_payload::<Carried>().is_some() && before != Some(&carried.0) {
                    order::put(cx.documents, &carried.0, shelf.set, before.map(String::as_str));
                }
            }
            ui.add_space(10.0);
        });
    }
}

/// Adds a stage after the one at `place`, named by the first free number, or deletes that one.
fn change(cx: &mut Cx, action: MapAction, shelf: &Shelf, place: usize) {
    let is_free =
        |name: &String| cx.documents.parsed().paths().all(|path| Stage::name(path) != Some(name));
    let name = (1..).map(|number: u32| format!("{number:02}")).find(is_free).unwrap_or_default();
    let next = shelf.stages.get(place + 1).map(String::as_str);
    cx.documents.as_one_step(&format!("{} stage", action.label()), |documents| {
        change_maps::<LanderTools>(documents, action, cx.map, &name);
        if action == MapAction::New {
            order::put(documents, &name, shelf.set, next);
        }
    });
    if action != MapAction::Delete {
        return cx.open_map(name);
    }
    cx.play.stop();
    if let Some(neighbour) = next.or(place.checked_sub(1).map(|place| shelf.stages[place].as_str()))
    {
        cx.open_map(neighbour);
    }
}

fn card(ui: &mut Ui, cx: &Cx, name: &str) -> Response {
    let card = ui.add(
        Button::new("").selected(name == cx.map).min_size(CARD).sense(Sense::CLICK | Sense::DRAG),
    );
    let (stage, picture) = (
        cx.documents.get::<Stage>(name),
        card.rect.shrink(4.0).with_max_y(card.rect.bottom() - 31.0),
    );
    let painter = ui.painter_at(card.rect.shrink(2.0));
    painter.rect_filled(picture, 2, theme::NIGHT);
    if let Some((stage, data)) = stage.as_ref().zip(cx.data) {
        thumbnail(&painter, picture, stage, &data.tuning.arena);
    }
    let fault = cx.problems.iter().find(|problem| Stage::name(&problem.file) == Some(name));
    let color = fault.map_or(theme::TEXT, |problem| widgets::severity(ui, problem.severity).1);
    let title = stage.as_ref().map_or(name, |stage| &stage.title);
    let mut caption =
        LayoutJob::simple(title.into(), FontId::proportional(10.0), color, picture.width());
    caption.wrap.max_rows = 2;
    caption.halign = Align::Center;
    painter.galley(picture.center_bottom() + vec2(0.0, 3.0), painter.layout_job(caption), color);
    card.accessible_name(format!("Stage {name}")).on_hover_text(format!("{title} ({name}.toml)"))
}

fn thumbnail(painter: &egui::Painter, rect: Rect, stage: &Stage, arena: &Arena) {
    let at = |[x, y]: [f64; 2]| {
        rect.clamp(
            rect.lerp_inside(vec2((x / arena.width_px) as f32, (y / arena.height_px) as f32)),
        )
    };
    let edge = (1.5, theme::color(stage.ground_color));
    for wind in &stage.winds {
        let corners =
            [-0.5, 0.5].map(|side| at([0, 1].map(|it| wind.at_px[it] + side * wind.size_px[it])));
        painter.rect_filled(Rect::from_points(&corners), 0, Color32::from_white_alpha(24));
    }
    for points in [&stage.ground_px, &stage.ceiling_px] {
        let ends = [(0.0, points.first()), (arena.width_px, points.last())];
        let [left, right] = ends.map(|(x, point)| point.map(|&[_, y]| [x, y]));
        let line = left.into_iter().chain(points.iter().copied()).chain(right);
        painter.add(Shape::line(line.map(at).collect(), edge));
    }
    for Rock { at_px: [x, y], corners_px, .. } in &stage.rocks {
        let corners = corners_px.iter().map(|corner| at([x + corner[0], y + corner[1]]));
        painter.add(Shape::closed_line(corners.collect(), edge));
    }
    for can in &stage.cans {
        painter.circle_filled(at(can.at_px), 1.6, theme::GOOD);
    }
    for rival in &stage.rivals {
        painter.circle_filled(at(rival.start_px), 2.2, theme::ERROR);
    }
    painter.circle_filled(at(stage.start_px), 2.6, Color32::WHITE);
}
