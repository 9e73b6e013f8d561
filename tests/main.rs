//! The integration tests, in one binary so that they link once.

pub mod suite {
    pub mod support;

    mod check;
    mod coefficients;
    mod compiled;
    mod extremes;
    mod manual;
    mod output;
    mod formats;
    mod formulas;
    mod printed;
    mod quadrature;
    mod spec;
    mod strata;
}
