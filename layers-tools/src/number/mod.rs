//! Numbers as people copy them from code, a debugger or a spreadsheet.

mod arithmetic;
mod constants;
mod expression;
mod language;
mod literal;
#[cfg(test)]
mod tests;
mod token;
mod well_known;

use layers_compiler::internal::name::{lookup_key, near_miss, upper_snake};
use layers_compiler::internal::prose::quoted;
use layers_compiler::internal::{Engine, Groups, low_bits};

pub(crate) use self::constants::blank::{SOFT_BREAK, code_with_short_strings};
pub use self::constants::{CategoryName, Constants, LabelsByCategory};
use self::expression::{Lookup, evaluate};
pub(crate) use self::language::Language;
pub(crate) use self::token::mentions_a_name;
use crate::error::{Error, Result};

const NAME_ITS_FILE: &str = "If the game's source code defines this name, give that file to --constants.";

/// A whole number, before the width of its field is known.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Number {
    pub value: i128,
    /// The width of the unsigned type, if the number has a suffix. For example, `~0u` has 32 set bits, even
    /// in a 64-bit field.
    unsigned: Option<u32>,
    /// Whether the number is the result of `~`. For example, `~0x8000` fits in 16 bits, although -32769 does
    /// not.
    is_inverted: bool,
    /// Whether its type has 64 bits.
    is_long: bool,
    /// Whether the value is a variant of Avian's `PhysicsLayer`, which represents its bit but is not a
    /// number.
    is_layer: bool,
}

impl Number {
    pub fn of(value: impl Into<i128>) -> Self {
        Self { value: value.into(), ..Self::default() }
    }

    /// The bits of the number in a table of `width` bits. `ALL`, `~2` and `-1` still get the full width of
    /// the engine.
    pub fn bits_for(self, width: u32, engine: Option<&Engine>) -> Option<u64> {
        let own = self.bits(width)?;
        // A `short` that has only its top bit set is negative too, but it is a single bit.
        let is_all_but_some = self.is_inverted || (self.value < 0 && own.count_ones() > width / 2);
        match engine {
            Some(engine) if is_all_but_some && engine.bits > width => self.bits(engine.bits),
            _ => Some(own),
        }
    }

    /// The bits of the number in a field of `width` bits. For example, the -1 of a `short` gives 0xFFFF.
    pub fn bits(self, width: u32) -> Option<u64> {
        let lowest = -(1 << if self.is_inverted { width } else { width - 1 });
        let kept = match self.unsigned {
            Some(own) if self.value < 0 => own.min(width),
            _ => width,
        };
        if !(lowest..1 << width).contains(&self.value) {
            return None;
        }
        Some(self.value as u64 & low_bits(kept))
    }
}

/// The names that an expression may use.
#[derive(Clone, Copy)]
pub(crate) struct Names<'n> {
    pub constants: &'n Constants,
    /// The names of layers or of rows.
    pub known: &'n [&'n str],
    /// Gives the category of the name at a position in `known`.
    pub category: &'n dyn Fn(usize) -> Result<Number>,
}

impl Names<'_> {
    fn position(&self, name: &str) -> Option<usize> {
        let (key, constant) = (lookup_key(name), upper_snake(name));
        let by_key = self.known.iter().position(|known| lookup_key(known) == key);
        by_key.or_else(|| self.known.iter().position(|known| upper_snake(known) == constant))
    }

    fn unknown(&self, name: &str) -> Error {
        if let Some(place) = self.constants.first_use(name) {
            return Error::new(format!(
                "{} is at {place}, but not in a declaration that is understood",
                quoted(name)
            ))
            .help(
                "Write the number instead of the name. If another file declares the name, give that file \
                 to --constants too.",
            );
        }
        let guess =
            near_miss(name, &self.known.iter().copied().chain(self.constants.names()).collect::<Vec<_>>());
        let help = literal::same_number(name)
            .or_else(|| guess.map(|guess| format!("Did you mean {}?", quoted(guess))))
            .unwrap_or_else(|| NAME_ITS_FILE.to_owned());
        Error::new(format!("{} is neither a number nor a known name", quoted(name))).help(help)
    }
}

impl Lookup for Names<'_> {
    fn expansion(&self, name: &str) -> Option<&str> {
        self.constants.expansion(name)
    }

    fn value(&self, path: &[&str]) -> Result<Number> {
        let name = path[path.len() - 1];
        match (self.constants.value(path), self.position(name)) {
            (Some(Ok(constant)), Some(position)) if self.known[position] == name && path.len() == 1 => {
                match (self.category)(position) {
                    Ok(category) if category.value != constant.value => Err(Error::new(format!(
                        "{} is a constant of {}, and also the name of the category {}",
                        quoted(name),
                        constant.value,
                        category.value
                    ))
                    .help("Write the number that you mean.")),
                    _ => Ok(constant),
                }
            }
            (Some(Ok(constant)), _) => Ok(constant),
            // A definition that is not a constant, such as `player = new Player()`, does not hide a layer of
            // that name.
            (Some(Err(error)), Some(position)) if self.known[position] == name && path.len() == 1 => {
                (self.category)(position).map_err(|_| error)
            }
            (Some(Err(error)), _) => Err(error),
            (None, Some(position)) if path.len() == 1 => (self.category)(position),
            (None, position) => match (well_known::of_a_library(path), position) {
                (Some(number), _) => Ok(number),
                (None, Some(_)) if well_known::suggests_no_category(path[path.len() - 2]) => {
                    Err(Error::new(format!(
                        "{} is not a known name, and is probably not the category of {}",
                        quoted(&path.join(".")),
                        quoted(name)
                    ))
                    .help(NAME_ITS_FILE))
                }
                (None, Some(position)) => (self.category)(position),
                (None, None) => well_known::by_custom(path).ok_or_else(|| self.unknown(name)),
            },
        }
    }
}

/// A number or an expression that a person typed, perhaps into a spreadsheet.
pub(crate) fn parse(text: &str, names: Names<'_>) -> Result<Number> {
    let text = text.trim();
    literal::refuse_spreadsheet_forms(text)?;
    // A name such as `big-rock` is one name, and not a subtraction.
    let is_one_name = |known: &&str| text.contains([' ', '-']) && lookup_key(known) == lookup_key(text);
    match names.known.iter().position(is_one_name) {
        Some(position) => (names.category)(position),
        None => {
            let text = literal::without_zero_decimals(text);
            // Text with no name may just as well be a spreadsheet formula, so the syntax of the game's
            // language is not used for it.
            let dialect = if mentions_a_name(text) { names.constants.dialect() } else { None };
            evaluate(text, None, &names).or_else(|error| match dialect {
                Some(language) if !text.contains('~') => evaluate(text, Some(language), &names),
                _ => Err(error),
            })
        }
    }
}

/// The value of an expression of a language, if it has only literals in it.
pub(crate) fn literal_expression(text: &str, language: Language) -> Option<Number> {
    let no_category = |_| Err(Error::new("it contains a name"));
    let names = Names { constants: &Constants::default(), known: &[], category: &no_category };
    if mentions_a_name(text) { None } else { evaluate(text, Some(language), &names).ok() }
}

/// The smallest of 16, 32 and 64 bits in which every number fits, as a signed or an unsigned value.
pub(crate) fn width(numbers: impl IntoIterator<Item = Number>) -> u32 {
    let narrowest = |number: Number| [16, 32].into_iter().find(|&width| number.bits(width).is_some());
    numbers.into_iter().map(|number| narrowest(number).unwrap_or(64)).max().unwrap_or(16)
}

/// Reads `number` as a group index, for a table whose masks have `width` bits. `engine` is given if it is
/// known.
pub(crate) fn group_index(number: Number, width: u32, engine: Option<&Engine>) -> Result<i32> {
    let index = i32::try_from(number.value).map_err(|_| {
        Error::new("it does not fit in 32 signed bits")
            .help("Write a negative group with its minus sign, like -1.")
    })?;
    let as_short = index - 0x1_0000 * i32::from((0x8000..=0xFFFF).contains(&index));
    match engine.filter(|engine| engine.groups != Groups::None) {
        Some(engine) if engine.group_bits == 16 => Ok(as_short),
        None if width == 16 && as_short != index => Err(Error::new(format!(
            "{index} means always collide, but a 16-bit index reads it as {as_short}, which means never collide"
        ))
        .help(format!("Write {as_short} if the index has 16 bits, as in Box2D 2. If not, give the engine \
            with --engine."))),
        _ => Ok(index),
    }
}
