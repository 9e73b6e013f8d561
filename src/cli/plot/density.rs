//! The density and the score over a plane, or along the line where d = 1.

use super::{Args, extent, longest, round_number, spaced};
use crate::cli::options::{Numbers, assignments};
use crate::cli::plot::picture::{Curve, Map, Panel, draw_map, draw_panels};
use crate::geometry::rounded;
use crate::{Blurred, ErrorKind, Fields, Measure, Options, Points, Result, Spec};

/// The most widths σ, and the arrows, along the window's longer side.
const GRID: f64 = 400.0;
const ARROWS: f64 = 22.0;

pub fn draw(args: &Args, measure: &Measure) -> Result<String> {
    let spec = measure.spec();
    let view = View::new(args, spec)?;
    let blurred = measure.blurred(None)?;
    let title = format!("{}: density and score at σ = {}", spec.name, rounded(view.sigma));
    if spec.ambient() == 1 { view.line(&blurred, title) } else { view.plane(&blurred, title) }
}

struct View {
    sigma: f64,
    /// The ambient coordinates that are drawn, with their ranges.
    axes: Vec<usize>,
    window: Vec<[f64; 2]>,
    /// The values of the others.
    centre: Vec<f64>,
}

impl View {
    fn new(args: &Args, spec: &Spec) -> Result<Self> {
        let (extent, d) = (extent(spec), spec.ambient());
        let names: Vec<String> = (1..=d).map(|i| format!("y{i}")).collect();
        let held = assignments("--slice", &args.slice, &names, "an ambient coordinate")?;
        let axes: Vec<usize> = (0..d).filter(|&i| held[i].is_none()).take(2).collect();
        if axes.len() < d.min(2) {
            return Err(
                ErrorKind::Argument.error(format!("--slice must leave {} coordinates to draw", d.min(2)))
            );
        }
        let size = longest(&extent);
        let step = round_number(size / 10.0);
        let middle = |[low, high]: [f64; 2]| ((low + high) / 2.0 / step).round() * step;
        let centre = held.iter().zip(&extent).map(|(held, &range)| held.unwrap_or(middle(range))).collect();

        let given = args.window.as_ref().map(|window| read_window(window, axes.len())).transpose()?;
        let sigma = args.sigma.unwrap_or(round_number(given.as_deref().map_or(size, longest) / 30.0));
        let margin = 0.08 * size + 3.0 * sigma;
        let window =
            given.unwrap_or(axes.iter().map(|&i| [extent[i][0] - margin, extent[i][1] + margin]).collect());
        if longest(&window) > GRID * sigma {
            let advice = format!("raise --sigma, or give a --window at most {} wide", rounded(GRID * sigma));
            return Err(ErrorKind::Argument.error(format!("σ is finer than the picture can show: {advice}")));
        }
        Ok(Self { sigma, axes, window, centre })
    }

    /// The fields at points of the window. A picture needs few digits.
    fn fields(&self, blurred: &Blurred, places: &[[f64; 2]]) -> Result<Vec<Fields>> {
        let point = |place: &[f64; 2]| {
            let mut y = self.centre.clone();
            self.axes.iter().zip(place).for_each(|(&axis, &value)| y[axis] = value);
            y
        };
        let y: Vec<f64> = places.iter().flat_map(point).collect();
        let options = Options { tolerance: 1e-3, ..Options::default() };
        let fields = blurred.evaluate(Points::new(&y, &[self.sigma]), options)?;
        match fields.iter().position(|fields| !fields.converged) {
            Some(k) => Err(ErrorKind::Inaccurate
                .error(format!("the density did not converge at y = {:?}", point(&places[k])))),
            None => Ok(fields),
        }
    }

    fn line(&self, blurred: &Blurred, title: String) -> Result<String> {
        let x_range = self.window[0];
        let places: Vec<_> = spaced(x_range, 2 * GRID as usize).into_iter().map(|y| [y, 0.0]).collect();
        let fields = self.fields(blurred, &places)?;
        let panel = |label: &str, value: fn(&Fields) -> f64| {
            let points =
                places.iter().zip(&fields).map(|(place, fields)| (place[0], value(fields))).collect();
            let curves = vec![Curve { label: "exact".into(), as_dots: false, points }];
            Panel { x_label: "y1".into(), y_label: label.into(), x_range, logarithmic: false, curves }
        };
        let panels =
            [panel("p", |fields| fields.log_density().exp()), panel("s", |fields| fields.score().sum())];
        draw_panels(&[title, String::new()], &panels)
    }

    /// The places of a grid with about this spacing, by rows, and the length of a row.
    fn grid(&self, spacing: f64, inset: f64) -> (Vec<[f64; 2]>, usize) {
        let [columns, rows] = [self.window[0], self.window[1]].map(|[low, high]| {
            spaced([low + inset, high - inset], (((high - low) / spacing) as usize).max(4))
        });
        (rows.iter().flat_map(|&y| columns.iter().map(move |&x| [x, y])).collect(), columns.len())
    }

    fn plane(&self, blurred: &Blurred, title: String) -> Result<String> {
        let side = longest(&self.window);
        let (places, columns) = self.grid(self.sigma.min(side / 32.0), 0.0);
        let logs: Vec<f64> = self.fields(blurred, &places)?.iter().map(Fields::log_density).collect();

        let spacing = side / ARROWS;
        let places = self.grid(spacing, spacing / 2.0).0;
        let arrow = |(&place, fields): (&[f64; 2], Fields)| {
            let score: Vec<f64> = fields.score().collect();
            let [x, y] = [0, 1].map(|i| score[self.axes[i]]);
            // Scores span many decades, so lengths level off: half the longest is at |s| = 1/4σ.
            let scale = 0.85 * spacing / (x.hypot(y) + 0.25 / self.sigma);
            (place, [scale * x, scale * y])
        };
        let map = Map {
            labels: [0, 1].map(|i| format!("y{}", self.axes[i] + 1)),
            window: [self.window[0], self.window[1]],
            log_density: logs.chunks(columns).map(<[f64]>::to_vec).collect(),
            arrows: places.iter().zip(self.fields(blurred, &places)?).map(arrow).collect(),
        };
        let held = (0..self.centre.len()).filter(|i| !self.axes.contains(i));
        let held: Vec<String> = held.map(|i| format!("y{} = {}", i + 1, rounded(self.centre[i]))).collect();
        let slice = if held.is_empty() { String::new() } else { format!("Slice {}. ", held.join(", ")) };
        draw_map(&[title, format!("{slice}Arrows follow the score; their lengths level off.")], &map)
    }
}

fn read_window(Numbers(numbers): &Numbers, axes: usize) -> Result<Vec<[f64; 2]>> {
    let ranges = numbers.as_chunks::<2>().0;
    let is_wide = |[low, high]: &[f64; 2]| high - low >= longest(ranges) / 20.0 && (high - low).is_finite();
    if numbers.len() == 2 * axes && ranges.iter().all(is_wide) {
        return Ok(ranges.to_vec());
    }
    let form = if axes == 1 { "left,right" } else { "left,right,bottom,top, with sides at most 20 to 1," };
    Err(ErrorKind::Argument.error(format!("--window takes {form} in increasing order")))
}
