//! Theorems: the expansion for any support of given dimensions.

use std::collections::BTreeMap;

use super::limits::{self, Obstacle};
use super::objects::{NamedGeometry, Object, Shape, Tensor};
use super::{Document, Glossary, Request, Section, verify, writing};
use crate::algebra::term::{Symbol, Syntax, Term};
use crate::spec::limits::MAX_AMBIENT;
use crate::{Error, ErrorKind, Remedy, Result};

/// The largest dimension of a general support. Its invariants read the same in every dimension.
const MAX_DIMENSION: usize = 12;

#[derive(Clone, Copy, Debug, Default)]
pub struct Hypotheses {
    /// The dimension m of the support.
    pub dimension: usize,
    pub ambient: usize,
    /// How many faces meet at the stratum.
    pub faces: usize,
    /// The density is constant.
    pub uniform: bool,
    pub right_angled: bool,
    /// Use principal curvatures in place of invariants.
    pub principal: bool,
}

struct General {
    shape: Shape,
    uniform: bool,
    glossary: Glossary,
    /// What each symbol without a value stands for.
    objects: BTreeMap<Symbol, Object>,
}

impl General {
    fn new(shape: Shape, uniform: bool) -> Self {
        Self { shape, uniform, glossary: Glossary::default(), objects: BTreeMap::new() }
    }
}

impl NamedGeometry for General {
    fn is_general(&self) -> bool {
        true
    }

    fn shape(&self) -> Shape {
        self.shape
    }

    fn glossary(&mut self) -> &mut Glossary {
        &mut self.glossary
    }

    fn object(&mut self, object: &Object) -> Term {
        if let Object::Component(tensor, indices) = object {
            let off_diagonal = self.shape.principal && matches!(indices[..], [i, j] if i != j);
            let vanishes = if *tensor == Tensor::LogDensity { self.uniform } else { off_diagonal };
            if vanishes {
                return Term::number(0);
            }
        }
        let symbol = self.glossary.add(self.shape.entry(object));
        self.objects.entry(symbol).or_insert_with(|| object.clone());
        symbol.into()
    }

    fn short_value(&mut self, term: &Term) -> Option<Term> {
        // The direction of a line is ours to choose.
        let on_a_line = matches!(term.syntax(), Syntax::Entry(..));
        if on_a_line { Some(Term::number(1)) } else { term.as_number().map(|_| term.clone()) }
    }
}

/// The expansion for a general support, in its curvatures and the derivatives of its density.
pub fn universal(hypotheses: Hypotheses, request: &Request) -> Result<Document> {
    let Hypotheses { dimension, ambient, faces, uniform, right_angled, principal } = hypotheses;
    let refuse = |reason: &str| Err(ErrorKind::Argument.error(reason));
    if ambient == 0 || ambient > MAX_AMBIENT {
        return refuse(&format!("the ambient dimension is from 1 to {MAX_AMBIENT}"));
    } else if dimension > ambient || faces > dimension {
        return Err(ErrorKind::Argument
            .error("these dimensions describe no support")
            .with(Remedy::OrderDimensions));
    } else if dimension > MAX_DIMENSION {
        return refuse(&format!(
            "the dimension is at most {MAX_DIMENSION}; through order 3 the formulas are the same above that"
        ));
    } else if principal && (ambient - dimension + faces != 1 || ambient < 3) {
        return refuse(
            "principal curvatures need a hypersurface without faces, or the boundary of a solid, in three \
             dimensions or more",
        );
    }
    let oblique = faces > 1 && !right_angled;
    let shape = Shape { oblique, ..Shape::new(dimension - faces, faces, ambient, principal) };
    let mut support = General::new(shape, uniform);
    let refusal = |obstacle: Obstacle| obstacle.error("no formulas");
    let cost = |trial: &Request| writing::cost(&mut General::new(shape, uniform), trial);
    if limits::is_hopeless(request, dimension, cost) {
        return Err(refusal(Obstacle::TooLong));
    }
    let fields = writing::fields(&mut support, request).map_err(refusal)?;
    let section = Section {
        name: ["interior", "boundary", "corner"][faces.min(2)].into(),
        summary: shape.summary() + if uniform { " The density is constant." } else { "" },
        ambient,
        order: request.order,
        glossary: support.glossary,
        fields,
        ..Section::default()
    };
    let title = format!("a general support of dimension {dimension} in {ambient} dimensions");
    let meaning = |symbol| Some((section.glossary[symbol].name.clone(), support.objects.remove(&symbol)?));
    let objects: Vec<_> = section.symbols().into_iter().filter_map(meaning).collect();
    verify::theorem(&section, shape, uniform, &objects).map_err(|error| match error {
        Error::Failure(detail) => verify::wrong(&title, &format!("{detail} on a random support")),
        Error::Input(reason) => verify::undecided("no formulas", &reason),
    })?;
    Ok(Document { title, order: request.order, sections: vec![section], ..Document::default() })
}
