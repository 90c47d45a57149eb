#include "ir/passes/lower_buffers.h"

#include "ir/passes/proven_indices.h"
#include "ir/passes/stored_access.h"
#include "ir/passes/unpack_typed_buffers.h"
#include "ir/resource.h"

namespace refract::ir {
namespace {

constexpr Error<1> kBufferTooLarge{"buffer-too-large", "the data in '{}' takes 1 GiB or more"};

constexpr u32 kNarrowScalars = bit_of(Scalar::I16) | bit_of(Scalar::U16) | bit_of(Scalar::F16);
constexpr u32 kWordScalars =
    bit_of(Scalar::Bool) | bit_of(Scalar::I32) | bit_of(Scalar::U32) | bit_of(Scalar::F32);
constexpr Usage kAllAtomic{.is_atomic = true};

class BufferLowering {
 public:
  BufferLowering(Module& module, const MemoryRules& rules)
      : module_(module),
        types_(module.types),
        rules_(rules),
        layouts_(module.arena, types_),
        forms_(module, rules),
        access_(module, rules),
        proven_(find_proven_indices(module)) {}

  void lower(Global* global) {
    Vec<Inst*> elements(module_.arena);
    Vec<Inst*> users(module_.arena);
    Vec<Inst*> accesses(module_.arena);
    const auto add_user = [&](Inst* user) {
      users.push(user);
      if (user->op == Op::BufferData || user->op == Op::BufferAt) collect_accesses(user, accesses);
    };
    for (const Use* use : global->uses()) {
      if (use->user->op != Op::Index && use->user->op != Op::Extract) {
        add_user(use->user);
        continue;
      }
      for (const Use* element_use : elements.push(use->user)->uses()) add_user(element_use->user);
    }
    const Type* buffer = innermost_element(global->type);
    const bool is_raw = buffer->shape.buffer == BufferKind::Raw;
    const Layout& layout = *layouts_.of_buffer(buffer, packing_of(*global->resource, module_.options));
    if (!check(global, layout, accesses.list())) return;

    StoredVariable variable = store(global, layout, accesses.list());
    const bool is_guarded = variable.is_guarded;
    for (Inst* access : accesses) {
      const Inst* root = root_of(access->operand(0))->as<Inst>();
      variable.element = element_of(root);
      variable.is_guarded = is_guarded && (is_raw || !is_proven(access->operand(0)));
      access_.rewrite(access, variable, is_raw ? layouts_.of(root->type->element, Packing::Tight) : nullptr);
    }

    Global* counter = nullptr;
    for (Inst* user : users) {
      Builder builder(module_, user);
      variable.element = element_of(user);
      if (user->op == Op::BufferLength) {
        Value* length = access_.length(builder, variable);
        user->replace_with(is_raw ? builder.apply(Op::Multiply, {length, builder.uint32(4)}) : length);
      } else if (user->op == Op::IncrementCounter || user->op == Op::DecrementCounter) {
        if (!counter) counter = add_counter(global);
        const bool is_increment = user->op == Op::IncrementCounter;
        Value* before =
            builder.add(Op::AtomicAdd, user->type, {counter, builder.uint32(is_increment ? 1 : UINT32_MAX)});
        user->replace_with(is_increment ? before : builder.apply(Op::Subtract, {before, builder.uint32(1)}));
      } else {
        remove_unused_parts(user);
        user->remove();
      }
    }
    for (Inst* element : elements) element->remove();
  }

 private:
  /// Which buffer of an array an operation takes, or null.
  Value* element_of(const Inst* operation) const {
    const Inst* element = operation->operand(0)->as<Inst>();
    if (!element) return nullptr;
    return element->op == Op::Index ? element->operand(1)
                                    : module_.integer(types_.uint32(), element->immediate);
  }

  bool needs_atomics_throughout(const Resource& resource, List<Inst*> accesses) const {
    if (!rules_.has_only_atomic_coherence || !resource.is_globally_coherent) return false;
    bool reads = false;
    bool writes = false;
    for (const Inst* access : accesses) {
      reads |= access->op != Op::Store;
      writes |= access->op != Op::Load;
    }
    return reads && writes;
  }

  bool is_proven(Value* pointer) const {
    while (pointer->as(Op::Access) && !proven_.contains(pointer)) pointer = pointer->as<Inst>()->operand(0);
    return proven_.contains(pointer);
  }

  bool check(const Global* global, const Layout& layout, List<Inst*> accesses) {
    const Resource& resource = *global->resource;
    if (max(layout.size, layout.stride) >= kMaxLayoutSize) {
      module_.context.diagnostics.report(resource.loc, kBufferTooLarge, resource.name);
      return false;
    }
    return check_atomics(module_, rules_, accesses);
  }

  /// Chooses the buffer's form, and gives the global that type.
  StoredVariable store(Global* global, const Layout& layout, List<Inst*> accesses) {
    const ResourceShape shape = innermost_element(global->type)->shape;
    const bool is_atomic = needs_atomics_throughout(*global->resource, accesses);
    const BufferSpace space{shape.buffer == BufferKind::Constant, shape.is_writable,
                            word_type(shape, accesses, is_atomic)};
    StoredVariable variable{.global = global,
                            .type = layout.type,
                            .is_guarded = module_.options.checks_bounds && layout.type->is(TypeKind::Array),
                            .is_read_only = !shape.is_writable};
    if (shape.buffer == BufferKind::Raw) {
      variable.form = forms_.of_raw_buffer(space.word);
    } else {
      const Usage* usage = is_atomic ? &kAllAtomic : find_usage(module_.arena, rules_, layout.type, accesses);
      variable.form = is_atomic && (layout.type->scalars & ~kWordScalars) != 0
                          ? forms_.of_words(space.word)
                          : forms_.of_buffer(layout, usage, space);
      variable.layout = &layout;
    }
    global->space = space.is_uniform ? Space::Uniform : Space::Storage;
    const Type* stored = variable.form->type;
    global->type = types_.pointer(
        global->type->is(TypeKind::Array) ? types_.array(stored, global->type->count) : stored);
    return variable;
  }

  /// What raw words must be, should the buffer have any.
  const Type* word_type(const ResourceShape& shape, List<Inst*> accesses, bool has_atomics) {
    u32 ordered_as = 0;
    for (const Inst* access : accesses) {
      const u32 scalars = access->operand(0)->type->scalars;
      has_atomics |= is_atomic(access->op) || (access->op == Op::Store && (scalars & kNarrowScalars) != 0);
      if (access->op == Op::AtomicMin || access->op == Op::AtomicMax) ordered_as |= scalars;
    }
    const bool is_signed = shape.buffer == BufferKind::Raw && ordered_as == bit_of(Scalar::I32);
    return word_of(is_signed && !rules_.stores_only_words ? Scalar::I32 : Scalar::U32, has_atomics);
  }

  const Type* word_of(Scalar scalar, bool has_atomics) {
    return has_atomics && rules_.has_atomic_types ? types_.atomic(scalar) : types_.scalar(scalar);
  }

  Global* add_counter(const Global* buffer) {
    const Type* type =
        types_.resource(TypeKind::Buffer, {.buffer = BufferKind::Raw, .is_writable = true}, types_.uint32());
    const Name name = module_.name(format(module_.arena, "{}_counter", buffer->name));
    Global* counter = add_companion(module_, *buffer->resource, ResourceRole::Counter, type, name);
    counter->space = Space::Storage;
    counter->type = types_.pointer(word_of(Scalar::U32, true));
    return counter;
  }

  Module& module_;
  Types& types_;
  const MemoryRules& rules_;
  Layouts layouts_;
  Forms forms_;
  StoredAccess access_;
  Set<const Value*> proven_;
};

}  // namespace

void lower_buffers(Module& module, const MemoryRules& rules) {
  unpack_typed_buffers(module);
  if (module.context.diagnostics.has_errors()) return;
  BufferLowering lowering(module, rules);
  for (Global* global : module.globals.list()) {
    if (innermost_element(global->type)->is(TypeKind::Buffer)) lowering.lower(global);
  }
}

}  // namespace refract::ir
