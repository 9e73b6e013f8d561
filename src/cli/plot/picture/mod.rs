//! Pictures as SVG: panels of curves, and a shaded map with arrows.

mod curves;
mod map;

use plotters::coord::Shift;
use plotters::coord::types::RangedCoordf64;
use plotters::prelude::*;

pub use curves::{Curve, Panel, draw_panels};
pub use map::{Map, draw_map};

use crate::geometry::rounded;
use crate::{ErrorKind, Result};

/// plotters rounds to whole units, so a picture is drawn this many times larger than it is shown.
const ZOOM: i32 = 4;

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Chart<'a, 'b> = ChartContext<'a, SVGBackend<'b>, Cartesian2d<RangedCoordf64, RangedCoordf64>>;
type Drawn<T = ()> = std::result::Result<T, DrawingAreaErrorKind<std::io::Error>>;

fn font(size: i32) -> TextStyle<'static> {
    ("sans-serif", size * ZOOM).into_font().color(&BLACK)
}

/// A picture of this size in pixels, with two lines of heading above what `draw` puts in it.
fn canvas(size: [i32; 2], heading: &[String; 2], draw: impl FnOnce(&Area) -> Drawn) -> Result<String> {
    let [width, height] = size.map(|length| (length * ZOOM) as u32);
    let mut svg = String::new();
    let compose = |root: Area| {
        root.fill(&WHITE)?;
        root.draw_text(&heading[0], &font(20), (14 * ZOOM, 12 * ZOOM))?;
        root.draw_text(&heading[1], &font(15), (14 * ZOOM, 34 * ZOOM))?;
        draw(&root.margin(54 * ZOOM, 0, 0, 0))?;
        root.present()
    };
    compose(SVGBackend::with_string(&mut svg, (width, height)).into_drawing_area())
        .map_err(|error| ErrorKind::System.error(format!("cannot draw the picture: {error}")))?;
    let attributes = |width, height| format!("width=\"{width}\" height=\"{height}\"");
    Ok(svg.replacen(&attributes(width, height), &attributes(size[0] as u32, size[1] as u32), 1))
}

/// An axis: its range, its label, and whether its values are decimal logarithms.
struct Axis<'a> {
    range: [f64; 2],
    label: &'a str,
    logarithmic: bool,
}

impl Axis<'_> {
    fn ticks(&self) -> usize {
        if self.logarithmic { ((self.range[1] - self.range[0]) as usize + 1).min(9) } else { 7 }
    }

    fn tick_text(&self, value: f64) -> String {
        if !self.logarithmic {
            rounded(if value.abs() < 1e-9 * (self.range[1] - self.range[0]) { 0.0 } else { value })
        } else if (value - value.round()).abs() < 1e-9 {
            format!("10{}", superscript(value.round() as i64))
        } else {
            String::new()
        }
    }
}

/// An exponent in raised characters.
pub fn superscript(exponent: i64) -> String {
    let raised =
        |c: char| c.to_digit(10).and_then(|digit| "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().nth(digit as usize)).unwrap_or('⁻');
    exponent.to_string().chars().map(raised).collect()
}

/// The room, in pixels, that [`chart`] takes round the plot: left, right, above and below.
const BORDERS: [i32; 4] = [76, 14, 8, 48];

fn chart<'a, 'b>(area: &'a Area<'b>, x: &Axis, y: &Axis) -> Drawn<Chart<'a, 'b>> {
    let [left, right, above, below] = BORDERS.map(|length| length * ZOOM);
    let gap = 6 * ZOOM;
    let mut chart = ChartBuilder::on(area)
        .margin_left(gap)
        .y_label_area_size(left - gap)
        .margin_right(right)
        .margin_top(above)
        .margin_bottom(gap)
        .x_label_area_size(below - gap)
        .build_cartesian_2d(x.range[0]..x.range[1], y.range[0]..y.range[1])?;
    chart
        .configure_mesh()
        .max_light_lines(0)
        .bold_line_style(RGBColor(228, 228, 228).stroke_width(ZOOM as u32))
        .axis_style(BLACK.stroke_width(ZOOM as u32))
        .set_all_tick_mark_size(4 * ZOOM)
        .label_style(font(14))
        .axis_desc_style(font(16))
        .x_desc(x.label)
        .y_desc(y.label)
        .x_labels(x.ticks())
        .y_labels(y.ticks())
        .x_label_formatter(&|&value| x.tick_text(value))
        .y_label_formatter(&|&value| y.tick_text(value))
        .draw()?;
    Ok(chart)
}
