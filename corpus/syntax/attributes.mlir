// RUN: cufir-opt --allow-unregistered-dialect %s | FileCheck %s
// RUN: cufir-opt --allow-unregistered-dialect --mlir-print-op-generic %s \
// RUN:   | cufir-opt --allow-unregistered-dialect | FileCheck %s
// Attributes are printed in MLIR's one spelling, whichever was read.

// CHECK: #map = affine_map<(d0, d1)[s0] -> (d0 * 3 + s0 - 2, d1 mod 4)>
// CHECK: #set = affine_set<(d0) : (-d0 + 9 >= 0, d0 - 1 == 0)>
// CHECK: "a.numbers"() {a = -1 : i8, b = 255 : ui8, c = true, d = 16 : i64, e = -170141183460469231731687303715884105728 : i128, f = -1 : i136}
"a.numbers"() {f = 0xFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFF : i136, a = 255 : i8, b = 255 : ui8, c = 1 : i1, d = 0x10, e = 0x80000000000000000000000000000000 : i128} : () -> ()
// CHECK: "a.floats"() {all = [1.500000e+00, 0.33333333333333331, 1.000000e-01 : f32, 0x7FC00000 : f32, 0x4B3C614E : f32, -0.000000e+00 : f16, 1.23456789E-8]}
"a.floats"() {all = [1.5, 0.3333333333333333, 0.1 : f32, 0x7FC00000 : f32, 12345678.0 : f32, -0.0 : f16, 1.23456789e-8]} : () -> ()
// CHECK: "a.text"() {"needs quotes", s = "tab\09quote\22 \C3\A9", to = @"a b"::@c}
"a.text"() {s = "tab\tquote\" é", "needs quotes", to = @"a b"::@c} : () -> ()
// CHECK: "a.dense"() {a = dense<7> : tensor<2x2xi32>, b = dense<{{\[}}[1, 2], [3, 4]]> : tensor<2x2xi8>, c = dense<[1, 2]> : vector<2xi16>, d = array<i1: true, false>}
"a.dense"() {a = dense<[[7, 7], [7, 7]]> : tensor<2x2xi32>, b = dense<[[1, 2], [3, 4]]> : tensor<2x2xi8>, c = dense<"0x01000200"> : vector<2xi16>, d = array<i1: true, false>} : () -> ()
// CHECK: "a.dialect"() {flags = #fir.var_attrs<optional, target>, math = #arith.fastmath<fast>, other = #omp.c<x = [1, 2]>, unknown = #b.c< x=1>}
"a.dialect"() {flags = #fir.var_attrs<target,optional>, math = #arith.fastmath<nnan,fast>, other = #omp.c< x=[1,2] >, unknown = #b.c< x=1>} : () -> ()
// CHECK: "a.affine"() {map = #map, set = #set}
"a.affine"() {map = affine_map<(i, j)[n] -> (i + 2 * i - 2 + n, j - (j floordiv 4) * 4)>, set = affine_set<(i) : (i <= 9, i == 1)>} : () -> ()
