//! The interface for making, opening and breaking apart props.

mod convert;
mod edits;
pub(super) mod loose;

use egui::{Align2, Area, Button, Id, Key, Modal, Response, TextEdit, Ui, vec2};
use glam::DVec3;

use nightjar_editor::{
    EditContext,
    viewport3d::{PLACE, SELECT, Viewport3d, menu_line},
    widgets::{self, plate},
};
use nightjar_paintball_rules::data::{Map, Models, Props};
use nightjar_render::PointLight;
use nightjar_scene::{ModelInstance, ObjectRef};

use self::edits::{break_apart, make, open, opened};
use crate::tools::{Cx, all_props};

const MAX_NAME_CHARS: usize = 40;

/// The name that is being typed for a new prop.
#[derive(Debug, Default)]
pub(crate) struct PropEditor {
    naming: Option<String>,
}

#[derive(Clone, Copy)]
enum Command {
    Make,
    Open(ObjectRef),
    BreakApart,
    Close,
}

impl PropEditor {
    /// The viewport's menu with the lines for props, and the double click that opens one.
    pub(crate) fn menu(&mut self, response: &Response, cx: &mut Cx<'_>, viewport: &mut Viewport3d) {
        let is_open = viewport.opened_model(cx.documents).is_some();
        let selected = viewport.movable(&cx.editing());
        let props: Vec<_> = selected.iter().copied().filter(|it| it.list == Map::OBJECTS).collect();
        let alone = props.first().copied().filter(|_| selected.len() == 1);
        let mut picked =
            alone.filter(|_| cx.tool == SELECT && response.double_clicked()).map(Command::Open);
        let has_parts = selected.iter().any(|it| [Map::OBJECTS, Map::BLOCKS].contains(&it.list));
        let lines = [
            (
                has_parts.then_some(Command::Make),
                "Make a prop…",
                "",
                "Turn the selection into a prop that can be placed again",
            ),
            (
                alone.map(Command::Open),
                "Open the prop",
                "Double-click",
                "Edit its parts and lights. All its copies follow",
            ),
            (
                props.first().map(|_| Command::BreakApart),
                "Break apart",
                "",
                "Replace this copy by its blocks and lights",
            ),
            (is_open.then_some(Command::Close), "Close the prop", "Esc", "Go back to the map"),
        ];
        viewport.menu(response, &mut cx.editing(), &mut |ui| {
            for (command, name, keys, help) in lines.into_iter().filter(|line| line.0.is_some()) {
                picked = picked.or(command.filter(|_| menu_line(ui, name, keys, help)));
            }
            if lines.iter().any(|line| line.0.is_some()) {
                ui.separator();
            }
        });
        match picked {
            None => {}
            Some(Command::Make) => {
                self.naming = all_props(cx.documents.parsed(), Map::OBJECTS)
                    .map(|(props, _)| free_name(&props))
            }
            Some(Command::Open(copy)) => {
                let name = cx
                    .documents
                    .get::<Map>(cx.map)
                    .and_then(|map| Some(map.objects.get(copy.index)?.prop.clone()));
                open(&mut cx.editing(), viewport, &name.unwrap_or_default(), Some(copy));
            }
            Some(Command::BreakApart) => break_apart(&mut cx.editing(), viewport, &props),
            Some(Command::Close) => viewport.close_model(&mut cx.editing()),
        }
    }

    /// A button under the palette, which opens a prop that need not be on the map.
    pub(crate) fn offer_to_open(ui: &mut Ui, cx: &mut Cx<'_>, viewport: &mut Viewport3d) {
        let is_placing = cx.tool == PLACE && viewport.opened_model(cx.documents).is_none();
        let Some(name) = viewport.chosen_model().filter(|_| is_placing).map(str::to_owned) else {
            return;
        };
        let button = Button::new(format!("Open {}", widgets::shortened(&name, 20)));
        let button = ui
            .add_sized([ui.available_width(), 22.0], button)
            .accessible_name("Open the chosen prop");
        if button.on_hover_text("Edit its parts and lights. All its copies follow").clicked() {
            open(&mut cx.editing(), viewport, &name, None);
            cx.pick_tool(SELECT);
        }
    }

    /// The dialog that asks for a new prop's name.
    pub(crate) fn ask_name(&mut self, ui: &Ui, cx: &mut Cx<'_>, viewport: &Viewport3d) {
        let Some(name) = &mut self.naming else { return };
        let Some((props, _)) = all_props(cx.documents.parsed(), Map::OBJECTS) else { return };
        let shown =
            Modal::new(Id::unique("prop's name")).frame(widgets::dialog(ui)).show(ui, |ui| {
                ui.set_width(320.0);
                ui.heading("Make a prop");
                widgets::note(ui, "It joins the palette, and a copy takes the selection's place.");
                ui.add_space(6.0);
                let field = TextEdit::singleline(name)
                    .char_limit(MAX_NAME_CHARS)
                    .desired_width(f32::INFINITY);
                let mut field = field.show(ui);
                if !field.response.has_focus() && !field.response.lost_focus() {
                    field.response.request_focus();
                    field
                        .state
                        .cursor
                        .set_char_range(Some(egui::text::CCursorRange::select_all(&field.galley)));
                    field.state.store(ui.ctx(), field.response.id);
                }
                field.response.response.accessible_name("The prop's name");
                let is_taken = props.get(name.trim()).is_some();
                ui.colored_label(
                    ui.visuals().error_fg_color,
                    if is_taken { "Another prop has that name." } else { "" },
                );
                let is_good = !is_taken && !name.trim().is_empty();
                widgets::dialog_buttons(ui, |ui| {
                    let is_clicked = widgets::primary_button(ui, is_good, "Make").clicked();
                    if ui.button("Cancel").clicked() {
                        ui.close();
                    }
                    is_clicked || (is_good && ui.input(|input| input.key_pressed(Key::Enter)))
                })
            });
        if shown.inner {
            make(&mut cx.editing(), viewport, name.trim());
        }
        if shown.inner || shown.should_close() {
            self.naming = None;
        }
    }

    /// Says which prop is open, and offers the way back.
    pub(crate) fn banner(ui: &Ui, cx: &mut Cx<'_>, viewport: &mut Viewport3d) {
        let Some(prop) = opened(&cx.editing(), viewport) else { return };
        let map = cx.documents.get::<Map>(cx.map);
        let copies =
            map.iter().flat_map(|map| &map.objects).filter(|it| it.prop == prop.name).count();
        let copies = if copies == 1 { "1 copy".to_owned() } else { format!("{copies} copies") };
        ui.painter().rect_stroke(
            ui.max_rect(),
            0,
            (2.0, ui.visuals().warn_fg_color),
            egui::StrokeKind::Inside,
        );
        let at = ui.max_rect().center_bottom() - vec2(0.0, 48.0);
        Area::new(Id::unique("open prop")).pivot(Align2::CENTER_BOTTOM).fixed_pos(at).show(
            ui,
            |ui| {
                plate().inner_margin(6).show(ui, |ui| {
                    ui.horizontal(|ui| {
                        ui.label(format!("Editing the prop {}: {copies} on this map", prop.name));
                        if widgets::primary_button(ui, true, "Done")
                            .on_hover_text("Go back to the map (Esc)")
                            .clicked()
                        {
                            viewport.close_model(&mut cx.editing());
                        }
                    });
                });
            },
        );
    }

    /// The model of the open prop, where it is shown.
    pub(crate) fn model(cx: &EditContext<'_>, viewport: &Viewport3d) -> Option<ModelInstance> {
        let (prop, (_, frame)) = opened(cx, viewport).zip(viewport.opened_model(cx.documents))?;
        Some(Models::of(cx.documents.parsed()).instance(&prop)?.placed(&frame))
    }

    /// The lights of the open prop, where it is shown.
    pub(crate) fn lights(cx: &EditContext<'_>, viewport: &Viewport3d) -> Vec<PointLight> {
        let Some((prop, (_, frame))) =
            opened(cx, viewport).zip(viewport.opened_model(cx.documents))
        else {
            return Vec::new();
        };
        let lights = prop.all_lights().map(|light| PointLight {
            position: frame.world_from_model(DVec3::from(light.at_m).as_vec3()),
            color: light.color,
            intensity: light.intensity as f32,
            range_m: light.range_m as f32,
        });
        lights.collect()
    }
}

fn free_name(props: &Props) -> String {
    (1..)
        .map(|number| format!("prop_{number}"))
        .find(|name| props.get(name).is_none())
        .unwrap_or_default()
}
