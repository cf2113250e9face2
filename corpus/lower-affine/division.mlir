// The three divisions round as affine maps define them, which folding the lowered code shows.
// RUN: cufir-opt --lower-affine --canonicalize --split-input-file --verify-diagnostics %s | FileCheck %s

#mod = affine_map<(i) -> (i mod 4)>
#floor = affine_map<(i) -> (i floordiv 4)>
#ceiling = affine_map<(i) -> (i ceildiv 4)>

// CHECK-LABEL: func @negative
// CHECK: return %c1, %c-2, %c-1 :
func.func @negative() -> (index, index, index) {
  %n = arith.constant -7 : index
  %0 = affine.apply #mod(%n)
  %1 = affine.apply #floor(%n)
  %2 = affine.apply #ceiling(%n)
  return %0, %1, %2 : index, index, index
}

// CHECK-LABEL: func @positive
// CHECK: return %c3, %c1, %c2 :
func.func @positive() -> (index, index, index) {
  %n = arith.constant 7 : index
  %0 = affine.apply #mod(%n)
  %1 = affine.apply #floor(%n)
  %2 = affine.apply #ceiling(%n)
  return %0, %1, %2 : index, index, index
}

// CHECK-LABEL: func @exact
// CHECK: return %c0, %c-2, %c-2 :
func.func @exact() -> (index, index, index) {
  %n = arith.constant -8 : index
  %0 = affine.apply #mod(%n)
  %1 = affine.apply #floor(%n)
  %2 = affine.apply #ceiling(%n)
  return %0, %1, %2 : index, index, index
}

// -----

func.func @negative_divisor(%n: index) -> index {
  // expected-error@+1 {{divides by a constant that is not positive}}
  %0 = affine.apply affine_map<(i) -> (i mod -3)>(%n)
  return %0 : index
}
