// Follows the last rule.
%%

static int yyreport_syntax_error(const yypcontext_t *state, Parser *parser, void *scanner) {
  (void)scanner;
  yysymbol_kind_t kinds[5];
  const char *names[COUNT_OF(kinds)];
  int count = yypcontext_expected_tokens(state, kinds, (int)COUNT_OF(kinds));
  for (int i = 0; i < count; i++) {
    const char *name = yysymbol_name(kinds[i]);
    bool is_described = strchr(name, ' ') || name[0] == '\'';
    names[i] = is_described ? name : text_format(parser->arena, "'%s'", name).data;
  }
  fail_unexpected(parser, *yypcontext_location(state), names, count > 0 ? (size_t)count : 0);
  return 0;
}
