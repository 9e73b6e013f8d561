//! A component with no chart, on fewer of its coordinates.

use dashu_ratio::RBig;

use super::{Component, Coordinate, Expr, Kind, Spec, Variable};

#[doc(hidden)]
impl Spec {
    /// The spec of one component that has no chart, in the space of the `kept` coordinates, with the others at
    /// zero. It is neither embedded nor normalised.
    pub fn restricted(&self, component: &Component, kept: &[usize]) -> Self {
        let mut places = vec![None; component.coordinates.len()];
        kept.iter().enumerate().for_each(|(place, &coordinate)| places[coordinate] = Some(place));
        let coordinates: Vec<Coordinate> = kept.iter().map(|&i| component.coordinates[i].clone()).collect();
        let own = |(i, coordinate): (usize, &Coordinate)| Expr {
            kind: Kind::Variable(Variable::Coordinate(i)),
            span: coordinate.span.clone(),
        };
        let mut component =
            Component { chart: Vec::new(), normalize: false, weight: None, ..component.clone() };
        component.expressions_mut().for_each(|expr| *expr = renumbered(expr, &places));
        (component.chart, component.coordinates) =
            (coordinates.iter().enumerate().map(own).collect(), coordinates);
        Self { components: vec![component], mixture: false, ..self.clone() }
    }
}

impl Expr {
    /// The coordinates that appear, each as often as it does, where those are the entries of x.
    pub fn coordinates(&self) -> Vec<usize> {
        match self.kind {
            Kind::Variable(Variable::Coordinate(i) | Variable::Ambient(i)) => vec![i],
            _ => self.children().into_iter().flat_map(Self::coordinates).collect(),
        }
    }

    /// The same function, for a component whose coordinates are the entries of x.
    pub fn in_coordinates(&self) -> Self {
        match self.kind {
            Kind::Variable(Variable::Ambient(i)) => {
                Self { kind: Kind::Variable(Variable::Coordinate(i)), ..self.clone() }
            }
            _ => self.map(Self::in_coordinates),
        }
    }
}

fn renumbered(expr: &Expr, places: &[Option<usize>]) -> Expr {
    let kind = match expr.kind {
        Kind::Variable(Variable::Coordinate(i)) => places[i].map(Variable::Coordinate),
        Kind::Variable(Variable::Ambient(i)) => places[i].map(Variable::Ambient),
        _ => return expr.map(|child| renumbered(child, places)),
    };
    Expr { kind: kind.map_or(Kind::Number(RBig::ZERO), Kind::Variable), span: expr.span.clone() }
}
