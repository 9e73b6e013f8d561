//! `[support]` or one `[[component]]`, read into a [`Component`].

use dashu_ratio::RBig;

use super::constraints::read_constraints;
use super::diagnostic::{Reading, fault};
use super::document::Item;
use super::embedding::embedded;
use super::limits::{MAX_AMBIENT, MAX_DIMENSION};
use super::parameters::read_size;
use super::parser::Parsed;
use super::read::read_name;
use super::scope::{ArrayName, Meaning, Scope};
use super::{BaseMeasure, Component, Coordinate, Expr, Kind, Parameter, Variable, suggest};

/// The tables that stand next to `[support]`, and that a component has inside it.
#[derive(Default)]
pub(super) struct Beside<'a> {
    pub coordinates: Option<Item<'a>>,
    pub constraints: Option<Item<'a>>,
}

fn either<'a>(within: Option<Item<'a>>, beside: Option<Item<'a>>) -> Reading<Option<Item<'a>>> {
    match (within, beside) {
        (Some(table), Some(_)) => fault(&table.key_span, format!("the {} are given twice", table.key)),
        (within, beside) => Ok(within.or(beside)),
    }
}

pub(super) fn read_component<'a>(
    table: &Item<'a>,
    beside: Beside<'a>,
    default_name: &str,
    shared: &Scope,
    parameters: &[Parameter],
) -> Reading<Component> {
    let [name, chart, ambient, density, measure, normalize, weight, embed, coordinates, constraints] = table
        .fields([
            "name",
            "chart",
            "ambient",
            "density",
            "measure",
            "normalize",
            "weight",
            "embed",
            "coordinates",
            "constraints",
        ])?;
    let (mut scope, has_chart) = (shared.inner(), chart.is_some());
    let (coordinates, chart) = match (chart, ambient, either(coordinates, beside.coordinates)?) {
        (Some(chart), None, table) => {
            let coordinates = table.map_or(Ok(Vec::new()), |table| read_coordinates(&table, &mut scope))?;
            let chart = read_chart(&chart, &coordinates, &mut scope)?;
            (coordinates, chart)
        }
        (None, Some(ambient), None) => whole_space(&ambient, &mut scope)?,
        (Some(_), Some(ambient), _) => {
            return fault(&ambient.key_span, "give a `chart` or `ambient`, not both");
        }
        (None, Some(_), Some(table)) => {
            return fault(
                &table.key_span,
                "with `ambient` the coordinates are x1, x2, …; write bounds as constraints",
            );
        }
        (None, None, _) => {
            return fault(&table.span, "`chart` is missing; give one, or `ambient` for all of R^d");
        }
    };
    // Where the measure is to be moved, and in constraints, an entry of x stands for the chart's own.
    let written_out = with_positions(&scope, &chart, Meaning::Position);
    let in_space = with_positions(&scope, &chart, |entry| Meaning::Variable(Variable::Ambient(entry)));
    let scope = if embed.is_some() { &written_out } else { &in_space };

    let one = |item: &Item| Expr { kind: Kind::Number(RBig::ONE), span: item.span.clone() };
    let (density, uniform) = match density {
        Some(item) if item.text()?.trim() == "uniform" => (one(&item), true),
        Some(item) => (item.expression(scope)?.expr, false),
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
    let placed =
        embed.as_ref().map_or(Ok(chart.clone()), |item| embedded(item, &chart, shared, parameters))?;
    let mut component = Component {
        name: name.map_or(Ok(default_name.to_owned()), |item| read_name(&item))?,
        chart: placed.into_iter().map(|entry| entry.expr).collect(),
        density,
        measure: measure.as_ref().map_or(Ok(BaseMeasure::Volume), read_measure)?,
        normalize,
        weight: weight.map(|item| item.expression(shared)).transpose()?.map(|parsed| parsed.expr),
        coordinates,
        faces: Vec::new(),
        equalities: Vec::new(),
        has_chart,
        embed: embed.map(|item| item.text()).transpose()?.map(|text| text.trim().to_owned()),
    };
    component.faces = component.bounds_as_faces();
    if let Some(table) = either(constraints, beside.constraints)? {
        read_constraints(&table, &written_out, &mut component)?;
    }
    match measure {
        Some(item) if component.measure == BaseMeasure::Coordinates && !component.equalities.is_empty() => {
            fault(&item.span, "with an equality, the density is per unit of the support's own volume")
        }
        _ => Ok(component),
    }
}

/// The coordinates and the chart of R^d itself.
fn whole_space(ambient: &Item, scope: &mut Scope) -> Reading<(Vec<Coordinate>, Vec<Parsed>)> {
    let (mut coordinates, mut chart) = (Vec::new(), Vec::new());
    for i in 0..read_size(ambient, scope)? {
        let name = format!("x{}", i + 1);
        scope.declare(&name, NOT_YET_PLACED).or_else(|message| fault(&ambient.span, message))?;
        coordinates.push(Coordinate {
            name,
            span: ambient.span.clone(),
            lower: None,
            upper: None,
            stands_for: 1,
        });
        chart.push(Parsed::variable(Variable::Coordinate(i), &ambient.span)?);
    }
    Ok((coordinates, chart))
}

const NOT_YET_PLACED: Meaning =
    Meaning::Barred("is an ambient coordinate, which only the density and the constraints may use");

/// `scope`, in which `x1`..`xd` and `x[i]` have the given `meaning`, unless the spec has taken the name.
fn with_positions<'a>(scope: &'a Scope, chart: &'a [Parsed], meaning: fn(usize) -> Meaning) -> Scope<'a> {
    let mut inner = scope.inner();
    inner.chart = chart;
    for entry in 0..chart.len() {
        let name = format!("x{}", entry + 1);
        if let Some(Meaning::Barred(_)) = scope.find(&name) {
            inner.bind(&name, meaning(entry));
        }
    }
    if scope.find("x").is_none() {
        inner.bind("x", Meaning::Array(ArrayName { first: None, rows: chart.len(), columns: None }));
    }
    inner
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
        Ok(Coordinate { name: item.key.to_owned(), span: item.key_span.clone(), lower, upper, stands_for: 1 })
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

/// Reads the chart, and reserves `x1`..`xd` in `scope`.
fn read_chart(list: &Item, coordinates: &[Coordinate], scope: &mut Scope) -> Reading<Vec<Parsed>> {
    let items = list.list("a list of expressions, such as [\"cos(t)\", \"sin(t)\"]", MAX_AMBIENT)?;
    let (ambient, least) = (items.len(), coordinates.len().max(1));
    if ambient < least {
        return fault(&list.span, format!("the chart needs at least {least} entries, but has {ambient}"));
    }
    let names: Vec<String> = (1..=ambient).map(|i| format!("x{i}")).collect();
    for name in &names {
        if scope.find(name).is_none() {
            scope.bind(name, NOT_YET_PLACED);
        }
    }
    let chart = items.iter().map(|item| item.expression(scope)).collect::<Reading<Vec<_>>>()?;
    for (i, name) in names.iter().enumerate() {
        // A coordinate may share the name only where both mean the same.
        if let Some(Meaning::Variable(own @ Variable::Coordinate(j))) = scope.find(name)
            && chart[i].expr.kind != Kind::Variable(own)
        {
            let message = format!("`{name}` is the name of entry {} of the chart; choose another", i + 1);
            return fault(&coordinates[j].span, message);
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
