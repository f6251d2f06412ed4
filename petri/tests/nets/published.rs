//! Other people's nets, against the figures that were published for them.
//!
//! They may not be redistributed, so these tests run only on request:
//! `PETRI_NETS=../shared/petri cargo test -p ludii-petri -- --ignored`, with a path from the workspace's root.

use std::ops::ControlFlow;
use std::path::Path;
use std::{env, fs};

use ludii_petri::space::{Defect, Fairness, Limits, Report};
use ludii_petri::{Net, decode};

use crate::support::{explore, explore_by_playing, sizes};

/// The table has these two from cpncheck 0.2.1 alone, whose `ms_to_list` makes one token of a whole list, so that the
/// coordinator can never receive its acknowledgements. These are its figures with `list_to_ms`, which means the same.
const CORRECTED: [(&str, [usize; 3]); 2] =
    [("nets/lecture1-introduction_r2.cpn", [43, 64, 0]), ("nets/twophasecommit.cpn", [45, 64, 2])];

fn read(file: &str) -> String {
    let folder = env::var_os("PETRI_NETS").unwrap_or("../shared/petri".into());
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(folder).join(file);
    decode(&fs::read(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))).unwrap()
}

fn load(file: &str) -> Net {
    Net::load(file, &read(file), None).unwrap_or_else(|error| panic!("{file}: {error}"))
}

fn report(name: &str) -> Report {
    explore(&load(&format!("nets/{name}.cpn")))
}

#[test]
#[ignore = "needs the published nets"]
fn every_net_has_the_expected_size() {
    let table = read("expected.tsv");
    let rows = Vec::from_iter(table.lines().skip(1).map(|row| Vec::from_iter(row.split('\t'))));
    assert!(!rows.is_empty());
    for row in rows {
        let (net, expected) = (load(row[0]), [1, 2, 3].map(|column| row[column].parse::<usize>().unwrap()));
        let corrected = CORRECTED.iter().find(|(file, _)| *file == row[0]).map(|(_, sizes)| *sizes);
        if corrected.is_some_and(|corrected| corrected != expected) {
            let blocked = Net::load("", &read(row[0]).replace("ms_to_list workers", "99`wrk(1)"), None).unwrap();
            assert_eq!(sizes(&explore(&blocked)), expected, "{} without acknowledgements", row[0]);
        }
        let expected = corrected.unwrap_or(expected);
        assert_eq!(sizes(&explore(&net)), expected, "{}", row[0]);
        if expected[1] < 20_000 {
            assert_eq!(explore_by_playing(&net), expected, "{} in play", row[0]);
        }
    }
}

#[test]
#[ignore = "needs the published nets"]
fn edited_nets_have_the_expected_sizes() {
    for (name, old, new, expected) in [
        ("Telephones", "<ml>10</ml>", "<ml>2</ml>", [41, 130, 0]),
        ("Telephones", "<ml>10</ml>", "<ml>3</ml>", [468, 2394, 0]),
        ("Telephones", "<ml>10</ml>", "<ml>4</ml>", [6507, 47020, 0]),
        ("DistributedDataBase_OG", "val n=3", "val n=2", [7, 8, 0]),
        ("DistributedDataBase_OG", "val n=3", "val n=5", [406, 1090, 0]),
        ("DistributedDataBase_OG", "val n=3", "val n=6", [1459, 4872, 0]),
        ("SimpleProtocol_OG", "2`e", "1`e", [33, 44, 1]),
        ("SimpleProtocol_OG", "2`e", "3`e", [3329, 12825, 1]),
    ] {
        let net = Net::load(name, &read(&format!("nets/{name}.cpn")).replace(old, new), None).unwrap();
        assert_eq!(sizes(&explore(&net)), expected, "{name} with {new}");
    }
}

#[test]
#[ignore = "needs the published nets"]
fn reports_have_the_published_values() {
    let fairness = |report: &Report| {
        Vec::from_iter(report.fairness.iter().flatten().map(|one| (one.transition.clone(), one.fairness)))
    };
    let dining = report("DiningPhilosophers");
    assert_eq!((dining.scc.nodes, dining.scc.arcs), (1, 0));
    let bounds = Vec::from_iter(dining.bounds.iter().map(|bounds| (&*bounds.place, bounds.upper, bounds.lower)));
    assert_eq!(bounds, [("Page'Eat 1", 2, 0), ("Page'Think 1", 5, 3), ("Page'Unused_Chopsticks 1", 5, 1)]);
    assert_eq!(dining.home_markings.as_ref().unwrap().count, 11);
    assert_eq!(dining.live_transitions.as_ref().unwrap().len(), 2);
    assert_eq!(Vec::from_iter(fairness(&dining).into_iter().map(|one| one.1)), [Fairness::Impartial; 2]);

    let protocol = report("SimpleProtocol_OG");
    assert_eq!((protocol.scc.nodes, protocol.scc.arcs), (182, 673));
    assert_eq!(protocol.home_markings.as_ref(), Some(&protocol.dead_markings));
    assert_eq!((protocol.dead_transitions.len(), protocol.live_transitions.as_ref().unwrap().len()), (0, 0));
    assert_eq!(fairness(&protocol).len(), 5);
    for (name, found) in fairness(&protocol) {
        let is_impartial = name.ends_with("'Send_Packet 1") || name.ends_with("'Transmit_Packet 1");
        assert_eq!(found, if is_impartial { Fairness::Impartial } else { Fairness::None }, "{name}");
    }

    let limited = report("7-2LimitProtocol");
    assert_eq!((limited.scc.nodes, limited.scc.arcs), (5013, 37312));
    let lecture = report("lecture6-statespaces");
    assert_eq!((lecture.scc.nodes, lecture.scc.arcs), (23497, 52192));
    assert_eq!((lecture.dead_transitions.len(), lecture.live_transitions.unwrap().len()), (0, 0));
}

#[test]
#[ignore = "needs the published nets"]
fn huge_nets_stop_at_the_limit() {
    for (name, is_infinite) in [("5-8Instances", true), ("Telephones", false)] {
        let (net, mut limits) = (load(&format!("nets/{name}.cpn")), Limits::default());
        limits.states = 60_000;
        let report = net.explore(limits, |_| ControlFlow::Continue(())).unwrap().report();
        assert_eq!((report.states, report.complete), (60_000, false));
        assert_eq!(report.counterexamples.iter().any(|found| found.kind == Defect::Unbounded), is_infinite);
    }
}
