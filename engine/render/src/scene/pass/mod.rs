//! Draws a [`Scene`]: shadow maps, one HDR forward pass, then bloom, beams and tone mapping.
//!
//! Medium and High light each pixel. Low is for a software rasteriser, which runs both sides of every
//! branch for every pixel: it lights lamps at the vertices, and each draw uses a pipeline that was
//! compiled for just the number of spot lights that reach it.

mod assets;
mod batches;
mod billboards;
mod carried_decals;
mod cull;
mod decal_cut;
mod decals;
mod eye;
mod formats;
mod frame;
mod ground;
mod ground_paint;
mod instance;
mod joints;
mod lamp_grid;
mod layers;
mod layouts;
mod light;
mod lines;
mod mesh;
mod models;
mod noise;
mod painted_cells;
mod post;
mod prop_list;
mod recorder;
mod shadows;
mod sky;
mod solid_mesh;
mod solids;
mod tiles;
mod timer;

use assets::Assets;
pub(crate) use assets::check as check_assets;
use billboards::Billboards;
use decals::Decals;
use frame::Frame;
use ground::TerrainPass;
use ground_paint::PaintPass;
use instance::View;
use layers::Layers;
use layouts::{Layouts, Uniforms};
use lines::Lines;
use models::Models;
use recorder::Recorder;
use shadows::{Casters, Shadows};
pub use solid_mesh::solid_mesh;
use solids::Solids;
use tiles::TilePass;
pub(crate) use timer::PassTimer;

use crate::{
    Camera3d, Gpu, Quality, Scene, Target,
    buffer::uniform_binding,
    shader::{Program, Shader},
};

pub(crate) const PROGRAMS: [Program; 16] = [
    ground::PROGRAM,
    ground_paint::PROGRAM,
    solids::PROGRAM,
    solids::TEXTURED_PROGRAM,
    models::PROGRAM,
    models::SHADOW_PROGRAM,
    decals::PROGRAM,
    shadows::PROGRAM,
    shadows::ERASE_PROGRAM,
    sky::PROGRAM,
    billboards::PROGRAM,
    post::BLOOM,
    post::BEAM,
    post::TONE_MAP,
    lines::PROGRAM,
    tiles::PROGRAM,
];

pub(crate) struct ScenePass {
    pub(crate) assets: Assets,
    pub(crate) timer: Option<PassTimer>,
    layouts: Layouts,
    frame: Frame,
    /// With the frame's group, which holds their maps.
    shadows: Option<(Shadows, wgpu::BindGroup)>,
    layers: Option<Layers>,
    ground: TerrainPass,
    paint: Option<PaintPass>,
    solids: Solids,
    models: Models,
    decals: Decals,
    carried_decals: carried_decals::CarriedDecalPass,
    billboards: Billboards,
    lines: Lines,
    tiles: TilePass,
}

impl ScenePass {
    pub(crate) fn new(gpu: &Gpu) -> Self {
        let layouts = Layouts::new(
            gpu,
            Uniforms {
                frame: uniform_binding::<frame::FrameUniform>(),
                details: uniform_binding::<frame::DetailsUniform>(),
                shadow_views: uniform_binding::<shadows::ShadowViewsUniform>(),
                lamp_grid: uniform_binding::<lamp_grid::LampGrid>(),
                spot_lights: uniform_binding::<shadows::SpotLightUniforms>(),
                paint: uniform_binding::<ground_paint::PaintUniform>(),
                material: uniform_binding::<assets::MaterialUniform>(),
            },
        );
        Self {
            assets: Assets::new(gpu, &layouts),
            models: Models::new(gpu, &layouts),
            timer: None,
            layouts,
            frame: Frame::new(gpu),
            shadows: None,
            layers: None,
            ground: TerrainPass::new(gpu, [0; 2]),
            paint: None,
            solids: Solids::new(gpu),
            decals: Decals::new(gpu),
            carried_decals: carried_decals::CarriedDecalPass::new(gpu),
            billboards: Billboards::new(gpu),
            lines: Lines::new(gpu),
            tiles: TilePass::new(gpu),
        }
    }

    pub(crate) fn forget_shadows(&mut self) {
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
            assets,
            layouts,
            frame,
            ground,
            paint,
            solids,
            models,
            decals,
            carried_decals,
            billboards,
            lines,
            tiles,
            ..
        } = self;
        self.layers.take_if(|layers| !layers.fit(target, quality));
        self.shadows.take_if(|(shadows, _)| !shadows.fit(scene, quality));
        let layers = self.layers.get_or_insert_with(|| Layers::new(gpu, layouts, target, quality));
        let (shadows, frame_group) = self.shadows.get_or_insert_with(|| {
            let shadows = Shadows::new(gpu, layouts, scene, quality);
            let group = frame.group(gpu, layouts, &shadows);
            (shadows, group)
        });

        let eye = eye::Eye::new(scene, camera, layers);
        let changed = [
            ground.update(gpu, &scene.terrain),
            solids.update(scene),
            models.update(scene, assets),
        ];
        let changed = cull::union(changed.into_iter().flatten());
        let props = [solids.placed.props_bounds(), models.placed.props_bounds()];
        let props = cull::union(props.into_iter().flatten()).unwrap_or_default();
        let has_figure = |frustum: &cull::Frustum| {
            let holds = |bounds: &_| frustum.may_hold(bounds);
            solids.placed.has_figure(holds) || models.placed.has_figure(holds)
        };
        let casters =
            Casters { world: ground.sunlit_part(props), changed, has_figure: &has_figure };
        let lamps = frame::lamps_in_view(scene, &eye);
        shadows.aim(gpu, layouts, scene, &eye, &lamps, &casters);
        frame.update(gpu, scene, &eye, &lamps, shadows);
        ground.cull(gpu, &eye, shadows);
        PaintPass::update(paint, gpu, layouts, scene, assets);
        if let Some(paint) = paint {
            paint.cull(gpu, ground);
        }
        solids.cull(gpu, scene, &eye, shadows);
        models.cull(gpu, layouts, &eye, shadows);
        decals.update(gpu, scene, solids, models, changed);
        decals.cull(gpu, &eye);
        carried_decals.update(gpu, scene, &eye, solids, assets);
        billboards.update(gpu, scene);
        lines.update(gpu, scene);
        tiles.update(gpu, scene);

        let mut recorder = Recorder::new(
            gpu,
            shaders,
            layouts,
            (shadows, frame_group),
            quality,
            self.timer.as_mut(),
        );
        recorder.shadow_passes(|pass, index| {
            ground.draw_shadow(pass, index);
            solids.draw_shadow(pass, index);
            models.draw_shadow(pass, index);
        });
        recorder.end_step("shadows");
        {
            let mut pass = recorder.scene_pass(layers, sky::below_horizon(scene));
            solids.draw(&mut pass, layers, assets, View::Held);
            solids.draw(&mut pass, layers, assets, View::Near);
            models.draw(&mut pass, View::Near);
            ground.draw(&mut pass);
            solids.draw(&mut pass, layers, assets, View::Far);
            models.draw(&mut pass, View::Far);
            if let Some(paint) = paint {
                paint.draw(&mut pass, ground);
            }
            sky::draw(&mut pass, scene, &eye);
            decals.draw_on_opaque(&mut pass);
            carried_decals.draw(&mut pass);
            models.draw_blended(&mut pass);
            decals.draw_on_blended(&mut pass);
            billboards.draw(&mut pass);
        }
        recorder.end_step("scene");
        post::bloom(&mut recorder, layers, scene);
        recorder.end_step("bloom");
        post::beams(&mut recorder, layers, &eye);
        recorder.end_step("beams");
        {
            let mut pass = post::tone_map(&mut recorder, layers, target);
            tiles.draw(&mut pass, layers);
            lines.draw(&mut pass, layers);
        }
        recorder.end_step("tone map");
        recorder.submit()
    }
}
