//! Printed formulas against the numerical route, at one point and offset.
//!
//! Order n has the dimension of length⁻ⁿ, so no tolerance is absolute: each is a share of a quantity of
//! that dimension. Doubles are tried first, and agreement in them settles the matter. Otherwise the
//! formulas are evaluated with hundreds of bits, and the rounding that remains on each side is measured.

use crate::algebra::term::{Real, Wide};
use crate::formula::chart::Local;
use crate::formula::values::{Inputs, Values, named_values};
use crate::formula::{Field, Section};
use crate::geometry::Stratum;
use crate::program::{Coefficients, Evaluator};
use crate::runtime::linear::{self, max_norm};
use crate::runtime::patch::probe;
use crate::spec::{Function, Spec};
use crate::{Error, ErrorKind, Result};

/// The share of a coefficient's largest entry by which the routes may differ.
pub const TOLERANCE: f64 = 1e-9;
/// The same for C₀, and the difference for L₀. Each route may hold a mass that is known to 8 digits.
pub const MASS_TOLERANCE: f64 = 1e-7;
/// The share of its order's natural size that rounding leaves in a coefficient that should be zero.
pub const RESIDUE: f64 = 1e-12;
/// A few draws of the rounding error fall short of its true size by less than this factor.
const NOISE_MARGIN: f64 = 100.0;
/// A point decides nothing if rounding could hide this share of an order's natural size.
const MAX_NOISE: f64 = 1e-5;
/// Relative changes of a few units in the last place, each of which redraws every rounding error.
const NUDGES: [f64; 3] = [5e-16, -9e-16, 14e-16];

/// A point and an offset, with what the numerical route gives there.
pub struct Trial<'a> {
    pub spec: &'a Spec,
    pub stratum: &'a Stratum,
    evaluator: &'a Evaluator,
    pub at: &'a [f64],
    pub offset: Vec<f64>,
    pub inputs: Inputs<'a>,
    pub numbers: Coefficients,
}

/// Every printed coefficient as its entries, in the order of [`coefficients`].
type Table = Vec<Vec<f64>>;

fn coefficients(section: &Section) -> Vec<(Field, usize)> {
    (0..=section.order).flat_map(|n| section.fields.iter().map(move |field| (field.0, n))).collect()
}

impl<'a> Trial<'a> {
    /// Takes the `index`th of a fixed sequence of offsets, which are normal to the stratum and about 1 long.
    pub fn new(
        spec: &'a Spec,
        stratum: &'a Stratum,
        evaluator: &'a Evaluator,
        at: &'a [f64],
        inputs: Inputs<'a>,
        index: usize,
    ) -> Result<Self> {
        let d = spec.ambient();
        // Each entry keeps away from zero. In many dimensions all shrink, so that C₀ does not underflow.
        let entry = |i: usize| {
            let sign = if (index >> (i % 2)).is_multiple_of(2) { 1.0 } else { -1.0 };
            sign * (0.3 + probe::generic(index, i % 61)) * (4.0 / d as f64).sqrt().min(1.0)
        };
        let offset = normal_part(evaluator, at, (0..d).map(entry).collect())?;
        let (numbers, inputs) = (evaluator.coefficients(at, &offset)?, inputs.with_offset(&offset));
        Ok(Self { spec, stratum, evaluator, at, offset, inputs, numbers })
    }

    /// Compares every coefficient of a spelled section.
    pub fn compare(&self, section: &Section) -> Result<()> {
        let (all, wanted) = (coefficients(section), self.numerical(section, &self.numbers));
        let allowance = |place: usize, units: &[f64]| {
            let ((field, n), size) = (all[place], max_norm(&wanted[place]));
            match (field, n) {
                (Field::Density | Field::LogDensity, 0) => MASS_TOLERANCE + RESIDUE * size,
                _ => TOLERANCE * size + RESIDUE * units[n],
            }
        };
        let units = self.natural_sizes(0.0);
        if let Ok(got) = printed::<f64>(section, &self.inputs)
            && (0..all.len()).all(|place| gap(&got[place], &wanted[place]) <= allowance(place, &units))
        {
            return Ok(());
        }

        let got = printed::<Wide>(section, &self.inputs)?;
        let noise = self.noise(section, &got, &wanted)?;
        let units = self.natural_sizes(self.bending());
        let mut is_decided = true;
        for (place, &(field, n)) in all.iter().enumerate() {
            let (gap, allowance) = (gap(&got[place], &wanted[place]), allowance(place, &units));
            if gap > allowance + NOISE_MARGIN * noise[place] || gap.is_nan() {
                return Err(self.mismatch(field, n, &got[place], &wanted[place]));
            }
            is_decided &= gap <= allowance || NOISE_MARGIN * noise[place] <= MAX_NOISE * units[n];
        }
        let doubt = "rounding leaves too few digits to compare with the numerical route";
        if is_decided { Ok(()) } else { Err(ErrorKind::Undecided.error(doubt)) }
    }

    /// How far rounding moves each coefficient, on the two routes together.
    fn noise(&self, section: &Section, got: &Table, wanted: &Table) -> Result<Vec<f64>> {
        let mut noise = vec![0.0; got.len()];
        let mut include = |ours: &Table, other: Table| {
            for (noise, (ours, other)) in noise.iter_mut().zip(ours.iter().zip(&other)) {
                *noise = gap(ours, other).max(*noise);
            }
        };
        include(got, printed::<Wide>(section, &Inputs { blurred: true, ..self.inputs.clone() })?);
        for nudge in NUDGES {
            let moved = |entries: &[f64]| entries.iter().map(|x| x + nudge * x).collect::<Vec<_>>();
            let at = moved(self.at);
            let offset = normal_part(self.evaluator, &at, moved(&self.offset))?;
            let numbers = self.evaluator.coefficients(&at, &offset)?;
            include(wanted, self.numerical(section, &numbers));
        }
        Ok(noise)
    }

    /// The inverse of the length over which the chart stops being linear. A flat support in curved
    /// coordinates has zero coefficients, which the numerical route finds from terms of this size.
    pub fn bending(&self) -> f64 {
        Local::new(self.spec, self.stratum).bending(self.at)
    }

    /// For each order n, the largest of its own entries, of `bending`ⁿ, and of the products of lower orders.
    fn natural_sizes(&self, bending: f64) -> Vec<f64> {
        let Coefficients { l, s, h, .. } = &self.numbers;
        let mut sizes = vec![1.0];
        for n in 1..l.len() {
            let own = l[n].abs().max(max_norm(&s[n])).max(max_norm(&h[n].concat()));
            let products = (1..n).map(|k| sizes[k] * sizes[n - k]);
            sizes.push(products.fold(own.max(bending.powi(n as i32)), f64::max));
        }
        sizes
    }

    /// The numerical route's values of what is printed. C₀ is taken as its logarithm, and Cₙ/C₀ comes from
    /// the Lₙ, since the Cₙ themselves may underflow.
    fn numerical(&self, section: &Section, numbers: &Coefficients) -> Table {
        let mut ratios = vec![1.0];
        for n in 1..=section.order {
            ratios.push((1..=n).map(|k| k as f64 * numbers.l[k] * ratios[n - k]).sum::<f64>() / n as f64);
        }
        let entries = |(field, n): (Field, usize)| match (field, n) {
            (Field::Density, 1..) => vec![ratios[n]],
            (Field::Density | Field::LogDensity, _) => vec![numbers.l[n]],
            (Field::Denoiser, 0) => numbers.s[0].iter().zip(&self.offset).map(|(s, w)| s + w).collect(),
            (Field::Score | Field::Denoiser, _) => numbers.s[n].clone(),
            (Field::Covariance, 0) => {
                let mut entries = numbers.h[0].concat();
                entries.iter_mut().step_by(section.ambient + 1).for_each(|diagonal| *diagonal += 1.0);
                entries
            }
            (Field::Hessian | Field::Covariance, _) => numbers.h[n].concat(),
            (Field::ScoreRate, _) => numbers.s_dot[n].clone(),
        };
        coefficients(section).into_iter().map(entries).collect()
    }

    fn mismatch(&self, field: Field, n: usize, got: &[f64], wanted: &[f64]) -> Error {
        let gaps = got.iter().zip(wanted).map(|(x, y)| (x - y).abs());
        let (worst, _) = linear::argmax(gaps.enumerate());
        let name = field.coefficient_name(n).replace(['{', '}'], "");
        let part = match (field, n) {
            (Field::Density, 0) => "the logarithm of ",
            _ if got.len() > 1 => "an entry of ",
            _ => "",
        };
        let (got, wanted, place) = (got[worst], wanted[worst], self.place());
        ErrorKind::Mismatch.error(format!(
            "{part}{name} is {got:.9e} by the formulas and {wanted:.9e} by the numerical route, {place}"
        ))
    }

    /// The point and the parameters, in words.
    pub fn place(&self) -> String {
        let values = named_values(self.spec, self.stratum, self.at);
        let values: String = values.map(|(name, value)| format!("{name} = {value:?}, ")).collect();
        format!("at {values}w = {:.4?}", self.offset)
    }
}

/// The part of `offset` that is normal to the stratum.
fn normal_part(evaluator: &Evaluator, at: &[f64], mut offset: Vec<f64>) -> Result<Vec<f64>> {
    let zero = vec![0.0; offset.len()];
    let tangents = evaluator.coefficients(at, &zero)?.frame.along;
    if tangents.len() == offset.len() {
        return Ok(zero);
    }
    // The second pass removes what rounding has left.
    for tangent in tangents.iter().chain(&tangents) {
        let share = linear::dot(tangent, &offset);
        offset.iter_mut().zip(tangent).for_each(|(entry, tangent)| *entry -= share * tangent);
    }
    Ok(offset)
}

fn printed<T: Real>(section: &Section, inputs: &Inputs) -> Result<Table> {
    let mut values = Values::<T>::new(section, inputs)?;
    let entries = |(field, n): (Field, usize)| match values.coefficient(field, n) {
        entries if (field, n) == (Field::Density, 0) => vec![entries[0].call(Function::Log).to_f64()],
        entries => entries.iter().map(T::to_f64).collect(),
    };
    Ok(coefficients(section).into_iter().map(entries).collect())
}

/// The largest difference between entries. It is NaN if any is not finite.
fn gap(x: &[f64], y: &[f64]) -> f64 {
    let differences = linear::difference(x, y);
    let are_finite = differences.iter().all(|difference| difference.is_finite());
    if are_finite { max_norm(&differences) } else { f64::NAN }
}
