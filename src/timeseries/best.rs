//! Picking the best few of many items, in one pass.

/// The `count` items with the highest scores, best first. The earlier of two equals wins.
pub fn best_few<T>(items: impl Iterator<Item = T>, count: usize, score: impl Fn(&T) -> f64) -> Vec<T> {
    best_allowed(items, count, score, |_| true)
}

/// [`best_few`] under a costly test, which only the items that score well enough are put to.
pub fn best_allowed<T>(
    items: impl Iterator<Item = T>,
    count: usize,
    score: impl Fn(&T) -> f64,
    is_allowed: impl Fn(&T) -> bool,
) -> Vec<T> {
    let mut best: Vec<(f64, T)> = Vec::with_capacity(count + 1);
    for item in items {
        let score = score(&item);
        if best.get(count - 1).is_none_or(|last| score > last.0) && is_allowed(&item) {
            best.insert(best.partition_point(|better| better.0 >= score), (score, item));
            best.truncate(count);
        }
    }
    best.into_iter().map(|kept| kept.1).collect()
}
