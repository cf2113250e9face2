// What the runtime uses of flang's own: descriptors, allocation, output and STOP. Flang's headers
// for these are C++, so they are declared here under the names that the linker sees.
#ifndef CUFIR_RUNTIME_FLANG_H
#define CUFIR_RUNTIME_FLANG_H

#include <ISO_Fortran_binding.h>
#include <stdbool.h>
#include <stdint.h>

typedef CFI_cdesc_t Descriptor;
typedef CFI_CDESC_T(CFI_MAX_RANK) DescriptorStorage;

// The bits of a descriptor's `extra`.
enum {
  DESCRIPTOR_HAS_ADDENDUM = 1,
  DESCRIPTOR_ALLOCATOR_SHIFT = 1,
  DESCRIPTOR_ALLOCATOR_MASK = 14
};

#define FLANG_NAME(name) __asm__("_FortranA" #name)

_Noreturn void flang_stop(int code, bool is_error, bool quiet) FLANG_NAME(StopStatement);
_Noreturn void flang_stop_text(const char *text, size_t length, bool is_error, bool quiet)
    FLANG_NAME(StopStatementText);

typedef void *CopyFunction(void *to, const void *from, size_t bytes);
int flang_allocatable_allocate(Descriptor *variable, int64_t *stream, bool has_stat,
                               const Descriptor *message, const char *file, int line,
                               CopyFunction *copy) FLANG_NAME(AllocatableAllocate);
int flang_allocatable_deallocate(Descriptor *variable, bool has_stat, const Descriptor *message,
                                 const char *file, int line) FLANG_NAME(AllocatableDeallocate);
int flang_pointer_allocate(Descriptor *variable, bool has_stat, const Descriptor *message,
                           const char *file, int line, CopyFunction *copy)
    FLANG_NAME(PointerAllocate);
int flang_pointer_deallocate(Descriptor *variable, bool has_stat, const Descriptor *message,
                             const char *file, int line) FLANG_NAME(PointerDeallocate);

typedef struct FlangAllocator {
  void *(*allocate)(size_t bytes, int64_t *stream);
  void (*release)(void *address);
} FlangAllocator;
extern char flang_allocators[] __asm__("_ZN7Fortran7runtime17allocatorRegistryE");
void flang_register_allocator(void *registry, int index, FlangAllocator allocator) __asm__(
    "_ZN7Fortran7runtime17AllocatorRegistry8RegisterEiNS0_11Allocator_tE");

void *flang_begin_list_output(int unit, const char *file, int line)
    FLANG_NAME(ioBeginExternalListOutput);
void *flang_begin_formatted_output(const char *format, size_t length, const Descriptor *array,
                                   int unit, const char *file, int line)
    FLANG_NAME(ioBeginExternalFormattedOutput);
bool flang_output(void *statement, const Descriptor *item) FLANG_NAME(ioOutputDescriptor);
int flang_end_statement(void *statement) FLANG_NAME(ioEndIoStatement);

// The type information of c_ptr and c_devptr. A program that has neither need not define it.
extern const char FLANG_C_PTR_TYPE[] __asm__("_QM__fortran_builtinsEXdtX__builtin_c_ptr")
    __attribute__((weak));
extern const char FLANG_C_DEVPTR_TYPE[] __asm__("_QM__fortran_builtinsEXdtX__builtin_c_devptr")
    __attribute__((weak));

#endif
