//! The palette of models, each with its picture.

use std::collections::BTreeSet;

use egui::{
    Align2, Button, Color32, FontId, Painter, Rect, Shape, Stroke, Ui,
    text::{LayoutJob, TextWrapping},
    vec2,
};
use glam::Vec3;
use nightjar_app::theme;
use nightjar_core::Files;
use nightjar_scene::AssetPath;

use super::{
    picture_view::{LIGHT, to_view},
    thumbnails::Thumbnails,
};
use crate::{
    viewport3d::{EditableMap, map::Placeable, shape::ModelShape, wire},
    widgets,
};

const TILE_WIDTH: f32 = 46.0;
const TILE_HEIGHT: f32 = 54.0;
const NAME_HEIGHT: f32 = 13.0;

/// What Place and Scatter put down. It is kept by name, since models come and go.
#[derive(Default)]
pub(crate) struct Palette {
    list: &'static str,
    name: String,
    /// The model files that it has held.
    known: Option<BTreeSet<AssetPath>>,
    /// The choice that was last scrolled into view.
    shown_name: String,
    thumbnails: Thumbnails,
}

/// All that can be put down with no tool of its own.
fn entries(map: &EditableMap) -> impl Iterator<Item = (Placeable, &ModelShape)> {
    map.lists.iter().filter(|list| list.layout.keys.tool.is_none() && !list.is_blocks()).flat_map(
        |list| {
            let models = (0..list.models.len()).map(Some).chain(list.is_markers().then_some(None));
            models.map(move |model| {
                (Placeable { list: list.layout.keys.key, model }, list.shape(model))
            })
        },
    )
}

impl Palette {
    /// What has been chosen or, if that has gone, the first.
    pub(crate) fn chosen(&self, map: &EditableMap) -> Option<Placeable> {
        let chosen =
            entries(map).find(|(it, shape)| it.list == self.list && shape.name == self.name);
        chosen.or_else(|| entries(map).next()).map(|(placeable, _)| placeable)
    }

    /// Chooses a model whose file has just come into the project.
    pub(crate) fn choose_newcomer(&mut self, map: &EditableMap) {
        let had_any = self.known.is_some();
        let known = self.known.get_or_insert_default();
        for (placeable, shape) in entries(map) {
            if shape.file.as_ref().is_some_and(|file| known.insert(file.path)) && had_any {
                self.list = placeable.list;
                self.name.clone_from(&shape.name);
            }
        }
    }

    /// Chooses the model of `game` whose file is at `path` in the project.
    pub(crate) fn choose_file(&mut self, map: &EditableMap, game: &str, path: &str) {
        let shows_it = |shape: &ModelShape| {
            shape.file.as_ref().and_then(|file| file.path.in_project(game)).as_deref() == Some(path)
        };
        if let Some((placeable, shape)) = entries(map).find(|(_, shape)| shows_it(shape)) {
            self.list = placeable.list;
            self.name.clone_from(&shape.name);
        }
    }

    /// `files` are the project's, and `game` the one whose models these are.
    pub(crate) fn show(
        &mut self,
        ui: &mut Ui,
        map: &EditableMap,
        files: &Files,
        game: &'static str,
    ) {
        // The game's own word for a model is the key that names one.
        let has_models = entries(map).any(|(placeable, _)| placeable.model.is_some());
        let word = map.lists.iter().find_map(|list| list.layout.keys.model);
        let word = word.unwrap_or(if has_models { "model" } else { "marker" });
        widgets::section(ui, &format!("{word}s"));
        let Some(chosen) = self.chosen(map) else {
            return widgets::note(ui, format!("There are no {word}s. Add one in the inspector."));
        };
        let columns = ((ui.available_width() / TILE_WIDTH) as usize).max(1);
        widgets::tiles(ui, columns, TILE_HEIGHT, entries(map), |ui, size, (placeable, shape)| {
            let name = widgets::in_words(&shape.name);
            let tile = ui.add_sized(size, Button::new("").selected(placeable == chosen));
            if placeable == chosen && self.shown_name != self.name {
                self.shown_name.clone_from(&self.name);
                tile.scroll_to_me(None);
            }
            if ui.is_rect_visible(tile.rect) {
                let painter = ui.painter_at(tile.rect);
                let room = tile.rect.with_max_y(tile.rect.max.y - NAME_HEIGHT);
                match shape.file.as_ref().and_then(|file| self.thumbnails.get(file.path)) {
                    Some(texture) => {
                        let square = Rect::from_center_size(
                            room.center(),
                            egui::Vec2::splat(room.size().min_elem() - 4.0),
                        );
                        egui::Image::from_texture(texture).paint_at(ui, square);
                    }
                    None => picture(&painter, room.shrink(4.0), shape),
                }
                let mut label = LayoutJob::simple_singleline(
                    name.clone(),
                    FontId::proportional(10.5),
                    theme::TEXT,
                );
                label.wrap = TextWrapping::truncate_at_width(tile.rect.width());
                let label = painter.layout_job(label);
                let foot = tile.rect.center_bottom() - vec2(0.0, 2.0);
                painter.galley(
                    Align2::CENTER_BOTTOM.anchor_size(foot, label.size()).min,
                    label,
                    theme::TEXT,
                );
            }
            let Vec3 { x, y, z } = shape.hull.size_m;
            let tip = format!("{name}: {x:.1} m wide, {y:.1} m high, {z:.1} m deep");
            if tile.accessible_name(format!("{name} {word}")).on_hover_text(tip).clicked() {
                self.list = placeable.list;
                self.name.clone_from(&shape.name);
            }
        });
        self.thumbnails.update(ui, files, game);
    }
}

/// Paints the parts from the lowest and furthest on. Each is convex, so its front faces never overlap.
fn picture(painter: &Painter, rect: Rect, shape: &ModelShape) {
    let to_view = to_view();
    let mut parts: Vec<_> = shape.parts.iter().collect();
    parts.sort_by(|a, b| (to_view * a.0.center).z.total_cmp(&(to_view * b.0.center).z));
    let mut faces = Vec::new();
    for (solid, _) in parts {
        for face in wire::faces(solid) {
            let face: Vec<Vec3> = face.into_iter().map(|corner| to_view * corner).collect();
            let normal = (face[1] - face[0]).cross(face[2] - face[0]).normalize_or_zero();
            if normal.z > 0.05 {
                let light = if solid.glow > 0.0 { 1.0 } else { 0.55 + 0.45 * normal.dot(LIGHT) };
                let color = theme::color(solid.color).lerp_to_gamma(Color32::WHITE, 0.25);
                let outline: Vec<_> =
                    face.iter().map(|corner| egui::pos2(corner.x, -corner.y)).collect();
                faces.push((outline, Color32::BLACK.lerp_to_gamma(color, light)));
            }
        }
    }
    let all = Rect::from_points(
        &faces.iter().flat_map(|(outline, _)| outline.clone()).collect::<Vec<_>>(),
    );
    let zoom = (rect.size() / all.size()).min_elem();
    for (outline, color) in faces.into_iter().filter(|_| zoom.is_normal()) {
        let outline: Vec<_> = outline
            .into_iter()
            .map(|corner| rect.center() + (corner - all.center()) * zoom)
            .collect();
        // egui's own soft edges grow spikes on thin faces, so the fill is hard and lines soften it.
        let mut mesh = egui::Mesh::default();
        outline.iter().for_each(|&corner| mesh.colored_vertex(corner, color));
        (2..outline.len() as u32).for_each(|corner| mesh.add_triangle(0, corner - 1, corner));
        painter.add(Shape::mesh(mesh));
        for (&from, &to) in outline.iter().zip(outline.iter().cycle().skip(1)) {
            painter.line_segment([from, to], Stroke::new(0.8, color));
        }
    }
}
