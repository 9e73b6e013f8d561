//! Rules for ∫ f(v) dv over a tangent cone, where f is nearly a polynomial times exp(−‖Ev − w‖²/2).
//!
//! Variables along the stratum, and edges at right angles to all others, get Gauss rules that are
//! exact for the polynomial. Many of them combine in a sparse grid. Oblique edges are covered in
//! polar form, in which no angle is hard.

use std::collections::VecDeque;

use nalgebra::{DMatrix, DVector};

use super::base::BasePoint;
use super::line::{Nodes, half_line, segment, whole_line};
use crate::check::arithmetic::real::Real;
use crate::check::arithmetic::tape::Visit;

/// Edges with a smaller cosine than this are at right angles.
const RIGHT_ANGLE: f64 = 1e-12;

/// Two edges with a smaller cosine than this are too far apart for one cell.
const OBTUSE: f64 = -0.2;

/// The most pieces into which a wide cone is cut.
const MAX_CELLS: usize = 200;

pub struct Rule<T> {
    dimension: usize,
    lines: Vec<Line<T>>,
    /// The number of nodes in the largest rule of a line.
    points: usize,
    sparse: bool,
    /// The number of nodes that the lines make together.
    grid_size: f64,
    fans: Vec<Fan<T>>,
}

/// An independent variable, with its rules of 1, 2, .. nodes.
struct Line<T> {
    variable: usize,
    rules: Vec<Nodes<T>>,
}

/// Edges that are oblique to one another, with their cone cut into simplicial cells.
struct Fan<T> {
    variables: Vec<usize>,
    gram: DMatrix<f64>,
    /// Each with its rule along a ray.
    cells: Vec<(Wedge<T>, Nodes<T>)>,
    /// The rule on [0, 1] for each direction across the rays.
    across: Nodes<T>,
}

impl<T: Real> Rule<T> {
    /// A rule for polynomials of `degree`. Each further `fineness` gives other nodes, and more.
    pub fn new(base: &BasePoint, w: &DVector<f64>, degree: usize, fineness: usize) -> Self {
        let (gram, centre) = (base.axes.tr_mul(&base.axes), base.axes.tr_mul(w));
        let (dimension, points) = (centre.len(), degree / 2 + 1 + fineness);
        let whole = |variable| Line {
            variable,
            rules: (1..=points).map(|n| whole_line(n, centre[variable])).collect(),
        };
        let (mut lines, mut fans): (Vec<Line<T>>, _) = ((0..base.along()).map(whole).collect(), Vec::new());
        for block in oblique_blocks(&gram, base.along()) {
            if let [variable] = block[..] {
                let rules = (1..=points).map(|n| half_line(n, centre[variable])).collect();
                lines.push(Line { variable, rules });
            } else {
                let gram = gram.select_rows(&block).select_columns(&block);
                fans.push(Fan::new(gram, &centre.select_rows(&block), block, degree, fineness));
            }
        }
        let full_size = (points as f64).powi(lines.len() as i32);
        let sparse_size = binomial(2 * lines.len() + points - 1, points - 1);
        let sparse = sparse_size < full_size / 4.0;
        Self {
            dimension,
            lines,
            points,
            sparse,
            grid_size: if sparse { sparse_size } else { full_size },
            fans,
        }
    }

    /// Whether only rounding keeps the rule from being exact for its polynomials.
    pub fn is_exact(&self) -> bool {
        self.fans.is_empty()
    }

    /// The number of nodes.
    pub fn size(&self) -> f64 {
        self.grid_size * self.fans.iter().map(Fan::size).product::<f64>()
    }

    pub fn visit(&self, visit: Visit<T>) {
        self.visit_fans(&self.fans, &mut vec![0.0.into(); self.dimension], 1.0.into(), visit);
    }

    fn visit_fans(&self, fans: &[Fan<T>], v: &mut [T], weight: T, visit: Visit<T>) {
        let Some((fan, rest)) = fans.split_first() else {
            return self.visit_lines(&self.lines, self.points - 1, v, weight, visit);
        };
        fan.visit(&mut |node, share| {
            fan.variables.iter().zip(node).for_each(|(&variable, &value)| v[variable] = value);
            self.visit_fans(rest, v, weight * share, visit);
        });
    }

    /// Smolyak's combination takes the grids whose nodes beyond one a line add up to `spare` or less.
    fn visit_lines(&self, lines: &[Line<T>], spare: usize, v: &mut [T], weight: T, visit: Visit<T>) {
        let Some((line, rest)) = lines.split_first() else {
            let factor = (-1f64).powi(spare as i32) * binomial(self.lines.len().saturating_sub(1), spare);
            return visit(v, if self.sparse { weight * factor.into() } else { weight });
        };
        for extra in if self.sparse { 0..=spare } else { spare..=spare } {
            let left = if self.sparse { spare - extra } else { spare };
            for &(node, share) in &line.rules[extra] {
                v[line.variable] = node;
                self.visit_lines(rest, left, v, weight * share, visit);
            }
        }
    }
}

fn binomial(n: usize, k: usize) -> f64 {
    (0..k).fold(1.0, |product, i| product * (n as f64 - i as f64) / (i + 1) as f64)
}

/// The edges, from `first` on, in groups that are at right angles to one another.
fn oblique_blocks(gram: &DMatrix<f64>, first: usize) -> Vec<Vec<usize>> {
    (first..gram.nrows()).fold(Vec::new(), |blocks: Vec<Vec<usize>>, j| {
        let touches = |block: &Vec<usize>| block.iter().any(|&i| gram[(i, j)].abs() > RIGHT_ANGLE);
        let (joined, mut apart): (Vec<_>, Vec<_>) = blocks.into_iter().partition(touches);
        apart.push(joined.into_iter().flatten().chain([j]).collect());
        apart
    })
}

/// A simplicial cone.
#[derive(Clone)]
struct Wedge<T> {
    edges: Vec<Vec<T>>,
    /// The determinant of the edges.
    volume: T,
}

impl<T: Real> Wedge<T> {
    fn orthant(count: usize) -> Self {
        let edge = |i: usize| (0..count).map(|j| f64::from(i == j).into()).collect();
        Self { edges: (0..count).map(edge).collect(), volume: 1.0.into() }
    }

    /// The edges as columns.
    fn matrix(&self) -> DMatrix<f64> {
        DMatrix::from_fn(self.edges.len(), self.edges.len(), |i, j| self.edges[j][i].double())
    }

    /// The two sides of the bisector of edges `i` and `j`, whose sum has this `length`.
    fn halves(&self, i: usize, j: usize, length: f64) -> [Self; 2] {
        [i, j].map(|replaced| {
            let mut half = Self { volume: self.volume / length.into(), ..self.clone() };
            let pairs = self.edges[i].iter().zip(&self.edges[j]);
            half.edges[replaced] = pairs.map(|(&x, &y)| (x + y) / length.into()).collect();
            half
        })
    }
}

impl<T: Real> Fan<T> {
    fn new(
        gram: DMatrix<f64>,
        centre: &DVector<f64>,
        variables: Vec<usize>,
        degree: usize,
        fineness: usize,
    ) -> Self {
        let edges = variables.len();
        let length = |v: &DVector<f64>| v.dot(&(&gram * v)).sqrt();
        // Cutting is cheap for two edges. For more, only cones that are wider than an orthant are cut.
        let narrow = if edges == 2 { 0.9 } else { (0.7 / edges as f64).sqrt() };
        let (mut open, mut cells) = (VecDeque::from([Wedge::orthant(edges)]), Vec::new());
        while let Some(wedge) = open.pop_front() {
            let cell = wedge.matrix();
            let middle = cell.column_mean();
            let cosines = cell.tr_mul(&(&gram * &cell));
            if (length(&middle) > narrow && cosines.min() > OBTUSE) || open.len() + cells.len() >= MAX_CELLS {
                let points = (degree + edges) / 2 + 3 + 2 * fineness;
                cells.push((wedge, half_line(points, centre.dot(&middle))));
                continue;
            }
            let (i, j) = cosines.add_scalar(-1.0).iamax_full();
            open.extend(wedge.halves(i, j, length(&(cell.column(i) + cell.column(j)))));
        }
        Self { variables, gram, cells, across: segment(8 + degree / 2 + 4 * fineness, 0.0, 1.0) }
    }

    fn size(&self) -> f64 {
        let rays = (self.across.len() as f64).powi(self.variables.len() as i32 - 1);
        rays * (self.cells.len() * self.cells[0].1.len()) as f64
    }

    fn visit(&self, visit: Visit<T>) {
        let (edges, points) = (self.variables.len(), self.across.len());
        let mut node = vec![T::from(0.0); edges];
        for (wedge, along) in &self.cells {
            for index in 0..points.pow(edges as u32 - 1) {
                let (ray, weight) = self.ray(wedge, index);
                let rounded = DVector::from_iterator(edges, ray.iter().map(|entry| entry.double()));
                let length = T::from(rounded.dot(&(&self.gram * &rounded)).sqrt());
                for &(radius, share) in along {
                    let stretch = radius / length;
                    node.iter_mut().zip(&ray).for_each(|(v, &ray)| *v = stretch * ray);
                    visit(&node, (1..edges).fold(weight * share / length, |weight, _| weight * stretch));
                }
            }
        }
    }

    /// A point of the wedge's simplex, with its weight. Each edge takes a fraction of what the earlier ones left.
    fn ray(&self, wedge: &Wedge<T>, index: usize) -> (Vec<T>, T) {
        let (edges, points, one) = (wedge.edges.len(), self.across.len(), T::from(1.0));
        let (mut ray, mut left, mut weight) = (vec![T::from(0.0); edges], one, wedge.volume);
        for (j, edge) in wedge.edges.iter().enumerate() {
            let mut taken = left;
            if j + 1 < edges {
                let (fraction, share) = self.across[index / points.pow(j as u32) % points];
                (taken, weight, left) = (left * fraction, weight * share * left, left * (one - fraction));
            }
            ray.iter_mut().zip(edge).for_each(|(entry, &edge)| *entry = *entry + taken * edge);
        }
        (ray, weight)
    }
}
