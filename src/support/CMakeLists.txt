file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(cufir-support STATIC ${sources})
