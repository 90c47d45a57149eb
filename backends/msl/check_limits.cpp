#include "backends/msl/check_limits.h"

#include "backends/msl/program.h"
#include "ir/bindings.h"

namespace refract::msl {

using namespace ir;

namespace {

constexpr Error<3> kPastLimit{"msl-limit", "'{}' goes past Metal's limit of {} {}"};

constexpr u32 kMaxAttributes = 31;
constexpr u32 kMaxTargets = 8;
constexpr u32 kMaxVaryings = 124;
constexpr u32 kMaxFunctionConstants = 65536;
constexpr u32 kMaxThreadgroupBytes = 32768;

void check_entry(Module& module, const EntryPoint& entry) {
  const auto require = [&](bool holds, const Global* global, u32 limit, string_view unit) {
    if (!holds) module.context.diagnostics.report(global->loc, kPastLimit, global->name, limit, unit);
  };
  const bool is_vertex = entry.stage == Stage::Vertex;
  const u32 locations = is_vertex ? kMaxAttributes : kMaxTargets;
  for (const Global* global : is_vertex ? entry.inputs.list() : entry.outputs.list()) {
    const u32 location = global->variable->location;
    require(location == kUnset || location < locations, global, locations,
            is_vertex ? "vertex attributes" : "render targets");
  }
  u32 components = 0;
  for (const Global* input : entry.inputs) {
    if (entry.stage != Stage::Pixel || input->variable->system_value != SystemValue::None ||
        components > kMaxVaryings)
      continue;
    components += input->type->element->count;
    require(components <= kMaxVaryings, input, kMaxVaryings, "components of fragment input");
  }
  u64 bytes = 0;
  for (const Global* global : globals_of(module, entry)) {
    if (global->space == Space::Override) {
      require(global->override_id < kMaxFunctionConstants, global, kMaxFunctionConstants,
              "function constants");
    } else if (global->space == Space::Workgroup && bytes <= kMaxThreadgroupBytes) {
      bytes += metal_layout(module, global->type->element)->size;
      require(bytes <= kMaxThreadgroupBytes, global, kMaxThreadgroupBytes, "bytes of threadgroup memory");
    }
  }
}

}  // namespace

void check_limits(Module& module) {
  for (const EntryPoint* entry : module.entries) check_entry(module, *entry);
}

}  // namespace refract::msl
