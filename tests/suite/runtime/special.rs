//! Special functions on lanes.

use approx::assert_relative_eq;

use conejet::runtime::lanes::Lane;
use conejet::runtime::lanes::simd::{Instructions, Job};
use conejet::runtime::lanes::special::*;

struct Every(f64);

impl Job for Every {
    type Output = [f64; 7];

    #[inline(always)]
    fn run<V: Lane>(self, like: V) -> [f64; 7] {
        let x = like.splat(self.0);
        [x.expm1(), x.log1p(), x.asinh(), x.acosh(), x.atanh(), x.erf(), x.erfc()].map(|y| y.lane(0))
    }
}

#[test]
fn every_instruction_set_agrees_with_the_standard_library() {
    for x in (-300..300).map(|i| 1.13f64.powi(i)).flat_map(|x| [x, -x]).chain([0.0]) {
        // The library's inverse hyperbolic tangent loses digits near −1.
        let want = [x.exp_m1(), x.ln_1p(), x.asinh(), x.acosh(), x.abs().atanh().copysign(x)];
        for set in Instructions::available() {
            for (got, want) in set.run(Every(x)).into_iter().zip(want) {
                let is_close = approx::relative_eq!(got, want, epsilon = 0.0, max_relative = 2e-15);
                assert!(is_close || (got.is_nan() && want.is_nan()), "{set:?} at {x}: {got} vs {want}");
            }
        }
    }
}

#[test]
fn the_error_functions_and_gamma_have_their_tabulated_values() {
    let table = [
        (1e-09, 1.1283791670955127e-09, 0.9999999988716208),
        (0.3, 0.3286267594591274, 0.6713732405408726),
        (0.499, 0.5196206559894685, 0.48037934401053156),
        (0.501, 0.5213782208544119, 0.4786217791455882),
        (-1.7, -0.9837904585907745, 1.9837904585907746),
        (4.0, 0.9999999845827421, 1.541725790028002e-08),
        (26.1, 1.0, 3.0812174933145936e-298),
        (-1e+40, -1.0, 2.0),
    ];
    for (x, erf, erfc) in table {
        for set in Instructions::available() {
            let [.., got_erf, got_erfc] = set.run(Every(x));
            assert_relative_eq!(got_erf, erf, epsilon = 0.0, max_relative = 2e-15);
            assert_relative_eq!(got_erfc, erfc, epsilon = 0.0, max_relative = 2e-15);
        }
    }
    for (x, want) in [
        (1e-05, 99999.42279422554),
        (0.3, 2.991568987687591),
        (5.0, 24.0),
        (14.9, 66744117447.590805),
        (170.5, 5.56209241456e+305),
        (-2.5, -0.9453087204829417),
    ] {
        assert_relative_eq!(gamma(x), want, epsilon = 0.0, max_relative = 5e-15);
    }
    assert!(gamma(-2.0).is_nan() && gamma(172.0) == f64::INFINITY);
}
