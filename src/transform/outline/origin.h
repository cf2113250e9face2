// The Fortran variable that an address or a descriptor in host code comes from.
#ifndef CUFIR_TRANSFORM_OUTLINE_ORIGIN_H
#define CUFIR_TRANSFORM_OUTLINE_ORIGIN_H

#include "transform/outline/device_module.h"

typedef enum Memory {
  MEMORY_HOST,
  MEMORY_DEVICE,
  MEMORY_MANAGED,          // both sides can reach it
  MEMORY_CONSTANT,         // a literal or named constant, whose value is in this file
  MEMORY_FOREIGN_CONSTANT, // a named constant from another file
} Memory;

typedef struct Origin {
  Value *variable; // the result of its first fir.declare, or without one its bare address
  Operation *global;
  Text name;
  Memory memory;       // of its data; the descriptor of a variable is always on the host
  uint32_t attributes; // FIR_VARIABLE_*
  bool is_element;     // the value was reached through a subscript
  bool is_indirect;    // the value was reached through a descriptor in memory
} Origin;

Origin find_origin(DeviceModule *device, Value *value);

// Whether the operation's first result is its first operand, or a part of it, in another form.
bool is_view(const Operation *operation);

// Whether it is a fir.coordinate_of that selects components of a derived type and nothing else.
bool selects_component(const Operation *operation);

#endif
