//! Reads the JSON output as a game would.

use serde_json::Value;

/// Category, mask and group index.
pub type Numbers = (u64, u64, i64);

pub fn bits(value: &Value) -> u64 {
    value
        .as_u64()
        .or_else(|| u64::from_str_radix(value.as_str()?.strip_prefix("0x")?, 16).ok())
        .expect("a number or a hex string")
}

pub fn box2d_rule((category_a, mask_a, group_a): Numbers, (category_b, mask_b, group_b): Numbers) -> bool {
    if group_a == group_b && group_a != 0 {
        group_a > 0
    } else {
        mask_a & category_b != 0 && mask_b & category_a != 0
    }
}

impl crate::Case {
    /// The numbers of each of the case's names.
    pub fn numbers(&self, json: &Value) -> Vec<Numbers> {
        let numbers = |name: &String| {
            let entry = json["layers"]
                .get(name)
                .or_else(|| json["states"].get(name))
                .unwrap_or_else(|| panic!("{name} is missing"));
            (
                bits(&entry["categoryBits"]),
                bits(&entry["maskBits"]),
                entry["groupIndex"].as_i64().expect("a group index"),
            )
        };
        self.names.iter().map(numbers).collect()
    }

    fn assert_overlaps_hold_in(&self, json: &Value) {
        let entry = |f: usize| json["layers"].get(&self.names[f]).unwrap_or(&json["states"][&self.names[f]]);
        let solver = |f: usize| {
            Some((bits(entry(f).get("solverCategoryBits")?), bits(&entry(f)["solverMaskBits"]), 0))
        };
        for f in 0..self.names.len() {
            let place = format!("{} in\n{}", self.names[f], self.toml);
            assert_eq!(entry(f)["sensor"] == true, self.is_sensor(f), "{place}");
            assert!(
                solver(f).is_some() || json["engine"] != "rapier" || self.overlap_rules.is_empty(),
                "{place}"
            );
            let met = || (0..self.names.len()).filter(|&g| self.meets[f][g]);
            for (g, (a, b)) in met().filter_map(|g| Some((g, solver(f).zip(solver(g))?))) {
                assert_eq!(box2d_rule(a, b), !self.passes(f, g), "{} and {place}", self.names[g]);
            }
            if let Some(overlaps) =
                json.get("overlaps").filter(|_| json["layers"].get(&self.names[f]).is_some())
            {
                let expected = met().filter(|&g| g < self.layer_count && self.passes(f, g));
                assert_eq!(
                    overlaps[&self.names[f]],
                    Value::from_iter(expected.map(|g| self.names[g].clone())),
                    "{place}"
                );
            }
        }
    }

    /// Panics unless the output gives exactly this case's pairs and queries.
    pub fn assert_holds_in(&self, json: &Value) {
        let target = crate::Target::named(json["engine"].as_str().expect("an engine"));
        // Chipmunk's positive indexes mean what Box2D's negative ones do.
        let sign = if target.always_groups { 1 } else { -1 };
        let numbers: Vec<Numbers> = self
            .numbers(json)
            .into_iter()
            .map(|(category, mask, group)| (category, mask, sign * group))
            .collect();
        self.assert_overlaps_hold_in(json);
        for (f, &a) in numbers.iter().enumerate() {
            for (g, &b) in numbers.iter().enumerate() {
                assert_eq!(
                    box2d_rule(a, b),
                    self.meets[f][g],
                    "{} and {} in\n{}",
                    self.names[f],
                    self.names[g],
                    self.toml
                );
            }
            if let Some(default) = self.default_layer {
                assert_eq!(
                    box2d_rule(target.unfiltered, a),
                    self.meets[default][f],
                    "{} in\n{}",
                    self.names[f],
                    self.toml
                );
            }
            for query in &self.queries {
                let entry = &json["queries"][&query.name];
                let is_accepted = !target.mutual_queries || a.1 & bits(&entry["categoryBits"]) != 0;
                let is_hit = bits(&entry["maskBits"]) & a.0 != 0 && is_accepted;
                assert_eq!(is_hit, query.hits[f], "{} and {} in\n{}", query.name, self.names[f], self.toml);
            }
        }
    }
}
