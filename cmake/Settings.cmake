# What every target shares: the language, the warnings and where the results go.
# The build tree has the layout of an installation: bin/, lib/ and lib/cufir/.

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

set(CMAKE_C_STANDARD 17)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_INSTALL_LIBDIR lib CACHE STRING "Where libraries go, relative to the prefix")
endif()
include(GNUInstallDirs)
file(RELATIVE_PATH binary_to_library ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
cmake_path(SET CMAKE_LIBRARY_OUTPUT_DIRECTORY NORMALIZE
           ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/${binary_to_library})

add_compile_definitions(_GNU_SOURCE CUFIR_VERSION="${PROJECT_VERSION}")
include_directories(${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/include)
add_compile_options(
  -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes -Wmissing-prototypes
  -Wformat=2 -Wundef -Wvla -Wwrite-strings $<$<BOOL:${CUFIR_WERROR}>:-Werror>)

if(CUFIR_SANITIZE)
  add_compile_options(-fsanitize=${CUFIR_SANITIZE} -fno-sanitize-recover=all
                      -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${CUFIR_SANITIZE})
endif()
