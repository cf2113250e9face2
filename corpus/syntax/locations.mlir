// RUN: cufir-opt --mlir-print-debuginfo %s | FileCheck %s
// Locations survive, whether their aliases come before or after their uses.

// CHECK: func.func @f(%arg0: i32 loc("a.f90":1:2))
// CHECK:   return loc(#[[CALL:.*]])
// CHECK: } loc(#[[LATE:.*]])
// CHECK: #[[LATE]] = loc("a.f90":3:4)
// CHECK: #[[CALL]] = loc(callsite(#{{.*}} at #{{.*}}))
#early = loc("a.f90":1:2)
func.func @f(%x: i32 loc(#early)) {
  return loc(callsite("inlined" at #early))
} loc(#late)
#late = loc("a.f90":3:4)
