// Integer folds, and the places where a fold would add poison or hide a trap.
// RUN: cufir-opt --canonicalize=test-convergence %s | FileCheck %s

// CHECK-LABEL: @offsets_combine
// CHECK-NEXT: %[[K:.*]] = arith.constant 4 : i32
// CHECK-NEXT: %[[R:.*]] = arith.addi %arg0, %[[K]] overflow<nsw> : i32
// CHECK-NEXT: return %[[R]]
func.func @offsets_combine(%i: i32) -> i32 {
  %one = arith.constant 1 : i32
  %five = arith.constant 5 : i32
  %a = arith.subi %i, %one overflow<nsw> : i32
  %b = arith.addi %five, %a overflow<nsw> : i32
  return %b : i32
}

// For i = -100 the input gives 100, and an nsw addition of -56 would give poison.
// CHECK-LABEL: @wrapped_offset_loses_its_flag
// CHECK: arith.addi %arg0, %c-56_i8 : i8
func.func @wrapped_offset_loses_its_flag(%i: i8) -> i8 {
  %step = arith.constant 100 : i8
  %a = arith.addi %i, %step overflow<nsw> : i8
  %b = arith.addi %a, %step overflow<nsw> : i8
  return %b : i8
}

// CHECK-LABEL: @traps_stay
// CHECK: arith.divsi %c-128_i8, %c-1_i8
// CHECK: arith.remui %c-1_i8, %c0_i8
func.func @traps_stay() -> (i8, i8) {
  %least = arith.constant -128 : i8
  %minus = arith.constant -1 : i8
  %zero = arith.constant 0 : i8
  %a = arith.divsi %least, %minus : i8
  %b = arith.remui %minus, %zero : i8
  return %a, %b : i8, i8
}

// CHECK-LABEL: @only_a_lossless_round_trip_goes
// CHECK-NEXT: arith.index_cast %arg0 : index to i8
// CHECK-NEXT: %[[BACK:.*]] = arith.index_cast
// CHECK-NEXT: return %[[BACK]], %arg1
func.func @only_a_lossless_round_trip_goes(%wide: index, %narrow: i8) -> (index, i8) {
  %a = arith.index_cast %wide : index to i8
  %b = arith.index_cast %a : i8 to index
  %c = arith.index_cast %narrow : i8 to index
  %d = arith.index_cast %c : index to i8
  return %b, %d : index, i8
}

// CHECK-LABEL: @splats_and_bit_counts
// CHECK-DAG: %[[V:.*]] = arith.constant dense<9> : vector<4xi16>
// CHECK: return %[[V]], %c12_i16, %c2_i16, %c-1_i16
func.func @splats_and_bit_counts() -> (vector<4xi16>, i16, i16, i16) {
  %threes = arith.constant dense<3> : vector<4xi16>
  %twelve = arith.constant 12 : i16
  %minus = arith.constant -1 : i16
  %a = arith.muli %threes, %threes : vector<4xi16>
  %b = math.ctlz %twelve : i16
  %c = math.cttz %twelve : i16
  %d = math.ipowi %minus, %minus : i16
  return %a, %b, %c, %d : vector<4xi16>, i16, i16, i16
}
