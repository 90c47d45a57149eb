#include "backends/glsl/draw_kernel.h"

#include "backends/glsl/program.h"
#include "backends/glsl/thread_index.h"
#include "ir/passes/memory_usage.h"
#include "ir/stage_builder.h"
#include "ir/texel_format.h"
#include "ir/texture_call.h"

namespace refract::glsl {
namespace {

using namespace ir;

class KernelDrawer {
 public:
  explicit KernelDrawer(Program& program)
      : program_(program),
        module_(program.module),
        entry_(program.entry),
        types_(module_.types),
        b_(module_) {}

  void run() {
    const List<Global*> inputs = module_.arena.copy(entry_.inputs.list());
    entry_.inputs.clear();
    has_result_ = add_private(types_.boolean(), "has_result");
    pixel_ = add_private(types_.vector(Scalar::U32, 2), "pixel");
    word_ = add_private(types_.uint32(), "own_word");
    const List<Inst*> exits = returns_of(module_, entry_.function);
    start_ = entry_.function->body->first;
    b_.move_before(start_);
    start_ = b_.let(b_.uint32(0), {});  // Marks the prologue's end, whatever is replaced after it.
    b_.move_before(start_);
    find_thread();
    for (Global* input : inputs) replace_id(input);

    for (u32 i = 0; i < program_.kernel_outputs.size(); ++i) {
      output_ = i;
      Global* global = global_of(program_.kernel_outputs[i].resource);
      program_.replaced.add(global->resource);
      if (global->space == Space::Storage) {
        capture_words(global);
      } else {
        capture_texel(global);
      }
    }
    for (Inst* exit : exits) {
      b_.move_before(exit);
      discard_if(b_.apply(Op::Not, {b_.load(has_result_)}));
    }
    start_->remove();
    for (const KernelOutput& output : program_.kernel_outputs) {
      if (output.row_length_keeper) output.row_length_keeper->remove();
    }
  }

 private:
  Global* add_private(const Type* type, string_view name) {
    return module_.add_global(Space::Private, type, module_.name(name));
  }

  Global* global_of(const Resource* resource) const {
    Global* const* global = module_.globals.begin();
    while ((*global)->resource != resource) ++global;
    return *global;
  }

  void discard_if(Value* condition) {
    b_.if_then(condition, [&] { b_.add(Op::Discard, nullptr, {}); });
  }

  Value* is_drawing(u32 output) {
    if (program_.kernel_outputs.size() == 1) return b_.boolean(true);
    return b_.apply(Op::Equal, {program_.uniform(b_, UniformRole::Output), b_.uint32(output)});
  }

  Value* workgroup_size() {
    return b_.construct_each(types_.vector(Scalar::U32, 3),
                             [&](u32 axis) { return b_.uint32(entry_.workgroup_size[axis]); });
  }

  void find_thread() {
    Global* position =
        program_.add_stage_variable(Space::Input, types_.vector(Scalar::F32, 4), "gl_FragCoord");
    Value* pixel = b_.native({"$T($0)"}, pixel_->type->element, {b_.resize(b_.load(position), 2)});
    b_.store(pixel_, pixel);
    const Type* id_type = types_.vector(Scalar::U32, 3);
    Value* word = nullptr;
    Value* id = nullptr;
    for (u32 i = 0; i < program_.kernel_outputs.size(); ++i) {
      const KernelOutput& output = program_.kernel_outputs[i];
      const bool is_buffer = global_of(output.resource)->space == Space::Storage;
      if (is_buffer && !word) {
        Value* row =
            b_.apply(Op::Multiply, {b_.extract(pixel, 1), program_.uniform(b_, UniformRole::OutputWidth)});
        b_.store(word_, b_.apply(Op::Add, {row, b_.extract(pixel, 0)}));
        word = b_.load(word_);
      }
      Value* own = !output.has_owners ? module_.zero(id_type)
                                      : b_.resize(is_buffer ? owner_of(word, output) : pixel, 3);
      id = id ? b_.select(is_drawing(i), own, id) : own;
    }
    id_ = b_.let(id ? id : module_.zero(id_type), module_.name("thread"));
    Value* threads =
        b_.apply(Op::Multiply, {program_.uniform(b_, UniformRole::GroupCount), workgroup_size()});
    discard_if(b_.any(b_.apply(Op::GreaterEqual, {id_, threads})));
  }

  Value* owner_of(Value* word, const KernelOutput& output) {
    Value* place = b_.apply(Op::Divide, {word, b_.uint32(output.words_per_thread)});
    if (!output.row_length_keeper) return place;
    Value* length = row_length(output);
    return b_.construct(pixel_->type->element,
                        {b_.apply(Op::Remainder, {place, length}), b_.apply(Op::Divide, {place, length})});
  }

  Value* row_length(const KernelOutput& output) {
    return recompute(b_, output.row_length_keeper->operand(0));
  }

  void replace_id(Global* input) {
    const SystemValue kind = input->variable->system_value;
    Value* id = id_;
    if (kind != SystemValue::DispatchThreadId)
      id = b_.apply(kind == SystemValue::GroupId ? Op::Divide : Op::Remainder, {id, workgroup_size()});
    if (kind == SystemValue::GroupIndex) {
      id =
          b_.apply(Op::Add, {b_.apply(Op::Multiply, {b_.extract(id, 1), b_.uint32(entry_.workgroup_size[0])}),
                             b_.extract(id, 0)});
    }
    while (input->is_used()) input->first_use->user->replace_with(id);
  }

  /// Outputs of one scalar type share a location, since only one is drawn at a time.
  Global* result_for(Scalar scalar) {
    Global*& result = results_[scalar == Scalar::U32 ? 0 : scalar == Scalar::F32 ? 1 : 2];
    if (!result) {
      result = program_.add_stage_variable(
          Space::Output, types_.vector(scalar, 4), "result",
          {.system_value = SystemValue::Target, .location = entry_.outputs.size()});
    }
    program_.kernel_outputs[output_].location = result->variable->location;
    return result;
  }

  void keep_if(Value* is_own, Global* result, Value* value) {
    b_.if_then(b_.apply(Op::And, {is_drawing(output_), is_own}), [&] {
      b_.store(result, value);
      b_.store(has_result_, b_.boolean(true));
    });
  }

  /// A copy of the words that the thread reads back, filled in the prologue.
  struct OwnWords {
    Global* words = nullptr;
    u32 count = 0;
  };

  OwnWords copy_own_words(Global* buffer, u32 count) {
    Global* words =
        add_private(types_.array(types_.uint32(), count), format(module_.arena, "own_{}", buffer->name));
    b_.move_before(start_);
    Value* place = b_.extract(id_, 0);
    if (const KernelOutput& output = program_.kernel_outputs[output_]; output.row_length_keeper) {
      place = b_.apply(Op::Add, {b_.apply(Op::Multiply, {b_.extract(id_, 1), row_length(output)}), place});
    }
    Value* first = b_.apply(Op::Multiply, {place, b_.uint32(count)});
    b_.repeat(b_.uint32(count), [&](Value* i) {
      Value* word = b_.load(b_.access(buffer, b_.apply(Op::Add, {first, i})));
      b_.store(b_.access(words, i), word);
    });
    return {words, count};
  }

  void capture_words(Global* buffer) {
    Global* result = result_for(Scalar::U32);
    Vec<Inst*> accesses(module_.arena);
    collect_accesses(buffer, accesses);
    bool is_read = false;
    bool is_merged = false;
    for (const Inst* access : accesses) {
      is_read |= access->op == Op::Load;
      is_merged |= is_atomic(access->op);
    }
    const u32 count = program_.kernel_outputs[output_].words_per_thread;
    const OwnWords own = is_read ? copy_own_words(buffer, count) : OwnWords{};
    // A store narrower than a word is an `and` and an `or` into what the word held.
    Global* merged =
        is_merged ? add_private(types_.uint32(), format(module_.arena, "{}_word", buffer->name)) : nullptr;
    if (merged) {
      b_.move_before(start_);
      b_.store(merged, b_.load(b_.access(buffer, b_.load(word_))));
    }

    for (Inst* access : accesses) {
      b_.move_before(access);
      Value* index = b_.convert(access->operand(0)->as<Inst>()->operand(1), Scalar::U32);
      Value* copy =
          own.words ? b_.access(own.words, b_.apply(Op::Remainder, {index, b_.uint32(own.count)})) : nullptr;
      if (access->op == Op::Load) {
        access->set_operand(0, copy);
        continue;
      }
      const auto updated = [&](Value* pointer) {
        if (access->op == Op::Store) return access->operand(1);
        return b_.apply(access->op == Op::AtomicAnd ? Op::And : Op::Or,
                        {b_.load(pointer), access->operand(1)});
      };
      if (copy) b_.store(copy, updated(copy));
      Value* is_own = b_.apply(Op::Equal, {index, b_.load(word_)});
      if (merged) b_.if_then(is_own, [&] { b_.store(merged, updated(merged)); });
      keep_if(is_own, result, b_.splat(merged ? b_.load(merged) : access->operand(1), 4));
      access->remove();
    }
  }

  void capture_texel(Global* texture) {
    Global* result = result_for(texel_scalar(texture->type));
    const Type* texel_type = result->type->element;
    Vec<Inst*> users(module_.arena);
    bool is_read = false;
    for (const Use* use : texture->uses()) is_read |= users.push(use->user)->op == Op::TextureLoad;
    Global* own = is_read ? add_private(texel_type, format(module_.arena, "own_{}", texture->name)) : nullptr;
    if (own) {
      b_.move_before(start_);
      b_.store(own, TextureCall{.texture = texture, .coords = b_.resize(id_, 2)}.add(b_, Op::TextureLoad,
                                                                                     texel_type));
    }
    for (Inst* user : users) {
      b_.move_before(user);
      const TextureCall call = TextureCall::of(user);
      if (user->op == Op::TextureLoad) {
        user->replace_with(b_.load(own));
      } else if (user->op == Op::TextureStore) {
        if (own) b_.store(own, call.texel);
        keep_if(b_.all(b_.apply(Op::Equal, {b_.convert(call.coords, Scalar::U32), b_.load(pixel_)})), result,
                call.texel);
        user->remove();
      }
    }
  }

  Program& program_;
  Module& module_;
  EntryPoint& entry_;
  Types& types_;
  Builder b_;
  Inst* start_ = nullptr;
  Value* id_ = nullptr;
  Global* has_result_ = nullptr;
  Global* pixel_ = nullptr;
  Global* word_ = nullptr;
  Global* results_[3] = {};
  u32 output_ = 0;
};

}  // namespace

void draw_kernel(Module& module) {
  Program& program = Program::of(module);
  if (program.is_kernel()) KernelDrawer(program).run();
}

}  // namespace refract::glsl
