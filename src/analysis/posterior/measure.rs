//! The numbers of each pair: its probability and FDR from the sampler, and its test given the network.

use rustc_hash::FxHashSet;

use super::{LEAST_LISTED, Sampled};
use crate::control::{Control, Spread};
use crate::data::{Edge, Measure, Network, Order, Pair, Table, pair};
use crate::independence::{Strata, Tester, rounded};
use crate::numeric::distributions::benjamini_hochberg_among;
use crate::{Result, refuse};

/// The most pairs that a result lists beyond its edges.
const MOST_UNCHOSEN: usize = 200_000;

impl Sampled {
    /// The edges, and the other pairs that are worth listing.
    pub(super) fn measured(
        &self,
        table: &Table,
        strata: &Strata,
        n_edges: usize,
        lists_all: bool,
        control: &Control,
    ) -> Result<(Vec<Edge>, Vec<Edge>)> {
        let tester = Tester::new(table, strata, self.pairs[..n_edges].iter().map(|scored| scored.pair));
        let scored = self.pairs.iter().zip(self.false_shares());
        let mut listed: Vec<(Pair, f64, Option<f64>)> = scored
            .take_while(|(scored, _)| lists_all || scored.probability >= LEAST_LISTED)
            .map(|(scored, share)| (scored.pair, scored.probability, Some(share)))
            .collect();
        // The pairs that the screen ruled out have no order, so either all of them are listed or none.
        if lists_all && table.n_variables() * (table.n_variables() - 1) / 2 <= MOST_UNCHOSEN {
            let seen: FxHashSet<Pair> = listed.iter().map(|listed| listed.0).collect();
            let every = (0..table.n_variables()).flat_map(|a| (a + 1..table.n_variables()).map(move |b| (a, b)));
            listed.extend(every.filter(|pair| !seen.contains(pair)).map(|pair| (pair, 0.0, None)));
        }
        listed.truncate(n_edges + MOST_UNCHOSEN);
        control.stage("Measuring the edges", 1);
        let measure = |&(pair, probability, share): &(Pair, f64, Option<f64>)| {
            control.check()?;
            let fdr = Some(rounded(share.unwrap_or(1.0)));
            Ok(Edge { probability: Some(rounded(probability)), fdr, ..tester.measure(pair) })
        };
        let mut edges = Spread::AllThreads.if_worthwhile(2000 * listed.len()).try_map(listed.iter(), measure)?;
        if self.strata[0].is_dense {
            correct_p_values(&mut edges, table.n_variables());
        }
        let unchosen = edges.split_off(n_edges);
        edges.order_by(|a, b| b.weight.abs().total_cmp(&a.weight.abs()));
        Ok((edges, unchosen))
    }
}

/// Where probabilities are not calibrated, the FDR is Benjamini and Hochberg's. Improbable pairs count as p = 1.
fn correct_p_values(edges: &mut [Edge], n_variables: usize) {
    let n_tested = edges.partition_point(|edge| edge.probability >= Some(LEAST_LISTED));
    let p_values: Vec<f64> = edges[..n_tested].iter().flat_map(|edge| edge.p_value).collect();

    let mut fdrs = benjamini_hochberg_among(&p_values, n_variables * (n_variables - 1) / 2).into_iter().map(rounded);
    edges.iter_mut().for_each(|edge| edge.fdr = fdrs.next().or(Some(1.0)));
}

pub(super) fn empty_network(is_dense: bool) -> Network {
    let columns = vec![
        Measure::Weight.column("partial correlation given the neighbours of both ends, but not those of a held variable with over 12, unshrunk; without a sign if an end has three or more unordered levels"),
        Measure::WeightLow.column("lower limit of the weight's 95% confidence interval"),
        Measure::WeightHigh.column("upper limit of the weight's 95% confidence interval"),
        Measure::PartialCorrelation.column("the weight, where it has a sign"),
        Measure::Probability.column(match is_dense {
            true => "posterior probability that the edge exists, which in data this dense only ranks the edges",
            false => "posterior probability that the edge exists",
        }),
        Measure::PValue.column("p-value of the pair given its neighbours, not corrected for the number of pairs"),
        Measure::Fdr.column(match is_dense { true => "the p-value, corrected for the number of pairs by Benjamini and Hochberg's method", false => "expected share of false edges among the pairs that are at least this probable" }),
    ];
    Network { columns, confidence: Some(Measure::Probability), ..Network::default() }
}

/// Any pair's effect and p-value, given its neighbours in a network that was learned from the table.
pub fn look_up(table: &Table, network: &Network, ends: Pair, control: &Control) -> Result<Edge> {
    network.require_variables_of(table)?;
    if ends.0 == ends.1 || ends.0.max(ends.1) >= table.n_variables() {
        refuse!("A pair needs two different variables of the network.");
    }
    let mut near: Vec<&Edge> = network
        .edges
        .iter()
        .filter(|edge| [edge.source, edge.target].iter().any(|&end| end == ends.0 || end == ends.1))
        .collect();
    near.order_by(|a, b| network.confidence_of(b).total_cmp(&network.confidence_of(a)));
    let strata = Strata::new(table, control)?;
    Ok(Tester::new(table, &strata, near.iter().map(|edge| edge.ends())).measure(pair(ends.0, ends.1)))
}
