//! The total mass of a support that constraints cut out.
//!
//! A constant density on an ellipsoid, a sphere, a box or a simplex has a closed form. Any other mass is an
//! input of the formulas, and is described in words.

use dashu_ratio::RBig;
use itertools::Itertools;

use super::is_padded;
use crate::algebra::term::{Symbol, Syntax, Term};
use crate::formula::chart::Chart;
use crate::formula::chart::mass::{MASS, MAX_GRAM};
use crate::formula::document::{Entry, Topic};
use crate::spec::{BaseMeasure, Function};

/// Up to this dimension factorials are written as numbers.
const MAX_FACTORIAL: usize = 20;

/// `constant` + ⟨`slopes`, x⟩ + ⟨x, `matrix` x⟩.
struct Quadric {
    constant: Term,
    slopes: Vec<Term>,
    matrix: Vec<Vec<Term>>,
}

impl Quadric {
    fn of(term: &Term, coordinates: &[Symbol]) -> Option<Self> {
        let at_origin = |x: &Term| x.substitute(&|u| coordinates.contains(&u).then(|| Term::number(0)));
        let gradient = coordinates.iter().map(|&u| term.partial_derivative(u)).collect_vec();
        let row = |slope: &Term| {
            coordinates.iter().map(|&u| slope.partial_derivative(u) / Term::number(2)).collect()
        };
        let matrix: Vec<Vec<Term>> = gradient.iter().map(row).collect();
        // A kink has second derivatives that look constant, so only arithmetic may act on the coordinates.
        let varies = |x: &Term| coordinates.iter().any(|&u| x.mentions(u));
        let has_call = term.contains(&|syntax| matches!(syntax, Syntax::Call(_, x) if varies(x)));
        let is_quadric = !has_call && !matrix.iter().flatten().any(varies);
        is_quadric.then(|| Self {
            constant: at_origin(term),
            slopes: gradient.iter().map(at_origin).collect(),
            matrix,
        })
    }

    /// The slopes, if the function is affine and they are numbers.
    fn numeric_slopes(&self) -> Option<Vec<RBig>> {
        let slopes = self.slopes.iter().map(|slope| slope.as_number().cloned());
        self.matrix.iter().flatten().all(Term::is_zero).then(|| slopes.collect())?
    }

    /// The semi-axes of the surface on which it vanishes, if they follow the coordinates.
    fn semi_axes(&self) -> Option<Vec<Term>> {
        let is_diagonal =
            |(i, row): (usize, &Vec<Term>)| (0..row.len()).all(|j| row[j].is_zero() == (i != j));
        let diagonal = (0..self.slopes.len()).map(|i| self.matrix[i][i].clone()).collect_vec();
        self.matrix.iter().enumerate().all(is_diagonal).then(|| {
            let shifts =
                self.slopes.iter().zip(&diagonal).map(|(b, c)| b.powi(2) / (Term::number(4) * c.clone()));
            let level = Term::sum(shifts) - self.constant.clone();
            diagonal.into_iter().map(|c| (level.clone() / c).sqrt()).collect()
        })
    }

    /// The volume of the ellipsoid that it bounds.
    fn volume(&self) -> Option<Term> {
        let n = self.slopes.len();
        if let Some(axes) = self.semi_axes() {
            return Some(unit_ball(n) * Term::product(axes));
        }
        // A slack is positive inside, so its matrix is negative.
        let rows = self
            .matrix
            .iter()
            .map(|row| Term::vector(row.iter().map(|x| -x.clone()).collect()))
            .collect_vec();
        (n <= MAX_GRAM && self.slopes.iter().all(Term::is_zero)).then(|| {
            let determinant = Term::determinant(&rows, &(0..n).collect_vec());
            unit_ball(n) * self.constant.pow(&Term::fraction(n as i64, 2)) / determinant.sqrt()
        })
    }

    /// The area of the sphere on which it vanishes.
    fn area(&self) -> Option<Term> {
        let (n, radius) = (self.slopes.len(), self.semi_axes()?.into_iter().all_equal_value().ok()?);
        Some(Term::number(n) * unit_ball(n) * radius.powi(n as i32 - 1))
    }
}

fn unit_ball(n: usize) -> Term {
    let pi = Term::from(Syntax::Pi);
    match n {
        0 | 1 => Term::number(n + 1),
        2..=MAX_FACTORIAL => Term::fraction(2, n as i64) * pi * unit_ball(n - 2),
        _ => pi.pow(&Term::fraction(n as i64, 2)) / Term::fraction(n as i64 + 2, 2).call(Function::Gamma),
    }
}

fn factorial(n: usize) -> Term {
    if n <= MAX_FACTORIAL {
        Term::product((1..=n).map(Term::number))
    } else {
        Term::number(n + 1).call(Function::Gamma)
    }
}

/// The volume of a box or a simplex whose faces have these slacks. The last may be an equality.
fn polytope(constraints: &[Quadric], equalities: usize) -> Option<Term> {
    let n = constraints.first()?.slopes.len();
    let (mut lower, mut upper, mut slanted) = (vec![None; n], vec![None; n], Vec::new());
    for (index, constraint) in constraints.iter().enumerate() {
        let slopes = constraint.numeric_slopes()?;
        match slopes.iter().positions(|slope| !slope.is_zero()).exactly_one().ok() {
            Some(i) if index + equalities < constraints.len() => {
                let side = if slopes[i] > RBig::ZERO { &mut lower[i] } else { &mut upper[i] };
                if side.replace(-constraint.constant.clone() / constraint.slopes[i].clone()).is_some() {
                    return None;
                }
            }
            _ => slanted.push(constraint),
        }
    }
    let lower = lower.into_iter().collect::<Option<Vec<Term>>>()?;
    match slanted[..] {
        [] => upper
            .into_iter()
            .zip(lower)
            .map(|(upper, lower)| Some(upper? - lower))
            .collect::<Option<Vec<_>>>()
            .map(Term::product),
        [lid] if upper.iter().all(Option::is_none) && !lid.slopes.iter().any(Term::is_zero) => {
            // A normalised simplex is bounded, so each edge from its corner meets the lid.
            let height = lid.constant.clone() + Term::combination(&lid.slopes, &lower);
            let edges = Term::product(lid.slopes.iter().map(|slope| -height.clone() / slope.clone()));
            let steepness = (Term::combination(&lid.slopes, &lid.slopes) / height.powi(2)).sqrt();
            Some(if equalities == 0 { edges / factorial(n) } else { edges * steepness / factorial(n - 1) })
        }
        _ => None,
    }
}

impl Chart<'_> {
    /// The symbol Z.
    pub fn constrained_mass(&mut self) -> Term {
        let density = self.written_density();
        let is_constant = !self.symbols.component.density.varies();
        let entry = match self.volume().filter(|_| is_constant) {
            Some(volume) => Entry::new("Z", Topic::Density, MASS).with(density * volume),
            None => {
                let integrand = if self.symbols.component.weight.is_some() {
                    "the density as it is written"
                } else {
                    "$Zρ$"
                };
                let words = match self.symbols.component.measure {
                    BaseMeasure::Volume if density == Term::number(1) => {
                        "$Z$ is the volume of the support.".into()
                    }
                    BaseMeasure::Volume => {
                        format!("$Z$ is the total mass: the integral of {integrand} over the support.")
                    }
                    BaseMeasure::Coordinates => {
                        "$Z$ is the integral of the density as it is written, over the \
                        coordinates that meet the constraints."
                            .into()
                    }
                };
                Entry::new("Z", Topic::Density, words)
            }
        };
        let symbol = self.glossary.add(entry);
        self.simplifier.keep_as_mass(symbol);
        symbol.into()
    }

    fn volume(&self) -> Option<Term> {
        let component = Some(self.symbols.component).filter(|component| is_padded(component))?;
        let slacks = component.constraints().map(|own| self.symbols.in_coordinates(&own.slack));
        let quadrics =
            slacks.map(|slack| Quadric::of(&slack, &self.symbols.coordinates)).collect::<Option<Vec<_>>>()?;
        match (&quadrics[..], component.equalities.len()) {
            ([only], 0) => only.volume(),
            ([only], _) => only.area(),
            (_, equalities @ ..=1) => polytope(&quadrics, equalities),
            _ => None,
        }
    }
}
