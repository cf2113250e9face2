// The rules of FIR's operations.
// RUN: cufir-opt --split-input-file --verify-diagnostics %s

func.func @f() {
  // expected-error@+1 {{each extent}}
  %0 = fir.alloca !fir.array<?xf32>
  return
}

// -----

func.func @f() {
  // expected-error@+1 {{needs 1 length parameter}}
  %0 = fir.allocmem !fir.char<1,?>
  return
}

// -----

func.func @f(%a: i64, %r: !fir.ref<i32>) {
  // expected-error@+1 {{value must have type}}
  "fir.store"(%a, %r) : (i64, !fir.ref<i32>) -> ()
  return
}

// -----

func.func @f(%a: f32) {
  // expected-error@+1 {{cannot convert}}
  %0 = fir.convert %a : (f32) -> !fir.ref<f32>
  return
}

// -----

func.func @f(%a: !fir.type<t{a:i32}>) {
  // expected-error@+1 {{cannot convert}}
  %0 = fir.convert %a : (!fir.type<t{a:i32}>) -> !fir.type<u{a:i64}>
  return
}

// -----

func.func @f(%n: index) {
  // expected-error@+1 {{needs 2 bounds}}
  %0 = fir.shape %n : (index) -> !fir.shape<2>
  return
}

// -----

func.func @f(%n: index) {
  // expected-error@+1 {{needs 3 bounds}}
  %0 = fir.slice %n, %n : (index, index) -> !fir.slice<1>
  return
}

// -----

func.func @f(%a: !fir.ref<!fir.array<?xf32>>) {
  // expected-error@+1 {{needs a shape}}
  %0 = fir.declare %a {uniq_name = "a"} : (!fir.ref<!fir.array<?xf32>>) -> !fir.ref<!fir.array<?xf32>>
  return
}

// -----

func.func @f(%a: !fir.ref<i32>, %s: !fir.ref<!fir.array<4xi8>>) {
  // expected-error@+1 {{past the end}}
  %0 = fir.declare %a storage(%s[8]) {uniq_name = "a"} : (!fir.ref<i32>, !fir.ref<!fir.array<4xi8>>) -> !fir.ref<i32>
  return
}

// -----

func.func @f(%a: !fir.box<!fir.array<?xf32>>, %i: index) {
  // expected-error@+1 {{needs 1 subscript}}
  %0 = fir.array_coor %a %i, %i : (!fir.box<!fir.array<?xf32>>, index, index) -> !fir.ref<f32>
  return
}

// -----

func.func @f(%a: !fir.ref<!fir.array<?xf32>>, %i: index) {
  // expected-error@+1 {{more coordinates}}
  %0 = fir.coordinate_of %a, %i, %i : (!fir.ref<!fir.array<?xf32>>, index, index) -> !fir.ref<f32>
  return
}

// -----

func.func @f(%a: !fir.ref<!fir.type<t{a:i32}>>) {
  // expected-error@+1 {{does not have}}
  %0 = "fir.coordinate_of"(%a) <{baseType = !fir.ref<!fir.type<t{a:i32}>>, field_indices = array<i32: 1>}> : (!fir.ref<!fir.type<t{a:i32}>>) -> !fir.ref<i32>
  return
}

// -----

func.func @f(%a: !fir.ref<f32>, %s: !fir.shape<1>) {
  // expected-error@+1 {{for a scalar}}
  %0 = fir.embox %a(%s) : (!fir.ref<f32>, !fir.shape<1>) -> !fir.box<f32>
  return
}

// -----

func.func @f(%a: !fir.box<!fir.array<?xf32>>) {
  // expected-error@+1 {{must have rank 1}}
  %0 = fir.rebox %a : (!fir.box<!fir.array<?xf32>>) -> !fir.box<!fir.array<?x?xf32>>
  return
}

// -----

func.func @f(%a: !fir.box<!fir.array<?xf32>>) {
  // expected-error@+1 {{type of the elements}}
  %0 = fir.rebox %a : (!fir.box<!fir.array<?xf32>>) -> !fir.box<!fir.array<?xi32>>
  return
}

// -----

func.func @f(%a: !fir.array<?xf32>, %i: index) {
  // expected-error@+1 {{comes from 'fir.array_load'}}
  %0 = fir.array_fetch %a, %i : (!fir.array<?xf32>, index) -> f32
  return
}

// -----

func.func @f(%a: !fir.array<4xi32>, %x: i32) {
  // expected-error@+1 {{ends before it begins}}
  %0 = fir.insert_on_range %a, %x from (2) to (1) : (!fir.array<4xi32>, i32) -> !fir.array<4xi32>
  return
}

// -----

func.func @f() {
  // expected-error@+1 {{as long as its size}}
  %0 = "fir.string_lit"() {value = "ab", size = 2 : i64} : () -> !fir.char<1,3>
  return
}

// -----

func.func @f(%n: index) {
  // expected-error@+1 {{needs a callee}}
  "fir.call"(%n) : (index) -> ()
  return
}

// -----

func.func @f(%n: index) {
  // expected-error@+1 {{needs 1 induction variable}}
  "fir.do_loop"(%n, %n, %n) <{operandSegmentSizes = array<i32: 1, 1, 1, 0, 0>}> ({ fir.result }) : (index, index, index) -> ()
  return
}

// -----

func.func @f(%n: index, %x: f32) {
  %0 = fir.do_loop %i = %n to %n step %n iter_args(%y = %x) -> f32 {
    // expected-error@+1 {{needs 1 operand}}
    fir.result
  }
  return
}

// -----

func.func @f(%c: i1) {
  // expected-error@+1 {{other than 0}}
  fir.if %c weights([0, 0]) {}
  return
}

// -----

func.func @f(%a: f32) {
  // expected-error@+1 {{needs an integer}}
  fir.select %a : f32 [unit, ^next]
^next:
  return
}

// -----

func.func @f(%a: i32) {
  // expected-error@+1 {{wrong number of bounds}}
  "fir.select_case"(%a, %a)[^next] <{operandSegmentSizes = array<i32: 1, 1, 0>}> {case_tags = [#fir.interval], compare_operand_offsets = array<i32: 1>, target_operand_offsets = array<i32: 0>} : (i32, i32) -> ()
^next:
  return
}

// -----

func.func @f(%a: !fir.class<none>) {
  // expected-error@+1 {{default case last}}
  fir.select_type %a : !fir.class<none> [unit, ^next, #fir.type_is<i32>, ^next]
^next:
  return
}

// -----

// expected-error@+1 {{must describe a derived type}}
fir.type_info @t : i32

// -----

// expected-error@+1 {{needs a copy region}}
fir.local {type = local_init} @x : i32
