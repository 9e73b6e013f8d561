//! Which columns of a header hold y, σ and α.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::NOISE;
use crate::spec::suggest;
use crate::tables::line::{INDEX_NAMES, stem};
use crate::tables::lines::shown;

/// For each column, its place in a row: y, then σ and α. A column that is not used has none.
pub type Targets = Vec<Option<usize>>;

/// What pandas, R, MATLAB and Excel put before the number of a column that was given no name.
const DEFAULT_STEMS: [&str; 4] = ["", "v", "var", "column"];

/// The columns of a table without names.
pub fn in_order(count: usize, d: usize) -> Result<Targets, String> {
    if (d..=d + NOISE.len()).contains(&count) {
        return Ok((0..count).map(Some).collect());
    }
    Err(format!("there are {count} columns, but a point of R^{d} takes {d}, then perhaps sigma and alpha"))
}

/// The columns of a header, whose `names` are in lower case. `is_numeric` tells by the first row which
/// columns hold numbers. Labels are passed over with a note, and whatever is in doubt is refused.
pub fn by_name(names: &[String], is_numeric: &dyn Fn(usize) -> bool, d: usize) -> Result<Targets, String> {
    let coordinates = if d == 1 { "y1".into() } else { format!("y1..y{d}") };
    let note =
        format!("the columns are {coordinates}, then perhaps sigma and alpha; these names settle any doubt");
    let advise = |cause: String| format!("{cause}\nnote: {note}");
    let mut targets: Targets = vec![None; names.len()];
    let mut others = Vec::new();
    for (column, name) in names.iter().enumerate() {
        if let Some(noise) = NOISE.iter().position(|noise| noise == name) {
            if targets.contains(&Some(d + noise)) {
                return Err(format!("the column {name} appears twice"));
            }
            targets[column] = Some(d + noise);
        } else if resembles_noise(name) {
            let (name, suggestion) = (shown(name), suggest(name, NOISE));
            return Err(advise(format!("`{name}` is neither a number nor a column{suggestion}")));
        } else if !INDEX_NAMES.contains(&name.as_str()) {
            others.push(column);
        }
    }
    let has_named_noise = targets.iter().any(Option::is_some);
    let chosen = match family(names, &others, d) {
        Some(family) => family.columns(names, d, has_named_noise).map_err(advise)?,
        None => the_only_numbers(names, &others, is_numeric, d).map_err(advise)?,
    };
    for (target, &column) in chosen.iter().enumerate() {
        targets[column] = Some(target);
    }
    for (name, _) in names.iter().zip(&targets).filter(|(name, target)| target.is_none() && !name.is_empty())
    {
        eprintln!("note: the column `{}` is not used", shown(name));
    }
    Ok(targets)
}

fn resembles_noise(name: &str) -> bool {
    let is_like = |noise: &&str| name.contains(noise) || strsim::damerau_levenshtein(name, noise) <= 2;
    NOISE.iter().any(is_like) || name.contains(['σ', 'α'])
}

/// Columns whose names give their order, as `y1`, `y2` or `V1`, `V2` or `x`, `y`, `z`.
struct Family<'a> {
    stem: &'a str,
    /// Each one's number and column, in order.
    members: Vec<(usize, usize)>,
}

/// The stem of `x`, `y` and `z`. It is in upper case, so no name has it.
const LETTERS: &str = "XYZ";

/// The family that holds the coordinates: that of `y1`, or else the only one that is large enough.
fn family<'a>(names: &'a [String], columns: &[usize], d: usize) -> Option<Family<'a>> {
    let mut families: BTreeMap<&str, Vec<(usize, usize)>> = BTreeMap::new();
    for &column in columns {
        let name = names[column].as_str();
        let stem = stem(name);
        if let Ok(number) = name[stem.len()..].parse() {
            families.entry(stem).or_default().push((number, column));
        } else if let Some(letter) = ["x", "y", "z"].iter().position(|&letter| letter == name) {
            families.entry(LETTERS).or_default().push((letter, column));
        }
    }
    if families.contains_key("y") {
        families.retain(|&stem, _| stem == "y");
    } else if families.len() > 1 {
        families.retain(|_, members| members.len() >= d);
    }
    let (stem, mut members) = families.pop_first().filter(|_| families.is_empty())?;
    members.sort_unstable();
    Some(Family { stem, members })
}

impl Family<'_> {
    fn columns(&self, names: &[String], d: usize, has_named_noise: bool) -> Result<Vec<usize>, String> {
        let (count, first) = (self.members.len(), self.members[0].0);
        if let Some(pair) = self.members.windows(2).find(|pair| pair[0].0 == pair[1].0) {
            return Err(format!("the column {} appears twice", shown(&names[pair[0].1])));
        }
        // Default names say no more than no names, so σ and α may follow y.
        let spare = if DEFAULT_STEMS.contains(&self.stem) && !has_named_noise { NOISE.len() } else { 0 };
        let is_unbroken = first <= 1 && self.members[count - 1].0 == first + count - 1;
        if !(d..=d + spare).contains(&count) || !(is_unbroken || self.stem == LETTERS) {
            let listed = self.members.iter().take(8).map(|member| shown(&names[member.1])).join(", ");
            return Err(format!("the columns {listed} are not those of a point of R^{d}"));
        }
        Ok(self.members.iter().map(|member| member.1).collect())
    }
}

/// Names such as `lon,lat` say nothing of the order, so they serve only if there is no choice of columns.
fn the_only_numbers(
    names: &[String],
    columns: &[usize],
    is_numeric: &dyn Fn(usize) -> bool,
    d: usize,
) -> Result<Vec<usize>, String> {
    let chosen: Vec<usize> = columns.iter().copied().filter(|&column| is_numeric(column)).collect();
    if chosen.len() != d {
        return Err(format!("{} columns could be coordinates, but a point of R^{d} takes {d}", chosen.len()));
    }
    let listed: Vec<String> = chosen.iter().map(|&column| format!("`{}`", shown(&names[column]))).collect();
    eprintln!("note: the coordinates are taken from {}, in this order", listed.join(", "));
    Ok(chosen)
}
