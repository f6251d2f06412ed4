//! Says what a move does in the words of Ludii's trials.

use super::chance::Chance;
use super::effects::actions_of;
use super::fault::Fault;
use super::move_list::Move;
use crate::eval::prelude::*;
use crate::game::Game;
use crate::state::State;
use crate::view::SiteId;

/// The action that stands for one which Ludii has no word for.
const UNKNOWN: &str = "Unknown:";

impl Game {
    /// A move with its consequences as a trial lists it, as in `[Move:mover=1,from=4,to=4,actions=[Add:…]]`.
    ///
    /// A change for which Ludii has no word is the action `[Unknown:]`. A sealed move comes without its consequences.
    pub fn trial_move(&self, state: &State, chosen: Move, chance: &mut impl Chance) -> Result<String, Fault> {
        let (game, head) = (self.current(state), chosen.listed.head);
        let performed = match game.seals(state) {
            true => actions_of(chosen).to_vec(),
            false => self.change(&mut state.clone(), chance, |ctx| {
                let listed = ctx.take_up(chosen);
                ctx.performed = Some(Vec::new());
                ctx.make(listed);
                ctx.performed.take().unwrap_or_default()
            })?,
        };
        let mut words = Vec::from_iter(performed.iter().map(|&action| game.trial_action(action)));
        match (performed.iter().position(|&action| game.is_choice(head, action)), head.kind) {
            (Some(at), MoveKind::Bet) => {
                words[at] = words[at].replace("SetAmount", "Bet").replace("amount", "bet") + ",decision=true"
            }
            (Some(at), _) => words[at] += ",decision=true",
            (None, _) if head.decision => {
                let is_roll =
                    |word: &&String| word.starts_with("SetStateAndUpdateDice") || word.starts_with("SetDiceAllEqual");
                words.insert(words.iter().take_while(is_roll).count(), game.bare_choice(head));
            }
            (None, _) => {}
        }
        let sites = if head.decision && head.from.max(head.to) >= 0 {
            format!(",from={},to={}", head.from, head.to)
        } else {
            String::new()
        };
        Ok(line(&format!("mover={}{sites}", state.turn.mover), &words))
    }

    /// The changes of the start rules, which a trial lists as a move each, or `None` if the game is of a kind that
    /// Ludii records otherwise: a match, a puzzle, a simulation, or one of simultaneous moves or of cards.
    pub fn trial_opening(&self, chance: &mut impl Chance) -> Result<Option<Vec<String>>, Fault> {
        let is_puzzle = self.operation_names.iter().any(|(_, name)| *name == "Set");
        if self.series.is_some()
            || is_puzzle
            || self.meta.simultaneous
            || self.meta.is_simulation
            || self.cards.exist()
            || self.traits.asks
        {
            return Ok(None);
        }
        self.change(&mut State::default(), chance, |ctx| {
            ctx.performed = Some(Vec::new());
            ctx.set_up();
            let performed = ctx.performed.take().unwrap_or_default();
            Some(performed.into_iter().map(|action| line("mover=0", &[self.trial_action(action)])).collect())
        })
    }

    /// Whether nobody chooses a move, as in a cellular automaton.
    pub fn is_simulation(&self) -> bool {
        self.meta.is_simulation
    }

    /// Whether an action is the one that the player chose.
    fn is_choice(&self, head: Head, action: Action) -> bool {
        let ends = self.ends_of(head).map(|end| end.map(|end| end.0));
        head.decision
            && match (head.kind, action) {
                (MoveKind::Add, Action::Add { slot, .. } | Action::Insert { slot, .. })
                | (MoveKind::Remove, Action::Remove { slot, .. })
                | (MoveKind::Promote, Action::Promote { slot, .. }) => ends[1] == Some(slot),
                (
                    MoveKind::Move,
                    Action::Move { from, to, .. }
                    | Action::MoveSome { from, to, .. }
                    | Action::MoveStack { from, to, .. }
                    | Action::MoveLarge { from, to, .. }
                    | Action::Copy { from, to },
                ) => ends == [Some(from), Some(to)],
                (MoveKind::Bet, Action::SetVar(..)) => self.trial_action(action).starts_with("SetAmount"),
                (MoveKind::Propose, Action::Push(..)) => self.trial_action(action).starts_with("Propose"),
                (_, Action::Custom(..)) => {
                    ["Swap", "Vote", "Set:", "Reset"].iter().any(|name| self.trial_action(action).starts_with(name))
                }
                _ => false,
            }
    }

    /// A choice that changes nothing by itself.
    fn bare_choice(&self, head: Head) -> String {
        let level = |name: &str, level: i16| if level > 0 { format!(",{name}={level}") } else { String::new() };
        match self.ends_of(head).map(|end| end.map(|end| self.typed(end.0))) {
            _ if head.kind == MoveKind::Pass => "Pass:decision=true".into(),
            [Some((from_type, from)), Some((to_type, to))] => {
                let target = if head.from == head.to {
                    String::new()
                } else {
                    format!(",typeTo={to_type:?},to={to}{}", level("levelTo", head.to_level))
                };
                format!(
                    "Select:typeFrom={from_type:?},from={from}{}{target},decision=true",
                    level("levelFrom", head.from_level)
                )
            }
            _ => String::new(),
        }
    }

    /// Ludii takes the sites of hands and dice for cells.
    fn typed(&self, slot: Slot) -> (SiteType, i32) {
        let (site_type, site) = self.locate(SiteId(slot));
        (if self.equipment.space(site_type).is_on_board(site) { site_type } else { SiteType::Cell }, site)
    }

    /// One action, or nothing for one that Ludii can do without.
    fn trial_action(&self, action: Action) -> String {
        let optional = |name: &str, value: Option<i32>| {
            value.filter(|&value| value != OFF).map_or(String::new(), |value| format!(",{name}={value}"))
        };
        let level = |name: &str, level: Option<u16>| optional(name, level.map(i32::from));
        let at = |slot| {
            let (site_type, site) = self.typed(slot);
            format!("type={site_type:?},to={site}")
        };
        let way = |from, from_level, to| {
            let [(from_type, from), (to_type, to)] = [from, to].map(|slot| self.typed(slot));
            format!("typeFrom={from_type:?},from={from}{},typeTo={to_type:?},to={to}", level("levelFrom", from_level))
        };
        match action {
            Action::Add { slot, what, count, marks } => {
                let numbers = [
                    ("count", if count > 1 { count.into() } else { OFF }),
                    ("state", marks.state.into()),
                    ("rotation", marks.rotation.into()),
                    ("value", marks.value),
                ];
                let details: String = numbers.map(|(name, number)| optional(name, Some(number))).concat();
                format!(
                    "Add:{},what={what}{details}{}",
                    at(slot),
                    if self.traits.stacking { ",stack=true" } else { "" }
                )
            }
            Action::Insert { slot, level, what, state } => {
                format!("Insert:{},level={level},what={what},state={state}", at(slot))
            }
            Action::Move { from, to, from_level, to_level } => {
                format!("Move:{}{}", way(from, from_level, to), level("levelTo", to_level))
            }
            Action::MoveSome { from, to, count } if self.traits.stacking => {
                format!("StackMove:{},numLevel={count}", way(from, None, to))
            }
            Action::MoveSome { from, to, count } => format!("Move:{},count={count}", way(from, None, to)),
            Action::MoveStack { from, to, to_level } => {
                format!("Move:{}{},stack=true", way(from, None, to), level("levelTo", to_level))
            }
            Action::MoveLarge { from, to, state } => format!("Move:{},state={state}", way(from, None, to)),
            Action::Copy { from, to } => format!("Copy:{}", way(from, None, to)),
            Action::Remove { slot, level: number } => {
                format!("Remove:{}{}", at(slot), level("level", number.filter(|_| self.traits.stacking)))
            }
            Action::Promote { slot, what } => format!("Promote:{},what={what}", at(slot)),
            Action::SetCount { slot, what, count } => format!("SetCount:{},what={what},count={count}", at(slot)),
            Action::Mark { slot, level: number, field, value } => {
                format!(
                    "Set{field:?}:{}{},{}={value}",
                    at(slot),
                    level("level", number),
                    format!("{field:?}").to_lowercase()
                )
            }
            Action::TurnDie { die, face } => {
                format!("SetStateAndUpdateDice:site={},state={face}", self.equipment.dice.all[usize::from(die)].slot.0)
            }
            Action::SetVar(var, value) => self.assignment(var, value).unwrap_or(UNKNOWN.into()),
            Action::AddVar(var, amount) => self
                .assignment(var, amount)
                .filter(|word| word.starts_with("SetScore"))
                .map_or(UNKNOWN.into(), |word| word + ",add=true"),
            Action::Push(list, value) | Action::Pull(list, value) => {
                let key = self.named_lists.iter().find(|(_, own)| *own == list).map_or("", |(key, _)| key);
                match (key.strip_prefix("remembered").map(str::trim), key) {
                    (Some(name), _) => {
                        let verb = if matches!(action, Action::Push(..)) { "Remember" } else { "Forget" };
                        format!("{verb}Value:name={},value={value}", if name.is_empty() { "null" } else { name })
                    }
                    (_, "propositions") => format!("Propose:proposition={}", self.symbols[value as usize]),
                    (_, "to clear") => format!("Remove:{},applied=false", at(Slot(value as u32))),
                    _ => UNKNOWN.into(),
                }
            }
            Action::SetNext(player) => format!("SetNextPlayer:player={player}"),
            Action::SetCounter(value) => format!("SetCounter:counter={value}"),
            Action::Custom(operation, [first, second, _]) => {
                match self.operation_names.iter().find(|(own, _)| *own == operation).map(|named| named.1) {
                    Some("SetPending") => format!("SetPending:value={first}"),
                    Some("Vote") => format!("Vote:vote={}", self.symbols[first as usize]),
                    Some("Swap") => format!("Swap:player1={first},player2={second}"),
                    Some("Set") if second == OFF => format!("Reset:var={first}"),
                    Some("Set") => format!("Set:var={first},value={second}"),
                    Some("Note") => String::new(),
                    _ => UNKNOWN.into(),
                }
            }
            Action::Then(_) | Action::Capture(..) => String::new(),
            Action::Choose(..) => UNKNOWN.into(),
        }
    }

    fn assignment(&self, var: Var, value: i32) -> Option<String> {
        let dice = &self.equipment.dice;
        if let Some(die) = dice.all.iter().position(|die| die.unused == var) {
            let (set, own) = dice.sets.iter().enumerate().find(|(_, set)| set.dice.contains(&die))?;
            return Some(format!(
                "UseDie:indexHandDice={set},indexDie={},site={}",
                die - own.dice.start,
                dice.all[die].slot.0
            ));
        }
        let among = |(key, first, count): &(String, Var, usize)| {
            Some((key.clone(), var.index().checked_sub(first.index()).filter(|nth| nth < count)?))
        };
        let (key, player) = self.named_variables.iter().find_map(among)?;
        Some(match key.as_str() {
            "scores" => format!("SetScore:player={player},score={value}"),
            "amounts" => format!("SetAmount:player={player},amount={value}"),
            "player values" => format!("SetValueOfPlayer:player={player},value={value}"),
            "triggered" => format!("Trigger:event=,player={player}"),
            "teams" => format!("AddPlayerToTeam:team={value},player={player}"),
            "pot" => format!("SetPot:pot={value}"),
            "unnamed" => format!("SetTemp:temp={value}"),
            "dice all equal" => format!("SetDiceAllEqual:value={}", value == 1),
            _ => format!("SetVar:name={},value={value}", key.strip_prefix("var ")?),
        })
    }
}

fn line(head: &str, actions: &[String]) -> String {
    let actions =
        Vec::from_iter(actions.iter().filter(|action| !action.is_empty()).map(|action| format!("[{action}]")));
    format!("[Move:{head},actions={}]", actions.join(","))
}
