//! Enclosures of seeded random expressions, against arithmetic with many digits.

use conejet::runtime::lanes::Lane;
use conejet::runtime::lanes::enclosure::Enclosure;
use dashu_float::FBig;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

const BITS: usize = 320;

/// One expression: on a box, at one of its points in doubles, and there with many digits where
/// those are to be had.
#[derive(Clone)]
struct Value {
    range: Enclosure,
    double: f64,
    precise: Option<FBig>,
}

fn precise(x: f64) -> Option<FBig> {
    x.is_finite().then(|| FBig::try_from(x).unwrap().with_precision(BITS).value())
}

fn number(random: &mut Pcg64) -> f64 {
    let scale = [1.0, 1.0, 1.0, 10.0, 1e3, 1e8, 1e-8, 1e150, 1e-150][random.random_range(0..9)];
    scale
        * if random.random() { random.random_range(-1.0..1.0) } else { f64::from(random.random_range(-4..5)) }
}

fn apply<V: Lane>(operation: usize, x: V, y: V) -> V {
    match operation {
        0 => x + y,
        1 => x - y,
        2 => x * y,
        3 => x / y,
        4 => x.exp(),
        5 => x.ln(),
        6 => x.sqrt(),
        7 => x.sin_cos().0,
        8 => x.sin_cos().1,
        9 => x.sinh_cosh().0,
        10 => x.sinh_cosh().1,
        11 => x.tanh(),
        12 => x.atan(),
        13 => x.asin(),
        14 => x.acos(),
        15 => x.abs(),
        16 => x.min(y),
        17 => x.max(y),
        18 => x.log_sum(y),
        _ => x.pow(y),
    }
}

fn combine(operation: usize, x: &Value, y: &Value) -> Value {
    let precise = x.precise.as_ref().zip(y.precise.as_ref()).and_then(|(a, b)| match operation {
        0 => Some(a + b),
        1 => Some(a - b),
        2 => Some(a * b),
        3 if *b != FBig::<dashu_float::round::mode::Zero>::ZERO => Some(a / b),
        4 if (1e-30..2000.0).contains(&a.to_f64().value().abs()) => Some(a.exp()),
        5 if a.to_f64().value() > 0.0 => Some(a.ln()),
        _ => None,
    });
    Value { range: apply(operation, x.range, y.range), double: apply(operation, x.double, y.double), precise }
}

#[test]
fn random_expressions_are_enclosed() {
    let (mut random, mut compared) = (Pcg64::seed_from_u64(1), 0);
    for _ in 0..4000 {
        let mut values = Vec::new();
        for index in 0..2 {
            let (at, constant) = (number(&mut random), number(&mut random));
            let mut reach =
                || [0.0, 0.0, number(&mut random).abs(), f64::INFINITY][random.random_range(0..4)];
            let range = Enclosure::variable(index, [at - reach(), at + reach()]);
            values.push(Value { range, double: at, precise: precise(at) });
            values.push(Value {
                range: Enclosure::exactly(constant),
                double: constant,
                precise: precise(constant),
            });
        }
        for _ in 0..12 {
            let operation =
                if random.random() { random.random_range(0..6) } else { random.random_range(0..20) };
            let [x, y] = [0, 1].map(|_| &values[random.random_range(0..values.len())]);
            let value = combine(operation, x, y);
            let Enclosure { lower, upper, .. } = value.range;
            let case = format!("{operation} of {:?} and {:?}: {:?}", x.range, y.range, value.range);
            if let Some(exact) = &value.precise {
                assert!(precise(lower).map_or(lower < 0.0, |lower| lower <= *exact), "{case}");
                assert!(precise(upper).map_or(upper > 0.0, |upper| upper >= *exact), "{case}");
                compared += 1;
            }
            if value.double.is_finite() {
                assert!(lower <= value.double && value.double <= upper, "{} by {case}", value.double);
                values.push(value);
            }
        }
    }
    assert!(compared > 10_000, "{compared}");
}

#[test]
fn overflow_and_cancellation_are_not_hidden() {
    assert!((Enclosure::variable(0, [0.0, 1.0]) * 400.0 - 20.0).exp().upper >= 380f64.exp());
    let u = Enclosure::variable(0, [0.3; 2]);
    let cancelled = (u + 1e8) - 1e8;
    assert!(cancelled.lower < 0.3 && 0.3 < cancelled.upper);
    assert!((((0.3 + 1e8) - 1e8 - 0.3f64).abs()..1e-7).contains(&cancelled.rounding));
    assert_eq!((-Enclosure::variable(0, [0.5, 1.0]) + 1.0).lower, 0.0);
}
