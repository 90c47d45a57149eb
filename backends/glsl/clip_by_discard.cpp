#include "backends/glsl/clip_by_discard.h"

#include "backends/glsl/program.h"
#include "ir/passes/lower_distances.h"
#include "ir/stage_builder.h"

namespace refract::glsl {
namespace {

using namespace ir;

constexpr Error<1> kNeedsPixelShader{"clip-needs-pixel-shader",
                                     "{} clips in the pixel shader, so compile the two stages together; the "
                                     "lowest target that needs none is glsl-330"};

Global* distances_of(const EntryPoint& entry) {
  return find_system_value(entry.outputs.list(), SystemValue::ClipDistance);
}

/// Passes on the `type->count` distances from `first` on. One that a vertex shader lacks clips nothing.
void add_varying(Module& module, EntryPoint& entry, const Type* type, u32 first) {
  const bool is_pixel = entry.stage == Stage::Pixel;
  Global* varying = add_stage_variable(
      module, entry, is_pixel ? Space::Input : Space::Output, type, module.name("distances"),
      {.semantic = module.name("CLIP_DISTANCES"), .semantic_index = first / 4});
  if (is_pixel) {
    Builder builder(module, entry.function->body->first);
    builder.if_then(builder.any(builder.apply(Op::Less, {builder.load(varying), module.zero(type)})),
                    [&] { builder.add(Op::Discard, nullptr, {}); });
    return;
  }
  const Global* distances = distances_of(entry);
  for (Inst* exit : returns_of(module, entry.function)) {
    Builder builder(module, exit);
    Value* all = distances ? value_stored(module, distances, exit) : nullptr;
    builder.store(varying, builder.construct_each(type, [&](u32 i) {
      return all && first + i < all->type->count ? builder.extract(all, first + i) : builder.float32(0);
    }));
  }
}

}  // namespace

void clip_by_discard(Module& module) {
  const Version version = Program::of(module).version;
  if (!is_es(version)) return;
  const Global* declared = nullptr;
  for (const EntryPoint* entry : module.entries) {
    if (!declared) declared = distances_of(*entry);
  }
  const Loc loc = declared ? declared->loc : Loc{};
  lower_distances(module);

  u32 count = 0;
  bool has_pixel_shader = false;
  for (const EntryPoint* entry : module.entries) {
    has_pixel_shader |= entry->stage == Stage::Pixel;
    if (const Global* distances = distances_of(*entry)) count = max(count, distances->type->element->count);
  }
  if (count == 0) return;
  if (!has_pixel_shader) {
    module.context.diagnostics.report(loc, kNeedsPixelShader, target_name(version));
    return;
  }
  for (EntryPoint* entry : module.entries) {
    if (entry->stage == Stage::Compute) continue;
    for (u32 first = 0; first < count; first += 4)
      add_varying(module, *entry, module.types.vector(Scalar::F32, min(count - first, 4U)), first);
    if (Global* distances = distances_of(*entry)) remove_stage_variable(*entry, distances);
  }
}

}  // namespace refract::glsl
