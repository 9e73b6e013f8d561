//! The variables for which some equations are best solved.

use nalgebra::DMatrix;

/// Every column of `gradients`: first the pivot of each row under Gauss's elimination, and then the others.
pub fn pivots_first(mut gradients: DMatrix<f64>) -> Vec<usize> {
    let mut columns: Vec<usize> = (0..gradients.ncols()).collect();
    for row in 0..gradients.nrows().min(columns.len()) {
        let size = |position: usize| gradients[(row, columns[position])].abs();
        let best = (row..columns.len()).max_by(|&a, &b| size(a).total_cmp(&size(b))).unwrap_or(row);
        columns.swap(row, best);
        let pivot = gradients[(row, columns[row])];
        for later in (row + 1..gradients.nrows()).filter(|_| pivot != 0.0) {
            let multiple = gradients.row(row) * (gradients[(later, columns[row])] / pivot);
            gradients.set_row(later, &(gradients.row(later) - multiple));
        }
    }
    columns
}
