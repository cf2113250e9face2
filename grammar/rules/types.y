
// Types.

%nterm <type> type simple_type dialect_type remembered_type fir_type llvm_type llvm_member;
%nterm <start> types maybe_types function_result_types extents extras fields record_parameters;
%nterm <start> llvm_members maybe_llvm_members;
%nterm <kind> wrapper qualified_wrapper parameterised plain_kind shaped_kind;
%nterm <flag> volatility polymorphism packing;
%nterm <number> count extent;

type: simple_type
    | KNOWN_SIGNATURE
    | '(' maybe_types ')' "->" function_result_types { CHECK($$ = make_function_type(parser, @$, $2, $5)); }
    ;

function_result_types
    : simple_type { $$ = START(types); PUSH(types, $1); }
    | '(' maybe_types ')' { $$ = $2; }
    ;

types: type { $$ = START(types); PUSH(types, $1); } | types ',' type { $$ = $1; PUSH(types, $3); };
maybe_types: %empty { $$ = START(types); } | types;

simple_type
    : KNOWN_TYPE
    | remembered_type { remember_type(parser, @1, $$ = $1); }
    | TYPE_ALIAS { const Attribute *alias = find_alias(parser, @1); CHECK(alias); $$ = alias->type; }
    | INTEGER_TYPE { CHECK($$ = make_integer_type(parser, @1)); }
    | "index" { $$ = type_index(CONTEXT); }
    | "f16" { $$ = type_float(CONTEXT, FLOAT_F16); }
    | "bf16" { $$ = type_float(CONTEXT, FLOAT_BF16); }
    | "f32" { $$ = type_float(CONTEXT, FLOAT_F32); }
    | "f64" { $$ = type_float(CONTEXT, FLOAT_F64); }
    | "f80" { $$ = type_float(CONTEXT, FLOAT_F80); }
    | "f128" { $$ = type_float(CONTEXT, FLOAT_F128); }
    | "none" { $$ = type_simple(CONTEXT, TYPE_NONE); }
    ;

remembered_type
    : dialect_type
    | "complex" '<' type '>' { CHECK($$ = TYPE(@$, .kind = TYPE_COMPLEX, .element = $3)); }
    | "tuple" '<' maybe_types '>' { CHECK($$ = TYPE(@$, .kind = TYPE_TUPLE, .members = take_types(parser, $3))); }
    | shaped_kind '<' extents type extras '>' {
        CHECK($$ = make_shaped_type(parser, @$, (Type){.kind = $1, .element = $4}, $3, $5));
      }
    ;

shaped_kind: "memref" { $$ = TYPE_MEMREF; } | "vector" { $$ = TYPE_VECTOR; } | "tensor" { $$ = TYPE_TENSOR; };
extents: %empty { $$ = START(numbers); } | extents EXTENT { $$ = $1; CHECK(push_extent(parser, @2)); };
extras: %empty { $$ = START(attributes); } | extras ',' attribute { $$ = $1; PUSH(attributes, $3); };
count: INTEGER { CHECK(read_integer(parser, (Literal){.digits = @1}, 0, UINT32_MAX, &$$)); };
extent
    : INTEGER { CHECK(read_integer(parser, (Literal){.digits = @1}, 0, INT64_MAX, &$$)); }
    | '?' { $$ = UNKNOWN_EXTENT; }
    ;

dialect_type
    : fir_type
    | llvm_type
    | plain_kind { $$ = type_simple(CONTEXT, $1); }
    | DIALECT_TYPE { CHECK($$ = make_opaque_type(parser, @1)); }
    ;

plain_kind
    : "!fir.field" { $$ = TYPE_FIR_FIELD; }
    | "!fir.len" { $$ = TYPE_FIR_LEN; }
    | "!fir.dscope" { $$ = TYPE_FIR_DSCOPE; }
    | "!fir.void" { $$ = TYPE_FIR_VOID; }
    | "!llvm.ptr" { $$ = TYPE_LLVM_POINTER; }
    | "!llvm.void" { $$ = TYPE_LLVM_VOID; }
    | "!gpu.async.token" { $$ = TYPE_GPU_TOKEN; }
    ;

fir_type
    : wrapper '<' type '>' { CHECK($$ = TYPE(@$, .kind = $1, .element = $3)); }
    | qualified_wrapper '<' type volatility '>' {
        CHECK($$ = TYPE(@$, .kind = $1, .element = $3, .is_volatile = $4));
      }
    | parameterised '<' count '>' { CHECK($$ = TYPE(@$, .kind = $1, .parameter = (uint32_t)$3)); }
    | "!fir.char" '<' count '>' {
        CHECK($$ = TYPE(@$, .kind = TYPE_FIR_CHAR, .parameter = (uint32_t)$3, .length = 1));
      }
    | "!fir.char" '<' count ',' extent '>' {
        CHECK($$ = TYPE(@$, .kind = TYPE_FIR_CHAR, .parameter = (uint32_t)$3, .length = $5));
      }
    | "!fir.vector" '<' count ':' type '>' {
        CHECK($$ = TYPE(@$, .kind = TYPE_FIR_VECTOR, .length = $3, .element = $5));
      }
    | "!fir.array" '<' extents type extras '>' {
        CHECK($$ = make_shaped_type(parser, @$, (Type){.kind = TYPE_FIR_ARRAY, .element = $4}, $3, $5));
      }
    | "!hlfir.expr" '<' extents type polymorphism '>' {
        Type key = {.kind = TYPE_HLFIR_EXPR, .element = $4, .is_polymorphic = $5};
        CHECK($$ = make_shaped_type(parser, @$, key, $3, START(attributes)));
      }
    | "!fir.type" '<' identifier record_parameters '>' {
        CHECK($$ = make_record(parser, @3, $4, START(fields), false));
      }
    | "!fir.type" '<' identifier record_parameters '{' fields '}' '>' {
        CHECK($$ = make_record(parser, @3, $4, $6, false));
      }
    | "!fir.type" '<' identifier record_parameters '<' '{' fields '}' '>' '>' {
        CHECK($$ = make_record(parser, @3, $4, $7, true));
      }
    ;

wrapper
    : "!fir.ptr" { $$ = TYPE_FIR_PTR; }
    | "!fir.heap" { $$ = TYPE_FIR_HEAP; }
    | "!fir.llvm_ptr" { $$ = TYPE_FIR_LLVM_PTR; }
    | "!fir.boxproc" { $$ = TYPE_FIR_BOXPROC; }
    | "!fir.tdesc" { $$ = TYPE_FIR_TDESC; }
    ;
qualified_wrapper
    : "!fir.ref" { $$ = TYPE_FIR_REF; }
    | "!fir.box" { $$ = TYPE_FIR_BOX; }
    | "!fir.class" { $$ = TYPE_FIR_CLASS; }
    ;
parameterised
    : "!fir.boxchar" { $$ = TYPE_FIR_BOXCHAR; }
    | "!fir.logical" { $$ = TYPE_FIR_LOGICAL; }
    | "!fir.int" { $$ = TYPE_FIR_INT; }
    | "!fir.unsigned" { $$ = TYPE_FIR_UNSIGNED; }
    | "!fir.shape" { $$ = TYPE_FIR_SHAPE; }
    | "!fir.shapeshift" { $$ = TYPE_FIR_SHAPESHIFT; }
    | "!fir.shift" { $$ = TYPE_FIR_SHIFT; }
    | "!fir.slice" { $$ = TYPE_FIR_SLICE; }
    | "!llvm.ptr" { $$ = TYPE_LLVM_POINTER; }
    ;
volatility: %empty { $$ = false; } | ',' "volatile" { $$ = true; };
polymorphism: %empty { $$ = false; } | '?' { $$ = true; };

record_parameters: %empty { $$ = START(fields); } | '(' fields ')' { $$ = $2; };
fields: field { $$ = START(fields) - 1; } | fields ',' field;
field: identifier ':' type { PUSH(fields, (Field){span_text(parser, @1), $3}); };

// Inside an LLVM type, the others may go without their prefix.
%nterm <type> llvm_struct llvm_function;

llvm_type
    : "!llvm.array" '<' EXTENT { CHECK(push_extent(parser, @3)); } llvm_member '>' {
        int64_t length = VECTOR_POP(&parser->numbers);
        CHECK(length >= 0 || FAIL_AT(@3, "an LLVM array needs a constant length"));
        CHECK($$ = TYPE(@$, .kind = TYPE_LLVM_ARRAY, .length = length, .element = $5));
      }
    | "!llvm.struct" '<' llvm_struct '>' { $$ = $3; }
    | "!llvm.func" '<' llvm_function '>' { $$ = $3; }
    ;

llvm_member
    : simple_type
    | "ptr" { $$ = type_simple(CONTEXT, TYPE_LLVM_POINTER); }
    | "ptr" '<' count '>' { CHECK($$ = TYPE(@$, .kind = TYPE_LLVM_POINTER, .parameter = (uint32_t)$3)); }
    | "void" { $$ = type_simple(CONTEXT, TYPE_LLVM_VOID); }
    | "array" '<' count "x" llvm_member '>' {
        CHECK($$ = TYPE(@$, .kind = TYPE_LLVM_ARRAY, .length = $3, .element = $5));
      }
    | "struct" '<' llvm_struct '>' { $$ = $3; }
    | "func" '<' llvm_function '>' { $$ = $3; }
    ;
llvm_members
    : llvm_member { $$ = START(types); PUSH(types, $1); }
    | llvm_members ',' llvm_member { $$ = $1; PUSH(types, $3); }
    ;
maybe_llvm_members: %empty { $$ = START(types); } | llvm_members;

packing: %empty { $$ = false; } | "packed" { $$ = true; };
llvm_struct
    : packing '(' maybe_llvm_members ')' {
        CHECK($$ = TYPE(@$, .kind = TYPE_LLVM_STRUCT, .is_packed = $1, .members = take_types(parser, $3)));
      }
    | string_property ',' packing '(' maybe_llvm_members ')' {
        CHECK($$ = TYPE(@$, .kind = TYPE_LLVM_STRUCT, .name = $1->text, .is_packed = $3,
                        .members = take_types(parser, $5)));
      }
    ;

%nterm <flag> llvm_inputs;

llvm_function: llvm_member '(' <start>{ $$ = START(types); } llvm_inputs ')' {
      CHECK($$ = TYPE(@$, .kind = TYPE_LLVM_FUNCTION, .members = take_types(parser, $3),
                      .results = {&$1, $1->kind != TYPE_LLVM_VOID}, .is_variadic = $4));
    };
llvm_inputs
    : maybe_llvm_members { $$ = false; }
    | "..." { $$ = true; }
    | llvm_members ',' "..." { $$ = true; }
    ;
