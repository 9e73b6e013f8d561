//! The sums of one Gaussian over the nodes of one box.

use super::marginals::Marginals;
use super::nodes::{EXTRA_ROWS, Nodes};
use super::runtime::field::posterior::Moments;
use super::runtime::field::support::ChartRows;
use super::runtime::field::vectors::{OCTET, specialised, total};
use super::runtime::lanes::Lane;
use super::runtime::lanes::simd::Job;

/// The density times exp(−‖z‖²/2), relative to their values at the centre of the box.
pub struct Rule<'a> {
    pub layout: ChartRows,
    pub nodes: &'a Nodes,
    pub inverse_sigma: f64,
    /// A constant to take from the density per unit of volume. With it, the volume is integrated too.
    pub baseline: Option<f64>,
    /// Whether the density itself is zero here, which needs a baseline.
    pub is_outside: bool,
    /// Centred on z at the centre of the box. They receive the result, as the marginals do.
    pub moments: &'a mut Moments,
    pub marginals: &'a mut Marginals,
    /// Receives the integral of each ζₐ².
    pub squares: &'a mut [f64],
}

#[derive(Clone, Copy)]
pub struct Sums {
    /// The integral of the integrand's absolute value.
    pub absolute: f64,
    /// The integral for a density of 1 per unit of volume, if there was a baseline.
    pub volume: f64,
}

impl Job for Rule<'_> {
    type Output = Sums;

    #[inline(always)]
    fn run<V: Lane>(self, like: V) -> Sums {
        self.marginals.reset(self.layout.dimension);
        specialised(
            self.layout,
            self.layout.ambient * (self.layout.ambient + 3),
            like.splat(0.0),
            #[inline(always)]
            |layout, space| self.sweep(layout.ambient, space),
        )
    }
}

impl Rule<'_> {
    #[inline(always)]
    fn sweep<V: Lane>(self, d: usize, space: &mut [V]) -> Sums {
        let Self { nodes, inverse_sigma, baseline, is_outside, moments, marginals, squares, .. } = self;
        let (zero, offset) = (space[0], &moments.centre()[..d]);
        // For each a, the sums of ζ_a times 1, ‖ζ‖² and each ζ_b up to b = a.
        let (shift, sums) = space.split_at_mut(d);
        let (mut absolute, mut volume) = (zero, zero);
        for (slab, rows) in nodes.rows.chunks_exact(marginals.plane.len() * (d + EXTRA_ROWS)).enumerate() {
            let mut mass = zero;
            for (rows, plane) in rows.chunks_exact(d + EXTRA_ROWS).zip(&mut marginals.plane) {
                for lane in (0..OCTET).step_by(V::WIDTH) {
                    let (mut gaussian, mut square) = (zero, zero);
                    for a in 0..d {
                        shift[a] = zero.load(&rows[a].0[lane..]) * inverse_sigma;
                        gaussian = shift[a].fma(-offset[a], gaussian);
                        square = shift[a].fma(shift[a], square);
                    }
                    gaussian = square.fma(-0.5, gaussian);
                    let (exponent, amplitude) =
                        (zero.load(&rows[d].0[lane..]), zero.load(&rows[d + 1].0[lane..]));
                    let value = match baseline {
                        None => amplitude * (exponent + gaussian).exp(),
                        Some(baseline) => {
                            let (gaussian, element) = (gaussian.exp(), zero.load(&rows[d + 2].0[lane..]));
                            volume = element.fma(gaussian, volume);
                            element.fma(-baseline, if is_outside { zero } else { amplitude * exponent.exp() })
                                * gaussian
                        }
                    };
                    (zero.load(&plane.0[lane..]) + value).store(&mut plane.0[lane..]);
                    (mass, absolute) = (mass + value, absolute + value.abs());
                    add_moments(sums, shift, value, square);
                }
            }
            marginals.add_slab(slab, total(mass));
        }
        write_hermite(moments, squares, marginals.finish(), sums, d);
        Sums { absolute: total(absolute), volume: total(volume) }
    }
}

#[inline(always)]
fn add_moments<V: Lane>(sums: &mut [V], shift: &[V], value: V, square: V) {
    let d = shift.len();
    for a in 0..d {
        let (first, sums) = (value * shift[a], &mut sums[a * (d + 2)..][..d + 2]);
        (sums[0], sums[1]) = (sums[0] + first, first.fma(square, sums[1]));
        for b in 0..a + 1 {
            sums[2 + b] = first.fma(shift[b], sums[2 + b]);
        }
    }
}

/// Hermite moments from the plain ones of [`add_moments`].
#[inline(always)]
fn write_hermite<V: Lane>(moments: &mut Moments, squares: &mut [f64], mass: f64, sums: &[V], d: usize) {
    moments.mass = mass;
    let [first, second, third] = moments.parts_mut();
    for a in 0..d {
        let sums = &sums[a * (d + 2)..][..d + 2];
        first[a] = total(sums[0]);
        third[a] = total(sums[1]) - (d + 2) as f64 * first[a];
        for b in 0..a + 1 {
            second[a * d + b] = total(sums[2 + b]);
            second[b * d + a] = second[a * d + b];
        }
        squares[a] = second[a * d + a];
        second[a * d + a] -= mass;
    }
}
