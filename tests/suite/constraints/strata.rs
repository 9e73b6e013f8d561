//! Which faces meet, and which constraints cut out no manifold.

use super::{cut, measure, refused};
use crate::suite::support::{example, spec_text};

fn names(text: &str) -> String {
    let strata = measure(text).unwrap_or_else(|error| panic!("{error}")).strata().unwrap();
    strata.into_iter().map(|stratum| stratum.name).collect::<Vec<_>>().join(" ")
}

#[test]
fn strata_are_the_faces_that_meet() {
    for (text, want) in [
        (example("lens").source, "interior left right left,right"),
        (
            example("implicit_sector").source,
            "interior inner outer start end inner,start inner,end outer,start outer,end",
        ),
        (example("pierced_sphere").source, "interior"),
        (cut(2, &["x1^2 + x2^2 <= 1", "x1 <= 2"]), "interior a"),
        (cut(2, &["x[i] >= 0", "x[i] <= 1"]), "interior a1 a2 b1 b2 a1,a2 a1,b2 a2,b1 b1,b2"),
        (cut(3, &["sum(x[i], i) = 1", "x[i] >= 0"]), "interior b1 b2 b3 b1,b2 b1,b3 b2,b3"),
        (cut(1, &["x1^2 = 2"]), "interior"),
        // Small, far away, and where Newton's method sees no slope from the origin.
        (cut(2, &["x1^2 + x2^2 <= 1e-18", "x2 >= 0"]), "interior a b a,b"),
        (cut(2, &["(x1 - 1e6)^2 + x2^2 <= 1", "x2 >= 1/2"]), "interior a b a,b"),
        (cut(2, &["exp(-(x1 - 60)^2 - x2^2) >= 1/2"]), "interior a"),
        (cut(2, &["1e8*x2 - 999 = exp(1e8*x1 - 999)*(2 + sin(1e8*x2))", "1e8*x1 >= 999"]), "interior b"),
        // The two circles touch, in a cusp.
        (cut(2, &["x1^2 + x2^2 <= 4", "(x1 - 1)^2 + x2^2 >= 1"]), "interior a b"),
    ] {
        assert_eq!(names(&text), want, "{text}");
    }
}

#[test]
fn places_with_no_corner_are_named() {
    let pyramid = ["x3 >= 0", "x1 + x3 <= 1", "x3 - x1 <= 1", "x2 + x3 <= 1", "x3 - x2 <= 1"];
    for (text, want) in [
        (cut(3, &pyramid), "no expansion on b,c,d,e: 4 faces meet there"),
        (
            cut(2, &["x1^2 + x2^2 <= 1", "2*x1^2 + 2*x2^2 <= 2"]),
            "on a,b: the gradients of `a`, `b` are dependent",
        ),
    ] {
        let caveats = measure(&text).unwrap().describe(None).unwrap().caveats;
        assert!(caveats.len() == 1 && caveats[0].contains(want), "{caveats:?}");
    }
}

#[test]
fn constraints_trim_a_chart() {
    let sphere = ["sin(a)*cos(b)", "sin(a)*sin(b)", "cos(a)"];
    assert_eq!(
        names(&spec_text(&sphere, "1", "a = [0, 'pi']\nb = [0, '2*pi']\n[constraints]\nrim = 'x1 >= 1/2'")),
        "interior rim"
    );
    let dome = ["u", "v", "sqrt(1 - u^2 - v^2)"];
    let text = spec_text(&dome, "1", "u = [0, 1]\nv = [-1, 1]\n[constraints]\nrim = 'u^2 + v^2 <= 1/2'");
    assert_eq!(names(&text), "interior u_min rim u_min,rim");
    refused(measure(&text.replace("<= 1/2", "<= 3/2")), "is not a finite real number");
}

#[test]
fn angles_are_taken_on_the_support() {
    let angle = |text: &str| measure(text).unwrap().strata().unwrap().pop().unwrap().angle_degrees;
    assert_eq!(angle(&example("lens").source), Some([120.0; 2]));
    assert_eq!(angle(&cut(3, &["sum(x[i], i) = 1", "x[i] >= 0"])), Some([60.0; 2]));
}

#[test]
fn what_is_no_manifold_is_refused_at_its_constraint() {
    for (constraints, cause, line) in [
        (&["x1^2 + x2^2 <= 1", "x1 >= 2", "x2 >= 0"][..], "the support is empty", 6),
        (&["x1^2 + x2^2 = -1"], "the support is empty", 5),
        (&["x1 >= 0", "x1 <= 0"], "room to spare", 6),
        (&["x1 + x2 = 1", "2*x1 + 2*x2 = 2"], "`b` is dependent", 6),
        (&["x3 = 1", "sum(x[i]^2, i) = 1"], "`b` is dependent", 6),
        (&["(x1^2 + x2^2 - 1)^2 = 0"], "the gradient of `a` vanishes", 5),
        (&["x2 = sqrt(x1)"], "`a` has no value at", 5),
    ] {
        refused(measure(&cut(3, constraints)), cause);
        refused(measure(&cut(3, constraints)), &format!("test.toml:{line}:"));
    }
    assert_eq!(names(&cut(2, &["x2 = sqrt(x1)", "x1 >= 1/4"])), "interior b");
    let disk = cut(2, &["x1^2 + x2^2 <= 1"]);
    refused(measure(&disk.replace("\"1\"", "\"0.99 + x1\"")), "the density is negative");
    assert_eq!(names(&disk.replace("\"1\"", "\"1.01 + x1\"")), "interior a");
    assert_eq!(names(&disk.replace("\"1\"", "\"sqrt(1 - x1^2 - x2^2)\"")), "interior");
}

#[test]
fn a_stratum_is_found_by_name_among_too_many() {
    let cube = measure(&cut(20, &["x[i] >= 0", "x[i] <= 1"])).unwrap();
    refused(cube.strata(), "the limit for taking all is 1000");
    refused(measure(&cut(200, &["x[i] >= 0"])).unwrap().strata(), "there are over 1000 strata");
    assert_eq!(cube.describe(Some("b20,a3")).unwrap().strata[0].name, "a3,b20");
    refused(cube.expansion("a3,b3", 1), "no point was found at which these faces meet");
    refused(measure(&cut(2, &["x1 = x2"])).unwrap().expansion("a", 1), "is an equality");
}
