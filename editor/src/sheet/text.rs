//! Keeping text as text in a spreadsheet, which would run `=SUM`, date `1-2` and shorten `007`.
//!
//! Such a text is written after an apostrophe. Some spreadsheets hide that and leave it out of what
//! they copy, and others keep it, so a text is read the same with or without it.

/// What starts a formula, a quoted cell or a guarded text.
const SIGNS: &str = "=+-@＝＋－＠'\"";
/// How the months begin in English, German, French, Spanish, Italian, Portuguese and Dutch.
const MONTHS: &str = "jan feb mar apr may jun jul aug sep oct nov dec mai okt dez avr jui ene abr \
    ago dic gen mag giu lug set ott fev out mrt maa mei";
/// True and false as spreadsheets spell them in those languages and a few more.
const FLAGS: [(&str, &str); 10] = [
    ("true", "false"),
    ("wahr", "falsch"),
    ("vrai", "faux"),
    ("verdadero", "falso"),
    ("vero", "falso"),
    ("verdadeiro", "falso"),
    ("waar", "onwaar"),
    ("sant", "falskt"),
    ("prawda", "fałsz"),
    ("истина", "ложь"),
];

/// `text` as a cell that stays text.
pub(super) fn guard(text: &str) -> String {
    if is_at_risk(text) { format!("'{text}") } else { text.to_owned() }
}

/// The text that `cell` stands for.
pub(super) fn unguard(cell: &str) -> &str {
    cell.trim_start().strip_prefix('\'').filter(|text| is_at_risk(text)).unwrap_or(cell.trim())
}

/// The flag that a spreadsheet means by `word`.
pub(super) fn flag(word: &str) -> Option<bool> {
    let word = word.to_lowercase();
    FLAGS.iter().find_map(|&(yes, no)| (word == yes || word == no).then_some(word == yes))
}

fn is_at_risk(text: &str) -> bool {
    text.starts_with(|letter| SIGNS.contains(letter))
        || text.trim() != text
        || flag(text).is_some()
        || may_be_number_or_date(text)
}

/// Whether it has digits, and no word but such as `e`, `pm`, `EUR` or a month.
fn may_be_number_or_date(text: &str) -> bool {
    let is_part = |word: &str| {
        word.len() <= 3
            || !word.is_ascii()
            || MONTHS.split(' ').any(|month| word.starts_with(month))
    };
    text.contains(char::is_numeric)
        && !text.contains(['_', '#', '['])
        && text.to_lowercase().split(|letter: char| !letter.is_alphabetic()).all(is_part)
}
