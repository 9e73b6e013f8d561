//! The first derivative of each function, for Taylor series and for a chart's own program.

use dashu_ratio::RBig;

use crate::spec::Operator::{Add, Divide, Multiply, Subtract};
use crate::spec::{Function, Interpretation};

/// The derivative at `x` of a function that has the given `value` there. It divides only by what
/// vanishes where the derivative is infinite.
pub fn derivative<I>(rules: &mut I, function: Function, x: &I::Value, value: &I::Value) -> I::Value
where
    I: Interpretation<Value: Clone>,
{
    use Function::*;
    let (one, x) = (rules.number(&RBig::ONE), x.clone());
    // 1 ± y², with the square on its own, as an enclosure knows that it is not negative.
    let mut with_square = |sign, y: &I::Value| {
        let square = rules.binary(Multiply, y.clone(), y.clone());
        rules.binary(sign, one.clone(), square)
    };
    let bottom = match function {
        Tan => return with_square(Add, value),
        Tanh => return with_square(Subtract, value),
        Atan => with_square(Add, &x),
        Atanh => with_square(Subtract, &x),
        Asin | Acos | Asinh | Acosh => {
            let base = with_square(if function == Asinh { Add } else { Subtract }, &x);
            let base = if function == Acosh { rules.negate(base) } else { base };
            rules.call(Sqrt, base)
        }
        Log => x,
        Log1p => rules.binary(Add, one.clone(), x),
        Sqrt => rules.binary(Add, value.clone(), value.clone()),
        Exp => return value.clone(),
        Expm1 => return rules.call(Exp, x),
        Sin => return rules.call(Cos, x),
        Cos => {
            let sine = rules.call(Sin, x);
            return rules.negate(sine);
        }
        Sinh => return rules.call(Cosh, x),
        Cosh => return rules.call(Sinh, x),
        Abs => return rules.call(Sign, x),
        // The argument of Γ never holds a coordinate.
        Sign | Gamma => return rules.number(&RBig::ZERO),
        Erf | Erfc => {
            let (pi, quarter) = (rules.pi(), rules.number(&(RBig::ONE / RBig::from(4))));
            let quarter_pi = rules.binary(Multiply, pi, quarter);
            let root = rules.call(Sqrt, quarter_pi);
            let square = rules.binary(Multiply, x.clone(), x);
            let exponent = rules.negate(square);
            let gaussian = rules.call(Exp, exponent);
            let top = if function == Erfc { rules.negate(gaussian) } else { gaussian };
            return rules.binary(Divide, top, root);
        }
    };
    let top = if function == Acos { rules.negate(one) } else { one };
    rules.binary(Divide, top, bottom)
}
