//! The same properties in every game of Ludii's library that hides anything, or draws where nobody sees.

use ludii_rs::{History, Loader, Selection, Source};

use crate::inference::fit;
use crate::random_game;
use crate::twins::Search;

#[test]
#[ignore = "needs LUDII_LIBRARY to name Ludii's folder of games"]
fn in_every_library_game() {
    let (loader, mut checked, mut twins) = (Loader::new(), 0, 0);
    let only = std::env::var("ONLY").unwrap_or_default();
    for path in Source::files_under(std::env::var("LUDII_LIBRARY").unwrap(), "lud").unwrap() {
        if !only.split(',').any(|o| path.to_string_lossy().contains(o)) {
            continue;
        }
        let source = Source::read(&path).unwrap();
        let t = source.text();
        if !["Hidden", "andom", "ice", "Simult", "omino"].iter().any(|w| t.contains(w)) {
            continue;
        }
        let Ok(game) = loader.load(&source, &Selection::default()) else { continue };
        let histories = random_game(&game, 1, 150);
        if histories.iter().all(History::is_known) {
            continue;
        }
        let t0 = std::time::Instant::now();
        let fits: Vec<[f64; 2]> = histories
            .iter()
            .step_by(13)
            .map(|history| fit(&game, history, game.mover(history.state()).unwrap_or(1), 4))
            .collect();
        let t1 = t0.elapsed();
        let mean = |nth: usize| fits.iter().map(|fit| fit[nth]).sum::<f64>() / fits.len() as f64;
        let found = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| {
            Search { game: &game, agents: &["alphabeta:depth=1,samples=2"], moves: 40, tries: 12 }.run(0..2)
        }));
        eprintln!(
            "{:28} hides {:5} from {:3} n {:3} seen {:.2} offer {:.2} {:6.0?}/decision twins {:?}",
            game.name(),
            game.hides_information(),
            histories.iter().position(|h| !h.is_known()).unwrap(),
            histories.len(),
            mean(0),
            mean(1),
            t1 / fits.len() as u32,
            found.as_ref().ok()
        );
        twins += found.unwrap_or(0);
        checked += 1;
    }
    assert!(checked >= 20 && twins >= 100, "{checked} games, {twins} twins");
}
