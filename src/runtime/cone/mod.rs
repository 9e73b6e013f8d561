//! The normal law N(b, R) restricted to τ ≥ 0: what a block of correlated faces contributes.
//!
//! Let P = P(τ ≥ 0), μ the mode of the restricted law, η = R⁻¹(μ − b) the Lagrange multipliers of the
//! faces there, and y = τ − μ. For a set J of faces and powers p of the other variables, the moment F_J\[p\]
//! is the integral of yᵖ φ_R(τ − b)/P over the part of the orthant where τ_J = 0.
//! Moments about the mode do not cancel in any tail.

pub mod corner;
mod nested;
mod pair;
mod plane;
pub mod table;
mod tilted;

use super::runtime;

use std::cell::RefCell;

pub use table::{moment_index, table_len};

use nested::Demand;
use runtime::lanes::{Lane, MAX_WIDTH};
use table::{moment_count, start, write_head};
use tilted::Tilted;

/// The most faces in one block. Each further face costs about ten times the work.
pub const MAX_FACES: usize = 6;

/// The highest total degree of a moment.
pub const MAX_DEGREE: usize = 128;

/// Minus the logarithm of the relative error that the quadrature aims at, by number of faces.
const DEPTH: [f64; MAX_FACES + 1] = [35.0, 35.0, 35.0, 35.0, 32.0, 26.0, 22.0];

/// The relative error that a block of this many faces is integrated to.
pub fn accuracy(faces: usize) -> f64 {
    (-DEPTH[faces]).exp()
}

/// Writes `[mass, exponent, μ.., η.., moments..]` to `out`, where P = mass·exp(exponent).
///
/// `correlation` is the strict upper triangle of R, by rows. `out` has [`table_len`] entries, among which
/// [`moment_index`] finds a moment. All are NaN unless b is finite and R positive definite.
#[inline(always)]
pub fn cone<V: Lane>(faces: usize, degree: usize, b: &[V], correlation: &[V], out: &mut [V]) {
    let out = &mut out[..table_len(faces, degree)];
    b[0].isolate(
        #[inline(always)]
        || {
            let served = if faces == 2 {
                pair::pair(degree, [b[0], b[1]], correlation[0], out)
            } else {
                b[0].splat(0.0)
            };
            if !V::all(served.splat(0.0).below(served)) {
                integrate_lanes(degree, &b[..faces], correlation, served, out);
            }
        },
    );
}

/// Overwrites the lanes of `out` in which `served` is not positive.
#[inline(always)]
fn integrate_lanes<V: Lane>(degree: usize, b: &[V], correlation: &[V], served: V, out: &mut [V]) {
    thread_local!(static WORK: RefCell<Vec<f64>> = const { RefCell::new(Vec::new()) });
    let mut work = WORK.take();
    work.resize(out.len() + plane::scratch_len(degree), 0.0);
    let mut previous = None;
    for lane in 0..V::WIDTH {
        if served.lane(lane) > 0.0 {
            continue;
        }
        let mut law = Tilted { size: b.len(), ..Tilted::default() };
        let mut entry = 0;
        for (i, b) in b.iter().enumerate() {
            (law.mean[i], law.covariance[i][i]) = (b.lane(lane), 1.0);
            for j in i + 1..law.size {
                law.covariance[i][j] = correlation[entry].lane(lane);
                law.covariance[j][i] = law.covariance[i][j];
                entry += 1;
            }
        }
        // A short batch fills its spare lanes with copies.
        if previous.replace(law) != Some(law) {
            integrate(law, degree, &mut work);
        }
        let mut numbers = [0.0; MAX_WIDTH];
        for (slot, &value) in out.iter_mut().zip(&work) {
            slot.store(&mut numbers);
            numbers[lane] = value;
            *slot = slot.load(&numbers);
        }
    }
    WORK.set(work);
}

/// The whole output for one untilted `law`, by quadrature. `out` ends with scratch space.
fn integrate(mut law: Tilted, degree: usize, out: &mut [f64]) {
    let faces = law.size;
    let mode = law.mode();
    if !(mode.cost + law.narrowest_variance()).is_finite() {
        return out.fill(f64::NAN);
    }
    (law.mean, law.tilt, law.lower) = (Default::default(), mode.multipliers, mode.point.map(|mu| -mu));
    // Each table is written with the space of the later ones as scratch.
    let demand = Demand { degree, depth: DEPTH[faces] };
    for on in 0..1 << faces {
        let (mut part, mut cost, mut norm) = (law, 0.0, 1.0);
        for face in (0..faces).rev().filter(|face| on >> face & 1 == 1) {
            let mut slices = part.slices(face);
            cost += slices.hold(law.lower[face]);
            (part, norm) = (slices.slice, norm * slices.norm);
        }
        let table = &mut out[start(faces, degree, on)..];
        nested::moments(&part, cost, demand, table);
        table[..moment_count(part.size, degree)].iter_mut().for_each(|moment| *moment *= norm);
    }
    let moments = &mut out[start(faces, degree, 0)..table_len(faces, degree)];
    let mass = moments[0];
    moments.iter_mut().for_each(|moment| *moment /= mass);
    write_head(out, mass, -mode.cost, &mode.point[..faces], &mode.multipliers[..faces]);
}
