//! Enclosures.

use conejet::runtime::lanes::Lane;
use conejet::runtime::lanes::enclosure::*;

#[test]
fn a_bump_is_rough_only_on_a_box_that_hides_it() {
    let rough = |range| {
        let u = (Enclosure::variable(0, range) - 0.3) * 1e4;
        ((-u * u).exp() * 1e-3 + 1.0).rough
    };
    assert_eq!(rough([0.0, 1.0]), 1e-3);
    assert!(rough([0.5, 1.0]) < 1e-300);
    assert_eq!(rough([0.3, 0.3001]), 0.0);
}
