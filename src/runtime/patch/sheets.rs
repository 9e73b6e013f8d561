//! The different sheets of a patch that pass through one point of space.

use super::runtime::linear;
use super::runtime::patch::topology::{Topology, depth};
use super::runtime::patch::{Patch, probe, search};

/// Two positions are the same within this share of the distance between generic points. Empirical.
const SAME_POSITION: f64 = 1e-10;
/// Where the path between two points is looked at: near the golden section, which no symmetry singles out.
const OFF_MIDDLE: f64 = 0.3819;
/// How many tolerances that path may stray from their position. Empirical.
const STRAY: f64 = 100.0;
/// A point is on a seam within this share of its coordinate's range. Empirical.
const ON_SEAM: f64 = 1e-6;
/// A budget: the copies of a point across seams that are kept, the nearest first.
const MAX_COPIES: usize = 16;

/// A patch with a cloud of its points, from which searches start.
pub struct Sheets<'a> {
    patch: &'a dyn Patch,
    topology: &'a Topology,
    /// Fractions of the ranges, with their positions.
    pub cloud: Vec<(Vec<f64>, Vec<f64>)>,
    /// The distance below which two positions are the same.
    pub tolerance: f64,
}

impl<'a> Sheets<'a> {
    /// Samples `patch` at `count` points.
    pub fn new(patch: &'a dyn Patch, topology: &'a Topology, count: usize) -> Self {
        let dimension = patch.dimension();
        let fractions = |k| (0..dimension).map(|j| probe::spread(k, j)).collect::<Vec<f64>>();
        let cloud = (0..if dimension == 0 { 1 } else { count })
            .map(|k| (fractions(k), probe::position(patch, &fractions(k))))
            .filter(|(_, x)| linear::norm(x).is_finite())
            .collect();
        let [x, y, z] = [0, 1, 2].map(|k| probe::image(patch, &probe::generic_point(patch, k)).0);
        let tolerance =
            SAME_POSITION * linear::distance(&x, &y).max(linear::distance(&x, &z)) + probe::rounding(&x);
        Self { patch, topology, cloud, tolerance }
    }

    /// The coordinates of another sheet through the point `u`, if a search from that many of the
    /// nearest points of the cloud finds one.
    pub fn through(&self, u: &[f64], starts: usize) -> Option<Vec<f64>> {
        let x = probe::image(self.patch, u).0;
        let mut nearest: Vec<_> = self.cloud.iter().map(|(at, y)| (linear::distance(&x, y), at)).collect();
        nearest.sort_by(|a, b| a.0.total_cmp(&b.0));
        nearest.into_iter().take(starts).find_map(|(_, start)| self.reached_from(start.clone(), u))
    }

    /// The same by one search, from these fractions of the ranges.
    pub fn reached_from(&self, start: Vec<f64>, u: &[f64]) -> Option<Vec<f64>> {
        let x = probe::image(self.patch, u).0;
        let residual = |at: &[f64]| linear::difference(&probe::position(self.patch, at), &x);
        let at = search::solve(&residual, start, self.tolerance + probe::rounding(&x))?;
        Some(probe::point(self.patch, |j| at[j])).filter(|v| !self.are_one(u, v))
    }

    /// Whether two points with the same position are one point of one sheet: joined, across seams
    /// if need be, by a path that never leaves that position.
    pub fn are_one(&self, u: &[f64], v: &[f64]) -> bool {
        let x = probe::image(self.patch, u).0;
        let stays = |v: &Vec<f64>| {
            let between: Vec<f64> = u.iter().zip(v).map(|(u, v)| u + OFF_MIDDLE * (v - u)).collect();
            linear::distance(&probe::image(self.patch, &between).0, &x) <= STRAY * self.tolerance
        };
        let widths = probe::widths(self.patch, v);
        let apart =
            |v: &[f64]| u.iter().zip(v).zip(&widths).map(|((u, v), w)| (u - v).abs() / w).sum::<f64>();
        let mut copies = vec![v.to_vec()];
        // Twice over, as crossing one seam can put a point on another.
        for (face, gluing) in self.topology.seams().chain(self.topology.seams()) {
            let on_face =
                copies.iter().filter(|v| depth(self.patch, face, v) < ON_SEAM * widths[face.coordinate]);
            let carried: Vec<_> = on_face.map(|v| gluing.carry(self.patch, face, v)).collect();
            copies.extend(carried);
            copies.sort_by(|a, b| apart(a).total_cmp(&apart(b)));
            copies.truncate(MAX_COPIES);
        }
        copies.iter().any(stays)
    }
}
