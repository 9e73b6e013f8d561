//! A spec file, read into a [`Spec`].

use std::path::Path;

use super::component::{Beside, read_component};
use super::diagnostic::{Reading, fault};
use super::document::{self, Item};
use super::limits::{MAX_BYTES, MAX_ENTRIES, MAX_NAME};
use super::parameters::{read_parameters, size_names};
use super::scope::{Meaning, Scope};
use super::{Component, Parameter, Spec, UserFunction, Variable};
use crate::{ErrorKind, Result};

impl Spec {
    /// The spec in `source`, with its expressions as they are written.
    #[doc(hidden)]
    pub fn as_written(source: &str, origin: &str) -> Result<Self> {
        if source.len() > MAX_BYTES {
            return Err(
                ErrorKind::Limit.error(format!("{origin} is over the limit of {} MiB", MAX_BYTES >> 20))
            );
        }
        let source = source.trim_start_matches('\u{feff}');
        read_spec(source, origin).map_err(|fault| fault.render(source, origin))
    }
}

fn read_spec(source: &str, origin: &str) -> Reading<Spec> {
    let root = document::parse(source)?;
    let [support, coordinates, constraints, parameters, functions, component, name] =
        Item::root(source, &root).fields([
            "support",
            "coordinates",
            "constraints",
            "parameters",
            "functions",
            "component",
            "name",
        ])?;
    let (mut scope, mixture) = (Scope::default(), component.is_some());
    let tables = match (support, component) {
        (Some(support), None) => vec![support],
        (None, Some(list)) => match list.list("a list of tables, each headed [[component]]", MAX_ENTRIES)? {
            tables if tables.is_empty() => return fault(&list.span, "a mixture needs a component"),
            tables => tables,
        },
        (Some(support), Some(_)) => {
            return fault(&support.key_span, "a spec has [support] or [[component]], not both");
        }
        (None, None) => return fault(&(0..0), "a spec needs [support] or [[component]]"),
    };
    let parameter_items = parameters.map_or(Ok(Vec::new()), |table| table.entries(MAX_ENTRIES))?;
    let (parameters, declared) = read_parameters(&parameter_items, &size_names(&tables), &mut scope)?;
    let function_items = functions.map_or(Ok(Vec::new()), |table| table.entries(MAX_ENTRIES))?;
    let functions = (function_items.iter().enumerate())
        .map(|(position, item)| read_function(item, position, &mut scope))
        .collect::<Reading<_>>()?;

    let stem = Path::new(origin).file_stem().unwrap_or_default().to_string_lossy();
    let name = name.map_or(Ok(stem.into_owned()), |item| read_name(&item))?;
    let components = match coordinates.as_ref().or(constraints.as_ref()) {
        Some(table) if mixture => {
            return fault(
                &table.key_span,
                format!("each component has its own: write [component.{}]", table.key),
            );
        }
        None if mixture => read_mixture(&tables, &scope, &parameters)?,
        _ => {
            vec![read_component(&tables[0], Beside { coordinates, constraints }, &name, &scope, &parameters)?]
        }
    };
    refuse_ambient_names(&parameter_items, components[0].chart.len())?;
    let name = if mixture { name } else { components[0].name.clone() };
    Ok(Spec {
        name,
        origin: origin.into(),
        source: source.into(),
        parameters,
        declared,
        functions,
        components,
        mixture,
    })
}

pub(super) fn read_name(item: &Item) -> Reading<String> {
    let name = item.string()?;
    if name.trim().is_empty() || name.chars().count() > MAX_NAME || name.contains(char::is_control) {
        return fault(&item.span, format!("a name is one line of 1 to {MAX_NAME} characters"));
    }
    Ok(name.to_owned())
}

fn refuse_ambient_names(parameters: &[Item], ambient: usize) -> Reading<()> {
    let names: Vec<String> = (1..=ambient).map(|i| format!("x{i}")).collect();
    match parameters.iter().find(|item| names.iter().any(|name| name == item.key)) {
        Some(item) => {
            fault(&item.key_span, format!("`{}` is an ambient coordinate; choose another", item.key))
        }
        None => Ok(()),
    }
}

fn read_function(item: &Item, position: usize, scope: &mut Scope) -> Reading<UserFunction> {
    let Some((name, list)) = item.key.trim().strip_suffix(')').and_then(|key| key.split_once('(')) else {
        return fault(&item.key_span, "write a function with its arguments, in quotes: \"f(z)\" = \"1 + z\"");
    };
    let (name, arguments) = (name.trim(), list.split(',').map(|name| name.trim().to_owned()));
    let arguments: Vec<String> = arguments.collect();
    let mut inner = scope.inner();
    for (i, argument) in arguments.iter().enumerate() {
        let meaning = Meaning::Variable(Variable::Argument(i));
        inner.declare(argument, meaning).or_else(|message| fault(&item.key_span, message))?;
    }
    let body = item.expression(&inner)?;
    let meaning = Meaning::Defined { position, arity: arguments.len(), cost: body.cost };
    scope.declare(name, meaning).or_else(|message| fault(&item.key_span, message))?;
    Ok(UserFunction { name: name.to_owned(), arguments, body: body.expr })
}

fn read_mixture(tables: &[Item], scope: &Scope, parameters: &[Parameter]) -> Reading<Vec<Component>> {
    let mut components: Vec<Component> = Vec::new();
    for item in tables {
        let default_name = format!("component{}", components.len() + 1);
        let component = read_component(item, Beside::default(), &default_name, scope, parameters)?;
        let first = components.first().unwrap_or(&component);
        let (name, ambient, expected) = (&component.name, component.chart.len(), first.chart.len());
        if name.contains('/') || components.iter().any(|other| other.name == *name) {
            return fault(&item.span, format!("`{name}`: each component needs its own name, without `/`"));
        }
        if ambient != expected {
            let message =
                format!("this chart has {ambient} entries, but that of `{}` has {expected}", first.name);
            return fault(&component.chart[0].span, message);
        }
        if component.weight.is_some() != first.weight.is_some() {
            return fault(&item.span, "give a `weight` to every component, or to none");
        }
        components.push(component);
    }
    Ok(components)
}
