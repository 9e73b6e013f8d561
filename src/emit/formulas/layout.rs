//! Printed pieces with their widths, and the breaking of them into lines.

use super::notation::columns;

/// The width of a terminal, in columns.
pub const COLUMNS: f64 = 96.0;
/// The width of a 10pt article in points, less an equation's number and `=`.
pub const POINTS: f64 = 345.0 - 26.0 - 13.4;

/// Something that is never broken. Widths are columns of text, or points of a 10pt document.
#[derive(Clone, Default)]
pub struct Piece {
    pub text: String,
    pub width: f64,
    /// How poor a place the start of this piece is for a line to begin, if one may.
    pub penalty: Option<usize>,
    /// What such a line starts with.
    pub carried: &'static str,
}

/// Pieces in a row.
#[derive(Clone, Default)]
pub struct Run {
    pub pieces: Vec<Piece>,
    /// 0 for plain symbols, 1 once there are brackets, and 2 with a displayed fraction.
    pub height: usize,
}

impl Run {
    pub fn new(text: impl Into<String>, width: f64) -> Self {
        Self { pieces: vec![Piece { text: text.into(), width, ..Piece::default() }], height: 0 }
    }

    pub fn width(&self) -> f64 {
        self.pieces.iter().map(|piece| piece.width).sum()
    }

    pub fn text(&self) -> String {
        self.pieces.iter().map(|piece| piece.text.as_str()).collect()
    }

    pub fn then(mut self, other: Self) -> Self {
        self.pieces.extend(other.pieces);
        Self { height: self.height.max(other.height), ..self }
    }

    /// The runs in a row, with `separator` between them.
    pub fn join(runs: impl Iterator<Item = Self>, separator: &Self) -> Self {
        runs.reduce(|all, next| all.then(separator.clone()).then(next)).unwrap_or_default()
    }

    /// Lets a line begin here.
    pub fn breakable(mut self, penalty: usize) -> Self {
        self.pieces.iter_mut().take(1).for_each(|piece| piece.penalty = Some(penalty));
        self
    }

    /// Lets a line begin here, with the sign `carried`.
    pub fn continued(mut self, penalty: usize, carried: &'static str) -> Self {
        self.pieces.iter_mut().take(1).for_each(|piece| piece.carried = carried);
        self.breakable(penalty)
    }

    /// Makes every break inside a worse one, as it is within brackets.
    pub fn nested(mut self) -> Self {
        self.pieces.iter_mut().filter_map(|piece| piece.penalty.as_mut()).for_each(|penalty| *penalty += 2);
        self
    }

    /// Lines of at most `width`, wherever that can be.
    pub fn lines(&self, width: f64) -> Vec<String> {
        let mut lines = Vec::new();
        let mut rest = &self.pieces[..];
        while !rest.is_empty() {
            let carried = if lines.is_empty() { "" } else { rest[0].carried };
            let (line, later) = rest.split_at(line_length(rest, width));
            let text = std::iter::once(carried).chain(line.iter().map(|piece| piece.text.as_str()));
            lines.push(text.collect::<String>().trim().to_string());
            rest = later;
        }
        lines
    }
}

/// How many pieces go on the first line: a shallow break is worth a line that is somewhat short.
fn line_length(pieces: &[Piece], width: f64) -> usize {
    let (mut used, mut best) = (0.0, None::<(f64, usize)>);
    for (index, piece) in pieces.iter().enumerate() {
        if let Some(penalty) = piece.penalty.filter(|_| index > 0) {
            let cost = 0.26 * penalty as f64 - used / width;
            best = best.filter(|best| best.0 < cost).or(Some((cost, index)));
        }
        used += piece.width;
        if let Some((_, index)) = best.filter(|_| used > width) {
            return index;
        }
    }
    pieces.len()
}

/// Stands for a space at which [`wrap`] does not break.
pub const TIE: &str = "\u{a0}";

/// Breaks text at its spaces.
pub fn wrap(text: &str, width: f64) -> Vec<String> {
    let word = |word: &str| Piece {
        text: word.replace(TIE, " ") + " ",
        width: columns(word) as f64 + 1.0,
        penalty: Some(0),
        carried: "",
    };
    Run { pieces: text.split_ascii_whitespace().map(word).collect(), height: 0 }.lines(width + 1.0)
}

/// The size of a script against that of its base.
pub const SCRIPT_SCALE: f64 = 0.8;

/// A generous guess at the width of plain text once it is set as mathematics.
pub fn points(text: &str) -> f64 {
    let mut scale = 1.0;
    let width = |c: char| {
        match c {
            '_' | '^' => scale = SCRIPT_SCALE,
            ' ' | ',' | '⟩' | '‖' | '/' => scale = 1.0,
            _ => {}
        }
        let full = match c {
            '_' | '^' | '\u{303}' => 0.6,
            ' ' => 0.5,
            '\'' => 2.8,
            ',' | '(' | ')' | '⟨' | '⟩' | 'i' | 'j' | 'l' | 't' | 'ℓ' => 4.2,
            'I' | 'r' | 's' | 'c' | '²' | '‖' | '0'..='9' => 5.0,
            'm' | 'w' | 'M' | 'W' | 'N' | 'K' | 'X' => 10.0,
            _ if c.is_uppercase() || "∇-".contains(c) => 8.3,
            _ => 6.2,
        };
        scale * full
    };
    text.chars().map(width).sum()
}
