//! The edits that a person would try, the smallest first.

use layers_compiler::internal::{LayerSet, Response};

use super::request::Request;
use crate::edit::lists::{add_once, add_to_row, row_of, take_out};
use crate::edit::names::{Kind, Named, all_of, is_same, key_of, layers_of};
use crate::edit::outline::Statement;
use crate::edit::teams::Teams;
use crate::edit::text::Text;

impl Request<'_> {
    pub fn candidates(&self, text: Text) -> Vec<Text> {
        let mut candidates = vec![text.clone()];
        if self.sides[0].kind == Kind::State {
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

    /// Takes out the rules that say otherwise of one team's copy, if there are any.
    fn without_exceptions(&self, text: &Text) -> Option<Text> {
        let layers = all_of(self.view, &[Kind::Layer]);
        let spellings = self.sides.map(|side| {
            Vec::from_iter(layers.iter().filter(|it| it.name == side.name || it.copy_of == Some(side.name)))
        });
        if spellings.iter().all(|names| names.len() == 1) {
            return None;
        }
        let team = |name: &Named<'_>| {
            let copy = layers_of(self.view, name.name).first().filter(|_| name.copy_of.is_some())?;
            Some(self.view.filter(copy).copy?.team)
        };
        let is_an_exception = |names: [&str; 2], is_within_a_team: bool| {
            let [Some(a), Some(b)] =
                [0, 1].map(|side| spellings[side].iter().find(|it| is_same(it.name, names[side])))
            else {
                return false;
            };
            let are_teammates = is_within_a_team || team(a).is_some_and(|own| Some(own) == team(b));
            [**a, **b] != self.sides && are_teammates == (self.teams == Teams::Same)
        };
        let mut without = None;
        for list in text.lists_of_references() {
            let path = list.keys();
            let (key, said) = match (list.row_key(), &path[..]) {
                (Some(key), [.., table, _]) => (key.text.as_str(), *table),
                (_, ["layers", key, own]) => (*key, if *own == "ignores" { "ignore" } else { "collide" }),
                _ => continue,
            };
            for item in list.items().iter().filter(|_| said != self.wanted.word()) {
                if [[key, &item.text], [&item.text, key]]
                    .iter()
                    .any(|names| is_an_exception(*names, path.len() == 4))
                {
                    take_out(without.get_or_insert_with(|| text.clone()), &path, &item.text);
                }
            }
        }
        without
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
        let key = match response {
            _ if side.copy_of.is_some() || self.teams == Teams::Same => return None,
            Response::Collide => "collides_with",
            Response::Overlap => return None,
            Response::Ignore => "ignores",
        };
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
        let teammates = Self { wanted: a.response_to(b.layer), teams: Teams::Same, ..*self };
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
