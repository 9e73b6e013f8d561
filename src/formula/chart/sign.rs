//! Proofs, by interval bounds, that a term is positive all over a component.
//!
//! A closed form at a point can state the signs that it assumes. A total mass cannot: one wrong sign
//! anywhere spoils it everywhere.

use super::symbols::{Functions, SpecSymbols};
use crate::algebra::term::{Real, Symbol, Syntax, Term, whole};
use crate::formula::{Demand, Section};
use crate::geometry::Stratum;
use crate::runtime::lanes::Lane;
use crate::runtime::lanes::enclosure::Enclosure;
use crate::spec::{Function, Spec};

/// The share of each range that is left out at its ends, where a factor such as sin θ may vanish.
/// A factor of the volume element that changed its sign in there would move the mass by its square.
const MARGIN: f64 = 1e-12;
/// The most boxes that one proof may take.
const MAX_BOXES: usize = 2000;

/// The domain of a component, at the spec's parameter values.
pub struct Extent {
    parameters: Vec<(Symbol, Enclosure)>,
    coordinates: Vec<(Symbol, [Option<Term>; 2])>,
    functions: Functions,
}

/// Whether the signs that a total mass assumes hold at the spec's parameter values.
pub fn conditions_hold_throughout(spec: &Spec, stratum: &Stratum, section: &Section) -> bool {
    let extent = Extent::of(&SpecSymbols::of(spec, stratum));
    section.conditions.iter().all(|condition| {
        condition.demand != Demand::PositiveThroughout || extent.proves_positive(&condition.term)
    })
}

impl Extent {
    pub(super) fn of(symbols: &SpecSymbols) -> Self {
        let functions = symbols.functions();
        let bound = |bound: Option<Term>| bound.map(|bound| functions.written_out(&bound));
        let ranges = (0..symbols.coordinates.len()).map(|coordinate| symbols.bounds(coordinate).map(bound));
        let coordinates = symbols.coordinates.iter().copied().zip(ranges).collect();
        let parameters =
            symbols.parameter_values().map(|(symbol, x)| (symbol, Enclosure::exactly(x))).collect();
        Self { parameters, coordinates, functions }
    }

    pub fn proves_positive(&self, term: &Term) -> bool {
        let term = self.functions.written_out(term);
        let relevant = self.relevant_coordinates(&term);
        let mut boxes = vec![vec![[MARGIN, 1.0 - MARGIN]; self.coordinates.len()]];
        for _ in 0..MAX_BOXES {
            let Some(mut fractions) = boxes.pop() else { return true };
            if enclosure(&term, &self.ranges(&fractions)).lower > 0.0 {
                continue;
            }
            let width = |&i: &usize| fractions[i][1] - fractions[i][0];
            let Some(&widest) = relevant.iter().max_by(|x, y| width(x).total_cmp(&width(y))) else { break };
            let [lower, upper] = fractions[widest];
            for half in [[lower, lower.midpoint(upper)], [lower.midpoint(upper), upper]] {
                fractions[widest] = half;
                boxes.push(fractions.clone());
            }
        }
        false
    }

    /// Those in the term, and in their bounds.
    fn relevant_coordinates(&self, term: &Term) -> Vec<usize> {
        let (mut terms, mut relevant) = (vec![term], Vec::new());
        for (i, (symbol, bounds)) in self.coordinates.iter().enumerate().rev() {
            if terms.iter().any(|term| term.mentions(*symbol)) {
                relevant.push(i);
                terms.extend(bounds.iter().flatten());
            }
        }
        relevant
    }

    /// Every symbol's range, on the box that spans these fractions of each finite range.
    fn ranges(&self, fractions: &[[f64; 2]]) -> Vec<(Symbol, Enclosure)> {
        let mut known = self.parameters.clone();
        let reach = Enclosure::over([MARGIN, f64::INFINITY]);
        for ((symbol, bounds), &fraction) in self.coordinates.iter().zip(fractions) {
            let range = match bounds.each_ref().map(|bound| Some(enclosure(bound.as_ref()?, &known))) {
                [Some(lower), Some(upper)] => lower + (upper - lower) * Enclosure::over(fraction),
                [Some(lower), None] => lower + reach,
                [None, Some(upper)] => upper - reach,
                [None, None] => everything(),
            };
            known.push((*symbol, range));
        }
        known
    }
}

fn everything() -> Enclosure {
    Enclosure::over([f64::NEG_INFINITY, f64::INFINITY])
}

fn enclosure(term: &Term, known: &[(Symbol, Enclosure)]) -> Enclosure {
    let of = |x: &Term| enclosure(x, known);
    let number = |x| Enclosure::rounded(<f64 as Real>::rational(x));
    match term.syntax() {
        Syntax::Number(value) if value.is_zero() => Enclosure::exactly(0.0),
        Syntax::Number(value) => number(value),
        Syntax::Pi => Enclosure::rounded(std::f64::consts::PI),
        Syntax::Symbol(symbol) => {
            known.iter().find(|pair| pair.0 == *symbol).map_or_else(everything, |pair| pair.1)
        }
        Syntax::Sum(terms) => terms.iter().map(of).fold(Enclosure::exactly(0.0), |sum, x| sum + x),
        Syntax::Product(value, factors) => {
            factors.iter().map(of).fold(number(value), |product, x| product * x)
        }
        Syntax::Power(base, exponent) => {
            let Some(k) = exponent.as_number().and_then(whole) else {
                return Lane::pow(of(base), of(exponent));
            };
            let base = if k % 2 == 0 { Function::Abs.on_lanes(of(base)) } else { of(base) };
            let power = (1..k.unsigned_abs()).fold(base, |power, _| power * base);
            if k < 0 { power.recip() } else { power }
        }
        Syntax::Call(function, x) => function.on_lanes(of(x)),
        _ => everything(),
    }
}
