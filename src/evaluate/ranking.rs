//! Precision-recall and ROC curves of ranked pairs.

use crate::data::Order;
use crate::outcome::{Ranking, RankingPoint};
/// Curves keep about this many points, which is as many as a plot can show.
const CURVE_POINTS: usize = 400;

impl Ranking {
    /// `scored` holds each scored pair's score and whether it is true. Of `n_pairs` possible pairs, `n_true` are
    /// true; those without a score tie for last place. `None` unless some pairs are true and some are not.
    pub fn new(mut scored: Vec<(f64, bool)>, n_true: usize, n_pairs: u64) -> Option<Ranking> {
        let (positives, negatives) = (n_true as f64, n_pairs as f64 - n_true as f64);
        if positives <= 0.0 || negatives <= 0.0 {
            return None;
        }
        scored.order_by(|a, b| b.0.total_cmp(&a.0));
        let mut points = Vec::new();
        let (mut found, mut kept) = (0.0, 0.0);
        let mut reach = |threshold, found: f64, kept: f64| {
            let (precision, recall) = (found / kept, found / positives);
            points.push(RankingPoint { threshold, precision, recall, false_positive_rate: (kept - found) / negatives });
        };
        for tie in scored.chunk_by(|a, b| a.0 == b.0) {
            found += tie.iter().filter(|pair| pair.1).count() as f64;
            kept += tie.len() as f64;
            reach(Some(tie[0].0), found, kept);
        }
        if kept < n_pairs as f64 {
            reach(None, positives, n_pairs as f64);
        }

        let (mut aupr, mut auroc, mut last, mut drawn) = (0.0, 0.0, (0.0, 0.0), (-1.0, -1.0, -1.0));
        let mut curve = Vec::new();
        for point in points {
            let RankingPoint { precision, recall, false_positive_rate, .. } = point;
            aupr += (recall - last.0) * precision;
            auroc += (false_positive_rate - last.1) * (recall + last.0) / 2.0;
            last = (recall, false_positive_rate);
            let moved = recall - drawn.0 + false_positive_rate - drawn.1 + (precision - drawn.2).abs();
            if moved * CURVE_POINTS as f64 >= 3.0 || last == (1.0, 1.0) {
                drawn = (recall, false_positive_rate, precision);
                curve.push(point);
            }
        }
        Some(Ranking { aupr, auroc, chance: positives / n_pairs as f64, curve })
    }
}
