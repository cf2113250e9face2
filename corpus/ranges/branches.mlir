// A block argument has the ranges of all that is passed to it, in whatever order the blocks stand.
// RUN: cufir-opt --allow-unregistered-dialect --int-range-optimizations %s | FileCheck %s

// CHECK-LABEL: func.func @merge
// CHECK: {smax = 8 : si32, smin = -6 : si32
func.func @merge(%c: i1) {
  %a = arith.constant -3 : i32
  %b = arith.constant 4 : i32
  cf.cond_br %c, ^join(%a : i32), ^other
^join(%x: i32):
  %twice = arith.addi %x, %x : i32
  %seen = test.reflect_bounds %twice : i32
  return
^other:
  cf.br ^join(%b : i32)
}

// CHECK-LABEL: func.func @unchanged_in_a_cycle
// CHECK: ^bb2:
// CHECK-NEXT: return %c5_i32
func.func @unchanged_in_a_cycle(%c: i1) -> i32 {
  %five = arith.constant 5 : i32
  cf.br ^again(%five : i32)
^again(%x: i32):
  cf.cond_br %c, ^again(%x : i32), ^done
^done:
  return %x : i32
}

// CHECK-LABEL: func.func @foreign
// CHECK: ^bb2(%[[X:[0-9]+]]: i32):
// CHECK-NEXT: return %[[X]]
func.func @foreign(%c: i1) -> i32 {
  %five = arith.constant 5 : i32
  cf.cond_br %c, ^jump, ^join(%five : i32)
^jump:
  "foreign.jump"(%five)[^join] : (i32) -> ()
^join(%x: i32):
  return %x : i32
}
