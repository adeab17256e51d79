//! Which form of a plural a language uses for a count.

use schemars::JsonSchema;
use serde::Deserialize;

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(super) enum PluralRule {
    /// Two forms: for 1, and for the rest. Also German, Spanish, Italian and Dutch.
    #[default]
    English,
    /// Two forms: for 0 and 1, and for the rest. Also Brazilian Portuguese and Hindi.
    French,
    /// Three forms: as for 1 and 21, as for 2 and 24, and as for 5 and 11. Also Ukrainian and Serbian.
    Russian,
    /// Three forms: for 1, as for 2 and 24, and as for 5 and 21.
    Polish,
    /// Three forms: for 1, for 2 to 4, and for the rest. Also Slovak.
    Czech,
}

impl PluralRule {
    /// The place in a list of forms of the one for `count`.
    pub(super) fn form(self, count: i64) -> usize {
        let count = count.unsigned_abs();
        let last_digit = if (11..=14).contains(&(count % 100)) { 0 } else { count % 10 };
        let (is_one, is_few) = match self {
            Self::English => return usize::from(count != 1),
            Self::French => return usize::from(count > 1),
            Self::Russian => (last_digit == 1, (2..=4).contains(&last_digit)),
            Self::Polish => (count == 1, (2..=4).contains(&last_digit)),
            Self::Czech => (count == 1, (2..=4).contains(&count)),
        };
        if is_one { 0 } else { 2 - usize::from(is_few) }
    }
}
