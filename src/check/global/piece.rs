//! One component's integrand on a box, on which every range is finite and fixed.

use crate::check::arithmetic::tape::{ONE, Program, Slot, Tape, ZERO};
use crate::check::arithmetic::taylor::Taylor;
use crate::check::arithmetic::walk::Walk;
use crate::runtime::patch::Patch;
use crate::spec::{BaseMeasure, Function, Instance};

/// An infinite range is u = sinh s, cut at this s. There u is 1e100, whose square is still a double.
pub const REACH: f64 = 231.0;

/// The Gaussian that the measure is integrated against.
#[derive(Clone, Copy)]
pub struct Gaussian<'a> {
    pub y: &'a [f64],
    pub sigma: f64,
}

/// The integrand is factor·exp(exponent)·volume.
pub struct Piece {
    pub sides: Vec<[f64; 2]>,
    /// Gives the factor, the exponent, the volume element, and then (x − y)/σ.
    pub values: Program,
    /// Gives the factor, the exponent, and then x if the volume element depends on it.
    pub ranges: Program,
    /// The length of y, or 0 without a kernel.
    pub ambient: usize,
}

impl Piece {
    pub fn new(instance: Instance, kernel: Option<Gaussian>) -> Self {
        let tape = &mut Tape::new::<f64>();
        let mut u = vec![vec![ZERO]; instance.dimension()];
        let (mut sides, mut stretch) = (Vec::new(), ONE);
        for i in 0..u.len() {
            let (side, value, slope) = coordinate(tape, instance, &u, i);
            (u[i], stretch) = (vec![value], tape.multiply(stretch, slope));
            sides.push(side);
        }
        let mut walk = Walk::new(tape, instance, &u, 1);
        let ((factor, mut exponent), volume) = (walk.density(0.0), walk.volume());
        let x: Vec<Taylor> = walk.x.iter().map(|x| x.value.clone()).collect();
        let factor = tape.multiply(factor[0], stretch);

        let mut z = Vec::new();
        if let Some(Gaussian { y, sigma }) = kernel {
            for (x, y) in x.iter().zip(y) {
                let difference = tape.shifted(x, -y);
                z.push(tape.scaled(sigma.recip(), &difference));
            }
            let square = tape.inner(&z, &z, 1);
            exponent = tape.plus(&exponent, -0.5, &square);
        }
        let shape = if instance.component.measure == BaseMeasure::Volume { x.concat() } else { Vec::new() };
        Self {
            sides,
            values: tape.finish(&[vec![factor, exponent[0], volume[0]], z.concat()].concat()),
            ranges: tape.finish(&[vec![factor, exponent[0]], shape].concat()),
            ambient: z.len(),
        }
    }
}

/// The side of the box for coordinate `i`, the coordinate as a function on the box, and its slope.
/// `u` holds the earlier coordinates, and zero for the others.
fn coordinate(tape: &mut Tape, instance: Instance, u: &[Taylor], i: usize) -> ([f64; 2], Slot, Slot) {
    let mut walk = Walk::new(tape, instance, u, 1);
    let [lower, upper] =
        instance.component.coordinates[i].bounds().map(|bound| Some(bound?.interpret(&mut walk)));
    let s = tape.input(i);
    let (side, origin) = match (lower, upper) {
        (Some(lower), Some(upper)) => {
            let width = tape.plus(&upper.value, -1.0, &lower.value);
            return ([0.0, 1.0], tape.plus_product(&lower.value, 1.0, &width, &[s])[0], width[0]);
        }
        (Some(lower), None) => ([0.0, REACH], lower.value[0]),
        (None, Some(upper)) => ([-REACH, 0.0], upper.value[0]),
        (None, None) => ([-REACH, REACH], ZERO),
    };
    let distance = tape.call(Function::Sinh, s);
    (side, tape.add(origin, distance), tape.call(Function::Cosh, s))
}
