//! All that one thing meets, hits or holds.

use layers_compiler::internal::prose::{brief, count, list};
use layers_compiler::internal::{Draft, FilterId, LayerSet};

use super::operand::{Group, Operand, Query, Shape, no_numbers};
use super::query::finds;
use crate::refusal::Result;
use crate::styled::{Styled, Tone};

/// What `subject` does with each of `among`.
pub fn partners(subject: &Operand<'_>, (label, among): (&str, LayerSet), view: Draft<'_>) -> Result<Styled> {
    let scope = if label == "*" { String::new() } else { format!(", with {label}") };
    let mut listing = Listing { view, among, scope, text: Styled::default() };
    match subject {
        Operand::Shape(shape) => listing.shape(shape)?,
        Operand::Query(query) => listing.query(query),
        Operand::Layers(label, layers) => {
            listing.text.plain(format!("{label} holds {}.\n", names(view, *layers)));
            for layer in layers.iter() {
                listing.text.plain("\n");
                listing.shape(&shape_of(view, layer.into()))?;
            }
        }
        Operand::Group(item) => return Ok(group(item, None, view)),
    }
    Ok(listing.text)
}

fn names(view: Draft<'_>, layers: LayerSet) -> String {
    list(view.names(layers).map(brief), "and")
}

fn shape_of(view: Draft<'_>, id: FilterId) -> Shape {
    Shape { label: brief(view.name(id)), numbers: view.filter(id).numbers, filter: Some(id) }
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

    fn shape(&mut self, shape: &Shape) -> Result {
        let view = self.view;
        let own = shape.filter.map(|filter| view.filter(filter));
        let partners = match (own, view.numbered().zip(shape.numbers)) {
            (Some(own), _) => own.partners,
            (None, Some((view, numbers))) => {
                view.all_layers().those(&|layer| view.engine().collides(numbers, view.filter(layer).numbers))
            }
            (None, None) => return Err(no_numbers()),
        };
        self.text.toned(Tone::Heading, &shape.label);
        let layer = own
            .filter(|own| own.is_state())
            .map(|own| format!(", a state of {}", brief(view.name(own.layer))));
        self.text.plain(layer.unwrap_or_default()).plain(&self.scope).plain("\n");
        self.line(Tone::Yes, "collides with", &names(view, self.among & partners));
        let dropping = view.states().into_iter().filter(|state| {
            (self.among & partners).contains(state.layer)
                && own.is_some_and(|own| !own.meets.contains(state.id))
        });
        let dropping: Vec<String> = dropping.map(|state| brief(state.name)).collect();
        if !dropping.is_empty() {
            self.line(Tone::Notice, "but not with", &list(dropping, "or"));
        }
        self.line(Tone::No, "passes through", &names(view, self.among - partners));
        let mut finders = Vec::new();
        for query in view.queries() {
            finders.extend(finds(&query, shape, view)?.then(|| format!("the query {}", brief(query.name))));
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
        self.line(Tone::Yes, "hits", &names(self.view, self.among & query.hits));
        self.line(Tone::No, "misses", &names(self.view, self.among - query.hits));
    }
}

/// What a group does, and what it has to do with `other`.
pub fn group(group: &Group<'_>, other: Option<&Operand<'_>>, view: Draft<'_>) -> Styled {
    let (mut text, rule) = (Styled::default(), group.rule.word());
    text.plain("The group ").toned(Tone::Heading, brief(group.name)).plain("\n");
    if group.members.is_empty() {
        let instances = count(group.instances.unwrap_or(1) as usize, "instance");
        text.plain(format!("  Game code hands it out, and it has {instances}.\n"));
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
