//! Columns that line up in a terminal, where a Han character is two cells wide.

use anstyle::Style;
use unicode_width::UnicodeWidthStr;

use crate::terminal::{DIM, inert};

pub struct Cell {
    text: String,
    style: Style,
    is_number: bool,
}

impl Cell {
    pub fn text(text: impl AsRef<str>) -> Self {
        Self {
            text: inert(text.as_ref()).replace(['\n', '\t'], " "),
            style: Style::new(),
            is_number: false,
        }
    }

    pub fn number(number: impl ToString) -> Self {
        Self { is_number: true, ..Self::text(number.to_string()) }
    }

    pub fn styled(self, style: Style) -> Self {
        Self { style, ..self }
    }

    pub fn dim(self) -> Self {
        self.styled(DIM)
    }
}

pub fn table<const N: usize>(rows: impl IntoIterator<Item = [Cell; N]>) -> String {
    let rows: Vec<[Cell; N]> = rows.into_iter().collect();
    let widths: [usize; N] = std::array::from_fn(|column| {
        rows.iter().map(|row| row[column].text.width()).max().unwrap_or(0)
    });
    let mut text = String::new();
    for row in &rows {
        let last = row.iter().rposition(|cell| !cell.text.is_empty()).unwrap_or(0);
        for (column, Cell { text: cell, style, is_number }) in
            row.iter().enumerate().take(last + 1).filter(|(column, _)| widths[*column] > 0)
        {
            let padding = " ".repeat(widths[column] - cell.width());
            let (before, after) = if *is_number {
                (&*padding, "")
            } else {
                ("", if column == last { "" } else { &padding })
            };
            text += &format!("  {before}{style}{cell}{style:#}{after}");
        }
        text.push('\n');
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn han_takes_two_cells_and_numbers_align_right() {
        let rows =
            [[Cell::text("句子长度"), Cell::number(7)], [Cell::text("emoji"), Cell::number(120)]];
        assert_eq!(table(rows), "  句子长度    7\n  emoji     120\n");
    }
}
