//! The total mass of a normalised component: a closed form, or else an integral.

use itertools::Itertools;

use super::Chart;
use super::sign::Extent;
use super::simplify::ON_STRATUM;
use crate::algebra::exact::Angles;
use crate::algebra::term::{Symbol, Syntax, Term, whole};
use crate::formula::document::{Entry, Role, Topic};
use crate::formula::limits::Obstacle;
use crate::spec::{BaseMeasure, Function};

/// The largest Gram determinant that is written out.
pub(super) const MAX_GRAM: usize = 4;
/// Multiplying brackets out stops at so many copies of a term, and the mass stays an integral.
const MAX_COPIES: usize = 256;
/// The products of terms that closed forms may take for one mass.
const BUDGET: usize = 100_000;
/// A longer closed form is no easier to read than the integral.
const MAX_INTEGRAND_TERMS: usize = 60;

pub(super) const MASS: &str = "$Z$ is the total mass before normalising.";

impl Chart<'_> {
    pub(super) fn mass(&mut self) -> Result<Term, Obstacle> {
        if self.symbols.component.is_constrained() {
            return Ok(self.constrained_mass());
        }
        let interior = self.stratum.interior();
        let mut whole =
            Chart::new(self.symbols.spec, &interior, self.symbols.substitute, Angles::Kept, BUDGET)?;
        let extent = Extent::of(&self.symbols);
        whole.forms.require_proofs(Box::new(move |term| extent.proves_positive(term)));
        let mut mass = whole.integrand()?;
        for (coordinate, &u) in self.symbols.coordinates.iter().enumerate().rev() {
            let [lower, upper] = self.symbols.bounds(coordinate);
            mass = whole.integrate(&mass, u, &lower, &upper).unwrap_or_else(|| {
                let name = format!("u_{{{}}}", coordinate + 1);
                let bound = self.glossary.add(Entry::new(name, Topic::Density, "").role(Role::Bound));
                let infinity = Term::from(Syntax::Infinity);
                let (lower, upper) = (lower.unwrap_or(-infinity.clone()), upper.unwrap_or(infinity));
                Syntax::Integral(bound, mass.replaced(&u.into(), &bound.into()), lower, upper).into()
            });
        }
        self.mass_conditions = whole.forms.conditions().to_vec();
        if mass.as_number().is_some() {
            return Ok(mass);
        }
        let symbol = self.glossary.add(Entry::new("Z", Topic::Density, MASS).with(mass));
        self.simplifier.keep_as_mass(symbol);
        Ok(symbol.into())
    }

    /// The mass per unit of the coordinates, in the spec's symbols alone.
    fn integrand(&mut self) -> Result<Term, Obstacle> {
        let on_volume = self.symbols.component.measure == BaseMeasure::Volume;
        let volume = if on_volume { self.volume_element() } else { Term::number(1) };
        let chart =
            self.point.as_symbol().and_then(|x| self.glossary[x].value.clone()).ok_or(Obstacle::Singular)?;
        let density = self.symbols.term(&self.symbols.component.density, &chart);
        let integrand = self.written_density() * volume.clone();
        let mut closed_form = |x: &Term| self.simplified(x, ON_STRATUM, MAX_INTEGRAND_TERMS).ok();
        if let Some(closed) = closed_form(&integrand) {
            // A closed form makes 1 + exp(−q) into exp(−q)(1 + exp(q)), which is longer and overflows.
            let has_exponential = closed.contains(&|syntax| matches!(syntax, Syntax::Call(Function::Exp, _)));
            let written = closed_form(&volume).map(|volume| density * volume);
            return Ok(written
                .filter(|written| has_exponential && written.size() < closed.size())
                .unwrap_or(closed));
        }
        let tangents: Vec<Term> =
            self.symbols.coordinates.iter().map(|&u| chart.partial_derivative(u)).collect();
        let inner = |x: &Term, y: &Term| Term::sum((0..self.shape.ambient).map(|i| x.entry(i) * y.entry(i)));
        let gram: Vec<Term> =
            tangents.iter().map(|x| Term::vector(tangents.iter().map(|y| inner(x, y)).collect())).collect();
        match gram.len() {
            _ if !on_volume => Ok(density),
            ..=MAX_GRAM => Ok(density * Term::determinant(&gram, &(0..gram.len()).collect_vec()).sqrt()),
            _ => Err(Obstacle::TooLong),
        }
    }

    fn integrate(&mut self, x: &Term, u: Symbol, lower: &Option<Term>, upper: &Option<Term>) -> Option<Term> {
        let (lower, upper, primitive) = (lower.as_ref()?, upper.as_ref()?, antiderivative(x, u, 1)?);
        let difference = primitive.replaced(&u.into(), upper) - primitive.replaced(&u.into(), lower);
        if x.contains(&|syntax| matches!(syntax, Syntax::Integral(..))) {
            return Some(difference);
        }
        self.simplified(&difference, ON_STRATUM, MAX_INTEGRAND_TERMS).ok()
    }
}

/// For polynomials in `u`, and in the sine and cosine of one multiple of it. Multiplying brackets
/// out has so far made `copies` of each term.
fn antiderivative(x: &Term, u: Symbol, copies: usize) -> Option<Term> {
    if let Syntax::Sum(terms) = x.syntax() {
        let primitives = terms.iter().map(|term| antiderivative(term, u, copies));
        return primitives.collect::<Option<Vec<_>>>().map(Term::sum);
    }
    let (mut powers, mut angle) = ([0; 3], None);
    let (varying, constants): (Vec<Term>, Vec<Term>) =
        x.factors().1.iter().cloned().partition(|factor| factor.mentions(u));
    for (base, exponent) in varying.iter().map(Term::as_power) {
        let k = whole(&exponent).filter(|k| (1..=64).contains(k))?;
        match base.syntax() {
            Syntax::Sum(terms) if copies * terms.len() <= MAX_COPIES => {
                let rest = x.clone() / base.clone();
                let expanded = Term::sum(terms.iter().map(|term| term.clone() * rest.clone()));
                return antiderivative(&expanded, u, copies * terms.len());
            }
            Syntax::Symbol(_) => powers[0] = k,
            Syntax::Call(Function::Sin, x) if *angle.get_or_insert(x) == x => powers[1] = k,
            Syntax::Call(Function::Cos, x) if *angle.get_or_insert(x) == x => powers[2] = k,
            _ => return None,
        }
    }
    let constant = Term::product(constants) * Term::number(x.factors().0);
    let Some(angle) = angle else {
        return Some(constant * Term::from(u).powi(powers[0] + 1) / Term::number(powers[0] + 1));
    };
    let rate = Some(angle.partial_derivative(u))
        .filter(|rate| powers[0] == 0 && !rate.is_zero() && rate.as_number().is_some())?;
    let bases = [angle.clone(), angle.call(Function::Sin), angle.call(Function::Cos)];
    Some(constant * trigonometric(&bases, powers[1], powers[2]) / rate)
}

/// ∫ sinⁱu cosʲu du, by the reduction formulas.
fn trigonometric(bases @ [u, sine, cosine]: &[Term; 3], i: i32, j: i32) -> Term {
    let reduced = |part: Term, k: i32, rest: Term| (part + Term::number(k - 1) * rest) / Term::number(i + j);
    match (i, j) {
        (0, 0) => u.clone(),
        (_, 1) => sine.powi(i + 1) / Term::number(i + 1),
        (1, 0) => -cosine.clone(),
        (_, 0) => reduced(-sine.powi(i - 1) * cosine.clone(), i, trigonometric(bases, i - 2, 0)),
        _ => reduced(sine.powi(i + 1) * cosine.powi(j - 1), j, trigonometric(bases, i, j - 2)),
    }
}
