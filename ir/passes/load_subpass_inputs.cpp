#include "ir/passes/load_subpass_inputs.h"

#include "ir/stage_builder.h"
#include "ir/texture_queries.h"

namespace refract::ir {
namespace {

Global* add_pixel(Module& module) {
  Types& types = module.types;
  Global* pixel = module.add_global(Space::Private, types.vector(Scalar::U32, 2), module.name("pixel"));
  for (EntryPoint* entry : module.entries) {
    if (entry->stage != Stage::Pixel) continue;
    Builder top(module);
    Value* position =
        load_system_value(top, *entry, SystemValue::Position, types.vector(Scalar::F32, 4), "position");
    top.store(pixel, top.convert(top.resize(position, 2), Scalar::U32));
  }
  return pixel;
}

}  // namespace

void load_subpass_inputs(Module& module) {
  if (!module.may_use(Op::TextureLoad)) return;
  Global* pixel = nullptr;
  for_each_texture_inst(module, [&](Builder& builder, Inst* inst) {
    TextureCall call = TextureCall::of(inst);
    if (inst->op != Op::TextureLoad || call.coords) return;
    if (!pixel) pixel = add_pixel(module);
    call.coords = builder.load(pixel);
    call.assign_to(module, inst);
  });
}

}  // namespace refract::ir
