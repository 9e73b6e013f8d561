//! The rule on one cell, and its errors.
//!
//! Splitting the cell reduces two of them: truncation, and the mass that may hide between the nodes.
//! Rounding stays, as does the doubt about what lies beyond the horizon.

use super::cell::{Cell, Integral, Problem, State};
use super::marginals::Marginals;
use super::nodes::{Grid, Nodes};
use super::region::Region;
use super::rule::{Rule, Sums};
use super::runtime::field::posterior::Moments;
use super::runtime::lanes::enclosure::Enclosure;
use super::runtime::linear::{argmax, norm};

/// A rough part that the nodes miss is narrower than their spacing, which is this share of a side.
const NODE_SPACING: f64 = 0.1;
/// The error of a sum over many nodes, against the bound on the rounding of one. Empirical.
const AVERAGING: f64 = 0.05;
/// The same for cancellation, whose bound has every operation at its worst, but which need not average out.
const CANCELLATION: f64 = 0.5;
/// A Legendre coefficient is noise below these multiples of the two bounds. Empirical.
const USUAL_NOISE: f64 = 8.0;
const CANCELLED_NOISE: f64 = 2.0;
/// How much the nodes nearest to a singular point magnify a coordinate's rounding, against the side. Empirical.
const CROWDING: f64 = 50.0;
/// The mass beyond the horizon, over that in the last stretch before it, for a tail as slow as u^(−1.05).
pub const BEYOND_HORIZON: f64 = 400.0;

/// Space that one cell after another is integrated in.
#[derive(Default)]
pub struct Scratch {
    grid: Grid,
    marginals: Marginals,
}

/// The rule's results on one region. Masses are in units of the exponential of `moments.log_scale`.
struct Applied<'a> {
    region: &'a Region,
    nodes: &'a Nodes,
    marginals: &'a Marginals,
    moments: Moments,
    squares: Vec<f64>,
    sums: Sums,
    /// ‖z‖ at the centre, and −‖z‖²/2.
    distance: f64,
    log_gaussian: f64,
    baseline: Option<f64>,
}

/// Bounds on the rounding of a sum.
#[derive(Clone, Copy)]
struct SumRounding {
    /// That of any formula.
    usual: f64,
    /// That of a chart or a density that cancels.
    cancelled: f64,
}

impl Problem<'_> {
    /// Applies the rule to a bounded cell. Returns false, and leaves it, if a value is not finite.
    pub fn integrate(&self, cell: &mut Cell, scratch: &mut Scratch) -> bool {
        let State::Bounded(bounds) = cell.state else { return false };
        let applied = self.apply_rule(&cell.region, scratch);
        let (Sums { absolute, volume }, log_scale) = (applied.sums, applied.moments.log_scale);
        if !(absolute + log_scale).is_finite() {
            return false;
        }
        let rounding = applied.rounding(self.inverse_sigma);
        let mut truncation = 0.0;
        let axes = 0..cell.region.sides.len();
        let errors = axes.map(|axis| (axis, applied.truncation(axis, rounding, bounds.peak)));
        let (axis, _) = argmax(errors.inspect(|(_, error)| truncation += error));
        let hidden = applied.hidden_mass(bounds.roughness, cell.log_error);
        let beyond =
            if self.domain.is_at_horizon(&cell.region.sides) { BEYOND_HORIZON * absolute } else { 0.0 };
        let lasting = AVERAGING * rounding.usual + CANCELLATION * rounding.cancelled + beyond;

        cell.log_error = log_scale + (truncation + hidden).ln();
        cell.state = State::Integrated(Box::new(Integral {
            log_mass: applied.moments.log_mass(),
            log_volume: applied.baseline.map_or(f64::NEG_INFINITY, |_| applied.log_gaussian + volume.ln()),
            log_rounding: log_scale + lasting.ln(),
            squares: applied.squares,
            axis: (truncation >= hidden).then_some(axis),
            moments: applied.moments,
        }));
        true
    }

    fn apply_rule<'a>(
        &self,
        region: &'a Region,
        Scratch { grid, marginals }: &'a mut Scratch,
    ) -> Applied<'a> {
        let distance = norm(self.offset(region));
        let log_gaussian = -distance * distance / 2.0;
        let mut moments = Moments::new(self.log_weight + region.exponent + log_gaussian, self.offset(region));
        let nodes = self.tree.nodes(self.set, self.domain, region, grid);
        let baseline = self.log_baseline.map(|log| (log - region.exponent).exp());
        let mut squares = vec![0.0; region.centre.len()];
        let sums = self.set.run(Rule {
            layout: self.domain.rows,
            nodes,
            inverse_sigma: self.inverse_sigma,
            baseline,
            is_outside: self.is_outside,
            moments: &mut moments,
            squares: &mut squares,
            marginals,
        });
        Applied { region, nodes, marginals, moments, squares, sums, distance, log_gaussian, baseline }
    }
}

impl Applied<'_> {
    fn rounding(&self, inverse_sigma: f64) -> SumRounding {
        let Self { region, distance, sums: Sums { absolute, volume }, .. } = *self;
        let with_baseline = absolute + self.baseline.unwrap_or(0.0) * volume;
        let spread = (1.0 + distance) * (norm(&region.centre) * inverse_sigma + distance);
        let usual = with_baseline * (1.0 + region.exponent.abs()) + absolute * (spread + crowding(region));
        let lost = self.nodes.cancellation;
        let in_chart = lost.volume + (1.0 + distance) * lost.position * inverse_sigma;
        SumRounding {
            usual: f64::EPSILON * usual,
            cancelled: with_baseline * lost.density + absolute * in_chart,
        }
    }

    /// The rule's error along one axis. `peak` bounds the exponent, under which the amplitude's own error counts.
    fn truncation(&self, axis: usize, rounding: SumRounding, peak: f64) -> f64 {
        let noise = USUAL_NOISE * rounding.usual + CANCELLED_NOISE * rounding.cancelled;
        let (region, slow) = (self.region, self.nodes.amplitude_errors[axis]);
        // With a baseline taken out, the amplitude says nothing of what is left.
        let counts = slow != 0.0 && region.singular.is_empty() && !self.baseline.is_some_and(|x| x > 0.0);
        self.marginals.truncation(axis, noise, Some(region))
            + if counts { slow * (peak - region.exponent - self.log_gaussian).exp() } else { 0.0 }
    }

    /// What may hide between the nodes, where a share of the integrand is rough. `log_bound` bounds the mass.
    fn hidden_mass(&self, roughness: f64, log_bound: f64) -> f64 {
        if roughness > 0.0 {
            let is_bounded = self.region.singular.is_empty();
            let ceiling =
                if is_bounded { (log_bound - self.moments.log_scale).exp() } else { self.sums.absolute };
            NODE_SPACING * roughness * ceiling
        } else {
            0.0
        }
    }
}

/// How much the rounding of a coordinate is magnified at the nodes nearest to a singular point.
fn crowding(region: &Region) -> f64 {
    let sides = region.singular.iter().map(|&axis| region.sides[axis]);
    sides.map(|side| CROWDING * Enclosure::over(side).smallest() / (side[1] - side[0])).sum()
}
