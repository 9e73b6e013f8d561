//! Any text is a spec or is refused. Its last line also serves as `--set` and as `--stratum`.

#![no_main]

use conejet::geometry::Strata;
use conejet::spec::Spec;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (source, option) = text.rsplit_once('\n').unwrap_or((text, ""));
    let Ok(mut spec) = Spec::parse(source, "fuzz.toml") else { return };
    let _ = spec.set(option);
    let Ok(strata) = Strata::of(&spec) else { return };
    let _ = strata.named(option);
    if Strata::validated(&spec).is_ok() {
        let parameters = spec.parameter_values();
        for stratum in strata.iter().take(4) {
            let _ = strata.named(&stratum.name);
            let _ = strata.locate(&vec![0.5; spec.ambient()]);
            let _ = strata
                .check_point(&stratum, &stratum.sample(&spec.instance(stratum.component, &parameters), 0));
        }
    }
});
