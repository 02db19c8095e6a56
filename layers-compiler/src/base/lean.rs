//! Stand-ins for `sort`, `collect` and their kin, which compile much code anew for each use, in every
//! user's build.

use std::cmp::Ordering;

pub trait Gather: Iterator + Sized {
    fn gather(self) -> Vec<Self::Item> {
        let mut all = Vec::with_capacity(16);
        for item in self {
            all.push(item);
        }
        all
    }

    /// The first of the least, as with `min_by_key`.
    fn least_by<K: Ord>(mut self, key: impl Fn(&Self::Item) -> K) -> Option<Self::Item> {
        let mut least = self.next()?;
        let mut least_key = key(&least);
        for item in self {
            let item_key = key(&item);
            if item_key < least_key {
                (least, least_key) = (item, item_key);
            }
        }
        Some(least)
    }
}

impl<Items: Iterator> Gather for Items {}

/// Stable, as `sort_by` is.
pub fn sort_by_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    sort_by(items, &|a, b| key(a).cmp(&key(b)));
}

pub fn sort_by<T>(items: &mut [T], compare: &dyn Fn(&T, &T) -> Ordering) {
    let mut sources = order(items.len(), &|a, b| compare(&items[a], &items[b]));
    // Walks each cycle of the permutation once.
    for start in 0..sources.len() {
        let mut at = start;
        while sources[at] != start {
            let source = std::mem::replace(&mut sources[at], at);
            items.swap(at, source);
            at = source;
        }
        sources[at] = at;
    }
}

/// For each place, the position of the item that belongs there. Empty if all are in their places.
fn order(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut sorted = 1;
    while sorted < count && compare(sorted - 1, sorted).is_le() {
        sorted += 1;
    }
    if sorted >= count {
        return Vec::new();
    }
    let mut positions = (0..count).gather();
    merge_sort(&mut positions, &mut Vec::with_capacity(count), compare);
    positions
}

fn merge_sort(positions: &mut [usize], left: &mut Vec<usize>, compare: &dyn Fn(usize, usize) -> Ordering) {
    let middle = positions.len() / 2;
    if middle == 0 {
        return;
    }
    merge_sort(&mut positions[..middle], left, compare);
    merge_sort(&mut positions[middle..], left, compare);
    left.clear();
    left.extend_from_slice(&positions[..middle]);
    let (mut from_left, mut from_right) = (0, middle);
    while from_left < middle {
        let to = from_left + from_right - middle;
        if from_right < positions.len() && compare(positions[from_right], left[from_left]).is_lt() {
            positions[to] = positions[from_right];
            from_right += 1;
        } else {
            positions[to] = left[from_left];
            from_left += 1;
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn agrees_with_the_standard_sort() {
        for length in 0..60_usize {
            let mut ours: Vec<_> = (0..length).map(|n| ((n * n * 7 + n * length) % 11, n)).collect();
            let mut standard = ours.clone();
            super::sort_by_key(&mut ours, |item| item.0);
            standard.sort_by_key(|item| item.0);
            assert_eq!(ours, standard);
        }
    }
}
