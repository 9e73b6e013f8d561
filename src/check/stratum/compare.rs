//! A crate's answers at one stratum against their references.

use crate::Result;
use crate::check::fields::{NAMES, distances, largest, log_prefactor, power_sum, summed};
use crate::check::local::Reference;
use crate::check::report::{Convergence, Discrepancy, Verdict};
use crate::harness::{Answers, Call, Driver, FlatFields, Point};
use crate::runtime::lanes::simd::Instructions;

/// The length of a batch: several of the widest vectors, and a remainder.
const BATCH: usize = 37;

/// The series are tried at these parts of the radius, where every order has weight.
const WIDTHS: [f64; 3] = [0.9, 0.37, 0.02];

/// How often σ is halved in search of the order of convergence.
const HALVINGS: i32 = 30;

/// Where quadrature has no total mass, takes the crate's own from its L₀ at the first of `references`, which
/// share their parameters. All but that one factor can then be compared.
pub fn borrow_mass(driver: &Driver, references: &mut [Reference]) -> Result<()> {
    let Some(first) = references.first().filter(|first| first.lacks_mass()) else { return Ok(()) };
    let (base, point) = (&first.base, first.base.arguments(&first.offset, 1.0));
    if let Ok(terms) = driver.coefficients(&base.stratum.name, base.instance.parameters, &[point])?.remove(0)
    {
        let logarithm = terms[0][1][0] - first.terms[0][1][0];
        references.iter_mut().for_each(|reference| reference.normalise_by(logarithm));
    }
    Ok(())
}

/// Compares the crate's calls with references that share their parameters, and adds to the verdict.
/// Returns the crate's coefficients.
pub fn compare(driver: &Driver, references: &[Reference], verdict: &mut Verdict) -> Answers<Vec<FlatFields>> {
    let (name, parameters) = (&references[0].base.stratum.name, references[0].base.instance.parameters);
    let point = |reference: &Reference, sigma| reference.base.arguments(&reference.offset, sigma);
    let points: Vec<Point> = references.iter().map(|reference| point(reference, 1.0)).collect();
    let answers = driver.coefficients(name, parameters, &points)?;
    for (reference, frame) in references.iter().zip(driver.frames(name, parameters, &points)?) {
        if !frame.is_ok_and(|values| reference.base.has_frame(&values)) {
            verdict.add(fault("frame", reference, "is not the point with its frame".into()));
        }
    }
    let mut trials = Vec::new();
    for (reference, answer) in references.iter().zip(&answers) {
        match answer {
            Ok(terms) => {
                compare_coefficients(reference, terms, verdict);
                trials.extend(WIDTHS.map(|width| (reference, terms, width * reference.radius())));
            }
            Err(reason) => {
                let terms = driver.unguarded(name, parameters, point(reference, 1.0))?;
                compare_coefficients(reference, &terms, verdict);
                verdict.add(fault("coefficients", reference, format!("gives no finite result: {reason}")));
            }
        }
    }

    let batches = Instructions::available().flat_map(|set| {
        let calls = [(Call::Batch(set), "series_batch"), (Call::ScoreBatch(set), "score_batch")];
        calls.map(|(call, name)| (call, format!("{name} ({set:?})"), BATCH))
    });
    for (call, label, count) in [(Call::Series, "series".into(), trials.len())].into_iter().chain(batches) {
        // Neighbouring lanes hold different points, so that a mix-up shows.
        let trials: Vec<_> = trials.iter().cycle().take(count).collect();
        let points: Vec<Point> =
            trials.iter().map(|&&(reference, _, sigma)| point(reference, sigma)).collect();
        for (answer, &(reference, terms, sigma)) in
            driver.series(name, call, parameters, &points)?.into_iter().zip(trials)
        {
            let problem = match answer {
                Ok(got) => series_problem(reference, terms, sigma, &got),
                Err(reason) => Some(format!("gives no finite result: {reason}")),
            };
            if let Some(problem) = problem {
                verdict.add(fault(&label, reference, format!("{problem} at σ = {sigma:.2e}")));
            }
        }
    }
    Ok(answers)
}

fn fault(name: &str, reference: &Reference, problem: String) -> Discrepancy {
    let (at, offset) = (reference.base.at(), reference.offset.as_slice().to_vec());
    let parameters = reference.base.instance.parameters.to_vec();
    Discrepancy { name: name.into(), problem, at, offset, parameters }
}

fn compare_coefficients(reference: &Reference, got: &[FlatFields], verdict: &mut Verdict) {
    let resolved = reference.resolved();
    for (n, (got, want)) in got.iter().zip(&reference.terms).enumerate() {
        let (errors, tolerances, scales) =
            (distances(got, want), reference.tolerances(n), reference.scales(n));
        for field in 0..NAMES.len() {
            if errors[field] > tolerances[field] {
                let (got, want) = (&got[field], &want[field]);
                let worst =
                    (0..want.len()).find(|&i| largest([got[i] - want[i]]) == errors[field]).unwrap_or(0);
                let problem = format!("has {:.9e} where quadrature gives {:.9e}", got[worst], want[worst]);
                verdict.add(fault(&format!("{}_{n}", NAMES[field]), reference, problem));
            }
            if n < resolved {
                verdict.largest_error = verdict.largest_error.max(errors[field] / scales[field]);
            }
        }
    }
}

/// What is wrong with `got`, which holds log p, the score and the Hessian at `sigma`.
fn series_problem(
    reference: &Reference,
    terms: &[FlatFields],
    sigma: f64,
    got: &[Vec<f64>; 3],
) -> Option<String> {
    // Beyond the orders that quadrature could afford, the sum must at least agree with the crate's own terms.
    let known = reference.terms.len();
    let want = summed(&[&reference.terms, &terms[known..]].concat(), sigma);
    let prefactor = log_prefactor(reference.base.x.len(), reference.base.codimension(), sigma);
    ["log p", "the score", "the Hessian"].into_iter().enumerate().find_map(|(i, name)| {
        let scaled = |value: &f64| if i == 0 { value + prefactor } else { value * sigma.powi(i as i32) };
        let error = largest(got[i].iter().map(scaled).zip(&want[i + 1]).map(|(got, want)| got - want));
        let allowed = |n: usize| match reference.terms.get(n) {
            Some(_) => reference.tolerances(n)[i + 1],
            None => 1e-7 * largest(terms[n][1..].concat()),
        };
        let tolerance = power_sum(terms.len(), sigma, allowed);
        (error > tolerance + 1e-14 * prefactor.abs()).then(|| format!("errs by {error:.1e} in {name}"))
    })
}

/// Halves σ until the error of the summed `terms`, against the original integral, falls at its
/// asymptotic rate or is lost in rounding. It is a fault if neither happens.
pub fn convergence(
    reference: &Reference,
    terms: &[FlatFields],
) -> std::result::Result<Convergence, Discrepancy> {
    let terms = &terms[..reference.resolved()];
    let expected = terms.len() as f64;
    let first = reference.radius() * 1e-3f64.powf(expected.recip()).min(0.6);
    let (rule, mut before, mut rates) = (reference.fine_rule(), [f64::NAN; 5], [None; 5]);
    for sigma in (0..HALVINGS).map(|k| first * 0.5f64.powi(k)) {
        let (exact, rounding) = reference.exact(&rule, sigma);
        let errors = distances(&summed(terms, sigma), &exact);
        let mut settled = true;
        // C says nothing that L does not.
        for field in 1..NAMES.len() {
            let blur =
                |n: usize| distances(&terms[n], &reference.terms[n])[field] + reference.errors[n][field];
            let noise = rounding + 4.0 * power_sum(terms.len(), sigma, blur);
            if noise.is_finite() && errors[field] <= 4.0 * noise {
                continue;
            }
            // A much steeper fall is a change of sign, or the rule's own error.
            let rate = (before[field] / errors[field]).log2();
            rates[field] = Some(rate).filter(|rate| rate.is_finite() && *rate < expected + 2.5);
            settled &= rates[field].is_some_and(|rate| rate > expected - 0.15);
        }
        if settled {
            let order = rates.into_iter().flatten().reduce(f64::min);
            return Ok(Convergence { order, sigma, remainder: largest(errors[1..].iter().copied()) });
        }
        before = errors;
    }
    Err(fault("convergence", reference, format!("does not reach the rate σ^{expected}")))
}
