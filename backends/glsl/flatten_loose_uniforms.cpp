#include "backends/glsl/flatten_loose_uniforms.h"

#include "backends/glsl/program.h"
#include "ir/bindings.h"
#include "ir/options.h"
#include "ir/passes/cancel_transposes.h"

namespace refract::glsl {
namespace {

using namespace ir;

constexpr Error<3> kCollision{"loose-uniform-collision",
                              "'{}' would be a loose uniform of both '{}' and '{}'"};
constexpr Error<1> kLooseArray{
    "loose-uniform-array", "the elements of '{}' would share their loose uniforms' names; keep it a block"};
constexpr Error<1> kWideUniform{
    "loose-uniform-type", "a loose uniform cannot hold the 64-bit numbers in '{}'; keep its buffer a block"};

constexpr u32 kWideScalars = bit_of(Scalar::I64) | bit_of(Scalar::U64) | bit_of(Scalar::F64);

class Flattener {
 public:
  explicit Flattener(Module& module)
      : module_(module), program_(Program::of(module)), builder_(module), stored_structs_(module.arena) {}

  void run() {
    check_names();
    for (Global* buffer : module_.globals.list()) {
      if (buffer->resource && buffer->is_used() && is_loose(*buffer->resource)) flatten(buffer);
    }
  }

 private:
  bool is_loose(const Resource& resource) const {
    const Type* type = innermost_element(resource.type);
    return (resource.has_loose_uniforms || module_.options.has_loose_uniforms) &&
           type->is(TypeKind::Buffer) && type->shape.buffer == BufferKind::Constant;
  }

  /// Of unused buffers too: another stage may use them, and stages share their uniforms.
  void check_names() {
    Diagnostics& diagnostics = module_.context.diagnostics;
    Map<Name, Pair<const Resource*, Loc>> owners(module_.arena);
    for (const Resource* resource : module_.bindings->declared) {
      if (!is_loose(*resource)) continue;
      if (resource->length != 1) diagnostics.report(resource->loc, kLooseArray, resource->name);
      for (const Member& member : innermost_element(resource->type)->element->members) {
        const auto [earlier, earlier_loc] = owners.get(member.name);
        if (earlier && earlier != resource) {
          diagnostics.report(resource->loc, kCollision, member.name, earlier->name, resource->name)
              .note(earlier_loc, "'{}' has this member", earlier->name);
        }
        owners[member.name] = {resource, member.loc};
      }
    }
  }

  const Type* stored_type(const Type* type, bool is_row_major) {
    Types& types = module_.types;
    if (type->is_native_matrix())
      return is_row_major ? type : types.matrix(type->scalar, type->element->count, type->count);
    if (type->is(TypeKind::Array)) return types.array(stored_type(type->element, is_row_major), type->count);
    if (!type->is(TypeKind::Struct)) return type;
    if (const Type* known = stored_structs_.get(type)) return known;
    const std::span<Member> members = module_.arena.copy(type->members);
    bool has_changed = false;
    for (Member& member : members) {
      const Type* stored = stored_type(member.type, member.is_row_major);
      has_changed |= stored != member.type;
      member.type = stored;
    }
    const Name name = module_.name(format(module_.arena, "{}Uniform", type->name));
    return stored_structs_[type] = has_changed ? types.structure(name, members) : type;
  }

  static bool is_row_major_part(const Type* type, u32 index, bool is_row_major) {
    return type->is(TypeKind::Struct) ? type->members[index].is_row_major : is_row_major;
  }

  static bool has_column_major(const Type* type, bool is_row_major) {
    for (const Member& member : type->members) {
      if (has_column_major(member.type, member.is_row_major)) return true;
    }
    if (type->is(TypeKind::Array)) return has_column_major(type->element, is_row_major);
    return type->is_native_matrix() && !is_row_major;
  }

  Value* read(Value* stored, const Type* type, bool is_row_major) {
    if (!has_column_major(type, is_row_major)) return builder_.load(stored);
    if (type->is(TypeKind::Matrix)) return builder_.apply(Op::Transpose, {builder_.load(stored)});
    return builder_.construct_each(type, [&](u32 i) {
      return read(builder_.access(stored, i), type->part(i), is_row_major_part(type, i, is_row_major));
    });
  }

  /// Points the users of `pointer` at `stored`, which is a pointer or else the value itself.
  void redirect(Inst* pointer, Value* stored, bool is_row_major) {
    const Type* type = pointer->type->element;
    if (type->is_native_matrix() && !is_row_major) {
      builder_.move_before(pointer);
      stored = read(stored, type, false);
    }
    const bool is_pointer = stored->type->is(TypeKind::Pointer);
    while (pointer->is_used()) {
      Inst* user = pointer->first_use->user;
      builder_.move_before(user);
      if (user->op == Op::Load) {
        user->replace_with(is_pointer ? read(stored, type, is_row_major) : stored);
        continue;
      }
      Value* index = user->operand(1);
      const u32 member = type->is(TypeKind::Struct) ? static_cast<u32>(constant_of(index)->bits) : 0;
      redirect(user, is_pointer ? builder_.access(stored, index) : builder_.index(stored, index),
               is_row_major_part(type, member, is_row_major));
    }
    pointer->remove();
    if (!is_pointer) cancel_transposes(module_, stored);
  }

  void flatten(Global* buffer) {
    const Type* contents = buffer->type->element;
    program_.replaced.add(buffer->resource);
    Vec<Global*> uniforms(module_.arena);
    for (const Member& member : contents->members) {
      if (member.type->scalars & kWideScalars)
        module_.context.diagnostics.report(member.loc, kWideUniform, member.name);
      Global* uniform = module_.add_global(Space::Uniform, stored_type(member.type, member.is_row_major),
                                           member.name, member.loc);
      program_.loose_uniforms.push({uniforms.push(uniform), buffer->resource, member.name});
    }
    while (buffer->is_used()) {
      Inst* data = buffer->first_use->user;
      while (data->is_used()) {
        Inst* user = data->first_use->user;
        builder_.move_before(user);
        if (user->op == Op::Load) {
          user->replace_with(builder_.construct_each(contents, [&](u32 i) {
            return read(uniforms[i], contents->part(i), contents->members[i].is_row_major);
          }));
        } else {
          const u64 index = constant_of(user->operand(1))->bits;
          redirect(user, uniforms[index], contents->members[index].is_row_major);
        }
      }
      data->remove();
    }
  }

  Module& module_;
  Program& program_;
  Builder builder_;
  Map<const Type*, const Type*> stored_structs_;
};

}  // namespace

void flatten_loose_uniforms(Module& module) { Flattener(module).run(); }

}  // namespace refract::glsl
