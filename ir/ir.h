#pragma once

#include "ir/op.h"
#include "ir/type.h"
#include "support/context.h"

namespace refract {
class Sources;
}

/// Structured SSA: `if`, `switch` and `loop` own nested blocks, so no backend rebuilds structure.
/// A value is visible from its definition to the end of its block, nested blocks included.
namespace refract::ir {

class Bindings;
class Library;
class PassObserver;
struct Block;
struct EntryPoint;
struct Function;
struct Inst;
struct Linkage;
struct Options;
struct Resource;
struct StageVariable;
struct Value;

/// Walks a linked list. The current node may be removed; nodes added right after it are skipped.
template <typename Node>
class Chain {
 public:
  explicit Chain(Node* first) : node_(first), next_(first ? first->next : nullptr) {}

  Chain begin() const { return *this; }
  std::nullptr_t end() const { return nullptr; }
  bool operator!=(std::nullptr_t) const { return node_ != nullptr; }
  Node* operator*() const { return node_; }
  void operator++() { *this = Chain(next_); }

 private:
  Node* node_;
  Node* next_;
};

/// One operand of one instruction, linked into its value's list of uses.
struct Use {
  Value* value = nullptr;
  Inst* user = nullptr;
  Use* next = nullptr;
  Use** link = nullptr;  // What points to this use.

  void set(Value* replacement);
  u32 index() const;
};

enum class ValueKind : u8 { Constant, Global, Parameter, Function, Inst };

struct Value {
  ValueKind kind;
  bool is_min_precision = false;  // Its HLSL type is `min16float` or the like, so 16 bits will do.
  u32 id = 0;                     // Dense within the module, so tables about values can be arrays.
  const Type* type = nullptr;
  Name name;  // The author's, or a hint; printers make it unique.
  Loc loc;
  Use* first_use = nullptr;  // Constants keep no uses.

  /// Null if this is not a `T`.
  template <typename T>
  T* as() {
    return kind == T::kKind ? static_cast<T*>(this) : nullptr;
  }
  template <typename T>
  const T* as() const {
    return kind == T::kKind ? static_cast<const T*>(this) : nullptr;
  }
  /// Null if this is not an instruction with that operation.
  Inst* as(Op op);

  Chain<Use> uses() const { return Chain(first_use); }
  bool is_used() const { return first_use != nullptr; }
  bool has_one_use() const { return first_use != nullptr && first_use->next == nullptr; }
  void replace_uses_with(Value* replacement);
};

/// A constant with a name is a `static const`, which printers declare once, at module scope.
struct Constant : Value {
  static constexpr ValueKind kKind = ValueKind::Constant;
  u64 bits = 0;           // A scalar's own encoding, zero-extended: an f16 is its 16 bits.
  List<Constant*> parts;  // Empty when a composite is all zero: use `Module::part`.

  i64 integer() const;  // Of an integer or bool, extended as its type says.
  double real() const;  // Of a float.
  bool is_zero() const;
  bool equals(const Constant& other) const;
};

enum class Space : u8 {
  Function,  // Of a `Var`; never of a global.
  Private,
  Workgroup,
  Input,     // Loaded only at the top of its entry point.
  Output,    // Stored only right before its entry point's returns.
  Resource,  // A value, not a pointer: a texture, sampler or buffer, or arrays of one.
  Override,  // A value, not a pointer: a specialization constant.
  Uniform,   // These two are what a layout pass makes of buffer resources.
  Storage,
};

struct Global : Value {
  static constexpr ValueKind kKind = ValueKind::Global;
  Space space = Space::Private;
  Constant* initializer = nullptr;  // Private: null is zero. Override: the default.
  u32 override_id = 0;
  Resource* resource = nullptr;       // For Resource, Uniform and Storage.
  StageVariable* variable = nullptr;  // For Input and Output.
  const Linkage* linkage = nullptr;   // For a Private that is the host's.
};

/// A pointer parameter points to the caller's own local, which nothing else in the call can
/// reach. Only one that `needs_root` may point elsewhere, until its function is specialized.
struct Parameter : Value {
  static constexpr ValueKind kKind = ValueKind::Parameter;
  Function* function = nullptr;
  /// The destination of an atomic, or a method's `this`: may be any part of any variable or buffer.
  bool needs_root = false;
};

struct Block {
  Inst* first = nullptr;
  Inst* last = nullptr;
  Inst* owner = nullptr;  // Null for a function's body.
  Function* function = nullptr;
  List<Constant*> labels;  // Of a switch's case.
  bool is_default = false;

  Chain<Inst> insts() const { return Chain(first); }
  /// Null until the block is finished.
  Inst* terminator() const;
  /// Links an instruction that is in no block. A null `before` appends.
  void insert(Inst* inst, Inst* before);
};

struct Inst : Value {
  static constexpr ValueKind kKind = ValueKind::Inst;
  Op op = Op::Let;
  bool is_precise = false;
  bool names_colors = false;  // Its components are written `rgba`.
  u32 immediate = 0;
  const Native* native = nullptr;
  std::span<Use> operands;
  std::span<Block*> blocks;
  Block* block = nullptr;  // Null once removed.
  Inst* previous = nullptr;
  Inst* next = nullptr;

  u32 operand_count() const { return static_cast<u32>(operands.size()); }
  Value* operand(u32 index) const { return operands[index].value; }
  void set_operand(u32 index, Value* value) { operands[index].set(value); }
  Function* callee() const;
  Function* function() const { return block->function; }
  /// The operation's effects, refined by the operands and by `native`.
  u8 effects() const;

  /// Takes it out of its block, keeping its operands, to be inserted elsewhere.
  void unlink();
  /// Removes it for good, with its blocks.
  void remove();
  /// Replaces its uses and removes it. An unnamed instruction inherits its name.
  void replace_with(Value* replacement);
};

/// Its `type` is its result's, and its uses are its calls. Functions never recurse.
struct Function : Value {
  static constexpr ValueKind kKind = ValueKind::Function;
  std::span<Parameter*> parameters;
  Block* body = nullptr;
  EntryPoint* entry = nullptr;  // An entry point has no parameters, result or callers.
  const Linkage* linkage = nullptr;
  /// Set by `simplify`, and cleared by any edit of the body, so that only what changed is looked at again.
  bool is_simplified = false;
  bool has_effect = false;  // These two are known while `is_simplified`.
  List<Function*> callees;
};

inline Inst* Value::as(Op op) {
  Inst* inst = as<Inst>();
  return inst && inst->op == op ? inst : nullptr;
}

class Module {
 public:
  Module(Context& shared, const Options& settings);

  Context& context;
  Arena& arena;
  const Options& options;
  Library* library = nullptr;
  const Sources* sources = nullptr;
  Bindings* bindings = nullptr;   // From `assign_bindings`.
  void* backend_state = nullptr;  // What one target's passes tell each other and its printer.
  PassObserver* observer = nullptr;
  /// If set, lowering gives every other entry point only its inputs and outputs.
  u32 only_entry = kUnset;
  Types types;
  /// Every resource that the source declares is here, used or not, in declaration order.
  Vec<Global*> globals;
  /// In no set order: see `callees_first`.
  Vec<Function*> functions;
  Vec<EntryPoint*> entries;
  /// The host's own code that the output quotes. No generated name may hide a word of it.
  Vec<string_view> host_text{arena};

  Name name(string_view text) const { return context.names.intern(text); }
  u32 value_count() const { return value_count_; }
  /// False if no such instruction was ever made: a pass's cue to do nothing.
  bool may_use(Op op) const { return made_[static_cast<u32>(op)]; }
  /// The same for an instruction that `is_precise`, and for a constant that is infinite or NaN.
  bool may_be_precise = false;
  bool may_be_non_finite = false;
  /// For a pass that has removed them all.
  void note_unused(Op op) { made_[static_cast<u32>(op)] = false; }

  // Given a vector or matrix type, the first three repeat the number.
  Constant* from_bits(const Type* type, u64 bits);
  Constant* integer(const Type* type, i64 value);  // Converts it if the type is a float or bool.
  Constant* real(const Type* type, double value);  // Rounds to nearest.
  Constant* zero(const Type* type);
  Constant* composite(const Type* type, List<Constant*> parts);  // One for each part; copies the list.
  Constant* part(Constant* composite, u32 index);
  Constant* named(const Constant* value, Name name, Loc loc);

  /// `type` is what it holds: a space of variables wraps it in a pointer.
  Global* add_global(Space space, const Type* type, Name name, Loc loc = {});
  /// With an empty body.
  Function* add_function(Name name, const Type* result, List<const Type*> parameters, Loc loc = {});
  Parameter* make_parameter(Function* function, const Type* type, Name name);
  /// In no block yet, with `block_count` empty blocks of its own. Most callers want a `Builder`.
  Inst* make_inst(Op op, const Type* type, List<Value*> operands, u32 block_count = 0);
  void set_operands(Inst* inst, List<Value*> operands);
  /// Room for a value for each part of `type`.
  template <typename T>
  std::span<T> room_for_parts(const Type* type) {
    grow(type->count);
    return arena.array<T>(type->count);
  }

 private:
  template <typename T>
  T* make_value(const Type* type);
  /// Counts what is made, and abandons the compile past a limit: a few lines can ask for any amount.
  void grow(size_t amount);
  /// Instructions lie side by side, so that the processor fetches ahead of a pass that walks them.
  void* room_for_inst();
  /// Shaders repeat a few numbers, so one that was made lately is shared.
  Constant* scalar_constant(const Type* type, u64 bits);

  static constexpr u32 kRecentScalars = 256;
  Constant* recent_scalars_[kRecentScalars] = {};
  Inst* next_inst_ = nullptr;
  u32 spare_insts_ = 0;
  size_t size_ = 0;
  u32 value_count_ = 0;
  bool made_[256] = {};
};

/// Moves `first` and all that follow it in its block to `target`, ahead of `before` (null appends).
void move_insts(Inst* first, Block* target, Inst* before);

/// Visits each instruction, an owner before its blocks. The visitor may remove the instruction
/// it is given or add around it; what it adds is not visited.
void for_each_inst(Block* block, Callback<void(Inst*)> visit);
void for_each_inst(Module& module, Callback<void(Inst*)> visit);

/// The functions that `roots` reach, themselves included, each after all that it calls.
List<Function*> callees_first(Module& module, List<Function*> roots);
/// The same, from every entry point.
List<Function*> callees_first(Module& module);

/// The instruction of each use, as they are before any is changed.
List<Inst*> users_of(Module& module, const Value* value);

/// Follows `Access` back to a `Var`, `Global`, `Parameter`, `BufferData`, `BufferAt` or `TexelPointer`.
Value* root_of(Value* pointer);
/// The constant that `value` is, seen through `Let`; or null.
Constant* constant_of(Value* value);

}  // namespace refract::ir
