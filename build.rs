//! Lists the files that the binary carries: the example specs, the templates and the runtime's source.

use std::path::Path;
use std::{env, fs, io};

use proc_macro2::{Group, Ident, TokenStream, TokenTree};

/// Adds an entry for each file below `folder` that ends in `ending`, named by its path without it.
fn collect(folder: &Path, prefix: &str, ending: &str, entries: &mut Vec<String>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        let name = format!("{prefix}{}", path.file_name().unwrap_or_default().display());
        if path.is_dir() {
            collect(&path, &format!("{name}/"), ending, entries)?;
        } else if let Some(name) = name.strip_suffix(ending) {
            entries.push(format!("({name:?}, {:?})", fs::read_to_string(&path)?));
        }
    }
    Ok(())
}

/// `tokens` with `false` for each test of a feature, as the crate that includes them has other features.
fn without_features(tokens: TokenStream) -> TokenStream {
    let mut kept = Vec::new();
    for token in tokens {
        kept.push(match token {
            TokenTree::Group(group) => Group::new(group.delimiter(), without_features(group.stream())).into(),
            other => other,
        });
        if let [.., TokenTree::Ident(key), TokenTree::Punct(equals), TokenTree::Literal(name)] = &kept[..]
            && key == "feature"
            && equals.as_char() == '='
        {
            let off = Ident::new("false", name.span());
            kept.truncate(kept.len() - 3);
            kept.push(off.into());
        }
    }
    kept.into_iter().collect()
}

/// The syntax tree of the module at `path`, which has no ending, with the modules that it declares inside it.
fn inlined(path: &Path) -> io::Result<syn::File> {
    let file = if path.is_dir() { path.join("mod.rs") } else { path.with_extension("rs") };
    let invalid = |error: syn::Error| io::Error::other(format!("{}: {error}", file.display()));
    let tokens = syn::parse_str(&fs::read_to_string(&file)?).map_err(invalid)?;
    let mut tree: syn::File = syn::parse2(without_features(tokens)).map_err(invalid)?;
    for item in &mut tree.items {
        if let syn::Item::Mod(module) = item
            && module.semi.take().is_some()
        {
            let inner = inlined(&path.join(module.ident.to_string()))?;
            module.attrs.extend(inner.attrs);
            module.content = Some((Default::default(), inner.items));
        }
    }
    Ok(tree)
}

/// An entry for each outermost module of the runtime, with all of its source as one text.
fn runtime_modules() -> io::Result<Vec<String>> {
    let (folder, mut entries) = (Path::new("src/runtime"), Vec::new());
    for item in syn::parse_file(&fs::read_to_string(folder.join("mod.rs"))?).map_err(io::Error::other)?.items
    {
        if let syn::Item::Mod(module) = item {
            let name = module.ident.to_string();
            entries.push(format!("({name:?}, {:?})", prettyplease::unparse(&inlined(&folder.join(&name))?)));
        }
    }
    Ok(entries)
}

fn main() -> io::Result<()> {
    let out = env::var_os("OUT_DIR").expect("cargo sets OUT_DIR");
    let lists = [
        ("examples", ".toml", "examples.rs"),
        ("templates", ".tera", "templates.rs"),
        ("src/runtime", ".rs", "runtime.rs"),
    ];
    for (folder, ending, list) in lists {
        println!("cargo::rerun-if-changed={folder}");
        let mut entries = Vec::new();
        collect(Path::new(folder), "", ending, &mut entries)?;
        entries.sort();
        fs::write(Path::new(&out).join(list), format!("&[{}]", entries.join(",")))?;
    }
    fs::write(Path::new(&out).join("runtime_modules.rs"), format!("&[{}]", runtime_modules()?.join(",")))
}
