//! What a valid shader can do that WebGL2 cannot.

use naga::{AddressSpace, Binding, Interpolation, Module, TypeInner};
use nightjar_core::{Problem, Severity};

use super::{source::ShaderSource, validate::compile};
use crate::buffer::UNIFORM_STEP;

/// A warning if a browser would draw with the built-in shader in place of `source`.
pub(super) fn check(source: &ShaderSource) -> Option<Problem> {
    source.changed?;
    let module = compile(source).ok()?;
    let (span, cause) = unpadded_uniform(&module).or_else(|| linear_varying(&module))?;
    let message = format!("a browser draws with the built-in shader instead, since {cause}");
    let mut problem = source.error(span.to_range(), message);
    problem.severity = Severity::Warning;
    Some(problem)
}

fn unpadded_uniform(module: &Module) -> Option<(naga::Span, String)> {
    let (handle, _) = module.global_variables.iter().find(|(_, global)| {
        let bytes = module.types[global.ty].inner.size(module.to_ctx());
        global.space == AddressSpace::Uniform && !u64::from(bytes).is_multiple_of(UNIFORM_STEP)
    })?;
    let cause = format!(
        "WebGL2 takes uniforms only in whole {UNIFORM_STEP} bytes: pad this one with @size, as the built-in shader does"
    );
    Some((module.global_variables.get_span(handle), cause))
}

fn linear_varying(module: &Module) -> Option<(naga::Span, String)> {
    let is_linear = |binding: &Option<Binding>| {
        matches!(
            binding,
            Some(Binding::Location { interpolation: Some(Interpolation::Linear), .. })
        )
    };
    let (handle, _) = module.types.iter().find(|(_, ty)| {
        matches!(&ty.inner, TypeInner::Struct { members, .. } if members.iter().any(|it| is_linear(&it.binding)))
    })?;
    Some((module.types.get_span(handle), "WebGL2 has no @interpolate(linear): delete it".into()))
}
