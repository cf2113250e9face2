// Branches, structured control flow and dead block arguments.
// RUN: cufir-opt --canonicalize=test-convergence %s | FileCheck %s
// RUN: cufir-opt --canonicalize="top-down=false test-convergence" %s | FileCheck %s

func.func private @use(i32)

// CHECK-LABEL: @diamond_becomes_select
// CHECK-NEXT: %[[R:.*]] = arith.select %arg0, %arg1, %arg2
// CHECK-NEXT: return %[[R]]
func.func @diamond_becomes_select(%c: i1, %a: i32, %b: i32) -> i32 {
  cf.cond_br %c, ^left, ^right
^left:
  cf.br ^join(%a : i32)
^right:
  cf.br ^join(%b : i32)
^join(%r: i32):
  return %r : i32
}

// CHECK-LABEL: @counter_nobody_reads
// CHECK-NOT: arith.muli
// CHECK: ^bb1:
// CHECK-NOT: arith.muli
// CHECK: return
func.func @counter_nobody_reads(%c: i1, %a: i32) {
  cf.br ^loop(%a : i32)
^loop(%n: i32):
  %next = arith.muli %n, %a : i32
  func.call @use(%a) : (i32) -> ()
  cf.cond_br %c, ^loop(%next : i32), ^done
^done:
  return
}

// CHECK-LABEL: @endless_loop_stays
// CHECK: cf.br ^[[LOOP:.*]]
// CHECK: cf.br ^[[LOOP]]
func.func @endless_loop_stays() {
  cf.br ^a
^a:
  cf.br ^b
^b:
  cf.br ^a
}

// CHECK-LABEL: @single_trip
// CHECK-NEXT: call @use(%arg0)
// CHECK-NEXT: return
func.func @single_trip(%a: i32) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  scf.for %i = %c0 to %c4 step %c4 {
    func.call @use(%a) : (i32) -> ()
  }
  scf.for %i = %c4 to %c0 step %c4 {
    func.call @use(%a) : (i32) -> ()
  }
  return
}

// CHECK-LABEL: @neighbouring_ifs
// CHECK-NEXT: scf.if %arg0 {
// CHECK-NEXT: call @use(%arg1)
// CHECK-NEXT: call @use(%arg2)
// CHECK-NEXT: } else {
// CHECK-NEXT: call @use(%arg1)
func.func @neighbouring_ifs(%c: i1, %a: i32, %b: i32) {
  scf.if %c {
    func.call @use(%a) : (i32) -> ()
  }
  scf.if %c {
    func.call @use(%b) : (i32) -> ()
  } else {
    func.call @use(%a) : (i32) -> ()
  }
  return
}

// CHECK-LABEL: @known_regions
// CHECK-NEXT: call @use(%arg1)
// CHECK-NEXT: return
func.func @known_regions(%a: i32, %b: i32) {
  %false = arith.constant false
  %c7 = arith.constant 7 : index
  %chosen = scf.index_switch %c7 -> i32
  case 7 {
    scf.yield %b : i32
  }
  default {
    scf.yield %a : i32
  }
  %r = scf.while (%v = %chosen) : (i32) -> i32 {
    scf.condition(%false) %v : i32
  } do {
  ^bb0(%w: i32):
    scf.yield %a : i32
  }
  scf.execute_region {
    %f = func.constant @use : (i32) -> ()
    func.call_indirect %f(%r) : (i32) -> ()
    scf.yield
  }
  return
}
