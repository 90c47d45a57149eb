#include "backends/common/c_printer.h"
#include "backends/common/literals.h"
#include "backends/common/wrap_lines.h"
#include "backends/msl/legalize_stage_variables.h"
#include "backends/msl/msl.h"
#include "backends/msl/program.h"
#include "backends/msl/spellings.h"
#include "ir/number.h"
#include "ir/resource.h"
#include "support/json.h"
#include "support/sources.h"

namespace refract::msl {

using namespace ir;

namespace {

constexpr backend::Syntax kSyntax{.has_braced_aggregates = true};

/// A longer signature has a line for each parameter.
constexpr size_t kSignatureWidth = 100;

bool is_unbounded(const Type* type) { return type->is(TypeKind::Array) && type->count == 0; }

bool holds_matrix(const Type* type) {
  type = innermost_element(type);
  for (const Member& part : type->members) {
    if (holds_matrix(part.type)) return true;
  }
  return type->is_native_matrix();
}

class MslPrinter final : backend::CPrinter {
 public:
  MslPrinter(Module& source, Text& text)
      : CPrinter(source, text, naming_rules(), kSyntax), program_(Program::of(source)) {}

  List<Name> print() {
    name_module();
    if (program_.has_strict_math) out << "#pragma METAL fp math_mode(safe)\n#pragma METAL fp contract(off)\n";
    out << "#include <metal_stdlib>\nusing namespace metal;\n";
    for (const Global* global : inventory.globals) {
      if (global->resource && global->type->is(TypeKind::Pointer))
        note_layouts(metal_layout(module, buffer_contents(*global)));
    }
    for (const Type* structure : inventory.structs) declare_struct(structure);
    if (!inventory.constants.empty()) out << '\n';
    for (Constant* value : inventory.constants) declare_constant(value);
    for (const Global* global : inventory.globals) {
      if (global->space == Space::Override) declare_function_constant(global);
      if (global->space == Space::Private && global->initializer && module.entries[0]->is_library)
        declare_initial_value(global);
    }
    for (Function* function : inventory.functions) declare_function(function);
    if (!module.options.has_line_directives) backend::wrap_long_lines(module.arena, out);

    Vec<Name> names(module.arena);
    for (const EntryPoint* entry : module.entries) names.push(name_of(entry->function));
    return names.list();
  }

 private:
  string_view spelling(const Inst* inst) override { return msl::spelling_of(module, inst); }

  void type(const Type* shape) override {
    if (shape->is(TypeKind::Struct)) {
      if (member_names_ && member_names_->contains(name_of(shape))) out << "struct ";
      out << name_of(shape);
    } else if (shape->is(TypeKind::Void)) {
      out << "void";
    } else if (shape->is(TypeKind::Pointer)) {
      out << "thread ";
      type(shape->element);
      out << '&';
    } else if (shape->is(TypeKind::Array) || (shape->is(TypeKind::Matrix) && !shape->is_native_matrix())) {
      out << "array<";
      type(shape->element);
      out << ", " << shape->count << '>';
    } else {
      out << (shape->is(TypeKind::Atomic) ? "atomic_" : "") << scalar_name(shape->scalar);
      if (shape->count > 1) out << shape->count;
      if (shape->is(TypeKind::Matrix)) out << 'x' << shape->element->count;
    }
  }

  void literal(const Constant* value, bool is_mask) override {
    constexpr string_view kSuffixes[] = {"", ")", ")", "", "u", "l", "ul", "h", "f"};
    const Scalar scalar = value->type->scalar;
    const string_view suffix = kSuffixes[static_cast<u8>(scalar)];
    if (scalar == Scalar::Bool) {
      out << (value->bits ? "true" : "false");
    } else if (is_float(scalar)) {
      backend::append_float(out, *value);
    } else if (size_of(scalar) == 2) {
      out << scalar_name(scalar) << '(' << value->integer();
    } else if (is_signed(scalar) && value->bits == sign_bit(scalar)) {
      // Its magnitude is too large for a literal of this type.
      out << '(' << value->integer() + 1 << suffix << " - 1)";
      return;
    } else {
      backend::append_integer(out, *value, is_mask);
    }
    out << suffix;
  }

  void operation(Inst* inst) override {
    Printer::operation(inst);
    if (inst->op != Op::Call) return;
    out.truncate(out.size() - 1);
    for (const Global* global : program_.globals.get(inst->callee())) {
      out << (out.view().ends_with('(') ? "" : ", ") << name_of(global);
    }
    out << ')';
  }

  void mark_line(Loc loc) override {
    if (!module.options.has_line_directives || !loc) return;
    const Position position = module.sources->position(loc);
    if (position.is_embedded) return;
    for (const char c : out.view().substr(marked_size_)) marked_.line += c == '\n' ? 1 : 0;
    if (position.line != marked_.line || position.path != marked_.path) {
      out << "#line " << position.line;
      if (position.path != marked_.path) append_json_string(out << ' ', position.path);
      out << '\n';
    }
    marked_ = position;
    marked_size_ = out.size();
  }

  void attributes(const StageVariable& variable) {
    out << " [[";
    if (variable.system_value == SystemValue::Target) {
      out << "color(" << variable.location << ')';
      if (variable.blend_index != kUnset) out << ", index(" << variable.blend_index << ')';
    } else if (variable.system_value != SystemValue::None) {
      out << attribute_of(variable.system_value) << (variable.is_precise ? ", invariant" : "");
    } else if (variable.semantic) {
      out << "user(" << variable.semantic << variable.semantic_index << ')';
    } else {
      out << "attribute(" << variable.location << ')';
    }
    if (variable.interpolation == Interpolation::Flat) {
      out << ", flat";
    } else if (variable.interpolation == Interpolation::Linear || variable.sampling != Sampling::Center) {
      out << ", " << ir::name_of(variable.sampling)
          << (variable.interpolation == Interpolation::Linear ? "_no_perspective" : "_perspective");
    }
    out << "]]";
  }

  void note_layouts(const Layout* layout) {
    while (layout->element) layout = layout->element;
    if (!layout->type->is(TypeKind::Struct) || layouts_.contains(layout->type)) return;
    layouts_[layout->type] = layout;
    for (const Field& field : layout->fields) note_layouts(field.layout);
  }

  void declare_struct(const Type* structure) {
    const List<const StageVariable*> variables = program_.signatures->members.get(structure);
    Set<Name> names(module.arena);
    member_names_ = &names;
    out << "\nstruct " << name_of(structure) << " {\n";
    for (u32 i = 0; i < structure->count; ++i) {
      const Member& part = structure->members[i];
      const bool is_distances = !variables.empty() && variables[i]->system_value == SystemValue::ClipDistance;
      out << (part.is_packed ? "  packed_" : "  ");
      declarator(is_distances ? part.type->element : part.type, member_name(structure, i));
      if (!variables.empty()) attributes(*variables[i]);
      if (is_distances) out << " [" << part.type->count << ']';
      out << ";\n";
      names.add(member_name(structure, i));
    }
    out << "};\n";
    member_names_ = nullptr;
    if (const Layout* layout = layouts_.get(structure); layout && !module.options.minifies)
      assert_layout(*layout);
  }

  void assert_layout(const Layout& layout) {
    const Name name = name_of(layout.type);
    out.format("static_assert(sizeof({}) == {}, \"layout\");\n", name, layout.size);
    for (u32 i = 1; i < layout.fields.count(); ++i) {
      out.format("static_assert(__builtin_offsetof({}, {}) == {}, \"layout\");\n", name,
                 member_name(layout.type, i), layout.fields[i].offset);
    }
  }

  void declare_constant(Constant* value) {
    out << "constant ";
    declarator(value->type, name_of(value));
    out << " = ";
    constant(value);
    out << ";\n";
  }

  void declare_function_constant(const Global* global) {
    const Name given = namer.declare(format(module.arena, "given_{}", name_of(global)));
    out << "\nconstant ";
    declarator(global->type, given);
    out << " [[function_constant(" << global->override_id << ")]];\nconstant ";
    declarator(global->type, name_of(global));
    out.format(" = is_function_constant_defined({0}) ? {0} : ", given);
    expression(global->initializer ? global->initializer : module.zero(global->type));
    out << ";\n";
  }

  /// A library's caller owns its `static` variables.
  void declare_initial_value(const Global* global) {
    out << "\nconstant ";
    declarator(global->type->element, namer.declare(format(module.arena, "initial_{}", name_of(global))));
    out << " = ";
    expression(global->initializer);
    out << ";\n";
  }

  string_view address_space(const Global* global) const {
    switch (global->space) {
      case Space::Private: return "thread ";
      case Space::Workgroup: return "threadgroup ";
      case Space::Uniform: return "constant ";
      default: break;
    }
    if (!is_writable(*global->resource)) return "const device ";
    return global->resource->is_globally_coherent && module.options.msl_version >= kHasMemoryModel
               ? "coherent(device) device "
               : "device ";
  }

  /// The type of one buffer. Those of an array are all pointers.
  void buffer_type(const Global* global) {
    const Type* held = buffer_contents(*global);
    out << address_space(global);
    type(is_unbounded(held) ? held->element : held);
    out << (is_unbounded(held) || array_length(*global) > 0 ? '*' : '&');
  }

  void global_type(const Global* global) {
    const u32 length = array_length(*global);
    if (length > 0) out << "array<";
    if (program_.passed_by_value.contains(global)) {
      type(global->type->element);
    } else if (global->type->is(TypeKind::Pointer)) {
      buffer_type(global);
    } else {
      append_handle_type(out, module, *global);
    }
    if (length > 0) out << ", " << length << '>';
  }

  void global_parameter(const Global* global) {
    const bool is_array = array_length(*global) > 0;
    // A texture's `write` and `fence` are not const.
    if (is_array)
      out << (global->space == Space::Resource && is_writable(*global->resource) ? "thread "
                                                                                 : "const thread ");
    global_type(global);
    out << (is_array ? "& " : " ") << name_of(global);
  }

  void index_attribute(const Global* global, u32 element) {
    out.format(" [[{}({})]]", msl::name_of(table_of(global->type)), program_.indices.get(global) + element);
  }

  /// No argument can be an array of buffers, so an entry point takes them one by one.
  void name_buffer_arguments(const Global* global) {
    if (global->space == Space::Resource) return;
    const std::span<Name> names = module.arena.array<Name>(array_length(*global));
    for (u32 i = 0; i < names.size(); ++i)
      names[i] = namer.declare(format(module.arena, "{}_{}", name_of(global), i));
    buffer_arguments_[global] = List<Name>(names);
  }

  void gather_buffer_arguments(const Global* global) {
    line();
    global_type(global);
    out << ' ' << name_of(global) << " = {";
    for (const Name name : buffer_arguments_.get(global))
      out << (out.view().ends_with('{') ? "" : ", ") << name;
    out << "};\n";
  }

  void signature(const Function* function, bool is_tall) {
    constexpr string_view kStages[] = {"vertex ", "fragment ", "kernel "};
    const EntryPoint* entry = function->entry;
    out << (entry ? kStages[static_cast<u8>(entry->stage)] : "static ");
    declarator(function->type, name_of(function));
    out << '(';
    const auto next_parameter = [&] {
      if (!out.view().ends_with('(')) out << (is_tall ? "," : ", ");
      if (is_tall) out << "\n    ";
    };
    for (const Parameter* parameter : function->parameters) {
      next_parameter();
      declarator(parameter->type, name_of(parameter));
      if (const StageVariable* variable = program_.signatures->values.get(parameter)) {
        attributes(*variable);
      } else if (entry) {
        out << " [[stage_in]]";
      }
    }
    for (const Global* global : program_.globals.get(function)) {
      if (!entry) {
        next_parameter();
        global_parameter(global);
      } else if (program_.indices.contains(global)) {
        const List<Name> elements = buffer_arguments_.get(global);
        for (u32 i = 0; i < max(elements.count(), 1U); ++i) {
          next_parameter();
          elements.empty() ? global_type(global) : buffer_type(global);
          out << ' ' << (elements.empty() ? name_of(global) : elements[i]);
          index_attribute(global, i);
        }
      }
    }
    out << ") ";
  }

  void function_attributes(const EntryPoint& entry) {
    const u32* size = entry.workgroup_size;
    if (entry.stage == Stage::Compute)
      out << "[[max_total_threads_per_threadgroup(" << size[0] * size[1] * size[2] << ")]]\n";
    if (entry.stage == Stage::Pixel && entry.has_early_depth_stencil) out << "[[early_fragment_tests]]\n";
  }

  /// A `static` or `groupshared` variable, which is the entry point's own.
  void declare_variable(const Global* global) {
    const Type* held = global->type->element;
    if (global->space == Space::Private) {
      line();
      declarator(held, name_of(global));
      out << " = ";
      expression(global->initializer ? global->initializer : module.zero(held));
    } else if (module.options.msl_version >= kHasThreadgroupMatrices || !holds_matrix(held)) {
      line() << "threadgroup ";
      declarator(held, name_of(global));
    } else {
      // A matrix has no constructor in this address space, so it borrows storage that needs none.
      const Name rows = namer.declare(format(module.arena, "{}_storage", global->name));
      line().format("threadgroup ulong4 {}[{}];\n", rows,
                    round_up(metal_layout(module, held)->size, 32U) / 32);
      line() << "threadgroup auto& " << name_of(global) << " = *reinterpret_cast<threadgroup ";
      type(held);
      out << "*>(" << rows << ')';
    }
    out << ";\n";
  }

  void declare_function(Function* function) {
    const u32 scope = namer.open_scope();
    for (const Parameter* parameter : function->parameters) declare(parameter);
    const List<Global*> own = function->entry ? program_.globals.get(function) : List<Global*>();
    for (const Global* global : own) name_buffer_arguments(global);
    out << '\n';
    mark_line(function->loc);
    if (function->entry) function_attributes(*function->entry);
    const size_t start = out.size();
    signature(function, false);
    if (out.size() - start > kSignatureWidth) {
      out.truncate(start);
      signature(function, true);
    }
    open();
    for (const Global* global : own) {
      if (!program_.indices.contains(global)) declare_variable(global);
      if (!buffer_arguments_.get(global).empty()) gather_buffer_arguments(global);
    }
    statements(function->body);
    close();
    out << '\n';
    namer.close_scope(scope);
  }

  const Program& program_;
  Map<const Type*, const Layout*> layouts_{module.arena};
  Map<const Global*, List<Name>> buffer_arguments_{module.arena};
  /// While a struct is declared, its members so far, which hide types of the same name.
  const Set<Name>* member_names_ = nullptr;
  /// Where the last `#line` says that the text at `marked_size_` is.
  Position marked_;
  size_t marked_size_ = 0;
};

}  // namespace

List<Name> print(Module& module, Text& out) { return MslPrinter(module, out).print(); }

}  // namespace refract::msl
