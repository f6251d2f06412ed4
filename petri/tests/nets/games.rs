//! Nets as games: turns, endings, sprites and skins.

use ludii_agents::{Contestant, Match, Random, Rules, Runner};
use ludii_petri::{Ending, MAX_FIRINGS, Moves, Net, State};

use crate::support::{after, assert_contains, cpn, explore, measure, net, start};

const NET: &str = include_str!("../../../games/space.cpn");
const SKIN: &str = include_str!("../../../games/space.properties");

fn space() -> Net {
    Net::load("space", NET, Some(SKIN)).unwrap()
}

fn labels(net: &Net, state: &State) -> Vec<String> {
    let mut moves = Moves::default();
    net.legal_moves(state, &mut moves).unwrap();
    net.move_labels(state, &moves)
}

/// The state after one ship alone has flown along some paths.
fn flown(net: &Net, ship: usize, paths: &str) -> State {
    after(net, &Vec::from_iter(paths.split(' ').map(|path| format!("'{path} 1 {{s={ship}}}"))))
}

#[test]
fn the_space_game_is_sound() {
    let (net, report) = (space(), explore(&space()));
    // Each ship is on one of 12 places, and the crystal on the altar or in a hold.
    assert_eq!(measure(&net)[0], 12 * 12 * 3);
    assert_eq!((report.reversible, report.counterexamples.len(), net.warnings()), (Some(true), 0, &[][..]));
    assert_eq!((report.live_transitions.unwrap().len(), report.winning_markings.unwrap().count), (18, 24));
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../games");
    assert_eq!(net.skin().missing(|file| folder.join(file).is_file()), []);
}

#[test]
fn a_ship_passes_both_portals_and_wins() {
    let net = space();
    let level =
        |paths| net.sprites(&flown(&net, 2, paths)).iter().find(|sprite| sprite.owner == Some(2)).unwrap().level;
    assert_eq!(["Launch Cruise", "Launch Cruise Enter", "Launch Cruise Enter Shortcut Fall"].map(level), [0, 1, 2]);
    let home = flown(&net, 2, "Launch Cruise Enter Shortcut Fall Grab Escape Leave Coast Land");
    assert_eq!((net.ending(&home), net.outcome(&home).unwrap().ranks()), (Some(Ending::Won), &[2.0, 1.0][..]));
    assert!(labels(&net, &home).is_empty());
}

#[test]
fn players_take_turns_with_their_own_sprites() {
    let net = space();
    assert_eq!(labels(&net, &start(&net)), ["Launch (s=1): Earth → Mars"]);
    assert_eq!(labels(&net, &flown(&net, 1, "Launch")), ["Launch (s=2): Earth → Mars"]);
    let with_crystal =
        "Launch Cruise Enter Shortcut Fall Grab Escape Leave Coast".split(' ').map(|path| format!("{path} 1 {{s=2}}"));
    let met =
        after(&net, &Vec::from_iter(with_crystal.chain(["Launch", "Cruise", "Swing", "Coast"].map(String::from))));
    assert_eq!(labels(&net, &met), ["Land (s=2): Venus → Earth"]);
    assert_eq!(labels(&net, &met.with_mover(1)), ["Land (s=1): Venus → Earth", "Raid (r=2, s=1): Venus → Mars"]);
}

#[test]
fn a_player_who_cannot_move_is_passed_over() {
    let text = cpn("colset S = <product><id>INT</id><id>INT</id></product> \n var id fuel : INT
        place A : S = [(1, 1), (2, 3)] \n trans Fly [fuel > 0] \n A > Fly : (id, fuel) \n Fly > A : (id, fuel - 1)");
    let net = Net::load("net", &text, Some("owner.1 = 1 \n owner.S.2 = 2")).unwrap();
    let movers = (0..=4).map(|firings| net.mover(&after(&net, &vec!["Fly"; firings])));
    assert_eq!(Vec::from_iter(movers), [Some(1), Some(2), Some(2), Some(2), None]);
    assert_eq!(net.outcome(&after(&net, &["Fly"; 4])).unwrap().ranks(), [1.5, 1.5]);
}

#[test]
fn an_endless_game_is_cut_off() {
    let net = net("place A = 1 \n trans T \n A <> T");
    let mut state = start(&net);
    net.playout(&mut state, &mut Random::new(1)).unwrap();
    assert_eq!((state.firings(), net.outcome(&state).unwrap().was_cut_off()), (MAX_FIRINGS, true));
}

#[test]
fn a_search_beats_random_play() {
    let net = space();
    let contestants =
        ["uct:iterations=40", "random"].map(|spec| Contestant::new(&net, &spec.parse().unwrap()).unwrap());
    let standings = Match::new(&net, contestants.into(), 1).unwrap().play(10, &Runner::default(), |_| {}).unwrap();
    assert!(standings.wins(0).hits >= 8, "{standings:?}");
}

#[test]
fn the_narrowest_key_of_a_skin_applies() {
    let skin = "\u{feff}place.Core.Hold = c.png\r\nplace.Hold : .\\art\\b.png\n! note\nplace = a.png\nsprite.1 = one.png\nsprite = any.png
        title = Caf\\u00e9 \\\n  Noir\nplace.Pluto = p.png\nsprit = x.png";
    let net = Net::load("space", NET, Some(skin)).unwrap();
    let picture = |level: usize, name| {
        net.levels()[level].locations.iter().find(|at| at.name == name).unwrap().picture.clone().unwrap()
    };
    assert_eq!([picture(0, "Mars"), picture(0, "Hold"), picture(2, "Hold")], ["a.png", "art/b.png", "c.png"]);
    let sprites = net.sprites(&start(&net));
    assert_eq!(Vec::from_iter(sprites.iter().flat_map(|sprite| &sprite.picture)), ["one.png", "any.png", "any.png"]);
    assert_eq!((net.name(), net.players(), net.warnings().len()), ("Café Noir", 1, 2));
    assert_contains(net.warnings()[0].message(), "did you mean `sprite`?");
    assert_eq!(&skin[net.warnings()[1].range()], "place.Pluto = p.png");
}

#[test]
fn goals_combine() {
    let net =
        Net::load("space", NET, Some("player.2 = B \n win = Earth: empty and System.Mars: 2 or Beacon: 1`1")).unwrap();
    let has_won = |state: State| net.outcome(&state).is_some_and(|outcome| outcome.ranks() == [1.0, 1.0]);
    let states = [flown(&net, 2, "Launch"), after(&net, &["Launch", "Launch"]), flown(&net, 1, "Launch Cruise Enter")];
    assert_eq!(states.map(has_won), [false, true, true]);
}

#[test]
fn mistakes_in_a_skin_are_errors_at_their_line() {
    for (skin, expected) in [
        ("place = ../a.png", "must lie in the net's folder"),
        ("place = /a.png", "must lie in the net's folder"),
        ("place = C:\\a.png", "must lie in the net's folder"),
        ("sound = a.png", "must end in one of .wav"),
        ("owner.1 = Red", "a player is a number from 1 to 16"),
        ("win = Eart: 1", "there is no place `Eart`; did you mean `Earth`?"),
        ("win.1 = Earth: gem", "expected tokens of the colour set `SHIP`"),
        ("win = Earth", "a goal is written `PLACE: TOKENS`"),
        ("title = C:\\users", "`\\u` needs four hexadecimal digits"),
    ] {
        let error = Net::load("space", NET, Some(&format!("#\n{skin}\n"))).unwrap_err();
        assert_contains(error.message(), expected);
        assert_eq!((error.is_in_skin(), error.range()), (true, 2..2 + skin.len()));
    }
}
