//! Reads the trial files in which Ludii saves games.

use std::str::FromStr;

use ludii_agents::{Chance, MoveNotFound, Recorder, Script};
use ludii_ludemes::{Game, MoveList, State};

use super::{NO_BREAK_SPACE, Record, RecordError, check_result, numbered_lines};
use crate::LoadedGame;

const GAME_PREFIX: &str = "game=";
/// The action that turns up a face of a die.
const ROLL: &str = "SetStateAndUpdateDice";

/// A game as Ludii saves it. It names its game's file but does not hold it.
#[derive(Clone, Debug, Default)]
pub struct Trial {
    game: String,
    options: Vec<String>,
    generator: SplitMix,
    moves: Vec<TrialMove>,
    ranks: Option<Vec<f64>>,
}

#[derive(Clone, Debug)]
struct TrialMove {
    mover: usize,
    /// The keys that it may have in a list of moves, the likeliest first.
    keys: Vec<String>,
    /// What it does, in the phrases of [`Game::move_effects`], or as the whole text of a move.
    effects: Vec<String>,
    /// The faces of the dice that were rolled before the choice, and after it.
    rolls: [Vec<u32>; 2],
}

impl Trial {
    pub(super) fn recognises(text: &str) -> bool {
        numbered_lines(text).next().is_some_and(|(_, line)| line.starts_with(GAME_PREFIX))
    }

    /// The path of the game's file on the computer that wrote the trial.
    pub fn game_path(&self) -> &str {
        &self.game
    }

    /// The options that were chosen, each as `Category/Item`.
    pub fn options(&self) -> &[String] {
        &self.options
    }

    /// Plays the trial in a game, checks its moves and ranks, and gives it as a record.
    pub fn to_record(&self, loaded: &LoadedGame) -> Result<Record, RecordError> {
        let (game, mut generator, mut moves): (&Game, _, _) = (loaded, self.generator, MoveList::new());
        let mut script = self.draws(0, &mut generator, |chance| drop(game.start(chance)));
        let (mut record, mut history) = Record::begin(loaded.origin(), game, &mut script).map_err(RecordError::new)?;
        for (number, stored) in (1..).zip(&self.moves) {
            let refuse = |problem| RecordError::at(number, format!("`{}`: {problem}", stored.keys[0]));
            let state = history.state();
            game.legal_moves(state, &mut moves).map_err(|fault| refuse(loaded.report(&fault).to_string()))?;
            let index = stored.find(game, state, &moves).map_err(refuse)?;
            let mut script = self.draws(number, &mut generator, |chance| {
                drop(moves.get(index).map(|chosen| game.apply(&mut state.clone(), chosen, chance)));
            });
            let advanced = record.advance(game, &mut history, &moves, index, &mut script);
            advanced.map_err(|error| refuse(error.to_string()))?;
        }
        let outcome = game.outcome(history.state());
        if self.ranks.is_some() {
            check_result(self.moves.len(), self.ranks.as_deref(), outcome.as_ref().map(|outcome| outcome.ranks()))?;
        }
        Ok(record)
    }

    /// The draws of the move with a number, or for 0 those of the start.
    ///
    /// A rehearsal takes them from Ludii's generator. That falls out of step wherever Ludii rolled dice to look ahead,
    /// so the dice that the trial shows replace the first draws, and those of the next move the last.
    fn draws(&self, number: usize, generator: &mut SplitMix, rehearse: impl FnOnce(&mut Recorder<SplitMix>)) -> Script {
        let mut draws = Vec::new();
        rehearse(&mut Recorder::new(generator, &mut draws));
        let own = number.checked_sub(1).into_iter().flat_map(|index| &self.moves[index].rolls[1]);
        let coming = self.moves.get(number).map_or(&[][..], |next| &next.rolls[0]);
        draws.truncate(draws.len().saturating_sub(coming.len()));
        let mut values: Vec<u32> = own.copied().collect();
        values.extend(draws.iter().skip(values.len()).chain(coming));
        Script::new(values)
    }
}

impl FromStr for Trial {
    type Err = RecordError;

    fn from_str(text: &str) -> Result<Self, RecordError> {
        let (mut trial, mut in_options) = (Self::default(), false);
        for (number, line) in numbered_lines(&text.replace(NO_BREAK_SPACE, " ")) {
            let damaged = format!("line {number} is damaged");
            match line.split_once('=').unwrap_or((line, "")) {
                ("START GAME OPTIONS", _) => in_options = true,
                ("END GAME OPTIONS", _) => in_options = false,
                _ if in_options => trial.options.push(line.into()),
                ("game", path) => trial.game = path.into(),
                ("RNG internal state", bytes) => {
                    trial.generator = SplitMix::read(bytes).ok_or(RecordError::new(damaged))?
                }
                ("Move", _) if line.starts_with("Move=[Move:mover=0,") => {}
                ("Move", text) => {
                    trial.moves.push(TrialMove::read(text).ok_or(RecordError::at(trial.moves.len() + 1, damaged))?);
                }
                ("rankings", ranks) => {
                    let ranks = ranks.split(',').skip(1).map(|rank| rank.parse().ok()).collect::<Option<Vec<f64>>>();
                    trial.ranks = Some(ranks.ok_or(RecordError::new(damaged))?);
                }
                (_, "") => return Err(RecordError::at(trial.moves.len() + 1, damaged)),
                _ => {}
            }
        }
        trial.ranks = trial.ranks.filter(|ranks| !ranks.contains(&0.0));
        if trial.game.is_empty() { Err(RecordError::new("the trial names no game")) } else { Ok(trial) }
    }
}

impl TrialMove {
    /// Reads `[Move:mover=1,…,actions=[Add:to=8,what=1,decision=true],[…]]`.
    fn read(text: &str) -> Option<Self> {
        let (head, actions) = text.strip_prefix("[Move:")?.strip_suffix(']')?.split_once("actions=")?;
        let actions = if actions.is_empty() { actions } else { actions.strip_prefix('[')?.strip_suffix(']')? };
        let actions: Vec<Fields> = actions.split("],[").filter_map(|text| text.split_once(':')).map(Fields).collect();
        let head = Fields(("Move", head));
        let choice = actions.iter().position(|action| action.get("decision") == Some("true"));
        let (before, after) = actions.split_at(choice.unwrap_or(actions.len()));
        let (decision, rolls) =
            (after.first(), [before, after].map(|part| part.iter().filter_map(Fields::face).collect()));
        let keys = decision.and_then(Fields::key).into_iter().chain(head.key()).chain(["other".into()]).collect();
        Some(Self {
            mover: head.get("mover")?.parse().ok()?,
            keys,
            rolls,
            effects: actions.iter().flat_map(Fields::phrases).collect(),
        })
    }

    /// Of the moves between the same sites, the one whose effects agree best.
    fn find(&self, game: &Game, state: &State, moves: &MoveList) -> Result<usize, String> {
        let mover = game.mover(state).ok_or("the game is already over")?;
        if mover != self.mover {
            return Err(format!("it is by player {}, but player {mover} is to move", self.mover));
        }
        // A trial gives a site's type apart from its number.
        let untyped = |text: String| text.replace(['C', 'E', 'V'], "");
        let keys: Vec<String> = moves.iter().map(|listed| untyped(game.move_key(listed))).collect();
        let illegal = || MoveNotFound::Absent(keys.clone()).to_string();
        let key = self.keys.iter().find(|key| keys.contains(key)).ok_or_else(illegal)?;
        let texts = game.move_texts(state, moves);
        let disagreement = |&(index, listed): &(usize, _)| {
            let effects: Vec<String> = game.move_effects(state, listed).into_iter().map(untyped).collect();
            let shared = effects.iter().chain([&texts[index]]).filter(|&effect| self.effects.contains(effect)).count();
            (std::cmp::Reverse(shared), effects.len())
        };
        let alike = moves.iter().enumerate().filter(|(index, _)| keys[*index] == *key);
        alike.min_by_key(disagreement).map(|(index, _)| index).ok_or_else(illegal)
    }
}

/// The name of an action, and its `key=value,…`.
struct Fields<'a>((&'a str, &'a str));

impl Fields<'_> {
    fn get(&self, key: &str) -> Option<&str> {
        self.0.1.split(',').find_map(|field| field.strip_prefix(key)?.strip_prefix('='))
    }

    fn face(&self) -> Option<u32> {
        self.get("state").filter(|_| self.0.0 == ROLL)?.parse().ok()
    }

    fn key(&self) -> Option<String> {
        Some(match (self.0.0, self.get("from"), self.get("to")) {
            ("Pass", ..) => "pass".into(),
            ("Swap", ..) => "swap".into(),
            (_, Some(from), Some(to)) if from != to => format!("{from}-{to}"),
            (_, from, to) => from.or(to)?.into(),
        })
    }

    fn phrases(&self) -> Vec<String> {
        let get = |key| self.get(key).unwrap_or_default();
        let main = match self.0.0 {
            "Add" | "Insert" => format!("add {} at {}", get("what"), get("to")),
            "Move" | "StackMove" => format!("{} to {}", get("from"), get("to")),
            "Remove" => format!("remove {}", get("to")),
            "Promote" => format!("promote {} to {}", get("to"), get("what")),
            "UseDie" => format!("use die {}", get("indexDie")),
            "SetNextPlayer" => format!("next {}", get("player")),
            "Vote" => format!("vote {}", get("vote")),
            "Propose" => format!("propose {}", get("proposition")),
            "Bet" => format!("bet {}", get("bet")),
            ROLL => return Vec::new(),
            _ => format!("set {}", get("value")),
        };
        let named = [("levelFrom", "level"), ("level", "level"), ("levelTo", "to level"), ("numLevel", "count")];
        let plain = ["state", "rotation", "value", "count"].map(|key| (key, key));
        let details =
            named.into_iter().chain(plain).filter_map(|(key, name)| Some(format!("{name} {}", self.get(key)?)));
        details.chain(self.get("stack").map(|_| "stack".into())).chain([main]).collect()
    }
}

/// The generator whose state a trial holds: SplitMix64, cut to a range as Java's libraries do it.
#[derive(Clone, Copy, Debug, Default)]
struct SplitMix(u64);

impl SplitMix {
    fn read(bytes: &str) -> Option<Self> {
        let bytes: Option<Vec<u8>> = bytes.split(',').map(|byte| byte.parse().ok().map(i8::cast_unsigned)).collect();
        Some(Self(u64::from_le_bytes(*bytes?.first_chunk()?)))
    }

    fn next_31_bits(&mut self) -> u32 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let word = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let word = (word ^ word >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        let word = word ^ word >> 31;
        ((word >> 32) as u32 ^ word as u32) >> 1
    }
}

impl Chance for SplitMix {
    fn below(&mut self, bound: u32) -> u32 {
        if bound.is_power_of_two() {
            return ((u64::from(bound) * u64::from(self.next_31_bits())) >> 31) as u32;
        }
        loop {
            let bits = self.next_31_bits();
            if bits < bound || bits - bits % bound + (bound - 1) <= i32::MAX.cast_unsigned() {
                return bits % bound;
            }
        }
    }
}
