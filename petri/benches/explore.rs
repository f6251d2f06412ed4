//! Measures the search and the report of nets, beside the Python package cpncheck.
//!
//! ```text
//! [CPNCHECK_PYTHON=python] cargo bench -p ludii-petri --bench explore -- [NET...]
//! ```
//!
//! Without a net it explores the space game. Times are of the processor, and memory is the peak of this process, so
//! give the largest net last. Both come from Linux's `/proc`.

use std::error::Error;
use std::ops::ControlFlow;
use std::path::Path;
use std::process::Command;
use std::{env, fs};

use ludii_petri::space::{Limits, Report};
use ludii_petri::{Net, decode};

/// A net is explored again and again until this many seconds are used, since the clock ticks only 100 times a second.
const SECONDS: f64 = 2.0;

/// Prints the markings, the arcs and the best time of three for reading a net and building its state space.
const CPNCHECK: &str = "
import sys, time
from cpncheck import CPNNet, ColouredNet, build_state_space
times = []
for _ in range(3):
    began = time.process_time()
    space = build_state_space(ColouredNet(CPNNet(sys.argv[1])), 1_000_000)
    times.append(time.process_time() - began)
print(space.n_nodes, space.n_arcs, min(times))
";

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let mut nets: Vec<String> = env::args().skip(1).filter(|argument| !argument.starts_with("--")).collect();
    nets.extend(nets.is_empty().then(|| "games/space.cpn".into()));
    for net in nets {
        let (report, seconds) = measure(&root.join(&net))?;
        let megabytes = field("/proc/self/status", "VmHWM:", 0)? * 1024.0 / 1e6;
        println!("{net}: {} states, {} arcs, {seconds:.4} s, peak {megabytes:.0} MB", report.states, report.arcs);
        if let Some(python) = env::var_os("CPNCHECK_PYTHON").filter(|_| report.complete) {
            let output = Command::new(python).args(["-c", CPNCHECK]).arg(root.join(&net)).output()?;
            let printed = String::from_utf8(output.stdout)?;
            let Some(theirs) = printed.trim().strip_prefix(&format!("{} {} ", report.states, report.arcs)) else {
                return Err(format!("cpncheck disagrees: {printed}{}", String::from_utf8_lossy(&output.stderr)).into());
            };
            let theirs: f64 = theirs.parse()?;
            println!("  cpncheck finds the same in {theirs:.2} s, which is {:.0} times as long", theirs / seconds);
        }
    }
    Ok(())
}

/// The report, and the mean time for all the work from the file on.
fn measure(path: &Path) -> Result<(Report, f64)> {
    let (began, mut runs) = (processor_seconds()?, 0.0);
    loop {
        let net = Net::load("net", &decode(&fs::read(path)?)?, None)?;
        let report = net.explore(Limits::default(), |_| ControlFlow::Continue(()))?.report();
        let used = processor_seconds()? - began;
        runs += 1.0;
        if used >= SECONDS {
            return Ok((report, used / runs));
        }
    }
}

/// The time of all threads, in the program and in the kernel.
fn processor_seconds() -> Result<f64> {
    Ok((field("/proc/self/stat", ")", 11)? + field("/proc/self/stat", ")", 12)?) / 100.0)
}

/// A number that stands some words after a mark in a file.
fn field(file: &str, mark: &str, skipped: usize) -> Result<f64> {
    let text = fs::read_to_string(file)?;
    Ok(text.rsplit_once(mark).and_then(|(_, rest)| rest.split_whitespace().nth(skipped)).ok_or(file)?.parse()?)
}
