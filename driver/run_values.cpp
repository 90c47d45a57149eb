#include "driver/run_values.h"

#include <cmath>

#include "ir/number.h"
#include "ir/text_form.h"

namespace refract {

using namespace ir;

namespace {

constexpr Error<1> kRunInput{"run-input", "expected {}"};

using Kind = JsonValue::Kind;

bool read_scalar(Module& module, const JsonValue& json, Scalar scalar, Cell& cell) {
  if (is_float(scalar) && contains(List<string_view>{"nan", "inf", "-inf"}, json.text)) {
    cell.bits = encode_real(scalar, json.text == "nan" ? NAN : json.text == "inf" ? INFINITY : -INFINITY);
    return true;
  }
  return parse_scalar(module.arena, scalar, json.text, cell.bits) ||
         reject(module, json,
                format(module.arena, "a value of type {}", kScalarNames[static_cast<u32>(scalar)]));
}

bool read_member(Module& module, Memory& memory, const JsonValue& json, const Type* type, Cell* cells) {
  for (u32 i = 0; i < type->count; ++i) {
    if (type->members[i].name != json.key) continue;
    return read_value(module, memory, json, type->part(i), cells + memory.cell_offset(type, i));
  }
  return reject(module, json, format(module.arena, "a member of '{}', not '{}'", type->name, json.key));
}

void write_scalar(Json& json, Scalar scalar, Cell cell) {
  if (!cell.is_set) {
    json.null();
  } else if (scalar == Scalar::Bool) {
    json.value(cell.bits != 0);
  } else if (is_integer(scalar)) {
    is_signed(scalar) ? json.value(decode_integer(scalar, cell.bits)) : json.value(cell.bits);
  } else if (const double value = decode_real(scalar, cell.bits); !std::isfinite(value)) {
    json.value(std::isnan(value) ? "nan" : value > 0 ? "inf" : "-inf");
  } else {
    scalar == Scalar::F64 ? json.value(value) : json.value(static_cast<float>(value));
  }
}

}  // namespace

bool reject(Module& module, const JsonValue& json, string_view wanted) {
  module.context.diagnostics.report(json.loc, kRunInput, wanted);
  return false;
}

bool read_value(Module& module, Memory& memory, const JsonValue& json, const Type* type, Cell* cells) {
  for (size_t i = memory.cell_count(type); i > 0; --i) cells[i - 1] = {0, true};
  if (type->is(TypeKind::Scalar)) return read_scalar(module, json, type->scalar, *cells);
  if (type->is_resource()) return reject(module, json, "no resource among the values");
  if (type->is(TypeKind::Struct)) {
    if (json.kind != Kind::Object) return reject(module, json, "an object");
    for (const JsonValue& member : json.items) {
      if (!read_member(module, memory, member, type, cells)) return false;
    }
    return true;
  }
  if (json.kind != Kind::Array || json.items.size() != type->count) {
    return reject(module, json, format(module.arena, "an array of {}", type->count));
  }
  for (u32 i = 0; i < type->count; ++i) {
    if (!read_value(module, memory, json.items[i], type->element, cells + memory.cell_offset(type, i)))
      return false;
  }
  return true;
}

void write_value(Memory& memory, Json& json, const Type* type, const Cell* cells) {
  if (type->is(TypeKind::Scalar) || type->is(TypeKind::Atomic))
    return write_scalar(json, type->scalar, *cells);
  if (type->is_resource()) return write_scalar(json, type->scalar, {});
  const bool is_struct = type->is(TypeKind::Struct);
  is_struct ? json.begin_object(Json::kOneLine) : json.begin_array(Json::kOneLine);
  for (u32 i = 0; i < type->count; ++i) {
    if (is_struct) json.key(type->members[i].name.text());
    write_value(memory, json, type->part(i), cells + memory.cell_offset(type, i));
  }
  json.end();
}

}  // namespace refract
