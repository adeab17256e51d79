//! Numbers as spreadsheets show them, with either decimal mark and with thousands set apart.

/// What sets thousands apart whichever the decimal mark is.
const SPACERS: [char; 6] = [' ', '\u{a0}', '\u{202f}', '\u{2009}', '\'', '’'];

/// What stands between a number's whole part and its fraction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DecimalMark {
    /// 2.5
    Point,
    /// 2,5
    Comma,
}

impl DecimalMark {
    /// Every digit of `number`.
    pub(super) fn spell(self, number: &serde_json::Number) -> String {
        let fraction = number.as_f64().filter(|_| number.is_f64());
        let digits = fraction.map_or_else(|| number.to_string(), |it| (it + 0.0).to_string());
        match self {
            Self::Point => digits,
            Self::Comma => digits.replace('.', ","),
        }
    }

    /// The mark of a table, if those of its `cells` that can be read only one way agree.
    pub(super) fn of_table<'a>(cells: impl Iterator<Item = &'a str>) -> Option<Self> {
        let mut marks = cells.filter_map(|cell| match Reading::of(cell)? {
            Reading::Only(mark, _) => Some(mark),
            Reading::Same(_) | Reading::Either { .. } => None,
        });
        let first = marks.next()?;
        marks.all(|mark| mark == first).then_some(first)
    }

    fn read(self, cell: &str) -> Option<f64> {
        let (mark, other) = match self {
            Self::Point => ('.', ','),
            Self::Comma => (',', '.'),
        };
        let cell = cell.trim().replace('−', "-");
        let (digits, exponent) = cell.split_once(['e', 'E']).unwrap_or((&cell, "0"));
        let sign = if digits.starts_with('-') { "-" } else { "" };
        let digits = digits.strip_prefix(['-', '+']).unwrap_or(digits);
        let (whole, fraction) = digits.split_once(mark).unwrap_or((digits, ""));
        let groups: Vec<_> = whole.split(|it| it == other || SPACERS.contains(&it)).collect();
        let whole = groups.concat();
        let is_plain = whole.chars().chain(fraction.chars()).all(|it| it.is_ascii_digit());
        let number: f64 = format!("{sign}{whole}.{fraction}e{exponent}").parse().ok()?;
        (is_plain && are_thousands(&groups) && number.is_finite()).then_some(number + 0.0)
    }
}

/// Whether digits are grouped as in 1,234,567, or in India's 12,34,567.
fn are_thousands(groups: &[&str]) -> bool {
    let [first, middle @ .., last] = groups else { return true };
    (1..=3).contains(&first.len())
        && !first.starts_with('0')
        && middle.iter().all(|group| (2..=3).contains(&group.len()))
        && last.len() == 3
}

/// What a cell comes to under the two marks.
#[derive(Clone, Copy)]
pub(super) enum Reading {
    /// It has no mark.
    Same(f64),
    /// It is a number under one of them: `2,5`.
    Only(DecimalMark, f64),
    /// It is a different number under each: `1,250`.
    Either { point: f64, comma: f64 },
}

impl Reading {
    /// `None` if `cell` is no number.
    pub(super) fn of(cell: &str) -> Option<Self> {
        let cell = cell.trim().trim_start_matches('\'').trim_end_matches('%');
        Some(match (DecimalMark::Point.read(cell), DecimalMark::Comma.read(cell)) {
            (Some(point), Some(comma)) if point == comma => Self::Same(point),
            (Some(point), Some(comma)) => Self::Either { point, comma },
            (Some(point), None) => Self::Only(DecimalMark::Point, point),
            (None, Some(comma)) => Self::Only(DecimalMark::Comma, comma),
            (None, None) => return None,
        })
    }
}
