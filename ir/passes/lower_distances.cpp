#include "ir/passes/lower_distances.h"

#include "ir/stage_builder.h"

namespace refract::ir {
namespace {

constexpr u32 kMaxClipDistances = 8;
/// How many varyings every device has. A vertex shader alone offers its distances only within these.
constexpr u32 kPortableLocations = 14;

constexpr Error<1> kCullNeedsPixelShader{
    "cull-needs-pixel-shader",
    "this target has no cull distances, so '{}' must be compiled together with its pixel shader"};
constexpr Error<1> kTooManyDistances{"too-many-clip-distances", "a vertex has at most {} clip distances"};

bool is_cull(const Global* global) { return global->variable->system_value == SystemValue::CullDistance; }
bool is_distance(const Global* global) {
  return is_cull(global) || global->variable->system_value == SystemValue::ClipDistance;
}

class Lowerer {
 public:
  explicit Lowerer(Module& module) : module_(module), distances_(module.arena) {}

  void run() {
    for (EntryPoint* entry : module_.entries) survey(*entry);
    for (Distance& distance : distances_) {
      if (distance.is_read || (!has_pixel_shader_ && next_location_ < kPortableLocations)) {
        distance.location = next_location_++;
      }
    }
    for (const Distance& distance : distances_) {
      if (is_cull(distance.first) && distance.is_written) cull_by(distance);
    }
    for (EntryPoint* entry : module_.entries) {
      if (entry->stage == Stage::Vertex) gather_clip_distances(*entry);
      for (const Distance& distance : distances_) make_varying(*entry, distance);
    }
  }

 private:
  /// One semantic, across the module's entry points.
  struct Distance {
    const Global* first;
    u32 width = 1;
    u32 location = kUnset;
    bool is_read = false;
    bool is_written = false;
  };

  static Vec<Global*>& varyings_of(EntryPoint& entry) {
    return entry.stage == Stage::Vertex ? entry.outputs : entry.inputs;
  }

  static bool is_same(const Global* global, const Distance& distance) {
    return global->variable->system_value == distance.first->variable->system_value &&
           global->variable->semantic_index == distance.first->variable->semantic_index;
  }

  static Global* find(EntryPoint& entry, const Distance& distance) {
    for (Global* global : varyings_of(entry)) {
      if (is_same(global, distance)) return global;
    }
    return nullptr;
  }

  void survey(EntryPoint& entry) {
    has_pixel_shader_ |= entry.stage == Stage::Pixel;
    for (const Global* global : varyings_of(entry)) {
      if (global->variable->location != kUnset)
        next_location_ = max(next_location_, global->variable->location + 1);
      if (!is_distance(global)) continue;
      Distance& distance = distance_of(global);
      distance.width = max(distance.width, global->type->element->count);
      (entry.stage == Stage::Vertex ? distance.is_written : distance.is_read) = true;
    }
  }

  /// Keeps them in order of semantic, which stages that are compiled apart agree on.
  Distance& distance_of(const Global* global) {
    const auto rank = [](const Global* g) { return u64{is_cull(g)} << 32 | g->variable->semantic_index; };
    u32 i = 0;
    while (i < distances_.size() && rank(distances_[i].first) < rank(global)) ++i;
    if (i == distances_.size() || !is_same(global, distances_[i])) {
      // The copy keeps the semantic after the variable itself has become a varying.
      Global* first = module_.arena.make<Global>(*global);
      first->variable = module_.arena.make<StageVariable>(*global->variable);
      distances_.insert(i, {first});
    }
    return distances_[i];
  }

  void cull_by(const Distance& distance) {
    if (!has_pixel_shader_) {
      module_.context.diagnostics.report(distance.first->loc, kCullNeedsPixelShader, distance.first->name);
      return;
    }
    const Type* type = module_.types.vector(Scalar::F32, distance.width);
    const Name name = module_.name(format(module_.arena, "{}_is_kept", distance.first->name));
    const StageVariable variable{.semantic = module_.name("IS_KEPT"),
                                 .semantic_index = distance.first->variable->semantic_index,
                                 .location = next_location_++};
    for (EntryPoint* entry : module_.entries) {
      if (entry->stage == Stage::Pixel) {
        Builder builder(module_, entry->function->body->first);
        Value* is_kept =
            builder.load(add_stage_variable(module_, *entry, Space::Input, type, name, variable));
        builder.if_then(builder.any(builder.apply(Op::Equal, {is_kept, module_.zero(type)})),
                        [&] { builder.add(Op::Discard, nullptr, {}); });
      } else if (entry->stage == Stage::Vertex) {
        const Global* source = find(*entry, distance);
        Global* flag = add_stage_variable(module_, *entry, Space::Output, type, name, variable);
        for (Inst* exit : returns_of(module_, entry->function)) {
          Builder builder(module_, exit);
          Value* value = source ? as_floats(builder, value_stored(module_, source, exit), type->count)
                                : module_.zero(type);
          builder.store(flag, builder.convert(builder.apply(Op::GreaterEqual, {value, module_.zero(type)}),
                                              Scalar::F32));
        }
      }
    }
  }

  static Value* as_floats(Builder& builder, Value* value, u32 width) {
    return builder.resize(builder.convert(value, Scalar::F32), width);
  }

  void gather_clip_distances(EntryPoint& vertex) {
    Vec<Global*> sources(module_.arena);
    u32 count = 0;
    for (const Distance& distance : distances_) {
      Global* source = is_cull(distance.first) ? nullptr : find(vertex, distance);
      if (source) count += sources.push(source)->type->element->count;
    }
    if (count == 0) return;
    if (count > kMaxClipDistances) {
      module_.context.diagnostics.report(sources.back()->loc, kTooManyDistances, kMaxClipDistances);
      return;
    }
    const Type* type = module_.types.array(module_.types.float32(), count);
    Global* array = add_stage_variable(module_, vertex, Space::Output, type, module_.name("clip_distances"),
                                       {.semantic_index = kUnset, .system_value = SystemValue::ClipDistance});
    for (Inst* exit : returns_of(module_, vertex.function)) {
      Builder builder(module_, exit);
      Vec<Value*> parts(module_.arena);
      for (const Global* source : sources) {
        Value* value = builder.convert(value_stored(module_, source, exit), Scalar::F32);
        for (u32 i = 0; i < value->type->count; ++i) parts.push(builder.extract(value, i));
      }
      builder.store(array, builder.construct(type, parts.list()));
    }
  }

  void make_varying(EntryPoint& entry, const Distance& distance) {
    Global* global = find(entry, distance);
    if (!global) return;
    if (distance.location == kUnset) return remove_stage_variable(entry, global);
    change_stage_type(module_, global, module_.types.vector(Scalar::F32, distance.width));
    global->variable->system_value = SystemValue::None;
    global->variable->location = distance.location;
    global->variable->interpolation = Interpolation::Perspective;
    global->variable->sampling = Sampling::Center;
  }

  Module& module_;
  Vec<Distance> distances_;
  u32 next_location_ = 0;
  bool has_pixel_shader_ = false;
};

}  // namespace

void lower_distances(Module& module) { Lowerer(module).run(); }

}  // namespace refract::ir
