//! The campaign's results, and their tables.

use std::fmt;

use crate::{
    fault::{Build, Fault, Kind, Route},
    strike::Phase,
    trial::Passed,
};

#[derive(Default)]
pub struct Tally {
    hits: Vec<(Fault, Phase)>,
    misses: usize,
    named: usize,
    pub failures: usize,
}

impl Tally {
    pub fn add(&mut self, fault: &Fault, passed: &Passed) {
        self.hits.extend(passed.hit.map(|phase| (fault.clone(), phase)));
        self.misses += usize::from(passed.hit.is_none());
        self.named += passed.named;
    }

    /// A Markdown table of the hits, of which `place` gives the row and the column.
    fn table(
        &self,
        out: &mut fmt::Formatter,
        (rows, columns): (&[&str], &[&str]),
        place: impl Fn(&Fault, Phase) -> [&'static str; 2],
    ) -> fmt::Result {
        writeln!(out, "| | {} |\n|---|{}", columns.join(" | "), "---|".repeat(columns.len()))?;
        for &row in rows {
            let count =
                |column| self.hits.iter().filter(|(fault, phase)| place(fault, *phase) == [row, column]).count();
            let counts: Vec<_> = columns.iter().map(|&column| count(column).to_string()).collect();
            writeln!(out, "| {row} | {} |", counts.join(" | "))?;
        }
        writeln!(out)
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let heads = (&Route::ALL.map(Route::name)[..], &Kind::ALL.map(Kind::name)[..]);
        self.table(out, heads, |fault, _| [fault.route.name(), fault.kind.name()])?;
        let heads = (&Build::ALL.map(Build::name)[..], &Phase::ALL.map(Phase::name)[..]);
        self.table(out, heads, |fault, phase| [fault.build.name(), phase.name()])?;
        let Self { hits, misses, named, failures } = self;
        writeln!(out, "{} faults hit and passed every check; {failures} failed.", hits.len())?;
        write!(out, "{misses} more attempts missed. {named} interrupted creates stayed in the cloud, and were named.")
    }
}
