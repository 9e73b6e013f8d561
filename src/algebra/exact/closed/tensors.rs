//! Closed forms of small matrices and tensors, as their entries row by row.

use dashu_ratio::RBig;

use super::{Closed, ClosedForms, Leaves, NoClosedForm, Outcome};
use crate::algebra::term::{Contraction, Entries, Term};

/// What each product in a contraction takes from the budget. They are so many that none can be free.
const WORK_PER_PRODUCT: usize = 40;

impl ClosedForms {
    pub(super) fn contract(
        &mut self,
        contraction: &Contraction,
        operands: &[Term],
        leaves: &mut Leaves,
    ) -> Outcome<Vec<Closed>> {
        // Vectors come last, and are the quickest to show that there is no closed form.
        let values = operands.iter().rev().map(|operand| self.evaluate(operand, leaves));
        let mut values = values.collect::<Outcome<Vec<_>>>()?;
        values.reverse();
        if values.iter().any(|entries| entries.iter().all(Closed::is_zero)) {
            return Ok(vec![Closed::default()]);
        }
        contraction.evaluate(self, &values)
    }

    pub(super) fn outer(&mut self, x: &[Closed], y: &[Closed]) -> Outcome<Vec<Closed>> {
        itertools::iproduct!(x, y).map(|(x, y)| self.sum_of_products(&[[x, y]])).collect()
    }
}

impl Entries for ClosedForms {
    type Entry = Closed;
    type Error = NoClosedForm;

    fn share(&mut self, count: usize) -> Closed {
        Closed::constant(RBig::ONE / RBig::from(count))
    }

    fn sum_of_products(&mut self, pairs: &[[&Closed; 2]]) -> Outcome {
        let mut products = Vec::new();
        for [x, y] in pairs.iter().filter(|[x, y]| !x.is_zero() && !y.is_zero()) {
            self.spend(WORK_PER_PRODUCT)?;
            products.push(self.multiply(x, y)?);
        }
        let sum = self.sum(&products)?;
        Ok(self.related(sum))
    }
}
