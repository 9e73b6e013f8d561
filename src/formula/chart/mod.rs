//! The named quantities of a spec's own chart.
//!
//! Each is first defined as it would be by hand, in a moving frame and by differentiating earlier
//! ones (`frame`, `tensors`). Those definitions are exact and short for every chart. Where a closed
//! form turns out short too, it takes their place (`simplify`, `shorten`). Where constraints cut
//! out the stratum, their gradients take the place of the chart's tangents (`implicit`).

mod frame;
mod implicit;
mod local;
mod mass;
mod shorten;
mod sign;
mod simplify;
mod steps;
mod symbols;
mod tensors;

use rustc_hash::FxHashMap;

use self::frame::Axis;
use self::implicit::Implicit;
pub use self::implicit::is_implicit;
pub use self::local::{Local, Place, orthogonal_part};
pub use self::sign::conditions_hold_throughout;
use self::simplify::{ON_STRATUM, Simplifier};
use self::symbols::SpecSymbols;
pub use self::symbols::{Functions, SAMPLES};
use super::derivation::invariants::MAX_ORDER;
use super::limits::{self, Cost, Obstacle};
use super::objects::{AmbientTensors, NamedGeometry, Object, Shape, Tensor};
use super::{Condition, Demand, Glossary, Request, Section, writing};
use crate::algebra::exact::{Angles, ClosedForms, NoClosedForm};
use crate::algebra::term::{Syntax, Term};
use crate::geometry::Stratum;
use crate::spec::{BaseMeasure, Function, Spec};

/// A spec's chart near one stratum.
///
/// Directions are counted as the frame's indices are: the free coordinates, and then one for each face.
struct Chart<'a> {
    symbols: SpecSymbols<'a>,
    stratum: &'a Stratum,
    shape: Shape,
    glossary: Glossary,
    simplifier: Simplifier,
    forms: ClosedForms,
    /// The chart itself, x(u).
    point: Term,
    /// The derivative in each direction, and the determinant of the change from the coordinates.
    directions: Vec<Term>,
    stretch: Term,
    axes: FxHashMap<Vec<usize>, Axis>,
    objects: FxHashMap<Object, Term>,
    components: FxHashMap<(Tensor, Vec<usize>), Term>,
    /// What the total mass assumes to be positive.
    mass_conditions: Vec<Term>,
    /// `None` unless constraints cut out the stratum. If they do, `directions` are those of the coordinates.
    implicit: Option<Implicit>,
}

/// The formulas of one stratum. If it has them only because some exponents are whole, that is a condition.
pub fn section(spec: &Spec, stratum: &Stratum, request: &Request) -> Result<Section, Obstacle> {
    let general = shortest_section(spec, stratum, request);
    let (Err(Obstacle::Density | Obstacle::Singular), (special, exponents)) =
        (&general, spec.with_whole_exponents())
    else {
        return general;
    };
    let mut section = shortest_section(&special, stratum, request)?;
    let symbols = SpecSymbols::new(spec, stratum, request.substitute, &mut Glossary::default());
    for exponent in exponents {
        let term = symbols.in_coordinates(&exponent.expr) - Term::number(exponent.value);
        section.conditions.extend((!term.is_constant()).then_some(Condition { term, demand: Demand::Zero }));
    }
    Ok(section)
}

fn shortest_section(spec: &Spec, stratum: &Stratum, request: &Request) -> Result<Section, Obstacle> {
    let attempt = |angles| Chart::for_request(spec, stratum, request, angles)?.attempt(request);
    let kept = attempt(Angles::Kept)?;
    // Expanding sin 2t simplifies a cardioid, and swamps a torus knot.
    if kept.met_compound_angles
        && let Ok(expanded) = attempt(Angles::Expanded)
        && 5 * expanded.size() < 4 * kept.size()
    {
        return Ok(expanded.section);
    }
    Ok(kept.section)
}

/// The formulas with one choice of [`Angles`].
struct Attempt {
    section: Section,
    met_compound_angles: bool,
}

impl Attempt {
    fn size(&self) -> usize {
        let Section { glossary, .. } = &self.section;
        self.section.symbols().into_iter().flat_map(|symbol| &glossary[symbol].value).map(Term::size).sum()
    }
}

/// What the formulas of one stratum cost.
pub fn cost(spec: &Spec, stratum: &Stratum, request: &Request) -> Result<Cost, Obstacle> {
    writing::cost(&mut Chart::for_request(spec, stratum, request, Angles::Kept)?, request)
}

/// The term of each of these objects, and a section with nothing but their definitions. The second
/// fundamental form is a vector, in every codimension.
pub fn definitions<'a>(
    spec: &Spec,
    stratum: &Stratum,
    objects: impl Iterator<Item = &'a Object>,
) -> Result<(Section, FxHashMap<Object, Term>), Obstacle> {
    // Nobody reads these, so no work is spent on closed forms.
    let mut chart = Chart::new(spec, stratum, false, Angles::Kept, 0)?;
    chart.shape.normal_vectors = chart.shape.codimension() > 0;
    chart.define_density()?;
    let terms: FxHashMap<Object, Term> =
        objects.map(|object| (object.clone(), chart.object(object))).collect();
    let extras = chart.glossary.needed(terms.values());
    let section = Section { extras, ..chart.into_section() };
    Ok((section, terms))
}

impl<'a> Chart<'a> {
    fn for_request(
        spec: &'a Spec,
        stratum: &'a Stratum,
        request: &Request,
        angles: Angles,
    ) -> Result<Self, Obstacle> {
        if stratum.free().len() > limits::MAX_COORDINATES {
            return Err(Obstacle::Dimension);
        }
        // Only invariants of tensors need no sums over a frame.
        let check_sums = || {
            if stratum.found.is_some() { limits::check_sums(stratum.along(), request.order) } else { Ok(()) }
        };
        if request.order > MAX_ORDER || !is_implicit(&spec.components[stratum.component], stratum) {
            check_sums()?;
        }
        let mut chart =
            Self::new(spec, stratum, request.substitute, angles, request.length.closed_form_work())?;
        if chart.shape.oblique {
            check_sums()?;
        }
        chart.define_density()?;
        Ok(chart)
    }

    fn new(
        spec: &'a Spec,
        stratum: &'a Stratum,
        substitute: bool,
        angles: Angles,
        budget: usize,
    ) -> Result<Self, Obstacle> {
        let mut glossary = Glossary::default();
        let symbols = SpecSymbols::new(spec, stratum, substitute, &mut glossary);
        let shape = Shape::new(stratum.along(), stratum.faces.len(), spec.ambient(), false);
        let position = symbols.component.chart.iter().map(|entry| symbols.in_coordinates(entry));
        let mut point = shape.entry(&Object::Point).with(Term::vector(position.collect()));
        if symbols.component.is_in_space() {
            point.words = "The coordinates are the entries of $x$.".into();
            point.evident = true;
        }
        let point = glossary.add(point).into();
        let mut chart = Self {
            simplifier: Simplifier::new(symbols.coordinates.clone(), stratum, &glossary),
            forms: ClosedForms::new(symbols.sampler(stratum), angles, budget),
            symbols,
            stratum,
            shape,
            glossary,
            point,
            directions: Vec::new(),
            stretch: Term::number(1),
            axes: FxHashMap::default(),
            objects: FxHashMap::default(),
            components: FxHashMap::default(),
            mass_conditions: Vec::new(),
            implicit: None,
        };
        if is_implicit(chart.symbols.component, stratum) {
            chart.define_constraints();
        } else {
            chart.find_directions()?;
        }
        chart.shape.oblique = !chart.is_right_angled();
        Ok(chart)
    }

    fn attempt(mut self, request: &Request) -> Result<Attempt, Obstacle> {
        let fields = writing::fields(&mut self, request)?;
        let steps = if request.steps { self.steps() } else { Vec::new() };
        if self.implicit.as_ref().is_some_and(|cut| cut.is_too_large) {
            return Err(Obstacle::TooLong);
        }
        let extras = [vec![self.point.clone()], self.equations(), steps].concat();
        let extras: Vec<_> = extras.iter().filter_map(Term::as_symbol).collect();
        self.shorten(extras.iter().chain(fields.iter().flat_map(|field| &field.1)).copied())?;
        let conditions = self.conditions();
        let met_compound_angles = self.forms.met_compound_angles();
        let section = Section { order: request.order, conditions, extras, fields, ..self.into_section() };
        Ok(Attempt { section, met_compound_angles })
    }

    /// A section that has the glossary, and prints nothing yet.
    fn into_section(self) -> Section {
        let (name, summary) = (self.stratum.name.clone(), self.shape.summary());
        Section { name, summary, ambient: self.shape.ambient, glossary: self.glossary, ..Section::default() }
    }

    /// The density as the spec writes it.
    fn written_density(&self) -> Term {
        let point =
            if self.symbols.component.is_in_space() { self.coordinate_vector() } else { self.point.clone() };
        self.symbols.term(&self.symbols.component.density, &point)
    }

    fn coordinate_vector(&self) -> Term {
        Term::vector(self.symbols.coordinates.iter().map(|&u| u.into()).collect())
    }

    fn define_density(&mut self) -> Result<(), Obstacle> {
        let component = self.symbols.component;
        let mut density = self.written_density();
        if let Some(weight) = &component.weight {
            density = self.symbols.term(weight, &self.point) * density;
        }
        if component.normalize {
            density = density / self.mass()?;
        }
        if component.measure == BaseMeasure::Coordinates {
            density = density / self.volume_element();
        }
        let density: Term = self.glossary.add(self.shape.entry(&Object::Density).with(density)).into();
        self.objects.insert(Object::Density, density.clone());
        match self.closed(&density, ON_STRATUM) {
            Ok(value) if value[0].is_zero() => Err(Obstacle::Density),
            Err(NoClosedForm::Undefined) => Err(Obstacle::Density),
            _ => Ok(()),
        }
    }

    /// The signs that the closed forms have taken for granted.
    fn conditions(&mut self) -> Vec<Condition> {
        let of_mass = self.mass_conditions.clone().into_iter().map(|term| (term, Demand::PositiveThroughout));
        let at_point = self.forms.conditions().iter().map(|term| (term.clone(), Demand::Positive));
        let mut conditions: Vec<Condition> = Vec::new();
        for (mut term, mut demand) in of_mass.chain(at_point).collect::<Vec<_>>() {
            if !self.varies(&term) {
                demand = Demand::Positive;
            }
            if demand == Demand::Positive
                && let Ok(value) = self.closed(&term, ON_STRATUM)
            {
                term = self.forms.term(&value[0]);
            }
            let is_new = conditions.iter().all(|known| known.term != term);
            if is_new && !term.is_constant() && !self.follows_from_bounds(&term) {
                conditions.push(Condition { term, demand });
            }
        }
        conditions.sort_by(|x, y| x.term.cmp(&y.term));
        conditions
    }

    /// Whether a term is a coordinate that starts at zero or above, or the sine of one from 0 to π.
    fn follows_from_bounds(&self, positive: &Term) -> bool {
        let (argument, is_sine) = match positive.syntax() {
            Syntax::Call(Function::Sin, x) => (x, true),
            _ => (positive, false),
        };
        let coordinate = self.symbols.coordinates.iter().position(|&u| argument.as_symbol() == Some(u));
        let [lower, upper] = coordinate.map(|coordinate| self.symbols.bounds(coordinate)).unwrap_or_default();
        let starts_right =
            lower.is_some_and(|lower| lower.as_number().is_some_and(|lower| *lower >= 0.into()));
        starts_right && (!is_sine || upper == Some(Syntax::Pi.into()))
    }

    fn new_object(&mut self, object: &Object) -> Term {
        if let Some(term) = self.implicit_object(object) {
            return term;
        }
        let value = match *object {
            Object::Point => return self.point.clone(),
            Object::Density => unreachable!("the density is defined before any formula"),
            Object::Tangent(i) => return self.axis(&(0..=i).collect::<Vec<_>>()).vector,
            Object::Inward(face) if self.shape.oblique => return self.face_normal(face),
            Object::Inward(face) | Object::Edge(face) => return self.edge(face),
            Object::Component(tensor, ref indices) => return self.component(tensor, indices),
            Object::Normal => self.cross_product(),
            Object::NormalProjector => {
                let frame = self.first_axes(self.shape.dimension());
                let squares = frame.iter().map(|axis| -axis.vector.outer(&axis.vector));
                self.shape.identity(&mut self.glossary) + Term::sum(squares)
            }
            Object::Cosine(..) if self.shape.faces == 2 => self.edge(0).dot(&self.edge(1)),
            Object::Cosine(i, j) => self.face_normal(i).dot(&self.face_normal(j)),
            Object::Sine(face) => self.face_normal(face).dot(&self.edge(face)),
        };
        self.glossary.add(self.shape.entry(object).with(value)).into()
    }
}

impl NamedGeometry for Chart<'_> {
    fn is_general(&self) -> bool {
        false
    }

    fn shape(&self) -> Shape {
        self.shape
    }

    fn glossary(&mut self) -> &mut Glossary {
        &mut self.glossary
    }

    fn object(&mut self, object: &Object) -> Term {
        if !self.objects.contains_key(object) {
            let term = self.new_object(object);
            self.objects.insert(object.clone(), term);
        }
        self.objects[object].clone()
    }

    fn short_value(&mut self, term: &Term) -> Option<Term> {
        let own = self.is_only_curvature(term).then(|| term.clone());
        let Some(value) = self.tiny(term, ON_STRATUM, 3) else { return own };
        let is_parameter = |factor: &Term| {
            factor.as_power().0.as_symbol().is_some_and(|symbol| !self.symbols.coordinates.contains(&symbol))
        };
        value.factors().1.iter().all(is_parameter).then_some(value).or(own)
    }

    fn ambient_tensors(&mut self) -> Option<&mut dyn AmbientTensors> {
        if self.has_moving_frame() { None } else { Some(self) }
    }
}
