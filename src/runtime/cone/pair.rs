//! Two faces near their corner, without branches: one short integral gives the probability, and
//! integration by parts gives the moments. Where that would cancel, a lane is left to the caller.

use std::f64::consts::{FRAC_1_PI, TAU};

use super::runtime::gauss::legendre;
use super::runtime::lanes::Lane;
use super::runtime::lanes::elementary::bounded_exp;
use super::runtime::lanes::half_line::half_line;
use super::table::{start, write_head};

const NODES: usize = 26;

/// The rule of [`NODES`] nodes is exact to rounding up to this |ρ|.
const MAX_CORRELATION: f64 = 0.93;

/// How much a lane may amplify its rounding errors.
const MAX_GROWTH: f64 = 2000.0;

/// Fills `out` as [`cone`](super::cone) does. The result is positive in the lanes that are accurate.
#[inline(always)]
pub(super) fn pair<V: Lane>(degree: usize, b: [V; 2], rho: V, out: &mut [V]) -> V {
    let (zero, one) = (rho.splat(0.0), rho.splat(1.0));
    let variance = (one - rho) * (one + rho);
    let deviation = variance.sqrt();
    // The mean of each variable on the other's face.
    let across = [(-rho).fma(b[1], b[0]), (-rho).fma(b[0], b[1])];
    let (mode, multiplier) = mode(b, rho, across, variance);
    let (mass, cancellation) = probability(b, rho);
    write_head(out, mass, zero, &mode, &multiplier);

    let (scale, last) = ((mass * TAU.sqrt()).recip(), out.len() - 1);
    let standard = across[0] / deviation;
    let corner = bounded_exp(b[1].fma(b[1], standard * standard) * -0.5) * scale / (deviation * TAU.sqrt());
    out[last] = corner;
    // `edges[j]` holds the moments of variable j, on the other's face.
    let edges = [start(2, degree, 0b10), start(2, degree, 0b01)];
    for j in 0..2 {
        let edge = &mut out[edges[j]..=edges[j] + degree];
        edge[0] = bounded_exp(b[1 - j] * b[1 - j] * -0.5) * normal_cdf(across[j] / deviation) * scale;
        let (mean, mut end) = (across[j] - mode[j], corner);
        for p in 0..degree {
            edge[p + 1] = mean.fma(edge[p], variance * edge[p.saturating_sub(1)].fma(p as f64, end));
            end = -(end * mode[j]);
        }
    }
    let mean = [b[0] - mode[0], b[1] - mode[1]];
    interior(degree, mean, mode, rho, edges, out);

    // Errors grow like the moments of the whole Gaussian, and a thin wedge has much smaller ones.
    let (distance, steps) = (mean[0].abs().max(mean[1].abs()), degree.max(4));
    let step = distance.fma((steps as f64).sqrt().recip(), 1.0) / V::select(rho.below(zero), deviation, one);
    let growth = (0..steps).fold(
        cancellation * (-mean[0]).fma(multiplier[0], (-mean[1]).fma(multiplier[1], 4.0)) * 0.25,
        #[inline(always)]
        |growth, _| growth * step,
    );
    (-growth + MAX_GROWTH).provided(mass).provided(-rho.abs() + MAX_CORRELATION)
}

/// The mode μ and its multipliers η.
#[inline(always)]
fn mode<V: Lane>(b: [V; 2], rho: V, across: [V; 2], variance: V) -> ([V; 2], [V; 2]) {
    let zero = rho.splat(0.0);
    let at_corner = across[0].max(across[1]).below(zero);
    // Otherwise only the face that b is furthest behind can be active.
    let (first, behind) = (b[0].below(b[1]), (-b[0].min(b[1])).max(zero));
    let multiplier = [
        V::select(at_corner, -across[0] / variance, V::select(first, behind, zero)),
        V::select(at_corner, -across[1] / variance, V::select(first, zero, behind)),
    ];
    let mode = [
        V::select(zero.below(multiplier[0]), zero, rho.fma(multiplier[1], b[0]).max(zero)),
        V::select(zero.below(multiplier[1]), zero, rho.fma(multiplier[0], b[1]).max(zero)),
    ];
    (mode, multiplier)
}

#[inline(always)]
fn normal_cdf<V: Lane>(x: V) -> V {
    let law = half_line(x, &mut []);
    law.mass * bounded_exp(law.exponent)
}

/// P, and the factor by which its two terms exceed it.
///
/// ∂P/∂ρ is the density at the corner. With x² = (1 + ρ)/(1 − ρ), u = (b₁ + b₂)²/8 and v = (b₁ − b₂)²/8,
/// dP = exp(−u − v − u/x² − v x²) dx / π(1 + x²). It is integrated from ρ = 0, where P factors.
/// Behind a sharp corner that would cancel, so there it is integrated from where P is negligible.
#[inline(always)]
fn probability<V: Lane>(b: [V; 2], rho: V) -> (V, V) {
    let (zero, one) = (rho.splat(0.0), rho.splat(1.0));
    let (sum, difference) = (b[0] + b[1], b[0] - b[1]);
    let (u, v) = (sum * sum * 0.125, difference * difference * 0.125);
    let square = (one + rho) / (one - rho);
    let behind = rho.max(sum).max(square.fma(v, 1.5).fma(square, -u)).below(zero);
    let negligible = (u / (v.fma(square, 35.0) + u / square)).sqrt();
    let from = V::select(behind, negligible, one);
    let base = V::select(behind, zero, normal_cdf(b[0]) * normal_cdf(b[1]));

    let half = (square.sqrt() - from) * 0.5;
    let mut integral = zero;
    for &(node, weight) in legendre(NODES) {
        let x = half.fma(node + 1.0, from);
        let (square, next) = (x * x, x.fma(x, 1.0));
        let inverse = (square * next).recip();
        let density = bounded_exp(-(next * u.fma(next * inverse, v))) * (square * inverse);
        integral = density.fma(weight, integral);
    }
    let integral = integral * half * FRAC_1_PI;
    (base + integral, (base + integral.abs()) / (base + integral))
}

/// E y^(p+1ᵢ) = meanᵢ E yᵖ + Σⱼ Rᵢⱼ (pⱼ E y^(p−1ⱼ) + (−μⱼ)^pⱼ Fⱼ[p without pⱼ]), degree by degree.
#[inline(always)]
fn interior<V: Lane>(degree: usize, mean: [V; 2], mode: [V; 2], rho: V, edges: [usize; 2], out: &mut [V]) {
    let (mut before, mut current) = (start(2, degree, 0), start(2, degree, 0));
    out[current] = rho.splat(1.0);
    for total in 0..degree {
        let next = current + total + 1;
        // The block to be written first holds (−μ₁)ᵖ, for the entry whose first power is p.
        out[next + total] = rho.splat(1.0);
        for q in (0..total).rev() {
            out[next + q] = -(out[next + q + 1] * mode[0]);
        }
        let mut second_power = rho.splat(1.0);
        for q in 0..=total {
            let p = total - q;
            let first = out[before + q].fma(p as f64, out[next + q] * out[edges[1] + q]);
            let second = out[before + q.saturating_sub(1)].fma(q as f64, second_power * out[edges[0] + p]);
            out[next + q] = mean[0].fma(out[current + q], rho.fma(second, first));
            if p == 0 {
                out[next + q + 1] = mean[1].fma(out[current + q], rho.fma(first, second));
            }
            second_power = -(second_power * mode[1]);
        }
        (before, current) = (current, next);
    }
}
