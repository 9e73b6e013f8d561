//! The coefficients of a component that rotations or an embedding leave the same, from a few dimensions.
//!
//! In a block of coordinates that may be rotated, the point and the offset span a plane. The other directions
//! enter only through their length, so one coordinate stands for them all. Across an embedding the blurred
//! measure is a plain Gaussian.

use std::f64::consts::TAU;

use itertools::Itertools;
use nalgebra::{DMatrix, DVector};

use crate::geometry::{Strata, Stratum, rotation_blocks};
use crate::program::{Coefficients, FrameVectors, OffsetForm};
use crate::runtime::patch::probe;
use crate::spec::Spec;

/// For speed: a smaller block, or an embedding that adds fewer dimensions, is expanded as it is.
const LEAST_BLOCK: usize = 6;
const LEAST_ADDED: usize = 3;
/// Columns that are further than this from orthonormal stretch the measure.
const ISOMETRY: f64 = 1e-14;

/// How a component maps to a smaller one. That has the `plain` coordinates, then two for each block, and then
/// one more for each block, which stands for the rest of it.
pub struct Reduction {
    plain: Vec<usize>,
    blocks: Vec<Vec<usize>>,
    /// The image in R^d of each coordinate's axis, as a column, unless the coordinates are x itself.
    embedding: Option<DMatrix<f64>>,
}

/// Orthonormal axes of the coordinates for one point and offset, as columns. Those of the smaller component
/// come first.
struct Axes {
    kept: DMatrix<f64>,
    /// For each block, all the axes that its last coordinate stands for.
    rests: Vec<DMatrix<f64>>,
}

impl Reduction {
    /// The reduction of the component of `stratum`, if it has one that is worth making.
    pub fn of(spec: &Spec, stratum: &Stratum, form: OffsetForm) -> Option<Self> {
        let (component, values) = (&spec.components[stratum.component], spec.parameter_values());
        let (n, d, patch) =
            (component.coordinates.len(), spec.ambient(), spec.instance(stratum.component, &values));
        if component.has_chart || stratum.found.is_none() || d < LEAST_BLOCK.min(n + LEAST_ADDED) {
            return None;
        }
        let embedding = (!component.is_in_space()).then(|| {
            let image = |i: usize| probe::image(&patch, &(0..n).map(|j| f64::from(i == j)).collect_vec()).0;
            DMatrix::from_iterator(d, n, (0..n).flat_map(image))
        });
        // An offset in the frame has a part along the normal that an embedding adds.
        let is_unfit =
            |map: &DMatrix<f64>| form == OffsetForm::Frame || !(map.transpose() * map).is_identity(ISOMETRY);
        let blocks = rotation_blocks(spec, component, LEAST_BLOCK);
        if embedding.as_ref().is_some_and(is_unfit) || (blocks.is_empty() && d < n + LEAST_ADDED) {
            return None;
        }
        let plain = (0..n).filter(|i| blocks.iter().all(|block| block.binary_search(i).is_err())).collect();
        Some(Self { plain, blocks, embedding })
    }

    /// The spec of the smaller component.
    pub fn spec(&self, spec: &Spec, stratum: &Stratum) -> Spec {
        let planes = self.blocks.iter().flat_map(|block| [block[0], block[1]]);
        let kept = self.plain.iter().copied().chain(planes).chain(self.blocks.iter().map(|block| block[2]));
        let mut smaller = spec.restricted(&spec.components[stratum.component], &kept.collect_vec());
        let last = smaller.components[0].coordinates.iter_mut().rev();
        last.zip(self.blocks.iter().rev())
            .for_each(|(coordinate, block)| coordinate.stands_for = block.len() - 2);
        smaller
    }

    /// Its stratum for `stratum`, among the `smaller` strata.
    pub fn stratum(&self, smaller: &Strata, stratum: &Stratum) -> crate::Result<Stratum> {
        let point = stratum.found.as_ref().map_or(&[][..], |found| &found.points[0]);
        let u =
            self.axes(point, &DVector::zeros(point.len())).kept.tr_mul(&DVector::from_column_slice(point));
        smaller.stratum_through(0, stratum.faces.clone(), u.data.into())
    }

    /// The logarithm of the Gaussian's mass along the directions that are left out.
    pub fn log_scale(&self) -> f64 {
        self.blocks.iter().map(|block| (block.len() - 3) as f64 / 2.0 * TAU.ln()).sum()
    }

    fn axes(&self, at: &[f64], offset: &DVector<f64>) -> Axes {
        let unit = |i: usize| DVector::from_fn(at.len(), |j, _| f64::from(i == j));
        let (mut kept, mut rests) = (self.plain.iter().map(|&i| unit(i)).collect_vec(), Vec::new());
        for block in &self.blocks {
            let plane = DMatrix::from_fn(block.len(), 2, |i, j| [at[block[i]], offset[block[i]]][j]);
            let (mut turn, mut placed) =
                (DMatrix::identity(block.len(), block.len()), DMatrix::zeros(at.len(), block.len()));
            plane.qr().q_tr_mul(&mut turn);
            block.iter().enumerate().for_each(|(i, &row)| placed.set_row(row, &turn.column(i).transpose()));
            kept.extend(placed.column_iter().take(2).map(|axis| axis.into_owned()));
            rests.push(placed.remove_columns(0, 2));
        }
        kept.extend(rests.iter().map(|rest| rest.column(0).into_owned()));
        Axes { kept: DMatrix::from_columns(&kept), rests }
    }

    /// The coefficients at `at`, from those that `smaller` gives for its own point and offset.
    pub fn lifted(
        &self,
        at: &[f64],
        (form, offset): (OffsetForm, &[f64]),
        smaller: impl FnOnce(&[f64], &[f64]) -> crate::Result<Coefficients>,
    ) -> crate::Result<Coefficients> {
        let placed =
            |vectors: DMatrix<f64>| self.embedding.as_ref().map_or(vectors.clone(), |map| map * vectors);
        let d = self.embedding.as_ref().map_or(at.len(), DMatrix::nrows);
        let w =
            if form == OffsetForm::Frame { DVector::zeros(d) } else { DVector::from_column_slice(offset) };
        let own = self.embedding.as_ref().map_or(w.clone(), |map| map.tr_mul(&w));
        let Axes { kept, rests } = self.axes(at, &own);
        let [u, own] = [DVector::from_column_slice(at), own].map(|vector| kept.tr_mul(&vector));
        let small = smaller(u.as_slice(), if form == OffsetForm::Frame { offset } else { own.as_slice() })?;

        let (kept, rests) = (placed(kept), rests.into_iter().map(placed).collect_vec());
        let lift = |vector: &Vec<f64>| Vec::from((&kept * DVector::from_column_slice(vector)).data);
        let lift_all = |vectors: &[Vec<f64>]| vectors.iter().map(lift).collect_vec();
        let (size, projectors) =
            (kept.ncols(), rests.iter().map(|rest| rest * rest.transpose()).collect_vec());
        let mut hessians = Vec::new();
        for rows in &small.h {
            let (mut inner, mut sum) =
                (DMatrix::from_fn(size, size, |i, j| rows[i][j]), DMatrix::zeros(d, d));
            // The entry of a coordinate that stands for several is the sum of theirs.
            for ((rest, projector), i) in rests.iter().zip(&projectors).zip(size - rests.len()..) {
                sum += projector * (std::mem::take(&mut inner[(i, i)]) / rest.ncols() as f64);
            }
            hessians.push(sum + &kept * inner * kept.transpose());
        }
        let others = rests
            .iter()
            .flat_map(|rest| rest.column_iter().skip(1).map(|axis| axis.iter().copied().collect()));
        let frame = FrameVectors {
            along: lift_all(&small.frame.along).into_iter().chain(others).collect(),
            across: lift_all(&small.frame.across),
            normal: if d == at.len() { lift_all(&small.frame.normal) } else { Vec::new() },
        };
        let x = placed(DMatrix::from_column_slice(at.len(), 1, at)).data.into();
        let (s, s_dot) = (lift_all(&small.s), lift_all(&small.s_dot));
        let mut terms =
            Coefficients { x, s, s_dot, frame, exponent: small.exponent - (d - at.len()) as f64, ..small };
        if let Some(map) = &self.embedding {
            let across = DMatrix::identity(d, d) - map * map.transpose();
            add_gaussian(&mut terms, &(&across * w));
            hessians[0] -= across;
        }
        let rows = |matrix: &DMatrix<f64>| {
            matrix.symmetric_part().column_iter().map(|row| row.iter().copied().collect()).collect()
        };
        Ok(Coefficients { h: hessians.iter().map(rows).collect(), ..terms })
    }
}

/// Multiplies the density by the Gaussian of an `offset` that is normal to all of the measure.
fn add_gaussian(terms: &mut Coefficients, offset: &DVector<f64>) {
    let log = -offset.norm_squared() / 2.0;
    terms.l[0] += log;
    terms.c.iter_mut().for_each(|c| *c *= log.exp());
    for ((s, s_dot), w) in terms.s[0].iter_mut().zip(&mut terms.s_dot[0]).zip(offset) {
        (*s, *s_dot) = (*s - w, *s_dot + 2.0 * w);
    }
}
