// How FIR and HLFIR make, name, read and write a scalar variable.
#include "interfaces/scalar_access.h"

const ScalarAccess FIR_SCALAR_CREATION = {.role = ROLE_CREATES};
const ScalarAccess FIR_SCALAR_RENAMING = {.role = ROLE_RENAMES, .address = 0};
const ScalarAccess FIR_SCALAR_READING = {.role = ROLE_READS, .address = 0};
const ScalarAccess FIR_SCALAR_WRITING = {.role = ROLE_WRITES, .address = 1};
