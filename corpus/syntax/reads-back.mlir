// What is printed reads back as itself.
// RUN: cufir-opt --allow-unregistered-dialect --mlir-print-op-generic %s -o %t
// RUN: cufir-opt --allow-unregistered-dialect --mlir-print-op-generic %t | cmp - %t
// RUN: FileCheck %s < %t

// CHECK: affine_map<() -> (-9223372036854775808)>
func.func @from_the_smallest_index() {
  affine.for %i = -9223372036854775808 to 0 {
  }
  return
}

// CHECK: #omp.holder<first, !fir.type<pair{x:i32,y:i32}>>
// CHECK: !omp.holder<!fir.type<pair{x:i32,y:i32}>>
!pair = !fir.type<pair{x:i32,y:i32}>
func.func private @in_an_attribute() attributes {a.b = #omp.holder<first,!pair>}
func.func private @in_a_type(!omp.holder<!pair>)

// An unknown dialect's text stays as it is, also inside another attribute.
// CHECK: #omp.holder<#some.thing<#name,1>, !some.thing<#name,2>>
#thing = #some.thing<#name,1>
!thing = !some.thing<#name,2>
func.func private @unknown_inside() attributes {a.b = #omp.holder<#thing,!thing>}

// CHECK: }) {gpu.func} : () -> ()
module attributes {gpu.func} {
}
