//! The standalone Rust crate of a spec. The printers write the arithmetic, and templates frame it.

mod expression;
mod fields;
mod kernel;
mod names;
mod patch;
mod python;
mod recipe;
mod single_file;
mod stratum;

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;
use serde_json::{Value, json};

use self::kernel::Kernel;
use self::names::{Names, markdown};
pub use self::recipe::Recipe;
use self::stratum::StratumModule;
use super::formulas;
use super::template::render;
use crate::formula::{self, Length, Request};
use crate::geometry::{Strata, Stratum};
use crate::program::Tape;
use crate::program::field::{has_moving_bounds, is_intrinsic, is_product};
use crate::spec::{Measure, Spec};
use crate::{ErrorKind, Remedy, Result};

/// The most operations in one crate. The compiler already takes minutes over a fifth of this.
pub const MAX_OPERATIONS: usize = 1_000_000;

/// The runtime's files, by their paths inside `src/runtime` without `.rs`.
const RUNTIME: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/runtime.rs"));

/// The files that have a template of the same name.
const FRAMING: [&str; 8] = [
    "Cargo.toml",
    "README.md",
    "src/evaluate/mod.rs",
    "src/lib.rs",
    "src/model.rs",
    "src/support/fields.rs",
    "src/support/mod.rs",
    "tests/identities.rs",
];

/// A generated crate, in memory.
pub struct Crate {
    /// Relative paths, with their contents.
    pub files: Vec<(String, String)>,
    /// For each stratum, the operations per point of its summed series.
    pub operations: Vec<usize>,
}

/// How much is written. Each includes the one before.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Extent {
    Bare,
    Documented,
    Python,
}

impl Crate {
    /// The evaluators of the `chosen` strata, through `order`.
    pub fn new(strata: &Strata, chosen: &[Stratum], order: usize) -> Result<Self> {
        Self::assemble(strata, chosen, order, Extent::Bare)
    }

    /// The same crate with its formulas, in `formulas.tex` and in each module's documentation, and with
    /// the series that make `evaluate` fast.
    pub fn documented(strata: &Strata, chosen: &[Stratum], order: usize) -> Result<Self> {
        Self::assemble(strata, chosen, order, Extent::Documented)
    }

    /// The documented crate, which pip can install too.
    pub fn for_python(strata: &Strata, chosen: &[Stratum], order: usize) -> Result<Self> {
        Self::assemble(strata, chosen, order, Extent::Python)
    }

    fn assemble(strata: &Strata, chosen: &[Stratum], order: usize, extent: Extent) -> Result<Self> {
        let (spec, modules) = (strata.spec, modules(strata, chosen, order)?);
        let mut context = crate_context(strata, chosen, &modules, order);
        let mut files = vec![("spec.toml".to_owned(), spec.source.clone())];
        let (series, kernels) =
            if extent == Extent::Bare { Default::default() } else { fields::series(strata) };
        if !series.is_empty() {
            files.push(("src/evaluate/kernels.rs".into(), kernels_file(&kernels)?));
        }
        (context["series"], context["python"]) = (json!(series), json!(extent == Extent::Python));
        if extent == Extent::Python {
            files.extend(python::files(spec, chosen, context.clone())?);
        }
        files.extend(common_files(strata, &context)?);

        let mut texts = BTreeMap::new();
        if extent >= Extent::Documented {
            let request = Request { length: Length::Brief, ..Request::new(order) };
            let latex;
            (latex, texts) = formulas::for_crate(&formula::expand(strata, chosen, &request)?)?;
            files.push(("formulas.tex".into(), latex));
        }
        // A module's template needs only its own stratum, and would copy the others.
        context["strata"] = Value::Null;
        for (module, stratum) in modules.iter().zip(chosen) {
            context["stratum"] = json!(module);
            context["formulas"] = json!(texts.remove(&stratum.name).unwrap_or_default());
            files.push((format!("src/{}/mod.rs", module.module), render("crate/src/stratum.rs", &context)?));
            files.push((format!("src/{}/kernels.rs", module.module), kernels_file(&module.kernels)?));
        }
        Ok(Self { files, operations: modules.iter().map(|module| module.operations).collect() })
    }
}

/// Derives the strata, and stops as soon as they are too large together.
fn modules(strata: &Strata, chosen: &[Stratum], order: usize) -> Result<Vec<StratumModule>> {
    let mut names = Names::new(
        "runtime model support lib main tests evaluate python mixture log_scales instructions parameters std core",
    );
    let names: Vec<_> = chosen.iter().map(|stratum| names.claim_lower(&stratum.name)).collect();
    let total = AtomicUsize::new(0);
    let spend = |tape: &Tape| {
        let reached = total.fetch_add(tape.operations(), Ordering::Relaxed) + tape.operations();
        if reached <= MAX_OPERATIONS {
            return Ok(());
        }
        Err(ErrorKind::Limit.error(format!(
            "this crate would have at least {reached} operations, and the limit is {MAX_OPERATIONS}, for all its strata together"
        )).with(Remedy::LowerOrderOrInterpret))
    };
    let module = |(stratum, name)| StratumModule::new(strata, stratum, name, order, &spend);
    chosen.par_iter().zip(names).map(module).collect()
}

/// The files that do not belong to one stratum.
fn common_files(strata: &Strata, context: &Value) -> Result<Vec<(String, String)>> {
    let spec = strata.spec;
    let patches: Vec<_> = (0..spec.components.len()).flat_map(|i| patch::kernels(strata, i)).collect();
    let mut files = vec![
        ("src/support/kernels.rs".into(), kernels_file(&patches)?),
        ("src/support/charts.rs".into(), kernels_file(&fields::support_kernels(spec)?)?),
    ];
    for path in FRAMING {
        files.push((path.into(), render(&format!("crate/{path}"), context)?));
    }
    // Without `evaluate`, only a mass that has to be found needs the quadrature.
    let gate = if is_normalized(spec) { "" } else { "#[cfg(feature = \"evaluate\")]\n" };
    let embedded = |text| without_tests(text).replace("pub mod field;", &format!("{gate}pub mod field;"));
    files.extend(RUNTIME.iter().map(|(path, text)| (format!("src/runtime/{path}.rs"), embedded(text))));
    Ok(files)
}

fn is_normalized(spec: &Spec) -> bool {
    spec.components.iter().any(|component| component.normalize)
}

fn crate_context(strata: &Strata, chosen: &[Stratum], modules: &[StratumModule], order: usize) -> Value {
    let (spec, mut fields) = (strata.spec, Names::new(""));
    let parameters: Vec<_> = (spec.parameters.iter())
        .map(|p| json!({ "field": fields.claim(&p.name), "name": markdown(&p.name), "default": format!("{:?}", p.value) }))
        .collect();
    let components: Vec<_> = (spec.components.iter().enumerate())
        .map(|(i, part)| {
            json!({
                "dimension": part.coordinates.len(),
                "faces": patch::faces(strata.topology(i)),
                "premises": patch::premises(strata, i),
                "margins_cost": crate::program::patch::margins(spec, part).operations(),
                "per_volume": part.measure == Measure::Volume,
                "moving": part.coordinates.iter().map(has_moving_bounds).collect::<Vec<_>>(),
                "intrinsic": is_intrinsic(part),
                "product": is_product(spec, part),
                "normalize": part.normalize,
            })
        })
        .collect();
    let quoted = |text: &str| toml::Value::from(text).to_string();
    let d = spec.ambient();
    json!({
        "version": env!("CARGO_PKG_VERSION"),
        "format": recipe::FORMAT,
        "package": Names::new(&format!("std core alloc test proc_macro rayon fearless_simd driver build deps examples incremental {}", python::RESERVED)).claim_lower(&spec.name),
        "title": markdown(&spec.name),
        "description": quoted(&format!("Small-noise expansions of the measure {}", spec.name)),
        "order": order,
        "d": d,
        "triangle": d * (d + 1) / 2,
        "parameters": parameters,
        "components": components,
        "normalized": is_normalized(spec),
        "weighted": spec.components.iter().any(|component| component.weight.is_some()),
        "strata": modules,
        "stratum_names": chosen.iter().map(|stratum| quoted(&stratum.name)).collect::<Vec<_>>(),
    })
}

fn kernels_file(kernels: &[Kernel]) -> Result<String> {
    let has_corner = kernels.iter().any(|kernel| kernel.has_corner);
    render("crate/src/kernels.rs", &json!({ "kernels": kernels, "has_corner": has_corner }))
}

/// The runtime's tests need conejet's own development dependencies.
fn without_tests(source: &str) -> String {
    source.split("\n#[cfg(test)]").next().unwrap_or(source).to_owned()
}
