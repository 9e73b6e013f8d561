//! Products as a sign, a numerator and a denominator, which every format prints.

use dashu_ratio::RBig;

use crate::algebra::term::Term;

pub struct Quotient {
    pub negative: bool,
    pub above: Vec<Term>,
    pub below: Vec<Term>,
}

impl Quotient {
    pub fn of(term: &Term) -> Self {
        let (scale, factors) = term.factors();
        let negative = scale < RBig::ZERO;
        let scale = if negative { -scale } else { scale };
        let mut above = vec![Term::number(scale.numerator().clone())];
        let mut below = vec![Term::number(scale.denominator().clone())];
        for factor in factors {
            match factor.as_power() {
                (base, exponent) if exponent < RBig::ZERO => below.push(base.pow(&Term::number(-exponent))),
                _ => above.push(factor.clone()),
            }
        }
        above.retain(|factor| *factor != Term::number(1));
        below.retain(|factor| *factor != Term::number(1));
        Self { negative, above, below }
    }
}
