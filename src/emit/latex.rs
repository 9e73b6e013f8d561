//! Text and signs in LaTeX, with amsmath alone.

/// Greek letters and their commands. Capitals that look like Latin ones have none.
const GREEK: [(char, &str); 39] = [
    ('α', "alpha"),
    ('β', "beta"),
    ('γ', "gamma"),
    ('δ', "delta"),
    ('ε', "varepsilon"),
    ('ϵ', "epsilon"),
    ('ζ', "zeta"),
    ('η', "eta"),
    ('θ', "theta"),
    ('ϑ', "vartheta"),
    ('ι', "iota"),
    ('κ', "kappa"),
    ('λ', "lambda"),
    ('μ', "mu"),
    ('ν', "nu"),
    ('ξ', "xi"),
    ('π', "pi"),
    ('ϖ', "varpi"),
    ('ρ', "rho"),
    ('ϱ', "varrho"),
    ('σ', "sigma"),
    ('ς', "varsigma"),
    ('τ', "tau"),
    ('υ', "upsilon"),
    ('φ', "varphi"),
    ('ϕ', "phi"),
    ('χ', "chi"),
    ('ψ', "psi"),
    ('ω', "omega"),
    ('Γ', "Gamma"),
    ('Δ', "Delta"),
    ('Θ', "Theta"),
    ('Λ', "Lambda"),
    ('Ξ', "Xi"),
    ('Π', "Pi"),
    ('Σ', "Sigma"),
    ('Φ', "Phi"),
    ('Ψ', "Psi"),
    ('Ω', "Omega"),
];

const SIGNS: [(char, &str); 23] = [
    ('ℓ', r"\ell"),
    ('∇', r"\nabla"),
    ('∂', r"\partial"),
    ('⟨', r"\langle"),
    ('⟩', r"\rangle"),
    ('‖', r"\|"),
    ('−', "-"),
    ('²', "^{2}"),
    ('³', "^{3}"),
    ('ᵀ', r"^{\top}"),
    ('≥', r"\ge"),
    ('≤', r"\le"),
    ('≠', r"\ne"),
    ('≈', r"\approx"),
    ('→', r"\to"),
    ('∞', r"\infty"),
    ('×', r"\times"),
    ('·', r"\cdot"),
    ('⋯', r"\dots"),
    ('°', r"^{\circ}"),
    ('∑', r"\sum"),
    ('∏', r"\prod"),
    ('𝔼', r"\operatorname{E}"),
];

/// The name of a Greek letter's command.
pub fn greek_name(letter: char) -> Option<&'static str> {
    GREEK.iter().find(|known| known.0 == letter).map(|known| known.1)
}

pub fn greek_letter(name: &str) -> Option<char> {
    GREEK.iter().find(|known| known.1 == name).map(|known| known.0)
}

/// A letter or a sign in math mode, if it needs a command or has a look-alike in ASCII.
pub fn math_sign(sign: char) -> Option<String> {
    let latin = "ΑΒΕΖΗΙΚΜΝΟΡΤΥΧο".chars().zip("ABEZHIKMNOPTYXo".chars()).find(|pair| pair.0 == sign);
    let other = SIGNS.iter().find(|known| known.0 == sign).map(|known| known.1.into());
    greek_name(sign).map(|name| format!("\\{name}")).or(other).or(latin.map(|pair| pair.1.into()))
}

/// Any text, made safe for a paragraph, a heading or a table. A character that LaTeX's basic fonts
/// lack is written as its code point.
pub fn escape(text: &str) -> String {
    let one = |character: char| match character {
        '#' | '$' | '%' | '&' | '_' | '{' | '}' => format!("\\{character}"),
        '\\' => r"\textbackslash{}".into(),
        '~' => r"\textasciitilde{}".into(),
        '^' => r"\textasciicircum{}".into(),
        '<' | '>' | '|' => format!("${character}$"),
        '"' => r#"\texttt{"}"#.into(),
        '`' => r"\textasciigrave{}".into(),
        // Braces keep these from being read as part of a preceding command.
        '[' | ']' | '*' => format!("{{{character}}}"),
        _ if character.is_whitespace() => " ".into(),
        _ if character.is_ascii_graphic() => character.into(),
        'À'..='ÿ' if !"ÐÞðþ×÷".contains(character) => character.into(),
        _ => math_sign(character)
            .map_or_else(|| format!("{{[}}U+{:04X}]", u32::from(character)), |sign| format!("${{}}{sign}$")),
    };
    text.chars().map(one).collect()
}
