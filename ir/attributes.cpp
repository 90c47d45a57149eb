#include "ir/attributes.h"

#include "ir/resource.h"
#include "ir/texel_format.h"

namespace refract::ir {
namespace {

constexpr string_view kSystemValues[] = {"none",
                                         "position",
                                         "vertex_id",
                                         "instance_id",
                                         "clip_distance",
                                         "cull_distance",
                                         "point_size",
                                         "is_front_face",
                                         "sample_index",
                                         "coverage",
                                         "primitive_id",
                                         "target",
                                         "depth",
                                         "depth_greater_equal",
                                         "depth_less_equal",
                                         "dispatch_thread_id",
                                         "group_id",
                                         "group_thread_id",
                                         "group_index",
                                         "wave_lane_index",
                                         "wave_lane_count",
                                         "render_target_array_index",
                                         "viewport_array_index",
                                         "view_id",
                                         "stencil_ref",
                                         "inner_coverage",
                                         "shading_rate",
                                         "start_vertex_location",
                                         "start_instance_location",
                                         "barycentrics"};
static_assert(kSystemValues[static_cast<u32>(SystemValue::Barycentrics)] == "barycentrics");

constexpr string_view kRoles[] = {
    "resource",      "counter",        "push_constants", "texture_size", "non_filtering_sampler",
    "sampler_state", "draw_parameters"};
static_assert(kRoles[static_cast<u32>(ResourceRole::DrawParameters)] == "draw_parameters");

}  // namespace

void Attributes::name(string_view key, Name& value, Name usual) {
  string_view spelling = value.text();
  text(key, spelling, usual.text());
  if (spelling != value.text()) value = spelling.empty() ? Name() : module_.name(spelling);
}

template <typename Enum>
void Attributes::choice(string_view key, Enum& value, List<string_view> words) {
  auto position = static_cast<u32>(value);
  number(key, position, 0, words);
  value = static_cast<Enum>(position);
}

template <typename Integer>
void Attributes::bit(string_view key, Integer& flags, u32 mask) {
  bool is_set = (flags & mask) != 0;
  flag(key, is_set);
  if (is_set) flags = static_cast<Integer>(flags | mask);
}

void Attributes::describe(Member& member) {
  flag("row_major", member.is_row_major);
  number("offset", member.offset, kUnset);
  flag("vulkan_offset", member.has_vulkan_offset);
  number("padded_size", member.padded_size);
  flag("packed", member.is_packed);
}

void Attributes::describe(Global& global) {
  flag("min_precision", global.is_min_precision);
  number("id", global.override_id);
  if (global.resource) describe(*global.resource, global);
  if (global.variable) describe(*global.variable);
}

void Attributes::describe(Resource& resource, const Global& global) {
  name("name", resource.name, global.name);
  type("declared", resource.type, global.type);
  choice("role", resource.role, kRoles);
  string_view register_class(&resource.register_class, resource.register_class ? 1 : 0);
  text("class", register_class, {});
  if (!register_class.empty()) resource.register_class = register_class[0];
  number("register", resource.register_index, kUnset);
  number("space", resource.register_space);
  number("vk_binding", resource.vk_binding, kUnset);
  number("vk_set", resource.vk_set);
  number("vk_counter_binding", resource.vk_counter_binding, kUnset);
  text("image_format", resource.image_format, {});
  flag("loose_globals", resource.is_loose_globals);
  flag("loose_uniforms", resource.has_loose_uniforms);
  flag("append_or_consume", resource.is_append_or_consume);
  flag("globally_coherent", resource.is_globally_coherent);
  number("group", resource.slot.group, kUnset);
  number("binding", resource.slot.binding, kUnset);
  number("length", resource.length, 1);
  number("element", resource.element, kUnset);
  flag("layered", resource.is_layered);

  TextureUse& use = resource.texture_use;
  choice("sample_type", use.sample_type, {"float", "unfilterable_float", "depth", "sint", "uint"});
  choice("sampler_type", use.sampler_type, {"filtering", "non_filtering", "comparison"});
  string_view format = use.format ? use.format->qualifier : "";
  text("format", format, {});
  if (!use.format && !format.empty()) use.format = find_texel_format(format);
  flag("read", use.is_read);
  flag("written", use.is_written);
  flag("atomics", use.has_atomics);
}

void Attributes::describe(StageVariable& variable) {
  name("semantic", variable.semantic);
  number("index", variable.semantic_index);
  choice("system_value", variable.system_value, kSystemValues);
  choice("interpolation", variable.interpolation, {"perspective", "linear", "flat"});
  choice("sampling", variable.sampling, {"center", "centroid", "sample"});
  flag("precise", variable.is_precise);
  number("location", variable.location, kUnset);
  number("blend_index", variable.blend_index, kUnset);
  name("parameter", variable.parameter);
  name("structure", variable.structure);
}

void Attributes::describe(Parameter& parameter) {
  flag("min_precision", parameter.is_min_precision);
  flag("needs_root", parameter.needs_root);
}

void Attributes::describe(Function& function) { flag("min_precision", function.is_min_precision); }

void Attributes::describe(Inst& inst) {
  flag("min_precision", inst.is_min_precision);
  flag("precise", inst.is_precise);
  if (inst.op == Op::WaveMultiPrefix) {
    string_view step = info(static_cast<Op>(inst.immediate)).text;
    text("step", step, {});
    inst.immediate = static_cast<u32>(find_op(step).value_or(Op::Add));
  } else if (inst.op == Op::Barrier) {
    bit("group_memory", inst.immediate, kGroupMemory);
    bit("device_memory", inst.immediate, kDeviceMemory);
    bit("group_sync", inst.immediate, kGroupSync);
    bit("observable", inst.immediate, kIsObservable);
  } else if (inst.op == Op::Native) {
    Native native = inst.native ? *inst.native : Native{};
    text("spelling", native.spelling, {});
    bit("reads", native.effects, kReads);
    bit("writes", native.effects, kWrites);
    bit("convergent", native.effects, kConvergent);
    if (!inst.native || native.effects != inst.native->effects || native.spelling != inst.native->spelling) {
      inst.native = module_.arena.make<Native>(native);
    }
  }
}

void Attributes::describe(EntryPoint& entry) {
  name("name", entry.name, entry.function->name);
  number("width", entry.workgroup_size[0], 1);
  number("height", entry.workgroup_size[1], 1);
  number("depth", entry.workgroup_size[2], 1);
  flag("early_depth_stencil", entry.has_early_depth_stencil);
}

}  // namespace refract::ir
