//! Games made of ludemes, as [`Rules`].
//!
//! The engine numbers sides, which change hands under the swap rule. Here the players are the seats.

use std::sync::Arc;

use ludii_ludemes::view::{Face, PieceView, Viewer};
use ludii_ludemes::{Game, History, Move, MoveList, Sampler, State};
use serde_json::{Value, json};

use crate::outcome::PerPlayer;
use crate::{Advice, Chance, Effort, Feature, Measurer, Outcome, Random, Result, Rules, Term};

impl Rules for Game {
    type State = State;
    type Moves = MoveList;
    type History = History;

    fn name(&self) -> &str {
        self.name()
    }

    fn players(&self) -> usize {
        self.players()
    }

    fn start(&self, chance: &mut impl Chance) -> Result<State> {
        Ok(self.start(chance)?)
    }

    fn mover(&self, state: &State) -> Option<usize> {
        self.mover(state).map(|side| self.seat_of(state, side))
    }

    fn legal_moves(&self, state: &State, moves: &mut MoveList) -> Result<usize> {
        self.legal_moves(state, moves)?;
        Ok(moves.len())
    }

    fn bytes(&self, state: &State) -> usize {
        state.bytes_of_copy()
    }

    fn count_moves(&self, state: &State, _: &mut MoveList) -> Result<usize> {
        Ok(self.count_moves(state)?)
    }

    fn apply(&self, state: &mut State, moves: &MoveList, index: usize, chance: &mut impl Chance) -> Result<()> {
        Ok(self.apply(state, listed(moves, index), chance)?)
    }

    #[inline]
    fn outcome(&self, state: &State) -> Option<Outcome> {
        let outcome = self.outcome(state)?;
        let ranks = (1..=self.players()).map(|player| outcome.ranks()[side_of(self, state, player) - 1]);
        Some(Outcome::new(ranks, outcome.was_cut_off()))
    }

    fn key(&self, state: &State) -> u64 {
        self.key(state)
    }

    fn observe(&self, state: &State, player: usize) -> Result<Value> {
        let side = side_of(self, state, player);
        let seen = self.observe(state, Viewer::Player(side))?;
        let sites = seen.sites.iter().map(|(&site, pieces)| {
            let pieces: Vec<Value> = pieces.iter().map(piece_as_json).collect();
            json!({"site": self.site_key(site), "label": self.site_label(site), "pieces": pieces})
        });
        let dice: Vec<_> = seen.dice.iter().map(|die| (!die.is_hidden).then_some(die.pips)).collect();
        let last_move = seen.last_move.map(|last| {
            let [from, to] = [last.from, last.to].map(|site| site.map(|site| self.site_key(site)));
            json!({"side": last.player, "from": from, "to": to})
        });
        let sites: Vec<Value> = sites.collect();
        let mut observation = json!({
            "side": side, "sites": sites, "dice": dice, "scores": seen.scores,
            "counters": pairs_as_json(&seen.counters), "last_move": last_move,
        });
        if !seen.clues.is_empty() {
            let clue = |clue: &ludii_ludemes::view::Clue| {
                let sites: Vec<_> = clue.sites.iter().map(|&site| self.site_key(site)).collect();
                let labels: Vec<_> = clue.sites.iter().map(|&site| self.site_label(site)).collect();
                json!({"sites": sites, "labels": labels, "value": clue.value})
            };
            observation["clues"] = seen.clues.iter().map(clue).collect();
        }
        seen.prompt.into_iter().for_each(|prompt| observation["prompt"] = prompt.into());
        Ok(observation)
    }

    fn move_labels(&self, state: &State, moves: &MoveList) -> Vec<String> {
        self.move_labels(state, moves, self.mover(state).map_or(Viewer::Spectator, Viewer::Player))
    }

    fn move_texts(&self, state: &State, moves: &MoveList) -> Vec<String> {
        self.move_texts(state, moves)
    }

    fn move_text(&self, state: &State, moves: &MoveList, index: usize) -> String {
        self.move_text(state, listed(moves, index))
    }

    fn move_signature(&self, _: &State, moves: &MoveList, index: usize) -> u64 {
        listed(moves, index).signature()
    }

    fn begin(&self, chance: &mut impl Chance) -> Result<History> {
        Ok(History::start(self, chance)?)
    }

    fn advance(&self, history: &mut History, moves: &MoveList, index: usize, chance: &mut impl Chance) -> Result<()> {
        Ok(history.apply(self, listed(moves, index), chance)?)
    }

    fn position<'a>(&self, history: &'a History) -> &'a State {
        history.state()
    }

    fn determinise<'a>(&'a self, history: &'a History, player: usize) -> crate::Sampler<'a, State> {
        boxed(Sampler::new(self, history, side_of(self, history.state(), player)))
    }

    fn infer<'a>(
        &'a self,
        history: &'a History,
        player: usize,
        steps: usize,
        mut model: impl FnMut(&State, &MoveList, [usize; 2], &mut Random) -> f64 + 'a,
    ) -> crate::Sampler<'a, State> {
        let mut sampler = Sampler::new(self, history, side_of(self, history.state(), player));
        Box::new(move |state, random| {
            sampler.infer(
                state,
                steps,
                |state, moves, index, random| model(state, moves, [moves.len(), index], random),
                random,
            );
            Ok(())
        })
    }

    fn determinise_round<'a>(&'a self, history: &'a History, player: usize) -> Option<crate::Sampler<'a, State>> {
        let state = history.state();
        self.seals(state).then(|| boxed(Sampler::before_sealed_moves(self, history, side_of(self, state, player))))
    }

    fn information_key(&self, history: &History, player: usize) -> Option<u64> {
        Some(history.information_key(side_of(self, history.state(), player)))
    }

    fn hides_information(&self) -> bool {
        self.hides_information()
    }

    fn is_known(&self, history: &History) -> bool {
        history.is_known()
    }

    fn has_sealed_moves(&self, state: &State) -> bool {
        self.has_sealed_moves(state)
    }

    fn team(&self, state: &State, player: usize) -> usize {
        self.team_of(state, side_of(self, state, player))
    }

    fn score(&self, state: &State, player: usize) -> f64 {
        self.score(state, side_of(self, state, player)).into()
    }

    fn score_sign(&self) -> Option<f64> {
        self.score_sign()
    }

    fn playout(&self, state: &mut State, random: &mut Random) -> Result<()> {
        Ok(self.playout(state, random)?)
    }

    fn moves_made(&self, state: &State) -> usize {
        self.moves_made(state)
    }

    fn deals(&self, state: &State) -> usize {
        self.deals(state)
    }

    fn is_same_turn(&self, before: &State, after: &State) -> bool {
        self.is_same_turn(before, after)
    }

    fn play_on(
        &self,
        state: &mut State,
        random: &mut Random,
        most: usize,
        see: &mut dyn FnMut(u64, usize),
    ) -> Result<()> {
        let seats =
            smallvec::SmallVec::<[usize; 8]>::from_iter((0..=self.players()).map(|side| self.seat_of(state, side)));
        let mut by_seat = |signature, side: usize| {
            seats.get(side).filter(|_| side > 0).into_iter().for_each(|&seat| see(signature, seat))
        };
        Ok(self.play_on(state, random, most, &mut by_seat)?)
    }
}

impl Measurer<State> for ludii_ludemes::Measurer<'_> {
    #[inline]
    fn measure(&mut self, state: &State) -> Result<&[f32]> {
        Ok(self.measure(state)?)
    }
}

impl Advice for Game {
    fn strategies(&self) -> Vec<String> {
        self.strategies().map(String::from).collect()
    }

    fn recommended_strategy(&self) -> Option<usize> {
        self.recommended_strategy()
    }

    fn preferred_moves(&self, strategy: usize, slack: f64, state: &State, moves: &MoveList) -> Result<Vec<usize>> {
        Ok(self.preferred_moves(strategy, slack, state, moves)?)
    }

    fn has_evaluation(&self) -> bool {
        self.has_evaluation()
    }

    fn evaluate(&self, state: &State, standings: &mut [f64]) -> Result<()> {
        let mut by_side = PerPlayer::from_elem(0.0, self.players());
        self.evaluate(state, &mut by_side)?;
        (1..).zip(standings).for_each(|(player, standing)| *standing = by_side[side_of(self, state, player) - 1]);
        Ok(())
    }

    fn terms(&self) -> Vec<Term> {
        self.terms().to_vec()
    }

    fn measurer(&self) -> Box<dyn Measurer<State> + '_> {
        Box::new(self.measurer())
    }

    #[inline]
    fn spoils(&self, state: &State, moves: &MoveList, index: usize) -> f32 {
        self.spoils(state, listed(moves, index))
    }

    fn likeness(&self, state: &State) -> u64 {
        self.likeness(state)
    }

    fn effort(&self, state: &State, moves: &MoveList, index: usize) -> Result<Effort> {
        Ok(self.effort(state, listed(moves, index))?)
    }

    fn fingerprint(&self) -> Option<u64> {
        Some(self.fingerprint())
    }

    fn feature_groups(&self) -> Vec<(String, usize)> {
        self.feature_groups()
    }

    fn features(&self, state: &State, features: &mut Vec<Feature>) -> Result<()> {
        self.features(state, features)?;
        features.iter_mut().for_each(|feature| feature.player = self.seat_of(state, feature.player));
        Ok(())
    }
}

fn boxed(mut sampler: Sampler<'_>) -> crate::Sampler<'_, State> {
    Box::new(move |state, random| {
        sampler.sample(state, random);
        Ok(())
    })
}

fn listed(moves: &MoveList, index: usize) -> Move<'_> {
    moves.get(index).expect("the index is that of a listed move")
}

fn side_of(game: &Game, state: &State, player: usize) -> usize {
    (1..=game.players()).find(|&side| game.seat_of(state, side) == player).unwrap_or(player)
}

fn pairs_as_json(pairs: &[(Arc<str>, Arc<str>)]) -> Value {
    pairs.iter().map(|(name, value)| (&**name, &**value)).collect()
}

fn piece_as_json(piece: &PieceView) -> Value {
    let mut json = match &piece.face {
        None => json!({"hidden": true, "count": piece.count}),
        Some(Face { name, owner, state, value, rotation, attributes, .. }) => json!({
            "name": **name, "owner": owner, "count": piece.count,
            "state": state, "value": value, "rotation": rotation, "attributes": pairs_as_json(attributes),
        }),
    };
    piece.told.iter().for_each(|told| json["told"] = (**told).into());
    json
}
