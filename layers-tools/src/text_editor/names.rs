//! What a name in the text stands for, and where else the name is used.

use layers_compiler::internal::{Analysis, Draft, Id, Role, Span, Symbol};

use crate::edit::NameKind;

pub struct Name<'a> {
    pub kind: NameKind,
    /// For a per-team declaration, this is the declared name, unless the text names one copy.
    pub name: &'a str,
    pub doc: Option<&'a str>,
    pub span: Span,
    pub(super) symbol: Symbol,
}

fn name_of(view: Draft<'_>, symbol: Symbol, span: Span) -> Name<'_> {
    let (kind, name, doc) = match symbol {
        Symbol::Filter(id) | Symbol::PerTeam(id) => {
            let shape = view.filter(id);
            let declared = if symbol == Symbol::PerTeam(id) { shape.copy.map(|copy| copy.of) } else { None };
            (
                if shape.is_state() { NameKind::State } else { NameKind::Layer },
                declared.unwrap_or(shape.name),
                shape.doc,
            )
        }
        Symbol::Team(id) => (NameKind::Team, view.teams()[id.position()].name, None),
        Symbol::Set(id) => (NameKind::Set, view.sets()[id.position()].name, None),
        Symbol::Group(id) => {
            let group = view.groups()[id.position()];
            (NameKind::Group, group.name, group.doc)
        }
        Symbol::Query(id) => {
            let query = view.queries()[id.position()];
            (NameKind::Query, query.copy.map_or(query.name, |copy| copy.of), query.doc)
        }
    };
    Name { kind, name, doc, span, symbol }
}

pub fn name_at(analysis: &Analysis, offset: usize) -> Option<Name<'_>> {
    let mention = analysis.symbols.at(offset)?;
    Some(name_of(Draft::unnumbered(analysis), mention.symbol, mention.span))
}

/// In the order of the text. Copies share their declaration, which is listed once.
pub fn declarations(analysis: &Analysis) -> Vec<Name<'_>> {
    let mut declared: Vec<_> =
        analysis.symbols.all().filter(|mention| mention.role == Role::Declares).collect();
    declared.sort_by_key(|mention| mention.span);
    declared.dedup_by_key(|mention| mention.span);
    declared
        .iter()
        .map(|mention| name_of(Draft::unnumbered(analysis), mention.symbol, mention.span))
        .collect()
}

impl Name<'_> {
    /// The places of a per-team layer include the places that name one of its copies.
    pub fn places(&self, analysis: &Analysis, role: Role) -> Vec<Span> {
        let view = Draft::unnumbered(analysis);
        let is_its_copy = |symbol| match (self.symbol, symbol) {
            (Symbol::PerTeam(_), Symbol::Filter(id)) => {
                view.filter(id).copy.is_some_and(|copy| copy.of == self.name)
            }
            _ => false,
        };
        let mentions = analysis
            .symbols
            .all()
            .filter(|it| it.role == role && (it.symbol == self.symbol || is_its_copy(it.symbol)));
        let mut places: Vec<Span> = mentions.map(|mention| mention.span).collect();
        places.sort();
        places.dedup();
        places
    }
}
