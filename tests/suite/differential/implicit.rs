//! Random supports that are written with a chart at unit size, and with constraints once scaled and moved.

use itertools::Itertools;
use rand::Rng;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg64;

use super::draw::{Range, Shape, Specimen, coefficient, density, literal_scale, ranges};
use crate::suite::support::spec_text;

/// `text`, with each `<i>` replaced by its entry of `names`.
fn named(text: &str, names: &[String]) -> String {
    names.iter().enumerate().fold(text.to_owned(), |text, (i, name)| text.replace(&format!("<{i}>"), name))
}

/// Rotates two of the `entries`, forwards if `sine` is "0.8" and back if it is "-0.8".
fn turned(mut entries: Vec<String>, [i, j]: [usize; 2], sine: &str) -> Vec<String> {
    if i != j {
        let (x, y) = (entries[i].clone(), entries[j].clone());
        (entries[i], entries[j]) =
            (format!("(0.6*({x}) - {sine}*({y}))"), format!("({sine}*({x}) + 0.6*({y}))"));
    }
    entries
}

/// A graph over a region with curved faces, times an ellipse if a range is a turn.
pub fn draw(random: &mut Pcg64, shape: Shape) -> Specimen {
    let (m, d, ranges) = (shape.dimension, shape.dimension + shape.codimension, ranges(random, shape));
    let is_bounded = |i: &usize| matches!(ranges[*i], Range::Face | Range::Interval);
    let bend = |random: &mut Pcg64, among: usize, size: f64| {
        let bounded = (0..among).filter(is_bounded).collect_vec();
        let (Some(i), Some(j)) = (bounded.choose(random), bounded.choose(random)) else {
            return "0".to_owned();
        };
        let terms = [format!("<{i}>*<{j}>"), format!("sin(<{i}> + <{j}>)"), format!("exp(<{i}>)/3")];
        format!("{}*{}", coefficient(random, size), terms.choose(random).unwrap())
    };
    let mut entries =
        (0..d).map(|i| if i < m { format!("<{i}>") } else { bend(random, m, 0.8) }).collect_vec();
    // A factor that vanishes nowhere changes an equality, and not its solutions.
    let mut constraints =
        (m..d).map(|i| format!("graph{i} = '(<{i}> - {})*(3 + cos(<0>)) = 0'", entries[i])).collect_vec();
    let mut bounds = String::new();
    for (i, range) in ranges.iter().enumerate() {
        let [lower, upper] = match range {
            Range::Face => [bend(random, i, 0.3), "1".into()],
            Range::HalfLine => ["0", "inf"].map(String::from),
            Range::Interval => ["-1", "1"].map(String::from),
            Range::Line => ["-inf", "inf"].map(String::from),
            Range::Turn => ["0", "2*pi"].map(String::from),
        };
        bounds += &format!("u{i} = ['{lower}', '{upper}']\n");
        constraints.extend(
            (lower != "-inf" && *range != Range::Turn).then(|| format!("u{i}_min = '<{i}> >= {lower}'")),
        );
        constraints.extend((upper == "1").then(|| format!("u{i}_max = '<{i}> <= 1'")));
    }
    let is_rough = d <= 3 && ranges[0] != Range::Turn && random.random_bool(0.2);
    let density = density(random, &ranges, is_rough);
    let mut in_space = density.clone();
    if let (Range::Turn, last) = (ranges[m - 1], m - 1) {
        (entries[last], entries[m]) = (format!("cos(<{last}>)"), format!("3*sin(<{last}>)/4"));
        constraints[0] = format!("ring = '<{last}>^2 + (4*<{m}>/3)^2 = 1'");
        in_space = density.replace(&format!("sin(<{last}>)"), &format!("(4*<{m}>/3)"));
        in_space = in_space.replace(&format!("cos(<{last}>)"), &format!("<{last}>"));
    }

    let (plane, is_normalized) =
        ([0; 2].map(|_| random.random_range(0..d)), d <= 3 && random.random_bool(0.3));
    let ((literal, scale), shift) = (literal_scale(random), *[0.0, 0.0, 0.0, 1024.0].choose(random).unwrap());
    let coordinates = (0..m).map(|i| format!("u{i}")).collect_vec();
    let chart = turned(entries, plane, "0.8").iter().map(|entry| named(entry, &coordinates)).collect_vec();
    let unit = spec_text(&chart.iter().map(String::as_str).collect_vec(), &density, &bounds);
    let unit = named(&unit, &coordinates)
        .replace("[coordinates]", &format!("normalize = {is_normalized}\n[coordinates]"));
    let moved = format!(
        "[support]\nambient = {d}\ndensity = '{in_space}'\nnormalize = {is_normalized}\n[constraints]\n{}\n",
        constraints.join("\n")
    );
    let unmoved = (1..=d).map(|i| format!("(x[{i}]/({literal}) - {shift})")).collect();
    let moved = named(&moved, &turned(unmoved, plane, "-0.8"));
    let stratum =
        Some((0..shape.faces).map(|i| format!("u{i}_min")).join(",")).filter(|name| !name.is_empty());
    let stratum = stratum.unwrap_or("interior".into());
    Specimen { shape, unit, moved, scale, shift, stretch: 1.0, is_normalized, is_rough, stratum }
}
