//! The points y and the widths σ at which `evaluate` is tried.

use crate::check::local::settled;
use crate::check::sites::site;
use crate::geometry::Stratum;
use crate::runtime::patch::BoxFace;
use crate::runtime::patch::probe::{self, generic, spread};
use crate::spec::{Instance, Spec};

/// Widths as parts of a component's size. The series serves at the first two, and cells at the others.
const TINY: f64 = 2e-5;
const SMALL: f64 = 2e-3;
const MIDDLING: f64 = 0.05;
const LARGE: f64 = 0.6;

/// At this multiple of the support's size, p is the total mass times one Gaussian.
const VAST: f64 = 30.0;

/// How close to the ends of a face it is tried too, as a part of each range. A seam may hold in part.
const END: f64 = 0.03;

/// How far out an infinite range is tried, as for [`probe::along`]: about five units.
const FAR: f64 = 0.01;

/// The most points for one crate. Beyond it, the later kinds of point are thinned out.
const MAX_QUERIES: usize = 64;

/// How many points of a component, or of each of its strata, show its size.
const GENERIC_POINTS: usize = 16;

pub struct Query {
    pub y: Vec<f64>,
    pub sigma: f64,
    /// Where that is, in words.
    pub place: String,
}

/// A component, with the coordinates of some generic points. Those in its interior come first.
struct Part<'a> {
    instance: Instance<'a>,
    /// Empty on a box.
    strata: Vec<&'a Stratum>,
    points: Vec<Vec<f64>>,
}

impl<'a> Part<'a> {
    fn new(instance: Instance<'a>, strata: Vec<&'a Stratum>) -> Self {
        let mut points = Vec::new();
        for stratum in &strata {
            let count = stratum.found.as_ref().map_or(0, |found| found.points.len()).min(GENERIC_POINTS);
            points.extend((0..count).filter_map(|index| site(instance, stratum, index)));
        }
        if !instance.component.is_constrained() {
            points.extend((0..GENERIC_POINTS).map(|index| probe::generic_point(&instance, index)));
        }
        Self { instance, strata, points }
    }

    fn near_point(&self, index: usize, sigma: f64, place: &str) -> Option<Query> {
        near(self.instance, self.points.iter().cycle().nth(index)?, sigma, index, place)
    }

    /// At two points of each stratum with faces, and where the support meets a side of the box that is no stratum.
    fn at_constraints(&self, size: f64, prefix: &str) -> Vec<Query> {
        let (instance, mut queries) = (self.instance, Vec::new());
        for stratum in self.strata.iter().filter(|stratum| !stratum.faces.is_empty()) {
            for (index, width) in [SMALL, TINY].into_iter().enumerate() {
                let Some(u) = site(instance, stratum, index) else { continue };
                queries.extend(near(
                    instance,
                    &u,
                    width * size,
                    queries.len(),
                    &format!("at {}", stratum.name),
                ));
            }
        }
        let Some(found) = self.strata.first().and_then(|stratum| stratum.found.as_ref()) else {
            return queries;
        };
        for (position, face) in instance.component.box_faces().enumerate() {
            let place = format!("at {prefix}{}", instance.component.face_name(face));
            if self.strata.iter().all(|stratum| stratum.faces != [position])
                && let Some(u) =
                    self.points.iter().find_map(|u| settled(instance, &[position], u, found.extent))
            {
                queries.extend(near(instance, &u, SMALL * size, position, &place));
            }
        }
        queries
    }
}

/// The first shows the total mass. Then come points inside each component, and then those at its faces.
/// `strata` holds those of the components that have constraints.
pub fn queries(spec: &Spec, strata: &[Stratum], parameters: &[f64]) -> Vec<Query> {
    let part = |component: usize| {
        let own = strata.iter().filter(|stratum| stratum.component == component).collect();
        Part::new(spec.instance(component, parameters), own)
    };
    let parts: Vec<Part> = (0..spec.components.len()).map(part).collect();
    let whole = size(&parts).unwrap_or(1.0);
    let mut all = Vec::new();
    all.extend(parts.iter().find_map(|part| part.near_point(0, VAST * whole, "for the total mass")));
    let mut at_faces = Vec::new();
    for part in &parts {
        let (instance, size) = (part.instance, size(std::slice::from_ref(part)).unwrap_or(whole));
        let prefix = if spec.mixture { format!("{}/", instance.component.name) } else { String::new() };
        let inside = format!("in {prefix}interior");
        for (index, width) in [SMALL, LARGE, MIDDLING].into_iter().enumerate() {
            all.extend(part.near_point(index, width * size, &inside));
        }
        if instance.component.is_constrained() {
            at_faces.extend(part.at_constraints(size, &prefix));
            continue;
        }
        // Each side of a seam is a face of the chart.
        for face in instance.component.box_faces() {
            let place = format!("at {prefix}{}", instance.component.face_name(face));
            at_faces.extend(on_face(instance, face, size, &place));
        }
        at_faces.extend(far_out(instance, size, &prefix));
    }
    all.truncate(MAX_QUERIES);
    let (room, count) = (MAX_QUERIES - all.len(), at_faces.len());
    let is_kept = |i: usize| (i + 1) * room / count > i * room / count;
    all.extend(at_faces.into_iter().enumerate().filter(|(i, _)| is_kept(*i)).map(|(_, query)| query));
    all
}

/// Near the middle of a face and near two opposite corners of it.
fn on_face(instance: Instance, face: BoxFace, size: f64, place: &str) -> Vec<Query> {
    let corners = if instance.component.dimension() > 1 {
        [(END, TINY), (1.0 - END, TINY)]
    } else {
        [(0.0, TINY), (0.0, MIDDLING)]
    };
    let trials = [(generic(1, face.coordinate), SMALL)].into_iter().chain(corners).enumerate();
    let trial = |(index, (others, width)): (usize, (f64, f64))| {
        let fraction = |i: usize| if i == face.coordinate { face.side.fraction() } else { others };
        query(instance, fraction, width * size, 2 * index + face.side as usize, place)
    };
    trials.filter_map(trial).collect()
}

/// Towards each infinite end, with the other coordinates near their middles.
fn far_out(instance: Instance, size: f64, prefix: &str) -> Vec<Query> {
    let mut found = Vec::new();
    for (axis, coordinate) in instance.component.coordinates.iter().enumerate() {
        let place = format!("far along {prefix}{}", coordinate.name);
        let ends = [(&coordinate.lower, FAR), (&coordinate.upper, 1.0 - FAR)];
        for (_, end) in ends.into_iter().filter(|(bound, _)| bound.is_none()) {
            let fraction = |i: usize| if i == axis { end } else { 0.51 };
            found.extend(query(instance, fraction, MIDDLING * size, axis, &place));
        }
    }
    found
}

/// [`near`] the point `at` these fractions of the ranges.
fn query(
    instance: Instance,
    at: impl Fn(usize) -> f64,
    sigma: f64,
    index: usize,
    place: &str,
) -> Option<Query> {
    near(instance, &probe::point(&instance, at), sigma, index, place)
}

/// Within about σ of the point with coordinates `u`. Each `index` gives another direction.
fn near(instance: Instance, u: &[f64], sigma: f64, index: usize, place: &str) -> Option<Query> {
    let (x, _) = probe::image(&instance, u);
    let reach = 3.0 * sigma / (x.len() as f64).sqrt();
    let y: Vec<f64> = x.iter().enumerate().map(|(i, x)| x + reach * (spread(index, i) - 0.5)).collect();
    y.iter().all(|y| y.is_finite()).then_some(Query { y, sigma, place: place.into() })
}

/// The longest side of a box round some generic points, unless they coincide.
fn size(parts: &[Part]) -> Option<f64> {
    let mut points = Vec::new();
    for part in parts {
        points.extend(part.points.iter().map(|u| probe::image(&part.instance, u).0));
    }
    let side = |i: usize| {
        let values = points.iter().map(|point| point[i]);
        values.clone().fold(f64::NEG_INFINITY, f64::max) - values.fold(f64::INFINITY, f64::min)
    };
    (0..points.first()?.len()).map(side).reduce(f64::max).filter(|size| size.is_normal())
}
