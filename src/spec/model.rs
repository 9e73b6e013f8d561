//! What a spec says, once it has been read.

use super::{Expr, Span};
use crate::runtime::patch::{Face, Side};

/// A measure in R^d: a list of components that share their parameters.
#[derive(Clone, Debug)]
pub struct Spec {
    /// Free text, which must be escaped wherever it is written.
    pub name: String,
    /// The file's name, for messages.
    pub origin: String,
    /// The text that every [`Span`] points into.
    pub source: String,
    pub parameters: Vec<Parameter>,
    pub functions: Vec<UserFunction>,
    /// At least one. All have the same ambient dimension.
    pub components: Vec<Component>,
    /// Whether the file uses `[[component]]`, so that strata carry their component's name.
    pub mixture: bool,
}

#[derive(Clone, Debug)]
pub struct Parameter {
    pub name: String,
    /// The default, after any `--set`: a constant expression.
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

#[derive(Clone, Debug)]
pub struct Component {
    pub name: String,
    pub chart: Vec<Expr>,
    /// `"uniform"` is read as 1, with `normalize` set.
    pub density: Expr,
    pub measure: Measure,
    /// Whether the density is divided by its total mass. A `weight` implies it.
    pub normalize: bool,
    /// The component's probability, in the parameters.
    pub weight: Option<Expr>,
    /// Empty for a point mass.
    pub coordinates: Vec<Coordinate>,
}

/// What a density is taken with respect to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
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

    pub fn parameter_values(&self) -> Vec<f64> {
        self.parameters.iter().map(|parameter| parameter.value).collect()
    }
}

impl Component {
    /// The chart, the density and the finite bounds.
    pub fn expressions_mut(&mut self) -> impl Iterator<Item = &mut Expr> {
        let bounds = self.coordinates.iter_mut().flat_map(|u| u.lower.iter_mut().chain(&mut u.upper));
        self.chart.iter_mut().chain([&mut self.density]).chain(bounds)
    }

    /// The faces of the domain, in order: one for each finite bound.
    pub fn faces(&self) -> impl Iterator<Item = Face> + '_ {
        (0..self.coordinates.len())
            .flat_map(|coordinate| [Side::Min, Side::Max].map(|side| Face { coordinate, side }))
            .filter(|&face| self.bound(face).is_some())
    }

    /// As users write it: `r_min` or `r_max`.
    pub fn face_name(&self, face: Face) -> String {
        let side = match face.side {
            Side::Min => "min",
            Side::Max => "max",
        };
        format!("{}_{side}", self.coordinates[face.coordinate].name)
    }

    /// The bound that defines `face`, unless it is infinite.
    pub fn bound(&self, face: Face) -> Option<&Expr> {
        let coordinate = &self.coordinates[face.coordinate];
        match face.side {
            Side::Min => coordinate.lower.as_ref(),
            Side::Max => coordinate.upper.as_ref(),
        }
    }
}
