//! The report in the words and the layout of CPN Tools.

use std::fmt::{self, Display, Formatter};

use super::{Bounds, Counterexample, Fairness, Markings, Report};

const UNKNOWN: &str = "Unknown, since the state space is partial";
/// The most firings of a path that are printed.
const LONGEST_PATH: usize = 200;

impl Display for Report {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "State space report for {}", self.game)?;
        if let Some(limit) = &self.stopped_by {
            writeln!(
                f,
                "This report is partial: the search was stopped by {limit}. It describes the markings found so far."
            )?;
        }
        section(f, "Statistics")?;
        let size = |nodes: usize, arcs, seconds| {
            [format!("Nodes:  {nodes}"), format!("Arcs:   {arcs}"), format!("Secs:   {seconds}")]
        };
        let status = format!("Status: {}", if self.complete { "Full" } else { "Partial" });
        entry(f, "State Space", size(self.states as usize, self.arcs, self.seconds[0]).into_iter().chain([status]))?;
        entry(f, "Scc Graph", size(self.scc.nodes, self.scc.arcs, self.seconds[1]))?;
        self.boundedness(f)?;
        section(f, "Home Properties")?;
        entry(f, "Home Markings", [self.home_markings.as_ref().map_or(UNKNOWN.into(), |home| self.markings(home))])?;
        self.liveness(f)?;
        self.fairness(f)?;
        section(f, "Shortest Paths to Trouble")?;
        if self.counterexamples.is_empty() {
            writeln!(f, "\n  None{}", if self.complete { "" } else { " found so far" })?;
        }
        self.counterexamples.iter().try_for_each(|found| write!(f, "\n{found}"))
    }
}

impl Report {
    fn boundedness(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let width = self.bounds.iter().map(|bounds| bounds.place.chars().count()).max().unwrap_or(0);
        let rows = |cell: fn(&Bounds) -> String| {
            self.bounds.iter().map(move |bounds| format!("{:width$}  {}", bounds.place, cell(bounds)))
        };
        section(f, "Boundedness Properties")?;
        let heading = format!("{:width$}  Upper      Lower", "");
        entry(
            f,
            "Best Integer Bounds",
            [heading].into_iter().chain(rows(|bounds| format!("{:<10} {}", bounds.upper, bounds.lower))),
        )?;
        entry(f, "Best Upper Multi-set Bounds", rows(|bounds| bounds.upper_multiset.clone()))?;
        entry(f, "Best Lower Multi-set Bounds", rows(|bounds| bounds.lower_multiset.clone()))
    }

    fn liveness(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let transitions = |names: &Vec<String>| match names.len() {
            0 => vec!["None".into()],
            all if all == self.transitions => vec!["All".into()],
            _ => names.clone(),
        };
        let so_far = if self.complete { "" } else { " (so far)" };
        section(f, "Liveness Properties")?;
        entry(f, &format!("Dead Markings{so_far}"), [self.markings(&self.dead_markings)])?;
        if let Some(winning) = &self.winning_markings {
            entry(f, &format!("Winning Markings{so_far}"), [self.markings(winning)])?;
        }
        entry(f, &format!("Dead Transition Instances{so_far}"), transitions(&self.dead_transitions))?;
        entry(f, "Live Transition Instances", self.live_transitions.as_ref().map_or(vec![UNKNOWN.into()], transitions))
    }

    fn fairness(&self, f: &mut Formatter<'_>) -> fmt::Result {
        section(f, "Fairness Properties")?;
        let Some(all) = &self.fairness else { return writeln!(f, "\n  {UNKNOWN}") };
        if all.is_empty() {
            return writeln!(f, "\n  No infinite occurrence sequences.");
        }
        let width = all.iter().map(|one| one.transition.chars().count()).max().unwrap_or(0);
        writeln!(f)?;
        all.iter().try_for_each(|one| writeln!(f, "     {:width$}  {}", one.transition, one.fairness))
    }

    fn markings(&self, markings: &Markings) -> String {
        let numbers = Vec::from_iter(markings.first.iter().map(u32::to_string)).join(",");
        match markings.count {
            0 => "None".into(),
            all if all == self.states as usize => "All".into(),
            few if few == markings.first.len() => format!("[{numbers}]"),
            many => format!("{many} [{numbers},...]"),
        }
    }
}

impl Display for Fairness {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Impartial => "Impartial",
            Self::Fair => "Fair",
            Self::Just => "Just",
            Self::None => "No Fairness",
        })
    }
}

impl Display for Counterexample {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "  {}: in marking {}, {}", self.kind.name(), self.node, self.description)?;
        (1..)
            .zip(&self.path)
            .take(LONGEST_PATH)
            .try_for_each(|(number, firing)| writeln!(f, "  {number:4}. {firing}"))?;
        if let more @ 1.. = self.path.len().saturating_sub(LONGEST_PATH) {
            writeln!(f, "        and {more} more")?;
        }
        writeln!(f, "     Marking {}{}", self.node, if self.marking.is_empty() { " has no tokens" } else { "" })?;
        self.marking.iter().try_for_each(|held| writeln!(f, "        {}: {}", held.place, held.tokens))
    }
}

fn section(f: &mut Formatter<'_>, title: &str) -> fmt::Result {
    writeln!(f, "\n\n {title}\n{}", "-".repeat(72))
}

fn entry(f: &mut Formatter<'_>, title: &str, lines: impl IntoIterator<Item = String>) -> fmt::Result {
    writeln!(f, "\n  {title}")?;
    lines.into_iter().try_for_each(|line| writeln!(f, "     {line}"))
}
