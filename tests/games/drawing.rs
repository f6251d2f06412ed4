//! The pictures of the shipped games.

use std::collections::BTreeSet;

use ludii_draw::Scene;
use ludii_rs::view::Viewer;
use ludii_rs::{Chance, LoadedGame, Loader, MoveList, Random, Selection, Source, State};
use roxmltree::Document;

fn load(source: &Source) -> (LoadedGame, Scene) {
    let game = Loader::new().load(source, &Selection::default()).unwrap();
    let scene = Scene::new(&game, game.layout().unwrap(), game.metadata());
    (game, scene)
}

fn shipped(name: &str) -> (LoadedGame, Scene) {
    load(&Source::embedded(name).unwrap())
}

fn picture(game: &LoadedGame, scene: &Scene, state: &State, viewer: Viewer) -> String {
    scene.render(&game.observe(state, viewer).unwrap(), viewer)
}

#[test]
fn every_picture_is_well_formed_and_has_the_sites_of_the_legal_moves() {
    for name in Source::embedded_names() {
        let ((game, scene), mut random, mut moves) = (shipped(name), Random::new(1), MoveList::new());
        let mut state = game.start(&mut random).unwrap();
        Document::parse(&scene.thumbnail(&game.observe(&state, Viewer::Spectator).unwrap())).unwrap();
        for ply in 0..12 {
            let Some(viewer) = game.mover(&state).map(Viewer::Player) else { break };
            let svg = picture(&game, &scene, &state, viewer);
            assert!(!svg.contains("NaN") && !svg.contains("inf)"), "{name}, move {ply}");
            let document = Document::parse(&svg).unwrap();
            let areas = document.descendants().filter(|node| node.attribute("class") == Some("site"));
            let keys: BTreeSet<_> = areas.filter_map(|node| node.attribute("data-site")).collect();
            game.legal_moves(&state, &mut moves).unwrap();
            for site in
                game.choices(&state, &moves, viewer).iter().flat_map(|choice| [choice.from, choice.to]).flatten()
            {
                assert!(keys.contains(game.site_key(site).as_str()), "{name}, move {ply}: {}", game.site_label(site));
            }
            let chosen = moves.get(random.below(moves.len() as u32) as usize).unwrap();
            game.apply(&mut state, chosen, &mut random).unwrap();
        }
    }
}

#[test]
fn a_picture_shows_the_viewers_cards_and_nothing_of_hidden_ones() {
    let (game, scene) = shipped("hearts");
    let deals = [1, 2].map(|seed| game.start(&mut Random::new(seed)).unwrap());
    let pictures = |viewer| deals.each_ref().map(|state| picture(&game, &scene, state, viewer));
    let ([first, second], [own, other]) = (pictures(Viewer::Spectator), pictures(Viewer::Player(2)));
    assert_eq!(first, second);
    assert_ne!(own, other);
    let (all, seen) = (game.layout().unwrap().pieces, game.observe(&deals[0], Viewer::Player(2)).unwrap());
    let held: BTreeSet<_> =
        seen.sites.values().flatten().filter_map(|card| Some(card.face.as_ref()?.title())).collect();
    let named: BTreeSet<_> = all.iter().map(|card| card.title()).filter(|title| own.contains(title)).collect();
    assert_eq!((named.len(), &named), (13, &held));
}

#[test]
fn names_stay_text() {
    let text = r#"(game "<script>&" (players 2)
        (equipment {(cardType "<i>'&" copies:2 text:"</text><b>") (hand Each) (hand Shared) (zone "<u>")})
        (rules (start (deal 1)) (play (move Play "Hand" "<u>")) (end (if (no Cards "Hand") (result Mover Win)))))"#;
    let ((game, scene), viewer) = (load(&Source::new("odd.lud", text)), Viewer::Player(1));
    let seen = game.observe(&game.start(&mut Random::new(1)).unwrap(), viewer).unwrap();
    let svg = scene.render_named(&seen, viewer, &["\"><a>\u{1}".into()]);
    let document = Document::parse(&svg).unwrap();
    let texts: Vec<_> =
        document.descendants().filter(|node| node.has_tag_name("text")).filter_map(|node| node.text()).collect();
    for written in ["<i>'&", "</text><b>", "<u>", "\"><a> "] {
        assert!(texts.contains(&written), "{written} is not among {texts:?}");
    }
    assert_eq!(document.root_element().attribute("aria-label"), Some("<script>&"));
}

#[test]
fn a_pawn_walks_field_by_field() {
    let (game, scene) = shipped("ludo");
    let route = &game.layout().unwrap().tracks[0].sites;
    let centres: Vec<_> = route[2..=7].iter().map(|&site| scene.centre(site, Viewer::Spectator).unwrap()).collect();
    assert_eq!(scene.path(1, route[2], route[7], Viewer::Spectator), centres);
}
