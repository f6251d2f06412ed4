//! Lets a program simulate on sampled positions while it chooses a move.

use rustc_hash::FxHashMap;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::worlds::Worlds;
use crate::{Decision, Random, Result, Rules};

/// How many positions a program may hold at once.
const MAX_STATES: usize = 10_000;

#[derive(Deserialize)]
#[serde(tag = "request", rename_all = "lowercase", deny_unknown_fields)]
pub(super) enum Request {
    Sample {},
    Apply { state: u64, r#move: usize },
    Observe { state: u64 },
    Playout { state: u64 },
    Release { state: u64 },
}

pub(super) struct Sandbox<'a, G: Rules> {
    decision: &'a Decision<'a, G>,
    states: FxHashMap<u64, G::State>,
    next_id: u64,
    moves: G::Moves,
}

impl<'a, G: Rules> Sandbox<'a, G> {
    pub(super) fn new(decision: &'a Decision<'a, G>) -> Self {
        Self { decision, states: FxHashMap::default(), next_id: 0, moves: G::Moves::default() }
    }

    /// The reply to a request. One that cannot be met gets an `error` message, and the game goes on.
    pub(super) fn answer(&mut self, request: Request, random: &mut Random) -> Result<Value> {
        let game = self.decision.game();
        let (Request::Apply { state: id, .. }
        | Request::Observe { state: id }
        | Request::Playout { state: id }
        | Request::Release { state: id }) = request
        else {
            let world = Worlds::new(self.decision, random)?;
            let mut reply = self.keep(world.state)?;
            reply["choices"] = json!(world.real);
            return Ok(reply);
        };
        let Some(mut state) = self.states.get(&id).cloned() else { return Ok(refusal(format!("no state {id}"))) };
        match request {
            Request::Apply { r#move: index, .. } => {
                if index >= game.legal_moves(&state, &mut self.moves)? {
                    return Ok(refusal(format!("state {id} has no move {index}")));
                }
                game.apply(&mut state, &self.moves, index, random)?;
                self.keep(state)
            }
            Request::Observe { .. } => {
                let viewer = game.mover(&state).unwrap_or(self.decision.player());
                Ok(json!({"type": "observation", "observation": game.observe(&state, viewer)?}))
            }
            Request::Playout { .. } => {
                game.playout(&mut state, random)?;
                Ok(json!({"type": "result", "ranks": self.ranks(&state)}))
            }
            _ => {
                self.states.remove(&id);
                Ok(json!({"type": "released"}))
            }
        }
    }

    fn keep(&mut self, state: G::State) -> Result<Value> {
        if self.states.len() == MAX_STATES {
            return Ok(refusal(format!("a program may hold {MAX_STATES} states: release some")));
        }
        let game = self.decision.game();
        game.legal_moves(&state, &mut self.moves)?;
        self.next_id += 1;
        let reply = json!({
            "type": "state", "state": self.next_id, "mover": game.mover(&state),
            "moves": game.move_labels(&state, &self.moves), "ranks": self.ranks(&state),
        });
        self.states.insert(self.next_id, state);
        Ok(reply)
    }

    fn ranks(&self, state: &G::State) -> Option<Vec<f64>> {
        self.decision.game().outcome(state).map(|outcome| outcome.ranks().to_vec())
    }
}

fn refusal(message: String) -> Value {
    json!({"type": "error", "message": message})
}
