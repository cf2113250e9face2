// RUN: cufir-opt --loop-invariant-code-motion %s | FileCheck %s
// RUN: cufir-opt --flang-licm %s | FileCheck %s
// Nothing that can trap, or that needs the other threads, leaves a loop that may not run.

// CHECK-LABEL: @divisions
// CHECK: arith.remsi %arg0, %c7
// CHECK-NEXT: arith.divui %arg0, %c-1
// CHECK-NEXT: math.ipowi %arg0, %c7
// CHECK-NEXT: scf.for
// CHECK-NEXT: arith.remsi %arg0, %arg1
// CHECK-NEXT: arith.remui %arg0, %arg1
// CHECK-NEXT: arith.floordivsi %arg0, %arg1
// CHECK-NEXT: arith.remsi %arg0, %c-1
// CHECK-NEXT: math.ipowi %arg0, %arg1
// CHECK-NEXT: affine.apply
func.func @divisions(%a: i32, %b: i32, %n: index) {
  %seven = arith.constant 7 : i32
  %minus_one = arith.constant -1 : i32
  scf.for %i = %n to %n step %n {
    %0 = arith.remsi %a, %b : i32
    %1 = arith.remui %a, %b : i32
    %2 = arith.floordivsi %a, %b : i32
    %3 = arith.remsi %a, %minus_one : i32
    %4 = math.ipowi %a, %b : i32
    %5 = affine.apply affine_map<(d0)[s0] -> (d0 mod s0)>(%n)[%n]
    %6 = arith.remsi %a, %seven : i32
    %7 = arith.divui %a, %minus_one : i32
    %8 = math.ipowi %a, %seven : i32
  }
  return
}

// CHECK-LABEL: @lanes
// CHECK-NEXT: gpu.lane_id
// CHECK-NEXT: scf.for
// CHECK-NEXT: gpu.shuffle
// CHECK-NEXT: gpu.barrier
func.func @lanes(%a: i32, %n: index) {
  scf.for %i = %n to %n step %n {
    %lane = gpu.lane_id
    %other, %valid = gpu.shuffle xor %a, %a, %a : i32
    gpu.barrier
  }
  return
}

// Building a section divides by its stride, and an argument's descriptor may be absent.
// CHECK-LABEL: @descriptors
// CHECK: fir.slice
// CHECK-NEXT: fir.do_loop
// CHECK-NEXT: fir.embox
// CHECK-NEXT: fir.box_addr
func.func @descriptors(%a: !fir.ref<!fir.array<?xf32>>, %box: !fir.box<f32>, %n: index) {
  fir.do_loop %i = %n to %n step %n {
    %shape = fir.shape %n : (index) -> !fir.shape<1>
    %slice = fir.slice %n, %n, %n : (index, index, index) -> !fir.slice<1>
    %section = fir.embox %a(%shape) [%slice] : (!fir.ref<!fir.array<?xf32>>, !fir.shape<1>, !fir.slice<1>) -> !fir.box<!fir.array<?xf32>>
    %address = fir.box_addr %box : (!fir.box<f32>) -> !fir.ref<f32>
  }
  return
}
