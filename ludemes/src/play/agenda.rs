//! Effects that stop for a player's answer, and then go on.
//!
//! Nothing is ever suspended. An effect that asks puts its question on the agenda and returns, and whatever was to follow
//! it finds that and takes its place behind it. So all that is left of a turn is data in the state, and a question is a
//! position like any other: it has a mover and legal moves.

use super::chance::Draws;
use crate::eval::context::Bindings;
use crate::eval::expr::Expr;
use crate::eval::prelude::*;
use crate::game::{Game, Phase};
use crate::hidden::log::Happening;
use crate::lower::machine;
use crate::state::State;

/// The parts of a game's rules that the agenda can name.
#[derive(Default)]
pub(crate) struct Script {
    pub(crate) effects: Vec<Expr<()>>,
    pub(crate) questions: Vec<Question>,
    pub(crate) triggers: Vec<Trigger>,
    /// The run of variables that holds the bindings of the open question.
    pub(crate) bindings: Var,
    /// The variables in which a move leaves what it named. There are at most [`NAMED`].
    pub(crate) named: Vec<Var>,
}

/// A card, a word or number, how many times, and to whom.
const NAMED: usize = 4;

pub(crate) struct Question {
    /// Its play rule gives the answers.
    pub(crate) phase: Phase,
    pub(crate) prompt: Arc<str>,
    pub(crate) kind: QuestionKind,
}

impl Question {
    pub(crate) fn is_sealed(&self) -> bool {
        self.kind == QuestionKind::Sealed
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum QuestionKind {
    Open,
    /// The answer is kept secret, and made once the others have answered too.
    Sealed,
    /// It goes on with a group of cards that is being picked one by one.
    Picking,
}

/// An effect that follows whenever a card goes from one of some slots to one of some others.
pub(crate) struct Trigger {
    pub(crate) from: SiteSet,
    pub(crate) to: SiteSet,
    pub(crate) effect: usize,
}

#[derive(Clone, Copy, Debug, Hash)]
pub(crate) enum Work {
    /// The start rules from one on, and then the first turn.
    Start(usize),
    Effect(usize),
    Question(usize),
    /// Makes the sealed answers.
    Unseal,
    /// What follows a sealed answer, with that move and the values of [`Script::named`] after it.
    Consequence(Then, Head, [i32; NAMED]),
    /// The end rules, and the change of mover.
    Conclusion,
}

#[derive(Clone, Copy, Debug, Hash)]
pub(crate) struct Task {
    work: Work,
    mover: u8,
    bound: Bindings,
}

#[derive(Clone, Debug, Default, Hash)]
pub(crate) struct Agenda {
    /// A stack whose top is done next. Above `filed` lie those that have been added since, in their order.
    pub(crate) tasks: Vec<Task>,
    filed: usize,
    /// Whether the turn had chosen the next player when the open question was put.
    next_was_set: bool,
}

impl Game {
    #[inline]
    pub(crate) fn question(&self, state: &State) -> Option<&Question> {
        self.script.questions.get(usize::from(state.turn.question).wrapping_sub(1))
    }

    /// Whether the mover's choice is kept from the others until they have chosen too.
    pub fn seals(&self, state: &State) -> bool {
        self.meta.simultaneous || self.question(state).is_some_and(Question::is_sealed)
    }

    /// Whether [`Self::seals`] can hold.
    pub(crate) fn may_seal(&self) -> bool {
        self.meta.simultaneous || self.script.questions.iter().any(Question::is_sealed)
    }
}

impl Code<'_> {
    /// Whether something has been put on the agenda that later effects have to wait for.
    pub(crate) fn is_waiting(&self) -> Value {
        self.ne(self.turn(machine::IS_WAITING), 0)
    }

    /// See [`Ctx::postpone`].
    pub(crate) fn postpone(&self, work: Work, mover: Value) {
        self.escape("postpone", (Effects::Writes, Reads::BINDINGS), [mover], move |ctx, [mover]| {
            ctx.postpone(work, mover as u8, ctx.bound)
        });
        // The passes can then drop what would have followed.
        self.store(machine::IS_WAITING, 0, 1);
    }
}

impl Ctx<'_> {
    /// Puts work on the agenda, behind all that the present effect has put there.
    #[inline]
    pub(crate) fn postpone(&mut self, work: Work, mover: u8, bound: Bindings) {
        if self.spend(size_of::<Task>()) {
            self.state.agenda.tasks.push(Task { work, mover, bound });
            self.state.turn.is_waiting = true;
        }
    }

    /// Puts work on the agenda that the effect which runs next does not have to wait for.
    fn plan(&mut self, work: Work) {
        let State { agenda, turn, .. } = &mut *self.state;
        agenda.tasks.insert(agenda.filed, Task { work, mover: turn.mover, bound: Bindings::default() });
        agenda.filed += 1;
    }

    /// Notes the effects that a card sets off by moving. The start rules set off none.
    #[cold]
    pub(crate) fn fire_triggers(&mut self, from: Slot, to: Slot, what: u16) {
        let Game { script, cards, .. } = self.game;
        if matches!(self.state.agenda.tasks.first(), Some(Task { work: Work::Start(_), .. })) {
            return;
        }
        let mut bound = Bindings::default();
        let holder = [to, from].into_iter().map(|slot| cards.place(slot).holder).find(|&holder| holder != 0);
        (bound[Binding::Card], bound[Binding::Player]) = (what.into(), holder.map_or(OFF, i32::from));
        for trigger in &script.triggers {
            if self.spend(1) && trigger.from.contains(from.0 as i32) && trigger.to.contains(to.0 as i32) {
                self.postpone(Work::Effect(trigger.effect), self.state.turn.mover, bound);
            }
        }
    }

    /// Runs the start rules of a game that asks, up to its first decision.
    pub(super) fn start_asking(&mut self) {
        self.plan(Work::Start(0));
        self.work_through();
    }

    /// Goes on from a move or an answer to the next decision.
    pub(crate) fn proceed(&mut self) {
        match std::mem::take(&mut self.state.turn.question) {
            0 => self.plan(Work::Conclusion),
            _ => self.state.turn.next_was_set |= self.state.agenda.next_was_set,
        }
        self.work_through();
    }

    fn work_through(&mut self) {
        while let Some(Task { work, mover, bound }) = self.next_task() {
            (self.state.turn.mover, self.bound) = (mover, bound);
            match work {
                Work::Start(index) => self.start_from(index),
                Work::Effect(index) => self.game.script.effects[index].eval(self),
                Work::Question(index) if self.put_question(index) => break,
                Work::Question(_) => {}
                Work::Unseal => self.unseal_answers(),
                Work::Consequence(then, head, named) => {
                    self.state.turn.last = head;
                    self.game.script.named.iter().zip(named).for_each(|(&var, value)| self.state.set(var, value));
                    self.perform_then(then);
                }
                Work::Conclusion => {
                    self.conclude();
                    self.begin_turn();
                }
            }
        }
        self.bound = Bindings::default();
    }

    /// Once the game is over only its conclusion is left.
    #[inline]
    fn next_task(&mut self) -> Option<Task> {
        let is_paid = self.spend(16);
        let State { agenda, turn, .. } = &mut *self.state;
        agenda.tasks[agenda.filed..].reverse();
        if turn.is_over() || !is_paid {
            agenda.tasks.retain(|task| is_paid && matches!(task.work, Work::Conclusion));
        }
        let task = agenda.tasks.pop();
        (agenda.filed, turn.is_waiting) = (agenda.tasks.len(), false);
        task
    }

    fn start_from(&mut self, index: usize) {
        self.state.turn.begin_with_next();
        let Some(rule) = self.game.start.get(index) else {
            self.complete_opening();
            return self.begin_turn();
        };
        self.plan(Work::Start(index + 1));
        (rule.0)(self);
    }

    /// Runs the effects of a `(turn …)`, if the mover's phase has one.
    fn begin_turn(&mut self) {
        if let Some(effect) = self.phase().turn.filter(|_| !self.state.turn.is_over()) {
            self.plan(Work::Conclusion);
            self.state.turn.next_was_set = false;
            self.game.script.effects[effect].eval(self);
        }
    }

    /// Opens a question to the mover, unless they are out or it has no answer.
    fn put_question(&mut self, index: usize) -> bool {
        let (game, mover) = (self.game, self.mover());
        if self.state.turn.moves >= game.meta.move_limit {
            self.cut_off();
        }
        if !self.state.turn.active.contains(mover) {
            return false;
        }
        self.make_standing_reveals();
        self.bound[Binding::Player] = mover;
        self.state.overwrite(game.script.bindings, &self.bound.0);
        self.state.turn.question = index as u16 + 1;
        let draws = std::mem::replace(&mut self.draws, Draws::Idle(self.state.turn.moves.into()));
        let is_open = self.can_move(self.playing());
        (self.draws, self.state.agenda.next_was_set) = (draws, self.state.turn.next_was_set);
        self.state.turn.question *= u16::from(is_open);
        is_open
    }

    /// Makes all the sealed answers, and only then their consequences.
    fn unseal_answers(&mut self) {
        let (mut round, mut consequences) = (std::mem::take(&mut self.state.sealed), SmallVec::<[_; 8]>::new());
        self.bound = Bindings::default();
        for &(head, ref actions) in &round {
            (self.state.turn.mover, self.state.turn.last) = (head.mover, head);
            self.log(|| Happening::Unsealed(head));
            for &action in actions {
                let Action::Then(then) = action else {
                    self.perform_action(action);
                    continue;
                };
                let named =
                    std::array::from_fn(|nth| self.game.script.named.get(nth).map_or(0, |&var| self.state.get(var)));
                consequences.push((Work::Consequence(then, head, named), head.mover));
            }
        }
        round.clear();
        self.state.sealed = round;
        consequences.iter().for_each(|&(work, mover)| self.postpone(work, mover, Bindings::default()));
    }
}
