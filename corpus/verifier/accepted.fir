// IR that looks doubtful, and is well formed.
// RUN: cufir-opt --allow-unregistered-dialect %s | FileCheck %s

// A definition may come later in the text than its use.
// CHECK: func @blocks_out_of_order
func.func @blocks_out_of_order() -> i32 {
  cf.br ^define
^use:
  return %0 : i32
^define:
  %0 = arith.constant 1 : i32
  cf.br ^use
}

// No path leads to the last block, so every path to it has every definition.
// CHECK: func @unreachable_use
func.func @unreachable_use(%c: i1) -> i32 {
  cf.br ^define
^define:
  %0 = arith.constant 1 : i32
  return %0 : i32
^unreachable:
  return %0 : i32
}

// An unknown operation may be a terminator, or need none, or order its values freely.
// CHECK: func @unknown_operations
func.func @unknown_operations() {
  "other.graph"() ({
    %0 = "other.node"(%0) : (i32) -> i32
  }) : () -> ()
  "other.exit"() : () -> ()
}

// Fortran's implicit interfaces let a call differ from its callee, which need not be declared.
// CHECK: func @implicit_interface
func.func @implicit_interface(%x: f32) {
  fir.call @unreachable_use(%x) : (f32) -> ()
  fir.call @elsewhere() : () -> ()
  return
}

// A derived type may point to itself.
// CHECK: func private @list
func.func private @list(!fir.type<node{next:!fir.box<!fir.ptr<!fir.type<node>>>}>)
