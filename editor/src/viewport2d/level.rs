//! The 2D kit: tools for a game that only says which of its lists hold objects.

use std::marker::PhantomData;

use egui::{Color32, CursorIcon, Rect, Response, StrokeKind, Ui};
use glam::DVec2;
use nightjar_app::View;
use nightjar_core::{DataFile, FieldPath, field};
use nightjar_render::Camera;
use schemars::JsonSchema;
use serde_json::Value;

use super::{Handle, Move, Outline, Viewport2d};
use crate::{
    Context, Documents, EditContext, GhostOptions, MapChange, ObjectList, Tool, ToolState, Tools,
    ValuePath,
    kit::{self, ListLayout, MapFiles, Pose},
    widgets,
};

/// What [`Tools2d`] needs to know of a game. Its view draws with
/// [`Frame::draw_canvas`](nightjar_app::Frame::draw_canvas), so that the editor can pan and zoom.
pub trait Level2d: 'static {
    /// The game.
    type View: View;
    /// The file that holds the objects.
    type Map: DataFile + JsonSchema;

    /// Its lists of objects.
    const LISTS: &'static [ObjectList];
    /// What drags snap to, and what an arrow key moves by. Make it whole if positions are.
    const GRID: f64 = 0.5;
    /// As [`Tools::GHOST`].
    const GHOST: GhostOptions<<Self::View as View>::Rules> = GhostOptions::DEFAULT;

    /// The least and the greatest corner of a map.
    fn extent(map: &Self::Map) -> [DVec2; 2];

    /// The form by which an item of `list` is picked.
    fn outline(_map: &Self::Map, _list: &str, _index: usize) -> Outline {
        Outline::Point
    }
}

/// Picking, box selection, dragging, snapping and placing, for the game that `L` describes.
pub struct Tools2d<L> {
    viewport: Viewport2d,
    /// The index of the list that the Place tool adds to.
    chosen: usize,
    /// The objects that are being moved, as they were when that began.
    moving: Vec<(usize, FieldPath, Value)>,
    level: PhantomData<L>,
}

impl<L> Default for Tools2d<L> {
    fn default() -> Self {
        Self { viewport: Viewport2d::default(), chosen: 0, moving: Vec::new(), level: PhantomData }
    }
}

impl<L: Level2d> Tools2d<L> {
    /// The viewport's camera.
    pub fn viewport2d(&self) -> &Viewport2d {
        &self.viewport
    }

    fn handles(documents: &Documents, map: &L::Map, lists: &Lists) -> Vec<Handle> {
        lists.handles(documents, &|list, index| L::outline(map, list, index))
    }
}

impl<L: Level2d> Tools for Tools2d<L> {
    type View = L::View;

    const TOOLS: &'static [Tool] = &[Tool::SELECT, Tool::PLACE];
    const MAP_FILES: &'static [&'static str] = MapFiles::<L::Map>::PATTERNS;
    const GHOST: GhostOptions<<L::View as View>::Rules> = L::GHOST;

    fn check() -> Result<(), String> {
        ObjectList::check::<L::Map>(L::LISTS)
    }

    fn can_change_maps(documents: &Documents) -> bool {
        kit::has_a_map::<L::Map>(documents)
    }

    fn only_map_file() -> Option<&'static str> {
        Self::MAP_FILES.is_empty().then_some(L::Map::PATH)
    }

    fn change_map(documents: &mut Documents, change: MapChange<'_>) {
        change.apply_plainly::<L::Map>(documents, L::LISTS);
    }

    fn save_state(&self, state: &mut ToolState) {
        self.viewport.save_state(state);
    }

    fn restore_state(&mut self, state: &ToolState) {
        self.viewport.restore_state(state);
    }

    fn viewport(&mut self, ui: &Ui, response: &Response, cx: &mut Context<'_, Self>) {
        let Some(map) = cx.documents.get::<L::Map>(cx.map) else { return };
        let lists = Lists::of::<L>(cx.documents, cx.map);
        let handles = Self::handles(cx.documents, &map, &lists);
        self.viewport.navigate(ui, response, cx, L::extent(&map), &handles);
        if cx.tool == Tool::SELECT {
            match self.viewport.select_and_move(ui, response, cx, &handles, L::GRID) {
                Some(moved) => lists.shift(cx.documents, &moved, &mut self.moving),
                None => self.moving.clear(),
            }
        } else if cx.tool == Tool::PLACE {
            if response.hovered() {
                ui.set_cursor_icon(CursorIcon::Crosshair);
            }
            if let Some(pointer) = response.interact_pointer_pos().filter(|_| response.clicked()) {
                let at = self.viewport.to_world(pointer);
                let at = if cx.snapping { (at / L::GRID).round() * L::GRID } else { at };
                lists.place(&mut cx.editing(), self.chosen, at);
            }
        }
    }

    fn camera(&self, ui: &Ui, cx: &Context<'_, Self>) -> Option<Camera> {
        (!cx.is_playing_tool()).then(|| self.viewport.camera(ui))
    }

    fn overlay(&mut self, ui: &mut Ui, cx: &mut Context<'_, Self>) {
        if cx.is_playing_tool() {
            return;
        }
        let mut handles = Vec::new();
        if let Some(map) = cx.documents.get::<L::Map>(cx.map) {
            let [min, max] = L::extent(&map).map(|corner| self.viewport.to_screen(corner));
            let edge = (1.0, Color32::from_white_alpha(50));
            ui.painter().rect_stroke(Rect::from_two_pos(min, max), 0, edge, StrokeKind::Middle);
            handles = Self::handles(cx.documents, &map, &Lists::of::<L>(cx.documents, cx.map));
        }
        self.viewport.paint(ui, cx, &handles);
    }

    fn sidebar(&mut self, ui: &mut Ui, cx: &mut Context<'_, Self>) {
        if cx.tool == Tool::PLACE {
            widgets::section(ui, "Add");
            for (index, layout) in Lists::of::<L>(cx.documents, cx.map).layouts.iter().enumerate() {
                if widgets::list_row(
                    ui,
                    index == self.chosen,
                    widgets::in_words(&layout.noun()),
                    "",
                )
                .clicked()
                {
                    self.chosen = index;
                }
            }
        }
    }
}

/// The lists of the open map.
struct Lists {
    file: String,
    layouts: Vec<ListLayout>,
}

fn flat(_: DVec2) -> f64 {
    0.0
}

impl Lists {
    fn of<L: Level2d>(documents: &Documents, map: &str) -> Self {
        let file = L::Map::path(map);
        let layout = |list: &ObjectList| Some(ListLayout::new(*list, documents.schema(&file)?));
        Self { layouts: L::LISTS.iter().filter_map(layout).collect(), file }
    }

    fn path(&self, layout: &ListLayout, index: usize) -> ValuePath {
        ValuePath { file: self.file.clone(), field: field![layout.keys.key, index] }
    }

    fn handles(
        &self,
        documents: &Documents,
        outline: &dyn Fn(&str, usize) -> Outline,
    ) -> Vec<Handle> {
        let (tree, mut handles) = (documents.tree(&self.file).unwrap_or_default(), Vec::new());
        for layout in &self.layouts {
            let noun = widgets::in_words(&layout.noun());
            for (index, item) in layout.items(&tree).iter().enumerate() {
                let (at, outline) =
                    (layout.pose(item, &flat).at_m, outline(layout.keys.key, index));
                handles.push(
                    Handle::new(self.path(layout, index), at, outline)
                        .labelled(format!("{noun} {}", index + 1)),
                );
            }
        }
        handles
    }

    /// Moves the selection. `moving` keeps the objects as they were, since a drag gives its whole way.
    fn shift(
        &self,
        documents: &mut Documents,
        moved: &Move,
        moving: &mut Vec<(usize, FieldPath, Value)>,
    ) {
        if moving.is_empty() || !moved.is_drag {
            let tree = documents.tree(&self.file).unwrap_or_default();
            moving.clear();
            for (list, layout) in self.layouts.iter().enumerate() {
                let key = layout.keys.key;
                let selected = moved.selection.indices(&self.file, key).into_iter();
                moving.extend(selected.filter_map(|index| {
                    Some((list, field![key, index], tree[key].get(index)?.clone()))
                }));
            }
        }
        let change = |(list, field, item): &(usize, FieldPath, Value)| {
            let layout = &self.layouts[*list];
            let pose = layout.pose(item, &flat);
            (field.clone(), layout.posed(item, Pose { at_m: pose.at_m + moved.by, ..pose }, &flat))
        };
        let step = format!("Move {}", widgets::count(moving.len(), "object"));
        documents.set_values(&self.file, &step, &moving.iter().map(change).collect::<Vec<_>>());
        if !moved.is_drag {
            moving.clear();
        }
    }

    fn place(&self, cx: &mut EditContext<'_>, list: usize, at: DVec2) {
        let Some(layout) = self.layouts.get(list) else { return };
        let step = format!("Place {}", layout.noun());
        let added = layout.add(cx.documents, (&self.file, &step), None, &[Pose::at(at)], &flat);
        cx.selection.set(added.indices.map(|index| self.path(layout, index)));
        if let Some(refusal) = added.refusal {
            cx.notify(refusal);
        }
    }
}
