#include "backends/wgsl/test_depth_early.h"

#include "ir/library/sampling.hlsl.h"
#include "ir/passes/read_draw_parameters.h"
#include "ir/passes/skip_writes.h"
#include "ir/stage_builder.h"
#include "ir/stage_reach.h"
#include "ir/texture_call.h"

namespace refract::wgsl {

using namespace ir;

namespace {

bool shows_order(Module& module, const EntryPoint& entry) {
  return find_system_value(entry.outputs.list(), SystemValue::Coverage) ||
         reaches(module, entry,
                 [](const Inst* inst) { return inst->op == Op::Discard || writes_resource(inst); });
}

void discard_if_hidden(Module& module, EntryPoint& entry) {
  Builder b(module);
  b.loc = entry.function->loc;
  const Type* floats = b.types.vector(Scalar::F32, 4);
  Value* position = load_system_value(b, entry, SystemValue::Position, floats, "position");
  // `$Draw` goes first, so that it has the slot that a vertex shader gives it.
  Value* function = load_draw_parameter(b, kDepthFunction);
  Value* step = load_draw_parameter(b, kDepthStep);
  Global* attachment = draw_resource(b, "$Depth", [&] {
    return b.types.resource(TypeKind::Texture, {.dimension = Dimension::D2}, b.types.float32());
  });
  const TextureCall load{.texture = attachment, .coords = b.convert(b.resize(position, 2), Scalar::U32)};
  Value* stored = b.extract(load.add(b, Op::TextureLoad, floats), 0);
  Value* is_hidden =
      call_library(b, kSamplingLibrary, "is_hidden", {b.extract(position, 2), stored, function, step});
  b.if_then(is_hidden, [&] { b.add(Op::Discard, nullptr, {}); });
}

}  // namespace

void test_depth_early(Module& module) {
  for (EntryPoint* entry : module.entries) {
    if (entry->stage != Stage::Pixel || !entry->has_early_depth_stencil) continue;
    // A test that has already run ignores the shader's depth.
    for (const SystemValue depth :
         {SystemValue::Depth, SystemValue::DepthGreaterEqual, SystemValue::DepthLessEqual}) {
      if (Global* output = find_system_value(entry->outputs.list(), depth))
        remove_stage_variable(*entry, output);
    }
    if (shows_order(module, *entry)) discard_if_hidden(module, *entry);
  }
}

}  // namespace refract::wgsl
