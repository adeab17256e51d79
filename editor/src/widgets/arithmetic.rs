//! Reading a typed number, which may be a sum such as `2*1.5+0.25`.

use super::shortened;

const MAX_CHARS: usize = 200;
const MAX_DEPTH: usize = 16;

/// Why a typed text is no number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NumberError {
    /// It is neither a number nor a sum of numbers.
    #[error("Write it like 2.5 or 2*(1.5+3), with no unit.")]
    Malformed,
    /// It has a decimal comma, or one between thousands.
    #[error("Write it like 2.5 or 1000, with no comma.")]
    Comma,
    /// Its parentheses do not pair up.
    #[error("A parenthesis is missing.")]
    Unbalanced,
    /// It divides by zero.
    #[error("It divides by zero.")]
    DivisionByZero,
    /// It, or a part of it, is beyond what a number can hold.
    #[error("It is too large.")]
    Overflow,
    /// It has too many characters.
    #[error("A sum may have {MAX_CHARS} characters.")]
    TooLong,
    /// It has too many parentheses inside each other.
    #[error("Parentheses may be {MAX_DEPTH} deep.")]
    TooDeep,
}

impl NumberError {
    /// What to tell someone whose field has refused `typed`.
    pub fn refusal(self, typed: &str) -> String {
        format!("\"{}\" is not a number, so nothing changed. {self}", shortened(typed, 24))
    }
}

/// The finite number that `typed` comes to. It may use `+`, `-`, `*`, `/` and parentheses.
///
/// # Errors
/// If it comes to none.
pub fn parse_number(typed: &str) -> Result<f64, NumberError> {
    if typed.chars().nth(MAX_CHARS).is_some() {
        return Err(NumberError::TooLong);
    }
    if typed.contains(',') {
        return Err(NumberError::Comma);
    }
    let text = typed.replace('−', "-").replace('×', "*").replace('÷', "/");
    let mut parser = Parser { rest: &text, depth: 0 };
    let number = parser.sum()?;
    match parser.rest.trim() {
        "" if text.trim().parse::<f64>().is_ok() => Ok(number + 0.0),
        // 0.1+0.2 must reach the file as 0.3.
        "" => Ok(format!("{number:.12e}").parse().unwrap_or(number) + 0.0),
        rest if rest.starts_with(')') => Err(NumberError::Unbalanced),
        _ => Err(NumberError::Malformed),
    }
}

struct Parser<'a> {
    rest: &'a str,
    depth: usize,
}

impl Parser<'_> {
    fn sum(&mut self) -> Result<f64, NumberError> {
        let mut total = self.product()?;
        while let Some(sign) = self.take(['+', '-']) {
            let term = self.product()?;
            total = finite(if sign == '+' { total + term } else { total - term })?;
        }
        Ok(total)
    }

    fn product(&mut self) -> Result<f64, NumberError> {
        let mut total = self.factor()?;
        while let Some(sign) = self.take(['*', '/']) {
            total = match self.factor()? {
                factor if sign == '*' => finite(total * factor)?,
                0.0 => return Err(NumberError::DivisionByZero),
                divisor => finite(total / divisor)?,
            };
        }
        Ok(total)
    }

    fn factor(&mut self) -> Result<f64, NumberError> {
        match self.take(['+', '-', '(']) {
            Some('+') => self.factor(),
            Some('-') => Ok(-self.factor()?),
            Some(_) if self.depth == MAX_DEPTH => Err(NumberError::TooDeep),
            Some(_) => {
                self.depth += 1;
                let inner = self.sum()?;
                self.depth -= 1;
                match self.take([')']) {
                    Some(_) => Ok(inner),
                    None if self.rest.trim().is_empty() => Err(NumberError::Unbalanced),
                    None => Err(NumberError::Malformed),
                }
            }
            None => self.literal(),
        }
    }

    fn literal(&mut self) -> Result<f64, NumberError> {
        let text = self.rest.trim_start();
        let is_past = |&(at, letter): &(usize, char)| match letter {
            '0'..='9' | '.' | 'e' | 'E' => false,
            '+' | '-' => !text[..at].ends_with(['e', 'E']),
            _ => true,
        };
        let end = text.char_indices().find(is_past).map_or(text.len(), |(at, _)| at);
        self.rest = &text[end..];
        finite(text[..end].parse().map_err(|_| NumberError::Malformed)?)
    }

    /// Moves past the next character, if it is one of `signs`.
    fn take<const N: usize>(&mut self, signs: [char; N]) -> Option<char> {
        let text = self.rest.trim_start();
        self.rest = text.strip_prefix(signs)?;
        text.chars().next()
    }
}

fn finite(number: f64) -> Result<f64, NumberError> {
    if number.is_finite() { Ok(number) } else { Err(NumberError::Overflow) }
}
