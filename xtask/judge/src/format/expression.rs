//! Whole-number arithmetic, on values and on intervals of them.

/// A place in the layout that holds a value. They are numbered in the input's order.
pub type SlotId = usize;

#[derive(Clone, Copy, PartialEq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    /// Rounds down.
    Divide,
    Remainder,
    Power,
    Min,
    Max,
    /// The absolute value of the difference.
    Distance,
}

#[derive(Clone, PartialEq)]
pub enum Expression {
    Number(i128),
    /// A number, or a word's length.
    Slot(SlotId),
    Binary(Operator, Box<Expression>, Box<Expression>),
}

/// Both ends are included.
#[derive(Clone, Copy, PartialEq)]
pub struct Interval {
    pub low: i128,
    pub high: i128,
}

/// Gives the values that each slot may have.
pub type Intervals<'a> = &'a dyn Fn(SlotId) -> Interval;

/// Stands for no bound. It is small enough that adding two of them does not overflow.
pub const INFINITY: i128 = 10i128.pow(37);

impl Operator {
    /// `None` on overflow, and for a division by zero.
    pub fn apply(self, left: i128, right: i128) -> Option<i128> {
        let quotient = || {
            let is_inexact = left.checked_rem(right)? != 0 && (left < 0) != (right < 0);
            Some(left / right - i128::from(is_inexact))
        };
        match self {
            Operator::Add => left.checked_add(right),
            Operator::Subtract => left.checked_sub(right),
            Operator::Multiply => left.checked_mul(right),
            Operator::Divide => quotient(),
            Operator::Remainder => left.checked_sub(quotient()?.checked_mul(right)?),
            Operator::Power => left.checked_pow(right.try_into().ok()?),
            Operator::Min => Some(left.min(right)),
            Operator::Max => Some(left.max(right)),
            Operator::Distance => left.checked_sub(right)?.checked_abs(),
        }
    }

    /// An interval that holds every result, and perhaps more.
    fn apply_to_intervals(self, left: Interval, right: Interval) -> Interval {
        if left.low == left.high && right.low == right.high {
            if let Some(value) = self.apply(left.low, right.low) {
                return Interval::point(value.clamp(-INFINITY, INFINITY));
            }
        }
        // Where the result is monotonic in each operand, its extremes are at the corners.
        match self {
            Operator::Remainder if right.low > 0 => return Interval::new(0, right.high - 1),
            Operator::Remainder => return Interval::ALL,
            Operator::Divide if right.contains(0) => return Interval::ALL,
            Operator::Power if left.low < 0 => return Interval::ALL,
            Operator::Distance => {
                let Interval { low, high } = Operator::Subtract.apply_to_intervals(left, right);
                return Interval::new(low.max(-high).max(0), high.max(-low));
            }
            _ => {}
        }
        let corner = |left: i128, right: i128| {
            let right = if self == Operator::Power { right.clamp(0, 200) } else { right };
            let overflow = left.signum() * right.signum() * INFINITY;
            self.apply(left, right).unwrap_or(overflow).clamp(-INFINITY, INFINITY)
        };
        let ends = |left: i128| [corner(left, right.low), corner(left, right.high)];
        let ([a, b], [c, d]) = (ends(left.low), ends(left.high));
        Interval::new(a.min(b).min(c).min(d), a.max(b).max(c).max(d))
    }
}

impl Interval {
    pub const ALL: Interval = Interval::new(-INFINITY, INFINITY);

    pub const fn new(low: i128, high: i128) -> Interval {
        Interval { low, high }
    }

    pub fn point(value: i128) -> Interval {
        Interval { low: value, high: value }
    }

    pub fn is_empty(self) -> bool {
        self.low > self.high
    }

    pub fn contains(self, value: i128) -> bool {
        self.low <= value && value <= self.high
    }

    pub fn intersection(self, other: Interval) -> Interval {
        Interval::new(self.low.max(other.low), self.high.min(other.high))
    }

    pub fn nearest(self, value: i128) -> i128 {
        value.min(self.high).max(self.low)
    }
}

impl Expression {
    /// Applies `operator` to the two expressions, at once if both are constants.
    pub fn with(self, operator: Operator, right: Expression) -> Expression {
        if let (Expression::Number(left), Expression::Number(right)) = (&self, &right) {
            if let Some(value) = operator.apply(*left, *right) {
                return Expression::Number(value);
            }
        }
        Expression::Binary(operator, Box::new(self), Box::new(right))
    }

    pub fn plus(self, number: i128) -> Expression {
        self.with(Operator::Add, Expression::Number(number))
    }

    pub fn value(&self, numbers: &[i128]) -> Option<i128> {
        match self {
            Expression::Number(number) => Some(*number),
            Expression::Slot(slot) => Some(numbers[*slot]),
            Expression::Binary(operator, left, right) => {
                operator.apply(left.value(numbers)?, right.value(numbers)?)
            }
        }
    }

    pub fn interval(&self, of_slot: Intervals) -> Interval {
        match self {
            Expression::Number(number) => Interval::point(*number),
            Expression::Slot(slot) => of_slot(*slot),
            Expression::Binary(operator, left, right) => {
                operator.apply_to_intervals(left.interval(of_slot), right.interval(of_slot))
            }
        }
    }

    pub fn slots(&self) -> Vec<SlotId> {
        match self {
            Expression::Number(_) => Vec::new(),
            Expression::Slot(slot) => vec![*slot],
            Expression::Binary(_, left, right) => [left.slots(), right.slots()].concat(),
        }
    }

    pub fn mentions(&self, slot: SlotId) -> bool {
        match self {
            Expression::Number(_) => false,
            Expression::Slot(own) => *own == slot,
            Expression::Binary(_, left, right) => left.mentions(slot) || right.mentions(slot),
        }
    }

    pub fn is_slot(&self, slot: SlotId) -> bool {
        matches!(self, Expression::Slot(own) if *own == slot)
    }
}
