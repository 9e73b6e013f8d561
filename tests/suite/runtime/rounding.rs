//! Redrawn rounding errors.

use conejet::runtime::lanes::Lane;
use conejet::runtime::lanes::jittered::Jittered;
use conejet::runtime::stratum::rounding::*;

#[test]
fn cancellation_shows_even_where_both_terms_round_to_one() {
    let loss = |u: f64| {
        let run = |seed| {
            let u = Jittered::rounded(u, seed);
            [((u.sinh_cosh().1 - u.sin_cos().1) / (u * u)).value]
        };
        let plain = [(u.cosh() - u.cos()) / (u * u)];
        SEEDS.map(|seed| relative_change(&plain, &run(seed), 1.0)).into_iter().fold(0.0, f64::max)
    };
    assert!(loss(1.0) < 1e-15 && (1e-11..1e-9).contains(&loss(1e-3)) && loss(1e-9) > 1.0);
}
