// RUN: cufir-opt --loop-invariant-code-motion %s | FileCheck %s
// A pure operation goes as far out as its operands allow, and one with regions goes whole.

// CHECK-LABEL: @each_to_its_level
// CHECK-NEXT: arith.muli
// CHECK-NEXT: scf.for
// CHECK-NEXT: arith.addi
// CHECK-NEXT: scf.for
// CHECK-NEXT: arith.subi
func.func @each_to_its_level(%out: memref<index>, %n: index, %step: index) {
  scf.for %i = %n to %n step %step {
    scf.for %j = %n to %n step %step {
      %square = arith.muli %n, %n : index
      %row = arith.addi %square, %i : index
      %cell = arith.subi %row, %j : index
      memref.store %cell, %out[] : memref<index>
    }
  }
  return
}

// CHECK-LABEL: @whole_regions
// CHECK-NEXT: scf.if
// CHECK-NEXT: arith.muli
// CHECK: scf.for
// CHECK-NEXT: scf.if
// CHECK-NEXT: arith.addi
func.func @whole_regions(%out: memref<index>, %n: index, %flag: i1) {
  scf.for %i = %n to %n step %n {
    %fixed = scf.if %flag -> index {
      %square = arith.muli %n, %n : index
      scf.yield %square : index
    } else {
      scf.yield %n : index
    }
    %varying = scf.if %flag -> index {
      %sum = arith.addi %fixed, %i : index
      scf.yield %sum : index
    } else {
      scf.yield %n : index
    }
    memref.store %varying, %out[] : memref<index>
  }
  return
}

// This pass moves no load, and takes nothing out of a conditional.
// CHECK-LABEL: @nothing_to_do
// CHECK-NEXT: affine.for
// CHECK-NEXT: memref.load
// CHECK-NEXT: scf.if
// CHECK-NEXT: arith.muli
func.func @nothing_to_do(%in: memref<i1>, %n: index) {
  affine.for %i = 0 to 8 {
    %flag = memref.load %in[] : memref<i1>
    scf.if %flag {
      %square = arith.muli %n, %n : index
    }
  }
  return
}
