//! Stable sorts that share one compiled copy.
//!
//! The standard library compiles 8 KB for each comparison that it is given, which came to a sixth of the browser's
//! engine. These give the same order a little more slowly, so hot loops use the library's directly.

use std::cmp::Ordering;

pub trait Order<T> {
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering);

    fn order(&mut self)
    where
        T: Ord,
    {
        self.order_by(T::cmp);
    }

    fn order_by_key<Key: Ord>(&mut self, key: impl Fn(&T) -> Key) {
        self.order_by(|a, b| key(a).cmp(&key(b)));
    }
}

impl<T> Order<T> for [T] {
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering) {
        for (place, from) in swaps(self.len(), &|a, b| compare(&self[a], &self[b])).into_iter().enumerate() {
            self.swap(place, from);
        }
    }
}

/// For each place in turn, where its item is once the earlier places have been swapped.
#[inline(never)]
fn swaps(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut order = Vec::from_iter(0..count);
    order.sort_by(|&a, &b| compare(a, b));
    let (mut place_of, mut item_at) = (Vec::from_iter(0..count), Vec::from_iter(0..count));
    for (place, item) in order.iter_mut().enumerate() {
        let (from, displaced) = (place_of[*item], item_at[place]);
        (item_at[from], place_of[displaced], *item) = (displaced, from, from);
    }
    order
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn it_gives_the_order_of_the_standard_stable_sort() {
        let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(1);
        for count in 0..200 {
            let mut ours: Vec<(u8, usize)> = (0..count).map(|index| (rng.random_range(0..9), index)).collect();
            let mut standard = ours.clone();
            ours.order_by_key(|item| item.0);
            standard.sort_by_key(|item| item.0);
            assert_eq!(ours, standard);
        }
    }
}
