// Decides what a scalar that a kernel loop names becomes. Each work-item gets a copy, which is
//   - the host's value, if the loop only reads it;
//   - an accumulator, if it is a reduction;
//   - private, if every iteration assigns it before reading it. The host gets back the value that a
//     plain loop would have left, if it may read that.
// A host scalar that is none of these is an error. One on the device simply stays shared.
#include "transform/outline/kernel_loop.h"

#include "dialect/fir/types.h"
#include "ir/diagnostic.h"
#include "ir/edit.h"
#include "ops/cuf.h"
#include "ops/fir.h"
#include "transform/outline/build.h"
#include "transform/outline/reduction.h"
#include "transform/outline/usage.h"

// OpenCL promises only 1024 bytes for all arguments, so larger data goes by address.
enum { BY_VALUE_LIMIT = 32 };

// How many numbers a value holds, or more than BY_VALUE_LIMIT.
static int64_t count_numbers(const Type *type) {
  int64_t count = 0;
  switch (type->kind) {
  case TYPE_FIR_RECORD:
    for (size_t i = 0; i < type->record->fields.count && count <= BY_VALUE_LIMIT; i++) {
      count += count_numbers(type->record->fields.items[i].type);
    }
    return count;
  case TYPE_FIR_ARRAY:
    count = shape_element_count(type->shape);
    return count < 0 || count > BY_VALUE_LIMIT ? BY_VALUE_LIMIT + 1
                                               : count * count_numbers(type->element);
  case TYPE_FIR_CHAR:
    return type->length / 8 > BY_VALUE_LIMIT ? BY_VALUE_LIMIT + 1 : type->length / 8;
  default:
    return fir_is_trivial(type) ? 1 : BY_VALUE_LIMIT + 1;
  }
}

// Gives up the copy: all work-items share the variable itself.
static void pass_address(KernelLoop *loop, const Variable *variable, Value *copy) {
  value_replace_uses(copy, value_in_kernel(loop, variable->capture->value));
}

static bool pass_value(KernelLoop *loop, const Variable *variable, Value *copy) {
  const Type *type = copy->type->element;
  if (type_is_box(type) &&
      find_origin(loop->device, variable->capture->value).memory == MEMORY_HOST &&
      variable->capture->value == variable->origin.variable) {
    value_replace_uses(copy, variable->capture->value); // its data is the host's, and is refused
    return true;
  }
  if (!is_kernel_argument_type(type) ||
      (!type_is_box(type) && count_numbers(type) > BY_VALUE_LIMIT)) {
    pass_address(loop, variable, copy);
    return true;
  }
  Builder *entry = &loop->entry;
  Value *storage = build_alloca(entry, type);
  build_store(entry, value_in_kernel(loop, load_on_host(loop, variable)), storage);
  bool is_passed_on = false;
  FOR_EACH_USE (use, copy) {
    is_passed_on |= use->user->opcode != OP_FIR_LOAD;
  }
  if (variable->guard && is_passed_on) {
    storage = arith_build_select(entry, value_in_kernel(loop, variable->guard), storage,
                                 build_value(entry, OP_FIR_ABSENT, storage->type, (ValueList){0}));
  }
  value_replace_uses(copy, build_convert(entry, storage, copy->type));
  return true;
}

static void add_share(KernelLoop *loop, Value *address, Value *copy, const char *operation) {
  Context *context = loop->context;
  int64_t extent = UNKNOWN_EXTENT;
  const Type *array = type_intern(context, &(Type){.kind = TYPE_FIR_ARRAY,
                                                   .element = copy->type->element,
                                                   .shape = {.extents = &extent, .rank = 1}});
  Value *operand = build_convert(&loop->host, address, type_wrapping(context, TYPE_FIR_REF, array));
  Value *target = add_kernel_argument(loop, operand, "cufir.reduce",
                                      attribute_string(context, text_from(operation)));
  VECTOR_PUSH(loop->arena, &loop->reductions, (Result){copy, target});
}

static void add_reduction(KernelLoop *loop, Value *address, Value *copy, uint32_t operation) {
  Builder *entry = &loop->entry;
  build_store(entry, build_reduction_identity(entry, operation, copy->type->element), copy);
  add_share(loop, address, copy, reduction_name(operation));
}

// Each work-item notes the last iteration in which it assigned the copy, and the latest wins.
static void add_latest_value(KernelLoop *loop, Value *address, Value *copy, const Usage *usage) {
  const Type *i64 = type_integer(loop->context, 64);
  Value *stamp = build_alloca(&loop->entry, i64);
  for (size_t i = 0; i < usage->writes.count; i++) {
    Builder builder = builder_after(loop->context, usage->writes.items[i]);
    build_store(&builder, build_convert(&builder, loop->iteration, i64), stamp);
  }
  // At the start of the function, since the launch may be in a loop.
  Block *start = operation_region(operation_enclosing(loop->operation, TRAIT_ISOLATED), 0)->first;
  Builder outside = builder_before(loop->context, start->first);
  Value *latest = build_alloca(&outside, i64);
  build_store(&loop->host, arith_build_integer(&loop->host, i64, -1), latest);
  add_reduction(loop, latest, stamp, FIR_REDUCTION_MAX);
  add_share(loop, address, copy, "last");
}

static bool make_private(KernelLoop *loop, const Variable *variable, Value *copy,
                         const Usage *usage) {
  Value *address = variable->capture->value;
  const Type *type = copy->type->element;
  for (uint32_t i = 0; i < loop->rank; i++) {
    if (address == loop->dimensions[i].variable) {
      return true;
    }
  }
  if (!is_read_after(loop->device, &variable->origin, loop->operation)) {
    return true;
  }
  if (usage->is_always_assigned) {
    VECTOR_PUSH(loop->arena, &loop->last_values, (Result){copy, value_in_kernel(loop, address)});
    return true;
  }
  if (usage->has_partial_write || !fir_is_trivial(type)) {
    return false;
  }
  add_latest_value(loop, address, copy, usage);
  return true;
}

static const Attribute *find_reduce_clause(const KernelLoop *loop, const Variable *variable) {
  UseRange operands = cuf_kernel_reduce_operands(loop->operation);
  const Attribute *kinds = cuf_kernel_reduce_attrs(loop->operation);
  for (uint32_t i = 0; kinds && i < operands.count && i < kinds->elements.count; i++) {
    if (operands.items[i].value == variable->capture->value) {
      return kinds->elements.items[i];
    }
  }
  return NULL;
}

static bool may_overlap(const Alias *left, const Alias *right) {
  if (left->origin.variable == right->origin.variable) {
    return false; // two of its components
  }
  if (left->origin.name.length && text_equal(left->origin.name, right->origin.name)) {
    return true;
  }
  return (left->is_pointer &&
          (right->is_pointer || (right->origin.attributes & FIR_VARIABLE_TARGET))) ||
         (right->is_pointer && (left->origin.attributes & FIR_VARIABLE_TARGET));
}

// Separate copies are only right for separate variables.
static bool check_aliases(KernelLoop *loop, const Variable *variable, bool is_written) {
  const Origin *origin = &variable->origin;
  Alias alias = {*origin, variable->capture->value->type->kind == TYPE_FIR_PTR, is_written};
  if (!alias.is_pointer && !origin->global && !(origin->attributes & FIR_VARIABLE_TARGET)) {
    return true;
  }
  for (size_t i = 0; i < loop->aliases.count; i++) {
    const Alias *other = &loop->aliases.items[i];
    if ((is_written || other->is_written) && may_overlap(&alias, other)) {
      return report_error(loop->context, variable->capture->uses.items[0]->user->location,
                          "'%.*s' and '%.*s' may share storage, and the kernel loop assigns one",
                          TEXT_ARGUMENTS(source_name(other->origin.name)),
                          TEXT_ARGUMENTS(source_name(origin->name)));
    }
  }
  VECTOR_PUSH(loop->arena, &loop->aliases, alias);
  return true;
}

static bool refuse(KernelLoop *loop, const Variable *variable, const Usage *usage) {
  Text name = source_name(variable->origin.name);
  if (usage->escape) {
    return report_error(loop->context, usage->escape->location,
                        "cannot tell what the kernel loop does here with the host variable '%.*s'",
                        TEXT_ARGUMENTS(name));
  }
  Location location = usage->writes.items[0]->location;
  if (!usage->old_read) {
    return report_error(loop->context, location,
                        "the kernel loop may assign only part of the host variable '%.*s', or only "
                        "in some iterations, and it may be read after the loop",
                        TEXT_ARGUMENTS(name));
  }
  report_error(loop->context, location,
               "the kernel loop assigns the host variable '%.*s', which is neither private to an "
               "iteration nor a reduction",
               TEXT_ARGUMENTS(name));
  report(loop->context, SEVERITY_NOTE, usage->old_read->location,
         "this may read the value that another iteration left");
  return false;
}

// Whether a procedure that the body calls could reach the variable without being given it.
static bool is_seen_by_procedures(const KernelLoop *loop, const Origin *origin) {
  if (origin->global &&
      text_map_get(&loop->device->procedure_globals, symbol_name(origin->global))) {
    FOR_EACH_NESTED_OPERATION (operation, loop->operation) {
      if (operation->opcode == OP_FIR_CALL) {
        return true;
      }
    }
  }
  return false;
}

bool capture_scalar(KernelLoop *loop, const Variable *variable) {
  Value *address = variable->capture->value;
  const Type *type = address->type->element;
  Value *copy = build_convert(&loop->entry, build_alloca(&loop->entry, type), address->type);
  capture_replace(variable->capture, copy);
  Usage usage = find_usage(loop->device, copy, loop->body);
  bool is_written = usage.writes.count > 0;
  bool is_on_host = variable->origin.memory == MEMORY_HOST;
  if (is_on_host && !check_aliases(loop, variable, is_written)) {
    return false;
  }

  const Attribute *clause = find_reduce_clause(loop, variable);
  uint32_t operation = clause ? (uint32_t)clause->bits : 0;
  if (clause && !reduction_accepts(operation, type)) {
    return report_error(loop->context, loop->operation->location,
                        "the reduce clause's operation is not defined for the type of '%.*s'",
                        TEXT_ARGUMENTS(source_name(variable->origin.name)));
  }
  if (clause || (is_written && recognise_reduction(loop->arena, copy, &operation))) {
    add_reduction(loop, address, copy, operation);
    return true;
  }
  bool is_private = is_written && !usage.escape && !usage.old_read;
  if (!is_on_host) {
    if (!is_private || is_seen_by_procedures(loop, &variable->origin) ||
        !make_private(loop, variable, copy, &usage)) {
      pass_address(loop, variable, copy);
    }
    return true;
  }
  if (is_written) {
    return (is_private && make_private(loop, variable, copy, &usage)) ||
           refuse(loop, variable, &usage);
  }
  if (usage.unseen_call) {
    report(loop->context, SEVERITY_WARNING, usage.unseen_call->location,
           "a subroutine from another file gets a copy of the host variable '%.*s'; the host will "
           "not see what it assigns",
           TEXT_ARGUMENTS(source_name(variable->origin.name)));
  }
  return pass_value(loop, variable, copy);
}
