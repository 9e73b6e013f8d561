//! Places where two sheets of the support, or two components, share a point.

use rayon::prelude::*;

use super::Strata;
use super::domain::{ClassifiedDomain, found_place};
use super::isolation::{Meeting, foreign_sheet, second_sheet};
use crate::runtime::lanes::enclosure::Enclosure;
use crate::runtime::linear;
use crate::runtime::patch::sheets::Sheets;
use crate::runtime::patch::topology::{FaceKind, depth};
use crate::runtime::patch::{BoxFace, Patch, probe, search};

/// Two parts of the support that touch or cross.
#[derive(Clone, Debug, serde::Serialize)]
pub struct Contact {
    /// Their names, as those of strata.
    pub between: [String; 2],
    /// One of the points that they share.
    pub x: Vec<f64>,
}

/// The points in each component's cloud.
const CLOUD: usize = 384;
/// The least margin round a cloud's box, in units of its tolerance, so that flat boxes can meet.
const LEAST_MARGIN: f64 = 100.0;

impl Strata<'_> {
    /// Says how the point `u` of `component` meets another sheet, unless bounds show that it meets none.
    pub(in crate::geometry) fn contact_at(&self, component: usize, u: &[Enclosure]) -> Option<String> {
        let x = self.domain(component).bounded.position.on(u);
        self.domains().enumerate().find_map(|(other, domain)| {
            let meeting =
                if other == component { second_sheet(domain, u) } else { foreign_sheet(domain, &x) };
            let Meeting { u: v, is_certain } = meeting?;
            let at =
                if v.is_empty() { String::new() } else { format!(" ({})", found_place(domain.patch, &v)) };
            let verb = if is_certain { "it touches" } else { "bounds could not show that it is clear of" };
            Some(format!("{verb} `{}`{at}", domain.name(&domain.faces_at(&v))))
        })
    }

    /// The contacts that a search finds: for each pair of sheets, those between the largest strata.
    pub fn contacts(&self) -> &[Contact] {
        self.contacts.get_or_init(|| self.find_contacts())
    }

    fn find_contacts(&self) -> Vec<Contact> {
        let domains: Vec<ClassifiedDomain> = self.boxes().collect();
        let sheets: Vec<Sheets> = domains.iter().map(|d| Sheets::new(&d.patch, d.topology, CLOUD)).collect();
        let boxes: Vec<_> = sheets.iter().map(generous_box).collect();
        let may_meet =
            |a: usize, b: usize| boxes[a].iter().zip(&boxes[b]).all(|(a, b)| a[0] <= b[1] && b[0] <= a[1]);
        let pairs = (0..domains.len()).flat_map(|a| (a..domains.len()).map(move |b| (a, b)));
        let pairs: Vec<_> = pairs.filter(|&(a, b)| may_meet(a, b)).collect();
        let between = |&(a, b): &(usize, usize)| {
            Pair { domains: [domains[a], domains[b]], sheets: [&sheets[a], &sheets[b]], is_self: a == b }
                .contacts()
        };
        pairs.par_iter().flat_map_iter(between).collect()
    }
}

impl ClassifiedDomain<'_> {
    /// The faces, other than seams and pinched ones, on which `u` lies.
    fn faces_at(self, u: &[f64]) -> Vec<BoxFace> {
        let widths = probe::usual_widths(&self.patch);
        let counts = |kind| !matches!(kind, FaceKind::Seam(_) | FaceKind::Pinched);
        let lies_on = |face: BoxFace| depth(&self.patch, face, u) < 1e-7 * widths[face.coordinate];
        let faces = self.topology.iter().filter(|&(face, kind)| counts(kind) && lies_on(face));
        faces.map(|(face, _)| face).collect()
    }
}

/// The range of each ambient coordinate over the cloud, widened to allow for what it misses.
fn generous_box(sheets: &Sheets) -> Vec<[f64; 2]> {
    let range = |i: usize| {
        let values = sheets.cloud.iter().map(|(_, x)| x[i]);
        let (low, high) =
            (values.clone().fold(f64::INFINITY, f64::min), values.fold(f64::NEG_INFINITY, f64::max));
        let margin = 0.25 * (high - low) + LEAST_MARGIN * sheets.tolerance;
        [low - margin, high + margin]
    };
    (0..sheets.cloud.first().map_or(0, |(_, x)| x.len())).map(range).collect()
}

struct Pair<'a> {
    domains: [ClassifiedDomain<'a>; 2],
    sheets: [&'a Sheets<'a>; 2],
    /// Whether both are the same component.
    is_self: bool,
}

impl Pair<'_> {
    fn contacts(&self) -> Vec<Contact> {
        let mut found: Vec<_> = self.starts().into_iter().filter_map(|start| self.meeting(start)).collect();
        found.sort_by_key(|(faces, _)| (faces[0].len() + faces[1].len(), faces.clone()));
        let (mut kept, mut contacts) = (Vec::new(), Vec::new());
        for (faces, x) in found {
            // The ends of a shared edge say nothing new.
            let within = |larger: &[Vec<BoxFace>; 2], [a, b]: [usize; 2]| {
                larger[0].iter().all(|face| faces[a].contains(face))
                    && larger[1].iter().all(|face| faces[b].contains(face))
            };
            if !kept.iter().any(|larger| within(larger, [0, 1]) || (self.is_self && within(larger, [1, 0]))) {
                contacts.push(Contact { between: [0, 1].map(|i| self.domains[i].name(&faces[i])), x });
                kept.push(faces);
            }
        }
        contacts
    }

    /// Pairs of points of the clouds that are close in space, and on one sheet far apart in the domain.
    fn starts(&self) -> Vec<Vec<f64>> {
        let [first, second] = self.sheets.map(|sheets| &sheets.cloud);
        let is_periodic = |j| self.domains[0].topology.is_periodic(j);
        let apart = |f: &[f64], g: &[f64]| {
            let gaps = f.iter().zip(g).map(|(f, g)| (f - g).abs()).enumerate();
            gaps.map(|(j, gap)| if is_periodic(j) { gap.min(1.0 - gap) } else { gap }).fold(0.0, f64::max)
        };
        let partner = |(f, x): &(Vec<f64>, Vec<f64>)| {
            let scored = second.iter().filter_map(|(g, y)| {
                let apart = if self.is_self { apart(f, g) } else { 1.0 };
                (apart > 0.02).then(|| (linear::distance(x, y) / apart, g))
            });
            scored.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(score, g)| (score, [&f[..], g].concat()))
        };
        let mut starts: Vec<_> = first.iter().filter_map(partner).collect();
        starts.sort_by(|a, b| a.0.total_cmp(&b.0));
        // The closest pairs crowd round one contact, so the rest are taken at widening intervals.
        let count = if self.domains[0].patch.dimension() <= 3 { 24 } else { 4 };
        (0..count).filter_map(|k: usize| starts.get(k + k * k / 2)).map(|(_, start)| start.clone()).collect()
    }

    /// The faces on either side of a shared point, and its position.
    fn meeting(&self, start: Vec<f64>) -> Option<([Vec<BoxFace>; 2], Vec<f64>)> {
        let [a, b] = self.domains.map(|domain| domain.patch);
        let residual = |at: &[f64]| {
            let (f, g) = at.split_at(a.dimension());
            linear::difference(&probe::position(&a, f), &probe::position(&b, g))
        };
        let at = search::solve(&residual, start, self.sheets[0].tolerance.max(self.sheets[1].tolerance))?;
        let (u, v) = (probe::point(&a, |j| at[j]), probe::point(&b, |j| at[a.dimension() + j]));
        let faces = [self.domains[0].faces_at(&u), self.domains[1].faces_at(&v)];
        // A collapsed face meets itself by its nature.
        let is_collapsed = |face: &BoxFace| self.domains[0].topology.kind(*face) == FaceKind::Collapsed;
        if self.is_self
            && (faces.iter().all(|faces| faces.iter().any(is_collapsed)) || self.sheets[0].are_one(&u, &v))
        {
            return None;
        }
        // The search stops short of exact zeros, which would print as noise.
        let tidy = |x: f64| if x.abs() < 1e5 * self.sheets[0].tolerance { 0.0 } else { x };
        let x = probe::image(&a, &u).0.into_iter().map(tidy).collect();
        Some((faces, x))
    }
}
