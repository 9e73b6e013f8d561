//! A component's own expressions as numbers, near a point of a stratum. No frame or closed form enters.

use super::symbols::{Functions, SpecSymbols};
use crate::algebra::term::{Real, Symbol, Term};
use crate::geometry::Stratum;
use crate::runtime::linear::norm;
use crate::spec::{BaseMeasure, Function, Spec};

pub struct Local<'a> {
    symbols: SpecSymbols<'a>,
    stratum: &'a Stratum,
    functions: Functions,
    chart: Vec<Term>,
    /// The free coordinates, and then on a box the inward gap to each face.
    local_coordinates: Vec<Term>,
    /// Where constraints cut out the stratum, the slacks of the equalities and then of its faces.
    slacks: Vec<Term>,
}

/// What the spec says of one point.
pub struct Place<T> {
    pub x: Vec<T>,
    /// The local coordinates.
    pub coordinates: Vec<T>,
    /// The logarithms of the volume and of the unnormalised mass, per unit of the local coordinates.
    pub log_volume: T,
    pub log_amplitude: T,
}

impl<'a> Local<'a> {
    pub fn new(spec: &'a Spec, stratum: &'a Stratum) -> Self {
        let symbols = SpecSymbols::of(spec, stratum);
        let chart = symbols.component.chart.iter().map(|entry| symbols.in_coordinates(entry)).collect();
        let gap = |&face: &usize| symbols.in_coordinates(&symbols.component.faces[face].slack);
        let free = stratum.free().into_iter().map(|i| symbols.coordinates[i].into());
        let mut local_coordinates: Vec<Term> = free.collect();
        let equalities = symbols.component.equalities.iter();
        let mut slacks: Vec<Term> = equalities.map(|own| symbols.in_coordinates(&own.slack)).collect();
        let gaps = if stratum.found.is_some() { &mut slacks } else { &mut local_coordinates };
        gaps.extend(stratum.faces.iter().map(gap));
        Self { functions: symbols.functions(), symbols, stratum, chart, local_coordinates, slacks }
    }

    fn value<T: Real>(&self, term: &Term, u: &[T]) -> T {
        let parameters = self.symbols.parameter_values().map(|(symbol, value)| (symbol, T::from_f64(value)));
        let coordinates = self.symbols.coordinates.iter().copied().zip(u.iter().cloned());
        self.functions.value(term, &parameters.chain(coordinates).collect::<Vec<_>>())
    }

    fn values<T: Real>(&self, terms: &[Term], u: &[T]) -> Vec<T> {
        terms.iter().map(|term| self.value(term, u)).collect()
    }

    /// All the coordinates of the point whose free ones are `at`.
    pub fn point<T: Real>(&self, at: &[f64]) -> Vec<T> {
        let (mut u, mut free) = (Vec::new(), at.iter());
        for held in self.stratum.held(self.symbols.component) {
            u.push(match held {
                Some(value) => self.value(&self.symbols.in_coordinates(value), &u),
                None => T::from_f64(free.next().copied().unwrap_or(f64::NAN)),
            });
        }
        u
    }

    /// For each coordinate, the derivatives of these terms.
    fn jacobian<T: Real>(&self, terms: &[Term], u: &[T]) -> Vec<Vec<T>> {
        self.symbols.coordinates.iter().map(|&symbol| self.values(&slopes(terms, symbol), u)).collect()
    }

    pub fn place<T: Real>(&self, u: &[T]) -> Place<T> {
        let component = self.symbols.component;
        let density = self.symbols.term(&component.density, &Term::vector(self.chart.clone()));
        let log_stretch = log_volume(self.jacobian(&self.local_coordinates, u));
        let log_volume = log_volume(self.jacobian(&self.chart, u)).minus(&log_stretch);
        let log_measure = if component.measure == BaseMeasure::Volume {
            log_volume.clone()
        } else {
            log_stretch.scaled(-1.0)
        };
        Place {
            x: self.values(&self.chart, u),
            coordinates: self.values(&self.local_coordinates, u),
            log_amplitude: self.value(&density, u).call(Function::Log).plus(&log_measure),
            log_volume,
        }
    }

    /// The gradient of each of these terms, in the coordinates.
    fn gradients<T: Real>(&self, terms: &[Term], u: &[T]) -> Vec<Vec<T>> {
        let columns = self.jacobian(terms, u);
        (0..terms.len()).map(|row| columns.iter().map(|column| column[row].clone()).collect()).collect()
    }

    /// The slacks of the equalities, and that of one of the stratum's faces.
    fn held(&self, face: Option<usize>) -> Vec<Term> {
        let (equalities, faces) = self.slacks.split_at(self.symbols.component.equalities.len());
        equalities.iter().chain(face.map(|face| &faces[face])).cloned().collect()
    }

    /// A basis of the support's tangent space in R^d.
    pub fn support_tangents<T: Real>(&self, u: &[T]) -> Vec<Vec<T>> {
        let (normals, rows) = (self.gradients(&self.held(None), u), self.gradients(&self.chart, u));
        let tangent = |index: usize| {
            let direction = orthogonal_part(generic(index, u.len()), &normals);
            rows.iter().map(|row| T::dot(row, &direction)).collect()
        };
        (0..self.stratum.dimension()).map(tangent).collect()
    }

    /// The point a tiny `step` along a generic curve from `u`, in the support or in one of its faces.
    pub fn moved<T: Real>(&self, u: &[T], step: &T, face: Option<usize>) -> Vec<T> {
        /// Each round gains a power of the step.
        const ROUNDS: usize = 2;
        let held = self.held(face);
        let (normals, levels) = (self.gradients(&held, u), self.values(&held, u));
        let lengths = self.tangent_lengths(&u.iter().map(T::to_f64).collect::<Vec<_>>());
        let start =
            generic::<T>(u.len(), u.len()).into_iter().zip(lengths).map(|(x, length)| x.scaled(1.0 / length));
        let mut moved = shifted(u, step, &orthogonal_part(start.collect(), &normals));
        for (index, normal) in normals.iter().enumerate().cycle().take(ROUNDS * normals.len()) {
            let others = [&normals[..index], &normals[index + 1..]].concat();
            let (across, miss) = (
                orthogonal_part(normal.clone(), &others),
                levels[index].minus(&self.value(&held[index], &moved)),
            );
            moved = shifted(&moved, &miss.over(&T::dot(&across, normal)), &across);
        }
        moved
    }

    pub fn tangent_lengths(&self, at: &[f64]) -> Vec<f64> {
        self.jacobian(&self.chart, &self.point::<f64>(at)).iter().map(norm).collect()
    }

    /// The largest second derivative of the chart or of a face's gap, in units of length in R^d.
    pub fn bending(&self, at: &[f64]) -> f64 {
        let (u, lengths) = (self.point::<f64>(at), self.tangent_lengths(at));
        let gaps = self.local_coordinates[at.len()..].iter().zip(&self.stratum.faces);
        let (mut terms, mut scales) = (self.chart.clone(), vec![1.0; self.chart.len()]);
        for (gap, face) in gaps {
            terms.push(gap.clone());
            scales.push(lengths[self.symbols.component.faces[*face].coordinate.unwrap_or_default()]);
        }
        for (slack, gradient) in self.slacks.iter().zip(self.gradients(&self.slacks, &u)) {
            terms.push(slack.clone());
            scales.push(norm(gradient.iter().zip(&lengths).map(|(slope, length)| slope / length)).recip());
        }
        let mut largest = 0.0;
        for (&symbol, first) in self.symbols.coordinates.iter().zip(&lengths) {
            for (row, second) in self.jacobian(&slopes(&terms, symbol), &u).iter().zip(&lengths) {
                let sizes =
                    row.iter().zip(&scales).map(|(entry, scale)| (entry * scale / first / second).abs());
                largest = sizes.filter(|size| size.is_finite()).fold(largest, f64::max);
            }
        }
        largest
    }
}

fn slopes(terms: &[Term], symbol: Symbol) -> Vec<Term> {
    terms.iter().map(|term| term.partial_derivative(symbol)).collect()
}

/// The `index`th of some vectors that have nothing special about them.
fn generic<T: Real>(index: usize, size: usize) -> Vec<T> {
    (1..=size).map(|i| T::from_f64(((index * size + i) as f64).powi(2).sin())).collect()
}

/// `start` + `share`·`direction`.
fn shifted<T: Real>(start: &[T], share: &T, direction: &[T]) -> Vec<T> {
    start.iter().zip(direction).map(|(start, entry)| start.plus(&share.times(entry))).collect()
}

/// The part of `vector` that is orthogonal to the independent `others`.
pub fn orthogonal_part<T: Real>(vector: Vec<T>, others: &[Vec<T>]) -> Vec<T> {
    let mut vectors = [&[vector], others].concat();
    while vectors.len() > 1 {
        remove_last(&mut vectors);
    }
    vectors.swap_remove(0)
}

/// One step of Gram-Schmidt. It gives the squared length of the vector that it removes.
fn remove_last<T: Real>(vectors: &mut Vec<Vec<T>>) -> Option<T> {
    let last = vectors.pop()?;
    let square = T::dot(&last, &last);
    for vector in vectors {
        *vector = shifted(vector, &T::dot(vector, &last).over(&square).scaled(-1.0), &last);
    }
    Some(square)
}

/// The logarithm of the volume that some vectors span, by Gram-Schmidt.
fn log_volume<T: Real>(mut vectors: Vec<Vec<T>>) -> T {
    let mut log = T::from_f64(0.0);
    while let Some(square) = remove_last(&mut vectors) {
        log = log.plus(&square.call(Function::Log).scaled(0.5));
    }
    log
}
