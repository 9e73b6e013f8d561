//! Terms for computer algebra systems.

use std::collections::BTreeSet;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::notation::identifier;
use super::print::Printer;
use super::quotient::Quotient;
use crate::algebra::term::{Contraction, Gaussian, Symbol, Syntax, Term};
use crate::formula::{Demand, Glossary, Name, Role};
use crate::spec::Function;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Language {
    Sympy,
    Mathematica,
}

/// Python's keywords, and the names that the module's template uses.
const PYTHON_RESERVED: &str = "False None True and as assert async await break class continue def del elif \
    else except finally for from global if import in is lambda nonlocal not or pass raise return try \
    while with yield scope Abs Integer Integral Matrix Rational acos asin atan cos cosh exp eye log oo \
    ones pi sign sin sinh sqrt sympy tan tanh cone derivative dot norm normal_cdf normal_pdf outer total";
/// Python's compiler gives up on a chain of some thousand operators.
const MAX_CHAIN: usize = 100;

pub struct Coder<'a> {
    language: Language,
    glossary: &'a Glossary,
    ambient: usize,
    names: FxHashMap<Symbol, String>,
}

impl Language {
    pub const ALL: [Self; 2] = [Self::Sympy, Self::Mathematica];

    /// A string literal.
    pub fn quote(self, text: &str) -> String {
        let escaped = |c: char| match (c, self) {
            ('"' | '\\', _) => format!("\\{c}"),
            (' '..='~', _) => c.into(),
            (_, Self::Sympy) if !c.is_control() => c.into(),
            (_, Self::Sympy) => format!("\\x{:02x}", u32::from(c)),
            (..='\u{ffff}', Self::Mathematica) => format!("\\:{:04x}", u32::from(c)),
            (_, Self::Mathematica) => format!("\\|{:06x}", u32::from(c)),
        };
        format!("\"{}\"", text.chars().map(escaped).collect::<String>())
    }

    fn allows(self, character: char) -> bool {
        character.is_ascii_alphanumeric() || (self == Self::Sympy && character == '_')
    }

    fn is_reserved(self, name: &str) -> bool {
        match self {
            Self::Sympy => PYTHON_RESERVED.split_whitespace().any(|word| word == name),
            // Built-in names start with a capital, and none has a `$` or is a letter with digits.
            Self::Mathematica => {
                let is_word = name.chars().filter(char::is_ascii_alphabetic).count() > 1;
                let built_in = name.starts_with(char::is_uppercase) && (is_word || "CDEIKNO".contains(name));
                (built_in || name.starts_with("conejet")) && !name.ends_with('$')
            }
        }
    }
}

impl<'a> Coder<'a> {
    /// `printer` writes text, from which the names are made. Users' symbols come first, and so keep theirs.
    pub fn new(language: Language, printer: &Printer<'a>, ambient: usize, symbols: &[Symbol]) -> Self {
        let glossary = printer.glossary;
        let (mut taken, mut names) = (BTreeSet::new(), FxHashMap::default());
        let mut users: Vec<Symbol> =
            glossary.symbols().filter(|&symbol| matches!(glossary[symbol].name, Name::User(_))).collect();
        // A name that has to change must not displace one that can stay.
        users.sort_by_key(|&symbol| !glossary.plain_name(symbol).chars().all(|c| language.allows(c)));
        for symbol in users.into_iter().chain(symbols.iter().copied().sorted()) {
            names.entry(symbol).or_insert_with(|| {
                let mut name = plain_name(printer, symbol);
                if language == Language::Mathematica {
                    name.retain(|c| c != '_');
                }
                if !name.starts_with(char::is_alphabetic) {
                    name.insert(0, 'n');
                }
                while language.is_reserved(&name) || !taken.insert(name.clone()) {
                    name.push(if language == Language::Sympy { '_' } else { '$' });
                }
                name
            });
        }
        Self { language, glossary, ambient, names }
    }

    pub fn name(&self, symbol: Symbol) -> &str {
        &self.names[&symbol]
    }

    fn choose<'b>(&self, sympy: &'b str, mathematica: &'b str) -> &'b str {
        if self.language == Language::Sympy { sympy } else { mathematica }
    }

    /// A coefficient as a vector or matrix of `rank`, although zero and those on a line are scalars.
    pub fn shaped(&self, term: &Term, rank: usize) -> String {
        let (code, d) = (self.term(term), self.ambient);
        match (self.language, rank - self.glossary.rank(term).min(rank)) {
            (_, 0) => code,
            (Language::Sympy, _) if rank == 1 => format!("ones({d}, 1)*({code})"),
            (Language::Sympy, _) => format!("ones({}, {d})*({code})", d.pow(rank as u32 - 1)),
            (Language::Mathematica, _) => {
                format!("ConstantArray[{code}, {{{}}}]", vec![d.to_string(); rank].join(", "))
            }
        }
    }

    pub fn term(&self, term: &Term) -> String {
        if self.language == Language::Sympy && term.summands().len() > MAX_CHAIN {
            return self.call("total", "", term.summands());
        }
        let summand = |(index, summand): (usize, &Term)| {
            let quotient = Quotient::of(summand);
            let sign = [["", "-"], [" + ", " - "]][index.min(1)][usize::from(quotient.negative)];
            format!("{sign}{}", self.quotient(&quotient))
        };
        term.summands().iter().enumerate().map(summand).collect()
    }

    fn quotient(&self, Quotient { above, below, .. }: &Quotient) -> String {
        let product = |factors: &[Term]| factors.iter().map(|factor| self.factor(factor)).join("*");
        let is_number = above.iter().chain(below).all(|x| x.as_number().is_some());
        let numerator = if above.is_empty() { "1".into() } else { product(above) };
        match &below[..] {
            [] => numerator,
            // Python would divide two integers as floats.
            [only] if self.language == Language::Sympy && is_number => {
                format!("Rational({numerator}, {})", self.factor(only))
            }
            [only] => format!("{numerator}/{}", self.factor(only)),
            _ => format!("{numerator}/({})", product(below)),
        }
    }

    fn list(&self, terms: &[Term]) -> String {
        terms.iter().map(|term| self.term(term)).join(", ")
    }

    fn call(&self, sympy: &str, mathematica: &str, arguments: &[Term]) -> String {
        match self.language {
            Language::Sympy => format!("{sympy}({})", self.list(arguments)),
            Language::Mathematica => format!("{mathematica}[{}]", self.list(arguments)),
        }
    }

    /// An operand of `*`, `/` or a power.
    fn factor(&self, term: &Term) -> String {
        let operands: Vec<Term> = term.children().into_iter().cloned().collect();
        let python = self.language == Language::Sympy;
        match term.syntax() {
            Syntax::Number(value) if value.is_int() && *value >= 0.into() => value.to_string(),
            Syntax::Number(_) | Syntax::Sum(_) | Syntax::Product(..) => format!("({})", self.term(term)),
            Syntax::Pi => self.choose("pi", "Pi").into(),
            Syntax::Infinity => self.choose("oo", "Infinity").into(),
            Syntax::Symbol(symbol) => self.symbol(*symbol),
            Syntax::Power(_, exponent) if *exponent == Term::fraction(1, 2) => {
                self.call("sqrt", "Sqrt", &operands[..1])
            }
            Syntax::Power(base, exponent) => {
                let operand = |x: &Term| match x.syntax() {
                    Syntax::Power(..) => format!("({})", self.factor(x)),
                    _ => self.factor(x),
                };
                format!("{}{}{}", operand(base), self.choose("**", "^"), operand(exponent))
            }
            Syntax::Call(function, _) => {
                self.call(&sympy_name(*function), &mathematica_name(*function), &operands)
            }
            Syntax::Apply(name, orders, _) => {
                let (name, orders) = (self.name(*name), orders.iter().join(", "));
                match python {
                    true => format!("derivative({name}, [{orders}], [{}])", self.list(&operands)),
                    false => format!("Derivative[{orders}][{name}][{}]", self.list(&operands)),
                }
            }
            Syntax::Gaussian(Gaussian::Density, _) => self.call("normal_pdf", "conejetNormalPDF", &operands),
            Syntax::Gaussian(Gaussian::Distribution, _) => {
                self.call("normal_cdf", "conejetNormalCDF", &operands)
            }
            Syntax::Moment(cone, q) => {
                let indices: Vec<Term> = q.iter().map(|&q| Term::number(q)).collect();
                self.call(self.name(*cone), self.name(*cone), &indices)
            }
            Syntax::Derivative(..) => unreachable!("a spelled section has no derivatives"),
            Syntax::Integral(u, x, ..) => {
                let (x, u, bounds) = (self.term(x), self.name(*u), self.list(&operands[1..]));
                if python {
                    format!("Integral({x}, ({u}, {bounds}))")
                } else {
                    format!("Inactive[Integrate][{x}, {{{u}, {bounds}}}]")
                }
            }
            Syntax::Vector(_) => self.stack(&operands, self.glossary.rank(term) - 1),
            Syntax::Contraction(contraction, _) => {
                let Contraction { size, indices, free, symmetric } = &**contraction;
                let (plan, operands) = (format!("{indices:?}, {free:?}, {symmetric}"), self.list(&operands));
                match python {
                    true => format!("_contract({size}, {plan}, {operands})"),
                    false => {
                        format!("conejetContract[{}, {operands}]", plan.replace('[', "{").replace(']', "}"))
                    }
                }
            }
            Syntax::UnitIn(_) => self.call("_unit_in", "conejetUnitIn", &operands),
            Syntax::Entry(x, index) if python => format!("{}[{index}]", self.factor(x)),
            Syntax::Entry(x, index) => format!("Part[{}, {}]", self.term(x), index + 1),
            Syntax::Dot(..) => self.call("dot", "Dot", &operands),
            Syntax::Norm(_) => self.call("norm", "conejetNorm", &operands),
            Syntax::Outer(..) => self.call("outer", "KroneckerProduct", &operands),
            Syntax::Act(x, y) if python => format!("({}*{})", self.factor(x), self.factor(y)),
            Syntax::Act(..) => self.call("", "Dot", &operands),
            Syntax::Identity(_, size) => self.call("eye", "IdentityMatrix", &[Term::number(*size)]),
        }
    }

    /// A list of parts of this `rank`. In SymPy a tensor is a matrix, whose columns go by its last index.
    fn stack(&self, parts: &[Term], rank: usize) -> String {
        let part = |part: &Term| match (self.language, rank) {
            (Language::Sympy, 1) if part.is_zero() => format!("({}).T", self.shaped(part, rank)),
            (Language::Sympy, 1) => self.factor(part) + ".T",
            _ => self.shaped(part, rank),
        };
        let parts = parts.iter().map(part).join(", ");
        if self.language == Language::Sympy { format!("Matrix([{parts}])") } else { format!("{{{parts}}}") }
    }

    /// Mathematica has no symbols for vectors, so an input is written out as w[1], w[2], ….
    fn symbol(&self, symbol: Symbol) -> String {
        let (entry, name, d) = (&self.glossary[symbol], self.name(symbol), self.ambient);
        match (self.language, entry.rank, &entry.value) {
            (Language::Mathematica, 1, None) => format!("Array[{name}, {d}]"),
            (Language::Mathematica, 2, None) => format!("Array[{name}, {{{d}, {d}}}]"),
            _ => name.into(),
        }
    }

    pub fn condition(&self, term: &Term, demand: Demand) -> String {
        match (demand, self.language) {
            (Demand::Zero, Language::Sympy) => format!("sympy.Eq({}, 0)", self.term(term)),
            (Demand::Zero, Language::Mathematica) => format!("{} == 0", self.term(term)),
            _ => format!("{} > 0", self.term(term)),
        }
    }

    /// The right side of a symbol's definition.
    pub fn value(&self, symbol: Symbol) -> Option<String> {
        let entry = &self.glossary[symbol];
        let value = entry.value.as_ref().filter(|_| entry.role != Role::Operator)?;
        Some(match entry.role {
            Role::Cone => self.call("cone", "conejetCone", std::slice::from_ref(value)),
            _ => self.shaped(value, entry.rank),
        })
    }
}

pub fn plain_name(printer: &Printer, symbol: Symbol) -> String {
    match &printer.glossary[symbol].name {
        Name::User(name) if name.is_ascii() && !name.starts_with('_') && !name.ends_with(']') => name.clone(),
        Name::Derivative(base, variables) => variables
            .iter()
            .fold(plain_name(printer, *base), |name, &u| format!("{name}_d{}", plain_name(printer, u))),
        _ => identifier(&printer.symbol(symbol).text()),
    }
}

/// Users may call a parameter `gamma`, so the rarer functions are reached through the module.
fn sympy_name(function: Function) -> String {
    use Function::*;
    match function {
        Abs => "Abs".into(),
        Asinh | Acosh | Atanh | Erf | Erfc | Gamma => format!("sympy.{}", function.name()),
        _ => function.name().into(),
    }
}

/// A term has no `expm1` or `log1p`. The other names are a spec's, with capitals.
fn mathematica_name(function: Function) -> String {
    use Function::*;
    let (prefix, name) = match function {
        Asin | Acos | Atan | Asinh | Acosh | Atanh => ("Arc", &function.name()[1..]),
        _ => ("", function.name()),
    };
    format!("{prefix}{}{}", name[..1].to_uppercase(), &name[1..])
}
