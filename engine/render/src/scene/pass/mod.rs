//! Draws a [`Scene`]: shadow maps, one HDR forward pass, then bloom, beams and tone mapping.
//!
//! A software rasteriser runs both sides of every branch for every pixel. So nothing here skips work
//! with an `if` in a shader: point lights are lit at the vertices, and each draw uses a pipeline that was
//! compiled for just the number of spot lights that reach it.

mod billboards;
mod cull;
mod decals;
mod frame;
mod ground;
mod ground_paint;
mod layers;
mod lines;
mod mesh;
mod noise;
mod post;
mod recorder;
mod shadows;
mod sky;
mod solids;
mod tiles;

use billboards::Billboards;
use decals::Decals;
use frame::Frame;
use ground::TerrainPass;
use ground_paint::PaintPass;
use layers::Layers;
use lines::Lines;
use recorder::{Layouts, Recorder};
use shadows::Shadows;
use solids::{Solids, View};
use tiles::TilePass;

use crate::{
    Camera3d, Gpu, Quality, Scene, Target,
    shader::{Program, Shader},
};

pub(crate) const PROGRAMS: [Program; 12] = [
    ground::PROGRAM,
    ground_paint::PROGRAM,
    solids::PROGRAM,
    decals::PROGRAM,
    shadows::PROGRAM,
    sky::PROGRAM,
    billboards::PROGRAM,
    post::BLOOM,
    post::BEAM,
    post::TONE_MAP,
    lines::PROGRAM,
    tiles::PROGRAM,
];

pub(crate) struct ScenePass {
    layouts: Layouts,
    frame: Frame,
    shadows: Option<Shadows>,
    layers: Option<Layers>,
    ground: TerrainPass,
    paint: Option<PaintPass>,
    solids: Solids,
    decals: Decals,
    billboards: Billboards,
    lines: Lines,
    tiles: TilePass,
}

impl ScenePass {
    pub(crate) fn new(gpu: &Gpu) -> Self {
        Self {
            layouts: Layouts::new(gpu),
            frame: Frame::new(gpu),
            shadows: None,
            layers: None,
            ground: TerrainPass::default(),
            paint: None,
            solids: Solids::new(gpu),
            decals: Decals::new(gpu),
            billboards: Billboards::new(gpu),
            lines: Lines::new(gpu),
            tiles: TilePass::new(gpu),
        }
    }

    pub(crate) fn forget_sun_shadows(&mut self) {
        self.shadows = None;
    }

    /// Returns the number of draw calls.
    pub(crate) fn draw(
        &mut self,
        gpu: &Gpu,
        shaders: &mut [Shader],
        target: &Target,
        scene: &Scene,
        camera: &Camera3d,
        quality: Quality,
    ) -> u32 {
        let Self {
            layouts, frame, ground, paint, solids, decals, billboards, lines, tiles, ..
        } = self;
        self.layers.take_if(|layers| !layers.fit(target, quality));
        self.shadows.take_if(|shadows| !shadows.fit(scene, quality));
        let layers = self.layers.get_or_insert_with(|| Layers::new(gpu, layouts, target, quality));
        let shadows =
            self.shadows.get_or_insert_with(|| Shadows::new(gpu, layouts, frame, scene, quality));

        let changed = [ground.update(gpu, &scene.terrain), solids.update_props(&scene.props)];
        let changed = cull::union(changed.into_iter().flatten());
        let eye = frame::Eye::new(scene, camera, layers);
        shadows.aim_torches(gpu, scene, &eye);
        shadows.aim_sun(gpu, scene, ground.sunlit_part(solids.bounds), changed.is_some());
        frame.update(gpu, scene, &eye, shadows);
        ground.cull(&eye, shadows);
        PaintPass::update(paint, gpu, layouts, scene);
        solids.cull(gpu, scene, &eye, shadows);
        decals.update(gpu, scene, solids, changed);
        billboards.update(gpu, scene);
        lines.update(gpu, scene);
        tiles.update(gpu, scene);

        let mut recorder = Recorder::new(gpu, shaders, layouts, shadows, quality);
        for (light, map, view) in shadows.to_draw() {
            let mut pass = recorder.shadow_pass(map, view);
            ground.draw_shadow(&mut pass, light);
            solids.draw_shadow(&mut pass, light);
        }
        {
            let mut pass = recorder.scene_pass(layers);
            solids.draw(&mut pass, layers, View::Held);
            solids.draw(&mut pass, layers, View::Near);
            ground.draw(&mut pass);
            solids.draw(&mut pass, layers, View::Far);
            if let Some(paint) = paint {
                paint.draw(&mut pass, ground);
            }
            sky::draw(&mut pass, scene, &eye);
            decals.draw(&mut pass);
            billboards.draw(&mut pass);
        }
        post::bloom(&mut recorder, layers, scene);
        post::beams(&mut recorder, layers, &eye);
        {
            let mut pass = post::tone_map(&mut recorder, layers, target);
            tiles.draw(&mut pass, layers);
            lines.draw(&mut pass, layers);
        }
        recorder.submit()
    }
}
