//! Checks a shader with no GPU: that it compiles, and that it fits where the built-in one does.

use std::error::Error;

use naga::{Binding, EntryPoint, Handle, Module, Type, TypeInner, valid};
use nightjar_core::Problem;

use super::source::{Program, ShaderSource};

/// Far above any real shader, and small enough to compile at once.
const MAX_BYTES: usize = 256 * 1024;

pub(super) fn validate(program: Program, source: &ShaderSource) -> Result<(), Problem> {
    if source.text.len() > MAX_BYTES {
        return Err(
            source.error(None, format!("a shader may be at most {} KiB long", MAX_BYTES / 1024))
        );
    }
    let module = compile(source)?;
    if source.changed.is_none() {
        return Ok(());
    }
    let expected = compile(&ShaderSource::built_in(program))?;
    fit_entry_points(source, &module, &expected)?;
    fit_bindings(source, &module, &expected)
}

pub(super) fn compile(source: &ShaderSource) -> Result<Module, Problem> {
    let module = naga::front::wgsl::parse_str(&source.text).map_err(|error| {
        source.error(
            error.labels().next().and_then(|(span, _)| span.to_range()),
            error.message().to_owned(),
        )
    })?;
    let mut validator =
        valid::Validator::new(valid::ValidationFlags::all(), valid::Capabilities::default());
    validator.validate(&module).map_err(|error| {
        // The spans narrow from the function to the expression at fault.
        source.error(
            error.spans().last().and_then(|(span, _)| span.to_range()),
            with_causes(error.as_inner()),
        )
    })?;
    Ok(module)
}

fn with_causes(error: &dyn Error) -> String {
    let causes = std::iter::successors(Some(error), |&error| error.source());
    causes.map(ToString::to_string).collect::<Vec<_>>().join(": ")
}

fn fit_entry_points(
    source: &ShaderSource,
    module: &Module,
    expected: &Module,
) -> Result<(), Problem> {
    for wanted in &expected.entry_points {
        let name = &wanted.name;
        let misfit = |message| Err(source.error(source.function(name), message));
        let Some(found) = module
            .entry_points
            .iter()
            .find(|entry| entry.name == *name && entry.stage == wanted.stage)
        else {
            let stage = format!("{:?}", wanted.stage).to_lowercase();
            return misfit(format!(
                "the renderer calls `@{stage} fn {name}`, which this shader does not have"
            ));
        };
        if wanted.stage == naga::ShaderStage::Vertex {
            let supplied = inputs(expected, wanted);
            if let Some((location, _)) =
                inputs(module, found).into_iter().find(|input| !supplied.contains(input))
            {
                return misfit(format!(
                    "the renderer gives `{name}` no input of that type at @location({location})"
                ));
            }
        }
    }
    Ok(())
}

/// The numbered inputs of an entry point, each with the kind of number that it holds.
fn inputs(module: &Module, entry: &EntryPoint) -> Vec<(u32, Option<naga::ScalarKind>)> {
    let numbered = |binding: &Option<Binding>, ty: Handle<Type>| match binding {
        Some(Binding::Location { location, .. }) => {
            Some((*location, module.types[ty].inner.scalar_kind()))
        }
        _ => None,
    };
    let mut inputs = Vec::new();
    for argument in &entry.function.arguments {
        inputs.extend(numbered(&argument.binding, argument.ty));
        if let TypeInner::Struct { members, .. } = &module.types[argument.ty].inner {
            inputs.extend(members.iter().filter_map(|member| numbered(&member.binding, member.ty)));
        }
    }
    inputs
}

fn fit_bindings(source: &ShaderSource, module: &Module, expected: &Module) -> Result<(), Problem> {
    for (handle, global) in module.global_variables.iter() {
        let Some(slot) = &global.binding else { continue };
        let fits = |(_, supplied): (_, &naga::GlobalVariable)| {
            let same_type =
                match (&module.types[global.ty].inner, &expected.types[supplied.ty].inner) {
                    (TypeInner::Struct { span, .. }, TypeInner::Struct { span: supplied, .. }) => {
                        span <= supplied
                    }
                    // A number may be asked for without the struct that pads it.
                    (asked, TypeInner::Struct { members, .. }) => {
                        matches!(&members[..], [only] if expected.types[only.ty].inner == *asked)
                    }
                    (asked, supplied) => asked == supplied,
                };
            supplied.binding == global.binding && supplied.space == global.space && same_type
        };
        if !expected.global_variables.iter().any(fits) {
            let message = format!(
                "the renderer binds nothing of this type and size at @group({}) @binding({})",
                slot.group, slot.binding
            );
            return Err(source.error(module.global_variables.get_span(handle).to_range(), message));
        }
    }
    Ok(())
}
