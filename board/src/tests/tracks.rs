use super::*;
use crate::track::END;

#[test]
fn a_description_follows_directions_from_site_to_site() {
    let board = board(Ok(squares(3, 4)));
    assert_eq!(track_sites(&board, Cell, "20,2,W,N1,E,End"), Ok(vec![20, 2, 1, 0, 4, 5, 6, 7, END]));
}

#[test]
fn a_faulty_step_is_named() {
    let board = board(Ok(squares(3, 4)));
    let fault = |description| track_sites(&board, Cell, description).unwrap_err().to_string();
    assert_eq!(fault("0,NNE"), "the track step \"NNE\" is not a direction on this board");
    assert_eq!(fault("20,N"), "the track step \"N\" does not follow a site of the board");
    assert_eq!(fault("0,E99999999999"), "the track step \"E99999999999\" has a malformed number");
}

#[test]
fn surakarta_has_two_circuits_each_way() {
    let board = board(Graph::rectangle(6, 6, None, Vertex));
    let tracks = surakarta_tracks(&board, None, 1).unwrap();
    let names: Vec<_> = tracks.iter().map(|track| track.name.as_str()).collect();
    assert_eq!(names, ["Track1F", "Track1B", "Track2F", "Track2B"]);
    assert_eq!(tracks[0].sites[..9], [6, 7, 8, 9, 10, 11, 11, 4, 10]);
    assert!(surakarta_tracks(&board, Some(9), 1).is_err());
}
