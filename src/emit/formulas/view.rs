//! A document as JSON. Every template, ours or a user's, is rendered from this.

use std::collections::BTreeSet;

use rayon::prelude::*;
use serde::Serialize;

use super::code::{Coder, Language, plain_name};
use super::conventions;
use super::layout::wrap;
use super::notation::{Notation, Script, identifier};
use super::print::Printer;
use crate::Result;
use crate::algebra::exact::{Symbol, Term};
use crate::emit::latex::escape;
use crate::formula::{Document, Field, Name, Role, Section, Topic};

/// The width of a terminal, in columns.
const COLUMNS: f64 = 96.0;
/// The width of a 10pt article in points, less the equation number, `=` and an indent.
const POINTS: f64 = 345.0 - 34.0 - 14.0 - 10.0;
/// TeX keeps an `align` in memory, so one ends after about this many lines.
const MAX_ALIGNED_LINES: usize = 60;

/// Something in each format. The last two are left out unless they are wanted.
#[derive(Clone, Serialize)]
pub struct Formats {
    text: String,
    latex: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    sympy: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    mathematica: Option<String>,
}

#[derive(Clone, Serialize)]
struct Lines {
    text: Vec<String>,
    latex: Vec<String>,
}

#[derive(Clone, Serialize)]
struct Equation {
    symbol: Formats,
    value: Formats,
    label: String,
    /// The whole equation as text, and its right side as LaTeX, broken into lines.
    lines: Lines,
    /// Whether an `align` should end here.
    closes: bool,
}

#[derive(Serialize)]
struct Paragraph {
    words: Lines,
    equations: Vec<Equation>,
}

#[derive(Serialize)]
struct FieldView {
    name: &'static str,
    /// After C₀, those of the density are Cₙ/C₀.
    coefficients: Vec<Equation>,
    /// The coefficients themselves, in the names of the program.
    sympy: Vec<String>,
    mathematica: Vec<String>,
}

/// One line of a program that computes the coefficients.
#[derive(Serialize)]
struct Statement {
    kind: &'static str,
    /// The name by which a user of the module knows the symbol, as a Python string.
    key: String,
    rank: usize,
    sympy: [String; 2],
    mathematica: [String; 2],
}

#[derive(Serialize)]
pub struct StratumView {
    name: Formats,
    ambient: usize,
    order: usize,
    summary: Lines,
    conditions: Vec<Formats>,
    steps: Vec<Paragraph>,
    fields: Vec<FieldView>,
    definitions: Vec<Paragraph>,
    program: Vec<Statement>,
}

#[derive(Serialize)]
pub struct View {
    title: Formats,
    order: usize,
    version: &'static str,
    /// The name of the offset vector in programs, as a Python string.
    offset: String,
    conventions: [Paragraph; 2],
    notes: Vec<Formats>,
    macros: Vec<[String; 2]>,
    pub strata: Vec<StratumView>,
}

/// Plain text from a user, made safe for each format.
fn quoted(text: &str) -> Formats {
    let [sympy, mathematica] =
        [Language::Sympy, Language::Mathematica].map(|language| Some(language.quote(text)));
    Formats { text: text.replace(char::is_control, " "), latex: escape(text), sympy, mathematica }
}

fn words(notation: &Notation, words: &str) -> Lines {
    let [text, latex] =
        [Script::Text, Script::Latex].map(|script| wrap(&notation.words(words, script), COLUMNS));
    Lines { text, latex }
}

impl View {
    /// With `code`, every expression is also given for SymPy and Mathematica.
    pub fn new(document: &Document, code: bool) -> Result<Self> {
        let notation = Notation::new(&document.user_names);
        let mut prefixes = BTreeSet::new();
        let prefixes: Vec<String> = document
            .sections
            .iter()
            .map(|section| {
                unique(
                    format!("eq:{}:{}", identifier(&document.title), identifier(&section.name)),
                    &mut prefixes,
                )
            })
            .collect();
        let sections = document.sections.par_iter().zip(prefixes);
        let strata = sections
            .map(|(section, prefix)| stratum(&notation, section, prefix, code, document.order))
            .collect::<Result<_>>()?;
        let fields: Vec<Field> = document
            .sections
            .iter()
            .take(1)
            .flat_map(|section| &section.fields)
            .map(|field| field.0)
            .collect();
        let statements = fields
            .iter()
            .map(|&field| statement(&notation, field, document.order, field == fields[fields.len() - 1]));
        let conventions = [
            Paragraph { words: words(&notation, conventions::SETTING), equations: statements.collect() },
            Paragraph { words: words(&notation, &conventions::assumptions(&fields)), equations: Vec::new() },
        ];
        let (title, notes) =
            (quoted(&document.title), document.notes.iter().map(|note| quoted(note)).collect());
        let offset = Language::Sympy.quote(&identifier(&notation.math("w", Script::Text)));
        let mut view = Self {
            title,
            offset,
            order: document.order,
            version: env!("CARGO_PKG_VERSION"),
            conventions,
            notes,
            macros: Vec::new(),
            strata,
        };
        let all = serde_json::to_string(&view).map_err(std::io::Error::from)?;
        let used: BTreeSet<&str> = all
            .split('\\')
            .filter_map(|piece| piece.split(|c: char| !c.is_ascii_alphabetic()).next())
            .collect();
        view.macros = notation
            .macros()
            .filter(|(command, _)| used.contains(&command[1..]))
            .map(|(command, body)| [command.into(), body.into()])
            .collect();
        Ok(view)
    }
}

fn unique(mut label: String, taken: &mut BTreeSet<String>) -> String {
    while !taken.insert(label.clone()) {
        label.push('+');
    }
    label
}

fn statement(notation: &Notation, field: Field, order: usize, closes: bool) -> Equation {
    let [symbol, value] = conventions::statement(field, order).map(|side| Formats {
        text: notation.math(&side, Script::Text),
        latex: notation.math(&side, Script::Latex),
        sympy: None,
        mathematica: None,
    });
    let lines =
        Lines { text: vec![format!("{} = {}", symbol.text, value.text)], latex: vec![value.latex.clone()] };
    Equation { symbol, value, label: String::new(), lines, closes }
}

struct Writer<'a> {
    section: &'a Section,
    text: Printer<'a>,
    latex: Printer<'a>,
    coders: Option<[Coder<'a>; 2]>,
    prefix: String,
    labels: BTreeSet<String>,
}

fn stratum(
    notation: &Notation,
    section: &Section,
    prefix: String,
    code: bool,
    asked: usize,
) -> Result<StratumView> {
    let spelled = code.then(|| section.spelled()).transpose()?;
    let coders = spelled.as_ref().map(|spelled| {
        let printer = Printer { notation, glossary: &spelled.glossary, script: Script::Text };
        let symbols = [section.symbols(), spelled.symbols()].concat();
        [Language::Sympy, Language::Mathematica]
            .map(|language| Coder::new(language, &printer, section.ambient, &symbols))
    });
    let [text, latex] =
        [Script::Text, Script::Latex].map(|script| Printer { notation, glossary: &section.glossary, script });
    let mut writer = Writer { section, text, latex, coders, prefix, labels: BTreeSet::new() };

    let mut summary = section.summary.clone();
    if section.order < asked {
        summary += &format!(
            " Orders above {} are too long to print here; the expand command gives them.",
            section.order
        );
    }
    let [steps, definitions] = section.explained().map(|symbols| writer.paragraphs(&symbols));
    let coefficients: Vec<Symbol> = section.fields.iter().flat_map(|field| field.1.clone()).collect();
    let mut equations = writer.equations(&coefficients).into_iter();
    let field = |(field, symbols): &(Field, Vec<Symbol>)| {
        let [sympy, mathematica] = [0, 1].map(|language| writer.results(language, *field, symbols));
        FieldView {
            name: field.key(),
            coefficients: equations.by_ref().take(symbols.len()).collect(),
            sympy,
            mathematica,
        }
    };
    Ok(StratumView {
        name: quoted(&section.name),
        ambient: section.ambient,
        order: section.order,
        summary: words(notation, &summary),
        conditions: section
            .conditions
            .iter()
            .map(|condition| writer.condition(&condition.positive, condition.throughout))
            .collect(),
        steps,
        fields: section.fields.iter().map(field).collect(),
        definitions,
        program: spelled.iter().flat_map(|spelled| writer.program(spelled)).collect(),
    })
}

impl Writer<'_> {
    fn formats(&self, term: &Term, code: impl Fn(&Coder) -> Option<String>) -> Formats {
        let [sympy, mathematica] =
            [0, 1].map(|language| self.coders.as_ref().and_then(|coders| code(&coders[language])));
        Formats { text: self.text.term(term).text(), latex: self.latex.term(term).text(), sympy, mathematica }
    }

    fn results(&self, language: usize, field: Field, symbols: &[Symbol]) -> Vec<String> {
        let result = |(n, &symbol): (usize, &Symbol)| {
            let scale = if field == Field::Density && n > 0 { symbols[0].into() } else { Term::number(1) };
            Some(self.coders.as_ref()?[language].shaped(&(scale * symbol.into()), field.rank()))
        };
        symbols.iter().enumerate().filter_map(result).collect()
    }

    fn condition(&self, positive: &Term, throughout: bool) -> Formats {
        let formats = self.formats(positive, |coder| Some(format!("{} > 0", coder.term(positive))));
        let place = if throughout { " inside the support" } else { "" };
        Formats {
            text: format!("{} > 0{place}", formats.text),
            latex: format!("${} > 0${place}", formats.latex),
            ..formats
        }
    }

    /// Equations that are aligned together.
    fn equations(&mut self, symbols: &[Symbol]) -> Vec<Equation> {
        let widest = |printer: &Printer| {
            symbols.iter().map(|&symbol| printer.symbol(symbol).width()).fold(0.0, f64::max)
        };
        let (columns, points) = (widest(&self.text), widest(&self.latex));
        let mut height = 0;
        let mut equations = Vec::new();
        for (index, &symbol) in symbols.iter().enumerate() {
            let Some(value) = &self.section.glossary[symbol].value else { continue };
            let (name, indent) = (self.text.symbol(symbol), " ".repeat(columns as usize + 3));
            let mut text: Vec<String> = self
                .text
                .term(value)
                .lines(COLUMNS - columns - 7.0)
                .iter()
                .map(|line| format!("{indent}{line}"))
                .collect();
            text[0] = format!(
                "{}{} = {}",
                name.text(),
                " ".repeat((columns - name.width()) as usize),
                text[0].trim_start()
            );
            let latex = self.latex.term(value).lines(POINTS - points);
            height += latex.len();
            let closes = height > MAX_ALIGNED_LINES || index + 1 == symbols.len();
            height *= usize::from(!closes);
            equations.push(Equation {
                symbol: self.formats(&symbol.into(), |coder| Some(coder.name(symbol).into())),
                value: self.formats(value, |coder| coder.value(symbol)),
                label: unique(
                    format!("{}:{}", self.prefix, plain_name(&self.text, symbol)),
                    &mut self.labels,
                ),
                lines: Lines { text, latex },
                closes,
            });
        }
        equations
    }

    /// One paragraph for each step, or for each topic of a "where" list.
    fn paragraphs(&mut self, symbols: &[Symbol]) -> Vec<Paragraph> {
        let glossary = &self.section.glossary;
        let heading = |symbol: Symbol| match glossary[symbol].topic {
            Topic::Step => (Topic::Step, glossary[symbol].words.as_str()),
            Topic::Frame | Topic::Offset => (Topic::Point, ""),
            topic => (topic, ""),
        };
        let mut said = BTreeSet::new();
        let paragraph = |group: &[Symbol]| {
            let lines = group
                .iter()
                .flat_map(|&symbol| glossary[symbol].words.lines())
                .filter(|&line| said.insert(line));
            let words = words(self.text.notation, &lines.collect::<Vec<_>>().join(" "));
            let shown: Vec<Symbol> = group
                .iter()
                .copied()
                .filter(|&x| glossary[x].value.is_some() && !glossary[x].evident)
                .collect();
            Paragraph { words, equations: self.equations(&shown) }
        };
        symbols.chunk_by(|&x, &y| heading(x) == heading(y)).map(paragraph).collect()
    }

    fn program(&self, spelled: &Section) -> Vec<Statement> {
        let Some(coders) = &self.coders else { return Vec::new() };
        let statement = |symbol: Symbol| {
            let entry = &spelled.glossary[symbol];
            let is_offset = entry.topic == Topic::Offset
                && !entry.evident
                && entry.value.as_ref().is_some_and(|value| !value.is_zero());
            let kind = match (entry.role, &entry.value) {
                (Role::Notation | Role::Operator, _) => return None,
                (Role::Function, _) => "function",
                (Role::Bound, _) => "bound",
                (_, None) => "input",
                (Role::Variable, _) if is_offset => "offset",
                (Role::Cone, _) => "result",
                _ if entry.topic == Topic::Field => "result",
                _ => "definition",
            };
            let [sympy, mathematica] = [0, 1].map(|language| {
                [coders[language].name(symbol).into(), coders[language].value(symbol).unwrap_or_default()]
            });
            let key =
                Language::Sympy.quote(if let Name::User(name) = &entry.name { name } else { &sympy[0] });
            Some(Statement { kind, key, rank: entry.rank, sympy, mathematica })
        };
        spelled.symbols().into_iter().filter_map(statement).collect()
    }
}
