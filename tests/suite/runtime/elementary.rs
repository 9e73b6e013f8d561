//! Elementary functions on lanes.

use conejet::runtime::lanes::Lane;
use conejet::runtime::lanes::simd::{Instructions, Job};

struct Every(f64);

impl Job for Every {
    type Output = [f64; 12];

    #[inline(always)]
    fn run<V: Lane>(self, like: V) -> [f64; 12] {
        let x = like.widen().splat(self.0);
        let ((sin, cos), (sinh, cosh)) = (x.sin_cos(), x.sinh_cosh());
        let power = x.pow(x.splat(-3.0));
        [x.exp(), x.ln(), sin, cos, sinh, cosh, x.tanh(), x.atan(), x.asin(), x.acos(), x.sign(), power]
            .map(|value| value.lane(V::Wide::WIDTH - 1))
    }
}

#[test]
fn every_instruction_set_agrees_with_the_standard_library() {
    let sizes = (-2500..2500).map(|i| 1.011f64.powi(i));
    let special = [0.0, 1.0, 1e-310, 709.5, 1e300, f64::INFINITY, f64::NAN, std::f64::consts::PI];
    for x in sizes.chain(special).flat_map(|x| [x, -x]) {
        let sign = if x == 0.0 { 0.0 } else { x.signum() };
        let want = [
            x.exp(),
            x.ln(),
            x.sin(),
            x.cos(),
            x.sinh(),
            x.cosh(),
            x.tanh(),
            x.atan(),
            x.asin(),
            x.acos(),
            sign,
            x.powf(-3.0),
        ];
        for set in Instructions::available() {
            for (i, (got, want)) in set.run(Every(x)).into_iter().zip(want).enumerate() {
                let tolerance = if i == 11 { 3e-14 } else { 1e-15 };
                let declined = matches!(i, 2 | 3) && x.abs() > 1e14 && set != Instructions::Scalar;
                let want = if declined { f64::NAN } else { want };
                let close = approx::relative_eq!(got, want, epsilon = 1e-307, max_relative = tolerance);
                assert!(close || (got.is_nan() && want.is_nan()), "{set:?} #{i} at {x}: {got} vs {want}");
            }
        }
    }
}
