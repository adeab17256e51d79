//! Cutting pasted text into cells, and finding the row of headings among them.

use nightjar_core::schema::Schema;

use super::columns::Column;

/// Spreadsheets copy with tabs. The others are for text that was copied from a CSV file.
const DELIMITERS: [u8; 3] = *b"\t;,";
/// How far down the headings may be, under a title or notes.
const MOST_TITLE_ROWS: usize = 10;

/// A pasted table.
pub(super) struct Grid<'a> {
    /// Those of its columns that name a value.
    pub columns: Vec<Column<'a>>,
    /// The headings of those that name none.
    pub unknown: Vec<String>,
    /// The rows under the headings that have anything in `columns`, each with its number.
    pub rows: Vec<(usize, Vec<String>)>,
    /// How many cells the row of headings has.
    pub width: usize,
}

impl<'a> Grid<'a> {
    /// The table in `text`, whose rows are each an `item`. `None` if no heading names a value of one.
    pub(super) fn find(text: &str, item: &'a Schema) -> Option<Self> {
        let columns = |headings: &[String]| -> Vec<_> {
            let column = |(index, heading): (usize, &String)| Column::named(heading, index, item);
            headings.iter().enumerate().filter_map(column).collect()
        };
        let best = |delimiter| {
            let rows = cells(text, delimiter);
            let top = 0..rows.len().min(MOST_TITLE_ROWS + 1);
            let header = top.rev().max_by_key(|&row| columns(&rows[row]).len())?;
            Some((columns(&rows[header]), header, rows))
        };
        let tables = DELIMITERS.into_iter().rev().filter_map(best);
        let (columns, header, rows) = tables.max_by_key(|(columns, ..)| columns.len())?;
        let is_unknown = |(index, heading): &(usize, &String)| {
            !heading.trim().is_empty() && columns.iter().all(|it| it.index != *index)
        };
        let unknown = rows[header].iter().enumerate().filter(is_unknown);
        let unknown = unknown.map(|(_, heading)| heading.trim().to_owned()).collect();
        let width = rows[header].len();
        let is_filled = |(_, row): &(usize, Vec<String>)| {
            columns.iter().any(|column| !column.cell(row).trim().is_empty())
        };
        let rows = (1..).zip(rows).skip(header + 1).filter(is_filled).collect();
        (!columns.is_empty()).then_some(Self { columns, unknown, rows, width })
    }
}

/// On the clipboard, spreadsheets quote only the cells that hold a tab or a line's end. Any other
/// quotation mark, as in `"Big" gun`, is the text's own.
fn cells(text: &str, delimiter: u8) -> Vec<Vec<String>> {
    let quoted = records(text, delimiter, true);
    let has_breaks = quoted.iter().flatten().any(|cell| cell.contains(['\t', '\n', '\r']));
    if delimiter != b'\t' || (has_breaks && text.matches('"').count().is_multiple_of(2)) {
        return quoted;
    }
    let mut rows = records(text, delimiter, false);
    for cell in rows.iter_mut().flatten() {
        let inner = cell.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
        if let Some(inner) = inner.filter(|inner| !inner.replace("\"\"", "").contains('"')) {
            *cell = inner.replace("\"\"", "\"");
        }
    }
    rows
}

fn records(text: &str, delimiter: u8, quoting: bool) -> Vec<Vec<String>> {
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(delimiter).quoting(quoting).has_headers(false).flexible(true);
    // Reading text from memory, with rows of any length, cannot fail.
    let records = builder.from_reader(text.as_bytes()).into_records().flatten();
    records.map(|record| record.iter().map(str::to_owned).collect()).collect()
}
