//! Closed forms of defined symbols, on the stratum or off it.
//!
//! A quantity that is differentiated across the stratum must be known off it. So each closed form
//! is asked for with a set of *released* coordinates, which stay variables although they are pinned.
//! Where constraints cut out the stratum, closed forms use their equations unless any coordinate is released.

use rustc_hash::FxHashMap;

use super::Chart;
use crate::algebra::exact::{Closed, ClosedForms, NoClosedForm};
use crate::algebra::term::{Symbol, Syntax, Term};
use crate::formula::document::{Entry, Glossary, Name, OPERAND, Role};
use crate::geometry::Stratum;

/// A set of coordinates, one bit each.
pub type Released = u64;
pub const ON_STRATUM: Released = 0;
pub const EVERYWHERE: Released = u64::MAX;

/// Larger matrices get no closed forms, and nor does any tensor of a higher rank.
const MAX_MATRIX: usize = 6;

/// Coordinates past the last bit share it. Only constraints bring so many, and those release all at once.
fn bit(coordinate: usize) -> Released {
    1 << coordinate.min(Released::BITS as usize - 1)
}

type Entries = Result<Vec<Closed>, NoClosedForm>;

/// What is known of the symbols of a chart.
pub struct Simplifier {
    coordinates: Vec<Symbol>,
    /// What a derivative in each coordinate releases: itself if pinned, and pins that depend on it.
    releases: Vec<Released>,
    /// The coordinates on which each symbol may depend.
    dependence: FxHashMap<Symbol, u64>,
    known: FxHashMap<(Term, Released), Entries>,
    /// A defined symbol that stays an atom.
    mass: Option<Symbol>,
    /// The highest rank that gets closed forms.
    max_rank: usize,
    /// The operators that differentiate along the stratum, although their terms do not.
    tangential: Vec<Symbol>,
}

/// A simplifier at work on the terms of one glossary.
struct Evaluation<'a> {
    state: &'a mut Simplifier,
    glossary: &'a Glossary,
}

impl Simplifier {
    pub fn new(coordinates: Vec<Symbol>, stratum: &Stratum, glossary: &Glossary) -> Self {
        let mut releases: Vec<Released> = vec![0; coordinates.len()];
        for (i, &coordinate) in coordinates.iter().enumerate().rev() {
            let follows = |&j: &usize| {
                glossary[coordinates[j]].value.as_ref().is_some_and(|bound| bound.mentions(coordinate))
            };
            let own = match stratum.found {
                Some(_) => EVERYWHERE,
                None => Released::from(!stratum.free().contains(&i)) << i,
            };
            releases[i] = (i + 1..coordinates.len()).filter(follows).fold(own, |all, j| all | releases[j]);
        }
        let dependence = coordinates.iter().enumerate().map(|(i, &symbol)| (symbol, bit(i))).collect();
        let (known, tangential) = Default::default();
        Self { coordinates, releases, dependence, known, mass: None, max_rank: 1, tangential }
    }

    pub fn allow_matrices(&mut self, ambient: usize) {
        self.max_rank = if ambient <= MAX_MATRIX { 2 } else { 1 };
    }

    pub fn keep_on_stratum(&mut self, operator: Symbol) {
        self.tangential.push(operator);
    }

    pub fn keep_as_mass(&mut self, symbol: Symbol) {
        self.mass = Some(symbol);
        self.dependence.insert(symbol, 0);
    }

    /// What a derivative along a coordinate or an operator releases.
    pub fn releases(&self, glossary: &Glossary, direction: Symbol) -> Released {
        match (self.position(direction), &glossary[direction]) {
            (Some(i), _) => self.releases[i],
            _ if self.tangential.contains(&direction) => ON_STRATUM,
            (None, Entry { role: Role::Operator, value: Some(value), .. }) => {
                self.released_in(glossary, value)
            }
            _ => ON_STRATUM,
        }
    }

    /// What the derivatives in an operator's definition release.
    fn released_in(&self, glossary: &Glossary, term: &Term) -> Released {
        let own = match term.syntax() {
            Syntax::Derivative(direction, x) if x.mentions(OPERAND) => self.releases(glossary, *direction),
            _ => ON_STRATUM,
        };
        term.children().into_iter().fold(own, |all, child| all | self.released_in(glossary, child))
    }

    fn position(&self, symbol: Symbol) -> Option<usize> {
        self.coordinates.iter().position(|&coordinate| coordinate == symbol)
    }

    fn dependence(&mut self, glossary: &Glossary, term: &Term) -> u64 {
        let mut all = 0;
        term.for_each_symbol(&mut |symbol| {
            if !self.dependence.contains_key(&symbol) {
                let own = glossary[symbol].value.as_ref().map_or(0, |value| self.dependence(glossary, value));
                self.dependence.insert(symbol, own);
            }
            all |= self.dependence[&symbol];
        });
        all
    }

    fn is_atom(&self, glossary: &Glossary, symbol: Symbol, released: Released) -> bool {
        let is_released = || self.position(symbol).is_some_and(|i| released & bit(i) != 0);
        let is_users = matches!(glossary[symbol].name, Name::User(_));
        self.mass == Some(symbol) || (is_users && (glossary[symbol].value.is_none() || is_released()))
    }
}

impl Chart<'_> {
    /// The entries of a term, row by row.
    pub fn closed(&mut self, term: &Term, released: Released) -> Entries {
        if self.glossary.rank(term) > self.simplifier.max_rank || term.mentions(OPERAND) {
            return Err(NoClosedForm::TooLarge);
        }
        let mut evaluation = Evaluation { state: &mut self.simplifier, glossary: &self.glossary };
        evaluation.entries(&mut self.forms, term, released)
    }

    /// The closed form as a term, unless it is plainly longer than `limit`.
    pub fn simplified(&mut self, x: &Term, released: Released, limit: usize) -> Result<Term, NoClosedForm> {
        let entries = self.closed(x, released)?;
        match self.glossary.rank(x) {
            _ if entries.iter().map(Closed::terms).sum::<usize>() > limit => Err(NoClosedForm::TooLarge),
            0 => Ok(self.forms.term(&entries[0])),
            1 => Ok(self.forms.vector_term(&entries)),
            _ => {
                let cells: Vec<Term> = entries.iter().map(|entry| self.forms.term(entry)).collect();
                let rows = cells.chunks(self.shape.ambient).map(|row| Syntax::Vector(row.to_vec()).into());
                Ok(if cells.iter().all(Term::is_zero) {
                    Term::number(0)
                } else {
                    Term::vector(rows.collect())
                })
            }
        }
    }

    /// The closed form of a scalar, if its size is at most `size`, or zero for a vector that vanishes.
    pub fn tiny(&mut self, term: &Term, released: Released, size: usize) -> Option<Term> {
        let limit = if self.glossary.rank(term) == 0 { size } else { 0 };
        self.simplified(term, released, limit).ok().filter(|value| value.size() <= size)
    }

    pub fn vanishes(&mut self, term: &Term, released: Released) -> bool {
        self.closed(term, released).is_ok_and(|entries| entries.iter().all(Closed::is_zero))
    }

    /// Whether the term may depend on a coordinate.
    pub fn varies(&mut self, term: &Term) -> bool {
        self.simplifier.dependence(&self.glossary, term) != 0
    }
}

impl Evaluation<'_> {
    fn entries(&mut self, forms: &mut ClosedForms, term: &Term, released: Released) -> Entries {
        let before = forms.use_relations(released == ON_STRATUM);
        let entries = forms.evaluate(term, &mut |forms, part| match *part.syntax() {
            Syntax::Symbol(symbol) if self.state.is_atom(self.glossary, symbol, released) => None,
            Syntax::Symbol(_) | Syntax::Derivative(..) => Some(self.remembered(forms, part, released)),
            _ => None,
        });
        forms.use_relations(before);
        entries
    }

    fn remembered(&mut self, forms: &mut ClosedForms, term: &Term, released: Released) -> Entries {
        let pinned = self.state.releases.iter().fold(0, |all, more| all | more);
        let key = (term.clone(), released & pinned & self.state.dependence(self.glossary, term));
        if let Some(known) = self.state.known.get(&key) {
            return known.clone();
        }
        let entries = match term.syntax() {
            Syntax::Derivative(direction, x) => self.slopes(forms, *direction, x, released),
            Syntax::Symbol(name)
                if let Entry { value: Some(value), rank, .. } = &self.glossary[*name]
                    && *rank <= self.state.max_rank =>
            {
                self.entries(forms, value, released)
            }
            _ => Err(NoClosedForm::TooLarge),
        };
        self.state.known.insert(key, entries.clone());
        entries
    }

    fn slopes(&mut self, forms: &mut ClosedForms, along: Symbol, x: &Term, released: Released) -> Entries {
        if let Some(unfolded) = self.glossary.unfold(along, x) {
            return self.entries(forms, &unfolded, released);
        }
        let i = self.state.position(along).ok_or(NoClosedForm::TooLarge)?;
        let dependence = self.state.dependence(self.glossary, x);
        if dependence & bit(i) == 0 {
            return Ok(vec![Closed::default()]);
        }
        let wider = released | self.state.releases[i];
        let mut slopes = Vec::new();
        for entry in self.entries(forms, x, wider)? {
            let before = forms.use_relations(false);
            let slope = forms.derivative(&entry, along);
            forms.use_relations(before);
            let mut slope = slope?;
            if (wider ^ released) & dependence != 0 {
                let term = forms.plain_term(&slope);
                slope = self.entries(forms, &term, released)?.swap_remove(0);
            }
            slopes.push(slope);
        }
        Ok(slopes)
    }
}
