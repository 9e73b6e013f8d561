//! The built-in functions of one argument.

use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;

use crate::runtime::lanes::Lane;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Function {
    Sqrt,
    Exp,
    Log,
    Sin,
    Cos,
    Tan,
    Sinh,
    Cosh,
    Tanh,
    Asin,
    Acos,
    Atan,
    Abs,
    Sign,
    // The names of the rest may be hidden by a spec's own.
    Asinh,
    Acosh,
    Atanh,
    Expm1,
    Log1p,
    Erf,
    Erfc,
    /// Its argument uses parameters alone, so nothing differentiates it.
    Gamma,
}

impl Function {
    /// Each function, with the name that a spec writes.
    pub const ALL: [(Self, &str); 22] = [
        (Self::Sqrt, "sqrt"),
        (Self::Exp, "exp"),
        (Self::Log, "log"),
        (Self::Sin, "sin"),
        (Self::Cos, "cos"),
        (Self::Tan, "tan"),
        (Self::Sinh, "sinh"),
        (Self::Cosh, "cosh"),
        (Self::Tanh, "tanh"),
        (Self::Asin, "asin"),
        (Self::Acos, "acos"),
        (Self::Atan, "atan"),
        (Self::Abs, "abs"),
        (Self::Sign, "sign"),
        (Self::Asinh, "asinh"),
        (Self::Acosh, "acosh"),
        (Self::Atanh, "atanh"),
        (Self::Expm1, "expm1"),
        (Self::Log1p, "log1p"),
        (Self::Erf, "erf"),
        (Self::Erfc, "erfc"),
        (Self::Gamma, "gamma"),
    ];

    /// As a spec writes it.
    pub fn name(self) -> &'static str {
        Self::ALL[self as usize].1
    }

    /// The value at `x`. The sign of zero is zero.
    pub fn value(self, x: f64) -> f64 {
        match self {
            Self::Tan => x.tan(),
            Self::Tanh => x.tanh(),
            Self::Asin => x.asin(),
            Self::Acos => x.acos(),
            _ => self.on_lanes(x),
        }
    }

    /// The value in each lane of `x`.
    #[inline(always)]
    pub fn on_lanes<V: Lane>(self, x: V) -> V {
        match self {
            Self::Sqrt => x.sqrt(),
            Self::Exp => x.exp(),
            Self::Log => x.ln(),
            Self::Sin | Self::Cos | Self::Tan => {
                let (sin, cos) = x.sin_cos();
                if self == Self::Tan { sin / cos } else { [sin, cos][usize::from(self == Self::Cos)] }
            }
            Self::Sinh | Self::Cosh => {
                let (sinh, cosh) = x.sinh_cosh();
                if self == Self::Sinh { sinh } else { cosh }
            }
            Self::Tanh => x.tanh(),
            Self::Asin => x.asin(),
            Self::Acos => x.acos(),
            Self::Atan => x.atan(),
            Self::Abs => x.abs(),
            Self::Sign => x.sign(),
            Self::Asinh => x.asinh(),
            Self::Acosh => x.acosh(),
            Self::Atanh => x.atanh(),
            Self::Expm1 => x.expm1(),
            Self::Log1p => x.log1p(),
            Self::Erf => x.erf(),
            Self::Erfc => x.erfc(),
            Self::Gamma => x.gamma(),
        }
    }
}

/// A function's Maclaurin series without its first terms, divided by the power of x that is then
/// common: (sin x − x)/x³ skips 3. The series of `erf` lacks its factor 2/√π.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tail {
    function: Function,
    pub skipped: usize,
}

impl Tail {
    /// (f(x) − f(0))/x, if the series of `function` is known.
    pub fn of(function: Function) -> Option<Self> {
        coefficient(function, 0).map(|_| Self { function, skipped: 1 })
    }

    /// The tail that skips one more term.
    pub fn next(self) -> Self {
        Self { skipped: self.skipped + 1, ..self }
    }

    /// Whether the coefficients fall at least as 1/n!. The others are at most 1 in size.
    fn falls_fast(self) -> bool {
        use Function::*;
        matches!(self.function, Exp | Sin | Cos | Sinh | Cosh)
    }

    /// 1/r, where r is the largest |x| at which [`coefficients`](Self::coefficients) suffice.
    pub fn inverse_reach(self) -> i64 {
        if self.falls_fast() { 1 } else { 4 }
    }

    /// Enough coefficients that each of the first `derivatives` is right to 1e-17 within the reach.
    ///
    /// After N terms, that of order n lacks about 1/(N − n)!, or else C(N, n)/4^(N − n).
    pub fn coefficients(self, derivatives: usize) -> Vec<RBig> {
        let count = if self.falls_fast() { 20 + derivatives } else { 30 + 3 * derivatives };
        (0..count).filter_map(|n| coefficient(self.function, self.skipped + n)).collect()
    }
}

/// The coefficient of xⁿ in the Maclaurin series.
fn coefficient(function: Function, n: usize) -> Option<RBig> {
    use Function::*;
    let factorial = |n: usize| (1..=n).map(UBig::from).product::<UBig>();
    let (k, is_odd) = (n / 2, n % 2 == 1);
    let (is_present, is_negative) = match function {
        Exp => (true, false),
        Log1p => (n > 0, !is_odd),
        Cos | Cosh => (!is_odd, function == Cos && k % 2 == 1),
        Sinh | Asin | Atanh => (is_odd, false),
        Sin | Asinh | Atan | Erf => (is_odd, k % 2 == 1),
        _ => return None,
    };
    if !is_present {
        return Some(RBig::ZERO);
    }
    let (top, bottom) = match function {
        Log1p | Atan | Atanh => (UBig::ONE, UBig::from(n)),
        Asin | Asinh => (factorial(2 * k), (factorial(k).sqr() << (2 * k)) * n),
        Erf => (UBig::ONE, factorial(k) * n),
        _ => (UBig::ONE, factorial(n)),
    };
    let size = RBig::from_parts(IBig::from(top), bottom);
    Some(if is_negative { -size } else { size })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_tail_sums_to_its_function_at_the_end_of_its_reach() {
        for (function, name) in Function::ALL {
            assert_eq!(function.name(), name);
            let Some(tail) = Tail::of(function) else { continue };
            let factor = if function == Function::Erf { std::f64::consts::FRAC_2_SQRT_PI } else { 1.0 };
            for x in [1.0, -1.0].map(|side| side / tail.inverse_reach() as f64) {
                let sum = tail.coefficients(0).iter().rfold(0.0, |sum, c| sum * x + c.to_f64().value());
                let want = (function.value(x) - function.value(0.0)) / x;
                approx::assert_relative_eq!(factor * sum, want, max_relative = 1e-15);
            }
        }
    }
}
