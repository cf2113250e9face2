// An anchor reaches only the operations that stand directly in the one around it.
// RUN: cufir-opt --pass-pipeline='builtin.module(func.func(canonicalize))' %s | FileCheck %s --check-prefix=OUTER
// RUN: cufir-opt --pass-pipeline='func.func(canonicalize{ top-down=false max-iterations="3" })' %s | FileCheck %s --check-prefix=OUTER
// RUN: cufir-opt --pass-pipeline 'builtin.module( builtin.module( any( cse, canonicalize ) ) )' %s | FileCheck %s --check-prefix=INNER
// RUN: cufir-opt --pass-pipeline='builtin.module(canonicalize)' %s | not grep arith.constant
// RUN: cufir-opt --pass-pipeline='builtin.module()' %s | grep arith.constant | count 2

// OUTER-NOT: arith.constant
// INNER: arith.constant 1
// INNER-NOT: arith.constant
func.func @outer() {
  %0 = arith.constant 1 : i32
  return
}

// OUTER: arith.constant 2
module {
  func.func @inner() {
    %0 = arith.constant 2 : i32
    return
  }
}
