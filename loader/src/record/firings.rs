//! Records of Petri nets.
//!
//! A net has no order of turns and no end of its own, so any sequence of firings is a record of it: a game between
//! players who do not wait for each other, or a path through the state space that passes a winning marking.

use ludii_agents::{Rules, Script, find_move};
use ludii_petri::{Moves, Net, State};

use super::draws::{Noted, Replayed};
use super::{Record, RecordError, Step, check_result, ranks_of};
use crate::LoadedNet;

impl Record {
    /// The record of some binding elements, each given by its [text](ludii_petri::Firing::text).
    ///
    /// `draws` are the values that chance gives on the way, in a net that draws.
    pub fn of_firings(net: &LoadedNet, texts: &[String], draws: &[u32]) -> Result<Self, RecordError> {
        let (mut script, mut moves) = (Script::new(draws.to_vec()), Moves::default());
        let (mut record, mut state) =
            Self::begin::<Net>(net.origin(), net, &mut script).map_err(|error| before_the_start(error.to_string()))?;
        for (number, text) in (1..).zip(texts) {
            let refuse = |problem: String| RecordError::at(number, format!("`{text}`: {problem}"));
            let (index, mut noted) = (find(net, &state, &mut moves, text).map_err(refuse)?, Noted::new(&mut script));
            let player = net.player_of(&state, &moves, index);
            net.apply(&mut state, &moves, index, &mut noted).map_err(|error| refuse(error.to_string()))?;
            record.steps.push(Step { player, text: text.clone(), draws: noted.draws });
        }
        Ok(Self { origin: net.origin().clone(), ranks: ranks_of::<Net>(net, &state), ..record })
    }

    /// The texts of the binding elements, once they have been checked against a net.
    pub fn firings(&self, net: &LoadedNet) -> Result<Vec<String>, RecordError> {
        self.replay_net(net, |_, _, _| {})?;
        Ok(self.steps.iter().map(|step| step.text.clone()).collect())
    }

    /// Like [`replay`](Self::replay), for a net, and whoever's turn it is.
    pub fn replay_net(
        &self,
        net: &LoadedNet,
        mut visit: impl FnMut(&State, &Moves, usize),
    ) -> Result<State, RecordError> {
        let mut last = Replayed::run(&self.opening, |chance| net.start(chance)).map_err(before_the_start)?;
        let mut moves = Moves::default();
        for (number, Step { text, draws, .. }) in (1..).zip(&self.steps) {
            let refuse = |problem: String| RecordError::at(number, format!("`{text}`: {problem}"));
            let index = find(net, &last, &mut moves, text).map_err(refuse)?;
            visit(&last, &moves, index);
            Replayed::run(draws, |chance| net.apply(&mut last, &moves, index, chance)).map_err(refuse)?;
        }
        // In a mended net the way to a deadlock no longer ends the game, and that is what one wants to see.
        // A record in which a final marking of PNML does not count as a win is still one of its net.
        if net.origin().source.text() == self.origin.source.text() && !net.is_final(&last) {
            check_result(self.steps.len(), self.ranks.as_deref(), ranks_of::<Net>(net, &last).as_deref())?;
        }
        Ok(last)
    }
}

fn before_the_start(problem: String) -> RecordError {
    RecordError::new(format!("before move 1: {problem}"))
}

/// Lists all that is enabled, and gives the index of a binding element.
fn find(net: &Net, state: &State, moves: &mut Moves, text: &str) -> Result<usize, String> {
    if net.enabled(state, moves) == 0 {
        return Err("the marking is dead".into());
    }
    find_move(net, state, moves, text).map_err(|error| error.to_string())
}
