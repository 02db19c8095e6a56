//! Goes through a file's statements, and notes what each defines.

use std::path::Path;

use super::blank::code_of;
use super::declaration::{self, ScopeHead};
use super::doubts;
use super::outline::{Definition, File, Outline, Value};
use super::statements::{self, End, Piece, pieces, position, without_attributes};
use crate::error::{Error, Result};
use crate::number::language::Language;
use crate::number::token::IntegerType;
use crate::number::token::Token::{Mark, Word};

/// How many blocks may be open, and how many parts a name may have.
const MAX_DEPTH: usize = 128;

const NOT_A_DECLARATION: &str = "the statement there is not a plain declaration of one number";
const OBJECT: &str =
    "a member of a Java or Kotlin enum is an object, and its number is known only when the game runs";
const ODD_MEMBER: &str = "this member of the enum is not understood";
const CONDITIONAL: &str = "its position in the enum depends on how the game is compiled";
const UNDER_A_CONDITION: &str =
    "it is set under a condition, so it depends on how the game is compiled or run";
const UNDEFINED: &str = "`#undef` removes it";

#[derive(Clone, Copy, PartialEq, Eq)]
enum BlockType {
    /// Statements: a file, a class or a function.
    Code,
    /// Members that count up.
    Enum,
    /// The members of a Java or Kotlin enum, up to its first `;`.
    Objects,
    /// An enum that derives Avian's `PhysicsLayer`.
    Layers,
    /// A JavaScript object or a Lua table.
    Table,
}

#[derive(Clone)]
struct Block {
    block_type: BlockType,
    owner: usize,
    context: usize,
    /// The number of brackets that were open before this block.
    outer_depth: usize,
    /// For a Python class, the indentation of its first line.
    indent: Option<usize>,
    base_type: Option<IntegerType>,
    /// Another scope in which the members can be used. For example, the members of a C enum are visible
    /// around the enum.
    also_in: Option<usize>,
    /// The definitions of an enum's members so far.
    members: Vec<usize>,
    is_conditional: bool,
}

struct Scanner<'s> {
    outline: &'s mut Outline,
    code: &'s str,
    language: Language,
    blocks: Vec<Block>,
    export: Option<usize>,
}

pub fn scan(outline: &mut Outline, name: &str, source: &str, language: Language) -> Result {
    let (code, root) = (code_of(source, language), outline.unnamed_scope(None));
    let top = Block {
        block_type: BlockType::Code,
        owner: root,
        context: root,
        outer_depth: 0,
        indent: None,
        base_type: None,
        also_in: None,
        members: Vec::new(),
        is_conditional: false,
    };
    let mut scanner = Scanner { outline, code: &code, language, blocks: vec![top], export: None };
    let pieces = pieces(&code);
    scanner.all(&pieces).map_err(|line| {
        Error::new(format!("{name}:{line}: the code is nested more than {MAX_DEPTH} levels deep"))
    })?;
    let export = scanner.export;
    let imported = doubts::imported_names(&pieces, language);
    for table in doubts::changed_tables(&pieces) {
        for &scope in outline.scopes_named.get(table).into_iter().flatten() {
            outline.scopes[scope].may_change = true;
        }
    }
    let conditional_lines = doubts::conditional_lines(&code, language);
    for definition in
        outline.definitions.iter_mut().filter(|definition| definition.file == outline.files.len())
    {
        if conditional_lines.get(definition.line - 1) == Some(&true) {
            definition.value = Value::Unknown(UNDER_A_CONDITION);
        }
    }
    let stem = Path::new(name).file_stem().unwrap_or_default().to_string_lossy().into_owned();
    outline.files.push(File { name: name.to_owned(), stem, language, code, root, export, imported });
    Ok(())
}

impl Scanner<'_> {
    fn block(&mut self) -> &mut Block {
        let innermost = self.blocks.len() - 1;
        &mut self.blocks[innermost]
    }

    /// If the code is nested too deeply, the error has the line number.
    fn all(&mut self, pieces: &[Piece<'_>]) -> Result<(), usize> {
        let code = self.without_directives(pieces);
        let (mut rest, mut depth) = (&code[..], 0);
        while let Some(first) = rest.first() {
            while self.block().indent.zip(first.indent).is_some_and(|(head, indent)| indent <= head) {
                self.blocks.pop();
            }
            let is_in_list = self.block().block_type != BlockType::Code;
            let (length, end) = statements::next(rest, &mut depth, is_in_list, self.language);
            let statement = &rest[..length];
            rest = &rest[length + usize::from(end != End::Other)..];
            match end {
                End::Open => self.open(statement, std::mem::take(&mut depth)),
                _ => self.statement(statement),
            }
            if self.blocks.len() > MAX_DEPTH {
                return Err(first.line);
            }
            if end == End::Semicolon && self.block().block_type == BlockType::Objects {
                self.block().block_type = BlockType::Code;
            }
            if end == End::Close && self.blocks.len() > 1 {
                depth = self.close(rest);
            }
        }
        Ok(())
    }

    /// Reads C's macros, and leaves one `#` for each line that makes code conditional.
    fn without_directives<'c>(&mut self, pieces: &[Piece<'c>]) -> Vec<Piece<'c>> {
        if !matches!(self.language, Language::C | Language::CSharp) {
            return pieces.to_vec();
        }
        let mut code = Vec::new();
        for line in pieces.chunk_by(|_, next| next.indent.is_none()) {
            match line {
                [Piece { token: Mark("#"), .. }, Piece { token: Word("define"), .. }, name, body @ ..] => {
                    let name_end = name.offset + name.token.text().len();
                    let takes_arguments =
                        body.first().is_some_and(|it| it.token == Mark("(") && it.offset == name_end);
                    if !body.is_empty() && !takes_arguments {
                        self.define(&[*name], Value::Macro(self.text(body)));
                    }
                }
                [Piece { token: Mark("#"), .. }, Piece { token: Word("undef"), .. }, name] => {
                    self.define(&[*name], Value::Unknown(UNDEFINED));
                }
                [hash @ Piece { token: Mark("#"), .. }, word, ..] => {
                    let word = word.token.text();
                    code.extend(
                        (word.starts_with("if")
                            || word.starts_with("el")
                            || matches!(word, "endif" | "include"))
                        .then_some(*hash),
                    );
                }
                _ => code.extend(line),
            }
        }
        code
    }

    /// The text of the pieces, on one line.
    fn text(&self, pieces: &[Piece<'_>]) -> String {
        let Some((first, last)) = pieces.first().zip(pieces.last()) else { return String::new() };
        let text = self.code.get(first.offset..last.offset + last.token.text().len()).unwrap_or_default();
        text.split_whitespace().collect::<Vec<_>>().join(" ")
    }

    fn statement(&mut self, whole: &[Piece<'_>]) {
        let conditions =
            whole.iter().take_while(|it| it.token == Mark("#") && self.language != Language::Rust).count();
        let has_cfg = self.language == Language::Rust && whole.iter().any(|piece| piece.token == Word("cfg"));
        self.block().is_conditional |= conditions > 0 || has_cfg;
        let mut statement = without_attributes(&whole[conditions..], self.language);
        let block_type = self.block().block_type;
        if block_type != BlockType::Code {
            statement.pop_if(|piece| piece.token == Mark(","));
            statement.pop_if(|piece| piece.token == Mark("#"));
        }
        match block_type {
            _ if statement.is_empty() => {}
            BlockType::Code => self.code_statement(&statement),
            BlockType::Table => self.table_entry(&statement),
            _ => self.member(&statement, whole.iter().any(|piece| piece.token == Word("default"))),
        }
    }

    fn code_statement(&mut self, statement: &[Piece<'_>]) {
        let words: Vec<&str> = statement.iter().take(6).map(|piece| piece.token.text()).collect();
        if let ["return", table] | ["export", "default", table] | ["module", ".", "exports", "=", table] =
            words[..]
        {
            let root = self.blocks[0].owner;
            self.export = self.outline.child(root, table).or(self.export);
        } else if let ("class", Some(name), true) = (words[0], words.get(1), self.language.nests_by_indent())
        {
            let around = self.block().clone();
            let scope = self.outline.scope(around.owner, name);
            self.blocks.push(Block { owner: scope, context: scope, indent: statement[0].indent, ..around });
            // The body of the block may be on the same line.
            let body =
                position(statement, |token| token == Mark(":")).map_or(&[][..], |at| &statement[at + 1..]);
            self.assign(body);
        } else if declaration::imports_everything(statement) {
            let scope = self.block().context;
            self.outline.scopes[scope].inherits = true;
        } else {
            self.assign(statement);
        }
    }

    fn assign(&mut self, statement: &[Piece<'_>]) {
        let Some(assignments) = declaration::assignments(statement, self.language) else {
            return self.give_up_on(statement);
        };
        for assignment in assignments {
            let text = self.text(assignment.value);
            let value = match assignment.declared_type {
                None if assignment.has_unknown_type => Value::OfUnknownType(text),
                declared_type => Value::Expression(text, declared_type),
            };
            self.define(&assignment.path, value);
            self.give_up_on(assignment.value);
        }
    }

    /// Marks every name that an unknown statement may set. Those names are then refused, and not read from
    /// another statement.
    fn give_up_on(&mut self, statement: &[Piece<'_>]) {
        for path in declaration::changed_names(statement, self.language) {
            self.define(&path, Value::Unknown(NOT_A_DECLARATION));
        }
    }

    fn table_entry(&mut self, entry: &[Piece<'_>]) {
        let sign = if self.language == Language::JavaScript { ":" } else { "=" };
        match entry {
            [name @ Piece { token: Word(_), .. }, mark, value @ ..] if mark.token == Mark(sign) => {
                self.define(&[*name], Value::Expression(self.text(value), None));
            }
            // JavaScript's `{ A }` means `{ A: A }`.
            [name @ Piece { token: Word(_), .. }] if sign == ":" => {
                self.define(&[*name], Value::Expression(self.text(entry), None));
            }
            // `...more`, `[key]` and `"key"` may each replace a member.
            [Piece { token: Mark("." | "[" | "\""), .. }, _, ..] => {
                let table = self.block().owner;
                self.outline.scopes[table].may_change = true;
            }
            _ => {}
        }
    }

    fn member(&mut self, member: &[Piece<'_>], is_default: bool) {
        let block = self.block();
        let (block_type, base_type, is_conditional) =
            (block.block_type, block.base_type, block.is_conditional);
        let previous = block.members.last().copied();
        let value = match (block_type, member) {
            (BlockType::Objects, _) => Value::Unknown(OBJECT),
            (BlockType::Enum, [Piece { token: Word(_), .. }, Piece { token: Mark("="), .. }, value @ ..]) => {
                Value::Expression(self.text(value), base_type)
            }
            _ if is_conditional => Value::Unknown(CONDITIONAL),
            (BlockType::Layers, _) => Value::Layer(0),
            // A name alone could also be a macro that stands for several members.
            (_, [Piece { token: Word(name), .. }]) if !self.is_macro(name) => Value::After(previous),
            _ => Value::Unknown(ODD_MEMBER),
        };
        let definition = self.define(&member[..1], value);
        let members = &mut self.block().members;
        // Avian gives bit 0 to the default variant.
        members.insert(
            if is_default && block_type == BlockType::Layers { 0 } else { members.len() },
            definition,
        );
    }

    fn is_macro(&self, name: &str) -> bool {
        let first = self.outline.members(self.blocks[0].owner, name).first();
        first.is_some_and(|&it| matches!(self.outline.definitions[it].value, Value::Macro(_)))
    }

    /// The scope that the qualifiers of a name lead to.
    fn scope_at(&mut self, qualifiers: &[Piece<'_>]) -> usize {
        let mut scope = self.block().owner;
        for (at, qualifier) in qualifiers.iter().take(MAX_DEPTH).enumerate() {
            scope = match qualifier.token.text() {
                "self" | "this" | "module" | "exports" | "window" | "_G" => scope,
                name => {
                    let around = self.outline.outwards(scope).find_map(|it| self.outline.child(it, name));
                    match around {
                        Some(around) if at == 0 => around,
                        _ => self.outline.scope(scope, name),
                    }
                }
            };
        }
        scope
    }

    fn define(&mut self, path: &[Piece<'_>], value: Value) -> usize {
        let (qualifiers, name) = (&path[..path.len() - 1], path[path.len() - 1]);
        let (owner, line, name) = (self.scope_at(qualifiers), name.line, name.token.text().to_owned());
        let Block { block_type, context, also_in, .. } = *self.block();
        // Any object literal has keys such as `player`, and they must not hide a layer's name.
        let needs_qualifier = block_type == BlockType::Table
            && self.language == Language::JavaScript
            && name != name.to_uppercase();
        // C++ looks in the class when it defines a member outside it.
        let context = if self.language == Language::C { owner } else { context };
        let file = self.outline.files.len();
        let definition =
            self.outline.define(Definition { name, file, line, owner, context, value }, needs_qualifier);
        also_in.into_iter().for_each(|scope| self.outline.show_in(scope, definition));
        definition
    }

    fn open(&mut self, whole: &[Piece<'_>], outer_depth: usize) {
        let head = without_attributes(whole, self.language);
        let Block { block_type, owner, context, .. } = *self.block();
        let mut block =
            Block { block_type: BlockType::Code, owner, context, outer_depth, ..self.blocks[0].clone() };
        block.is_conditional = false;
        if let Some(scope_head) = declaration::scope_head(&head, self.language)
            && block_type == BlockType::Code
        {
            self.open_scope(&mut block, &scope_head, whole);
        } else if let Some(table) = self.table_after(&head) {
            (block.block_type, block.owner) = (BlockType::Table, table);
        } else if matches!(block_type, BlockType::Code | BlockType::Table) {
            self.give_up_on(&head);
        } else if !head.is_empty() {
            self.member(&[head[0], head[0]], false);
        }
        self.blocks.push(block);
    }

    fn open_scope(&mut self, block: &mut Block, head: &ScopeHead<'_>, whole: &[Piece<'_>]) {
        let (around, has) = (block.owner, |word: &str| whole.iter().any(|piece| piece.token == Word(word)));
        block.owner = match head.name {
            Some(name) => self.outline.scope(around, name),
            None => self.outline.unnamed_scope(Some(around)),
        };
        block.block_type = match (head.keyword, self.language) {
            ("enum", Language::Java | Language::Kotlin) => BlockType::Objects,
            ("enum", Language::Rust) if has("PhysicsLayer") => BlockType::Layers,
            ("enum", language) if language != Language::Swift => BlockType::Enum,
            _ => BlockType::Code,
        };
        let is_plain_enum = self.language == Language::C
            && block.block_type == BlockType::Enum
            && !has("class")
            && !has("struct");
        block.also_in = (is_plain_enum || head.name.is_none()).then_some(around);
        block.base_type = head.base_type;
        self.outline.scopes[block.owner].inherits |= head.has_a_base && block.block_type == BlockType::Code;
        // Rust reaches a type's own constants only through `Self::`.
        if self.language != Language::Rust || head.keyword == "mod" {
            block.context = block.owner;
        }
        let is_bitflags =
            self.language == Language::Rust && head.keyword == "struct" && head.base_type.is_some();
        self.outline.scopes[block.owner].has_bits |= is_bitflags || block.block_type == BlockType::Layers;
    }

    /// The scope of the table that starts after `head`, if one does.
    fn table_after(&mut self, head: &[Piece<'_>]) -> Option<usize> {
        let Block { block_type, owner, .. } = *self.block();
        let words: Vec<&str> = head.iter().map(|piece| piece.token.text()).collect();
        let length = match words[..] {
            _ if !matches!(self.language, Language::GdScript | Language::JavaScript | Language::Lua) => {
                return None;
            }
            [.., "Object", ".", "freeze" | "seal", "("] => words.len() - 4,
            [.., "setmetatable", "("] => words.len() - 2,
            _ => words.len(),
        };
        let named = match words[..length] {
            ["return"] | ["export", "default"] | ["module", ".", "exports", "="]
                if self.blocks.len() == 1 =>
            {
                self.export = Some(self.outline.unnamed_scope(Some(owner)));
                return self.export;
            }
            [_, ":"] if block_type == BlockType::Table => Some(vec![head[0]]),
            [.., "="] => {
                let declarators = statements::split_at_commas(&head[..length - 1]);
                self.assign(&head[..length - 1 - declarators[declarators.len() - 1].len()]);
                declaration::target(declarators[declarators.len() - 1], self.language).map(|(path, _)| path)
            }
            [.., "(" | "," | "[" | "?" | "return"] => None,
            _ if self.language == Language::Lua => None,
            _ => return None,
        };
        Some(match named {
            Some(path) => self.scope_at(&path),
            None => self.outline.unnamed_scope(Some(owner)),
        })
    }

    /// `after` follows the closing brace. Gives the brackets that are open there.
    fn close(&mut self, after: &[Piece<'_>]) -> usize {
        let Some(block) = self.blocks.pop() else { return 0 };
        if block.block_type == BlockType::Layers {
            for (bit, &member) in (0..).zip(&block.members) {
                let is_known = !block.is_conditional && bit < u32::BITS;
                self.outline.definitions[member].value =
                    if is_known { Value::Layer(bit) } else { Value::Unknown(CONDITIONAL) };
            }
        }
        // `typedef enum { … } Name;`
        if let (Some(around), [Piece { token: Word(name), .. }, Piece { token: Mark(";"), .. }, ..]) =
            (block.also_in, after)
        {
            self.outline.name_scope(block.owner, around, name);
        }
        block.outer_depth
    }
}
