//! A table as text and as LaTeX.

use std::fmt::{self, Write};
use std::ops::Range;

use itertools::Itertools;

use super::{COLUMNS, Row, Table};

/// The most columns of errors in one LaTeX table.
const TERMS_ACROSS: usize = 4;

impl Table {
    /// `tabular` environments, which need no package and fit the width of an article.
    pub fn latex(&self) -> String {
        let count = self.rows[0].errors[0].len();
        let part = |first: usize| self.tabular(first..count.min(first + TERMS_ACROSS));
        let parts = (0..count).step_by(TERMS_ACROSS).map(part).join("\n");
        format!("% {:?} at x = {:.4?}: largest error over a in [-2, 3]\n{parts}", self.stratum, self.x)
    }

    fn tabular(&self, orders: Range<usize>) -> String {
        let head = |n: usize| format!(" & {} term{}", n + 1, if n > 0 { "s" } else { "" });
        let heads: String = orders.clone().map(head).collect();
        let mut text = format!("\\begin{{tabular}}{{ll{}}}\n\\hline\n", "r".repeat(orders.len()));
        let _ = writeln!(text, " & $\\sigma${heads} \\\\\n\\hline");
        for (column, (_, _, name)) in COLUMNS.into_iter().enumerate() {
            for (i, row) in self.rows.iter().enumerate() {
                let power = match (column, self.codimension) {
                    (0, 1) => r"\sigma ".into(),
                    (0, k @ 2..) => format!(r"\sigma^{{{k}}} "),
                    _ => String::new(),
                };
                let label = if i == 0 { format!("${power}{name}$") } else { String::new() };
                let math = |cell: String| match cell.split_once('e') {
                    Some((digits, exponent)) => format!(" & ${digits} \\cdot 10^{{{exponent}}}$"),
                    None => format!(" & {cell}"),
                };
                let cells: String = row.cells(column).take(orders.end).skip(orders.start).map(math).collect();
                let _ = writeln!(text, "{label} & {}{cells} \\\\", row.sigma);
            }
            text.push_str("\\hline\n");
        }
        text + "\\end{tabular}\n"
    }
}

impl Row {
    fn cells(&self, column: usize) -> impl Iterator<Item = String> {
        let noise = self.noise[column];
        // Noise this large is not rounding: the quadrature has not resolved the geometry at this σ.
        let below = if noise < 1e-9 * (1.0 + self.errors[column][0]) { "rounding" } else { "unknown" };
        let cell =
            move |&error: &f64| if error > 3.0 * noise { format!("{error:.1e}") } else { below.into() };
        self.errors[column].iter().map(cell)
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { stratum, x, codimension, rows } = self;
        writeln!(f, "{stratum} at x = {x:.4?}: largest error over a in [-2, 3], by number of terms")?;
        write!(f, "{:>10}", "σ")?;
        for (column, (_, name, _)) in COLUMNS.into_iter().enumerate() {
            let power =
                if column == 0 && *codimension > 0 { format!("σ^{codimension} ") } else { String::new() };
            for n in 1..=rows[0].errors[0].len() {
                write!(f, "{:>10}", format!("{power}{name}, {n}"))?;
            }
        }
        for row in rows {
            let cells = (0..COLUMNS.len()).flat_map(|column| row.cells(column));
            write!(f, "\n{:>10}{:>10}", row.sigma, cells.format(""))?;
        }
        writeln!(f)
    }
}
