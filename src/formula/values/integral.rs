//! The value of a printed integral.
//!
//! It is a total mass, with whatever jumps, peaks and infinite ranges the density has. So the integral
//! is written as a spec of its own, and goes to the quadrature that is made for those.

use std::sync::Mutex;

use rustc_hash::FxHashMap;

use crate::algebra::term::{Symbol, Syntax, Term};
use crate::program::field::log_scale;
use crate::spec::Spec;
use crate::{ErrorKind, Result};

/// The logarithms of the integrals found so far. The strata of a component share theirs.
#[derive(Default)]
pub struct Integrals(Mutex<FxHashMap<String, Option<f64>>>);

impl Integrals {
    /// The logarithm of `integral`. Its symbols are its own variables, or have the value `constant`.
    pub(super) fn log_value(&self, integral: &Term, constant: &mut dyn FnMut(Symbol) -> f64) -> Result<f64> {
        let text = as_spec(integral, constant);
        // The lock is not held during the quadrature, whose threads may come here too.
        let known = self.0.lock().ok().and_then(|all| all.get(&text).copied());
        let log = known.unwrap_or_else(|| log_mass(&text));
        if let Ok(mut all) = self.0.lock() {
            all.insert(text, log);
        }
        log.ok_or_else(|| {
            ErrorKind::Undecided.error("the integral for the total mass cannot be found to 8 digits")
        })
    }
}

/// The factor that normalises a density is the inverse of its mass, which itself may be past any double.
fn log_mass(text: &str) -> Option<f64> {
    Some(-log_scale(&Spec::parse(text, "the integral").ok()?, 0).ok()?)
}

fn first_integral(term: &Term) -> Option<&Term> {
    match term.syntax() {
        Syntax::Integral(..) => Some(term),
        _ => term.children().into_iter().find_map(first_integral),
    }
}

/// An integrand is a multiple of the integral inside it, so they join into one over several variables.
fn as_spec(integral: &Term, constant: &mut dyn FnMut(Symbol) -> f64) -> String {
    let (mut integrand, mut writer) = (integral.clone(), Writer { variables: Vec::new(), constant });
    let (mut chart, mut ranges) = (Vec::new(), String::new());
    while let Some(inner) = first_integral(&integrand).cloned()
        && let Syntax::Integral(variable, body, lower, upper) = inner.syntax()
    {
        let [lower, upper] = [(lower, "-inf"), (upper, "inf")].map(|(bound, open)| {
            let is_open = bound.contains(&|syntax| *syntax == Syntax::Infinity);
            if is_open { open.into() } else { writer.text(bound) }
        });
        ranges += &format!("u{} = [\"{lower}\", \"{upper}\"]\n", chart.len());
        chart.push(format!("u{}", chart.len()));
        writer.variables.push(*variable);
        integrand = integrand.replaced(&inner, body);
    }
    let density = writer.text(&integrand);
    format!(
        "[support]\nchart = {chart:?}\ndensity = \"{density}\"\nmeasure = \"coordinates\"\nnormalize = true\n\
        [coordinates]\n{ranges}"
    )
}

/// Writes terms in the language of specs.
struct Writer<'a> {
    variables: Vec<Symbol>,
    constant: &'a mut dyn FnMut(Symbol) -> f64,
}

impl Writer<'_> {
    fn text(&mut self, term: &Term) -> String {
        let operands: Vec<String> = term.children().into_iter().map(|child| self.text(child)).collect();
        match term.syntax() {
            Syntax::Number(value) => format!("({value})"),
            Syntax::Pi => "pi".into(),
            Syntax::Symbol(symbol) => match self.variables.iter().position(|variable| variable == symbol) {
                Some(place) => format!("u{place}"),
                None => format!("({:e})", (self.constant)(*symbol)),
            },
            Syntax::Sum(_) => format!("({})", operands.join(" + ")),
            Syntax::Product(value, _) => format!("(({value})*{})", operands.join("*")),
            Syntax::Power(_, exponent) if *exponent == Term::fraction(1, 2) => {
                format!("sqrt({})", operands[0])
            }
            Syntax::Power(..) => format!("({})", operands.join("^")),
            Syntax::Call(function, _) => format!("{}({})", function.name(), operands.join(", ")),
            // No integrand has anything else, and no spec can be read with this in it.
            _ => "?".into(),
        }
    }
}
