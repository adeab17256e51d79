//! Sprites' textures, each made when it is first drawn.

use std::collections::BTreeMap;

use glam::Vec2;
use nightjar_core::{Files, Problem};

use super::style::{Fit, Sprite};
use crate::{
    Animation, Gpu, buffer,
    sheet::{SpriteBytes, SpriteSheet},
    texture,
};

/// A missing sprite that has not been asked for in this many frames is no longer a problem.
const FORGET_AFTER_FRAMES: u64 = 120;

pub(super) struct Sprites {
    pub(super) layout: wgpu::BindGroupLayout,
    smooth: wgpu::Sampler,
    hard: wgpu::Sampler,
    files: Files,
    /// Those of an online game's host, which come before the project's own.
    host_files: Files,
    loaded: BTreeMap<String, Loaded>,
    frame: u64,
}

struct Loaded {
    bytes: SpriteBytes,
    sheet: SpriteSheet,
    /// By the picture's number.
    groups: BTreeMap<(usize, Filter), wgpu::BindGroup>,
    last_frame: u64,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Filter {
    Smooth,
    /// Smooth, unless the picture is small enough to be pixel art.
    Crisp,
    Hard,
}

impl Sprites {
    pub(super) fn new(gpu: &Gpu) -> Self {
        let layout = buffer::group_layout(gpu, &[buffer::TEXTURE, buffer::SAMPLER]);
        let hard = wgpu::SamplerDescriptor { lod_max_clamp: 0.0, ..Default::default() };
        let [smooth, hard] =
            [buffer::smooth_sampler(), hard].map(|it| gpu.device.create_sampler(&it));
        let (files, host_files, loaded) = Default::default();
        Self { layout, smooth, hard, files, host_files, loaded, frame: 0 }
    }

    pub(super) fn reload(&mut self, files: &Files) {
        self.files = files.clone();
        self.read_changed();
    }

    pub(super) fn set_host_files(&mut self, files: &Files) {
        if self.host_files != *files {
            self.host_files = files.clone();
            // What only that host had is no loss to the project.
            self.loaded.clear();
        }
    }

    fn read_changed(&mut self) {
        for (path, sprite) in &mut self.loaded {
            let files = source(path, &self.host_files, &self.files);
            if sprite.bytes != SpriteSheet::bytes(files, path) {
                *sprite = Loaded::read(files, path, sprite.last_frame);
            }
        }
    }

    pub(super) fn problems(&self) -> impl Iterator<Item = &Problem> {
        self.loaded.values().filter_map(|sprite| sprite.sheet.problem.as_ref())
    }

    pub(super) fn next_frame(&mut self) {
        self.frame += 1;
        self.loaded.retain(|_, Loaded { bytes: [png, _], last_frame, .. }| {
            png.is_some() || self.frame - *last_frame < FORGET_AFTER_FRAMES
        });
    }

    /// The texture to draw `sprite` with, and the size to draw it at.
    pub(super) fn prepare(
        &mut self,
        gpu: &Gpu,
        path: &str,
        sprite: &Sprite,
        animation: &Animation<'_>,
    ) -> (&wgpu::BindGroup, Vec2) {
        if !self.loaded.contains_key(path) {
            let files = source(path, &self.host_files, &self.files);
            self.loaded.insert(path.to_owned(), Loaded::read(files, path, self.frame));
        }
        let Loaded { sheet, groups, last_frame, .. } =
            self.loaded.get_mut(path).expect("it has just been read");
        *last_frame = self.frame;
        let number = sheet.picture_at(animation);
        let filter = match sprite.fit {
            _ if sprite.has_hard_pixels => Filter::Hard,
            Fit::Stretch => Filter::Smooth,
            Fit::Within | Fit::Cover => Filter::Crisp,
        };
        let group = groups.entry((number, filter)).or_insert_with(|| {
            let (picture, sampler) = match filter {
                Filter::Smooth => (sheet.picture(number).clone(), &self.smooth),
                Filter::Crisp => (sheet.crisp_picture(number), &self.smooth),
                Filter::Hard => (sheet.picture(number).clone(), &self.hard),
            };
            let view = texture::upload(gpu, picture, texture::Texels::Data);
            let resources = [
                wgpu::BindingResource::TextureView(&view),
                wgpu::BindingResource::Sampler(sampler),
            ];
            buffer::group(gpu, &self.layout, &resources)
        });
        (group, sprite.drawn_size(sheet.size_px(number).as_vec2()))
    }
}

impl Loaded {
    fn read(files: &Files, path: &str, last_frame: u64) -> Self {
        let (bytes, sheet) = (SpriteSheet::bytes(files, path), SpriteSheet::read(files, path));
        Self { bytes, sheet, groups: BTreeMap::new(), last_frame }
    }
}

/// The files that the sprite at `path` is read from: the host's if those have it, or else the `own`.
pub fn source<'a>(path: &str, hosts: &'a Files, own: &'a Files) -> &'a Files {
    if hosts.find(path).is_some() { hosts } else { own }
}
