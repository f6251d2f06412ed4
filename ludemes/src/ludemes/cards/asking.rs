//! Choices inside an effect. How an effect waits for one is in `play/agenda.rs`.

use super::attributes::Test;
use super::sequence::{Steps, steps};
use crate::eval::expr::Expr;
use crate::game::Phase;
use crate::ludemes::control::choice::all;
use crate::ludemes::equipment::items::{Item, Stage};
use crate::ludemes::structure::rules::{Play, then};
use crate::play::agenda::{Question, QuestionKind, Trigger, Work};
use crate::prelude::*;

const MAX_QUESTIONS: usize = 10_000;

ludemes!(
    /// Stops for a player, by default the acting one, to make one of some moves. They read the prompt.
    ///
    /// They are the mover of that move and of its `then`. Whatever follows the `ask` goes on afterwards, and finds the
    /// answer as `(said)`, `(card …)` or `(picked)`. A player who has none of the moves is not asked.
    ///
    /// With `until:` they are asked again and again, until they make one of those moves instead.
    #[ludeme("ask", example = r#"(ask Next "Discard cards" (move Play "Hand" "Pile") until:(move Say "Stop"))"#)]
    fn ask(
        b: &mut Builder,
        who: Option<WhoOrInt>,
        prompt: Text,
        moves: Moves,
        #[named] until: Option<Moves>,
    ) -> Built<Moves> {
        let Some(last) = until else { return b.ask_once(who, prompt, moves) };
        let flag = Flag::new(b);
        let moves = flag.raised_by(b, moves, last)?;
        let round = Steps(vec![flag.set(b, false), b.ask_once(who, prompt, moves)?]);
        let goes_on = b.reading(move |c| flag.is_raised(c));
        let effects = vec![flag.set(b, true), steps(b, Some(goes_on), round)?];
        Ok(b.postponable(effects))
    }

    /// Has all who are still in choose one of some moves at the same time, each unseen by the others.
    ///
    /// After the last choice all the moves are made, and then their consequences, in the order of the seats. A player who
    /// has none of the moves is not asked.
    #[ludeme("together", example = r#"(together "Bid a card" (move Play "Hand" "Won"))"#)]
    fn together(b: &mut Builder, prompt: Text, moves: Moves) -> Built<Moves> {
        let question = b.question(prompt.text, moves, QuestionKind::Sealed)?;
        b.game.traits.outlasts_passes = true;
        Ok(b.deferred(move |c| {
            c.each_number(1, c.players(), |player| {
                c.when(c.contains(c.present(), player), || c.postpone(Work::Question(question), player));
            });
            c.postpone(Work::Unseal, c.mover());
        }))
    }

    /// Lets the others react to the acting player, as with a block or a challenge: each in the order of play passes or
    /// makes one of some moves, until one does. `otherwise:` runs if they all pass.
    ///
    /// A player who has none of the moves passes all the same, so that nobody learns what they lack.
    #[ludeme("react", example = r#"(react "Block it?" (move Play "Hand" "Pile" if:"Ace") otherwise:(award 1))"#)]
    fn react(b: &mut Builder, prompt: Text, moves: Moves, #[named] otherwise: Option<Steps>) -> Built<Moves> {
        let (has_reacted, pass) =
            (Flag::new(b), b.generator(None, |c| c.emit(Head::nowhere(MoveKind::Pass, true), || {})));
        let answers = has_reacted.raised_by(b, moves, pass)?;
        let question = b.ask_once(None, prompt, answers)?;
        let offer = b.deferred(move |c| c.when(c.not(has_reacted.is_raised(c)), || c.perform_all(&question)));
        let round = b.deferred(move |c| {
            let first = c.actor();
            c.each_player(|player| c.when(c.ne(player, first), || c.perform_all(&offer)));
        });
        let (otherwise, lower) = (otherwise.unwrap_or_default().0, has_reacted.set(b, false));
        let sequel = b.deferred(move |c| {
            c.branch(has_reacted.is_raised(c), || c.perform_all(&lower), || c.run_effects(&otherwise));
        });
        Ok(b.postponable(vec![round, sequel]))
    }

    /// Stands in place of `play`: each turn is these effects, which run for the mover. Players choose where they ask.
    ///
    /// Then the end rules are tested, and the turn passes on.
    #[ludeme("turn", example = r#"(turn {(draw) (ask "Play a card" (move Play "Hand" "Pile"))})"#)]
    fn turn(b: &mut Builder, effects: Steps) -> Built<Play> {
        b.finally(|b| match b.game.script.questions.iter().any(|question| question.kind != QuestionKind::Picking) {
            true => Ok(()),
            false => b.fail("nobody ever chooses in these turns: they need an `ask`, a `together` or a `react`"),
        });
        let effect = b.scripted(move |c| c.run_effects(&effects.0));
        Ok(Play(all(b, Vec::new(), None)?, Some(effect)))
    }

    /// Runs effects whenever a card goes `from:` one zone, `to:` another, or both, and passes the test `if:`.
    ///
    /// They run once the effect that moved it is done, with that card as `(card …)`. The `(player)` is the owner of the
    /// zone that it reached, or else of the one that it left. Start rules and shuffles set nothing off.
    #[ludeme("whenever", example = r#"(whenever from:"Stock" to:"Hand" if:"Ace" (award 1))"#)]
    fn whenever(
        b: &mut Builder,
        #[named] from: Option<Text>,
        #[named] to: Option<Text>,
        #[named] r#if: Option<Later<Test>>,
        effects: Later<Steps>,
    ) -> Built<Item> {
        if from.is_none() && to.is_none() {
            return b.fail("`whenever` needs `from:`, `to:` or both");
        }
        Ok(Item::new(b, Stage::Rules, move |b| {
            let slots = |zone: Option<Text>| match zone {
                Some(name) => {
                    b.zone(&name).map(|zone| b.game.cards.zones[zone].all_slots().map(|slot| slot as i32).collect())
                }
                None => Ok(SiteSet::below(b.game.cards.places.len())),
            };
            let (from, to) = (slots(from)?, slots(to)?);
            let (test, effects) = (r#if.map(|test| test.compile(b)).transpose()?, effects.compile(b)?);
            let effect = b.scripted(move |c| {
                let passes = test.as_ref().map_or(true.into(), |test| test.lower(c, c.bound(Binding::Card)));
                c.when(passes, || c.run_effects(&effects.0));
            });
            b.game.script.triggers.push(Trigger { from, to, effect });
            Ok(())
        }))
    }
);

/// Tells the effect behind a question which of two sorts of answer was given.
///
/// All questions share it. It is raised only after an answer's own consequences, and lowered as soon as it has been read.
#[derive(Clone, Copy)]
struct Flag(Var);

impl Flag {
    fn new(b: &mut Builder) -> Self {
        Self(b.variable("sort of answer", 0))
    }

    fn set(self, b: &mut Builder, is_raised: bool) -> Moves {
        b.generator(None, move |c| c.emit(Head::EFFECT, || c.assign(self.0, i32::from(is_raised).into())))
    }

    fn is_raised(self, c: &Code) -> Value {
        c.ne(c.variable(self.0), 0)
    }

    /// Some moves that raise it, and others that do not.
    fn raised_by(self, b: &mut Builder, moves: Moves, others: Moves) -> Built<Moves> {
        let raise = b.at(b.span(), |b| {
            let raise = self.set(b, true);
            then(b, raise, None)
        })?;
        let raising = all(b, vec![moves], Some(raise))?;
        all(b, vec![raising, others], None)
    }
}

impl Builder {
    fn ask_once(&mut self, who: Option<WhoOrInt>, prompt: Text, moves: Moves) -> Built<Moves> {
        let (who, question) = (self.player_or_actor(who)?, self.question(prompt.text, moves, QuestionKind::Open)?);
        self.game.traits.outlasts_passes = true;
        Ok(self.deferred(move |c| c.with_player(&who, |player| c.postpone(Work::Question(question), player))))
    }

    /// Registers a question, whose moves find the bindings of the effect that asks it.
    pub(super) fn question(&mut self, prompt: Arc<str>, moves: Moves, kind: QuestionKind) -> Built<usize> {
        if self.game.script.questions.len() >= MAX_QUESTIONS {
            return self.fail(format!("a game has at most {MAX_QUESTIONS} questions"));
        }
        self.reads(Reads::QUESTIONS);
        let (bindings, locals) = (self.variables("bindings of the question", Binding::COUNT, OFF), self.locals.len());
        let answers = Moves::lowered(None, moves.reads, moves.span, move |c| {
            let kept = Binding::numbers(locals).map(|binding| (binding, bindings.nth(binding as usize)));
            c.restoring(kept, || moves.lower_alone(c));
        });
        let script = &mut self.game.script;
        script.bindings = bindings;
        script.questions.push(Question { phase: Phase::new(answers), prompt, kind });
        Ok(script.questions.len() - 1)
    }

    /// Registers code that the agenda can run, and gives its number.
    pub(super) fn scripted(&mut self, make: impl crate::eval::expr::Lowering<()>) -> usize {
        self.game.script.effects.push(self.changing(make));
        self.game.script.effects.len() - 1
    }

    /// Code that changes the position.
    pub(super) fn changing(&self, make: impl crate::eval::expr::Lowering<()>) -> Expr<()> {
        Expr::lowered(Reads::STATE | Reads::MOVER | Reads::BINDINGS, self.span(), move |c| {
            make(c);
            Value::Unit
        })
    }
}
