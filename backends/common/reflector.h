#pragma once

#include "ir/bindings.h"
#include "support/json.h"

namespace refract {

/// One target's part of reflection, for one printed module. Each `write` adds fields to an object
/// that the driver has opened under `key`, beside the other targets' objects.
class Reflector {
 public:
  Reflector(string_view target_key, ir::Module& printed) : key(target_key), module(printed) {}

  string_view key;  // `wgsl`, `glsl` or `msl`
  ir::Module& module;
  string_view preamble;  // Of a library: the directives that its text leaves out.

  /// The globals that the host must bind for `entry`. Each has a `resource`.
  virtual List<ir::Global*> bindings(const ir::EntryPoint& entry) { return ir::resources_of(module, entry); }

  virtual void write_entry(Json& json, const ir::EntryPoint& entry) = 0;
  virtual void write_binding(Json& json, const ir::EntryPoint& entry, const ir::Global& global) = 0;
  /// What the module's entry points need together, such as bind group layouts.
  virtual void write_pipeline(Json& json) = 0;

 protected:
  ~Reflector() = default;
};

}  // namespace refract
