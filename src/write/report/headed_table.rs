//! Rows under headings: as columns that fit a terminal, as CSV, or as a Markdown table.

use std::borrow::Cow;
use textwrap::core::display_width;

const GAP: usize = 2;
/// Optional columns are dropped before any cell is truncated to less than this width.
const MIN_LEGIBLE_WIDTH: usize = 14;

pub(super) struct Column {
    heading: String,
    is_number: bool,
    /// If a cell may be truncated, the width of its end to keep.
    kept_end: Option<usize>,
    /// On a narrow screen the columns with the highest value are dropped first. 0 is never dropped.
    drop_priority: u8,
    /// The column is hidden, except in CSV, while all its cells hold this text.
    blank: Option<&'static str>,
}

impl Column {
    pub(super) fn text(heading: impl Into<String>) -> Self {
        Self {
            heading: heading.into(),
            is_number: false,
            kept_end: None,
            drop_priority: 0,
            blank: None,
        }
    }

    pub(super) fn number(heading: impl Into<String>) -> Self {
        Self {
            is_number: true,
            ..Self::text(heading)
        }
    }

    pub(super) fn truncatable(self, kept_end: usize) -> Self {
        Self {
            kept_end: Some(kept_end),
            ..self
        }
    }

    pub(super) fn optional(self, drop_priority: u8) -> Self {
        Self {
            drop_priority,
            ..self
        }
    }

    pub(super) fn hidden_if_all(self, blank: &'static str) -> Self {
        Self {
            blank: Some(blank),
            ..self
        }
    }
}

/// Rows may be taken out a page at a time. Columns never shrink from one page to the next.
pub(super) struct HeadedTable {
    columns: Vec<Column>,
    /// The rows not yet taken out. No cell holds a character that is unsafe to show.
    pub rows: Vec<Vec<String>>,
    /// For each column, its widest cell so far; none while it has nothing to show.
    widths: Vec<Option<usize>>,
    /// The columns whose headings have been written.
    headed: Vec<usize>,
}

impl HeadedTable {
    pub(super) fn new(columns: Vec<Column>) -> Self {
        let width = |column: &Column| column.blank.is_none().then(|| width_of(&column.heading));
        Self {
            widths: columns.iter().map(width).collect(),
            columns,
            rows: Vec::new(),
            headed: Vec::new(),
        }
    }

    /// The index and needed width of each column that has something to show.
    fn measure(&mut self) -> Vec<(usize, usize)> {
        for row in &self.rows {
            for ((cell, width), column) in row.iter().zip(&mut self.widths).zip(&self.columns) {
                if column.blank != Some(cell) {
                    *width = Some(width.unwrap_or(column.heading.len()).max(width_of(cell)));
                }
            }
        }
        let shown = |(at, &width): (usize, &Option<usize>)| Some((at, width?));
        self.widths.iter().enumerate().filter_map(shown).collect()
    }

    /// Drops optional columns until the rest are legible, and then narrows the widest.
    fn fit(&self, shown: &mut Vec<(usize, usize)>, room: usize) {
        let can_truncate = |at: usize| self.columns[at].kept_end.is_some();
        let priority = |&(at, _): &(usize, usize)| self.columns[at].drop_priority;
        let legible_width = |&(at, width): &(usize, usize)| match can_truncate(at) {
            true => width.min(MIN_LEGIBLE_WIDTH),
            false => width,
        };
        while line_width(shown.iter().map(legible_width)) > room {
            let Some(highest @ 1..) = shown.iter().map(priority).max() else {
                break;
            };
            shown.retain(|column| priority(column) != highest);
        }
        for _ in room..line_width(shown.iter().map(|&(_, width)| width)) {
            let can_narrow = |(at, width): &&mut (usize, usize)| can_truncate(*at) && *width > 1;
            let candidates = shown.iter_mut().filter(can_narrow);
            if let Some((_, widest)) = candidates.max_by_key(|(_, width)| *width) {
                *widest -= 1;
            }
        }
    }

    /// Takes out the pending rows as aligned text, at most `room` wide.
    pub(super) fn take_text(&mut self, room: Option<usize>) -> String {
        let mut shown = self.measure();
        if let Some(room) = room {
            self.fit(&mut shown, room);
        }
        let visible: Vec<usize> = shown.iter().map(|&(at, _)| at).collect();
        if self.headed != visible && !self.rows.is_empty() {
            self.headed = visible;
            self.rows.insert(0, self.headings());
        }
        let mut out = String::new();
        for row in self.rows.drain(..) {
            let start = out.len();
            for &(at, width) in &shown {
                let column = &self.columns[at];
                let cell = truncate(&row[at], width, column.kept_end.unwrap_or(0));
                pad(&cell, width, column.is_number, &mut out);
                out.extend([' '; GAP]);
            }
            out.truncate(start + out[start..].trim_end().len());
            if let Some(Cow::Owned(line)) = room.map(|room| truncate(&out[start..], room, 0)) {
                out.replace_range(start.., &line);
            }
            out.push('\n');
        }
        out
    }

    fn headings(&self) -> Vec<String> {
        let columns = self.columns.iter();
        columns.map(|column| column.heading.clone()).collect()
    }

    /// Takes out the pending rows with all their columns. The first call adds the headings.
    pub(super) fn take_csv(&mut self) -> Vec<u8> {
        if self.headed.is_empty() {
            self.headed.extend(0..self.columns.len());
            self.rows.insert(0, self.headings());
        }
        let mut writer = csv::Writer::from_writer(Vec::new());
        // The rows are of one length, and writing to memory cannot fail.
        for row in self.rows.drain(..) {
            let _ = writer.write_record(row.into_iter().map(escape_formula));
        }
        writer.into_inner().unwrap_or_default()
    }

    /// Takes out all the rows, under their headings.
    pub(super) fn take_markdown(&mut self) -> String {
        for cell in self.rows.iter_mut().flatten() {
            *cell = escape_markdown(cell);
        }
        let shown = self.measure().into_iter();
        let shown: Vec<_> = shown.map(|(at, width)| (at, width.max(2))).collect();
        let rule = |(column, width): (&Column, &Option<usize>)| {
            let end = if column.is_number { ":" } else { "-" };
            "-".repeat(width.unwrap_or(0).max(2) - 1) + end
        };
        let rules = self.columns.iter().zip(&self.widths).map(rule).collect();
        let mut out = String::new();
        for row in [self.headings(), rules]
            .into_iter()
            .chain(self.rows.drain(..))
        {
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

/// The width of a line with columns of these widths.
fn line_width(widths: impl Iterator<Item = usize>) -> usize {
    let with_gaps: usize = widths.map(|width| width + GAP).sum();
    with_gaps.saturating_sub(GAP)
}

fn pad(cell: &str, width: usize, align_right: bool, out: &mut String) {
    let spaces = std::iter::repeat_n(' ', width.saturating_sub(width_of(cell)));
    if align_right {
        out.extend(spaces);
        out.push_str(cell);
    } else {
        out.push_str(cell);
        out.extend(spaces);
    }
}

/// The text within `width` columns, with `…` for the part removed before the last `kept_end`.
fn truncate(text: &str, width: usize, kept_end: usize) -> Cow<'_, str> {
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

/// Puts `'` before what a spreadsheet would compute. Some programs start a new cell at a semicolon.
fn escape_formula(cell: String) -> String {
    let is_formula = |part: &str| {
        part.trim_start_matches(|c: char| c.is_whitespace() || c == '"')
            .starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
    };
    if !is_formula(&cell) && !cell.contains(';') {
        return cell;
    }
    let escape = |part| [if is_formula(part) { "'" } else { "" }, part];
    cell.split_inclusive(';').flat_map(escape).collect()
}

fn escape_markdown(cell: &str) -> String {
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

    fn table() -> HeadedTable {
        let mut table = HeadedTable::new(vec![
            Column::text("name").truncatable(5),
            Column::text("town").truncatable(0).optional(1),
            Column::number("late").hidden_if_all("0"),
        ]);
        let row = ["山田太郎と佐藤花子 wins", "Llanfairpwllgwyngyll", "0"];
        table.rows.push(row.map(String::from).into());
        table
    }

    #[test]
    fn no_line_is_wider_than_the_room() {
        for room in 1..50 {
            let text = table().take_text(Some(room));
            assert!(
                text.lines().all(|line| display_width(line) <= room),
                "{text}"
            );
        }
        assert_eq!(table().take_text(Some(14)), "name\n山田太郎… wins\n");
    }

    #[test]
    fn headings_come_again_only_with_a_new_column() {
        let mut table = table();
        table.take_text(None);
        let mut lines_for = |late: &str| {
            table
                .rows
                .push(["Ana", "Porto", late].map(String::from).into());
            table.take_text(None).lines().count()
        };
        assert_eq!(["0", "3", "0"].map(&mut lines_for), [1, 2, 1]);
    }
}
