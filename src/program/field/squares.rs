//! A quadratic form as a sum of squares.
//!
//! Interval arithmetic sees no decay in u² − uv + v² on a box that reaches far out, and sees all of it in
//! (u − v/2)² + 3v²/4. So the tails of a correlated Gaussian are bounded only in the second form.

use std::collections::BTreeMap;

use crate::algebra::{Analytic, Graph, Node, Operation, Ring};

/// The coefficient of each product of two variables, by their sorted positions. The position after the
/// last variable stands for 1.
type Quadratic = BTreeMap<[usize; 2], Node>;

/// `node` as a sum of squares and a constant, if it is a quadratic in `variables` that couples two of them.
pub fn completed(graph: &mut Graph, node: Node, variables: &[Node]) -> Option<Node> {
    let count = Some(variables.len()).filter(|&count| count > 1)?;
    let terms = quadratic(graph, node, variables)?;
    terms.keys().find(|&&[i, j]| i < j && j < count)?;
    let (mut form, half) = (vec![vec![Node::ZERO; count + 1]; count + 1], graph.fraction(1, 2));
    for ([i, j], coefficient) in terms {
        form[i][j] = if i == j { coefficient } else { graph.mul(&half, &coefficient) };
    }
    let (basis, mut squares) = ([variables, &[Node::ONE]].concat(), Vec::new());
    for i in 0..count {
        let row = form[i].clone();
        if row[i..].iter().all(|&entry| entry == Node::ZERO) {
            continue;
        }
        let inverse = graph.recip(&Some(row[i]).filter(|&pivot| pivot != Node::ZERO)?);
        let mut line = basis[i];
        for j in i + 1..=count {
            let multiple = graph.mul(&row[j], &inverse);
            line = graph.dot(&[(&Node::ONE, &line), (&multiple, &basis[j])]);
            for k in j..=count {
                form[j][k] = graph.dot(&[(&Node::ONE, &form[j][k]), (&-multiple, &row[k])]);
            }
        }
        let square = graph.unsimplified(Operation::Mul(line, line));
        squares.push(graph.mul(&row[i], &square));
    }
    Some(graph.sum([form[count][count]].into_iter().chain(squares)))
}

/// The coefficients of `node`, if it is a polynomial of degree two at most.
fn quadratic(graph: &mut Graph, node: Node, variables: &[Node]) -> Option<Quadratic> {
    let one = variables.len();
    // Only the entries that vary are listed.
    let mut known = BTreeMap::<Node, Quadratic>::new();
    let of = |known: &BTreeMap<Node, Quadratic>, node: Node| -> Quadratic {
        let Some(terms) = known.get(&node.unsigned()) else { return [([one, one], node)].into() };
        terms.iter().map(|(&key, value)| (key, value.negated_if(node.is_negated()))).collect()
    };
    for entry in graph.behind(&[node]) {
        let operation = graph.operation(entry).clone();
        let mut terms = Vec::new();
        match operation {
            _ if let Some(i) = variables.iter().position(|&x| x == entry) => {
                terms.push(([i, one], Node::ONE))
            }
            _ if !operation.operands().iter().any(|x| known.contains_key(&x.unsigned())) => continue,
            Operation::Add(x, y) => terms.extend(of(&known, x).into_iter().chain(of(&known, y))),
            Operation::Mul(x, y) => {
                for (first, a) in of(&known, x) {
                    for (second, b) in of(&known, y) {
                        let mut factors = [first[0], first[1], second[0], second[1]];
                        factors.sort_unstable();
                        if factors[2] != one {
                            return None;
                        }
                        terms.push(([factors[0], factors[1]], graph.mul(&a, &b)));
                    }
                }
            }
            _ => return None,
        }
        let mut sums = Quadratic::new();
        for (key, coefficient) in terms {
            let sum = sums.entry(key).or_insert(Node::ZERO);
            *sum = graph.add(sum, &coefficient);
        }
        sums.retain(|_, coefficient| *coefficient != Node::ZERO);
        known.insert(entry, sums);
    }
    Some(of(&known, node))
}
