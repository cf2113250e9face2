// RUN: cufir-opt --cse %s | FileCheck %s
// Each HLFIR expression is destroyed once, so equal ones stay apart. A reduction is merged until
// its argument is assigned.

// CHECK-COUNT-2: hlfir.transpose
// CHECK: %[[SUM:.*]] = hlfir.sum
// CHECK-NEXT: arith.addf %[[SUM]], %[[SUM]]
// CHECK-NEXT: hlfir.assign
// CHECK-NEXT: hlfir.sum
func.func @twice(%a: !fir.ref<!fir.array<2x2xf32>>) -> f32 {
  %0 = hlfir.transpose %a : (!fir.ref<!fir.array<2x2xf32>>) -> !hlfir.expr<2x2xf32>
  %1 = hlfir.transpose %a : (!fir.ref<!fir.array<2x2xf32>>) -> !hlfir.expr<2x2xf32>
  hlfir.destroy %0 : !hlfir.expr<2x2xf32>
  hlfir.destroy %1 : !hlfir.expr<2x2xf32>
  %2 = hlfir.sum %a : (!fir.ref<!fir.array<2x2xf32>>) -> f32
  %3 = hlfir.sum %a : (!fir.ref<!fir.array<2x2xf32>>) -> f32
  %4 = arith.addf %2, %3 : f32
  hlfir.assign %4 to %a : f32, !fir.ref<!fir.array<2x2xf32>>
  %5 = hlfir.sum %a : (!fir.ref<!fir.array<2x2xf32>>) -> f32
  return %5 : f32
}
