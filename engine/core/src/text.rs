//! Text for people to read.

/// Someone else's text made fit to show: bounded, on one line, and unable to reorder what follows.
pub fn clean(text: &str, max_chars: usize) -> String {
    let steers = |letter: char| {
        matches!(letter, '\u{61c}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{feff}')
            || matches!(letter, '\u{2028}'..='\u{202e}' | '\u{2060}'..='\u{2069}')
    };
    let shown = text.chars().filter(|&letter| !letter.is_control() && !steers(letter));
    let kept: String = shown.skip_while(|letter| letter.is_whitespace()).take(max_chars).collect();
    kept.trim_end().to_owned()
}

/// A length of time as minutes and seconds.
pub fn minutes_and_seconds(seconds: u64) -> String {
    format!("{}:{:02}", seconds / 60, seconds % 60)
}
