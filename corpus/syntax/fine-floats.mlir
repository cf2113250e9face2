// RUN: cufir-opt %s | FileCheck %s --check-prefix=ECHO
// RUN: cufir-opt --cse %s | FileCheck %s --check-prefix=EXACT
// MLIR's reader rounds decimal literals to f64. Echoed, such a literal is printed as fir-opt prints
// it; after a pass it is printed as bits, so that flang reads the value that it wrote.

// ECHO: arith.constant 0.100000000000000005551 : f80
// EXACT: arith.constant 0x3FFBCCCCCCCCCCCCCCCD : f80
func.func @tenth() -> f80 {
  %tenth = arith.constant 0.1 : f80
  return %tenth : f80
}
