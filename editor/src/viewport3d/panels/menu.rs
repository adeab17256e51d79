//! The menu that a right click opens.

use std::sync::Arc;

use egui::{
    DragValue, Grid, RichText, Ui,
    containers::menu::{MenuConfig, SubMenuButton},
};
use glam::DVec3;
use nightjar_scene::ObjectRef;

use super::{menu_line::menu_line, selection};
use crate::{
    EditContext,
    action::Action,
    kit::keys::FIXED_HEIGHT,
    tidy,
    viewport3d::{
        EditableMap, HiddenAndLocked,
        arrange::{self, Arrangement, Edge},
        settle::Settle,
        transform::{self, AXIS_COLORS},
    },
    widgets,
};

const AXES: [&str; 3] = ["X", "Y", "Z"];

/// Whether the menu is open, and what is typed in it.
#[derive(Debug, Default)]
pub(crate) struct Menu {
    pub is_open: bool,
    is_opening: bool,
    copies: u32,
    step_m: DVec3,
}

impl Menu {
    pub(crate) fn take_opening(&mut self) -> bool {
        std::mem::take(&mut self.is_opening)
    }

    /// Has it open for `objects`. A row starts as three more of them, each beside the last.
    pub(crate) fn open(&mut self, map: &EditableMap, objects: &[ObjectRef]) {
        self.is_opening = true;
        self.copies = if self.copies == 0 { 3 } else { self.copies };
        self.step_m = DVec3::X * tidy((2.0 * map.bounds(objects).half().x).into());
    }

    pub(crate) fn show(
        &mut self,
        ui: &mut Ui,
        cx: &mut EditContext<'_>,
        map: &Arc<EditableMap>,
        flags: &mut HiddenAndLocked,
        settle: &mut Settle,
    ) {
        let objects = transform::movable(map, cx, flags);
        ui.add_enabled_ui(!objects.is_empty(), |ui| {
            if let Some(arrangement) = self.arrangements(ui, cx, map, &objects) {
                arrangement.apply(cx, map, &objects);
            }
            ui.separator();
            let has_blocks = objects.iter().any(|object| map.list(object.list).is_blocks());
            if has_blocks
                && menu_line(
                    ui,
                    "Select what is joined",
                    "",
                    "Add every block that is joined to these",
                )
            {
                let joined = arrange::joined(map, &objects, |object| flags.is_free(object));
                cx.selection.set(joined.into_iter().map(|object| map.path(object)));
            }
            if menu_line(ui, "Duplicate", "Ctrl+D", "Add a copy of the selection") {
                cx.act(Action::Duplicate);
            }
            if menu_line(ui, "Delete", "Delete", "Remove the selection") {
                cx.act(Action::Delete);
            }
        });
        ui.separator();
        selection::menu_lines(ui, cx, map, flags, settle);
    }

    fn arrangements(
        &mut self,
        ui: &mut Ui,
        cx: &EditContext<'_>,
        map: &EditableMap,
        objects: &[ObjectRef],
    ) -> Option<Arrangement> {
        let mut picked = None;
        submenu(ui, "Mirror", |ui| {
            for axis in [0, 2] {
                let (name, help) = (
                    format!("Flip along {}", AXES[axis]),
                    "Turn the selection over where it stands",
                );
                picked = picked
                    .or(menu_line(ui, &name, "", help).then_some(Arrangement::Mirror { axis }));
            }
            for axis in [0, 2] {
                let (name, help) = (
                    format!("Copy across {} = 0", AXES[axis]),
                    "Add its mirror image, for a fair map",
                );
                picked = picked
                    .or(menu_line(ui, &name, "", help).then_some(Arrangement::MirrorCopy { axis }));
            }
        });
        ui.add_enabled_ui(objects.len() > 1, |ui| submenu(ui, "Align", |ui| picked = align(ui)));
        ui.add_enabled_ui(objects.len() > 2, |ui| {
            submenu(ui, "Distribute", |ui| {
                for (axis, name) in AXES.into_iter().enumerate() {
                    let is_clicked = menu_line(
                        ui,
                        &format!("Along {name}"),
                        "",
                        "Space them evenly between the outermost two",
                    );
                    picked = picked.or(is_clicked.then_some(Arrangement::Distribute { axis }));
                }
            })
        });
        let stays_open =
            MenuConfig::new().close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside);
        let (repeat, _) =
            SubMenuButton::new("Repeat").config(stays_open).ui(ui, |ui| picked = self.repeat(ui));
        repeat.accessible_name("Repeat");

        let can_choose = |object: &&ObjectRef| map.list(object.list).layout.has(FIXED_HEIGHT);
        if let Some(&object) = objects.iter().rfind(can_choose) {
            let mut is_fixed = map.is_fixed(cx.documents, object);
            let help =
                "Keep its height in the world when the ground under it is raised or dug away";
            if ui.checkbox(&mut is_fixed, "Fixed height").on_hover_text(help).clicked() {
                picked = Some(Arrangement::Fix(is_fixed));
            }
        }
        picked
    }

    fn repeat(&mut self, ui: &mut Ui) -> Option<Arrangement> {
        Grid::new("repeat").show(ui, |ui| {
            // A menu's own style leaves fields without their frames.
            ui.reset_style();
            ui.label("Copies");
            ui.add(widgets::number_field(
                DragValue::new(&mut self.copies).range(1..=200).speed(0.1),
            ))
            .accessible_name("Copies to add");
            ui.end_row();
            ui.label("Step");
            ui.horizontal(|ui| {
                for (axis, name) in AXES.into_iter().enumerate() {
                    ui.colored_label(AXIS_COLORS[axis], name);
                    let field =
                        DragValue::new(&mut self.step_m[axis]).range(-1000.0..=1000.0).speed(0.05);
                    ui.add(widgets::number_field(field.max_decimals(3).suffix(" m")))
                        .accessible_name(format!("Step along {name}"));
                }
            });
            ui.end_row();
        });
        let Self { copies, step_m, .. } = *self;
        let row =
            menu_line(ui, "Repeat in a row", "", "Add the copies, each one step from the last");
        let ring = menu_line(
            ui,
            "Repeat round the middle",
            "",
            "Add the copies at even angles round x = 0, z = 0",
        );
        if row || ring {
            egui::Popup::close_all(ui.ctx());
        }
        row.then_some(Arrangement::Row { copies, step_m })
            .or(ring.then_some(Arrangement::Ring { copies }))
    }
}

fn submenu(ui: &mut Ui, name: &str, lines: impl FnOnce(&mut Ui)) {
    ui.menu_button(name, lines).response.accessible_name(name);
}

fn align(ui: &mut Ui) -> Option<Arrangement> {
    let mut picked = None;
    Grid::new("align").min_col_width(12.0).show(ui, |ui| {
        for (axis, name) in AXES.into_iter().enumerate() {
            ui.label(RichText::new(name).color(AXIS_COLORS[axis]));
            let words = if axis == 1 {
                ["Bottom", "Middle", "Top"]
            } else {
                ["Lowest", "Middle", "Highest"]
            };
            for (edge, word) in [Edge::Low, Edge::Middle, Edge::High].into_iter().zip(words) {
                if ui
                    .button(word)
                    .accessible_name(format!("Align {name} {}", word.to_lowercase()))
                    .clicked()
                {
                    picked = Some(Arrangement::Align { axis, edge });
                }
            }
            ui.end_row();
        }
    });
    picked
}
