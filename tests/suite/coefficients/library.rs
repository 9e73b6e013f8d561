//! The library's types, as a program that holds them uses them.

use conejet::{
    Blurred, Crate, Draw, ErrorKind, Expansion, Formulas, Measure, Request, Result, Sampler, Spec,
};

use crate::suite::support::{conejet, example, scaled_error};

fn measure(name: &str) -> Measure {
    Measure::new(example(name)).unwrap()
}

#[test]
fn an_expansion_outlives_its_measure_and_serves_other_threads() {
    fn is_shareable<T: Send + Sync + 'static>() {}
    is_shareable::<(Measure, Expansion, Formulas, Blurred, Sampler, Crate)>();

    let rim = measure("disk").expansion("r_max", 2).unwrap();
    let compare = |t: f64| {
        let ambient = rim.coefficients(&[t], &[-0.4 * t.cos(), -0.4 * t.sin()]).unwrap();
        assert!(scaled_error(&ambient.l, &rim.coefficients_in_frame(&[t], &[0.4]).unwrap().l) < 1e-13);
        let zero = rim.coefficients(&[t], &[0.0; 2]).unwrap();
        assert!(scaled_error(&zero.l, &rim.coefficients_on_support(&[t]).unwrap().l) < 1e-13);
    };
    std::thread::scope(|scope| {
        for t in [0.3, 2.0, 5.0] {
            scope.spawn(move || compare(t));
        }
    });
}

#[test]
fn a_sample_is_that_of_the_command_and_a_longer_one_extends_it() {
    let (sampler, draw) =
        (measure("circle").sampler().unwrap(), Draw { alpha: 0.5, seed: 3, ..Draw::new(1500, 0.1) });
    let options = ["-n", "1500", "--sigma", "0.1", "--alpha", "0.5", "--seed", "3"];
    let printed = conejet(&[&["sample", "examples/circle.toml"], &options[..]].concat()).success();
    let printed: Vec<f64> =
        printed.lines().skip(1).flat_map(|row| row.split(',')).map(|x| x.parse().unwrap()).collect();
    assert_eq!(sampler.sample(draw).unwrap(), printed);
    assert!(sampler.sample(Draw { count: 2500, ..draw }).unwrap().starts_with(&printed));
}

#[test]
fn bad_arguments_are_refused_with_their_kind() {
    fn kind<T>(result: Result<T>) -> ErrorKind {
        result.err().expect("it is refused").problem().kind
    }
    let (disk, helix) = (measure("disk"), measure("helix"));
    let interior = disk.expansion("interior", 1).unwrap();
    assert_eq!(kind(Spec::example("dusk")), ErrorKind::Argument);
    assert_eq!(kind(disk.expansion("rim", 1)), ErrorKind::Argument);
    assert_eq!(kind(disk.expansion("r_min", 1)), ErrorKind::NoExpansion);
    assert_eq!(kind(interior.coefficients(&[0.5], &[0.0; 2])), ErrorKind::Argument);
    assert_eq!(kind(interior.coefficients(&[9.0, 0.5], &[0.0; 2])), ErrorKind::Argument);
    let curve = helix.expansion("interior", 1).unwrap();
    assert_eq!(kind(curve.coefficients_in_frame(&[0.5], &[0.0; 2])), ErrorKind::Argument);
    assert_eq!(kind(disk.blurred(Some(33))), ErrorKind::Limit);
    assert_eq!(kind(disk.formulas(None, &Request::new(usize::MAX))), ErrorKind::Limit);
    let sampler = helix.sampler().unwrap();
    for sigma in [-1.0, f64::NAN, f64::INFINITY] {
        assert_eq!(kind(sampler.sample(Draw::new(1, sigma))), ErrorKind::Argument);
    }
}
