//! A density over a rectangle, in shades of one colour, with arrows on top.

use plotters::prelude::*;

use super::{Area, Axis, BORDERS, Drawn, ZOOM, canvas, chart};
use crate::Result;

const SHADES: usize = 16;
/// The longer side of the rectangle, and the room for the key, in pixels.
const SIDE: f64 = 520.0;
const KEY: i32 = 112;

pub struct Map {
    pub labels: [String; 2],
    /// The horizontal and the vertical range.
    pub window: [[f64; 2]; 2],
    /// Rows from the bottom up, on an even grid of at least 4 by 4 that includes the window's edges.
    pub log_density: Vec<Vec<f64>>,
    /// The centre and the vector of each arrow.
    pub arrows: Vec<([f64; 2], [f64; 2])>,
}

pub fn draw_map(heading: &[String; 2], map: &Map) -> Result<String> {
    let lengths = map.window.map(|[low, high]| high - low);
    let pixels = lengths.map(|length| (SIDE * length / lengths[0].max(lengths[1])).round() as i32);
    let [left, right, above, below] = BORDERS;
    let (width, height) = (pixels[0] + left + right, pixels[1] + above + below);
    let raster = map.raster(pixels[0] as usize, pixels[1] as usize / 2);
    let peak = raster.iter().flatten().copied().fold(f64::NEG_INFINITY, f64::max);
    canvas([(width + KEY).max(620), height + 54], heading, |area| {
        let (plot, key) = area.split_horizontally(width * ZOOM);
        map.draw(&plot, &raster, peak)?;
        draw_key(&key.split_horizontally(KEY * ZOOM).0, peak)
    })
}

/// From white to a blue on which black arrows still show.
fn shade(level: usize) -> ShapeStyle {
    let share = level as f64 / (SHADES - 1) as f64;
    let [red, green, blue] = [20.0, 125.0, 200.0].map(|full| (255.0 + share * (full - 255.0)) as u8);
    RGBColor(red, green, blue).filled()
}

fn draw_key(area: &Area, peak: f64) -> Drawn {
    let (top, label) = if peak.abs() < 600.0 { (peak.exp(), "p") } else { (1.0, "p / largest p") };
    let across = Axis { range: [0.1, 0.2], label: "", logarithmic: true };
    let mut chart = chart(area, &across, &Axis { range: [0.0, top], label, logarithmic: false })?;
    let height = |level: usize| top * (level as f64 / SHADES as f64).powi(2);
    let bar = |level| Rectangle::new([(0.105, height(level)), (0.2, top)], shade(level));
    chart.draw_series((1..SHADES).map(bar)).map(drop)
}

/// Evenly spaced `values`, read at a `fraction` of their span. A cubic is exact for the logarithm
/// of a Gaussian, so a spacing of σ is enough.
fn cubic(values: &[f64], fraction: f64) -> f64 {
    let place = fraction * (values.len() - 1) as f64;
    let first = (place as usize).saturating_sub(1).min(values.len() - 4);
    let nodes = first..first + 4;
    let weight = |i: usize| -> f64 {
        nodes.clone().filter(|&j| j != i).map(|j| (place - j as f64) / (i as f64 - j as f64)).product()
    };
    nodes.clone().map(|i| weight(i) * values[i]).sum()
}

impl Map {
    /// The log density at the centres of a finer grid.
    fn raster(&self, columns: usize, rows: usize) -> Vec<Vec<f64>> {
        let resampled = |values: &[f64], count: usize| -> Vec<f64> {
            (0..count).map(|k| cubic(values, (k as f64 + 0.5) / count as f64)).collect()
        };
        let wide: Vec<Vec<f64>> = self.log_density.iter().map(|row| resampled(row, columns)).collect();
        let column = |j: usize| resampled(&wide.iter().map(|row| row[j]).collect::<Vec<_>>(), rows);
        let by_column: Vec<Vec<f64>> = (0..columns).map(column).collect();
        (0..rows).map(|i| by_column.iter().map(|column| column[i]).collect()).collect()
    }

    fn draw(&self, area: &Area, raster: &[Vec<f64>], peak: f64) -> Drawn {
        let [x, y] =
            [0, 1].map(|i| Axis { range: self.window[i], label: &self.labels[i], logarithmic: false });
        let mut chart = chart(area, &x, &y)?;
        let [columns, rows] = [raster[0].len(), raster.len()];
        let place = |column: f64, row: f64| {
            let along = |[low, high]: [f64; 2], fraction: f64| low + fraction * (high - low);
            (along(self.window[0], column / columns as f64), along(self.window[1], row / rows as f64))
        };
        // Shades follow the root of p, so that a solid still shows beside a curve or a point.
        let level = |log: &f64| ((((log - peak) / 2.0).exp() * SHADES as f64) as usize).min(SHADES - 1);
        for (row, logs) in raster.iter().enumerate() {
            let levels: Vec<usize> = logs.iter().map(level).collect();
            let mut start = 0.0;
            for run in levels.chunk_by(|a, b| a == b) {
                let end = start + run.len() as f64;
                // Each run reaches under its neighbours, so that no hairline shows between them.
                let corners = [place(start, row as f64), place(end + 1.0, row as f64 + 1.5)];
                chart.draw_series((run[0] > 0).then(|| Rectangle::new(corners, shade(run[0]))))?;
                start = end;
            }
        }
        let arrow = |&([x, y], [dx, dy]): &([f64; 2], [f64; 2])| {
            let at = |ahead: f64, aside: f64| (x + ahead * dx - aside * dy, y + ahead * dy + aside * dx);
            let path = [at(-0.5, 0.0), at(0.2, 0.0), at(0.2, 0.12), at(0.5, 0.0), at(0.2, -0.12)];
            [
                PathElement::new(&path[..2], BLACK.stroke_width(ZOOM as u32)).into_dyn(),
                Polygon::new(&path[2..], BLACK.filled()).into_dyn(),
            ]
        };
        chart.draw_series(self.arrows.iter().flat_map(arrow)).map(drop)
    }
}
