// Writes the text of a random function.
#include "generator.h"

#include "support/buffer.h"

enum { BLOCKS = 4, VARIABLES = 2, DEEPEST = 2 };

// Every value is named %v and a number.
typedef struct Generator {
  Sampler *sampler;
  Buffer text;
  unsigned names;
  VECTOR(unsigned) visible;
} Generator;

static unsigned choose(Generator *generator, size_t count) {
  return (unsigned)sample_below(generator->sampler, count);
}

// Favours recent values, so that chains form.
static unsigned pick(Generator *generator) {
  size_t count = generator->visible.count;
  return generator->visible.items[count - 1 - choose(generator, 1 + choose(generator, count))];
}

static unsigned show(Generator *generator, unsigned name) {
  VECTOR_PUSH(generator->text.arena, &generator->visible, name);
  return name;
}

// Writes two visible values, which is how many every loop, conditional and block passes on.
static void write_pair(Generator *generator, const char *before, const char *after) {
  unsigned first = pick(generator);
  buffer_printf(&generator->text, "%s%%v%u, %%v%u%s", before, first, pick(generator), after);
}

static void write_constant(Generator *generator) {
  buffer_printf(&generator->text, "%%v%u = arith.constant %d : i8\n",
                show(generator, generator->names++),
                (int)bits_signed(sample_value(generator->sampler, 8), 8));
}

// Returns the number of the condition, whose name starts with %c.
static unsigned write_comparison(Generator *generator) {
  static const char *const PREDICATES[] = {"eq", "ne", "slt", "sge", "sgt", "ult", "ugt"};
  buffer_printf(&generator->text, "%%c%u = arith.cmpi %s", generator->names,
                PREDICATES[choose(generator, COUNT_OF(PREDICATES))]);
  write_pair(generator, ", ", " : i8\n");
  return generator->names++;
}

static void write_arithmetic(Generator *generator) {
  static const char *const NAMES[] = {"addi",  "subi", "muli", "divsi", "floordivsi", "remsi",
                                      "remui", "andi", "xori", "minsi", "maxsi",      "minui"};
  unsigned choice = choose(generator, COUNT_OF(NAMES));
  buffer_printf(&generator->text, "%%v%u = arith.%s", generator->names, NAMES[choice]);
  write_pair(generator, " ",
             choice < 3 && choose(generator, 2) ? " overflow<nsw> : i8\n" : " : i8\n");
  show(generator, generator->names++);
}

static void write_statements(Generator *generator, unsigned depth);

// Hides all that became visible after the first `outer` values.
static void write_body(Generator *generator, unsigned depth, size_t outer) {
  write_statements(generator, depth + 1);
  write_pair(generator, "scf.yield ", " : i8, i8\n}");
  generator->visible.count = outer;
}

static void write_region_operation(Generator *generator, unsigned depth) {
  Buffer *text = &generator->text;
  size_t outer = generator->visible.count;
  unsigned name = generator->names;
  generator->names += 5;
  if (choose(generator, 2)) {
    unsigned condition = write_comparison(generator);
    buffer_printf(text, "%%v%u, %%v%u = scf.if %%c%u -> (i8, i8) {\n", name, name + 1, condition);
    write_body(generator, depth, outer);
    buffer_append_string(text, " else {\n");
  } else {
    buffer_printf(text, "%%v%u, %%v%u = scf.for %%v%u", name, name + 1, name + 2);
    buffer_printf(text, " = %%v%u", pick(generator));
    buffer_printf(text, " to %%v%u step %%step", pick(generator));
    buffer_printf(text, " iter_args(%%v%u = %%v%u", name + 3, pick(generator));
    buffer_printf(text, ", %%v%u = %%v%u) -> (i8, i8) : i8 {\n", name + 4, pick(generator));
    for (unsigned i = 2; i < 5; i++) {
      show(generator, name + i);
    }
  }
  write_body(generator, depth, outer);
  buffer_append_char(text, '\n');
  show(generator, name);
  show(generator, name + 1);
}

static void write_statement(Generator *generator, unsigned depth) {
  Buffer *text = &generator->text;
  unsigned variable = choose(generator, VARIABLES);
  unsigned kind = choose(generator, depth < DEEPEST ? 11 : 10);
  if (kind < 2) {
    write_constant(generator);
  } else if (kind < 5) {
    write_arithmetic(generator);
  } else if (kind == 5) {
    unsigned condition = write_comparison(generator);
    buffer_printf(text, "%%v%u = arith.select %%c%u", generator->names, condition);
    write_pair(generator, ", ", " : i8\n");
    show(generator, generator->names++);
  } else if (kind == 6) {
    buffer_printf(text, "fir.store %%v%u to %%m%u : !fir.ref<i8>\n", pick(generator), variable);
  } else if (kind == 7) {
    buffer_printf(text, "%%v%u = fir.load %%m%u : !fir.ref<i8>\n",
                  show(generator, generator->names++), variable);
  } else if (kind < 10) {
    buffer_printf(text, "func.call @observe(%%v%u) : (i8) -> ()\n", pick(generator));
  } else {
    write_region_operation(generator, depth);
  }
}

static void write_statements(Generator *generator, unsigned depth) {
  for (unsigned count = 1 + choose(generator, 7); count > 0; count--) {
    write_statement(generator, depth);
  }
}

static void write_branch(Generator *generator) {
  buffer_printf(&generator->text, "cf.cond_br %%c%u", write_comparison(generator));
  for (int i = 0; i < 2; i++) {
    buffer_printf(&generator->text, ", ^b%u", choose(generator, BLOCKS));
    write_pair(generator, "(", " : i8, i8)");
  }
  buffer_append_char(&generator->text, '\n');
}

Text generate_program(Arena *arena, Sampler *sampler) {
  Generator generator = {.sampler = sampler, .text = {.arena = arena}};
  Buffer *text = &generator.text;
  buffer_printf(text, "func.func @run(%%v%u: i8) {\n", show(&generator, generator.names++));
  buffer_printf(text, "%%step = arith.constant %u : i8\n", 1 + choose(&generator, 40));
  for (unsigned i = 0; i < VARIABLES; i++) {
    write_constant(&generator);
    buffer_printf(text, "%%m%u = fir.alloca i8\nfir.store %%v%u to %%m%u : !fir.ref<i8>\n", i,
                  VECTOR_LAST(&generator.visible), i);
  }
  size_t in_entry = generator.visible.count;
  write_branch(&generator);
  for (unsigned block = 0; block < BLOCKS; block++) {
    generator.visible.count = in_entry;
    unsigned first = show(&generator, generator.names++);
    buffer_printf(text, "^b%u(%%v%u: i8, %%v%u: i8):\n", block, first,
                  show(&generator, generator.names++));
    write_statements(&generator, 0);
    write_branch(&generator);
  }
  buffer_append_string(text, "}\nfunc.func private @observe(i8)\n");
  return buffer_text(text);
}
