//! All of one game's words, as the schema of its `words.toml`.

use std::{collections::BTreeMap, sync::Arc};

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::{COUNT, ChangedWord, PluralRule, WordGroup, Words, key_of, template::placeholders};
use crate::{
    DataFile, FileKind, GameData, Problem, field,
    presentation::PresentationFiles,
    schema::{Field, List, Schema, Text, label_and_unit},
    toml::{Format, nearest},
};

const PLURALS: &str = "plurals";
const MAX_CHARS: usize = 1000;
const MAX_FORMS: usize = 3;

/// Every word that one game can show, with its help and its default.
#[derive(Clone, Debug)]
pub struct Vocabulary {
    /// The top-level keys: the rule for plurals, then a table for each group.
    fields: Vec<Field>,
}

/// The values of a `words.toml`, with every default filled in. Its keys depend on the game.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
struct WordsFile(Value);

impl DataFile for WordsFile {
    const PATH: &'static str = "assets/*/words.toml";
}

impl Default for Vocabulary {
    fn default() -> Self {
        let about = "How your language picks among the forms of a word in [brackets]. \
            If it has no plurals, give each such word one form.";
        Self {
            fields: vec![new_field(PLURALS, about, "english".into(), Schema::of::<PluralRule>())],
        }
    }
}

impl Vocabulary {
    /// Adds the words of `group`. Groups of one name share a table.
    pub fn add_group(&mut self, group: &WordGroup) {
        for word in group.words {
            let key = word.key.to_ascii_lowercase();
            let field = match word.forms {
                [only] => new_field(&key, word.about, (*only).into(), text()),
                forms => {
                    let list = List { item: Box::new(text()), min: 1, max: MAX_FORMS };
                    new_field(&key, word.about, forms.into(), Schema::List(list))
                }
            };
            self.add(group, field);
        }
    }

    /// Adds a word that no constant declares to the table of `group`, under a key made of `name`.
    pub fn add_text(&mut self, group: &WordGroup, name: &str, about: &str, default: &str) {
        self.add(group, new_field(&key_of(name), about, default.into(), text()));
    }

    fn add(&mut self, group: &WordGroup, word: Field) {
        let index = self.fields.iter().position(|table| table.key == group.name);
        let index = index.unwrap_or_else(|| {
            let table = new_field(group.name, group.about, Value::Null, Schema::Record(Vec::new()));
            self.fields.push(table);
            self.fields.len() - 1
        });
        if let Field { schema: Schema::Record(words), default: Some(defaults), .. } =
            &mut self.fields[index]
            && words.iter().all(|known| known.key != word.key)
        {
            defaults[&word.key] = word.default.clone().unwrap_or_default();
            words.push(word);
        }
    }

    fn format(&self) -> Format<WordsFile> {
        Format::of_trees(Schema::Record(self.fields.clone()))
    }

    /// The kind of the file that holds these words for the game `D`.
    pub fn kind<D: GameData>(&self) -> FileKind {
        FileKind::presentation(PresentationFiles::<D>::WORDS, self.format(), unknown_placeholders)
    }

    /// The words in a file of these bytes, unless it has errors. Unknown keys are skipped.
    pub fn read(&self, bytes: &[u8]) -> Option<Words> {
        let WordsFile(tree) = self.format().read_valid("", bytes).ok()?;
        let mut changed = BTreeMap::<_, Vec<_>>::new();
        for (table, word) in words_of(&self.fields) {
            let value = &tree[&table.key][&word.key];
            if word.default.as_ref() != Some(value) {
                let forms = forms_of(value).map(str::to_owned).collect();
                let word = ChangedWord { key: word.key.clone(), forms };
                changed.entry(table.key.clone()).or_default().push(word);
            }
        }
        let rule = PluralRule::deserialize(&tree[PLURALS]).unwrap_or_default();
        Some(Words { rule, changed: Arc::new(changed) })
    }

    /// A file that lists every word under its help, with the values and comments of the `previous` one.
    ///
    /// # Errors
    /// If that one, whose path is `file`, cannot be read, or has an unknown key whose text would be lost.
    pub fn complete_file(
        &self,
        file: &str,
        previous: Option<&[u8]>,
    ) -> Result<Vec<u8>, Vec<Problem>> {
        let format = self.format();
        let defaults = || Ok(WordsFile(format.schema().blank()));
        let values = previous.map_or_else(defaults, |bytes| format.read(file, bytes))?;
        let unknown = previous.map(|bytes| format.unknown_keys(file, bytes)).unwrap_or_default();
        if unknown.is_empty() { Ok(format.write_in_full(&values, previous)) } else { Err(unknown) }
    }

    /// A file in which each text is what `change` makes of its default.
    pub fn file_with(&self, change: impl Fn(&str) -> String) -> Vec<u8> {
        let mut tree = Value::Object(Map::new());
        for (table, word) in words_of(&self.fields) {
            let default = word.default.as_ref().unwrap_or(&Value::Null);
            tree[&table.key][&word.key] = match default {
                Value::String(text) => change(text).into(),
                forms => forms_of(forms).map(&change).collect(),
            };
        }
        self.format().write_in_full(&WordsFile(tree), None)
    }
}

fn new_field(key: &str, about: &str, default: Value, schema: Schema) -> Field {
    Field {
        key: key.to_owned(),
        label: label_and_unit(key).0,
        about: about.split_whitespace().collect::<Vec<_>>().join(" "),
        unit: String::new(),
        at_start: false,
        axes: None,
        excludes: None,
        absent: None,
        when_set: None,
        default: Some(default),
        schema,
    }
}

fn text() -> Schema {
    Schema::Text(Text { min_chars: 0, max_chars: MAX_CHARS, names: None, name_of: None })
}

/// Each word, after its table.
fn words_of(tables: &[Field]) -> impl Iterator<Item = (&Field, &Field)> {
    tables
        .iter()
        .flat_map(|table| table.schema.fields(&Value::Null).iter().map(move |word| (table, word)))
}

fn forms_of(value: &Value) -> impl Iterator<Item = &str> {
    value
        .as_array()
        .map_or(std::slice::from_ref(value), Vec::as_slice)
        .iter()
        .filter_map(Value::as_str)
}

/// A warning for each placeholder that the word's default lacks, and that the game so has no value for.
fn unknown_placeholders(file: &str, tree: &Value, schema: &Schema) -> Vec<Problem> {
    fn names_in(value: &Value) -> Vec<&str> {
        let mut names: Vec<_> =
            forms_of(value).flat_map(placeholders).map(|(_, name)| name).collect();
        names.sort_unstable();
        names.dedup();
        names
    }
    let mut problems = Vec::new();
    for (table, word) in words_of(schema.fields(tree)) {
        let mut known = word.default.as_ref().map(names_in).unwrap_or_default();
        if matches!(word.schema, Schema::List(_)) && !known.contains(&COUNT) {
            known.push(COUNT);
        }
        let mut unknown = names_in(&tree[&table.key][&word.key]);
        unknown.retain(|name| !known.contains(name));
        if let Some(name) = unknown.first() {
            let advice = match nearest(name, known.iter().copied()) {
                Some(meant) => format!("did you mean {{{meant}}}?"),
                None if known.is_empty() => "this word takes none".to_owned(),
                None => format!("this word takes {{{}}}", known.join("}, {")),
            };
            let field = field![&*table.key, &*word.key];
            let message = format!("`{field}` has the unknown placeholder {{{name:.60}}}: {advice}");
            problems.push(Problem::warning(file, message).in_field(field));
        }
    }
    problems
}
