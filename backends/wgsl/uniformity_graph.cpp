#include "backends/wgsl/uniformity_graph.h"

#include "backends/wgsl/fences.h"
#include "backends/wgsl/thread_arithmetic.h"
#include "ir/resource.h"
#include "ir/stage.h"

namespace refract::wgsl {

using namespace ir;

struct UniformityGraph::Edge {
  Node* from;
  Node* to;
  Edge* next_out;
  Edge* next_in;
  Passage passage;
};

namespace {

enum Jump : u8 { kBreaks = 1, kContinues = 2, kReturns = 4 };

u64 bit_of_parameter(size_t index) { return u64{1} << min<size_t>(index, 63); }

/// What was put in the place that an `Extract` takes, or null if that cannot be seen.
Value* part_taken_by(const Inst* extract) {
  Value* whole = extract->operand(0);
  while (const Inst* copy = whole->as(Op::Let)) whole = copy->operand(0);
  const Inst* construct = whole->as(Op::Construct);
  return construct && construct->operand_count() == whole->type->count
             ? construct->operand(extract->immediate)
             : nullptr;
}

bool depends_on_lane(Op op) {
  return op == Op::WaveLaneIndex || op == Op::WaveIsFirstLane || op == Op::WavePrefixSum ||
         op == Op::WavePrefixProduct;
}

}  // namespace

class UniformityGraph::FunctionWalker {
 public:
  FunctionWalker(UniformityGraph& graph, Function* function)
      : graph_(graph),
        arena_(graph.arena_),
        function_(function),
        slots_(arena_),
        locals_(arena_),
        changes_(arena_),
        premises_(arena_) {}

  Ports walk() {
    const size_t count = function_->parameters.size();
    ports_ = {graph_.add_node(Kind::Flow, nullptr), value_node(nullptr), arena_.array<Node*>(count),
              arena_.array<Node*>(count)};
    for (size_t i = 0; i < count; ++i) {
      const Parameter* parameter = function_->parameters[i];
      ports_.parameters[i] = value_node(nullptr);
      if (parameter->type->is(TypeKind::Pointer)) {
        ports_.pointees[i] = value_node(nullptr);
        add_local(parameter, ports_.parameters[i]);
      } else {
        node_of(parameter) = ports_.parameters[i];
      }
    }
    flow_ = ports_.start;
    if (function_->entry && function_->entry->stage != Stage::Compute) doubt(flow_, Doubt::Thread);
    walk(function_->body);
    return ports_;
  }

 private:
  struct Change {
    u32 slot;
    Node* before;
  };

  /// What one local may hold where paths meet.
  struct Merge {
    u32 slot;
    Node* node;
    Node* latest = nullptr;  // The last source that it was given.
    u32 latest_arrival = 0;
    u32 arrivals = 0;  // Of paths that changed it.
  };

  /// Where the paths from one point meet again. Only the locals that they change cost anything.
  struct Meeting {
    u32 first_change;
    u32 slot_count;
    Vec<Merge> merges;
    Map<u64, u32> merge_numbers;  // By slot, from one.
    u32 arrivals = 0;
  };

  Node*& node_of(const Value* value) { return graph_.nodes_[value->id]; }
  Node* value_node(Inst* inst, List<Node*> sources = {}) {
    return graph_.add_node(Kind::Value, inst, sources);
  }
  Node* doubt(Node* node, Doubt why) { return graph_.origins_[static_cast<u32>(why)].push(node); }

  void add_local(const Value* root, Node* initial) {
    slots_[root] = locals_.size();
    locals_.push(initial);
  }

  void set_local(u32 slot, Node* node) {
    changes_.push({slot, locals_[slot]});
    locals_[slot] = node;
  }

  Meeting new_meeting() {
    return {changes_.size(), locals_.size(), Vec<Merge>(arena_), Map<u64, u32>(arena_)};
  }

  void arrive_at(Meeting& meeting) {
    ++meeting.arrivals;
    for (u32 i = meeting.first_change; i < changes_.size(); ++i) {
      const u32 slot = changes_[i].slot;
      if (slot >= meeting.slot_count) continue;
      u32& number = meeting.merge_numbers[slot];
      if (!number) {
        meeting.merges.push({slot, value_node(nullptr)});
        number = meeting.merges.size();
      }
      Merge& merge = meeting.merges[number - 1];
      if (merge.latest != locals_[slot]) graph_.add_edge(merge.latest = locals_[slot], merge.node);
      if (merge.latest_arrival != meeting.arrivals) ++merge.arrivals;
      merge.latest_arrival = meeting.arrivals;
    }
  }

  /// Undoes what has changed since the paths to `meeting` parted.
  void go_back(const Meeting& meeting) {
    while (changes_.size() > meeting.first_change) {
      const Change change = changes_.pop();
      locals_[change.slot] = change.before;
    }
  }

  void resume_from(const Meeting& meeting) {
    go_back(meeting);
    for (const Merge& merge : meeting.merges) {
      if (merge.arrivals < meeting.arrivals) graph_.add_edge(locals_[merge.slot], merge.node);
      set_local(merge.slot, merge.node);
    }
  }

  /// Gives each local that the loop may change a node for what it holds as a turn starts.
  List<Merge> carry_locals(const Inst* loop) {
    Vec<Merge> carried(arena_);
    Set<const Value*> seen(arena_);
    const auto carry = [&](Inst* inst) {
      if (!(inst->effects() & kWrites)) return;
      for (const Use& use : inst->operands) {
        const u32* slot = slots_.find(root_of(use.value));
        if (!slot || !seen.add(root_of(use.value))) continue;
        set_local(*slot, carried.push({*slot, value_node(nullptr, {locals_[*slot]})}).node);
      }
    };
    for (Block* block : loop->blocks) for_each_inst(block, carry);
    return carried.list();
  }

  /// Gives the `Jump`s that leave the block.
  u8 walk(Block* block) {
    u8 jumps = 0;
    for (Inst* inst : block->insts()) {
      switch (inst->op) {
        case Op::If:
        case Op::Switch: jumps |= walk_branch(inst); break;
        case Op::Loop: jumps |= walk_loop(inst); break;
        case Op::Break: arrive_at(*break_target_); return jumps | kBreaks;
        case Op::Continue: arrive_at(*continue_target_); return jumps | kContinues;
        case Op::Return: walk_return(inst); return jumps | kReturns;
        case Op::Call: walk_call(inst); break;
        case Op::Barrier: graph_.barriers_.push({inst, flow_}); break;
        case Op::Var:
          add_local(inst,
                    value_node(inst, {inst->operands.empty() ? nullptr : node_of(inst->operand(0)), flow_}));
          break;
        case Op::Load: node_of(inst) = contents(inst, inst->operand(0)); break;
        case Op::Store:
        case Op::StoreSwizzle:
          node_of(inst) = flow_;
          assign(inst, inst->operand(0), node_of(inst->operand(1)));
          break;
        default: walk_operation(inst);
      }
    }
    return jumps;
  }

  /// Makes control flow depend on the instruction's first operand.
  void branch_on(Inst* inst) {
    if (inst->operands.empty() || !node_of(inst->operand(0))) return;
    Node* condition =
        graph_.conditions_.push(graph_.add_node(Kind::Condition, inst, {node_of(inst->operand(0))}));
    flow_ = graph_.add_node(Kind::Flow, nullptr, {flow_, condition});
  }

  u8 walk_branch(Inst* branch) {
    Node* before = flow_;
    branch_on(branch);
    Node* inside = flow_;
    Node* ends = graph_.add_node(Kind::Flow, nullptr);
    if (branch->is_used()) node_of(branch) = value_node(branch, {ends});
    Meeting after = new_meeting();
    Meeting* outer_target = break_target_;
    if (branch->op == Op::Switch) break_target_ = &after;
    u8 jumps = 0;
    for (Block* block : branch->blocks) {
      go_back(after);
      flow_ = inside;
      jumps |= walk(block);
      graph_.add_edge(flow_, ends);
      if (block->last->op != Op::Yield) continue;
      arrive_at(after);
      if (branch->is_used()) graph_.add_edge(node_of(block->last->operand(0)), node_of(branch));
    }
    break_target_ = outer_target;
    resume_from(after);
    if (branch->op == Op::Switch) jumps &= ~kBreaks;
    flow_ = jumps ? ends : before;
    return jumps;
  }

  u8 walk_loop(Inst* loop) {
    Node* before = flow_;
    Node* turn = flow_ = graph_.add_node(Kind::Flow, loop, {before});
    const List<Merge> carried = carry_locals(loop);
    Meeting after = new_meeting();
    Meeting* outer_targets[] = {break_target_, continue_target_};
    break_target_ = &after;

    u8 jumps = walk(loop->blocks[0]);
    branch_on(loop->blocks[0]->last);
    arrive_at(after);
    Meeting latch = new_meeting();
    continue_target_ = &latch;
    jumps |= walk(loop->blocks[1]);
    if (loop->blocks[1]->last->op == Op::Yield) arrive_at(latch);
    resume_from(latch);
    jumps |= walk(loop->blocks[2]);
    branch_on(loop->blocks[2]->last);
    if (!loop->blocks[2]->last->operands.empty()) arrive_at(after);

    for (const Merge& local : carried) graph_.add_edge(locals_[local.slot], local.node);
    graph_.add_edge(flow_, turn);
    break_target_ = outer_targets[0];
    continue_target_ = outer_targets[1];
    resume_from(after);
    flow_ = jumps & kReturns ? turn : before;
    return jumps & kReturns;
  }

  void walk_return(Inst* inst) {
    if (!inst->operands.empty())
      graph_.add_edge(value_node(inst, {node_of(inst->operand(0)), flow_}), ports_.result);
    for (size_t i = 0; i < ports_.pointees.size(); ++i) {
      if (ports_.pointees[i])
        graph_.add_edge(locals_[slots_.get(function_->parameters[i])], ports_.pointees[i]);
    }
  }

  void walk_call(Inst* call) {
    const Ports callee = graph_.ports_.get(call->callee());
    graph_.add_edge(graph_.add_node(Kind::Flow, call, {flow_}), callee.start, Passage::IntoCall);
    const std::span<Node*> arguments = arena_.array<Node*>(callee.parameters.size());
    for (u32 i = 0; i < arguments.size(); ++i) {
      Value* argument = call->operand(i + 1);
      arguments[i] = callee.pointees[i] ? contents(call, argument) : node_of(argument);
      graph_.add_edge(arguments[i], callee.parameters[i], Passage::IntoCall);
    }
    const auto outcome = [&](Node* port) {
      Node* node = value_node(call);
      graph_.add_edge(port, node, Passage::OutOfCall);
      for (size_t i = 0; i < arguments.size(); ++i) {
        if (port->parameters & bit_of_parameter(i)) graph_.add_edge(arguments[i], node);
      }
      return node;
    };
    node_of(call) = outcome(callee.result);
    for (u32 i = 0; i < arguments.size(); ++i) {
      if (callee.pointees[i]) assign(call, call->operand(i + 1), outcome(callee.pointees[i]));
    }
  }

  /// A private variable has one node for all that is ever stored in it.
  Node* stores_to(const Global* global) {
    Node*& node = graph_.private_nodes_[global];
    if (!node) node = doubt(value_node(nullptr), Doubt::Unproven);
    return node;
  }

  Node* contents(Inst* inst, Value* pointer) {
    Node* address = node_of(pointer);
    const Value* root = root_of(pointer);
    const auto* global = root->as<Global>();
    if (!global) return value_node(nullptr, {address, locals_[slots_.get(root)]});
    switch (global->space) {
      case Space::Private: return value_node(nullptr, {address, stores_to(global)});
      case Space::Workgroup: return doubt(value_node(inst, {address}), Doubt::Unproven);
      case Space::Storage:
        return is_writable(*global->resource) ? doubt(value_node(inst, {address}), Doubt::Unproven) : address;
      case Space::Input:
        if (global->variable->system_value == SystemValue::GroupId) return nullptr;
        return doubt(value_node(inst), Doubt::Thread);
      default: return address;
    }
  }

  void assign(Inst* inst, Value* pointer, Node* value) {
    const Value* root = root_of(pointer);
    const auto* global = root->as<Global>();
    if (global && global->space != Space::Private) return;
    Node* stored = value_node(inst, {value, node_of(pointer), flow_});
    if (global) return graph_.add_edge(stored, stores_to(global), Passage::IntoGlobal);
    const u32 slot = slots_.get(root);
    if (pointer != root || inst->op == Op::StoreSwizzle) graph_.add_edge(locals_[slot], stored);
    set_local(slot, stored);
  }

  bool has_doubted_operand(const Inst* inst) {
    for (const Use& use : inst->operands) {
      if (node_of(use.value)) return true;
    }
    return false;
  }

  void walk_operation(Inst* inst) {
    Node*& node = node_of(inst);
    premises_.clear();
    if (has_doubted_operand(inst) && forgets_the_thread(inst, premises_)) {
      node = doubt(value_node(inst), Doubt::Unproven);
      for (const Value* premise : premises_) graph_.premises_.push({premise, node});
      return;
    }
    // WGSL doubts each part of a value if it doubts any.
    if (const Value* part =
            inst->op == Op::Extract && node_of(inst->operand(0)) ? part_taken_by(inst) : nullptr) {
      node = value_node(inst, {node_of(part)});
      graph_.add_edge(node_of(inst->operand(0)), node, Passage::OnlyForWgsl);
      return;
    }
    const u8 effects = inst->effects();
    if ((effects & kWrites) || depends_on_lane(inst->op)) {
      node = doubt(value_node(inst), Doubt::Thread);
    } else if ((effects & (kReads | kConvergent)) || is_wave(inst->op)) {
      node = doubt(value_node(inst), Doubt::Unproven);
    }
    for (const Use& use : inst->operands) {
      Node* operand = node_of(use.value);
      if (operand && !node) node = value_node(inst);
      graph_.add_edge(operand, node);
    }
  }

  UniformityGraph& graph_;
  Arena& arena_;
  Function* function_;
  Ports ports_{};
  Map<const Value*, u32> slots_;
  Vec<Node*> locals_;  // By slot: what each local holds here.
  Vec<Change> changes_;
  Vec<Value*> premises_;
  Node* flow_ = nullptr;
  Meeting* break_target_ = nullptr;
  Meeting* continue_target_ = nullptr;
};

UniformityGraph::UniformityGraph(Module& module, Arena& arena)
    : module_(module),
      arena_(arena),
      nodes_(arena.array<Node*>(module.value_count())),
      ports_(arena),
      private_nodes_(arena),
      origins_{Vec<Node*>(arena), Vec<Node*>(arena)},
      premises_(arena),
      barriers_(arena),
      conditions_(arena) {
  for (Function* function : callees_first(module)) {
    const Ports ports = FunctionWalker(*this, function).walk();
    spread_parameters(ports);
    ports_[function] = ports;
  }
  for (const auto& [premise, conclusion] : premises_)
    add_edge(nodes_[premise->id], conclusion, Passage::IntoGlobal);
  for (const Barrier& barrier : barriers_) {
    if (must_be_uniform(barrier.inst)) mark_required(barrier.flow);
  }
  spread(Doubt::Thread);
  spread(Doubt::Unproven);
}

bool UniformityGraph::is_uniform(const Value* value) const {
  if (value->id >= nodes_.size()) return false;
  const Node* node = nodes_[value->id];
  return !node || (!node->has(Doubt::Thread) && !node->has(Doubt::Unproven));
}

UniformityGraph::Node* UniformityGraph::add_node(Kind kind, Inst* inst, List<Node*> sources) {
  Node* node = arena_.make<Node>(inst, kind);
  for (Node* source : sources) add_edge(source, node);
  return node;
}

void UniformityGraph::add_edge(Node* from, Node* to, Passage passage) {
  if (from)
    from->first_out = to->first_in = arena_.make<Edge>(from, to, from->first_out, to->first_in, passage);
}

void UniformityGraph::mark_required(Node* flow) {
  Vec<Node*> pending(arena_, {flow});
  while (!pending.empty()) {
    Node* node = pending.pop();
    if (node->is_required) continue;
    node->is_required = true;
    if (node->kind != Kind::Flow) continue;
    for (const Edge* edge = node->first_in; edge; edge = edge->next_in) pending.push(edge->from);
  }
}

void UniformityGraph::spread(Doubt doubt) {
  const auto index = static_cast<u32>(doubt);
  Vec<Node*>& queue = origins_[index];
  for (Node* origin : queue) origin->reach[index] = kOwn;
  for (u32 i = 0; i < queue.size(); ++i) {
    const Node* node = queue[i];
    if (doubt == Doubt::Unproven && node->kind == Kind::Condition && node->is_required) continue;
    for (const Edge* edge = node->first_out; edge; edge = edge->next_out) {
      Reach reach = node->reach[index];
      if (edge->passage == Passage::OnlyForWgsl && doubt == Doubt::Thread) {
        origins_[static_cast<u32>(Doubt::Unproven)].push(edge->to);
        continue;
      }
      if (edge->passage == Passage::OutOfCall && reach == kFromCaller) continue;
      if (edge->passage == Passage::IntoCall) reach = kFromCaller;
      if (edge->passage == Passage::IntoGlobal) reach = kOwn;
      if (edge->to->reach[index] >= reach) continue;
      if (doubt == Doubt::Thread && !edge->to->has(doubt)) edge->to->cause = node;
      queue.push(edge->to)->reach[index] = reach;
    }
  }
}

void UniformityGraph::spread_parameters(const Ports& ports) {
  Vec<const Edge*> part_edges(arena_);
  Vec<Node*> pending(arena_);
  for (size_t i = 0; i < ports.parameters.size(); ++i)
    pending.push(ports.parameters[i])->parameters = bit_of_parameter(i);
  while (!pending.empty()) {
    const Node* node = pending.pop();
    for (const Edge* edge = node->first_out; edge; edge = edge->next_out) {
      if (edge->passage == Passage::OnlyForWgsl) part_edges.push(edge);
      if (edge->passage != Passage::Plain || !(node->parameters & ~edge->to->parameters)) continue;
      pending.push(edge->to)->parameters |= node->parameters;
    }
  }
  // A call has no edges for these, so a part beside other parameters is doubted whatever they are.
  for (const Edge* edge : part_edges) {
    if (edge->from->parameters & ~edge->to->parameters)
      origins_[static_cast<u32>(Doubt::Unproven)].push(edge->to);
  }
}

}  // namespace refract::wgsl
