(* The random functions of CPN Tools, with its parameters. Records keep seeds, so none of them may change its draws. *)

exception Bernoulli exception Binomial exception Uniform exception Normal exception Chisq exception Student
exception Exponential exception Poisson exception Rayleigh exception Erlang exception Beta exception Gamma
exception Weibull

local
  fun total (n, draw) = foldl op+ 0.0 (List.tabulate (n, fn _ => draw ()))
  fun waiting () = ~(Math.ln (Random.fraction ()))
  fun gauss () = Math.sqrt (2.0 * waiting ()) * Math.cos (2.0 * Math.pi * Random.fraction ())
  (* With the rate 1, after Marsaglia and Tsang. *)
  fun shaped k =
    if k < 1.0 then shaped (k + 1.0) * Math.pow (Random.fraction (), 1.0 / k)
    else
      let val d = k - 1.0 / 3.0 val x = gauss () val v = Math.pow (1.0 + x / Math.sqrt (9.0 * d), 3.0)
      in if v > 0.0 andalso ~(waiting ()) < x * x / 2.0 + d - d * v + d * Math.ln v then d * v else shaped k end
  fun arrivals (left, count) = if left < 0.0 then count else arrivals (left - waiting (), count + 1)
in
  fun uniform (low, high) = if low > high then raise Uniform else low + (high - low) * Random.fraction ()
  fun bernoulli p = if p < 0.0 orelse p > 1.0 then raise Bernoulli else if Random.fraction () < p then 1 else 0
  fun binomial (n, p) =
    if n < 1 orelse p < 0.0 orelse p > 1.0 then raise Binomial else round (total (n, fn () => real (bernoulli p)))
  fun normal (mean, variance) = if variance < 0.0 then raise Normal else mean + Math.sqrt variance * gauss ()
  fun exponential rate = if rate > 0.0 then waiting () / rate else raise Exponential
  fun poisson mean = if mean > 0.0 then arrivals (mean - waiting (), 0) else raise Poisson
  fun gamma (rate, shape) = if rate > 0.0 andalso shape > 0.0 then shaped shape / rate else raise Gamma
  fun erlang (n, rate) = if n >= 1 andalso rate > 0.0 then gamma (rate, real n) else raise Erlang
  fun chisq n = if n >= 1 then gamma (0.5, real n / 2.0) else raise Chisq
  fun student n = if n >= 1 then gauss () / Math.sqrt (chisq n / real n) else raise Student
  fun rayleigh sigma = if sigma < 0.0 then raise Rayleigh else sigma * Math.sqrt (2.0 * waiting ())
  fun weibull (scale, k) = if scale > 0.0 andalso k > 0.0 then scale * Math.pow (waiting (), 1.0 / k) else raise Weibull
  fun beta (a, b) = if a > 0.0 andalso b > 0.0 then let val x = shaped a in x / (x + shaped b) end else raise Beta
end

fun random [] = raise Empty | random tokens = List.nth (tokens, discrete (0, length tokens - 1))
