#include "backends/glsl/print.h"

#include "backends/common/c_printer.h"
#include "backends/common/literals.h"
#include "backends/common/wrap_lines.h"
#include "backends/glsl/binding_numbers.h"
#include "backends/glsl/spellings.h"
#include "backends/glsl/zero_by_loops.h"
#include "ir/bindings.h"
#include "ir/texel_format.h"

namespace refract::glsl {
namespace {

using namespace ir;

bool is_builtin(const Global* variable) { return variable->name.text().starts_with("gl_"); }

class GlslPrinter final : backend::CPrinter {
 public:
  GlslPrinter(Program& program, Text& text)
      // WebGL2 forbids a call to a void function among commas.
      : CPrinter(program.module, text, kNamingRules,
                 {.has_comma_operator = program.version != Version::Es300}),
        program_(program),
        entry_(program.entry),
        version_(program.version),
        names_(*module.arena.make<InterfaceNames>(module.arena)),
        stems_(module.arena),
        stem_set_(module.arena),
        textures_(module.arena),
        printed_(module.arena),
        block_types_(module.arena) {}

  const InterfaceNames* print() {
    for (const Global* global : inventory.globals) printed_.add(global);
    name_interface();
    name_module();
    preamble();
    for (const Type* structure : inventory.structs) {
      if (!block_types_.contains(structure)) struct_declaration(structure);
    }
    section_break();
    for (Constant* value : inventory.constants) constant_declaration(value);
    section_break();
    for (Global* global : inventory.globals) global_declaration(global);
    section_break();
    for (const Global* input : entry_.inputs) stage_variable(input);
    for (const Global* output : entry_.outputs) stage_variable(output);
    for (Function* function : inventory.functions) definition(function);
    backend::wrap_long_lines(module.arena, out);
    return &names_;
  }

 private:
  // Names. Stages that are compiled apart link by them, so those that the host sees are given
  // first, from the file's declarations alone.

  void name_interface() {
    set_name(entry_.function, module.name("main"));
    for (const Resource* resource : module.bindings->declared)
      stem_set_.add(stems_[resource] = namer.declare(resource->name));
    for (const LooseUniform& uniform : program_.loose_uniforms)
      expose(uniform.global, namer.declare(uniform.member));
    for (const Vec<Global*>* variables : {&entry_.inputs, &entry_.outputs}) {
      for (const Global* variable : *variables)
        set_name(variable, is_builtin(variable) ? variable->name : namer.declare(variable->name));
    }
    for (const TextureUniform& uniform : program_.textures) {
      textures_[uniform.global] = &uniform;
      expose(uniform.global, texture_name(uniform));
    }
    for (const HostUniform& uniform : program_.uniforms) {
      expose(uniform.global, uniform.resource ? name_for(*uniform.resource, uniform.global->name.text())
                                              : uniform.global->name);
    }
    for (const Global* global : inventory.globals) {
      if (global->space == Space::Uniform || global->space == Space::Storage) keep_names_in(global->type);
      if (global->space == Space::Override) {
        const string_view name = declare(global).text();
        names_.of_global[global] =
            module.name(format(module.arena, "REFRACT_OVERRIDE{}{}", name[0] == '_' ? "" : "_", name));
      } else if (global->space == Space::Storage) {
        set_name(global, name_for(*global->resource));
        names_.of_global[global] = name_for(*global->resource, "block");
      } else if (global->space == Space::Uniform && global->resource) {
        name_uniform_block(global);
      }
    }
  }

  void expose(const Global* global, Name name) {
    set_name(global, name);
    if (printed_.contains(global)) names_.of_global[global] = name;
  }

  string_view stem_of(const Resource& resource) const {
    Text text(module.arena);
    text << stems_.get(resource.declaration);
    if (resource.element != kUnset) text << '_' << resource.element;
    if (resource.role == ResourceRole::Counter) text << "_counter";
    if (resource.role == ResourceRole::SamplerState) text << "_state";
    return text.view();
  }

  /// With no suffix, it may be called once for a resource.
  Name name_for(const Resource& resource, string_view suffix = {}) {
    const string_view stem = stem_of(resource);
    if (!suffix.empty()) return namer.declare(format(module.arena, "{}_{}", stem, suffix));
    return stems_.get(resource.declaration) == stem ? module.name(stem) : namer.declare(stem);
  }

  Name texture_name(const TextureUniform& uniform) {
    const Resource& texture = *uniform.texture;
    if (!uniform.sampler) {
      const bool is_second_image = uniform.is_read && !uniform.is_written && texture.texture_use.is_written;
      return name_for(texture, is_second_image ? "read" : "");
    }
    const string_view first = stem_of(texture);
    const string_view both = format(module.arena, "{}_{}", first, stem_of(*uniform.sampler));
    if (uniform.needs_base_level_only) return namer.declare(format(module.arena, "{}_base", both));
    // `a_b` with `c` must not meet `a` with `b_c`, which another stage may use.
    for (size_t split = both.find('_'); split < first.size(); split = both.find('_', split + 1)) {
      if (stem_set_.contains(module.name(both.substr(0, split))) &&
          stem_set_.contains(module.name(both.substr(split + 1)))) {
        return namer.declare(format(module.arena, "{}_with{}", both, first.size()));
      }
    }
    return namer.declare(both);
  }

  void name_uniform_block(const Global* block) {
    block_types_.add(block->type->element);
    const string_view name = (names_.of_global[block] = name_for(*block->resource)).text();
    const bool is_its_own = block->name == name || block->resource->element != kUnset;
    set_name(block,
             is_its_own ? namer.declare(format(module.arena, "{}_data", name)) : namer.declare(block->name));
  }

  // Declarations.

  void section_break() {
    if (!out.view().ends_with("\n\n")) out << '\n';
  }

  void preamble() {
    out << "#version " << directive_name(version_) << '\n';
    for (const string_view extension : program_.extensions)
      out << "#extension " << extension << " : require\n";
    if (is_es(version_)) out << "precision highp float;\nprecision highp int;\n";
    section_break();
    const u32* size = entry_.workgroup_size;
    if (entry_.stage == Stage::Compute && has_compute(version_)) {
      out.format("layout(local_size_x = {}, local_size_y = {}, local_size_z = {}) in;\n", size[0], size[1],
                 size[2]);
    }
    if (entry_.stage == Stage::Pixel && entry_.has_early_depth_stencil && has_compute(version_))
      out << "layout(early_fragment_tests) in;\n";
    section_break();
  }

  void members(const Type* structure) {
    open();
    for (u32 i = 0; i < structure->count; ++i) {
      line();
      declarator(structure->members[i].type, member_name(structure, i));
      out << ";\n";
    }
    close();
  }

  void struct_declaration(const Type* structure) {
    out << "struct " << name_of(structure) << ' ';
    members(structure);
    out << ";\n\n";
  }

  void constant_declaration(Constant* value) {
    out << "const ";
    declarator(value->type, name_of(value));
    out << " = ";
    constant(value);
    out << ";\n";
  }

  void layout(string_view qualifier, const Resource& resource) {
    out << "layout(" << qualifier;
    if (has_compute(version_)) out << ", binding = " << bindings_.of(resource);
    out << ") ";
  }

  bool is_coherent(const Resource& resource) const {
    return resource.is_globally_coherent || program_.has_device_barrier;
  }

  void global_declaration(Global* global) {
    switch (global->space) {
      case Space::Override: return override_declaration(global);
      case Space::Storage: return storage_block(global);
      case Space::Resource: return texture_uniform(*textures_.get(global));
      case Space::Uniform:
        if (global->resource) return uniform_block(global);
        out << "uniform ";
        break;
      case Space::Workgroup: out << "shared "; break;
      default: break;
    }
    declarator(global->type->element, name_of(global));
    if (global->space == Space::Private && (global->initializer || !is_long(global->type->element))) {
      out << " = ";
      expression(global->initializer ? global->initializer : module.zero(global->type->element));
    }
    out << ";\n";
  }

  void override_declaration(const Global* global) {
    const Name macro = names_.of_global.get(global);
    section_break();
    out.format("#ifndef {0}\n#define {0} ", macro);
    constant(global->initializer ? global->initializer : module.zero(global->type));
    out << "\n#endif\nconst ";
    declarator(global->type, name_of(global));
    out << " = ";
    type(global->type);
    out << '(' << macro << ");\n\n";
  }

  void uniform_block(const Global* block) {
    section_break();
    layout("std140", *block->resource);
    out << "uniform " << names_.of_global.get(block) << ' ';
    members(block->type->element);
    out << ' ' << name_of(block) << ";\n\n";
  }

  void storage_block(const Global* block) {
    const Resource& resource = *block->resource;
    section_break();
    layout("std430", resource);
    out << (!is_writable(resource) ? "readonly " : is_coherent(resource) ? "coherent " : "");
    out << "buffer " << names_.of_global.get(block) << " {\n  ";
    declarator(block->type->element, name_of(block));
    out << ";\n};\n\n";
  }

  void texture_uniform(const TextureUniform& uniform) {
    if (uniform.global->type->shape.is_writable) {
      const TextureUse& use = uniform.texture->texture_use;
      const bool is_one_of_two = use.is_read && use.is_written && uniform.is_read != uniform.is_written;
      layout(use.format->qualifier, *uniform.texture);
      if (is_one_of_two || is_coherent(*uniform.texture)) out << "coherent ";
      out << (!uniform.is_written ? "readonly " : !uniform.is_read ? "writeonly " : "");
    }
    out << "uniform ";
    declarator(uniform.global->type, name_of(uniform.global));
    out << ";\n";
  }

  void stage_variable(const Global* global) {
    const StageVariable& variable = *global->variable;
    if (is_builtin(global)) return builtin_qualifiers(global);
    const bool is_input = global->space == Space::Input;
    if (entry_.stage == (is_input ? Stage::Pixel : Stage::Vertex)) {
      static constexpr string_view kInterpolations[] = {"", "noperspective ", "flat "};
      static constexpr string_view kSamplings[] = {"", "centroid ", "sample "};
      out << kInterpolations[static_cast<u8>(variable.interpolation)]
          << kSamplings[static_cast<u8>(variable.sampling)];
    } else {
      out << "layout(location = " << variable.location;
      if (variable.blend_index != kUnset) out << ", index = " << variable.blend_index;
      out << ") ";
    }
    out << (is_input ? "in " : "out ");
    declarator(global->type->element, name_of(global));
    out << ";\n";
  }

  void builtin_qualifiers(const Global* global) {
    const SystemValue value = global->variable->system_value;
    if (global->name == "gl_Position" && global->variable->is_precise) out << "invariant gl_Position;\n";
    if (version_ == Version::V450 &&
        (value == SystemValue::DepthGreaterEqual || value == SystemValue::DepthLessEqual)) {
      out << "layout(" << (value == SystemValue::DepthLessEqual ? "depth_less" : "depth_greater")
          << ") out float gl_FragDepth;\n";
    }
  }

  void definition(Function* function) {
    section_break();
    const u32 scope = namer.open_scope();
    type(function->type);
    out << ' ' << name_of(function) << '(';
    for (const Parameter* parameter : function->parameters) {
      if (parameter != function->parameters.front()) out << ", ";
      const bool is_pointer = parameter->type->is(TypeKind::Pointer);
      const Type* held = is_pointer ? parameter->type->element : parameter->type;
      out << (is_pointer ? "inout " : "") << precision_of(parameter, held);
      declarator(held, declare(parameter));
    }
    out << ") ";
    body(function);
    namer.close_scope(scope);
  }

  string_view precision_of(const Value* value, const Type* held) const {
    const Type* element = innermost_element(held);
    return is_es(version_) && value->is_min_precision && element->is_numeric() &&
                   element->scalar != Scalar::Bool
               ? "mediump "
               : "";
  }

  // What the shared printer asks for.

  string_view spelling(const Inst* inst) override { return glsl::spelling_of(inst, version_); }

  void element_type(const Type* whole) {
    while (prints_as_array(whole)) whole = whole->element;
    if (whole->is(TypeKind::Struct)) {
      out << name_of(whole);
    } else {
      append_type_name(out, whole);
    }
  }

  void dimensions(const Type* whole) {
    for (; prints_as_array(whole); whole = whole->element) {
      out << '[';
      if (whole->count > 0) out << whole->count;
      out << ']';
    }
  }

  void type(const Type* whole) override {
    element_type(whole);
    dimensions(whole);
  }

  void declarator(const Type* declared, Name name) override {
    // ES gives samplers low precision, or none.
    if (declared->is(TypeKind::Texture) && is_es(version_)) out << "highp ";
    element_type(declared);
    out << ' ' << name;
    dimensions(declared);
  }

  void literal(const Constant* value, bool is_mask) override {
    const Scalar scalar = value->type->scalar;
    if (scalar == Scalar::Bool) {
      out << (value->is_zero() ? "false" : "true");
    } else if (scalar == Scalar::I32 && value->integer() == INT32_MIN) {
      out << "(-2147483647 - 1)";
    } else if (is_integer(scalar)) {
      backend::append_integer(out, *value, is_mask);
      if (scalar == Scalar::U32) out << 'u';
    } else if (has_digits(*value)) {
      backend::append_float(out, *value);
    } else {
      out.format("uintBitsToFloat(0x{:X}u)", value->bits);
    }
  }

  void constant(Constant* value) override {
    if (!value->type->is_native_matrix() || !value->is_zero()) return CPrinter::constant(value);
    type(value->type);
    out << "(0.0)";
  }

  /// Infinities and NaNs have none, and a compiler may read a denormal's as zero.
  static bool has_digits(const Constant& value) {
    const u64 exponent = value.bits >> 23 & 0xFF;
    return exponent != 0xFF && (exponent != 0 || (value.bits & 0x7FFFFF) == 0);
  }

  void statement(Inst* inst) override {
    statement_ = inst;
    CPrinter::statement(inst);
  }

  void local(const Type* declared, Name name, bool /*is_mutable*/, Value* /*initial*/) override {
    if (statement_ && name_of(statement_) == name) {
      out << precision_of(statement_, declared);
      if (version_ == Version::V450 && statement_->op == Op::Let && statement_->is_precise) out << "precise ";
    }
    statement_ = nullptr;
    declarator(declared, name);
  }

  Program& program_;
  BindingNumbers bindings_{program_.module};
  const EntryPoint& entry_;
  const Version version_;
  InterfaceNames& names_;
  Map<const Resource*, Name> stems_;
  Set<Name> stem_set_;
  Map<const Global*, const TextureUniform*> textures_;
  Set<const Global*> printed_;
  Set<const Type*> block_types_;
  const Inst* statement_ = nullptr;
};

}  // namespace

const InterfaceNames* print(Program& program, Text& out) { return GlslPrinter(program, out).print(); }

}  // namespace refract::glsl
