//! Computes the value of every definition, and finds the definition that a name means.

use std::cell::Cell;

use layers_compiler::internal::name::lookup_key;
use layers_compiler::internal::prose::quoted;

use super::outline::{Definition, Outline, Value};
use crate::error::{Error, Result};
use crate::number::arithmetic::cast;
use crate::number::expression::{Lookup, evaluate};
use crate::number::token::{is_in_word, tokens};
use crate::number::{Number, well_known};

/// How many passes to make over the definitions. A definition that uses a later definition needs another
/// pass.
const PASSES: usize = 8;
/// A name that is defined more often than this is a variable.
const MAX_DEFINITIONS: usize = 32;

const WRITE_THE_NUMBER: &str = "Write the number instead of the name.";

/// The source files, each read in one language.
pub struct Reading {
    pub outline: Outline,
    values: Vec<Result<Number, Failure>>,
}

#[derive(Clone)]
enum Failure {
    Own(Error),
    /// The value needs this definition, which could not be computed either.
    Needs(usize),
}

impl Reading {
    pub fn of(outline: Outline) -> Self {
        let values = (0..outline.definitions.len()).map(|own| Err(Failure::Needs(own))).collect();
        let mut reading = Self { outline, values };
        for _ in 0..PASSES {
            let mut is_settled = true;
            for position in 0..reading.values.len() {
                if matches!(reading.values[position], Err(Failure::Needs(_))) {
                    reading.values[position] = reading.work_out(position);
                    is_settled &= matches!(reading.values[position], Err(Failure::Needs(_)));
                }
            }
            if is_settled {
                break;
            }
        }
        reading
    }

    fn work_out(&self, position: usize) -> Result<Number, Failure> {
        let definition = &self.outline.definitions[position];
        let language = Some(self.outline.files[definition.file].language);
        let refused = |cause: &str| Err(Failure::Own(Error::new(cause).help(WRITE_THE_NUMBER)));
        if self.outline.scopes[definition.owner].may_change {
            return refused("another statement may replace any member of its table");
        }
        let (text, declared_type) = match &definition.value {
            Value::Unknown(cause) => return refused(cause),
            Value::Layer(bit) => return Ok(Number { is_layer: true, ..Number::of(1_u32 << bit) }),
            Value::After(None) => return Ok(Number::of(0)),
            Value::After(Some(before)) => {
                let before = self.values[*before].as_ref().map_err(|_| self.failure_through(*before))?;
                return Ok(Number { value: before.value + 1, ..*before });
            }
            Value::Macro(text) | Value::OfUnknownType(text) => (text, None),
            Value::Expression(text, declared_type) => (text, *declared_type),
        };
        let names = Inside { reading: self, position, failed: Cell::new(None) };
        match evaluate(text, language, &names) {
            Ok(number) if number.value < 0 && matches!(definition.value, Value::OfUnknownType(_)) => {
                refused("its bits depend on the width of its type, which is not known")
            }
            Ok(number) => Ok(declared_type.map_or(number, |target| cast(number, target, language))),
            Err(error) => Err(names.failed.get().map_or(Failure::Own(error), |it| self.failure_through(it))),
        }
    }

    /// The failure to report for a value that needs the definition at `position`.
    fn failure_through(&self, position: usize) -> Failure {
        match self.values[position] {
            Err(Failure::Needs(cause)) => Failure::Needs(cause),
            _ => Failure::Needs(position),
        }
    }

    /// The definitions that have a value.
    pub fn numbers(&self) -> impl Iterator<Item = (usize, Number)> {
        self.values.iter().enumerate().filter_map(|(position, value)| Some((position, *value.as_ref().ok()?)))
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.numbers().map(|(position, _)| self.outline.definitions[position].name.as_str())
    }

    /// `None` if the sources do not mention this name.
    pub fn value(&self, path: &[&str]) -> Option<Result<Number>> {
        self.find(path, None).map(|found| self.value_of(&found?))
    }

    /// The definitions that `path` means inside the definition at `from`. If `from` is `None`, the user typed
    /// the path.
    fn find(&self, path: &[&str], from: Option<usize>) -> Option<Result<Found>> {
        let (&name, qualifiers) = path.split_last()?;
        let found = match (qualifiers, from) {
            ([] | ["crate" | "super" | "window" | "_G"], Some(from)) => match self.in_sight_of(from, name) {
                Ok(found) => found,
                Err(error) => return Some(Err(error)),
            },
            (["Self" | "self" | "this"], Some(from)) => {
                return Some(self.among(&[self.outline.definitions[from].owner], name, "Self"));
            }
            ([] | ["crate" | "super" | "window" | "_G" | "Self" | "self" | "this"], None) => {
                self.anywhere(name)
            }
            ([.., qualifier], _) => return self.qualified(path, qualifier, name, from),
        };
        if found.is_empty() {
            return None;
        }
        Some(Ok(Found::Same(found)))
    }

    /// For a name that the user typed: the definitions at the top of a file, or else those in any class.
    fn anywhere(&self, name: &str) -> Vec<usize> {
        let at_the_top = self.at_the_top(name);
        if at_the_top.is_empty() {
            limited(self.outline.definitions_named.get(name).into_iter().flatten())
        } else {
            at_the_top
        }
    }

    fn at_the_top(&self, name: &str) -> Vec<usize> {
        limited(self.outline.files.iter().flat_map(|file| self.outline.members(file.root, name)))
    }

    /// For a name inside the definition at `from`: the definitions in the nearest scope around it.
    fn in_sight_of(&self, from: usize, name: &str) -> Result<Vec<usize>> {
        let outline = &self.outline;
        let Definition { context, file, .. } = outline.definitions[from];
        let file = &outline.files[file];
        let refused = |cause: &str| {
            Err(Error::new(format!("it uses {}, which {cause}", quoted(name))).help(WRITE_THE_NUMBER))
        };
        if file.imported.contains(name) {
            return refused("is imported");
        }
        let is_a_macro = |&position: &usize| matches!(outline.definitions[position].value, Value::Macro(_));
        let at_the_top = self.at_the_top(name);
        for scope in outline.outwards(context) {
            let is_nested = outline.scopes[scope].parent.is_some();
            let must_come_first = file.language.declares_before_use() && is_nested;
            let members = outline.members(scope, name);
            if members.first().is_some_and(|&first| !must_come_first || first < from) {
                return Ok(limited(members.iter()));
            }
            let is_in_the_sources = outline.definitions_named.contains_key(name);
            if outline.scopes[scope].inherits
                && is_nested
                && is_in_the_sources
                && !at_the_top.iter().any(is_a_macro)
            {
                return refused("may be inherited from another class");
            }
        }
        if at_the_top.is_empty() && outline.definitions_named.contains_key(name) {
            return refused("the sources define only in another class, enum or table");
        }
        Ok(at_the_top)
    }

    fn qualified(
        &self,
        path: &[&str],
        qualifier: &str,
        name: &str,
        from: Option<usize>,
    ) -> Option<Result<Found>> {
        let outline = &self.outline;
        if let Some(named) = outline.scopes_named.get(qualifier) {
            // If several scopes have that name, prefer those inside the named outer scope, or else the
            // nearest scope.
            let outer = path.len().checked_sub(3).and_then(|at| outline.scopes_named.get(path[at]));
            let mut scopes = limited(named.iter());
            let mut around =
                from.into_iter().flat_map(|it| outline.outwards(outline.definitions[it].context));
            if let Some(outer) = outer {
                scopes =
                    limited(outer.iter()).iter().filter_map(|&it| outline.child(it, qualifier)).collect();
            } else if let Some(nearest) = around.find_map(|it| outline.child(it, qualifier)) {
                let has_it = !outline.members(nearest, name).is_empty();
                scopes = if has_it { vec![nearest] } else { scopes };
            }
            return Some(self.among(&scopes, name, qualifier));
        }
        if well_known::of_a_library(path).is_some() {
            return None;
        }
        // A file can be named by its file name. The user may also use any name under which another file
        // imports it.
        let mut files: Vec<_> =
            outline.files.iter().filter(|it| lookup_key(&it.stem) == lookup_key(qualifier)).collect();
        if files.is_empty() && from.is_none() && !well_known::suggests_no_category(qualifier) {
            files.extend(outline.files.iter().filter(|file| file.language.imports_under_any_name()));
        }
        let found =
            limited(files.iter().flat_map(|file| outline.members(file.export.unwrap_or(file.root), name)));
        if !found.is_empty() {
            return Some(Ok(Found::Same(found)));
        }
        let &other = outline.definitions_named.get(name)?.first()?;
        let message = format!(
            "the sources have no {}, and the {} at {} is not in it",
            quoted(qualifier),
            quoted(name),
            outline.place(other)
        );
        Some(Err(Error::new(message)
            .help(format!("Give --constants the file that defines {}.", quoted(qualifier)))))
    }

    fn among(&self, scopes: &[usize], name: &str, qualifier: &str) -> Result<Found> {
        let found = limited(scopes.iter().flat_map(|&scope| self.outline.members(scope, name)));
        let bits =
            scopes.first().map(|&it| &self.outline.scopes[it]).filter(|it| it.has_bits && scopes.len() == 1);
        match (name, bits) {
            _ if !found.is_empty() => Ok(Found::Same(found)),
            ("empty", Some(_)) => Ok(Found::Union(Vec::new())),
            ("all" | "all_bits", Some(bits)) if bits.members.len() <= 2 * u64::BITS as usize => {
                Ok(Found::Union(bits.members.values().flatten().copied().collect()))
            }
            _ => Err(Error::new(format!("{} has no {} that can be read", quoted(qualifier), quoted(name)))
                .help("Check the spelling, or write the number instead of the name.")),
        }
    }

    fn value_of(&self, found: &Found) -> Result<Number> {
        let (Found::Same(positions) | Found::Union(positions)) = found;
        let name = |position: usize| quoted(&self.outline.definitions[position].name);
        if matches!(found, Found::Same(_)) && positions.len() > MAX_DEFINITIONS {
            return Err(Error::new(format!(
                "{} is set in more than {MAX_DEFINITIONS} places",
                name(positions[0])
            )));
        }
        let numbers: Vec<Number> = positions.iter().map(|&it| self.explained(it)).collect::<Result<_>>()?;
        if matches!(found, Found::Union(_)) {
            return Ok(Number::of(numbers.iter().fold(0, |all, number| all | number.value)));
        }
        let Some(other) = numbers.iter().position(|number| number.value != numbers[0].value) else {
            return Ok(numbers[0]);
        };
        let [first, second] =
            [0, other].map(|at| format!("{} at {}", numbers[at].value, self.outline.place(positions[at])));
        Err(Error::new(format!("{} is {first}, and {second}", name(positions[0])))
            .help("Put the name of its enum or class before it, like Category.PLAYER, or write the number."))
    }

    fn explained(&self, position: usize) -> Result<Number> {
        let shown = |it: usize| {
            format!("{}, at {}", quoted(&self.outline.definitions[it].name), self.outline.place(it))
        };
        let cause = match &self.values[position] {
            Ok(number) => return Ok(*number),
            Err(Failure::Own(error)) => error.clone(),
            Err(Failure::Needs(other)) => match &self.values[*other] {
                Err(Failure::Own(error)) => error.clone().at(&format!("it needs {}", shown(*other))),
                _ => Error::new(format!(
                    "it depends on itself, or on a chain of more than {PASSES} names that are defined later"
                )),
            },
        };
        Err(cause.at(&format!("{}, cannot be calculated", shown(position))))
    }

    /// The text of a C macro. `None` if the text is one number or is in brackets, because then its value is
    /// enough.
    pub fn expansion(&self, name: &str) -> Option<&str> {
        let (&first, others) = self.outline.definitions_named.get(name)?.split_first()?;
        let text = |position: usize| match &self.outline.definitions[position].value {
            Value::Macro(text) => Some(text.as_str()),
            _ => None,
        };
        if self.values[first].is_err() {
            return None;
        }
        let body = text(first)?;
        let is_certain = others.iter().take(MAX_DEFINITIONS).all(|&other| text(other) == Some(body));
        if !is_certain || is_one_operand(body) {
            return None;
        }
        Some(body)
    }

    /// As `file:line`, where the code first has this word.
    pub fn first_use(&self, name: &str) -> Option<String> {
        self.outline.files.iter().find_map(|file| {
            let mut lines = file.code.split(['\n', super::blank::SOFT_BREAK]);
            let line = lines.position(|line| line.split(|c| !is_in_word(c)).any(|word| word == name))?;
            Some(format!("{}:{}", file.name, line + 1))
        })
    }
}

enum Found {
    /// Several definitions, which must all have the same value.
    Same(Vec<usize>),
    Union(Vec<usize>),
}

/// Takes at most one definition more than the limit, which is enough to know that the limit is exceeded.
fn limited<'p>(positions: impl Iterator<Item = &'p usize>) -> Vec<usize> {
    positions.take(MAX_DEFINITIONS + 1).copied().collect()
}

fn is_one_operand(text: &str) -> bool {
    let mut depths = text.chars().scan(0, |depth, c| {
        *depth += i32::from(c == '(') - i32::from(c == ')');
        Some(*depth)
    });
    let is_bracketed =
        text.starts_with('(') && depths.position(|depth| depth == 0) == Some(text.chars().count() - 1);
    is_bracketed || (text.starts_with(|c: char| c.is_ascii_digit()) && tokens(text).len() == 1)
}

/// Looks up names from inside one definition.
struct Inside<'r> {
    reading: &'r Reading,
    position: usize,
    /// A definition that this definition needed, and that has no value yet.
    failed: Cell<Option<usize>>,
}

impl Lookup for Inside<'_> {
    fn value(&self, path: &[&str]) -> Result<Number> {
        let Some(found) = self.reading.find(path, Some(self.position)).transpose()? else {
            return well_known::of_a_library(path).or_else(|| well_known::by_custom(path)).ok_or_else(|| {
                Error::new(format!("it uses {}, which the sources do not define", quoted(&path.join("."))))
                    .help("Add another --constants with the file that defines the name.")
            });
        };
        let (Found::Same(positions) | Found::Union(positions)) = &found;
        self.failed.set(positions.iter().copied().find(|&it| self.reading.values[it].is_err()));
        self.reading.value_of(&found)
    }

    fn expansion(&self, name: &str) -> Option<&str> {
        self.reading.expansion(name)
    }
}
