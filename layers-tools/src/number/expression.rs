//! Works out a mask that is written as code, where the common languages agree on what it means.

use layers_compiler::internal::prose::quoted;

use super::Number;
use super::literal::{self, FORMS};
use super::token::{IntegerType, Token, integer_type, tokens};
use crate::error::{Error, Result};

const MAX_DEPTH: usize = 32;
const MAX_TOKENS: usize = 1024;

/// How tightly each operator binds in C (and Java, C#, JavaScript, Python and Rust), Go and Swift.
const OPERATORS: [(&str, [u8; 3]); 9] = [
    ("*", [6, 2, 2]),
    ("+", [5, 1, 1]),
    ("-", [5, 1, 1]),
    ("<<", [4, 2, 3]),
    (">>", [4, 2, 3]),
    (">>>", [4, 2, 3]),
    ("&", [3, 2, 2]),
    ("^", [2, 1, 1]),
    ("|", [1, 1, 1]),
];

/// Gives the value of a name such as `Bits.PLAYER`, which comes as its parts.
pub type Lookup<'l> = &'l dyn Fn(&[&str]) -> Result<Number>;

pub fn evaluate(text: &str, lookup: Lookup<'_>) -> Result<Number> {
    let tokens = tokens(text);
    if tokens.len() > MAX_TOKENS {
        return Err(Error::new(format!("{} is too long to be a mask", quoted(text))));
    }
    let mut parser = Parser { text, rest: &tokens, lookup, depth: 0 };
    let number = parser.chain()?;
    match parser.rest.first() {
        None if number.bits(64).is_some() => Ok(number),
        None => Err(literal::too_large(text)),
        Some(_) => Err(parser.unexpected()),
    }
}

struct Parser<'p> {
    text: &'p str,
    rest: &'p [Token<'p>],
    lookup: Lookup<'p>,
    depth: usize,
}

impl<'p> Parser<'p> {
    fn skip(&mut self, count: usize) {
        self.rest = &self.rest[count..];
    }

    fn refuse(&self, problem: &str, help: &str) -> Error {
        Error::new(format!("{} {problem}", quoted(self.text))).help(help)
    }

    fn unexpected(&self) -> Error {
        match self.rest.first() {
            Some(Token::Mark("!")) => self.refuse(
                "has a `!`, which flips every bit in Rust but gives 0 or 1 in most languages",
                "To flip every bit, write `~`.",
            ),
            Some(Token::Mark(mark @ ("||" | "&&"))) => self.refuse(
                &format!("has `{mark}`, which gives true or false and does not combine bits"),
                &format!(
                    "To combine bits, write `{}`. If the game's code has `{mark}`, that may be its bug.",
                    &mark[1..]
                ),
            ),
            _ if self.text.matches('(').count() != self.text.matches(')').count() => {
                self.refuse("has a bracket without its partner", "Give each `(` a `)`.")
            }
            _ => literal::not_a_number(self.text),
        }
    }

    /// Operands with operators between them.
    fn chain(&mut self) -> Result<Number> {
        let (mut operands, mut operators) = (Vec::new(), Vec::new());
        loop {
            if self.rest.starts_with(&[Token::Number("2"), Token::Mark("^")]) {
                return Err(self.refuse(
                    "has `2 ^`, which is a power in a spreadsheet and in Lua, but flips bit 1 in most \
                     languages",
                    "For a power of two, write 1 << n. To flip the bit, write 0x2 ^ n.",
                ));
            }
            operands.push(self.operand()?);
            let Some(operator) =
                OPERATORS.iter().find(|(mark, _)| self.rest.first() == Some(&Token::Mark(mark)))
            else {
                break;
            };
            operators.push(operator);
            self.skip(1);
        }
        let [c, others @ ..] = [0, 1, 2].map(|language| fold(&operands, &operators, language));
        if others.iter().any(|other| other.map(|it| it.value) != c.map(|it| it.value)) {
            return Err(self.refuse(
                "has a different value in different languages",
                "Add brackets to say which part comes first.",
            ));
        }
        c.ok_or_else(|| {
            self.refuse(
                "does not fit in 64 bits, or shifts by an amount that is negative or over 63",
                "Check each shift.",
            )
        })
    }

    fn operand(&mut self) -> Result<Number> {
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            return Err(self.refuse(&format!("is nested more than {MAX_DEPTH} levels deep"), FORMS));
        }
        let mut number = self.prefixed()?;
        loop {
            use Token::{Mark, Word};
            let (target, length) = match *self.rest {
                [Word("as"), Word(name), ..] => (integer_type(&[name]), 2),
                [Mark("."), Word("bits"), Mark("("), Mark(")"), ..] => {
                    self.skip(4);
                    continue;
                }
                [Mark("."), Word(call), Mark("("), Mark(")"), ..] => {
                    (call.strip_prefix("to").and_then(|name| integer_type(&[name])), 4)
                }
                _ => (None, 0),
            };
            let Some(target) = target else { break };
            self.skip(length);
            number = cast(number, target);
        }
        self.depth -= 1;
        Ok(number)
    }

    fn prefixed(&mut self) -> Result<Number> {
        use Token::{Mark, Word};
        if let Some((target, length)) = self.cast_ahead() {
            self.skip(length);
            return Ok(cast(self.operand()?, target));
        }
        match *self.rest {
            [Mark(sign @ ("-" | "+" | "~")), ..] => {
                self.skip(1);
                let number = self.operand()?;
                Ok(match sign {
                    "-" => Number { value: -number.value, ..number },
                    "~" => Number { value: !number.value, is_inverted: true, ..number },
                    _ => number,
                })
            }
            [Mark("("), ..] => {
                self.skip(1);
                let number = self.chain()?;
                self.rest = self.rest.strip_prefix(&[Mark(")")]).ok_or_else(|| self.unexpected())?;
                Ok(number)
            }
            // The `1` of `1.5` or `65,535` is not the part to complain about.
            [Token::Number(_), Mark("." | ","), Token::Number(_), ..] => {
                Err(literal::not_a_number(self.text))
            }
            [Token::Number(text), ..] => {
                self.skip(1);
                literal::parse(text).or_else(|error| (self.lookup)(&[text]).map_err(|_| error))
            }
            [Word(first), ..] => {
                let mut path = vec![first];
                self.skip(1);
                while let [Mark("." | "::"), Word(part), ref after @ ..] = *self.rest {
                    if after.first() == Some(&Mark("(")) {
                        break;
                    }
                    path.push(part);
                    self.skip(2);
                }
                (self.lookup)(&path)
            }
            _ => Err(self.unexpected()),
        }
    }

    /// `(short)`, `uint16` before a bracket, or `static_cast<short>`; and how many tokens it is.
    fn cast_ahead(&self) -> Option<(IntegerType, usize)> {
        use Token::{Mark, Word};
        let (start, closer) = match *self.rest {
            [Mark("("), ..] => (1, ")"),
            [Word("static_cast"), Mark("<"), ..] => (2, ">"),
            [Word(name), Mark("("), ..] => return Some((integer_type(&[name])?, 1)),
            _ => return None,
        };
        let length = self.rest[start..].iter().take(6).position(|token| *token == Mark(closer))?;
        let word = |token: &Token<'p>| match token {
            Word("std") | Mark("::") => None,
            Word(word) => Some(*word),
            _ => Some(""),
        };
        let words: Vec<&str> = self.rest[start..start + length].iter().filter_map(word).collect();
        Some((integer_type(&words)?, start + length + 1))
    }
}

fn cast(number: Number, IntegerType { bits, is_signed }: IntegerType) -> Number {
    let value =
        if number.unsigned.is_some_and(|own| own < bits) { unsigned_value(number) } else { number.value };
    let unused = 128 - bits;
    if is_signed {
        Number::of(value << unused >> unused)
    } else if value < 0 && bits >= 32 {
        // Still cut to the field that it goes into, as `~0u` is.
        Number { value, unsigned: Some(bits), is_inverted: true }
    } else {
        Number::of(value & ((1 << bits) - 1))
    }
}

fn unsigned_value(number: Number) -> i128 {
    number
        .unsigned
        .filter(|_| number.value < 0)
        .map_or(number.value, |width| number.value & ((1 << width) - 1))
}

/// Applies the tightest operator first, and of equals the leftmost.
fn fold(operands: &[Number], operators: &[&(&str, [u8; 3])], language: usize) -> Option<Number> {
    let mut values = vec![operands[0]];
    let mut waiting: Vec<&(&str, [u8; 3])> = Vec::new();
    for next in operators.iter().copied().zip(&operands[1..]).map(Some).chain([None]) {
        let tightness = next.map_or(0, |(operator, _)| operator.1[language]);
        while let Some(operator) = waiting.pop_if(|operator| operator.1[language] >= tightness) {
            let (right, left) = (values.pop()?, values.pop()?);
            values.push(apply(left, operator.0, right)?);
        }
        waiting.extend(next.map(|(operator, _)| operator));
        values.extend(next.map(|(_, operand)| *operand));
    }
    values.pop()
}

fn apply(left: Number, operator: &str, right: Number) -> Option<Number> {
    // An unsigned value is filled with zeros when it meets a wider one.
    let widened = |own: Number, other: Number| match own.unsigned {
        Some(width) if other.unsigned > Some(width) || other.value >> width > 0 => {
            Number::of(unsigned_value(own))
        }
        _ => own,
    };
    let (left, right) = (widened(left, right), widened(right, left));
    let (a, b) = (left.value, right.value);
    let shift = u32::try_from(b).ok().filter(|&shift| shift < 64);
    let value = match operator {
        "*" => a.checked_mul(b)?,
        "+" => a + b,
        "-" => a - b,
        "<<" => a.checked_mul(1 << shift?)?,
        ">>" => unsigned_value(left) >> shift?,
        ">>>" => unsigned_value(Number { unsigned: left.unsigned.or(Some(32)), ..left }) >> shift?,
        "&" => a & b,
        "^" => a ^ b,
        _ => a | b,
    };
    // The type of a shift is that of its left side alone.
    let unsigned =
        if operator.starts_with(['<', '>']) { left.unsigned } else { left.unsigned.max(right.unsigned) };
    let is_inverted = left.is_inverted || right.is_inverted || operator == "^";
    (value.unsigned_abs() <= 1 << 64).then_some(Number { value, unsigned, is_inverted })
}
