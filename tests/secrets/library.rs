//! The same properties in every game of Ludii's library that hides anything, or begins with draws that no die shows.

use ludii_rs::{History, Loader, Selection, Source};

use crate::counterfactuals::Search;
use crate::inference::fit;
use crate::random_game;

#[test]
#[ignore = "needs LUDII_LIBRARY to name Ludii's folder of games"]
fn in_every_library_game() {
    let (loader, mut checked, mut counterfactuals) = (Loader::new(), 0, 0);
    for path in Source::files_under(std::env::var("LUDII_LIBRARY").unwrap(), "lud").unwrap() {
        let Ok(game) = loader.load(&Source::read(&path).unwrap(), &Selection::default()) else { continue };
        if !game.hides_information() && random_game(&game, 1, 2).iter().all(History::is_known) {
            continue;
        }
        for history in random_game(&game, 1, 140).iter().step_by(35) {
            let [seen, _] = fit(&game, history, game.mover(history.state()).unwrap_or(1), 2);
            assert_eq!(seen, 1.0, "a sample looks wrong: {}, move {}", game.name(), history.moves());
        }
        counterfactuals +=
            Search { game: &game, agents: &["alphabeta:depth=1,samples=2"], moves: 40, tries: 8 }.run(0..2);
        checked += 1;
    }
    assert!(checked >= 30 && counterfactuals >= 100, "{checked} games, {counterfactuals} counterfactuals");
}
