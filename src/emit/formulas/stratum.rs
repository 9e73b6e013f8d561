//! One stratum's part of the JSON: its equations, laid out for people, and a program for machines.

use std::collections::BTreeSet;

use itertools::Itertools;
use serde::Serialize;

use super::code::{Coder, Language, plain_name};
use super::layout::{COLUMNS, POINTS};
use super::notation::{Notation, Script};
use super::print::Printer;
use super::view::{Formats, Words, unique};
use crate::Result;
use crate::algebra::term::{Symbol, Term};
use crate::formula::{Condition, Demand, Field, Name, Role, Section, Topic};

/// TeX keeps an `align` in memory, so one ends after about this many lines.
const MAX_ALIGNED_LINES: usize = 60;
/// What a continued line loses to its indent and to ×.
const INDENT: f64 = 14.0;
/// The width of `, \qquad` and `=`, which put a second definition on a line.
const JOINT: f64 = 4.5 + 20.0 + 13.4;

#[derive(Serialize)]
pub struct StratumView {
    name: Formats,
    ambient: usize,
    order: usize,
    summary: Words,
    conditions: Vec<Formats>,
    steps: Vec<Paragraph>,
    fields: Vec<FieldView>,
    /// The coefficients of all fields.
    aligned: Vec<Vec<Row>>,
    definitions: Vec<Paragraph>,
    program: Vec<Statement>,
    /// The names of the spec that Mathematica cannot keep: each as a string, and its symbol there.
    renamed: Vec<[String; 2]>,
}

#[derive(Serialize)]
struct Equation {
    symbol: Formats,
    value: Formats,
    /// The whole equation as text.
    lines: Vec<String>,
}

/// One numbered equation of an `align`.
#[derive(Serialize)]
struct Row {
    left: String,
    lines: Vec<String>,
    label: String,
}

#[derive(Serialize)]
struct Paragraph {
    words: Words,
    equations: Vec<Equation>,
    aligned: Vec<Vec<Row>>,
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

/// One line of a program that computes the coefficients. Each language has a name and a value.
#[derive(Serialize)]
struct Statement {
    kind: &'static str,
    /// The name by which a user of the module knows the symbol.
    key: String,
    rank: usize,
    sympy: [String; 2],
    mathematica: [String; 2],
}

impl StratumView {
    /// Labels start with `prefix`. With `code` there is a program.
    pub fn new(notation: &Notation, section: &Section, prefix: String, code: bool) -> Result<Self> {
        let spelled = code.then(|| section.spelled()).transpose()?;
        let coders = spelled.as_ref().map(|spelled| {
            let printer = Printer::new(notation, spelled, Script::Text);
            let symbols = [section.symbols(), spelled.symbols()].concat();
            Language::ALL.map(|language| Coder::new(language, &printer, section.ambient, &symbols))
        });
        let [text, latex] = Script::ALL.map(|script| Printer::new(notation, section, script));
        let mut writer = Writer { section, text, latex, coders, prefix, labels: BTreeSet::new() };
        let coefficients: Vec<Symbol> = section.fields.iter().flat_map(|field| field.1.clone()).collect();
        let aligned = writer.aligned(&coefficients, false);
        let [steps, definitions] = section.explained().map(|symbols| writer.paragraphs(&symbols));
        Ok(Self {
            name: Formats::quoted(&section.name),
            ambient: section.ambient,
            order: section.order,
            summary: Words::new(|script| {
                notation.words(&section.summary, script) + &writer.printer(script).abbreviations()
            }),
            conditions: section.conditions.iter().map(|condition| writer.condition(condition)).collect(),
            steps,
            fields: section.fields.iter().map(|(field, symbols)| writer.field(*field, symbols)).collect(),
            aligned,
            definitions,
            renamed: spelled.iter().flat_map(|spelled| writer.renamed(spelled)).collect(),
            program: spelled.iter().flat_map(|spelled| writer.program(spelled)).collect(),
        })
    }
}

struct Writer<'a> {
    section: &'a Section,
    text: Printer<'a>,
    latex: Printer<'a>,
    coders: Option<[Coder<'a>; 2]>,
    prefix: String,
    labels: BTreeSet<String>,
}

fn widest(printer: &Printer, symbols: &[Symbol]) -> f64 {
    symbols.iter().map(|&symbol| printer.symbol(symbol).width()).fold(0.0, f64::max)
}

impl<'a> Writer<'a> {
    fn printer(&self, script: Script) -> &Printer<'a> {
        if script == Script::Text { &self.text } else { &self.latex }
    }

    fn in_code<T>(&self, write: impl Fn(&Coder) -> Option<T>) -> [Option<T>; 2] {
        self.coders.as_ref().map_or([None, None], |coders| coders.each_ref().map(write))
    }

    fn formats(&self, term: &Term, code: impl Fn(&Coder) -> Option<String>) -> Formats {
        let [sympy, mathematica] = self.in_code(code);
        Formats { text: self.text.term(term).text(), latex: self.latex.term(term).text(), sympy, mathematica }
    }

    fn values(&self, symbols: &[Symbol]) -> Vec<(Symbol, &'a Term)> {
        let glossary = &self.section.glossary;
        symbols.iter().filter_map(|&symbol| Some((symbol, glossary[symbol].value.as_ref()?))).collect()
    }

    fn field(&self, field: Field, symbols: &[Symbol]) -> FieldView {
        let whole = |n: usize| match (field, n) {
            (Field::Density, 1..) => Term::from(symbols[0]) * symbols[n].into(),
            _ => symbols[n].into(),
        };
        let code =
            |coder: &Coder| Some((0..symbols.len()).map(|n| coder.shaped(&whole(n), field.rank())).collect());
        let [sympy, mathematica] = self.in_code(code).map(Option::unwrap_or_default);
        FieldView { name: field.key(), coefficients: self.equations(symbols), sympy, mathematica }
    }

    fn condition(&self, Condition { term, demand }: &Condition) -> Formats {
        let formats = self.formats(term, |coder| Some(coder.condition(term, *demand)));
        let relation = if *demand == Demand::Zero { "=" } else { ">" };
        let place = if *demand == Demand::PositiveThroughout { " inside the support" } else { "" };
        let text = format!("{} {relation} 0{place}", formats.text);
        let latex = format!("${} {relation} 0${place}", formats.latex);
        Formats { text, latex, ..formats }
    }

    fn equations(&self, symbols: &[Symbol]) -> Vec<Equation> {
        let margin = widest(&self.text, symbols);
        let equation = |(symbol, value): (Symbol, &Term)| {
            let name = self.text.symbol(symbol);
            let first = format!("{}{} = ", name.text(), " ".repeat((margin - name.width()) as usize));
            let starts = std::iter::once(first).chain(std::iter::repeat(" ".repeat(margin as usize + 3)));
            let lines = self.text.term(value).lines(COLUMNS - margin - 7.0);
            Equation {
                symbol: self.formats(&symbol.into(), |coder| Some(coder.name(symbol).into())),
                value: self.formats(value, |coder| coder.value(symbol)),
                lines: starts.zip(lines).map(|(start, line)| start + &line).collect(),
            }
        };
        self.values(symbols).into_iter().map(equation).collect()
    }

    /// The rows of one or more `align`s. Short equations share a row if they may be `packed`.
    fn aligned(&mut self, symbols: &[Symbol], packed: bool) -> Vec<Vec<Row>> {
        let width = POINTS - widest(&self.latex, symbols);
        let (mut rows, mut room) = (Vec::<Row>::new(), 0.0);
        for (symbol, value) in self.values(symbols) {
            let (left, right) = (self.latex.symbol(symbol), self.latex.term(value));
            room -= JOINT + left.width() + right.width();
            if let Some(row) = rows.last_mut().filter(|_| packed && room >= 0.0) {
                row.lines[0] += &format!(", \\qquad {} = {}", left.text(), right.text());
                continue;
            }
            room = width - right.width();
            let label =
                unique(format!("{}:{}", self.prefix, plain_name(&self.text, symbol)), &mut self.labels);
            let lines = right.lines(if room < 0.0 { width - INDENT } else { width });
            rows.push(Row { left: left.text(), lines, label });
        }
        let mut aligns: Vec<Vec<Row>> = Vec::new();
        for row in rows {
            let height = |align: &[Row]| align.iter().map(|row| row.lines.len()).sum::<usize>();
            match aligns.last_mut().filter(|align| height(align) < MAX_ALIGNED_LINES) {
                Some(align) => align.push(row),
                None => aligns.push(vec![row]),
            }
        }
        aligns
    }

    /// One paragraph for each step, or for each topic of a "where" list.
    fn paragraphs(&mut self, symbols: &[Symbol]) -> Vec<Paragraph> {
        let glossary = &self.section.glossary;
        let heading = |symbol: Symbol| match glossary[symbol].topic {
            Topic::Step => (Topic::Step, glossary[symbol].words.as_str()),
            Topic::Frame | Topic::Offset | Topic::Layer => (Topic::Point, ""),
            topic => (topic, ""),
        };
        let mut said = BTreeSet::new();
        let paragraph = |group: &[Symbol]| {
            let lines = group.iter().flat_map(|&symbol| glossary[symbol].words.lines());
            let words = lines.filter(|&line| said.insert(line)).join(" ");
            let is_shown = |&symbol: &Symbol| glossary[symbol].value.is_some() && !glossary[symbol].evident;
            let shown: Vec<Symbol> = group.iter().copied().filter(is_shown).collect();
            let words = Words::new(|script| self.text.notation.words(&words, script));
            Paragraph { words, equations: self.equations(&shown), aligned: self.aligned(&shown, true) }
        };
        symbols.chunk_by(|&x, &y| heading(x) == heading(y)).map(paragraph).collect()
    }

    fn renamed(&self, spelled: &Section) -> Vec<[String; 2]> {
        let change = |symbol: Symbol| {
            let entry = &spelled.glossary[symbol];
            let (Name::User(name), None) = (&entry.name, &entry.value) else { return None };
            let [_, new] = self.in_code(|coder| Some(coder.name(symbol).to_owned()));
            Some([Language::Mathematica.quote(name), new.filter(|new| new != name)?])
        };
        spelled.symbols().into_iter().filter_map(change).collect()
    }

    fn program(&self, spelled: &Section) -> Vec<Statement> {
        let statement = |symbol: Symbol| {
            let entry = &spelled.glossary[symbol];
            let kind = match (entry.role, &entry.value, entry.topic) {
                (Role::Notation | Role::Operator, ..) => return None,
                (Role::Function, ..) => "function",
                (Role::Bound, ..) => "bound",
                (_, None, _) => "input",
                (Role::Variable, Some(value), Topic::Offset) if !entry.evident && !value.is_zero() => {
                    "offset"
                }
                (Role::Cone, ..) | (.., Topic::Field) => "result",
                _ => "definition",
            };
            let [sympy, mathematica] = self
                .in_code(|coder| Some([coder.name(symbol).into(), coder.value(symbol).unwrap_or_default()]));
            let (sympy, mathematica) = sympy.zip(mathematica)?;
            let key = if let Name::User(name) = &entry.name { name.clone() } else { sympy[0].clone() };
            Some(Statement { kind, key, rank: entry.rank, sympy, mathematica })
        };
        spelled.symbols().into_iter().filter_map(statement).collect()
    }
}
