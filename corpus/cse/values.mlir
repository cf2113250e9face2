// RUN: cufir-opt --allow-unregistered-dialect --cse %s | FileCheck %s
// An operation is replaced by an equal one that dominates it, and an unused one is erased.

// CHECK-LABEL: @equal
// CHECK-NEXT: %[[SUM:.*]] = arith.addi
// CHECK-NEXT: %[[CHECKED:.*]] = arith.addi {{.*}} overflow<nsw>
// CHECK-NEXT: %[[LEFT:.*]] = arith.subi
// CHECK-NEXT: %[[RIGHT:.*]] = arith.subi
// CHECK-NEXT: return %[[SUM]], %[[SUM]], %[[CHECKED]], %[[LEFT]], %[[RIGHT]]
func.func @equal(%a: i32, %b: i32) -> (i32, i32, i32, i32, i32) {
  %unused = arith.muli %a, %b : i32
  %0 = arith.addi %a, %b : i32
  %1 = arith.addi %b, %a : i32
  %2 = arith.addi %a, %b overflow<nsw> : i32
  %3 = arith.subi %a, %b : i32
  %4 = arith.subi %b, %a : i32
  return %0, %1, %2, %3, %4 : i32, i32, i32, i32, i32
}

// CHECK-LABEL: @branches
// CHECK-COUNT-2: arith.muli
func.func @branches(%a: i32, %flag: i1) -> i32 {
  cf.cond_br %flag, ^left, ^right
^left:
  %0 = arith.muli %a, %a : i32
  return %0 : i32
^right:
  %1 = arith.muli %a, %a : i32
  return %1 : i32
}

// CHECK-LABEL: @regions
// CHECK-NEXT: %[[SQUARE:.*]] = scf.if
// CHECK: %[[DOUBLE:.*]] = scf.if
// CHECK-NEXT: arith.addi
// CHECK: return %[[SQUARE]], %[[SQUARE]], %[[DOUBLE]]
func.func @regions(%a: i32, %flag: i1) -> (i32, i32, i32) {
  %0 = scf.if %flag -> i32 {
    %square = arith.muli %a, %a : i32
    scf.yield %square : i32
  } else {
    scf.yield %a : i32
  }
  %1 = scf.if %flag -> i32 {
    %square = arith.muli %a, %a : i32
    scf.yield %square : i32
  } else {
    scf.yield %a : i32
  }
  %2 = scf.if %flag -> i32 {
    %double = arith.addi %a, %a : i32
    scf.yield %double : i32
  } else {
    scf.yield %a : i32
  }
  return %0, %1, %2 : i32, i32, i32
}

// An unknown operation may be isolated from above.
// CHECK-LABEL: @unknown_region
// CHECK-NEXT: %[[ONE:.*]] = arith.constant
// CHECK-NEXT: "other.region"
// CHECK-NEXT: arith.constant
// CHECK: return %[[ONE]], %[[ONE]]
func.func @unknown_region() -> (i32, i32) {
  %0 = arith.constant 1 : i32
  "other.region"() ({
    %1 = arith.constant 1 : i32
    "other.yield"(%1) : (i32) -> ()
  }) : () -> ()
  %2 = arith.constant 1 : i32
  return %0, %2 : i32, i32
}

// Fewer lanes may take part in the shuffle under the condition.
// CHECK-LABEL: @shuffles
// CHECK-NEXT: gpu.shuffle
// CHECK-NEXT: scf.if
// CHECK-NEXT: gpu.shuffle
func.func @shuffles(%a: i32, %flag: i1, %out: memref<i32>) -> (i32, i32) {
  %0, %valid0 = gpu.shuffle xor %a, %a, %a : i32
  %1, %valid1 = gpu.shuffle xor %a, %a, %a : i32
  scf.if %flag {
    %2, %valid2 = gpu.shuffle xor %a, %a, %a : i32
    memref.store %2, %out[] : memref<i32>
  }
  return %0, %1 : i32, i32
}
