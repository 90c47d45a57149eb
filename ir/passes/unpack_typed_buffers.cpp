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

class PackedBuffer {
 public:
  PackedBuffer(Module& module, Global* buffer, const TexelFormat& format)
      : module_(module),
        types_(module.types),
        buffer_(buffer),
        element_(buffer->type->element),
        format_(format) {}

  void unpack() {
    Vec<Inst*> users(module_.arena);
    for (const Use* use : buffer_->uses()) users.push(use->user);
    const ResourceShape shape{.buffer = BufferKind::Raw, .is_writable = buffer_->type->shape.is_writable};
    buffer_->type = types_.resource(TypeKind::Buffer, shape, types_.uint32());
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
      Value* element = builder.call(loader(), {index});
      return access->replace_with(component ? builder.index(element, component) : element);
    }
    Value* element = access->operand(1);
    if (component) {
      Value* copy = builder.var(element_, module_.name("element"), builder.call(loader(), {index}));
      builder.store(builder.access(copy, component), element);
      element = builder.load(copy);
    }
    builder.call(storer(), {index, element});
    access->remove();
  }

  Value* length(Builder& builder) {
    Value* bytes = builder.add(Op::BufferLength, types_.uint32(), {buffer_});
    return format_.bytes() == 1 ? bytes : builder.apply(Op::Divide, {bytes, builder.uint32(format_.bytes())});
  }

  /// Where an element starts: the byte offset, and the bit of that word if it shares one.
  struct Address {
    Value* offset;
    Value* first_bit;
  };

  /// Makes a helper, whose `body` runs if the element is in range. A byte offset alone could wrap.
  Function* helper(string_view verb, const Type* result, List<const Type*> parameters,
                   Callback<void(Builder&, Function*, Address)> body) {
    const Name name = module_.name(format(module_.arena, "{}_{}", verb, buffer_->name));
    Function* function = module_.add_function(name, result, parameters, buffer_->loc);
    Parameter* index = function->parameters[0];
    index->name = module_.name("i");
    Builder builder(module_);
    builder.loc = buffer_->loc;
    builder.move_to_end(function->body);
    if (module_.options.checks_bounds) {
      builder.if_then(builder.apply(Op::GreaterEqual, {index, length(builder)}), [&] {
        builder.add_return(result->is(TypeKind::Void) ? nullptr : module_.zero(result));
      });
    }
    Address address{builder.apply(Op::Multiply, {index, builder.uint32(format_.bytes())}), nullptr};
    if (format_.bytes() < 4) {
      Value* byte = builder.apply(Op::Remainder, {address.offset, builder.uint32(4)});
      address.first_bit =
          builder.let(builder.apply(Op::Multiply, {byte, builder.uint32(8)}), module_.name("first_bit"));
    }
    body(builder, function, address);
    return function;
  }

  const Type* words() { return types_.vector(Scalar::U32, round_up(format_.bytes(), 4U) / 4); }

  Value* words_at(Builder& builder, Address address) {
    return builder.add(Op::BufferAt, types_.pointer(words()), {buffer_, address.offset});
  }

  Scalar channel_scalar() const {
    return format_.kind == ChannelKind::Uint ? Scalar::U32 : format_.is_integer() ? Scalar::I32 : Scalar::F32;
  }

  Function* loader() {
    if (loader_) return loader_;
    return loader_ =
               helper("load", element_, {types_.uint32()}, [&](Builder& builder, Function*, Address address) {
                 Value* bits = builder.load(words_at(builder, address));
                 if (address.first_bit) bits = builder.apply(Op::ShiftRight, {bits, address.first_bit});
                 bits->name = module_.name("bits");
                 u32 end = 0;
                 Value* texel = builder.construct_each(
                     types_.with_scalar(element_, channel_scalar()), [&](u32 i) -> Value* {
                       if (i >= format_.channels())
                         return module_.integer(types_.scalar(channel_scalar()), i == 3 ? 1 : 0);
                       const u32 first = end;
                       end += format_.bits[i];
                       return ChannelCodec(builder, format_.kind, format_.bits[i])
                           .decode(builder.extract(bits, first / 32), first % 32);
                     });
                 builder.add_return(builder.convert(texel, element_->scalar));
               });
  }

  Function* storer() {
    if (storer_) return storer_;
    const auto body = [&](Builder& builder, Function* function, Address address) {
      function->parameters[1]->name = module_.name("value");
      Value* texel = builder.convert(function->parameters[1], channel_scalar());
      Value* parts[4] = {};
      for (u32 i = 0, first = 0; i < format_.channels(); first += format_.bits[i++]) {
        Value*& word = parts[first / 32];
        if (i >= element_->count) {
          if (!word) word = builder.uint32(0);
          continue;
        }
        ChannelCodec codec(builder, format_.kind, format_.bits[i]);
        Value* field = codec.shift(Op::ShiftLeft, codec.encode(builder.extract(texel, i)), first % 32);
        word = word ? builder.apply(Op::Or, {word, field}) : field;
      }
      Value* bits = builder.construct_each(words(), [&](u32 i) { return parts[i]; });
      Value* pointer = words_at(builder, address);
      if (address.first_bit) {
        Value* mask =
            builder.apply(Op::ShiftLeft, {builder.uint32(all_ones(format_.bytes() * 8)), address.first_bit});
        store_masked(builder, builder.apply(Op::ShiftLeft, {bits, address.first_bit}), mask,
                     [&](const MemoryOperation& on_word) {
                       return builder.add(on_word.op, on_word.type, {pointer, on_word.value});
                     });
      } else {
        builder.store(pointer, bits);
      }
      builder.add_return();
    };
    return storer_ = helper("store", types_.void_type(), {types_.uint32(), element_}, body);
  }

  Module& module_;
  Types& types_;
  Global* buffer_;
  const Type* element_;
  const TexelFormat& format_;
  Function* loader_ = nullptr;
  Function* storer_ = nullptr;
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

void unpack_typed_buffers(Module& module) {
  for (Global* global : module.globals) {
    if (!global->type->is(TypeKind::Buffer) || global->type->shape.buffer != BufferKind::Typed) continue;
    const TexelFormat* format = typed_buffer_format(module, *global->resource);
    if (format && !is_same(*format, global->type->element)) PackedBuffer(module, global, *format).unpack();
  }
}

}  // namespace refract::ir
