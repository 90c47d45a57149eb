#pragma once

#include "ir/ir.h"

namespace refract::wgsl {

/// Why the threads of a group may not agree on something.
enum class Doubt : u8 {
  Thread,    // It depends on which thread asks.
  Unproven,  // It is the same for all of them, but WGSL's rules do not show that.
};

/// What depends on what, by the rules of WGSL's "Uniformity" section. It follows each local through
/// its assignments and each function apart for each call, so it doubts whatever WGSL doubts and
/// little else.
class UniformityGraph {
 public:
  enum class Kind : u8 { Value, Condition, Flow };
  /// How far a doubt carries: one that came in through an argument does not leave by the result,
  /// since each call has its own edges for that.
  enum Reach : u8 { kNone, kFromCaller, kOwn };

  struct Edge;
  struct Node {
    ir::Inst* inst;  // For a condition, the instruction whose first operand it is. May be null.
    Kind kind;
    Reach reach[2] = {};
    bool is_required = false;  // A barrier needs it to be uniform.
    Edge* first_out = nullptr;
    Edge* first_in = nullptr;
    u64 parameters = 0;           // Those of its own function that it depends on.
    const Node* cause = nullptr;  // One step towards what makes it depend on the thread.

    bool has(Doubt doubt) const { return reach[static_cast<u32>(doubt)] != kNone; }
  };

  struct Barrier {
    ir::Inst* inst;
    Node* flow;
  };

  /// An `Unproven` doubt stops at each required condition, on the promise that the caller settles it.
  UniformityGraph(ir::Module& module, Arena& arena);

  List<Barrier> barriers() const { return barriers_.list(); }
  List<Node*> conditions() const { return conditions_.list(); }
  /// False also for a value made after the graph.
  bool is_uniform(const ir::Value* value) const;

 private:
  class FunctionWalker;
  enum class Passage : u8 { Plain, IntoCall, OutOfCall, IntoGlobal, OnlyForWgsl };

  /// The nodes by which a function is entered and left.
  struct Ports {
    Node* start;
    Node* result;
    std::span<Node*> parameters;
    std::span<Node*> pointees;  // What each pointer parameter points to on return.
  };

  Node* add_node(Kind kind, ir::Inst* inst, List<Node*> sources = {});
  void add_edge(Node* from, Node* to, Passage passage = Passage::Plain);
  void mark_required(Node* flow);
  void spread(Doubt doubt);
  void spread_parameters(const Ports& ports);

  ir::Module& module_;
  Arena& arena_;
  /// By value; null for one that is uniform. A pointer's is its address's, and a store's its control flow's.
  std::span<Node*> nodes_;
  Map<const ir::Function*, Ports> ports_;
  Map<const ir::Global*, Node*> private_nodes_;
  Vec<Node*> origins_[2];                        // By `Doubt`.
  Vec<Pair<const ir::Value*, Node*>> premises_;  // Of `forgets_the_thread`, each with its conclusion.
  Vec<Barrier> barriers_;
  Vec<Node*> conditions_;
};

}  // namespace refract::wgsl
