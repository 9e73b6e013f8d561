//! Expectations of monomials on the cone, reduced to the few numbers that a [`Cone`] supplies.
//!
//! Variable `along + j` is yⱼ = τⱼ − μⱼ, and variable m + j is Dⱼ.

use rustc_hash::FxHashMap;

use crate::algebra::matrix::{self, Matrix};
use crate::algebra::{ConePart, Monomial, Ring};
use crate::geometry::LocalModel;

/// The source of a corner's numbers: special functions for programs, and symbols for formulas.
pub trait Cone<R: Ring> {
    /// One number for a `block` of [`LocalModel::blocks`]. It is never asked for the trivial moment 1.
    fn part(&mut self, ring: &mut R, block: &[usize], part: ConePart) -> R::Element;
}

/// y^power · Θ^(derivatives)(τ), for one face.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Factor {
    power: usize,
    derivatives: usize,
}

pub struct ConeMoments<'a, R: Ring, C> {
    pub model: &'a LocalModel<R::Element>,
    cone: &'a mut C,
    blocks: Vec<Vec<usize>>,
    /// The block of each face, and its position there.
    places: Vec<(usize, usize)>,
    in_block: FxHashMap<(usize, Vec<Factor>), R::Element>,
    whole: FxHashMap<Monomial, R::Element>,
}

impl<'a, R: Ring, C: Cone<R>> ConeMoments<'a, R, C> {
    pub fn new(ring: &R, model: &'a LocalModel<R::Element>, cone: &'a mut C) -> Self {
        let blocks = model.blocks(ring);
        let mut places = vec![(0, 0); model.faces.len()];
        for (index, block) in blocks.iter().enumerate() {
            block.iter().enumerate().for_each(|(position, &face)| places[face] = (index, position));
        }
        Self { model, cone, blocks, places, in_block: FxHashMap::default(), whole: FxHashMap::default() }
    }

    /// The number of variables along the stratum, which come before those of the faces.
    pub fn along(&self) -> usize {
        self.model.along
    }

    /// Whether all faces are at right angles.
    pub fn are_independent(&self) -> bool {
        self.blocks.len() == self.places.len()
    }

    pub fn centre(&mut self, ring: &mut R) -> Vec<R::Element> {
        self.of_each_face(ring, ConePart::Centre)
    }

    pub fn multiplier(&mut self, ring: &mut R) -> Vec<R::Element> {
        self.of_each_face(ring, ConePart::Multiplier)
    }

    fn of_each_face(&mut self, ring: &mut R, part: fn(usize) -> ConePart) -> Vec<R::Element> {
        self.places.iter().map(|&(block, j)| self.cone.part(ring, &self.blocks[block], part(j))).collect()
    }

    /// E δ(τⱼ) for each face j, and in row i the covariances of τᵢ with each δ(τⱼ).
    pub fn on_faces(&mut self, ring: &mut R) -> (Vec<R::Element>, Matrix<R::Element>) {
        let (along, m) = (self.model.along, self.model.dimension());
        let deltas: Vec<_> = (m..m + self.places.len()).map(Monomial::variable).collect();
        let fluxes: Vec<_> = deltas.iter().map(|delta| self.of(ring, delta)).collect();
        let spread = |i: usize| {
            let y = Monomial::variable(i);
            let joint: Vec<_> = deltas.iter().map(|delta| self.of(ring, &y.times(delta))).collect();
            let mean = self.of(ring, &y);
            matrix::reduced(ring, &joint, &mean, &fluxes)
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
            let position = variable - self.along();
            let (kind, face) = (position / self.places.len(), position % self.places.len());
            let (block, j) = self.places[face];
            let factors =
                touched.entry(block).or_insert_with(|| vec![Factor::default(); self.blocks[block].len()]);
            *(if kind == 0 { &mut factors[j].power } else { &mut factors[j].derivatives }) = power;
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
                let moment = |(weight, simpler)| (weight, self.in_block(ring, block, simpler));
                let terms: Vec<_> = terms.into_iter().map(moment).collect();
                matrix::sum_of_pairs(ring, &terms)
            }
            None if factors.iter().all(|factor| *factor == Factor::default()) => ring.integer(1),
            None => {
                let on = factors.iter().enumerate().map(|(j, factor)| factor.derivatives << j).sum();
                let powers = factors.iter().map(|factor| factor.power).collect();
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
        let j = factors.iter().position(|f| f.derivatives > 1 || (f.derivatives == 1 && f.power > 0))?;
        let Factor { power, derivatives } = factors[j];
        let with = |power, derivatives| {
            let mut changed = factors.to_vec();
            changed[j] = Factor { power, derivatives };
            changed
        };
        let faces = &self.blocks[block];
        if power > 0 {
            // y δ⁽ⁿ⁾ = −n δ⁽ⁿ⁻¹⁾ − μ δ⁽ⁿ⁾
            let centre = self.cone.part(ring, faces, ConePart::Centre(j));
            let lowered = (ring.integer(1 - derivatives as i64), with(power - 1, derivatives - 1));
            return Some(vec![lowered, (ring.neg(&centre), with(power - 1, derivatives))]);
        }
        // By parts, one derivative moves to the Gaussian, where it gives −(R⁻¹y + multiplier)ⱼ.
        let mut terms =
            vec![(self.cone.part(ring, faces, ConePart::Multiplier(j)), with(0, derivatives - 1))];
        for (i, &face) in faces.iter().enumerate() {
            let mut simpler = with(0, derivatives - 1);
            simpler[i].power += 1;
            terms.push((self.model.precision[faces[j]][face].clone(), simpler));
        }
        Some(terms)
    }
}
