// Each part is a module of its own, an error in one does not stop the next, and lines count from
// the top of the file.
// RUN: not cufir-opt --split-input-file %s 2> log | FileCheck %s
// RUN: FileCheck %s --check-prefix=ERROR < log

// CHECK: func.func private @same()
// CHECK: {{^// -{5}$}}
func.func private @same()

// -----

// ERROR: split.mlir:[[@LINE+2]]:1: error:
// ERROR-NEXT: {{^}}func.fnuc
func.fnuc private @same()

// -----

// CHECK-NEXT: {{^// -{5}$}}
// CHECK-NEXT: module {
// CHECK-NEXT: func.func private @same(i32)
func.func private @same(i32)
