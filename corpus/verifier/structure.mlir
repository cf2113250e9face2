// What holds for every operation: its table entry, terminators, isolation, dominance and symbols.
// RUN: cufir-opt --split-input-file --verify-diagnostics %s

func.func @f(%a: i32) {
  // expected-error@+1 {{needs 1 result}}
  "arith.addi"(%a, %a) : (i32, i32) -> ()
  return
}

// -----

func.func @f(%a: f32) {
  // expected-error@+1 {{must be a signless integer}}
  %0 = arith.addi %a, %a : f32
  return
}

// -----

func.func @f(%a: i32, %b: i64) {
  // expected-error@+1 {{must have type}}
  %0 = "arith.addi"(%a, %b) : (i32, i64) -> i32
  return
}

// -----

func.func @f(%a: i32) {
  // expected-error@+1 {{needs the attribute 'predicate'}}
  %0 = "arith.cmpi"(%a, %a) : (i32, i32) -> i1
  return
}

// -----

func.func @f(%a: i32) {
  // expected-error@+1 {{cannot have "eq"}}
  %0 = "arith.cmpi"(%a, %a) <{predicate = "eq"}> : (i32, i32) -> i1
  return
}

// -----

func.func @f(%a: i32) {
  // expected-error@+1 {{0 regions}}
  %0 = "arith.addi"(%a, %a) ({}) : (i32, i32) -> i32
  return
}

// -----

func.func @f(%c: i1) {
  // expected-error@+1 {{needs a block}}
  "scf.if"(%c) ({}, {}) : (i1) -> ()
  return
}

// -----

func.func @f() {
  // expected-error@+1 {{is no terminator}}
  %0 = arith.constant 0 : i32
}

// -----

func.func @f() {
  // expected-error@+1 {{must be the last}}
  return
  return
}

// -----

func.func @f() {
  // expected-error@+1 {{must stand directly in}}
  gpu.terminator
}

// -----

func.func @f(%a: i32) {
  // expected-error@+1 {{not defined on every path}}
  %0 = arith.addi %1, %a : i32
  %1 = arith.addi %a, %a : i32
  return
}

// -----

func.func @f(%c: i1) {
  cf.cond_br %c, ^left, ^join
^left:
  %0 = arith.constant 0 : i32
  cf.br ^join
^join:
  // expected-error@+1 {{not defined on every path}}
  %1 = arith.addi %0, %0 : i32
  return
}

// -----

func.func @f(%c: i1, %a: i32) {
  %0 = scf.if %c -> i32 {
    // expected-error@+1 {{not defined on every path}}
    scf.yield %0 : i32
  } else {
    scf.yield %a : i32
  }
  return
}

// -----

// expected-error@+1 {{depends on its own result}}
%0 = arith.addi %1, %1 : i32
%1 = arith.addi %0, %0 : i32

// -----

func.func @f(%x: f32) {
  %0 = gpu.all_reduce %x {
^bb0(%a: f32, %b: f32):
    // expected-error@+1 {{is not defined}}
    gpu.yield %x : f32
  } : (f32) -> f32
  return
}

// -----

func.func @f() {
^entry:
  // expected-error@+1 {{branches to the entry block}}
  cf.br ^entry
}

// -----

func.func @f(%a: i32) {
  // expected-error@+1 {{successor operand #0 must have type}}
  cf.br ^next(%a : i32)
^next(%b: i64):
  return
}

// -----

func.func @f(%a: i32) {
  // expected-error@+1 {{must add up}}
  "cf.switch"(%a)[^next, ^next] <{case_operand_segments = array<i32: 2>, case_values = dense<1> : vector<1xi32>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
^next:
  return
}

// -----

// expected-note@+1 {{first definition}}
func.func private @f()
// expected-error@+1 {{defines @f a second time}}
func.func private @f()

// -----

// expected-error@+1 {{must be private}}
func.func @f()

// -----

func.func @f() {
  // expected-error@+1 {{must stand directly in a module}}
  func.func private @g()
  return
}

// -----

// expected-error@+1 {{must start with a dialect's}}
func.func private @f() -> (i32 {plain})

// -----

// expected-error@+1 {{must start with a dialect's}}
module attributes {plain} {}

// -----

func.func @f() {
  // expected-error@+1 {{which is no 'func.func'}}
  call @missing() : () -> ()
  return
}

// -----

func.func @f(%a: i32) {
  %0 = arith.extsi %a : i32 to i64
  // expected-error@+1 {{argument #0 must have type}}
  call @f(%0) : (i64) -> ()
  return
}

// -----

func.func @f(%a: i32) {
  // expected-error@+1 {{needs 0 operands}}
  return %a : i32
}
