#pragma once

#include "ir/run/memory.h"
#include "support/json.h"
#include "support/json_reader.h"

/// A shader's values as JSON: vectors, matrices and arrays are arrays, structs are objects, and the
/// floats that JSON lacks are the strings "nan", "inf" and "-inf".
namespace refract {

/// Reports that `json` is not what is `wanted`. Gives false.
bool reject(ir::Module& module, const JsonValue& json, string_view wanted);

/// Fills the cells of `type`. Members that are left out are zero. False if it reported an error.
bool read_value(ir::Module& module, ir::Memory& memory, const JsonValue& json, const ir::Type* type,
                ir::Cell* cells);

/// On one line. A scalar that was never set is `null`.
void write_value(ir::Memory& memory, Json& json, const ir::Type* type, const ir::Cell* cells);

}  // namespace refract
