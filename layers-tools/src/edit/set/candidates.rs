//! The edits that a person would try. The smallest edit comes first.

use std::collections::HashMap;

use layers_compiler::internal::{LayerSet, Response};

use super::request::Request;
use crate::edit::lists::{Additions, Rows, add_once, add_to_row, take_out, take_out_where};
use crate::edit::names::{Meanings, NameKind, Named, is_same, key_of, reference_key};
use crate::edit::teams::Teams;
use crate::edit::text::{Statement, Text, Word};

impl Request<'_> {
    pub fn candidates(&self, text: Text) -> Vec<Text> {
        let mut candidates = vec![text.clone()];
        if self.sides[0].kind == NameKind::State {
            candidates.extend(self.for_a_state(text));
        } else {
            let without_exceptions = self.without_exceptions(&text);
            for text in [text].into_iter().chain(without_exceptions) {
                candidates.extend(if self.teams == Teams::Others {
                    self.for_other_teams(text)
                } else {
                    self.for_layers(text)
                });
            }
        }
        candidates.dedup_by(|a, b| a.document.text() == b.document.text());
        candidates
    }

    /// Removes the rules that give one team's copy another response, if there are any.
    fn without_exceptions(&self, text: &Text) -> Option<Text> {
        let layers = self.view.layers();
        // For each side, the names that the side covers. A name has its team if it is a single copy.
        let spellings = self.sides.map(|side| {
            let copies = layers.iter().filter(|it| it.copy.is_some() && it.written() == side.name);
            let own = layers.iter().find(|it| it.name == side.name).and_then(|it| it.copy);
            let names = copies.map(|it| (it.name, it.copy)).chain([(side.name, own)]);
            HashMap::<_, _>::from_iter(
                names.map(|(name, copy)| (reference_key(name), (name, copy.map(|copy| copy.team)))),
            )
        });
        if spellings.iter().all(|names| names.len() == 1) {
            return None;
        }
        let is_an_exception = |names: [&str; 2], is_within_a_team: bool| {
            let [Some(&(a, own)), Some(&(b, other))] =
                [0, 1].map(|side| spellings[side].get(&reference_key(names[side])))
            else {
                return false;
            };
            let are_teammates = is_within_a_team || (own.is_some() && own == other);
            [a, b] != self.sides.map(|side| side.name) && are_teammates == (self.teams == Teams::Same)
        };
        let mut without = text.clone();
        take_out_where(&mut without, |list, item| {
            let path = list.keys();
            let (key, said) = match path[..] {
                ["pairs", .., table, key] => (key, table),
                ["layers", key, own] => (key, if own == "ignores" { "ignore" } else { "collide" }),
                _ => return false,
            };
            said != self.wanted.word()
                && [[key, &item.text], [&item.text, key]]
                    .iter()
                    .any(|names| is_an_exception(*names, path.len() == 4))
        });
        if without.document.text() == text.document.text() {
            return None;
        }
        Some(without)
    }

    fn table(&self, response: Response) -> Vec<&'static str> {
        if self.teams == Teams::Same {
            vec!["pairs", "same_team", response.word()]
        } else {
            vec!["pairs", response.word()]
        }
    }

    /// The path of a side's own list. `None` for a copy and for a same-team rule, which cannot use an own
    /// list.
    fn own_list(&self, text: &Text, side: Named<'_>, response: Response) -> Option<[String; 3]> {
        let key = match response {
            _ if side.copy_of.is_some() || self.teams == Teams::Same => return None,
            Response::Collide => "collides_with",
            Response::Overlap => return None,
            Response::Ignore => "ignores",
        };
        Some(["layers".to_owned(), key_of(text, "layers", side.name), key.to_owned()])
    }

    /// Removes each rule that names the two sides, unless the rule has the response `kept`.
    fn without_rules(&self, mut text: Text, kept: Option<Response>) -> Text {
        let [a, b] = self.sides;
        let opposed = Response::ALL.into_iter().filter(|&response| Some(response) != kept);
        let ways_round = opposed.flat_map(|response| [(response, a, b), (response, b, a)]);
        let places: Vec<_> = ways_round
            .map(|(response, own, other)| {
                (self.table(response), self.own_list(&text, own, response), own.name, other.name)
            })
            .collect();
        take_out_where(&mut text, |list, item| {
            places.iter().any(|(table, own_list, own, other)| {
                let is_its_row = || list.is_under(table) && is_same(&list.path[table.len()].text, own);
                let is_its_list =
                    || own_list.as_ref().is_some_and(|path| list.is_at(&path.each_ref().map(String::as_str)));
                (is_its_row() || is_its_list()) && is_same(&item.text, other)
            })
        });
        text
    }

    fn for_layers(&self, text: Text) -> Vec<Text> {
        let uses_rows = text.statements.iter().any(|statement| statement.is_under(&["pairs"]));
        let uses_own_lists = text
            .statements
            .iter()
            .any(|it| matches!(it.keys()[..], ["layers", _, "collides_with" | "ignores"]));
        let (bare, [a, b]) = (self.without_rules(text, Some(self.written)), self.sides);
        let mut in_own_lists = bare.clone();
        let lists =
            [(a, b), (b, a)].map(|(own, other)| Some((self.own_list(&bare, own, self.written)?, other.name)));
        let mut lists: Vec<_> = lists.into_iter().flatten().collect();
        let exists = |path: &[String; 3]| bare.find(&path.each_ref().map(String::as_str)).is_some();
        lists.sort_by_key(|(path, _)| !exists(path));
        let existing = lists.iter().filter(|(path, _)| exists(path)).count();
        // Each `collides_with` must list all partners, so both lists get the name. For `ignores`, one list is
        // enough.
        for (path, name) in
            lists.iter().take(if self.written == Response::Collide { existing.max(1) } else { 1 })
        {
            add_once(&mut in_own_lists, &path.each_ref().map(String::as_str), name);
        }
        let table = self.table(self.written);
        let rows = Rows::of(&bare);
        let only_b_has_a_row = !rows.has(&table, a.name) && rows.has(&table, b.name);
        let (key, value) = if only_b_has_a_row { (b, a) } else { (a, b) };
        let mut in_a_row = bare.clone();
        add_to_row(&mut in_a_row, &table, key.name, value.name);
        if existing > 0 || (uses_own_lists && !uses_rows) {
            vec![bare, in_own_lists, in_a_row]
        } else {
            vec![bare, in_a_row]
        }
    }

    /// Adds a same-team rule if the pairs within a team would change too, and removes such a rule if it is no
    /// longer needed.
    fn for_other_teams(&self, text: Text) -> Vec<Text> {
        let Some((a, b)) = self.all_pairs().into_iter().find(|pair| !self.is_meant(pair)) else {
            return self.for_layers(text);
        };
        let wanted = a.response_to(b.layer);
        let teammates = Self { wanted, written: wanted, teams: Teams::Same, ..*self };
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
        // An entry that also drops other layers is replaced by those other layers.
        let meanings = Meanings::of(self.view);
        let is_in_the_way = |entry: &Word| !(meanings.layers_of(&entry.text) & asked).is_empty();
        let list = text.find(&ignores);
        let in_the_way = list.iter().flat_map(Statement::items).filter(|entry| is_in_the_way(entry));
        let dropped = in_the_way.fold(LayerSet::EMPTY, |all, entry| all | meanings.layers_of(&entry.text));
        let mut additions = Additions::default();
        for layer in ((dropped & partners) - asked).iter().map(|layer| self.view.filter(layer)) {
            let is_whole_family = (meanings.layers_of(layer.written()) & asked).is_empty();
            additions.add(&ignores, if is_whole_family { layer.written() } else { layer.name });
        }
        additions.apply(&mut text);
        take_out_where(&mut text, |list, entry| list.is_at(&ignores) && is_in_the_way(entry));
        let mut listed = text.clone();
        if text.find(&only).is_some() {
            add_once(&mut listed, &only, other);
        }
        vec![text, listed]
    }
}
