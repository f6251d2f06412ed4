//! The rules of a game, and its phases.

use super::game::Moded;
use super::meta::Governed;
use crate::eval::moves::Consequence;
use crate::game::{Ending, Meta, Phase, PhaseExit, StartRule};
use crate::ludemes::control::choice::all;
use crate::prelude::*;

const MAX_PHASES: usize = u8::MAX as usize;

/// What `(rules …)` yields. The rules are in the builder.
pub(crate) struct Ruled;

class!(Ruled = "rules");

pub(crate) struct Start(Vec<StartRule>);

class!(Start = "start");

/// A play rule, and the effect that takes its place in a `(turn …)`.
pub(crate) struct Play(pub(crate) Moves, pub(crate) Option<usize>);

class!(Play = "play");

/// A phase whose exits still name their targets.
pub(crate) struct PhaseDraft {
    name: Text,
    owner: Role,
    play: Play,
    end: Option<Ending>,
    exits: Vec<ExitDraft>,
}

class!(PhaseDraft = "phase");

pub(crate) struct ExitDraft {
    who: Option<Int>,
    condition: Option<Bool>,
    target: Option<Text>,
}

class!(ExitDraft = "nextPhase");

ludemes!(
    /// How a game starts, how it is played and how it ends.
    ///
    /// With `phases:`, each player follows the play rule of their own phase, and also a `play` that is given here.
    #[ludeme("rules", example = "(rules (play (move Add (to (sites Empty)))) (end (if True (result Mover Win))))")]
    fn rules(
        b: &mut Builder,
        _meta: Option<Governed>,
        start: Option<Start>,
        play: Option<Play>,
        #[named] phases: Option<Vec<PhaseDraft>>,
        end: Option<Ending>,
    ) -> Built<Ruled> {
        b.game.phases = match (phases.filter(|phases| !phases.is_empty()), play) {
            (Some(phases), shared) => link_phases(b, phases, shared)?,
            (None, Some(Play(_, None))) if end.is_none() => return b.fail("`rules` lacks its <end> argument"),
            (None, Some(Play(play, turn))) => vec![Phase { turn, ..Phase::new(play) }],
            (None, None) => return b.fail("`rules` needs a `(play …)` or `phases:`"),
        };
        b.game.start = start.map_or_else(Vec::new, |start| start.0);
        b.game.end = end;
        let of_pieces = b.game.equipment.components.iter().filter_map(|component| component.moves.as_deref());
        let questions = b.game.script.questions.iter().map(|question| &question.phase);
        let generators = b.game.phases.iter().chain(questions).map(|phase| &phase.play).chain(of_pieces);
        let reads = generators.fold(Reads::NOTHING, |all, moves| all | moves.reads);
        b.game.traits.lists_by_chance = reads.any_of(Reads::CHANCE);
        b.game.traits.recall.last_move = reads.any_of(Reads::LAST_MOVE);
        let Meta { simultaneous, no_suicide, ref swap, .. } = b.game.meta;
        if b.game.traits.asks && (simultaneous || no_suicide || swap.is_some()) {
            let problem = "`ask`, `together`, `react`, `turn`, `whenever` and `any` cannot be used with \
                `(mode Simultaneous)`, `(swap)` or `(no Suicide)`";
            let help = "`(together …)` lets players choose at the same time in a game of turns";
            return Err(Box::new(Diagnostic::error(b.span(), problem).help(help)));
        }
        Ok(Ruled)
    }

    /// The rules that set up the opening position, in the order in which they are applied.
    #[ludeme("start", example = "(start {})")]
    fn start(_: &mut Builder, rules: OneOrMany<StartRule>) -> Built<Start> {
        Ok(Start(rules.0))
    }

    /// The moves that the mover chooses from. A player who has none passes.
    #[ludeme("play", example = "(play (move Add (to (sites Empty))))")]
    fn play(b: &mut Builder, moves: Moves) -> Built<Play> {
        if b.game.meta.is_simulation {
            let tick = Head { detail: b.symbol("step"), ..Head::nowhere(MoveKind::Propose, true) };
            return Ok(Play(b.generator(None, move |c| c.emit(tick, || c.splice(&moves))), None));
        }
        Ok(Play(moves, None))
    }

    /// A stage of the game with a play rule of its own.
    ///
    /// A player begins in the first phase that is theirs or has no role. Its `end` is tested before the game's.
    #[ludeme("phase", example = r#"(phase "Placing" (play (move Add (to (sites Empty)))) (nextPhase "Placing"))"#)]
    fn phase(
        _: &mut Builder,
        name: Text,
        role: Option<Role>,
        _mode: Option<Moded>,
        play: Play,
        end: Option<Ending>,
        next_phases: Option<OneOrMany<ExitDraft>>,
    ) -> Built<PhaseDraft> {
        Ok(PhaseDraft {
            name,
            owner: role.unwrap_or(Role::Shared),
            play,
            end,
            exits: next_phases.unwrap_or_default().0,
        })
    }

    /// Sends one player, or everybody, to the named phase or the following one, after a move that meets the condition.
    #[ludeme("nextPhase", example = r#"(nextPhase Mover True "Moving")"#)]
    fn next_phase(_: &mut Builder, who: Option<Who>, condition: Option<Bool>, phase: Option<Text>) -> Built<ExitDraft> {
        Ok(ExitDraft { who: who.map(|who| who.index), condition, target: phase })
    }

    /// What follows a move. It is evaluated after the move, and every move that it yields is applied.
    ///
    /// It asks nobody: `(ask …)` does. In a simultaneous game, `applyAfterAllMoves:True` makes it wait until every player's move is applied.
    #[ludeme("then", example = "(then (add (to 0)))")]
    fn then(b: &mut Builder, moves: Moves, #[named] apply_after_all_moves: Option<bool>) -> Built<Then> {
        // The last move that a consequence reads is its own, and not part of the position before.
        b.binds(Reads::LAST_MOVE, moves.reads);
        b.reads(Reads::CONSEQUENCES);
        let (index, reads_locals) = (b.game.consequences.len(), moves.reads.any_of(Reads::LOCALS));
        let locals = Binding::LOCALS.into_iter().take(if reads_locals { b.locals.len() } else { 0 });
        let captures: Vec<_> = locals.map(|local| (local, b.variable(&format!("{local:?} of {index}"), OFF))).collect();
        let mut moves = if b.game.traits.asks { b.postponable(vec![moves]) } else { moves };
        if !captures.is_empty() {
            let captures = captures.clone();
            moves = b.combinator(None, move |c| c.restoring(captures.iter().copied(), || moves.lower_alone(c)));
        }
        let after_all_moves = apply_after_all_moves.unwrap_or(false);
        b.game.consequences.push(Consequence { moves, after_all_moves, captures });
        Ok(Then(b.game.consequences.len() as u32 - 1))
    }
);

/// Resolves the names in the exits of phases, and puts each player in their first phase.
fn link_phases(b: &mut Builder, drafts: Vec<PhaseDraft>, shared: Option<Play>) -> Built<Vec<Phase>> {
    if drafts.len() > MAX_PHASES {
        return b.fail(format!("a game has at most {MAX_PHASES} phases"));
    }
    for player in 0..b.players() {
        let is_theirs =
            |draft: &PhaseDraft| draft.owner == Role::Shared || draft.owner.seat() == Some(player as i32 + 1);
        b.game.blank.turn.phases[player] = drafts.iter().position(is_theirs).unwrap_or(0) as u8;
    }
    let names: Vec<Arc<str>> = drafts.iter().map(|draft| Arc::clone(&draft.name.text)).collect();
    let link = |b: &Builder, exit: ExitDraft| {
        let index_of = |target: Text| {
            let index = names.iter().position(|name| *name == target.text);
            index.map(|index| index as u8).ok_or_else(|| b.unknown("phase", &target, names.iter().map(|name| &**name)))
        };
        let target = exit.target.map(index_of).transpose()?;
        Ok(PhaseExit { who: exit.who, condition: exit.condition, target })
    };
    let phases = drafts.into_iter().map(|draft| {
        let (play, turn) = match (draft.play, &shared) {
            (Play(play, turn), None) => (play, turn),
            (Play(play, None), Some(Play(shared, None))) => (all(b, vec![play, shared.clone()], None)?, None),
            _ => return b.fail("a `turn` cannot be joined to a rule that all phases share"),
        };
        let exits = draft.exits.into_iter().map(|exit| link(b, exit)).collect::<Built<_>>()?;
        Ok(Phase { turn, end: draft.end, exits, ..Phase::new(play) })
    });
    phases.collect()
}
