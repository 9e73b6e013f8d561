//! Products of tensors, summed over the indices that they share.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::{Syntax, Term};

/// Which indices the operands have. Each index appears twice, or once and is then free.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Contraction {
    /// The range of every index.
    pub size: usize,
    pub indices: Vec<Vec<usize>>,
    pub free: Vec<usize>,
    /// The result is symmetrised over so many of its first indices.
    pub symmetric: usize,
}

/// The arithmetic in which a contraction is worked out.
pub trait Entries {
    type Entry: Clone;
    type Error;

    /// 1/`count`.
    fn share(&mut self, count: usize) -> Self::Entry;

    /// Σ xᵢyᵢ.
    fn sum_of_products(&mut self, pairs: &[[&Self::Entry; 2]]) -> Result<Self::Entry, Self::Error>;
}

impl Contraction {
    /// Operands of these `ranks` in a row, as matrices are multiplied.
    pub fn chain(size: usize, ranks: &[usize]) -> Self {
        let (mut indices, mut first) = (Vec::new(), 0);
        for &rank in ranks {
            indices.push((first..first + rank).collect_vec());
            first += rank - 1;
        }
        let all = indices.concat();
        let free = (0..=first).filter(|index| all.iter().filter(|&other| other == index).count() == 1);
        Self { size, free: free.collect(), indices, symmetric: 0 }
    }

    /// A tensor of this `rank` and then a matrix for each of its indices.
    pub fn each_index(size: usize, rank: usize, symmetric: usize) -> Self {
        let matrices = (0..rank).map(|index| vec![index, rank + index]);
        let indices = [(0..rank).collect()].into_iter().chain(matrices).collect();
        Self { size, indices, free: (rank..2 * rank).collect(), symmetric }
    }

    pub fn of(&self, operands: Vec<Term>) -> Term {
        if operands.iter().any(Term::is_zero) {
            return Term::number(0);
        }
        Syntax::Contraction(Box::new(self.clone()), operands).into()
    }

    /// The number of entries of a tensor of this rank.
    pub fn entries(&self, rank: usize) -> usize {
        self.size.saturating_pow(rank as u32)
    }

    /// The entries of the result, from those of the operands. All go row by row.
    pub fn evaluate<A: Entries>(
        &self,
        arithmetic: &mut A,
        operands: &[Vec<A::Entry>],
    ) -> Result<Vec<A::Entry>, A::Error> {
        let (mut held, mut product) = (Vec::new(), vec![arithmetic.share(1)]);
        for (place, (own, operand)) in self.indices.iter().zip(operands).enumerate() {
            let all = [&held[..], own].concat();
            let summed = all.iter().copied().duplicates().collect_vec();
            let kept = match place + 1 == operands.len() {
                true => self.free.clone(),
                false => all.into_iter().filter(|index| !summed.contains(index)).collect(),
            };
            let [outer, inner] = [&kept, &summed]
                .map(|run| self.places(run, &held).into_iter().zip(self.places(run, own)).collect_vec());
            let mut next = Vec::new();
            for (left, right) in outer {
                let pairs =
                    inner.iter().map(|(i, j)| [&product[left + i], &operand[right + j]]).collect_vec();
                next.push(arithmetic.sum_of_products(&pairs)?);
            }
            (held, product) = (kept, next);
        }
        if self.symmetric > 1 { self.symmetrised(arithmetic, product) } else { Ok(product) }
    }

    /// Where a tensor with the indices `own` has its entry, as the indices `run` take all their values.
    fn places(&self, run: &[usize], own: &[usize]) -> Vec<usize> {
        let mut places = vec![0];
        for index in run {
            let axes = own.iter().rev().positions(|other| other == index);
            let stride: usize = axes.map(|axis| self.entries(axis)).sum();
            places =
                places.iter().flat_map(|place| (0..self.size).map(move |i| place + i * stride)).collect();
        }
        places
    }

    fn symmetrised<A: Entries>(
        &self,
        arithmetic: &mut A,
        mut entries: Vec<A::Entry>,
    ) -> Result<Vec<A::Entry>, A::Error> {
        let mut orbits = BTreeMap::<Vec<usize>, Vec<usize>>::new();
        for place in 0..entries.len() {
            let axes = (0..self.free.len()).rev();
            let mut indices = axes.map(|axis| place / self.entries(axis) % self.size).collect_vec();
            indices[..self.symmetric].sort_unstable();
            orbits.entry(indices).or_default().push(place);
        }
        for orbit in orbits.values() {
            let share = arithmetic.share(orbit.len());
            let mean =
                arithmetic.sum_of_products(&orbit.iter().map(|&i| [&entries[i], &share]).collect_vec())?;
            orbit.iter().for_each(|&i| entries[i] = mean.clone());
        }
        Ok(entries)
    }
}

/// The entries of a list of tensors, among which a single zero stands for one of the others' shape.
pub fn stacked<T: Clone>(parts: Vec<Vec<T>>) -> Vec<T> {
    let length = parts.iter().map(Vec::len).max().unwrap_or(0);
    let filled = |part: Vec<T>| if part.len() == 1 { vec![part[0].clone(); length] } else { part };
    parts.into_iter().flat_map(filled).collect()
}
