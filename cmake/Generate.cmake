# Derives code from grammar/: opgen reads the op table, and flex and bison make the parser.
# Sets generated_folder and generated_sources.

set(generated_folder ${PROJECT_BINARY_DIR}/generated)
set(grammar_folder ${PROJECT_SOURCE_DIR}/grammar)
file(MAKE_DIRECTORY ${generated_folder}/ops ${generated_folder}/interfaces ${generated_folder}/text)

file(GLOB_RECURSE tables CONFIGURE_DEPENDS ${grammar_folder}/ops/*.ops)
file(GLOB rules CONFIGURE_DEPENDS ${grammar_folder}/rules/*.y)

# The table decides which headers there are.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${tables})
set(derived ops/opcodes.h ops/constraints.h ops/definitions.c interfaces/tables.c
            text/grammar.y text/printers.c text/words.c)
foreach(table IN LISTS tables)
  file(STRINGS ${table} declarations REGEX "^(op|interface) ")
  list(TRANSFORM declarations REPLACE "^op ([a-z]+).*" "ops/\\1.h")
  list(TRANSFORM declarations REPLACE "^interface ([a-z_]+).*" "interfaces/\\1.h")
  list(APPEND derived ${declarations})
endforeach()
list(REMOVE_DUPLICATES derived)
list(TRANSFORM derived PREPEND ${generated_folder}/)

add_custom_command(
  OUTPUT ${derived}
  COMMAND cufir-opgen ${generated_folder} ${tables} ${rules}
  DEPENDS cufir-opgen ${tables} ${rules}
  COMMENT "Deriving code from the op table"
  VERBATIM)

set(generated_sources ${derived})
list(FILTER generated_sources EXCLUDE REGEX "text/")
