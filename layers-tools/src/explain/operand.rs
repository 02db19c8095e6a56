//! What `explain` was asked about: names from the file, or raw numbers.

use std::mem::discriminant;

use layers_compiler::internal::name::{closest, lookup_key, near_miss};
use layers_compiler::internal::prose::{brief, quoted};
use layers_compiler::internal::{
    CopyItem, Draft, Engine, Filter, FilterId, GroupItem, Indexes, LayerSet, QueryItem,
};

use crate::error::{Error, Result};
use crate::number::{self, Constants, Names, Number, mentions_a_name};

const RAW_FORM: &str = "A raw filter is CATEGORY,MASK or CATEGORY,MASK,GROUP, like 0x2,0xF000,-1.";

pub type Query<'a> = QueryItem<'a, Option<Filter>>;
pub type Group<'a> = GroupItem<'a, Option<Indexes>>;

/// What one argument names: one thing, or each team's copy of it.
pub struct Argument<'a> {
    pub operands: Vec<Operand<'a>>,
    pub is_per_team: bool,
}

#[derive(Clone)]
pub enum Operand<'a> {
    Shape(Shape<'a>),
    /// A set or `*`.
    Layers(String, LayerSet),
    Query(Query<'a>),
    Group(Group<'a>),
}

/// A layer, a state or a raw filter.
#[derive(Clone)]
pub struct Shape<'a> {
    pub copy: Option<CopyItem<'a>>,
    pub label: String,
    /// `None` if the file has no numbers.
    pub numbers: Option<Filter>,
    /// `None` if it is raw.
    pub filter: Option<FilterId>,
}

impl<'a> Shape<'a> {
    pub fn of(view: Draft<'a>, id: FilterId) -> Self {
        let item = view.filter(id);
        Self { copy: item.copy, label: brief(item.name), numbers: item.numbers, filter: Some(id) }
    }
}

impl<'a> Operand<'a> {
    pub fn copy(&self) -> Option<CopyItem<'a>> {
        match self {
            Self::Shape(shape) => shape.copy,
            Self::Query(query) => query.copy,
            Self::Layers(..) | Self::Group(_) => None,
        }
    }

    pub fn label(&self) -> String {
        match self {
            Self::Shape(Shape { label, .. }) | Self::Layers(label, _) => label.clone(),
            Self::Query(Query { name, .. }) | Self::Group(Group { name, .. }) => brief(name),
        }
    }

    /// For a copy of a per-team argument, removes its own name and its numbers, so that equal answers can be
    /// merged.
    pub fn as_declared(&self, is_per_team: bool) -> Self {
        let copy = if is_per_team { self.copy() } else { None };
        match (self.clone(), copy) {
            (Self::Shape(shape), Some(copy)) => {
                Self::Shape(Shape { label: brief(copy.of), numbers: None, ..shape })
            }
            (Self::Query(query), Some(copy)) => Self::Query(Query { name: copy.of, numbers: None, ..query }),
            (operand, _) => operand,
        }
    }
}

impl<'a> From<Operand<'a>> for Argument<'a> {
    fn from(operand: Operand<'a>) -> Self {
        Self { operands: vec![operand], is_per_team: false }
    }
}

#[derive(PartialEq, Eq)]
pub enum FileNeed {
    None,
    /// The names in a raw filter may be constants instead.
    IfThereIsOne,
    Always,
}

pub fn file_need(texts: &[&str]) -> FileNeed {
    if texts.len() < 2 || !texts.iter().all(|text| text.contains(',')) {
        FileNeed::Always
    } else if texts.iter().any(|text| mentions_a_name(text)) {
        FileNeed::IfThereIsOne
    } else {
        FileNeed::None
    }
}

pub fn no_numbers() -> Error {
    Error::new(
        "there are no numbers to compare: the file has more layers than bits, or a name means the copies \
         of several teams",
    )
}

/// A number or an expression, in which a layer's name stands for its category.
pub fn number(text: &str, view: Option<Draft<'_>>, constants: &Constants) -> Result<Number> {
    let filters = view.map(Draft::filters).unwrap_or_default();
    let known: Vec<&str> = filters.iter().map(|filter| filter.name).collect();
    let category =
        |at: usize| filters[at].numbers.map(|numbers| Number::of(numbers.category)).ok_or_else(no_numbers);
    number::parse(text, Names { constants, known: &known, category: &category })
}

/// Splits an engine's single number into the category and the mask. In JavaScript, that number is often
/// negative.
pub fn halves(number: Number, engine: &Engine) -> Option<[u64; 2]> {
    let both = number.bits(32)?;
    Some(engine.one_number?.ordered([both >> 16, both & 0xFFFF]))
}

/// The operands, and the width to show their numbers in.
pub fn read<'a>(
    texts: &[&str],
    view: Option<Draft<'a>>,
    constants: &Constants,
) -> Result<(Vec<Argument<'a>>, u32)> {
    let named: Vec<_> =
        texts.iter().map(|text| view.and_then(|view| find(text, view).into_iter().next())).collect();
    let mut raw = Vec::new();
    for (text, _) in texts.iter().zip(&named).filter(|(_, named)| named.is_none()) {
        raw.push(raw_numbers(text, view, constants)?);
    }
    let needed = number::width(raw.iter().flat_map(|[category, mask, _]| [*category, *mask]));
    let width = view.map_or(needed, |view| view.engine().bits);
    let mut raw = raw.into_iter();
    let operand = |(text, named): (&&str, Option<Argument<'a>>)| match named {
        Some(operand) => Ok(operand),
        None => raw_shape(text, raw.next().unwrap_or_default(), width, view)
            .map(|shape| Operand::Shape(shape).into()),
    };
    Ok((texts.iter().zip(named).map(operand).collect::<Result<_>>()?, width))
}

/// Everything that `text` may name, with the most likely meaning first.
fn find<'a>(text: &str, view: Draft<'a>) -> Vec<Argument<'a>> {
    let text = text.trim();
    let is_named = |name: &str, prefix: &str| {
        [Some(text), text.strip_prefix(prefix)]
            .into_iter()
            .flatten()
            .any(|typed| lookup_key(typed) == lookup_key(name))
    };
    let shapes = view
        .filters()
        .into_iter()
        .map(|filter| (Operand::Shape(Shape::of(view, filter.id)), filter.name, ""));
    let queries = view.queries().into_iter().map(|query| (Operand::Query(query), query.name, "query."));
    let sets = view.sets().into_iter().chain(view.teams());
    let sets = sets.map(|set| (Operand::Layers(format!("@{}", brief(set.name)), set.layers), set.name, "@"));
    let groups = view.groups().into_iter().map(|group| (Operand::Group(group), group.name, "group."));
    let mut found: Vec<Argument<'a>> = Vec::new();
    for (operand, name, prefix) in shapes.chain(queries).chain(sets).chain(groups) {
        let is_of_last = |last: &&mut Argument<'_>| {
            last.is_per_team && discriminant(&last.operands[0]) == discriminant(&operand)
        };
        if is_named(name, prefix) {
            found.push(operand.into());
        } else if operand.copy().is_some_and(|copy| is_named(copy.of, prefix)) {
            match found.last_mut().filter(is_of_last) {
                Some(last) => last.operands.push(operand),
                None => found.push(Argument { operands: vec![operand], is_per_team: true }),
            }
        }
    }
    if text == "*" {
        found.push(Operand::Layers("*".to_owned(), view.all_layers()).into());
    }
    found
}

/// How to ask about the other things that have one of these names.
pub fn namesakes(texts: &[&str], view: Draft<'_>) -> Vec<String> {
    let note = |other: Argument<'_>| match other.operands[0].as_declared(other.is_per_team) {
        Operand::Shape(_) => None,
        Operand::Layers(label, _) => Some(("set", label)),
        Operand::Query(query) => Some(("query", format!("query.{}", query.name))),
        Operand::Group(group) => Some(("group", format!("group.{}", group.name))),
    };
    let others = texts.iter().flat_map(|text| find(text, view).into_iter().skip(1));
    let mut notes: Vec<String> = others
        .filter_map(note)
        .map(|(kind, name)| format!("For the {kind} of the same name, write {}.", quoted(&name)))
        .collect();
    notes.dedup();
    notes
}

fn raw_numbers(text: &str, view: Option<Draft<'_>>, constants: &Constants) -> Result<[Number; 3]> {
    if let Some(view) = view
        && !text.contains(',')
    {
        let halves =
            number(text, Some(view), constants).ok().and_then(|number| halves(number, view.engine()));
        let [category, mask] = halves.ok_or_else(|| unknown(text, view, constants))?;
        return Ok([category, mask, 0].map(Number::of));
    }
    let (mut values, mut problems) = (Vec::new(), Vec::new());
    for part in text.split(',').take(4) {
        values.push(number(part, view, constants).map_err(|error| problems.push(error)).unwrap_or_default());
    }
    Error::all(problems).map_err(|error| error.at(&format!("in {}", quoted(text))))?;
    match values[..] {
        [category, mask] => Ok([category, mask, Number::of(0)]),
        [category, mask, group] => Ok([category, mask, group]),
        _ => Err(Error::new(format!("{} is not a filter", quoted(text))).help(RAW_FORM)),
    }
}

fn raw_shape(
    text: &str,
    [category, mask, group]: [Number; 3],
    width: u32,
    view: Option<Draft<'_>>,
) -> Result<Shape<'static>> {
    let too_wide =
        |part: &str| Error::new(format!("the {part} of {} does not fit in {width} bits", quoted(text)));
    let numbers = Filter {
        category: category.bits(width).ok_or_else(|| too_wide("category"))?,
        mask: mask.bits(width).ok_or_else(|| too_wide("mask"))?,
        group: number::group_index(group, width, view.map(Draft::engine))
            .map_err(|error| error.at(&format!("the group of {}", quoted(text))))?,
    };
    Ok(Shape { copy: None, label: brief(text.trim()), numbers: Some(numbers), filter: None })
}

fn unknown(text: &str, view: Draft<'_>, constants: &Constants) -> Error {
    let mut names: Vec<String> = view.filters().iter().map(|filter| filter.name.to_owned()).collect();
    names.extend(view.queries().iter().map(|query| query.name.to_owned()));
    names.extend(view.sets().iter().map(|set| format!("@{}", set.name)));
    names.extend(view.groups().iter().map(|group| group.name.to_owned()));
    names.extend(view.filters().iter().filter_map(|filter| Some(filter.copy?.of.to_owned())));
    let names: Vec<&str> = names.iter().map(String::as_str).collect();
    let help = if let Some(guess) = near_miss(text, &names) {
        format!("Did you mean {}?", quoted(guess))
    } else if number(text, Some(view), constants).is_ok() {
        format!("{RAW_FORM} For one number, use `layers decode`.")
    } else {
        format!("The most similar name is {}.", quoted(closest(text, &names).map_or("", |(name, _)| name)))
    };
    Error::new(format!("nothing in the file is called {}", quoted(text))).help(help)
}
