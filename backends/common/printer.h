#pragma once

#include "backends/common/inventory.h"
#include "backends/common/namer.h"
#include "backends/common/schedule.h"

namespace refract::backend {

/// Loosest first. Operators that people misread when they are mixed always get parentheses, which
/// is also WGSL's rule, so one table serves every target.
enum class Precedence : u8 {
  Lowest,
  Choice,
  Logical,
  Bitwise,
  Comparison,
  Shift,
  Sum,
  Product,
  Unary,
  Postfix,
};

/// Where the C-like languages differ in ways too small for a virtual function.
struct Syntax {
  /// Else a choice is `select(if_false, if_true, condition)`.
  bool has_choice_operator = true;
  bool has_condition_parentheses = true;
  bool has_comma_operator = true;
  /// Else pointer parameters are references, and no `&` or `*` is printed.
  bool has_pointers = false;
  /// Whether `f(a < b, c > d)` would read as a template.
  bool has_ambiguous_less = false;
  /// Structs, arrays and non-native matrices are built as `T{...}`.
  bool has_braced_aggregates = false;
  /// Whether `T()` is the zero of a composite.
  bool has_zero_constructor = false;
};

/// The parts of a loop that decide how it can be written.
struct LoopShape {
  ir::Value* entry_condition = nullptr;  // Null if it is always true; so is the next.
  ir::Value* repeat_condition = nullptr;
  bool has_header_statements = false;
  bool has_latch_statements = false;
  bool fits_for = false;
};

/// Prints function bodies for a C-like language. A target derives from this or from `CPrinter`,
/// spells types, literals and built-ins, and prints the module's declarations:
///
///   name_module();
///   for (const Type* type : inventory.structs) ...name_of(type), member_name(type, i)...
///   for (Function* function : inventory.functions) {
///     const u32 scope = namer.open_scope();
///     ...the signature, with name_of(function) and declare(parameter)...
///     body(function);
///     namer.close_scope(scope);
///   }
class Printer : protected Spellings {
 protected:
  /// With no `entries`, all of the module's.
  Printer(ir::Module& source, Text& text, const NamingRules& rules, const Syntax& dialect,
          List<ir::EntryPoint*> entries = {});
  ~Printer() = default;

  // What a target must supply, beside `spelling`. An `Op::Native` brings its own spelling.

  virtual void type(const ir::Type* type) = 0;
  /// A scalar. `is_mask` is for `append_integer`.
  virtual void literal(const ir::Constant* value, bool is_mask) = 0;
  /// Starts a local's declaration, up to but not including ` = value`. `initial` may be null.
  virtual void local(const ir::Type* type, Name name, bool is_mutable, ir::Value* initial) = 0;
  /// Whole lines, for a loop that fits neither `for` nor `while`.
  virtual void loop(ir::Inst* inst, const LoopShape& shape) = 0;
  virtual void switch_cases(ir::Inst* inst) = 0;

  // What a target may intercept, passing the rest on.

  /// The text of an instruction, without parentheses around it: a value, or an effect with no `;`.
  virtual void operation(ir::Inst* inst);
  /// A part of a struct. `base` is the struct or a pointer to it.
  virtual void member(ir::Value* base, u32 index);
  /// A whole statement, with its indentation and line end.
  virtual void statement(ir::Inst* inst);
  /// Comes ahead of each statement's lines.
  virtual void mark_line(Loc /*loc*/) {}
  /// A constant's value, even if it has a name.
  virtual void constant(ir::Constant* value);

  /// Names all that is in the inventory and has no name yet, entry points first, and makes the
  /// schedule. Fixed names are given before this, with `set_name`.
  void name_module();
  /// `name` is printed as it is, and so may be any expression that binds tightly, such as `in.uv`.
  void set_name(const ir::Value* value, Name name);
  /// Spares the structs in `type`, and their members, from `--minify`. Comes before `name_module`.
  void keep_names_in(const ir::Type* type);
  /// Gives it a name in the open scope, which `--minify` shortens.
  Name declare(const ir::Value* value);
  Name name_of(const ir::Value* value) const { return names_[value->id]; }
  Name name_of(const ir::Type* structure) const { return struct_names_.get(structure).name; }
  Name member_name(const ir::Type* structure, u32 index) const {
    return struct_names_.get(structure).members[index];
  }

  /// In parentheses if it binds more loosely than `context`. For a pointer, what it points to.
  void expression(ir::Value* value, Precedence context = Precedence::Lowest);
  void negated(ir::Value* condition, Precedence context = Precedence::Lowest);
  /// The operands from `first` on, with commas between.
  void arguments(ir::Inst* inst, u32 first = 0);

  /// From `{` to `}` and the line's end.
  void body(ir::Function* function);
  /// From `{` to `}`, in a scope of its own.
  void braced(ir::Block* block);
  /// The block's lines, in the open scope.
  void statements(ir::Block* block);
  /// A declaration, an assignment or a call, with no indentation or `;`.
  void simple_statement(ir::Inst* inst);
  /// `if (!condition) { break; }` for what a loop's header or latch yields, if it can be false.
  void break_unless(ir::Value* condition);
  Text& line();
  /// `{` and a line end, and deeper lines until `close`.
  void open();
  void close();

  ir::Module& module;
  Text& out;
  const Syntax syntax;
  Namer namer;
  const Inventory inventory;
  const Schedule* schedule = nullptr;

 private:
  struct StructNames {
    Name name;
    List<Name> members;
  };

  // expressions.cpp
  string_view spelling_of(const ir::Inst* inst);
  Precedence precedence_of(ir::Value* value);
  void argument(ir::Value* value, bool is_last);
  void pattern(ir::Inst* inst, string_view text);
  void binary(ir::Inst* inst, string_view symbol);
  void chained(ir::Value* value, string_view symbol, Precedence context);
  string_view symbol_of(ir::Value* value);
  ir::Value* without_splat(ir::Inst* inst, u32 side);
  void conditional(ir::Inst* branch);
  void choice(ir::Value* condition, ir::Value* if_true, ir::Value* if_false);
  void construct(ir::Inst* inst);
  void part(const ir::Inst* access, const ir::Type* composite, ir::Value* index, u32 position);
  void components(const ir::Inst* access, u32 lanes, u32 count);
  void assignment(ir::Inst* store);
  bool is_braced(const ir::Type* type) const;
  void name_struct(const ir::Type* structure);
  Name minified(const ir::Value* value, u32 number, Name name);

  // statements.cpp
  void head(string_view keyword, ir::Value* condition, bool is_negated = false);
  void if_chain(ir::Inst* branch);
  ir::Inst* else_if(const ir::Block* block) const;
  LoopShape shape_of(const ir::Inst* loop) const;
  void for_or_while(ir::Inst* loop, ir::Inst* counter);
  void control(ir::Inst* inst);
  void terminator(ir::Inst* inst);
  void deliver(ir::Inst* owner, ir::Value* value);
  ir::Inst* consumer_of(ir::Inst* control) const;
  ir::Inst* loop_counted_by(ir::Inst* variable) const;
  bool prints_nothing(const ir::Block* block) const;
  bool is_implied(const ir::Inst* terminator) const;

  std::span<Name> names_;
  Map<const ir::Type*, StructNames> struct_names_;
  Set<const ir::Type*> kept_types_{module.arena};
  Map<const ir::Value*, Name> plain_names_{module.arena};
  u32 indent_ = 0;
  bool is_in_mask_ = false;
};

}  // namespace refract::backend
