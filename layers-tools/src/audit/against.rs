//! Judges each shape by what it does beside the filters of a layer file.

use layers_compiler::internal::prose::{abridged, quoted, string_literal, visible};
use layers_compiler::internal::{Engine, Filter, FilterId, FilterItem, FilterSet, View};

use super::finding::{Code, Finding, names};
use crate::error::{Error, Result};
use crate::remark::Remark;
use crate::seen::{Body, Kind, Seen, What};

pub struct Verdict {
    pub findings: Vec<Finding>,
    /// For each kind, the layers and states that it passes as.
    pub matches: Vec<Vec<Match>>,
}

#[derive(Clone)]
pub struct Match {
    pub id: FilterId,
    pub name: String,
}

struct Judge<'j> {
    seen: &'j Seen,
    file: View<'j>,
    declared: Vec<FilterItem<'j>>,
}

pub fn judge(seen: &Seen, file: View<'_>, remarks: &mut Vec<Remark>) -> Result<Verdict> {
    let rule =
        |engine: &Engine| (engine.unfiltered, engine.unfiltered_static, engine.groups, engine.mutual_queries);
    if rule(seen.engine) != rule(file.engine()) {
        let (name, own, other) = (file.document().name(), file.engine().name, seen.engine.name);
        return Err(Error::new(format!("the game runs on {other}, and {name} is for {own}"))
            .help(format!("Write engine = \"{other}\" at the top of that file.")));
    }
    let judge = Judge { seen, file, declared: file.filters() };
    let mut verdict = Verdict { findings: Vec::new(), matches: Vec::new() };
    for kind in &seen.kinds {
        let passes_as = if kind.what == What::Shape { judge.shape(kind) } else { Ok(FilterSet::EMPTY) };
        let passes_as = passes_as.map_err(|finding| verdict.findings.push(finding)).unwrap_or_default();
        verdict
            .matches
            .push(passes_as.iter().map(|id| Match { id, name: file.name(id).to_owned() }).collect());
    }
    remarks.extend(judge.pairs_that_differ(&verdict.matches));
    Ok(verdict)
}

impl Judge<'_> {
    fn meets(&self, filter: Filter) -> FilterSet {
        self.declared
            .iter()
            .filter(|it| self.seen.engine.collides(filter, it.numbers))
            .map(|it| it.id)
            .collect()
    }

    /// A state that follows its layer is not named beside it.
    fn listed(&self, filters: FilterSet) -> String {
        let is_implied = |it: &FilterItem<'_>| it.is_state() && filters.contains(it.layer.into());
        abridged(
            self.declared
                .iter()
                .filter(|it| filters.contains(it.id) && !is_implied(it))
                .map(|it| quoted(it.name))
                .collect(),
        )
    }

    fn shape(&self, shape: &Kind) -> Result<FilterSet, Finding> {
        let has_no_filter =
            self.seen.is_unfiltered(shape) && self.declared.iter().all(|it| it.numbers != shape.filter);
        if has_no_filter && self.file.filters_every_shape() {
            let message = format!(
                "{} has no filter, although the layer file says that every shape has one",
                names(&[shape])
            );
            let help = "Give it the filter of a layer. Or name the layer that such shapes act as, in `default_layer`.";
            return Err(Finding::new(Code::UNDECLARED_FILTER, shape.places(), message, help));
        }
        let passes_as = match self.file.default_layer().filter(|_| has_no_filter) {
            Some(layer) => FilterSet::one(layer.into()),
            None => {
                // An index that was handed out as the game ran may be that of a fixed group by chance.
                let with_index = |&group: &i32| self.by_pairs(shape, Filter { group, ..shape.filter });
                shape.indexes.iter().map(with_index).try_fold((), |(), result| result.map(drop))?;
                self.by_pairs(shape, shape.filter)?
            }
        };
        match passes_as.first().map(|id| self.file.filter(id)).filter(|it| {
            it.is_sensor != shape.is_sensor && self.seen.engine.has_sensor_flag && !shape.is_only_a_part()
        }) {
            Some(declared) => Err(self.sensor_mismatch(shape, &declared, has_no_filter)),
            None => Ok(passes_as),
        }
    }

    fn by_pairs(&self, shape: &Kind, filter: Filter) -> Result<FilterSet, Finding> {
        let meets = self.meets(filter);
        let kin: Vec<&FilterItem<'_>> =
            self.declared.iter().filter(|it| it.numbers.category == filter.category).collect();
        let passes_as: FilterSet = kin.iter().filter(|it| it.meets == meets).map(|it| it.id).collect();
        if !passes_as.is_empty() {
            return Ok(passes_as);
        }
        let distance = |it: &&FilterItem<'_>| ((it.meets - meets) | (meets - it.meets)).len();
        let (own, places) = (names(&[shape]), shape.places());
        let Some(layer) = kin.first() else {
            let nearest = self
                .namesake(shape)
                .or(self.declared.iter().min_by_key(distance))
                .unwrap_or(&self.declared[0]);
            let message = format!(
                "no layer has the category {:#X} of {own}. The nearest is {}{}",
                filter.category,
                quoted(nearest.name),
                self.differences(meets, nearest).map(|text| format!(", but this {text}")).unwrap_or_default()
            );
            let help = format!(
                "Give it the generated filter of {}, or declare a layer for it.",
                quoted(nearest.name)
            );
            return Err(Finding::new(Code::UNDECLARED_FILTER, places, message, help));
        };
        let nearest = kin.iter().copied().min_by_key(distance).unwrap_or(layer);
        let differs = self.differences(meets, nearest).unwrap_or_default();
        let message = format!("{own} differs from the file's {}: it {differs}", quoted(nearest.name));
        let by_group = if self.meets(Filter { group: 0, ..filter }) == meets {
            String::new()
        } else {
            format!(", through its group {}", filter.group)
        };
        let meant = quoted(self.namesake(shape).unwrap_or(nearest).name);
        Err(if (meets - layer.meets).is_empty() {
            let dropped =
                self.file.names((layer.meets - meets).among(self.file.all_layers())).map(string_literal);
            let help = format!(
                "Give it the generated filter of {meant}. Or, if this is meant, declare a state with layer = {} and ignores = [{}].",
                string_literal(layer.name),
                Vec::from_iter(dropped).join(", ")
            );
            Finding::new(Code::UNDECLARED_STATE, places, message + &by_group, visible(&help))
        } else {
            let help = format!(
                "Give it the generated filter of {meant}. Or, if the game is right, change those pairs in the layer file."
            );
            Finding::new(Code::UNDECLARED_FILTER, places, message + &by_group, help)
        })
    }

    /// The filter that an import made of this kind.
    fn namesake(&self, shape: &Kind) -> Option<&FilterItem<'_>> {
        self.declared.iter().find(|declared| declared.name == shape.name)
    }

    fn differences(&self, meets: FilterSet, declared: &FilterItem<'_>) -> Option<String> {
        let sides = [("also meets", meets - declared.meets), ("passes through", declared.meets - meets)];
        let parts = sides.into_iter().filter(|(_, those)| !those.is_empty());
        let parts: Vec<String> =
            parts.map(|(verb, those)| format!("{verb} {}", self.listed(those))).collect();
        (!parts.is_empty()).then(|| parts.join(", and "))
    }

    fn sensor_mismatch(&self, shape: &Kind, declared: &FilterItem<'_>, has_no_filter: bool) -> Finding {
        let (own, layer) = (names(&[shape]), quoted(self.file.name(declared.layer)));
        let has = if has_no_filter { "no filter, which makes it" } else { "the filter of" };
        let message = match shape.is_sensor {
            true => format!("{own} is a sensor, but has {has} {layer}, which should block"),
            false => format!("{own} blocks what it meets, but has {has} {layer}, which should be a sensor"),
        };
        let help = match self.namesake(shape).filter(|namesake| namesake.is_sensor == shape.is_sensor) {
            Some(namesake) => format!("Give it the generated filter of {}.", quoted(namesake.name)),
            None => "Set its sensor flag as the layer has it, which the generated `apply` does. Or give it another layer.".to_owned(),
        };
        Finding::new(Code::SENSOR_MISMATCH, shape.places(), message, help)
    }

    /// Two masks that are each too wide do no harm beside the generated ones, but do beside each other.
    fn pairs_that_differ(&self, matches: &[Vec<Match>]) -> Option<Remark> {
        let passing = self.seen.kinds.iter().zip(matches).filter(|(kind, _)| !self.seen.is_unfiltered(kind));
        let passing: Vec<(&Kind, FilterId)> =
            passing.filter_map(|(kind, matches)| Some((kind, matches.first()?.id))).collect();
        let may_move = |kind: &Kind| kind.has_body(Body::Dynamic) || kind.has_body(Body::Kinematic);
        let mut pairs = Vec::new();
        for (position, &(a, first)) in passing.iter().enumerate() {
            for &(b, second) in passing[position..].iter().filter(|(b, _)| may_move(a) || may_move(b)) {
                let is_declared = self.file.filter(first).meets.contains(second);
                if self.seen.engine.collides(a.filter, b.filter) && !is_declared {
                    pairs.push(format!("{} with {}", names(&[a]), names(&[b])));
                }
            }
        }
        (!pairs.is_empty()).then(|| {
            Remark::Note(format!(
                "some shapes pass, but have masks that are wider than the generated ones, and so meet each other where the file does not say so: {}.",
                abridged(pairs)
            ))
        })
    }
}
