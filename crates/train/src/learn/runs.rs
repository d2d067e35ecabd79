//! The views of a group of samples, sorted by the inputs that they have on.

/// So many terms are summed in 16 bits. A rare sum that would overflow saturates, which only clips the gradient.
const RUN: usize = 62;

/// Some views that have one input on.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub struct Run {
    length: u16,
    pub input: u16,
    views: [u16; RUN],
}

impl Run {
    #[inline(always)]
    pub fn views(&self) -> &[u16] {
        &self.views[..self.length.into()]
    }
}

pub struct Runs {
    /// In the order of their last views, so that one run finds in the cache much of what the one before it read.
    full: Vec<Run>,
    /// One for each input.
    open: Vec<Run>,
    /// The inputs whose open run has had a view.
    begun: Vec<bool>,
}

impl Runs {
    pub fn new(inputs: usize) -> Self {
        let open = (0..inputs as u16).map(|input| Run { length: 0, input, views: [0; RUN] }).collect();
        Self { full: Vec::new(), open, begun: vec![false; inputs] }
    }

    #[inline(always)]
    pub fn add(&mut self, view: u16, inputs: &[u16]) {
        let (open, begun) = (&mut self.open[..], &mut self.begun[..]);
        for &input in inputs {
            let run = &mut open[usize::from(input)];
            let length = usize::from(run.length);
            (run.views[length], run.length, begun[usize::from(input)]) = (view, run.length + 1, true);
            if length + 1 == RUN {
                self.full.push(*run);
                run.length = 0;
            }
        }
    }

    /// Swaps all the runs so far into `runs`, and starts anew.
    pub fn take(&mut self, runs: &mut Vec<Run>) {
        for (run, begun) in self.open.iter_mut().zip(&mut self.begun).filter(|(_, begun)| **begun) {
            self.full.push(*run);
            (run.length, *begun) = (0, false);
        }
        runs.clear();
        std::mem::swap(runs, &mut self.full);
    }
}
