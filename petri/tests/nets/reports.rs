//! The properties in a report, against their definitions.

use std::ops::ControlFlow;

use ludii_agents::{Chance, Random};
use ludii_petri::Net;
use ludii_petri::space::{Cut, Defect, Fairness, Limits, Report};

use crate::support::{after, assert_contains, enabled, explore, measure, net, tokens};

/// A step from one of a few nodes to another, by one of a few transitions.
type Step = (usize, usize, usize);
const NODES: usize = 5;
const TRANSITIONS: usize = 3;

/// A net whose one token walks along the steps from node 0.
fn walker(steps: &[Step]) -> Net {
    let transition = |transition: usize| {
        let own = steps.iter().filter(|step| step.1 == transition).map(|(from, _, to)| format!("({from},{to})"));
        format!(
            "trans T{transition} mem [{}] (a, b) \n A > T{transition} : a \n T{transition} > A : b \n",
            Vec::from_iter(own).join(",")
        )
    };
    let nodes =
        format!("colset N = <int><with><ml>0</ml><ml>{NODES}</ml></with></int> \n var a b : N \n place A : N = 0 \n");
    net(&(nodes + &String::from_iter((0..TRANSITIONS).map(transition))))
}

/// The nodes at the end of one step or more.
fn onward(steps: &[Step], from: usize) -> Vec<usize> {
    let grow = |seen: Vec<usize>, _| {
        steps.iter().filter(|step| step.0 == from || seen.contains(&step.0)).map(|step| step.2).collect()
    };
    (0..NODES).fold(Vec::new(), grow)
}

fn fairness_by_definition(steps: &[Step], transition: usize) -> Fairness {
    let enables = |node: usize| steps.iter().any(|step| (step.0, step.1) == (node, transition));
    let others = Vec::from_iter(steps.iter().copied().filter(|step| step.1 != transition));
    let always_enabled = Vec::from_iter(others.iter().copied().filter(|step| enables(step.0)));
    let cycles = |steps: &[Step]| Vec::from_iter((0..NODES).filter(|node| onward(steps, *node).contains(node)));
    match cycles(&others) {
        none if none.is_empty() => Fairness::Impartial,
        some if !some.iter().any(|&node| enables(node)) => Fairness::Fair,
        _ if cycles(&always_enabled).is_empty() => Fairness::Just,
        _ => Fairness::None,
    }
}

#[test]
fn random_graphs_have_the_properties_that_the_definitions_give() {
    let mut seen = Vec::new();
    for seed in 0..300 {
        let mut random = Random::new(seed);
        let mut below = |bound: usize| random.below(bound as u32) as usize;
        let mut steps = Vec::from_iter((0..9).map(|_| (below(NODES), below(TRANSITIONS), below(NODES))));
        let (net, reached) = (walker(&steps), onward(&steps, 0));
        let nodes = Vec::from_iter((0..NODES).filter(|node| *node == 0 || reached.contains(node)));
        steps.retain(|step| nodes.contains(&step.0));
        steps.sort_unstable();
        steps.dedup();
        let (report, reaches) =
            (explore(&net), |from: usize, to: usize| from == to || onward(&steps, from).contains(&to));
        let dead = nodes.iter().filter(|&&node| onward(&steps, node).is_empty()).count();
        assert_eq!(measure(&net), [nodes.len(), steps.len(), dead], "seed {seed}");
        assert_eq!(report.scc.arcs, steps.iter().filter(|step| !reaches(step.2, step.0)).count(), "seed {seed}");
        let homes = nodes.iter().filter(|&&home| nodes.iter().all(|&node| reaches(node, home))).count();
        assert_eq!(report.home_markings.unwrap().count, homes, "seed {seed}");
        let is_live =
            |&own: &usize| nodes.iter().all(|&node| steps.iter().any(|step| step.1 == own && reaches(node, step.0)));
        let live = Vec::from_iter((0..TRANSITIONS).filter(is_live).map(|own| format!("Top'T{own} 1")));
        assert_eq!(report.live_transitions.unwrap(), live, "seed {seed}");
        let fairness = report.fairness.unwrap();
        assert_eq!(fairness.is_empty(), steps.iter().all(|step| !reaches(step.2, step.0)), "seed {seed}");
        for (transition, found) in fairness.iter().enumerate() {
            assert_eq!(found.fairness, fairness_by_definition(&steps, transition), "seed {seed}");
            seen.push(found.fairness);
        }
    }
    assert!(
        [Fairness::Impartial, Fairness::Fair, Fairness::Just, Fairness::None].iter().all(|kind| seen.contains(kind))
    );
}

#[test]
fn each_defect_has_a_shortest_path_that_leads_to_it() {
    let net = walker(&[(0, 0, 1), (1, 0, 0), (1, 1, 2), (2, 1, 3), (0, 2, 4), (4, 2, 4)]);
    let report = explore(&net);
    let found = report
        .counterexamples
        .iter()
        .map(|found| (found.kind, found.path.len(), tokens(&net, &after(&net, &found.path))));
    let expected =
        [(Defect::Deadlock, 3, 3), (Defect::Trap, 1, 4), (Defect::LostTransition, 1, 4), (Defect::NoReturn, 1, 4)];
    assert_eq!(Vec::from_iter(found), expected.map(|(kind, length, node)| (kind, length, format!("A: 1`{node}"))));
    assert!(enabled(&net, &after(&net, &report.counterexamples[0].path)).is_empty());
    assert_contains(&report.to_string(), "deadlock: in marking 5, nothing is enabled\n     1. Top'T0 1 {a=0, b=1}\n");
}

#[test]
fn multiset_bounds_are_taken_value_by_value() {
    let report = explore(&net("place A : INT = 3`1 ++ 1`2 ++ 1`4 \n trans T \n A > T : 2`1 ++ 1`2 \n T > A : 1`3"));
    let bounds = &report.bounds[0];
    assert_eq!((bounds.upper, bounds.lower), (5, 3));
    assert_eq!((&*bounds.upper_multiset, &*bounds.lower_multiset), ("3`1++1`2++1`3++1`4", "1`1++1`4"));
}

#[test]
fn liveness_holds_beyond_a_word_of_transitions() {
    let ring: String = (0..70)
        .map(|at| {
            format!(
                "place P{at} = {} \n trans T{at} \n P{at} > T{at} \n T{at} > P{} \n",
                u8::from(at == 0),
                (at + 1) % 70
            )
        })
        .collect();
    let report = explore(&net(&format!("{ring} place Once = 1 \n trans Last \n Once > Last")));
    assert_eq!((report.live_transitions.unwrap().len(), report.transitions), (70, 71));
}

fn partial(net: &Net, limit: impl FnOnce(&mut Limits)) -> (Option<Cut>, Report) {
    let mut limits = Limits::default();
    limit(&mut limits);
    let space = net.explore(limits, |_| ControlFlow::Continue(())).unwrap();
    (space.cut(), space.report())
}

#[test]
fn an_infinite_net_stops_at_each_limit_and_claims_nothing_that_is_open() {
    let source = net("place A \n trans Make \n Make > A");
    let (cut, report) = partial(&source, |limits| limits.states = 50);
    assert_eq!((cut, report.states, report.dead, report.complete), (Some(Cut::States), 50, 0, false));
    assert_eq!((report.bounds[0].upper, report.reversible, &report.live_transitions), (49, None, &None));
    assert_eq!(
        Vec::from_iter(report.counterexamples.iter().map(|found| (found.kind, found.node))),
        [(Defect::Unbounded, 2)]
    );
    assert_contains(&report.to_string(), "Status: Partial");
    assert_contains(&report.to_string(), "stopped by the limit of 50 states");
    assert_eq!(partial(&source, |limits| limits.depth = 3).1.states, 4);

    let growing = net("var s : STRING \n place A : STRING = \"\" \n trans T \n A > T : s \n T > A : s ^ \"more\"");
    let (cut, report) = partial(&growing, |limits| limits.bytes = 1_000_000);
    assert_eq!((cut, report.counterexamples.len()), (Some(Cut::Memory), 0));
    assert_eq!(partial(&net("place A = 4 \n trans T \n A > T"), |limits| limits.states = 5).0, None);
    let wide = net("colset N = <int><with><ml>0</ml><ml>400</ml></with></int> \n var a b : N \n trans T a + b > 0");
    assert_eq!(partial(&wide, |_| {}).0, Some(Cut::Bindings));
    assert_eq!(source.explore(Limits::default(), |_| ControlFlow::Break(())).unwrap().cut(), Some(Cut::Stopped));
}
