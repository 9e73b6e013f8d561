//! Random supports, each written twice: at unit size by the origin, and scaled and moved.

use rand::Rng;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg64;

use crate::suite::support::spec_text;

pub const MAX_AMBIENT: usize = 8;

/// The dimension m, the codimension k, and the number c of faces that meet on the stratum.
#[derive(Clone, Copy, Debug)]
pub struct Shape {
    pub dimension: usize,
    pub codimension: usize,
    pub faces: usize,
}

impl Shape {
    pub fn all() -> Vec<Self> {
        let mut all = Vec::new();
        for ambient in 1..=MAX_AMBIENT {
            for dimension in 1..=ambient {
                all.extend((0..=dimension).map(|faces| Self {
                    dimension,
                    codimension: ambient - dimension,
                    faces,
                }));
            }
        }
        all
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Range {
    /// From a face of the stratum to 1.
    Face,
    HalfLine,
    Interval,
    Line,
    Turn,
}

pub struct Specimen {
    pub shape: Shape,
    /// The spec at unit size, and that of x ↦ `scale`·(x + `shift`).
    pub unit: String,
    pub moved: String,
    pub scale: f64,
    pub shift: f64,
    /// The factor on the coordinates of the moved spec.
    pub stretch: f64,
    pub is_normalized: bool,
    /// Whether the density has a bump, a kink or a jump next to the face of the first coordinate.
    pub is_rough: bool,
    pub stratum: String,
}

/// A coefficient of at most `size`, and at least a quarter of it.
pub fn coefficient(random: &mut Pcg64, size: f64) -> String {
    let sign = if random.random() { "" } else { "-" };
    format!("({sign}{:.3})", size * random.random_range(0.25..1.0))
}

/// A power of 2, 3 or 10 between 2⁻³⁰ and 2³⁰, as a user would type it, and its value.
pub fn literal_scale(random: &mut Pcg64) -> (String, f64) {
    let (base, most): (u64, u32) = *[(2, 30), (3, 18), (10, 9)].choose(random).unwrap();
    let power = random.random_range(0..=most);
    let whole = base.pow(power);
    match random.random_range(0..4) {
        0 => (format!("{whole}"), whole as f64),
        1 => (format!("{base}^{power}"), whole as f64),
        2 => (format!("(1/{whole})"), 1.0 / whole as f64),
        _ => (format!("{base}^-{power}"), 1.0 / whole as f64),
    }
}

pub fn ranges(random: &mut Pcg64, shape: Shape) -> Vec<Range> {
    let range = |i: usize| match (i < shape.faces, random.random_range(0..6)) {
        (true, 0) => Range::HalfLine,
        (true, _) => Range::Face,
        (false, 0) => Range::Line,
        (false, 1 | 2) if i + 1 == shape.dimension && shape.codimension > 0 => Range::Turn,
        (false, _) => Range::Interval,
    };
    (0..shape.dimension).map(range).collect()
}

/// A chart in the names `<0>`, `<1>`, …. Up to three bounded coordinates bend it, too little to fold it.
fn chart(random: &mut Pcg64, shape: Shape, ranges: &[Range]) -> Vec<String> {
    let (m, d) = (shape.dimension, shape.dimension + shape.codimension);
    let bounded: Vec<usize> =
        (0..m).filter(|&i| matches!(ranges[i], Range::Face | Range::Interval)).collect();
    let bent: Vec<usize> = bounded.choose_multiple(random, 3).copied().collect();
    let bend = |random: &mut Pcg64, size: f64| {
        let (Some(i), Some(j)) = (bent.choose(random), bent.choose(random)) else { return "0".to_owned() };
        let terms = [
            format!("<{i}>*<{j}>"),
            format!("<{i}>^3/2"),
            format!("sin(<{i}> + <{j}>)"),
            format!("exp(<{i}>)/2"),
        ];
        format!("{}*{}", coefficient(random, size), terms.choose(random).unwrap())
    };
    let mut entries: Vec<String> =
        (0..d).map(|i| if i < m { format!("<{i}>") } else { bend(random, 0.8) }).collect();
    for &i in &bent {
        entries[i] += &format!(" + {}", bend(random, 0.15));
    }
    if let ([i, j, ..], true) = (&bent[..], random.random()) {
        entries[*i] += &format!(" + {}*<{j}>", coefficient(random, 0.5));
    }
    if ranges[m - 1] == Range::Turn {
        (entries[m - 1], entries[m]) = (format!("cos(<{}>)", m - 1), format!("3*sin(<{}>)/4", m - 1));
    }
    let (i, j) = (random.random_range(0..d), random.random_range(0..d));
    if i != j {
        let (x, y) = (entries[i].clone(), entries[j].clone());
        (entries[i], entries[j]) = (format!("0.6*({x}) - 0.8*({y})"), format!("0.8*({x}) + 0.6*({y})"));
    }
    entries
}

pub fn density(random: &mut Pcg64, ranges: &[Range], is_rough: bool) -> String {
    let (i, j) = (random.random_range(0..ranges.len()), random.random_range(0..ranges.len()));
    let mut density =
        format!("(2 + {}*sin(<{i}>) + {}*cos(<{j}>))", coefficient(random, 0.9), coefficient(random, 0.9));
    for (i, range) in ranges.iter().enumerate() {
        match (range, random.random_range(0..3)) {
            (Range::HalfLine | Range::Line, 0) => density += &format!("/cosh(2*<{i}>)"),
            (Range::HalfLine | Range::Line, _) => density += &format!("*exp(-<{i}>^2)"),
            _ => {}
        }
    }
    if is_rough {
        let gap = format!("{:.2e}", 10f64.powf(random.random_range(-4.0..-1.0)));
        let face = if ranges[0] == Range::Interval { "<0> + 1" } else { "<0>" };
        let from = format!("({face} - {gap})");
        let features = [
            format!("exp(-(5*{from}/{gap})^2)"),
            format!("abs({from})/(abs({from}) + {gap})"),
            format!("max(0, -{from})/{gap}"),
            format!("sign({from})/2"),
        ];
        density += &format!("*(1 + {})", features.choose(random).unwrap());
    }
    density
}

impl Specimen {
    pub fn draw(random: &mut Pcg64, shape: Shape) -> Self {
        let ranges = ranges(random, shape);
        let is_rough = shape.dimension <= 3 && random.random_bool(0.3);
        let (chart, density) = (chart(random, shape, &ranges), density(random, &ranges, is_rough));
        let is_normalized = shape.dimension <= 2 && random.random_bool(0.3);
        let (literal, scale) = literal_scale(random);
        let shift = *[0.0, 0.0, 0.0, 1024.0, 59049.0, 1e6].choose(random).unwrap();
        let (unit, stretch) = if random.random_bool(0.3) { (literal.as_str(), scale) } else { ("1", 1.0) };

        let write = |chart: Vec<String>, unit: &str| {
            let name = |text: &String, i: usize| {
                text.replace(
                    &format!("<{i}>"),
                    &if unit == "1" { format!("u{i}") } else { format!("(u{i}/{unit})") },
                )
            };
            let named = |text: &String| (0..ranges.len()).fold(text.clone(), |text, i| name(&text, i));
            let bounds = ranges.iter().enumerate().map(|(i, range)| match range {
                Range::Face => format!("u{i} = [0, '{unit}']\n"),
                Range::HalfLine => format!("u{i} = [0, 'inf']\n"),
                Range::Interval => format!("u{i} = ['-{unit}', '{unit}']\n"),
                Range::Line => format!("u{i} = ['-inf', 'inf']\n"),
                Range::Turn => format!("u{i} = [0, '2*pi*{unit}']\n"),
            });
            let chart: Vec<String> = chart.iter().map(named).collect();
            let chart: Vec<&str> = chart.iter().map(String::as_str).collect();
            let text = spec_text(&chart, &named(&density), &bounds.collect::<String>());
            text.replace("[coordinates]", &format!("normalize = {is_normalized}\n[coordinates]"))
        };
        let moved = write(chart.iter().map(|x| format!("{literal}*({x} + {shift})")).collect(), unit);
        let faces: Vec<String> = (0..shape.faces).map(|i| format!("u{i}_min")).collect();
        let stratum = if faces.is_empty() { "interior".into() } else { faces.join(",") };
        Self {
            shape,
            unit: write(chart, "1"),
            moved,
            scale,
            shift,
            stretch,
            is_normalized,
            is_rough,
            stratum,
        }
    }
}
