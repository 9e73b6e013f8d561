//! Seams, contacts and singular points, each through the interpreter and through a compiled crate.

use std::f64::consts::TAU;
use std::path::PathBuf;
use std::process::Command;

use approx::assert_relative_eq;

use super::*;
use crate::suite::support::program;

/// Prints log p, the score, the Hessian and ṡ for the parameters, y and σ that are its arguments.
const MAIN: &str = r#"
    include!("subject.rs");
    fn main() {
        let mut numbers = std::env::args().skip(1).map(|text| text.parse::<f64>().unwrap());
        let mut next = || numbers.next().unwrap();
        let model = subject::Model::new(subject::Parameters::from_array(std::array::from_fn(|_| next())));
        let x = subject::evaluate(&model.unwrap(), std::array::from_fn(|_| next()), next()).unwrap();
        assert!(x.converged, "{x:?}");
        print!("{:?}", [&[x.log_density][..], &x.score, x.hessian.as_flattened(), &x.score_dot]);
    }"#;

/// A spec with its compiled evaluator.
struct Subject {
    spec: Spec,
    program: PathBuf,
}

impl Subject {
    fn new(name: &str, spec: Spec) -> Self {
        Self { program: program(name, &conejet::module(&spec, "subject", 0).unwrap(), MAIN), spec }
    }

    fn compiled(&self, y: &[f64], sigma: f64) -> Result<Scaled, String> {
        let numbers = [&self.spec.parameter_values(), y, &[sigma]].concat();
        let run = Command::new(&self.program).args(numbers.iter().map(f64::to_string)).output().unwrap();
        let fields = serde_json::from_slice(&run.stdout).map(|fields| in_units(fields, sigma));
        fields.map_err(|_| String::from_utf8_lossy(&run.stderr).into())
    }

    /// Each way to the fields, which must converge.
    fn ways(&self) -> [impl Fn(&[f64], f64) -> Scaled; 2] {
        [false, true].map(|is_compiled| {
            move |y: &[f64], sigma| {
                if is_compiled { self.compiled(y, sigma).unwrap() } else { at(&self.spec, y, sigma) }
            }
        })
    }

    fn assert_same(&self, smooth: &str, points: &[&[f64]]) {
        self.ways().into_iter().for_each(|at| assert_judged(at, smooth, points));
    }
}

#[test]
fn a_seam_that_depends_on_a_parameter_is_followed_or_refused() {
    let mut circle = Subject::new("turns", support(&CIRCLE, "1", "t = [0, '2*pi*f']\n[parameters]\nf = 1"));
    let (y, sigma) = ([1.0, 0.0], 1e-4);
    let closed = -(TAU.sqrt() * sigma).ln();
    circle.ways().into_iter().for_each(|at| assert_relative_eq!(at(&y, sigma)[0][0], closed, epsilon = 1e-7));

    circle.spec.set("f=0.5").unwrap();
    assert_relative_eq!(at(&circle.spec, &y, sigma)[0][0], closed - 2f64.ln(), epsilon = 1e-7);
    let refusal = circle.compiled(&y, sigma).unwrap_err();
    assert!(refusal.contains("Parameters") && refusal.contains("seam"), "{refusal}");
}

#[test]
fn a_seam_where_the_density_jumps_is_not_glued() {
    for at in Subject::new("jump", support(&CIRCLE, "1 + t", "t = [0, '2*pi']")).ways() {
        let got = at(&[1.0, 0.0], 0.02);
        assert!((got[1][1] + 0.600).abs() < 5e-4, "{got:?}");
    }
}

#[test]
fn components_that_touch_have_no_boundary_between_them() {
    let rectangles = [("foot", "u = [0, 2], v = [0, 1]"), ("leg", "u = [0, 1], v = [1, 3]")];
    let spec = parse(&rectangles.map(|(name, ranges)| component(name, &["u", "v"], "1", ranges)).concat());
    let flat = [vec![0.0], vec![0.0; 2], vec![0.0; 4], vec![0.0; 2]];
    for at in Subject::new("ell", spec).ways() {
        for sigma in [0.05, 0.01, 0.003] {
            assert_close(&at(&[0.5, 1.0], sigma), &flat, sigma / 3.6);
        }
    }
}

#[test]
fn both_faces_of_a_thin_strip_count() {
    for at in Subject::new("strip", support(&["u", "v"], "1", "u = [0, 4]\nv = [0, 0.05]")).ways() {
        // (φ(0) − φ(1))/(Φ(1) − Φ(0)).
        assert_relative_eq!(at(&[2.0, 0.0], 0.05)[1][1], 0.459862229286, max_relative = 1e-7);
    }
}

#[test]
fn a_seam_that_nearly_closes_leaves_a_gap() {
    let y = [6.2816f64.cos(), 6.2816f64.sin()];
    for at in Subject::new("gap", support(&CIRCLE, "1", "t = [0, 6.28]")).ways() {
        assert!(at(&y, 1e-4)[0][0] < -100.0);
    }
    for at in Subject::new("closed", support(&CIRCLE, "1", "t = [0, 6.283185307179586]")).ways() {
        for y in [y, [1.0, 0.0]] {
            assert_relative_eq!(at(&y, 1e-4)[0][0], -(TAU.sqrt() * 1e-4).ln(), epsilon = 1e-7);
        }
    }
}

/// Commands and crates refuse such a chart. Only the library's mixture takes it.
#[test]
fn a_chart_that_covers_twice_is_refused_or_counts_twice_throughout() {
    let [once, twice] = ["2*pi", "4*pi"].map(|end| support(&CIRCLE, "1", &format!("t = [0, '{end}']")));
    let refusal = conejet::module(&twice, "subject", 0).unwrap_err().to_string();
    assert!(refusal.contains("one-to-one"), "{refusal}");
    for (y, sigma) in [([1.0, 0.0], 0.01), ([1.0, 0.02], 0.01), ([-0.6, 0.8], 1e-3), ([0.0, 0.0], 0.5)] {
        assert_relative_eq!(
            at(&twice, &y, sigma)[0][0] - at(&once, &y, sigma)[0][0],
            2f64.ln(),
            epsilon = 1e-7
        );
    }
}

#[test]
fn tips_kinks_and_crossings_are_right() {
    let cone = spec_text(&["r*cos(t)", "r*sin(t)", "r"], "1", "r = [0, 1]\nt = [0, '2*pi']");
    Subject::new("tip", parse(&cone))
        .assert_same(&cone, &[&[0.0; 3], &[0.002, 0.0, 0.001], &[0.0, 0.0, 0.01]]);
    let sector = spec_text(&POLAR, "1 + r", "r = [0, 1]\nt = [0, 4]");
    Subject::new("apex", parse(&sector)).assert_same(&sector, &[&[0.0; 2], &[0.001, -0.002]]);
    let eight = spec_text(&["sin(t)", "sin(2*t)/2"], "1", "t = [0, '2*pi']");
    Subject::new("eight", parse(&eight)).assert_same(&eight, &[&[0.0; 2], &[0.002, 0.001]]);
    let mut kinked =
        Subject::new("kink", support(&["u", "abs(u)"], "1", "u = ['a', 1]\n[parameters]\na = -1"));
    for lower in ["-1", "-0.7"] {
        let arms = component("left", &["u", "-u"], "1", &format!("u = [{lower}, 0]"))
            + &component("right", &["u", "u"], "1", "u = [0, 1]");
        kinked.spec.set(&format!("a={lower}")).unwrap();
        kinked.assert_same(&arms, &[&[0.0; 2], &[0.003, 0.002], &[0.0, 0.2]]);
    }
}
