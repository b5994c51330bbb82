//! The time until an event, which for some samples is only known to be longer than their follow-up.

use super::Order;

#[derive(Debug, Clone, PartialEq)]
pub struct Survival {
    /// NaN marks a missing value.
    pub times: Vec<f64>,
    /// False where follow-up ended before the event.
    pub events: Vec<bool>,
}

impl Survival {
    pub fn select_rows(&self, rows: &[usize]) -> Survival {
        Survival {
            times: rows.iter().map(|&row| self.times[row]).collect(),
            events: rows.iter().map(|&row| self.events[row]).collect(),
        }
    }

    pub fn n_events(&self) -> usize {
        self.events.iter().zip(&self.times).filter(|(is_event, time)| **is_event && !time.is_nan()).count()
    }

    /// The rows of each distinct time, the earliest first.
    pub fn by_time(&self) -> Vec<Vec<usize>> {
        let mut rows: Vec<usize> = (0..self.times.len()).filter(|&row| !self.times[row].is_nan()).collect();
        rows.order_by(|&a, &b| self.times[a].total_cmp(&self.times[b]));
        rows.chunk_by(|&a, &b| self.times[a] == self.times[b]).map(<[usize]>::to_vec).collect()
    }

    /// Martingale residuals: each sample's events, less those expected in its follow-up if all had one hazard.
    ///
    /// A variable's covariance with them is Cox's score, so one that only shortens follow-up has none.
    pub fn residuals(&self) -> Vec<f64> {
        let (mut residuals, ties) = (vec![f64::NAN; self.times.len()], self.by_time());
        let (mut at_risk, mut hazard) = (ties.iter().map(Vec::len).sum::<usize>(), 0.0);
        for rows in ties {
            hazard += rows.iter().filter(|&&row| self.events[row]).count() as f64 / at_risk as f64;
            rows.iter().for_each(|&row| residuals[row] = f64::from(self.events[row]) - hazard);
            at_risk -= rows.len();
        }
        residuals
    }
}
