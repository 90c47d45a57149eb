#include "frontend/builtin_names.h"
#include "frontend/parser.h"

namespace refract::frontend {

namespace {

constexpr Error<> kInvalidRegister{"malformed-register",
                                   "a register is written as in 'register(t3)' or 'register(t3, space1)'"};
constexpr Error<> kInvalidPackoffset{"malformed-packoffset",
                                     "an offset is written as in 'packoffset(c2)' or 'packoffset(c2.y)'"};
constexpr Error<> kConflictingRegister{"conflicting-register",
                                       "this declaration already has a different register"};
constexpr Warning<> kOffsetOverridden{"packoffset-overridden", "this overrides an earlier 'packoffset'"};

constexpr u32 kRowBytes = 16;

constexpr u64 kNoNumber = u64{UINT32_MAX} + 1;

/// The value of a sum of literals, as in `t0[2 + 1]`. `kNoNumber` for anything else.
u64 offset_of(const ast::Expr& expr) {
  if (expr.kind == ast::ExprKind::Integer) return min(expr.as<ast::IntegerExpr>().value, kNoNumber);
  if (expr.kind == ast::ExprKind::Float)
    return static_cast<u64>(min(expr.as<ast::FloatExpr>().value, double{kNoNumber}));
  if (expr.kind != ast::ExprKind::Binary) return kNoNumber;
  const auto& sum = expr.as<ast::BinaryExpr>();
  return sum.op == ast::BinaryOp::Add && sum.run < ast::kMaxRun
             ? min(offset_of(*sum.left) + offset_of(*sum.right), kNoNumber)
             : kNoNumber;
}

/// Reads the digits after `prefix_size` letters; none is zero. False if there is anything else, or too much.
bool read_number(const Slot& slot, size_t prefix_size, u32& number) {
  const string_view digits = slot.word.name.text().substr(prefix_size);
  u64 value = 0;
  for (const char digit : digits) {
    value = value * 10 + static_cast<u8>(digit - '0');
    if (!is_digit(digit) || value > UINT32_MAX) return false;
  }
  if (slot.offset) value += offset_of(*slot.offset);
  number = static_cast<u32>(value);
  return value <= UINT32_MAX;
}

bool is_space(const Slot& slot) { return equal_ignoring_case(slot.word.name.text().substr(0, 5), "space"); }

/// As in `ps` and `ps_5_0`.
bool is_profile(const Slot& slot) {
  const string_view text = slot.word.name.text();
  return text.starts_with("lib") ||
         (text.size() >= 2 && text[1] == 's' && (text.size() == 2 || text[2] == '_'));
}

bool read_register(List<Slot> slots, ast::Register& result) {
  if (slots.empty()) return false;
  for (const Slot& slot : slots) {
    if (slot.component) return false;
  }
  if (!is_space(slots[0])) {
    result.letter = to_lower(slots[0].word.name.text()[0]);
    if (!read_number(slots[0], 1, result.index)) return false;
    slots = slots.subspan(1);
  }
  return slots.empty() || (slots.size() == 1 && is_space(slots[0]) && read_number(slots[0], 5, result.space));
}

bool read_packoffset(List<Slot> slots, u32& bytes) {
  u32 row = 0;
  if (slots.size() != 1 || to_lower(slots[0].word.name.text()[0]) != 'c' || !read_number(slots[0], 1, row))
    return false;
  const string_view component = slots[0].component ? slots[0].component.text() : "x";
  const size_t lane = component.size() == 1 ? string_view("xyzwrgba").find(component) : string_view::npos;
  bytes = row * kRowBytes + static_cast<u32>(lane % 4) * 4;
  return lane != string_view::npos && row < UINT32_MAX / kRowBytes;
}

}  // namespace

ast::Declarator* Parser::add_semantic(ast::Declarator* suffix, Name name, Loc loc) {
  if (!suffix) suffix = arena().make<ast::Declarator>();
  ast::Annotations& annotations = suffix->annotations;
  if (!annotations.semantic) {  // Of several, DXC heeds the first.
    annotations.semantic = name;
    annotations.semantic_loc = loc;
  }
  return suffix;
}

ast::Declarator* Parser::add_semantic_or_width(ast::Declarator* suffix, const Expr* value) {
  if (value->kind == ast::ExprKind::Path) {
    const ast::Path& path = value->as<ast::PathExpr>().path;
    if (path.parts.size() == 1 && !path.is_global)
      return add_semantic(suffix, path.parts[0].name, value->loc);
  }
  if (!suffix) suffix = arena().make<ast::Declarator>();
  if (suffix->bit_width) reject(value->loc, "this field already has a width");
  suffix->bit_width = value;
  return suffix;
}

/// In a struct, `uint count : kBits` is a bit-field if `kBits` is a constant, though it looks like a
/// semantic.
void Parser::settle_semantic(const ast::TypeSpec& type, ast::Declarator& declarator) {
  ast::Annotations& annotations = declarator.annotations;
  if (declarator.bit_width || type.definition || !scopes_.is_constant_anywhere(annotations.semantic)) return;
  const NumericName numeric = numeric_name(type.path.parts.back().name.text());
  const bool is_integer =
      numeric.columns == 0 && numeric.scalar != ScalarName::Float && numeric.scalar != ScalarName::Half;
  if (!is_integer || !declarator.dimensions.empty() || scopes_.current() == Scopes::kGlobal) return;

  Token word(TOKEN_NAME, annotations.semantic_loc);
  word.name = annotations.semantic;
  declarator.bit_width = reference(path(word));
  annotations.semantic = {};
  annotations.semantic_loc = {};
}

ast::Declarator* Parser::add_placement(ast::Declarator* suffix, const Token& keyword, u32 start) {
  if (!suffix) suffix = arena().make<ast::Declarator>();
  ast::Annotations& annotations = suffix->annotations;
  const List<Slot> operands = slots.take(start);

  if (keyword.name == "register") {
    const bool has_profile = operands.size() > 1 && is_profile(operands[0]);
    ast::Register binding{keyword.loc};
    if (!read_register(operands.subspan(has_profile ? 1 : 0), binding))
      context_.diagnostics.report(keyword.loc, kInvalidRegister);

    // A suffix has no location of its own, so `loc` marks that it has a register with no profile.
    const ast::Register& earlier = annotations.binding;
    if (!earlier.loc || (!has_profile && !suffix->loc)) {
      annotations.binding = binding;
      if (!has_profile) suffix->loc = keyword.loc;
    } else if (!has_profile && earlier.letter == binding.letter &&
               (earlier.index != binding.index || earlier.space != binding.space)) {
      context_.diagnostics.report(keyword.loc, kConflictingRegister);
    }
  } else if (keyword.name == "packoffset") {
    u32 bytes = 0;
    if (!read_packoffset(operands, bytes)) {
      context_.diagnostics.report(keyword.loc, kInvalidPackoffset);
    } else if (annotations.packoffset_loc && annotations.packoffset_bytes != bytes) {
      context_.diagnostics.report(keyword.loc, kOffsetOverridden);
    }
    annotations.packoffset_loc = keyword.loc;
    annotations.packoffset_bytes = bytes;
  } else if (keyword.name != "read" &&
             keyword.name != "write") {  // Those two qualify a ray payload's fields.
    reject(keyword.loc, "expected 'register' or 'packoffset'");
  }
  return suffix;
}

}  // namespace refract::frontend
