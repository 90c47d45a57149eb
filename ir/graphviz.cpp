#include "ir/graphviz.h"

#include "ir/jumps.h"
#include "ir/print.h"

namespace refract::ir {
namespace {

class GraphWriter {
 public:
  GraphWriter(Module& module, Text& out) : arena_(module.arena), out_(out), lines_(first_lines(module)) {}

  void write(const Function* function) {
    out_ << "  subgraph cluster_" << function->id << " {\n    label=\"";
    write_escaped(function->name.text());
    out_ << "\"\n";
    write_block(function->body, nodes_++, {});
    out_ << "  }\n";
  }

 private:
  /// The node that each way out of a block leads to.
  struct Targets {
    u32 on_yield = 0;
    u32 on_break = 0;
    u32 on_continue = 0;
  };

  void write_escaped(string_view text) {
    for (const char c : text) out_ << (c == '"' || c == '\\' ? "\\" : "") << c;
  }

  void write_edge(u32 from, u32 to, string_view label = {}) {
    out_.format("    n{} -> n{}", from, to);
    if (!label.empty()) out_ << " [label=\"" << label << "\"]";
    out_ << '\n';
  }

  /// Gives the instruction that ends the node.
  const Inst* write_node(u32 node, const Inst* inst) {
    out_.format("    n{} [label=\"", node);
    for (;; inst = inst->next) {
      write_escaped(lines_.get(inst));
      out_ << "\\l";
      if (!inst->blocks.empty() || !inst->next) break;
    }
    out_ << "\"]\n";
    return inst;
  }

  string_view label_of(const Block* block) {
    if (block->owner->op == Op::If) return block == block->owner->blocks[0] ? "true" : "false";
    Text label(arena_);
    for (const Constant* value : block->labels) label << (label.empty() ? "" : ", ") << value->integer();
    if (block->is_default) label << (label.empty() ? "default" : ", default");
    return label.view();
  }

  void write_construct(const Inst* inst, u32 node, u32 after, Targets outer) {
    if (inst->op == Op::Loop) {
      const u32 header = nodes_;
      nodes_ += 3;
      write_edge(node, header);
      for (u32 i = 0; i < 3; ++i)
        write_block(inst->blocks[i], header + i, {header + (i + 1) % 3, after, header + 2});
      return;
    }
    for (const Block* block : inst->blocks) {
      write_edge(node, nodes_, label_of(block));
      write_block(block, nodes_++, {after, inst->op == Op::If ? outer.on_break : after, outer.on_continue});
    }
  }

  void write_block(const Block* block, u32 node, Targets targets) {
    const Inst* end = write_node(node, block->first);
    while (!end->blocks.empty()) {
      const u32 after = nodes_++;
      write_construct(end, node, after, targets);
      node = after;
      end = write_node(node, end->next);
    }
    const bool is_loop_test =
        end->op == Op::Yield && block->owner->op == Op::Loop && own_operand_count(end) > 0;
    if (end->op == Op::Yield) write_edge(node, targets.on_yield, is_loop_test ? "true" : "");
    if (end->op == Op::Break || is_loop_test) write_edge(node, targets.on_break, is_loop_test ? "false" : "");
    if (end->op == Op::Continue) write_edge(node, targets.on_continue);
  }

  Arena& arena_;
  Text& out_;
  Map<const Inst*, string_view> lines_;
  u32 nodes_ = 0;
};

}  // namespace

void print_graphviz(Module& module, Text& out) {
  out << "digraph {\n  node [shape=box, fontname=monospace]\n";
  GraphWriter writer(module, out);
  for (const Function* function : module.functions) writer.write(function);
  out << "}\n";
}

}  // namespace refract::ir
