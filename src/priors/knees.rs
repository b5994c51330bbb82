//! The range of lambdas between the knees of the curve of edges against lambda (section 2.4.3 of the paper).

/// Indices of three points of a curve, in its order: the knee of its first part, of the whole, and of its second part.
pub fn knees(curve: &[(f64, f64)]) -> [usize; 3] {
    let last = curve.len().saturating_sub(1);
    let middle = knee(curve).unwrap_or(last / 2);
    [knee(&curve[..=middle]).unwrap_or(0), middle, knee(&curve[middle..]).map_or(last, |index| middle + index)]
}

/// The inner point at which two lines, fitted up to it and on from it, leave the least error. The first wins a tie.
fn knee(curve: &[(f64, f64)]) -> Option<usize> {
    let error = |index: usize| line_error(&curve[..=index]) + line_error(&curve[index..]);
    (1..curve.len().saturating_sub(1)).min_by(|&a, &b| error(a).total_cmp(&error(b)))
}

/// The sum of squared residuals about the least-squares line.
fn line_error(points: &[(f64, f64)]) -> f64 {
    let n = points.len() as f64;
    let (mean_x, mean_y) = points.iter().fold((0.0, 0.0), |(sx, sy), (x, y)| (sx + x / n, sy + y / n));
    let sum = |term: fn(f64, f64) -> f64| points.iter().map(|(x, y)| term(x - mean_x, y - mean_y)).sum::<f64>();
    sum(|_, y| y * y) - sum(|x, y| x * y).powi(2) / sum(|x, _| x * x)
}
