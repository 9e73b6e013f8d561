//! One component's integrand on a box, on which every range is finite and fixed.

use super::cut::{Constraints, radius};
use crate::check::arithmetic::tape::{ONE, Program, Slot, Tape, ZERO};
use crate::check::arithmetic::taylor::Taylor;
use crate::check::arithmetic::walk::Walk;
use crate::runtime::patch::Patch;
use crate::spec::{BaseMeasure, Function, Instance};

/// An infinite range is u = sinh s, cut at this s. There u is 1e100, whose square is still a double.
const REACH: f64 = 231.0;

/// Under constraints that are not shown to bound it, it ends at 5e19: each scale takes cells of its own.
const CONSTRAINED_REACH: f64 = 46.0;

/// The Gaussian that the measure is integrated against.
#[derive(Clone, Copy)]
pub struct Gaussian<'a> {
    pub y: &'a [f64],
    pub sigma: f64,
}

/// The integrand is factor·exp(exponent)·volume, times a delta function of each equality.
pub struct Piece {
    pub sides: Vec<[f64; 2]>,
    /// Gives the factor, the exponent, the volume element, and then (x − y)/σ.
    pub values: Program,
    /// Gives the factor, the exponent, and then x if the volume element depends on it.
    pub ranges: Program,
    /// The length of y, or 0 without a kernel.
    pub ambient: usize,
    /// Mass beyond this place on an infinite range suggests more beyond its end.
    pub tail: f64,
    pub constraints: Option<Constraints>,
}

impl Piece {
    pub fn new(instance: Instance, kernel: Option<Gaussian>) -> Self {
        let (component, mut own_tape) = (instance.component, Tape::new::<f64>());
        let tape = &mut own_tape;
        let radius = component.is_constrained().then(|| radius(instance)).flatten();
        let reach = if component.is_constrained() { CONSTRAINED_REACH } else { REACH };
        let mut u = vec![vec![ZERO]; instance.dimension()];
        let (mut sides, mut stretch) = (Vec::new(), ONE);
        for i in 0..u.len() {
            let (side, value, slope) = match radius {
                Some(radius) => within(tape, i, radius),
                None => coordinate(tape, instance, &u, i, reach),
            };
            (u[i], stretch) = (vec![value], tape.multiply(stretch, slope));
            sides.push(side);
        }
        let mut walk = Walk::new(tape, instance, &u, 1);
        let ((factor, mut exponent), volume) = (walk.density(0.0), walk.volume());
        let x: Vec<Taylor> = walk.x.iter().map(|x| x.value.clone()).collect();
        let constraints = component.equalities.iter().chain(component.inequalities());
        let slacks: Vec<Slot> = constraints.map(|each| each.slack.interpret(&mut walk).value[0]).collect();
        // With equalities, the factor is bounded per unit of the support's own volume.
        let (factor, volume) = match component.equalities.len() {
            0 => (tape.multiply(factor[0], stretch), volume[0]),
            _ => (factor[0], tape.multiply(volume[0], stretch)),
        };

        let mut z = Vec::new();
        if let Some(Gaussian { y, sigma }) = kernel {
            for (x, y) in x.iter().zip(y) {
                let difference = tape.shifted(x, -y);
                z.push(tape.scaled(sigma.recip(), &difference));
            }
            let square = tape.inner(&z, &z, 1);
            exponent = tape.plus(&exponent, -0.5, &square);
        }
        let shape = if component.measure == BaseMeasure::Volume { x.concat() } else { Vec::new() };
        Self {
            sides,
            values: tape.finish(&[vec![factor, exponent[0], volume], z.concat()].concat()),
            ranges: tape.finish(&[vec![factor, exponent[0]], shape].concat()),
            ambient: z.len(),
            tail: 0.5 * reach,
            constraints: component
                .is_constrained()
                .then(|| Constraints::new(own_tape, slacks, component.equalities.len(), u.len())),
        }
    }
}

/// The side of the box for coordinate `i`, the coordinate as a function on the box, and its slope.
/// `u` holds the earlier coordinates, and zero for the others.
fn coordinate(
    tape: &mut Tape,
    instance: Instance,
    u: &[Taylor],
    i: usize,
    reach: f64,
) -> ([f64; 2], Slot, Slot) {
    let mut walk = Walk::new(tape, instance, u, 1);
    let [lower, upper] =
        instance.component.coordinates[i].bounds().map(|bound| Some(bound?.interpret(&mut walk)));
    let s = tape.input(i);
    let (side, origin) = match (lower, upper) {
        (Some(lower), Some(upper)) => {
            let width = tape.plus(&upper.value, -1.0, &lower.value);
            return ([0.0, 1.0], tape.plus_product(&lower.value, 1.0, &width, &[s])[0], width[0]);
        }
        (Some(lower), None) => ([0.0, reach], lower.value[0]),
        (None, Some(upper)) => ([-reach, 0.0], upper.value[0]),
        (None, None) => ([-reach, reach], ZERO),
    };
    let distance = tape.call(Function::Sinh, s);
    (side, tape.add(origin, distance), tape.call(Function::Cosh, s))
}

/// The same for a coordinate that is at most `radius` in size.
fn within(tape: &mut Tape, i: usize, radius: f64) -> ([f64; 2], Slot, Slot) {
    let (s, width) = (tape.input(i), tape.constant(2.0 * radius));
    ([-0.5, 0.5], tape.multiply(width, s), width)
}
