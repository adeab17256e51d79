//! The words that a player sees: declared in code with their defaults, and changed in `words.toml`.

mod declare;
mod plurals;
mod template;
mod vocabulary;

use std::{collections::BTreeMap, fmt::Display, sync::Arc};

pub use declare::{Plural, Word, WordDeclaration, WordGroup};
use plurals::PluralRule;
pub use vocabulary::Vocabulary;

/// The placeholder that every plural has.
const COUNT: &str = "count";

/// One game's words in one project. Cloning it is cheap, and the default has each word as it is declared.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Words {
    rule: PluralRule,
    /// By group, the words that differ from their defaults.
    changed: Arc<BTreeMap<String, Vec<ChangedWord>>>,
}

#[derive(Clone, Debug, PartialEq)]
struct ChangedWord {
    key: String,
    /// At least one.
    forms: Vec<String>,
}

impl Words {
    /// The text of a word that has no placeholders.
    pub fn get(&self, Word(word): Word) -> &str {
        self.forms(word.group, word.key).map_or(word.forms[0], |forms| &forms[0])
    }

    /// The text of `word`, with each `{name}` replaced by the value of that name.
    pub fn fill(&self, word: Word, values: &[(&str, &dyn Display)]) -> String {
        template::fill(self.get(word), values)
    }

    /// The form of `plural` that goes with `count`, which takes the place of `{count}`.
    pub fn count(&self, plural: Plural, count: impl TryInto<i64>) -> String {
        self.count_with(plural, count, &[])
    }

    /// As [`count`](Self::count), with more placeholders. One called `count` changes how that is written.
    pub fn count_with(
        &self,
        plural: Plural,
        count: impl TryInto<i64>,
        values: &[(&str, &dyn Display)],
    ) -> String {
        self.counted(plural, count.try_into().unwrap_or(i64::MAX), values)
    }

    fn counted(&self, Plural(word): Plural, count: i64, values: &[(&str, &dyn Display)]) -> String {
        let text = match self.forms(word.group, word.key) {
            Some(forms) => &forms[self.rule.form(count).min(forms.len() - 1)],
            None => word.forms[PluralRule::English.form(count)],
        };
        template::fill(text, &[values, &[(COUNT, &count)]].concat())
    }

    fn forms(&self, group: &str, key: &str) -> Option<&[String]> {
        let found = self.changed.get(group)?.iter().find(|it| it.key.eq_ignore_ascii_case(key));
        found.map(|word| &word.forms[..])
    }
}

/// For the words that the engine derives from a view's constants and from schemas.
#[doc(hidden)]
impl Words {
    /// The text that was [added](Vocabulary::add_text) to `group` as `name`, unless it is still its default.
    pub fn changed(&self, group: &str, name: &str) -> Option<&str> {
        self.changed.get(group)?;
        self.forms(group, &key_of(name)).map(|forms| forms[0].as_str())
    }

    /// A message that came in English, as from a server, in these words. It is recognised as one of
    /// `group` by its default, and any other stays as it is.
    pub fn translate(&self, group: &WordGroup, message: &str) -> String {
        let translated = |word: &&'static WordDeclaration| {
            let values = template::values_in(word.forms[0], message)?;
            let values: Vec<_> =
                values.iter().map(|(name, value)| (*name, value as &dyn Display)).collect();
            Some(self.fill(Word(word), &values))
        };
        group.words.iter().find_map(translated).unwrap_or_else(|| message.to_owned())
    }

    /// Replaces that text.
    pub fn change(&mut self, group: &str, name: &str, text: String) {
        let word = ChangedWord { key: key_of(name), forms: vec![text] };
        Arc::make_mut(&mut self.changed).entry(group.to_owned()).or_default().insert(0, word);
    }
}

/// `name` as a key that needs no quotes: "D-pad left" is `d_pad_left`.
fn key_of(name: &str) -> String {
    let mut key = String::new();
    for letter in name.chars() {
        if letter.is_ascii_alphanumeric() {
            key.push(letter.to_ascii_lowercase());
        } else if letter.is_alphanumeric() {
            key += &format!("u{:x}", u32::from(letter));
        } else if !key.ends_with('_') {
            key.push('_');
        }
    }
    if key.is_empty() { "_".into() } else { key }
}
