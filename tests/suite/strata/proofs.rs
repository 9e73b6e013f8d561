//! Faces, kinks, contacts and defects that samples would miss or misjudge.

use std::f64::consts::PI;

use conejet::emit::rust::Crate;
use conejet::geometry::Strata;
use conejet::harness::{Call, Calls, Driver, Point, Profile};
use conejet::runtime::patch::topology::FaceKind;
use conejet::spec::Spec;

use super::super::support::{example, example_names, parse, spec_text};
use super::{CIRCLE, TURN, assert_says, caveats, check_point, names, spec, validate};

const POLAR: [&str; 2] = ["r*cos(t)", "r*sin(t)"];

/// The initial of each face's kind, with G for a seam.
fn kinds(spec: &Spec) -> String {
    let initial = |(_, kind)| match kind {
        FaceKind::Seam(_) => 'G',
        _ => format!("{kind:?}").remove(0),
    };
    Strata::validated(spec).unwrap().topology(0).iter().map(initial).collect()
}

fn owned(chart: &[String], density: &str, bounds: &str) -> Spec {
    spec(&chart.iter().map(String::as_str).collect::<Vec<_>>(), density, bounds)
}

#[test]
fn faces_do_not_depend_on_scale_or_place() {
    for scale in ["2^-30", "3^-9", "1", "10^6", "2^30"] {
        for shift in ["0", "1e9"] {
            let chart = [format!("{shift} + r*cos(t)"), format!("r*sin(t) - {shift}")];
            let disk = owned(&chart, "1", &format!("r = [0, '{scale}']\n{TURN}"));
            assert_eq!(kinds(&disk), "CBGG", "{scale} {shift}");
            let ring = owned(&chart, "1", &format!("r = ['{scale}*2^-40', '{scale}']\n{TURN}"));
            assert_eq!(kinds(&ring), "BBGG", "{scale} {shift}");
        }
        let wedge = |start| spec(&["u", "v"], "1", &format!("u = [{start}, 1e12]\nv = [0, '{scale}*u']"));
        assert_eq!([kinds(&wedge(0)), kinds(&wedge(1))], ["PBBB", "BBBB"]);
        assert_eq!([names(&wedge(0)).len(), names(&wedge(1)).len()], [7, 9]);
        check_point(&wedge(0), "v_min,v_max", &[]).unwrap();

        let ellipse = owned(&[format!("{scale}*cos(t)"), format!("sin(t)/({scale})")], "1", TURN);
        assert_eq!(kinds(&ellipse), "GG");
        check_point(&ellipse, "interior", &[0.7]).unwrap();
        let sheared = owned(&["u + v".into(), format!("{scale}*v")], "1", "u = [0, 1]\nv = [0, 1]");
        assert_eq!(names(&sheared).len(), 9);
    }
}

#[test]
fn a_face_is_special_only_if_all_of_it_is() {
    let ring = format!("r = [0.5, 1]\n{TURN}");
    for density in
        ["1 + exp(-(1e6*t)^2)", "1 + t*max(r - 0.999, 0)", "1 + 1e-14*t", "1 + t*exp(-(1e5*(r - 0.77))^2)"]
    {
        assert_eq!(kinds(&spec(&POLAR, density, &ring)), "BBBB", "{density}");
    }
    for density in [
        "exp(900*cos(t))",
        "exp(-900*cos(t)^2)",
        "2 + sin(t/2)*cos(t/2)",
        "2 + tanh(sin(t/2))^2",
        "2 + cos(37*t + r)",
    ] {
        assert_eq!(kinds(&spec(&POLAR, density, &ring)), "BBGG", "{density}");
    }
    let open_in_part = "u = [0, 1]\nv = [0, 1]\nw = [0, 'u + max(v - 0.999, 0)']";
    assert_eq!(kinds(&spec(&["u", "v", "w"], "1", open_in_part)), "SBBBBB");
    let bulging = ["(r + max(t - 6.2, 0))*cos(t)", "(r + max(t - 6.2, 0))*sin(t)", "r"];
    assert_eq!(kinds(&spec(&bulging, "1", "r = [0, 1]\nt = [0, 6.25]")), "SBBB");
}

#[test]
fn identities_are_found_in_the_usual_spellings() {
    let sphere = ["sin(a)*cos(t)", "sin(a)*sin(t)", "cos(a)"];
    let klein = ["(2 + cos(v))*cos(t)", "(2 + cos(v))*sin(t)", "sin(v)*cos(t/2)", "sin(v)*sin(t/2)"];
    let cases: [(&[&str], &str, &str); 10] = [
        (&["cos(2*pi*t)", "sin(2*pi*t)"], "t = [0, 1]", "GG"),
        (&["cos(t*pi/180)", "sin(t*pi/180)"], "t = [-180, 180]", "GG"),
        (&CIRCLE, "t = [1, '1 + 2*pi']", "GG"),
        (&CIRCLE, "t = [0, 6.28318530717959]", "GG"),
        (&CIRCLE, "t = [0, 6.283185307]", "BB"),
        (&sphere, "a = [0, 3.141592653589793]\nt = [-3.141592653589793, 3.141592653589793]", "CCGG"),
        (&klein, "t = [0, '2*pi']\nv = [0, '2*pi']", "GGGG"),
        (&["r^0.3*cos(t)", "r^0.3*sin(t)"], "r = [0, 1]\nt = [0, '2*pi']", "CBGG"),
        (&["u", "v"], "u = [0, 'log(2)']\nv = [0, '2 - exp(u)']", "BPBB"),
        (&["u", "v"], "u = ['-R', 'R']\nv = [0, 'sqrt(R^2 - u^2)']\n[parameters]\nR = 0.3", "PPBB"),
    ];
    for (chart, bounds, want) in cases {
        assert_eq!(kinds(&spec(chart, "1", bounds)), want, "{chart:?} {bounds}");
    }
}

#[test]
fn a_crate_accepts_the_parameters_at_which_its_faces_are_proved() {
    let parameters = "[parameters]\nR = 2\nR0 = 0\nk = 3\nphase = 0\nc = 0\ndip = 0.5\nf = 1";
    let density = "2 + cos(k*t + phase) + abs(sin(t))/99 + c*t - 4*dip^2*exp(-(1e5*(r - 0.77))^2)";
    let disk =
        parse(&spec_text(&POLAR, density, &format!("r = ['R0', 'R']\nt = [0, '2*pi*f']\n{parameters}")));
    let strata = Strata::of(&disk).unwrap();
    let files = Crate::new(&strata, &[strata.named("r_max").unwrap()], 0).unwrap().files;
    let driver = Driver::of(&files, Calls::Scalar, Profile::Quick).unwrap();
    let refusal = |i: usize, value: f64| {
        let mut values = disk.parameter_values();
        values[i] = value;
        driver.refusal(&values).unwrap().unwrap_or_default()
    };
    for (i, value) in [(0, 1e-9), (0, 1e9), (2, 7.0), (2, -2.0), (2, 0.0), (3, 0.4), (5, 0.4)] {
        assert_eq!(refusal(i, value), "", "parameter {i} = {value}");
    }
    let is_served = |t: f64| {
        let point = Point { at: vec![t], offset: vec![0.3], sigma: 0.01 };
        driver.series("r_max", Call::Series, &disk.parameter_values(), &[point]).unwrap()[0].is_ok()
    };
    assert!(is_served(PI - 1e-12) && !is_served(PI), "the double nearest to π stands for the kink");
    let refused = [
        (0, -1.0, "lower bound"),
        (1, 1e-12, "r_min is collapsed"),
        (2, 3.0 + 1e-11, "t_min is a seam"),
        (4, 1e-15, "t_min is a seam"),
        (5, 0.6, "negative"),
        (6, 2.0, "one-to-one"),
    ];
    for (i, value, cause) in refused {
        assert!(refusal(i, value).contains(cause), "parameter {i} = {value}: {}", refusal(i, value));
    }
}

#[test]
fn a_point_within_rounding_of_a_kink_is_refused() {
    let cases = [
        ("1 + abs(cos(u))", "u = [1.57, 1.5711]", PI / 2.0),
        ("1 + abs(u^2 - 2)", "u = [1.414213, 1.414214]", 2f64.sqrt()),
        ("1 + max(u, 1/3)", "u = [0.3333333, 0.3333334]", 1.0 / 3.0),
        ("2 + sign(sin(u))", "u = [0, 1e9]", 1000.0 * PI),
    ];
    for (density, bounds, kink) in cases {
        let line = spec(&["u"], density, bounds);
        assert_says(check_point(&line, "interior", &[kink]), "is not smooth");
        check_point(&line, "interior", &[kink * (1.0 + 1e-12)]).unwrap();
    }
}

#[test]
fn a_sheet_is_found_however_far_along_and_however_briefly_it_passes() {
    let beside = |chart: &str, bounds: &str| {
        let component = |name, chart, bounds| {
            format!(
                "[[component]]\nname = '{name}'\nchart = {chart}\ndensity = 1\ncoordinates = {{ {bounds} }}\n"
            )
        };
        parse(&(component("a", "[0, 'u']", "u = [-1, 1]") + &component("b", chart, bounds)))
    };
    for pair in [
        beside("['u + 1e7', 0]", "u = [-inf, inf]"),
        beside("['log(u) - 30', 0]", "u = [1, inf]"),
        beside("['u - 0.37', '5 - 5*exp(-(1e6*(u - 0.37))^2)']", "u = [0, 1]"),
    ] {
        assert_says(check_point(&pair, "a/interior", &[0.0]), "touches `b/interior`");
        check_point(&pair, "a/interior", &[-0.01]).unwrap();
    }
    let lapped = spec(&CIRCLE, "1", "t = [0, 6.2832]");
    assert_says(check_point(&lapped, "interior", &[1e-6]), "touches");
    check_point(&lapped, "interior", &[1e-4]).unwrap();
}

#[test]
fn ordinary_points_are_shown_to_be_alone() {
    for name in example_names() {
        let spec = example(&name);
        let strata = Strata::of(&spec).unwrap();
        for stratum in
            strata.iter().filter(|stratum| strata.contacts().is_empty() || stratum.faces.is_empty())
        {
            let u = stratum.sample(&spec.instance(stratum.component, &spec.parameter_values()), 3);
            strata.check_point(&stratum, &u).unwrap();
        }
    }
    let (line, plane) = ("u = [-inf, inf]", "u = [-inf, inf]\nv = [-inf, inf]");
    let stereographic = ["2*u/(1 + u^2 + v^2)", "2*v/(1 + u^2 + v^2)", "(u^2 + v^2 - 1)/(1 + u^2 + v^2)"];
    let veronese =
        ["sin(a)^2*cos(t)*sin(t)", "sin(a)*cos(a)*cos(t)", "(sin(a)*sin(t))^2 - cos(a)^2", "sin(2*a)*sin(t)"];
    let cases: [(&[&str], &str, &[f64]); 11] = [
        (&["exp(u)/(1 + exp(u) + exp(v))", "exp(v)/(1 + exp(u) + exp(v))"], plane, &[1.0, 0.2]),
        (&["u*cos(u)/pi", "u*sin(u)/pi"], "u = [0, inf]", &[1.0]),
        (&["cos(u) + u*sin(u)", "sin(u) - u*cos(u)"], "u = [0, inf]", &[2.0]),
        (&["(1 - u^2)/(1 + u^2)", "2*u/(1 + u^2)"], line, &[0.3]),
        (&["exp(u)/(1 + exp(u))"], line, &[2.0]),
        (&stereographic, plane, &[0.3, -2.0]),
        (&["tan(u)"], "u = ['-pi/2', 'pi/2']", &[1.0]),
        (&["tan(u)*cos(t)", "tan(u)*sin(t)"], "u = [0, 'pi/2']\nt = [0, '2*pi']", &[1.0, 0.0]),
        (&["sin(u)/u", "(1 - cos(u))/u"], "u = [-3, 3]", &[0.0]),
        (&["sin(u)/u", "(1 - cos(u))/u"], "u = [-3, 3]", &[-1.0]),
        (&veronese, "a = [0, 'pi/2']\nt = [0, '2*pi']", &[PI / 2.0, 1.0]),
    ];
    for (chart, bounds, at) in cases {
        check_point(&spec(chart, "1", bounds), "interior", at).unwrap();
    }
}

#[test]
fn a_point_of_a_ball_in_many_dimensions_is_shown_to_be_alone() {
    let angles = 11;
    let sines = |count| (0..count).map(|j| format!("*sin(a{j})")).collect::<String>();
    let mut chart: Vec<String> = (0..angles).map(|i| format!("r{}*cos(a{i})", sines(i))).collect();
    chart.push(format!("r{}", sines(angles)));
    let range = |j| format!("a{j} = [0, '{}*pi']\n", if j + 1 == angles { 2 } else { 1 });
    let ball = owned(&chart, "1", &format!("r = [0, 1]\n{}", (0..angles).map(range).collect::<String>()));
    let at: Vec<f64> = (0..angles).map(|j| 0.6 + 0.17 * j as f64).collect();
    check_point(&ball, "r_max", &at).unwrap();
    check_point(&ball, "interior", &[&[0.6], &at[..]].concat()).unwrap();
}

#[test]
fn a_narrow_defect_is_found() {
    let square = "u = [0, 1]\nv = [0, 1]";
    let cases: [(&[&str], &str, &str, &str); 7] = [
        (&["u"], "1 - 2*exp(-(1e9*(u - 0.37))^2)", "u = [0, 1]", "negative at u = 0.37"),
        (&["u"], "1 + cos(u) - 1e-13", "u = [0, 7]", "negative"),
        (&["u"], "exp(-u^2)*(1 - 2*exp(-(u - 5000)^2))", "u = [-inf, inf]", "negative"),
        (&["u", "v"], "1 - 2*exp(-1e10*((u - 0.37)^2 + (v - 0.81)^2))", square, "negative"),
        (&["u"], "sqrt((u - 0.37)^2 - 1e-16)", "u = [0, 1]", "is not a finite real number"),
        (&["u", "asin(2*exp(-1e12*(u - 0.37)^2))"], "1", "u = [0, 1]", "is not a finite real number"),
        (&["u", "v"], "1", "u = [0, 1]\nv = [0, '1 - 2*exp(-1e12*(u - 0.37)^2)']", "reversed"),
    ];
    for (chart, density, bounds, cause) in cases {
        assert_says(validate(&spec(chart, density, bounds)), cause);
    }
    for density in
        ["u^2 - 2*u*v + v^2", "u^2 - 0.6*u + 0.09", "sqrt(2 - u^2 - v^2)", "exp(2000*u)", "-log(u*v)"]
    {
        validate(&spec(&["u", "v"], density, square)).unwrap();
    }
}

#[test]
fn rank_may_be_lost_on_a_set_of_measure_zero() {
    let cases: [(&[&str], &str, &[f64]); 5] = [
        (&["u^2", "u^3"], "u = [-1, 2]", &[0.0]),
        (&["u^3"], "u = [-1, 2]", &[0.0]),
        (&["cos(t)^7", "sin(t)^7"], TURN, &[PI]),
        (&["t - sin(t)", "1 - cos(t)"], "t = [1, 9]", &[2.0 * PI]),
        (&["u*v", "u", "v^2"], "u = [-1, 2]\nv = [-1, 1]", &[0.0, 0.0]),
    ];
    for (chart, bounds, singular) in cases {
        let spec = spec(chart, "1", bounds);
        validate(&spec).unwrap();
        assert!(caveats(&spec).contains("where the chart loses rank"), "{chart:?}");
        assert_says(check_point(&spec, "interior", singular), "loses rank");
        check_point(&spec, "interior", &singular.iter().map(|u| u + 0.4).collect::<Vec<_>>()).unwrap();
    }
    assert_says(validate(&spec(&["u^3 - u/100"], "1", "u = [-1, 2]")), "not one-to-one");
}
