//! The fields as a sum of expansions, one about each near point of the support.
//!
//! The nearest leaf of the atlas gives a first point, and its expansion the size of p. Every leaf
//! that could still matter is then either next to a known point, or starts a search of its own.

mod atlas;
mod constrained;
mod descent;
pub mod index;
mod mixed;
mod near;
mod projection;

use super::runtime;

use std::f64::consts::TAU;
use std::sync::OnceLock;

use self::atlas::{Atlas, Leaf};
use self::index::Query;
use self::near::{Block, FACE_MARGIN, NearPoint, Start, faces_in};
use runtime::field::cause::Cause;
use runtime::field::posterior::{Errors, Posterior};
use runtime::field::request::{Method, Target};
use runtime::field::vectors::Aligned;
use runtime::field::ways::{Outcome, Task, Way};
use runtime::linear::{distance, norm};
use runtime::patch::BoxFace;

/// Within this many σ, two near points are the same, and a point is on a seam. Empirical.
const SAME: f64 = 1e-3;
/// Leaves shrink towards a pole. One whose scale is this many σ belongs to another sheet. Empirical.
const POLE_LEAF: f64 = 20.0;

/// The series as a way to evaluate. Its atlas is made on first use.
#[derive(Default)]
pub struct Expansions(OnceLock<Atlas>);

impl Way for Expansions {
    fn method(&self) -> Method {
        Method::Expansion
    }

    fn evaluate(&self, task: Task) -> Vec<Result<Outcome, Cause>> {
        if task.cuts.is_empty() {
            self.sums(task, |is_trusted| is_trusted)
        } else {
            self.with_cuts(task, false)
        }
    }

    fn best_effort(&self, task: Task) -> Option<Vec<Result<Outcome, Cause>>> {
        Some(if task.cuts.is_empty() { self.sums(task, |_| true) } else { self.with_cuts(task, true) })
    }
}

impl Expansions {
    fn sums(&self, task: Task, goes_on: impl Fn(bool) -> bool) -> Vec<Result<Outcome, Cause>> {
        let Task { components, targets, options, .. } = task;
        let atlas = self.0.get_or_init(|| Atlas::new(components));
        let (mut sums, most) = (vec![Err(Cause::Series); targets.len()], atlas.most_targets());
        for (targets, sums) in targets.chunks(most).zip(sums.chunks_mut(most)) {
            Block { components, atlas, targets, set: options.instructions }.evaluate(sums, &goes_on);
        }
        sums
    }

    /// The same where some components have constraints. One that has no series has to be negligible.
    fn with_cuts(&self, task: Task, is_forced: bool) -> Vec<Result<Outcome, Cause>> {
        let Task { components, cuts, targets, options } = task;
        let mut of_cuts: Vec<_> =
            cuts.iter().map(|cut| mixed::of_cut(cut, targets, options.instructions, is_forced)).collect();
        let of_charts = if components.is_empty() {
            vec![Err(Cause::Series); targets.len()]
        } else {
            self.sums(task, |is_trusted| is_trusted)
        };
        let outcome = |(index, of_charts): (usize, Result<Outcome, Cause>)| {
            let (target, mut parts, mut left_out) = (&targets[index], Vec::new(), Vec::new());
            for (cut, all) in cuts.iter().zip(&mut of_cuts) {
                match all[index].take() {
                    Some(fields) => parts.push(fields),
                    None => left_out.push(cut),
                }
            }
            let lacks_charts = of_charts.is_err() && !components.is_empty();
            parts.extend(of_charts.map(|outcome| outcome.posterior));
            let mut posterior =
                if parts.len() > 1 { Posterior::sum(&parts) } else { parts.pop().ok_or(Cause::Series)? };
            left_out.into_iter().for_each(|cut| mixed::leave_out(cut, target, &mut posterior));
            let is_whole = !lacks_charts || self.are_charts_negligible(task, target, &posterior);
            posterior.add_errors(if is_whole { beyond_reach(target) } else { [f64::INFINITY; 4] });
            Ok(Outcome { posterior, clean: None, cause: Cause::Series })
        };
        of_charts.into_iter().enumerate().map(outcome).collect()
    }

    fn are_charts_negligible(&self, task: Task, target: &Target, others: &Posterior) -> bool {
        let query = rivals(target, others.log_mass(), norm(others.score()));
        let atlas = self.0.get_or_init(|| Atlas::new(task.components));
        query.floor.is_finite() && atlas.index.within(task.options.instructions, &[query]).is_empty()
    }
}

/// The errors that what lies beyond the reach may cause.
fn beyond_reach(&Target { reach, neglected, .. }: &Target) -> Errors {
    [1.0, 1.0, reach, reach].map(|x| neglected * x)
}

/// Asks for the leaves that may matter beside a mass that lies `distance` σ from y.
fn rivals<'a>(&Target { y, sigma, reach, .. }: &Target<'a>, log_mass: f64, distance: f64) -> Query<'a> {
    let floor = log_mass - reach * reach / 2.0 - 3.0 * (2.0 * distance + reach).ln();
    Query { y, precision: (0.5 / (sigma * sigma)).clamp(f64::MIN_POSITIVE, f64::MAX), floor }
}

impl<'a> Block<'a> {
    /// Writes the sum for each target. Each step says whether the series can still be trusted to see all
    /// that matters, and `goes_on` decides from that whether the target is taken further.
    fn evaluate(&self, sums: &mut [Result<Outcome, Cause>], goes_on: impl Fn(bool) -> bool) {
        let (Atlas { leaves, index }, [mut store, mut other_store]) = (self.atlas, [Vec::new(), Vec::new()]);
        let space = &mut Aligned::default();
        let nearest = index.nearest(self.set, self.targets.iter().map(|target| target.y));
        let start = |(target, leaf): (usize, usize)| Start { target, leaf: &leaves[leaf] };
        let mut starts: Vec<_> = nearest.into_iter().enumerate().map(start).collect();
        starts.retain(|start| goes_on(self.is_promising(start.target, start.leaf)));
        let mut first = self.search(&starts, &mut store, space);
        self.expand(&mut first, space);
        first.retain(|near| goes_on(near.fields.is_some()));

        let queries: Vec<_> = first.iter().map(|near| self.surroundings(near)).collect();
        let hits = index.within(self.set, &queries);
        let (mut hits, mut trusted) = (&hits[..], vec![false; self.targets.len()]);
        starts.clear();
        for ((near, query), position) in first.iter_mut().zip(&queries).zip(0..) {
            let own;
            (own, hits) = hits.split_at(hits.iter().take_while(|hit| hit.query == position).count());
            let around = own.iter().map(|hit| &leaves[hit.hull as usize]);
            near.spans_pole = self.is_by_smooth_pole(near, around.clone());
            let around = around.filter(|leaf| !(near.spans_pole && leaf.component == near.leaf.component));
            let (is_trusted, before) = (&mut trusted[near.target], starts.len());
            *is_trusted = query.floor.is_finite() && self.are_plain(near, around.clone());
            if goes_on(*is_trusted) {
                *is_trusted &= self.start_searches(near, around, &mut starts);
            }
            if !goes_on(*is_trusted) {
                starts.truncate(before);
            }
        }

        let mut others = self.search(&starts, &mut other_store, space).into_iter().peekable();
        let mut kept = Vec::with_capacity(first.len() + others.len());
        for (near, query) in first.into_iter().zip(&queries) {
            let target = near.target;
            let own = std::iter::from_fn(|| others.next_if(|other| other.target == target));
            if goes_on(trusted[target]) {
                trusted[target] &= self.sift(near, own, query.floor, &mut kept);
            }
        }
        self.expand(&mut kept, space);

        for pieces in kept.chunk_by_mut(|a, b| a.target == b.target) {
            let target = pieces[0].target;
            if goes_on(trusted[target])
                && let Some(mut posterior) = sum(pieces)
            {
                let left_out = beyond_reach(&self.targets[target]);
                posterior.add_errors(if trusted[target] { left_out } else { [f64::INFINITY; 4] });
                sums[target] = Ok(Outcome { posterior, clean: None, cause: Cause::Series });
            }
        }
    }

    /// Whether the nearest leaf leaves hope for a series. This spares a large σ the search. At a vast
    /// one the series overstates the mass so much that no leaf would seem to matter, and none would object.
    fn is_promising(&self, target: usize, leaf: &Leaf) -> bool {
        let sigma = self.targets[target].sigma;
        sigma <= leaf.scale || (sigma <= leaf.density_scale && self.components[leaf.component].is_plain_solid)
    }

    /// Asks for the leaves that may matter beside the first point's expansion, or a guess at its mass.
    fn surroundings(&self, first: &NearPoint) -> Query<'a> {
        let target @ Target { sigma, .. } = &self.targets[first.target];
        let log_mass = match &first.fields {
            Some(fields) => fields.log_mass(),
            None => {
                let spread = first.leaf.sides.len() as f64 * (TAU.sqrt() * sigma).ln();
                first.leaf.log_mass.min(0.0) + spread - first.distance * first.distance / 2.0
            }
        };
        rivals(target, log_mass, first.distance)
    }

    /// Whether the leaves around the first point are plain on the scale of σ, and of their distance.
    fn are_plain(&self, first: &NearPoint, mut leaves: impl Iterator<Item = &'a Leaf>) -> bool {
        let sigma = self.targets[first.target].sigma;
        self.is_promising(first.target, first.leaf)
            && leaves.all(|leaf| sigma <= leaf.scale && first.distance * sigma <= leaf.convex_range)
    }

    /// Starts a search from each leaf that is not next to the first point. Returns whether that point's
    /// expansion has the faces of the others.
    fn start_searches(
        &self,
        first: &NearPoint,
        leaves: impl Iterator<Item = &'a Leaf>,
        starts: &mut Vec<Start<'a>>,
    ) -> bool {
        let mut has_faces = true;
        for leaf in leaves {
            if leaf.component == first.leaf.component && self.is_next_to(first, leaf) {
                has_faces &= self.has_faces_of(first, leaf);
            } else if leaf.scale > 0.0 {
                starts.push(Start { target: first.target, leaf });
            }
        }
        has_faces
    }

    /// Whether these leaves crowd round a pole inside a solid, whose density owes nothing to the chart.
    /// The series at any point of it is then that of the density alone.
    fn is_by_smooth_pole(&self, near: &NearPoint, leaves: impl Iterator<Item = &'a Leaf> + Clone) -> bool {
        let mut leaves = leaves.filter(|leaf| leaf.component == near.leaf.component);
        let sigma = self.targets[near.target].sigma;
        let is_harmless =
            |leaf: &Leaf| sigma <= leaf.density_scale && leaf.scale < POLE_LEAF * sigma && !leaf.is_at_edge;
        self.components[near.leaf.component].is_plain_solid
            && near.faces == 0
            && near.distance < SAME
            && leaves.clone().any(|leaf| leaf.scale < sigma)
            && leaves.all(is_harmless)
    }

    /// Whether a leaf is so close in the chart that it is on the same sheet, and has no near point of its own.
    fn is_next_to(&self, near: &NearPoint, leaf: &Leaf) -> bool {
        let Target { sigma, reach, .. } = self.targets[near.target];
        leaf.sides.iter().zip(near.coordinates()).zip(near.heights()).all(|((&[lower, upper], u), height)| {
            let outside = f64::max(lower - u, u - upper);
            outside <= 0.5 * (upper - lower) || outside * height <= FACE_MARGIN * reach * sigma
        })
    }

    /// Whether each boundary that a leaf touches is in the expansion, or is out of its reach.
    fn has_faces_of(&self, near: &NearPoint, leaf: &Leaf) -> bool {
        let (missing, reach) = (leaf.faces & !near.faces, self.targets[near.target].reach);
        let is_far = |face: BoxFace| self.gap(near, face, leaf.heights[face.coordinate]) >= reach;
        missing == 0 || faces_in(missing, leaf.sides.len()).all(is_far)
    }

    /// The seams that a point is on or beyond, with their partners and its distance inside each.
    fn seams_at(&self, near: &NearPoint) -> impl Iterator<Item = (BoxFace, BoxFace, f64)> {
        let seams = self.components[near.leaf.component].seams.iter();
        seams
            .map(|&[face, partner]| (face, partner, self.gap(near, face, near.heights()[face.coordinate])))
            .filter(|&(.., gap)| gap < 2.0 * SAME)
    }

    /// Whether two searches found one point of the support, and not two sheets that cross there.
    fn is_same(&self, a: &NearPoint, b: &NearPoint) -> bool {
        let sigma = self.targets[a.target].sigma;
        let mut steps = a.coordinates().iter().zip(b.coordinates()).zip(a.heights());
        coincide(a, b)
            && (steps.all(|((a, b), height)| (a - b).abs() * height < SAME * sigma)
                || self.seams_at(a).any(|(_, partner, _)| self.seams_at(b).any(|(face, ..)| face == partner)))
    }

    /// Appends each distinct near point of one target to `kept`. Returns whether all is accounted for.
    fn sift<'n>(
        &self,
        first: NearPoint<'n>,
        others: impl Iterator<Item = NearPoint<'n>>,
        floor: f64,
        kept: &mut Vec<NearPoint<'n>>,
    ) -> bool {
        let (start, mut trusted, mut strays) = (kept.len(), true, Vec::new());
        for (index, near) in std::iter::once(first).chain(others).enumerate() {
            let ceiling = near.leaf.log_mass - near.distance * near.distance / 2.0;
            trusted &= !near.distance.is_nan();
            if near.distance.is_nan() || (index > 0 && ceiling < floor) {
                continue;
            }
            // The search continued past a seam, and another has to find this point inside the domain.
            if !near.spans_pole && self.seams_at(&near).any(|(.., gap)| gap < -SAME) {
                strays.push(near);
                continue;
            }
            trusted &= index == 0 || self.has_faces_of(&near, near.leaf);
            if !kept[start..].iter().any(|known| self.is_same(known, &near)) {
                kept.push(near);
            }
        }
        trusted && strays.iter().all(|stray| kept[start..].iter().any(|known| coincide(known, stray)))
    }
}

/// Whether two near points are at one place on one component.
fn coincide(a: &NearPoint, b: &NearPoint) -> bool {
    a.leaf.component == b.leaf.component && distance(a.offset(), b.offset()) < SAME
}

/// The expansions about one target's near points, together, if each has one.
fn sum(pieces: &mut [NearPoint]) -> Option<Posterior> {
    if let [only] = pieces {
        return only.fields.take();
    }
    let all: Option<Vec<_>> = pieces.iter_mut().map(|near| near.fields.take()).collect();
    Some(Posterior::sum(&all?))
}
