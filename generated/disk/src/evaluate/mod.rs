//! The true fields, at any point y and any σ.

#[rustfmt::skip]
mod kernels;

use super::runtime::field::{self, Method, Mixture, Options, Points};
use super::runtime::lanes::kernel::Kernel;
use super::runtime::field::support::run_on_rows;
use super::runtime::field::support::Support;
use super::support::Component;
use super::{Error, Instructions, Model};

/// The fields at one point.
pub type Fields = field::FieldArrays<2>;

/// The fields of p_σ at `y`, to a relative error of 1e-6 if they are [`converged`](field::FieldArrays::converged).
///
/// ```
/// use disk::{Model, Parameters, evaluate};
///
/// let fields = evaluate(&Model::new(Parameters::default())?, [0.5; 2], 0.3)?;
/// println!("{:?}, to within {:e}", fields.score, fields.error_estimate);
/// # Ok::<(), disk::Error>(())
/// ```
///
/// # Errors
/// If `y` is not finite or `sigma` is not positive.
pub fn evaluate(model: &Model, y: [f64; 2], sigma: f64) -> Result<Fields, Error> {
    evaluate_batch(model, &[y], &[sigma]).map(|all| all[0])
}

/// [`evaluate`] at many points, which is several times faster. `sigma` has one entry, or one for each.
///
/// # Errors
/// If the lengths differ, or as for [`evaluate`].
pub fn evaluate_batch(model: &Model, y: &[[f64; 2]], sigma: &[f64]) -> Result<Vec<Fields>, Error> {
    let options = Options { tolerance: field::TOLERANCE, method: Method::Auto, instructions: model.instructions };
    evaluate_with(model, Points::new(y.as_flattened(), sigma), options)
}

/// [`evaluate_batch`] for y = αX + σZ, or with another tolerance or method.
///
/// # Errors
/// As for [`evaluate_batch`], and if α is negative.
pub fn evaluate_with(model: &Model, points: Points, options: Options) -> Result<Vec<Fields>, Error> {
    mixture(model).arrays(points, options)
}

/// The model's spatial index, which the first call builds.
pub(super) fn mixture(model: &Model) -> &Mixture {
    model.mixture.get_or_init(|| {
        let components = Component::all(model.parameters().to_array());
        Mixture::new(components.map(|component| Box::new(component) as Box<dyn Support>).into_iter().zip(model.log_scales))
    })
}

/// Runs a component's series near these faces, if it was compiled. Quadrature serves for the others.
///
/// The sides of a plain box count 2j and 2j + 1 for coordinate j. With constraints a face counts by its position.
pub(super) fn expand(component: &Component, faces: &[usize], set: Instructions, count: usize, inputs: &[f64], rows: &mut [f64]) -> bool {
    let parameters = component.parameters;
    // Without optimisation every temporary of a long kernel has its own place, and vectors would overflow the stack.
    let set = if cfg!(debug_assertions) { Instructions::Scalar } else { set };
    match (component.index, faces) {
        (0, []) => {
            let fixed = kernels::Fixed0::unguarded(&[], parameters);
            run_on_rows::<kernels::Series0, _, _, _, _>(set, &fixed, &[], count, inputs, rows);
        }
        (0, [1]) => {
            let fixed = kernels::Fixed1::unguarded(&[], parameters);
            run_on_rows::<kernels::Series1, _, _, _, _>(set, &fixed, &[], count, inputs, rows);
        }
        _ => return false,
    }
    true
}
