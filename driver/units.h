#pragma once

#include "driver/request.h"
#include "sema/sema.h"

namespace refract {

/// One input file, checked, with the entry points that the arguments ask of it.
struct Unit {
  string_view path;
  sema::Program* program = nullptr;
  string_view profile;  // For the preprocessor; empty unless one applies to the whole file.
  List<sema::EntryRequest> entries;
  // Of a file in the IR's text form.
  string_view ir_text;
  Loc ir_start;
};

/// The inputs, not yet checked. One file takes every `-E`. Several pair with `-E` or `-T` in order,
/// and those left over give only their `export` functions. With neither flag, each gives its
/// `[shader]` functions. The two files of a diff are each taken as if alone.
std::span<Unit> units_of(Arena& arena, const Request& request);

/// Lowers them all into one module. False if it reported an error.
bool lower_units(List<Unit> units, Sources& sources, ir::Module& module);

}  // namespace refract
