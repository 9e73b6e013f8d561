//! The arguments that choose a point of a stratum, and an offset from it.

use super::options::{Numbers, assignments};
use crate::geometry::{Strata, Stratum};
use crate::program::OffsetForm;
use crate::spec::Spec;
use crate::{ErrorKind, Result};

#[derive(clap::Args, Default, PartialEq)]
#[group(id = "on_stratum")]
#[command(next_help_heading = "A point of a stratum")]
pub struct SiteArgs {
    /// The stratum, such as interior, r_max or u_min,v_max
    #[arg(long, value_name = "S")]
    stratum: Option<String>,
    /// The free coordinates of the point, as in t=0.7 or u=1,v=pi/2 (repeatable)
    #[arg(long, value_name = "NAME=VALUE", value_delimiter = ',')]
    pub at: Vec<String>,
    /// The point by its place in R^d, to about nine digits
    #[arg(long, value_name = "X", allow_hyphen_values = true, conflicts_with = "at")]
    pub x: Option<Numbers>,
    /// The offset w = (y - x)/sigma, as a vector of R^d
    #[arg(long, value_name = "W", allow_hyphen_values = true, conflicts_with = "a")]
    offset: Option<Numbers>,
    /// The offset in the frame: inward across the stratum, then along the normal
    #[arg(long, value_name = "A", allow_hyphen_values = true)]
    a: Option<Numbers>,
}

impl SiteArgs {
    /// The stratum through --x, the one that is named, or else the one that `default` chooses. With it
    /// come the free coordinates of the point, if one is given.
    pub fn site(
        &self,
        strata: &Strata,
        default: fn(&Strata) -> Result<Stratum>,
    ) -> Result<(Stratum, Option<Vec<f64>>)> {
        let named = self.stratum.as_ref().map(|name| strata.named(name)).transpose()?;
        let Some(Numbers(x)) = &self.x else {
            let stratum = named.map_or_else(|| default(strata), Ok)?;
            let at = (!self.at.is_empty()).then(|| self.free_values(strata.spec, &stratum)).transpose()?;
            return Ok((stratum, at));
        };
        let (stratum, at) = strata.locate(x)?;
        match named.filter(|named| named.name != stratum.name) {
            Some(named) => {
                Err(ErrorKind::Argument
                    .error(format!("--x is on `{}`, not on `{}`", stratum.name, named.name)))
            }
            None => Ok((stratum, Some(at))),
        }
    }

    /// The values of the stratum's free coordinates, in declared order.
    pub fn free_values(&self, spec: &Spec, stratum: &Stratum) -> Result<Vec<f64>> {
        let coordinates = &spec.components[stratum.component].coordinates;
        let names: Vec<_> = stratum.free().into_iter().map(|i| coordinates[i].name.clone()).collect();
        let values =
            assignments("--at", &self.at, &names, &format!("a free coordinate of `{}`", stratum.name))?;
        let missing = |name| {
            ErrorKind::Argument
                .error(format!("a point of `{}` needs --at {name}=VALUE, or --x", stratum.name))
        };
        values.into_iter().zip(names).map(|(value, name)| value.ok_or_else(|| missing(name))).collect()
    }

    /// The offset and its form, which is `Normal` if none was given.
    pub fn offset(&self, spec: &Spec, stratum: &Stratum) -> Result<(OffsetForm, Vec<f64>)> {
        let (d, along) = (spec.ambient(), stratum.along());
        let (form, option, Numbers(given), expected) = match (&self.a, &self.offset) {
            (Some(_), _) if d > stratum.dimension() + 1 => {
                return Err(ErrorKind::Argument
                    .error("in codimension 2 or more there is no normal frame: use --offset, not --a"));
            }
            (Some(a), _) => (OffsetForm::Frame, "--a", a, d - along),
            (_, Some(offset)) => (OffsetForm::Any, "--offset", offset, d),
            _ => return Ok((OffsetForm::Normal, vec![0.0; d])),
        };
        // A lone 0 is the zero offset, in any dimension.
        match given.len() {
            count if count == expected => Ok((form, given.clone())),
            1 if given[0] == 0.0 => Ok((form, vec![0.0; expected])),
            count => Err(ErrorKind::Argument
                .error(format!("on `{}`, {option} takes {expected} numbers, not {count}", stratum.name))),
        }
    }
}
