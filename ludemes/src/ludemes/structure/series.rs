//! Matches: several games in a row, with a score across them.

use super::game::Seated;
use crate::builder::compile::Described;
use crate::eval::fuel::FULL_TANK;
use crate::game::{Ending, Game, Phase};
use crate::limits::MAX_MATCH_GAMES;
use crate::play::series::{Round, Series, Tally};
use crate::prelude::*;

class!(Round = "subgame");

pub(crate) struct Rounds(Vec<Round>);

class!(Rounds = "games");

ludemes!(
    /// A match of other games, by default between two players. Its end rules are tested after each game.
    ///
    /// The games must be for the match's players and on boards of one size. One follows another without a move between.
    ///
    /// A win ends the match. Those who win at once share the first rank, and the others another.
    #[ludeme(
        "match",
        example = r#"(match "Best of Three" (games (subgame "Test")) (end (if (= 3 (count Trials)) (byScore))))"#
    )]
    fn r#match(
        b: &mut Builder,
        name: Text,
        players: Option<Seated>,
        games: Later<Rounds>,
        end: Later<Ending>,
    ) -> Built<Described> {
        if players.is_none() {
            super::game::players(b, Either::First(2))?;
        }
        let tally = Tally { scores: b.scores(), games: b.variable("games played", 0) };
        b.game.stores.tally = Some(tally);
        let Rounds(rounds) = games.compile(b)?;
        let size = |round: &Round| round.game.equipment.first_hand_site();
        if rounds.is_empty()
            || rounds.iter().any(|round| round.game.players != b.players() || size(round) != size(&rounds[0]))
        {
            return b.fail(format!("a match needs games for {} players on boards of one size", b.players()));
        }
        let play = b.generator(None, |_| ());
        b.game.phases = vec![Phase::new(play)];
        (b.game.name, b.game.end, b.game.series) = (name.text, Some(end.compile(b)?), Some(Series(rounds)));
        Ok(Described)
    }

    /// The games of a match. It begins with the first.
    #[ludeme("games", example = r#"(games {(subgame "Test") (subgame "Test")})"#)]
    fn games(_: &mut Builder, games: OneOrMany<Round>) -> Built<Rounds> {
        Ok(Rounds(games.0))
    }

    /// A game of a match, by the name of its file, with an option such as `"Board Size/5x5"`.
    ///
    /// `next:` is the index of the game that follows, by default the next in the list. A winner adds `result:`, which is
    /// read in the finished game, to their match score. By default a win is worth 1.
    #[ludeme("subgame", example = r#"(subgame "Test" next:0 result:(score Mover))"#)]
    fn subgame(
        b: &mut Builder,
        name: Text,
        option: Option<Text>,
        #[named] next: Option<Int>,
        #[named] result: Option<Later<Int>>,
    ) -> Built<Round> {
        let Some(find) = &mut b.subgames else {
            return b.fail(format!("there is nowhere to look for the game \"{}\"", name.text));
        };
        let description = find(&name, option.as_deref()).map_err(|error| {
            if error.span == Span::default() { Diagnostic::error(name.span, error.message) } else { error }
        })?;
        if description.head() == Some("match") {
            return b.fail("a match cannot be a game of another match");
        }
        let mut points = None;
        let settings = b.settings_of_a_subgame();
        let game = Game::build(&description, settings, |inner| {
            points = result.map(|result| result.compile(inner)).transpose()?;
            Ok(())
        })?;
        // Finding and expanding a description is not metered, so each game is charged a fixed share besides.
        b.afford(FULL_TANK as usize / MAX_MATCH_GAMES as usize + bytes(&description))?;
        if game.conceals() {
            return b.fail("a game of a match cannot hide information; deal again within one game instead");
        }
        Ok(Round { game, description, next, points })
    }

    /// A player's score in the match, from the games that are over.
    #[ludeme("matchScore", example = "(matchScore P1)")]
    fn match_score(b: &mut Builder, player: Role) -> Built<Int> {
        let (scores, player) = (tally(b).scores, b.player(player));
        Ok(b.reading(move |c| c.variable_at(scores, c.game.players + 2, player.lower(c), OFF)))
    }

    /// The number of games of the match that are over. A game that is played on its own has none.
    #[ludeme("count Trials", example = "(count Trials)")]
    fn count_trials(b: &mut Builder, _site_type: Option<SiteType>) -> Built<Int> {
        let games = tally(b).games;
        Ok(b.stored(games))
    }
);

/// Where the game being compiled keeps the standing of its match.
fn tally(b: &mut Builder) -> Tally {
    let known = b.game.stores.tally;
    let tally = known
        .unwrap_or_else(|| Tally { scores: b.per_player("match scores", 0), games: b.variable("games played", 0) });
    *b.game.stores.tally.insert(tally)
}

/// The memory that a tree takes.
fn bytes(node: &ludii_lang::Node) -> usize {
    size_of_val(node) + node.items().iter().map(bytes).sum::<usize>()
}

#[cfg(test)]
mod tests {
    use crate::testing::{compile_match, parse};
    use crate::{Game, MoveList, Random};

    /// The games of `compile_match` are won by whoever moves first, with a score of 2.
    #[test]
    fn a_match_adds_up_its_games_until_an_end_rule_holds() {
        let game = compile_match(
            r#"(match "Race" (games (subgame "Test" result:(score Mover))) (end (if (>= (matchScore P1) 5) (result P1 Win))))"#,
        );
        let (mut random, mut moves) = (Random::new(0), MoveList::new());
        let mut state = game.start(&mut random).unwrap();
        for _ in 0..3 {
            assert_eq!(game.outcome(&state), None);
            game.legal_moves(&state, &mut moves).unwrap();
            game.apply(&mut state, moves.get(0).unwrap(), &mut random).unwrap();
        }
        assert_eq!(game.outcome(&state).unwrap().ranks(), [1.0, 2.0]);
        assert_eq!((game.score(&state, 1), game.score(&state, 2), game.moves_made(&state)), (6, 0, 3));
    }

    #[test]
    fn a_win_ends_a_match_for_all() {
        let rules = "(rules (play (move Pass)) (end (if True (result All Draw))))";
        let game = format!("(game \"Test\" (players 5) (equipment {{(board (square 1))}}) {rules})");
        let end = "(end {(if True (result P2 Win)) (if True (result P4 Win))})";
        let (description, _) = parse(&format!("(match \"Pairs\" (players 5) (games (subgame \"Test\")) {end})"));
        let settings = crate::Settings::default().finding_subgames(move |_, _| Ok(parse(&game).0));
        let (game, mut random) = (Game::compile_with(&description, settings).unwrap(), Random::new(0));
        let mut state = game.start(&mut random).unwrap();
        game.playout(&mut state, &mut random).unwrap();
        assert_eq!(game.outcome(&state).unwrap().ranks(), [4.0, 1.0, 4.0, 1.0, 4.0]);
    }

    #[test]
    fn a_match_that_never_ends_is_cut_off() {
        let game = compile_match(r#"(match "Endless" (games (subgame "Test")) (end (if False (result P1 Win))))"#);
        let mut random = Random::new(0);
        let mut state = game.start(&mut random).unwrap();
        game.playout(&mut state, &mut random).unwrap();
        assert!(game.outcome(&state).unwrap().was_cut_off());
    }

    #[test]
    fn a_match_needs_a_way_to_find_its_games() {
        let (description, _) = parse(r#"(match "Lost" (games (subgame "Test")) (end (if False (result P1 Win))))"#);
        assert!(Game::compile(&description).unwrap_err()[0].message.contains("\"Test\""));
    }
}
