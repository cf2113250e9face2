// The rules of the GPU dialect and of CUDA Fortran.
// RUN: cufir-opt --split-input-file --verify-diagnostics %s

func.func @f(%n: index) {
  // expected-error@+1 {{needs 12 induction variables}}
  "gpu.launch"(%n, %n, %n, %n, %n, %n) <{operandSegmentSizes = array<i32: 0, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0>}> ({ gpu.terminator }) : (index, index, index, index, index, index) -> ()
  return
}

// -----

module attributes {gpu.container_module} {
gpu.module @m {
  gpu.func @k(%x: f32) kernel { gpu.return }
}
func.func @f(%n: index, %c: i1) {
  scf.if %c {
    // expected-error@+1 {{argument #0 must have type}}
    gpu.launch_func @m::@k blocks in (%n, %n, %n) threads in (%n, %n, %n) args(%c : i1)
  }
  return
}
}

// -----

func.func @f(%n: index) {
  // expected-error@+1 {{gpu.container_module}}
  gpu.launch_func @m::@k blocks in (%n, %n, %n) threads in (%n, %n, %n)
  return
}

// -----

gpu.module @m {
  // expected-error@+1 {{cannot have results}}
  gpu.func @k(%x: f32) -> f32 kernel { gpu.return %x : f32 }
}

// -----

gpu.module @m {
  // expected-error@+1 {{must be in private memory}}
  gpu.func @k() private(%p: memref<f32, #gpu.address_space<global>>) { gpu.return }
}

// -----

// expected-error@+1 {{three values of type i32}}
func.func private @f() attributes {gpu.known_grid_size = 4 : i32}

// -----

func.func @f(%x: f32) {
  // expected-error@+1 {{with 'minsi'}}
  %0 = gpu.all_reduce minsi %x {} : (f32) -> f32
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error@+1 {{power of two}}
  %0 = gpu.subgroup_reduce add %x cluster(size = 3) : (f32) -> f32
  return
}

// -----

func.func @f() {
  // expected-error@+1 {{workgroup memory}}
  %0 = gpu.dynamic_shared_memory : memref<?xi8>
  return
}

// -----

func.func @f() {
  // expected-error@+1 {{needs device, managed}}
  %0 = cuf.alloc f32 {data_attr = #cuf.cuda<constant>} -> !fir.ref<f32>
  return
}

// -----

func.func @f(%a: !fir.ref<f32>) {
  // expected-error@+1 {{as its variable}}
  %0 = cuf.deallocate %a : !fir.ref<f32> {data_attr = #cuf.cuda<device>} -> i32
  return
}

// -----

func.func @f(%n: index) {
  // expected-error@+1 {{two bounds and a step}}
  "cuf.kernel"(%n, %n) <{operandSegmentSizes = array<i32: 0, 0, 0, 1, 1, 0, 0>}> ({ "fir.end"() : () -> () }) : (index, index) -> ()
  return
}

// -----

func.func @f(%p: !llvm.ptr) {
  // expected-error@+1 {{which is no 'gpu.module'}}
  cuf.register_kernel @m::@k(%p : !llvm.ptr)
  return
}
