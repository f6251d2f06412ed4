//! `explore` for a Petri net.

use std::io::Write;
use std::ops::ControlFlow;
use std::path::Path;
use std::process::ExitCode;

use anyhow::Result;
use ludii_lang::printable;
use ludii_petri::space::{Limits, Report};
use ludii_rs::{LoadedNet, Record};

use super::Explore;
use crate::cli::destination::{Destination, make_folder, save_as_new};
use crate::cli::output::{Progress, print_json};
use crate::cli::running::{ThreadsArg, status};

impl Explore {
    pub(super) fn run_net(&self, net: &LoadedNet, dot: Option<Destination>) -> Result<ExitCode> {
        self.records.iter().try_for_each(|folder| make_folder(folder))?;
        let (runner, progress, limits) = (ThreadsArg::default().runner()?, Progress::new(), self.net_limits());
        let watch = |states| {
            progress.set(f64::from(states) / f64::from(limits.states));
            if runner.is_stopped() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        let space = net.explore(limits, watch).map_err(|error| net.report(&error))?;
        let report = space.report();
        drop(progress);
        dot.iter().try_for_each(|file| file.write(space.to_dot()))?;
        let note = match &self.records {
            _ if report.counterexamples.is_empty() => String::new(),
            Some(folder) => keep_paths(net, &report, folder)?,
            None => "\n  With --records DIR each path is saved for `replay`.\n".into(),
        };
        if self.json {
            print_json(&report)?
        } else {
            write!(anstream::stdout(), "{report}{note}")?
        }
        Ok(status(&runner))
    }

    /// More states than by default are allowed more memory in proportion.
    fn net_limits(&self) -> Limits {
        let mut limits = Limits::default();
        let bytes = (limits.bytes / limits.states as usize).saturating_mul(self.max_states.get() as usize);
        (limits.depth, limits.states) = (self.depth.unwrap_or(limits.depth), self.max_states.get());
        limits.bytes = limits.bytes.max(bytes);
        limits
    }
}

/// Writes a record for each counterexample, and tells where.
fn keep_paths(net: &LoadedNet, report: &Report, folder: &Path) -> Result<String> {
    let stem = Path::new(net.origin().source.name()).file_stem().unwrap_or_default().to_string_lossy();
    let mut note = String::from("\n  The paths are saved for `replay` as\n");
    for found in &report.counterexamples {
        let (name, mut count) = (format!("{stem}-{}", found.kind.name()), 0);
        let file = save_as_new(&Record::of_firings(net, &found.path, &[])?, || {
            count += 1;
            folder.join(if count == 1 { format!("{name}.record") } else { format!("{name}-{count}.record") })
        })?;
        note += &format!("     {}\n", printable(&file.to_string_lossy()));
    }
    Ok(note)
}
