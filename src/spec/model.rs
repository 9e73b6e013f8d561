//! What a spec says, once it has been read.

use std::ops::Range;

use super::limits::MAX_DIMENSION;
use super::{Expr, Kind, Span, Variable};

/// A measure in R^d: a list of components that share their parameters.
#[derive(Clone, Debug)]
pub struct Spec {
    /// Free text, which must be escaped wherever it is written.
    pub name: String,
    /// The file's name, for messages.
    pub origin: String,
    /// The text of the spec, with any changed defaults. Every span points into it.
    pub source: String,
    /// Every number that may vary at run time, the entries of arrays too.
    #[doc(hidden)]
    pub parameters: Vec<Parameter>,
    /// The parameters as they were declared, in order.
    #[doc(hidden)]
    pub declared: Vec<Declared>,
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
    /// That of an entry has its indices, as in `A[1,2]`.
    pub name: String,
    /// The default, after any change: a constant expression.
    pub default: Expr,
    /// The default as a number.
    pub value: f64,
}

/// An entry of `[parameters]`.
#[derive(Clone, Debug)]
pub struct Declared {
    pub name: String,
    pub kind: DeclaredKind,
}

#[derive(Clone, Debug)]
pub enum DeclaredKind {
    /// It sets a dimension, so expressions hold its value and it cannot vary at run time.
    Size(usize),
    /// A number, a vector or a matrix, as `shape` has no, one or two entries. Its values are at these
    /// `positions` in the spec's parameters, row by row.
    Values { shape: Vec<usize>, positions: Range<usize> },
}

/// An entry of `[functions]`: unspecified in formulas, and `body` wherever numbers are needed.
#[derive(Clone, Debug)]
pub struct UserFunction {
    pub name: String,
    pub arguments: Vec<String>,
    /// May use the arguments, the parameters and earlier functions.
    pub body: Expr,
}

/// A map from coordinates to R^d, the constraints on its domain, and a density.
///
/// One that is written with no chart has the coordinates `x1`, `x2`, …, with no bounds.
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
    /// The inequalities: one for each finite bound of a coordinate, in order, and then the others.
    pub faces: Vec<Constraint>,
    /// Each takes away one dimension.
    pub equalities: Vec<Constraint>,
    /// Whether it was written with a chart.
    pub has_chart: bool,
    /// Its `embed` as written, which `chart` already includes.
    pub embed: Option<String>,
}

/// The inequality `slack` ≥ 0, or the equality `slack` = 0.
#[derive(Clone, Debug)]
pub struct Constraint {
    /// As users write it in the name of a stratum.
    pub name: String,
    /// In the coordinates and the parameters. An entry of x has been replaced by that of the chart.
    pub slack: Expr,
    /// The coordinate that it is a bound of, if it is a side of the box.
    pub coordinate: Option<usize>,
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
    /// 1, unless the measure has been reduced by a symmetry. This is then the length of so many coordinates,
    /// which are zero at every point that is expanded about. Such coordinates come last.
    pub stands_for: usize,
}

impl Spec {
    /// The dimension of the surrounding space, d.
    pub fn ambient(&self) -> usize {
        self.components[0].chart.len()
    }

    /// The dimension m of the support: the largest among the components.
    pub fn dimension(&self) -> usize {
        self.components.iter().map(Component::dimension).max().unwrap_or(0)
    }

    /// The value of each parameter, in declared order.
    pub fn parameter_values(&self) -> Vec<f64> {
        self.parameters.iter().map(|parameter| parameter.value).collect()
    }
}

impl Component {
    /// The dimension m of the support.
    pub fn dimension(&self) -> usize {
        self.coordinates.len() - self.equalities.len()
    }

    /// The faces, and then the equalities.
    pub fn constraints(&self) -> impl Iterator<Item = &Constraint> {
        self.faces.iter().chain(&self.equalities)
    }

    /// The inequalities that are no sides of the box. They are the last of the faces.
    pub fn inequalities(&self) -> &[Constraint] {
        &self.faces[self.faces.partition_point(|face| face.coordinate.is_some())..]
    }

    /// Whether the support is not just a chart's image of a box. A space that has more dimensions than
    /// a chart may have counts as cut out by no constraints.
    pub fn is_constrained(&self) -> bool {
        self.equalities.len() + self.inequalities().len() > 0 || self.coordinates.len() > MAX_DIMENSION
    }

    /// Whether the coordinates are the entries of x themselves.
    pub fn is_in_space(&self) -> bool {
        !self.has_chart
            && self.chart.iter().zip(0..).all(|(x, i)| x.kind == Kind::Variable(Variable::Coordinate(i)))
    }

    /// The chart, the density, the finite bounds and the slacks.
    pub fn expressions_mut(&mut self) -> impl Iterator<Item = &mut Expr> {
        let bounds = self.coordinates.iter_mut().flat_map(|u| u.lower.iter_mut().chain(&mut u.upper));
        let slacks =
            self.faces.iter_mut().chain(&mut self.equalities).map(|constraint| &mut constraint.slack);
        self.chart.iter_mut().chain([&mut self.density]).chain(bounds).chain(slacks)
    }
}
