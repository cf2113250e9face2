
// Attributes and locations, and the forms that each kind of property takes in a custom syntax.

%nterm <attribute> attribute number array dictionary dense dense_shape alias symbol_name;
%nterm <attribute> location spelled_location;
%nterm <start> attribute_list maybe_attribute_list entries entry_list dictionary_entries;
%nterm <start> symbol_path dense_shapes locations;
%nterm <type> type_suffix;
%nterm <number> integer;

identifier: IDENTIFIER | INTEGER_TYPE | keyword;

attribute
    : number
    | array
    | dictionary
    | dense
    | alias
    | affine_attribute
    | reference_property
    | type_property
    | "unit" { $$ = attribute_unit(CONTEXT); }
    | STRING type_suffix { CHECK($$ = make_string(parser, @1, $2)); }
    | DIALECT_ATTRIBUTE type_suffix { CHECK($$ = make_dialect_attribute(parser, @1, $2)); }
    | "#fir.type_is" '<' type '>' { CHECK($$ = make_type_guard(parser, @1, $3)); }
    | "#fir.class_is" '<' type '>' { CHECK($$ = make_type_guard(parser, @1, $3)); }
    | "array" '<' type '>' { CHECK($$ = make_dense_array(parser, @3, $3)); }
    | "array" '<' type ':' literals '>' { CHECK($$ = make_dense_array(parser, @3, $3)); }
    | "distinct" '[' INTEGER ']' '<' '>' { CHECK($$ = make_distinct(parser, @3, NULL)); }
    | "distinct" '[' INTEGER ']' '<' attribute '>' { CHECK($$ = make_distinct(parser, @3, $6)); }
    | "loc" '(' location ')' { $$ = $3; }
    ;

alias: ATTRIBUTE_ALIAS { CHECK($$ = find_alias(parser, @1)); };
type_suffix: %empty { $$ = NULL; } | ':' type { $$ = $2; };

number
    : numeral type_suffix { CHECK($$ = make_number(parser, LITERAL(@1), $2)); }
    | "true" { $$ = attribute_bool(CONTEXT, true); }
    | "false" { $$ = attribute_bool(CONTEXT, false); }
    ;
numeral: INTEGER | FLOAT | '-' INTEGER | '-' FLOAT;
integer: numeral { CHECK(read_integer(parser, LITERAL(@1), INT64_MIN, INT64_MAX, &$$)); };
literal: numeral | "true" | "false";
waiting_literal: literal { PUSH(literals, LITERAL(@1)); };
literals: waiting_literal | literals ',' waiting_literal;

array: '[' maybe_attribute_list ']' {
      CHECK($$ = ATTRIBUTE(@$, .kind = ATTRIBUTE_ARRAY, .elements = take_attributes(parser, $2)));
    };
attribute_list
    : attribute { $$ = START(attributes); PUSH(attributes, $1); }
    | attribute_list ',' attribute { $$ = $1; PUSH(attributes, $3); }
    ;
maybe_attribute_list: %empty { $$ = START(attributes); } | attribute_list;

dictionary: dictionary_entries { CHECK($$ = make_dictionary(parser, $1)); };
dictionary_entries: DICTIONARY_OPEN entries '}' { $$ = $2; } | '{' entries '}' { $$ = $2; };
entries: %empty { $$ = START(entries); } | entry_list;
entry_list: entry { $$ = START(entries) - 1; } | entry_list ',' entry;
entry
    : entry_name { CHECK(push_entry(parser, @1, NULL)); }
    | entry_name '=' attribute { CHECK(push_entry(parser, @1, $3)); }
    ;
entry_name: identifier | STRING;

symbol_name: SYMBOL { CHECK($$ = make_string(parser, (Span){@1.begin + 1, @1.end}, NULL)); };
symbol_path
    : symbol_name { $$ = START(attributes); PUSH(attributes, $1); }
    | symbol_path "::" symbol_name { $$ = $1; PUSH(attributes, $3); }
    ;

dense
    : "dense" '<' '>' ':' type { CHECK($$ = make_dense(parser, @1, NULL, $5)); }
    | "dense" '<' dense_shape '>' ':' type { CHECK($$ = make_dense(parser, @1, $3, $6)); }
    | "dense" '<' STRING '>' ':' type { CHECK($$ = make_dense_from_bytes(parser, @3, $6)); }
    ;
dense_shape
    : waiting_literal { $$ = attribute_unit(CONTEXT); }
    | '(' waiting_literal ',' waiting_literal ')' { $$ = attribute_unit(CONTEXT); }
    | '[' ']' { CHECK($$ = dense_list_shape(parser, @$, START(attributes))); }
    | '[' dense_shapes ']' { CHECK($$ = dense_list_shape(parser, @$, $2)); }
    ;
dense_shapes
    : dense_shape { $$ = START(attributes); PUSH(attributes, $1); }
    | dense_shapes ',' dense_shape { $$ = $1; PUSH(attributes, $3); }
    ;

location: spelled_location | ATTRIBUTE_ALIAS { CHECK($$ = find_location_alias(parser, @1)); };
spelled_location
    : "unknown" { $$ = location_attribute(CONTEXT, (Location){0}); }
    | STRING ':' count { CHECK($$ = make_file_location(parser, @1, (int64_t[]){$3, 0, $3, 0})); }
    | STRING ':' count ':' count { CHECK($$ = make_file_location(parser, @1, (int64_t[]){$3, $5, $3, $5})); }
    | STRING ':' count ':' count "to" ':' count {
        CHECK($$ = make_file_location(parser, @1, (int64_t[]){$3, $5, $3, $8}));
      }
    | STRING ':' count ':' count "to" count ':' count {
        CHECK($$ = make_file_location(parser, @1, (int64_t[]){$3, $5, $7, $9}));
      }
    | string_property {
        CHECK($$ = ATTRIBUTE(@$, .kind = ATTRIBUTE_NAMED_LOCATION, .text = $1->text,
                             .elements = ATTRIBUTES(location_attribute(CONTEXT, (Location){0}))));
      }
    | string_property '(' location ')' {
        CHECK($$ = ATTRIBUTE(@$, .kind = ATTRIBUTE_NAMED_LOCATION, .text = $1->text, .elements = {&$3, 1}));
      }
    | "callsite" '(' location "at" location ')' {
        CHECK($$ = ATTRIBUTE(@$, .kind = ATTRIBUTE_CALL_LOCATION, .elements = ATTRIBUTES($3, $5)));
      }
    | "fused" locations ']' { CHECK($$ = make_fused_location(parser, @$, NULL, $2)); }
    | "fused" '<' attribute '>' locations ']' { CHECK($$ = make_fused_location(parser, @$, $3, $5)); }
    ;
locations
    : '[' { $$ = START(attributes); }
    | '[' location { $$ = START(attributes); PUSH(attributes, $2); }
    | locations ',' location { $$ = $1; PUSH(attributes, $3); }
    ;

%nterm <attribute> any_property unit_property typed_property type_property array_property;
%nterm <attribute> string_property name_property identifier_property symbol_property reference_property;
%nterm <attribute> i32_property i64_property ui32_property ui64_property index_property;
%nterm <attribute> i32s_property i64s_property map_property set_property;

any_property: attribute;
unit_property: %empty { $$ = attribute_unit(CONTEXT); };
typed_property: number | dense | alias;
type_property: type { $$ = attribute_type(CONTEXT, $1); };
array_property: array;
string_property: STRING { CHECK($$ = make_string(parser, @1, NULL)); };
identifier_property: identifier { $$ = attribute_string(CONTEXT, span_text(parser, @1)); };
name_property: string_property | identifier_property;
symbol_property: symbol_name;
reference_property: symbol_path { $$ = make_symbol(parser, $1); };
i32_property: numeral { CHECK($$ = make_number(parser, LITERAL(@1), property_integer_type(CONTEXT, PROPERTY_I32))); };
i64_property: numeral { CHECK($$ = make_number(parser, LITERAL(@1), property_integer_type(CONTEXT, PROPERTY_I64))); };
ui32_property: numeral { CHECK($$ = make_number(parser, LITERAL(@1), property_integer_type(CONTEXT, PROPERTY_UI32))); };
ui64_property: numeral { CHECK($$ = make_number(parser, LITERAL(@1), property_integer_type(CONTEXT, PROPERTY_UI64))); };
index_property: numeral { CHECK($$ = make_number(parser, LITERAL(@1), type_index(CONTEXT))); };
i32s_property: literal_list { CHECK($$ = make_dense_array(parser, @1, type_integer(CONTEXT, 32))); };
i64s_property: literal_list { CHECK($$ = make_dense_array(parser, @1, type_integer(CONTEXT, 64))); };
literal_list: '[' ']' | '[' literals ']';
map_property: affine_attribute | alias;
set_property: map_property;
