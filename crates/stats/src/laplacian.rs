//! Solves the linear equations that tie players' ratings to one another.

/// The Cholesky factor of a connected graph's Laplacian. A matrix of ones is added first, which makes it invertible
/// and leaves the solutions that sum to zero as they are.
pub(crate) struct Laplacian(Vec<Vec<f64>>);

impl Laplacian {
    /// Each edge is two nodes, the higher first, and a weight.
    pub fn new(nodes: usize, edges: impl Iterator<Item = ([usize; 2], f64)>) -> Self {
        let mut rows: Vec<_> = (1..=nodes).map(|length| vec![1.0; length]).collect();
        for ([high, low], weight) in edges {
            rows[high][high] += weight;
            rows[low][low] += weight;
            rows[high][low] -= weight;
        }
        for index in 0..nodes {
            let (done, [row, ..]) = rows.split_at_mut(index) else { unreachable!("there is a row for each node") };
            substitute(done, row);
            row[index] = (row[index] - dot(&row[..index], &row[..index])).sqrt();
        }
        Self(rows)
    }

    /// The solution that sums to zero, for `values` that do.
    pub fn solve(&self, mut values: Vec<f64>) -> Vec<f64> {
        substitute(&self.0, &mut values);
        for (index, row) in self.0.iter().enumerate().rev() {
            let solved = values[index] / row[index];
            values[index] = solved;
            values[..index].iter_mut().zip(row).for_each(|(value, factor)| *value -= factor * solved);
        }
        values
    }
}

/// Solves lower triangular `rows` in place.
fn substitute(rows: &[Vec<f64>], values: &mut [f64]) {
    for (index, row) in rows.iter().enumerate() {
        values[index] = (values[index] - dot(&row[..index], values)) / row[index];
    }
}

fn dot(left: &[f64], right: &[f64]) -> f64 {
    left.iter().zip(right).map(|(left, right)| left * right).sum()
}
