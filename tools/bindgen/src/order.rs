//! Putting a module's functions in the order of their names.
//!
//! wasm-bindgen leaves them in the order of their sizes. By name, the copies of a generic function
//! stand within gzip's reach of each other, and the download is about a tenth smaller.

use std::{collections::HashMap, convert::Infallible};

use wasm_encoder::{
    CodeSection, FunctionSection, Module,
    reencode::{Error, Reencode},
};
use wasmparser::{
    CodeSectionReader, CustomSectionReader, FunctionSectionReader, KnownCustom, Name, Parser,
    Payload, TypeRef,
};

/// `wasm` with its functions sorted, and without its custom sections, such as those names.
pub(crate) fn sorted_by_name(wasm: &[u8]) -> anyhow::Result<Vec<u8>> {
    let (mut imported, mut defined, mut names) = (0, 0, HashMap::new());
    for payload in Parser::new(0).parse_all(wasm) {
        match payload? {
            Payload::ImportSection(imports) => {
                for import in imports.into_imports() {
                    imported += u32::from(matches!(import?.ty, TypeRef::Func(_)));
                }
            }
            Payload::FunctionSection(functions) => defined = functions.count(),
            Payload::CustomSection(section)
                if let KnownCustom::Name(lists) = section.as_known() =>
            {
                for list in lists {
                    let Name::Function(functions) = list? else { continue };
                    names.extend(functions.into_iter().flatten().map(|it| (it.index, it.name)));
                }
            }
            _ => {}
        }
    }
    let mut order = Vec::from_iter(0..defined as usize);
    order.sort_by_key(|&nth| names.get(&(imported + nth as u32)));
    let mut new_indices = Vec::from_iter(0..imported + defined);
    for (new_index, nth) in (imported..).zip(&order) {
        new_indices[imported as usize + nth] = new_index;
    }
    let mut module = Module::new();
    Sorter { order, new_indices }.parse_core_module(&mut module, Parser::new(0), wasm)?;
    Ok(module.finish())
}

struct Sorter {
    /// The old place of each function among those that the module defines.
    order: Vec<usize>,
    /// By the old index, which counts the imported functions too.
    new_indices: Vec<u32>,
}

impl Reencode for Sorter {
    type Error = Infallible;

    fn function_index(&mut self, old: u32) -> Result<u32, Error> {
        Ok(self.new_indices[old as usize])
    }

    fn parse_function_section(
        &mut self,
        functions: &mut FunctionSection,
        section: FunctionSectionReader<'_>,
    ) -> Result<(), Error> {
        let types = section.into_iter().collect::<Result<Vec<_>, _>>()?;
        for &nth in &self.order {
            functions.function(types[nth]);
        }
        Ok(())
    }

    fn parse_code_section(
        &mut self,
        code: &mut CodeSection,
        section: CodeSectionReader<'_>,
    ) -> Result<(), Error> {
        let bodies = section.into_iter().collect::<Result<Vec<_>, _>>()?;
        let order = self.order.clone();
        order.into_iter().try_for_each(|nth| self.parse_function_body(code, bodies[nth].clone()))
    }

    fn parse_custom_section(
        &mut self,
        _: &mut Module,
        _: CustomSectionReader<'_>,
    ) -> Result<(), Error> {
        Ok(())
    }
}
