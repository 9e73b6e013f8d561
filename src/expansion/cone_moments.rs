//! Expectations of monomials on the cone, reduced to the few numbers that a [`Cone`] supplies.
//!
//! Variable `along + j` is τⱼ, or yⱼ = τⱼ − μⱼ in a centred basis. Variable m + j is Dⱼ. Where the basis
//! is raw, variable m + c + j is yⱼ, which the observables use all the same.

use rustc_hash::FxHashMap;

use crate::algebra::matrix::Matrix;
use crate::algebra::{ConePart, Monomial, Ring, Series};
use crate::geometry::LocalModel;

/// The source of a corner's numbers: special functions for programs, and symbols for formulas.
pub trait Cone<R: Ring> {
    /// One number for a `block` of [`LocalModel::blocks`]. It is never asked for the trivial moment 1.
    fn part(&mut self, ring: &mut R, block: &[usize], part: ConePart) -> R::Element;
}

/// τ^raw · y^centred · Θ^(derivatives)(τ), for one face.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Factor {
    raw: usize,
    centred: usize,
    derivatives: usize,
}

pub struct ConeMoments<'a, R: Ring, C> {
    model: &'a LocalModel<R::Element>,
    cone: &'a mut C,
    raw: bool,
    blocks: Vec<Vec<usize>>,
    /// The block of each face, and its position there.
    places: Vec<(usize, usize)>,
    in_block: FxHashMap<(usize, Vec<Factor>), R::Element>,
    whole: FxHashMap<Monomial, R::Element>,
}

impl<'a, R: Ring, C: Cone<R>> ConeMoments<'a, R, C> {
    pub fn new(ring: &R, model: &'a LocalModel<R::Element>, cone: &'a mut C, raw: bool) -> Self {
        let blocks = model.blocks(ring);
        let mut places = vec![(0, 0); model.faces.len()];
        for (index, block) in blocks.iter().enumerate() {
            block.iter().enumerate().for_each(|(position, &face)| places[face] = (index, position));
        }
        Self { model, cone, raw, blocks, places, in_block: FxHashMap::default(), whole: FxHashMap::default() }
    }

    /// The number of variables along the stratum, which come before those of the faces.
    pub fn along(&self) -> usize {
        self.model.along
    }

    pub fn centre(&mut self, ring: &mut R) -> Vec<R::Element> {
        self.of_each_face(ring, ConePart::Centre)
    }

    pub fn pull(&mut self, ring: &mut R) -> Vec<R::Element> {
        self.of_each_face(ring, ConePart::Pull)
    }

    fn of_each_face(&mut self, ring: &mut R, part: fn(usize) -> ConePart) -> Vec<R::Element> {
        self.places.iter().map(|&(block, j)| self.cone.part(ring, &self.blocks[block], part(j))).collect()
    }

    fn centred_variable(&self, i: usize) -> Monomial {
        Monomial::variable(if self.raw && i >= self.model.along { i + 2 * self.places.len() } else { i })
    }

    /// Variable i of the model less its mode, as a series in σ.
    pub fn position(&self, ring: &mut R, i: usize, order: usize) -> Series<R::Element> {
        Series { grades: vec![vec![(self.centred_variable(i), ring.integer(1))]] }.resized(order)
    }

    /// E δ(τⱼ) for each face j, and in row i the covariances of τᵢ with each δ(τⱼ).
    pub fn on_faces(&mut self, ring: &mut R) -> (Vec<R::Element>, Matrix<R::Element>) {
        let (along, m) = (self.model.along, self.model.dimension());
        let deltas: Vec<_> = (m..m + self.places.len()).map(Monomial::variable).collect();
        let fluxes: Vec<_> = deltas.iter().map(|delta| self.of(ring, delta)).collect();
        let spread = |i: usize| {
            let y = self.centred_variable(i);
            let joint: Vec<_> = deltas.iter().map(|delta| self.of(ring, &y.times(delta))).collect();
            let mean = self.of(ring, &y);
            crate::algebra::matrix::reduced(ring, &joint, &mean, &fluxes)
        };
        let spreads = (along..m).map(spread).collect();
        (fluxes, spreads)
    }

    /// The expectation of a monomial in the faces' variables. Blocks are independent.
    pub fn of(&mut self, ring: &mut R, monomial: &Monomial) -> R::Element {
        if let Some(known) = self.whole.get(monomial) {
            return known.clone();
        }
        let mut touched = std::collections::BTreeMap::new();
        for (variable, power) in monomial.powers() {
            let (kind, face) = (
                (variable - self.along()) / self.places.len(),
                (variable - self.along()) % self.places.len(),
            );
            let (block, j) = self.places[face];
            let factors =
                touched.entry(block).or_insert_with(|| vec![Factor::default(); self.blocks[block].len()]);
            match kind {
                0 if self.raw => factors[j].raw = power,
                1 => factors[j].derivatives = power,
                _ => factors[j].centred = power,
            }
        }
        let mut product = ring.integer(1);
        for (block, factors) in touched {
            let moment = self.in_block(ring, block, factors);
            product = ring.mul(&product, &moment);
        }
        self.whole.insert(monomial.clone(), product.clone());
        product
    }

    fn in_block(&mut self, ring: &mut R, block: usize, factors: Vec<Factor>) -> R::Element {
        let key = (block, factors);
        if let Some(known) = self.in_block.get(&key) {
            return known.clone();
        }
        let factors = &key.1;
        let value = match self.reduction(ring, block, factors) {
            Some(mut terms) => {
                terms.retain(|term| !ring.is_zero(&term.0));
                let terms: Vec<_> = terms
                    .into_iter()
                    .map(|(weight, simpler)| (weight, self.in_block(ring, block, simpler)))
                    .collect();
                ring.dot(&terms.iter().map(|(weight, moment)| (weight, moment)).collect::<Vec<_>>())
            }
            None if factors.iter().all(|factor| *factor == Factor::default()) => ring.integer(1),
            None => {
                let on = factors.iter().enumerate().map(|(j, factor)| factor.derivatives << j).sum();
                let powers = factors.iter().map(|factor| factor.centred).collect();
                self.cone.part(ring, &self.blocks[block], ConePart::Moment { on, powers })
            }
        };
        self.in_block.insert(key, value.clone());
        value
    }

    /// The moment as a combination of simpler ones, unless it is one that the cone supplies.
    fn reduction(
        &mut self,
        ring: &mut R,
        block: usize,
        factors: &[Factor],
    ) -> Option<Vec<(R::Element, Vec<Factor>)>> {
        let reducible = |f: &Factor| f.raw > 0 || f.derivatives > 1 || (f.derivatives == 1 && f.centred > 0);
        let j = factors.iter().position(reducible)?;
        let Factor { raw, centred, derivatives } = factors[j];
        let with = |raw, centred, derivatives| {
            let mut changed = factors.to_vec();
            changed[j] = Factor { raw, centred, derivatives };
            changed
        };
        let faces = &self.blocks[block];
        let (one, centre) = (ring.integer(1), self.cone.part(ring, faces, ConePart::Centre(j)));
        Some(if derivatives == 0 {
            // τ = y + μ
            vec![(one, with(raw - 1, centred + 1, 0)), (centre, with(raw - 1, centred, 0))]
        } else if centred > 0 {
            // y = τ − μ
            vec![
                (one, with(raw + 1, centred - 1, derivatives)),
                (ring.neg(&centre), with(raw, centred - 1, derivatives)),
            ]
        } else if raw > 0 {
            // τ δ⁽ⁿ⁾ = −n δ⁽ⁿ⁻¹⁾
            vec![(ring.integer(1 - derivatives as i64), with(raw - 1, 0, derivatives - 1))]
        } else {
            // By parts, one derivative moves to the Gaussian, where it gives −(R⁻¹y + pull)ⱼ.
            let precision = &self.model.precision[faces[j]];
            let pull = self.cone.part(ring, faces, ConePart::Pull(j));
            let shift = ring.mul(&precision[faces[j]], &centre);
            let mut terms = vec![(ring.sub(&pull, &shift), with(0, 0, derivatives - 1))];
            for (i, &face) in faces.iter().enumerate() {
                let mut simpler = with(usize::from(i == j), 0, derivatives - 1);
                simpler[i].centred += usize::from(i != j);
                terms.push((precision[face].clone(), simpler));
            }
            terms
        })
    }
}
