// OpenCL's API, at the version that the runtime is written for.
#ifndef CUFIR_RUNTIME_OPENCL_H
#define CUFIR_RUNTIME_OPENCL_H

#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl.h>
#include <CL/cl_ext.h>

#endif
