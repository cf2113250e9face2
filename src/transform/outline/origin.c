// Follows an address back through subscripts, descriptors and declarations to its variable.
#include "transform/outline/origin.h"

#include "ir/function.h"
#include "ops/cuf.h"
#include "ops/fir.h"

static bool is_address(const Type *type) {
  return type_is_reference(type) || type_is_box(type) || type->kind == TYPE_FIR_BOXCHAR ||
         type->kind == TYPE_LLVM_POINTER;
}

bool is_view(const Operation *operation) {
  switch (operation->opcode) {
  case OP_FIR_CONVERT:
    return is_address(operation_operand(operation, 0)->type) &&
           is_address(operation_result(operation, 0)->type);
  case OP_FIR_ARRAY_COOR:
  case OP_FIR_BOX_ADDR:
  case OP_FIR_COORDINATE_OF:
  case OP_FIR_DECLARE:
  case OP_FIR_EMBOX:
  case OP_FIR_EMBOXCHAR:
  case OP_FIR_REBOX:
  case OP_FIR_UNBOXCHAR:
  case OP_FIR_VOLATILE_CAST:
    return true;
  default:
    return false;
  }
}

bool selects_component(const Operation *operation) {
  return operation->opcode == OP_FIR_COORDINATE_OF && operation->operand_count == 1 &&
         type_stored_data(fir_coordinate_of_ref(operation)->type)->kind == TYPE_FIR_RECORD;
}

static void note_data_attribute(Origin *origin, const Attribute *data) {
  if (data && origin->memory == MEMORY_HOST) {
    bool is_device = data->bits == CUF_DATA_DEVICE || data->bits == CUF_DATA_CONSTANT;
    origin->memory = is_device ? MEMORY_DEVICE : MEMORY_MANAGED;
  }
}

// Of a choice between an OPTIONAL argument and its absence, the argument.
static Value *present_choice(const Value *value) {
  const Operation *choice = value_definition(value);
  Value *options[2];
  for (size_t i = 0; i < 2; i++) {
    options[i] = choice->opcode == OP_FIR_IF
                     ? operation_operand(operation_region(choice, i)->first->last, value->index)
                     : operation_operand(choice, i + 1);
  }
  return options[value_defined_by(options[0], OP_FIR_ABSENT) ? 1 : 0];
}

// The value that this one was made from, or NULL.
static Value *step_back(Origin *origin, const Value *value) {
  Operation *operation = value_definition(value);
  if (!operation) {
    return NULL;
  }
  if (operation->opcode == OP_FIR_DECLARE) {
    const Attribute *attributes = fir_declare_fortran_attrs(operation);
    origin->variable = operation_result(operation, 0);
    origin->name = fir_declare_uniq_name(operation)->text;
    origin->attributes |= attributes ? (uint32_t)attributes->bits : 0;
    note_data_attribute(origin, fir_declare_data_attr(operation));
  }
  if (operation->opcode == OP_FIR_LOAD && type_is_box(value->type)) {
    // FIR does not record where a component's data is. flang has checked that a kernel can use it.
    const Operation *address = value_definition(fir_load_memref(operation));
    if (address && selects_component(address)) {
      origin->memory = MEMORY_DEVICE;
    }
    origin->is_indirect |= !origin->variable;
    return fir_load_memref(operation);
  }
  origin->is_element |= operation->opcode == OP_FIR_ARRAY_COOR;
  if (operation->opcode == OP_FIR_IF || operation->opcode == OP_ARITH_SELECT) {
    return present_choice(value);
  }
  return is_view(operation) ? operation_operand(operation, 0) : NULL;
}

static void note_global(DeviceModule *device, Origin *origin, const Attribute *symbol) {
  Operation *global = symbol_resolve_in(&device->symbols, device->host, symbol);
  if (!global || global->opcode != OP_FIR_GLOBAL) {
    return;
  }
  origin->global = global;
  origin->name = origin->name.length ? origin->name : symbol->text;
  note_data_attribute(origin, fir_global_data_attr(global));
  if (origin->memory == MEMORY_HOST && fir_global_constant(global)) {
    bool is_here = fir_global_init_val(global) || fir_global_body(global)->first;
    origin->memory = is_here ? MEMORY_CONSTANT : MEMORY_FOREIGN_CONSTANT;
  }
}

Origin find_origin(DeviceModule *device, Value *value) {
  Origin origin = {.name = TEXT("")};
  for (Value *source = step_back(&origin, value); source; source = step_back(&origin, value)) {
    value = source;
  }
  origin.variable = origin.variable ? origin.variable : value;
  const Operation *source = value_definition(value);
  const Operation *function = block_parent(value_block(value));
  if (source && source->opcode == OP_FIR_ADDRESS_OF) {
    note_global(device, &origin, fir_address_of_symbol(source));
  } else if (source && source->opcode == OP_CUF_ALLOC) {
    note_data_attribute(&origin, cuf_alloc_data_attr(source));
  } else if (!source && function->opcode == OP_FUNC_FUNC && !value_block(value)->previous) {
    const Attribute *attributes = function_argument_attributes(function, value->index);
    note_data_attribute(&origin, dictionary_get(attributes, "cuf.data_attr"));
  }
  return origin;
}
