// The values that affine.for carries.
#include "interfaces/region_branch.h"

#include "ops/affine.h"

RegionFlows affine_for_flows(const Operation *operation, const Operation *from) {
  return region_flows_of_loop(operation, from, affine_for_inits(operation));
}
