#include <bit>

#include "ir/layout.h"
#include "sema/check.h"

namespace refract::sema {

namespace {

using enum ast::Modifier;

constexpr Error<2> kMisplacedModifier{"misplaced-modifier", "'{}' does not apply to {}"};
constexpr Error<2> kConflictingModifiers{"conflicting-modifiers", "'{}' and '{}' cannot be used together"};

constexpr Error<2> kStraddlingOffset{"misaligned-packoffset", "a '{}' cannot start {} bytes into a row"};

constexpr ast::Modifiers any_of(std::initializer_list<ast::Modifier> list) {
  ast::Modifiers modifiers;
  for (const ast::Modifier modifier : list) modifiers.bits |= 1U << static_cast<u32>(modifier);
  return modifiers;
}

struct Rule {
  const char* noun;
  ast::Modifiers forbidden;
};

/// In the order of `Role`.
constexpr Rule kRules[] = {
    {"a global", any_of({In, Out})},
    {"a local variable", any_of({In, Out, Uniform, Extern, Shared})},
    {"a parameter", any_of({Static, Extern, Shared, Typedef})},
    {"a field", any_of({In, Out, Uniform, Extern, Shared, GroupShared})},
    {"a typedef", any_of({In, Out, Static, Uniform, Extern, Shared, GroupShared})},
    {"a function", any_of({In, Out, GroupShared, Typedef})},
};

constexpr ast::Modifier kConflicts[][2] = {{Static, Uniform}, {Static, Extern},        {GroupShared, Uniform},
                                           {Const, Out},      {RowMajor, ColumnMajor}, {Unorm, Snorm}};

/// The modifiers that say something of types of another kind.
ast::Modifiers unfit_for(const Type* type) {
  ast::Modifiers unfit;
  if (!type->is(TypeKind::Matrix)) unfit = any_of({RowMajor, ColumnMajor});
  if (!type->is_numeric() || !is_float(type->scalar)) unfit.bits |= any_of({Unorm, Snorm}).bits;
  if (!type->is(TypeKind::Object) || !type->shape.is_writable) unfit.add(GloballyCoherent);
  return unfit;
}

bool fits_in_row(Checker& checker, const Type* type, u32 skipped) {
  return !type->is(TypeKind::Vector) || skipped + size_in_bytes(checker, type) <= ir::kRowSize;
}

string_view first_of(u32 modifiers) {
  return ast::spelling(static_cast<ast::Modifier>(std::countr_zero(modifiers)));
}

}  // namespace

void check_modifiers(Checker& checker, const Declared& declared, Role role) {
  const Rule& rule = kRules[static_cast<u32>(role)];
  const ast::Register& binding = declared.annotations->binding;
  if (role == Role::Local && (declared.annotations->semantic || binding.loc))
    checker.report(declared.loc, kMisplacedModifier,
                   binding.loc ? "register" : declared.annotations->semantic.text(), rule.noun);

  if (const u32 skipped = declared.annotations->packoffset_bytes % ir::kRowSize;
      skipped && !fits_in_row(checker, declared.type, skipped))
    checker.report(declared.annotations->packoffset_loc, kStraddlingOffset, declared.type, skipped);

  const ast::Modifiers modifiers = declared.modifiers;
  if (modifiers.bits == 0) return;
  if (const u32 misplaced = modifiers.bits & rule.forbidden.bits) {
    checker.report(declared.loc, kMisplacedModifier, first_of(misplaced), rule.noun);
    return;
  }
  for (const auto& [first, second] : kConflicts) {
    if (modifiers.has(first) && modifiers.has(second))
      checker.report(declared.loc, kConflictingModifiers, spelling(first), spelling(second));
  }
  // A template may say `row_major T` in case `T` is a matrix.
  const Type* type = innermost(declared.type);
  const u32 unfit = modifiers.bits & unfit_for(type).bits;
  if (unfit && !type->is_unknown() && !checker.is_in_instance())
    checker.report(declared.loc, kMisplacedModifier, first_of(unfit),
                   format(checker.arena, "a '{}'", checker.spell(type)));
}

}  // namespace refract::sema
