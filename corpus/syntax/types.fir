// RUN: cufir-opt --allow-unregistered-dialect %s | FileCheck %s
// RUN: cufir-opt --allow-unregistered-dialect --mlir-print-op-generic %s \
// RUN:   | cufir-opt --allow-unregistered-dialect | FileCheck %s
// Types, including derived types that refer to themselves and names that are also keywords.

!node = !fir.type<node{to:i32,i1:f32,next:!fir.box<!fir.ptr<!fir.type<node>>>}>
// CHECK: @records(!fir.ref<!fir.type<node{to:i32,i1:f32,next:!fir.box<!fir.ptr<!fir.type<node>>>}>>, !fir.type<node{to:i32,
func.func private @records(!fir.ref<!node>, !fir.type<node>)
// CHECK: @shapes(!fir.array<0xf32>, !fir.array<?x3x!fir.char<1,?>>, !fir.box<!fir.array<*:i8>>, memref<*xf32>, memref<4xi8, 3>, !hlfir.expr<?xnone?>)
func.func private @shapes(!fir.array<0xf32>, !fir.array<? x 3 x !fir.char<1, ?>>, !fir.box<!fir.array<*:i8>>, memref<*xf32>, memref<4xi8, 3>, !hlfir.expr<?xnone?>)
// CHECK: @others(!fir.ref<i32, volatile>, !llvm.struct<(ptr<1>, array<2 x i8>)>, !b.c<1,2>) -> (() -> i1)
func.func private @others(!fir.ref<i32, volatile>, !llvm.struct<(!llvm.ptr<1>, array<2 x i8>)>, !b.c<1,2>) -> (() -> i1)
