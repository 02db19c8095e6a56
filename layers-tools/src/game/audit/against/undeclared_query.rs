//! No declared query finds the same layers as a cast of the game.

use layers_compiler::internal::prose::{abridged, quoted};
use layers_compiler::internal::{Filter, FilterSet, View};

use crate::game::audit::shared::names;
use crate::game::audit::{Code, Finding};
use crate::game::{Game, ObjectKind};

struct Declared<'f> {
    name: &'f str,
    finds: FilterSet,
}

pub fn find(game: &Game, file: View<'_>) -> Vec<Finding> {
    let filters = file.filters();
    let found_by = |query: Filter| -> FilterSet {
        filters
            .iter()
            .filter(|filter| game.engine.finds(query, filter.numbers))
            .map(|filter| filter.id)
            .collect()
    };
    let declared: Vec<Declared<'_>> = file
        .queries()
        .iter()
        .map(|query| Declared { name: query.name, finds: found_by(query.numbers) })
        .collect();
    let mut findings = Vec::new();
    for query in game.queries() {
        let finds = found_by(query.filter);
        if declared.iter().all(|other| other.finds != finds) {
            findings.push(describe(file, query, finds, &declared));
        }
    }
    findings
}

fn describe(file: View<'_>, query: &ObjectKind, finds: FilterSet, declared: &[Declared<'_>]) -> Finding {
    let listed = |filters: FilterSet| abridged(filters.iter().map(|id| quoted(file.name(id))).collect());
    let mut message = format!(
        "{} finds {}, and no declared query finds exactly these layers",
        names(&[query]),
        listed(finds)
    );
    let mut help =
        "Declare the query under [queries], and use the generated constant for the cast.".to_owned();
    let distance = |other: &&Declared<'_>| ((other.finds - finds) | (finds - other.finds)).len();
    let namesake = declared.iter().find(|other| query.base_name.strip_suffix("_query") == Some(other.name));
    if let Some(nearest) = namesake.or(declared.iter().min_by_key(distance)) {
        message += &format!(
            ". The most similar query is {}, which finds {}",
            quoted(nearest.name),
            listed(nearest.finds)
        );
        help = format!(
            "Use the generated constant of {} for the cast, or declare another query for this cast.",
            quoted(nearest.name)
        );
    }
    let found_names = finds.iter().map(|id| file.name(id));
    Finding::new(Code::UndeclaredQuery, query.locations(), message, help).about(&[query]).naming(found_names)
}
