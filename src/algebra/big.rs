//! The functions of a spec, and the normal law, on numbers with hundreds of bits.

use dashu_float::FBig;
use dashu_float::round::mode::HalfEven;
use dashu_ratio::RBig;

use crate::spec::Function;

pub type Big = FBig<HalfEven>;

/// Past this size of its argument, an exponential counts as zero or as an overflow.
const MAX_EXPONENT: f64 = 1e8;
/// The power series of Mills' ratio loses x²/(2 log 2) bits, which is 26 here. Its continued fraction
/// is slow below this.
const MAX_SERIES_ARGUMENT: f64 = 6.0;

/// The nearest double.
pub fn double(x: &Big) -> f64 {
    x.to_f64().value()
}

/// The number of bits that results have. `None` is the result outside a function's domain.
#[derive(Clone, Copy, Debug)]
pub struct Precision(pub usize);

impl Precision {
    pub fn widened(self, x: impl Into<Big>) -> Big {
        x.into().with_precision(self.0).value()
    }

    pub fn number(self, x: f64) -> Option<Big> {
        x.is_finite().then(|| Big::try_from(x).ok())?.map(|x| self.widened(x))
    }

    pub fn rational(self, x: &RBig) -> Big {
        self.widened(x.numerator().clone()) / self.widened(x.denominator().clone())
    }

    pub fn pi(self) -> Big {
        Big::pi(self.0)
    }

    /// A negative `x` has its whole powers.
    pub fn power(self, x: Big, exponent: Big) -> Option<Big> {
        let near = double(&exponent);
        if near.fract() == 0.0
            && near.abs() < MAX_EXPONENT
            && x != Big::ZERO
            && self.number(near)? == exponent
        {
            return Some(x.powi((near as i64).into()));
        }
        self.call(Function::Exp, self.call(Function::Log, x)? * exponent)
    }

    /// φ(x).
    pub fn normal_pdf(self, x: &Big) -> Option<Big> {
        Some(self.call(Function::Exp, self.widened(x * x) / -2)? / (self.pi() * 2u8).sqrt())
    }

    /// Φ(x).
    pub fn normal_cdf(self, x: &Big) -> Option<Big> {
        let density = self.normal_pdf(x)?;
        Some(if *x < Big::ZERO { density * self.mills(&-x) } else { Big::ONE - density * self.mills(x) })
    }

    /// Φ(−x)/φ(x) for x ≥ 0: from the power series of Φ, or from the continued fraction.
    pub fn mills(self, x: &Big) -> Big {
        let (bits, size, x) = (self.0, double(x), self.widened(x.clone()));
        if size < MAX_SERIES_ARGUMENT {
            let square = self.widened(&x * &x);
            let sum = (1..bits + 100).rfold(self.widened(1), |sum, k| sum * &square / (2 * k + 1) + 1u8);
            (self.pi() / 2u8).sqrt() * (square / 2u8).exp() - x * sum
        } else {
            // After n steps the error is about exp(−2x√n), and 0.35 is (log 2)/2.
            let depth = (0.35 * bits as f64 / size).powi(2) as usize + bits;
            Big::ONE / (1..=depth).rfold(x.clone(), |tail, k| &x + self.widened(k) / tail)
        }
    }

    /// `x` must have this precision. Γ has only that of a double.
    pub fn call(self, function: Function, x: Big) -> Option<Big> {
        // Not from `near`, which is zero below the range of doubles.
        let (near, sign) = (double(&x), x.cmp(&Big::ZERO) as i8);
        Some(match function {
            Function::Exp if near < -MAX_EXPONENT => Big::ZERO,
            Function::Log1p if x <= -Big::ONE => return None,
            Function::Acosh if x < Big::ONE => return None,
            Function::Exp | Function::Expm1 | Function::Sinh | Function::Cosh | Function::Tanh
                if near.abs() > MAX_EXPONENT =>
            {
                return None;
            }
            Function::Sqrt if x < Big::ZERO => return None,
            Function::Log if x <= Big::ZERO => return None,
            Function::Asin | Function::Acos | Function::Atanh if near.abs() >= 1.0 => return None,
            Function::Sqrt => x.sqrt(),
            Function::Exp => x.exp(),
            Function::Log => x.ln(),
            Function::Sin => x.sin(),
            Function::Cos => x.cos(),
            Function::Tan => x.tan(),
            Function::Sinh => x.sinh(),
            Function::Cosh => x.cosh(),
            Function::Tanh => x.tanh(),
            Function::Asin => x.asin(),
            Function::Acos => x.acos(),
            Function::Atan => x.atan(),
            Function::Abs => x * sign,
            Function::Sign => Big::from(sign),
            Function::Asinh => x.asinh(),
            Function::Acosh => x.acosh(),
            Function::Atanh => x.atanh(),
            Function::Expm1 => x.exp_m1(),
            Function::Log1p => x.ln_1p(),
            Function::Erf => self.normal_cdf(&(x * self.widened(2).sqrt()))? * 2u8 - 1u8,
            Function::Erfc => self.normal_cdf(&(-x * self.widened(2).sqrt()))? * 2u8,
            Function::Gamma => self.number(function.value(near))?,
        })
    }
}
