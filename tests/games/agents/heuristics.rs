//! Ludii's heuristic terms, each against a value that was worked out from the position.

use ludii_rs::{LoadedGame, Random};

use super::{compile, share};

/// A board of 5 by 5. The first player has pawns on 0 and 12, a rook of value 7 on 1 and a pawn in hand, and is to
/// move. The second has a pawn on 13. Every piece steps straight, and may capture.
fn with_metadata(ai: &str) -> LoadedGame {
    compile(&format!(
        r#"(game "Terms" (players 2)
            (equipment {{
                (board (square 5)) (hand Each) (piece "Pawn" Each) (piece "Rook" Each)
                (regions "Home" P1 {{0 1 2}}) (regions "Home" P2 {{24}}) (map {{(pair P1 13) (pair P2 14)}})}})
            (rules
                (start {{
                    (place "Pawn1" {{0 12}}) (place "Rook1" 1 value:7) (place "Pawn1" (handSite P1))
                    (place "Pawn2" 13) (set Score P2 3)}})
                (play (forEach Piece (move Step Orthogonal (to if:(not (is Friend (who at:(to))))))))
                (end (if (is Line 5) (result Mover Win)))))
           (metadata (ai {ai}))"#
    ))
}

fn standings(game: &LoadedGame) -> [f64; 2] {
    let mut standings = [0.0; 2];
    game.evaluate(&game.start(&mut Random::new(0)).unwrap(), &mut standings).unwrap();
    standings
}

#[test]
fn each_term_measures_what_it_says() {
    for (terms, expected) in [
        ("(score weight:.5)", [0.0, 1.5]),
        ("(material)", [4.0, 1.0]),
        ("(material boardOnly:True)", [3.0, 1.0]),
        (r#"(material pieceWeights:{(pair "Rook" 5) (pair "Pawn2" 0.5) (pair "Absent" 9)})"#, [5.0, 0.5]),
        (r#"(componentValues pieceWeights:{(pair "Rook" 2)})"#, [14.0, 0.0]),
        ("(unthreatenedMaterial)", [3.0, 0.0]),
        ("(centreProximity)", [1.0, 0.5]),
        ("(cornerProximity)", [1.5, 0.0]),
        ("(sidesProximity)", [2.0, 0.5]),
        ("(regionProximity region:1)", [0.5, 0.5]),
        ("(playerRegionsProximity player:1)", [2.5, 0.5]),
        ("(mobilitySimple)", [7.0, 0.0]),
        ("(mobilityAdvanced)", [7.0, 4.0]),
        ("(influence)", [7.0 / 27.0, 0.0]),
        ("(influenceAdvanced)", [7.0 / 27.0, 4.0 / 27.0]),
        ("(ownRegionsCount)", [2.0, 0.0]),
        ("(playerSiteMapCount)", [1.0, 0.0]),
        ("(currentMoverHeuristic)", [1.0, 0.0]),
        (r#"(intercept playerWeights:{(pair "P2" -2)})"#, [0.0, -2.0]),
        ("(nullHeuristic)", [0.0, 0.0]),
        // A row and a diagonal hold two of the first player's pieces, and three columns and a diagonal hold one.
        ("(lineCompletionHeuristic)", [12.0 / 25.0, 1.0 / 25.0]),
        ("(material transformation:(divNumBoardSites) weight:5)", [0.8, 0.2]),
        ("(material transformation:(divNumInitPlacement))", [0.8, 0.2]),
        ("(score transformation:(tanh))", [0.0, 3.0_f64.tanh()]),
        ("(playerSiteMapCount transformation:(logisticFunction))", [0.731_058_578_6, 0.5]),
        ("{(score) (material weight:2)}", [8.0, 5.0]),
    ] {
        let game = with_metadata(&format!("(heuristics {terms})"));
        assert_eq!(game.warnings().render(false), "", "{terms}");
        let found = standings(&game);
        assert!(
            found.iter().zip(expected).all(|(found, expected)| (found - expected).abs() < 1e-6),
            "{terms}: {found:?}"
        );
    }
}

#[test]
fn heuristics_are_found_wherever_ludii_keeps_them() {
    for ai in ["trainedHeuristics:(heuristics (score))", "(alphaBeta (heuristics {(score)}))"] {
        assert_eq!(standings(&with_metadata(ai)), [0.0, 3.0], "{ai}");
    }
    assert_eq!(standings(&with_metadata("(heuristics (score)) (evaluation 2)")), [2.0, 2.0]);
}

#[test]
fn faulty_heuristics_are_a_warning_and_leave_the_default() {
    for (terms, complaint) in [("{(score) (materiel)}", "materiel"), ("(regionProximity region:9)", "region number 9")]
    {
        let game = with_metadata(&format!("(heuristics {terms})"));
        let warnings = game.warnings().render(false);
        assert!(warnings.contains(complaint), "{warnings}");
        assert_eq!(standings(&game), [4.0, 4.0]);
    }
}

#[test]
fn open_lines_guide_a_search_of_one_move() {
    let game = compile(
        r#"(game "Five" (players 2) (equipment {(board (square 9)) (piece "Disc" Each)})
            (rules (play (move Add (to (sites Empty)))) (end (if (is Line 5) (result Mover Win)))))
           (metadata (ai (heuristics (lineCompletionHeuristic))))"#,
    );
    assert!(share(&game, &["alphabeta:depth=1", "random"], 20) > 0.9);
}
