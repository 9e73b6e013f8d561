//! Any text is an expression or a constraint or is refused, and a printed expression reads back as itself.

#![no_main]

use conejet::geometry::Strata;
use conejet::runtime::patch::probe::image;
use conejet::spec::{Spec, constant};

/// The expression as printed, and the bits of its value at one point.
fn read(density: &str) -> conejet::Result<(String, u64)> {
    let source = format!(
        "[parameters]\na = 2\n'θ' = -1\nv = [3, 0.5]\nA = [[1, 2], [-3, 4]]\n[functions]\n'f(z, w)' = 'z^2/w'\n\
         [coordinates]\nu = [0, 1]\n[support]\nchart = ['u']\ndensity = '''{density}'''"
    );
    let spec = Spec::parse(&source, "fuzz.toml")?;
    let value = image(&spec.instance(0, &spec.parameter_values()), &[0.7]).1;
    let component = &spec.components[0];
    Ok((spec.text(component, &component.density), if value.is_nan() { 0 } else { value.to_bits() }))
}

/// Reads `text` as a constraint, which is refused or cuts out a support with a point in it.
fn constrain(text: &str) -> conejet::Result<()> {
    let source = format!(
        "[support]\nambient = 'd'\ndensity = '1'\n[parameters]\nd = 2\nv = [3, 0.5]\nA = [[1, 2], [-3, 4]]\n\
         [constraints]\nfloor = 'x2 >= -1'\nc = '''{text}'''"
    );
    let spec = Spec::parse(&source, "fuzz.toml")?;
    let strata = Strata::validated(&spec)?;
    let _ = strata.locate(&[0.0, -1.0]);
    for stratum in strata.iter().take(4) {
        let point = &stratum.found.as_ref().expect("it has constraints").points[0];
        assert!(point.iter().all(|x| x.is_finite()));
    }
    Ok(())
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(value) = constant(text) {
        assert!(value.is_finite());
    }
    let _ = constrain(text);
    // A quote would end the string, and change more than the density.
    if !text.contains('\'')
        && let Ok(first) = read(text)
    {
        match read(&first.0) {
            // Long sums are regrouped on reading, which moves brackets and rounding.
            Ok(second) => assert!(first == second || first.0.matches(['+', '-', '*']).count() >= 32),
            // Printing adds brackets and writes out zeros, which may pass a limit.
            Err(error) => {
                assert!(["nested deeper", "characters"].iter().any(|cause| error.to_string().contains(cause)))
            }
        }
    }
});
