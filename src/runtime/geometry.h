// How a launch becomes work-groups. CUDA's grids and blocks are taken as they are; a kernel loop is
// cut up to suit the device.
#ifndef CUFIR_RUNTIME_GEOMETRY_H
#define CUFIR_RUNTIME_GEOMETRY_H

#include "runtime/platform.h"

// CUDA's limits.
enum { MOST_THREADS = 1024, MOST_THREADS_IN_Z = 64, MOST_BLOCKS_IN_Y_AND_Z = 65535 };

// A size that the source gives as `*`.
enum { ANY_SIZE = -1 };

typedef struct Geometry {
  size_t global[3];
  size_t local[3];
  int64_t chunks[3]; // of a reduction
  int32_t block[3];  // as the kernel sees it
} Geometry;

// Each returns what CUDA would object to, or NULL.
const char *geometry_check_grid(const int64_t grid[3]);
const char *geometry_check_block(const int64_t block[3]);

Geometry geometry_of_grid(const int64_t grid[3], const int64_t block[3], bool is_flat);

// The trip counts are positive, and `group_limit` is the largest work-group that the kernel allows.
Geometry geometry_of_loop(const DeviceInfo *device, size_t group_limit, const int64_t trips[3]);
Geometry geometry_of_reduction(const DeviceInfo *device, size_t group_limit,
                               const int64_t trips[3]);

static inline size_t geometry_product(const size_t sizes[3]) {
  return sizes[0] * sizes[1] * sizes[2];
}

#endif
