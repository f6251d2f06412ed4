//! The outermost ludeme, and the players.

use crate::builder::compile::Described;
use crate::builder::roles::PlayerIndex;
use crate::limits::MAX_PLAYERS;
use crate::ludemes::cards::visibility::Veiled;
use crate::ludemes::equipment::items::Equipped;
use crate::ludemes::start::position::Positioned;
use crate::ludemes::structure::rules::Ruled;
use crate::prelude::*;

/// What `(players …)` yields. The players are in the builder.
pub(crate) struct Seated;

class!(Seated = "players");

pub(crate) struct Seat(Direction);

class!(Seat = "seat");

keywords! {
    enum Mode = "modeType" { Alternating, Simultaneous, Simulation }
}

pub(crate) struct Moded;

class!(Moded = "mode");

pub(crate) struct Passable;

class!(Passable = "mayPass");

ludemes!(
    /// A game: its name, who plays, what with, and by which rules.
    #[ludeme(
        "game",
        example = r#"(game "First to Place" (players 2) (equipment {(board (square 3)) (piece "Disc" Each)}) (rules (play (move Add (to (sites Empty)))) (end (if True (result Mover Win)))))"#
    )]
    fn game(
        b: &mut Builder,
        name: Text,
        _players: Seated,
        _mode: Option<Moded>,
        _equipment: Equipped,
        _rules: Ruled,
        _hidden_info: Option<Veiled>,
        _position: Option<Positioned>,
        _may_pass: Option<Passable>,
    ) -> Built<Described> {
        b.game.name = name.text;
        Ok(Described)
    }

    /// Lets a player pass at any time. It may also stand after the `(game …)`, and Java Ludii does not have it.
    ///
    /// `replay` adds it for a trial of simultaneous moves in which Ludii gave a player none of those that they have here.
    #[ludeme("mayPass", example = "(mayPass)")]
    fn may_pass(b: &mut Builder) -> Built<Passable> {
        for index in 0..b.game.phases.len() {
            let play = b.game.phases[index].play.clone();
            b.reads(play.reads);
            b.game.phases[index].play = b.generator(None, move |c| {
                play.lower(c);
                c.emit(Head::nowhere(MoveKind::Pass, true), || {});
            });
        }
        Ok(Passable)
    }

    /// The number of players, or a list of them with the direction in which each one's pieces face. 0 makes a simulation.
    #[ludeme("players", example = "(players 2)")]
    fn players(b: &mut Builder, players: Either<i32, Vec<Seat>>) -> Built<Seated> {
        let count = match players {
            Either::First(0) => {
                b.game.meta.is_simulation = true;
                1
            }
            Either::First(count) => count as usize,
            Either::Second(seats) => {
                b.game.facings = seats.iter().map(|seat| seat.0).collect();
                seats.len()
            }
        };
        if !(1..=MAX_PLAYERS).contains(&count) {
            return b.fail(format!("a game has 1 to {MAX_PLAYERS} players"));
        }
        b.game.players = count;
        b.game.blank.turn = crate::state::turn::Turn::first(count);
        Ok(Seated)
    }

    /// A player whose pieces all face in one direction, which is their `Forward`.
    #[ludeme("player", example = "(player N)")]
    fn seat(b: &mut Builder, facing: Direction) -> Built<Seat> {
        if facing.is_facing() { Ok(Seat(facing)) } else { b.fail(format!("a player cannot face `{facing:?}`")) }
    }

    /// A player given by number, where a role could stand too.
    #[ludeme("player", example = "(player 2)")]
    fn player_index(_: &mut Builder, number: Int) -> Built<PlayerIndex> {
        Ok(PlayerIndex(number))
    }

    /// How turns are taken. By default players alternate.
    ///
    /// With `Simultaneous` they choose in seat order, each as the mover and unseen by the others, among the moves that
    /// name them or nobody. The moves take effect after the last choice, and the round counts as one move.
    ///
    /// In a `Simulation` nobody chooses: the one legal move makes all the moves of the play rule at once.
    #[ludeme("mode", example = "(mode Alternating)")]
    fn mode(b: &mut Builder, mode: Mode) -> Built<Moded> {
        if mode == Mode::Simulation && b.equipment().components.len() > 1 {
            return b.fail("a phase cannot have another mode than its game");
        }
        b.game.meta.is_simulation |= mode == Mode::Simulation;
        b.finally(move |b| match &b.game.meta {
            meta if meta.simultaneous != (mode == Mode::Simultaneous) => {
                b.fail("a phase cannot have another mode than its game")
            }
            meta if meta.simultaneous && (meta.no_suicide || meta.swap.is_some()) => {
                b.fail("a simultaneous game cannot have the rule `(swap)` or `(no Suicide)`")
            }
            _ => Ok(()),
        });
        // The game's own mode comes before its equipment.
        if b.equipment().components.len() == 1 {
            b.game.meta.simultaneous = mode == Mode::Simultaneous;
        }
        Ok(Moded)
    }
);
