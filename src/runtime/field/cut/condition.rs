//! What a point of a set has to meet, and what that asks of the other coordinates once one is eliminated.

use std::sync::Arc;

use super::function::{Function, Sides, Slacks, variables};
use super::piece::{End, Level};
use super::root::Root;
use super::runtime::field::constraints::{MAX_CUT, Outline};
use super::runtime::field::domain::{Span, middle};
use super::survey::Survey;
use super::whole::is_constant;

/// That `sign` times a function is positive, or zero.
#[derive(Clone)]
pub struct Condition {
    pub function: Arc<Function>,
    sign: f64,
    pub kind: Kind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Equality,
    Inequality,
    /// An inequality that puts two ends of a range in order. Where they agree to rounding, either order
    /// will do, and one of the two cases takes the points.
    Order {
        takes_ties: bool,
    },
}

/// What a survey shows of a condition on a box, up to a set of no measure.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    Holds,
    Fails,
    Open,
}

/// One way in which a coordinate is bounded, and where that is so.
pub struct Case {
    pub level: Level,
    pub conditions: Vec<Condition>,
}

impl Condition {
    /// The conditions of the support. The box has its own sides.
    pub fn of_support(outline: Outline) -> Vec<Self> {
        let condition = |constraint| {
            let kind = if outline.held().contains(&constraint) { Kind::Equality } else { Kind::Inequality };
            Self { function: Arc::new(Function::Slack(constraint)), sign: 1.0, kind }
        };
        (outline.sides..outline.held().end).map(condition).collect()
    }

    /// The opposite inequality.
    pub fn reversed(&self) -> Self {
        let kind = match self.kind {
            Kind::Order { takes_ties } => Kind::Order { takes_ties: !takes_ties },
            kind => kind,
        };
        Self { function: self.function.clone(), sign: -self.sign, kind }
    }

    pub fn verdict(&self, survey: &Survey) -> Verdict {
        match self.kind {
            Kind::Order { takes_ties: true } if survey.is_noise() => Verdict::Holds,
            Kind::Order { takes_ties: false } if survey.is_noise() => Verdict::Fails,
            _ => self.verdict_for(survey.range()),
        }
    }

    /// The verdict where the function has this range.
    pub fn verdict_for(&self, [lower, upper]: Span) -> Verdict {
        let [least, most] = if self.sign > 0.0 { [lower, upper] } else { [-upper, -lower] };
        match self.kind {
            Kind::Equality if least > 0.0 || most < 0.0 => Verdict::Fails,
            Kind::Equality => Verdict::Open,
            // A slack that vanishes throughout is met, and its reverse is not.
            _ if least >= 0.0 && (most > 0.0 || self.sign > 0.0) => Verdict::Holds,
            _ if most <= 0.0 => Verdict::Fails,
            _ => Verdict::Open,
        }
    }

    /// The axis and the range that the condition leaves of it, if it is an inequality that is affine in that
    /// coordinate, and uses no other.
    pub fn as_side(&self, slacks: &Slacks) -> Option<(usize, Span)> {
        let everywhere = [[f64::NEG_INFINITY, f64::INFINITY]; MAX_CUT];
        let jet = self.function.enclose(slacks, variables(everywhere));
        let used: Vec<_> = (0..MAX_CUT).filter(|&axis| jet.gradient[axis].largest() != 0.0).collect();
        let [axis] = used[..] else { return None };
        let is_affine = jet.is_regular() && is_constant(jet.gradient[axis]);
        let origin = self.function.at(slacks, &[[0.0; MAX_CUT]])[0];
        let (end, rises) =
            (0.0 - origin.value / origin.gradient[axis], self.sign * origin.gradient[axis] > 0.0);
        let range = if rises { [end, f64::INFINITY] } else { [f64::NEG_INFINITY, end] };
        (self.kind == Kind::Inequality && is_affine && end.is_finite()).then_some((axis, range))
    }

    /// The same condition where one coordinate has this value.
    pub fn pinned(&self, axis: usize, value: f64) -> Self {
        let function = Arc::new(Function::Pinned { of: self.function.clone(), axis, value });
        Self { function, ..*self }
    }

    /// The same condition on a `root`, wherever that is not clamped.
    ///
    /// Taking away a `multiple` of the root's own function changes nothing there. If it all but cancels the
    /// derivative along the axis, the result hardly bends where the root comes to be clamped.
    fn on_root(&self, root: &Arc<Root>, multiple: f64) -> Self {
        let of = Arc::new(Function::Less { of: self.function.clone(), multiple, other: root.of.clone() });
        Self { function: Arc::new(Function::OnRoot { of, root: root.clone() }), ..*self }
    }

    fn ordering(self, takes_ties: bool) -> Self {
        Self { kind: Kind::Order { takes_ties }, ..self }
    }
}

/// A condition that bounds the coordinate that is to be eliminated.
pub struct Bound {
    pub condition: Condition,
    pub root: Arc<Root>,
}

impl Bound {
    pub fn new(condition: &Condition, survey: &Survey, axis: usize) -> Self {
        let root = Root::new(condition.function.clone(), axis, survey.whole.sides[axis], survey);
        Self { condition: condition.clone(), root: Arc::new(root) }
    }

    /// 0 if it bounds the coordinate from below, and 1 if from above.
    pub fn end(&self) -> usize {
        usize::from(self.condition.sign * self.root.direction() < 0.0)
    }

    /// That the inequality holds at one end of `side`.
    fn holds_at(&self, side: Span, end: usize) -> Condition {
        self.condition.pinned(self.root.axis, side[end]).ordering(true)
    }

    /// That the root lies within `side`.
    fn has_root(&self, side: Span) -> [Condition; 2] {
        [self.holds_at(side, self.end()).reversed(), self.holds_at(side, 1 - self.end())]
    }

    /// That the inequality holds at the root of `other`.
    fn holds_on(&self, other: &Self) -> Condition {
        let multiple = middle(self.root.rate) / middle(other.root.rate);
        self.condition.on_root(&other.root, multiple).ordering(true)
    }
}

/// The case in which an `equality` gives a coordinate. The `others` come with whether they use it.
pub fn solved(equality: &Bound, others: &[(&Condition, bool)], slacks: &Slacks, sides: Sides) -> Case {
    let (root, mut centre) = (&equality.root, sides.map(middle));
    centre[root.axis] = root.at(slacks, &[centre])[0].value;
    let rate = |function: &Function| function.at(slacks, &[centre])[0].gradient[root.axis];
    // A rising function makes every box take the ties at the same end, as its neighbour expects.
    let rising = Condition { sign: root.direction(), ..equality.condition.clone() };
    let mut conditions = Bound { condition: rising, root: root.clone() }.has_root(sides[root.axis]).to_vec();
    for &(other, uses_axis) in others {
        conditions.push(if uses_axis {
            let multiple = rate(&other.function) / middle(root.rate);
            other.on_root(root, if multiple.is_finite() { multiple } else { 0.0 })
        } else {
            other.pinned(root.axis, middle(sides[root.axis]))
        });
    }
    Case { level: Level { axis: root.axis, lower: End::Root(root.clone()), upper: None }, conditions }
}

/// The cases in which a coordinate runs from one of its `bounds` or an end of its `side` to another. They
/// do not overlap. `is_first` if no other coordinate has been eliminated.
pub fn bounded(bounds: &[Bound], axis: usize, side: Span, is_first: bool) -> Vec<Case> {
    let [lowers, uppers] = [0, 1].map(|end| tightest(bounds, side, end));
    let mut cases = Vec::new();
    for lower in &lowers {
        for upper in &uppers {
            let mut conditions = [&lower.conditions[..], &upper.conditions].concat();
            if let (Some(lower), Some(upper)) = (lower.bound, upper.bound) {
                // A range that rounding hides may be all of the support. Later, it is only an empty case.
                let kind = if is_first { Kind::Inequality } else { Kind::Order { takes_ties: false } };
                conditions.push(Condition { kind, ..upper.holds_on(lower) });
            }
            let level = Level { axis, lower: lower.end(side[0]), upper: Some(upper.end(side[1])) };
            cases.push(Case { level, conditions });
        }
    }
    cases
}

/// Where one bound is the tightest at its end. `None` is the side of the box.
struct Tightest<'a> {
    bound: Option<&'a Bound>,
    conditions: Vec<Condition>,
}

impl Tightest<'_> {
    fn end(&self, of_side: f64) -> End {
        self.bound.map_or(End::At(of_side), |bound| End::Root(bound.root.clone()))
    }
}

fn tightest(bounds: &[Bound], side: Span, end: usize) -> Vec<Tightest<'_>> {
    let rivals: Vec<_> = bounds.iter().filter(|bound| bound.end() == end).collect();
    let conditions = rivals.iter().map(|rival| rival.holds_at(side, end)).collect();
    let mut all = vec![Tightest { bound: None, conditions }];
    for (position, &bound) in rivals.iter().enumerate() {
        let mut conditions = bound.has_root(side).to_vec();
        // Two rivals are put in order by one function, so that no point goes to both or to neither. It
        // serves where the earlier root is clamped too, as both of its terms then have the right sign.
        conditions.extend(rivals[..position].iter().map(|earlier| bound.holds_on(earlier).reversed()));
        conditions.extend(rivals[position + 1..].iter().map(|later| later.holds_on(bound)));
        all.push(Tightest { bound: Some(bound), conditions });
    }
    all
}
