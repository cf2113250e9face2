// The entry point of a kernel: it takes the arguments in the form that docs/device-abi.md gives,
// and calls the lowered body with their pieces.
#include "backend/descriptor.h"

#include "backend/placeholder.h"
#include "dialect/fir/types.h"
#include "ir/function.h"
#include "ir/spelling.h"

typedef enum Passing { AS_POINTER, AS_SCALAR, AS_BYTES, AS_SHARED_ARRAY } Passing;

typedef struct Parameter {
  const Value *argument;
  const Attribute *attributes;
  Passing passing;
  uint64_t size;
} Parameter;

static Parameter classify(Lowering *self, const Operation *kernel, size_t index) {
  const Value *argument = function_body(kernel)->first->arguments.items[index];
  const Type *type = argument->type;
  const Layout *layout = layout_of(self, type);
  Parameter parameter = {argument, function_argument_attributes(kernel, index), AS_BYTES,
                         layout->size};
  bool is_llvm_pointer = type->kind == TYPE_LLVM_POINTER;
  if (is_llvm_pointer && dictionary_get(parameter.attributes, "llvm.workgroup_attribution")) {
    parameter.passing = AS_SHARED_ARRAY;
  } else if (type_is_reference(type) || (is_llvm_pointer && type->parameter != SPV_WORKGROUP)) {
    parameter.passing = AS_POINTER;
  } else if (type->kind == TYPE_FIR_BOX) {
    parameter.size = layout->pieces.items[BOX_DIMENSIONS - 1].offset + 1 +
                     3 * sizeof(int64_t) * box_rank(self, type);
  } else if (type_is_integer_or_index(type) || type->kind == TYPE_FLOAT ||
             type->kind == TYPE_FIR_LOGICAL) {
    parameter.passing = AS_SCALAR;
  } else if (layout->size == 0 || !(layout->is_in_memory || type->kind == TYPE_LLVM_STRUCT ||
                                    type->kind == TYPE_VECTOR)) {
    refuse(self, "a kernel cannot take an argument of type %s", describe_type(self->context, type));
  }
  return parameter;
}

static const char *reduction_class(const Type *type) {
  if (type->kind == TYPE_FIR_LOGICAL) {
    return "logical";
  }
  if (type->kind == TYPE_COMPLEX) {
    return "complex";
  }
  return type->kind == TYPE_FLOAT ? "real" : "integer";
}

static void describe(Lowering *self, Buffer *lines, Parameter parameter) {
  const Type *type = parameter.argument->type;
  const Attribute *reduction = dictionary_get(parameter.attributes, "cufir.reduce");
  if (reduction) {
    const Type *element = fortran_data(type).element;
    buffer_printf(lines, "argument reduce %.*s %s %llu\n", TEXT_ARGUMENTS(reduction->text),
                  reduction_class(element), (unsigned long long)layout_of(self, element)->size);
  } else if (dictionary_get(parameter.attributes, "cufir.chunk")) {
    buffer_append_string(lines, "argument chunk\n");
  } else if (parameter.passing == AS_POINTER) {
    buffer_append_string(lines, "argument pointer\n");
  } else {
    buffer_printf(lines, "argument %s %llu\n", type_is_box(type) ? "box" : "value",
                  (unsigned long long)parameter.size);
  }
}

static LLVMTypeRef parameter_type(Lowering *self, Parameter parameter) {
  if (parameter.passing == AS_SCALAR) {
    return layout_of(self, parameter.argument->type)->storage;
  }
  return LLVMPointerTypeInContext(
      self->out->llvm, parameter.passing == AS_POINTER ? self->out->target->global_space : 0);
}

// The conversion builds a descriptor around the pointer, and casts that to the memref, whose type
// has the size. If it does not, nothing uses the memory.
static Scalar workgroup_array(Lowering *self, const Value *value) {
  while (value->type->kind != TYPE_MEMREF && value->uses && value->uses->user->result_count == 1) {
    value = operation_result(value->uses->user, 0);
  }
  if (value->type->kind != TYPE_MEMREF) {
    return LLVMConstNull(self->out->pointer);
  }
  return allocate_shared_elements(self, layout_of(self, value->type->element)->storage,
                                  integer(self->out->i64, shape_element_count(value->type->shape)),
                                  TEXT("workgroup"));
}

static void pass_by_value(Lowering *self, LLVMValueRef entry, unsigned index, Parameter parameter) {
  Emitter *out = self->out;
  uint64_t alignment = layout_of(self, parameter.argument->type)->alignment;
  LLVMTypeRef words = LLVMArrayType2(LLVMIntTypeInContext(out->llvm, 8 * (unsigned)alignment),
                                     parameter.size / alignment);
  LLVMTypeRef bytes = LLVMStructTypeInContext(out->llvm, &words, 1, false);
  LLVMAddAttributeAtIndex(
      entry, index + 1,
      LLVMCreateTypeAttribute(out->llvm, LLVMGetEnumAttributeKindForName("byval", 5), bytes));
  add_attribute(out, entry, index + 1, "align", alignment);
}

static Scalars receive(Lowering *self, LLVMValueRef entry, unsigned index, Parameter parameter) {
  Emitter *out = self->out;
  const Type *type = parameter.argument->type;
  const Layout *layout = layout_of(self, type);
  Scalar given = LLVMGetParam(entry, index);
  Scalars pieces = scalars_create(self, piece_count(self, type));
  if (parameter.passing == AS_BYTES) {
    pass_by_value(self, entry, index, parameter);
  } else if (parameter.passing == AS_POINTER &&
             dictionary_get(parameter.attributes, "llvm.noalias")) {
    add_attribute(out, entry, index + 1, "noalias", 0);
  }
  if (parameter.passing != AS_BYTES || layout->is_in_memory) {
    pieces.items[0] =
        convert(out, given, layout->is_in_memory ? out->pointer : scalar_type(self, type));
    return pieces;
  }
  LLVMTypeRef global = LLVMPointerTypeInContext(out->llvm, out->target->global_space);
  for (size_t i = 0; i < pieces.count; i++) {
    Piece piece = layout->pieces.items[i];
    Scalar address = offset_address(out, given, piece.offset);
    if (piece.offset >= parameter.size) {
      pieces.items[i] = LLVMConstNull(piece.type);
    } else if (piece.type == out->pointer) {
      // An address that comes from the host is one in global memory.
      pieces.items[i] =
          convert(out, convert(out, load(out, out->i64, address, false), global), out->pointer);
    } else {
      pieces.items[i] = load(out, piece.type, address, false);
    }
  }
  return pieces;
}

// Outlining gives the kernels of several modules one name.
static Text entry_name(Lowering *self, const Operation *kernel) {
  Text name = symbol_name(kernel);
  if (LLVMGetNamedFunction(self->out->module, name.data)) {
    return text_format(self->arena, "%s.%s", symbol_name(operation_parent(kernel)).data, name.data);
  }
  return name;
}

void add_entry_point(Lowering *self, Operation *kernel, LLVMValueRef body) {
  Emitter *out = self->out;
  size_t count = function_type(kernel)->members.count;
  Parameter *parameters = ARENA_ARRAY(self->arena, Parameter, count);
  LLVMTypeRef *types = ARENA_ARRAY(self->arena, LLVMTypeRef, count + HIDDEN_COUNT);
  Buffer lines = {.arena = self->arena};
  unsigned visible = 0;
  for (size_t i = 0; i < count; i++) {
    parameters[i] = classify(self, kernel, i);
    if (parameters[i].passing != AS_SHARED_ARRAY) {
      types[visible++] = parameter_type(self, parameters[i]);
      describe(self, &lines, parameters[i]);
    }
  }
  types[visible + HIDDEN_TABLE] = LLVMPointerTypeInContext(out->llvm, out->target->global_space);
  types[visible + HIDDEN_SHARED] = LLVMPointerTypeInContext(out->llvm, out->target->shared_space);
  for (unsigned i = HIDDEN_BLOCK_SIZE; i < HIDDEN_COUNT; i++) {
    types[visible + i] = out->i32;
  }
  LLVMValueRef entry =
      LLVMAddFunction(out->module, entry_name(self, kernel).data,
                      LLVMFunctionType(out->nothing, types, visible + HIDDEN_COUNT, false));
  LLVMSetFunctionCallConv(entry, out->target->kernel_convention);
  add_attribute(out, entry, WHOLE_FUNCTION, "convergent", 0);
  add_attribute(out, entry, visible + HIDDEN_TABLE + 1, "noalias", 0);
  add_attribute(out, entry, visible + HIDDEN_TABLE + 1, "readonly", 0);
  add_attribute(out, entry, visible + HIDDEN_SHARED + 1, "align", 16);
  add_note(out, entry, NOTE_ARGUMENTS, buffer_text(&lines));

  begin_function(out, entry);
  VECTOR(Scalar) arguments = {0};
  for (unsigned i = 0, next = 0; i < count; i++) {
    Scalars pieces = parameters[i].passing == AS_SHARED_ARRAY
                         ? SCALARS(workgroup_array(self, parameters[i].argument))
                         : receive(self, entry, next++, parameters[i]);
    for (size_t j = 0; j < pieces.count; j++) {
      VECTOR_PUSH(self->arena, &arguments, pieces.items[j]);
    }
  }
  call(out, body, (Scalars){arguments.items, arguments.count});
  end_function(out);
}
