// What FIR's types cannot hold.
// RUN: cufir-opt --split-input-file --verify-diagnostics %s

// expected-error@+1 {{cannot refer to}}
func.func private @f(!fir.ref<!fir.ref<i32>>)

// -----

// expected-error@+1 {{cannot point to}}
func.func private @f(!fir.ptr<!fir.shape<1>>)

// -----

// expected-error@+1 {{another descriptor}}
func.func private @f(!fir.box<!fir.box<i32>>)

// -----

// expected-error@+1 {{Fortran data}}
func.func private @f(!fir.class<index>)

// -----

// expected-error@+1 {{must hold a function}}
func.func private @f(!fir.boxproc<i32>)

// -----

// expected-error@+1 {{must be an integer}}
func.func private @f(!fir.type<t(n:f32)>)

// -----

// expected-error@+1 {{of one name}}
func.func private @f(!fir.type<t{a:i32,a:i32}>)

// -----

// expected-error@+1 {{component of this type}}
func.func private @f(!fir.type<t{a:!fir.ref<i32>}>)

// -----

// expected-error@+1 {{contains itself}}
func.func private @f(!fir.type<t{a:!fir.array<2x!fir.type<t>>}>)
