// The rules of the GPU dialect that operations of other dialects follow too.
#ifndef CUFIR_DIALECT_GPU_VERIFY_H
#define CUFIR_DIALECT_GPU_VERIFY_H

#include "interfaces/verify.h"

// The reference is @module::@kernel. `kernel` stays NULL if the module is already a binary.
bool gpu_check_kernel(const Check *check, const Attribute *reference, const Operation **kernel);

// The gpu.known_* attributes, which any function can have.
bool gpu_check_known_sizes(const Check *check, const Operation *function);

#endif
