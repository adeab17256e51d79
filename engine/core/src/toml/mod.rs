//! Data files as text: reading them with messages a designer can act on, and writing changes back
//! without disturbing anything else.
//!
//! In between, a file is a *tree*: a `serde_json::Value` that fits the type's [`Schema`].

mod comments;
mod excerpt;
mod hint;
mod lines;
mod locate;
mod outline;
mod read;
mod splice;
mod text;
mod unknown;
mod write;

use std::{marker::PhantomData, ops::Range};

use schemars::JsonSchema;
use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;
use toml_edit::Document;
use toml_parser::{Source, lexer::TokenKind};

pub(crate) use excerpt::Excerpt;
pub(crate) use locate::locate;
pub use read::nearest;
use read::{Lists, UnknownKeys};
pub use text::TextStyle;

pub use crate::field::tree;
use crate::{Location, Problem, schema::Schema};

/// The largest data file. A map of 10,000 objects takes about a quarter of it.
pub const MAX_BYTES: usize = 4 << 20;

/// Parsing takes some 280 bytes for each, however short it is.
const MAX_KEYS_AND_VALUES: usize = 500_000;

/// Reads and writes the TOML files of one type.
#[derive(Debug)]
pub struct Format<T> {
    schema: Schema,
    /// Whether `T` is a bare tree, which takes the defaults from the schema.
    is_tree: bool,
    of: PhantomData<fn() -> T>,
}

impl<T: JsonSchema> Default for Format<T> {
    fn default() -> Self {
        Self { schema: Schema::of::<T>(), is_tree: false, of: PhantomData }
    }
}

impl<T: Serialize + DeserializeOwned> Format<T> {
    /// For a `T` that is a bare tree, whose `schema` is made as the program runs. Such keys come and go
    /// with a game's code, so an [unknown one](Self::unknown_keys) is skipped, and kept in the file.
    pub(crate) fn of_trees(schema: Schema) -> Self {
        Self { schema, is_tree: true, of: PhantomData }
    }

    /// The type's schema.
    pub fn schema(&self) -> &Schema {
        &self.schema
    }

    /// Reads the file called `file`. A value that is merely out of range is read, so that it can
    /// be shown and fixed.
    pub fn read(&self, file: &str, bytes: &[u8]) -> Result<T, Vec<Problem>> {
        let document = parse(file, bytes).map_err(|problem| vec![*problem])?;
        self.read_document(file, &document, Lists::Limited)
    }

    fn read_document(
        &self,
        file: &str,
        document: &Document<String>,
        lists: Lists,
    ) -> Result<T, Vec<Problem>> {
        let unknown_keys = if self.is_tree { UnknownKeys::Skipped } else { UnknownKeys::Refused };
        let mut tree = read::tree(file, document, &self.schema, lists, unknown_keys)?;
        if self.is_tree {
            tree = self.schema.with_defaults(&tree);
        }
        serde_json::from_value(tree).map_err(|error| vec![Problem::error(file, error.to_string())])
    }

    /// An error for each key that was skipped in a file which has been [read](Self::read).
    pub(crate) fn unknown_keys(&self, file: &str, bytes: &[u8]) -> Vec<Problem> {
        let document = self.is_tree.then(|| parse(file, bytes).ok()).flatten();
        let refusals = |document| {
            read::tree(file, &document, &self.schema, Lists::Limited, UnknownKeys::Refused).err()
        };
        document.and_then(refusals).unwrap_or_default()
    }

    /// Reads the file called `file`, and refuses a value that is out of range too.
    pub fn read_valid(&self, file: &str, bytes: &[u8]) -> Result<T, Vec<Problem>> {
        let value = self.read(file, bytes)?;
        let mut problems = crate::schema::check(file, &tree(&value), &self.schema);
        locate(&mut problems, bytes);
        if problems.is_empty() { Ok(value) } else { Err(problems) }
    }

    /// The file that holds `value`: `previous` with only the difference spliced in or, if there is
    /// no readable one, a new file with a comment above each value. Where a change does not fit the
    /// file's layout, the layout is made afresh and keeps the comments.
    pub fn write(&self, value: &T, previous: Option<&[u8]>) -> Vec<u8> {
        let new = tree(value);
        let style = previous.map(TextStyle::of).unwrap_or_default();
        let fresh = || write::document(&new, &self.schema);
        let Some((document, old)) = previous.and_then(|bytes| self.reread(bytes)) else {
            return style.encode(&fresh().replace('\n', style.line_end()));
        };
        let edits = splice::edits(&document, &old, &new, &self.schema, style.line_end());
        let spliced = edits.and_then(|edits| splice::apply(document.raw(), &edits));
        let skipped = self.skipped_values(&document);
        let is_whole = |text: &String| {
            self.reread(text.as_bytes())
                .is_some_and(|(after, read)| read == new && self.skipped_values(&after) == skipped)
        };
        style.encode(&spliced.filter(is_whole).unwrap_or_else(|| {
            (comments::carried_over(&document, &fresh()) + &skipped).replace('\n', style.line_end())
        }))
    }

    /// The values under unknown keys, as comments.
    fn skipped_values(&self, document: &Document<String>) -> String {
        if self.is_tree { unknown::as_comments(document, &self.schema) } else { String::new() }
    }

    /// A new file that spells out the defaults too, with the comments and the encoding of `previous`.
    pub(crate) fn write_in_full(&self, value: &T, previous: Option<&[u8]>) -> Vec<u8> {
        let mut text = write::document(&tree(value), &self.schema.without_defaults());
        if let Some(document) = previous.and_then(|bytes| parse("", bytes).ok()) {
            text = comments::carried_over(&document, &text);
        }
        let style = previous.map(TextStyle::of).unwrap_or_default();
        style.encode(&text.replace('\n', style.line_end()))
    }

    /// As [`write`](Self::write), for a `short` value that lacks the items which `excerpt` lacks.
    /// `None` if the change does not fit the file's layout.
    pub(crate) fn write_through(&self, short: &T, excerpt: &Excerpt<'_>) -> Option<Vec<u8>> {
        let (new, style) = (tree(short), excerpt.style);
        let (document, old) = self.reread(excerpt.text.as_bytes())?;
        let mut edits = splice::edits(&document, &old, &new, &self.schema, style.line_end())?;
        let is_clear = !edits.iter().any(|(span, _)| excerpt.has_cut_at(span));
        if !(is_clear && self.holds(&splice::apply(&excerpt.text, &edits)?, &new)) {
            return None;
        }
        for (span, _) in &mut edits {
            *span = excerpt.in_whole(span.clone());
        }
        Some(style.encode(&splice::apply(&excerpt.whole, &edits)?))
    }

    /// A list past its limit can be written, and shortened again, with the file's comments intact.
    fn reread(&self, bytes: &[u8]) -> Option<(Document<String>, Value)> {
        let document = parse("", bytes).ok()?;
        let values = tree(&self.read_document("", &document, Lists::Unlimited).ok()?);
        Some((document, values))
    }

    fn holds(&self, text: &str, values: &Value) -> bool {
        self.reread(text.as_bytes()).is_some_and(|(_, read)| read == *values)
    }
}

/// The `format` number at the top of a file, if it has one.
pub(crate) fn format_number(bytes: &[u8]) -> Option<f64> {
    read::number(parse("", bytes).ok()?.get("format")?.as_value()?)
}

/// The limit that a file of these bytes is past, if it could not be read again for its size.
pub fn limit_passed(bytes: &[u8]) -> Option<String> {
    // Each key ends at one of these and each value starts after one, so most files need no lexing.
    let weight = |byte: &u8| match byte {
        b'=' | b'[' => 2,
        b',' | b'.' | b'{' => 1,
        _ => 0,
    };
    let is_too_long = || {
        bytes.iter().map(weight).sum::<usize>() > MAX_KEYS_AND_VALUES
            && keys_and_values(&encoding_rs::UTF_8.decode(bytes).0)
                .nth(MAX_KEYS_AND_VALUES)
                .is_some()
    };
    if bytes.len() > MAX_BYTES {
        Some(format!("{} MiB", MAX_BYTES >> 20))
    } else {
        is_too_long().then(|| format!("{MAX_KEYS_AND_VALUES} keys and values"))
    }
}

fn parse(file: &str, bytes: &[u8]) -> Result<Document<String>, Box<Problem>> {
    if bytes.len() > MAX_BYTES {
        let message = format!("the file is larger than the limit of {} MiB", MAX_BYTES >> 20);
        return Err(Problem::error(file, message).into());
    }
    let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
    let problem = |span, message| Problem::error(file, message).at(Location::of(span, &text));
    if malformed {
        let at = text.find(char::REPLACEMENT_CHARACTER).unwrap_or_default();
        let message = "this text is in a legacy encoding: save the file as UTF-8".to_owned();
        return Err(problem(at..at + 1, message).into());
    }
    if let Some(first_too_many) = keys_and_values(&text).nth(MAX_KEYS_AND_VALUES) {
        let message =
            format!("the file holds more than the limit of {MAX_KEYS_AND_VALUES} keys and values");
        return Err(problem(first_too_many, message).into());
    }
    let document = Document::parse(text.to_string()).map_err(|error| {
        if let Some(mark) = hint::merge_mark(&text) {
            let message =
                "this is the mark of an unfinished merge: keep one side, and delete the marks";
            return problem(mark, message.to_owned());
        }
        let span = error.span().unwrap_or_default();
        let hint = hint::slip(&text, span.start);
        let cause = error.message().trim();
        problem(span, hint.map_or_else(|| cause.to_owned(), |hint| format!("{hint} ({cause})")))
    })?;
    if document.is_empty() {
        return Err(problem(0..0, "the file is empty: it holds no values".to_owned()).into());
    }
    Ok(document)
}

/// Finds them without building them.
fn keys_and_values(text: &str) -> impl Iterator<Item = Range<usize>> {
    let tokens = Source::new(text).lex().filter(|token| match token.kind() {
        // The lexer cuts a number in two at its point.
        TokenKind::Atom => {
            let (before, word) = text.split_at(token.span().start());
            !(before.ends_with('.') && word.starts_with(|first: char| first.is_ascii_digit()))
        }
        TokenKind::LeftSquareBracket | TokenKind::LeftCurlyBracket => true,
        _ => token.kind().encoding().is_some(),
    });
    tokens.map(|token| token.span().start()..token.span().end())
}
