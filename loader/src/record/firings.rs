//! Records of Petri nets.
//!
//! A net has no order of turns and no end of its own, so any sequence of firings is a record of it: a game between
//! players who do not wait for each other, or a path through the state space that passes a winning marking.

use ludii_agents::{Rules, Script, find_move};
use ludii_petri::{Moves, Net, State};

use super::{Record, RecordError, Step, check_result, ranks_of};
use crate::LoadedNet;

impl Record {
    /// The record of some binding elements, each given by its [text](ludii_petri::Firing::text).
    pub fn of_firings(net: &LoadedNet, texts: &[String]) -> Result<Self, RecordError> {
        let mut steps = Vec::new();
        let last = fire(net, texts, |state, moves, index| {
            let text = texts[steps.len()].clone();
            steps.push(Step { player: net.player_of(state, moves, index), text, draws: Vec::new() });
        })?;
        let (origin, ranks) = (net.origin().clone(), ranks_of::<Net>(net, &last));
        Ok(Self { origin, players: Vec::new(), opening: Vec::new(), steps, ranks })
    }

    /// The texts of the binding elements, once they have been checked against a net.
    pub fn firings(&self, net: &LoadedNet) -> Result<Vec<String>, RecordError> {
        self.replay_net(net, |_, _, _| {})?;
        Ok(self.steps.iter().map(|step| step.text.clone()).collect())
    }

    /// Like [`replay`](Self::replay), for a net, and whoever's turn it is.
    pub fn replay_net(&self, net: &LoadedNet, visit: impl FnMut(&State, &Moves, usize)) -> Result<State, RecordError> {
        let last = fire(net, self.steps.iter().map(|step| &step.text), visit)?;
        // In a mended net the way to a deadlock no longer ends the game, and that is what one wants to see.
        // A record in which a final marking of PNML does not count as a win is still one of its net.
        if net.origin().source.text() == self.origin.source.text() && !net.is_final(&last) {
            check_result(self.steps.len(), self.ranks.as_deref(), ranks_of::<Net>(net, &last).as_deref())?;
        }
        Ok(last)
    }
}

fn fire<'a>(
    net: &Net,
    texts: impl IntoIterator<Item = &'a String>,
    mut visit: impl FnMut(&State, &Moves, usize),
) -> Result<State, RecordError> {
    let (mut chance, mut moves) = (Script::default(), Moves::default());
    let mut state = net.start(&mut chance).map_err(|error| RecordError::new(format!("before move 1: {error}")))?;
    for (number, text) in (1..).zip(texts) {
        let refuse = |problem: String| RecordError::at(number, format!("`{text}`: {problem}"));
        if net.enabled(&state, &mut moves) == 0 {
            return Err(refuse("the marking is dead".into()));
        }
        let index = find_move(net, &state, &moves, text).map_err(|error| refuse(error.to_string()))?;
        visit(&state, &moves, index);
        net.apply(&mut state, &moves, index, &mut chance).map_err(|error| refuse(error.to_string()))?;
    }
    Ok(state)
}
