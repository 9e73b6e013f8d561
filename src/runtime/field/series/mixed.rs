//! The sum of the series of several components, of which some have constraints.

use super::constrained::Series;
use super::runtime::field::cut::Cut;
use super::runtime::field::posterior::Posterior;
use super::runtime::field::request::Target;
use super::runtime::lanes::simd::Instructions;
use super::runtime::linear::norm;

/// For each target, the series of one component with constraints, where it has one.
pub fn of_cut(cut: &Cut, targets: &[Target], set: Instructions, is_forced: bool) -> Vec<Option<Posterior>> {
    match &cut.whole.affine {
        Some(affine) if cut.whole.outline.dimension() > 0 => {
            Series { cut, affine, targets, set }.sums(is_forced)
        }
        _ => vec![None; targets.len()],
    }
}

/// Counts all of a component that has no series as an error in the `sum` of the others.
pub fn leave_out(cut: &Cut, target: &Target, sum: &mut Posterior) {
    let Some(pieces) = &cut.pieces else { return sum.add_errors([f64::INFINITY; 4]) };
    for region in pieces.regions() {
        let nearest = region.image.distances(target.y)[0] / target.sigma;
        let log_mass = cut.log_weight + region.log_mass.min(cut.log_ceiling) - nearest * nearest / 2.0;
        let share = (log_mass - sum.log_mass()).exp();
        sum.add_errors(sum.misplaced(share, nearest + norm(sum.score()) + target.reach, nearest));
    }
}
