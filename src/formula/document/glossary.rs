//! The symbols of one stratum's formulas, each with its name, its meaning and its value.
//!
//! Names and words are written in a small notation that `emit` turns into text or LaTeX. It has
//! `_{…}`, `^{…}` and Unicode signs, and words put it between `$` signs. Each letter other than
//! an index stands for one of our symbols, and gives way to a user's symbol that looks the same.

use std::fmt;

use rustc_hash::FxHashMap;

use crate::algebra::term::{Symbol, Syntax, Term};
use crate::spec::Function;

/// What a differential operator acts on, in the operator's own definition.
pub const OPERAND: Symbol = Symbol(0);

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Name {
    /// As the spec has it.
    User(String),
    Ours(Spelling),
    /// A symbol, differentiated in each of these variables.
    Derivative(Symbol, Vec<Symbol>),
}

/// One of our names, in the notation of this module. Some take a power inside them.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Spelling {
    Plain(String),
    /// ‖x‖², whose square is ‖x‖⁴.
    SquaredNorm(String),
    /// sin γ, whose square is sin² γ.
    Trigonometric(Function, String),
}

impl<Markup: Into<String>> From<Markup> for Spelling {
    fn from(markup: Markup) -> Self {
        Self::Plain(markup.into())
    }
}

impl fmt::Display for Spelling {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Plain(markup) => f.write_str(markup),
            Self::SquaredNorm(inside) => write!(f, "‖{inside}‖²"),
            Self::Trigonometric(function, angle) => write!(f, "{} {angle}", function.name()),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// An input, or a quantity with a value.
    Plain,
    /// A variable of differentiation. It takes its value, if it has one, only afterwards.
    Variable,
    /// An entry of `[functions]`.
    Function,
    /// A differential operator, whose value acts on [`OPERAND`].
    Operator,
    /// The cone moments. The value lists the means b, and then the rows of R.
    Cone,
    /// A variable of integration.
    Bound,
    /// A letter that needs no value.
    Notation,
}

/// The parts of a "where" list, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Topic {
    /// Printed before the formulas.
    Step,
    /// A coefficient of the expansion.
    Field,
    Recursion,
    /// A function that vanishes at the point. It is printed as it was written.
    Constraint,
    Point,
    Frame,
    Offset,
    Layer,
    Invariant,
    Curvature,
    Density,
    Auxiliary,
}

#[derive(Clone, Debug)]
pub struct Entry {
    pub name: Name,
    pub role: Role,
    pub value: Option<Term>,
    /// 0 for a scalar, 1 for a vector, 2 for a matrix, and so on.
    pub rank: usize,
    pub topic: Topic,
    /// Entries with the same words are listed together, and no line of them is printed twice.
    pub words: String,
    /// Whether the words, or the name itself, say all that a reader needs of the value.
    pub evident: bool,
}

#[derive(Clone, Debug)]
pub struct Glossary {
    entries: Vec<Entry>,
    symbols: FxHashMap<Name, Symbol>,
}

impl Entry {
    pub fn new(name: impl Into<Spelling>, topic: Topic, words: impl Into<String>) -> Self {
        let (name, words) = (Name::Ours(name.into()), words.into());
        Self { name, role: Role::Plain, value: None, rank: 0, topic, words, evident: false }
    }

    pub fn user(name: &str, role: Role) -> Self {
        Self { name: Name::User(name.into()), role, ..Self::new("", Topic::Point, "") }
    }

    pub fn with(self, value: Term) -> Self {
        Self { value: Some(value), ..self }
    }

    pub fn role(self, role: Role) -> Self {
        Self { role, ..self }
    }

    pub fn evident(self) -> Self {
        Self { evident: true, ..self }
    }
}

impl Default for Glossary {
    fn default() -> Self {
        let operand = Entry::new("", Topic::Auxiliary, "").role(Role::Notation);
        Self { entries: vec![operand], symbols: FxHashMap::default() }
    }
}

impl Glossary {
    /// The symbol with this entry's name. It is added unless it is there already.
    pub fn add(&mut self, mut entry: Entry) -> Symbol {
        entry.rank = entry.rank.max(entry.value.as_ref().map_or(0, |value| self.rank(value)));
        *self.symbols.entry(entry.name.clone()).or_insert_with(|| {
            self.entries.push(entry);
            Symbol(self.entries.len() - 1)
        })
    }

    pub fn find(&self, name: &Name) -> Option<Symbol> {
        self.symbols.get(name).copied()
    }

    /// A symbol's name, for messages.
    pub fn plain_name(&self, symbol: Symbol) -> String {
        match &self[symbol].name {
            Name::User(name) => name.clone(),
            Name::Ours(name) => name.to_string().replace(['{', '}'], ""),
            Name::Derivative(base, _) => self.plain_name(*base),
        }
    }

    /// Every symbol, oldest first.
    pub fn symbols(&self) -> impl DoubleEndedIterator<Item = Symbol> + use<> {
        (0..self.entries.len()).map(Symbol)
    }

    pub fn rank(&self, term: &Term) -> usize {
        match term.syntax() {
            Syntax::Symbol(symbol) => self[*symbol].rank,
            Syntax::Derivative(direction, x) => self[*direction].rank + self.rank(x),
            Syntax::Sum(terms) => self.rank(&terms[0]),
            Syntax::Product(_, factors) => factors.iter().map(|factor| self.rank(factor)).sum(),
            Syntax::Vector(entries) => 1 + entries.iter().find(|x| !x.is_zero()).map_or(0, |x| self.rank(x)),
            Syntax::Contraction(contraction, _) => contraction.free.len(),
            Syntax::Act(..) | Syntax::UnitIn(_) => 1,
            Syntax::Outer(..) | Syntax::Identity(..) => 2,
            _ => 0,
        }
    }

    /// Whether a term is a symbol whose name has several parts, as tr K has.
    pub fn is_phrase(&self, term: &Term) -> bool {
        match self.spelling(term) {
            Some(Spelling::Plain(markup)) => markup.contains([' ', '/']),
            Some(Spelling::Trigonometric(..)) => true,
            Some(Spelling::SquaredNorm(_)) | None => false,
        }
    }

    /// The name of a term that is one of our symbols.
    pub fn spelling(&self, term: &Term) -> Option<&Spelling> {
        if let Name::Ours(spelling) = &self[term.as_symbol()?].name { Some(spelling) } else { None }
    }

    /// A derivative along a named operator, in terms of the derivatives that define it.
    pub fn unfold(&self, operator: Symbol, x: &Term) -> Option<Term> {
        let entry = &self[operator];
        entry.value.as_ref().filter(|_| entry.role == Role::Operator).map(|value| apply(value, x))
    }

    /// The symbols on which `roots` depend, each after those that its own value uses.
    pub fn needed<'a>(&self, roots: impl IntoIterator<Item = &'a Term>) -> Vec<Symbol> {
        let uses = |term: &Term| {
            let mut symbols = Vec::new();
            term.for_each_symbol(&mut |symbol| symbols.push((symbol, false)));
            symbols.sort_unstable_by(|x, y| y.cmp(x));
            symbols
        };
        let (mut order, mut seen) = (Vec::new(), vec![false; self.entries.len()]);
        let mut stack = uses(&Syntax::Vector(roots.into_iter().cloned().collect()).into());
        while let Some((symbol, ready)) = stack.pop() {
            if ready {
                order.push(symbol);
            } else if symbol != OPERAND && !std::mem::replace(&mut seen[symbol.0], true) {
                stack.push((symbol, true));
                stack.extend(self[symbol].value.iter().flat_map(uses));
            }
        }
        order
    }
}

/// Applies an operator, given as a term in [`OPERAND`].
pub fn apply(operator: &Term, x: &Term) -> Term {
    operator.replaced(&OPERAND.into(), x)
}

/// The operator that differentiates along `direction`.
pub fn partial(direction: Symbol) -> Term {
    Term::from(OPERAND).along(direction)
}

impl std::ops::Index<Symbol> for Glossary {
    type Output = Entry;

    fn index(&self, symbol: Symbol) -> &Entry {
        &self.entries[symbol.0]
    }
}

impl std::ops::IndexMut<Symbol> for Glossary {
    fn index_mut(&mut self, symbol: Symbol) -> &mut Entry {
        &mut self.entries[symbol.0]
    }
}
