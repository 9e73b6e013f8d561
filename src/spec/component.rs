//! `[support]` or one `[[component]]`, read into a [`Component`].

use dashu_ratio::RBig;

use super::diagnostic::{Reading, fault};
use super::document::Item;
use super::limits::{MAX_AMBIENT, MAX_DIMENSION};
use super::read::read_name;
use super::scope::{Meaning, Scope};
use super::{BaseMeasure, Component, Coordinate, Expr, Kind, Variable, suggest};

/// `beside` is the `[coordinates]` table that stands next to `[support]`.
pub(super) fn read_component<'a>(
    table: &Item<'a>,
    beside: Option<Item<'a>>,
    default_name: &str,
    shared: &Scope,
) -> Reading<Component> {
    let [name, chart, density, measure, normalize, weight, within] =
        table.fields(["name", "chart", "density", "measure", "normalize", "weight", "coordinates"])?;
    if let (Some(table), Some(_)) = (&within, &beside) {
        return fault(&table.key_span, "the coordinates are given twice");
    }
    let mut scope = shared.inner();
    let coordinates =
        within.or(beside).map_or(Ok(Vec::new()), |table| read_coordinates(&table, &mut scope))?;
    let Some(chart) = chart else { return fault(&table.span, "`chart` is missing") };
    let chart = read_chart(&chart, &coordinates, &mut scope)?;

    let one = |item: &Item| Expr { kind: Kind::Number(RBig::ONE), span: item.span.clone() };
    let (density, uniform) = match density {
        Some(item) if item.text()?.trim() == "uniform" => (one(&item), true),
        Some(item) => (item.expression(&scope)?.expr, false),
        None if coordinates.is_empty() => (one(table), false),
        None => return fault(&table.span, "`density` is missing; give an expression, or \"uniform\""),
    };
    let implied = uniform || weight.is_some();
    let normalize = match normalize {
        Some(item) if implied && !item.boolean()? => {
            return fault(&item.span, "a component with a `weight` or a \"uniform\" density is normalised");
        }
        Some(item) => item.boolean()?,
        None => implied,
    };
    let component = Component {
        name: name.map_or(Ok(default_name.to_owned()), |item| read_name(&item))?,
        chart,
        density,
        measure: measure.map_or(Ok(BaseMeasure::Volume), |item| read_measure(&item))?,
        normalize,
        weight: weight.map(|item| item.expression(shared)).transpose()?.map(|parsed| parsed.expr),
        coordinates,
        faces: Vec::new(),
    };
    Ok(Component { faces: component.bounds_as_faces(), ..component })
}

fn read_coordinates(table: &Item, scope: &mut Scope) -> Reading<Vec<Coordinate>> {
    let items = table.entries(MAX_DIMENSION)?;
    let not_yet = Meaning::Barred("cannot be used here: a bound may use only the coordinates above it");
    for item in &items {
        scope.declare(item.key, not_yet).or_else(|message| fault(&item.key_span, message))?;
    }
    let read = |(position, item): (usize, &Item)| {
        let [lower, upper] = &item.list("its bounds, [lower, upper]", usize::MAX)?[..] else {
            return fault(&item.span, format!("`{}` takes two bounds, [lower, upper]", item.key));
        };
        let (lower, upper) =
            (read_bound(lower, &["-inf"], scope)?, read_bound(upper, &["inf", "+inf"], scope)?);
        scope.bind(item.key, Meaning::Variable(Variable::Coordinate(position)));
        Ok(Coordinate { name: item.key.to_owned(), span: item.key_span.clone(), lower, upper })
    };
    items.iter().enumerate().map(read).collect()
}

fn read_bound(item: &Item, open: &[&str], scope: &Scope) -> Reading<Option<Expr>> {
    match item.text()?.trim() {
        text if open.contains(&text) => Ok(None),
        "inf" | "+inf" | "-inf" => fault(&item.span, "the bounds are reversed: the lower one comes first"),
        _ => Ok(Some(item.expression(scope)?.expr)),
    }
}

/// Reads the chart, and then lets `scope` know `x1`..`xd`.
fn read_chart(list: &Item, coordinates: &[Coordinate], scope: &mut Scope) -> Reading<Vec<Expr>> {
    let items = list.list("a list of expressions, such as [\"cos(t)\", \"sin(t)\"]", MAX_AMBIENT)?;
    let (ambient, least) = (items.len(), coordinates.len().max(1));
    if ambient < least {
        return fault(&list.span, format!("the chart needs at least {least} entries, but has {ambient}"));
    }
    let names: Vec<String> = (1..=ambient).map(|i| format!("x{i}")).collect();
    for name in &names {
        if scope.find(name).is_none() {
            scope.bind(name, Meaning::Barred("is an ambient coordinate, which only the density may use"));
        }
    }
    let chart = items.iter().map(|item| Ok(item.expression(scope)?.expr)).collect::<Reading<Vec<_>>>()?;
    for (i, name) in names.iter().enumerate() {
        match scope.find(name) {
            // A coordinate may share the name only where both mean the same.
            Some(Meaning::Variable(own @ Variable::Coordinate(j)))
                if chart[i].kind != Kind::Variable(own) =>
            {
                let message = format!("`{name}` is the name of entry {} of the chart; choose another", i + 1);
                return fault(&coordinates[j].span, message);
            }
            Some(Meaning::Barred(_)) => scope.bind(name, Meaning::Variable(Variable::Ambient(i))),
            _ => {}
        }
    }
    Ok(chart)
}

fn read_measure(item: &Item) -> Reading<BaseMeasure> {
    match item.string()? {
        "volume" => Ok(BaseMeasure::Volume),
        "coordinates" => Ok(BaseMeasure::Coordinates),
        other => fault(
            &item.span,
            format!("unknown measure `{other}`{}", suggest(other, ["volume", "coordinates"])),
        ),
    }
}
