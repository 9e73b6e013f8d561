//! The strata of a box by their names.

use super::domain::{ClassifiedDomain, Locus};
use crate::geometry::Stratum;
use crate::geometry::strata::no_expansion;
use crate::runtime::patch::BoxFace;
use crate::runtime::patch::topology::FaceKind;
use crate::spec::suggest;
use crate::{ErrorKind, Result};

impl ClassifiedDomain<'_> {
    /// The stratum `name` of the component at position `component`, whose faces are `words`.
    pub fn named(self, component: usize, name: &str, words: &[&str]) -> Result<Stratum> {
        let refuse = |cause: String| ErrorKind::Argument.error(format!("stratum `{name}`: {cause}"));
        let faces: Vec<BoxFace> =
            words.iter().map(|word| self.face_named(name, word)).collect::<Result<_>>()?;
        let mut loci: Vec<Locus> = matching(self, faces.clone()).take(2).collect();
        if loci.is_empty() && faces.iter().any(|&face| self.is_pinched(face)) {
            let within = self.loci(|face, active| active || !faces.contains(&face));
            let names = within.take(3).map(|locus| self.stratum(component, locus).name);
            return Err(refuse(format!("other faces meet there too{}", suggest("", names))));
        }
        if loci.len() > 1 {
            let names = loci.into_iter().map(|locus| self.stratum(component, locus).name);
            return Err(refuse(format!("these faces meet in more than one place{}", suggest("", names))));
        }
        let locus = loci.pop().ok_or_else(|| refuse("these faces do not meet on their own".into()))?;
        if let Some(reason) = self.obstacle(&locus) {
            return Err(no_expansion(name, &reason));
        }
        Ok(self.stratum(component, locus))
    }

    /// The name leaves out pinched faces, unless it takes them to tell two loci apart.
    pub fn stratum(self, component: usize, locus: Locus) -> Stratum {
        let faces = self.facets(&locus.active);
        let is_ambiguous = faces != locus.active && matching(self, faces.clone()).nth(1).is_some();
        let name = self.name(if is_ambiguous { &locus.active } else { &faces });
        let (faces, dimension) = (self.patch.component.face_positions(&faces), locus.pins.len());
        Stratum { name, component, faces, dimension, pins: locus.pins, found: None }
    }

    /// The face that `word` stands for, in the name of `stratum`.
    pub fn face_named(self, stratum: &str, word: &str) -> Result<BoxFace> {
        let name = |face| self.patch.component.face_name(face);
        let cause = match self.topology.iter().find(|&(face, _)| name(face) == word) {
            Some((face, FaceKind::Boundary | FaceKind::Pinched)) => return Ok(face),
            Some((_, FaceKind::Collapsed)) => {
                return Err(no_expansion(stratum, &format!("`{word}` is a collapsed face")));
            }
            Some((_, FaceKind::Singular)) => {
                return Err(no_expansion(stratum, &format!("the chart is singular on `{word}`")));
            }
            Some((_, FaceKind::Open)) => format!("`{word}` is no face, because that bound is infinite"),
            Some((_, FaceKind::Seam(_))) => {
                format!(
                    "`{word}` is a seam and not a boundary; leave it out, and give its value as a coordinate"
                )
            }
            None => {
                let boundaries = self.topology.iter().filter(|&(_, kind)| kind == FaceKind::Boundary);
                let names =
                    std::iter::once("interior".to_owned()).chain(boundaries.map(|(face, _)| name(face)));
                format!("unknown face `{word}`{}", suggest(word, names))
            }
        };
        Err(ErrorKind::Argument.error(format!("stratum `{stratum}`: {cause}")))
    }
}

/// The loci on which `faces` are active, and otherwise only pinched ones.
fn matching(domain: ClassifiedDomain<'_>, faces: Vec<BoxFace>) -> impl Iterator<Item = Locus> {
    domain.loci(move |face, active| active == faces.contains(&face) || (active && domain.is_pinched(face)))
}
