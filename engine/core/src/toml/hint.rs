//! The likely causes of syntax errors, where they are common slips.

use std::ops::Range;

use super::lines;

/// The first mark of an unfinished merge. The parser may stumble long before or after it.
pub(super) fn merge_mark(text: &str) -> Option<Range<usize>> {
    let marks = ["<<<<<<<", "=======", ">>>>>>>"].into_iter();
    let starts = marks.flat_map(|mark| text.match_indices(mark)).map(|(at, _)| at);
    let at = starts.filter(|&at| at == 0 || text[..at].ends_with('\n')).min()?;
    Some(at..lines::end(text, at))
}

/// The likely cause of a syntax error at byte `at`.
pub(super) fn slip(text: &str, at: usize) -> Option<&'static str> {
    let line = text[lines::start(text, text.floor_char_boundary(at))..].lines().next()?;
    let Line { code, open_text } = Line::of(line);
    let is_curly = |text: &str| text.contains(['“', '”', '‘', '’']);
    let is_decimal_comma =
        |three: &[u8]| three[0].is_ascii_digit() && three[1] == b',' && three[2].is_ascii_digit();
    let is_invisible =
        |letter: char| !letter.is_ascii() && (letter.is_whitespace() || letter == '\u{200b}');
    if code.starts_with("```") {
        Some("this line is Markdown's fence round the code: delete it")
    } else if code.contains(is_invisible) {
        Some(
            "this line has a no-break or other invisible space, as text from a web page may: type it again",
        )
    } else if is_curly(&code) || (open_text && is_curly(line)) {
        Some("quotes must be straight ones: \"")
    } else if code.contains("//") || code.contains("/*") || code.trim_start().starts_with(';') {
        Some("a comment starts with #")
    } else if !code.contains('[') && code.as_bytes().windows(3).any(is_decimal_comma) {
        Some("a number takes no comma: write one and a half as 1.5, and a thousand as 1000")
    } else if code.split_once('=').is_some_and(|(_, value)| is_number_with_letter(value.trim())) {
        Some("a number takes no letter or unit, and text needs quotes")
    } else {
        None
    }
}

fn is_number_with_letter(value: &str) -> bool {
    value.trim_start_matches(['-', '+']).starts_with(|first: char| first.is_ascii_digit())
        && value.contains(char::is_alphabetic)
        && value.parse::<f64>().is_err()
}

struct Line {
    /// All that is neither in quotes nor in a comment.
    code: String,
    /// Whether a quote is left open at its end.
    open_text: bool,
}

impl Line {
    fn of(line: &str) -> Self {
        let (mut code, mut quote, mut letters) = (String::new(), None, line.chars());
        while let Some(letter) = letters.next() {
            match (quote, letter) {
                (None, '#') => break,
                (None, '"' | '\'') => quote = Some(letter),
                (None, _) => code.push(letter),
                (Some('"'), '\\') => drop(letters.next()),
                (Some(open), _) if open == letter => quote = None,
                (Some(_), _) => {}
            }
        }
        Self { code, open_text: quote.is_some() }
    }
}
