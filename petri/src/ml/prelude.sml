(* The parts of the Standard ML basis and of CPN Tools' list and multiset functions that nets may use. *)

exception Empty exception Subscript exception Option exception Size exception Domain exception Div exception Match
exception Bind exception Overflow exception Subtract exception Fail of string
datatype order = LESS | EQUAL | GREATER

val P_HIGH = 100 and P_NORMAL = 1000 and P_LOW = 10000

fun not true = false | not false = true
fun ignore _ = ()
fun Fn.o (f, g) = fn x => f (g x)
val op o = Fn.o

val Int.abs : int -> int = abs
fun Int.min (a : int, b) = if a < b then a else b
fun Int.max (a : int, b) = if a > b then a else b
fun Int.sign n = if n < 0 then ~1 else if n > 0 then 1 else 0
fun Int.compare (a : int, b) = if a < b then LESS else if a > b then GREATER else EQUAL
fun Bool.toString b = if b then "true" else "false"
val Bool.not = not

fun isSome NONE = false | isSome (SOME _) = true
fun valOf (SOME x) = x | valOf NONE = raise Option
fun getOpt (SOME x, _) = x | getOpt (NONE, x) = x
fun Option.map f (SOME x) = SOME (f x) | Option.map _ NONE = NONE
val Option.isSome = isSome and Option.valOf = valOf and Option.getOpt = getOpt

fun null [] = true | null _ = false
fun hd (x :: _) = x | hd [] = raise Empty
fun tl (_ :: xs) = xs | tl [] = raise Empty
fun foldl f start list = let fun go (sum, []) = sum | go (sum, x :: xs) = go (f (x, sum), xs) in go (start, list) end
fun foldr f start = let fun go [] = start | go (x :: xs) = f (x, go xs) in go end
fun map f = let fun go [] = [] | go (x :: xs) = f x :: go xs in go end
fun filter keep = let fun go [] = [] | go (x :: xs) = if keep x then x :: go xs else go xs in go end
fun List.revAppend (front, back) = foldl op:: back front
fun rev list = List.revAppend (list, [])
fun List.find test = let fun go [] = NONE | go (x :: xs) = if test x then SOME x else go xs in go end
fun List.exists test list = isSome (List.find test list)
fun List.all test list = not (List.exists (not o test) list)
fun List.partition test list = (filter test list, filter (not o test) list)
fun List.mapPartial f list = map valOf (filter isSome (map f list))
fun List.concat lists = foldr op@ [] lists
fun List.last list = hd (rev list)
fun List.take (_, 0) = [] | List.take (x :: xs, n) = x :: List.take (xs, n - 1) | List.take _ = raise Subscript
fun List.drop (xs, 0) = xs | List.drop (_ :: xs, n) = List.drop (xs, n - 1) | List.drop _ = raise Subscript
fun List.nth (list, n) = case List.drop (list, n) of x :: _ => x | [] => raise Subscript
fun List.tabulate (n, f) =
  let fun go i = if i = n then [] else f i :: go (i + 1) in if n < 0 then raise Size else go 0 end
val List.null = null and List.hd = hd and List.tl = tl and List.foldl = foldl and List.foldr = foldr
val List.map = map and List.filter = filter and List.rev = rev and List.length = length
fun ListPair.zip (x :: xs, y :: ys) = (x, y) :: ListPair.zip (xs, ys) | ListPair.zip _ = []
fun ListPair.unzip pairs = (map (fn (x, _) => x) pairs, map (fn (_, y) => y) pairs)
fun ListPair.map f lists = map f (ListPair.zip lists)

fun mem list x = List.exists (fn y => y = x) list
fun ins list x = list @ [x]
fun ins_new list x = if mem list x then list else ins list x
fun rm x list = Multiset.without (list, [x])
fun rmall x list = filter (fn y => y <> x) list
fun remdupl list = foldr (fn (x, later) => if mem later x then later else x :: later) [] list
fun contains list others = List.all (mem list) others
fun contains_all list others = list >>= others
fun union list others = list @ others
fun intersect list others = rev (rev list -- Multiset.without (list, others))
fun listsub list others = list -- others
(* Stretches that are in order stay so. That settles the order of ties when `less` is an "at most". *)
fun sort less list =
  let
    fun extend (x, (next :: run) :: runs) =
          if less (x, next) then (x :: next :: run) :: runs else [x] :: (next :: run) :: runs
      | extend (x, _) = [[x]]
    fun merge (x :: xs, y :: ys) = if less (y, x) then y :: merge (x :: xs, ys) else x :: merge (xs, y :: ys)
      | merge (xs, ys) = xs @ ys
    fun pairs (one :: other :: runs) = merge (one, other) :: pairs runs | pairs runs = runs
    fun go [] = [] | go [run] = run | go runs = go (pairs runs)
  in go (foldr extend [] list) end
val sort_ms = sort

val empty = []
fun list_to_ms (list : 'a list) = list
val ms_to_list = list_to_ms
fun ms_to_col [x] = x | ms_to_col _ = raise Fail "ms_to_col needs exactly one token"
fun cf (x, tokens) = length (filter (fn y => y = x) tokens)
val ext_col = map
fun ext_ms f tokens = List.concat (map f tokens)
val Multiset.count = cf and Multiset.empty = empty

fun str letter = implode [letter]
fun concat texts = foldr op^ "" texts
fun substring (text, start, count) = implode (List.take (List.drop (explode text, start), count))
fun String.sub (text, n) = List.nth (explode text, n)
fun String.extract (text, start, SOME count) = substring (text, start, count)
  | String.extract (text, start, NONE) = implode (List.drop (explode text, start))
fun String.concatWith _ [] = ""
  | String.concatWith glue (first :: rest) = concat (first :: map (fn text => glue ^ text) rest)
fun String.isPrefix part text = size part <= size text andalso substring (text, 0, size part) = part
fun String.isSuffix part text = size part <= size text andalso String.extract (text, size text - size part, NONE) = part
fun String.isSubstring part text =
  String.isPrefix part text orelse text <> "" andalso String.isSubstring part (String.extract (text, 1, NONE))
fun String.compare (a : string, b) = if a < b then LESS else if a > b then GREATER else EQUAL
val String.str = str and String.concat = concat and String.substring = substring
val String.explode = explode and String.implode = implode and Char.ord = ord and Char.chr = chr
fun String.map f text = implode (map f (explode text))
fun String.translate f text = concat (map f (explode text))
fun String.fields isGap text =
  let fun add (letter, field :: later) = if isGap letter then [] :: field :: later else (letter :: field) :: later
  in map implode (foldr add [[]] (explode text)) end
fun String.tokens isGap text = filter (fn field => field <> "") (String.fields isGap text)
fun Char.isDigit c = c >= #"0" andalso c <= #"9"
fun Char.isUpper c = c >= #"A" andalso c <= #"Z"
fun Char.isLower c = c >= #"a" andalso c <= #"z"
fun Char.isAlpha c = Char.isUpper c orelse Char.isLower c
fun Char.isSpace c = c = #" " orelse ord c >= 9 andalso ord c <= 13
fun Char.toUpper c = if Char.isLower c then chr (ord c - 32) else c
fun Char.toLower c = if Char.isUpper c then chr (ord c + 32) else c
fun Int.fromString text =
  let
    fun digits (c :: rest, sum) =
          if Char.isDigit c then digits (rest, SOME (10 * getOpt (sum, 0) + ord c - 48)) else sum
      | digits ([], sum) = sum
    fun signed (all as c :: rest) =
          if Char.isSpace c then signed rest
          else if c = #"~" orelse c = #"-" then Option.map ~ (digits (rest, NONE))
          else digits (if c = #"+" then rest else all, NONE)
      | signed [] = NONE
  in signed (explode text) end

fun Int.toInt (n : int) = n
val Int.fromInt = Int.toInt and Int.toLarge = Int.toInt and Int.fromLarge = Int.toInt
fun Int.pow (base : int, n) = if n <= 0 then 1 else base * Int.pow (base, n - 1)
val Real.fromInt = real and Real.fromLargeInt = real and Real.abs : real -> real = abs
val Real.floor = floor and Real.ceil = ceil and Real.round = round and Real.trunc = trunc
val Real.realFloor = real o floor and Real.realCeil = real o ceil and Real.realRound = real o round
fun Real.min (a : real, b) = if a < b then a else b
fun Real.max (a : real, b) = if a > b then a else b
fun Real.== (a : real, b) = a = b
fun Real.compare (a : real, b) = if a < b then LESS else if a > b then GREATER else EQUAL
val Math.pi = 3.141592653589793 and Math.e = 2.718281828459045
fun RealToIntInf digits x = round (x * Math.pow (10.0, real digits))
fun IntInfToReal digits n = real n / Math.pow (10.0, real digits)

val op before = fn (first, ()) => first
fun app (f : 'a -> unit) list = foldl (fn (x, ()) => f x) () list
val List.app = app
fun ListMergeSort.sort greater = sort (fn (a, b) => greater (b, a))
fun inc counter = counter := !counter + 1
fun dec counter = counter := !counter - 1
