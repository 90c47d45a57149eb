#include "frontend/condition.h"

#include "frontend/literals.h"

namespace refract::frontend {

namespace {

constexpr Error<1> kInvalidCondition{"invalid-condition", "in this '#if' condition: {}"};

constexpr u32 kMaxDepth = 256;

struct Number {
  u64 bits = 0;
  bool is_unsigned = false;

  i64 as_signed() const { return static_cast<i64>(bits); }
};

Number truth(bool value) { return {value ? 1U : 0U}; }

/// Higher binds tighter. Zero for what is not a binary operator.
u32 precedence_of(TokenKind kind) {
  switch (kind) {
    case TOKEN_QUESTION: return 1;
    case TOKEN_OR: return 2;
    case TOKEN_AND: return 3;
    case TOKEN_BAR: return 4;
    case TOKEN_CARET: return 5;
    case TOKEN_AMPERSAND: return 6;
    case TOKEN_EQUAL:
    case TOKEN_NOT_EQUAL: return 7;
    case TOKEN_LESS:
    case TOKEN_LESS_EQUAL:
    case TOKEN_GREATER:
    case TOKEN_GREATER_EQUAL: return 8;
    case TOKEN_SHIFT_LEFT:
    case TOKEN_SHIFT_RIGHT: return 9;
    case TOKEN_PLUS:
    case TOKEN_MINUS: return 10;
    case TOKEN_STAR:
    case TOKEN_SLASH:
    case TOKEN_PERCENT: return 11;
    default: return 0;
  }
}

Number divide(Number a, Number b, bool wants_remainder) {
  if (a.is_unsigned || b.is_unsigned) return {wants_remainder ? a.bits % b.bits : a.bits / b.bits, true};
  if (b.as_signed() == -1) return {wants_remainder ? 0 : 0 - a.bits};  // The one case that can overflow.
  return {static_cast<u64>(wants_remainder ? a.as_signed() % b.as_signed() : a.as_signed() / b.as_signed())};
}

Number apply(TokenKind op, Number a, Number b) {
  const bool is_unsigned = a.is_unsigned || b.is_unsigned;
  const bool is_less = is_unsigned ? a.bits < b.bits : a.as_signed() < b.as_signed();
  const u64 shift = min(b.bits, u64{63});
  switch (op) {
    case TOKEN_OR: return truth(a.bits != 0 || b.bits != 0);
    case TOKEN_AND: return truth(a.bits != 0 && b.bits != 0);
    case TOKEN_BAR: return {a.bits | b.bits, is_unsigned};
    case TOKEN_CARET: return {a.bits ^ b.bits, is_unsigned};
    case TOKEN_AMPERSAND: return {a.bits & b.bits, is_unsigned};
    case TOKEN_EQUAL: return truth(a.bits == b.bits);
    case TOKEN_NOT_EQUAL: return truth(a.bits != b.bits);
    case TOKEN_LESS: return truth(is_less);
    case TOKEN_LESS_EQUAL: return truth(is_less || a.bits == b.bits);
    case TOKEN_GREATER: return truth(!is_less && a.bits != b.bits);
    case TOKEN_GREATER_EQUAL: return truth(!is_less);
    case TOKEN_SHIFT_LEFT: return {a.bits << shift, a.is_unsigned};
    case TOKEN_SHIFT_RIGHT:
      return {a.is_unsigned ? a.bits >> shift : static_cast<u64>(a.as_signed() >> shift), a.is_unsigned};
    case TOKEN_PLUS: return {a.bits + b.bits, is_unsigned};
    case TOKEN_MINUS: return {a.bits - b.bits, is_unsigned};
    case TOKEN_STAR: return {a.bits * b.bits, is_unsigned};
    default: return b.bits == 0 ? Number{0, is_unsigned} : divide(a, b, op == TOKEN_PERCENT);
  }
}

/// Precedence climbing. `is_live` is false in an operand that `&&`, `||` or `?:` skips.
class Evaluator {
 public:
  Evaluator(Context& context, MacroExpander& macros, Callback<bool()> has_include)
      : context_(context), macros_(macros), has_include_(has_include) {}

  bool run() {
    advance();
    const Number value = expression(1, true);
    if (token_.kind != TOKEN_END) expected("an operator");
    return !has_failed_ && value.bits != 0;
  }

 private:
  void advance() { token_ = has_failed_ ? Token{} : macros_.next(); }

  Number fail(Loc loc, string_view problem) {
    if (!has_failed_ && !macros_.is_halted()) context_.diagnostics.report(loc, kInvalidCondition, problem);
    has_failed_ = true;
    token_ = {};
    return {};
  }

  Number expected(string_view what) {
    const string_view pattern =
        token_.kind == TOKEN_END ? "expected {} at the end" : "expected {} before '{}'";
    return fail(token_.loc, format(context_.arena, pattern, what, token_.spelling()));
  }

  void skip(TokenKind kind, string_view what) {
    if (token_.kind != kind) expected(what);
    advance();
  }

  Number expression(u32 lowest, bool is_live) {
    if (++depth_ > kMaxDepth) return fail(token_.loc, "it is nested more than 256 deep");
    Number left = operand(is_live);
    while (precedence_of(token_.kind) >= lowest) {
      const Token op = token_;
      const bool is_true = left.bits != 0;
      advance();
      if (op.kind == TOKEN_QUESTION) {
        const Number if_true = expression(1, is_live && is_true);
        skip(TOKEN_COLON, "':'");
        const Number if_false = expression(1, is_live && !is_true);
        left = {is_true ? if_true.bits : if_false.bits, if_true.is_unsigned || if_false.is_unsigned};
        continue;
      }
      const bool is_decided = op.kind == (is_true ? TOKEN_OR : TOKEN_AND);
      const Number right = expression(precedence_of(op.kind) + 1, is_live && !is_decided);
      const bool divides = op.kind == TOKEN_SLASH || op.kind == TOKEN_PERCENT;
      if (divides && is_live && right.bits == 0) return fail(op.loc, "division by zero");
      left = apply(op.kind, left, right);
    }
    --depth_;
    return left;
  }

  Number operand(bool is_live) {
    const Token token = token_;
    switch (token.kind) {
      case TOKEN_WORD: return word();
      case TOKEN_NUMBER:
      case TOKEN_CHARACTER: return literal();
      case TOKEN_LEFT_PAREN: {
        advance();
        const Number value = expression(1, is_live);
        skip(TOKEN_RIGHT_PAREN, "')'");
        return value;
      }
      case TOKEN_PLUS:
      case TOKEN_MINUS:
      case TOKEN_TILDE:
      case TOKEN_NOT: {
        advance();
        const Number value = expression(precedence_of(TOKEN_STAR) + 1, is_live);
        if (token.kind == TOKEN_NOT) return truth(value.bits == 0);
        return token.kind == TOKEN_TILDE ? Number{~value.bits, value.is_unsigned}
                                         : apply(token.kind, {}, value);
      }
      default: return expected("a value");
    }
  }

  Number literal() {
    if (token_.kind == TOKEN_NUMBER && is_float_literal(token_.spelling())) {
      return fail(token_.loc, "only integers are allowed");
    }
    const ast::IntegerExpr value = integer_literal(context_, token_);
    advance();
    return {value.value, value.has_unsigned_suffix || value.value > INT64_MAX};
  }

  Number word() {
    const Token name = token_;
    bool value = name.name == "true";
    if (name.name == "defined") {
      token_ = macros_.next_unexpanded();
      const bool has_parentheses = token_.kind == TOKEN_LEFT_PAREN;
      if (has_parentheses) token_ = macros_.next_unexpanded();
      if (token_.kind != TOKEN_WORD) return expected("the name of a macro");
      value = macros_.find(token_.name) != nullptr;
      if (has_parentheses) advance();
      if (has_parentheses && token_.kind != TOKEN_RIGHT_PAREN) return expected("')'");
    } else if (name.name == "__has_include") {
      advance();
      if (token_.kind != TOKEN_LEFT_PAREN) return expected("'('");
      value = has_include_();
      advance();
      if (token_.kind != TOKEN_RIGHT_PAREN) return expected("')'");
    }
    advance();
    if (token_.kind == TOKEN_LEFT_PAREN) {
      return fail(name.loc, format(context_.arena, "'{}' is not a function-like macro", name.name));
    }
    return truth(value);
  }

  Context& context_;
  MacroExpander& macros_;
  Callback<bool()> has_include_;
  Token token_;
  u32 depth_ = 0;
  bool has_failed_ = false;
};

}  // namespace

bool evaluate_condition(Context& context, MacroExpander& macros, Callback<bool()> has_include) {
  return Evaluator(context, macros, has_include).run();
}

}  // namespace refract::frontend
