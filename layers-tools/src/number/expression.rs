//! Computes a mask that is written as code. The code is read in one given language, or must mean the same in
//! all common languages.

use layers_compiler::internal::prose::quoted;

use super::Number;
use super::arithmetic::{self, Operator, cast, complement};
use super::language::Language;
use super::literal::{self, FORMS};
use super::token::Token::{Mark, Word};
use super::token::{IntegerType, Token, integer_type, tokens};
use crate::error::{Error, Result};

const MAX_DEPTH: usize = 32;
const MAX_TOKENS: usize = 1024;

/// Functions with no arguments that return a constant.
const CONSTANT_CALLS: [&str; 6] = ["all", "all_bits", "empty", "none", "ALL_MASKS", "ALL_CATEGORIES"];

/// Gives the values of the names in an expression.
pub trait Lookup {
    /// A name such as `Bits.PLAYER` comes as its parts.
    fn value(&self, path: &[&str]) -> Result<Number>;

    /// The text that C's preprocessor substitutes for `name`. It is needed if the text, without brackets,
    /// changes the meaning of the expression.
    fn expansion(&self, name: &str) -> Option<&str>;
}

pub fn evaluate(text: &str, language: Option<Language>, lookup: &impl Lookup) -> Result<Number> {
    let tokens = expanded(text, lookup)
        .ok_or_else(|| Error::new(format!("{} is too long to be a mask", quoted(text))))?;
    let mut parser = Parser { text, rest: &tokens, language, lookup, depth: 0 };
    let number = parser.chain()?;
    match parser.rest.first() {
        None if number.bits(64).is_some() => Ok(number),
        None => Err(literal::too_large(text)),
        Some(_) => Err(parser.unexpected()),
    }
}

/// Expands the macros in the tokens. `None` if the result has more than [`MAX_TOKENS`] tokens.
fn expanded<'t>(text: &'t str, lookup: &'t impl Lookup) -> Option<Vec<Token<'t>>> {
    let mut waiting = tokens(text);
    // If the macro is the whole expression, its value is enough.
    if waiting.len() == 1 {
        return Some(waiting);
    }
    waiting.reverse();
    let mut done = Vec::new();
    for _ in 0..=MAX_TOKENS {
        let Some(token) = waiting.pop() else { return Some(done) };
        let is_qualified = matches!(done.last(), Some(Mark("." | "::")));
        let expansion = if is_qualified { None } else { lookup.expansion(token.text()) };
        match expansion {
            Some(body) => waiting.extend(tokens(body).into_iter().rev()),
            None => done.push(token),
        }
    }
    None
}

struct Parser<'p, L> {
    text: &'p str,
    rest: &'p [Token<'p>],
    language: Option<Language>,
    lookup: &'p L,
    depth: usize,
}

impl<'p, L: Lookup> Parser<'p, L> {
    fn skip(&mut self, count: usize) {
        self.rest = &self.rest[count..];
    }

    fn take(&mut self, mark: &str) -> bool {
        let is_there = self.rest.first() == Some(&Mark(mark));
        self.skip(is_there.into());
        is_there
    }

    fn refuse(&self, problem: &str, help: &str) -> Error {
        Error::new(format!("{} {problem}", quoted(self.text))).help(help)
    }

    fn unexpected(&self) -> Error {
        const WRITE_IT: &str = "Write the resulting number instead.";
        match *self.rest {
            [Mark("!"), ..] => self.refuse(
                "has a `!`, which flips every bit in Rust but gives 0 or 1 in most languages",
                "To flip every bit, write `~`.",
            ),
            [Mark(mark @ ("||" | "&&")), ..] => self.refuse(
                &format!("has `{mark}`, which gives true or false and does not combine bits"),
                &format!(
                    "To combine bits, write `{}`. If the game's code has `{mark}`, that may be its bug.",
                    &mark[1..]
                ),
            ),
            _ if self.text.matches('(').count() != self.text.matches(')').count() => {
                self.refuse("has a bracket that is not matched", "Give each `(` a `)`.")
            }
            [Mark("."), Word(name), Mark("("), ..] | [Word(name), Mark("("), ..] => self.refuse(
                &format!("calls {}, and only the running game can make that call", quoted(name)),
                WRITE_IT,
            ),
            [Mark("\""), ..] if self.language.is_some() => Error::new("it is text, not a number"),
            [token, ..] if self.language.is_some() => {
                self.refuse(&format!("has {}, which is not understood there", quoted(token.text())), WRITE_IT)
            }
            _ => literal::not_a_number(self.text),
        }
    }

    fn out_of_range(&self) -> Error {
        self.refuse(
            "does not fit in 64 bits, divides by 0, or has a shift that its type does not allow",
            "Check each shift, or write the resulting number instead.",
        )
    }

    /// Operands with operators between them.
    fn chain(&mut self) -> Result<Number> {
        let (mut operands, mut operators) = (Vec::new(), Vec::new());
        loop {
            if self.language.is_none() && self.rest.starts_with(&[Token::Number("2"), Mark("^")]) {
                return Err(self.refuse(
                    "has `2 ^`, which is a power in a spreadsheet and in Lua, but flips bit 1 in most \
                     languages",
                    "For a power of two, write 1 << n. To flip the bit, write 0x2 ^ n.",
                ));
            }
            operands.push(self.cast_operand()?);
            let Some(operator) = self.rest.first().and_then(|it| Operator::of(it.text(), self.language))
            else {
                break;
            };
            operators.push(operator);
            self.skip(1);
        }
        let [first, others @ ..] = [Language::C, Language::Go, Language::Swift].map(|order| {
            arithmetic::fold(&operands, &operators, self.language.unwrap_or(order), self.language)
        });
        if others.iter().any(|other| other.map(|it| it.value) != first.map(|it| it.value)) {
            return Err(self.refuse(
                "has a different value in different languages",
                "Add brackets to say which part comes first.",
            ));
        }
        first.ok_or_else(|| self.out_of_range())
    }

    /// `as` binds less tightly than a sign.
    fn cast_operand(&mut self) -> Result<Number> {
        let mut number = self.operand()?;
        while let [Word("as"), Word(name), ..] = *self.rest {
            if number.is_layer {
                return Err(self.refuse(
                    "casts a `PhysicsLayer`, which gives the position of the layer and not its bit",
                    "To get the bit, remove the cast. If the game's code has this cast, the cast may be a bug.",
                ));
            }
            match self.integer_type(&[name]) {
                Some(target) => number = cast(number, target, self.language),
                None if matches!(name, "const" | "number") => {}
                None => break,
            }
            self.skip(2);
        }
        Ok(number)
    }

    fn operand(&mut self) -> Result<Number> {
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            return Err(self.refuse(&format!("is nested more than {MAX_DEPTH} levels deep"), FORMS));
        }
        let mut number = self.prefixed()?;
        while let Some(result) = self.method(number)? {
            number = result;
        }
        let power = match self.language {
            Some(Language::Lua) => Some("^"),
            Some(Language::GdScript | Language::JavaScript | Language::Python) => Some("**"),
            _ => None,
        };
        if power.is_some_and(|mark| self.take(mark)) {
            number = arithmetic::power(number, self.operand()?).ok_or_else(|| self.out_of_range())?;
        }
        self.depth -= 1;
        Ok(number)
    }

    /// Reads a method call. `None` if the next tokens are not a method that we understand.
    fn method(&mut self, number: Number) -> Result<Option<Number>> {
        let (result, length) = match *self.rest {
            [Mark("."), Word("bits" | "to_bits"), Mark("("), Mark(")"), ..] => {
                (Number { is_layer: false, ..number }, 4)
            }
            [Mark("."), Word("into"), Mark("("), Mark(")"), ..] => (number, 4),
            [Mark("."), Token::Number("0"), ..] if self.language == Some(Language::Rust) => (number, 2),
            [Mark("."), Word("inv"), Mark("("), Mark(")"), ..] => (complement(number), 4),
            [Mark("."), Word(name), Mark("("), Mark(")"), ..] => {
                let Some(target) = name.strip_prefix("to").and_then(|name| integer_type(&[name])) else {
                    return Ok(None);
                };
                (cast(number, target, self.language), 4)
            }
            [
                Mark("."),
                Word(name @ ("union" | "or" | "intersection" | "and" | "difference")),
                Mark("("),
                ..,
            ] => {
                self.skip(3);
                let other = self.bracketed()?;
                let (operator, other) = match name {
                    "union" | "or" => (Operator::Or, other),
                    "difference" => (Operator::And, complement(other)),
                    _ => (Operator::And, other),
                };
                (self.apply(operator, number, other)?, 0)
            }
            _ => return Ok(None),
        };
        self.skip(length);
        Ok(Some(result))
    }

    fn apply(&self, operator: Operator, left: Number, right: Number) -> Result<Number> {
        operator.apply(left, right, self.language).ok_or_else(|| self.out_of_range())
    }

    /// What follows a `(`, with its `)`.
    fn bracketed(&mut self) -> Result<Number> {
        let number = self.chain()?;
        if self.rest.starts_with(&[Mark(","), Mark(")")]) && self.language == Some(Language::Rust) {
            self.skip(1);
        }
        if self.take(")") { Ok(number) } else { Err(self.unexpected()) }
    }

    fn list(&mut self, closer: &str) -> Result<Vec<Number>> {
        let mut items = Vec::new();
        while !self.take(closer) {
            items.push(self.chain()?);
            if !self.take(",") && self.rest.first() != Some(&Mark(closer)) {
                return Err(self.unexpected());
            }
        }
        Ok(items)
    }

    fn prefixed(&mut self) -> Result<Number> {
        match *self.rest {
            [Mark(sign), ..] if sign == self.language.map_or("~", Language::complement) => {
                self.skip(1);
                self.operand().map(complement)
            }
            [Mark(sign @ ("-" | "+")), ..] => {
                self.skip(1);
                let number = self.operand()?;
                Ok(Number { value: if sign == "-" { -number.value } else { number.value }, ..number })
            }
            [Mark("("), ..] => match self.type_ahead(1, ")") {
                Some(target) => Ok(cast(self.operand()?, target, self.language)),
                None => {
                    self.skip(1);
                    self.bracketed()
                }
            },
            [Word("static_cast"), Mark("<"), ..] => {
                let target = self.type_ahead(2, ">").ok_or_else(|| self.unexpected())?;
                Ok(cast(self.operand()?, target, self.language))
            }
            // Avian takes an array of layers as a mask.
            [Mark("["), ..] => {
                let not_layers = self.unexpected();
                self.skip(1);
                let layers =
                    self.list("]").ok().filter(|all| !all.is_empty() && all.iter().all(|it| it.is_layer));
                Ok(Number::of(layers.ok_or(not_layers)?.iter().fold(0, |all, layer| all | layer.value)))
            }
            // In `1.5` or `65,535`, the error should be about the whole number, and not about the `1`.
            [Token::Number(_), Mark(mark @ ("." | ",")), Token::Number(_), ..]
                if mark == "." || self.language.is_none() =>
            {
                Err(literal::not_a_number(self.text))
            }
            [Token::Number(text), ..] => {
                self.skip(1);
                literal::parse(text, self.language)
                    .or_else(|error| self.lookup.value(&[text]).map_err(|_| error))
            }
            [Word(_), ..] => self.name_or_call(),
            _ => Err(self.unexpected()),
        }
    }

    fn name_or_call(&mut self) -> Result<Number> {
        let mut path = vec![self.rest[0].text()];
        let mut after = &self.rest[1..];
        while let [Mark("." | "::"), Word(part), ref rest @ ..] = *after {
            path.push(part);
            after = rest;
        }
        let Some(arguments) = after.strip_prefix(&[Mark("(")]) else {
            self.rest = after;
            // The number inside a Python or Swift enum's member.
            let is_inside = matches!(path[..], [_, _, .., "value" | "rawValue" | "bits"]);
            return self.lookup.value(&path[..path.len() - usize::from(is_inside)]);
        };
        let before = std::mem::replace(&mut self.rest, arguments);
        if CONSTANT_CALLS.contains(&path[path.len() - 1]) && self.take(")") {
            return self.lookup.value(&path);
        }
        if let Some(target) = self.integer_type(&path)
            && path.len() == 1
        {
            return Ok(cast(self.bracketed()?, target, self.language));
        }
        match path[..] {
            // We know that `truncate` loses no bit only for Rapier's `Group`.
            [.., "Group", "from_bits_truncate"] | [.., "from_bits_retain" | "LayerMask"] | ["unchecked"] => {
                self.bracketed()
            }
            ["bit" | "bit32", name] => self.lua_bit_call(name),
            // A method, which is read after what it is called on.
            [_, .., _] if before[path.len() * 2 - 3] == Mark(".") && is_method(path[path.len() - 1]) => {
                self.rest = &before[path.len() * 2 - 3..];
                self.lookup.value(&path[..path.len() - 1])
            }
            _ => {
                self.rest = &before[path.len() * 2 - 2..];
                Err(self.unexpected())
            }
        }
    }

    /// The functions of LuaJIT's `bit` library, which work on 32 bits.
    fn lua_bit_call(&mut self, name: &str) -> Result<Number> {
        let unknown = self.refuse(&format!("has a call of {} that is not understood", quoted(name)), FORMS);
        let arguments = self.list(")")?;
        let operator = match (name, &arguments[..]) {
            ("bnot", [number]) => return Ok(complement(*number)),
            ("bor", [_, ..]) => Operator::Or,
            ("band", [_, ..]) => Operator::And,
            ("bxor", [_, ..]) => Operator::Xor,
            ("lshift", [_, distance]) if distance.value < 32 => Operator::Left,
            _ => return Err(unknown),
        };
        let result =
            arguments[1..].iter().try_fold(arguments[0], |all, &next| self.apply(operator, all, next))?;
        result.bits(32).map(|_| result).ok_or(unknown)
    }

    fn integer_type(&self, words: &[&str]) -> Option<IntegerType> {
        self.language.map_or_else(|| integer_type(words), |language| language.integer_type(words))
    }

    /// Takes the type of a cast such as `(short)`, whose words begin at `start`.
    fn type_ahead(&mut self, start: usize, closer: &str) -> Option<IntegerType> {
        let length = self.rest[start..].iter().take(6).position(|token| *token == Mark(closer))?;
        let word = |token: &Token<'p>| match token {
            Word("std") | Mark("::") => None,
            Word(word) => Some(*word),
            _ => Some(""),
        };
        let target =
            self.integer_type(&self.rest[start..start + length].iter().filter_map(word).collect::<Vec<_>>())?;
        self.skip(start + length + 1);
        Some(target)
    }
}

fn is_method(name: &str) -> bool {
    matches!(
        name,
        "bits" | "to_bits" | "into" | "inv" | "union" | "or" | "intersection" | "and" | "difference"
    ) || name.strip_prefix("to").is_some_and(|name| integer_type(&[name]).is_some())
}
