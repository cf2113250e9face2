// cufir: compiles CUDA Fortran into programs that run on any OpenCL device.
#include "driver/driver.h"

int main(int argc, char **argv) {
  return driver_main(argc, argv);
}
