//! Rows under headings: as columns that fit a terminal, as CSV, or as a Markdown table.

use std::borrow::Cow;
use textwrap::core::display_width;

const GAP: usize = 2;
/// A cell is cut to no fewer columns than this while another column could be left out.
const LEGIBLE: usize = 14;

#[derive(Clone, Copy)]
pub(super) struct Column {
    heading: &'static str,
    is_number: bool,
    /// If a cell may be cut, how many columns of its end to keep.
    kept_end: Option<usize>,
    /// Where there is too little room, the column with the highest goes first. 0 stays.
    spare: u8,
    blank: Option<&'static str>,
}

impl Column {
    pub(super) const fn text(heading: &'static str) -> Self {
        Self {
            heading,
            is_number: false,
            kept_end: None,
            spare: 0,
            blank: None,
        }
    }

    pub(super) const fn number(heading: &'static str) -> Self {
        Self {
            is_number: true,
            ..Self::text(heading)
        }
    }

    pub(super) const fn cut_before_last(self, columns: usize) -> Self {
        Self {
            kept_end: Some(columns),
            ..self
        }
    }

    pub(super) const fn spare(self, spare: u8) -> Self {
        Self { spare, ..self }
    }

    /// People are shown the column only once some cell holds other than this.
    pub(super) const fn unless_all(self, blank: &'static str) -> Self {
        Self {
            blank: Some(blank),
            ..self
        }
    }
}

/// Rows may be written out as they come. Columns then only ever grow.
pub(super) struct Sheet {
    columns: Vec<Column>,
    /// Those not yet written. No cell holds a character that is unsafe to show.
    rows: Vec<Vec<String>>,
    /// For each column, its widest cell so far; none while it has nothing to show.
    widths: Vec<Option<usize>>,
    /// The columns whose headings have been written.
    headed: Vec<usize>,
}

impl Sheet {
    pub(super) fn new(columns: Vec<Column>) -> Self {
        let width = |column: &Column| column.blank.is_none().then_some(column.heading.len());
        Self {
            widths: columns.iter().map(width).collect(),
            columns,
            rows: Vec::new(),
            headed: Vec::new(),
        }
    }

    pub(super) fn push(&mut self, row: Vec<String>) {
        self.rows.push(row);
    }

    /// How many rows wait to be written.
    pub(super) fn waiting(&self) -> usize {
        self.rows.len()
    }

    /// Each column that has something to show, with the width that it needs.
    fn measure(&mut self) -> Vec<(usize, usize)> {
        for row in &self.rows {
            for ((cell, width), column) in row.iter().zip(&mut self.widths).zip(&self.columns) {
                if column.blank != Some(cell) {
                    *width = Some(width.unwrap_or(column.heading.len()).max(width_of(cell)));
                }
            }
        }
        let widths = self.widths.iter().enumerate();
        widths.filter_map(|(at, it)| Some((at, (*it)?))).collect()
    }

    /// Leaves out spare columns until the rest can be read, and then cuts the widest.
    fn fit(&self, shown: &mut Vec<(usize, usize)>, room: usize) {
        let can_cut = |at: usize| self.columns[at].kept_end.is_some();
        let least = |&(at, width): &(usize, usize)| match can_cut(at) {
            true => width.min(LEGIBLE),
            false => width,
        };
        while span(shown.iter().map(least)) > room {
            let spares = shown.iter().map(|it| self.columns[it.0].spare);
            let Some(most) = spares.max().filter(|&most| most > 0) else {
                break;
            };
            shown.retain(|it| self.columns[it.0].spare != most);
        }
        for _ in room..span(shown.iter().map(|it| it.1)) {
            let cuttable = shown.iter_mut().filter(|it| can_cut(it.0) && it.1 > 1);
            if let Some(widest) = cuttable.max_by_key(|it| it.1) {
                widest.1 -= 1;
            }
        }
    }

    /// The waiting rows in columns, within `room` if that is limited.
    pub(super) fn take_columns(&mut self, room: Option<usize>) -> String {
        let (mut shown, mut out) = (self.measure(), String::new());
        room.inspect(|&room| self.fit(&mut shown, room));
        let visible: Vec<usize> = shown.iter().map(|it| it.0).collect();
        if self.headed != visible && !self.rows.is_empty() {
            self.headed = visible;
            self.rows.insert(0, self.headings());
        }
        for row in self.rows.drain(..) {
            let start = out.len();
            for &(at, width) in &shown {
                let column = &self.columns[at];
                let cell = cut(&row[at], width, column.kept_end.unwrap_or(0));
                pad(&cell, width, column.is_number, &mut out);
                out.extend([' '; GAP]);
            }
            out.truncate(start + out[start..].trim_end().len());
            if let Some(Cow::Owned(line)) = room.map(|room| cut(&out[start..], room, 0)) {
                out.replace_range(start.., &line);
            }
            out.push('\n');
        }
        out
    }

    /// The rows in columns, if none need be cut.
    pub(super) fn unless_wider_than(mut self, room: usize) -> Option<String> {
        let needed = span(self.measure().iter().map(|it| it.1));
        (needed <= room).then(|| self.take_columns(None))
    }

    fn headings(&self) -> Vec<String> {
        let columns = self.columns.iter();
        columns.map(|column| column.heading.to_owned()).collect()
    }

    /// The waiting rows with all their columns, the first time under the headings.
    pub(super) fn take_csv(&mut self) -> Vec<u8> {
        if self.headed.is_empty() {
            self.headed.extend(0..self.columns.len());
            self.rows.insert(0, self.headings());
        }
        let mut writer = csv::Writer::from_writer(Vec::new());
        // The rows are of one length, and writing to memory cannot fail.
        for row in self.rows.drain(..) {
            let _ = writer.write_record(row.into_iter().map(without_formula));
        }
        writer.into_inner().unwrap_or_default()
    }

    pub(super) fn into_markdown(mut self) -> String {
        for cell in self.rows.iter_mut().flatten() {
            *cell = without_markup(cell);
        }
        let shown = self.measure();
        let rule = |(column, width): (&Column, &Option<usize>)| {
            let end = if column.is_number { ":" } else { "-" };
            "-".repeat(width.unwrap_or(0).saturating_sub(1)) + end
        };
        let rules = self.columns.iter().zip(&self.widths).map(rule).collect();
        let mut out = String::new();
        for row in [self.headings(), rules].iter().chain(&self.rows) {
            for &(at, width) in &shown {
                out.push_str("| ");
                pad(&row[at], width, self.columns[at].is_number, &mut out);
                out.push(' ');
            }
            out.push_str("|\n");
        }
        out
    }
}

fn width_of(cell: &str) -> usize {
    match cell.is_ascii() {
        true => cell.len(),
        false => display_width(cell),
    }
}

/// How wide a line of such columns is.
fn span(widths: impl Iterator<Item = usize>) -> usize {
    let with_gaps: usize = widths.map(|width| width + GAP).sum();
    with_gaps.saturating_sub(GAP)
}

fn pad(cell: &str, width: usize, to_the_right: bool, out: &mut String) {
    let spaces = std::iter::repeat_n(' ', width.saturating_sub(width_of(cell)));
    if to_the_right {
        out.extend(spaces);
        out.push_str(cell);
    } else {
        out.push_str(cell);
        out.extend(spaces);
    }
}

/// The text within `width` columns, with `…` for what is cut out before its last `kept_end`.
fn cut(text: &str, width: usize, kept_end: usize) -> Cow<'_, str> {
    if width_of(text) <= width {
        return text.into();
    }
    fn bytes_within(chars: impl Iterator<Item = char>, mut room: usize) -> usize {
        let fitting = chars.map_while(|c| {
            room = room.checked_sub(width_of(c.encode_utf8(&mut [0; 4])))?;
            Some(c.len_utf8())
        });
        fitting.sum()
    }
    let room = width.saturating_sub(1);
    let end = &text[text.len() - bytes_within(text.chars().rev(), kept_end.min(room))..];
    let start = &text[..bytes_within(text.chars(), room - width_of(end).min(room))];
    format!("{start}…{end}").into()
}

/// Puts `'` before what a spreadsheet would compute. Some start a new cell at a semicolon.
fn without_formula(cell: String) -> String {
    let is_formula = |part: &str| {
        part.trim_start_matches(|c: char| c.is_whitespace() || c == '"')
            .starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
    };
    if !is_formula(&cell) && !cell.contains(';') {
        return cell;
    }
    let parts = cell.split_inclusive(';');
    parts
        .flat_map(|part| [if is_formula(part) { "'" } else { "" }, part])
        .collect()
}

fn without_markup(cell: &str) -> String {
    let mut text = String::new();
    for c in cell.chars() {
        match c {
            '<' => text.push_str("&lt;"),
            '&' => text.push_str("&amp;"),
            '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '$' => text.extend(['\\', c]),
            c => text.push(c),
        }
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sheet() -> Sheet {
        let mut sheet = Sheet::new(vec![
            Column::text("name").cut_before_last(5),
            Column::text("town").cut_before_last(0).spare(1),
            Column::number("late").unless_all("0"),
        ]);
        let row = ["山田太郎と佐藤花子 wins", "Llanfairpwllgwyngyll", "0"];
        sheet.push(row.map(String::from).into());
        sheet
    }

    #[test]
    fn no_line_is_wider_than_the_room() {
        for room in 1..50 {
            let text = sheet().take_columns(Some(room));
            assert!(text.lines().all(|it| display_width(it) <= room), "{text}");
        }
        assert_eq!(sheet().take_columns(Some(14)), "name\n山田太郎… wins\n");
    }

    #[test]
    fn headings_come_again_only_with_a_new_column() {
        let mut sheet = sheet();
        sheet.take_columns(None);
        let mut lines_for = |late: &str| {
            sheet.push(["Ana", "Porto", late].map(String::from).into());
            sheet.take_columns(None).lines().count()
        };
        assert_eq!(["0", "3", "0"].map(&mut lines_for), [1, 2, 1]);
    }
}
