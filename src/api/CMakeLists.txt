# The public library. It needs nothing but the C library.
file(GLOB sources CONFIGURE_DEPENDS *.c)
cufir_add_public_library(cufir-library cufir ${sources})
