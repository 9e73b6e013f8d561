//! The printed steps of a stratum that constraints cut out, against points that Newton's method finds on it.

use super::compare::Trial;
use super::steps::{SIGMA, agree, slope};
use crate::Result;
use crate::algebra::term::{Real, Wide};
use crate::formula::Section;
use crate::formula::chart::{Local, orthogonal_part};
use crate::formula::values::Values;

/// What is printed and what is true, at the point X(σζ).
struct Side {
    /// The phase, less Ψ.
    excess: Wide,
    log_density: Wide,
    /// ⟨n, ζ⟩, for the face that the point is on.
    depth: Wide,
}

pub fn compare(trial: &Trial, section: &Section) -> Result<()> {
    let (local, faces) = (Local::new(trial.spec, trial.stratum), trial.stratum.faces.len());
    let mut values = Values::<Wide>::new(section, &trial.inputs)?;
    let u = local.point::<Wide>(trial.at);
    let (origin, tangents) = (local.place(&u).x, local.support_tangents(&u));
    let scalar =
        |values: &mut Values<Wide>, name: &str| values.named(name).map_or(f64::NAN, |x| x[0].to_f64());

    // One curve runs in the support, and one in each face.
    for face in [None].into_iter().chain((0..faces).map(Some)) {
        let suffix = face.filter(|_| faces > 1).map_or(String::new(), |face| format!("_{{{}}}", face + 1));
        let mut sides = Vec::new();
        for sigma in [SIGMA, -SIGMA].map(Wide::from_f64) {
            let place = local.place(&local.moved(&u, &sigma, face));
            let velocity: Vec<Wide> =
                place.x.iter().zip(&origin).map(|(x, y)| x.minus(y).over(&sigma)).collect();
            let rise = orthogonal_part(velocity.clone(), &tangents);
            let zeta: Vec<Wide> = velocity.iter().zip(&rise).map(|(v, rise)| v.minus(rise)).collect();
            let normal = values.named(&format!("n{suffix}")).unwrap_or_default();
            let depth = Wide::dot(&normal, &zeta);
            values.set_named("ζ", zeta);
            let gap: Vec<Wide> =
                velocity.iter().zip(&trial.offset).map(|(v, &w)| v.minus(&Wide::from_f64(w))).collect();
            let psi = values.named("Ψ").map_or(Wide::from_f64(f64::NAN), |x| x[0].clone());
            let phase = Wide::dot(&gap, &gap).scaled(0.5);
            agree(trial, "Ψ", psi.to_f64(), phase.to_f64(), 1.0)?;
            sides.push(Side {
                excess: phase.minus(&psi),
                log_density: place.log_amplitude.minus(&place.log_volume),
                depth,
            });
        }
        let (after, before) = (&sides[0], &sides[1]);
        let mut ratio = |above: &str, below: &str| match (values.named(above), values.named(below)) {
            (Some(above), Some(below)) => above[0].over(&below[0]).to_f64(),
            _ => f64::NAN,
        };
        // The coefficients have shown that ρ is right.
        let (volume, rate) = (ratio("A_{0}", "ρ"), ratio("A_{1}", "A_{0}"));
        let unit = trial.bending() + rate.abs() + SIGMA;
        agree(trial, "A_0", volume, 1.0, 0.0)?;
        agree(trial, "A_1", rate, slope(&after.log_density, &before.log_density), unit)?;
        agree(trial, "Λ", scalar(&mut values, "Λ"), 2.0 * slope(&after.excess, &before.excess), unit)?;
        if face.is_some() {
            agree(
                trial,
                "Θ",
                scalar(&mut values, &format!("Θ{suffix}")),
                slope(&after.depth, &before.depth),
                unit,
            )?;
        }
    }
    Ok(())
}
