//! The printed steps against the chart itself, by central differences in σ with hundreds of bits.

use super::compare::{MASS_TOLERANCE, RESIDUE, Trial};
use crate::algebra::term::{Real, Symbol, Wide};
use crate::formula::chart::{Local, Place};
use crate::formula::values::Values;
use crate::formula::{Role, Section, Topic};
use crate::runtime::patch::probe;
use crate::spec::Function;
use crate::{ErrorKind, Result};

/// The step. Its square is negligible beside a double's rounding, and far above that of [`Wide`].
pub const SIGMA: f64 = 1e-40;

/// What is printed and what is true, at the point X(σζ).
struct Comparison {
    /// The phase, less Ψ.
    excess: Wide,
    lambda: f64,
    log_amplitude: Wide,
    /// A₁/A₀.
    rate: f64,
}

/// Refuses a step that is off by more than rounding. `unit` is its natural size.
pub fn agree(trial: &Trial, name: &str, got: f64, wanted: f64, unit: f64) -> Result<()> {
    if (got - wanted).abs() <= MASS_TOLERANCE * wanted.abs() + RESIDUE * unit {
        return Ok(());
    }
    let place = trial.place();
    Err(ErrorKind::Mismatch
        .error(format!("the step {name} gives {got:.9e} where the chart gives {wanted:.9e}, {place}")))
}

/// The central difference in σ.
pub fn slope(after: &Wide, before: &Wide) -> f64 {
    after.minus(before).to_f64() / (2.0 * SIGMA)
}

pub fn compare(trial: &Trial, section: &Section) -> Result<()> {
    let local = Local::new(trial.spec, trial.stratum);
    let mut values = Values::<Wide>::new(section, &trial.inputs)?;
    let is_local = |&symbol: &Symbol| {
        (section.glossary[symbol].topic, section.glossary[symbol].role) == (Topic::Step, Role::Bound)
    };
    let zeta: Vec<Symbol> = section.glossary.symbols().filter(is_local).collect();
    let u = local.point::<Wide>(trial.at);
    let (origin, lengths) = (local.place(&u), local.tangent_lengths(trial.at));
    let agree = |name: &str, got: f64, wanted: f64, unit: f64| agree(trial, name, got, wanted, unit);

    let mut sides = Vec::new();
    for sigma in [SIGMA, -SIGMA].map(Wide::from_f64) {
        // The direction is generic, and about 1 long in R^d.
        let step = |i: usize| u[i].plus(&sigma.scaled(probe::generic(1, i) / lengths[i]));
        let Place { x, coordinates, log_amplitude, .. } =
            local.place(&(0..u.len()).map(step).collect::<Vec<_>>());
        let rates = |moved: &[Wide], start: &[Wide]| -> Vec<Wide> {
            moved.iter().zip(start).map(|(moved, start)| moved.minus(start).over(&sigma)).collect()
        };
        let (velocity, coordinates) = (rates(&x, &origin.x), rates(&coordinates, &origin.coordinates));
        zeta.iter().zip(&coordinates).for_each(|(&symbol, value)| values.set(symbol, value.clone()));

        if let Some((frame, matrix)) = values.named("F").zip(values.named("𝖫")) {
            for (vector, row) in frame.chunks(x.len()).zip(matrix.chunks(u.len())) {
                let (got, wanted) = (Wide::dot(row, &coordinates), Wide::dot(vector, &velocity));
                agree("L", got.to_f64(), wanted.to_f64(), 1.0)?;
            }
        }
        let mut scalar =
            |name| values.named(name).map_or(Wide::from_f64(f64::NAN), |entries| entries[0].clone());
        let gap: Vec<Wide> =
            velocity.iter().zip(&trial.offset).map(|(v, &w)| v.minus(&Wide::from_f64(w))).collect();
        let (phase, psi) = (Wide::dot(&gap, &gap).scaled(0.5), scalar("Ψ"));
        agree("Ψ", psi.to_f64(), phase.to_f64(), 1.0)?;
        // The coefficients have shown that ρ is right.
        let volume = scalar("A_{0}").over(&scalar("ρ")).call(Function::Log);
        agree("A_0", volume.minus(&origin.log_volume).to_f64().exp(), 1.0, 0.0)?;
        let (lambda, rate) = (scalar("Λ").to_f64(), scalar("A_{1}").over(&scalar("A_{0}")).to_f64());
        sides.push(Comparison { excess: phase.minus(&psi), lambda, log_amplitude, rate });
    }
    let (after, before) = (&sides[0], &sides[1]);
    let unit = trial.bending() + after.rate.abs() + SIGMA;
    agree("Λ", after.lambda, 2.0 * slope(&after.excess, &before.excess), unit)?;
    agree("A_1", after.rate, slope(&after.log_amplitude, &before.log_amplitude), unit)
}
