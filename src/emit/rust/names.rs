//! Users' names as Rust identifiers, and users' text as Markdown.

use std::collections::BTreeSet;

use itertools::Itertools;

const KEYWORDS: &str = "_ abstract as async await become box break const continue crate do dyn else enum extern false \
    final fn for gen if impl in let loop macro match mod move mut override priv pub ref return self Self static struct \
    super trait true try type typeof unsafe unsized use virtual where while yield";

/// The names of α to ω, with the final sigma in its place.
const GREEK: &str = "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho \
    varsigma sigma tau upsilon phi chi psi omega";

/// One scope of identifiers, all distinct, and none a keyword.
pub struct Names(BTreeSet<String>);

impl Names {
    /// A scope in which the `reserved` words are taken.
    pub fn new(reserved: &str) -> Self {
        Self(KEYWORDS.split_whitespace().chain(reserved.split_whitespace()).map(String::from).collect())
    }

    /// An identifier as close to `name` as is free, with its case kept.
    pub fn claim(&mut self, name: &str) -> String {
        let mut identifier = ascii(name);
        while !self.0.insert(identifier.clone()) {
            identifier.push('_');
        }
        identifier
    }

    /// Likewise, in snake case.
    pub fn claim_lower(&mut self, name: &str) -> String {
        self.claim(&ascii(name).to_lowercase().split('_').filter(|word| !word.is_empty()).join("_"))
    }
}

/// Rust warns about Greek letters that look Latin, and refuses them in the names of files.
fn ascii(name: &str) -> String {
    let greek = |letter: char, alpha: char| {
        GREEK.split_whitespace().nth((letter as usize).checked_sub(alpha as usize)?)
    };
    let spell = |letter: char| match (greek(letter, 'α'), greek(letter, 'Α')) {
        (Some(word), _) => word.to_owned(),
        (_, Some(word)) => word[..1].to_uppercase() + &word[1..],
        _ if letter.is_ascii_alphanumeric() => letter.to_string(),
        _ if letter.is_alphanumeric() => format!("u{:04x}", u32::from(letter)),
        _ => "_".to_owned(),
    };
    let spelt: String = name.chars().map(spell).collect();
    if spelt.trim_start_matches('_').starts_with(|first: char| first.is_ascii_alphabetic()) {
        spelt
    } else {
        format!("n{spelt}")
    }
}

/// `text` on one line, with nothing that Markdown or the compiler would act on.
pub fn markdown(text: &str) -> String {
    let escape = |letter: char| match letter {
        _ if r"\`*_[]<>#&$|~:".contains(letter) => format!("\\{letter}"),
        '"' | '\'' => letter.to_string(),
        // Line breaks, and characters that are invisible or change the direction of text.
        _ if letter.escape_debug().len() > 1 => " ".to_owned(),
        _ => letter.to_string(),
    };
    text.chars().map(escape).collect::<String>().trim().to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn identifiers_stay_valid_and_distinct() {
        let mut names = Names::new("model");
        let fields = ["type", "self", "R", "r", "θ", "theta", "Ω"].map(|name| names.claim(name));
        assert_eq!(fields, ["type_", "self_", "R", "r", "theta", "theta_", "Omega"]);
        let modules = ["50% of #1 & $x_y", "R_min", "r_min", "model", "a/u_min,v_max"]
            .map(|name| names.claim_lower(name));
        assert_eq!(modules, ["n50_of_1_x_y", "r_min", "r_min_", "model_", "a_u_min_v_max"]);
    }

    #[test]
    fn text_cannot_open_a_code_block() {
        assert_eq!(markdown("a\n```\u{202e}[b]"), r"a \`\`\` \[b\]");
    }
}
