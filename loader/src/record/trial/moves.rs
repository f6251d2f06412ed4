//! Finds the legal move that a line of a trial stands for.

use std::collections::BTreeMap;

use ludii_agents::MoveNotFound;
use ludii_ludemes::{Game, MoveList, State};

use super::SplitMix;

/// The action that turns up a face of a die.
const ROLL: &str = "SetStateAndUpdateDice";

#[derive(Clone, Debug)]
pub(super) struct TrialMove {
    /// It is 0 where the trial does not say: for a start rule, in a puzzle, and in a simultaneous round.
    mover: usize,
    head: Action,
    actions: Vec<Action>,
}

impl TrialMove {
    /// Reads `[Move:mover=1,…,actions=[Add:to=8,what=1,decision=true],[…]]`.
    pub(super) fn read(text: &str) -> Option<Self> {
        let (head, actions) = text.strip_prefix('[')?.strip_suffix(']')?.split_once("actions=")?;
        let actions = if actions.is_empty() { actions } else { actions.strip_prefix('[')?.strip_suffix(']')? };
        let head = Action::read(head).filter(|head| head.name == "Move")?;
        Some(Self {
            mover: head.get("mover")?.parse().ok()?,
            head,
            actions: actions.split("],[").filter_map(Action::read).collect(),
        })
    }

    /// Whether it is a move here too. Start rules, a match's change of game and a puzzle's pencil marks are not.
    pub(super) fn is_chosen(&self) -> bool {
        let is_first = |names: &[&str]| self.actions.first().is_some_and(|first| names.contains(&&*first.name));
        is_first(&["Set", "Reset"]) || self.mover > 0 && !is_first(&["NextInstance", "Toggle"])
    }

    /// Whether it is a simultaneous round in which somebody had no move.
    pub(super) fn leaves_out(&self, players: usize) -> bool {
        self.mover > players && self.actions.iter().any(|action| action.get("forced").is_some())
    }

    /// The move, or each player's part of it if it is a simultaneous round.
    pub(super) fn choices(&self, players: usize) -> Vec<Self> {
        if self.mover <= players {
            return vec![self.clone()];
        }
        let part = |actions: &[Action]| Self { mover: 0, head: Action::default(), actions: actions.to_vec() };
        let mut parts = Vec::from_iter(self.actions.chunk_by(|_, next| !next.is_decision()).map(part));
        if let [early, first, ..] = &mut parts[..]
            && !early.actions[0].is_decision()
        {
            first.actions.splice(..0, early.actions.drain(..));
            parts.remove(0);
        }
        parts
    }

    /// The keys that it may have in a list of moves, the likeliest first.
    pub(super) fn keys(&self) -> Vec<String> {
        let decision = self.actions.iter().find(|action| action.is_decision());
        decision.and_then(Action::key).into_iter().chain(self.head.key()).chain(["other".into()]).collect()
    }

    /// The faces of the dice that were rolled before the choice, and after it.
    pub(super) fn rolls(&self) -> [Vec<u32>; 2] {
        let (before, after) =
            self.actions.split_at(self.actions.iter().position(Action::is_decision).unwrap_or(self.actions.len()));
        [before, after].map(|part| part.iter().filter_map(Action::face).collect())
    }

    /// Of the moves between the same sites, the one whose effects and consequences agree best.
    ///
    /// There is none for a value that a puzzle gives, which some trials list like those that the player writes.
    pub(super) fn find(
        &self,
        game: &Game,
        state: &State,
        moves: &MoveList,
        chance: SplitMix,
    ) -> Result<Option<usize>, String> {
        let keys = Vec::from_iter(moves.iter().map(|listed| untyped(&game.move_key(listed))));
        let (key, is_entry) = (
            self.keys().into_iter().find(|key| keys.contains(key)),
            self.actions.first().is_some_and(|first| first.name == "Set"),
        );
        if is_entry && key.is_none() {
            return Ok(None);
        }
        let mover = game.mover(state).ok_or("the game is already over")?;
        if self.mover != 0 && mover != self.mover {
            return Err(format!("it is by player {}, but player {mover} is to move", self.mover));
        }
        let alike = Vec::from_iter(moves.iter().enumerate().filter(|(index, _)| Some(&keys[*index]) == key.as_ref()));
        if let ([(only, _)], false) = (&alike[..], is_entry) {
            return Ok(Some(*only));
        }
        let disagreement = |listed| {
            let ours = game.trial_move(state, listed, &mut { chance }).ok().and_then(|line| Self::read(&line));
            ours.map_or(i32::MAX, |ours| self.disagreement(&ours))
        };
        match alike.into_iter().map(|(index, listed)| (disagreement(listed), index)).min() {
            Some((1.., _)) if is_entry => Err("its value is not allowed there".into()),
            Some((_, index)) => Ok(Some(index)),
            None => Err(MoveNotFound::Absent(keys).to_string()),
        }
    }

    /// The number of things that one of two moves does and the other does not. What was chosen counts more.
    fn disagreement(&self, other: &Self) -> i32 {
        const CHOICE: i32 = 4;
        let mut surplus = BTreeMap::<String, i32>::new();
        for (sign, action) in [(1, self), (-1, other)]
            .into_iter()
            .flat_map(|(sign, of)| of.actions.iter().map(move |action| (sign, action)))
        {
            let weight = if action.is_decision() && action.name != "Set" { CHOICE } else { 1 };
            action.phrases().into_iter().for_each(|phrase| *surplus.entry(phrase).or_default() += sign * weight);
        }
        surplus.values().map(|count| count.abs()).sum()
    }
}

/// A move's key without the types of its sites, which a trial gives apart from their numbers.
fn untyped(key: &str) -> String {
    let key = key.replace(['C', 'E', 'V'], "");
    key.split_once('-').filter(|(from, to)| from == to).map_or(&*key, |(site, _)| site).into()
}

#[derive(Clone, Debug, Default)]
struct Action {
    name: String,
    /// `key=value,…`
    fields: String,
}

impl Action {
    fn read(text: &str) -> Option<Self> {
        text.split_once(':').map(|(name, fields)| Self { name: name.into(), fields: fields.into() })
    }

    fn get(&self, key: &str) -> Option<&str> {
        self.fields.split(',').find_map(|field| field.strip_prefix(key)?.strip_prefix('='))
    }

    fn is_decision(&self) -> bool {
        self.get("decision") == Some("true")
    }

    fn face(&self) -> Option<u32> {
        self.get("state").filter(|_| self.name == ROLL)?.parse().ok()
    }

    fn key(&self) -> Option<String> {
        Some(match (&*self.name, self.get("from"), self.get("to")) {
            ("Pass", ..) => "pass".into(),
            ("Swap", ..) => "swap".into(),
            (_, Some(from), Some(to)) if from != to => format!("{from}-{to}"),
            (_, from, to) => from.or(to)?.into(),
        })
    }

    /// What it does, and each detail of that. Ludii leaves out some details that are 0, and adds others.
    fn phrases(&self) -> Vec<String> {
        let values = |keys: &[&str]| Vec::from_iter(keys.iter().filter_map(|key| self.get(key))).join(" ");
        let main = match &*self.name {
            ROLL | "SetDiceAllEqual" | "Note" | "Unknown" => return Vec::new(),
            "Add" | "Insert" => format!("add {}", values(&["what", "to"])),
            "Move" | "StackMove" => format!("move {}", values(&["from", "to"])),
            "SetPending" => format!("pending {}", self.get("value").unwrap_or("1")),
            name => format!(
                "{name} {}",
                values(&[
                    "from",
                    "to",
                    "var",
                    "what",
                    "indexDie",
                    "player",
                    "name",
                    "vote",
                    "proposition",
                    "bet",
                    "temp",
                    "value"
                ])
            ),
        };
        let details = [
            "level",
            "levelFrom",
            "levelTo",
            "numLevel",
            "state",
            "rotation",
            "value",
            "count",
            "stack",
            "score",
            "counter",
            "pot",
        ];
        let details = details
            .into_iter()
            .filter(|_| self.name != "SetPending")
            .filter_map(|key| Some((key, self.get(key).filter(|&value| value != "0")?)));
        let types = ["type", "typeFrom", "typeTo"]
            .into_iter()
            .filter_map(|key| Some((key, self.get(key).filter(|&value| value != "Cell" && self.name != "Set")?)));
        Vec::from_iter(details.chain(types).map(|(key, value)| format!("{main} {key} {value}")).chain([main.clone()]))
    }
}
