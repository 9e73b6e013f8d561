//! Rules for ∫ f(v) dv over a tangent cone, where f is nearly a polynomial times exp(−‖Ev − w‖²/2).
//!
//! Variables along the stratum, and edges at right angles to all others, get Gauss rules that are
//! exact for the polynomial. Many of them combine in a sparse grid. Oblique edges are covered in
//! polar form, in which no angle is hard.

use std::f64::consts::TAU;

use nalgebra::{DMatrix, DVector};

use super::site::Site;
use super::tape::Visit;
use crate::runtime::gauss::{Node, hermite, legendre_on};

/// Edges with a smaller cosine than this are at right angles.
const RIGHT_ANGLE: f64 = 1e-12;

/// Two edges with a smaller cosine than this are too far apart for one cell.
const OBTUSE: f64 = -0.2;

/// The most pieces into which a wide cone is cut.
const MAX_CELLS: usize = 200;

pub struct Rule {
    dimension: usize,
    lines: Vec<Line>,
    /// The number of nodes in the largest rule of a line.
    points: usize,
    sparse: bool,
    fans: Vec<Fan>,
}

/// An independent variable, with its rules of 1, 2, .. nodes.
struct Line {
    variable: usize,
    rules: Vec<Vec<Node>>,
}

/// Edges that are oblique to one another, with their cone cut into simplicial cells.
struct Fan {
    variables: Vec<usize>,
    gram: DMatrix<f64>,
    /// The edges of each cell, as columns, and its rule along a ray.
    cells: Vec<(DMatrix<f64>, Vec<Node>)>,
    /// The rule on [0, 1] for each direction across the rays.
    across: Vec<Node>,
}

impl Rule {
    /// A rule for polynomials of `degree`. Each further `level` gives other nodes, and more.
    pub fn new(site: &Site, w: &DVector<f64>, degree: usize, level: usize) -> Self {
        let (gram, centre) = (site.axes.tr_mul(&site.axes), site.axes.tr_mul(w));
        let (dimension, points) = (centre.len(), degree / 2 + 1 + level);
        let whole = |variable| Line { variable, rules: (1..=points).map(whole_line).collect() };
        let (mut lines, mut fans): (Vec<Line>, _) = ((0..site.along()).map(whole).collect(), Vec::new());
        for block in oblique_blocks(&gram, site.along()) {
            if let [variable] = block[..] {
                lines.push(Line {
                    variable,
                    rules: (1..=points).map(|n| half_line(n, centre[variable])).collect(),
                });
            } else {
                let gram = gram.select_rows(&block).select_columns(&block);
                fans.push(Fan::new(gram, &centre.select_rows(&block), block, degree, level));
            }
        }
        let sparse = sparse_size(lines.len(), points) < (points as f64).powi(lines.len() as i32) / 4.0;
        Self { dimension, lines, points, sparse, fans }
    }

    /// Whether only rounding keeps the rule from being exact for its polynomials.
    pub fn is_exact(&self) -> bool {
        self.fans.is_empty()
    }

    /// The number of nodes.
    pub fn size(&self) -> f64 {
        let (lines, points) = (self.lines.len(), self.points);
        let grid = if self.sparse { sparse_size(lines, points) } else { (points as f64).powi(lines as i32) };
        grid * self.fans.iter().map(Fan::size).product::<f64>()
    }

    pub fn visit(&self, visit: Visit) {
        self.visit_fans(&self.fans, &mut vec![0.0; self.dimension], 1.0, visit);
    }

    fn visit_fans(&self, fans: &[Fan], v: &mut [f64], weight: f64, visit: Visit) {
        let Some((fan, rest)) = fans.split_first() else {
            return self.visit_lines(&self.lines, self.points - 1, v, weight, visit);
        };
        fan.visit(&mut |node, share| {
            fan.variables.iter().zip(node).for_each(|(&variable, &value)| v[variable] = value);
            self.visit_fans(rest, v, weight * share, visit);
        });
    }

    /// Smolyak's combination takes the grids whose nodes beyond one a line add up to `spare` or less.
    fn visit_lines(&self, lines: &[Line], spare: usize, v: &mut [f64], weight: f64, visit: Visit) {
        let Some((line, rest)) = lines.split_first() else {
            let factor = (-1f64).powi(spare as i32) * binomial(self.lines.len().saturating_sub(1), spare);
            return visit(v, if self.sparse { weight * factor } else { weight });
        };
        for extra in if self.sparse { 0..=spare } else { spare..=spare } {
            for &(node, share) in &line.rules[extra] {
                v[line.variable] = node;
                self.visit_lines(
                    rest,
                    if self.sparse { spare - extra } else { spare },
                    v,
                    weight * share,
                    visit,
                );
            }
        }
    }
}

fn binomial(n: usize, k: usize) -> f64 {
    (0..k).map(|i| (n as f64 - i as f64) / (i + 1) as f64).product()
}

fn sparse_size(lines: usize, points: usize) -> f64 {
    binomial(2 * lines + points - 1, points - 1)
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

/// Exact for a polynomial of degree below 2n times exp(−v²/2).
fn whole_line(n: usize) -> Vec<Node> {
    hermite(n).iter().map(|&(v, weight)| (v, weight * TAU.sqrt() * (0.5 * v * v).exp())).collect()
}

/// Exact on v ≥ 0 for a polynomial of degree below 2n times exp(−(v − centre)²/2).
fn half_line(n: usize, centre: f64) -> Vec<Node> {
    let bell = |v: f64| (-0.5 * (v - centre) * (v - centre)).exp();
    let step = (centre.max(0.0) + 9.0 + 2.5 * (n as f64).sqrt()) / 2.0;
    let fine: Vec<Node> = (0..2)
        .flat_map(|i| legendre_on((36 + 2 * n).min(128), step * f64::from(i), step * f64::from(i + 1)))
        .collect();
    let nodes = DVector::from_iterator(fine.len(), fine.iter().map(|node| node.0));
    let start = DVector::from_iterator(fine.len(), fine.iter().map(|&(v, weight)| (weight * bell(v)).sqrt()));

    // Lanczos's process finds the recurrence of the orthonormal polynomials, whose roots are the nodes.
    let mut jacobi = DMatrix::zeros(n + 1, n + 1);
    let (mut before, mut current, mut beta) = (DVector::zeros(fine.len()), start.normalize(), 0.0);
    for k in 0..n {
        let product = nodes.component_mul(&current);
        jacobi[(k, k)] = product.dot(&current);
        let next: DVector<f64> = product - jacobi[(k, k)] * &current - beta * before;
        beta = next.norm();
        jacobi[(k + 1, k)] = beta;
        (before, current) = (current, next / beta);
    }
    let weight = |v: f64| {
        let (mut before, mut value, mut beta, mut squares) = (0.0, 1.0, 0.0, 0.0);
        for k in 0..n {
            squares += value * value;
            (before, value) = (value, ((v - jacobi[(k, k)]) * value - beta * before) / jacobi[(k + 1, k)]);
            beta = jacobi[(k + 1, k)];
        }
        start.norm_squared() / (squares * bell(v))
    };
    jacobi.view((0, 0), (n, n)).symmetric_eigenvalues().iter().map(|&v| (v, weight(v))).collect()
}

impl Fan {
    fn new(
        gram: DMatrix<f64>,
        centre: &DVector<f64>,
        variables: Vec<usize>,
        degree: usize,
        level: usize,
    ) -> Self {
        let edges = variables.len();
        let length = |v: &DVector<f64>| v.dot(&(&gram * v)).sqrt();
        // Cutting is cheap for two edges. For more, only cones that are wider than an orthant are cut.
        let narrow = if edges == 2 { 0.9 } else { (0.7 / edges as f64).sqrt() };
        let (mut open, mut cells) =
            (std::collections::VecDeque::from([DMatrix::identity(edges, edges)]), Vec::new());
        while let Some(cell) = open.pop_front() {
            let middle = cell.column_mean();
            let cosines = cell.tr_mul(&(&gram * &cell));
            if (length(&middle) > narrow && cosines.min() > OBTUSE) || open.len() + cells.len() >= MAX_CELLS {
                let points = (degree + edges) / 2 + 3 + 2 * level;
                cells.push((cell, half_line(points, centre.dot(&middle))));
                continue;
            }
            let (i, j) = cosines.add_scalar(-1.0).iamax_full();
            let bisector = cell.column(i) + cell.column(j);
            for replaced in [i, j] {
                let mut half = cell.clone();
                half.set_column(replaced, &(&bisector / length(&bisector)));
                open.push_back(half);
            }
        }
        let across = legendre_on(8 + degree / 2 + 4 * level, 0.0, 1.0).collect();
        Self { variables, gram, cells, across }
    }

    fn size(&self) -> f64 {
        let rays = (self.across.len() as f64).powi(self.variables.len() as i32 - 1);
        rays * (self.cells.len() * self.cells[0].1.len()) as f64
    }

    fn visit(&self, visit: Visit) {
        let (edges, points) = (self.variables.len(), self.across.len());
        let mut node = vec![0.0; edges];
        for (cell, along) in &self.cells {
            let volume = cell.determinant().abs();
            for index in 0..points.pow(edges as u32 - 1) {
                // A point of the simplex: each edge takes a fraction of what the earlier ones left.
                let (mut shares, mut left, mut weight) = (DVector::zeros(edges), 1.0, volume);
                for j in 0..edges - 1 {
                    let (fraction, share) = self.across[index / points.pow(j as u32) % points];
                    (shares[j], weight, left) =
                        (left * fraction, weight * share * left, left * (1.0 - fraction));
                }
                shares[edges - 1] = left;
                let ray = cell * shares;
                let length = ray.dot(&(&self.gram * &ray)).sqrt();
                for &(radius, share) in along {
                    let stretch = radius / length;
                    node.iter_mut().zip(&ray).for_each(|(v, ray)| *v = stretch * ray);
                    visit(&node, weight * share * stretch.powi(edges as i32 - 1) / length);
                }
            }
        }
    }
}
