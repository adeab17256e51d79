//! What the Block tool builds, and of what.

use egui::{Button, ComboBox, DragValue, Ui};
use nightjar_core::Color;
use nightjar_scene::{AssetPath, Material, ObjectRef, Part, Primitive, TextureFile};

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
    texture: Option<AssetPath>,
}

impl Default for Options {
    fn default() -> Self {
        let (finish, _, color) = MATERIALS[0];
        Self { shape: Shape::Box, height_m: 3.0, opens_floor: true, finish, color, texture: None }
    }
}

impl Options {
    /// A block of this kind that faces along `yaw_deg`, and has yet to be given its size.
    pub(super) fn block(&self, yaw_deg: f64) -> Part {
        let plain = Part::new(self.shape.about().1, [1.0; 3], [0.0; 3], self.color);
        Part { turn_deg: [0.0, yaw_deg, 0.0], finish: self.finish, texture: self.texture, ..plain }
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
            let button = ui.add_sized(
                size,
                Button::new(name).selected(finish == self.finish && self.texture.is_none()),
            );
            if button
                .accessible_name(format!("{name} material"))
                .on_hover_text("For the selected blocks and the next")
                .clicked()
            {
                self.finish = finish;
                self.color = color;
                self.texture = None;
                is_picked = true;
            }
        });
        is_picked |= self.pick_texture(ui, cx);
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
                let (finish, texture) = if is_picked {
                    (self.finish, self.texture)
                } else {
                    (block.finish, block.texture)
                };
                (object, Part { finish, texture, color: self.color, ..block })
            };
            replace(
                cx.documents,
                map,
                "Change material",
                blocks_of(map, selected).into_iter().map(changed),
            );
        }
    }

    /// Offers the project's textures, if it has any. Returns whether one was picked.
    fn pick_texture(&mut self, ui: &mut Ui, cx: &EditContext<'_>) -> bool {
        let paths = cx.documents.parsed().imported::<TextureFile>();
        if paths.is_empty() {
            return false;
        }
        let label = |path: &str| widgets::name_in_words(widgets::file_stem(path));
        let shown = self.texture.map_or_else(|| "Texture…".to_owned(), |path| label(path.as_str()));
        let list = |ui: &mut Ui| {
            let line = |path: &&String| {
                let is_chosen = self.texture.is_some_and(|it| it.as_str() == *path);
                ui.selectable_label(is_chosen, label(path)).on_hover_text(*path).clicked()
            };
            paths.keys().filter(line).last().map(|path| AssetPath::new(path))
        };
        let combo = ComboBox::from_id_salt("block texture")
            .selected_text(shown)
            .width(ui.available_width())
            .truncate();
        let shown = combo.show_ui(ui, list);
        shown
            .response
            .accessible_name("Block texture")
            .on_hover_text("An image from the game's textures folder");
        let Some(picked) = shown.inner.flatten() else { return false };
        self.texture = Some(picked);
        self.color = Color::WHITE;
        true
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
