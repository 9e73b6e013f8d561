//! The modules of a crate, which are written either as files or within each other as one text.

use serde_json::{Value, json};

use super::kernel::Kernel;
use crate::Result;
use crate::emit::template::render;

/// The runtime's files, by their paths inside `src/runtime` without `.rs`.
const RUNTIME_FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/runtime.rs"));
/// The runtime's outermost modules by name, each as one text that uses no threads.
const RUNTIME_MODULES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/runtime_modules.rs"));

pub struct Module {
    name: String,
    /// Its file, inside `src`.
    path: String,
    template: &'static str,
    context: Value,
    children: Vec<Module>,
}

impl Module {
    /// `template` is a path inside `templates/crate/src`.
    pub fn new(name: &str, path: &str, template: &'static str, context: Value) -> Self {
        Self { name: name.into(), path: path.into(), template, context, children: Vec::new() }
    }

    /// A module of kernels, in the folder `parent`.
    pub fn of_kernels(parent: &str, name: &str, kernels: &[Kernel]) -> Self {
        let has_corner = kernels.iter().any(|kernel| kernel.has_corner);
        let context = json!({ "kernels": kernels, "has_corner": has_corner });
        Self::new(name, &format!("{parent}/{name}.rs"), "kernels.rs", context)
    }

    pub fn with(mut self, children: impl IntoIterator<Item = Self>) -> Self {
        self.children.extend(children);
        self
    }

    /// The files of a crate that has this root, with those of the runtime.
    pub fn files(&self) -> Result<Vec<(String, String)>> {
        let (mut files, mut pending) = (Vec::new(), vec![self]);
        while let Some(module) = pending.pop() {
            files.push((format!("src/{}", module.path), module.source(false)?));
            pending.extend(module.children.iter().rev());
        }
        // The root declares the runtime's modules itself, as it knows which of them need a feature.
        for (path, text) in RUNTIME_FILES.iter().filter(|(path, _)| *path != "mod") {
            files.push((format!("src/runtime/{path}.rs"), (*text).to_owned()));
        }
        Ok(files)
    }

    /// The source of this module. If `is_single`, it has all others inside it, with `evaluate` and without threads.
    pub fn source(&self, is_single: bool) -> Result<String> {
        // What follows `mod NAME` in a declaration.
        let body = |source: &str| if is_single { format!(" {{\n{source}}}") } else { ";".into() };
        let mut context = self.context.clone();
        context["single_file"] = is_single.into();
        context["evaluate_cfg"] = if is_single { "true" } else { "feature = \"evaluate\"" }.into();
        for child in &self.children {
            let source = if is_single { child.source(true)? } else { String::new() };
            context["body"][&child.name] = body(&source).into();
        }
        if self.template == "lib.rs" {
            let declared = |(name, source): &(&str, &str)| json!({ "name": name, "body": body(source) });
            context["runtime"] = RUNTIME_MODULES.iter().map(declared).collect();
        }
        render(&format!("crate/src/{}", self.template), &context)
    }
}
