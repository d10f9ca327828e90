//! Setting text in columns.

use textwrap::core::display_width;

/// Rows of cells, each column as wide as its widest cell. Cells may hold colour.
pub(crate) fn table(rows: &[Vec<String>], gap: usize) -> String {
    let mut widths: Vec<usize> = Vec::new();
    for row in rows {
        widths.resize(widths.len().max(row.len()), 0);
        widths
            .iter_mut()
            .zip(row)
            .for_each(|(width, cell)| *width = display_width(cell).max(*width));
    }
    let line = |row: &Vec<String>| {
        let padded = row
            .iter()
            .zip(&widths)
            .map(|(cell, width)| cell.clone() + &" ".repeat(width + gap - display_width(cell)));
        padded.collect::<String>().trim_end().to_owned() + "\n"
    };
    rows.iter().map(line).collect()
}

/// Blocks of lines, as many abreast as fit in `width`, with a blank line above each rank.
pub(super) fn abreast(blocks: &[String], width: usize) -> String {
    const GAP: usize = 4;
    let widest = blocks
        .iter()
        .flat_map(|block| block.lines())
        .map(display_width)
        .max()
        .unwrap_or(0);
    let rank = |blocks: &[String]| {
        let height = blocks
            .iter()
            .map(|block| block.lines().count())
            .max()
            .unwrap_or(0);
        let row = |row| {
            blocks
                .iter()
                .map(|block| block.lines().nth(row).unwrap_or_default().to_owned())
                .collect()
        };
        "\n".to_owned() + &table(&(0..height).map(row).collect::<Vec<_>>(), GAP)
    };
    blocks
        .chunks(((width + GAP) / (widest + GAP)).max(1))
        .map(rank)
        .collect()
}

pub(crate) fn indented(text: &str, by: usize) -> String {
    textwrap::indent(text, &" ".repeat(by))
}
