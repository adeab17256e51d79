//! A shader's text, joined from its files, and the way back from a byte of it to a file and line.

use std::ops::Range;

use nightjar_core::{Files, Location, Problem};

#[derive(rust_embed::Embed)]
#[folder = "../../shaders"]
#[prefix = "shaders/"]
struct BuiltIn;

/// The files that make up one shader. WGSL has no imports, so those that it shares are listed first.
pub(crate) type Program = &'static [&'static str];

#[derive(Clone)]
pub(super) struct ShaderSource {
    pub(super) text: String,
    /// Each file's path, and where in `text` it lies.
    parts: Vec<(&'static str, Range<usize>)>,
    /// The last file that differs from the built-in one: the suspect when an error has no place.
    pub(super) changed: Option<&'static str>,
}

impl ShaderSource {
    /// Takes each file from the project, or else the built-in one.
    pub(super) fn read(program: Program, files: &Files) -> Self {
        let mut source = Self { text: String::new(), parts: Vec::new(), changed: None };
        for &path in program {
            let built_in = BuiltIn::get(path).expect("every file of a program is embedded").data;
            let built_in = String::from_utf8_lossy(&built_in);
            let own =
                files.find(path).and_then(|path| files.text(path)).filter(|own| **own != *built_in);
            let start = source.text.len();
            source.text += own.as_deref().unwrap_or(&built_in);
            source.parts.push((path, start..source.text.len()));
            source.text.push('\n');
            source.changed = own.map(|_| path).or(source.changed);
        }
        source
    }

    pub(super) fn built_in(program: Program) -> Self {
        Self::read(program, &Files::default())
    }

    /// An error at the bytes `span` of the joined text.
    pub(super) fn error(&self, span: Option<Range<usize>>, message: String) -> Problem {
        let found = span.and_then(|span| {
            Some((self.parts.iter().rfind(|part| part.1.start <= span.start)?, span))
        });
        let Some(((path, part), span)) = found else {
            let path = self.changed.or(self.parts.last().map(|part| part.0)).unwrap_or_default();
            return Problem::error(path, message).at(Location::of(0..0, ""));
        };
        let within = |at: usize| at.min(part.end) - part.start;
        Problem::error(*path, message)
            .at(Location::of(within(span.start)..within(span.end), &self.text[part.clone()]))
    }

    /// Where the function called `name` is declared.
    pub(super) fn function(&self, name: &str) -> Option<Range<usize>> {
        let declaration = format!("fn {name}(");
        self.text.find(&declaration).map(|start| start..start + declaration.len() - 1)
    }
}
