//! The integration tests, in one binary so that they link once.

pub mod suite {
    pub mod support;

    mod coefficients;
    mod output;
    mod spec;
    mod strata;
}
