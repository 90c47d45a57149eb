#include "ir/passes/stored_access.h"

#include "ir/passes/cancel_transposes.h"

namespace refract::ir {
namespace {

/// Longer arrays are converted in a loop.
constexpr u32 kMaxUnrolled = 4;
/// One helper loads a read-only element up to this size for all its members; drivers drop the rest.
constexpr u32 kMaxWholeElement = 128;

constexpr Form kRawWords{.kind = FormKind::Words};

/// A constant index, kept within `type`.
u32 position_in(const Type* type, const Constant* index) {
  const u32 position = static_cast<u32>(index->bits);
  return type->count == 0 ? position : min(position, type->count - 1);
}

const Type* part_type(const Type* type, Value* index) {
  return type->is(TypeKind::Struct) ? type->part(position_in(type, constant_of(index))) : type->element;
}

Value* sum(Builder& builder, Value* a, Value* b) {
  const auto is_nothing = [](Value* value) {
    return !value || (constant_of(value) && constant_of(value)->is_zero());
  };
  if (!a) return b;
  if (is_nothing(b)) return a;
  return is_nothing(a) ? b : builder.apply(Op::Add, {a, b});
}

Value* scaled(Builder& builder, Op op, Value* value, u32 factor) {
  return factor == 1 ? value : builder.apply(op, {value, builder.uint32(factor)});
}

Value* part_of_value(Builder& builder, Value* value, List<Value*> path) {
  for (Value* index : path) {
    const Constant* constant = constant_of(index);
    value =
        constant ? builder.extract(value, position_in(value->type, constant)) : builder.index(value, index);
  }
  return value;
}

Value* transposed(Builder& builder, Value* matrix, const Type* result) {
  if (result->is_native_matrix()) return builder.emit(Op::Transpose, result, {matrix});
  return builder.construct_each(result, [&](u32 row) {
    return builder.construct_each(
        result->element, [&](u32 column) { return builder.extract(builder.extract(matrix, column), row); });
  });
}

/// A 16-bit scalar in the low half of a word.
Value* narrow_bits(Builder& builder, Value* value) {
  if (value->type->scalar != Scalar::F16)
    return builder.convert(builder.convert(value, Scalar::U16), Scalar::U32);
  return builder.apply(Op::F32ToF16, {builder.convert(value, Scalar::F32)});
}

bool stores_narrow_vector(const MemoryOperation& operation) {
  return operation.is_store() && operation.type->is(TypeKind::Vector) && size_of(operation.type->scalar) == 2;
}

/// Whether it stores a whole vector to an array of the same scalars.
bool stores_as_array(const Form& form, const MemoryOperation& operation) {
  return operation.is_store() && operation.type->is(TypeKind::Vector) && form.kind == FormKind::Indexed &&
         form.element->is_direct;
}

}  // namespace

StoredAccess::StoredAccess(Module& module, const MemoryRules& rules)
    : module_(module), arena_(module.arena), rules_(rules), helpers_(arena_) {}

void StoredAccess::rewrite(Inst* access, const StoredVariable& variable, const Layout* view) {
  Builder builder(module_, access);
  Vec<Value*> path(arena_);
  if (view) path.push(root_of(access->operand(0))->as<Inst>()->operand(1));
  path.append(path_to(arena_, access->operand(0)));
  Value* result = run(builder, {variable, view, path.list(), MemoryOperation::of(access)});
  if (!result) return access->remove();
  access->replace_with(result);
  cancel_transposes(module_, result);
}

Value* StoredAccess::length(Builder& builder, const StoredVariable& variable) {
  Value* length = builder.add(Op::ArrayLength, builder.types.uint32(), {variable.pointer(builder)});
  if (variable.form->kind != FormKind::Words) return length;
  const u32 stride = max(variable.layout->stride, 2U);
  if (stride % 4 == 0) return scaled(builder, Op::Divide, length, stride / 4);
  return scaled(builder, Op::Divide, scaled(builder, Op::Multiply, length, 2), stride / 2);
}

// Choosing between an expression and a helper.

Value* StoredAccess::run(Builder& builder, const Request& request) {
  const StoredVariable& variable = request.variable;
  const bool is_guarded = variable.is_guarded && !request.view;
  // No buffer is bound with less than one element.
  const Constant* index =
      is_guarded && variable.form->kind != FormKind::Words ? constant_of(request.path[0]) : nullptr;
  if ((!is_guarded || (index && index->is_zero())) && is_expression(request)) return start(builder, request);

  if (is_guarded && variable.is_read_only && request.path.size() > 1 &&
      variable.layout->stride <= kMaxWholeElement) {
    const Request whole{variable, nullptr, request.path.first(1), {Op::Load, variable.type->element}};
    return part_of_value(builder, call_helper(builder, whole, true), request.path.subspan(1));
  }
  return call_helper(builder, request, is_guarded);
}

bool StoredAccess::is_expression(const Request& request) const {
  const MemoryOperation& operation = request.operation;
  const Form* form = request.view ? &kRawWords : request.variable.form;
  const Type* type = request.variable.type;
  const Layout* layout = request.variable.layout;
  for (Value* index : request.path) {
    if (form->is_direct || form->kind == FormKind::Words || form->kind == FormKind::Empty) break;
    if (type->is_numeric() && (!form->element || (layout && layout->transposed))) break;
    const Constant* constant = constant_of(index);
    const u32 position = constant ? position_in(type, constant) : 0;
    if (form->kind == FormKind::SplitArray) {
      if (!constant && type->count > 1) return false;
      form = position + 1 == type->count ? form->parts[0].form : form->parts[1].form->element;
    } else {
      form = form->element ? form->element : form->parts[position].form;
    }
    if (form->kind == FormKind::Padded) form = form->parts[0].form;
    if (layout) layout = type->is(TypeKind::Struct) ? layout->fields[position].layout : layout->element;
    type = type->part(position);
  }

  const Type* accessed = operation.type;
  if (form->kind == FormKind::Empty) return true;
  if (form->kind == FormKind::Words) {
    const bool is_word = size_of(accessed->scalar) == 4;
    if (!accessed->is(TypeKind::Scalar) || (!is_word && !operation.is_load())) return false;
    if (request.view) return is_word;
  }
  if (is_atomic(operation.op)) {
    const Type* stored = form->is_direct ? accessed : form->type;
    while (stored->is(TypeKind::Array)) stored = stored->element;
    return !needs_retries(rules_, stored, operation);
  }
  if (accessed->is(TypeKind::Scalar) || (operation.is_load() && accessed->is_numeric())) return true;
  const bool is_scattered = layout && layout->transposed && !accessed->is_native_matrix();
  return !is_scattered && (form->is_direct || (form->type && form->type->is(TypeKind::Vector)));
}

Value* StoredAccess::call_helper(Builder& builder, const Request& request, bool is_guarded) {
  const MemoryOperation& operation = request.operation;
  Text name(arena_);
  Text key(arena_);
  Vec<u32> passed(arena_);
  name << info(operation.op).text << '_' << request.variable.global->name;
  key.format("{} {} {} {}", request.variable.global->id, static_cast<u32>(operation.op), operation.type->id,
             is_guarded ? 'g' : 'u');

  const Type* type = request.variable.type;
  u32 depth = 0;
  if (request.view) {
    type = request.view->type;
    append_type_word(name << '_', type);
    key << " as " << type->id;
    passed.push(depth++);
  } else if (!request.variable.layout && type->is(TypeKind::Array) && type->count == 0) {
    name << "_word";
  }
  for (; depth < request.path.count(); ++depth) {
    const Constant* constant = constant_of(request.path[depth]);
    if (constant && !type->is(TypeKind::Array)) {
      const u32 position = position_in(type, constant);
      key << '.' << position;
      name << '_';
      if (type->is(TypeKind::Struct)) name << type->members[position].name;
      if (type->is(TypeKind::Vector)) name << "xyzw"[position];
      if (type->is(TypeKind::Matrix)) name << position;
    } else {
      key << ".*";
      passed.push(depth);
    }
    type = part_type(type, request.path[depth]);
  }

  Function* helper = helpers_.get(key.view());
  if (!helper) {
    helper = make_helper(builder.loc, request, passed.list(), module_.name(name.view()), is_guarded);
    helpers_[key.view()] = helper;
  }
  Vec<Value*> arguments(arena_);
  if (request.variable.element) arguments.push(request.variable.element);
  for (const u32 position : passed) arguments.push(builder.convert(request.path[position], Scalar::U32));
  if (operation.expected) arguments.push(operation.expected);
  if (operation.value) arguments.push(operation.value);
  Inst* call = builder.call(helper, arguments.list());
  return operation.is_store() ? nullptr : call;
}

/// `passed` lists the places in the path whose indices are parameters.
Function* StoredAccess::make_helper(Loc loc, const Request& request, List<u32> passed, Name name,
                                    bool is_guarded) {
  MemoryOperation operation = request.operation;
  Builder builder(module_);
  builder.loc = loc;
  StoredVariable variable = request.variable;
  Vec<const Type*> types(arena_);
  if (variable.element) types.push(builder.types.uint32());
  for (u32 i = 0; i < passed.count(); ++i) types.push(builder.types.uint32());
  if (operation.expected) types.push(operation.type);
  if (operation.value) types.push(operation.type);
  const Type* result_type = operation.is_store() ? builder.types.void_type() : operation.type;
  Function* helper = module_.add_function(name, result_type, types.list(), loc);

  u32 taken = 0;
  const auto take_parameter = [&](string_view parameter_name) {
    Parameter* parameter = helper->parameters[taken++];
    parameter->name = module_.name(parameter_name);
    return parameter;
  };
  if (variable.element) variable.element = take_parameter("buffer");
  const u32 first_index = taken;
  const std::span<Value*> path = arena_.copy(request.path);
  for (Value*& index : path) index = constant_of(index);
  for (const u32 position : passed) {
    path[position] =
        take_parameter(taken > first_index ? string_view("jklm").substr((taken - first_index - 1) % 4, 1)
                       : request.view      ? "offset"
                                           : "index");
  }
  if (operation.expected) operation.expected = take_parameter("expected");
  if (operation.value) operation.value = take_parameter("value");

  builder.move_to_end(helper->body);
  const Request inner{variable, request.view, Path(path), operation};
  if (!is_guarded) {
    builder.add_return(start(builder, inner));
    return helper;
  }
  builder.if_then(builder.apply(Op::Less, {path[0], length(builder, variable)}), [&] {
    if (Value* result = start(builder, inner)) builder.add_return(result);
  });
  builder.add_return(operation.is_store() ? nullptr : module_.zero(operation.type));
  return helper;
}

// Following a path, and doing the operation at its end.

Value* StoredAccess::start(Builder& builder, const Request& request) {
  const StoredVariable& variable = request.variable;
  if (!request.view) {
    return perform(builder, {variable.type, variable.layout, variable.form, variable.pointer(builder)},
                   request.path, request.operation);
  }
  const auto perform_at_multiple_of = [&](u32 unit) {
    Place place{
        .type = request.view->type, .layout = request.view, .form = &kRawWords, .raw_buffer = &variable};
    Value* position = scaled(builder, Op::Divide, request.path[0], unit);
    if (request.view->size > 4 && position->as<Inst>())
      position->name = module_.name(unit == 4 ? "word" : "half_word");
    (unit == 4 ? place.words : place.half_words) = position;
    return perform(builder, place, request.path.subspan(1), request.operation);
  };
  if (request.view->alignment >= 4) return perform_at_multiple_of(4);
  if (!stores_narrow_vector(request.operation)) return perform_at_multiple_of(2);
  Value* misalignment = scaled(builder, Op::Remainder, request.path[0], 4);
  builder.if_else(
      builder.apply(Op::Equal, {misalignment, builder.uint32(0)}), nullptr,
      [&] { return perform_at_multiple_of(4); }, [&] { return perform_at_multiple_of(2); });
  return nullptr;
}

Value* StoredAccess::perform(Builder& builder, Place place, Path path, const MemoryOperation& operation) {
  const Form& form = *place.form;
  if (form.kind == FormKind::Empty) return operation.is_store() ? nullptr : module_.zero(operation.type);
  if (form.kind == FormKind::Padded) {
    place.form = form.parts[0].form;
    if (form.parts[0].member) place.pointer = builder.access(place.pointer, form.parts[0].member->index);
    return perform(builder, place, path, operation);
  }
  if (place.layout && place.layout->transposed) return perform_transposed(builder, place, path, operation);
  if (form.is_direct) {
    for (Value* index : path) place.pointer = builder.access(place.pointer, index);
    return perform_on_bits(builder, rules_, place.pointer, operation);
  }

  if (!path.empty()) {
    const bool is_indexable = form.kind == FormKind::Indexed || form.kind == FormKind::Words;
    if (!is_indexable && !constant_of(path[0])) return load_choosing(builder, place, path, operation);
    return perform(builder, part_of(builder, place, path[0]), path.subspan(1), operation);
  }
  if (form.kind == FormKind::Words) {
    if (place.type->is(TypeKind::Scalar)) return perform_in_words(builder, place, operation);
    if (!place.half_words && stores_narrow_vector(operation))
      return store_pairs(builder, place, operation.value);
  } else if (form.kind == FormKind::Plain || (form.type && form.type->is(TypeKind::Vector))) {
    return perform_on_bits(builder, rules_, place.pointer, operation);
  }
  if (stores_as_array(form, operation)) {
    const auto component = [&](u32 i) { return builder.extract(operation.value, i); };
    builder.store(place.pointer, builder.construct_each(form.type, component));
    return nullptr;
  }
  return perform_by_parts(builder, operation, [&](Value* index, const MemoryOperation& on_part) {
    return perform(builder, place, {index}, on_part);
  });
}

Value* StoredAccess::perform_transposed(Builder& builder, Place place, Path path,
                                        const MemoryOperation& operation) {
  const Type* matrix = place.type;
  place.layout = place.layout->transposed;
  place.type = place.layout->type;
  if (path.empty()) {
    if (operation.is_load())
      return transposed(builder, perform(builder, place, {}, {Op::Load, place.type}), matrix);
    return perform(builder, place, {},
                   {Op::Store, place.type, transposed(builder, operation.value, place.type)});
  }
  const auto on_cell = [&](Value* column, const MemoryOperation& on_scalar) {
    Value* const swapped[] = {column, path[0]};
    return perform(builder, place, {swapped, matrix->count > 1 ? 2U : 1U}, on_scalar);
  };
  if (!operation.type->is(TypeKind::Scalar)) return perform_by_parts(builder, operation, on_cell);
  return on_cell(path.size() > 1 ? path[1] : builder.int32(0), operation);
}

/// Loads or stores a composite.
Value* StoredAccess::perform_by_parts(Builder& builder, const MemoryOperation& operation,
                                      Callback<Value*(Value* index, const MemoryOperation&)> perform_part) {
  const Type* type = operation.type;
  if (type->is(TypeKind::Array) && type->count > kMaxUnrolled) {
    Value* elements = builder.var(type, module_.name("elements"), operation.value);
    builder.repeat(builder.uint32(type->count), [&](Value* i) {
      Value* value = operation.is_store() ? builder.load(builder.access(elements, i)) : nullptr;
      Value* loaded = perform_part(i, {operation.op, type->element, value});
      if (loaded) builder.store(builder.access(elements, i), loaded);
    });
    return operation.is_store() ? nullptr : builder.load(elements);
  }
  const std::span<Value*> parts = arena_.array<Value*>(type->count);
  for (u32 i = 0; i < type->count; ++i) {
    Value* value = operation.is_store() ? builder.extract(operation.value, i) : nullptr;
    parts[i] = perform_part(builder.int32(static_cast<i32>(i)), {operation.op, type->part(i), value});
    // Names keep a struct's constructor to a readable length.
    if (type->is(TypeKind::Struct) && parts[i] && parts[i]->as(Op::Construct))
      parts[i]->name = type->members[i].name;
  }
  if (operation.is_store()) return nullptr;
  return type->count == 0 ? module_.zero(type) : builder.construct(type, List<Value*>(parts));
}

/// Loads through a dynamic index into something whose parts are separate members.
Value* StoredAccess::load_choosing(Builder& builder, const Place& place, Path path,
                                   const MemoryOperation& operation) {
  if (place.form->kind != FormKind::SplitArray) {
    return part_of_value(builder, perform(builder, place, {}, {Op::Load, place.type}), path);
  }
  Value* last = builder.uint32(place.type->count - 1);
  const auto load_last = [&] {
    return perform(builder, part_of(builder, place, last), path.subspan(1), operation);
  };
  if (place.type->count == 1) return load_last();
  return builder.if_else(
      builder.apply(Op::Less, {builder.convert(path[0], Scalar::U32), last}), operation.type,
      [&] { return perform(builder, part_of(builder, place, path[0]), path.subspan(1), operation); },
      load_last);
}

/// A dynamic index into a split array is taken not to be the last.
StoredAccess::Place StoredAccess::part_of(Builder& builder, const Place& whole, Value* index) {
  const Constant* constant = constant_of(index);
  const u32 position = constant ? position_in(whole.type, constant) : 0;
  if (constant && position != constant->bits) index = builder.uint32(position);
  const bool is_struct = whole.type->is(TypeKind::Struct);
  Place part = whole;
  part.type = whole.type->part(position);
  if (whole.layout) part.layout = is_struct ? whole.layout->fields[position].layout : whole.layout->element;

  const FormKind kind = whole.form->kind;
  if (kind == FormKind::Words) {
    const u32 stride = whole.layout->stride;
    if (constant) {
      part.bytes += is_struct ? whole.layout->fields[position].offset : position * stride;
    } else {
      const u32 unit = stride % 4 == 0 ? 4 : 2;
      Value*& offset = unit == 4 ? part.words : part.half_words;
      offset = sum(builder, offset,
                   scaled(builder, Op::Multiply, builder.convert(index, Scalar::U32), stride / unit));
    }
    return part;
  }

  const bool is_among_others =
      kind == FormKind::SplitArray && !(constant && position + 1 == whole.type->count);
  if (kind != FormKind::Indexed) {
    const StoredPart& stored = whole.form->parts[kind == FormKind::Members ? position
                                                 : is_among_others         ? 1
                                                                           : 0];
    part.form = stored.form;
    part.bytes = stored.byte_offset;
    if (stored.member) part.pointer = builder.access(part.pointer, stored.member->index);
  }
  if (kind == FormKind::Indexed || is_among_others) {
    part.form = part.form->element;
    part.pointer = builder.access(part.pointer, index);
  }
  return part;
}

Value* StoredAccess::perform_in_words(Builder& builder, const Place& place,
                                      const MemoryOperation& operation) {
  const Type* word = builder.types.uint32();
  Value* half_words =
      place.half_words ? sum(builder, place.half_words, builder.uint32(place.bytes / 2)) : nullptr;
  Value* index =
      sum(builder, place.words,
          half_words ? scaled(builder, Op::Divide, half_words, 2) : builder.uint32(place.bytes / 4));
  const Scalar scalar = place.type->scalar;
  if (size_of(scalar) == 4) return perform_on_word(builder, place, index, operation);

  if (size_of(scalar) == 8) {
    MemoryOperation on_pair{operation.op, builder.types.vector(Scalar::U32, 2)};
    if (operation.value) on_pair.value = builder.bitcast(operation.value, on_pair.type);
    Value* pair = perform_by_parts(builder, on_pair, [&](Value* half, const MemoryOperation& on_word) {
      return perform_on_word(builder, place, sum(builder, index, builder.convert(half, Scalar::U32)),
                             on_word);
    });
    return pair ? builder.bitcast(pair, place.type) : nullptr;
  }

  Value* shift = half_words ? scaled(builder, Op::Multiply, scaled(builder, Op::Remainder, half_words, 2), 16)
                            : builder.uint32(place.bytes % 4 * 8);
  if (half_words && operation.is_store()) {
    index = builder.let(index, module_.name("at"));
    shift = builder.let(shift, module_.name("shift"));
  }
  const auto shifted = [&](Op op, Value* bits) {
    return constant_of(shift) && constant_of(shift)->is_zero() ? bits : builder.apply(op, {bits, shift});
  };
  if (operation.is_load()) {
    Value* bits = shifted(Op::ShiftRight, perform_on_word(builder, place, index, {Op::Load, word}));
    if (scalar == Scalar::F16) bits = builder.emit(Op::F16ToF32, builder.types.float32(), {bits});
    return builder.convert(bits, scalar);
  }
  Value* bits = narrow_bits(builder, operation.value);
  store_masked(
      builder, shifted(Op::ShiftLeft, bits), shifted(Op::ShiftLeft, builder.uint32(0xFFFF)),
      [&](const MemoryOperation& on_word) { return perform_on_word(builder, place, index, on_word); });
  return nullptr;
}

/// Two components that fill a word need no atomics.
Value* StoredAccess::store_pairs(Builder& builder, const Place& place, Value* vector) {
  for (u32 i = 0; i < vector->type->count; ++i) {
    const Place part = part_of(builder, place, builder.uint32(i));
    Value* first = builder.extract(vector, i);
    if (part.bytes % 4 != 0 || i + 1 == vector->type->count) {
      perform_in_words(builder, part, {Op::Store, part.type, first});
      continue;
    }
    Value* low = narrow_bits(builder, first);
    Value* high = scaled(builder, Op::ShiftLeft, narrow_bits(builder, builder.extract(vector, ++i)), 16);
    perform_on_word(builder, part, sum(builder, part.words, builder.uint32(part.bytes / 4)),
                    {Op::Store, low->type, builder.apply(Op::Or, {low, high})});
  }
  return nullptr;
}

Value* StoredAccess::perform_on_word(Builder& builder, const Place& place, Value* index,
                                     MemoryOperation operation) {
  if (!place.raw_buffer) {
    Value* pointer = place.pointer;
    const Type* stored = place.form->type;
    if (stored->is(TypeKind::Array) && stored->element->is(TypeKind::Vector)) {
      pointer = builder.access(pointer, scaled(builder, Op::Divide, index, 4));
      index = scaled(builder, Op::Remainder, index, 4);
    }
    return perform_on_bits(builder, rules_,
                           stored->is(TypeKind::Array) ? builder.access(pointer, index) : pointer, operation);
  }
  // One helper serves every type, wherever only the bits matter.
  const Type* type = operation.type;
  if (operation.op != Op::AtomicMin && operation.op != Op::AtomicMax) operation.type = builder.types.uint32();
  if (operation.expected) operation.expected = reinterpret(builder, operation.expected, operation.type);
  if (operation.value) operation.value = reinterpret(builder, operation.value, operation.type);
  Value* result = run(builder, {*place.raw_buffer, nullptr, {index}, operation});
  return result ? reinterpret(builder, result, type) : nullptr;
}

}  // namespace refract::ir
