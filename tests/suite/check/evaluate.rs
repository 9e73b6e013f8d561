//! `evaluate` and the total mass, against quadrature of the whole measure.

use conejet::check::{EvaluateVerdict, Outcome, check};
use conejet::harness::{Calls, Driver, Profile};
use conejet::spec::Spec;

use super::generated;
use crate::suite::support::{Scratch, parse, spec_text};

/// A crate whose `evaluate` is a closed form, so that the quadrature alone is on trial. `fields` is a Rust
/// block that gives log p, the score, the Hessian's diagonal and ∂s/∂σ from `y` and `sigma`.
fn with_closed_form(spec: &Spec, fields: &str) -> Driver {
    let mut files = generated(spec, None, 0);
    let (_, source) = files.iter_mut().find(|(path, _)| path == "src/lib.rs").unwrap();
    *source = source.replace("pub use evaluate::", "#[cfg(any())] pub use evaluate::");
    *source += &format!(
        "pub struct Fields {{
            pub log_density: f64, pub score: [f64; 2], pub hessian: [[f64; 2]; 2], pub score_dot: [f64; 2],
            pub converged: bool,
        }}
        pub fn evaluate(_: &Model, y: [f64; 2], sigma: f64) -> Result<Fields, Error> {{ Ok({{ {fields} }}) }}"
    );
    Driver::of(&files, Calls::WithEvaluate, Profile::Quick).unwrap()
}

fn verdict(driver: &Driver, spec: &Spec) -> EvaluateVerdict {
    let report = check(driver, spec, &[], &|| ()).unwrap();
    let verdict = report.evaluate.clone().unwrap();
    assert_eq!(report.result().is_ok(), verdict.faults.is_empty());
    verdict
}

const PLANE: &str = "a = ['-inf', 'inf']\nb = ['-inf', 'inf']";

#[test]
fn lost_mass_and_each_spoilt_field_are_caught_unless_the_point_is_marked() {
    let normal = |density: &str| parse(&spec_text(&["a", "b"], density, PLANE));
    let (spec, scratch) = (normal("exp(-(a^2 + b^2)/2)/(2*pi)"), Scratch::default());
    let fields = format!(
        "let fault = std::fs::read_to_string({:?}).unwrap();
        let spoilt = |name: &str| if fault.contains(name) {{ 1.001 }} else {{ 1.0 }};
        let v = 1.0 + sigma * sigma;
        let h = -spoilt(\"Hessian\") / v;
        Fields {{
            log_density: -(y[0] * y[0] + y[1] * y[1]) / (2.0 * v) - (std::f64::consts::TAU * v * spoilt(\"log p\")).ln(),
            score: y.map(|y| -y / v * spoilt(\"score where\")),
            hessian: [[h, 0.0], [0.0, h]],
            score_dot: y.map(|y| 2.0 * sigma * y / (v * v) * spoilt(\"derivative\")),
            converged: !fault.contains(\"marked\"),
        }}",
        scratch.write("fault", "")
    );
    let driver = with_closed_form(&spec, &fields);
    let right = verdict(&driver, &spec);
    assert!(right.outcome == Outcome::Passed && right.points == 8 && right.largest_error < 1e-6, "{right}");
    for field in ["log p", "score where", "Hessian", "derivative"] {
        scratch.write("fault", field);
        let wrong = verdict(&driver, &spec);
        assert!(
            !wrong.faults.is_empty() && wrong.faults.iter().all(|miss| miss.problem.contains(field)),
            "{wrong}"
        );
    }
    scratch.write("fault", "log p, marked");
    assert_eq!(verdict(&driver, &spec).outcome, Outcome::Unchecked);

    // To these specs the same crate has lost a narrow bump, a far one, and most of a funnel.
    scratch.write("fault", "");
    for lost in [
        "exp(-1e8*((a - 0.3)^2 + (b + 2)^2))*1e6",
        "exp(-(a - 40)^2 - b^2)/100",
        "exp(-a^2/18 - b^2/(2*exp(a)) - a/2)",
    ] {
        let wrong = verdict(&driver, &normal(&format!("exp(-(a^2 + b^2)/2)/(2*pi) + {lost}")));
        assert!(wrong.faults.iter().any(|miss| miss.place == "for the total mass"), "{lost}: {wrong}");
    }
}

#[test]
fn a_real_crate_passes_with_kinks_and_seams_and_fails_where_a_seam_is_false() {
    let spec = |bump: &str| {
        parse(&format!(
            "[[component]]\nname = 'ring'\nchart = ['cos(t)', 'sin(t)']\ndensity = '2 + abs(sin(t - 1)) {bump}'
            coordinates = {{ t = [0, '2*pi'] }}
            [[component]]\nname = 'dot'\nchart = ['3', '0']\ndensity = '1'\ncoordinates = {{}}"
        ))
    };
    let driver =
        Driver::of(&generated(&spec(""), Some("dot/interior"), 0), Calls::WithEvaluate, Profile::Quick)
            .unwrap();
    let right = verdict(&driver, &spec(""));
    assert!(right.outcome == Outcome::Passed && right.points > 10, "{right}");
    let wrong = verdict(&driver, &spec("+ exp(-(2000*t)^2)"));
    for side in ["at ring/t_min", "at ring/t_max"] {
        assert!(wrong.faults.iter().any(|miss| miss.place == side), "{wrong}");
    }
}
