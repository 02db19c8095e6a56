//! A small set of ids.

use std::marker::PhantomData;
use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

use super::id::{FilterId, Id, LayerId};

pub const CAPACITY: usize = 128;

/// A set of ids below `CAPACITY`. Iteration is in ascending order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BitSet<I = usize>(u128, PhantomData<I>);

pub type LayerSet = BitSet<LayerId>;
pub type FilterSet = BitSet<FilterId>;

impl<I: Id> BitSet<I> {
    pub const EMPTY: Self = Self(0, PhantomData);

    pub fn one(id: I) -> Self {
        Self(1 << id.position(), PhantomData)
    }

    /// The first `count` ids.
    pub fn below(count: usize) -> Self {
        Self(if count == 0 { 0 } else { u128::MAX >> (CAPACITY - count) }, PhantomData)
    }

    pub fn contains(self, id: I) -> bool {
        self.0 >> id.position() & 1 == 1
    }

    pub fn insert(&mut self, id: I) {
        self.0 |= 1 << id.position();
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn first(self) -> Option<I> {
        self.iter().next()
    }

    pub fn iter(self) -> Ids<I> {
        Ids(self)
    }

    /// The ids that pass `test`.
    pub fn filter(self, test: impl Fn(I) -> bool) -> Self {
        self.iter().filter(|&id| test(id)).collect()
    }

    /// Bit n stands for the id at position n.
    pub fn bits(self) -> u128 {
        self.0
    }
}

impl FilterSet {
    /// The members of `layers` that are in this set.
    pub fn among(self, layers: LayerSet) -> LayerSet {
        BitSet(self.0 & layers.0, PhantomData)
    }
}

#[derive(Clone)]
pub struct Ids<I>(BitSet<I>);

impl<I: Id> Iterator for Ids<I> {
    type Item = I;
    fn next(&mut self) -> Option<I> {
        let rest = &mut self.0.0;
        if *rest == 0 {
            return None;
        }
        let position = rest.trailing_zeros() as usize;
        *rest &= *rest - 1;
        Some(I::at(position))
    }
}

impl<I: Id> Default for BitSet<I> {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl<I: Id> FromIterator<I> for BitSet<I> {
    fn from_iter<Items: IntoIterator<Item = I>>(ids: Items) -> Self {
        ids.into_iter().fold(Self::EMPTY, |set, id| set | Self::one(id))
    }
}

impl<I> BitOr for BitSet<I> {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0, PhantomData)
    }
}

impl<I> BitOrAssign for BitSet<I> {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl<I> BitAnd for BitSet<I> {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0, PhantomData)
    }
}

impl<I> Sub for BitSet<I> {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0, PhantomData)
    }
}
