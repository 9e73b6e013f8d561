//! Our letters and the user's names, spelled so that no two symbols look alike.

use std::collections::BTreeSet;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::layout::TIE;
use crate::emit::latex::{greek_letter, greek_name, math_sign};
use crate::formula::Document;

/// A format that people read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Script {
    Text,
    Latex,
}

impl Script {
    pub const ALL: [Self; 2] = [Self::Text, Self::Latex];
}

type Spellings = (&'static str, &'static str, &'static str, &'static [&'static str]);

/// Each of our letters: how the glossary writes it, its macro, its font, and the glyphs that it
/// tries in turn. No glyph serves two letters. If all are the user's, the first takes a tilde.
const LETTERS: [Spellings; 54] = [
    ("C", "C", "mathsf", &["C"]),
    ("L", "L", "mathsf", &["L"]),
    ("S", "S", "mathsf", &["S"]),
    ("H", "H", "mathsf", &["H"]),
    ("Ṡ", "Sdot", "mathsf", &["Ṡ"]),
    ("D", "Denoiser", "mathsf", &["D"]),
    ("V", "Covariance", "mathsf", &["V"]),
    ("σ", "Sigma", "", &["σ", "ε"]),
    ("p", "Smoothed", "", &["p"]),
    ("d", "Ambient", "", &["d"]),
    ("k", "Codimension", "", &["k"]),
    ("x", "Point", "boldsymbol", &["x", "ξ"]),
    ("y", "Query", "boldsymbol", &["y", "Y"]),
    ("w", "OffsetVector", "boldsymbol", &["w", "δ"]),
    ("a", "Offset", "", &["a", "z", "s"]),
    ("b", "FaceOffset", "", &["b"]),
    ("λ", "Mills", "", &["λ", "μ"]),
    ("φ", "NormalDensity", "", &["φ", "Φ'"]),
    ("Φ", "NormalDistribution", "", &["Φ"]),
    ("ρ", "Density", "", &["ρ"]),
    ("ℓ", "LogDensity", "", &["ℓ"]),
    ("β", "Slope", "", &["β", "α"]),
    ("Δ", "Laplacian", "", &["Δ"]),
    ("Z", "Mass", "", &["Z"]),
    ("κ", "Curvature", "", &["κ", "χ"]),
    ("K", "Shape", "", &["K", "W"]),
    ("II", "SecondForm", "mathrm", &["II"]),
    ("h", "MeanCurvature", "", &["h", "M"]),
    ("e", "Tangent", "boldsymbol", &["e"]),
    ("n", "Inward", "boldsymbol", &["n", "m"]),
    ("c", "Edge", "boldsymbol", &["c", "g"]),
    ("N", "Normal", "boldsymbol", &["N", "U"]),
    ("f", "Axis", "boldsymbol", &["f"]),
    ("ν", "CrossProduct", "boldsymbol", &["ν"]),
    ("P", "Projector", "", &["P"]),
    ("𝟙", "Identity", "mathrm", &["Id"]),
    ("γ", "Angle", "", &["γ"]),
    ("R", "Correlation", "", &["R", "G"]),
    ("I", "Moment", "", &["I"]),
    ("ψ", "Ramp", "", &["ψ"]),
    ("τ", "Across", "", &["τ"]),
    ("η", "Length", "", &["η"]),
    ("ω", "Connection", "", &["ω"]),
    ("T", "Tensor", "", &["T"]),
    ("Q", "Bracket", "", &["Q", "B"]),
    ("u", "Variable", "", &["u", "v"]),
    ("ζ", "Local", "", &["ζ"]),
    ("X", "Chart", "boldsymbol", &["X"]),
    ("F", "Frame", "", &["F"]),
    ("𝖫", "Linear", "", &["L"]),
    ("Ψ", "Phase", "", &["Ψ"]),
    ("Λ", "PhaseSlope", "", &["Λ"]),
    ("A", "Amplitude", "", &["A"]),
    ("Θ", "FaceHeight", "", &["Θ"]),
];

/// What F stands for in a document that has constraints.
const CONSTRAINT: Spellings = ("F", "Constraint", "", &["F", "J"]);

/// In a subscript these letters are indices, and none of our symbols.
const LABELS: &str = "ijklnqsS";
const TILDE: char = '\u{303}';

struct Letter {
    text: String,
    command: String,
    body: String,
}

pub struct Notation {
    letters: Vec<Letter>,
    users: FxHashMap<String, String>,
}

/// A user's name as a letter or a word, and its subscripts: `mu2` is μ with 2, and `A[1,2]` is A with 1 and 2.
fn parts(name: &str) -> Option<(String, Vec<String>)> {
    let glyph = |word: &str| greek_letter(word).map_or_else(|| word.to_string(), String::from);
    let mut pieces = name.trim_end_matches(']').split(['_', '[', ',']);
    let head = pieces.next()?;
    let (base, digits) = head.split_at(head.trim_end_matches(|c: char| c.is_ascii_digit()).len());
    let subscripts: Vec<String> =
        (!digits.is_empty()).then_some(digits).into_iter().chain(pieces).map(glyph).collect();
    (!base.is_empty() && subscripts.iter().all(|piece| !piece.is_empty())).then(|| (glyph(base), subscripts))
}

/// Letters that differ only in their shape count as one.
fn likeness(glyph: &str) -> String {
    let latex = word_in_latex(glyph.trim_end_matches('\''), "").replace(' ', "");
    latex.strip_prefix("\\var").map_or(latex.clone(), |name| format!("\\{name}"))
}

/// Several letters go in `font`, so that they do not read as a product.
fn word_in_latex(word: &str, font: &str) -> String {
    let letter =
        |c: char| if c == '_' { r"\_".into() } else { math_sign(c).map_or(c.into(), |sign| sign + " ") };
    let letters = word.chars().map(letter).collect::<String>().trim_end().to_string();
    let plain = font.is_empty() || word.chars().count() == 1 || word.chars().all(|c| c.is_ascii_digit());
    if plain { letters } else { format!("\\{font}{{{letters}}}") }
}

fn user_in_latex(name: &str) -> String {
    match parts(name) {
        None => word_in_latex(name, "mathit"),
        Some((base, subscripts)) if subscripts.is_empty() => word_in_latex(&base, "mathit"),
        Some((base, subscripts)) => {
            let subscripts = subscripts.iter().map(|piece| word_in_latex(piece, "mathrm")).join(",");
            format!("{}_{{{subscripts}}}", word_in_latex(&base, "mathit"))
        }
    }
}

impl Letter {
    fn choose(&(_, name, font, glyphs): &Spellings, user_names: &[String]) -> Self {
        // A field always has a subscript and its own font, so a bare letter cannot be taken for it.
        let is_rival = |parts: &(String, Vec<String>)| font != "mathsf" || !parts.1.is_empty();
        let rivals = user_names.iter().filter_map(|name| parts(name)).filter(is_rival);
        let taken: BTreeSet<String> = rivals.map(|parts| likeness(&parts.0)).collect();
        let choice = glyphs.iter().position(|glyph| !taken.contains(&likeness(glyph)));
        let glyph = glyphs[choice.unwrap_or(0)];
        let body = match (glyph, font) {
            ("Ṡ", _) => r"\dot{\mathsf{S}}".into(),
            (_, "") => word_in_latex(glyph, ""),
            _ => format!("\\{font}{{{}}}", word_in_latex(glyph, "")),
        };
        // Each spelling has its own macro, so that fragments for different specs can share a paper.
        match choice {
            Some(choice) => {
                Self { text: glyph.into(), command: format!("\\cj{name}{}", ["", "B", "C"][choice]), body }
            }
            None => Self {
                text: format!("{glyph}{TILDE}"),
                command: format!("\\cj{name}Tilde"),
                body: format!("\\tilde{{{body}}}"),
            },
        }
    }
}

impl Notation {
    pub fn new(Document { user_names, point_entries, has_constraints, .. }: &Document) -> Self {
        let mut taken = BTreeSet::from([r"\pi".to_string()]);
        let mut users = FxHashMap::default();
        for name in user_names
            .iter()
            .chain(point_entries)
            .unique()
            .sorted_by_key(|&name| (name.chars().count(), name))
        {
            let mut spelling = user_in_latex(name);
            if taken.contains(&spelling) {
                spelling = word_in_latex(name, "mathit");
            }
            while !taken.insert(spelling.clone()) {
                spelling = format!("\\hat{{{spelling}}}");
            }
            users.insert(name.clone(), spelling);
        }
        let own = |letter: &Spellings| {
            if *has_constraints && letter.0 == CONSTRAINT.0 { CONSTRAINT } else { *letter }
        };
        Self {
            letters: LETTERS.iter().map(|letter| Letter::choose(&own(letter), user_names)).collect(),
            users,
        }
    }

    /// Each macro, with its body.
    pub fn macros(&self) -> impl Iterator<Item = (&str, &str)> {
        self.letters.iter().map(|letter| (letter.command.as_str(), letter.body.as_str()))
    }

    /// In text a name stays as it was typed, unless it spells a Greek letter.
    pub fn user(&self, name: &str, script: Script) -> String {
        let latex = self.users.get(name).map_or(name, String::as_str);
        let greek = latex
            .strip_prefix('\\')
            .and_then(greek_letter)
            .filter(|letter| !self.users.contains_key(&letter.to_string()));
        if script == Script::Latex { latex.into() } else { greek.map_or(name.into(), String::from) }
    }

    /// Sentences with mathematics between `$` signs.
    pub fn words(&self, words: &str, script: Script) -> String {
        let piece = |(index, piece): (usize, &str)| match (index % 2, script) {
            (0, _) => piece.to_string(),
            (_, Script::Text) => self.math(piece, script).replace(' ', TIE),
            (_, Script::Latex) => format!("${}$", self.math(piece, script)),
        };
        words.split('$').enumerate().map(piece).collect()
    }

    /// Mathematics in the glossary's notation.
    pub fn math(&self, markup: &str, script: Script) -> String {
        self.render(markup, script, false)
    }

    fn render(&self, mut markup: &str, script: Script, in_subscript: bool) -> String {
        let mut out = String::new();
        while let Some(first) = markup.chars().next() {
            let length = match first {
                '_' | '^' => closing_brace(markup) + 1,
                _ if first.is_ascii_alphabetic() => {
                    markup.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(markup.len())
                }
                _ => first.len_utf8(),
            };
            let (token, rest) = markup.split_at(length);
            let piece = match first {
                '_' | '^' => attach(first, &self.render(&token[2..length - 1], script, first == '_'), script),
                _ => self.token(token, script, in_subscript && LABELS.contains(first)),
            };
            let command_is_open = out.trim_end_matches(|c: char| c.is_ascii_alphabetic()).ends_with('\\')
                && !out.ends_with('\\');
            if command_is_open && piece.starts_with(|c: char| c.is_ascii_alphanumeric()) {
                out.push(' ');
            }
            out += &piece;
            markup = rest;
        }
        out
    }

    /// A letter, a word or a sign. A `label` stands for itself.
    fn token(&self, token: &str, script: Script, label: bool) -> String {
        let letter = LETTERS.iter().position(|letter| letter.0 == token).filter(|_| !label);
        match (letter.map(|index| &self.letters[index]), script) {
            (Some(letter), Script::Text) => letter.text.clone(),
            (Some(letter), Script::Latex) => letter.command.clone(),
            // The index n, as against our vector n.
            _ if token == "𝑛" => "n".into(),
            (None, Script::Text) => token.replace('−', "-").replace('𝔼', "E"),
            (None, Script::Latex) => match token {
                "sin" | "cos" | "log" => format!("\\{token}"),
                "tr" | "sym" | "Cov" => format!("\\operatorname{{{token}}}"),
                _ => word_in_latex(token, ""),
            },
        }
    }
}

/// The place of the brace that closes the first one.
fn closing_brace(markup: &str) -> usize {
    let mut depth = 0;
    let closes = |c: char| {
        depth += i32::from(c == '{') - i32::from(c == '}');
        c == '}' && depth == 0
    };
    markup.find(closes).expect("the glossary's braces are balanced")
}

/// A subscript, for `_`, or a superscript.
pub fn attach(kind: char, body: &str, script: Script) -> String {
    let raised = |c: char| c.to_digit(10).and_then(|digit| "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().nth(digit as usize));
    let is_label =
        body.chars().all(|c| c.is_alphanumeric() || c == TILDE) && (kind == '_' || columns(body) == 1);
    let simple = is_label || (body.starts_with('(') && body.find(')') == Some(body.len() - 1));
    match (script, body.chars().map(raised).collect::<Option<String>>()) {
        (Script::Latex, _) => format!("{kind}{{{body}}}"),
        (Script::Text, Some(digits)) if kind == '^' => digits,
        (Script::Text, _) if simple => format!("{kind}{body}"),
        (Script::Text, _) => format!("{kind}({body})"),
    }
}

/// The columns that text takes in a terminal.
pub fn columns(text: &str) -> usize {
    text.chars().filter(|&c| c != TILDE).count()
}

/// A name in ASCII letters, digits and `_`: `κ'` is `kappa_p`.
pub fn identifier(text: &str) -> String {
    let piece = |c: char| match c {
        _ if c.is_ascii_alphanumeric() => c.into(),
        _ if let Some(name) = greek_name(c) => name.trim_start_matches("var").into(),
        '\'' => "p".into(),
        '-' => "_m".into(),
        'ℓ' => "ell".into(),
        'Ṡ' => "Sdot".into(),
        '∇' => "grad_".into(),
        '⟨' => "dot_".into(),
        '²' => "_sq".into(),
        TILDE => "_tilde".into(),
        _ => math_sign(c).filter(|sign| sign.len() == 1).unwrap_or_else(|| "_".to_string()),
    };
    let joined: String = text.replacen('\'', "_'", 1).replace('/', "_over_").chars().map(piece).collect();
    joined.split('_').filter(|piece| !piece.is_empty()).join("_")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_glyph_serves_two_letters_in_one_font() {
        let glyphs: Vec<_> = LETTERS
            .iter()
            .flat_map(|letter| letter.3.iter().map(|glyph| (letter.2 == "mathsf", glyph)))
            .collect();
        assert_eq!(glyphs.iter().collect::<BTreeSet<_>>().len(), glyphs.len());
    }

    #[test]
    fn names_that_would_look_alike_are_told_apart() {
        let names = ["theta", "θ", "mu2", "mu_2", "A", "Α"].map(String::from);
        let notation = Notation::new(&Document { user_names: names.to_vec(), ..Document::default() });
        let spellings = names.map(|name| notation.user(&name, Script::Latex));
        assert_eq!(spellings, [r"\mathit{theta}", r"\theta", r"\mu_{2}", r"\mathit{mu\_2}", "A", r"\hat{A}"]);
    }
}
