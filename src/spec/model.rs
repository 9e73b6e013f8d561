//! What a spec says, once it has been read.

use super::{Expr, Span};

/// A measure in R^d: a list of components that share their parameters.
#[derive(Clone, Debug)]
pub struct Spec {
    /// Free text, which must be escaped wherever it is written.
    pub name: String,
    /// The file's name, for messages.
    pub origin: String,
    /// The text of the spec, with any changed defaults. Every span points into it.
    pub source: String,
    #[doc(hidden)]
    pub parameters: Vec<Parameter>,
    #[doc(hidden)]
    pub functions: Vec<UserFunction>,
    /// At least one. All have the same ambient dimension.
    #[doc(hidden)]
    pub components: Vec<Component>,
    /// Whether the file uses `[[component]]`, so that strata carry their component's name.
    pub mixture: bool,
}

#[derive(Clone, Debug)]
pub struct Parameter {
    pub name: String,
    /// The default, after any change: a constant expression.
    pub default: Expr,
    /// The default as a number.
    pub value: f64,
}

/// An entry of `[functions]`: unspecified in formulas, and `body` wherever numbers are needed.
#[derive(Clone, Debug)]
pub struct UserFunction {
    pub name: String,
    pub arguments: Vec<String>,
    /// May use the arguments, the parameters and earlier functions.
    pub body: Expr,
}

/// A map from coordinates to R^d, the inequalities that bound its domain, and a density.
#[derive(Clone, Debug)]
pub struct Component {
    pub name: String,
    pub chart: Vec<Expr>,
    /// `"uniform"` is read as 1, with `normalize` set.
    pub density: Expr,
    pub measure: BaseMeasure,
    /// Whether the density is divided by its total mass. A `weight` implies it.
    pub normalize: bool,
    /// The component's probability, in the parameters.
    pub weight: Option<Expr>,
    /// Empty for a point mass.
    pub coordinates: Vec<Coordinate>,
    /// Each finite bound of a coordinate gives one, in order.
    pub faces: Vec<Face>,
}

/// The inequality `slack` ≥ 0.
#[derive(Clone, Debug)]
pub struct Face {
    /// As users write it in the name of a stratum.
    pub name: String,
    pub slack: Expr,
    /// The coordinate for which `slack` = 0 is most easily solved.
    pub coordinate: usize,
}

/// What a density is taken with respect to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BaseMeasure {
    /// Length, area or volume on the support.
    Volume,
    /// du, pushed forward by the chart.
    Coordinates,
}

/// A coordinate with its bounds, which may use parameters and earlier coordinates. `None` is infinite.
#[derive(Clone, Debug)]
pub struct Coordinate {
    pub name: String,
    pub span: Span,
    pub lower: Option<Expr>,
    pub upper: Option<Expr>,
}

impl Spec {
    /// The dimension of the surrounding space, d.
    pub fn ambient(&self) -> usize {
        self.components[0].chart.len()
    }

    /// The dimension m of the support: the largest among the components.
    pub fn dimension(&self) -> usize {
        self.components.iter().map(|component| component.coordinates.len()).max().unwrap_or(0)
    }

    /// The value of each parameter, in declared order.
    pub fn parameter_values(&self) -> Vec<f64> {
        self.parameters.iter().map(|parameter| parameter.value).collect()
    }
}

impl Component {
    /// The chart, the density, the finite bounds and the slacks.
    pub fn expressions_mut(&mut self) -> impl Iterator<Item = &mut Expr> {
        let bounds = self.coordinates.iter_mut().flat_map(|u| u.lower.iter_mut().chain(&mut u.upper));
        let slacks = self.faces.iter_mut().map(|face| &mut face.slack);
        self.chart.iter_mut().chain([&mut self.density]).chain(bounds).chain(slacks)
    }
}
