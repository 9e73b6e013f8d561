//! Properties that hold for every geometry, on seeded random ones.

use conejet::program::Coefficients;
use conejet::runtime::linear::dot;
use nalgebra::{DMatrix, DVector};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

use super::support::{interpreted, parse, scaled_error};

const ORDER: usize = 3;
const FUNCTIONS: [&str; 12] = [
    "sin(@)",
    "cos(@)",
    "tan(@/3)",
    "exp(@/2)",
    "log(4 + @)",
    "sqrt(4 + @)",
    "sinh(@)",
    "tanh(@)",
    "atan(@)",
    "asin(@/4)",
    "(4 + @)^(-1/3)",
    "cosh(@)/(5 + @)",
];

/// A curved box in the coordinates u0.., with a point on a stratum whose faces are all minima.
struct Case {
    chart: Vec<String>,
    density: String,
    measure: &'static str,
    /// Zero where a face is active.
    u: Vec<f64>,
    offset: Vec<f64>,
}

fn bump(random: &mut Pcg64, m: usize) -> String {
    let terms: Vec<_> = (0..m).map(|i| format!("({:.2})*u{i}", random.random_range(-0.9..0.9))).collect();
    let function = FUNCTIONS[random.random_range(0..FUNCTIONS.len())];
    format!(
        "({:.2})*{}",
        random.random_range(-0.25..0.25),
        function.replace('@', &format!("({})", terms.join(" + ")))
    )
}

fn cases() -> impl Iterator<Item = (Case, Pcg64)> {
    (0..36).map(|seed| {
        let mut random = Pcg64::seed_from_u64(seed);
        let (m, codimension) = (1 + seed as usize % 3, seed as usize / 3 % 3);
        let axis = |i| if i < m { format!("u{i}") } else { format!("u0*u{}/2", m - 1) };
        let case = Case {
            chart: (0..m + codimension).map(|i| format!("{} + {}", axis(i), bump(&mut random, m))).collect(),
            density: format!("(2 + {})*exp({})", bump(&mut random, m), bump(&mut random, m)),
            measure: if seed % 4 == 0 { "coordinates" } else { "volume" },
            u: (0..m).map(|_| if random.random() { 0.0 } else { random.random_range(0.2..0.6) }).collect(),
            offset: (0..m + codimension).map(|_| random.random_range(-1.5..1.5)).collect(),
        };
        (case, random)
    })
}

impl Case {
    fn coefficients(&self) -> Coefficients {
        let ranges: String = (0..self.u.len()).map(|i| format!("u{i} = [0, 1]\n")).collect();
        let Self { chart, density, measure, .. } = self;
        let spec = parse(&format!(
            "[support]\nchart = {chart:?}\ndensity = {density:?}\nmeasure = {measure:?}\n[coordinates]\n{ranges}"
        ));
        let faces: Vec<_> =
            (0..self.u.len()).filter(|&i| self.u[i] == 0.0).map(|i| format!("u{i}_min")).collect();
        let at: Vec<_> = self.u.iter().copied().filter(|&u| u != 0.0).collect();
        interpreted(
            &spec,
            &if faces.is_empty() { "interior".into() } else { faces.join(",") },
            &at,
            &self.offset,
            ORDER,
        )
    }
}

/// Asserts that `got` is `want` turned by `rotation`, with order n divided by `scale`ⁿ.
fn assert_follows(got: &Coefficients, want: &Coefficients, rotation: &DMatrix<f64>, scale: f64) {
    let d = rotation.nrows();
    for n in 0..=ORDER {
        let factor = scale.powi(-(n as i32));
        let turned = |vector: &[f64]| rotation * DVector::from_column_slice(vector) * factor;
        let hessian = rotation * DMatrix::from_vec(d, d, want.h[n].concat()) * rotation.transpose() * factor;
        let errors = [
            scaled_error(&[got.c[n], got.l[n]], &[want.c[n] * factor, want.l[n] * factor]),
            scaled_error(&got.s[n], turned(&want.s[n]).as_slice()),
            scaled_error(&got.s_dot[n], turned(&want.s_dot[n]).as_slice()),
            scaled_error(&got.h[n].concat(), hessian.as_slice()),
        ];
        assert!(errors.iter().all(|&error| error < 1e-10), "order {n}: {errors:?}");
    }
}

#[test]
fn a_change_of_chart_changes_nothing() {
    for (case, mut random) in cases().filter(|(case, _)| case.measure == "volume") {
        // u ↦ u·exp(warp(u)) keeps each face where it is, and mixes the coordinates.
        let (m, d) = (case.u.len(), case.offset.len());
        let slopes = DMatrix::from_fn(m, m, |_, _| f64::from(random.random_range(-20..20)) / 100.0);
        let warped = |text: &String| {
            let hidden = text.replace('u', "#");
            (0..m).fold(hidden, |text, i| {
                let warp: Vec<_> = (0..m).map(|j| format!("({})*u{j}", slopes[(i, j)])).collect();
                text.replace(&format!("#{i}"), &format!("(u{i}*exp({}))", warp.join(" + ")))
            })
        };
        let warps = &slopes * DVector::from_column_slice(&case.u);
        let (chart, density) = (case.chart.iter().map(warped).collect(), warped(&case.density));
        let other = Case { chart, density, u: case.u.clone(), offset: case.offset.clone(), ..case };
        let same_point =
            Case { u: case.u.iter().zip(&warps).map(|(u, warp)| u * warp.exp()).collect(), ..case };
        assert_follows(&other.coefficients(), &same_point.coefficients(), &DMatrix::identity(d, d), 1.0);
    }
}

#[test]
fn results_follow_rigid_motions_and_scaling() {
    for (case, mut random) in cases() {
        let (d, scale) = (case.offset.len(), random.random_range(0.5..3.0));
        let rotation = DMatrix::from_fn(d, d, |_, _| random.random_range(-1.0..1.0f64)).qr().q();
        let moved = |i| {
            (0..d).fold(format!("{i}.5"), |sum, j| {
                format!("{sum} + ({})*({})", scale * rotation[(i, j)], case.chart[j])
            })
        };
        // A density in the coordinates spreads out as the support grows.
        let growth = if case.measure == "volume" { 1.0 } else { f64::powi(scale, case.u.len() as i32) };
        let other = Case {
            chart: (0..d).map(moved).collect(),
            density: format!("{growth}*{}", case.density),
            offset: (&rotation * DVector::from_column_slice(&case.offset)).as_slice().to_vec(),
            u: case.u.clone(),
            ..case
        };
        assert_follows(&other.coefficients(), &case.coefficients(), &rotation, scale);
    }
}

#[test]
fn the_heat_equation_holds_at_each_order() {
    for (case, _) in cases() {
        let Coefficients { l, s, h, .. } = case.coefficients();
        let codimension = (case.offset.len() - case.u.len()) as f64;
        for n in 0..=ORDER {
            // σ ∂ log p/∂σ at fixed y, against σ²(tr H + ‖s‖²).
            let rate = if n == 0 { -codimension } else { n as f64 * l[n] } - dot(&s[n], &case.offset);
            let trace: f64 = h[n].iter().enumerate().map(|(i, row)| row[i]).sum();
            let square: f64 = (0..=n).map(|i| dot(&s[i], &s[n - i])).sum();
            assert!(scaled_error(&[rate], &[trace + square]) < 1e-10, "{:?} at order {n}", case.chart);
        }
    }
}
