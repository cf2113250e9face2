// Arguments and results of private functions go when no call needs them, also round a recursion.
// RUN: cufir-opt --remove-dead-values %s | FileCheck %s

// CHECK-LABEL: func.func private @countdown(%arg0: i32 {test.kept}) -> i32 {
// CHECK-NOT: arith.muli
// CHECK: call @countdown(%{{[0-9]+}}) : (i32) -> i32
func.func private @countdown(%product: i32 {test.gone}, %n: i32 {test.kept}) -> (i32, i32) {
  %one = arith.constant 1 : i32
  %done = arith.cmpi eq, %n, %one : i32
  %r:2 = scf.if %done -> (i32, i32) {
    scf.yield %product, %n : i32, i32
  } else {
    %more = arith.muli %product, %n : i32
    %less = arith.subi %n, %one : i32
    %inner:2 = func.call @countdown(%more, %less) : (i32, i32) -> (i32, i32)
    scf.yield %inner#0, %inner#1 : i32, i32
  }
  return %r#0, %r#1 : i32, i32
}

// Each result is needed by one of the two calls.
// CHECK-LABEL: func.func private @pair(%arg0: i32) -> (i32, i32)
func.func private @pair(%x: i32) -> (i32, i32) {
  return %x, %x : i32, i32
}

// CHECK-LABEL: func.func private @never_called() {
// CHECK-NEXT: return
func.func private @never_called(%x: f32) -> f32 {
  %y = arith.negf %x : f32
  return %y : f32
}

// CHECK-LABEL: func.func @entry(%arg0: i32, %arg1: i32) -> (i32, i32, i32)
// CHECK-NEXT: call @countdown(%arg1) : (i32) -> i32
// CHECK-COUNT-2: call @pair(%arg1) : (i32) -> (i32, i32)
func.func @entry(%unused: i32, %n: i32) -> (i32, i32, i32) {
  %c:2 = call @countdown(%unused, %n) : (i32, i32) -> (i32, i32)
  %a:2 = call @pair(%n) : (i32) -> (i32, i32)
  %b:2 = call @pair(%n) : (i32) -> (i32, i32)
  return %c#1, %a#0, %b#1 : i32, i32, i32
}
