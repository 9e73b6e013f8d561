//! A spec file, read into a [`Spec`].

use std::path::Path;

use super::component::read_component;
use super::diagnostic::{Reading, fault};
use super::document::{self, Item};
use super::limits::{MAX_BYTES, MAX_ENTRIES, MAX_NAME};
use super::parser::{constant, constant_value};
use super::scope::{Meaning, Scope};
use super::{Component, Parameter, Spec, UserFunction, Variable, suggest};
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

    /// The spec's text with a default changed, given as `R=2`.
    pub(crate) fn source_with(&self, assignment: &str) -> Result<String> {
        let refuse = |cause: String| ErrorKind::Argument.error(format!("cannot set `{assignment}`: {cause}"));
        let (name, value) = assignment.split_once('=').ok_or_else(|| refuse("write NAME=VALUE".into()))?;
        let name = name.trim();
        let root = document::parse(&self.source).map_err(|fault| refuse(fault.message))?;
        let Some(old) = root.get("parameters").and_then(|table| table.get_ref().get(name)) else {
            let names = self.parameters.iter().map(|parameter| &parameter.name);
            return Err(refuse(format!("the spec has no parameter `{name}`{}", suggest(name, names))));
        };
        // A constant holds no quote or backslash, so it cannot leave the string that it is put in.
        constant(value).map_err(|error| refuse(error.to_string()))?;
        let mut source = self.source.clone();
        source.replace_range(old.span(), &format!("\"{}\"", value.trim().replace(char::is_whitespace, " ")));
        Ok(source)
    }
}

fn read_spec(source: &str, origin: &str) -> Reading<Spec> {
    let root = document::parse(source)?;
    let [support, coordinates, parameters, functions, component, name] = Item::root(source, &root)
        .fields(["support", "coordinates", "parameters", "functions", "component", "name"])?;
    let mut scope = Scope::default();
    let parameter_items = parameters.map_or(Ok(Vec::new()), |table| table.entries(MAX_ENTRIES))?;
    let parameters = read_parameters(&parameter_items, &mut scope)?;
    let function_items = functions.map_or(Ok(Vec::new()), |table| table.entries(MAX_ENTRIES))?;
    let functions = (function_items.iter().enumerate())
        .map(|(position, item)| read_function(item, position, &mut scope))
        .collect::<Reading<_>>()?;

    let stem = Path::new(origin).file_stem().unwrap_or_default().to_string_lossy();
    let name = name.map_or(Ok(stem.into_owned()), |item| read_name(&item))?;
    let mixture = component.is_some();
    let components = match (support, component, coordinates) {
        (Some(support), None, coordinates) => vec![read_component(&support, coordinates, &name, &scope)?],
        (None, Some(list), None) => read_mixture(&list, &scope)?,
        (Some(support), Some(_), _) => {
            return fault(&support.key_span, "a spec has [support] or [[component]], not both");
        }
        (None, Some(_), Some(table)) => {
            return fault(&table.key_span, "each component has its own: write [component.coordinates]");
        }
        (None, None, _) => return fault(&(0..0), "a spec needs [support] or [[component]]"),
    };
    refuse_ambient_names(&parameter_items, components[0].chart.len())?;
    let name = if mixture { name } else { components[0].name.clone() };
    Ok(Spec {
        name,
        origin: origin.into(),
        source: source.into(),
        parameters,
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

fn read_parameters(items: &[Item], scope: &mut Scope) -> Reading<Vec<Parameter>> {
    let mut constants = Scope::default();
    for (position, item) in items.iter().enumerate() {
        let meaning = Meaning::Variable(Variable::Parameter(position));
        scope.declare(item.key, meaning).or_else(|message| fault(&item.key_span, message))?;
        constants.bind(item.key, Meaning::Barred("is a parameter, and a default must be a constant"));
    }
    let read = |item: &Item| {
        let default = item.expression(&constants)?.expr;
        Ok(Parameter { name: item.key.to_owned(), value: constant_value(&default)?, default })
    };
    items.iter().map(read).collect()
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

fn read_mixture(list: &Item, scope: &Scope) -> Reading<Vec<Component>> {
    let mut components: Vec<Component> = Vec::new();
    for item in list.list("a list of tables, each headed [[component]]", MAX_ENTRIES)? {
        let component = read_component(&item, None, &format!("component{}", components.len() + 1), scope)?;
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
    if components.is_empty() { fault(&list.span, "a mixture needs a component") } else { Ok(components) }
}
