//! Power series in σ whose coefficients are slots of a tape. A series of length one is a plain number.

use super::real::Wide;
use super::tape::{ONE, Slot, Tape, ZERO};
use crate::spec::Function;

/// The coefficients of σ⁰, σ¹, ...
pub type Taylor = Vec<Slot>;

/// The series of `length` coefficients that does not depend on σ.
pub fn steady(value: Slot, length: usize) -> Taylor {
    (0..length).map(|n| if n == 0 { value } else { ZERO }).collect()
}

/// Arithmetic on series. A result is as long as its shortest operand.
impl Tape {
    pub fn number(&mut self, value: f64, length: usize) -> Taylor {
        steady(self.constant(value), length)
    }

    /// x + factor·y.
    pub fn plus(&mut self, x: &[Slot], factor: f64, y: &[Slot]) -> Taylor {
        let y = self.scaled(factor, y);
        x.iter().zip(y).map(|(&x, y)| self.add(x, y)).collect()
    }

    pub fn shifted(&mut self, x: &[Slot], by: f64) -> Taylor {
        self.plus(x, by, &steady(ONE, x.len()))
    }

    pub fn scaled(&mut self, factor: f64, x: &[Slot]) -> Taylor {
        x.iter().map(|&x| self.scale(factor, x)).collect()
    }

    pub fn times(&mut self, x: &[Slot], y: &[Slot]) -> Taylor {
        (0..x.len().min(y.len())).map(|n| self.convolve(x, y, n)).collect()
    }

    /// x + factor·y·z.
    pub fn plus_product(&mut self, x: &[Slot], factor: f64, y: &[Slot], z: &[Slot]) -> Taylor {
        let product = self.times(y, z);
        self.plus(x, factor, &product)
    }

    /// Σ xᵢyᵢ, to `length` coefficients.
    pub fn inner(&mut self, x: &[Taylor], y: &[Taylor], length: usize) -> Taylor {
        x.iter().zip(y).fold(vec![ZERO; length], |sum, (x, y)| self.plus_product(&sum, 1.0, x, y))
    }

    fn convolve(&mut self, x: &[Slot], y: &[Slot], n: usize) -> Slot {
        (0..=n).fold(ZERO, |sum, i| {
            let product = self.multiply(x[i], y[n - i]);
            self.add(sum, product)
        })
    }

    /// f(x), given its value and the series of f′(x), which is one shorter: (f∘x)′ = f′(x)·x′.
    fn compose(
        &mut self,
        value: Slot,
        x: &[Slot],
        slope: impl FnOnce(&mut Self, &[Slot]) -> Taylor,
    ) -> Taylor {
        if x[1..].iter().all(|&slot| slot == ZERO) {
            return steady(value, x.len());
        }
        let slope = slope(self, &x[..x.len() - 1]);
        let rate: Taylor = (1..x.len()).map(|n| self.scale(n as f64, x[n])).collect();
        let derivative = self.times(&slope, &rate);
        // A double may not hold 1/n.
        let rest = (1..x.len()).map(|n| self.scale(Wide::from(1.0) / (n as f64).into(), derivative[n - 1]));
        std::iter::once(value).chain(rest).collect()
    }

    pub fn raised(&mut self, x: &[Slot], exponent: f64) -> Taylor {
        match exponent {
            0.0 => steady(ONE, x.len()),
            1.0 => x.to_vec(),
            _ => {
                let value = self.power(x[0], exponent);
                self.compose(value, x, |tape, x| tape.power_slope(x, exponent))
            }
        }
    }

    pub fn power_slope(&mut self, x: &[Slot], exponent: f64) -> Taylor {
        let lower = self.raised(x, exponent - 1.0);
        self.scaled(exponent, &lower)
    }

    pub fn applied(&mut self, function: Function, x: &[Slot]) -> Taylor {
        match function {
            // Where x vanishes on a face, its sign is that of its first term.
            Function::Sign => {
                let leading = x.iter().copied().find(|&slot| slot != ZERO).unwrap_or(ZERO);
                steady(self.call(function, leading), x.len())
            }
            Function::Abs => {
                let sign = self.applied(Function::Sign, x);
                self.times(&sign, x)
            }
            _ => {
                let value = self.call(function, x[0]);
                self.compose(value, x, |tape, x| tape.slope(function, x))
            }
        }
    }

    /// The derivative of `function`, at x.
    pub fn slope(&mut self, function: Function, x: &[Slot]) -> Taylor {
        use Function::*;
        // Each derivative is factor·(1 + sign·inner²)^exponent, or a multiple of another function.
        let (factor, sign, inner, exponent) = match function {
            Sqrt => return self.power_slope(x, 0.5),
            Log => return self.raised(x, -1.0),
            Log1p => {
                let sum = self.shifted(x, 1.0);
                return self.raised(&sum, -1.0);
            }
            Erf | Erfc => {
                let exponent = self.plus_product(&vec![ZERO; x.len()], -1.0, x, x);
                let gaussian = self.applied(Exp, &exponent);
                let height = std::f64::consts::FRAC_2_SQRT_PI;
                return self.scaled(if function == Erf { height } else { -height }, &gaussian);
            }
            Acosh => {
                let square = self.times(x, x);
                let excess = self.shifted(&square, -1.0);
                return self.raised(&excess, -0.5);
            }
            Exp | Expm1 => return self.applied(Exp, x),
            Sin => return self.applied(Cos, x),
            Sinh => return self.applied(Cosh, x),
            Cosh => return self.applied(Sinh, x),
            Abs => return self.applied(Sign, x),
            Sign | Gamma => return vec![ZERO; x.len()],
            Cos => {
                let sine = self.applied(Sin, x);
                return self.scaled(-1.0, &sine);
            }
            Tan => (1.0, 1.0, self.applied(Tan, x), 1.0),
            Tanh => (1.0, 1.0, self.applied(Sinh, x), -1.0),
            Atan => (1.0, 1.0, x.to_vec(), -1.0),
            Atanh => (1.0, -1.0, x.to_vec(), -1.0),
            Asinh => (1.0, 1.0, x.to_vec(), -0.5),
            Asin => (1.0, -1.0, x.to_vec(), -0.5),
            Acos => (-1.0, -1.0, x.to_vec(), -0.5),
        };
        let base = self.plus_product(&steady(ONE, x.len()), sign, &inner, &inner);
        let power = self.raised(&base, exponent);
        self.scaled(factor, &power)
    }

    /// Elimination without pivoting, from the last row up, for a matrix whose pivots cannot vanish.
    pub fn determinant(&mut self, mut matrix: Vec<Vec<Taylor>>, length: usize) -> Taylor {
        let mut product = steady(ONE, length);
        while let Some(last) = matrix.pop() {
            let pivot = &last[matrix.len()];
            product = self.times(&product, pivot);
            let inverse = self.raised(pivot, -1.0);
            for row in &mut matrix {
                let factor = self.times(&row.pop().expect("the matrix is square"), &inverse);
                for (entry, above) in row.iter_mut().zip(&last) {
                    *entry = self.plus_product(entry, -1.0, &factor, above);
                }
            }
        }
        product
    }
}
