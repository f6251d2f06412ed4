//! What is enabled, and what firing does. The expected figures are worked out by hand.

use crate::support::{after, enabled, explore, measure, net, start, tokens};

/// The bindings at the start, without the name of the one transition.
fn bindings(description: &str) -> Vec<String> {
    let net = net(description);
    enabled(&net, &start(&net)).iter().map(|text| text.trim_start_matches("Top'T 1 ").into()).collect()
}

#[test]
fn arcs_have_weights_and_add_up() {
    assert_eq!(measure(&net("place A = 7 \n place B \n trans T \n A > T : 3`() \n T > B : 2")), [3, 2, 1]);
    assert_eq!(measure(&net("place A = 5 \n trans T \n A > T \n A > T : 2 \n A <> T")), [2, 1, 1]);
    let place = "var x y : INT \n place A : INT = 2`1 ++ 1`2 \n trans T \n";
    assert_eq!(bindings(&format!("{place} A > T : 2`x")), ["{x=1}"]);
    assert_eq!(bindings(&format!("{place} A > T : 1`x ++ 1`y")), ["{x=1, y=1}", "{x=1, y=2}", "{x=2, y=1}"]);
    assert_eq!(bindings(&format!("{place} A > T : [x, x + 1]")), ["{x=1}"]);
    assert_eq!(bindings(&format!("{place} place N : INT = [1, 2, 3] \n A > T : y`x \n N > T : y")).len(), 3);
}

#[test]
fn every_binding_is_an_arc_even_if_it_changes_nothing() {
    assert_eq!(measure(&net("var b : BOOL \n place A = 2 \n trans T [b orelse not b] \n A <> T")), [1, 2, 0]);
    let partial = "colset P = <product><id>INT</id><id>INT</id></product> \n var x : INT
        place A : P = [(1, 2), (1, 3), (2, 2)] \n trans T \n A > T : (x, x + 1)";
    assert_eq!(bindings(partial), ["{x=1}"]);
}

#[test]
fn unions_and_records_are_patterns() {
    let net = net("
        colset R = <record><recordfield><id>to</id><id>INT</id></recordfield><recordfield><id>body</id><id>STRING</id></recordfield></record>
        colset M = <union><unionfield><id>Mail</id><type><id>R</id></type></unionfield><unionfield><id>Ack</id><type><id>INT</id></type></unionfield><unionfield><id>Stop</id></unionfield></union>
        var n : INT \n var s : STRING \n var r : R
        place A : M = 1`Mail {body = \"hi\", to = 2} ++ 1`Ack 5 ++ 1`Stop \n place B : R
        trans Read \n A > Read : Mail {to = n, body = s} \n Read > B : R.set_body {to = n, body = \"\"} (s ^ s)
        trans Reply [#to r = 2] \n B > Reply : r \n Reply > A : Ack (size (#body r))
        trans Halt [M.of_Ack (Ack n)] \n A > Halt : 1`Stop ++ 1`Ack n");
    assert_eq!(enabled(&net, &start(&net)), ["Top'Read 1 {n=2, s=\"hi\"}", "Top'Halt 1 {n=5}"]);
    assert_eq!(tokens(&net, &after(&net, &["Read"])), "A: 1`Ack(5), A: 1`Stop, B: 1`{to=2,body=\"hihi\"}");
    assert_eq!(tokens(&net, &after(&net, &["Read", "Reply", "n=5"])), "A: 1`Ack(4)");
    assert_eq!(measure(&net), [7, 8, 2]);
}

#[test]
fn the_colour_set_decides_between_one_token_and_many() {
    let net = net("
        colset L = <list><id>INT</id></list> \n var l : L \n var x : INT
        place Q : L = [2, 1, 1] \n place None : L = empty \n place Nil : L = [] \n place Out : INT
        trans T \n Q > T : x :: l \n T > Out : ms_to_list l \n T > None : if x = 2 then empty else 1`l");
    assert_eq!(tokens(&net, &start(&net)), "Q: 1`[2,1,1], Nil: 1`[]");
    assert_eq!(tokens(&net, &after(&net, &["T"])), "Nil: 1`[], Out: 2`1");
}

#[test]
fn variables_range_over_their_colour_sets_or_follow_from_the_guard() {
    let sets = "
        colset D = <int><with><ml>1</ml><ml>2+2</ml></with></int> \n ml fun odd n = n mod 2 = 1
        colset O = <subset><id>D</id><by><ml>odd</ml></by></subset> \n colset W = <subset><id>D</id><with><ml>[4,2]</ml></with></subset>
        colset Y = <bool><with><id>no</id><id>yes</id></with></bool> \n colset S = <list><with><ml>0</ml><ml>1</ml></with><id>Y</id></list>
        var d : D \n var p : O \n var w : W \n var s : S \n var x y : INT \n place A : INT = [1, 2, 7] \n";
    let found = |rest: &str| bindings(&format!("{sets}{rest}"));
    assert_eq!(found("trans T [p < w]"), ["{p=1, w=2}", "{p=1, w=4}", "{p=3, w=4}"]);
    assert_eq!(found("trans T \n A > T : p"), ["{p=1}"]);
    assert_eq!(found("trans T s = s"), ["{s=[]}", "{s=[no]}", "{s=[yes]}"]);
    assert_eq!(found("trans T [y > 5, (y, d) = (x * 3, x)] \n A > T : x"), ["{d=2, x=2, y=6}"]);
    assert_eq!(found("trans T d * 2 = x andalso x > 6"), ["{d=4, x=8}"]);
    assert_eq!(found("trans T [x = D.size () + D.ord 3 + O.col 1, not (O.legal 2)]"), ["{x=9}"]);
}

#[test]
fn a_failure_in_a_binding_that_is_not_enabled_is_none() {
    let description = "var x y : INT \n place A : INT = [0, 2] \n place B : INT = 2 \n A > T : x \n B > T : y";
    assert_eq!(bindings(&format!("trans T [4 div x = 2, x = y] \n {description}")), ["{x=2, y=2}"]);
}

#[test]
fn inhibitors_resets_and_priorities() {
    let net = net("
        place Todo = 2 \n place Done : INT \n place Go = 1
        trans Work \n Todo > Work \n Work > Done : 1
        trans Close \n Go > Close \n Todo -o Close \n Done >> Close \n Close > Done : 9");
    assert_eq!(measure(&net), [4, 3, 1]);
    assert_eq!(tokens(&net, &after(&net, &["Work", "Work", "Close"])), "Done: 1`9");
    let urgent = "place A = 1 \n place B = 1 \n trans Slow \n A > Slow \n B > Quick \n trans Quick";
    assert_eq!(measure(&self::net(urgent)), [4, 4, 1]);
    assert_eq!(measure(&self::net(&format!("{urgent} & <priority><text>P_HIGH</text></priority>"))), [3, 2, 1]);
}

const RELAY: &str = "
    var x : INT
    place A : INT = 1 \n place B : INT \n place C : INT
    portal First = Hop In:A Out:B \n portal Second = Hop In:B Out:C
    page Hop \n place In : INT = 1 \n place Out : INT \n place Fuel = 1 \n portal Inner = Step From:In To:Out Tank:Fuel
    page Step \n place From : INT \n place To : INT \n place Tank \n trans Go \n From > Go : x \n Tank > Go \n Go > To : x + 1";

#[test]
fn each_instance_of_a_page_has_its_own_places() {
    let net = net(RELAY);
    assert_eq!(tokens(&net, &start(&net)), "A: 1`1, Fuel: 1`(), Fuel: 1`()");
    assert_eq!(tokens(&net, &after(&net, &["Step'Go 1 {x=1}", "Step'Go 2 {x=2}"])), "C: 1`3");
    assert_eq!(measure(&net), [3, 2, 1]);
    let levels = Vec::from_iter(net.levels().iter().map(|level| (&*level.name, level.parent)));
    assert_eq!(
        levels,
        [("Top", None), ("Hop 1", Some(0)), ("Step 1", Some(1)), ("Hop 2", Some(0)), ("Step 2", Some(3))]
    );
    assert_eq!(Vec::from_iter(net.levels()[0].portals.iter().map(|portal| portal.level)), [1, 3]);
}

#[test]
fn a_fusion_set_is_one_place_in_all_instances_and_is_marked_once() {
    let shared = net(&format!("{RELAY} \n fuse Hop.Fuel"));
    assert_eq!(tokens(&shared, &start(&shared)), "A: 1`1, Fuel: 1`()");
    assert_eq!(explore(&shared).dead_transitions, ["Step'Go 2"]);
    let refilled = net(&format!(
        "{RELAY} \n page Depot \n place Pump = 1 \n place Can = 1 \n trans Fill \n Can > Fill \n Fill > Pump \n fuse Hop.Fuel Depot.Pump"
    ));
    assert_eq!(measure(&refilled), [5, 5, 1]);
}

#[test]
fn two_ports_on_one_socket_ask_for_two_tokens() {
    let description = |count| {
        format!(
            "place A = {count} \n portal P = Sub X:A Y:A \n page Sub \n place X \n place Y \n trans T \n X > T \n Y > T"
        )
    };
    assert_eq!([1, 2].map(|count| measure(&net(&description(count)))), [[1, 0, 1], [2, 1, 1]]);
}
