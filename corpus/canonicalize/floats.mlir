// Floating-point folds keep every bit: signed zeros count, and two roundings stay two.
// RUN: cufir-opt --canonicalize=test-convergence %s | FileCheck %s

// CHECK-LABEL: @zeros
// CHECK: %[[SUM:.*]] = arith.addf %arg0, %cst : f32
// CHECK-NEXT: return %[[SUM]], %arg0
func.func @zeros(%x: f32) -> (f32, f32) {
  %plus = arith.constant 0.0 : f32
  %minus = arith.constant -0.0 : f32
  %a = arith.addf %x, %plus : f32
  %b = arith.addf %x, %minus : f32
  return %a, %b : f32, f32
}

// CHECK-LABEL: @two_roundings
// CHECK-NEXT: arith.sitofp %arg0 : i64 to f64
// CHECK-NEXT: arith.truncf
// CHECK-NEXT: fir.convert %arg1 : (f64) -> f32
// CHECK-NEXT: fir.convert {{.*}} : (f32) -> f16
func.func @two_roundings(%i: i64, %x: f64) -> (f32, f16) {
  %a = arith.sitofp %i : i64 to f64
  %b = arith.truncf %a : f64 to f32
  %c = fir.convert %x : (f64) -> f32
  %d = fir.convert %c : (f32) -> f16
  return %b, %d : f32, f16
}

// CHECK-LABEL: @functions
// CHECK-DAG: %[[ROOT:.*]] = arith.constant 1.500000e+00 : f64
// CHECK-DAG: %[[EVEN:.*]] = arith.constant 2.000000e+00 : f64
// CHECK: %[[BAD:.*]] = math.log
// CHECK: return %[[ROOT]], %[[EVEN]], %[[BAD]], %false
func.func @functions() -> (f64, f64, f64, i1) {
  %x = arith.constant 2.25 : f64
  %negative = arith.negf %x : f64
  %a = math.sqrt %x : f64
  %b = math.roundeven %a : f64
  %c = math.log %negative : f64
  %d = math.isinf %x : f64
  return %a, %b, %c, %d : f64, f64, f64, i1
}

// CHECK-LABEL: @complex_parts
// CHECK: %[[NEG:.*]] = arith.negf %arg1
// CHECK: %[[EXP:.*]] = complex.exp
// CHECK: return %[[NEG]], %[[EXP]]
func.func @complex_parts(%re: f32, %im: f32) -> (f32, complex<f32>) {
  %z = complex.create %re, %im : complex<f32>
  %n = complex.neg %z : complex<f32>
  %a = complex.im %n : complex<f32>
  %l = complex.log %z : complex<f32>
  %b = complex.exp %l : complex<f32>
  return %a, %b : f32, complex<f32>
}
