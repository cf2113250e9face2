// The ranges of loop indices, and of values that go round a loop.
// RUN: cufir-opt --int-range-optimizations %s | FileCheck %s

// CHECK-LABEL: func.func @indices
func.func @indices(%any: index, %ok: i1) {
  %c-1 = arith.constant -1 : index
  %c2 = arith.constant 2 : index
  %c10 = arith.constant 10 : index
  scf.for %i = %c2 to %c10 step %any {
    // CHECK: {smax = 9 : index, smin = 2 : index
    %seen = test.reflect_bounds %i : index
    affine.for %j = max affine_map<()[s] -> (s, 4)>()[%c2] to min affine_map<()[s] -> (s, 50)>()[%any] {
      // CHECK: {smax = 49 : index, smin = 4 : index
      %inner = test.reflect_bounds %j : index
    }
  }
  fir.do_loop %i = %c10 to %c2 step %c-1 {
    // CHECK: {smax = 10 : index, smin = 2 : index
    %seen = test.reflect_bounds %i : index
  }
  fir.do_loop %i = %c2 to %any step %any {
    // CHECK: {smax = 9223372036854775807 : index, smin = -9223372036854775808 : index
    %seen = test.reflect_bounds %i : index
  }
  %r = fir.iterate_while (%i = %c2 to %c10 step %c2) and (%more = %ok) {
    // CHECK: {smax = 10 : index, smin = 2 : index
    %seen = test.reflect_bounds %i : index
    fir.result %more : i1
  }
  cuf.kernel<<<*, *>>> (%i : index, %j : index) = (%c2, %c10 : index, index) to (%any, %c-1 : index, index) step (%c2, %c-1 : index, index) {
    // CHECK: {smax = 9223372036854775807 : index, smin = 2 : index
    // CHECK: {smax = 10 : index, smin = -1 : index
    %first = test.reflect_bounds %i : index
    %second = test.reflect_bounds %j : index
    "fir.end"() : () -> ()
  }
  return
}

// Only the counter that promises not to wrap stays non-negative. The loop may not run at all.
// CHECK-LABEL: func.func @counters
// CHECK: {smax = 127 : si8, smin = 0 : si8
// CHECK: {smax = 127 : si8, smin = -128 : si8
// CHECK: {smax = 1 : si8, smin = 0 : si8
func.func @counters(%n: index) {
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0 : i8
  %one = arith.constant 1 : i8
  %r:3 = scf.for %i = %c1 to %n step %c1 iter_args(%a = %zero, %b = %zero, %c = %zero) -> (i8, i8, i8) {
    %exact = arith.addi %a, %one overflow<nsw> : i8
    %wrapping = arith.addi %b, %one : i8
    scf.yield %exact, %wrapping, %one : i8, i8, i8
  }
  %0 = test.reflect_bounds %r#0 : i8
  %1 = test.reflect_bounds %r#1 : i8
  %2 = test.reflect_bounds %r#2 : i8
  return
}

// flang computes the final value of the index itself, whatever the body gives.
// CHECK-LABEL: func.func @final_value
// CHECK: %[[LAST:.*]] = fir.do_loop
// CHECK: return %[[LAST]]
func.func @final_value(%n: index) -> index {
  %c1 = arith.constant 1 : index
  %last = fir.do_loop %i = %c1 to %n step %c1 -> index {
    fir.result %c1 : index
  }
  return %last : index
}
