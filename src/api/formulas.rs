//! The coefficients as exact formulas.

use crate::emit::formulas::{render, render_template};
use crate::formula::{self, Document};
use crate::spec::limits::check_order;
use crate::{Format, Hypotheses, Measure, Request, Result};

/// Formulas that have been derived and checked against the numerical route, ready for any format.
///
/// ```
/// use conejet::{Format, Formulas, Hypotheses, Measure, Request, Spec};
///
/// let rim = Measure::new(Spec::example("disk")?)?.formulas(Some("r_max"), &Request::new(1))?;
/// assert!(rim.render(Format::Latex)?.contains(r"\lambda"));
/// assert!(rim.render(Format::Sympy)?.contains("sympy"));
///
/// let planar = Hypotheses { dimension: 2, ambient: 2, faces: 1, ..Hypotheses::default() };
/// assert!(Formulas::universal(planar, &Request::new(1))?.render(Format::Text)?.contains('κ'));
/// # Ok::<(), conejet::Error>(())
/// ```
pub struct Formulas(Document);

impl Measure {
    /// The formulas of one `stratum`, or of all.
    ///
    /// # Errors
    /// If the stratum is unknown, or its formulas are too long to print or cannot be confirmed.
    pub fn formulas(&self, stratum: Option<&str>, request: &Request) -> Result<Formulas> {
        check_order(request.order)?;
        formula::expand(self.geometry(), &self.geometry().select(stratum)?, request).map(Formulas)
    }
}

impl Formulas {
    /// The formulas of any support that meets the `hypotheses`, in its curvatures and its density.
    ///
    /// # Errors
    /// If the dimensions do not fit together, or the formulas are too long to print.
    pub fn universal(hypotheses: Hypotheses, request: &Request) -> Result<Self> {
        check_order(request.order)?;
        formula::universal(hypotheses, request).map(Self)
    }

    /// The text in one format. LaTeX is a fragment for `\input`.
    pub fn render(&self, format: Format) -> Result<String> {
        render(&self.0, format, false)
    }

    /// A whole LaTeX document.
    pub fn standalone_latex(&self) -> Result<String> {
        render(&self.0, Format::Latex, true)
    }

    /// Fills in a tera `template`, which sees what [`Format::Json`] gives. Messages call it `name`.
    pub fn render_template(&self, name: &str, template: &str) -> Result<String> {
        render_template(&self.0, name, template)
    }
}
