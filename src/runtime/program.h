// Builds SPIR-V for a device, and keeps the result on disk for the next run.
#ifndef CUFIR_RUNTIME_PROGRAM_H
#define CUFIR_RUNTIME_PROGRAM_H

#include "runtime/device.h"
#include "support/text.h"

Status program_build(Device *device, Text spirv, cl_program *program);

#endif
