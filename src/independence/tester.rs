//! Any pair's test, given its neighbours in a network.

use super::{Neighbourhood, Strata, Stratum};
use crate::control::Spread;
use crate::data::{Edge, Pair, Table, pair};

/// Every variable's regression on its neighbours, in each stratum.
pub struct Tester<'a> {
    table: &'a Table,
    strata: &'a Strata,
    regressions: Vec<Vec<Neighbourhood>>,
}

impl<'a> Tester<'a> {
    /// The surest edges come first, since a regression may not have room for all.
    pub fn new(table: &'a Table, strata: &'a Strata, edges: impl IntoIterator<Item = Pair>) -> Tester<'a> {
        Tester::of_arcs(table, strata, edges.into_iter().flat_map(|(a, b)| [(a, b), (b, a)]))
    }

    /// Each variable is given those that have an arc to it.
    pub fn of_arcs(table: &'a Table, strata: &'a Strata, arcs: impl Iterator<Item = Pair>) -> Tester<'a> {
        let mut given = vec![Vec::new(); table.n_variables()];
        arcs.for_each(|(from, to)| given[to].push(from));
        let spread = Spread::AllThreads.if_worthwhile(5000 * given.len());
        let regress = |stratum: &Stratum| {
            spread.map(0..given.len(), |variable| {
                // What a driver drives predicts it almost wholly, and would leave nothing of it to test with.
                let is_driver = stratum.is_driver(variable, given[variable].len());
                stratum.neighbourhood(variable, if is_driver { &[] } else { &given[variable] })
            })
        };
        Tester { table, strata, regressions: strata.all.iter().map(regress).collect() }
    }

    /// Whether both ends vary where the pair is tested.
    pub fn can_test(&self, (a, b): Pair) -> bool {
        let data = &self.strata.all[self.strata.of((a, b))].data;
        data.width(a) * data.width(b) > 0
    }

    /// With a single test, which is all that a pair chosen on other samples needs.
    pub fn retest(&self, (a, b): Pair) -> Edge {
        let index = self.strata.of((a, b));
        self.strata.all[index].measure_given_both(self.table, (a, b), [a, b].map(|end| &self.regressions[index][end]))
    }

    /// The same, given the first end's neighbours alone.
    pub fn retest_from(&self, (end, other): Pair) -> Edge {
        let ((a, b), index) = (pair(end, other), self.strata.of((end, other)));
        let (stratum, own) = (&self.strata.all[index], &self.regressions[index][end]);
        let bare = &stratum.neighbourhood(other, &[]);
        stratum.measure_given_both(self.table, (a, b), if a == end { [own, bare] } else { [bare, own] })
    }

    pub fn measure(&self, (a, b): Pair) -> Edge {
        let index = self.strata.of((a, b));
        self.strata.all[index].measure(self.table, (a, b), [a, b].map(|end| &self.regressions[index][end]))
    }
}

impl Edge {
    /// The p-value of going the way that the same pair went in other samples. With a sign it is one-sided.
    pub fn p_value_of_repeating(&self, earlier: &Edge) -> f64 {
        let p_value = self.p_value.unwrap_or(1.0);
        let agreement = match self.sign * earlier.sign {
            0 => self.effects.iter().zip(&earlier.effects).map(|(a, b)| a * b).sum(),
            sign => f64::from(sign),
        };
        // By chance, an effect is as likely to go one way as the other.
        if agreement > 0.0 { p_value / 2.0 } else { 1.0 - p_value / 2.0 }
    }
}
