//! Recognises the statements that set a name, and the heads of blocks.

use super::statements::{Piece, outside_brackets, position, split_at_commas};
use crate::number::language::Language;
use crate::number::token::IntegerType;
use crate::number::token::Token::{self, Mark, Word};

/// A statement with one of these before its `=` is not a plain declaration.
const CONTROL: [&str; 15] = [
    "if", "else", "elif", "elseif", "then", "for", "while", "do", "return", "default", "using", "type",
    "when", "try", "finally",
];
const SCOPES: [&str; 11] = [
    "enum",
    "class",
    "struct",
    "namespace",
    "mod",
    "module",
    "object",
    "interface",
    "impl",
    "trait",
    "extension",
];

pub struct Assignment<'s, 'c> {
    /// The words of the assigned name, such as `MASK.WALL`, without the dots.
    pub path: Vec<Piece<'c>>,
    pub declared_type: Option<IntegerType>,
    pub has_unknown_type: bool,
    pub value: &'s [Piece<'c>],
}

/// `None` unless the whole statement is understood.
pub fn assignments<'s, 'c>(
    statement: &'s [Piece<'c>],
    language: Language,
) -> Option<Vec<Assignment<'s, 'c>>> {
    let sides = |part: &'s [Piece<'c>]| {
        let sign = position(part, |token| matches!(token, Mark("=" | ":=")))?;
        Some((&part[..sign], &part[sign + 1..]))
    };
    let pairs: Vec<_> = if language.assigns_in_parallel() {
        let (names, values) = sides(statement)?;
        let (names, values) = (split_at_commas(names), split_at_commas(values));
        if names.len() != values.len() {
            return None;
        }
        names.into_iter().zip(values).collect()
    } else {
        // `int a, b = 2` declares `a` without setting it.
        split_at_commas(statement).into_iter().filter_map(sides).collect()
    };
    // In `short a = 1, b = 2`, both names have the first type.
    let shares_type = matches!(language, Language::C | Language::CSharp | Language::Java);
    let mut shared_type = None;
    let assignment = |(left, value): (&[Piece<'c>], _)| {
        let (path, own_type) = target(left, language)?;
        shared_type = if shares_type { own_type.or(shared_type) } else { None };
        let has_unknown_type = has_unknown_type(left, &path, language);
        Some(Assignment { path, declared_type: own_type.or(shared_type), has_unknown_type, value })
    };
    pairs.into_iter().map(assignment).collect::<Option<Vec<_>>>().filter(|all| !all.is_empty())
}

/// Whether the left side of an `=` has a word that may be a type of the game's own, such as `Bits`.
fn has_unknown_type(left: &[Piece<'_>], path: &[Piece<'_>], language: Language) -> bool {
    use Language::{C, CSharp, Go, Kotlin, Rust, Swift};
    /// These words do not affect the width, or are an engine's type for a mask.
    const HARMLESS: [&str; 9] =
        ["auto", "const", "constexpr", "static", "var", "val", "let", "Group", "LayerMask"];
    let mut others = left.iter().filter(|piece| path.iter().all(|part| part.offset != piece.offset));
    let last_word = others.rfind(|piece| matches!(piece.token, Word(_)));
    matches!(language, C | CSharp | Go | Kotlin | Rust | Swift)
        && last_word.is_some_and(|word| !HARMLESS.contains(&word.token.text()))
}

/// Whether the statement is like `use other::*` or `using namespace other`. Rust's `use super::*` does not
/// count, because it imports only the surrounding names.
pub fn imports_everything(statement: &[Piece<'_>]) -> bool {
    let words: Vec<&str> = statement.iter().map(|piece| piece.token.text()).collect();
    match words[..] {
        ["use", "super", "::", "*"] => false,
        ["use", .., "*"] | ["pub", "use", .., "*"] | ["using", "namespace" | "enum" | "static", ..] => true,
        _ => false,
    }
}

/// What the left side of an `=` names, and its type.
pub fn target<'c>(left: &[Piece<'c>], language: Language) -> Option<(Vec<Piece<'c>>, Option<IntegerType>)> {
    let type_start = match language {
        Language::C | Language::CSharp | Language::Java => None,
        Language::Go => {
            left.iter().position(|it| !matches!(it.token, Word("const" | "var"))).map(|at| at + 1)
        }
        _ => position(left, |token| token == Mark(":")),
    };
    let (named, type_after) = left.split_at(type_start.unwrap_or(left.len()));
    let path = path_at_end(named);
    let before = &named[..named.len() - (path.len() * 2).checked_sub(1)?];
    let is_plain = |piece: &Piece<'_>| match piece.token {
        Word(word) => !CONTROL.contains(&word),
        // The colon of `public:`.
        token => matches!(token, Mark("." | "::")) || (token == Mark(":") && language == Language::C),
    };
    let is_member_of_a_result = before.last().is_some_and(|piece| piece.token == Mark("."));
    if !before.iter().all(is_plain) || is_member_of_a_result || CONTROL.contains(&path[0].token.text()) {
        return None;
    }
    if language == Language::Go && !type_after.iter().all(|piece| matches!(piece.token, Word(_))) {
        return None;
    }
    Some((path, integer_type(if type_after.is_empty() { before } else { type_after }, language)))
}

/// The type that the last words of `pieces` name.
pub fn integer_type(pieces: &[Piece<'_>], language: Language) -> Option<IntegerType> {
    let words = pieces.iter().map(|piece| piece.token.text()).filter(|word| *word != "const");
    let words: Vec<&str> = words.rev().take_while(|word| language.integer_type(&[word]).is_some()).collect();
    // A hint in Python converts nothing.
    if language == Language::Python { None } else { language.integer_type(&words) }
}

/// The words of the `a.b.c` that `pieces` end with.
fn path_at_end<'c>(mut pieces: &[Piece<'c>]) -> Vec<Piece<'c>> {
    let mut path = Vec::new();
    while let [before @ .., last @ Piece { token: Word(_), .. }] = pieces {
        path.push(*last);
        let [before @ .., Piece { token: Mark("." | "::"), .. }] = before else { break };
        pieces = before;
    }
    path.reverse();
    path
}

/// The names that a statement may set, for a statement that is not understood.
pub fn changed_names<'c>(statement: &[Piece<'c>], language: Language) -> Vec<Vec<Piece<'c>>> {
    let sets = |token: Token<'_>| {
        matches!(token, Mark("=" | ":=" | "|=" | "&=" | "^=" | "+=" | "-=" | "*=" | "/=" | "<<=" | ">>="))
    };
    let mut paths = Vec::new();
    for sign in outside_brackets(statement).filter(|&at| sets(statement[at].token)) {
        // The first characters of an operator such as `//=` or `??=` are separate tokens.
        let is_an_operator =
            |piece: &&Piece<'_>| matches!(piece.token, Mark(mark) if !matches!(mark, ")" | "]"));
        let operator_length = statement[..sign].iter().rev().take(2).take_while(is_an_operator).count();
        paths.push(path_at_end(&statement[..sign - operator_length]));
    }
    if let Some(sign) = position(statement, sets)
        && language.assigns_in_parallel()
    {
        paths.extend(split_at_commas(&statement[..sign]).into_iter().rev().skip(1).map(path_at_end));
    }
    for at in (0..statement.len()).filter(|&at| matches!(statement[at].token, Mark("++" | "--"))) {
        paths.extend([
            path_at_end(&statement[..at]),
            path_at_end(&statement[at + 1..statement.len().min(at + 2)]),
        ]);
    }
    paths.retain(|path| !path.is_empty());
    paths
}

/// The head of a class, an enum or the like.
pub struct ScopeHead<'c> {
    pub keyword: &'c str,
    pub name: Option<&'c str>,
    /// The base type of an enum, as in `enum Bits : short`.
    pub base_type: Option<IntegerType>,
    /// Whether it inherits members that its own code can use by their bare names.
    pub has_a_base: bool,
}

pub fn scope_head<'c>(head: &[Piece<'c>], language: Language) -> Option<ScopeHead<'c>> {
    let start = position(head, |token| SCOPES.contains(&token.text()))?;
    let is_code = |token: Token<'_>| CONTROL.contains(&token.text()) && token != Word("default");
    let keyword = head[start].token.text();
    let is_function = language == Language::C && head.last()?.token == Mark(")");
    let is_set = position(head, |token| token == Mark("=")).is_some();
    if is_function || is_set || position(&head[..start], is_code).is_some() || language == Language::Lua {
        return None;
    }
    let rest = &head[start + 1..];
    let end = position(rest, |token| {
        matches!(
            token,
            Mark(":" | "(" | "<") | Word("extends" | "implements" | "where" | "final" | "constructor")
        )
    });
    let mut words = rest[..end.unwrap_or(rest.len())].iter().rev().map(|piece| piece.token.text());
    let name =
        words.find(|word| !matches!(*word, "private" | "internal")).filter(|word| !SCOPES.contains(word));
    let is_companion = head[..start].iter().any(|piece| piece.token == Word("companion"));
    let base_type = end.and_then(|end| integer_type(&rest[end..], language));
    let has_a_base = !matches!(language, Language::JavaScript | Language::Rust)
        && position(rest, |token| matches!(token, Mark(":") | Word("extends" | "implements"))).is_some();
    if is_companion {
        return None;
    }
    Some(ScopeHead { keyword, name, base_type, has_a_base })
}
