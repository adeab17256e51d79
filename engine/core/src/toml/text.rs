//! The way a text file was saved, so that it can be saved that way again.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

/// A file's byte order mark and line ends.
#[derive(Clone, Copy, Debug, Default)]
pub struct TextStyle {
    marked: Option<&'static Encoding>,
    crlf: bool,
}

impl TextStyle {
    /// The style of an existing file.
    pub fn of(bytes: &[u8]) -> Self {
        let marked = Encoding::for_bom(bytes).map(|(encoding, _)| encoding);
        Self { marked, crlf: UTF_8.decode(bytes).0.contains("\r\n") }
    }

    /// What ends a line.
    pub fn line_end(self) -> &'static str {
        if self.crlf { "\r\n" } else { "\n" }
    }

    /// `text` as bytes, with its line ends left as they are.
    pub fn encode(self, text: &str) -> Vec<u8> {
        let Some(encoding) = self.marked else { return text.into() };
        let text = format!("\u{feff}{text}");
        // encoding_rs decodes UTF-16 but, like the web, never encodes it.
        if encoding == UTF_16LE {
            text.encode_utf16().flat_map(u16::to_le_bytes).collect()
        } else if encoding == UTF_16BE {
            text.encode_utf16().flat_map(u16::to_be_bytes).collect()
        } else {
            text.into_bytes()
        }
    }
}
