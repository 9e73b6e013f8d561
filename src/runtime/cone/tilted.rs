//! A Gaussian with an exponential tilt, restricted to an orthant: its slices and its mode.

use super::MAX_FACES;
use super::runtime::lanes::Lane;

type Vector = [f64; MAX_FACES];

/// The function N(y; mean, covariance)·exp(−tilt·y) on y ≥ lower.
///
/// Moving the tilt into the mean would cancel far outside, where both are huge.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Tilted {
    pub size: usize,
    pub mean: Vector,
    pub covariance: [Vector; MAX_FACES],
    pub tilt: Vector,
    pub lower: Vector,
}

/// The highest point of a [`Tilted`].
pub(super) struct Mode {
    pub point: Vector,
    /// The gradient of the cost, which is zero where no bound is active.
    pub multipliers: Vector,
    /// The active bounds, as a mask.
    pub active: usize,
    /// Minus the exponent there.
    pub cost: f64,
}

/// The parallel slices of a [`Tilted`] on which one variable is held.
pub(super) struct Slices {
    /// The slice last chosen by [`Self::hold`].
    pub slice: Tilted,
    /// The factor 1/√(2π variance) of the held variable.
    pub norm: f64,
    mean: f64,
    precision: f64,
    tilt: f64,
    other_means: Vector,
    slopes: Vector,
}

impl Slices {
    /// Moves to the slice at `t`, and returns the held variable's own share of the cost.
    pub fn hold(&mut self, t: f64) -> f64 {
        for i in 0..self.slice.size {
            self.slice.mean[i] = self.mean_at(i, t);
        }
        self.cost_at(t)
    }

    #[inline(always)]
    pub fn mean_at<V: Lane>(&self, variable: usize, t: V) -> V {
        (t - self.mean).fma(self.slopes[variable], self.other_means[variable])
    }

    #[inline(always)]
    pub fn cost_at<V: Lane>(&self, t: V) -> V {
        (t - self.mean) * (t - self.mean) * (0.5 * self.precision) + t * self.tilt
    }
}

impl Tilted {
    pub fn slices(&self, held: usize) -> Slices {
        let other = |i: usize| i + usize::from(i >= held);
        let row = &self.covariance[held];
        let mut slice = Tilted { size: self.size - 1, ..Tilted::default() };
        let mut slopes = Vector::default();
        for (i, slope) in slopes.iter_mut().enumerate().take(slice.size) {
            let from = other(i);
            (slice.mean[i], slice.tilt[i], slice.lower[i]) =
                (self.mean[from], self.tilt[from], self.lower[from]);
            *slope = row[from] / row[held];
            for j in 0..slice.size {
                // Fused, since 1 − ρ² is tiny at a sharp or a flat corner.
                slice.covariance[i][j] = slope.mul_add(-row[other(j)], self.covariance[from][other(j)]);
            }
        }
        let norm = (std::f64::consts::TAU * row[held]).sqrt().recip();
        let (mean, precision, tilt) = (self.mean[held], row[held].recip(), self.tilt[held]);
        Slices { slice, norm, mean, precision, tilt, other_means: slice.mean, slopes }
    }

    /// The variance of the first variable given the others. Every pivot is positive, or it is NaN.
    pub fn narrowest_variance(&self) -> f64 {
        match self.size {
            size if self.covariance[size - 1][size - 1] <= 0.0 => f64::NAN,
            1 => self.covariance[0][0],
            size => self.slices(size - 1).slice.narrowest_variance(),
        }
    }

    /// Murty's method: switch the first bound that violates optimality, until none does.
    pub fn mode(&self) -> Mode {
        if self.size == 1 {
            return self.mode_on_line();
        }
        let mut mode = self.pinned(0);
        // It visits no active set twice, unless rounding blurs a tie, and then either will do.
        for _ in 0..1 << self.size {
            let violates = |&j: &usize| mode.point[j] < self.lower[j] || mode.multipliers[j] < 0.0;
            let Some(j) = (0..self.size).find(violates) else { break };
            mode = self.pinned(mode.active ^ 1 << j);
        }
        mode
    }

    /// The case that the quadrature asks for most often by far.
    fn mode_on_line(&self) -> Mode {
        let (mean, variance, tilt) = (self.mean[0], self.covariance[0][0], self.tilt[0]);
        let y = self.lower[0].max(mean - variance * tilt);
        let (active, gradient) = (usize::from(y == self.lower[0]), (mean - y) / variance);
        let (mut point, mut multipliers) = (Vector::default(), Vector::default());
        (point[0], multipliers[0]) = (y, (tilt - gradient) * active as f64);
        Mode { point, multipliers, active, cost: 0.5 * gradient * (mean - y) + tilt * y }
    }

    /// The stationary point among those at which the bounds in `active` are equalities.
    pub fn pinned(&self, active: usize) -> Mode {
        let n = self.size;
        let is_active = |j: &usize| active >> j & 1 == 1;
        let (pinned, free) = ((0..n).filter(is_active), (0..n).filter(|j| !is_active(j)));

        // With y = mean − covariance·gradient, the gradient is the tilt wherever y is free.
        let (mut matrix, mut gradient) = (self.covariance, self.tilt);
        for i in pinned.clone() {
            let known: f64 = free.clone().map(|j| matrix[i][j] * gradient[j]).sum();
            gradient[i] = self.mean[i] - self.lower[i] - known;
        }
        for k in pinned.clone() {
            for i in pinned.clone().filter(|&i| i > k) {
                let factor = -matrix[i][k] / matrix[k][k];
                for j in pinned.clone() {
                    matrix[i][j] = factor.mul_add(matrix[k][j], matrix[i][j]);
                }
                gradient[i] = factor.mul_add(gradient[k], gradient[i]);
            }
        }

        let mut mode = Mode { point: self.lower, multipliers: Vector::default(), active, cost: 0.0 };
        for i in pinned.clone().rev() {
            let later = pinned.clone().filter(|&j| j > i);
            gradient[i] =
                later.fold(gradient[i], |rest, j| matrix[i][j].mul_add(-gradient[j], rest)) / matrix[i][i];
            mode.multipliers[i] = self.tilt[i] - gradient[i];
        }
        for i in free {
            mode.point[i] = self.mean[i] - (0..n).map(|j| self.covariance[i][j] * gradient[j]).sum::<f64>();
        }
        let share =
            |i: usize| 0.5 * gradient[i] * (self.mean[i] - mode.point[i]) + self.tilt[i] * mode.point[i];
        Mode { cost: (0..n).map(share).sum(), ..mode }
    }
}
