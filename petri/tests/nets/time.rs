//! Time, chance, references and code segments.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use ludii_agents::{Chance, Random, Rules};
use ludii_petri::space::Limits;
use ludii_petri::{Moves, Net, State, Stopwatch, TimingTally};

use crate::support::{after, assert_contains, cpn, enabled, explore, measure, net, start, tokens};

const TIMED: &str = "colset T = <timed/><int/> \n var n m : INT \n";

fn timed(description: &str) -> Net {
    net(&format!("{TIMED}{description}"))
}

fn played(net: &Net, seed: u64) -> State {
    let mut random = Random::new(seed);
    let mut state = net.start(&mut random).unwrap();
    net.playout(&mut state, &mut random).unwrap();
    state
}

fn refusal(net: &Net) -> String {
    net.explore(Limits::default(), |_| ControlFlow::Continue(())).err().unwrap().to_string()
}

#[test]
fn a_token_is_stamped_with_the_clock_and_both_delays() {
    for (arc, given) in [
        ("n", "B: 1`1@12"),
        ("n + 1 @+ 2 * 3", "B: 1`2@18"),
        ("if n = 1 then 7 else 8 @++ 1", "B: 1`7@13"),
        ("1`1 ++ 2`2 @+ 1", "B: 1`1@13, B: 2`2@13@13"),
        ("1`1@+1 +++ 1`1@+2", "B: 2`1@13@14"),
        ("later n", "B: 1`1@17"),
        ("1`n@3", "B: 1`1@5"),
        ("IntInf.toInt (time ())", "B: 1`10@12"),
    ] {
        let net = timed(&format!(
            "ml fun later x = 1`x @+ 5 \n place A : T = 1@10 \n place B : T
            trans Go & <time><text>@+2</text></time> \n A > Go : n \n Go > B : {arc}"
        ));
        let state = after(&net, &["Go"]);
        assert_eq!((tokens(&net, &state).as_str(), state.time()), (given, 10.0), "{arc}");
    }
}

#[test]
fn of_equal_tokens_the_latest_that_is_ready_goes() {
    let left = |arcs: &str| {
        let net = timed(&format!(
            "place A : T = 1`1@0 +++ 1`1@3 +++ 1`1@7 +++ 1`1@9 \n place B : T = 0@4 \n trans Go \n B > Go : 0 \n {arcs}"
        ));
        let state = after(&net, &["Go"]);
        assert_eq!(measure(&net), [2, 1, 1]);
        format!("{} at {}", tokens(&net, &state), state.time())
    };
    assert_eq!(left("A > Go : n"), "A: 3`1@0@7@9 at 4");
    assert_eq!(left("A > Go : 3`n"), "A: 1`1@9 at 7");
    assert_eq!(left("A > Go : n @+ 3"), "A: 3`1@0@3@9 at 4");
    assert_eq!(left("A > Go : n @+ 2 \n A > Go : 2`n"), "A: 1`1@9 at 5");
}

#[test]
fn priorities_choose_among_the_bindings_that_are_ready_first() {
    let net = timed(
        "place A : T = 1`1@5 +++ 1`2@2 \n trans Low \n trans High [n = 1] & <priority><text>P_HIGH</text></priority>
        A > Low : n \n A > High : n",
    );
    assert_eq!(enabled(&net, &start(&net)), ["Top'Low 1 {n=2}"]);
    assert_eq!(enabled(&net, &after(&net, &["Low"])), ["Top'High 1 {n=1}"]);
    assert_eq!(measure(&net), [3, 2, 1]);
}

#[test]
fn a_guard_reads_the_time_of_its_firing() {
    let net = timed(
        "place A : T = 1`1@5 +++ 1`2@8 \n place B : INT \n trans Go [time () > 6, m = time ()] \n A > Go : n \n Go > B : m",
    );
    assert_eq!(enabled(&net, &start(&net)), ["Top'Go 1 {m=8, n=1}", "Top'Go 1 {m=8, n=2}"]);
    assert_eq!(measure(&net), [4, 4, 1]);
}

#[test]
fn the_clock_is_part_of_a_state_and_stamps_are_no_part_of_a_bound() {
    let net = timed(
        "place A : T = 2`1@0 \n place B : T \n trans Go \n trans Drop \n A > Go : n \n Go > B : n @+ 1 \n Go > B : n @+ 2 \n B > Drop : n",
    );
    let report = explore(&net);
    assert_eq!((measure(&net), report.bounds[1].upper_multiset.as_str()), ([7, 6, 1], "4`1"));
    let last = report.counterexamples[0].marking.last().unwrap();
    assert_eq!((last.place.as_str(), last.tokens.as_str()), ("Time", "2"));
}

#[test]
fn a_goal_is_met_whatever_the_stamps() {
    let text = cpn(&format!("{TIMED} place A : T = 1 \n place B : T \n trans Go \n A > Go : n \n Go > B : n @+ 4"));
    let net = Net::load("net", &text, Some("win = B: 1")).unwrap();
    assert_eq!(explore(&net).winning_markings.unwrap().count, 1);
}

#[test]
fn the_seed_decides_what_is_drawn() {
    let net = Net::load("net", include_str!("samples/random.cpn"), None).unwrap();
    let [one, again, other] = [1, 1, 2].map(|seed| played(&net, seed));
    let faces = net.sprites(&one).into_iter().filter(|sprite| sprite.place == 1);
    assert_eq!((one.firings(), faces.map(|sprite| sprite.count).sum::<u32>()), (20, 40));
    assert!(tokens(&net, &one) == tokens(&net, &again) && tokens(&net, &one) != tokens(&net, &other));
    assert_contains(
        &refusal(&net),
        "transition `Throw`: it draws by chance, so the net has no well-defined state space",
    );
}

#[test]
fn chance_is_drawn_once_wherever_it_stands() {
    for (description, ends) in [
        ("place A : INT = discrete (1, 2)", ["A: 1`1", "A: 1`2"]),
        (
            "place S = 1 \n place A : INT \n trans Go [n = discrete (1, 2)] \n S > Go \n Go > A : n",
            ["A: 1`1", "A: 1`2"],
        ),
        (
            "place S = 1 \n place A : T \n trans Go \n S > Go \n Go > A : 1`1 ++ 1`2 @+ discrete (1, 2)",
            ["A: 1`1@1, A: 1`2@1", "A: 1`1@2, A: 1`2@2"],
        ),
        (
            "place S = 1 \n place A : INT \n trans Go & <code><text>output (n); action discrete (1, 2);</text></code> \n S > Go \n Go > A : n \n Go > A : n",
            ["A: 2`1", "A: 2`2"],
        ),
    ] {
        let net = timed(description);
        assert_eq!(
            BTreeSet::from_iter((0..40).map(|seed| tokens(&net, &played(&net, seed)))),
            ends.map(String::from).into()
        );
    }
}

#[test]
fn references_belong_to_the_state() {
    let net = timed(
        "globref count = 0 \n place A : INT \n Go > A : n
        trans Go [!count < 3] & <code><text>output (n); action inc count; 10 * !count + step ();</text></code>",
    );
    for _ in 0..2 {
        assert_eq!(tokens(&net, &played(&net, 1)), "A: 1`10, A: 1`21, A: 1`32");
    }
    assert_eq!(enabled(&net, &start(&net)), ["Top'Go 1"]);
    assert_contains(&refusal(&net), "code segment: a reference is assigned to");
}

#[test]
fn an_instance_knows_its_number() {
    let net = timed(
        "place A : INT \n portal P = Sub B:A \n portal Q = Sub B:A \n page Sub \n place S = 1 \n place B : INT \n trans Go \n S > Go \n Go > B : inst ()",
    );
    assert_eq!((tokens(&net, &played(&net, 1)).as_str(), measure(&net)), ("A: 1`1, A: 1`2", [4, 4, 1]));
}

/// With arrivals at the rate 1 and service at the rate 2, a queue holds one customer on average.
#[test]
fn a_queue_has_the_timings_that_theory_gives() {
    let real =
        r#"<options><option name="realtimestamp"><value><boolean>true</boolean></value></option></options></cpnet>"#;
    let text =
        cpn("colset U = <timed/><unit/> \n place Next : U = () \n place Queue \n place Idle = () \n place Busy : U
        trans Arrive \n Next > Arrive \n Arrive > Next : () @++ exponential 1.0 \n Arrive > Queue
        trans Start \n Queue > Start \n Idle > Start \n Start > Busy : () @++ exponential 2.0
        trans Stop \n Busy > Stop \n Stop > Idle");
    let (net, mut tally) = (Net::load("net", &text.replace("</cpnet>", real), None).unwrap(), TimingTally::default());
    for seed in 0..3 {
        let (mut random, mut moves, mut run) = (Random::new(seed), Moves::default(), Stopwatch::default());
        let mut state = net.start(&mut random).unwrap();
        while let count @ 1.. = net.legal_moves(&state, &mut moves).unwrap() {
            let index = random.below(count as u32) as usize;
            run.note(&net, &state, &moves, index);
            net.apply(&mut state, &moves, index, &mut random).unwrap();
        }
        tally.record(&run, &state);
    }
    let timings = tally.timings(&net).unwrap();
    let [waiting, served] = [1, 3].map(|place| timings.places[place].mean_tokens.unwrap());
    assert!((waiting - 0.5).abs() < 0.1 && (served - 0.5).abs() < 0.03, "{waiting} {served}");
    assert!(
        (timings.transitions[2].throughput.unwrap() - 1.0).abs() < 0.04
            && (timings.mean_time / 3333.0 - 1.0).abs() < 0.04
    );
}
