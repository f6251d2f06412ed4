//! The expected values are those that the Definition of Standard ML and its basis library give.

use super::{Compiler, Dialect, Environment, Machine, Type, parse_expression};

fn evaluate(declarations: &str, condition: &str) -> Result<bool, String> {
    let mut environment = Environment::standard();
    environment.declare(declarations).map_err(|problem| problem.quoting(declarations))?;
    let value = parse_expression(condition, Dialect::Untimed)
        .and_then(|expr| environment.evaluate(&expr.unwrap(), &Type::bool()));
    value.map(|value| value.is_true()).map_err(|problem| problem.quoting(condition))
}

/// Each line must hold.
#[track_caller]
fn check(declarations: &str, conditions: &str) {
    for condition in conditions.lines().filter(|line| !line.trim().is_empty()) {
        assert_eq!(evaluate(declarations, condition), Ok(true), "{condition}");
        assert_eq!(evaluate(declarations, &format!("not ({condition})")), Ok(false), "{condition}");
    }
}

#[test]
fn operators_have_their_precedence_and_round_down() {
    check(
        "",
        r#"
        1 + 2 * 3 = 7 andalso 10 - 3 - 2 = 5 andalso ~2 * ~(1 + 2) = 6
        [7 div 2, ~7 div 2, 7 div ~2, 7 mod 2, ~7 mod 2, 7 mod ~2] = [3, ~4, ~4, 1, 1, ~1]
        (Int.quot (~7, 2), Int.rem (~7, 2), abs ~3, Int.max (1, 2)) = (~3, ~1, 3, 2)
        true orelse false andalso false
        not (false andalso 1 div 0 = 0) andalso (true orelse 1 div 0 = 0)
        1 + 1 :: 2 :: [3] @ [4] ^^ [5] = [2, 2, 3, 4, 5]
        "ab" < "b" andalso "a" ^ "b" = "ab" (* a (* nested *) comment *)
        1 + (if 1 > 2 then 10 else 20) = 21
        (op + (1, 2); (not o null) [1])
        "#,
    );
}

#[test]
fn multisets_ignore_order() {
    check(
        "",
        "
        1`1 ++ 2`2 == 1`2 ++ 1`1 ++ 1`2
        2`1 + 1 == [2, 2] andalso 1`~1 == [~1]
        3`1 ++ 1`2 -- 2`1 == [2, 1]
        (~1`7, ~1 ** 1`8, 2 ** [1, 2]) = ([], [], [1, 1, 2, 2])
        1`1 ^^ 1`2 = [1, 2] andalso 1 :: [2, 1] -- [1] = [1, 2] andalso [1, 2] -- [1] ++ [3] ++ [2] -- [2] = [3, 2]
        2 ** (1`1 ++ 1`2) == 2`1 ++ 2`2
        ([true, 1 < 2] % 5, [true, false] % 5) = ([5], [])
        (1`1 <<= 1`1) andalso not (1`1 << 1`1) andalso (2`1 >> 1`1) andalso (1`1 <><> 2`1)
        (size (3`0), cf (1, 2`1 ++ 1`2), ms_to_col (1`7), 0`1) = (3, 2, 7, empty)
        ms_to_list (list_to_ms [2, 1]) = [2, 1] andalso (ext_ms (fn x => 2`x) (1`4) == [4, 4])
        ",
    );
}

#[test]
fn functions_match_capture_and_recurse() {
    check(
        r#"
        fun even 0 = true | even n = odd (n - 1) and odd 0 = false | odd n = even (n - 1);
        fun add (a : int) b : int = a + b
        val rec sum = fn [] => 0 | x :: xs => x + sum xs
        fun dup (all as x :: _) = x :: all | dup nil = []
        fun id x = x val (one, [two]) = (id 1, id ["2"])
        local val hidden = 5 in fun shown () = hidden end val hidden = 6
        datatype shape = Dot | Box of int * int  type pair = int * int
        fun area Dot = 0 | area (Box (p : pair)) = #1 p * #2 p
        fun count n = let fun up i = if i = n then 0 else 1 + down (i + 1) and down i = up i in up 0 end
        "#,
        r#"
        even 10 andalso odd 7 andalso map (add 1) [1, 2] = [2, 3] andalso dup [1, 2] = [1, 1, 2]
        sum (List.tabulate (100000, fn _ => 1)) = 100000
        (one, two, shown (), count 3) = (1, "2", 5, 3)
        map area [Dot, Box (2, 3)] = [0, 6]
        let val x = 1; val f = fn y => fn z => x + y + z val x = 10 in f x 100 end = 111
        let fun twice x = (x, x) in (twice 1, twice "a") end = ((1, 1), ("a", "a"))
        let val a = 1 val a = 2 and b = a in (a, b) end = (2, 1)
        case (SOME 1, "x") of (NONE, _) => false | (SOME 2, _) => false | (SOME _, "x") => true | _ => false
        "#,
    );
}

#[test]
fn records_go_by_their_labels() {
    check(
        "type R = {name : string, age : int}  fun age ({age, ...} : R) = age  fun older {age = a, name} = {name = name, age = a + 1}",
        r#"
        {b = 1, a = 2} = {a = 2, b = 1} andalso #b {b = 1, a = 2} = 1 andalso {2 = 5, 1 = 4} = (4, 5)
        age (older {name = "x", age = 1}) = 2
        map #2 [(1, "a"), (2, "b")] = ["a", "b"]
        filter (fn r => #age r > 1) [{age = 1, name = "a"}] = []
        #10 (1, 2, 3, 4, 5, 6, 7, 8, 9, 10) = 10
        "#,
    );
}

#[test]
fn the_library_gives_the_standard_results() {
    check(
        "",
        r#"
        (foldl op- 0 [1, 2, 3, 4], List.foldr op- 0 [1, 2, 3, 4], rev [1, 2]) = (2, ~2, [2, 1])
        (List.nth ([4, 5], 1), List.take ([4, 5], 1), List.drop ([4, 5], 1), List.last [4, 5]) = (5, [4], [5], 5)
        List.partition (fn x => x > 1) [1, 2, 3] = ([2, 3], [1]) andalso List.concat [[1], [], [2]] = [1, 2]
        List.all (fn x => x > 0) [1] andalso not (List.exists (fn x => x > 1) [1])
        (rm 1 [2, 1, 1], rmall 1 [2, 1, 1], remdupl [1, 2, 1], ins [1] 2, mem [1] 1) = ([2, 1], [2], [2, 1], [1, 2], true)
        (intersect [1, 1, 2] [1, 1], intersect [2, 1, 2, 3, 1] [1, 2, 2], union [1] [1]) = ([1, 1], [2, 1, 2], [1, 1])
        (contains [1] [1, 1], contains_all [1] [1, 1], listsub [1, 2, 1] [1], ins_new [1] 1) = (true, false, [2, 1], [1])
        sort (fn (a, b) => a div 10 < b div 10) [21, 11, 12, 22, 13] = [11, 12, 13, 21, 22] andalso null (sort op< [])
        sort (fn (a, b) => a div 10 <= b div 10) [21, 11, 12, 22, 13] = [13, 11, 12, 22, 21]
        sort op< [3, 1, 2, 5, 4] = [1, 2, 3, 4, 5] andalso ListPair.zip ([1, 2], [3]) = [(1, 3)]
        (Int.toString ~5, size "abc", substring ("hello", 1, 3), String.sub ("a\n", 1)) = ("~5", 3, "ell", #"\n")
        String.concatWith "," ["a", "b"] = "a,b" andalso implode (rev (explode "a\066")) = "Ba"
        String.isSubstring "ll" "hello" andalso not (String.isSuffix "hello" "lo")
        "#,
    );
}

#[test]
fn reals_share_the_operators_of_integers() {
    check(
        "fun mean (a, b) = (a + b) / 2.0  fun twice x = x + x",
        r#"
        (mean (1.0, 2.5e0), twice 2, ~(0.5 * 3.0 - 1.0), abs ~2.5, 25E~1) = (1.75, 4, ~0.5, 2.5, 2.5)
        map round [0.5, 1.5, 2.5, ~1.6] = [0, 2, 2, ~2] andalso (floor ~1.5, ceil ~1.5, trunc ~1.5) = (~2, ~1, ~1)
        ~1.0 < ~0.5 andalso Real.== (Math.pow (2.0, 3.0), Real.Math.sqrt 64.0) andalso Real.< (real 1, Math.pi)
        map Real.toString [1.0, ~0.25, 1.0 / 3.0, 0.1 + 0.2] = ["1.0", "~0.25", "0.333333333333", "0.3"]
        IntInf .toInt (IntInf.+ (IntInf.fromInt 1, 2)) = 3 andalso RealToIntInf 2 1.25 = 125
        "#,
    );
}

#[test]
fn references_change_and_exceptions_are_handled() {
    check(
        "val count = ref 1 val _ = inc count  exception Bad of int  fun check n = if n > 1 then raise Bad n else n",
        r#"
        !count = 2
        let val (i, sum) = (ref 0, ref 0) in while !i < 4 do (inc i; sum := !sum + !i); !sum before dec sum end = 10
        10 + (check 1 + check 5 handle Empty => 0 | Bad n => n) = 15 andalso (check 1 handle _ => 0) = 1
        ((1 div 0 handle Empty => 1) handle Div => 2) = 2
        let exception Own in (hd [] handle Own => 1) handle Empty => (raise Own) handle Own => 3 end = 3
        map Int.fromString [" ~12x", "x"] = [SOME ~12, NONE] andalso String.tokens Char.isSpace " a  b" = ["a", "b"]
        ListMergeSort.sort op> [2, 3, 1] = [1, 2, 3] andalso String.map Char.toUpper "a1" = "A1"
        "#,
    );
}

#[test]
fn each_distribution_has_the_mean_and_the_variance_of_cpn_tools() {
    const DRAWS: usize = 4000;
    let environment = Environment::standard();
    for (text, mean, variance) in [
        ("real (discrete (1, 6))", 3.5, 35.0 / 12.0),
        ("real (bernoulli 0.2)", 0.2, 0.16),
        ("real (binomial (10, 0.5))", 5.0, 2.5),
        ("real (poisson 3.0)", 3.0, 3.0),
        ("real (random [1, 1, 4])", 2.0, 2.0),
        ("uniform (2.0, 8.0)", 5.0, 3.0),
        ("normal (5.0, 4.0)", 5.0, 4.0),
        ("exponential 0.5", 2.0, 4.0),
        ("erlang (3, 0.5)", 6.0, 12.0),
        ("gamma (2.0, 0.5)", 0.25, 0.125),
        ("chisq 3", 3.0, 6.0),
        ("student 10", 0.0, 1.25),
        ("beta (1.0, 3.0)", 0.25, 0.0375),
        ("weibull (2.0, 2.0)", 1.7725, 0.8584),
        ("rayleigh 1.0", 1.2533, 0.4292),
    ] {
        let expr = parse_expression(text, Dialect::Untimed).unwrap().unwrap();
        let code = Compiler::new(&environment, None).any(&expr).unwrap().code;
        let mut machine = Machine::default();
        machine.world.seed(&mut ludii_agents::Random::new(1));
        crate::fuel::refill();
        let draws = Vec::from_iter((0..DRAWS).map(|_| machine.evaluate(&code, &[]).unwrap().real()));
        let moment = |power| draws.iter().map(|draw| (draw - mean).powi(power)).sum::<f64>() / DRAWS as f64;
        assert!(moment(1).abs() < 4.0 * f64::sqrt(variance / DRAWS as f64), "{text}: {}", mean + moment(1));
        assert!((moment(2) / variance - 1.0).abs() < 0.2, "{text}: {}", moment(2));
    }
}

#[test]
fn mistakes_and_failures_are_named() {
    let doubling = format!("fun two x = (x, x) val big = {}1{}", "two (".repeat(40), ")".repeat(40));
    for (declarations, expected) in [
        (r#"val x = 1 + "a""#, r#"in `"a"`: expected the type int, but this has the type string"#),
        ("val x = if 1 then 2 else 3", "expected the type bool, but this has the type int"),
        ("fun f x = x x", "expected the type"),
        ("fun f g = (g 1, g true)", "expected the type int, but this has the type bool"),
        ("val x = 1 2", "expected a function"),
        ("val x = lenght []", "`lenght` is not declared; did you mean `length`?"),
        ("fun f r = #a r", "not clear which record has the field `a`"),
        ("val x = #c {a = 1}", "the type {a: int} has no field `c`"),
        ("fun f (x, x) = x", "names `x` twice"),
        ("fun f 1 = 1 | g 2 = 2", "the clauses differ"),
        ("val x = (1", "expected `)`, but the text ends"),
        ("val x = \"a", "never closed"),
        ("val x = 1.5 + 1", "expected the type real, but this has the type int"),
        (r#"val x = "a" + "b""#, "this works on numbers, but not on the type string"),
        ("fun twice x = x + x val y = twice 1.5", "expected the type int"),
        ("val x = Math.sqrt ~1.0", "not a number"),
        ("val x = floor 1e30", "overflows"),
        ("val r = ref [] val x = r := [1]", "expected the type unstated list"),
        ("val x = let val r = ref [] in r := [1]; r := [true] end", "expected the type int list"),
        ("val x = hd [] handle Div => 2", "the exception Empty is raised"),
        ("fun f n : int = f (n + 1) val x = f 0 handle _ => 0", "too many steps"),
        ("structure S = struct end", "`structure` is not supported"),
        ("val x = discrete (1, 6)", "only a transition or an initial marking can draw"),
        ("val x = 1 mod 0", "division by zero"),
        ("val x = 9223372036854775807 + 1", "overflows"),
        ("val x = hd []", "the exception Empty is raised"),
        (r#"exception Bad of string val x : int = raise Bad "luck""#, "the exception Bad luck is raised"),
        ("val x = case 1 of 2 => 3", "no pattern fits"),
        ("val x = 1`1 -- 1`2", "takes away tokens that are not there"),
        ("val x = 5000000`1", "longer than"),
        ("fun f n : int = f (n + 1) val x = f 0", "too many steps"),
        ("fun f k = f (fn x => k x) val x : int = f not", "too many steps"),
        ("fun f s : string = f (s ^ s) val x = f \"a\"", "longer than"),
        (&doubling, "the type is too large"),
    ] {
        let error = evaluate(declarations, "true").unwrap_err();
        assert!(error.contains(expected), "{declarations}: {error}");
    }
}
