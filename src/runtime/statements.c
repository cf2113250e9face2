// The Fortran statements that manage device data: declarations, ALLOCATE, DEALLOCATE and
// assignment. Flang's library does the bookkeeping of descriptors, and comes back here for the
// memory itself.
#include "runtime/entry.h"
#include "runtime/memory.h"
#include "runtime/section.h"
#include "runtime/words.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// What the allocator did during the present ALLOCATE statement.
static Status allocation_status;
static bool map_next_allocation;

static void *allocate_for_flang(size_t size, MemoryKind kind) {
  LOCK_RUNTIME();
  void *address = NULL;
  allocation_status = memory_allocate(size, kind, &address);
  if (!allocation_status && map_next_allocation) {
    allocation_status = memory_map(address, size);
  }
  map_next_allocation = false;
  return allocation_status ? NULL : address;
}

// NOLINTBEGIN(readability-non-const-parameter): the signature is flang's
static void *allocate_pinned(size_t size, __attribute__((unused)) int64_t *stream) {
  return allocate_for_flang(size, MEMORY_PINNED);
}

static void *allocate_device(size_t size, __attribute__((unused)) int64_t *stream) {
  return allocate_for_flang(size, MEMORY_DEVICE);
}

static void *allocate_managed(size_t size, __attribute__((unused)) int64_t *stream) {
  return allocate_for_flang(size, MEMORY_MANAGED);
}
// NOLINTEND(readability-non-const-parameter)

// Also a constructor, since the main program may not be CUDA Fortran.
__attribute__((constructor)) void cufir_start(void) {
  FlangAllocator allocators[] = {
      [MEMORY_PINNED] = {allocate_pinned, cufir_free},
      [MEMORY_DEVICE] = {allocate_device, cufir_free},
      [MEMORY_MANAGED] = {allocate_managed, cufir_free},
      [MEMORY_MANAGED + 1] = {allocate_managed, cufir_free}, // unified data
  };
  for (int i = MEMORY_PINNED; i < (int)COUNT_OF(allocators); i++) {
    flang_register_allocator(flang_allocators, i, allocators[i]);
  }
}

void *cufir_alloc(int64_t size, MemoryKind kind) {
  LOCK_RUNTIME();
  void *address = NULL;
  size_t bytes = size > 0 ? (size_t)size : 0;
  // Variables are made before the first statement, which may be the one that asks for a device.
  if (kind == MEMORY_DEVICE && device_count() == 0) {
    address = malloc(bytes + 1);
  }
  if (!address) {
    stop_on_failure(memory_allocate(bytes, kind, &address));
  }
  return address;
}

void cufir_free(void *address) {
  LOCK_RUNTIME();
  stop_on_failure(memory_free(address));
}

static void stop_statement_on_failure(Status status, const char *file, int line) {
  if (status && file) {
    fprintf(stderr, "%s:%d: the program stops at this statement\n", file, line);
  }
  stop_on_failure(status);
}

static size_t element_count(const Descriptor *array) {
  size_t count = 1;
  for (int i = 0; i < array->rank; i++) {
    count *= array->dim[i].extent > 0 ? (size_t)array->dim[i].extent : 0;
  }
  return count;
}

// Assigns a scalar to every element, or text to text of another length.
static Status assign_through_host(const Descriptor *to, const Descriptor *from) {
  size_t count = element_count(from);
  char *values = malloc(count * (from->elem_len + to->elem_len) + 1);
  if (!values) {
    return fail(STATUS_NO_MEMORY, "the host has no room for a copy of %zu values", count);
  }
  Section target = section_of(to);
  Section source = section_of(from);
  Section packed = {.base = values, .run = count * from->elem_len};
  Section padded = {.base = values + packed.run, .run = count * to->elem_len};
  Status status = section_copy(&packed, &source);
  for (size_t i = 0; !status && i < count; i++) {
    pad_text(padded.base + i * to->elem_len, to->elem_len,
             (Text){values + i * from->elem_len, from->elem_len});
  }
  if (!status) {
    status = from->rank ? section_copy(&target, &padded)
                        : section_fill(&target, padded.base, to->elem_len);
  }
  free(values);
  return status;
}

static Status check_conformance(const Descriptor *to, const Descriptor *from) {
  if (to->type != from->type || (to->elem_len != from->elem_len && to->type != CFI_type_char)) {
    return fail(STATUS_NOT_SUPPORTED, "a transfer of an array cannot convert its type or kind");
  }
  if ((!to->base_addr && to->attribute != CFI_attribute_other) ||
      (!from->base_addr && from->attribute != CFI_attribute_other)) {
    return fail(STATUS_INVALID_VALUE, "cannot assign data that is not allocated or associated");
  }
  if (from->rank && element_count(to) != element_count(from)) {
    return fail(STATUS_INVALID_VALUE, "cannot assign %zu elements to an array of %zu",
                element_count(from), element_count(to));
  }
  return STATUS_SUCCESS;
}

static Status assign(const Descriptor *to, const Descriptor *from) {
  Status status = device_synchronize();
  status = status ? status : check_conformance(to, from);
  if (status) {
    return status;
  }
  if ((from->rank == 0 && to->rank > 0) || to->elem_len != from->elem_len) {
    return assign_through_host(to, from);
  }
  Section target = section_of(to);
  Section source = section_of(from);
  return section_copy(&target, &source);
}

void cufir_assign(const Descriptor *to, const Descriptor *from, const char *file, int line) {
  LOCK_RUNTIME();
  stop_statement_on_failure(assign(to, from), file, line);
}

static MemoryKind allocator_of(const Descriptor *variable) {
  return (MemoryKind)((variable->extra & DESCRIPTOR_ALLOCATOR_MASK) >> DESCRIPTOR_ALLOCATOR_SHIFT);
}

static void set_allocator(Descriptor *variable, MemoryKind kind) {
  unsigned others = variable->extra & ~(unsigned)DESCRIPTOR_ALLOCATOR_MASK;
  variable->extra = (unsigned char)(others | kind << DESCRIPTOR_ALLOCATOR_SHIFT);
}

// Flang's library keeps a check word behind a pointer's data, where the host may not be able to
// reach. So a pointer to device memory passes for an allocatable. Returns the attribute to restore.
static CFI_attribute_t disguise(Descriptor *variable) {
  CFI_attribute_t attribute = variable->attribute;
  if (allocator_of(variable) == MEMORY_DEVICE) {
    variable->attribute = CFI_attribute_allocatable;
  }
  return attribute;
}

// Returns 0, CUDA's code if the device failed, or else flang's.
static int allocate(Descriptor *variable, bool has_stat, const Descriptor *message,
                    const char *file, int line) {
  // Flang's library initialises components in place.
  bool initialises = variable->type == CFI_type_struct && allocator_of(variable) == MEMORY_DEVICE;
  // Misuse gets flang's message, but a failure of the device has its own.
  bool returns = has_stat || (allocator_of(variable) && !variable->base_addr);
  CFI_attribute_t attribute = disguise(variable);
  map_next_allocation = initialises;
  allocation_status = STATUS_SUCCESS;
  int stat = variable->attribute == CFI_attribute_pointer
                 ? flang_pointer_allocate(variable, returns, message, file, line, memcpy)
                 : flang_allocatable_allocate(variable, NULL, returns, message, file, line, memcpy);
  map_next_allocation = false;
  variable->attribute = attribute;
  if (stat) {
    return allocation_status ? (int)allocation_status : stat;
  }
  return initialises ? (int)memory_unmap(variable->base_addr) : 0;
}

int cufir_allocate(Descriptor *variable, MemoryKind kind, const Descriptor *source,
                   const Descriptor *pinned, int has_stat, const Descriptor *message,
                   const char *file, int line) {
  LOCK_RUNTIME();
  if (!variable->base_addr || variable->attribute == CFI_attribute_pointer) {
    variable->base_addr = NULL;
    set_allocator(variable, kind);
  }
  int stat = allocate(variable, has_stat, message, file, line);
  if (!stat && source) {
    stat = (int)assign(variable, source);
  }
  if (pinned) {
    uint64_t is_pinned = !stat && memory_find(variable->base_addr).kind == MEMORY_PINNED;
    memcpy(pinned->base_addr, &is_pinned, pinned->elem_len);
  }
  if (!has_stat) {
    stop_statement_on_failure((Status)stat, file, line);
  }
  return stat;
}

int cufir_deallocate(Descriptor *variable, int has_stat, const Descriptor *message,
                     const char *file, int line) {
  LOCK_RUNTIME();
  Allocation allocation = memory_find(variable->base_addr);
  if (allocation.device) {
    // A pointer assignment does not carry the allocator over.
    set_allocator(variable, allocation.kind);
    stop_statement_on_failure(device_wait(allocation.device), file, line);
  }
  CFI_attribute_t attribute = disguise(variable);
  int stat = variable->attribute == CFI_attribute_pointer
                 ? flang_pointer_deallocate(variable, has_stat, message, file, line)
                 : flang_allocatable_deallocate(variable, has_stat, message, file, line);
  variable->attribute = attribute;
  return stat;
}

static bool has_shape_of(const Descriptor *variable, const Descriptor *value) {
  for (int i = 0; i < value->rank; i++) {
    if (variable->dim[i].extent != value->dim[i].extent) {
      return false;
    }
  }
  return variable->base_addr != NULL;
}

void cufir_assign_allocatable(Descriptor *to, MemoryKind kind, const Descriptor *from,
                              const char *file, int line) {
  LOCK_RUNTIME();
  if (to->rank != from->rank || !from->base_addr || has_shape_of(to, from)) {
    cufir_assign(to, from, file, line);
    return;
  }
  // The value may be a section of the variable, so the old memory goes last.
  void *old = to->base_addr;
  to->base_addr = NULL;
  set_allocator(to, kind ? kind : allocator_of(to));
  for (int i = 0; i < to->rank; i++) {
    to->dim[i] = from->dim[i];
    to->dim[i].lower_bound = from->dim[i].extent > 0 ? from->dim[i].lower_bound : 1;
  }
  stop_statement_on_failure((Status)allocate(to, false, NULL, file, line), file, line);
  cufir_assign(to, from, file, line);
  cufir_free(old);
}
