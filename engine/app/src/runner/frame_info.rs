//! What a runner keeps for each [`Frame`].

use std::{sync::Arc, sync::Mutex};

use glam::Vec2;
use nightjar_core::{Rules, Words};
use nightjar_render::{AdapterKind, AutoQuality, Overlay3d};

use super::{RunOptions, StateView, next_map::NextMap};
use crate::{Controls, Frame, HudLayout, LiveSettings, View};

/// The part of a [`Frame`] that comes neither from the game nor from the runner's public fields.
pub(super) struct FrameInfo<V: View> {
    pub(super) controls: Controls,
    pub(super) run_options: RunOptions,
    pub(super) overlay: Overlay3d,
    pub(super) preview: Option<Arc<<V::Rules as Rules>::World>>,
    pub(super) auto_quality: Mutex<AutoQuality>,
    pub(super) dt_s: f32,
    pub(super) time_s: f64,
    pub(super) size_px: Vec2,
    pub(super) pixels_per_point: f32,
    pub(super) layout: HudLayout,
    pub(super) reduced_motion: bool,
    /// `None` if there is none to hold back for.
    pub(super) adapter: Option<AdapterKind>,
    pub(super) frame_s: f32,
    pub(super) is_new_best: bool,
    pub(super) is_void: bool,
    pub(super) saves: nightjar_core::Saves,
    pub(super) is_replay: bool,
    pub(super) words: Words,
    pub(super) next_map: NextMap<V::Rules>,
    /// Whether the player can go on to that.
    pub(super) can_go_on: bool,
}

impl<V: View> FrameInfo<V> {
    pub(super) fn new() -> Self {
        Self {
            controls: Controls::default(),
            run_options: RunOptions::default(),
            overlay: Overlay3d::default(),
            preview: None,
            auto_quality: Mutex::default(),
            dt_s: 0.0,
            time_s: 0.0,
            size_px: Vec2::ZERO,
            pixels_per_point: 0.0,
            layout: HudLayout::Wide,
            reduced_motion: false,
            adapter: None,
            frame_s: 0.0,
            is_new_best: false,
            is_void: false,
            saves: Default::default(),
            is_replay: false,
            words: Words::default(),
            next_map: NextMap::new(),
            can_go_on: false,
        }
    }

    pub(super) fn frame<'a>(
        &'a self,
        state_view: StateView<'a, V::Rules>,
        options: &'a LiveSettings<V::Options>,
        best: &'a [i64],
    ) -> Frame<'a, V> {
        Frame {
            world: state_view.world,
            state: state_view.state,
            previous: state_view.previous,
            blend: state_view.blend,
            seat: state_view.seat,
            partner: state_view.partner,
            controls: &self.controls,
            dt_s: self.dt_s,
            time_s: self.time_s,
            size_px: self.size_px,
            pixels_per_point: self.pixels_per_point,
            layout: self.layout,
            camera: self.run_options.camera,
            overlay: &self.overlay,
            preview: self.preview.as_deref(),
            auto_quality: &self.auto_quality,
            has_hud: self.run_options.has_hud,
            reduced_motion: self.reduced_motion,
            is_software: self.adapter == Some(AdapterKind::Software),
            adapter: self.adapter.unwrap_or(AdapterKind::Discrete),
            frame_s: self.frame_s,
            is_in_editor: self.run_options.is_in_editor,
            is_new_best: self.is_new_best,
            is_void: self.is_void,
            saves: &self.saves,
            is_replay: self.is_replay,
            words: &self.words,
            next_map: self.next_map.get().filter(|_| self.can_go_on),
            options: &options.value,
            best,
        }
    }
}
