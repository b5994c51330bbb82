//! Raw read counts, which are recognised and transformed as in tables.

use ndarray::{Array1, Axis};

use crate::data::series::TimeSeries;
use crate::prepare::{Evidence, Scale, Transform, is_hardly_expressed};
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
    let mut library_sizes = Array1::<f64>::zeros(data.n_points());
    for &gene in &genes {
        library_sizes
            .zip_mut_with(&data.values.row(gene), |size, count| *size += if count.is_nan() { 0.0 } else { *count });
    }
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
