// Block arguments go from every branch that passes them, unless one of the branches is unknown.
// RUN: cufir-opt --allow-unregistered-dialect --remove-dead-values %s | FileCheck %s

// CHECK-LABEL: func.func @cases
// CHECK: fir.select_case %arg0 : i32 [#fir.interval, %arg1, %arg2, ^bb1(%arg2 : i32), #fir.point, %arg1, ^bb2, unit, ^bb1(%arg0 : i32)]
func.func @cases(%k: i32, %a: i32, %b: i32) -> i32 {
  fir.select_case %k : i32 [#fir.interval, %a, %b, ^join(%a, %b : i32, i32),
                            #fir.point, %a, ^other(%b : i32), unit, ^join(%b, %k : i32, i32)]
^join(%unused: i32, %used: i32):
  return %used : i32
^other(%ignored: i32):
  return %k : i32
}

// CHECK-LABEL: func.func @switch
// CHECK: default: ^bb1(%arg0 : i32),
// CHECK-NEXT: 1: ^bb1(%arg1 : i32),
// CHECK-NEXT: 2: ^bb1(%arg0 : i32)
func.func @switch(%k: i32, %a: i32) -> i32 {
  cf.switch %k : i32, [default: ^join(%k, %a : i32, i32), 1: ^join(%a, %k : i32, i32),
                       2: ^join(%k, %k : i32, i32)]
^join(%used: i32, %unused: i32):
  return %used : i32
}

// CHECK-LABEL: func.func @foreign
// CHECK: cf.cond_br %arg0, ^bb1, ^bb2(%arg1 : i32)
// CHECK: ^bb2(%{{[0-9]+}}: i32):
func.func @foreign(%c: i1, %a: i32) {
  cf.cond_br %c, ^jump, ^join(%a : i32)
^jump:
  "foreign.jump"(%a)[^join] : (i32) -> ()
^join(%unused: i32):
  return
}
