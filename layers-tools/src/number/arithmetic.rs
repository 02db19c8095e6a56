//! Operators and casts: the precedence and the result of each.

use super::Number;
use super::language::Language;
use super::token::IntegerType;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Operator {
    Multiply,
    /// Rounds down.
    Divide,
    Add,
    Subtract,
    Left,
    Right,
    /// Fills with zeros.
    UnsignedRight,
    And,
    Xor,
    Or,
}

use Operator::{Add, And, Divide, Left, Multiply, Or, Right, Subtract, UnsignedRight, Xor};

impl Operator {
    /// The operator for a token. If the language is unknown, only operators that mean the same in most
    /// languages are accepted.
    pub fn of(text: &str, language: Option<Language>) -> Option<Self> {
        Some(match (text, language) {
            ("*", _) => Multiply,
            ("//", Some(Language::Lua | Language::Python)) => Divide,
            ("+", _) => Add,
            ("-", _) => Subtract,
            ("<<", _) | ("shl", Some(Language::Kotlin)) => Left,
            (">>", _) | ("shr", Some(Language::Kotlin)) => Right,
            (">>>", _) | ("ushr", Some(Language::Kotlin)) => UnsignedRight,
            ("&", _) | ("and", Some(Language::Kotlin)) => And,
            ("^", Some(Language::Lua)) => return None,
            ("^", _) | ("xor", Some(Language::Kotlin)) | ("~", Some(Language::Lua)) => Xor,
            ("|", _) | ("or", Some(Language::Kotlin)) => Or,
            _ => return None,
        })
    }

    fn tightness(self, language: Language) -> u8 {
        match (language, self) {
            (Language::Swift, Left | Right | UnsignedRight) => 3,
            (Language::Go | Language::Swift, Add | Subtract | Xor | Or) => 1,
            (Language::Go | Language::Swift, _) => 2,
            (_, Multiply | Divide) => 6,
            (_, Add | Subtract) => 5,
            (Language::Kotlin, _) | (_, Or) => 1,
            (_, Left | Right | UnsignedRight) => 4,
            (_, And) => 3,
            (_, Xor) => 2,
        }
    }

    /// `None` if the result does not fit, or if the result depends on an unknown width.
    pub fn apply(self, left: Number, right: Number, language: Option<Language>) -> Option<Number> {
        // An unsigned value is extended with zeros when it is combined with a wider value.
        let widened = |own: Number, other: Number| match own.unsigned {
            Some(width) if other.unsigned > Some(width) || other.is_long || other.value >> width > 0 => {
                Number { is_long: own.is_long, ..Number::of(unsigned_value(own)) }
            }
            _ => own,
        };
        if matches!(self, Left | Right | UnsignedRight) {
            return self.shift(left, right, language);
        }
        let (left, right) = (widened(left, right), widened(right, left));
        let (a, b) = (left.value, right.value);
        let value = match self {
            Multiply => a.checked_mul(b)?,
            Divide if b <= 0 => return None,
            Divide => a.div_euclid(b),
            Add => a + b,
            Subtract => a - b,
            And => a & b,
            Xor => a ^ b,
            _ => a | b,
        };
        fitting(Number {
            unsigned: left.unsigned.max(right.unsigned),
            is_long: left.is_long || right.is_long,
            is_inverted: left.is_inverted || right.is_inverted || self == Xor,
            ..Number::of(value)
        })
    }

    /// The type of a shift is that of its left side alone.
    fn shift(self, left: Number, right: Number, language: Option<Language>) -> Option<Number> {
        let has_32_bits = language.is_some_and(Language::computes_in_32_bits) && !left.is_long;
        let distance =
            u32::try_from(right.value).ok().filter(|&it| it < if has_32_bits { 32 } else { 64 })?;
        // In these languages the shift fills with zeros, and the width depends on the rest of the program.
        let fills_unsigned = language.is_some_and(|it| it.keeps_types() || it == Language::Lua);
        let value = match self {
            Left => left.value.checked_mul(1 << distance)?,
            Right if fills_unsigned && unsigned_value(left) < 0 => return None,
            Right if language == Some(Language::JavaScript) && has_32_bits => {
                (left.value as i32 >> distance).into()
            }
            Right => unsigned_value(left) >> distance,
            _ => {
                let width = left.unsigned.unwrap_or(if left.is_long { 64 } else { 32 });
                unsigned_value(Number { unsigned: Some(width), ..left }) >> distance
            }
        };
        let shifted = fitting(Number { value, is_layer: false, ..left })?;
        let own_type = IntegerType { bits: left.unsigned.unwrap_or(32), is_signed: left.unsigned.is_none() };
        let is_cut = has_32_bits || (language.is_some_and(Language::keeps_types) && left.unsigned.is_some());
        let overflows = self == Left && value >> (own_type.bits - u32::from(own_type.is_signed)) > 0;
        Some(if is_cut && overflows { cast(shifted, own_type, language) } else { shifted })
    }
}

fn fitting(number: Number) -> Option<Number> {
    if number.value.unsigned_abs() > 1 << 64 {
        return None;
    }
    Some(number)
}

pub fn complement(number: Number) -> Number {
    Number { value: !number.value, is_inverted: true, is_layer: false, ..number }
}

pub fn power(base: Number, exponent: Number) -> Option<Number> {
    fitting(Number::of(base.value.checked_pow(exponent.value.try_into().ok()?)?))
}

pub fn cast(
    number: Number,
    IntegerType { bits, is_signed }: IntegerType,
    language: Option<Language>,
) -> Number {
    let value =
        if number.unsigned.is_some_and(|own| own < bits) { unsigned_value(number) } else { number.value };
    let (unused, typed) = (128 - bits, Number { is_long: bits == 64, ..Number::default() });
    if is_signed {
        Number { value: value << unused >> unused, ..typed }
    } else if value < 0 && bits >= 32 {
        // The value is still cut to the width of the field that it is assigned to, like `~0u`.
        Number { value, unsigned: Some(bits), is_inverted: true, ..typed }
    } else {
        let stays_unsigned = language.is_some_and(|language| bits >= 32 || language.keeps_types());
        Number { value: value & ((1 << bits) - 1), unsigned: stays_unsigned.then_some(bits), ..typed }
    }
}

fn unsigned_value(number: Number) -> i128 {
    match number.unsigned {
        Some(width) if number.value < 0 => number.value & ((1 << width) - 1),
        _ => number.value,
    }
}

/// Applies the operators in the precedence that `order` gives, from left to right.
pub fn fold(
    operands: &[Number],
    operators: &[Operator],
    order: Language,
    language: Option<Language>,
) -> Option<Number> {
    let (mut values, mut waiting) = (vec![operands[0]], Vec::<Operator>::new());
    for next in operators.iter().copied().zip(&operands[1..]).map(Some).chain([None]) {
        let tightness = next.map_or(0, |(operator, _)| operator.tightness(order));
        while let Some(operator) = waiting.pop_if(|operator| operator.tightness(order) >= tightness) {
            let (right, left) = (values.pop()?, values.pop()?);
            values.push(operator.apply(left, right, language)?);
        }
        waiting.extend(next.map(|(operator, _)| operator));
        values.extend(next.map(|(_, operand)| *operand));
    }
    values.pop()
}
