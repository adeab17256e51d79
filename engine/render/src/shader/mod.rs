//! Shaders that reload. A new text replaces the old only once all its pipelines have been built.

mod pipeline;
mod source;
mod validate;
mod webgl;

use nightjar_core::{Files, Problem};
pub(crate) use pipeline::Pipeline;
pub(crate) use source::Program;
use source::ShaderSource;

use crate::Gpu;

/// What is wrong with a program's files, as far as can be told with no GPU.
pub(crate) fn check(program: Program, files: &Files) -> Option<Problem> {
    validate::validate(program, &ShaderSource::read(program, files)).err()
}

pub(crate) fn check_for_web(program: Program, files: &Files) -> Option<Problem> {
    webgl::check(&ShaderSource::read(program, files))
}

pub(crate) fn built_in_text(program: Program) -> String {
    ShaderSource::built_in(program).text
}

/// One program and the pipelines made from it, each on its first use.
pub(crate) struct Shader {
    program: Program,
    /// The text last offered, valid or not.
    offered: String,
    in_use: ShaderSource,
    module: Option<wgpu::ShaderModule>,
    pipelines: Vec<(Pipeline, wgpu::RenderPipeline)>,
    problem: Option<Problem>,
}

impl Shader {
    pub(crate) fn new(program: Program) -> Self {
        let in_use = ShaderSource::built_in(program);
        Self {
            program,
            offered: in_use.text.clone(),
            in_use,
            module: None,
            pipelines: Vec::new(),
            problem: None,
        }
    }

    pub(crate) fn program(&self) -> Program {
        self.program
    }

    pub(crate) fn problem(&self) -> Option<&Problem> {
        self.problem.as_ref()
    }

    /// Returns whether its files have changed.
    pub(crate) fn reload(&mut self, gpu: &Gpu, files: &Files) -> bool {
        let source = ShaderSource::read(self.program, files);
        let changed = source.text != self.offered;
        if changed {
            self.offered.clone_from(&source.text);
            self.problem = validate::validate(self.program, &source)
                .and_then(|()| self.swap(gpu, source))
                .err();
        }
        changed
    }

    pub(crate) fn has(&self, wanted: &Pipeline) -> bool {
        self.pipelines.iter().any(|(known, _)| known == wanted)
    }

    pub(crate) fn pipeline(&mut self, gpu: &Gpu, wanted: &Pipeline) -> wgpu::RenderPipeline {
        if let Some((_, built)) = self.pipelines.iter().find(|(known, _)| known == wanted) {
            return built.clone();
        }
        match try_build(gpu, &self.in_use, &mut self.module, wanted) {
            Ok(built) => self.pipelines.push((wanted.clone(), built)),
            Err(problem) => {
                assert!(
                    self.in_use.changed.is_some(),
                    "a built-in shader does not fit its pipeline: {problem}"
                );
                let offered = std::mem::take(&mut self.offered);
                *self = Self { offered, problem: Some(problem), ..Self::new(self.program) };
            }
        }
        self.pipeline(gpu, wanted)
    }

    fn swap(&mut self, gpu: &Gpu, source: ShaderSource) -> Result<(), Problem> {
        let mut module = None;
        let rebuild = |(spec, _): &(Pipeline, _)| {
            Ok((spec.clone(), try_build(gpu, &source, &mut module, spec)?))
        };
        self.pipelines = self.pipelines.iter().map(rebuild).collect::<Result<_, Problem>>()?;
        self.in_use = source;
        self.module = module;
        Ok(())
    }
}

fn try_build(
    gpu: &Gpu,
    source: &ShaderSource,
    module: &mut Option<wgpu::ShaderModule>,
    pipeline: &Pipeline,
) -> Result<wgpu::RenderPipeline, Problem> {
    let invalid = gpu.device.push_error_scope(wgpu::ErrorFilter::Validation);
    let untranslatable = gpu.device.push_error_scope(wgpu::ErrorFilter::Internal);
    let module = module.get_or_insert_with(|| {
        let source = wgpu::ShaderSource::Wgsl(source.text.as_str().into());
        gpu.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source })
    });
    let built = pipeline.build(gpu, module);
    let errors = [untranslatable, invalid].map(|scope| pollster::block_on(scope.pop()));
    let Some(error) = errors.into_iter().flatten().next() else { return Ok(built) };
    let name = pipeline.fragment.unwrap_or(pipeline.vertex);
    let report = error.to_string();
    let causes: Vec<_> =
        report.lines().map(str::trim).skip_while(|line| !line.starts_with("In ")).skip(1).collect();
    let cause = if causes.is_empty() { report.clone() } else { causes.join(": ") };
    Err(source.error(source.function(name), format!("`{name}` does not fit its pipeline: {cause}")))
}
