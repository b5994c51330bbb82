//! One variable's regression on some others, which can come and go at the cost of their number squared.

use std::ops::Range;

use ndarray::Array2;

use super::symmetric::Symmetric;
use super::{Association, Correlations};

#[derive(Debug, Clone, Default)]
pub struct Neighbourhood {
    /// In the order in which they came.
    members: Vec<usize>,
    /// The variable's own columns, then the members'.
    pub(super) columns: Vec<u32>,
    pub(super) width: usize,
    /// The columns' correlations, with the members' swept.
    swept: Symmetric,
}

/// Buffers that are kept from one test to the next.
#[derive(Clone, Default)]
pub struct Scratch {
    correlations: Vec<f64>,
    rows: Vec<f64>,
    block: Symmetric,
    copy: Symmetric,
    places: Vec<usize>,
}

impl Correlations {
    /// Of two variables, given the others in `given`.
    pub fn test(&self, (a, b): (usize, usize), given: &[usize]) -> Association {
        let others = given.iter().copied().filter(|&other| other != a && other != b);
        Neighbourhood::new(self, a, others).association(self, b, &mut Scratch::default())
    }
}

impl Neighbourhood {
    pub fn new(data: &Correlations, variable: usize, members: impl IntoIterator<Item = usize>) -> Neighbourhood {
        let mut neighbourhood = Neighbourhood::default();
        neighbourhood.restart(data, variable);
        let scratch = &mut Scratch::default();
        members.into_iter().for_each(|member| neighbourhood.add(data, member, scratch));
        neighbourhood
    }

    /// Forgets the members and takes another variable, but keeps its memory.
    pub fn restart(&mut self, data: &Correlations, variable: usize) {
        let own = data.ranges[variable].clone();
        self.swept.fill(own.len(), |i, j| data.at(own.start + i, own.start + j).into());
        self.members.clear();
        self.columns.clear();
        self.width = own.len();
        self.columns.extend(own.map(|column| column as u32));
    }

    pub fn members(&self) -> &[usize] {
        &self.members
    }

    /// How many columns the members have.
    pub fn n_given(&self) -> usize {
        self.columns.len() - self.width
    }

    /// Does nothing if it is a member already.
    pub fn add(&mut self, data: &Correlations, other: usize, scratch: &mut Scratch) {
        if self.members.contains(&other) {
            return;
        }
        for column in data.ranges[other].clone() {
            scratch.rows.clear();
            self.append_row(data, column, scratch);
            self.swept.push(&scratch.rows);
            self.swept.sweep(self.columns.len());
            self.columns.push(column as u32);
        }
        self.members.push(other);
    }

    pub fn remove(&mut self, data: &Correlations, other: usize) {
        if let Some(start) = self.place(data, other) {
            for _ in 0..data.width(other) {
                self.swept.unsweep(start);
                self.swept.remove(start);
                self.columns.remove(start);
            }
        }
        self.members.retain(|&member| member != other);
    }

    /// Where a member's columns start.
    #[inline]
    fn place(&self, data: &Correlations, other: usize) -> Option<usize> {
        let first = data.ranges[other].clone().next()? as u32;
        self.columns.iter().position(|&column| column == first)
    }

    /// Appends to `scratch.rows` the row that an outside column would have in `swept`: its residual covariance with
    /// the own columns, its coefficients on the members', and its residual variance.
    fn append_row(&self, data: &Correlations, column: usize, scratch: &mut Scratch) {
        let start = scratch.rows.len();
        scratch.correlations.clear();
        data.gather(column, &self.columns, &mut scratch.correlations);
        // Rows are short, and a loop beats a call to copy them.
        let own_or_zero = |(at, &correlation): (usize, &f64)| if at < self.width { correlation } else { 0.0 };
        scratch.rows.extend(scratch.correlations.iter().enumerate().map(own_or_zero));
        let output = &mut scratch.rows[start..];
        self.swept.subtract_rows(output, self.width, &scratch.correlations[self.width..]);
        let explained: f64 = output.iter().zip(&scratch.correlations).skip(self.width).map(|(b, r)| b * r).sum();
        scratch.rows.push(f64::from(data.at(column, column)) - explained);
    }

    /// Of the variable with `other`, given the other members, whether or not `other` is one.
    pub fn association(&self, data: &Correlations, other: usize, scratch: &mut Scratch) -> Association {
        scratch.rows.clear();
        if self.place(data, other).is_none() {
            data.ranges[other].clone().for_each(|column| self.append_row(data, column, scratch));
        }
        self.association_without(data, other, None, scratch)
    }

    /// The last [`Self::association`] that `scratch` served, were it not given one of the members.
    pub fn association_without(
        &self,
        data: &Correlations,
        other: usize,
        dropped: Option<usize>,
        scratch: &mut Scratch,
    ) -> Association {
        let (widths, place) = ([self.width, data.width(other)], self.place(data, other));
        let dropped = dropped
            .and_then(|dropped| self.place(data, dropped).map(|start| start..start + data.width(dropped)))
            .unwrap_or(0..0);
        let freedom = data.freedom.saturating_sub(self.n_given() - place.map_or(0, |_| widths[1]) - dropped.len());
        if widths != [1, 1] || dropped.len() > 1 {
            self.fill_block(data, other, dropped, scratch);
            return Association::of_block(&mut scratch.block, &mut scratch.copy, widths, freedom);
        }
        // The own column, the other and the dropped one, unswept by hand, since samplers spend their time here.
        let (at, row) = (dropped.start, place.map_or(&scratch.rows[..], |place| self.swept.row(place)));
        let (mut own, mut shared, mut others) = (self.swept.at(0, 0), row[0], row[place.unwrap_or(self.columns.len())]);
        if !dropped.is_empty() {
            let (slope, inverse) = (self.swept.at(0, at), -1.0 / self.swept.at(at, at));
            (own, shared, others) = (
                own + slope * slope * inverse,
                shared + slope * row[at] * inverse,
                others + row[at] * row[at] * inverse,
            );
        }
        if place.is_some() {
            others = -1.0 / others;
            (own, shared) = (own + shared * shared * others, shared * others);
        }
        Association::of_two_columns([own, others], shared, freedom)
    }

    /// The covariance of the own columns and then `other`'s, given the other members.
    pub(super) fn covariance(&self, data: &Correlations, other: usize) -> Array2<f64> {
        let (scratch, size) = (&mut Scratch::default(), self.width + data.width(other));
        self.association(data, other, scratch);
        self.fill_block(data, other, 0..0, scratch);
        Array2::from_shape_fn((size, size), |(i, j)| scratch.block.at(i, j))
    }

    /// Puts [`Self::covariance`] at the start of `scratch.block`. An outsider's rows must be in `scratch.rows`.
    fn fill_block(&self, data: &Correlations, other: usize, dropped: Range<usize>, scratch: &mut Scratch) {
        let (own, theirs, size) = (self.width, data.ranges[other].clone(), self.columns.len());
        let Scratch { rows, block, places, .. } = scratch;
        let place = self.place(data, other);
        let start = place.unwrap_or(size);
        places.clear();
        places.extend((0..own).chain(start..start + theirs.len()).chain(dropped));
        let row = |i: usize| &rows[(i - size) * (size + 1)..][..size];
        block.fill(places.len(), |i, j| match (places[i].max(places[j]), places[i].min(places[j])) {
            (i, j) if i < size => self.swept.at(i, j),
            (i, j) if j < size => row(i)[j],
            (i, j) => {
                let correlation = |column: usize| f64::from(data.at(theirs.start + j - size, column));
                let terms = row(i).iter().zip(&self.columns).skip(own);
                let explained: f64 = terms.map(|(b, &column)| b * correlation(column as usize)).sum();
                correlation(theirs.start + i - size) - explained
            }
        });
        let first_swept = if place.is_some() { own } else { own + theirs.len() };
        (first_swept..places.len()).for_each(|index| block.unsweep(index));
    }

    /// Each member's column, with its coefficient in the regression of one of the own columns.
    pub fn coefficients(&self, own: usize) -> impl Iterator<Item = (usize, f64)> {
        self.columns.iter().zip(self.swept.row(own)).skip(self.width).map(|(&column, &slope)| (column as usize, slope))
    }
}
