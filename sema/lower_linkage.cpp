#include "sema/lower.h"

namespace refract::sema {

namespace {

constexpr Error<1> kBadHostType{
    "bad-host-type",
    "the host's '{}' may use only scalars, vectors and matrices of 32-bit numbers and bools"};
constexpr Error<2> kBadRawOperand{"bad-raw-operand",
                                  "each '$' in the text of '{}' must be followed by a digit below {}"};
constexpr Error<1> kExportInitializer{
    "export-initializer", "an exported function cannot use '{}', whose initial value is not a constant"};

bool is_shared_with_hosts(const ir::Type* type) {
  while (type->is(ir::TypeKind::Pointer) || type->is(ir::TypeKind::Array)) type = type->element;
  if (type->is(ir::TypeKind::Void) || type->is_native_matrix()) return true;
  return type->is_scalar_or_vector() && (size_of(type->scalar) == 4 || type->scalar == ir::Scalar::F16);
}

bool has_valid_operands(string_view text, size_t count) {
  for (size_t at = text.find('$'); at != string_view::npos; at = text.find('$', at + 1)) {
    if (at + 1 == text.size() || !is_digit(text[at + 1]) || static_cast<size_t>(text[at + 1] - '0') >= count)
      return false;
  }
  return true;
}

const ir::Linkage* host_linkage(Lowerer& lowerer, const Declared& declared, const ir::Type* type,
                                List<ir::Parameter*> parameters) {
  const Attributes& attributes = *declared.attributes;
  bool is_valid = is_shared_with_hosts(type);
  for (const ir::Parameter* parameter : parameters) is_valid &= is_shared_with_hosts(parameter->type);
  if (!is_valid) lowerer.diagnostics.report(declared.loc, kBadHostType, declared.name);
  const size_t operand_count = attributes.is_raw ? parameters.size() : 0;
  for (const ir::Spelling& spelling : attributes.spellings) {
    if (!has_valid_operands(spelling.text, operand_count))
      lowerer.diagnostics.report(declared.loc, kBadRawOperand, declared.name, operand_count);
  }
  return lowerer.arena.make<ir::Linkage>(attributes.is_raw ? ir::Linkage::kRaw : ir::Linkage::kHost,
                                         attributes.spellings);
}

bool is_export(const Function& function) {
  return function.modifiers.has(ast::Modifier::Export) && function.body && !function.self;
}

}  // namespace

void lower_prototype(Lowerer& lowerer, const Function& function, ir::Function* lowered) {
  if (function.attributes->unsupported) report_unsupported(lowerer, function.loc, "inline SPIR-V");
  lowered->linkage = function.attributes->spellings.empty()
                         ? lowerer.arena.make<ir::Linkage>(ir::Linkage::kPrototype)
                         : host_linkage(lowerer, function, lowered->type, lowered->parameters);
  lowerer.builder.move_to_end(lowered->body);
  lowerer.builder.add_return(function.type->is(TypeKind::Void) ? nullptr
                                                               : lowerer.module.zero(lowered->type));
}

void link_to_host(Lowerer& lowerer, const Variable& variable, ir::Global* global) {
  global->linkage = host_linkage(lowerer, variable, global->type, {});
}

void lower_exports(Lowerer& lowerer) {
  for (const Function* function : lowerer.program.functions) {
    if (is_export(*function))
      function_for(lowerer, *function)->linkage = lowerer.arena.make<ir::Linkage>(ir::Linkage::kExport);
  }
  lower_pending(lowerer);
  for (const StaticInitializer& initializer : lowerer.initializers) {
    lowerer.diagnostics.report(initializer.variable->loc, kExportInitializer, initializer.variable->name);
  }
}

bool is_library(const Program& program) {
  bool has_export = false;
  for (const Function* function : program.functions) {
    if (!function->attributes->shader.empty()) return false;
    has_export |= is_export(*function);
  }
  return has_export;
}

}  // namespace refract::sema
