//! The spatial index.

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

use conejet::runtime::field::series::index::*;
use conejet::runtime::lanes::simd::Instructions;

#[test]
fn queries_agree_with_a_look_at_every_hull() {
    let mut random = Pcg64::seed_from_u64(1);
    for (count, d) in [(1, 1), (8, 2), (9, 2), (65, 1), (700, 3), (300, 7)] {
        let mut hull = |_| {
            let mut side = |_| match random.random_range(-1.0..1.0) {
                0.99.. => [0.99, f64::INFINITY],
                lower => [lower, lower + random.random_range(0.0..0.2)],
            };
            (Hull { sides: (0..d).map(&mut side).collect(), log_mass: random.random_range(-9.0..0.0) }, ())
        };
        let mut hulls: Vec<_> = (0..count).map(&mut hull).collect();
        arrange(&mut hulls);
        let hulls: Vec<_> = hulls.into_iter().map(|(hull, ())| hull).collect();
        let gap = |hull: &Hull, y: &[f64]| -> f64 {
            hull.sides.iter().zip(y).map(|(&[a, b], &y)| (y - y.clamp(a, b)).powi(2)).sum()
        };
        let points: Vec<_> = (0..50 * d).map(|_| random.random_range(-1.5..1.5)).collect();
        let queries: Vec<_> = points.chunks(d).map(|y| Query { y, precision: 9.0, floor: -8.0 }).collect();
        let index = Index::new(hulls.clone());
        for set in Instructions::available() {
            let mut hits = index.within(set, &queries).into_iter().map(|hit| (hit.query, hit.hull));
            for ((y, nearest), query) in points.chunks(d).zip(index.nearest(set, points.chunks(d))).zip(0..) {
                for (hull, position) in hulls.iter().zip(0..) {
                    assert!(gap(&hulls[nearest], y) <= gap(hull, y) + 1e-13);
                    if hull.log_mass - 9.0 * gap(hull, y) >= -8.0 {
                        assert_eq!(hits.next(), Some((query, position)));
                    }
                }
            }
            assert_eq!(hits.next(), None);
        }
    }
}
