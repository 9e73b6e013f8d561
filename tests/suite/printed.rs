//! The numerical value of printed formulas, from their definitions alone.

use std::collections::BTreeMap;

use conejet::algebra::exact::{Gaussian, Node, Symbol, Term};
use conejet::formula::{self, Field, Name, Request, Role, Section};
use conejet::geometry::Strata;
use conejet::runtime::cone::{moment_index, table_len};
use conejet::runtime::corner::corner;
use conejet::runtime::gauss::legendre_on;
use conejet::spec::Spec;

/// The formulas of one stratum, with their derivatives worked out.
pub fn section(spec: &Spec, stratum: &str, request: &Request) -> Section {
    let strata = Strata::of(spec).unwrap();
    let document = formula::expand(&strata, &[strata.named(stratum).unwrap()], request).unwrap();
    document.sections[0].spelled().unwrap()
}

pub struct Values<'a> {
    section: &'a Section,
    known: BTreeMap<Symbol, Vec<f64>>,
}

impl<'a> Values<'a> {
    /// `given` has the free coordinates and any other inputs, by name. Fails if a condition does not hold.
    pub fn new(section: &'a Section, spec: &Spec, given: &[(&str, f64)], offset: &[f64]) -> Self {
        let mut values = Self { section, known: BTreeMap::new() };
        let defaults = spec.parameters.iter().map(|parameter| (parameter.name.as_str(), parameter.value));
        let inputs: BTreeMap<&str, f64> = defaults.chain(given.iter().copied()).collect();
        for symbol in section.symbols() {
            let entry = &section.glossary[symbol];
            let value = match (&entry.name, &entry.value) {
                (_, Some(value)) => values.of(value),
                (Name::Ours(name), _) if name == "w" => offset.to_vec(),
                (Name::User(name) | Name::Ours(name), _) if inputs.contains_key(name.as_str()) => {
                    vec![inputs[name.as_str()]]
                }
                (name, _) => {
                    assert!(
                        matches!(entry.role, Role::Notation | Role::Bound),
                        "{name:?} is used and not defined"
                    );
                    continue;
                }
            };
            values.known.insert(symbol, value);
        }
        for condition in section.conditions.iter().filter(|condition| !condition.throughout) {
            assert!(values.of(&condition.positive)[0] > 0.0, "{condition:?}");
        }
        values
    }

    fn of(&mut self, term: &Term) -> Vec<f64> {
        term.value(&mut |leaf| match leaf.node() {
            Node::Symbol(symbol) => self.known[symbol].clone(),
            Node::Gaussian(kind, x) => {
                vec![moment(&[-i32::from(*kind == Gaussian::Density)], &[self.of(x)[0], 1.0])]
            }
            Node::Moment(cone, q) => vec![moment(q, &self.known[cone])],
            Node::Integral(u, x, lower, upper) => {
                let nodes = legendre_on(40, self.of(lower)[0], self.of(upper)[0]);
                let terms = nodes.map(|(node, weight)| {
                    self.known.insert(*u, vec![node]);
                    weight * self.of(x)[0]
                });
                vec![terms.sum()]
            }
            other => panic!("{other:?} has no value"),
        })
    }

    pub fn named(&self, name: &str) -> &[f64] {
        &self.known[&self.section.glossary.find(&Name::Ours(name.into())).unwrap()]
    }

    /// The entries of a coefficient, row by row.
    pub fn coefficient(&self, field: Field, n: usize) -> Vec<f64> {
        let symbols = &self.section.fields.iter().find(|known| known.0 == field).unwrap().1;
        let scale = if field == Field::Density && n > 0 { self.known[&symbols[0]][0] } else { 1.0 };
        let (value, entries) = (&self.known[&symbols[n]], self.section.ambient.pow(field.rank() as u32));
        assert!(value.len() == entries || value[..] == [0.0]);
        value.iter().cycle().take(entries).map(|x| scale * x).collect()
    }
}

/// I_q for indices 0 and −1. The table has the means and then the correlation matrix.
fn moment(q: &[i32], table: &[f64]) -> f64 {
    let faces = q.len();
    assert!(q.iter().all(|q| [0, -1].contains(q)));
    let above = (0..faces).flat_map(|i| (i + 1..faces).map(move |j| table[faces * (i + 1) + j]));
    let arguments: Vec<f64> = table[..faces].iter().copied().chain(above).collect();
    let mut out = vec![0.0; table_len(faces, 0)];
    corner(faces, 0, &arguments, &mut out);
    let on = q.iter().enumerate().map(|(face, &q)| usize::from(q < 0) << face).sum();
    out[0] * out[1].exp() * out[moment_index(faces, 0, on, &vec![0; faces])]
}
