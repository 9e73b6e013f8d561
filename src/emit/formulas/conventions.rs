//! What every document says first: what is expanded, under which assumptions, and to which order.

use crate::formula::Field;

pub const SETTING: &str = "Let $p_{σ}$ be the density after Gaussian noise of width $σ$ is added. Take $x$ \
    on a stratum, an offset $w$ normal to the stratum, and $y = x + σw$. As $σ → 0$,";

const ASSUMPTIONS: &str = "Near $x$, the support is one smooth sheet and the density is smooth and \
    positive. The remainders are uniform for bounded $w$.";

pub fn assumptions(fields: &[Field]) -> String {
    let mut text = ASSUMPTIONS.to_string();
    if fields.contains(&Field::ScoreRate) {
        text += " Always $Ṡ_{j} = (j − 1) S_{j} − H_{j} w$.";
    }
    if fields.contains(&Field::Denoiser) || fields.contains(&Field::Covariance) {
        text += " $X$ is the point before the noise is added.";
    }
    text
}

/// The two sides of a field's expansion.
pub fn expansion(field: Field, order: usize) -> [String; 2] {
    let letter = field.letter();
    let (left, before, after) = match field {
        Field::Density => ("p_{σ}(y)", "σ^{−k} (2π)^{−d/2} (", ")"),
        Field::LogDensity => ("log p_{σ}(y)", "−k log σ − d log(2π)/2 + ", ""),
        Field::Score => ("∇ log p_{σ}(y)", "σ^{−1} (", ")"),
        Field::Hessian => ("∇² log p_{σ}(y)", "σ^{−2} (", ")"),
        Field::ScoreRate => ("∂_{σ}∇ log p_{σ}(y)", "σ^{−2} (", ")"),
        Field::Denoiser => ("𝔼[X | y]", "x + σ (", ")"),
        Field::Covariance => ("Cov[X | y]", "σ² (", ")"),
    };
    let power = |n: usize| if n == 1 { "σ".to_string() } else { format!("σ^{{{n}}}") };
    let term =
        |n: usize| if n == 0 { format!("{letter}_{{0}}") } else { format!("{} {letter}_{{{n}}}", power(n)) };
    let terms =
        if order < 2 { (0..=order).map(term).collect() } else { vec![term(0), "⋯".into(), term(order)] };
    [left.into(), format!("{before}{} + O({}){after}", terms.join(" + "), power(order + 1))]
}
