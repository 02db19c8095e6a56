//! Distinguishes a fixed group from the groups that a game assigns at run time, such as one for each ragdoll.

use std::collections::{HashMap, HashSet};

use super::entry::{Entry, Numbers};
use crate::game::object::without_number;

/// With this many group indexes, each object clearly has its own index.
const MANY: usize = 3;

/// The objects that one piece of code creates, with the same numbers.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Site {
    numbers: Numbers,
    /// The label without a number at its end, because `Limb 1` and `Limb 2` are the same sort of object.
    label: Option<String>,
    /// The frames are used only if there is no label.
    frames: Vec<String>,
    /// The sign of the site's group indexes.
    sign: i128,
}

impl Site {
    pub fn of(entry: &Entry) -> Self {
        Self {
            numbers: entry.numbers,
            label: entry.label.as_deref().map(|label| without_number(label).to_owned()),
            frames: if entry.label.is_none() { entry.frames.clone() } else { Vec::new() },
            sign: entry.group.signum(),
        }
    }
}

/// The sites whose objects each get their own group.
pub fn run_time_sites(indexes_by_site: &HashMap<Site, Vec<i128>>) -> HashSet<&Site> {
    let mut sites_by_kind: HashMap<(Numbers, i128), Vec<&Site>> = HashMap::new();
    for site in indexes_by_site.keys() {
        sites_by_kind.entry((site.numbers, site.sign)).or_default().push(site);
    }
    let mut run_time = HashSet::new();
    for sites in sites_by_kind.values() {
        let busy_sites: Vec<&Site> =
            sites.iter().copied().filter(|site| indexes_by_site[site].len() >= MANY).collect();
        let indexes: HashSet<&i128> = sites.iter().flat_map(|site| &indexes_by_site[site]).collect();
        // If the kind has many indexes but no single site has, then each object has its own label or line.
        run_time.extend(if busy_sites.is_empty() && indexes.len() >= MANY { sites } else { &busy_sites });
    }
    let parts = parts_of(&run_time, indexes_by_site);
    run_time.extend(parts);
    run_time
}

/// Finds sites that have few indexes but still belong to run-time objects. A shared index is not enough,
/// because a fixed group and the first ragdoll may both have -1. The site must also have the same label, or
/// an index that is a memory address.
fn parts_of<'s>(run_time: &HashSet<&Site>, indexes_by_site: &'s HashMap<Site, Vec<i128>>) -> Vec<&'s Site> {
    let handed_out: HashSet<i128> =
        run_time.iter().flat_map(|site| &indexes_by_site[site]).copied().collect();
    let labels: HashSet<&String> = run_time.iter().filter_map(|site| site.label.as_ref()).collect();
    let mut parts = Vec::new();
    for (site, indexes) in indexes_by_site {
        let has_their_label = site.label.as_ref().is_some_and(|label| labels.contains(label));
        let has_an_address = indexes.iter().any(|&index| i32::try_from(index).is_err());
        if (has_their_label || has_an_address) && indexes.iter().any(|index| handed_out.contains(index)) {
            parts.push(site);
        }
    }
    parts
}

#[cfg(test)]
mod tests {
    use layers_compiler::internal::GroupRule;
    use serde_json::json;

    use crate::game::examples::recording;

    /// The fixed group and the run-time group of each kind.
    fn groups(objects: &[(u64, i32, &str)]) -> Vec<(i32, Option<GroupRule>)> {
        let line = |&(category, group, label): &(u64, i32, &str)| {
            (category, 0xFF, json!({ "group": group, "label": label }))
        };
        let game = recording("planck", &objects.iter().map(line).collect::<Vec<_>>());
        game.kinds.iter().map(|kind| (kind.filter.group, kind.run_time_group)).collect()
    }

    const LIMBS: [(u64, i32, &str); 3] = [(2, -1, "limb 1"), (2, -2, "limb 2"), (2, -3, "limb 3")];
    const EACH_ITS_OWN: (i32, Option<GroupRule>) = (0, Some(GroupRule::Never));

    #[test]
    fn three_indexes_make_a_run_time_group_and_two_do_not() {
        assert_eq!(groups(&LIMBS[..2]), [(-1, None), (-2, None)]);
        assert_eq!(groups(&LIMBS), [EACH_ITS_OWN]);
        assert_eq!(groups(&[(2, -1, "Ann"), (2, -2, "Bo"), (2, -3, "Cy")]), [EACH_ITS_OWN]);
    }

    #[test]
    fn a_fixed_group_may_have_an_index_that_is_also_handed_out() {
        for category in [2, 4] {
            assert_eq!(
                groups(&[&LIMBS[..], &[(category, -1, "enemy")]].concat()),
                [EACH_ITS_OWN, (-1, None)]
            );
        }
        assert_eq!(groups(&[&LIMBS[..], &[(4, -1, "limb")]].concat()), [EACH_ITS_OWN; 2]);
    }
}
