/// How a command that met no error went.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Completion {
    /// All was done.
    Whole,
    /// Bad games or positions were reported on standard error, and the rest was done.
    SkippedBadInput,
    /// It was told to stop.
    Interrupted,
}

impl From<Completion> for std::process::ExitCode {
    fn from(completion: Completion) -> Self {
        match completion {
            Completion::Whole => Self::SUCCESS,
            Completion::SkippedBadInput => Self::FAILURE,
            // As a shell reports death by Ctrl-C.
            Completion::Interrupted => Self::from(130),
        }
    }
}
