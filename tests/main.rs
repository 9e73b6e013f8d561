//! The integration tests, in one binary so that they link once.

pub mod suite {
    pub mod support;

    mod awkward;
    mod check;
    mod coefficients;
    mod compiled;
    mod constraints;
    mod differential;
    mod extremes;
    mod faults;
    mod fields;
    mod formats;
    mod formulas;
    mod functions;
    mod generated;
    mod invariance;
    mod known_formulas;
    mod manual;
    mod output;
    mod plot;
    mod points;
    mod printed;
    mod quadrature;
    mod runtime;
    mod spec;
    mod strata;
}
