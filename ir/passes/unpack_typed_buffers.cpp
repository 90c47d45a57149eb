#include "ir/passes/unpack_typed_buffers.h"

#include "ir/options.h"
#include "ir/passes/memory_usage.h"
#include "ir/passes/stored_scalars.h"
#include "ir/resource.h"
#include "ir/texel_format.h"

namespace refract::ir {
namespace {

constexpr Error<1> kAtomicOnPackedFormat{"atomic-on-packed-format",
                                         "atomics need one 32-bit channel, but the format is '{}'"};

u32 all_ones(u32 bits) { return bits >= 32 ? UINT32_MAX : (1U << bits) - 1; }

/// Converts between a channel's bits and an f32, i32 or u32.
class ChannelCodec {
 public:
  ChannelCodec(Builder& builder, ChannelKind kind, u32 bits) : builder_(builder), kind_(kind), bits_(bits) {}

  /// The channel starts at bit `first` of `word`.
  Value* decode(Value* word, u32 first) {
    const bool is_signed = kind_ == ChannelKind::Sint || kind_ == ChannelKind::Snorm;
    Value* field =
        is_signed
            ? shift(Op::ShiftRight,
                    builder_.bitcast(shift(Op::ShiftLeft, word, 32 - first - bits_), Scalar::I32), 32 - bits_)
            : shift(Op::ShiftRight, word, first);
    if (!is_signed && first + bits_ < 32) field = mask(field);
    switch (kind_) {
      case ChannelKind::Uint:
      case ChannelKind::Sint: return field;
      case ChannelKind::Unorm: return normalized(field, all_ones(bits_));
      case ChannelKind::Snorm:
        return builder_.apply(Op::Max, {normalized(field, all_ones(bits_ - 1)), builder_.float32(-1)});
      case ChannelKind::Float: break;
    }
    if (bits_ == 32) return builder_.bitcast(field, Scalar::F32);
    // The floats of 10 and 11 bits are halves with no sign and a shorter fraction.
    return builder_.emit(Op::F16ToF32, builder_.types.float32(),
                         {shift(Op::ShiftLeft, field, bits_ == 16 ? 0 : 15 - bits_)});
  }

  Value* encode(Value* value) {
    if (bits_ == 32) return builder_.bitcast(value, Scalar::U32);
    const i32 most = static_cast<i32>(all_ones(bits_ - 1));
    switch (kind_) {
      case ChannelKind::Uint: return builder_.apply(Op::Min, {value, builder_.uint32(all_ones(bits_))});
      case ChannelKind::Sint: return signed_field(value, -most - 1, most);
      case ChannelKind::Unorm:
        return builder_.apply(
            Op::Min, {quantized(value, all_ones(bits_), Scalar::U32), builder_.uint32(all_ones(bits_))});
      case ChannelKind::Snorm:
        return signed_field(quantized(value, all_ones(bits_ - 1), Scalar::I32), -most, most);
      case ChannelKind::Float: break;
    }
    Value* half = builder_.emit(Op::F32ToF16, builder_.types.uint32(), {value});
    if (bits_ == 16) return half;
    Value* is_negative = builder_.apply(Op::Less, {value, builder_.float32(0)});
    return builder_.select(is_negative, builder_.uint32(0), mask(shift(Op::ShiftRight, half, 15 - bits_)));
  }

  Value* shift(Op op, Value* value, u32 amount) {
    return amount == 0 ? value : builder_.apply(op, {value, builder_.uint32(amount)});
  }

 private:
  Value* mask(Value* word) { return builder_.apply(Op::And, {word, builder_.uint32(all_ones(bits_))}); }

  Value* normalized(Value* field, u32 one) {
    return builder_.apply(Op::Divide,
                          {builder_.convert(field, Scalar::F32), builder_.float32(static_cast<float>(one))});
  }

  /// The conversion saturates, and makes NaN zero.
  Value* quantized(Value* value, u32 one, Scalar scalar) {
    Value* scaled = builder_.apply(Op::Multiply, {value, builder_.float32(static_cast<float>(one))});
    return builder_.convert(builder_.apply(Op::Round, {scaled}), scalar);
  }

  Value* signed_field(Value* value, i32 least, i32 most) {
    Value* clamped = builder_.apply(Op::Clamp, {value, builder_.int32(least), builder_.int32(most)});
    return mask(builder_.bitcast(clamped, Scalar::U32));
  }

  Builder& builder_;
  ChannelKind kind_;
  u32 bits_;
};

/// Rewrites one buffer as an array of words, or of as many words as an element takes.
class PackedBuffer {
 public:
  /// By format, element type and direction.
  using Conversions = Map<Pair<const TexelFormat*, Pair<const Type*, u64>>, Function*>;

  PackedBuffer(Module& module, Global* buffer, const TexelFormat& format, Conversions& conversions)
      : module_(module),
        types_(module.types),
        buffer_(buffer),
        element_(buffer->type->element),
        words_(types_.vector(Scalar::U32, round_up(format.bytes(), 4U) / 4)),
        per_word_(max(4 / format.bytes(), 1U)),
        format_(format),
        conversions_(conversions) {}

  void unpack() {
    Vec<Inst*> users(module_.arena);
    for (const Use* use : buffer_->uses()) users.push(use->user);
    buffer_->type = types_.resource(TypeKind::Buffer, buffer_->type->shape, words_);
    for (Inst* user : users) {
      if (user->op == Op::BufferLength) {
        Builder builder(module_, user);
        user->replace_with(length(builder));
        continue;
      }
      Vec<Inst*> accesses(module_.arena);
      collect_accesses(user, accesses);
      for (Inst* access : accesses) rewrite(access);
      remove_unused_parts(user);
      if (!user->is_used()) user->remove();
    }
  }

 private:
  void rewrite(Inst* access) {
    if (is_atomic(access->op)) {
      module_.context.diagnostics.report(access->loc, kAtomicOnPackedFormat, format_.qualifier);
      return;
    }
    Builder builder(module_, access);
    const List<Value*> path = path_to(module_.arena, access->operand(0));
    Value* index = builder.convert(path[0], Scalar::U32);
    Value* component = path.size() > 1 ? path[1] : nullptr;
    if (access->op == Op::Load) {
      Value* element = load(builder, index);
      return access->replace_with(component ? builder.index(element, component) : element);
    }
    Value* element = access->operand(1);
    if (component) {
      Value* copy = builder.var(element_, module_.name("element"), load(builder, index));
      builder.store(builder.access(copy, component), element);
      element = builder.load(copy);
    }
    store(builder, index, element);
    access->remove();
  }

  Value* length(Builder& builder) {
    Value* count = builder.add(Op::BufferLength, types_.uint32(), {buffer_});
    return per_word_ == 1 ? count : builder.apply(Op::Multiply, {count, builder.uint32(per_word_)});
  }

  Value* words_of(Builder& builder, Value* index) {
    if (per_word_ > 1) index = builder.apply(Op::Divide, {index, builder.uint32(per_word_)});
    return builder.access(builder.add(Op::BufferData, types_.pointer(types_.array(words_, 0)), {buffer_}),
                          index);
  }

  Value* first_bit_of(Builder& builder, Value* index) {
    Value* position = builder.apply(Op::Remainder, {index, builder.uint32(per_word_)});
    return builder.apply(Op::Multiply, {position, builder.uint32(32 / per_word_)});
  }

  Value* load(Builder& builder, Value* index) {
    Value* bits = builder.load(words_of(builder, index));
    if (per_word_ > 1) bits = builder.apply(Op::ShiftRight, {bits, first_bit_of(builder, index)});
    Value* element = builder.call(conversion(false), {bits});
    if (element_->count < 4 || format_.channels() == 4 || !module_.options.checks_bounds) return element;
    // Out of range, even the alpha that the format lacks is zero.
    return builder.select(builder.apply(Op::Less, {index, length(builder)}), element, module_.zero(element_));
  }

  void store(Builder& builder, Value* index, Value* element) {
    Value* bits = builder.call(conversion(true), {element});
    Value* pointer = words_of(builder, index);
    if (per_word_ == 1) {
      builder.store(pointer, bits);
      return;
    }
    Value* shift = builder.let(first_bit_of(builder, index), module_.name("shift"));
    Value* mask = builder.apply(Op::ShiftLeft, {builder.uint32(all_ones(32 / per_word_)), shift});
    store_masked(builder, builder.apply(Op::ShiftLeft, {bits, shift}), mask,
                 [&](const MemoryOperation& on_word) {
                   return builder.add(on_word.op, words_, {pointer, on_word.value});
                 });
  }

  Function* conversion(bool is_to_bits) {
    Function*& function = conversions_[{&format_, {element_, is_to_bits ? 1U : 0U}}];
    if (function) return function;
    const Name name =
        module_.name(format(module_.arena, "{}_{}", is_to_bits ? "pack" : "unpack", format_.name));
    function = module_.add_function(name, is_to_bits ? words_ : element_, {is_to_bits ? element_ : words_},
                                    buffer_->loc);
    Parameter* parameter = function->parameters[0];
    parameter->name = module_.name(is_to_bits ? "value" : "bits");
    Builder builder(module_);
    builder.loc = buffer_->loc;
    builder.move_to_end(function->body);
    builder.add_return(is_to_bits ? encode(builder, parameter) : decode(builder, parameter));
    return function;
  }

  Scalar channel_scalar() const {
    return format_.kind == ChannelKind::Uint ? Scalar::U32 : format_.is_integer() ? Scalar::I32 : Scalar::F32;
  }

  u32 first_bit_of_channel(u32 channel) const {
    u32 first = 0;
    for (u32 i = 0; i < channel; ++i) first += format_.bits[i];
    return first;
  }

  Value* decode(Builder& builder, Value* bits) {
    const auto channel = [&](u32 i) -> Value* {
      if (i >= format_.channels()) return module_.integer(types_.scalar(channel_scalar()), i == 3 ? 1 : 0);
      const u32 first = first_bit_of_channel(i);
      return ChannelCodec(builder, format_.kind, format_.bits[i])
          .decode(builder.extract(bits, first / 32), first % 32);
    };
    return builder.convert(builder.construct_each(types_.with_scalar(element_, channel_scalar()), channel),
                           element_->scalar);
  }

  Value* encode(Builder& builder, Value* element) {
    Value* texel = builder.convert(element, channel_scalar());
    Value* words[4] = {};
    for (u32 i = 0; i < min(format_.channels(), element_->count); ++i) {
      const u32 first = first_bit_of_channel(i);
      ChannelCodec codec(builder, format_.kind, format_.bits[i]);
      Value* field = codec.shift(Op::ShiftLeft, codec.encode(builder.extract(texel, i)), first % 32);
      Value*& word = words[first / 32];
      word = word ? builder.apply(Op::Or, {word, field}) : field;
    }
    return builder.construct_each(words_, [&](u32 i) { return words[i] ? words[i] : builder.uint32(0); });
  }

  Module& module_;
  Types& types_;
  Global* buffer_;
  const Type* element_;
  const Type* words_;
  u32 per_word_;
  const TexelFormat& format_;
  Conversions& conversions_;
};

/// Whether elements in `format` are already what the shader reads.
bool is_same(const TexelFormat& format, const Type* element) {
  if (size_of(element->scalar) == 8) return true;
  const bool is_normalized = format.kind == ChannelKind::Unorm || format.kind == ChannelKind::Snorm;
  return !is_normalized && format.channels() == element->count &&
         format.bits[0] == size_of(element->scalar) * 8;
}

}  // namespace

const TexelFormat* typed_buffer_format(Module& module, const Resource& resource) {
  const Type* buffer = innermost_element(resource.type);
  const Type* element = buffer->element;
  if (!element->is_scalar_or_vector()) return nullptr;
  if (const TexelFormat* declared = declared_format(module, resource, element)) return declared;
  if (buffer->shape.normalization == Normalization::None || size_of(element->scalar) == 8) return nullptr;
  const char* channels = element->count == 1 ? "r" : element->count == 2 ? "rg" : "rgba";
  const char* kind = buffer->shape.normalization == Normalization::Unorm ? "unorm" : "snorm";
  return find_texel_format(format(module.arena, "{}8{}", channels, kind));
}

const TexelFormat* packed_format(Module& module, const Resource& resource) {
  const Type* buffer = innermost_element(resource.type);
  if (!buffer->is(TypeKind::Buffer) || buffer->shape.buffer != BufferKind::Typed) return nullptr;
  const TexelFormat* format = typed_buffer_format(module, resource);
  return format && !is_same(*format, buffer->element) ? format : nullptr;
}

void unpack_typed_buffers(Module& module) {
  PackedBuffer::Conversions conversions(module.arena);
  for (Global* global : module.globals) {
    if (!global->type->is(TypeKind::Buffer) || global->type->shape.buffer != BufferKind::Typed) continue;
    if (const TexelFormat* format = packed_format(module, *global->resource))
      PackedBuffer(module, global, *format, conversions).unpack();
  }
}

}  // namespace refract::ir
