#include "ir/passes/evaluate_attributes.h"

#include "ir/library/interpolation.hlsl.h"
#include "ir/passes/forward_stores.h"
#include "ir/passes/inline_calls.h"
#include "ir/passes/promote_variables.h"
#include "ir/passes/simplify.h"
#include "ir/stage_builder.h"
#include "ir/texture_queries.h"

namespace refract::ir {
namespace {

constexpr Error<> kNotAnAttribute{"not-an-attribute", "this must be an unchanged input of the pixel shader"};
constexpr Error<1> kCentroidNeedsVertexShader{
    "centroid-needs-vertex-shader",
    "evaluating '{}' away from its centroid changes the vertex shader too; compile both stages together"};

/// Of one search for the inputs that make up a value, and so of its depth.
constexpr u32 kMaxSteps = 256;

/// The indices that lead from a value or pointer to one of its scalars.
struct Path {
  u32 index;
  const Path* rest;
};

class AttributeEvaluator {
 public:
  explicit AttributeEvaluator(Module& module)
      : module_(module), b_(module), kept_(module.arena), passed_(module.arena) {}

  /// Takes each function's instructions in order.
  void visit(Inst* inst) {
    if (inst->op == Op::Interpolate) return evaluate(inst);
    if (inst->op == Op::Store || inst->op == Op::StoreSwizzle) passed_.add(inst);
  }

  void declare_at_centres(Qualifiers qualifiers) {
    for (const Inst* load : moved_centroids_) {
      const Global* input = load->operand(0)->as<Global>();
      const StageVariable varying = *input->variable;
      if (varying.sampling == Sampling::Center) continue;
      bool has_writer = false;
      for (EntryPoint* entry : module_.entries) has_writer |= declare_at_centre(*entry, varying);
      if (!has_writer && qualifiers == Qualifiers::MustMatch)
        module_.context.diagnostics.report(load->loc, kCentroidNeedsVertexShader, input->name);
    }
  }

 private:
  /// Whether the entry point writes that varying.
  bool declare_at_centre(EntryPoint& entry, const StageVariable& varying) {
    const auto is_varying = [&](const StageVariable& other) {
      return other.sampling == Sampling::Centroid && other.semantic == varying.semantic &&
             other.semantic_index == varying.semantic_index;
    };
    const std::span<SignatureElement> signature = module_.arena.copy(entry.signature);
    for (SignatureElement& element : signature) {
      if (is_varying(element.variable)) element.variable.sampling = Sampling::Center;
    }
    entry.signature = signature;
    const bool is_vertex = entry.stage == Stage::Vertex;
    for (Global* end : (is_vertex ? entry.outputs : entry.inputs).list()) {
      if (!is_varying(*end->variable)) continue;
      end->variable->sampling = Sampling::Center;
      if (is_vertex) return true;
      const List<Inst*> loads = users_of(module_, end);
      b_.loc = end->loc;
      b_.move_to_start(entry.function->body);
      Value* plane = plane_of(b_, entry, end);
      Value* point =
          call_library(b_, kInterpolationLibrary, "point_on_plane", {plane, centroid_of(b_, entry)});
      const Type* type = end->type->element;
      Value* value = b_.convert(b_.resize(point, type->count), type->scalar);
      for (Inst* load : loads) {
        if (!plane_loads_.contains(load)) load->replace_with(value);
      }
    }
    return false;
  }

  void evaluate(Inst* inst) {
    b_.move_before(inst);
    offset_ = inst->operand_count() > 1 ? inst->operand(1) : nullptr;
    latest_input_ = nullptr;
    is_valid_ = true;
    inst->replace_with(b_.construct_each(inst->type, [&](u32 lane) {
      const Path path{lane, nullptr};
      steps_ = 0;
      Value* scalar = trace(inst->operand(0), inst->type->is(TypeKind::Vector) ? &path : nullptr);
      return b_.convert(scalar, inst->type->scalar);
    }));
    if (!is_valid_) module_.context.diagnostics.report(b_.loc, kNotAnAttribute);
  }

  Value* fail() {
    is_valid_ = false;
    return b_.float32(0);
  }

  Value* trace_part(Value* whole, u32 index, const Path* rest) {
    const Path path{index, rest};
    return trace(whole, &path);
  }

  /// The scalar at `path`, as an `f32` with each input taken at the offset.
  Value* trace(Value* value, const Path* path) {
    if (++steps_ > kMaxSteps) return fail();
    if (const auto* parameter = value->as<Parameter>()) return trace_argument(parameter, path);
    if (Global* global = value->as<Global>()) {
      return global->space == Space::Input ? b_.extract(at_offset(global), path ? path->index : 0)
                                           : trace_variable(global, nullptr, path);
    }
    Inst* inst = value->as<Inst>();
    if (!inst) {
      for (; path; path = path->rest) value = b_.extract(value, path->index);
      return b_.convert(value, Scalar::F32);
    }
    Value* first = inst->operands.empty() ? nullptr : inst->operand(0);
    switch (inst->op) {
      case Op::Let:
      case Op::Load:
      case Op::Convert: return trace(first, path);
      case Op::Var: return trace_variable(inst, first, path);
      case Op::Extract: return trace_part(first, inst->immediate, path);
      case Op::Swizzle: return trace_part(first, lane_of(inst->immediate, path->index), nullptr);
      case Op::Transpose: {
        const Path row{path->index, nullptr};
        return trace_part(first, path->rest->index, &row);
      }
      case Op::Construct: return trace_construct(inst, *path);
      case Op::Index:
      case Op::Access: return trace_element(inst, path);
      default: return fail();
    }
  }

  Value* trace_argument(const Parameter* parameter, const Path* path) {
    const Function* function = parameter->function;
    if (!function->has_one_use()) return fail();
    u32 index = 0;
    while (function->parameters[index] != parameter) ++index;
    return trace(function->first_use->user->operand(index + 1), path);
  }

  Value* trace_construct(const Inst* construct, const Path& path) {
    if (!construct->type->is(TypeKind::Vector)) return trace(construct->operand(path.index), path.rest);
    u32 lane = path.index;
    for (u32 i = 0;; i = (i + 1) % construct->operand_count()) {
      Value* part = construct->operand(i);
      if (lane < part->type->count)
        return part->type->is(TypeKind::Vector) ? trace_part(part, lane, nullptr) : trace(part, nullptr);
      lane -= part->type->count;
    }
  }

  Value* trace_element(const Inst* element, const Path* path) {
    Value* whole = element->operand(0);
    Value* index = element->operand(1);
    const u32 count = (element->op == Op::Access ? whole->type->element : whole->type)->count;
    if (const Constant* constant = constant_of(index))
      return constant->bits < count ? trace_part(whole, static_cast<u32>(constant->bits), path) : fail();
    if (element->function() != b_.position.block->function) return fail();
    Value* chosen = trace_part(whole, 0, path);
    for (u32 i = 1; i < count && is_valid_; ++i) {
      Value* is_chosen = b_.apply(Op::Equal, {index, module_.integer(index->type, i)});
      chosen = b_.select(is_chosen, trace_part(whole, i, path), chosen);
    }
    return chosen;
  }

  /// What is put in one scalar of a variable, and in how many places.
  struct Assignment {
    Value* value;
    const Path* path;
    u32 count;
  };

  void find_assignments(const Value* pointer, const Path* path, Assignment& found) const {
    for (const Use* use : pointer->uses()) {
      const Inst* user = use->user;
      const Constant* index = user->op == Op::Access ? constant_of(user->operand(1)) : nullptr;
      const bool is_earlier = passed_.contains(user) || user->function() != b_.position.block->function;
      if (user->op == Op::Store && is_earlier) {
        found = {user->operand(1), path, found.count + 1};
      } else if (user->op == Op::StoreSwizzle && is_earlier) {
        found.count += 2;
      } else if (user->op == Op::Access && (!index || index->bits == path->index)) {
        find_assignments(user, path->rest, found);
      }
    }
  }

  Value* trace_variable(const Value* variable, Value* initial, const Path* path) {
    Assignment found{initial, path, initial ? 1U : 0U};
    if (variable->type->is(TypeKind::Pointer)) find_assignments(variable, path, found);
    return found.count == 1 ? trace(found.value, found.path) : fail();
  }

  /// Loads what `compute` gave at the top of the entry point that has `input`.
  Value* keep(const Global* input, u64 key, string_view suffix,
              Callback<Value*(Builder&, EntryPoint&)> compute) {
    Global* kept = kept_.get({input, key});
    if (!kept) {
      Builder top(module_);
      top.loc = b_.loc;
      Function* function = input->first_use->user->function();
      top.move_to_start(function->body);
      Value* value = compute(top, *function->entry);
      const Name name = module_.name(format(module_.arena, "{}_{}", input->name, suffix));
      kept = kept_[{input, key}] = module_.add_global(Space::Private, value->type, name);
      top.store(kept, value);
    }
    return b_.load(kept);
  }

  static Value* system_value(Builder top, EntryPoint& entry, SystemValue wanted, const Type* type,
                             string_view name) {
    return load_system_value(top, entry, wanted, type, name);
  }

  static Value* position_of(Builder& top, EntryPoint& entry) {
    return system_value(top, entry, SystemValue::Position, top.types.vector(Scalar::F32, 4), "position");
  }

  /// The centre if every sample is covered, and else the first that is.
  static Value* centroid_of(Builder& top, EntryPoint& entry) {
    Value* mask = system_value(top, entry, SystemValue::Coverage, top.types.uint32(), "coverage");
    Value* count = top.add(Op::TargetSamples, mask->type, {});
    return sample_position(top, count,
                           call_library(top, kInterpolationLibrary, "centroid_sample", {mask, count}));
  }

  static Value* widened(Builder& top, Value* load) { return top.resize(top.convert(load, Scalar::F32), 4); }

  Value* plane_of(Builder& top, EntryPoint& entry, Global* input) {
    const StageVariable& variable = *input->variable;
    Value* weight = top.float32(1);
    if (variable.interpolation == Interpolation::Perspective)
      weight = top.apply(Op::Divide, {weight, top.extract(position_of(top, entry), 3)});
    Inst* load = top.load(input)->as<Inst>();
    plane_loads_.add(load);
    if (variable.sampling == Sampling::Centroid) moved_centroids_.push(load);
    Value* value = widened(top, load);
    if (variable.sampling != Sampling::Sample)
      return call_library(top, kInterpolationLibrary, "plane_of", {value, weight});
    Value* index = system_value(top, entry, SystemValue::SampleIndex, top.types.uint32(), "sample_index");
    Value* sample = sample_position(top, top.add(Op::TargetSamples, index->type, {}), index);
    return call_library(top, kInterpolationLibrary, "plane_through_sample",
                        {value, weight, position_of(top, entry), sample});
  }

  Value* at_offset(Global* input) {
    if (input == latest_input_) return latest_value_;
    const StageVariable& variable = *input->variable;
    const bool is_unmoved = variable.interpolation == Interpolation::Flat ||
                            (!offset_ && variable.sampling == Sampling::Centroid);
    Value* plane = keep(input, is_unmoved ? 1 : 2, "plane", [&](Builder& top, EntryPoint& entry) {
      return is_unmoved ? widened(top, top.load(input)) : plane_of(top, entry, input);
    });
    latest_input_ = input;
    if (is_unmoved) return latest_value_ = plane;
    Value* offset = offset_ ? offset_ : keep(input, 0, "centroid", [](Builder& top, EntryPoint& entry) {
      return centroid_of(top, entry);
    });
    return latest_value_ = call_library(b_, kInterpolationLibrary, "point_on_plane", {plane, offset});
  }

  Module& module_;
  Builder b_;
  Map<Pair<const Global*, u64>, Global*> kept_;
  Set<const Inst*> passed_;
  Set<const Inst*> plane_loads_{module_.arena};
  Vec<const Inst*> moved_centroids_{module_.arena};
  Value* offset_ = nullptr;
  const Global* latest_input_ = nullptr;
  Value* latest_value_ = nullptr;
  u32 steps_ = 0;
  bool is_valid_ = true;
};

}  // namespace

void evaluate_attributes(Module& module, Qualifiers qualifiers) {
  if (!module.may_use(Op::Interpolate)) return;
  // Fewer parameters and locals then stand between an input and its evaluation.
  inline_calls(module);
  promote_variables(module);
  forward_stores(module);
  AttributeEvaluator evaluator(module);
  for (const Function* function : callees_first(module))
    for_each_inst(function->body, [&](Inst* inst) { evaluator.visit(inst); });
  evaluator.declare_at_centres(qualifiers);
  simplify(module);
}

}  // namespace refract::ir
