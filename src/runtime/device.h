// The devices as the program numbers them. Each is opened at its first use, with one in-order
// queue. Every stream runs in that queue, which is one of the orders that CUDA allows.
#ifndef CUFIR_RUNTIME_DEVICE_H
#define CUFIR_RUNTIME_DEVICE_H

#include "runtime/platform.h"
#include "runtime/status.h"

typedef struct Device {
  DeviceInfo info;
  size_t number;
  cl_context context;
  cl_command_queue queue;
  bool busy;            // the queue may hold work
  size_t used_bytes;    // in all allocations
  size_t managed_count; // of allocations
  void *output;         // the buffer that kernels print to, once one needs it
} Device;

// Zero if there is none, without a message.
size_t device_count(void);

// The device need not be open.
Status device_at(int number, Device **device);
Status device_select(int number);

// The thread's device, open.
Status device_current(Device **device);

// Waits until the queue is empty.
Status device_wait(Device *device);

// Waits for the thread's device. Fails too if it has refused a kernel, whose results are then
// missing.
Status device_synchronize(void);

#endif
