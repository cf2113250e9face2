// Which part of which object an hlfir.designate addresses.
#include "interfaces/origin.h"

#include "dialect/fir/types.h"
#include "dialect/fir/variable.h"
#include "ops/hlfir.h"

static bool counts_from_one(const Value *array) {
  const Operation *declaration = value_defined_by(array, OP_HLFIR_DECLARE);
  const Value *shape = declaration ? hlfir_declare_shape(declaration) : NULL;
  return shape && shape->type->kind == TYPE_FIR_SHAPE;
}

Origin hlfir_designate_origin(const Operation *operation) {
  Origin origin = origin_in_first_operand(operation);
  const Type *whole = fir_addressed_type(origin.base->type);
  if (!whole) {
    return origin;
  }
  const Type *element = type_without_array(whole);
  const Attribute *component = hlfir_designate_component(operation);
  if (component && element->kind == TYPE_FIR_RECORD) {
    size_t position = field_list_find(element->record->fields, component->text);
    if (position < element->record->fields.count) {
      origin.piece = (Piece){element->name, position};
    }
  }
  UseRange indices = hlfir_designate_indices(operation);
  if (hlfir_designate_substring(operation).count == 0) {
    origin.is_readable = indices.count == 0 ? whole == element
                                            : !component && counts_from_one(origin.base) &&
                                                  fir_subscripts_are_within(whole, indices);
  }
  return origin;
}
