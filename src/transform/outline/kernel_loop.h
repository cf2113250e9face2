// One cuf.kernel on its way to becoming a kernel and a launch. Its body stays where it is until the
// last step, while what it takes from the host is replaced by values of the kernel's entry block.
#ifndef CUFIR_TRANSFORM_OUTLINE_KERNEL_LOOP_H
#define CUFIR_TRANSFORM_OUTLINE_KERNEL_LOOP_H

#include "transform/outline/origin.h"
#include "transform/outlining.h"

// One loop of the nest. All but `index` are host values.
typedef struct Dimension {
  Value *index; // the body's argument
  Value *lower;
  Value *step;
  Value *trips;
  Value *variable; // the address of the DO variable; or NULL
} Dimension;

// A variable whose value the host gets back: `copy` is the work-item's own, and `target` is the
// kernel's argument for it.
typedef struct Result {
  Value *copy;
  Value *target;
} Result;

typedef VECTOR(Result) Results;

// A host variable that may be another's storage under a second name.
typedef struct Alias {
  Origin origin;
  bool is_pointer; // or equivalenced
  bool is_written;
} Alias;

typedef struct KernelLoop {
  DeviceModule *device;
  Context *context;
  Arena *arena;
  Operation *operation;
  Region *body;
  Builder host;  // before the loop
  Builder entry; // at the end of the kernel's entry block

  Dimension *dimensions; // outermost first
  uint32_t rank;
  Value *iteration; // an argument of the body: its number in the loop's own order, from 0

  VECTOR(Value *) operands;
  VECTOR(const Attribute *) argument_attributes;
  PointerMap arguments; // for the host values that are passed as they are

  Results reductions;  // each work-item stores its share
  Results last_values; // the last iteration stores them
  VECTOR(Alias) aliases;
} KernelLoop;

// Replaces the loop by a launch of a new kernel of this name.
bool outline_kernel_loop(DeviceModule *device, Operation *operation, Text name);

// The steps, in order: nest.c, capture.c and mapping.c.
bool read_nest(KernelLoop *loop);
bool capture_host_values(KernelLoop *loop);
void map_iterations(KernelLoop *loop);

// Adds an argument, with an attribute unless its name is NULL.
Value *add_kernel_argument(KernelLoop *loop, Value *operand, const char *name,
                           const Attribute *value);

// The kernel's equal of a host value: a constant, or an argument.
Value *value_in_kernel(KernelLoop *loop, Value *value);

// A variable, or a component of one, and its uses in the body.
typedef struct Variable {
  Capture *capture;
  Origin origin;
  Value *guard; // on the host, whether there is anything at the address; NULL if there always is
} Variable;

// Loads it on the host. If it is not there, the result is zero or absent.
Value *load_on_host(KernelLoop *loop, const Variable *variable);

// In scalar.c: makes a scalar a value, a private copy or a reduction, or says why it is none.
bool capture_scalar(KernelLoop *loop, const Variable *variable);

#endif
