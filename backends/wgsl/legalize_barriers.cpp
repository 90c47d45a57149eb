#include "backends/wgsl/legalize_barriers.h"

#include "backends/wgsl/fences.h"
#include "backends/wgsl/uniformity_graph.h"
#include "ir/helper_functions.h"
#include "ir/passes/build_ssa.h"
#include "ir/passes/inline_calls.h"
#include "ir/passes/leave_ssa.h"
#include "ir/passes/simplify.h"
#include "ir/passes/split_locals.h"
#include "ir/resource.h"
#include "ir/stage_builder.h"

namespace refract::wgsl {

using namespace ir;
using Node = UniformityGraph::Node;
using Kind = UniformityGraph::Kind;

namespace {

constexpr Error<> kDivergentBarrier{
    "divergent-barrier", "WGSL needs every thread of a group to reach this barrier, and some may not"};

constexpr u8 kBarrierEffects = kReads | kWrites | kConvergent;
constexpr Native kUniformLoad{"workgroupUniformLoad", kBarrierEffects, Op::Load};
constexpr u32 kMaxNotes = 12;
/// Steps of `lift_fence` in a module. Each may walk a function, and nest its code one level deeper.
constexpr u32 kMaxLifts = 128;
/// How far from a condition to look for the loads that make it unproven.
constexpr u32 kMaxSearched = 32;

bool has_only_single_threads(const Module& module) {
  for (const EntryPoint* entry : module.entries) {
    if (entry->workgroup_size[0] * entry->workgroup_size[1] * entry->workgroup_size[2] > 1) return false;
  }
  return true;
}

void explain_origin(Diagnostic& diagnostic, const Inst* origin) {
  if (origin->op == Op::Load) {
    const Value* input = origin->operand(0);
    diagnostic.note(input->loc, "'{}' differs between threads", input->name);
  } else {
    diagnostic.note(origin->loc, "this result differs between threads");
  }
}

/// The chain of causes, as the notes of a diagnostic that is not yet reported.
Diagnostic* explain(Module& module, const UniformityGraph::Barrier& barrier) {
  Diagnostic& diagnostic = *module.arena.make<Diagnostic>(Diagnostic{.notes = Vec<Note>(module.arena)});
  for (const Node* node = barrier.flow; node; node = node->cause) {
    Inst* inst = node->inst;
    if (!inst) continue;
    if (!node->cause) explain_origin(diagnostic, inst);
    if (!node->cause || diagnostic.notes.size() >= kMaxNotes) continue;
    const bool is_store = inst->op == Op::Store || inst->op == Op::StoreSwizzle;
    const Name name = is_store ? root_of(inst->operand(0))->name : inst->name;
    if (node->kind == Kind::Condition) {
      diagnostic.note(inst->operand(0)->loc ? inst->operand(0)->loc : inst->loc,
                      "threads may disagree on this condition");
    } else if (inst->op == Op::Call) {
      diagnostic.note(inst->loc,
                      node->kind == Kind::Flow ? "'{}' is called here" : "that depends on this call to '{}'",
                      inst->callee()->name);
    } else if (name && !(node->cause->inst && node->cause->inst->op == Op::Load && !node->cause->cause)) {
      diagnostic.note(inst->loc, "that depends on '{}', which is set here", name);
    }
  }
  diagnostic.note({}, "move the barrier out of the condition, and skip the work around it instead");
  return &diagnostic;
}

void report(Module& module, const Inst* barrier, const Diagnostic* causes) {
  Diagnostic& error = barrier->immediate & kGroupSync
                          ? module.context.diagnostics.report(barrier->loc, kDivergentBarrier)
                          : report_divergent_fence(module, barrier);
  error.notes.append(causes->notes.list());
}

/// Collects a loop's own `continue`s. False if something there could not stand inside one more switch.
bool find_continues(Inst* inst, bool is_in_switch, Vec<Inst*>& continues) {
  if (inst->op == Op::Continue) continues.push(inst);
  if (inst->op == Op::Continue || inst->op == Op::Break) return is_in_switch == (inst->op == Op::Break);
  bool can_move = true;
  for (const Block* block : inst->op == Op::Loop ? std::span<Block*>() : inst->blocks) {
    for (Inst* nested : block->insts())
      can_move &= find_continues(nested, is_in_switch || inst->op == Op::Switch, continues);
  }
  return can_move;
}

/// Threads that `continue` meet the others in the next turn, but WGSL sees that only of a `break`
/// from a switch. False if the loop cannot be written so.
bool rejoin_after_continues(Module& module, const Inst* loop) {
  Block* body = loop->blocks[1];
  Vec<Inst*> continues(module.arena);
  Inst* first = nullptr;
  for (Inst* inst : body->insts()) {
    const bool can_move = find_continues(inst, false, continues);
    if (!first && !continues.empty()) first = inst;
    if (first && !can_move) return false;
  }
  if (!first) return false;
  Builder builder(module, first);
  Block* rest = builder.add_switch(builder.int32(0), 1)->blocks[0];
  rest->is_default = true;
  move_insts(first, rest, nullptr);
  builder.move_to_end(body);
  builder.add(Op::Yield, nullptr, {});
  for (Inst* jump : continues) {
    Builder(module, jump).add(Op::Break, nullptr, {});
    jump->remove();
  }
  return true;
}

bool rejoin_some_loop(Module& module, const UniformityGraph& graph) {
  for (const UniformityGraph::Barrier& barrier : graph.barriers()) {
    if (!must_be_uniform(barrier.inst)) continue;
    for (const Node* node = barrier.flow; node; node = node->cause) {
      if (node->cause && node->inst && node->inst->op == Op::Loop &&
          rejoin_after_continues(module, node->inst))
        return true;
    }
  }
  return false;
}

bool lift_fences(Module& module, const UniformityGraph& graph, u32& lifts) {
  const u32 before = lifts;
  // The last goes first, so that each split moves only what lies before the next fence.
  for (size_t i = graph.barriers().size(); i-- > 0 && lifts < kMaxLifts;) {
    const auto [barrier, flow] = graph.barriers()[i];
    if ((barrier->immediate & kIsObservable) && flow->has(Doubt::Thread) && lift_fence(module, barrier))
      ++lifts;
  }
  return lifts > before;
}

/// Gives the graph of the module, once its control flow is as uniform as it can be made.
const UniformityGraph* restructure(Module& module, Arena& scratch, u32& lifts) {
  while (true) {
    const auto* graph = scratch.make<UniformityGraph>(module, scratch);
    if (!rejoin_some_loop(module, *graph) && !lift_fences(module, *graph, lifts)) return graph;
  }
}

/// WGSL doubts a whole variable if it doubts any part, so a struct that holds a thread's id spoils its
/// other members until each is a value of its own.
void separate_parts(Module& module) {
  inline_calls(module);
  split_locals(module);
  build_ssa(module);
  simplify(module);
  leave_ssa(module);
}

bool is_divergent(const UniformityGraph::Barrier& barrier) {
  return must_be_uniform(barrier.inst) && barrier.flow->has(Doubt::Thread);
}

/// Shows WGSL that a condition is the same for the whole group.
class Prover {
 public:
  Prover(Module& module, const UniformityGraph& graph)
      : module_(module), graph_(graph), helpers_(module), loads_(module.arena) {}

  void prove(Inst* branch) {
    loads_.clear();
    searched_ = 0;
    if (find_loads(branch->operand(0))) {
      for (Inst* load : loads_) {
        if (load->block) load_uniformly(load);
      }
      return;
    }
    Builder builder(module_, branch);
    Value* condition = branch->operand(0);
    const auto body = [&](Builder& inner, List<Value*> parameters) {
      return broadcast(inner, parameters[0]);
    };
    branch->set_operand(
        0, helpers_.call(builder, "from_first_thread", {"value"}, {condition}, condition->type, body));
  }

 private:
  void load_uniformly(Inst* load) {
    Builder builder(module_, load);
    Value* pointer = load->operand(0);
    // WGSL has no pointer to a vector's component.
    const Inst* access = pointer->as(Op::Access);
    const bool is_component = access && access->operand(0)->type->element->is(TypeKind::Vector);
    if (is_component) pointer = access->operand(0);
    Value* value = builder.native(kUniformLoad, pointer->type->element, {pointer});
    load->replace_with(is_component ? builder.index(value, access->operand(1)) : value);
  }

  /// Whether all that is unproven about `value` comes from plain loads of workgroup memory.
  bool find_loads(Value* value) {
    Inst* inst = value->as<Inst>();
    if (graph_.is_uniform(value) || (inst && inst->native && inst->native->spelling == kUniformLoad.spelling))
      return true;
    if (!inst || ++searched_ > kMaxSearched) return false;
    if (inst->op == Op::Load) {
      const auto* global = root_of(inst->operand(0))->as<Global>();
      loads_.push(inst);
      return global && global->space == Space::Workgroup && inst->type->is_scalar_or_vector() &&
             graph_.is_uniform(inst->operand(0));
    }
    if (inst->op >= Op::Var) return false;
    for (const Use& use : inst->operands) {
      if (!find_loads(use.value)) return false;
    }
    return true;
  }

  Value* broadcast(Builder& builder, Value* value) {
    const Type* word = module_.types.uint32();
    if (!slot_) {
      slot_ = module_.add_global(Space::Workgroup, word, module_.name("first_thread_value"));
      is_first_ =
          module_.add_global(Space::Private, module_.types.boolean(), module_.name("is_first_thread"));
      for (EntryPoint* entry : module_.entries) {
        if (entry->stage != Stage::Compute) continue;
        Builder top(module_);
        Value* index = load_system_value(top, *entry, SystemValue::GroupIndex, word, "thread_index");
        top.store(is_first_, top.apply(Op::Equal, {index, top.uint32(0)}));
      }
    }
    builder.if_then(builder.load(is_first_),
                    [&] { builder.store(slot_, builder.convert(value, Scalar::U32)); });
    return builder.convert(builder.native(kUniformLoad, word, {slot_}), value->type->scalar);
  }

  Module& module_;
  const UniformityGraph& graph_;
  HelperFunctions helpers_;
  Vec<Inst*> loads_;
  u32 searched_ = 0;
  Global* slot_ = nullptr;
  Global* is_first_ = nullptr;
};

/// Which kinds of device memory the module's threads can share.
struct SharedMemory {
  bool has_buffers = false;
  bool has_textures = false;
};

SharedMemory shared_memory_of(const Module& module) {
  SharedMemory memory;
  for (const Global* global : module.globals) {
    if (!global->resource || !global->is_used() || !is_writable(*global->resource)) continue;
    (global->space == Space::Storage ? memory.has_buffers : memory.has_textures) = true;
  }
  return memory;
}

void spell(Module& module, Inst* barrier, const SharedMemory& memory) {
  Builder builder(module, barrier);
  const bool orders_buffers = (barrier->immediate & kDeviceMemory) && memory.has_buffers;
  const bool orders_textures = (barrier->immediate & kDeviceMemory) && memory.has_textures;
  if ((barrier->immediate & kGroupMemory) ||
      ((barrier->immediate & kGroupSync) && !orders_buffers && !orders_textures)) {
    builder.native({"workgroupBarrier", kBarrierEffects, Op::Barrier}, nullptr, {});
  }
  if (orders_buffers) builder.native({"storageBarrier", kBarrierEffects, Op::Barrier}, nullptr, {});
  if (orders_textures) builder.native({"textureBarrier", kBarrierEffects, Op::Barrier}, nullptr, {});
}

void place_barriers(Module& module, Arena& scratch) {
  u32 lifts = 0;
  const UniformityGraph* graph = restructure(module, scratch, lifts);
  // Taken now, while they have the author's functions and names to speak of.
  Map<u64, const Diagnostic*> causes(module.arena);
  for (const UniformityGraph::Barrier& barrier : graph->barriers()) {
    if (is_divergent(barrier) && causes.size() < Diagnostics::kMaxErrors)
      causes[barrier.inst->loc.offset] = explain(module, barrier);
  }
  if (causes.size() > 0) {
    separate_parts(module);
    graph = restructure(module, scratch, lifts);
  }

  const auto is_dropped = [](const UniformityGraph::Barrier& barrier) {
    return !must_be_uniform(barrier.inst) &&
           (barrier.flow->has(Doubt::Thread) || barrier.flow->has(Doubt::Unproven));
  };
  // What a dropped fence would have published, the next barrier must.
  u32 unpublished = 0;
  for (const UniformityGraph::Barrier& barrier : graph->barriers()) {
    if (is_dropped(barrier)) unpublished |= barrier.inst->immediate;
  }
  const SharedMemory memory = shared_memory_of(module);
  for (const UniformityGraph::Barrier& barrier : graph->barriers()) {
    barrier.inst->immediate |= unpublished;
    if (is_divergent(barrier)) {
      const Diagnostic* original = causes.get(barrier.inst->loc.offset);
      report(module, barrier.inst, original ? original : explain(module, barrier));
    } else if (!is_dropped(barrier)) {
      spell(module, barrier.inst, memory);
    }
    barrier.inst->remove();
  }
  Prover prover(module, *graph);
  for (const Node* condition : graph->conditions()) {
    if (condition->is_required && condition->has(Doubt::Unproven)) prover.prove(condition->inst);
  }
}

}  // namespace

void legalize_barriers(Module& module) {
  if (!module.may_use(Op::Barrier)) return;
  if (has_only_single_threads(module)) {
    return for_each_inst(module, [](Inst* inst) {
      if (inst->op == Op::Barrier) inst->remove();
    });
  }
  module.arena.with_scratch([&](Arena& scratch) { place_barriers(module, scratch); });
}

}  // namespace refract::wgsl
