//! Gives one pair a response. It tries the edits that a person would, the smallest first.

use layers_compiler::internal::prose::quoted;
use layers_compiler::internal::{Cause, Code, Draft, FilterId, Id, LayerId, LayerSet, analyse};
use serde::{Deserialize, Serialize};

use super::lists::{add_once, add_to_row, row_of, take_out};
use super::names::{Kind, Named, key_of, layers_of, look_up};
use super::outline::Statement;
use super::proof::{Edited, Original, Shape, pairs_are, response};
use super::text::Text;
use crate::refusal::{Refusal, Result};

/// What a pair that comes or goes may leave behind.
const IMPLIED: [Code; 4] = [Code::InertLayer, Code::NoEffect, Code::UselessGroup, Code::NoDefaultLayer];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Response {
    Collide,
    Overlap,
    Ignore,
}

impl Response {
    pub const ALL: [Self; 3] = [Self::Collide, Self::Overlap, Self::Ignore];

    pub fn word(self) -> &'static str {
        ["collide", "overlap", "ignore"][self as usize]
    }

    pub(crate) fn verb(self) -> &'static str {
        ["collide", "overlap", "ignore each other"][self as usize]
    }

    /// The key of a layer that says it, if there is one.
    fn own_key(self) -> Option<&'static str> {
        [Some("collides_with"), None, Some("ignores")][self as usize]
    }
}

/// Which copies of two per-team layers are meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Teams {
    /// All but those whose pair a same-team rule decides.
    Any,
    Same,
    /// Those of different teams. A same-team rule holds the rest as they are.
    Others,
}

#[derive(Clone, Copy)]
struct Request<'a> {
    view: Draft<'a>,
    /// If one is a state, it is first.
    sides: [Named<'a>; 2],
    wanted: Response,
    teams: Teams,
}

pub fn set(file: Original<'_>, [a, b]: [&str; 2], wanted: Response, teams: Teams) -> Result<Edited> {
    let [a, b] = [a, b].map(|name| look_up(file.view, name, &[Kind::Layer, Kind::State]));
    let mut sides = [a?, b?];
    sides.sort_by_key(|side| side.kind != Kind::State);
    let request = Request { view: file.view, sides, wanted, teams };
    let pairs = request.pairs();
    request.refuse_the_impossible(&pairs)?;
    let mut asked = vec![LayerSet::EMPTY; file.view.filters().len()];
    pairs.iter().for_each(|(shape, layer)| asked[shape.id.position()].insert(*layer));
    let is_asked = |shape: FilterId, layer| asked[shape.position()].contains(layer);
    let named = layers_of(file.view, sides[1].name);
    let check = |new: Draft<'_>| {
        pairs_are(file.view, new, |shape, layer, was| match is_asked(shape.id, layer) {
            true => Some(wanted),
            // A state takes a layer back for every team, each as its own layer has it.
            false
                if sides[0].kind == Kind::State
                    && was == Response::Ignore
                    && !asked[shape.id.position()].is_empty()
                    && named.contains(layer) =>
            {
                None
            }
            // A state follows its layer, as far as its own lists let it.
            false => (!is_asked(shape.layer.into(), layer)).then_some(was),
        })
    };
    let mut candidates = vec![file.text()];
    let text = candidates[0].clone();
    candidates.extend(match (sides[0].kind, teams) {
        (Kind::State, _) => request.for_a_state(text),
        (_, Teams::Others) => request.for_other_teams(text),
        _ => request.for_layers(text),
    });
    candidates.dedup_by(|a, b| a.document.text() == b.document.text());
    // The pairs are quick to find, and a packing may not be.
    let is_hopeless = |text: &Text| {
        let analysis = analyse(&text.document).analysis.filter(|analysis| analysis.is_sound);
        analysis.is_some_and(|analysis| check(Draft::unnumbered(&analysis)).is_err())
    };
    let last = candidates.pop();
    candidates.retain(|text| !is_hopeless(text));
    candidates.extend(last);
    let mut refusal = Refusal::new("no edit gives this pair that response");
    for text in &candidates {
        match file.prove(text, &IMPLIED, check) {
            Ok(edited) => return Ok(Edited { remarks: request.remarks(), ..edited }),
            Err(cause) => refusal = cause,
        }
    }
    // With no clean way, a rule that now loses its last pair is what was asked for.
    let implied = [&IMPLIED[..], &[Code::Overruled]].concat();
    let edited = candidates.iter().find_map(|text| file.prove(text, &implied, check).ok()).ok_or(refusal)?;
    Ok(Edited { remarks: request.remarks(), ..edited })
}

impl<'a> Request<'a> {
    fn shapes(&self, side: usize) -> Vec<Shape<'a>> {
        let name = self.sides[side].name;
        let is_named =
            |shape: &Shape<'_>| shape.name == name || shape.copy.is_some_and(|copy| copy.of == name);
        self.view.filters().into_iter().filter(is_named).collect()
    }

    fn all_pairs(&self) -> Vec<(Shape<'a>, Shape<'a>)> {
        let others = self.shapes(1);
        self.shapes(0).into_iter().flat_map(|a| others.iter().map(move |&b| (a, b))).collect()
    }

    fn is_meant(&self, (a, b): &(Shape<'_>, Shape<'_>)) -> bool {
        let are_teammates = a.copy.zip(b.copy).is_some_and(|(a, b)| a.team == b.team);
        let has_a_same_team_rule = || self.view.is_decided_within_team(a.layer, b.layer);
        let names_two_copies = self.sides.iter().all(|side| side.copy_of.is_some());
        match self.sides[0].kind {
            _ if self.teams == Teams::Same => are_teammates,
            Kind::Layer if self.teams == Teams::Others => !are_teammates,
            Kind::State if self.wanted == Response::Ignore => true,
            Kind::State => response(&self.view.filter(a.layer), b.layer) == self.wanted,
            _ => names_two_copies || !has_a_same_team_rule(),
        }
    }

    /// For two layers, both ways round.
    fn pairs(&self) -> Vec<(Shape<'a>, LayerId)> {
        let mut meant = self.all_pairs();
        // What no copy of a state can have is still what was asked, and is refused.
        if self.teams == Teams::Same
            || self.sides[0].kind == Kind::Layer
            || meant.iter().any(|pair| self.is_meant(pair))
        {
            meant.retain(|pair| self.is_meant(pair));
        }
        meant
            .into_iter()
            .flat_map(|(a, b)| {
                [(a, b.layer), (b, a.layer)].into_iter().take(if a.is_state() { 1 } else { 2 })
            })
            .collect()
    }

    fn remarks(&self) -> Vec<String> {
        let stays = |pair: &(Shape<'_>, Shape<'_>)| {
            !self.is_meant(pair) && response(&pair.0, pair.1.layer) != self.wanted
        };
        let remark =
            "Within one team, a same-team rule still decides. To change that too, run this with --same-team.";
        let could_be_set = self.teams == Teams::Any && self.sides[0].kind == Kind::Layer;
        Vec::from_iter((could_be_set && self.all_pairs().iter().any(stays)).then(|| remark.to_owned()))
    }

    fn refuse_the_impossible(&self, pairs: &[(Shape<'_>, LayerId)]) -> Result {
        let refuse = |message: String, help: &str| Err(Refusal::new(message).help(help));
        let [a, b] = self.sides.map(|side| quoted(side.name));
        if self.sides[1].kind == Kind::State {
            return refuse(
                format!("{a} and {b} are both states"),
                "A state drops whole layers. Name one state's layer.",
            );
        }
        if self.sides[0].kind == Kind::State {
            self.sides[0].unless_a_copy()?;
        }
        if self.teams == Teams::Same && (pairs.is_empty() || self.sides[0].kind == Kind::State) {
            return refuse(
                format!("--same-team is for two per-team layers, which {a} and {b} are not"),
                "Leave it out.",
            );
        }
        for (shape, layer) in pairs {
            let (own, meets) = (self.view.filter(shape.layer), self.wanted != Response::Ignore);
            let sensor = [own, self.view.filter(*layer)].into_iter().find(|layer| layer.is_sensor);
            if let Some(sensor) = sensor.filter(|_| self.wanted == Response::Collide) {
                return refuse(
                    format!("{} is a sensor, so it never blocks", quoted(sensor.name)),
                    "To have them meet, say overlap.",
                );
            } else if shape.is_state() && meets && response(&own, *layer) != self.wanted {
                let message = format!(
                    "a state can only drop partners, and its layer {} and {b} {}",
                    quoted(own.name),
                    response(&own, *layer).verb()
                );
                return refuse(message, "Set the pair of the two layers first.");
            } else if let Cause::Group { name, .. } = self.view.cause(shape.layer, *layer)
                && !shape.is_state()
                && own.partners.contains(*layer) != meets
            {
                let message = format!("the group {} decides the pair of {a} and {b}", quoted(name));
                return refuse(
                    message,
                    "A group overrides every rule. Take one of the two out of its `members`.",
                );
            }
        }
        Ok(())
    }

    fn table(&self, response: Response) -> Vec<&'static str> {
        if self.teams == Teams::Same {
            vec!["pairs", "same_team", response.word()]
        } else {
            vec!["pairs", response.word()]
        }
    }

    /// The path of a side's own list, unless it is a copy or a same-team rule, which can have none.
    fn own_list(&self, text: &Text, side: Named<'_>, response: Response) -> Option<[String; 3]> {
        let key = response.own_key().filter(|_| side.copy_of.is_none() && self.teams != Teams::Same)?;
        Some(["layers".to_owned(), key_of(text, "layers", side.name), key.to_owned()])
    }

    /// Takes out each rule that names the two, unless it says `kept`.
    fn without_rules(&self, mut text: Text, kept: Option<Response>) -> Text {
        let [a, b] = self.sides;
        for opposed in Response::ALL.into_iter().filter(|&response| Some(response) != kept) {
            for (own, other) in [(a, b), (b, a)] {
                let table = self.table(opposed);
                if let Some(row) = row_of(&text, &table, own.name) {
                    take_out(&mut text, &[&table[..], &[&row]].concat(), other.name);
                }
                if let Some(path) = self.own_list(&text, own, opposed) {
                    take_out(&mut text, &path.each_ref().map(String::as_str), other.name);
                }
            }
        }
        text
    }

    fn for_layers(&self, text: Text) -> Vec<Text> {
        let uses_rows = text.statements.iter().any(|statement| statement.is_under(&["pairs"]));
        let uses_own_lists = text
            .statements
            .iter()
            .any(|it| matches!(it.keys()[..], ["layers", _, "collides_with" | "ignores"]));
        let (bare, [a, b]) = (self.without_rules(text, Some(self.wanted)), self.sides);
        let mut in_own_lists = bare.clone();
        let lists =
            [(a, b), (b, a)].map(|(own, other)| Some((self.own_list(&bare, own, self.wanted)?, other.name)));
        let mut lists: Vec<_> = lists.into_iter().flatten().collect();
        let exists = |path: &[String; 3]| bare.find(&path.each_ref().map(String::as_str)).is_some();
        lists.sort_by_key(|(path, _)| !exists(path));
        let existing = lists.iter().filter(|(path, _)| exists(path)).count();
        // Each `collides_with` must be whole. One `ignores` is enough.
        for (path, name) in
            lists.iter().take(if self.wanted == Response::Collide { existing.max(1) } else { 1 })
        {
            add_once(&mut in_own_lists, &path.each_ref().map(String::as_str), name);
        }
        let table = self.table(self.wanted);
        let only_b_has_a_row =
            row_of(&bare, &table, a.name).is_none() && row_of(&bare, &table, b.name).is_some();
        let (key, value) = if only_b_has_a_row { (b, a) } else { (a, b) };
        let mut in_a_row = bare.clone();
        add_to_row(&mut in_a_row, &table, key.name, value.name);
        if existing > 0 || (uses_own_lists && !uses_rows) {
            vec![bare, in_own_lists, in_a_row]
        } else {
            vec![bare, in_a_row]
        }
    }

    /// A same-team rule is added where teammates would follow, and goes where it is no longer needed.
    fn for_other_teams(&self, text: Text) -> Vec<Text> {
        let Some((a, b)) = self.all_pairs().into_iter().find(|pair| !self.is_meant(pair)) else {
            return self.for_layers(text);
        };
        let teammates = Self { wanted: response(&a, b.layer), teams: Teams::Same, ..*self };
        let mut candidates = Vec::new();
        for text in self.for_layers(text) {
            if teammates.wanted == self.wanted {
                candidates.push(teammates.without_rules(text.clone(), None));
            }
            candidates.push(text.clone());
            candidates.extend(teammates.for_layers(text).pop());
        }
        candidates
    }

    fn for_a_state(&self, mut text: Text) -> Vec<Text> {
        let (state, other) = (key_of(&text, "states", self.sides[0].name), self.sides[1].name);
        let (only, ignores) = (["states", &state, "only"], ["states", &state, "ignores"]);
        if self.wanted == Response::Ignore {
            take_out(&mut text, &only, other);
            let mut listed = text.clone();
            add_once(&mut listed, &ignores, other);
            return vec![text, listed];
        }
        let asked =
            self.shapes(1).iter().fold(LayerSet::EMPTY, |all, shape| all | LayerSet::one(shape.layer));
        let partners = self
            .shapes(0)
            .iter()
            .fold(LayerSet::EMPTY, |all, shape| all | self.view.filter(shape.layer).partners);
        // An entry that drops more than this layer gives way to the rest of what it drops.
        for entry in text.find(&ignores).iter().flat_map(Statement::items) {
            let dropped = layers_of(self.view, &entry.text);
            if !(dropped & asked).is_empty() {
                let rest = (dropped & partners) - asked;
                for layer in rest.iter().map(|layer| self.view.filter(layer)) {
                    let family = layer
                        .copy
                        .map(|copy| copy.of)
                        .filter(|of| (layers_of(self.view, of) & asked).is_empty());
                    add_once(&mut text, &ignores, family.unwrap_or(layer.name));
                }
                take_out(&mut text, &ignores, &entry.text);
            }
        }
        let mut listed = text.clone();
        if text.find(&only).is_some() {
            add_once(&mut listed, &only, other);
        }
        vec![text, listed]
    }
}
