(* Model time, whose type is `int` or `real` as the net's file says. *)

val ModelTime.time = time
fun ModelTime.add (a : time, b) = a + b
fun ModelTime.sub (a : time, b) = a - b
fun ModelTime.mult (a : time, b) = a * b
fun ModelTime.lt (a : time, b) = a < b
fun ModelTime.leq (a : time, b) = a <= b
fun ModelTime.cmp (a : time, b) = if a < b then LESS else if a > b then GREATER else EQUAL
val ModelTime.mkstr = ModelTime.toString

val op @++ = fn (tokens, delay) => map (fn token => ModelTime.@ (token, time () + delay)) tokens
val op @+ = fn (tokens, delay) => tokens @++ ModelTime.fromInt delay
val op +++ = fn (some : 'a tms, others) => some ++ others
fun TMS.ms tokens = map (fn ModelTime.@ (token, _) => token) tokens
