// A function keeps its signature if anything but a direct call in this module can reach it.
// RUN: cufir-opt --allow-unregistered-dialect --remove-dead-values %s | FileCheck %s

// CHECK: @public(%arg0: i32)
func.func @public(%x: i32) { return }

// CHECK: @declared(i32)
func.func private @declared(i32)

// CHECK: @address_taken(%arg0: i32)
func.func private @address_taken(%x: i32) { return }

// CHECK: @bound(%arg0: i32)
func.func private @bound(%x: i32) { return }

// CHECK: @in_attribute(%arg0: i32)
func.func private @in_attribute(%x: i32) { return }

// CHECK: @in_foreign_attribute(%arg0: i32)
func.func private @in_foreign_attribute(%x: i32) { return }

// CHECK: @kernel(%arg0: i32)
func.func private @kernel(%x: i32) attributes {cuf.proc_attr = #cuf.cuda_proc<global>} { return }

// The linker may pick another module's copy.
// CHECK: @shared_copy(%arg0: i32)
func.func private @shared_copy(%x: i32) attributes {llvm.linkage = #llvm.linkage<linkonce_odr>} {
  return
}

// CHECK: @called_wrongly(%arg0: i32)
func.func private @called_wrongly(%x: i32) { return }

// Internal linkage, for contrast.
// CHECK: @contained()
func.func @contained(%x: i32) attributes {llvm.linkage = #llvm.linkage<internal>} { return }

fir.type_info @shape : !fir.type<shape{n:i32}> dispatch_table {
  fir.dt_entry "area", @bound
}

// CHECK-LABEL: func.func @user
// CHECK: fir.call @public(%arg0)
// CHECK: fir.call @declared(%arg0)
// CHECK: fir.call @address_taken(%arg0)
// CHECK: fir.call @called_wrongly(%arg0, %arg0)
// CHECK: fir.call @contained()
func.func @user(%x: i32) attributes {test.list = [{at = @in_attribute}],
                                     test.other = #foreign.routine<[@in_foreign_attribute]>} {
  fir.call @public(%x) : (i32) -> ()
  fir.call @declared(%x) : (i32) -> ()
  fir.call @address_taken(%x) : (i32) -> ()
  %pointer = fir.address_of(@address_taken) : (i32) -> ()
  fir.call %pointer(%x) : (i32) -> ()
  fir.call @called_wrongly(%x, %x) : (i32, i32) -> ()
  fir.call @contained(%x) : (i32) -> ()
  return
}
