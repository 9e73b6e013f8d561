//! Names, brackets and escaping in every format of the formulas.

use conejet::algebra::term::{Symbol, Syntax, Term};
use conejet::emit::formulas::{Format, render};
use conejet::formula::{Document, Entry, Field, Glossary, Request, Role, Section, Topic};
use conejet::spec::Function;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

use super::formulas::assert_prints;
use super::printed::{Values, coefficient, inputs, section};
use super::support::{Scratch, conejet, parse, root, scaled_error, spec_text};

/// `expand` at the lower end of the unit interval.
fn expand(text: &str, options: &[&str]) -> String {
    let scratch = Scratch::default();
    conejet(&[&["expand", &scratch.write("spec.toml", text), "--stratum", "u_min"], options].concat())
        .success()
}

fn interval(density: &str, parameters: &str) -> String {
    spec_text(&["u"], density, &format!("u = [0, 1]\n[parameters]\n{parameters}"))
}

#[test]
fn awkward_densities_keep_their_values() {
    let root = std::f64::consts::FRAC_PI_2.sqrt();
    for (density, value, slope) in [
        ("1/2 + u/3", 0.5, 1.0 / 3.0),
        ("2 + 16/(1+u)^2 + log(2)", 18.0 + 2.0_f64.ln(), -32.0),
        ("1 + 0.123456789012345678901234567*u", 1.0, 0.123_456_789_012_345_68),
        ("(A-1)*(B-2)", 6.0, 0.0),
        ("5 - 2^2 + (-2)^2*(u-1)^2", 5.0, -8.0),
        ("((1+u)^2 - u^2 - 1)/2 + sin(u)^2 + cos(u)^2", 1.0, 1.0),
    ] {
        let spec = parse(&interval(density, "A = 3\nB = 5"));
        let section = section(&spec, "u_min", &Request::new(1));
        let inputs = inputs(&spec, &[], &[0.0]);
        let mut values = Values::new(&section, &inputs).unwrap();
        let got = [0, 1].map(|n| coefficient(&mut values, Field::Density, n)[0]);
        assert!(scaled_error(&got, &[value * root, slope]) < 1e-14, "{density}");
    }
}

#[test]
fn mathematica_says_what_it_renames() {
    let output = expand(&interval("r_1 + r1*u", "r_1 = 2\nr1 = 3"), &["--format", "mathematica"]);
    assert!(output.contains(r#"(* The spec's "r_1" is r1$ below. *)"#), "{output}");
    assert!(output.contains(r#""Renamed" -> {"r_1" -> r1$}"#), "{output}");
}

#[test]
fn hidden_identities_leave_no_trace() {
    let print = |density, order| expand(&interval(density, ""), &["--order", order]);
    let hidden = "((1+u)^2 - u^2 - 1)/2 + sin(u)^2 + cos(u)^2";
    assert_eq!(print(hidden, "4"), print("1 + u", "4"));
    let squeezed = |order| print(hidden, order).split_once("==").unwrap().1.replace(' ', "");
    let longer = squeezed("4");
    assert!(squeezed("2").lines().filter(|line| line.contains('=')).all(|line| longer.contains(line)));
}

#[test]
fn deep_nesting_falls_back_on_stepwise_definitions() {
    let nested = (0..40).fold("u".to_string(), |inner, _| format!("tanh({inner})"));
    let text = expand(&spec_text(&["u", &nested], "1", "u = [0.5, 1]"), &["--order", "3"]);
    assert!(text.contains("∂_u") && text.len() < 20_000, "{text}");
}

#[test]
fn brackets_survive_in_every_format() {
    let spec = interval("(A-1)*(B-2)", "A = 3\nB = 5");
    for (format, product) in
        [("text", " "), ("latex", " "), ("json", "*"), ("sympy", "*"), ("mathematica", "*")]
    {
        let output = expand(&spec, &["--format", format]);
        assert!(output.contains(&format!("(A - 1){product}(B - 2)")), "{output}");
    }
}

#[test]
fn a_users_symbol_wins() {
    let names = ["type", "self", "R", "r", "sigma", "a", "lambda", "kappa"];
    let parameters = names.map(|name| format!("{name} = 1")).join("\n");
    let spec = spec_text(
        &["cos(u)", "kappa*sin(u)"],
        &names.join(" + "),
        &format!("u = [0, 1]\n[parameters]\n{parameters}"),
    );
    let text = expand(&spec, &[]);
    for part in ["p_ε(y)", "S_0 = μ n", "φ(z)/Φ(z)", "type + self + R + r + σ + a + λ + κ"] {
        assert!(text.contains(part), "no `{part}` in {text}");
    }
    let latex = expand(&spec, &["--format", "latex"]);
    assert!(latex.contains(r"\providecommand{\cjOffsetB}{z}") && !latex.contains(r"{\lambda}"), "{latex}");
    let python = expand(&spec, &["--format", "sympy"]);
    assert!(
        python.contains("lambda_ = scope.input(\"lambda\")") && python.contains("a = scope.input(\"a\")")
    );
}

#[test]
fn names_in_latex() {
    let names = ["r_in_2", "_a", "b_", "mu2", "Alpha", "θ"];
    let parameters = names.map(|name| format!("\"{name}\" = 1")).join("\n");
    let spec = interval(&names.join(" + "), &parameters)
        .replace("[support]", "[support]\nname = '50% of #1 & $x_y \\ \"*)'");
    let latex = expand(&spec, &["--standalone"]);
    assert!(
        latex
            .contains(r"r_{\mathrm{in},2} + \mathit{\_a} + \mathit{b\_} + \mu_{2} + \mathit{Alpha} + \theta"),
        "{latex}"
    );
    assert!(latex.contains(r"50\% of \#1 \& \$x\_y \textbackslash{}"), "{latex}");
    for format in ["sympy", "mathematica"] {
        assert!(expand(&spec, &["--format", format]).contains(r#"= "50% of #1 & $x_y \\ \"*)""#));
    }
}

#[test]
fn conditions_and_exceptions_are_stated() {
    assert_prints("expand examples/circle.toml --set R=-1.5", &["assume that -R > 0."]);
    assert_prints("expand examples/disk.toml", &["no expansion on r_min:"]);
    let scratch = Scratch::default();
    let path = scratch.write("ramp.toml", interval("u", ""));
    conejet(&["expand", &path, "--stratum", "u_min"]).refused("density");
    conejet(&["universal", "--dim", "3", "--ambient", "2"]).refused("--dim ≤ --ambient");
    conejet(&["universal", "--dim", "12", "--faces", "1", "--order", "30"]).refused("lower --order");
}

#[test]
fn a_template_sees_the_json() {
    let scratch = Scratch::default();
    let template = "{% for c in strata[0].fields[0].coefficients %}{{ c.symbol.text }} <- {{ c.value.sympy \
        }};{% endfor %}";
    let options = ["--fields", "H", "--template", &scratch.write("mine.html", template)];
    assert_eq!(expand(&interval("1 + u", ""), &options), "H_0 <- lambda_p;H_1 <- lambda_pp;");
    let broken = scratch.write("broken.tera", "{{ nothing }}");
    conejet(&["universal", "--dim", "1", "--template", &broken]).refused("nothing");
}

#[test]
fn a_generated_crate_carries_its_formulas() {
    let scratch = Scratch::default();
    conejet(&["generate", "examples/disk.toml", "--no-check", "-o", &scratch.path("disk")]).success();
    let read = |path: &str| std::fs::read_to_string(scratch.path(path)).unwrap();
    assert_eq!(
        read("disk/formulas.tex"),
        conejet(&["expand", "examples/disk.toml", "--standalone"]).success()
    );
    assert!(read("disk/src/r_max/mod.rs").contains("L_1 = β (a + λ) - λ/(2 R)"));
}

fn random_term(rng: &mut Pcg64, symbols: &[Symbol], depth: usize) -> Term {
    if depth == 0 {
        let number = Term::fraction(rng.random_range(-9..10), rng.random_range(1..4));
        return [number, Syntax::Pi.into(), symbols[0].into(), symbols[1].into()][rng.random_range(0..4)]
            .clone();
    }
    let [x, y] = [depth - 1, rng.random_range(0..depth)].map(|depth| random_term(rng, symbols, depth));
    match rng.random_range(0..9) {
        0 => x + y,
        1 => x - y,
        2 | 3 => x * y,
        4 => x / y,
        5 => x.pow(&y),
        6 => x.pow(&Term::fraction(rng.random_range(-4..5), 2)),
        _ => x.call([Function::Sin, Function::Exp, Function::Abs][rng.random_range(0..3)]),
    }
}

/// Reads the text format by the usual conventions, for p = 0.7 and q = 1.9.
struct Reader<'a>(&'a str);

impl Reader<'_> {
    fn take(&mut self, prefix: &str) -> bool {
        self.0.strip_prefix(prefix).map(|rest| self.0 = rest).is_some()
    }

    fn sum(&mut self) -> f64 {
        let mut sum = if self.take("-") { -self.product() } else { self.product() };
        while let Some(sign) = [(" + ", 1.0), (" - ", -1.0)].into_iter().find(|sign| self.take(sign.0)) {
            sum += sign.1 * self.product();
        }
        sum
    }

    fn product(&mut self) -> f64 {
        let mut product = self.power();
        while !self.0.starts_with(" + ") && !self.0.starts_with(" - ") && (self.take(" · ") || self.take(" "))
        {
            product *= self.power();
        }
        if self.take("/") { product / self.power() } else { product }
    }

    fn power(&mut self) -> f64 {
        if self.take("√") {
            return self.atom().sqrt();
        }
        let function = [Function::Sin, Function::Exp].into_iter().find(|function| self.take(function.name()));
        let early = self.exponent();
        let base = self.atom();
        function.map_or(base, |function| function.value(base)).powf(early).powf(self.exponent())
    }

    fn exponent(&mut self) -> f64 {
        let digits =
            std::iter::from_fn(|| "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().position(|digit| self.take(&digit.to_string())));
        let raised = digits.reduce(|number, digit| 10 * number + digit);
        if self.take("^") { self.atom() } else { raised.unwrap_or(1) as f64 }
    }

    fn atom(&mut self) -> f64 {
        if let Some((_, close)) = [("(", ")"), ("|", "|")].into_iter().find(|fences| self.take(fences.0)) {
            let inside = self.sum();
            assert!(self.take(close), "at {}", self.0);
            return if close == "|" { inside.abs() } else { inside };
        }
        let named =
            [("p", 0.7), ("q", 1.9), ("π", std::f64::consts::PI)].into_iter().find(|name| self.take(name.0));
        named.map(|name| name.1).unwrap_or_else(|| {
            let (digits, rest) =
                self.0.split_at(self.0.find(|c: char| !c.is_ascii_digit()).unwrap_or(self.0.len()));
            self.0 = rest;
            digits.parse().unwrap_or_else(|_| panic!("at {rest}"))
        })
    }
}

#[test]
fn printed_terms_read_back_as_their_values() {
    let (mut rng, mut glossary) = (Pcg64::seed_from_u64(4), Glossary::default());
    let inputs = ["p", "q"].map(|name| glossary.add(Entry::user(name, Role::Plain)));
    let value = |term: &Term| {
        term.value(&mut |leaf| vec![if leaf.as_symbol() == Some(inputs[0]) { 0.7 } else { 1.9 }])[0]
    };
    let terms = (0..1500).map(|_| random_term(&mut rng, &inputs, 4));
    let terms: Vec<Term> = terms
        .filter(|term| {
            !term.contains(&|node| {
                value(&node.clone().into()).abs().partial_cmp(&1e4) != Some(std::cmp::Ordering::Less)
            })
        })
        .collect();
    let add = |(n, term): (usize, &Term)| {
        glossary.add(Entry::new(format!("L_{{{n}}}"), Topic::Field, "").with(term.clone()))
    };
    let fields = vec![(Field::LogDensity, terms.iter().enumerate().map(add).collect())];
    let (name, summary, conditions, extras) = Default::default();
    let sections =
        vec![Section { name, summary, ambient: 1, order: 0, glossary, conditions, extras, fields }];
    let document = Document {
        title: String::new(),
        user_names: vec!["p".into(), "q".into()],
        order: 0,
        notes: Vec::new(),
        sections,
        ..Document::default()
    };
    let json: serde_json::Value =
        serde_json::from_str(&render(&document, Format::Json, false).unwrap()).unwrap();
    assert!(terms.len() > 800);
    for (n, term) in terms.iter().enumerate() {
        let text = json["strata"][0]["fields"][0]["coefficients"][n]["value"]["text"].as_str().unwrap();
        let mut reader = Reader(text);
        assert!(scaled_error(&[reader.sum()], &[value(term)]) < 1e-8 && reader.0.is_empty(), "{text}");
    }
}

const THEOREMS: [(&str, &str); 7] = [
    ("A plane curve", "--dim 1 --ambient 2 --order 4"),
    ("A curve in any dimension", "--dim 1 --ambient 3 --order 4"),
    ("The boundary of a uniform planar domain", "--dim 2 --faces 1 --uniform --order 4"),
    ("The boundary of a planar domain", "--dim 2 --faces 1 --order 4"),
    ("A surface", "--dim 2 --ambient 3 --order 2"),
    ("The boundary of a solid", "--dim 3 --faces 1 --order 2"),
    ("A curved planar corner", "--dim 2 --faces 2 --order 2"),
];

/// Run with `CONEJET_UPDATE=1` to write the page anew.
#[test]
fn the_page_of_universal_results_is_fresh() {
    let print = |options: &str| {
        conejet(&[&["universal"], &options.split(' ').collect::<Vec<_>>()[..]].concat()).success()
    };
    let conventions = print("--dim 1 --order 2");
    let conventions = conventions.split_once("\n\n").unwrap().1.split_once("\n\n==").unwrap().0;
    let mut page = format!(
        "# Universal results\n\nThis page is the output of `conejet universal`; \
            [formulas](formulas.md) explains the notation. Add `--format latex` to a command for a \
            paper.\n\n```text\n{conventions}\n```\n"
    );
    for (title, options) in THEOREMS {
        let body = print(options).split_once("==\n\n").unwrap().1.to_string();
        page += &format!(
            "\n## {title}\n\n```console\n$ conejet universal {options}\n```\n\n```text\n{body}```\n"
        );
    }
    let path = root().join("docs/universal.md");
    if std::env::var_os("CONEJET_UPDATE").is_some() {
        std::fs::write(&path, &page).unwrap();
    }
    assert!(
        std::fs::read_to_string(path).unwrap() == page,
        "docs/universal.md is stale: run this test with CONEJET_UPDATE=1"
    );
}
