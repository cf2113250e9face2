# libcufir is optimised as a whole. Its objects also hold ordinary code, so that the tests and the
# other commands link quickly.
if(NOT CUFIR_LTO OR NOT CMAKE_BUILD_TYPE STREQUAL "Release")
  return()
endif()

include(CheckCCompilerFlag)
include(CheckIPOSupported)
check_c_compiler_flag("-Werror -flto -ffat-lto-objects" CUFIR_HAS_FAT_OBJECTS)
check_ipo_supported(RESULT has_lto)
if(has_lto AND CUFIR_HAS_FAT_OBJECTS)
  set_target_properties(cufir-support cufir-internal cufir-library
                        PROPERTIES INTERPROCEDURAL_OPTIMIZATION ON)
  target_compile_options(cufir-support PRIVATE -ffat-lto-objects)
  target_compile_options(cufir-internal PRIVATE -ffat-lto-objects)
  # GCC's usual budget runs out before it reaches the helpers that the parser calls for each token.
  target_compile_options(cufir-internal PRIVATE $<$<C_COMPILER_ID:GNU>:--param=inline-unit-growth=300>)
  target_link_options(cufir-support INTERFACE
                      $<$<NOT:$<BOOL:$<TARGET_PROPERTY:INTERPROCEDURAL_OPTIMIZATION>>>:-fno-lto>)
endif()
