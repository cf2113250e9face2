// The rules of arith, complex, scf, affine, memref and llvm.
// RUN: cufir-opt --split-input-file --verify-diagnostics %s

func.func @f(%a: i32) {
  // expected-error@+1 {{wider than its operand}}
  %0 = arith.extsi %a : i32 to i16
  return
}

// -----

func.func @f(%a: f32) {
  // expected-error@+1 {{narrower than its operand}}
  %0 = arith.truncf %a : f32 to f64
  return
}

// -----

func.func @f(%a: f32) {
  // expected-error@+1 {{as wide as its operand}}
  %0 = arith.bitcast %a : f32 to i64
  return
}

// -----

func.func @f(%a: i32) {
  // expected-error@+1 {{an index on one side}}
  %0 = arith.index_cast %a : i32 to i64
  return
}

// -----

func.func @f(%a: vector<2xi32>) {
  // expected-error@+1 {{of one shape}}
  %0 = arith.sitofp %a : vector<2xi32> to vector<4xf32>
  return
}

// -----

func.func @f() {
  // expected-error@+1 {{without a sign}}
  %0 = arith.constant 1 : ui32
  return
}

// -----

func.func @f() {
  // expected-error@+1 {{real and an imaginary}}
  %0 = complex.constant [1.0] : complex<f64>
  return
}

// -----

func.func @f(%n: index, %x: f32) {
  %0 = scf.for %i = %n to %n step %n iter_args(%y = %x) -> f32 {
    // expected-error@+1 {{operand #0 must have type}}
    scf.yield %i : index
  }
  return
}

// -----

func.func @f(%n: index) {
  // expected-error@+1 {{needs 1 induction variable}}
  "scf.for"(%n, %n, %n) ({ scf.yield }) : (index, index, index) -> ()
  return
}

// -----

func.func @f(%c: i1) {
  // expected-error@+1 {{needs an else region}}
  %0 = scf.if %c -> i1 { scf.yield %c : i1 }
  return
}

// -----

func.func @f() {
  // expected-error@+1 {{ends in 'scf.condition'}}
  scf.while : () -> () { scf.yield } do { scf.yield }
  return
}

// -----

func.func @f(%n: index) {
  // expected-error@+1 {{has the case 1 twice}}
  scf.index_switch %n case 1 { scf.yield } case 1 { scf.yield } default { scf.yield }
  return
}

// -----

func.func @f(%n: index) {
  // expected-error@+1 {{needs 2 map operands}}
  %0 = "affine.apply"(%n) <{map = affine_map<(i, j) -> (i + j)>}> : (index) -> index
  return
}

// -----

func.func @f(%a: memref<4xf32>) {
  affine.for %i = 0 to 4 {
    // expected-error@+1 {{cannot be a symbol}}
    %0 = affine.load %a[symbol(%i)] : memref<4xf32>
  }
  return
}

// -----

func.func @f(%a: memref<4x4xf32>, %i: index) {
  // expected-error@+1 {{needs 2 subscripts}}
  %0 = memref.load %a[%i] : memref<4x4xf32>
  return
}

// -----

func.func @f() {
  // expected-error@+1 {{needs 1 size}}
  %0 = memref.alloc() : memref<?xf32>
  return
}

// -----

func.func @f(%a: memref<4xf32>) {
  // expected-error@+1 {{of one shape}}
  %0 = memref.cast %a : memref<4xf32> to memref<5xf32>
  return
}

// -----

memref.global @g : memref<4xf32>
func.func @f() {
  // expected-error@+1 {{result must have type}}
  %0 = memref.get_global @g : memref<2xf32>
  return
}

// -----

func.func @f(%s: !llvm.struct<(i32)>) {
  // expected-error@+1 {{outside its aggregate}}
  %0 = "llvm.extractvalue"(%s) <{position = array<i64: 1>}> : (!llvm.struct<(i32)>) -> i32
  return
}

// -----

func.func @f(%p: !llvm.ptr, %a: i32) {
  // expected-error@+1 {{cannot apply this operation}}
  %0 = llvm.atomicrmw fadd %p, %a seq_cst : !llvm.ptr, i32
  return
}
