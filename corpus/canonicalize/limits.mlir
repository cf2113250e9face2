// A value that depends on itself cannot hang the pass, and test-convergence reports a limit.
// RUN: cufir-opt --canonicalize %s | FileCheck %s
// RUN: not cufir-opt --canonicalize="max-iterations=1 test-convergence" %s 2>&1 \
// RUN:   | FileCheck %s --check-prefix=LIMIT

// LIMIT: error: {{.*}} was still changing
// CHECK-LABEL: @cut_off_loop
// CHECK-NEXT: arith.constant 2
// CHECK-NEXT: return
func.func @cut_off_loop() -> i32 {
  %false = arith.constant false
  %one = arith.constant 1 : i32
  %two = arith.addi %one, %one : i32
  cf.cond_br %false, ^head(%one : i32), ^done
^head(%n: i32):
  %next = arith.addi %n, %one : i32
  cf.br ^tail
^tail:
  cf.br ^head(%next : i32)
^done:
  return %two : i32
}
