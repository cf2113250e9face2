// The kernels that the program's objects have registered. A kernel is built for a device, with the
// others of its file, when it is first launched there.
#ifndef CUFIR_RUNTIME_KERNEL_H
#define CUFIR_RUNTIME_KERNEL_H

#include "runtime/variables.h"

// A kernel on one device.
typedef struct Kernel {
  const KernelInfo *info;
  const char *title; // for messages
  Device *device;
  cl_kernel object;
  const VariableTable *variables;
  size_t group_limit;
  Status status; // why it cannot run
} Kernel;

// Finds the kernel for the thread's device. Fails if the device would not run it correctly.
Status kernel_load(const void *handle, const Kernel **kernel);

#endif
