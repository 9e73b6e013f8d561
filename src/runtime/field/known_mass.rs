//! A component's mass that a crate carries as a number.

use std::ops::Range;

/// A mass that was found at the spec's own parameters.
#[derive(Clone, Copy, Debug)]
pub struct KnownMass {
    /// Its logarithm.
    pub log_mass: f64,
    /// Each parameter that it depends on, with the positions of the entries that it uses.
    pub parameters: &'static [(&'static str, Range<usize>)],
    /// Whether quadrature may find it at other values.
    pub can_be_redone: bool,
}

impl KnownMass {
    /// The logarithm of the mass at these `values`, or `None` if it has to be found anew.
    ///
    /// # Errors
    /// If it has to be, and cannot.
    pub fn at(&self, values: &[f64], defaults: &[f64]) -> Result<Option<f64>, String> {
        let has_changed = |entries: &Range<usize>| values[entries.clone()] != defaults[entries.clone()];
        match self.parameters.iter().find(|(_, entries)| has_changed(entries)) {
            None => Ok(Some(self.log_mass)),
            Some(_) if self.can_be_redone => Ok(None),
            Some((name, _)) => Err(format!(
                "`{name}` cannot change, because a normalised component uses it, whose mass in so many coordinates is \
                 known only at the spec's values; generate the crate for the new value, or write the density unnormalised"
            )),
        }
    }
}
