//! What the sources define, and in which class, enum or table.

use std::collections::{HashMap, HashSet};

use crate::number::language::Language;
use crate::number::token::IntegerType;
use crate::number::well_known::suggests_no_category;

#[derive(Default)]
pub struct Outline {
    pub files: Vec<File>,
    pub scopes: Vec<Scope>,
    pub definitions: Vec<Definition>,
    /// The scopes that have each name.
    pub scopes_named: HashMap<String, Vec<usize>>,
    /// For each name, the definitions that can be used without the name of their scope.
    pub definitions_named: HashMap<String, Vec<usize>>,
}

pub struct File {
    pub name: String,
    /// The file name without folders and extension.
    pub stem: String,
    pub language: Language,
    /// The code without comments and strings.
    pub code: String,
    /// The scope of the top level of the file.
    pub root: usize,
    /// The table that the file exports.
    pub export: Option<usize>,
    /// The names that the imports of the file mention.
    pub imported: HashSet<String>,
}

/// The top level of a file, or a class, enum, table or similar. A function is not a scope. So an assignment
/// inside a function makes the constant of the same name uncertain.
#[derive(Default)]
pub struct Scope {
    pub name: Option<String>,
    pub parent: Option<usize>,
    pub members: HashMap<String, Vec<usize>>,
    children: HashMap<String, usize>,
    /// Whether its members are bits, so that `all()` is their union.
    pub has_bits: bool,
    /// Whether its name is like `Mask`.
    pub suggests_no_category: bool,
    /// Whether it has members that the sources do not show: those of a base class, or of `use other::*`.
    pub inherits: bool,
    /// Whether a statement may change any of its members.
    pub may_change: bool,
}

pub struct Definition {
    pub name: String,
    pub file: usize,
    pub line: usize,
    /// The scope that the definition is a member of.
    pub owner: usize,
    /// The scope from which the names in its value are looked up.
    pub context: usize,
    pub value: Value,
}

pub enum Value {
    Expression(String, Option<IntegerType>),
    /// An expression that is declared with a type of the game's own, whose width is not known.
    OfUnknownType(String),
    /// What follows `#define NAME`.
    Macro(String),
    /// A member of an enum that has no value. Its value is one more than the given definition, or 0 if it is
    /// the first member.
    After(Option<usize>),
    /// A variant of Avian's `PhysicsLayer`, with its bit.
    Layer(u32),
    /// A value that cannot be read, with the reason.
    Unknown(&'static str),
}

impl Outline {
    pub fn unnamed_scope(&mut self, parent: Option<usize>) -> usize {
        self.scopes.push(Scope { parent, ..Scope::default() });
        self.scopes.len() - 1
    }

    /// Finds or adds a scope. A scope that is opened again, for example by a second `impl`, is the same
    /// scope.
    pub fn scope(&mut self, parent: usize, name: &str) -> usize {
        self.child(parent, name).unwrap_or_else(|| {
            let scope = self.unnamed_scope(Some(parent));
            self.name_scope(scope, parent, name);
            scope
        })
    }

    pub fn name_scope(&mut self, scope: usize, parent: usize, name: &str) {
        self.scopes[scope].name = Some(name.to_owned());
        self.scopes[scope].suggests_no_category = suggests_no_category(name);
        self.scopes[parent].children.insert(name.to_owned(), scope);
        self.scopes_named.entry(name.to_owned()).or_default().push(scope);
    }

    pub fn child(&self, parent: usize, name: &str) -> Option<usize> {
        self.scopes[parent].children.get(name).copied()
    }

    /// `scope`, and then each scope that contains it.
    pub fn outwards(&self, scope: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(scope), |&scope| self.scopes[scope].parent)
    }

    pub fn define(&mut self, definition: Definition, needs_qualifier: bool) -> usize {
        let position = self.definitions.len();
        if !needs_qualifier {
            self.definitions_named.entry(definition.name.clone()).or_default().push(position);
        }
        let owner = definition.owner;
        self.definitions.push(definition);
        self.show_in(owner, position);
        position
    }

    pub fn show_in(&mut self, scope: usize, definition: usize) {
        self.scopes[scope]
            .members
            .entry(self.definitions[definition].name.clone())
            .or_default()
            .push(definition);
    }

    pub fn members(&self, scope: usize, name: &str) -> &[usize] {
        self.scopes[scope].members.get(name).map_or(&[], Vec::as_slice)
    }

    /// As `file:line`.
    pub fn place(&self, definition: usize) -> String {
        let Definition { file, line, .. } = self.definitions[definition];
        format!("{}:{line}", self.files[file].name)
    }
}
