//! What the Block tool builds, and of what.

use egui::{Button, DragValue, Ui};
use nightjar_core::Color;
use nightjar_scene::{Material, ObjectRef, Part, Primitive};

use super::{blocks_of, replace};
use crate::{EditContext, viewport3d::EditableMap, widgets};

const MATERIALS: [(Material, &str, Color); 6] = [
    (Material::Masonry, "Masonry", Color::hex(0x9297a3)),
    (Material::Planks, "Planks", Color::hex(0xb08552)),
    (Material::Plain, "Plain", Color::hex(0xc9b99b)),
    (Material::Rock, "Rock", Color::hex(0x777b88)),
    (Material::Crate, "Crate", Color::hex(0xb08552)),
    (Material::Foliage, "Foliage", Color::hex(0x2f5d43)),
];
const USUAL_HEIGHTS: [(&str, f64); 3] = [("Floor", 0.25), ("Rail", 1.0), ("Storey", 3.0)];

/// What a drag makes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Shape {
    Box,
    Room,
    Ramp,
    Stair,
    Cylinder,
    Cone,
}

impl Shape {
    const ALL: [Self; 6] =
        [Self::Box, Self::Room, Self::Ramp, Self::Stair, Self::Cylinder, Self::Cone];

    /// Its name, its primitive, and a line on how to make it.
    pub(super) fn about(self) -> (&'static str, Primitive, &'static str) {
        const RISES: &str = "It rises the way that you drag. End on another floor, and it reaches that. Press Shift while you drag for a roof, which rises along its shorter side";
        match self {
            Self::Box => {
                ("Box", Primitive::Box, "Drag along a line for a wall, or over a wall for a ledge")
            }
            Self::Room => (
                "Room",
                Primitive::Box,
                "Four walls, a floor and a ceiling. Drag over its roof for another storey",
            ),
            Self::Ramp => ("Ramp", Primitive::Wedge, RISES),
            Self::Stair => ("Stair", Primitive::Stair, RISES),
            Self::Cylinder => ("Cylinder", Primitive::Cylinder, "A pillar or a round tower"),
            Self::Cone => ("Cone", Primitive::Cone, "A tower's roof"),
        }
    }

    pub(super) fn rises(self) -> bool {
        matches!(self, Self::Ramp | Self::Stair)
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Options {
    pub(super) shape: Shape,
    pub(super) height_m: f64,
    /// Whether a ramp or stair cuts through the floor that it comes up to.
    pub(super) opens_floor: bool,
    finish: Material,
    color: Color,
}

impl Default for Options {
    fn default() -> Self {
        let (finish, _, color) = MATERIALS[0];
        Self { shape: Shape::Box, height_m: 3.0, opens_floor: true, finish, color }
    }
}

impl Options {
    /// A block of this kind that faces along `yaw_deg`, and has yet to be given its size.
    pub(super) fn block(&self, yaw_deg: f64) -> Part {
        Part {
            shape: self.shape.about().1,
            size_m: [1.0; 3],
            at_m: [0.0; 3],
            turn_deg: [0.0, yaw_deg, 0.0],
            color: self.color,
            finish: self.finish,
            glow: 0.0,
            trim: false,
        }
    }

    /// A material that is picked goes onto the `selected` blocks too.
    pub(crate) fn show(
        &mut self,
        ui: &mut Ui,
        cx: &mut EditContext<'_>,
        map: &EditableMap,
        selected: &[ObjectRef],
    ) {
        widgets::section(ui, "Shape");
        widgets::tiles(ui, 3, 22.0, Shape::ALL, |ui, size, shape| {
            let (name, _, help) = shape.about();
            let button = ui.add_sized(size, Button::new(name).selected(shape == self.shape));
            if button.accessible_name(format!("{name} shape")).on_hover_text(help).clicked() {
                self.shape = shape;
                // A material that is picked next is for the new shape.
                cx.selection.clear();
            }
        });
        let heights = USUAL_HEIGHTS.map(Some).into_iter().chain([None]);
        widgets::tiles(ui, 4, 22.0, heights, |ui, size, usual| self.height(ui, size, usual));

        widgets::section(ui, "Material");
        let mut is_picked = false;
        widgets::tiles(ui, 3, 22.0, MATERIALS, |ui, size, (finish, name, color)| {
            let button = ui.add_sized(size, Button::new(name).selected(finish == self.finish));
            if button
                .accessible_name(format!("{name} material"))
                .on_hover_text("For the selected blocks and the next")
                .clicked()
            {
                self.finish = finish;
                self.color = color;
                is_picked = true;
            }
        });
        let is_tinted = ui.horizontal(|ui| {
            ui.label("Colour");
            let [rgb @ .., _] = &mut self.color.0;
            ui.color_edit_button_srgb(rgb).accessible_name("Block colour").changed()
        });
        if self.shape.rises() {
            let help = "Cut a hole in the floor that it comes up through";
            ui.checkbox(&mut self.opens_floor, "Open the floor above").on_hover_text(help);
        }
        if is_picked || is_tinted.inner {
            let changed = |(object, block): (_, Part)| {
                let finish = if is_picked { self.finish } else { block.finish };
                (object, Part { finish, color: self.color, ..block })
            };
            replace(
                cx.documents,
                map,
                "Change material",
                blocks_of(map, selected).into_iter().map(changed),
            );
        }
    }

    fn height(&mut self, ui: &mut Ui, size: egui::Vec2, usual: Option<(&str, f64)>) {
        let Some((name, height_m)) = usual else {
            let field =
                DragValue::new(&mut self.height_m).range(0.05..=100.0).speed(0.05).max_decimals(2);
            let field = ui
                .add_sized(size, widgets::number_field(field.suffix(" m")))
                .accessible_name("Block height");
            field.on_hover_text("The height of the next block");
            return;
        };
        let button = ui.add_sized(size, Button::new(name).selected(self.height_m == height_m));
        if button
            .accessible_name(format!("{name} height"))
            .on_hover_text(format!("{height_m} m high"))
            .clicked()
        {
            self.height_m = height_m;
        }
    }
}
