#include "ir/library.h"

#include "frontend/frontend.h"
#include "sema/check.h"
#include "sema/library_index.h"
#include "sema/lower.h"

namespace refract::sema {

namespace {

constexpr Language kLibraryLanguage{.has_16bit_types = true};

/// In the order of `ir::Scalar`.
constexpr Scalar kScalars[] = {Scalar::Bool,  Scalar::Int16,  Scalar::Uint16,  Scalar::Int,   Scalar::Uint,
                               Scalar::Int64, Scalar::Uint64, Scalar::Float16, Scalar::Float, Scalar::Double};

/// One source, with what has been checked and lowered of it.
struct Unit {
  Unit(ir::Module& module, string_view text)
      : index(module.arena, text),
        program(module.context, kLibraryLanguage),
        checker(program),
        lowerer(program, module) {
    lowerer.outlives_passes = true;
  }

  LibraryIndex index;
  Program program;
  Checker checker;
  Lowerer lowerer;
};

/// Stands for an argument of this type. A pointer is an output.
Expr* placeholder(Checker& checker, const ir::Type* type) {
  const bool is_place = type->is(ir::TypeKind::Pointer);
  if (is_place) type = type->element;
  const Scalar scalar = kScalars[static_cast<u32>(type->scalar)];
  const bool is_matrix = type->is(ir::TypeKind::Matrix);
  Expr* argument = checker.make(ExprKind::Invalid,
                                is_matrix ? checker.types.matrix(scalar, type->count, type->element->count)
                                          : checker.types.scalar_or_vector(scalar, type->count),
                                {});
  argument->is_place = is_place;
  return argument;
}

class EmbeddedLibrary final : public ir::Library {
 public:
  EmbeddedLibrary(Sources& sources, ir::Module& module)
      : sources_(&sources), module_(&module), units_(module.arena) {}

  ir::Function* function(const ir::LibrarySource& source, string_view name,
                         List<const ir::Type*> arguments) override {
    Unit& unit = unit_for(source);
    check(unit, source.name, unit.index.needed_for(name));
    Vec<Expr*> placeholders(module_->arena);
    for (const ir::Type* type : arguments) placeholders.push(placeholder(unit.checker, type));
    const Expr* call = call_global(unit.checker, module_->name(name), placeholders.list());
    finish_checking(unit.checker);
    assert(call && call->kind == ExprKind::Call);
    ir::Function* lowered = function_for(unit.lowerer, *call->function);
    lower_pending(unit.lowerer);
    propagate_precision(unit.lowerer);
    return lowered;
  }

 private:
  Unit& unit_for(const ir::LibrarySource& source) {
    Unit*& unit = units_[&source];
    if (!unit) unit = module_->arena.make<Unit>(*module_, source.text);
    return *unit;
  }

  void check(Unit& unit, string_view path, List<LibraryIndex::Declaration*> declarations) {
    if (declarations.empty()) return;
    Text text(module_->arena);
    for (const auto* declaration : declarations) text << declaration->text << '\n';
    const ast::Unit* syntax =
        parse(module_->context, *sources_,
              {.path = path, .text = text.view(), .is_embedded = true, .language = kLibraryLanguage});
    assert(syntax && syntax->decls.size() == declarations.size());
    for (size_t i = 0; i < declarations.size(); ++i) {
      if (!declarations[i]->is_checked) check_decls(unit.checker, syntax->decls.subspan(i, 1));
      declarations[i]->is_checked = true;
    }
  }

  Sources* sources_;
  ir::Module* module_;
  Map<const ir::LibrarySource*, Unit*> units_;
};

}  // namespace

ir::Library* make_library(Sources& sources, ir::Module& module) {
  return module.arena.make<EmbeddedLibrary>(sources, module);
}

}  // namespace refract::sema
