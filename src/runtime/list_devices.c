// The program behind `cufir --devices`. It is apart from the driver, so that compiling needs no
// OpenCL.
#include "runtime/platform.h"

#include <stdio.h>
#include <stdlib.h>

static const char *yes_or_no(unsigned holds) {
  return holds ? "yes" : "no";
}

static void print_device(const DeviceInfo *device, size_t position, bool is_default) {
  if (device->unusable) {
    printf("-: %s (%s %s)\n   cannot be used: %s\n", device->name, device->platform, device->driver,
           device->unusable);
    return;
  }
  printf("%zu: %s (%s %s)%s\n", position, device->name, device->platform, device->driver,
         is_default ? " [default]" : "");
  printf("   %s, %zu compute units, %zu MiB of memory, %zu KiB of shared memory\n",
         device->is_cpu ? "CPU" : "GPU", device->compute_units, device->memory_bytes >> 20,
         device->shared_bytes >> 10);
  printf("   real(8): %s, managed memory: %s, warps: %s, divergent shuffles: %s\n",
         yes_or_no(device->features & FEATURE_F64), yes_or_no(device->shares_buffers),
         yes_or_no(device->features & FEATURE_WARPS),
         yes_or_no(device->features & FEATURE_DIVERGENT_WARP));
}

int main(void) {
  Arena *arena = arena_create_root();
  if (!arena) {
    return EXIT_FAILURE;
  }
  const char *selection = getenv("CUFIR_DEVICE");
  DeviceList devices = platform_devices(arena);
  bool found = false;
  for (size_t i = 0; i < devices.count; i++) {
    const DeviceInfo *device = &devices.items[i];
    bool is_default =
        !found && !device->unusable && platform_selects(selection ? selection : "", i, device);
    print_device(device, i, is_default);
    found |= is_default;
  }
  if (!found && devices.count && !devices.items[0].unusable) {
    fprintf(stderr, "cufir: error: no OpenCL device matches CUFIR_DEVICE=%s\n", selection);
  } else if (!found) {
    fputs("cufir: error: " NO_DEVICE_MESSAGE "\n", stderr);
  }
  arena_destroy(arena);
  return found ? EXIT_SUCCESS : EXIT_FAILURE;
}
