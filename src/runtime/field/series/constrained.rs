//! The series of a component that constraints cut out of an affine chart.
//!
//! It is trusted by one enclosure, on a box that holds a ball round y. There the other faces must be clear, the
//! gradients of the near constraints must turn so little that there is one sheet, and the density must be
//! smooth. The mass outside the ball is bounded, and counts as error.

use std::f64::consts::TAU;

use super::atlas::{NEGLIGIBLE, TILT, is_smooth};
use super::near::{ASIDE, ASIDE_STEP, Doubts, with_larger_errors};
use super::projection::{Normals, Projection, as_rows, project};
use super::runtime::field::cut::{Affine, Cut};
use super::runtime::field::domain::{Span, USUAL_ROUNDING, middle};
use super::runtime::field::posterior::Posterior;
use super::runtime::field::request::Target;
use super::runtime::field::support::SeriesRows;
use super::runtime::lanes::enclosure::Enclosure;
use super::runtime::lanes::simd::Instructions;
use super::runtime::linear::{difference, dot, log_sum, norm};

/// How far the gradients may turn on the box, against their independence. Below 1 the slacks are coordinates
/// there, so that the support has one sheet.
const TURNING: f64 = 0.8;
/// For speed: if the reach is more than this share of the diameter, the turning is looked at before any search.
const DOUBTFUL_REACH: f64 = 0.05;
/// Where the mass has no bound, it is bounded in shells round the ball, as far as this.
const HORIZON: f64 = 1e30;

/// The series of one component at a block of targets.
pub struct Series<'a> {
    pub cut: &'a Cut,
    pub affine: &'a Affine,
    pub targets: &'a [Target<'a>],
    pub set: Instructions,
}

/// A nearest point at which the series is to be summed.
struct Site {
    target: usize,
    faces: Vec<usize>,
    /// The inputs of the program: at the point, and a little aside.
    inputs: [Vec<f64>; 2],
    /// `None` if the series may overlook something.
    trust: Option<Trust>,
}

struct Trust {
    doubts: Doubts,
    /// The least ‖z‖ outside the ball, and the logarithm of a bound on the integral there.
    radius: f64,
    log_outside: f64,
}

/// The constraints that a ball may meet.
struct Near {
    faces: Vec<usize>,
    /// Whether they are smooth and leave one sheet.
    are_plain: bool,
    /// How far rounding may move them.
    shift: f64,
}

impl Series<'_> {
    /// For each target, the fields of this component alone. Unless `is_forced`, only those that are trusted.
    pub fn sums(&self, is_forced: bool) -> Vec<Option<Posterior>> {
        let (whole, mut searches) = (&self.cut.whole, Vec::new());
        for (index, target) in self.targets.iter().enumerate() {
            let (foot, reach) = (self.affine.foot(target.y), target.reach * target.sigma);
            if is_forced
                || reach < DOUBTFUL_REACH * target.diameter
                || self.near(&foot, reach, None).are_plain
            {
                searches.push(Projection::new(index, foot, whole.outline));
            }
        }
        let mut sites = self.sites(&project(whole, self.affine, self.set, self.targets, searches));
        sites.retain(|site| {
            site.faces.len() <= whole.outline.dimension() && (is_forced || site.trust.is_some())
        });
        sites.sort_by(|a, b| a.faces.cmp(&b.faces));
        let mut sums = vec![None; self.targets.len()];
        for group in sites.chunk_by(|a, b| a.faces == b.faces) {
            self.expand_alike(group, &mut sums);
        }
        sums
    }

    fn padded(&self, count: usize) -> usize {
        count.next_multiple_of(self.cut.whole.domain.support.columns(self.set))
    }

    /// The box of coordinates that holds a ball.
    fn around(&self, centre: &[f64], radius: f64) -> Vec<Span> {
        let side =
            |(axis, u): (usize, &f64)| [-1.0, 1.0].map(|sign| u + sign * radius * self.affine.spread(axis));
        centre.iter().enumerate().map(side).collect()
    }

    /// The constraints that may be active in a ball. The slacks' rows `at_centre` sharpen that.
    fn near(&self, centre: &[f64], radius: f64, at_centre: Option<&[f64]>) -> Near {
        let outline = self.cut.whole.outline;
        let sides = self.around(centre, radius).into_iter().enumerate();
        let u: Vec<_> = sides.map(|(axis, side)| Enclosure::variable(axis, side)).collect();
        let mut rows = vec![Enclosure::default(); outline.total()];
        self.cut.whole.constraints().enclose_slacks(&u, &mut rows);
        let entries = |constraint: usize, part: fn(&Enclosure) -> f64| -> Vec<f64> {
            rows[outline.gradient(constraint)].iter().map(part).collect()
        };
        let is_clear = |face: usize| {
            let slack = rows[outline.slack(face)];
            let fall = || radius * self.affine.steepness(&entries(face, |x| x.largest())) + slack.rounding;
            slack.lower > 0.0 || at_centre.is_some_and(|at| !slack.jumps && at[outline.slack(face)] > fall())
        };
        let faces: Vec<_> = outline.faces().filter(|&face| !is_clear(face)).collect();
        let mut near = Near { are_plain: faces.len() <= outline.dimension(), faces, shift: 0.0 };
        if !near.are_plain {
            return near;
        }
        let held: Vec<_> = near.faces.iter().copied().chain(outline.held()).collect();
        let middles: Vec<_> = held.iter().map(|&own| entries(own, |x| middle([x.lower, x.upper]))).collect();
        let normals = Normals::new(self.affine, &middles.iter().map(Vec::as_slice).collect::<Vec<_>>());
        let mut turning = 0.0;
        for (position, &own) in held.iter().enumerate() {
            let (slack, dual) = (rows[outline.slack(own)], normals.dual_length(position));
            turning += dual * self.affine.steepness(&entries(own, |x| x.width() / 2.0));
            let rough = slack.rough / radius + self.affine.steepness(&entries(own, |x| x.rough));
            near.are_plain &= !slack.jumps && dual * rough <= NEGLIGIBLE;
            near.shift += dual * slack.rounding;
        }
        near.are_plain &= turning <= TURNING;
        near
    }

    fn sites(&self, found: &[Projection]) -> Vec<Site> {
        if found.is_empty() {
            return Vec::new();
        }
        let (domain, count) = (&self.cut.whole.domain, self.padded(found.len()));
        let inputs = as_rows(&found.iter().map(|point| &point.u[..]).collect::<Vec<_>>(), count);
        let mut rows = vec![0.0; domain.rows.total() * count];
        domain.support.chart(self.set, count, &inputs, &mut rows);
        let site = |(column, point)| {
            let row = |row: usize| rows[row * count + column];
            let x: Vec<_> = domain.rows.position().map(row).collect();
            self.site(point, &x, row(domain.rows.factor()), row(domain.rows.exponent()))
        };
        found.iter().enumerate().map(site).collect()
    }

    /// `x` is the `point` in space, at which the density has this `factor` and `exponent`.
    fn site(&self, point: &Projection, x: &[f64], factor: f64, exponent: f64) -> Site {
        let (Target { y, sigma, reach, diameter, .. }, whole) = (self.targets[point.target], &self.cut.whole);
        let offset: Vec<_> = y.iter().zip(x).map(|(y, x)| (y - x) / sigma).collect();
        let distance = self.affine.length(&difference(&point.foot, &point.u)) / sigma;
        // The ball is as large as a guess at the integral asks for. The true one then decides the error.
        let m = whole.outline.dimension() as f64;
        let log_guess = factor.ln() + exponent + m * (TAU.sqrt() * sigma).ln();
        let log_rivals = match self.cut.log_ceiling - log_guess {
            gap if gap < reach * reach => gap.max(0.0),
            _ => m * (2.0 * (reach + distance)).ln(),
        };
        let log_leverage = 4.0 * (2.0 * distance + reach).ln();
        let radius = (distance * distance + reach * reach + 2.0 * (log_rivals + log_leverage)).sqrt();

        let Near { faces, are_plain, shift } = self.near(&point.foot, radius * sigma, Some(&point.at_foot));
        let image = whole.domain.image(self.around(&point.foot, radius * sigma));
        let slopes: Vec<_> = (0..point.u.len()).map(|axis| image.slope(axis).largest()).collect();
        let is_trusted = are_plain && is_smooth(&image) && sigma * self.affine.steepness(&slopes) <= TILT;
        let trust = is_trusted.then(|| {
            let rounding = whole.domain.rounding(&image);
            let shift = rounding.position + (shift - USUAL_ROUNDING * diameter.max(norm(y))).max(0.0);
            // What y is away from the whole chart adds to every distance.
            let aloft = (dot(&offset, &offset) - distance * distance).max(0.0);
            Trust {
                doubts: Doubts { share: rounding.share(factor), shift, smooth_range: radius * sigma },
                radius: (radius * radius + aloft).sqrt(),
                log_outside: self.log_outside(&point.foot, radius, sigma) - aloft / 2.0,
            }
        });
        let inputs =
            [point.u.clone(), self.aside(point, &faces, sigma)].map(|u| [&u[..], &offset, &[sigma]].concat());
        Site { target: point.target, faces, inputs, trust }
    }

    /// The logarithm of a bound on the integral of the Gaussian about `foot`, beyond so many σ from it.
    fn log_outside(&self, foot: &[f64], radius: f64, sigma: f64) -> f64 {
        let by_ceiling = self.cut.log_ceiling - radius * radius / 2.0;
        let is_loose = !self.cut.is_bounded() || by_ceiling == f64::INFINITY;
        let Some(sheets) = self.cut.whole.sheets().filter(|_| is_loose) else { return by_ceiling };
        let (mut by_shells, mut inner, mut growth) = (f64::NEG_INFINITY, radius, 1.5);
        while inner * sigma < HORIZON {
            let log_mass =
                self.cut.whole.log_mass_ceiling(&self.around(foot, growth * inner * sigma), sheets);
            by_shells = log_sum(by_shells, log_mass.min(self.cut.log_ceiling) - inner * inner / 2.0);
            (inner, growth) = (growth * inner, growth * growth);
        }
        by_ceiling.min(by_shells)
    }

    /// A point about two σ along the stratum from `point`, and as far inside each of the `faces`.
    fn aside(&self, point: &Projection, faces: &[usize], sigma: f64) -> Vec<f64> {
        let (outline, n) = (self.cut.whole.outline, point.u.len());
        let held = faces.iter().copied().chain(outline.held());
        let gradients: Vec<_> = held.map(|own| &point.slacks[outline.gradient(own)]).collect();
        // The signs alternate, so that the step is not across a face that is symmetric in the coordinates.
        let length = |axis: usize| (ASIDE + ASIDE_STEP * (axis % 4) as f64) * [1.0, -1.0][axis % 2];
        let mut step: Vec<_> = (0..n).map(|axis| length(axis) * sigma * self.affine.spread(axis)).collect();
        let change = |(position, gradient): (usize, &&[f64])| {
            let inward = if position < faces.len() { ASIDE * sigma } else { 0.0 };
            inward * dot(gradient, &self.affine.raised(gradient)).sqrt() - dot(gradient, &step)
        };
        let changes: Vec<_> = gradients.iter().enumerate().map(change).collect();
        Normals::new(self.affine, &gradients).step(&mut step, &changes);
        point.u.iter().zip(step).map(|(u, step)| u + step).collect()
    }

    /// Sums the series at sites that share their faces.
    fn expand_alike(&self, group: &[Site], sums: &mut [Option<Posterior>]) {
        let (layout, count) =
            (SeriesRows { ambient: self.affine.origin.len() }, self.padded(2 * group.len()));
        let columns: Vec<_> = group.iter().flat_map(|site| &site.inputs).map(Vec::as_slice).collect();
        let (inputs, mut outputs) = (as_rows(&columns, count), vec![0.0; layout.total() * count]);
        if !self.cut.whole.constraints().expand_near(self.set, &group[0].faces, count, &inputs, &mut outputs)
        {
            return;
        }
        for (site, column) in group.iter().zip((0..).step_by(2)) {
            let mut fields = with_larger_errors(layout, &outputs[column..], count);
            match &site.trust {
                Some(Trust { doubts, radius, log_outside }) => {
                    doubts.add_to(&mut fields, &self.targets[site.target]);
                    let share = (log_outside - fields.log_mass()).exp();
                    fields.add_errors(fields.misplaced(share, radius + norm(fields.score()), *radius));
                }
                None => fields.add_errors([f64::INFINITY; 4]),
            }
            fields.values[0] += self.cut.log_weight;
            sums[site.target] = Some(fields).filter(|fields| fields.log_mass().is_finite());
        }
    }
}
