//! Lists everything that one name meets, hits or contains.

use layers_compiler::internal::prose::{brief, count, list};
use layers_compiler::internal::{Draft, LayerSet};

use super::operand::{Argument, Group, Operand, Query, Shape, no_numbers};
use super::query::finds;
use super::teams::for_every_team;
use crate::error::Result;
use crate::styled::{Styled, Tone};

/// What `argument` does with each of `among`.
pub fn partners(
    argument: &Operand<'_>,
    (scope_label, among): (&str, LayerSet),
    view: Draft<'_>,
) -> Result<Styled> {
    let scope = if scope_label == "*" { String::new() } else { format!(", with {scope_label}") };
    let mut listing = Listing { view, among, scope, text: Styled::default() };
    match argument {
        Operand::Shape(shape) => listing.shape(shape)?,
        Operand::Query(query) => listing.query(query),
        Operand::Layers(label, layers) => {
            listing.text.plain(format!("{label} contains {}.\n", names(view, *layers)));
            let mut rest = *layers;
            while let Some(first) = rest.first() {
                let written = |layer| view.filter(layer).copy.map(|copy| copy.of);
                let copies = rest.filter(|layer| {
                    layer == first || (written(layer).is_some() && written(layer) == written(first))
                });
                rest = rest - copies;
                let operands =
                    copies.iter().map(|layer| Operand::Shape(Shape::of(view, layer.into()))).collect();
                let argument = Argument { operands, is_per_team: copies.len() > 1 };
                let one = |operands: &[Operand<'_>]| partners(&operands[0], (scope_label, among), view);
                listing.text.plain("\n").0.extend(for_every_team(&[argument], one)?.0);
            }
        }
        Operand::Group(item) => return Ok(group(item, None, view)),
    }
    Ok(listing.text)
}

fn names(view: Draft<'_>, layers: LayerSet) -> String {
    view.in_words(layers, None, brief)
}

struct Listing<'a> {
    view: Draft<'a>,
    among: LayerSet,
    /// Ends each title, if `among` is not every layer.
    scope: String,
    text: Styled,
}

impl Listing<'_> {
    fn line(&mut self, tone: Tone, verb: &str, objects: &str) {
        self.text.plain("  ").toned(tone, format!("{verb:<14}")).plain(format!("  {objects}\n"));
    }

    fn shape(&mut self, shape: &Shape<'_>) -> Result {
        let view = self.view;
        let own = shape.filter.map(|filter| view.filter(filter));
        let partners = match (own, view.numbered().zip(shape.numbers)) {
            (Some(own), _) => own.partners,
            (None, Some((view, numbers))) => {
                view.all_layers().filter(|layer| view.engine().collides(numbers, view.filter(layer).numbers))
            }
            (None, None) => return Err(no_numbers()),
        };
        self.text.toned(Tone::Heading, &shape.label);
        let layer = own.filter(|own| own.is_state()).map(|own| {
            format!(
                ", a state of {}",
                brief(if own.copy.is_some() {
                    view.filter(own.layer).written()
                } else {
                    view.name(own.layer)
                })
            )
        });
        self.text.plain(layer.unwrap_or_default()).plain(&self.scope).plain("\n");
        let passes = own.map_or(LayerSet::EMPTY, |own| own.passes);
        let names = |view: Draft<'_>, layers| view.in_words(layers, shape.copy, brief);
        self.line(Tone::Yes, "collides with", &names(view, (self.among & partners) - passes));
        if !(self.among & partners & passes).is_empty() {
            self.line(Tone::Notice, "overlaps", &names(view, self.among & partners & passes));
        }
        let dropping = view.states().into_iter().filter(|state| {
            (self.among & partners).contains(state.layer)
                && own.is_some_and(|own| !own.meets.contains(state.id))
        });
        let mut dropping: Vec<String> = dropping.map(|state| brief(state.written())).collect();
        dropping.dedup();
        if !dropping.is_empty() {
            self.line(Tone::Notice, "but not with", &list(dropping, "or"));
        }
        self.line(Tone::No, "ignores", &names(view, self.among - partners));
        let mut finders = Vec::new();
        let queries = view.queries();
        for copies in queries.chunk_by(|a, b| a.copy.zip(b.copy).is_some_and(|(a, b)| a.of == b.of)) {
            let (mut finding, mut missing) = (Vec::new(), Vec::new());
            for query in copies {
                if finds(query, shape, view)? { &mut finding } else { &mut missing }.push(query);
            }
            let name = brief(copies[0].copy.map_or(copies[0].name, |copy| copy.of));
            let is_own = |queries: &[&Query<'_>]| matches!(queries, [only] if only.copy.map(|it| it.team) == shape.copy.map(|it| it.team));
            if missing.is_empty() {
                finders.push(format!("the query {name}"));
            } else if is_own(&finding) {
                finders.push(format!("its own team's query {name}"));
            } else if is_own(&missing) && !finding.is_empty() {
                finders.push(format!("other teams' query {name}"));
            } else {
                finders.extend(finding.iter().map(|query| format!("the query {}", brief(query.name))));
            }
        }
        self.line(
            Tone::Plain,
            "is found by",
            &if finders.is_empty() { "no query".to_owned() } else { list(finders, "and") },
        );
        Ok(())
    }

    fn query(&mut self, query: &Query<'_>) {
        self.text.plain("The query ").toned(Tone::Heading, brief(query.name)).plain(&self.scope).plain("\n");
        if let Some(mover) = query.mover.map(|mover| self.view.filter(mover)) {
            // If the question is about all teams, the query and its mover are shown under their declared
            // names.
            let is_declared = query.copy.is_some_and(|copy| copy.of == query.name);
            self.line(Tone::Plain, "moves", &brief(if is_declared { mover.written() } else { mover.name }));
        }
        self.line(Tone::Yes, "hits", &self.view.in_words(self.among & query.hits, query.copy, brief));
        self.line(Tone::No, "misses", &self.view.in_words(self.among - query.hits, query.copy, brief));
    }
}

/// What a group does, and what it has to do with `other`.
pub fn group(group: &Group<'_>, other: Option<&Operand<'_>>, view: Draft<'_>) -> Styled {
    let (mut text, rule) = (Styled::default(), group.rule.word());
    text.plain("The group ").toned(Tone::Heading, brief(group.name)).plain("\n");
    if group.members.is_empty() {
        let instances = count(group.instances.unwrap_or(1) as usize, "instance");
        text.plain(format!("  Game code assigns this group to shapes. The group has {instances}.\n"));
        text.plain(format!("  Two shapes in the same instance {rule} collide, whatever their layers.\n"));
        return text;
    }
    text.plain(format!(
        "  Shapes of {} {rule} collide with each other, whatever the rules say.\n",
        names(view, group.members)
    ));
    if let Some(Operand::Shape(Shape { label, filter: Some(filter), .. })) = other {
        let is = if view.filter(*filter).group == Some(group.name) { "is" } else { "is not" };
        text.plain(format!("  {label} {is} in it.\n"));
    }
    text
}
