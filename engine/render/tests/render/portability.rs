//! Every shader fits WebGL2, and translates to the languages of the other backends.

use std::collections::BTreeSet;

use naga::{
    AddressSpace, Binding, EntryPoint, Handle, Module, ShaderStage, Type, TypeInner,
    back::{glsl, hlsl, msl, pipeline_constants::process_overrides},
    proc::BoundsCheckPolicies,
    valid::{Capabilities, ModuleInfo, ValidationFlags, Validator},
};
use nightjar_render::internal::shader_texts;

/// Calls `check` with a name for each entry point, and with a module that has that one alone.
fn for_each_entry_point(mut check: impl FnMut(&str, &Module, &ModuleInfo, &EntryPoint)) {
    let shaders = shader_texts();
    assert!(shaders.iter().any(|(path, _)| *path == "shaders/model.wgsl"));
    for (path, text) in shaders {
        let module = naga::front::wgsl::parse_str(&text).expect("valid WGSL");
        let info = Validator::new(ValidationFlags::all(), Capabilities::empty())
            .validate(&module)
            .unwrap_or_else(|error| panic!("{path}: {}", error.emit_to_string(&text)));
        assert!(!module.entry_points.is_empty(), "{path}");
        for entry in &module.entry_points {
            let only = Some((entry.stage, entry.name.as_str()));
            let (module, info) = process_overrides(&module, &info, only, &Default::default())
                .expect("a default for each override");
            assert_eq!(module.entry_points.len(), 1);
            check(&format!("{} of {path}", entry.name), &module, &info, &module.entry_points[0]);
        }
    }
}

/// The locations that an argument or a result takes.
fn locations(module: &Module, ty: Handle<Type>, binding: Option<&Binding>) -> Vec<u32> {
    match (binding, &module.types[ty].inner) {
        (Some(Binding::Location { location, .. }), _) => vec![*location],
        (None, TypeInner::Struct { members, .. }) => {
            members.iter().flat_map(|it| locations(module, it.ty, it.binding.as_ref())).collect()
        }
        _ => Vec::new(),
    }
}

#[test]
fn every_shader_keeps_to_the_limits_of_webgl2() {
    let limits = wgpu::Limits::downlevel_webgl2_defaults();
    for_each_entry_point(|name, module, info, EntryPoint { stage, function, .. }| {
        let (input_limit, output_limit) = match stage {
            ShaderStage::Vertex => {
                (limits.max_vertex_attributes, limits.max_inter_stage_shader_variables)
            }
            ShaderStage::Fragment => {
                (limits.max_inter_stage_shader_variables, limits.max_color_attachments)
            }
            _ => panic!("{name} is of a stage that WebGL2 lacks"),
        };
        let inputs =
            function.arguments.iter().flat_map(|it| locations(module, it.ty, it.binding.as_ref()));
        let outputs =
            function.result.iter().flat_map(|it| locations(module, it.ty, it.binding.as_ref()));
        assert!(inputs.max() < Some(input_limit), "the inputs of {name}");
        assert!(outputs.max() < Some(output_limit), "the outputs of {name}");

        let [mut uniforms, mut textures, mut samplers] = [const { BTreeSet::new() }; 3];
        for (handle, global) in module.global_variables.iter() {
            let is_used = !info.get_entry_point(0)[handle].is_empty();
            let Some(binding) = global.binding.filter(|_| is_used) else { continue };
            assert!(binding.group < limits.max_bind_groups, "the groups of {name}");
            let inner = &module.types[global.ty].inner;
            let kind = match (global.space, inner) {
                (AddressSpace::Uniform, _) => {
                    let bytes = u64::from(inner.size(module.to_ctx()));
                    assert!(
                        bytes <= limits.max_uniform_buffer_binding_size,
                        "{name}: {bytes} bytes"
                    );
                    assert_eq!(bytes % 16, 0, "{name}: {:?}", global.name);
                    &mut uniforms
                }
                (_, TypeInner::Image { class, .. }) if !class.is_multisampled() => &mut textures,
                (_, TypeInner::Sampler { .. }) => &mut samplers,
                _ => panic!("{name} binds {:?}, which WebGL2 cannot", global.name),
            };
            kind.insert(binding);
        }
        assert!(uniforms.len() as u32 <= limits.max_uniform_buffers_per_shader_stage, "{name}");
        assert!(textures.len() as u32 <= limits.max_sampled_textures_per_shader_stage, "{name}");
        assert!(samplers.len() as u32 <= limits.max_samplers_per_shader_stage, "{name}");
    });
}

#[test]
fn every_shader_translates_to_glsl_es() {
    let version = glsl::Version::Embedded { version: 300, is_webgl: true };
    let options = glsl::Options { version, ..glsl::Options::default() };
    for_each_entry_point(|name, module, info, entry| {
        let pipeline = glsl::PipelineOptions {
            shader_stage: entry.stage,
            entry_point: entry.name.clone(),
            multiview: None,
        };
        let mut text = String::new();
        glsl::Writer::new(
            &mut text,
            module,
            info,
            &options,
            &pipeline,
            BoundsCheckPolicies::default(),
        )
        .and_then(|mut writer| writer.write())
        .unwrap_or_else(|error| panic!("{name}: {error}"));
        assert!(text.starts_with("#version 300 es") && text.contains("void main()"), "{name}");
        assert!(!text.contains("#extension"), "{name} needs an extension");
    });
}

#[test]
fn every_shader_translates_to_hlsl() {
    for_each_entry_point(|name, module, info, _| {
        let (options, pipeline) = (hlsl::Options::default(), hlsl::PipelineOptions::default());
        let mut text = String::new();
        let written = hlsl::Writer::new(&mut text, &options, &pipeline).write(module, info, None);
        let names = written.unwrap_or_else(|error| panic!("{name}: {error}")).entry_point_names;
        assert!(matches!(&names[..], [Ok(entry)] if text.contains(entry)), "{name}: {names:?}");
    });
}

#[test]
fn every_shader_translates_to_msl() {
    let options = msl::Options { lang_version: (2, 1), ..msl::Options::default() };
    for_each_entry_point(|name, module, info, _| {
        let (text, written) = msl::write_string(module, info, &options, &Default::default())
            .unwrap_or_else(|error| panic!("{name}: {error}"));
        let names = written.entry_point_names;
        assert!(matches!(&names[..], [Ok(entry)] if text.contains(entry)), "{name}: {names:?}");
    });
}

#[test]
fn a_projects_shader_that_webgl2_cannot_run_is_named_with_its_line() {
    let (path, padded) = ("shaders/canvas.wgsl", "@size(16) pixels_per_unit");
    let (_, text) =
        shader_texts().into_iter().find(|(own, _)| *own == path).expect("it is built in");
    let warnings = |from: &str, to: &str| {
        assert!(text.contains(from));
        let files = [(path, text.replacen(from, to, 1))].into_iter().collect();
        assert_eq!(nightjar_render::internal::check(&files), [], "it is valid elsewhere");
        nightjar_render::internal::check_for_web(&files)
    };
    assert_eq!(warnings("0.55", "0.6"), []);
    let unpadded = &warnings(padded, "pixels_per_unit")[0];
    assert!(unpadded.message.contains("16 bytes") && unpadded.location.is_some(), "{unpadded}");
    let linear = &warnings("@location(0) point", "@location(0) @interpolate(linear) point")[0];
    assert!(linear.message.contains("@interpolate(linear)") && !linear.is_error(), "{linear}");
}
