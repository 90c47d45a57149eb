#include "backends/glsl/check_writes.h"

#include "backends/glsl/program.h"
#include "backends/glsl/thread_index.h"
#include "ir/layout.h"
#include "ir/passes/memory_usage.h"
#include "ir/passes/unpack_typed_buffers.h"
#include "ir/texel_format.h"
#include "ir/texture_queries.h"

namespace refract::glsl {
namespace {

using namespace ir;

constexpr Error<3> kNotDrawable{
    "kernel-not-drawable",
    "{} runs a compute shader as a fragment shader, but this one {}; the lowest target with real ones is {}"};

class WriteChecker {
 public:
  explicit WriteChecker(Program& program)
      : program_(program),
        module_(program.module),
        indices_(module_, program.entry),
        layouts_(module_.arena, module_.types) {
    for (const Global* input : program.entry.inputs) has_ids_ |= input->is_used();
  }

  void run() {
    for (Global* global : module_.globals) {
      if (!global->is_used()) continue;
      if (global->space == Space::Workgroup)
        refuse(global->first_use->user->loc, "shares '{}' between threads", global->name);
      if (global->type->is(TypeKind::Buffer)) check_buffer(global);
      if (global->type->is(TypeKind::Texture)) check_texture(global);
    }
  }

 private:
  void refuse(Loc loc, string_view reason, Name name) {
    const Version later = with_compute(program_.version);
    if (!program_.is_kernel()) return program_.refuse(loc, "writable buffers or textures", later);
    module_.context.diagnostics.report(loc, kNotDrawable, target_name(program_.version),
                                       format(module_.arena, reason, name), target_name(later));
  }

  void check_buffer(Global* buffer) {
    Resource* resource = buffer->resource;
    Vec<Inst*> accesses(module_.arena);
    for (const Use* use : buffer->uses()) {
      Inst* user = use->user;
      if (user->op == Op::BufferLength) {
        program_.measured.add(resource);
      } else if (user->op == Op::BufferData || user->op == Op::BufferAt) {
        collect_accesses(user, accesses);
      } else {
        return refuse(user->loc, "uses the counter of '{}'", resource->name);
      }
    }
    const Inst* write = nullptr;
    for (const Inst* access : accesses) {
      if (is_atomic(access->op)) return refuse(access->loc, "updates '{}' atomically", resource->name);
      if (access->op != Op::Load) write = access;
    }
    if (!write || !buffer->type->shape.is_writable) return;
    if (!program_.is_kernel()) return refuse(write->loc, {}, {});
    program_.measured.add(resource);
    KernelOutput& output = program_.kernel_outputs.push({resource, has_ids_});
    if (has_ids_) find_owners(output, buffer, accesses.list());
    for (const Inst* access : accesses) check_not_read_back(access, resource);
  }

  /// With no ids every thread writes the same, wherever that is, unless it reads what the others wrote.
  void check_not_read_back(const Inst* access, const Resource* resource) {
    if (!has_ids_ && (access->op == Op::Load || access->op == Op::TextureLoad)) {
      refuse(access->loc, "reads '{}', which all of its threads write", resource->name);
    }
  }

  void find_owners(KernelOutput& output, const Global* buffer, List<Inst*> accesses) {
    const Resource& resource = *buffer->resource;
    const BufferKind kind = buffer->type->shape.buffer;
    const TexelFormat* texels = kind == BufferKind::Typed ? typed_buffer_format(module_, resource) : nullptr;
    const i64 unit = kind == BufferKind::Raw ? 1
                     : texels                ? texels->bytes()
                                             : layouts_.of_buffer(resource, module_.options)->stride;
    const u32* size = program_.entry.workgroup_size;
    ThreadIndex first;
    for (const Inst* access : accesses) {
      const Inst* root = root_of(access->operand(0))->as<Inst>();
      const bool is_raw = root->op == Op::BufferAt;
      const ThreadIndex index =
          indices_.of(is_raw ? root->operand(1) : path_to(module_.arena, access->operand(0))[0]);
      if (!first.is_known) first = index;
      const i64 stride = indices_.stride_of(index, 0);
      const i64 extent = is_raw ? layouts_.of(root->type->element, Packing::Tight)->size : 1;
      if (stride == 0 || index.low < 0 || index.high + extent > stride ||
          stride != indices_.stride_of(first, 0) || !have_same_rows(index, first) || index.rows < 0 ||
          index.rows % stride != 0) {
        refuse(access->loc,
               "may reach a part of '{}' that is not the thread's own, as SV_DispatchThreadID gives it",
               resource.name);
      } else if ((size[1] != 1 && index.rows == 0) || size[2] != 1) {
        refuse(access->loc, "has several threads for each element of '{}'", resource.name);
      } else if (stride * unit % 4 != 0 || stride * unit >= kMaxLayoutSize) {
        refuse(access->loc, "has threads that share a 32-bit word of '{}'", resource.name);
      } else {
        output.words_per_thread = static_cast<u32>(stride * unit / 4);
      }
    }
    if (output.words_per_thread > 0 && first.rows > 0) keep_row_length(output, first);
  }

  /// The buffers that it reads are yet to be lowered, so it goes in a function, which a call keeps alive.
  void keep_row_length(KernelOutput& output, const ThreadIndex& index) {
    Function* function = module_.add_function(module_.name("threads_per_row"), module_.types.uint32(), {});
    Builder builder(module_);
    builder.move_to_end(function->body);
    Value* length = builder.uint32(static_cast<u32>(index.rows / indices_.stride_of(index, 0)));
    if (index.row_length) {
      length = builder.apply(Op::Multiply,
                             {length, builder.convert(recompute(builder, index.row_length), Scalar::U32)});
    }
    builder.add_return(length);
    builder.move_to_start(program_.entry.function->body);
    output.row_length_keeper = builder.native({"keep", kWrites}, nullptr, {builder.call(function, {})});
  }

  void check_texture(Global* texture) {
    Resource* resource = texture->resource;
    const Inst* write = nullptr;
    for (const Use* use : texture->uses()) {
      if (use->user->op == Op::TexelPointer)
        return refuse(use->user->loc, "updates '{}' atomically", resource->name);
      if (use->user->op == Op::TextureStore) write = use->user;
    }
    if (!write) return;
    const ResourceShape& shape = texture->type->shape;
    if (!program_.is_kernel() || shape.dimension != Dimension::D2 || shape.is_arrayed ||
        shape.is_multisampled) {
      return refuse(write->loc, "writes '{}', which is not a plain 1D or 2D texture", resource->name);
    }
    program_.kernel_outputs.push({resource, has_ids_});
    for (const Use* use : texture->uses()) {
      const Inst* access = use->user;
      if (access->op != Op::TextureLoad && access->op != Op::TextureStore) continue;
      check_not_read_back(access, resource);
      if (has_ids_ && !is_own_texel(TextureCall::of(access).coords)) {
        refuse(access->loc,
               "may reach a texel of '{}' that is not the thread's own, as SV_DispatchThreadID.xy gives it",
               resource->name);
      }
    }
  }

  bool is_own_texel(Value* coords) {
    const u32* size = program_.entry.workgroup_size;
    const auto is_own = [&](u32 axis) {
      const ThreadIndex index = indices_.of(coords, axis);
      const bool is_only_row = axis == 1 && size[1] == 1 && index.is_known && index.is_uniform();
      return (is_only_row || indices_.stride_of(index, axis) == 1) && index.rows == 0 && index.low == 0 &&
             index.high == 0;
    };
    return size[2] == 1 && is_own(0) && is_own(1);
  }

  Program& program_;
  Module& module_;
  ThreadIndices indices_;
  Layouts layouts_;
  bool has_ids_ = false;
};

}  // namespace

void check_writes(Module& module) {
  Program& program = Program::of(module);
  if (!has_compute(program.version)) WriteChecker(program).run();
}

}  // namespace refract::glsl
