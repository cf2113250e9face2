// What each of the two passes rewrites, and what it must leave.
// RUN: cufir-opt --int-range-optimizations %s | FileCheck %s
// RUN: cufir-opt --arith-unsigned-when-equivalent %s | FileCheck %s --check-prefix=UNSIGNED

// CHECK-LABEL: func.func @idle
// CHECK-NEXT: %[[BYTE:.*]] = arith.extui
// CHECK-NEXT: return %[[BYTE]]
func.func @idle(%x: i8, %other: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %limit = arith.constant 256 : i32
  %byte = arith.extui %x : i8 to i32
  %same = arith.remsi %byte, %limit : i32
  %is_negative = arith.cmpi slt, %same, %zero : i32
  %chosen = arith.select %is_negative, %other, %same : i32
  return %chosen : i32
}

// CHECK-LABEL: func.func @lanes
// CHECK-NEXT: arith.constant dense<true> : vector<2xi1>
func.func @lanes(%x: vector<2xi8>) -> vector<2xi1> {
  %limits = arith.constant dense<[256, 300]> : vector<2xi32>
  %bytes = arith.extui %x : vector<2xi8> to vector<2xi32>
  %below = arith.cmpi slt, %bytes, %limits : vector<2xi32>
  return %below : vector<2xi1>
}

// No range is kept for more than 128 bits, and arith.constant cannot give an unsigned type.
// CHECK-LABEL: func.func @other_types
// CHECK: arith.cmpi slt
// CHECK: fir.convert
func.func @other_types(%x: i256) -> (i1, ui32) {
  %three = arith.constant 3 : i32
  %less = arith.cmpi slt, %x, %x : i256
  %unsigned = fir.convert %three : (i32) -> ui32
  return %less, %unsigned : i1, ui32
}

// UNSIGNED-LABEL: func.func @twins
// UNSIGNED: arith.divui %0, %1 exact : i32
// UNSIGNED-NEXT: arith.divui %0, %1 : i32
// UNSIGNED-NEXT: arith.cmpi uge
// UNSIGNED-NEXT: arith.remsi
// UNSIGNED-NEXT: arith.cmpi slt
func.func @twins(%a: i8, %b: i8, %any: i32) -> (i32, i32, i1, i32, i1) {
  %x = arith.extui %a : i8 to i32
  %y = arith.extui %b : i8 to i32
  %0 = arith.divsi %x, %y exact : i32
  %1 = arith.floordivsi %x, %y : i32
  %2 = arith.cmpi sge, %x, %y : i32
  %3 = arith.remsi %x, %any : i32
  %4 = arith.cmpi slt, %any, %y : i32
  return %0, %1, %2, %3, %4 : i32, i32, i1, i32, i1
}
