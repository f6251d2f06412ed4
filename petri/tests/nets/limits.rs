//! Large nets load, and those that ask for too much work or memory are stopped.

use ludii_agents::{Random, Rules};
use ludii_petri::{Moves, Net};

use crate::support::{after, assert_contains, cpn, net, start, tokens};

/// Work that grew with the square of this would keep a test from ending.
const MANY: usize = 20_000;

fn each(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(|number| line(number) + "\n").collect()
}

fn pnml(objects: &str) -> String {
    format!(r#"<pnml><net id="n"><page id="p">{objects}</page></net></pnml>"#)
}

#[test]
fn a_large_ring_loads_with_a_picture_for_each_place() {
    let ring = each(MANY, |n| {
        let arcs = format!(r#"<arc source="p{n}" target="t{n}"/><arc source="t{n}" target="p{}"/>"#, (n + 1) % MANY);
        format!(r#"<place id="p{n}"/><transition id="t{n}"/>{arcs}"#)
    });
    let net = Net::load("ring", &pnml(&ring), Some(&each(MANY, |n| format!("place.p{n} = {n}.png")))).unwrap();
    assert_eq!((net.transition_count(), net.levels()[0].locations[77].picture.as_deref()), (MANY, Some("77.png")));
}

#[test]
fn the_middle_of_a_large_star_fires() {
    let net =
        net(&format!("trans T \n {}", each(MANY, |n| format!("place A{n} = 1 \n place B{n} \n A{n} > T \n T > B{n}"))));
    let mut moves = Moves::default();
    net.enabled(&start(&net), &mut moves);
    assert_eq!((net.firing(&moves, 0).travels.len(), net.sprites(&after(&net, &["T"])).len()), (MANY, MANY));
}

#[test]
fn many_pages_load() {
    let portals = each(MANY, |n| format!("portal P{n} = S{n} B:A"));
    let net = net(&format!("place A \n {portals}{}", each(MANY, |n| format!("page S{n} \n place B"))));
    assert_eq!((net.place_count(), net.levels()[0].portals[77].level), (1, 78));
}

#[test]
fn a_long_chain_of_calls_needs_no_stack() {
    let chain = each(MANY, |n| format!("ml fun f{} x = f{n} x", n + 1));
    let net = net(&format!(
        "var n : INT \n ml fun f0 x = x + 1 \n {chain} place A : INT = 1 \n trans T \n A > T : n \n T > A : f{MANY} n"
    ));
    assert_eq!(tokens(&net, &after(&net, &["T"])), "A: 1`2");
}

#[test]
fn many_warnings_are_counted_and_name_the_first_cause() {
    let net = net(&format!("ml val n0 = TextIO.stdOut \n {}", each(MANY, |n| format!("ml val n{} = n{n}", n + 1))));
    let last = Vec::from_iter(net.warnings()[99..].iter().map(ToString::to_string));
    let cause = "declaration `val n99`: it is left out: `n98` cannot be used: `TextIO.stdOut` is not declared";
    assert_eq!(last, [cause, "there are 19901 more warnings"]);
}

#[test]
fn work_and_memory_are_bounded_across_evaluations() {
    let range = "<int><with><ml>1</ml><ml>100000</ml></with></int>";
    let doubling = each(60, |n| format!("ml datatype d{} = D{0} of d{n} * d{n}", n + 1));
    for (description, expected) in [
        (each(300, |n| format!("ml val l{n} = 100000`{n}")), "more than 100000000 steps"),
        (each(300, |n| format!("colset C{n} = {range} \n ml fun f{n} () = C{n}.size ()")), "more than 100000000 steps"),
        (
            each(501, |n| format!("colset S{n} = <subset><id>BOOL</id><by><ml>not</ml></by></subset>")),
            "500 subsets with `by` at most",
        ),
        ("ml val l = 100000`(100000`1) val same = l = l".into(), "too many steps"),
        ("colset L = <list><id>INT</id></list> \n place A : L = 100000`(100000`1) ^^ []".into(), "steps"),
        (format!("ml datatype d0 = D0 \n {doubling} ml fun f (x : d60) = x"), "the type is too large"),
    ] {
        assert_contains(Net::load("net", &cpn(&description), None).unwrap_err().message(), expected);
    }
}

#[test]
fn a_marking_cannot_grow_without_bound() {
    let net = net("colset L = <list><id>INT</id></list> \n var n : INT \n ml val long = 900000`0
        place N : INT = 0 \n place A : L \n trans T \n N > T : n \n T > N : n + 1 \n T > A : n :: long");
    let error = net.playout(&mut start(&net), &mut Random::new(1)).unwrap_err();
    assert_contains(&error.to_string(), "transition `T`: the tokens of a marking have more than 10000000 parts");
}

#[test]
fn instances_cannot_multiply_a_long_name() {
    let pages = each(16, |n| format!("portal A = S{n} \n portal B = S{n} \n page S{n}"));
    let error = Net::load("net", &cpn(&format!("{pages} place {}", "n".repeat(100_000))), None).unwrap_err();
    assert_contains(error.message(), "more than 64 MiB of names and inscriptions");
}
