//! Same-slice arcs whose direction the data cannot tell.

use rustc_hash::FxHashSet;

/// The same-slice arcs, as (parent, child) variables, that point the other way in some network with the same
/// independences. Gene `g` is variable `offset + g`, and arcs from earlier variables point forward in time.
///
/// This is Chickering's (1995) labelling of compelled arcs, with the arcs across slices known from the start.
pub fn reversible_arcs(parents: &[Vec<usize>], offset: usize) -> FxHashSet<(usize, usize)> {
    let same_slice = |gene: usize| parents[gene].iter().filter_map(move |parent| parent.checked_sub(offset));
    let (mut rank, mut n_ranked) = (vec![None; parents.len()], 0);
    let mut reversible = FxHashSet::default();
    let mut pending: Vec<usize> = (0..parents.len()).collect();
    while let Some(&gene) = pending.last() {
        if let Some(unranked) = same_slice(gene).find(|&parent| rank[parent].is_none()) {
            pending.push(unranked);
            continue;
        }
        pending.pop();
        if rank[gene].is_some() {
            continue;
        }
        (rank[gene], n_ranked) = (Some(n_ranked), n_ranked + 1);
        let Some(last) = same_slice(gene).max_by_key(|&parent| rank[parent]) else { continue };
        let compelled: Vec<usize> =
            parents[last].iter().copied().filter(|&parent| !reversible.contains(&(parent, last + offset))).collect();
        let continues_chain = compelled.iter().any(|parent| !parents[gene].contains(parent));
        let collides = parents[gene].iter().any(|&parent| parent != last + offset && !parents[last].contains(&parent));
        if !continues_chain && !collides {
            let free = parents[gene].iter().filter(|parent| !compelled.contains(parent));
            reversible.extend(free.map(|&parent| (parent, gene + offset)));
        }
    }
    reversible
}
