//! A spec's expressions as terms, and the values of terms at points of a stratum.

use dashu_ratio::RBig;

use crate::algebra::exact::Sampler;
use crate::algebra::term::{Real, Symbol, Syntax, Term, Wide};
use crate::formula::document::{Entry, Glossary, Role};
use crate::geometry::Stratum;
use crate::spec::{Component, Expr, Function, Interpretation, Operator, Spec, Variable};

/// How many points of a stratum are asked for the sign of a factor.
pub const SAMPLES: usize = 12;

/// The symbols of a spec. They are the first in a glossary, and so the same in all.
pub struct SpecSymbols<'a> {
    pub spec: &'a Spec,
    pub component: &'a Component,
    pub substitute: bool,
    pub coordinates: Vec<Symbol>,
    parameters: Vec<Term>,
    functions: Vec<Symbol>,
}

impl<'a> SpecSymbols<'a> {
    pub fn new(spec: &'a Spec, stratum: &Stratum, substitute: bool, glossary: &mut Glossary) -> Self {
        let component = &spec.components[stratum.component];
        let mut add = |name: &str, role| glossary.add(Entry::user(name, role));
        let parameters = spec.parameters.iter().map(|x| add(&x.name, Role::Plain).into()).collect();
        let functions = spec.functions.iter().map(|x| add(&x.name, Role::Function)).collect();
        let coordinates = component.coordinates.iter().map(|x| add(&x.name, Role::Variable)).collect();
        let mut symbols = Self { spec, component, substitute, coordinates, parameters, functions };
        for &function in &symbols.functions {
            glossary[function].words = "The spec's functions are unspecified. Primes, subscripts or counts \
                in brackets mark their derivatives."
                .into();
        }
        if substitute {
            symbols.parameters = spec.parameters.iter().map(|x| symbols.in_coordinates(&x.default)).collect();
        }
        for (coordinate, held) in stratum.held(component).into_iter().enumerate() {
            let Some(held) = held else { continue };
            let entry = &mut glossary[symbols.coordinates[coordinate]];
            entry.value = Some(symbols.in_coordinates(held));
            entry.words =
                "A coordinate that is fixed on the stratum takes its value after any derivatives.".into();
        }
        symbols
    }

    /// The same symbols, for a reader of a glossary that has them already.
    pub fn of(spec: &'a Spec, stratum: &Stratum) -> Self {
        Self::new(spec, stratum, false, &mut Glossary::default())
    }

    /// `point` is what the ambient coordinates are entries of.
    pub fn term(&self, expr: &Expr, point: &Term) -> Term {
        expr.interpret(&mut Terms { symbols: self, point })
    }

    /// An expression that uses no ambient coordinate.
    pub fn in_coordinates(&self, expr: &Expr) -> Term {
        self.term(expr, &Term::number(0))
    }

    /// The lower and the upper bound of a coordinate, where they are finite.
    pub fn bounds(&self, coordinate: usize) -> [Option<Term>; 2] {
        self.component.coordinates[coordinate].bounds().map(|bound| Some(self.in_coordinates(bound?)))
    }

    /// The parameters that stay symbols, with their values.
    pub fn parameter_values(&self) -> impl Iterator<Item = (Symbol, f64)> {
        let pairs = self.parameters.iter().zip(&self.spec.parameters);
        pairs.filter_map(|(term, parameter)| Some((term.as_symbol()?, parameter.value)))
    }

    pub fn functions(&self) -> Functions {
        let bodies = self.spec.functions.iter().map(|function| self.in_coordinates(&function.body));
        Functions(self.functions.iter().copied().zip(bodies).collect())
    }

    /// Evaluates terms at some points of `stratum`, with the default parameters and functions.
    pub fn sampler(&self, stratum: &Stratum) -> Sampler {
        let values = self.spec.parameter_values();
        let patch = self.spec.instance(stratum.component, &values);
        let point = |index| {
            let coordinates = self.coordinates.iter().copied().zip(stratum.sample(&patch, index));
            self.parameter_values().chain(coordinates).collect()
        };
        let points: Vec<Vec<(Symbol, f64)>> = (0..SAMPLES).map(point).collect();
        let functions = self.functions();
        Box::new(move |term| {
            // The sign of a constant is stated in no condition, so doubles must not decide it.
            if term.is_constant() {
                return vec![functions.value::<Wide>(term, &[]).to_f64()];
            }
            points.iter().map(|point| functions.value(term, point)).collect()
        })
    }
}

/// The symbol for an argument of a function, which is in no glossary.
fn argument(index: usize) -> Symbol {
    Symbol(usize::MAX - index)
}

/// The bodies of the entries of `[functions]`, which formulas leave unspecified.
#[derive(Clone, Default)]
pub struct Functions(Vec<(Symbol, Term)>);

impl Functions {
    pub fn of(spec: &Spec, stratum: &Stratum) -> Self {
        SpecSymbols::of(spec, stratum).functions()
    }

    /// An applied function, or a derivative of one, in terms of its body.
    pub fn unfolded(&self, applied: &Term) -> Option<Term> {
        let Syntax::Apply(name, orders, arguments) = applied.syntax() else { return None };
        let (_, body) = self.0.iter().find(|known| known.0 == *name)?;
        let variables =
            orders.iter().enumerate().flat_map(|(i, &order)| std::iter::repeat_n(argument(i), order));
        let slope = variables.fold(body.clone(), |body, variable| body.partial_derivative(variable));
        Some(slope.substitute(&|symbol| {
            Some(arguments[(0..arguments.len()).find(|&i| argument(i) == symbol)?].clone())
        }))
    }

    /// The term with every function replaced by its body.
    pub fn written_out(&self, term: &Term) -> Term {
        match self.unfolded(term) {
            Some(body) => self.written_out(&body),
            None => term.map(|child| self.written_out(child)),
        }
    }

    /// The value of a scalar in the spec's own symbols.
    pub fn value<T: Real>(&self, term: &Term, point: &[(Symbol, T)]) -> T {
        let mut leaf = |leaf: &Term| {
            let known = point.iter().find(|known| Some(known.0) == leaf.as_symbol());
            vec![match (known, self.unfolded(leaf)) {
                (Some(known), _) => known.1.clone(),
                (None, Some(body)) => self.value(&body, point),
                // The only other symbol in a closed form is a total mass, of which only the sign matters.
                (None, None) => T::from_f64(1.0),
            }]
        };
        term.value(&mut leaf).swap_remove(0)
    }
}

struct Terms<'a> {
    symbols: &'a SpecSymbols<'a>,
    point: &'a Term,
}

impl Interpretation for Terms<'_> {
    type Value = Term;

    fn number(&mut self, value: &RBig) -> Term {
        Term::number(value.clone())
    }

    fn pi(&mut self) -> Term {
        Syntax::Pi.into()
    }

    fn variable(&mut self, variable: Variable) -> Term {
        match variable {
            Variable::Parameter(i) => self.symbols.parameters[i].clone(),
            Variable::Coordinate(i) => self.symbols.coordinates[i].into(),
            Variable::Ambient(i) => self.point.entry(i),
            Variable::Argument(i) => argument(i).into(),
        }
    }

    fn negate(&mut self, x: Term) -> Term {
        -x
    }

    fn binary(&mut self, operator: Operator, x: Term, y: Term) -> Term {
        match operator {
            Operator::Add => x + y,
            Operator::Subtract => x - y,
            Operator::Multiply => x * y,
            Operator::Divide => x / y,
            Operator::Power => x.pow(&y),
            Operator::Min | Operator::Max => {
                let gap = (x.clone() - y.clone()).call(Function::Abs);
                (x + y + if operator == Operator::Min { -gap } else { gap }) * Term::fraction(1, 2)
            }
            Operator::Atan2 => {
                let radius = (x.powi(2) + y.powi(2)).sqrt();
                Term::number(2) * (x / (radius + y)).call(Function::Atan)
            }
        }
    }

    fn call(&mut self, function: Function, x: Term) -> Term {
        x.call(function)
    }

    fn apply(&mut self, function: usize, arguments: Vec<Term>) -> Term {
        Syntax::Apply(self.symbols.functions[function], vec![0; arguments.len()], arguments).into()
    }
}
