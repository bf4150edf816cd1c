//! What is wrong with a stack, gathered so that it is all reported at once.

use pulumi_coder_model::{Problems, Transition};

pub(crate) struct Findings {
    pub starting: bool,
    problems: Vec<String>,
    warnings: Vec<String>,
}

impl Findings {
    pub fn new(transition: Transition) -> Self {
        Self { starting: transition == Transition::Start, problems: Vec::new(), warnings: Vec::new() }
    }

    /// Fails a start, and warns otherwise. The caller leaves the offending part out.
    pub fn refuse(&mut self, problem: String) {
        if self.starting { &mut self.problems } else { &mut self.warnings }.push(problem);
    }

    /// Warns on a start. A stopped workspace is expected to have loose ends.
    pub fn warn(&mut self, warning: String) {
        if self.starting {
            self.warnings.push(warning);
        }
    }

    /// The warnings, unless anything was refused.
    pub fn finish(self) -> Result<Vec<String>, Problems> {
        Problems::unless_empty(self.problems).map(|()| self.warnings)
    }
}
