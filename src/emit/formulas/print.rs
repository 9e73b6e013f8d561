//! Terms for people, as text or as LaTeX. Every bracket follows from the shape of the term.

use std::collections::BTreeMap;

use dashu_ratio::RBig;
use itertools::Itertools;

use super::layout::{Run, SCRIPT_SCALE, points};
use super::notation::{Notation, Script, attach, columns};
use super::quotient::Quotient;
use crate::algebra::term::{Contraction, Gaussian, Symbol, Syntax, Term};
use crate::formula::{Glossary, Name, OPERAND, Role, Section, Spelling};
use crate::spec::Function;

/// The widest numerator, denominator or radicand in LaTeX, none of which can be broken.
const UNBROKEN: f64 = 190.0;

pub struct Printer<'a> {
    pub notation: &'a Notation,
    pub glossary: &'a Glossary,
    script: Script,
    /// The functions that are always applied to the same variables, which are then left out.
    understood: BTreeMap<Symbol, Vec<Term>>,
}

impl<'a> Printer<'a> {
    pub fn new(notation: &'a Notation, section: &'a Section, script: Script) -> Self {
        Self { notation, glossary: &section.glossary, script, understood: section.fixed_arguments() }
    }

    /// Sentences that say which arguments are left out.
    pub fn abbreviations(&self) -> String {
        let fence = if self.script == Script::Latex { "$" } else { "" };
        let sentence = |(&function, arguments): (&Symbol, &Vec<Term>)| {
            let (name, arguments) = (self.symbol(function).text(), self.list(arguments).text());
            format!(" {fence}{name}{fence} is short for {fence}{name}{arguments}{fence}.")
        };
        self.understood.iter().map(sentence).collect()
    }

    /// `text`, or in LaTeX `latex`, which has about the same glyphs.
    fn sign(&self, text: &str, latex: &str) -> Run {
        match self.script {
            Script::Text => Run::new(text, columns(text) as f64),
            Script::Latex => Run::new(latex, points(text)),
        }
    }

    fn literal(&self, text: &str) -> Run {
        self.sign(text, text)
    }

    fn markup(&self, markup: &str) -> Run {
        self.sign(&self.notation.math(markup, Script::Text), &self.notation.math(markup, Script::Latex))
    }

    pub fn symbol(&self, symbol: Symbol) -> Run {
        match &self.glossary[symbol].name {
            Name::Ours(spelling) => self.markup(&spelling.to_string()),
            Name::User(name) => {
                self.sign(&self.notation.user(name, Script::Text), &self.notation.user(name, Script::Latex))
            }
            Name::Derivative(base, variables) => {
                self.term(&variables.iter().fold(Term::from(*base), |x, &u| x.along(u)))
            }
        }
    }

    pub fn term(&self, term: &Term) -> Run {
        let mut run = Run::default();
        for (index, summand) in term.summands().iter().enumerate() {
            let quotient = Quotient::of(summand);
            let sign = match (index, quotient.negative) {
                (0, false) => Run::default(),
                (0, true) => self.literal("-"),
                (_, negative) => {
                    let width = if self.script == Script::Text { 3.0 } else { 12.3 };
                    Run::new(if negative { " - " } else { " + " }, width).breakable(0)
                }
            };
            run = run.then(sign).then(self.quotient(quotient));
        }
        run
    }

    fn quotient(&self, Quotient { above, below, .. }: Quotient) -> Run {
        if below.is_empty() {
            return self.product(&above);
        }
        if self.script == Script::Text {
            let is_bare = below.len() == 1 && !self.is_open(&below[0]);
            let denominator = if is_bare { self.product(&below) } else { self.bracket(self.whole(&below)) };
            let is_ratio =
                above.last().is_some_and(|last| self.is_open(last) && self.term(last).text().contains('/'));
            let numerator = if is_ratio { self.bracket(self.product(&above)) } else { self.product(&above) };
            return numerator.then(self.literal("/").breakable(1)).then(denominator);
        }
        let denominator = self.whole(&below);
        // Vectors and operators follow the fraction, and so do the factors that would make it too wide or tall.
        let (mut inside, mut after): (Vec<_>, Vec<_>) =
            above.into_iter().partition(|x| self.glossary.rank(x) == 0 && !x.mentions(OPERAND));
        if denominator.width() > UNBROKEN {
            let inverse = |(base, k): (&Term, RBig)| Syntax::Power(base.clone(), Term::number(-k)).into();
            return self
                .product(&[inside, below.iter().map(Term::as_power).map(inverse).collect(), after].concat());
        }
        let mut numerator = self.whole(&inside);
        while (numerator.width() > UNBROKEN || numerator.height > 1)
            && let Some(last) = inside.pop()
        {
            after.insert(0, last);
            numerator = self.whole(&inside);
        }
        let small = inside.iter().chain(&below).all(|x| x.as_number().is_some());
        let (command, height) = if small { ("tfrac", 1) } else { ("frac", 2) };
        let text = format!("\\{command}{{{}}}{{{}}}", numerator.text(), denominator.text());
        let fraction = Run { height, ..Run::new(text, numerator.width().max(denominator.width()) + 2.4) };
        if after.is_empty() { fraction } else { fraction.then(self.times(3)).then(self.product(&after)) }
    }

    /// A product that stands alone, so that a single sum needs no brackets.
    fn whole(&self, factors: &[Term]) -> Run {
        if let [only] = factors { self.term(only) } else { self.product(factors) }
    }

    /// A line that begins inside a product begins with ×.
    fn times(&self, penalty: usize) -> Run {
        self.literal(" ").continued(penalty, if self.script == Script::Text { "×" } else { r"\times" })
    }

    fn product(&self, factors: &[Term]) -> Run {
        let mut run = if factors.is_empty() { self.literal("1") } else { Run::default() };
        for (index, factor) in factors.iter().enumerate() {
            let next = factors.get(index + 1).map(|next| next.as_power().0);
            let is_closed = next.is_none_or(is_prefix);
            let piece = match factor.syntax() {
                Syntax::Sum(_) => self.bracket(self.term(factor)),
                _ if next.is_some() && self.is_open(factor) => self.bracket(self.factor(factor, true)),
                _ => self.factor(factor, is_closed),
            };
            let after_number = index > 0 && piece.text().starts_with(|c: char| c.is_ascii_digit());
            let between_brackets = index > 0
                && factors[index - 1].summands().len() > 1
                && matches!(factor.syntax(), Syntax::Sum(_));
            let separator = match after_number {
                true => self.sign(" · ", r" \cdot "),
                false => self.times(if between_brackets { 1 } else { 3 }),
            };
            run = if index == 0 { piece } else { run.then(separator).then(piece) };
        }
        run
    }

    /// Whether a factor would seem to take in what follows it, as tr K does.
    fn is_open(&self, term: &Term) -> bool {
        self.glossary.is_phrase(term)
            || matches!(term.syntax(), Syntax::Derivative(..) | Syntax::Integral(..))
    }

    /// With `bare`, nothing follows that could be taken for more of a function's argument.
    fn factor(&self, term: &Term, bare: bool) -> Run {
        match term.syntax() {
            Syntax::Number(value) if value.is_int() && *value >= RBig::ZERO => {
                self.literal(&value.to_string())
            }
            Syntax::Number(_) | Syntax::Sum(_) | Syntax::Product(..) => self.bracket(self.term(term)),
            Syntax::Pi => self.sign("π", r"\pi"),
            Syntax::Infinity => self.sign("∞", r"\infty"),
            Syntax::Symbol(symbol) | Syntax::Identity(symbol, _) => self.symbol(*symbol),
            Syntax::Power(base, exponent) => self.power(base, exponent, bare),
            Syntax::Call(function, x) => self.call(*function, Run::default(), x, bare),
            Syntax::Apply(name, orders, arguments) => self.application(*name, orders, arguments),
            Syntax::Gaussian(kind, x) => self
                .markup(if *kind == Gaussian::Density { "φ" } else { "Φ" })
                .then(self.bracket(self.term(x))),
            Syntax::Moment(cone, q) => {
                let indices = if q.iter().all(|&q| q == 0) { "0".into() } else { q.iter().join(",") };
                self.symbol(*cone).then(self.attached('_', self.literal(&indices)))
            }
            Syntax::Derivative(direction, x) => self.derivative(*direction, x),
            Syntax::Integral(u, x, lower, upper) => {
                let limits = self.attached('_', self.term(lower)).then(self.attached('^', self.term(upper)));
                let integrand =
                    if matches!(x.syntax(), Syntax::Sum(_)) { self.factor(x, false) } else { self.term(x) };
                let sign = Run { height: 2, ..self.sign("∫", r"\int") }.then(limits).then(self.literal(" "));
                sign.then(integrand).then(self.sign(" d", r"\,\mathrm{d}")).then(self.symbol(*u))
            }
            Syntax::Vector(entries) => self.matrix(entries).unwrap_or_else(|| self.list(entries)),
            Syntax::Entry(x, index) => {
                self.base(x, &['_']).then(self.attached('_', self.literal(&(index + 1).to_string())))
            }
            Syntax::Dot(x, y) => {
                self.fenced(["⟨", r"\langle "], self.joined(&[x.clone(), y.clone()]), ["⟩", r"\rangle"])
            }
            Syntax::Norm(x) => self.fenced(["‖", r"\|"], self.term(x), ["‖", r"\|"]),
            Syntax::Outer(x, y) => {
                let transposed = self.base(y, &['^', '\'']).then(self.markup("ᵀ"));
                self.base(x, &[]).then(self.literal(" ")).then(transposed)
            }
            Syntax::Act(x, y) => self.base(x, &[]).then(self.literal(" ")).then(self.base(y, &[])),
            Syntax::Contraction(contraction, operands) => self.contraction(contraction, operands),
            Syntax::UnitIn(_) => unreachable!("a vector that may be any is described in words"),
        }
    }

    /// Operands in a row, or a tensor whose indices are projected and symmetrised. Other contractions are
    /// the values of names in index notation, and are not printed.
    fn contraction(&self, contraction: &Contraction, operands: &[Term]) -> Run {
        let is_outer = contraction.free.len() == contraction.indices.concat().len();
        let space = if is_outer { self.sign(" ⊗ ", r" \otimes ") } else { self.literal(" ") };
        let in_row = |operands: &[Term]| operands.iter().map(|x| self.operand(x)).collect_vec();
        if contraction.symmetric == 0 {
            return Run::join(in_row(operands).into_iter(), &space);
        }
        let head = self.markup("sym").then(self.attached('_', self.term(&operands[1])));
        let projected = head.then(self.bracket(self.term(&operands[0])));
        Run::join([projected].into_iter().chain(in_row(&operands[1 + contraction.symmetric..])), &space)
    }

    fn operand(&self, term: &Term) -> Run {
        match term.syntax() {
            Syntax::Contraction(..) => self.bracket(self.term(term)),
            _ => self.base(term, &[]),
        }
    }

    /// A term that a script can follow. It is in brackets if its name already has one of `scripts`.
    fn base(&self, term: &Term, scripts: &[char]) -> Run {
        use Syntax::*;
        let plain = match term.syntax() {
            Symbol(_) if let Some(name) = self.glossary.spelling(term).map(Spelling::to_string) => {
                (name.ends_with('⟩') || !name.contains(scripts)) && !self.is_open(term)
            }
            Apply(name, orders, _) if self.understood.contains_key(name) => {
                let text = self.factor(term, false).text();
                orders.iter().all(|&order| order == 0) || !text.contains(scripts)
            }
            Power(..) | Call(..) | Derivative(..) | Integral(..) | Outer(..) | Act(..) => false,
            _ => true,
        };
        if plain { self.factor(term, false) } else { self.bracket(self.factor(term, true)) }
    }

    fn power(&self, base: &Term, exponent: &Term, bare: bool) -> Run {
        let raised = match exponent.as_number() {
            Some(value) => self.attached('^', self.literal(&value.to_string())),
            None => self.attached('^', self.term(exponent)),
        };
        let spelling = self.glossary.spelling(base);
        let is_whole = exponent.as_number().is_some_and(|value| value.is_int() && *value > RBig::ZERO);
        match base.syntax() {
            _ if *exponent == Term::fraction(1, 2) => {
                let radicand = self.term(base);
                match self.script {
                    Script::Text => self.literal("√").then(self.base(base, &[])),
                    Script::Latex if radicand.width() > UNBROKEN => {
                        self.base(base, &['^', '\'', '²']).then(raised)
                    }
                    Script::Latex => Run {
                        height: radicand.height.max(1),
                        ..Run::new(format!("\\sqrt{{{}}}", radicand.text()), radicand.width() + 10.0)
                    },
                }
            }
            Syntax::Call(function, x) if is_whole && is_prefix(base) => self.call(*function, raised, x, bare),
            _ if is_whole && let Some(Spelling::Trigonometric(function, angle)) = spelling => {
                let run = self.markup(function.name()).then(raised).then(self.markup(&format!(" {angle}")));
                if bare { run } else { self.bracket(run) }
            }
            _ if is_whole && let Some(Spelling::SquaredNorm(inside)) = spelling => {
                let doubled = self.term(&(Term::number(2) * exponent.clone()));
                self.markup(&format!("‖{inside}‖")).then(self.attached('^', doubled))
            }
            _ => self.base(base, &['^', '\'', '²']).then(raised),
        }
    }

    fn call(&self, function: Function, power: Run, x: &Term, bare: bool) -> Run {
        let name = function.name();
        let latex = match function {
            Function::Abs => return self.fenced(["|", "|"], self.term(x), ["|", "|"]),
            Function::Asin | Function::Acos | Function::Atan => format!("\\arc{}", &name[1..]),
            Function::Asinh | Function::Acosh | Function::Atanh => {
                format!("\\operatorname{{ar{}}}", &name[1..])
            }
            Function::Sign | Function::Erf | Function::Erfc => format!("\\operatorname{{{name}}}"),
            Function::Gamma => return self.sign("Γ", r"\Gamma").then(power).then(self.bracket(self.term(x))),
            _ => format!("\\{name}"),
        };
        let head = self.sign(name, &latex).then(power);
        let is_atom = matches!(x.syntax(), Syntax::Symbol(_) | Syntax::Gaussian(..) | Syntax::Moment(..));
        match self.script {
            Script::Latex if bare && is_atom && !self.is_open(x) => {
                head.then(Run::new(" ", 3.4)).then(self.term(x))
            }
            Script::Latex => head.then(Run::new("", 3.4)).then(self.bracket(self.term(x))),
            Script::Text => head.then(self.bracket(self.term(x))),
        }
    }

    /// f(z), f''(z) or f^(2,1)(u, 0). Where the arguments are understood: f, f'' or f_uuv.
    fn application(&self, function: Symbol, orders: &[usize], arguments: &[Term]) -> Run {
        let (name, understood) = (self.symbol(function), self.understood.contains_key(&function));
        let marks = match orders {
            _ if orders.iter().all(|&order| order == 0) => Run::default(),
            [order @ ..=3] => self.literal(&"'".repeat(*order)),
            [_, _, ..] if understood && !name.text().contains('_') => {
                let variables =
                    arguments.iter().zip(orders).flat_map(|(x, &order)| vec![self.term(x); order]);
                let space = Run::new(if self.script == Script::Latex { " " } else { "" }, 0.0);
                self.attached('_', Run::join(variables, &space))
            }
            _ => self.attached('^', self.literal(&format!("({})", orders.iter().join(",")))),
        };
        name.then(marks).then(if understood { Run::default() } else { self.list(arguments) })
    }

    fn derivative(&self, direction: Symbol, x: &Term) -> Run {
        let operator = match self.glossary[direction].role {
            Role::Operator => self.symbol(direction),
            _ => self.markup("∂").then(self.attached('_', self.symbol(direction))),
        };
        if x.as_symbol() == Some(OPERAND) {
            operator
        } else {
            operator.then(self.literal(" ")).then(self.factor(x, true))
        }
    }

    fn attached(&self, kind: char, body: Run) -> Run {
        let text = attach(kind, &body.text(), self.script);
        let width = match self.script {
            Script::Text => columns(&text) as f64,
            Script::Latex => SCRIPT_SCALE * body.width() + 0.5,
        };
        Run::new(text, width)
    }

    fn joined(&self, entries: &[Term]) -> Run {
        let comma = self.literal(",").then(self.literal(" ").breakable(0));
        Run::join(entries.iter().map(|entry| self.term(entry).nested()), &comma)
    }

    fn list(&self, entries: &[Term]) -> Run {
        self.bracket(self.joined(entries))
    }

    /// A list of rows as a LaTeX matrix, if that fits.
    fn matrix(&self, rows: &[Term]) -> Option<Run> {
        let cells = |row: &Term| match row.syntax() {
            Syntax::Vector(cells) => Some(cells.iter().map(|x| self.term(x)).collect()),
            _ => None,
        };
        let rows: Vec<Vec<Run>> = rows.iter().map(cells).collect::<Option<_>>()?;
        let column = |j: usize| rows.iter().map(|row| row[j].width()).fold(0.0, f64::max) + 10.0;
        let width = (0..rows[0].len()).map(column).sum::<f64>() + 10.0;
        let body = rows.iter().map(|row| row.iter().map(Run::text).join(" & ")).join(r" \\ ");
        let fits = self.script == Script::Latex && width <= UNBROKEN && rows[0].len() <= 10;
        fits.then(|| Run::new(format!("\\begin{{pmatrix}} {body} \\end{{pmatrix}}"), width))
    }

    fn bracket(&self, inside: Run) -> Run {
        self.fenced(["(", "("], inside, [")", ")"])
    }

    /// Fences of a fixed size, since a line cannot be broken between `\left` and `\right`.
    fn fenced(&self, open: [&str; 2], inside: Run, close: [&str; 2]) -> Run {
        let height = inside.height;
        let fence = |[text, latex]: [&str; 2], side: char| match (self.script, height) {
            (Script::Text, _) | (_, 0) => self.sign(text, latex),
            (_, 1) => Run::new(format!("\\big{side}{latex}"), 5.6),
            _ => Run::new(format!("\\bigg{side}{latex}"), 7.6),
        };
        Run { height: height.max(1), ..fence(open, 'l').then(inside.nested()).then(fence(close, 'r')) }
    }
}

/// Whether a term is printed as the name of a function and then its argument.
fn is_prefix(term: &Term) -> bool {
    matches!(term.syntax(), Syntax::Call(function, _) if *function != Function::Abs)
}
