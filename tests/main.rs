//! The integration tests, in one binary so that they link once.

pub mod suite {
    pub mod support;

    mod coefficients;
    mod output;
    mod check;
    mod compiled;
    mod extremes;
    mod quadrature;
    mod spec;
    mod strata;
}
