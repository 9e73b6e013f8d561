//! What a reader should know about a support beyond its strata: conditions, caveats and angles.

use itertools::Itertools;
use nalgebra::DMatrix;

use super::domain::{ClassifiedDomain, Locus, found_place, quote, rounded};
use super::{Contact, Strata, Stratum};
use crate::geometry::nodes::Hazard;
use crate::geometry::strata::{MAX_STRATA, Omitted};
use crate::runtime::linear;
use crate::runtime::patch::defect::{lost_rank, narrowness};
use crate::runtime::patch::topology::{FaceKind, Gluing};
use crate::runtime::patch::{BoxFace, Patch, probe, region, search};

/// The share by which a parameter is moved to see whether a proof rests on its value. It is no round number.
const NUDGE: f64 = 1.37e-3;
/// Opposite faces are reported within the first share of the distance across their range, and touch within the second.
const NEARLY_CLOSED: f64 = 0.02;
const CLOSED: f64 = 1e-12;

/// A budget: the places that are looked at for caveats where there are too many.
const FEW: usize = 4;

/// A parameter whose present value a seam or a collapsed face depends on.
#[derive(Clone, Debug)]
pub struct Condition {
    /// Its position in the spec.
    pub parameter: usize,
    /// A sentence in plain text, which holds users' names and so must be escaped.
    pub text: String,
}

/// Two opposite faces that meet or nearly meet, and yet are no seam.
#[derive(Clone, Debug, serde::Serialize)]
pub struct NearSeam {
    pub faces: [String; 2],
    /// The distance between their centres. Negative if they overlap, and 0 if they touch.
    pub gap: f64,
}

impl Strata<'_> {
    /// The parameters that cannot move without changing what the faces are.
    pub fn conditions(&self) -> Vec<Condition> {
        let mut conditions = Vec::new();
        for (component, domain) in self.domains().enumerate() {
            let faces = self.faces(component);
            for (parameter, declared) in
                self.spec.parameters.iter().enumerate().filter(|_| !faces.assumptions.is_empty())
            {
                let mut moved = self.spec.parameter_values();
                moved[parameter] += NUDGE * if declared.value == 0.0 { 1.0 } else { declared.value };
                let Some(face) = faces.unproved_at(&moved) else { continue };
                let (claim, value) =
                    (self.claim(component, face), self.spec.text(domain.patch.component, &declared.default));
                let text = format!("{claim} for {} = {value}, but not for values near it", declared.name);
                conditions.push(Condition { parameter, text });
            }
        }
        conditions
    }

    /// What has been proved of a face that is no boundary, as in "t_min is a seam".
    pub fn claim(&self, component: usize, face: BoxFace) -> String {
        let is_seam = matches!(self.topology(component).kind(face), FaceKind::Seam(_));
        format!("{} is {}", self.face_name(component, face), if is_seam { "a seam" } else { "collapsed" })
    }

    /// Where the formulas do not hold, as sentences in plain text that must be escaped.
    pub fn caveats(&self) -> Vec<String> {
        let irregular =
            |domain: ClassifiedDomain| [domain.irregular_faces(), domain.irregular_places()].concat();
        let mut caveats: Vec<String> = self.boxes().flat_map(irregular).collect();
        // A fault on a face is a fault at all its corners too, so only the largest place is named.
        let mut omitted: Vec<Omitted> = Vec::new();
        // Where constraints give too many strata to list, a search on each would be long.
        let count = if self.boxes().count() < self.spec.components.len() && self.are_too_many() {
            FEW
        } else {
            MAX_STRATA
        };
        for place in self.places().take(count).filter_map(Result::err) {
            let covers = |larger: &Omitted| {
                let is_smaller =
                    larger.faces.len() < place.faces.len() && larger.component == place.component;
                is_smaller
                    && larger.reason == place.reason
                    && larger.faces.iter().all(|face| place.faces.contains(face))
            };
            if !omitted.iter().any(covers) {
                omitted.push(place);
            }
        }
        caveats.extend(
            omitted.iter().map(|Omitted { name, reason, .. }| format!("no expansion on {name}: {reason}")),
        );
        for Contact { between: [first, second], x } in self.contacts() {
            let x = x.iter().map(|&x| rounded(x)).join(", ");
            let second = if first == second { "itself" } else { second };
            caveats.push(format!(
                "{first} meets {second}, as at x = ({x}): each formula describes only its own sheet there"
            ));
        }
        caveats
    }

    pub fn near_seams(&self) -> Vec<NearSeam> {
        let ranges = self.boxes().flat_map(|domain| (0..domain.patch.dimension()).map(move |j| (domain, j)));
        ranges.filter_map(|(domain, j)| domain.near_seam(j)).collect()
    }

    /// The least and the greatest interior angle, in degrees, along a stratum where two faces meet.
    pub fn angle(&self, stratum: &Stratum) -> Option<[f64; 2]> {
        let domain = self.domain(stratum.component);
        let component = domain.patch.component;
        let equalities = component.faces.len()..component.constraints().count();
        let held = Some(&stratum.faces)
            .filter(|faces| faces.len() == 2)?
            .iter()
            .copied()
            .chain(equalities)
            .collect_vec();
        let angle_at = |k| {
            let u = region::around(&stratum.sample(&domain.patch, k));
            let gradients = held.iter().flat_map(|&index| domain.bounded.slacks().gradient(index, &u));
            let gradients = DMatrix::from_iterator(u.len(), held.len(), gradients.map(region::middle));
            let mut raised = gradients.clone();
            if component.has_chart {
                let tangents = region::tangents(domain.bounded, &u);
                let metric =
                    DMatrix::from_fn(u.len(), u.len(), |i, j| linear::dot(&tangents[i], &tangents[j]));
                raised = metric.cholesky()?.solve(&gradients);
            }
            // These are the products of the edges, each of which leaves one face alone.
            let edges = (gradients.transpose() * raised).cholesky()?.inverse();
            Some((edges[(0, 1)] / (edges[(0, 0)] * edges[(1, 1)]).sqrt()).acos().to_degrees())
        };
        (0..16).filter_map(angle_at).map(|angle| [angle; 2]).reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])
    }
}

impl ClassifiedDomain<'_> {
    fn irregular_faces(self) -> Vec<String> {
        let kinds =
            [(FaceKind::Collapsed, "the chart collapses"), (FaceKind::Singular, "the chart is singular")];
        let describe = |(wanted, cause)| {
            let faces = self.topology.iter().filter(|&(_, kind)| kind == wanted);
            let names: Vec<String> = faces.map(|(face, _)| self.name(&[face])).collect();
            (!names.is_empty()).then(|| format!("no expansion on {}: {cause} there", names.join(" or ")))
        };
        let on_seam = |(face, gluing): (BoxFace, Gluing)| {
            let u = (face.side <= gluing.partner).then(|| region::point_on(self.bounded, face, 0))?;
            let reason = self.obstacle(&Locus::at(&self.patch, Vec::new(), Vec::new(), u))?;
            Some(format!("no expansion on the seam {}: {reason}", self.name(&[face])))
        };
        kinds.into_iter().filter_map(describe).chain(self.topology.seams().filter_map(on_seam)).collect()
    }

    /// The kinks, poles, pinches and losses of rank that a search finds inside the domain.
    fn irregular_places(self) -> Vec<String> {
        /// The operations that are searched, since each search costs thousands of evaluations.
        const SEARCHED: usize = 24;
        let patch = &self.patch;
        let within = if patch.spec.mixture { format!(" in {}", patch.component.name) } else { String::new() };
        let point = |at: &[f64]| probe::point(patch, |j| at[j]);
        let describe = |cause: &str, at: Vec<f64>| {
            format!("no expansion where {cause}, as at {}{within}", found_place(*patch, &point(&at)))
        };
        let kink = |hazard: &Hazard| {
            let margin = self.bounded.margin_of(hazard);
            let size = |at: &[f64]| region::middle(margin.on(&region::around(&point(at)))[0]).abs();
            let at = search::zero(patch.dimension(), &size)?;
            Some(describe(&format!("{} is not smooth", quote(self.patch.spec, &hazard.span)), at))
        };
        let widths = probe::usual_widths(patch);
        let pinch = search::zero(patch.dimension(), &|at| narrowness(patch, &point(at), &widths).abs());
        let pinch = pinch.map(|at| describe("a range closes up", at));
        let rank = lost_rank(self.bounded).map(|at| describe("the chart loses rank", at));
        let kinks = self.bounded.hazards.iter().take(SEARCHED).filter_map(kink);
        kinks.chain(pinch).chain(rank).unique().collect()
    }

    fn near_seam(self, coordinate: usize) -> Option<NearSeam> {
        if self.topology.faces[coordinate] != [FaceKind::Boundary; 2] {
            return None;
        }
        let at = |fraction| probe::central_image(&self.patch, coordinate, fraction).0;
        let (start, end) = (at(0.0), at(1.0));
        let (extent, gap) = (linear::distance(&start, &at(0.45)), linear::distance(&start, &end));
        let onward =
            linear::dot(&linear::difference(&end, &at(1.0 - 1e-4)), &linear::difference(&start, &end));
        let touches = gap <= CLOSED * extent + probe::rounding(&start);
        (gap < NEARLY_CLOSED * extent).then(|| NearSeam {
            faces: BoxFace::both(coordinate).map(|face| self.name(&[face])),
            gap: if touches { 0.0 } else { gap.copysign(onward) },
        })
    }
}
