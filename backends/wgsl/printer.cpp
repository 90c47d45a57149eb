#include "backends/common/printer.h"

#include "backends/common/literals.h"
#include "backends/common/make_signatures.h"
#include "backends/common/wrap_lines.h"
#include "backends/wgsl/directives.h"
#include "backends/wgsl/legalize_stage_variables.h"
#include "backends/wgsl/spellings.h"
#include "backends/wgsl/wgsl.h"
#include "ir/resource.h"
#include "ir/texel_format.h"

namespace refract::wgsl {

using namespace ir;

namespace {

constexpr backend::Syntax kSyntax{
    .has_choice_operator = false,
    .has_condition_parentheses = false,
    .has_comma_operator = false,
    .has_pointers = true,
    .has_ambiguous_less = true,
    .has_zero_constructor = true,
};

/// A longer signature has a line for each parameter.
constexpr size_t kSignatureWidth = 100;

string_view scalar_name(Scalar scalar) {
  switch (scalar) {
    case Scalar::Bool: return "bool";
    case Scalar::I32: return "i32";
    case Scalar::U32: return "u32";
    case Scalar::F16: return "f16";
    default: assert(scalar == Scalar::F32); return "f32";
  }
}

char suffix_of(Scalar scalar) { return scalar == Scalar::F16 ? 'h' : scalar_name(scalar)[0]; }

class WgslPrinter final : backend::Printer {
 public:
  WgslPrinter(Module& source, Text& text)
      : Printer(source, text, naming_rules(), kSyntax),
        signatures_(*static_cast<const backend::Signatures*>(source.backend_state)),
        start_(text.size()) {}

  List<PrintedEntry> print() {
    name_module();
    const List<string_view> features = print_directives(inventory, module.arena, out);
    for (const Type* structure : inventory.structs) declare_struct(structure);
    if (!inventory.constants.empty()) start_paragraph();
    for (Constant* value : inventory.constants) declare_constant(value);
    declare_globals([](const Global* global) { return global->space == Space::Override; });
    declare_globals([](const Global* global) { return global->resource != nullptr; });
    declare_globals([](const Global* global) {
      return global->space == Space::Private || global->space == Space::Workgroup;
    });
    for (Function* function : inventory.functions) declare_function(function);
    backend::wrap_long_lines(module.arena, out);

    Vec<PrintedEntry> entries(module.arena);
    for (const EntryPoint* entry : module.entries) entries.push({name_of(entry->function), features});
    return entries.list();
  }

 private:
  string_view spelling(const Inst* inst) override { return wgsl::spelling_of(inst); }

  void type(const Type* shape) override {
    switch (shape->kind) {
      case TypeKind::Scalar: out << scalar_name(shape->scalar); return;
      case TypeKind::Vector:
        out << "vec" << shape->count;
        if (shape->scalar == Scalar::Bool) {
          out << "<bool>";
        } else {
          out << suffix_of(shape->scalar);
        }
        return;
      case TypeKind::Struct: out << name_of(shape); return;
      case TypeKind::Atomic: out << "atomic<" << scalar_name(shape->scalar) << '>'; return;
      default: break;
    }
    if (shape->is_native_matrix()) {
      out << "mat" << shape->count << 'x' << shape->element->count << suffix_of(shape->scalar);
      return;
    }
    const bool is_pointer = shape->is(TypeKind::Pointer);
    out << (is_pointer ? "ptr<function, " : "array<");
    type(shape->element);
    if (!is_pointer && shape->count > 0) out << ", " << shape->count;
    out << '>';
  }

  void literal(const Constant* value, bool is_mask) override {
    const Scalar scalar = value->type->scalar;
    if (scalar == Scalar::Bool) {
      out << (value->bits ? "true" : "false");
    } else if (is_float(scalar)) {
      backend::append_float(out, *value);
    } else {
      backend::append_integer(out, *value, is_mask);
    }
    if (scalar == Scalar::U32 || scalar == Scalar::F16) out << suffix_of(scalar);
  }

  void local(const Type* shape, Name name, bool is_mutable, Value* initial) override {
    out << (is_mutable ? "var " : "let ") << name;
    if (initial) return;
    out << ": ";
    type(shape);
  }

  void loop(Inst* inst, const backend::LoopShape& shape) override {
    const u32 scope = namer.open_scope();
    line() << "loop ";
    open();
    statements(inst->blocks[0]);
    break_unless(shape.entry_condition);
    statements(inst->blocks[1]);
    // WGSL rejects a loop that has no way out.
    const bool is_endless = !shape.entry_condition && !shape.repeat_condition && !schedule->has_break(inst);
    if (shape.has_latch_statements || shape.repeat_condition || is_endless) {
      line() << "continuing ";
      open();
      statements(inst->blocks[2]);
      if (is_endless) line() << "break if false;\n";
      if (shape.repeat_condition) {
        line() << "break if ";
        negated(shape.repeat_condition);
        out << ";\n";
      }
      close();
      out << '\n';
    }
    close();
    out << '\n';
    namer.close_scope(scope);
  }

  void switch_cases(Inst* inst) override {
    line() << "switch ";
    expression(inst->operand(0));
    out << ' ';
    open();
    for (Block* block : inst->blocks) {
      line();
      string_view separator = "case ";
      for (const Constant* label : block->labels) {
        out << separator;
        literal(label, false);
        separator = ", ";
      }
      if (block->is_default) out << (block->labels.empty() ? "default" : ", default");
      out << ": ";
      braced(block);
      out << '\n';
    }
    close();
    out << '\n';
  }

  void start_paragraph() {
    if (out.size() > start_) out << '\n';
  }

  void typed(Name name, const Type* shape) {
    out << name << ": ";
    type(shape);
  }

  void attributes(const StageVariable* variable) {
    if (!variable) return;
    if (const string_view builtin = builtin_name(variable->system_value); !builtin.empty()) {
      if (variable->is_precise && variable->system_value == SystemValue::Position) out << "@invariant ";
      out << "@builtin(" << builtin << ") ";
      return;
    }
    out << "@location(" << variable->location << ") ";
    if (variable->blend_index != kUnset) out << "@blend_src(" << variable->blend_index << ") ";
    if (variable->interpolation == Interpolation::Perspective && variable->sampling == Sampling::Center)
      return;
    constexpr const char* kInterpolations[] = {"perspective", "linear", "flat"};
    constexpr const char* kSamplings[] = {"", ", centroid", ", sample"};
    out << "@interpolate(" << kInterpolations[static_cast<u32>(variable->interpolation)]
        << kSamplings[static_cast<u32>(variable->sampling)] << ") ";
  }

  void declare_struct(const Type* structure) {
    const List<const StageVariable*> variables = signatures_.members.get(structure);
    start_paragraph();
    out << "struct " << name_of(structure) << " {\n";
    for (u32 i = 0; i < structure->count; ++i) {
      const Member& part = structure->members[i];
      out << "  ";
      if (!variables.empty()) attributes(variables[i]);
      if (part.padded_size) out << "@size(" << part.padded_size << ") ";
      typed(member_name(structure, i), part.type);
      out << ",\n";
    }
    out << "}\n";
  }

  void declare_constant(Constant* value) {
    out << "const " << name_of(value);
    if (value->type->is(TypeKind::Scalar)) out << ": " << scalar_name(value->type->scalar);
    out << " = ";
    constant(value);
    out << ";\n";
  }

  void declare_globals(bool (*is_wanted)(const Global*)) {
    bool is_first = true;
    for (const Global* global : inventory.globals) {
      if (!is_wanted(global)) continue;
      if (is_first) start_paragraph();
      is_first = false;
      declare_global(global);
    }
  }

  void declare_global(const Global* global) {
    if (global->resource) {
      out << "@group(" << global->resource->slot.group << ") @binding(" << global->resource->slot.binding
          << ") ";
    }
    switch (global->space) {
      case Space::Override: out << "@id(" << global->override_id << ") override "; break;
      case Space::Private: out << "var<private> "; break;
      case Space::Workgroup: out << "var<workgroup> "; break;
      case Space::Uniform: out << "var<uniform> "; break;
      case Space::Storage:
        out << (is_writable(*global->resource) ? "var<storage, read_write> " : "var<storage, read> ");
        break;
      default:
        out << "var " << name_of(global) << ": ";
        handle_type(global->type, global->resource->texture_use);
        out << ";\n";
        return;
    }
    typed(name_of(global), global->space == Space::Override ? global->type : global->type->element);
    if (global->initializer && (global->space == Space::Override || !global->initializer->is_zero())) {
      out << " = ";
      expression(global->initializer);
    }
    out << ";\n";
  }

  void handle_type(const Type* handle, const TextureUse& use) {
    const ResourceShape& shape = handle->shape;
    if (handle->is(TypeKind::Sampler)) {
      out << (shape.is_comparison ? "sampler_comparison" : "sampler");
      return;
    }
    constexpr const char* kDimensions[] = {"1d", "2d", "3d", "cube"};
    const bool is_depth = !shape.is_writable && use.sample_type == SampleType::Depth;
    out << "texture_"
        << (shape.is_writable ? "storage_"
            : is_depth        ? "depth_"
                              : "")
        << (shape.is_multisampled ? "multisampled_" : "") << kDimensions[static_cast<u32>(shape.dimension)]
        << (shape.is_arrayed ? "_array" : "");
    if (shape.is_writable) {
      out << '<' << use.format->name << ", "
          << (!use.is_read     ? "write"
              : use.is_written ? "read_write"
                               : "read")
          << '>';
    } else if (!is_depth) {
      out << '<' << scalar_name(handle->element->scalar) << '>';
    }
  }

  void stage_attributes(const EntryPoint& entry) {
    if (entry.stage != Stage::Compute) {
      out << (entry.stage == Stage::Vertex ? "@vertex\n" : "@fragment\n");
      return;
    }
    const u32* size = entry.workgroup_size;
    out << "@compute @workgroup_size(" << size[0];
    if (size[1] > 1 || size[2] > 1) out << ", " << size[1];
    if (size[2] > 1) out << ", " << size[2];
    out << ")\n";
  }

  void signature(const Function* function, bool is_tall) {
    out << "fn " << name_of(function) << '(';
    for (const Parameter* parameter : function->parameters) {
      out << (is_tall ? "\n  " : parameter == function->parameters[0] ? "" : ", ");
      attributes(signatures_.values.get(parameter));
      typed(name_of(parameter), parameter->type);
      if (is_tall) out << ',';
    }
    out << (is_tall ? "\n) " : ") ");
    if (function->type->is(TypeKind::Void)) return;
    out << "-> ";
    attributes(signatures_.values.get(function));
    type(function->type);
    out << ' ';
  }

  void declare_function(Function* function) {
    const u32 scope = namer.open_scope();
    for (const Parameter* parameter : function->parameters) declare(parameter);
    start_paragraph();
    if (function->entry) stage_attributes(*function->entry);
    const size_t start = out.size();
    signature(function, false);
    if (out.size() - start > kSignatureWidth && !function->parameters.empty()) {
      out.truncate(start);
      signature(function, true);
    }
    body(function);
    namer.close_scope(scope);
  }

  const backend::Signatures& signatures_;
  size_t start_;
};

}  // namespace

List<PrintedEntry> print(Module& module, Text& out) { return WgslPrinter(module, out).print(); }

}  // namespace refract::wgsl
