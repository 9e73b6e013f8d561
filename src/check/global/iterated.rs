//! Iterated rules in the chart's own coordinates, between its own bounds.

use crate::check::arithmetic::tape::{Program, Tape, Visit};
use crate::check::arithmetic::walk::Walk;
use crate::runtime::gauss::Node;
use crate::runtime::patch::Patch;
use crate::spec::Instance;

/// The mass per du divided by exp(`log_unit`), then the position, as functions of u.
pub fn mass_and_position(instance: Instance, log_unit: f64, with_position: bool) -> Program {
    let mut tape = Tape::new::<f64>();
    let u: Vec<_> = (0..instance.dimension()).map(|i| vec![tape.input(i)]).collect();
    let mut walk = Walk::new(&mut tape, instance, &u, 1);
    let mut outputs = walk.mass(log_unit);
    outputs.extend(walk.x.iter().filter(|_| with_position).map(|x| x.value[0]));
    tape.finish(&outputs)
}

/// Visits the iterated rule in which `line` covers the range of each coordinate after those in `u`.
pub fn iterated(
    instance: Instance,
    line: &dyn Fn(usize, [f64; 2]) -> Vec<Node>,
    u: &mut Vec<f64>,
    weight: f64,
    visit: Visit,
) {
    if u.len() == instance.dimension() {
        return visit(u, weight);
    }
    for (node, share) in line(u.len(), instance.bounds(u.len(), u)) {
        u.push(node);
        iterated(instance, line, u, weight * share, visit);
        u.pop();
    }
}
