//! Random supports on which a theorem is tried.
//!
//! Each is a polynomial chart, and is looked at in its origin. Its curvatures, frames and derivatives of
//! the density come from their definitions, and are what the theorem's symbols stand for.

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;
use rayon::prelude::*;

use super::compare::Trial;
use crate::algebra::term::Term;
use crate::formula::objects::{Object, Shape, Tensor};
use crate::formula::values::{Inputs, Values};
use crate::formula::{Name, Section, chart};
use crate::geometry::Strata;
use crate::program::{Evaluator, OffsetForm};
use crate::spec::Spec;
use crate::{ErrorKind, Result};

/// A specimen curves in at most so many directions along the stratum, across it and out of the support,
/// since the work grows as a high power of their number. Further specimens take the other directions.
/// Four along the stratum tell all invariants apart, through the last order that is written in them.
const CURVED_ALONG: usize = 4;
const CURVED_ACROSS: usize = 3;
const CURVED_NORMALS: usize = 3;
/// The powers of linear forms that make up each degree of a polynomial.
const FORMS: usize = 3;
/// The offsets that are tried on each specimen.
const OFFSETS: usize = 3;
/// The reach of each coordinate. It is so short that no chart folds.
const REACH: &str = "1/64";

/// Checks a theorem for supports of this `shape`. Its undefined symbols stand for these `objects`.
pub fn theorem(section: &Section, shape: Shape, uniform: bool, objects: &[(Name, Object)]) -> Result<()> {
    let spelled = section.spelled()?;
    let count = shape.along.div_ceil(CURVED_ALONG).max(shape.faces.div_ceil(CURVED_ACROSS)).max(1);
    let on_specimen = |index: usize| {
        let text = Specimen::new(shape, index).text(section.order, uniform);
        on_support(&spelled, shape, objects, &Spec::parse(&text, "a random support")?)
    };
    (0..count).into_par_iter().map(on_specimen).collect::<Vec<_>>().into_iter().collect()
}

fn on_support(spelled: &Section, shape: Shape, objects: &[(Name, Object)], spec: &Spec) -> Result<()> {
    let strata = Strata::of(spec)?;
    let faces: Vec<String> = (shape.along..shape.dimension()).map(|i| format!("u{i}_min")).collect();
    let stratum = strata.named(&if faces.is_empty() { "interior".into() } else { faces.join(",") })?;
    let (origin, d) = (vec![0.0; shape.along], shape.ambient);

    // At the origin, the normal of a hypersurface is the last axis.
    let last_axis = Term::vector((0..d).map(|i| Term::number(u8::from(i + 1 == d))).collect());
    let defined = objects.iter().map(|pair| &pair.1).filter(|&object| *object != Object::Normal);
    let (definitions, terms) = chart::definitions(spec, &stratum, defined)
        .map_err(|obstacle| ErrorKind::Undecided.error(format!("on a random support, {obstacle}")))?;
    let (definitions, point) = (definitions.spelled()?, Inputs::at(spec, &stratum, &origin, &[]));
    let (mut values, mut inputs) = (Values::<f64>::new(&definitions, &point)?, Inputs::default());
    for (name, object) in objects {
        let term = match object {
            Object::Normal => last_axis.clone(),
            Object::Component(Tensor::Support, _) if !shape.normal_vectors => terms[object].dot(&last_axis),
            _ => terms[object].clone(),
        };
        inputs.given.insert(name.clone(), values.of(&term));
    }

    let evaluator = Evaluator::new(&strata, &stratum, OffsetForm::Normal, spelled.order)?;
    (0..OFFSETS).try_for_each(|index| {
        Trial::new(spec, &stratum, &evaluator, &origin, inputs.clone(), index)?.compare(spelled)
    })
}

struct Specimen {
    shape: Shape,
    /// The coordinates in which it curves.
    curved: Vec<usize>,
    rng: Pcg64,
}

impl Specimen {
    fn new(shape: Shape, index: usize) -> Self {
        let window =
            |count: usize, width: usize| (0..width.min(count)).map(move |i| (index * width + i) % count);
        let across = window(shape.faces, CURVED_ACROSS).map(|face| shape.along + face);
        let curved = window(shape.along, CURVED_ALONG).chain(across).collect();
        Self { shape, curved, rng: Pcg64::seed_from_u64(index as u64) }
    }

    /// A number from `size`/4 to `size`, of either sign.
    fn number(&mut self, size: f64) -> String {
        let sign = if self.rng.random() { 1.0 } else { -1.0 };
        format!("({:.3})", sign * size * self.rng.random_range(0.25..1.0))
    }

    fn linear_form(&mut self, coordinates: &[usize], size: f64) -> String {
        coordinates.iter().fold("0".into(), |sum, i| format!("{sum} + {}*u{i}", self.number(size)))
    }

    /// A sum of terms of these degrees, which starts with a plus.
    fn polynomial(&mut self, degrees: std::ops::RangeInclusive<usize>) -> String {
        let (mut sum, curved) = (String::new(), self.curved.clone());
        for degree in degrees {
            // Principal directions are the axes if no quadratic term mixes them.
            let forms: Vec<String> = if degree == 2 && self.shape.principal {
                curved.iter().map(|i| format!("u{i}")).collect()
            } else {
                (0..FORMS.min(curved.len())).map(|_| self.linear_form(&curved, 0.8)).collect()
            };
            for form in forms {
                sum += &format!(" + {}*({form})^{degree}", self.number(0.8));
            }
        }
        sum
    }

    fn text(&mut self, order: usize, uniform: bool) -> String {
        let (along, m) = (self.shape.along, self.shape.dimension());
        let (mut chart, mut ranges) = (Vec::new(), String::new());
        for i in 0..m {
            let mut entry = format!("u{i}");
            if i >= along && self.curved.contains(&i) {
                let leaning = |j: &usize| self.shape.oblique && (along..i).contains(j);
                let earlier: Vec<usize> = self.curved.iter().copied().filter(leaning).collect();
                entry += &format!(" + {}{}", self.linear_form(&earlier, 0.7), self.polynomial(2..=order + 1));
            }
            chart.push(entry);
            let lower = if i < along { format!("-{REACH}") } else { "0".into() };
            ranges += &format!("u{i} = [\"{lower}\", \"{REACH}\"]\n");
        }
        for normal in 0..self.shape.codimension() {
            let height = if normal < CURVED_NORMALS { self.polynomial(2..=order + 1) } else { String::new() };
            chart.push(format!("0{height}"));
        }
        let slopes = if uniform { String::new() } else { self.polynomial(1..=order) };
        format!("[support]\nchart = {chart:?}\ndensity = \"1.7{slopes}\"\n[coordinates]\n{ranges}")
    }
}
