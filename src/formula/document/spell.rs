//! Derivatives worked out by the chain rule, for formats that are run and not read.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{Entry, Glossary, Name, Role, Section, Topic};
use crate::algebra::term::{Symbol, Syntax, Term, lowered};
use crate::{ErrorKind, Remedy, Result};

/// The most names and numbers that the worked-out derivatives may have together.
const MAX_SIZE: usize = 3_000_000;
/// A function's argument gets a name past this size, as the chain rule would copy it into every term.
const MAX_ARGUMENT: usize = 4;

impl Section {
    /// The same formulas in plain arithmetic. Each derivative of a symbol becomes a symbol, and so does
    /// each cone moment with an index other than 0 and −1.
    pub fn spelled(&self) -> Result<Self> {
        let (slopes, arguments) = Default::default();
        let mut speller = Speller { glossary: self.glossary.clone(), slopes, arguments, size: 0 };
        for symbol in
            self.symbols().into_iter().filter(|&symbol| self.glossary[symbol].role != Role::Operator)
        {
            speller.glossary[symbol].value =
                self.glossary[symbol].value.as_ref().map(|value| speller.spell(value));
        }
        if speller.size > MAX_SIZE {
            let name = &self.name;
            return Err(ErrorKind::Limit.error(format!(
                "the derivatives for {name} are too long to write out as code, though not as text or LaTeX"
            )).with(Remedy::LowerOrder));
        }
        let mut spelled = Self { glossary: speller.glossary, ..self.clone() };
        for symbol in spelled.symbols() {
            let value = spelled.glossary[symbol].value.clone();
            spelled.glossary[symbol].value =
                value.map(|value| with_primitive_moments(&mut spelled.glossary, &value));
        }
        Ok(spelled)
    }
}

struct Speller {
    glossary: Glossary,
    slopes: FxHashMap<(Symbol, Vec<Symbol>), Term>,
    arguments: FxHashMap<Term, Term>,
    size: usize,
}

impl Speller {
    fn spell(&mut self, term: &Term) -> Term {
        if !term.contains(&|syntax| matches!(syntax, Syntax::Derivative(..))) {
            return term.clone();
        }
        let Syntax::Derivative(direction, x) = term.syntax() else {
            return term.map(|child| self.spell(child));
        };
        match self.glossary.unfold(*direction, x) {
            Some(unfolded) => self.spell(&unfolded),
            None => {
                let x = self.spell(x);
                self.differentiate(&x, *direction)
            }
        }
    }

    /// Names each long argument that has a function inside it.
    fn with_named_arguments(&mut self, term: &Term) -> Term {
        let is_call = |syntax: &Syntax| matches!(syntax, Syntax::Call(..));
        let is_nested = |syntax: &Syntax| matches!(syntax, Syntax::Call(_, x) if x.size() > MAX_ARGUMENT && x.contains(&is_call));
        match term.syntax() {
            Syntax::Integral(..) => term.clone(),
            _ if !term.contains(&is_nested) => term.clone(),
            syntax @ Syntax::Call(function, x) if is_nested(syntax) => {
                if !self.arguments.contains_key(x) {
                    let value = self.with_named_arguments(x);
                    let name = format!("Q_{{0,{}}}", self.arguments.len() + 1);
                    let symbol = self.glossary.add(Entry::new(name, Topic::Auxiliary, "").with(value));
                    self.arguments.insert(x.clone(), symbol.into());
                }
                self.arguments[x].call(*function)
            }
            _ => term.map(|child| self.with_named_arguments(child)),
        }
    }

    fn differentiate(&mut self, x: &Term, variable: Symbol) -> Term {
        self.with_named_arguments(x).differentiate(&mut |leaf| match leaf.syntax() {
            Syntax::Symbol(symbol) => self.slope(*symbol, variable),
            Syntax::Moment(cone, q) => {
                let means =
                    self.glossary[*cone].value.iter().flat_map(|table| table.children()[0].children());
                let face = means.into_iter().position(|mean| mean.as_symbol() == Some(variable));
                face.map_or(Term::number(0), |face| Syntax::Moment(*cone, lowered(q, face)).into())
            }
            _ => Term::number(0),
        })
    }

    fn slope(&mut self, symbol: Symbol, variable: Symbol) -> Term {
        let entry = self.glossary[symbol].clone();
        let Some(value) = entry.value.as_ref().filter(|_| entry.role == Role::Plain && self.size <= MAX_SIZE)
        else {
            return Term::number(u8::from(symbol == variable));
        };
        // Partial derivatives commute, so each is made once.
        let (base, mut variables) = match &entry.name {
            Name::Derivative(base, variables) => (*base, variables.clone()),
            _ => (symbol, Vec::new()),
        };
        variables.push(variable);
        variables.sort_unstable();
        let key = (base, variables.clone());
        if let Some(known) = self.slopes.get(&key) {
            return known.clone();
        }
        let mut slope = self.differentiate(value, variable);
        self.size += slope.size();
        if slope.size() > 1 {
            let name = Name::Derivative(base, variables);
            slope = self.glossary.add(Entry { name, value: Some(slope), ..entry }).into();
        }
        self.slopes.insert(key, slope.clone());
        slope
    }
}

fn with_primitive_moments(glossary: &mut Glossary, term: &Term) -> Term {
    match term.syntax() {
        Syntax::Moment(cone, q) => moment(glossary, *cone, q),
        _ if !term.contains(&|syntax| matches!(syntax, Syntax::Moment(..))) => term.clone(),
        _ => term.map(|child| with_primitive_moments(glossary, child)),
    }
}

/// I_q, by (qⱼ + 1) I_(q+1ⱼ) = bⱼ I_q + Σᵢ Rⱼᵢ I_(q−1ᵢ).
fn moment(glossary: &mut Glossary, cone: Symbol, q: &[i32]) -> Term {
    let Some(j) = q.iter().position(|&q| q > 0).or_else(|| q.iter().position(|&q| q < -1)) else {
        return Syntax::Moment(cone, q.to_vec()).into();
    };
    let name = format!("I_{{{}}}", q.iter().join(",").replace('-', "−"));
    if let Some(known) = glossary.find(&Name::Ours(name.as_str().into())) {
        return known.into();
    }
    let table: Vec<Term> = glossary[cone].value.iter().flat_map(Term::children).cloned().collect();
    let (means, rows) = (&table[0], &table[1..]);
    // The right side of the recurrence for face i at p, without the faces in `skipped`.
    let side = |glossary: &mut Glossary, i: usize, p: &[i32], skipped: &[usize]| {
        let others = (0..p.len()).filter(|k| !skipped.contains(k));
        let others = Term::sum(others.map(|k| rows[i].entry(k) * moment(glossary, cone, &lowered(p, k))));
        means.entry(i) * moment(glossary, cone, p) + others
    };
    let raised =
        |q: &[i32], face: usize| (0..q.len()).map(|i| q[i] + i32::from(i == face)).collect::<Vec<_>>();
    let value = if q[j] > 0 {
        side(glossary, j, &lowered(q, j), &[]) / Term::number(q[j])
    } else {
        // The recurrences of the faces with negative indices are solved together, by Cramer's rule.
        let (p, on): (_, Vec<usize>) = (raised(q, j), (0..q.len()).filter(|&i| q[i] < 0).collect());
        let mut right = vec![Term::number(0); q.len()];
        for &i in &on {
            let left = if p[i] == -1 {
                Term::number(0)
            } else {
                Term::number(p[i] + 1) * moment(glossary, cone, &raised(&p, i))
            };
            right[i] = left - side(glossary, i, &p, &on);
        }
        let mut matrix = rows.to_vec();
        let determinant =
            |matrix: &[Term]| Term::determinant(&on.iter().map(|&i| matrix[i].clone()).collect_vec(), &on);
        matrix[j] = Term::vector(right);
        determinant(&matrix) / determinant(rows)
    };
    glossary.add(Entry::new(name, Topic::Layer, "").with(value)).into()
}
