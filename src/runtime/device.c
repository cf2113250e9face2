// Choosing, opening and waiting for devices.
#include "runtime/device.h"

#include "runtime/fault.h"

#include <stdlib.h>

static VECTOR(Device) devices;
static DeviceList found;
static _Thread_local int current;

static const char *selection(void) {
  const char *value = getenv("CUFIR_DEVICE");
  return value && *value ? value : NULL;
}

size_t device_count(void) {
  static bool searched;
  if (searched) {
    return devices.count;
  }
  searched = true;
  found = platform_devices(runtime_arena());
  const char *wanted = selection();
  for (size_t i = 0; i < found.count && !found.items[i].unusable; i++) {
    if (!wanted || platform_selects(wanted, i, &found.items[i])) {
      Device device = {.info = found.items[i], .number = devices.count};
      VECTOR_PUSH(runtime_arena(), &devices, device);
    }
  }
  return devices.count;
}

static Status fail_for_lack_of_devices(void) {
  static bool reported;
  if (reported) {
    return fail_again(STATUS_NO_DEVICE);
  }
  reported = true;
  if (found.count == 0) {
    return fail(STATUS_NO_DEVICE, NO_DEVICE_MESSAGE);
  }
  if (found.items[0].unusable) {
    return fail(STATUS_NO_DEVICE, "cannot use '%s': %s; " NO_DEVICE_MESSAGE, found.items[0].name,
                found.items[0].unusable);
  }
  return fail(STATUS_NO_DEVICE,
              "no OpenCL device matches CUFIR_DEVICE=%s; 'cufir --devices' lists them",
              selection());
}

Status device_at(int number, Device **device) {
  if (device_count() == 0) {
    return fail_for_lack_of_devices();
  }
  if (number < 0 || (size_t)number >= devices.count) {
    return fail(STATUS_INVALID_DEVICE, "there is no device %d: the devices are 0 to %zu", number,
                devices.count - 1);
  }
  *device = &devices.items[number];
  return STATUS_SUCCESS;
}

Status device_select(int number) {
  Device *device = NULL;
  Status status = device_at(number, &device);
  if (!status) {
    current = number;
  }
  return status;
}

// A kernel must not outlive the code and memory of its OpenCL runtime.
static void wait_at_exit(void) {
  for (size_t i = 0; i < devices.count; i++) {
    device_wait(&devices.items[i]);
  }
}

static Status open_device(Device *device) {
  static const cl_queue_properties TIMED[] = {CL_QUEUE_PROPERTIES, CL_QUEUE_PROFILING_ENABLE, 0};
  cl_int result = CL_SUCCESS;
  if (!device->context) {
    device->context = clCreateContext(NULL, 1, &device->info.id, NULL, NULL, &result);
  }
  if (result == CL_SUCCESS) {
    device->queue =
        clCreateCommandQueueWithProperties(device->context, device->info.id, TIMED, &result);
  }
  if (result != CL_SUCCESS || atexit(wait_at_exit) != 0) {
    return fail(STATUS_INITIALIZATION, "cannot open the device '%s': OpenCL error %d",
                device->info.name, result);
  }
  return STATUS_SUCCESS;
}

Status device_current(Device **device) {
  Status status = device_at(current, device);
  return status || devices.items[current].queue ? status : open_device(&devices.items[current]);
}

Status device_wait(Device *device) {
  if (!device->busy) {
    return STATUS_SUCCESS;
  }
  device->busy = false;
  fault_set_waiting(true);
  cl_int result = clFinish(device->queue);
  fault_set_waiting(false);
  return result == CL_SUCCESS
             ? STATUS_SUCCESS
             : fail(STATUS_LAUNCH_FAILURE, "a kernel failed: OpenCL error %d", result);
}

Status device_synchronize(void) {
  Device *device = NULL;
  Status status = device_current(&device);
  status = status ? status : device_wait(&devices.items[current]);
  return status ? status : refusal_pending();
}
