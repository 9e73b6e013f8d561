//! Small dense matrices over a ring, stored by rows.

use std::borrow::Borrow;

use super::{Analytic, Ring};

pub type Matrix<E> = Vec<Vec<E>>;

/// The inner product of two vectors.
pub fn inner<R: Ring>(ring: &mut R, x: &[R::Element], y: &[R::Element]) -> R::Element {
    ring.dot(&x.iter().zip(y).collect::<Vec<_>>())
}

/// Σ xᵢyᵢ.
pub fn sum_of_pairs<R: Ring>(ring: &mut R, pairs: &[(impl Borrow<R::Element>, R::Element)]) -> R::Element {
    ring.dot(&pairs.iter().map(|(x, y)| (x.borrow(), y)).collect::<Vec<_>>())
}

pub fn scaled<R: Ring>(ring: &mut R, factor: &R::Element, x: &[R::Element]) -> Vec<R::Element> {
    x.iter().map(|x| ring.mul(factor, x)).collect()
}

/// `x − multiple·y`.
pub fn reduced<R: Ring>(
    ring: &mut R,
    x: &[R::Element],
    multiple: &R::Element,
    y: &[R::Element],
) -> Vec<R::Element> {
    let (one, minus) = (ring.integer(1), ring.neg(multiple));
    x.iter().zip(y).map(|(x, y)| ring.dot(&[(&one, x), (&minus, y)])).collect()
}

/// Σ weightsᵢ·rowsᵢ, for rows of the given length.
pub fn combination<R: Ring>(
    ring: &mut R,
    weights: &[R::Element],
    rows: &[Vec<R::Element>],
    length: usize,
) -> Vec<R::Element> {
    let used: Vec<_> = weights.iter().zip(rows).filter(|(weight, _)| !ring.is_zero(weight)).collect();
    (0..length)
        .map(|i| ring.dot(&used.iter().map(|(weight, row)| (*weight, &row[i])).collect::<Vec<_>>()))
        .collect()
}

/// The inner products of the rows with each other.
pub fn gram<R: Ring>(ring: &mut R, rows: &[Vec<R::Element>]) -> Matrix<R::Element> {
    rows.iter().map(|x| rows.iter().map(|y| inner(ring, x, y)).collect()).collect()
}

pub fn identity<R: Ring>(ring: &mut R, size: usize) -> Matrix<R::Element> {
    (0..size).map(|i| (0..size).map(|j| ring.integer(i64::from(i == j))).collect()).collect()
}

pub fn transposed<E: Clone>(rows: &[Vec<E>]) -> Matrix<E> {
    (0..rows.first().map_or(0, Vec::len)).map(|j| rows.iter().map(|row| row[j].clone()).collect()).collect()
}

/// The determinant, by Bird's algorithm. It does not divide, so no pivot can vanish at some point.
pub fn determinant<R: Ring>(ring: &mut R, rows: &[Vec<R::Element>]) -> R::Element {
    let size = rows.len();
    let mut x = rows.to_vec();
    for step in 1..size {
        let mut trace = ring.integer(0);
        for i in (0..=size - step).rev() {
            let mut weights = x[i][i..].to_vec();
            let diagonal = std::mem::replace(&mut weights[0], trace.clone());
            trace = ring.sub(&trace, &diagonal);
            // Each step needs one row fewer than the last.
            if i < size - step {
                x[i] = combination(ring, &weights, &rows[i..], size);
            }
        }
    }
    match size {
        0 => ring.integer(1),
        _ if size % 2 == 1 => x[0][0].clone(),
        _ => ring.neg(&x[0][0]),
    }
}

/// The inverse, by elimination. Constant pivots go first, as they vanish nowhere.
pub fn inverse<R: Analytic>(ring: &mut R, rows: &[Vec<R::Element>]) -> Matrix<R::Element> {
    let size = rows.len();
    let mut rows: Matrix<_> =
        rows.iter().zip(identity(ring, size)).map(|(row, unit)| [row.clone(), unit].concat()).collect();
    for j in 0..size {
        let rank = |&i: &usize| (ring.is_zero(&rows[i][j]), ring.as_rational(&rows[i][j]).is_none());
        let pivot = (j..size).min_by_key(rank).unwrap_or(j);
        rows.swap(j, pivot);
        let scale = ring.recip(&rows[j][j]);
        rows[j] = scaled(ring, &scale, &rows[j]);
        for i in (0..size).filter(|&i| i != j) {
            if !ring.is_zero(&rows[i][j]) {
                rows[i] = reduced(ring, &rows[i], &rows[i][j], &rows[j]);
            }
        }
    }
    rows.into_iter().map(|row| row[size..].to_vec()).collect()
}
