//! Players and teams that a game lacks, and results that they cannot have.

use ludii_lang::Node;

use super::{Call, Linter, is_call, number, numbers};
use crate::Game;
use crate::declare::args::Arg;
use crate::prelude::*;

/// The ludemes that take a role or any number, and not only a player's.
const TAKE_ANY_NUMBER: [&str; 4] = ["=", "!=", "pair", "mapEntry"];
/// The ludemes whose `of:` or `owner:` is the number of an owner.
const TAKE_AN_OWNER: [&str; 7] =
    ["count Pieces", "no Pieces", "sizes Group", "count Pips", "count CardType", "players", "sow"];

/// The teams that the rules form.
#[derive(Default)]
pub(super) struct Teams {
    numbers: SiteSet,
    /// Whether a rule works out the number of a team, so that any may exist.
    are_computed: bool,
}

impl Teams {
    pub(super) fn of(rules: &Node) -> Self {
        let mut teams = Self::default();
        for team in rules.calls("set Team").filter_map(|call| call.items().get(2)) {
            match number(team) {
                Some(team) => _ = teams.numbers.insert(team),
                None => teams.are_computed = true,
            }
        }
        teams
    }
}

fn role_of(node: &Node) -> Option<Role> {
    Role::NAMES.iter().find(|(word, _)| Some(*word) == node.symbol()).map(|&(_, role)| role)
}

fn absent(span: Span, name: &str, game: &Game) -> Diagnostic {
    let players = if game.players == 1 { "one player".into() } else { format!("{} players", game.players) };
    Diagnostic::warning(span, format!("there is no {name} in a game of {players}")).label("no such player")
}

impl Linter<'_> {
    /// Checks a word, if it is a role.
    pub(super) fn role(&mut self, word: &Node) {
        let (Some(role), Some(game)) = (role_of(word), self.game) else { return };
        if let Some(seat) = role.seat() {
            self.expect(seat <= game.players as i32, word.span, |span| absent(span, &format!("`{role:?}`"), game));
        } else if let Some(team) = role.team_number() {
            self.expect(self.teams.are_computed || self.teams.numbers.contains(team), word.span, |span| {
                let slip = Diagnostic::warning(span, format!("no rule forms `{role:?}`")).label("no such team");
                slip.help(format!("form it with a start rule such as `(set Team {team} {{P1 P3}})`"))
            });
        }
    }

    pub(super) fn players_in(&mut self, call: &Call, game: &Game) {
        let (ludeme, players) = (call.entry.ludeme, game.players as i32);
        let owners = players + i32::from(shares_equipment(game));
        let is_seat_or_number = |name: &str| {
            let param = ludeme.params.iter().find(|param| param.ident == name);
            param.is_some_and(|param| param.accepts.takes(&WhoOrInt::TYPE))
                && !TAKE_ANY_NUMBER.contains(&ludeme.names[0])
        };
        for &(parameter, argument) in &call.arguments {
            let most = match (ludeme.names[0], parameter) {
                ("is Mover" | "is Next" | "is Prev" | "is Active", _) => players,
                ("player", "number") => owners,
                (name, "of" | "owner") if TAKE_AN_OWNER.contains(&name) => owners,
                _ if is_seat_or_number(parameter) => owners,
                _ => continue,
            };
            self.player_number(argument, most, game);
        }
        for [side, other] in call.compared() {
            if is_call(side, &["mover", "next", "prev"]) {
                self.player_number(other, players, game);
            } else if is_call(side, &["who"]) {
                self.player_number(other, owners, game);
            }
        }
        match (ludeme.names[0], &call.arguments[..]) {
            ("result", [(_, who), (_, fate)]) => self.result(call, who, fate),
            ("set Team", [(_, team), ..]) if let Some(team_number) = number(team) => {
                self.expect((1..=players).contains(&team_number), team.span, |span| {
                    Diagnostic::warning(span, format!("the teams of this game are numbered from 1 to {players}"))
                });
            }
            ("addScore", [("players", players), ("points", points), ..]) => {
                let (players, points) = (players.items().len(), points.items().len());
                if players != points {
                    self.warn(|| {
                        let message =
                            format!("the players and their points do not pair up: {players} against {points}");
                        Diagnostic::warning(call.node.span, message).note("those that have no partner are ignored")
                    });
                }
            }
            _ => {}
        }
    }

    /// Checks a number that is written out, or each in an array.
    fn player_number(&mut self, node: &Node, most: i32, game: &Game) {
        for (node, player) in numbers(node) {
            self.expect((OFF..=most).contains(&player), node.span, |span| {
                absent(span, &format!("player {player}"), game)
            });
        }
    }

    fn result(&mut self, call: &Call, who: &Node, fate: &Node) {
        let (Some(role), Some(fate)) = (role_of(who), fate.symbol()) else { return };
        let (message, help) = match (role, fate) {
            (_, "Loss" | "Draw") if role.is_team() => (
                format!("a team can only win, so a `{fate}` for `{role:?}` is ignored"),
                "give the other team a `Win`, or end the game with `(result All Draw)`",
            ),
            (Role::Neutral | Role::NonMover | Role::Enemy | Role::Friend | Role::Ally, _) => (
                format!("`{role:?}` is not one player, so this result is ignored"),
                "name a player, or write `(forEach Player if:… (result Player …))`",
            ),
            (Role::TeamMover, _) => {
                return self.expect(self.teams.are_computed || !self.teams.numbers.is_empty(), who.span, |span| {
                    Diagnostic::warning(span, "no rule forms a team, so this result is ignored").help("write `Mover`")
                });
            }
            _ => return,
        };
        self.warn(|| Diagnostic::warning(call.node.span, message).label("this has no effect").help(help));
    }
}

/// Whether anything belongs to `Shared`, whose number follows the players'.
fn shares_equipment(game: &Game) -> bool {
    let equipment = &game.equipment;
    let mut owners =
        equipment.components.iter().map(|piece| piece.owner).chain(equipment.containers.iter().map(|hand| hand.owner));
    owners.any(|owner| usize::from(owner) > game.players)
}
