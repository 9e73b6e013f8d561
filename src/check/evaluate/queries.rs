//! The points y and the widths σ at which `evaluate` is tried.

use crate::runtime::patch::probe::{self, generic, spread};
use crate::runtime::patch::{BoxFace, Patch};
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

pub struct Query {
    pub y: Vec<f64>,
    pub sigma: f64,
    /// Where that is, in words.
    pub place: String,
}

/// The first shows the total mass. Then come points inside each component, and then those at its faces.
pub fn queries(spec: &Spec, parameters: &[f64]) -> Vec<Query> {
    let instances: Vec<Instance> = (0..spec.components.len()).map(|i| spec.instance(i, parameters)).collect();
    let whole = size(&instances).unwrap_or(1.0);
    let mut all = Vec::new();
    all.extend(query(instances[0], |i| generic(0, i), VAST * whole, 0, "for the total mass"));
    let mut at_faces = Vec::new();
    for &instance in &instances {
        let size = size(&[instance]).unwrap_or(whole);
        let prefix = if spec.mixture { format!("{}/", instance.component.name) } else { String::new() };
        let inside = format!("in {prefix}interior");
        for (index, width) in [SMALL, LARGE, MIDDLING].into_iter().enumerate() {
            all.extend(query(instance, |i| generic(index, i), width * size, index, &inside));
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
    let corners = if instance.dimension() > 1 {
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

/// Within about σ of the point `at` these fractions of the ranges. Each `index` gives another direction.
fn query(
    instance: Instance,
    at: impl Fn(usize) -> f64,
    sigma: f64,
    index: usize,
    place: &str,
) -> Option<Query> {
    let (x, _) = probe::image(&instance, &probe::point(&instance, at));
    let reach = 3.0 * sigma / (x.len() as f64).sqrt();
    let y: Vec<f64> = x.iter().enumerate().map(|(i, x)| x + reach * (spread(index, i) - 0.5)).collect();
    y.iter().all(|y| y.is_finite()).then_some(Query { y, sigma, place: place.into() })
}

/// The longest side of a box round some generic points, unless they coincide.
fn size(instances: &[Instance]) -> Option<f64> {
    let points =
        |instance| (0..16).map(move |index| probe::image(instance, &probe::generic_point(instance, index)).0);
    let points: Vec<Vec<f64>> =
        instances.iter().map(|instance| instance as &dyn Patch).flat_map(points).collect();
    let side = |i: usize| {
        let values = points.iter().map(|point| point[i]);
        values.clone().fold(f64::NEG_INFINITY, f64::max) - values.fold(f64::INFINITY, f64::min)
    };
    (0..points[0].len()).map(side).reduce(f64::max).filter(|size| size.is_normal())
}
