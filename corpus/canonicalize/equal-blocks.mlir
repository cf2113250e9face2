// Only region-simplify=aggressive merges equal blocks, and never ones that hold a barrier.
// RUN: cufir-opt --canonicalize=region-simplify=aggressive %s | FileCheck %s
// RUN: cufir-opt --canonicalize %s | FileCheck %s --check-prefix=NORMAL

func.func private @use(i32)

// CHECK-LABEL: @calls
// CHECK-NEXT: %[[V:.*]] = arith.select %arg0, %arg1, %arg2
// CHECK-NEXT: call @use(%[[V]])
// CHECK-NEXT: return
// NORMAL-LABEL: @calls
// NORMAL-COUNT-2: call @use
func.func @calls(%c: i1, %a: i32, %b: i32) {
  cf.cond_br %c, ^left, ^right
^left:
  func.call @use(%a) : (i32) -> ()
  return
^right:
  func.call @use(%b) : (i32) -> ()
  return
}

// CHECK-LABEL: @barriers
// CHECK-COUNT-2: gpu.barrier
func.func @barriers(%c: i1) {
  cf.cond_br %c, ^left, ^right
^left:
  gpu.barrier
  return
^right:
  gpu.barrier
  return
}
