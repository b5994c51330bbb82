//! Taking a study's design out of a column, by least squares.

use crate::data::{Design, Order, Subjects, Variable};
use crate::numeric::standardise::standardise;

/// A covariate's column with less than this share of its length left adds nothing to those before it.
const NEGLIGIBLE: f64 = 1e-5;

/// Removes the mean of each group of rows, and then the covariates.
pub struct Adjustment {
    groups: Vec<Vec<usize>>,
    /// Orthonormal, and free of the groups' means.
    basis: Vec<Vec<f64>>,
}

/// A standardised column, or an indicator for each level.
pub fn plain_columns(variable: &Variable) -> Vec<Vec<f64>> {
    let Some(mut values) = variable.values.amounts().map(|values| values.into_owned()) else {
        let indicator = |level: u16| variable.codes().iter().map(|&code| f64::from(code == level)).collect();
        return (0..variable.levels().len() as u16).map(indicator).collect();
    };
    standardise(&mut values);
    vec![values]
}

pub fn mean_of(values: &[f64], rows: &[usize]) -> f64 {
    rows.iter().map(|&row| values[row]).sum::<f64>() / rows.len() as f64
}

pub fn dot(left: &[f64], right: &[f64]) -> f64 {
    ndarray::aview1(left).dot(&ndarray::aview1(right))
}

impl Adjustment {
    /// The groups cover the rows.
    pub fn new(groups: Vec<Vec<usize>>, covariates: impl IntoIterator<Item = Vec<f64>>) -> Adjustment {
        let mut adjustment = Adjustment { groups, basis: Vec::new() };
        for mut column in covariates {
            let before = dot(&column, &column).sqrt();
            adjustment.apply(&mut column);
            let length = dot(&column, &column).sqrt();
            if length > NEGLIGIBLE * before {
                adjustment.basis.push(column.into_iter().map(|value| value / length).collect());
            }
        }
        adjustment
    }

    /// For the overall mean and some covariates. The one with most levels gives the groups, which costs least.
    pub fn of<'a>(n_samples: usize, covariates: impl IntoIterator<Item = &'a Variable>) -> Adjustment {
        let mut covariates: Vec<&Variable> = covariates.into_iter().collect();
        covariates.order_by_key(|covariate| covariate.levels().len());
        let groups = match covariates.pop_if(|widest| !widest.levels().is_empty()) {
            Some(widest) => Subjects::new(widest.codes().iter(), false).groups(),
            None => vec![(0..n_samples).collect()],
        };
        Adjustment::new(groups, covariates.into_iter().flat_map(plain_columns))
    }

    /// For the covariates, and for subjects whose samples are compared with each other.
    pub fn of_design(design: &Design, n_samples: usize) -> Adjustment {
        match design.subjects.as_ref().filter(|subjects| !subjects.are_averaged) {
            Some(subjects) => Adjustment::new(subjects.groups(), design.covariates.iter().flat_map(plain_columns)),
            None => Adjustment::of(n_samples, &design.covariates),
        }
    }

    pub fn into_basis(self) -> Vec<Vec<f64>> {
        self.basis
    }

    /// The degrees of freedom that are left.
    pub fn freedom(&self) -> usize {
        self.groups.iter().map(|rows| rows.len() - 1).sum::<usize>() - self.basis.len()
    }

    pub fn apply(&self, column: &mut [f64]) {
        for rows in &self.groups {
            let mean = mean_of(column, rows);
            rows.iter().for_each(|&row| column[row] -= mean);
        }
        for direction in &self.basis {
            let slope = dot(column, direction);
            column.iter_mut().zip(direction).for_each(|(value, along)| *value -= slope * along);
        }
    }

    /// The share of a variable's variation that is left.
    pub fn share_left(&self, variable: &Variable) -> f64 {
        let mut columns = plain_columns(variable);
        let left = |column: &mut Vec<f64>| {
            let varies = standardise(column).spread > 0.0;
            self.apply(column);
            varies.then(|| dot(column, column) / column.len() as f64)
        };
        let shares: Vec<f64> = columns.iter_mut().filter_map(left).collect();
        shares.iter().sum::<f64>() / shares.len().max(1) as f64
    }
}
