//! Panels of curves, side by side under one legend.

use plotters::prelude::*;

use super::{Area, Axis, Drawn, ZOOM, canvas, chart, font};
use crate::Result;

/// Okabe and Ito's colours, which colour-blind readers can tell apart, without the pale yellow.
const PALETTE: [RGBColor; 6] = [
    RGBColor(230, 159, 0),
    RGBColor(86, 180, 233),
    RGBColor(213, 94, 0),
    RGBColor(0, 114, 178),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
];
const PANEL: [i32; 2] = [330, 290];
const LEGEND_COLUMNS: usize = 8;

pub struct Curve {
    pub label: String,
    /// Black dots, for true values, in place of a line. They alone set the vertical range.
    pub as_dots: bool,
    pub points: Vec<(f64, f64)>,
}

/// The panels of one picture all have the same list of curves.
pub struct Panel {
    pub x_label: String,
    pub y_label: String,
    pub x_range: [f64; 2],
    /// Whether both axes are.
    pub logarithmic: bool,
    pub curves: Vec<Curve>,
}

pub fn draw_panels(heading: &[String; 2], panels: &[Panel]) -> Result<String> {
    let legend_height = 20 * panels[0].curves.len().div_ceil(LEGEND_COLUMNS) as i32 + 4;
    canvas([PANEL[0] * panels.len() as i32, PANEL[1] + legend_height + 54], heading, |area| {
        let (legend, below) = area.split_vertically(legend_height * ZOOM);
        draw_legend(&legend, &panels[0].curves)?;
        let areas = below.split_evenly((1, panels.len()));
        areas.iter().zip(panels).try_for_each(|(area, panel)| panel.draw(area))
    })
}

fn stroke(position: usize) -> ShapeStyle {
    PALETTE[position % PALETTE.len()].stroke_width(2 * ZOOM as u32)
}

/// Once the colours run out, they come round again in dashes.
fn is_dashed(position: usize) -> bool {
    position / PALETTE.len() % 2 == 1
}

fn draw_legend(area: &Area, curves: &[Curve]) -> Drawn {
    for (position, curve) in curves.iter().enumerate() {
        let (row, column) = ((position / LEGEND_COLUMNS) as i32, (position % LEGEND_COLUMNS) as i32);
        let at = |x: i32, y: i32| ((14 + 100 * column + x) * ZOOM, (20 * row + y) * ZOOM);
        if curve.as_dots {
            area.draw(&Circle::new(at(12, 10), 2 * ZOOM, BLACK.filled()))?;
        } else {
            for (start, end) in [(0, if is_dashed(position) { 9 } else { 15 }), (15, 24)] {
                area.draw(&PathElement::new([at(start, 10), at(end, 10)], stroke(position)))?;
            }
        }
        area.draw_text(&curve.label, &font(15), at(30, 5))?;
    }
    Ok(())
}

impl Panel {
    fn scaled(&self, value: f64) -> f64 {
        if self.logarithmic { value.log10() } else { value }
    }

    fn points(&self, curve: &Curve) -> Vec<(f64, f64)> {
        let scaled = curve.points.iter().map(|&(x, y)| (self.scaled(x), self.scaled(y)));
        scaled.filter(|(_, y)| y.is_finite()).collect()
    }

    fn y_range(&self) -> [f64; 2] {
        let has_dots = self.curves.iter().any(|curve| curve.as_dots);
        let leading = self.curves.iter().filter(|curve| !has_dots || curve.as_dots);
        let values = leading.flat_map(|curve| self.points(curve)).map(|(_, y)| [y, y]);
        let extremes = values.reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]);
        match (self.logarithmic, extremes) {
            (true, None) => [-16.0, 0.0],
            (true, Some([low, high])) => [(low - 0.1).floor(), (high + 0.1).ceil()],
            (false, extremes) => {
                let [low, high] = extremes.unwrap_or_default();
                let margin = (0.12 * (high - low)).max(1e-3 * high.abs().max(low.abs()));
                let margin = if margin > 0.0 { margin } else { 1.0 };
                [low - margin, high + margin]
            }
        }
    }

    fn draw(&self, area: &Area) -> Drawn {
        let (range, logarithmic) = (self.y_range(), self.logarithmic);
        let x = Axis { range: self.x_range.map(|x| self.scaled(x)), label: &self.x_label, logarithmic };
        let mut chart = chart(area, &x, &Axis { range, label: &self.y_label, logarithmic })?;
        for (position, curve) in self.curves.iter().enumerate() {
            // plotters would flatten what leaves the range against the frame, which reads as data.
            for piece in self.points(curve).split(|(_, y)| !(range[0]..=range[1]).contains(y)) {
                let piece = piece.iter().copied();
                if curve.as_dots {
                    chart.draw_series(piece.map(|point| Circle::new(point, 2 * ZOOM, BLACK.filled())))?;
                } else if is_dashed(position) {
                    chart.draw_series(DashedLineSeries::new(piece, 7 * ZOOM, 4 * ZOOM, stroke(position)))?;
                } else {
                    chart.draw_series(LineSeries::new(piece, stroke(position)))?;
                }
            }
        }
        Ok(())
    }
}
