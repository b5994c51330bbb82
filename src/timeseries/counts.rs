//! Raw read counts, which are recognised and transformed as in tables.

use ndarray::{Array1, ArrayView1, Axis};

use crate::data::series::TimeSeries;
use crate::prepare::{Evidence, PANEL_GENES, Scale, Transform, is_hardly_expressed};
use crate::read::names::is_unassigned_reads;

pub struct Normalised {
    /// Log counts per million.
    pub data: TimeSeries,
    pub transform: Transform,
    /// These genes were left out.
    pub n_hardly_expressed: usize,
}

/// `None` unless the values are counts. Left as they are, every gene would follow the depth of sequencing.
pub fn normalised(data: &TimeSeries) -> Option<Normalised> {
    let mut genes: Vec<usize> = (0..data.n_genes()).filter(|&gene| !is_unassigned_reads(&data.genes[gene])).collect();
    let values = |at: usize, points: &[usize]| data.values.row(genes[at]).select(Axis(0), points).to_vec();
    let is_counted = Evidence::sampled(genes.len(), data.n_points(), &values).scale() == Scale::Counts;
    if !is_counted || data.values.iter().any(|&value| value < 0.0) {
        return None;
    }
    // A gap in an abundant gene would shift every other gene at that point.
    let is_measured: Vec<bool> =
        data.values.columns().into_iter().map(|point| point.iter().any(|v| !v.is_nan())).collect();
    let is_whole = |counts: &ArrayView1<f64>| counts.iter().zip(&is_measured).all(|(count, &is)| count.is_nan() != is);
    let whole: Vec<_> = genes.iter().map(|&gene| data.values.row(gene)).filter(is_whole).collect();
    // The sum of a panel follows its few abundant genes, and dividing by it would link them to all the others.
    if whole.len() < PANEL_GENES {
        return None;
    }
    let mut library_sizes = Array1::<f64>::zeros(data.n_points());
    whole.iter().for_each(|counts| library_sizes += counts);
    library_sizes.mapv_inplace(|size| size.max(0.0));
    let (transform, n_counted) = (Transform::log_cpm(&library_sizes.to_vec()), genes.len());
    genes.retain(|&gene| {
        let n_undetected = data.values.row(gene).iter().filter(|&&count| count <= transform.floor()).count();
        !is_hardly_expressed(n_undetected, data.n_points())
    });
    let (mut data, points) = (data.select_genes(&genes), Vec::from_iter(0..data.n_points()));
    for mut row in data.values.rows_mut() {
        let mut values = row.to_vec();
        transform.apply(&mut values, &points);
        row.assign(&ndarray::aview1(&values));
    }
    Some(Normalised { data, transform, n_hardly_expressed: n_counted - genes.len() })
}
