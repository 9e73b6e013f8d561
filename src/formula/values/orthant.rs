//! The cone moments that the printed recurrence starts from: those whose indices are 0 or −1.

use itertools::Itertools;

use crate::algebra::term::Real;
use crate::runtime::cone::corner::corner;
use crate::runtime::cone::{MAX_FACES, accuracy, table_len};
use crate::spec::Function;

/// A normal law, by its means and covariances.
struct Law<T> {
    means: Vec<T>,
    covariance: Vec<Vec<T>>,
}

/// I_q. The `table` has the means, and then the rows of the correlation matrix.
pub fn moment<T: Real>(q: &[i32], table: &[T], blurred: bool) -> T {
    let faces = q.len();
    if table.len() != faces * (faces + 1) || q.iter().any(|index| ![0, -1].contains(index)) {
        return T::from_f64(f64::NAN);
    }
    let covariance = table[faces..].chunks(faces).map(<[T]>::to_vec).collect();
    let mut law = Law { means: table[..faces].to_vec(), covariance };
    let mut value = T::from_f64(1.0);
    for face in (0..faces).filter(|&face| q[face] == -1) {
        value = value.times(&law.standard_mean(face).normal_pdf().over(&law.deviation(face)));
        law.condition_on(face);
    }
    let mut rest: Vec<usize> = (0..faces).filter(|&face| q[face] == 0).collect();
    while !rest.is_empty() {
        value = value.times(&law.probability(&law.take_block(&mut rest), blurred));
    }
    value
}

impl<T: Real> Law<T> {
    fn deviation(&self, face: usize) -> T {
        self.covariance[face][face].call(Function::Sqrt)
    }

    fn standard_mean(&self, face: usize) -> T {
        self.means[face].over(&self.deviation(face))
    }

    /// Becomes the law of the other variables, given that this one is zero.
    fn condition_on(&mut self, face: usize) {
        let (mean, given) = (self.means[face].clone(), self.covariance[face].clone());
        for (i, row) in self.covariance.iter_mut().enumerate() {
            let slope = given[i].over(&given[face]);
            self.means[i] = self.means[i].minus(&slope.times(&mean));
            row.iter_mut().zip(&given).for_each(|(entry, given)| *entry = entry.minus(&slope.times(given)));
        }
    }

    /// Removes from `faces` a set that is independent of the others.
    fn take_block(&self, faces: &mut Vec<usize>) -> Vec<usize> {
        let (mut block, mut next) = (vec![faces.remove(0)], 0);
        while let Some(&member) = block.get(next) {
            block.extend(faces.extract_if(.., |face| !self.covariance[member][*face].is_zero()));
            next += 1;
        }
        block
    }

    /// The probability that these variables are all positive. Of two or more, it is only a double.
    fn probability(&self, block: &[usize], blurred: bool) -> T {
        match block.len() {
            1 => return self.standard_mean(block[0]).normal_cdf(),
            2..=MAX_FACES => {}
            _ => return T::from_f64(f64::NAN),
        }
        let mut arguments: Vec<f64> = block.iter().map(|&face| self.standard_mean(face).to_f64()).collect();
        for (&i, &j) in block.iter().tuple_combinations() {
            let deviations = self.deviation(i).times(&self.deviation(j));
            arguments.push(self.covariance[i][j].over(&deviations).to_f64());
        }
        let mut table = vec![0.0; table_len(block.len(), 0)];
        corner(block.len(), 0, &arguments, &mut table);
        // Each probability is moved by a share of its own, lest the moves cancel in a ratio.
        let share = 1.0 + (table[0].to_bits() % 8) as f64;
        let blur = if blurred { share * accuracy(block.len()) } else { 0.0 };
        T::from_f64(table[1]).call(Function::Exp).scaled(table[0] * (1.0 + blur))
    }
}
