//! Every matrix product goes through here. Each is sequential; callers parallelise around it.

use ndarray::{Array2, ArrayView2, ArrayViewMut2, NdFloat, s};

/// Rows per block of a Gram matrix: small enough to skip most of one triangle, large enough for the kernel.
const GRAM_BLOCK: usize = 96;

/// `output = scale * left * right`, for views of any stride.
pub fn multiply_into<T: NdFloat>(mut output: ArrayViewMut2<T>, left: ArrayView2<T>, right: ArrayView2<T>, scale: T) {
    let ((m, k), n) = (left.dim(), right.ncols());
    assert_eq!((output.dim(), right.nrows()), ((m, n), k));
    let [output_rows, output_columns] = [output.strides()[0], output.strides()[1]];
    // SAFETY: the shapes agree, the pointers and strides come from live views, and `output` is borrowed uniquely.
    unsafe {
        gemm::gemm(
            m,
            n,
            k,
            output.as_mut_ptr(),
            output_columns,
            output_rows,
            false,
            left.as_ptr(),
            left.strides()[1],
            left.strides()[0],
            right.as_ptr(),
            right.strides()[1],
            right.strides()[0],
            T::zero(),
            scale,
            false,
            false,
            false,
            gemm::Parallelism::None,
        );
    }
}

pub fn multiply<T: NdFloat>(left: ArrayView2<T>, right: ArrayView2<T>) -> Array2<T> {
    let mut output = Array2::zeros((left.nrows(), right.ncols()));
    multiply_into(output.view_mut(), left, right, T::one());
    output
}

/// `scale` times the dot product of every two rows.
pub fn gram<T: NdFloat>(rows: ArrayView2<T>, scale: T) -> Array2<T> {
    let size = rows.nrows();
    let mut output = Array2::zeros((size, size));
    for start in (0..size).step_by(GRAM_BLOCK) {
        let end = (start + GRAM_BLOCK).min(size);
        let block = rows.slice(s![start..end, ..]);
        multiply_into(output.slice_mut(s![start..end, ..end]), block, rows.slice(s![..end, ..]).t(), scale);
        for column in 0..end {
            for row in start.max(column + 1)..end {
                output[[column, row]] = output[[row, column]];
            }
        }
    }
    output
}
