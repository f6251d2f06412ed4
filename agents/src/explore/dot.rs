//! Writes a graph for Graphviz.

use super::{StateGraph, StateId, Walker};
use crate::{Result, Rules};

impl StateGraph {
    /// The graph in the DOT language. Dead states are boxes with their ranks, and open states are dashed.
    pub fn to_dot<G: Rules>(&self, game: &G) -> Result<String> {
        let (mut walker, mut moves) = (Walker::new(game), G::Moves::default());
        let mut dot = format!("digraph {} {{\n  start [shape=point];\n", quoted(game.name()));
        self.openings().for_each(|arc| dot += &edge("start", arc.target, "", arc.probability));
        for state in self.states() {
            dot += &self.node(state);
            if self.arcs(state).next().is_some() {
                let position = walker.state(self, state)?;
                game.legal_moves(position, &mut moves)?;
                let (source, labels) = (state.to_string(), game.move_labels(position, &moves));
                self.arcs(state).for_each(|arc| dot += &edge(&source, arc.target, &labels[arc.index], arc.probability));
            }
        }
        Ok(dot + "}\n")
    }

    fn node(&self, state: StateId) -> String {
        let style = if self.is_open(state) { ", style=dashed" } else { "" };
        match self.outcome(state) {
            Some(outcome) => format!("  {state} [label=\"{state}\\nranks {:?}\", shape=box];\n", outcome.ranks()),
            None => format!("  {state} [label=\"{state}\\nP{}\"{style}];\n", self.mover(state).unwrap_or(0)),
        }
    }
}

fn edge(source: &str, target: StateId, label: &str, probability: f64) -> String {
    let odds = if probability < 1.0 - 1e-9 { format!(" ({:.3}%)", 100.0 * probability) } else { String::new() };
    format!("  {source} -> {target} [label={}];\n", quoted(format!("{label}{odds}").trim()))
}

fn quoted(text: &str) -> String {
    format!(
        "\"{}\"",
        text.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;").replace(char::is_control, " ")
    )
}
