//! Printed formulas at an offset that has a part along the stratum, which they do not take as it is.
//!
//! They are summed about the point of the stratum that is nearest to y = x + σw, with hundreds of bits and
//! for some tiny σ. The polynomial through those sums has the coefficients at x.

use conejet::algebra::term::{Real, Symbol, Term, Wide};
use conejet::formula::{Field, Inputs, Name, Section, Topic, Values};
use dashu_ratio::RBig;
use itertools::Itertools;

/// The unit of σ. What the polynomial leaves out is of the order of its fourth power.
const WIDTH: f64 = 1.0 / 65536.0;

/// A section whose coordinates are x1, x2, …, with the values of its parameters.
pub struct Recentred<'a> {
    pub section: &'a Section,
    pub inputs: &'a Inputs<'a>,
}

fn exact(x: &Wide) -> Term {
    let (mut rest, mut sum) = (x.clone(), RBig::ZERO);
    for _ in 0..6 {
        let part = rest.to_f64();
        (rest, sum) = (rest.minus(&Wide::from_f64(part)), sum + RBig::try_from(part).unwrap());
    }
    Term::number(sum)
}

fn plus_multiple(x: &[Wide], share: &Wide, y: &[Wide]) -> Vec<Wide> {
    x.iter().zip(y).map(|(x, y)| x.plus(&share.times(y))).collect()
}

impl Recentred<'_> {
    fn coordinates(&self) -> Vec<Symbol> {
        let find = |i| self.section.glossary.find(&Name::User(format!("x{i}"))).unwrap();
        (1..=self.section.ambient).map(find).collect()
    }

    fn written_out(&self, term: &Term) -> Term {
        term.substitute(&|symbol| Some(self.written_out(self.section.glossary[symbol].value.as_ref()?)))
    }

    fn value(&self, term: &Term, x: &[Wide]) -> Wide {
        let mut leaf = |leaf: &Term| {
            let symbol = leaf.as_symbol().unwrap();
            vec![match self.coordinates().iter().position(|&u| u == symbol) {
                Some(i) => x[i].clone(),
                None => Wide::from_f64(self.inputs.given[&self.section.glossary[symbol].name][0]),
            }]
        };
        term.value(&mut leaf).swap_remove(0)
    }

    /// Each round projects y on the constraints as they are linearised at the last point.
    fn nearest(&self, y: &[Wide]) -> Vec<Wide> {
        let is_equation = |&&symbol: &&Symbol| self.section.glossary[symbol].topic == Topic::Constraint;
        let zeros = self.section.extras.iter().filter(is_equation).map(|&f| self.written_out(&f.into()));
        let (zeros, minus_one, mut x) = (zeros.collect_vec(), Wide::from_f64(-1.0), y.to_vec());
        for _ in 0..16 {
            let (mut next, mut normals) = (y.to_vec(), Vec::<Vec<Wide>>::new());
            for zero in &zeros {
                let slope = |&u: &Symbol| self.value(&zero.partial_derivative(u), &x);
                let gradient = self.coordinates().iter().map(slope).collect_vec();
                let mut normal = gradient.clone();
                for other in &normals {
                    let share = Wide::dot(&normal, other).over(&Wide::dot(other, other));
                    normal = plus_multiple(&normal, &share.scaled(-1.0), other);
                }
                let miss =
                    self.value(zero, &x).plus(&Wide::dot(&gradient, &plus_multiple(&next, &minus_one, &x)));
                next = plus_multiple(&next, &miss.over(&Wide::dot(&gradient, &normal)).scaled(-1.0), &normal);
                normals.push(normal);
            }
            x = next;
        }
        x
    }

    /// Each field's series at y = x + σw, summed.
    fn sums(&self, x: &[Wide], w: &[Wide], sigma: &Wide) -> Vec<Vec<Wide>> {
        let y = plus_multiple(x, sigma, w);
        let (foot, mut section) = (self.nearest(&y), self.section.clone());
        for (symbol, entry) in self.coordinates().into_iter().zip(&foot) {
            section.glossary[symbol].value = Some(exact(entry));
        }
        let offset = y.iter().zip(&foot).map(|(y, foot)| exact(&y.minus(foot).over(sigma))).collect();
        let symbol = section.glossary.find(&Name::Ours("w".into())).unwrap();
        section.glossary[symbol].value = Some(Term::vector(offset));
        let mut values = Values::<Wide>::new(&section, self.inputs).unwrap();
        let sum = |field: Field| {
            let mut sum = values.coefficient(field, 0);
            let mut power = if field == Field::Density { sum[0].clone() } else { Wide::from_f64(1.0) };
            for n in 1..=section.order {
                power = power.times(sigma);
                sum = plus_multiple(&sum, &power, &values.coefficient(field, n));
            }
            sum
        };
        Field::USUAL.map(sum).into()
    }

    /// The entries of each coefficient, by the field's place among the usual ones and then by order.
    pub fn coefficients(&self, x: &[f64], offset: &[f64]) -> Vec<Vec<Vec<f64>>> {
        let [x, w] = [x, offset].map(|entries| entries.iter().map(|&x| Wide::from_f64(x)).collect_vec());
        let (x, orders) = (self.nearest(&x), self.section.order + 1);
        let widths = (0..orders + 3).map(|k| Wide::from_f64((2.0 * k as f64 - 7.0) * WIDTH)).collect_vec();
        let sums = widths.iter().map(|sigma| self.sums(&x, &w, sigma)).collect_vec();
        let weights = (0..widths.len()).map(|k| lagrange(&widths, k)).collect_vec();
        let coefficient = |field: usize, n: usize| {
            let mut total = vec![Wide::from_f64(0.0); sums[0][field].len()];
            for (sums, weights) in sums.iter().zip(&weights) {
                total = plus_multiple(&total, &weights[n], &sums[field]);
            }
            total.iter().map(Wide::to_f64).collect()
        };
        (0..Field::USUAL.len()).map(|field| (0..orders).map(|n| coefficient(field, n)).collect()).collect()
    }
}

/// The coefficients of the polynomial that is 1 at node `k` and zero at the others.
fn lagrange(nodes: &[Wide], k: usize) -> Vec<Wide> {
    let (zero, mut polynomial) = (vec![Wide::from_f64(0.0)], vec![Wide::from_f64(1.0)]);
    for node in nodes[..k].iter().chain(&nodes[k + 1..]) {
        let [raised, same] = [[&zero[..], &polynomial].concat(), [&polynomial[..], &zero].concat()];
        let gap = nodes[k].minus(node);
        polynomial = plus_multiple(&raised, &node.scaled(-1.0), &same).iter().map(|x| x.over(&gap)).collect();
    }
    polynomial
}
