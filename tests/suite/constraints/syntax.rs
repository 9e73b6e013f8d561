//! Indices, arrays, comparisons and `embed`, as the reader takes them.

use conejet::Spec;

use super::{cut, measure, refused};
use crate::suite::support::{conejet, parse, spec_path, spec_text};

const ARRAYS: &str = "[parameters]\nv = [2, 3, \"1/2\"]\nA = [[1, 2, 3], [4, 5, 6]]\n";

fn with_density(density: &str) -> String {
    format!("[support]\nambient = 3\ndensity = {density:?}\n{ARRAYS}")
}

#[test]
fn sums_and_products_run_over_their_axes() {
    for (density, want) in [
        ("x[2] + x3 + A[2,1] + v[3]", 16.5),
        ("sum(v[i]*x[i], i)", 20.5),
        ("sum(i*x[i], i)", 32.0),
        ("prod(x[i]^v[i], i)", 125.0 * 7f64.sqrt()),
        ("sum(A[i,j]*x[j], i, j)", 103.0),
        ("sum(sum(A[i,j]*x[j], j)^2, i)", 32.0 * 32.0 + 71.0 * 71.0),
        ("sum(x[i]*sum(x[i], i), i)", 169.0),
        ("sum(A[i,1]*x[i + 1], i) - -prod(v[j], j)", 36.0),
    ] {
        let (spec, x) = (parse(&with_density(density)), [1.0, 5.0, 7.0]);
        let got = spec.instance(0, &spec.parameter_values()).value(&spec.components[0].density, &x, &x);
        approx::assert_relative_eq!(got, want, max_relative = 1e-15);
    }
}

#[test]
fn faults_of_indices_name_their_cause() {
    for (density, cause) in [
        ("sum(A[i,j]*x[i], i, j)", "`i` runs over 2 entries of `A`, but over 3 of `x`"),
        ("x[4]", "indexed from 1 to 3, and this is 4"),
        ("x[0]", "indexed from 1 to 3, and this is 0"),
        ("x[v[1]]", "only numbers and other indices"),
        ("A[1]", "2 × 3 entries, and takes two indices"),
        ("v[1,1]", "takes one index"),
        ("v", "takes one index"),
        ("x[i]", "`i` is not summed"),
        ("sum(i, i)", "`i` has no range"),
        ("sum(x[1])", "needs an index"),
        ("sum(x[i], 2)", "only the names of indices"),
        ("sum(x[v], v)", "already taken"),
        ("sum(x[i], i", "never closed"),
        ("x1[2]", "takes no index"),
        ("x1 >= 0", "belongs in [constraints]"),
    ] {
        refused(Spec::parse(&with_density(density), "test.toml"), cause);
    }
    let cubed = cut(1000, &["sum(x[i]*x[j]*x[k], i, j, k) <= 1"]);
    refused(Spec::parse(&cubed, "test.toml"), "limit of 200000 operations");
    refused(
        Spec::parse(&with_density("1").replace("5, 6]", "5]"), "test.toml"),
        "row 2 of `A` has 2 entries",
    );
}

#[test]
fn a_free_index_makes_a_family() {
    let spec = parse(&(cut(3, &["i*x[i] >= sum(x[i], i)/9", "A[k,j]*x[j] ≤ 9", "x1 == x2"]) + ARRAYS));
    let names: Vec<&str> = spec.components[0].constraints().map(|own| own.name.as_str()).collect();
    assert_eq!(names, ["a1", "a2", "a3", "b1_1", "b1_2", "b1_3", "b2_1", "b2_2", "b2_3", "c"]);
    let slack = &spec.components[0].faces[1].slack;
    assert_eq!(spec.instance(0, &spec.parameter_values()).value(slack, &[1.0, 5.0, 3.0], &[]), 9.0);
}

#[test]
fn a_faulty_comparison_is_refused_at_its_place() {
    for (constraint, cause) in [
        ("x1 < 1", "write `<=`"),
        ("0 <= x1 <= 1", "write a chain as two"),
        ("x1^2 + x2^2 - 1", "compares two expressions"),
        ("1 <= 2", "uses no coordinate"),
        ("x1 != 1", "not `!`"),
    ] {
        let spec = Spec::parse(&cut(2, &["x2 >= 0", constraint]), "test.toml");
        refused(spec.clone(), cause);
        refused(spec, "test.toml:6:");
    }
    refused(measure(&cut(2, &["x[i] >= 0"]).replace("\na =", "\na2 = 'x1 <= 1'\na =")), "`a2` already names");
    refused(measure(&cut(1, &["x1 = 0", "x1^2 = 0"])), "2 equalities in 1 dimensions");
}

#[test]
fn a_spec_keeps_the_names_that_it_has_taken() {
    let spec =
        parse(&spec_text(&["x", "sum*x^2"], "prod + x2", "x = [0, 1]\n[parameters]\nsum = 3\nprod = 2"));
    let (values, component) = (spec.parameter_values(), &spec.components[0]);
    assert_eq!(spec.instance(0, &values).value(&component.chart[1], &[0.5], &[]), 0.75);
    assert_eq!(spec.instance(0, &values).value(&component.density, &[0.5], &[0.5, 0.75]), 2.75);
}

#[test]
fn sizes_arrays_and_entries_can_be_set() {
    let path = spec_path("quadric");
    let info = conejet(&[
        "info",
        &path,
        "--set",
        "A=[[1,0,0],[0,4,0],[0,0,1]],A[3,3]=min(9,10)",
        "--format",
        "json",
    ]);
    assert_eq!(
        info.json()["parameters"]["A"],
        serde_json::json!([[1.0, 0.0, 0.0], [0.0, 4.0, 0.0], [0.0, 0.0, 9.0]])
    );
    conejet(&["info", &path, "--set", "A=[1,2,3]"]).refused("takes one index");
    conejet(&["info", &path, "--set", "A[4,1]=1"]).refused("no parameter `A[4,1]`");
    conejet(&["info", &path, "--set", "A=[1]\nname=[2]"]).refused("cannot set");

    let mut ball = Spec::read(spec_path("n_ball")).unwrap();
    ball.set("d=7").unwrap();
    assert_eq!(ball.ambient(), 7);
    refused(ball.set("d=2.5"), "a dimension is a whole number");
}

#[test]
fn an_embedded_measure_is_the_same_in_its_own_plane() {
    let circle = cut(2, &["x1^2 + x2^2 = 1"]).replace("\"1\"", "\"2 + x2\"");
    let turned = "[parameters]\nQ = [[0.6, 0], [0, 1], [0.8, 0]]\n";
    let terms = |text: &str, x: &[f64], offset: &[f64]| {
        let (expansion, at) = measure(text).unwrap().expansion_at(x, 3).unwrap();
        expansion.coefficients(&at, offset).unwrap()
    };
    let flat = terms(&circle, &[0.6, 0.8], &[0.5, -0.2]);
    let padded = terms(
        &circle.replace("density", "embed = 4\ndensity"),
        &[0.6, 0.8, 0.0, 0.0],
        &[0.5, -0.2, 0.0, 0.0],
    );
    let placed = circle.replace("density", "embed = 'Q'\ndensity") + turned;
    let rotated = terms(&placed, &[0.36, 0.8, 0.48], &[0.3, -0.2, 0.4]);
    assert_eq!([flat.exponent, rotated.exponent, padded.exponent], [-1.0, -2.0, -3.0]);
    for n in 0..=3 {
        approx::assert_abs_diff_eq!(padded.l[n], flat.l[n], epsilon = 1e-13);
        approx::assert_abs_diff_eq!(rotated.l[n], flat.l[n], epsilon = 1e-13);
        approx::assert_abs_diff_eq!(rotated.s[n][2], 0.8 * flat.s[n][0], epsilon = 1e-13);
    }
    refused(measure(&placed.replace("[0.8, 0]", "[0.8, 0.1]")), "columns of `Q` are not orthonormal");
    refused(measure(&placed.replace("ambient = 2", "ambient = 3")), "needs 3 columns");
    refused(measure(&circle.replace("density", "embed = 1\ndensity")), "does not fit in R^1");
}
