use std::collections::BTreeSet;

use fastrand::Rng;

use super::Tally;
use crate::Folder;

/// A file with no default layer, so that a shape with no filter has the first layer's category and every mask bit.
#[derive(Clone)]
struct File {
    layers: Vec<&'static str>,
    pairs: BTreeSet<[&'static str; 2]>,
}

impl File {
    fn text(&self, rng: &mut Rng) -> String {
        let mut rules = Vec::new();
        for layer in &self.layers {
            let mut partners: Vec<&str> =
                self.pairs.iter().filter(|pair| pair[0] == *layer).map(|pair| pair[1]).collect();
            rng.shuffle(&mut partners);
            rules.push(format!("{layer} = {partners:?}{}", ["\n", " # why\r\n\n"][rng.usize(0..2)]));
        }
        rng.shuffle(&mut rules);
        format!("layers = {:?}\n[pairs.collide]\n{}", self.layers, rules.concat())
    }

    fn met_with_no_filter(&self) -> BTreeSet<&str> {
        let meets_the_first = |layer: &&str| {
            self.pairs.iter().any(|&it| it == [self.layers[0], layer] || it == [layer, self.layers[0]])
        };
        self.layers.iter().copied().filter(meets_the_first).collect()
    }
}

#[test]
fn each_gate_fails_exactly_on_what_it_is_about() {
    let (mut behaviour, mut moved) = (Tally::default(), Tally::default());
    for seed in 0..100 {
        let rng = &mut Rng::with_seed(seed);
        let layers = vec!["bat", "coin", "hero", "wall"];
        let all: Vec<[&str; 2]> = layers
            .iter()
            .flat_map(|&a| layers.iter().map(move |&b| [a, b]))
            .filter(|[a, b]| a <= b)
            .collect();
        let old = File { pairs: all.iter().copied().filter(|_| rng.bool()).collect(), layers };
        let mut new = old.clone();
        match rng.u8(0..5) {
            0 => new.pairs = &old.pairs ^ &BTreeSet::from([all[rng.usize(..all.len())]]),
            1 | 2 => new.layers.swap(rng.usize(0..4), rng.usize(0..4)),
            3 => {
                // Another layer, with other partners, takes the number of the last layer.
                new.layers[3] = "zombie";
                new.pairs.retain(|pair| !pair.contains(&"wall"));
                if !old.pairs.contains(&["hero", "wall"]) {
                    new.pairs.insert(["hero", "zombie"]);
                }
            }
            _ => {}
        }
        let folder = Folder::new();
        let [old_text, new_text] = [&old, &new].map(|file| file.text(rng));
        folder.write("old.toml", &old_text).write("new.toml", &new_text);
        let input = old_text + &new_text;
        let has_changed = old.pairs != new.pairs
            || new.layers.contains(&"zombie")
            || old.met_with_no_filter() != new.met_with_no_filter();
        behaviour.expect(has_changed, &folder.run("diff old.toml new.toml --fail-on behaviour"), &input);
        moved.expect(old.layers != new.layers, &folder.run("diff old.toml new.toml --fail-on moved"), &input);
    }
    behaviour.assert_saw_both(25);
    moved.assert_saw_both(25);
}
