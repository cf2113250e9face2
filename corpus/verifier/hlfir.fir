// The rules of HLFIR's operations.
// RUN: cufir-opt --split-input-file --verify-diagnostics %s

func.func @f(%a: !fir.ref<f32>, %x: f32) {
  // expected-error@+1 {{only an allocatable}}
  hlfir.assign %x to %a realloc : f32, !fir.ref<f32>
  return
}

// -----

func.func @f(%a: !fir.ref<!fir.array<4xf32>>, %s: !fir.shapeshift<1>) {
  // expected-error@+1 {{does not fit its operands}}
  %0:2 = hlfir.declare %a(%s) {uniq_name = "a"} : (!fir.ref<!fir.array<4xf32>>, !fir.shapeshift<1>) -> (!fir.ref<!fir.array<4xf32>>, !fir.ref<!fir.array<4xf32>>)
  return
}

// -----

func.func @f(%a: !fir.box<!fir.array<?xf32>>, %i: index) {
  // expected-error@+1 {{needs 1 subscript}}
  %0 = hlfir.designate %a (%i, %i) : (!fir.box<!fir.array<?xf32>>, index, index) -> !fir.ref<f32>
  return
}

// -----

func.func @f(%a: !fir.box<!fir.array<?xf32>>, %i: index) {
  // expected-error@+1 {{shape must have rank 1}}
  %0 = hlfir.designate %a (%i:%i:%i) : (!fir.box<!fir.array<?xf32>>, index, index, index) -> !fir.box<!fir.array<?xf32>>
  return
}

// -----

func.func @f(%a: !fir.ref<!fir.type<t{a:i32}>>) {
  // expected-error@+1 {{does not have}}
  %0 = hlfir.designate %a{"b"} : (!fir.ref<!fir.type<t{a:i32}>>) -> !fir.ref<i32>
  return
}

// -----

func.func @f(%a: !hlfir.expr<?x?xf32>, %d: i32) {
  // expected-error@+1 {{must have rank 1}}
  %0 = hlfir.sum %a dim %d : (!hlfir.expr<?x?xf32>, i32) -> !hlfir.expr<?x?xf32>
  return
}

// -----

func.func @f(%a: !hlfir.expr<?xf32>) {
  // expected-error@+1 {{result of integer type}}
  %0 = hlfir.minloc %a : (!hlfir.expr<?xf32>) -> !hlfir.expr<1xf32>
  return
}

// -----

func.func @f(%a: !hlfir.expr<?xf32>) {
  // expected-error@+1 {{two matrices}}
  %0 = hlfir.matmul %a %a : (!hlfir.expr<?xf32>, !hlfir.expr<?xf32>) -> !hlfir.expr<?xf32>
  return
}

// -----

func.func @f(%a: !hlfir.expr<?x?xf32>, %s: !hlfir.expr<?x?xi32>) {
  // expected-error@+1 {{shift must have rank 1}}
  %0 = hlfir.cshift %a %s : (!hlfir.expr<?x?xf32>, !hlfir.expr<?x?xi32>) -> !hlfir.expr<?x?xf32>
  return
}

// -----

func.func @f(%a: !fir.boxchar<1>, %b: !fir.boxchar<2>) {
  // expected-error@+1 {{of one kind}}
  %0 = hlfir.cmpchar eq %a %b : (!fir.boxchar<1>, !fir.boxchar<2>) -> i1
  return
}

// -----

func.func @f(%s: !fir.shape<1>) {
  // expected-error@+1 {{does not have}}
  %0 = hlfir.get_extent %s {dim = 1 : index} : (!fir.shape<1>) -> index
  return
}

// -----

func.func @f(%s: !fir.shape<2>, %x: f32) {
  // expected-error@+1 {{must have type index}}
  %0 = hlfir.elemental %s : (!fir.shape<2>) -> !hlfir.expr<?x?xf32> {
^bb0(%i: index, %j: i32):
    hlfir.yield_element %x : f32
  }
  return
}

// -----

func.func @f(%c: i1) {
  // expected-error@+1 {{array of logicals}}
  hlfir.where { hlfir.yield %c : i1 } do {}
  return
}
