#include "ir/run/interpreter.h"

#include "ir/evaluate.h"
#include "ir/jumps.h"
#include "ir/number.h"
#include "ir/passes/unpack_typed_buffers.h"
#include "ir/run/waves.h"
#include "ir/stage.h"
#include "ir/texture_queries.h"

namespace refract::ir {
namespace {

constexpr Warning<1> kOutOfRange{"run-out-of-range", "'{}' is out of range"};
constexpr Warning<> kUninitialized{"run-uninitialized", "this uses a value that was never set"};
constexpr Warning<> kDivergentBarrier{"run-divergent-barrier",
                                      "only some threads of the workgroup reach this barrier"};
constexpr Warning<> kDivisionByZero{"run-division-by-zero",
                                    "a signed division by zero has no defined result"};
constexpr Error<1> kCannotRun{"run-unsupported", "'refract run' cannot execute {}"};
constexpr Error<1> kStepLimit{"run-step-limit", "the shader is still running after {} steps"};

/// Of blocks and calls together, so that running fits the stack.
constexpr u32 kMaxDepth = 300;

/// Why a thread is skipping instructions.
enum class Exit : u8 { None, Break, Continue, Return };

/// One value in every thread. Nothing recurses, so that is all the stack a shader needs.
struct Register {
  Cell* cells = nullptr;  // The value, or a variable's contents.
  size_t stride = 0;      // Between threads; zero where they share it.
  Place* places = nullptr;
};

Op step_of(Op atomic) {
  constexpr Op kSteps[] = {Op::Add, Op::And, Op::Or, Op::Xor, Op::Min, Op::Max};
  return kSteps[static_cast<u32>(atomic) - static_cast<u32>(Op::AtomicAdd)];
}

bool needs_derivatives(const Inst* inst) { return has_implicit_level(inst) && !TextureCall::of(inst).ddx; }

class Interpreter {
 public:
  Interpreter(Module& module, Function* function, const Dispatch& dispatch, Host& host)
      : module_(module), function_(function), dispatch_(dispatch), host_(host) {
    for (u32 axis = 0; axis < 3; ++axis)
      size_[axis] = function->entry ? function->entry->workgroup_size[axis] : 1;
    for (u32 thread = 0; thread < size_[0] * size_[1] * size_[2]; ++thread) everyone_.push(thread);
    exits_ = arena_.array<Exit>(everyone_.size());
  }

  const Cell* run(List<Cell*> arguments) {
    for (u32 i = 0; i < arguments.count(); ++i) {
      Parameter* parameter = function_->parameters[i];
      if (parameter->type->is(TypeKind::Pointer)) place(parameter, 0) = {.cells = arguments[i]};
      copy_cells(cells(parameter, 0), arguments[i], parameter->type);
    }
    const u32* groups = dispatch_.groups;
    for (group_[2] = 0; group_[2] < groups[2] && !has_stopped_; ++group_[2]) {
      for (group_[1] = 0; group_[1] < groups[1] && !has_stopped_; ++group_[1]) {
        for (group_[0] = 0; group_[0] < groups[0] && !has_stopped_; ++group_[0]) run_workgroup();
      }
    }
    return cells(function_, 0);
  }

 private:
  void run_workgroup() {
    for (Global* global : module_.globals) {
      if (global->is_used()) initialize(global);
    }
    run_block(function_->body, everyone_.list());
    resume(everyone_.list(), Exit::Return);
  }

  Register& register_of(Value* value) {
    Register& slot = registers_[value->id];
    if (slot.cells) return slot;
    const Global* global = value->as<Global>();
    const bool is_pointer = value->type->is(TypeKind::Pointer);
    const bool is_variable = is_pointer && (value->as(Op::Var) || (global && !global->resource));
    const bool is_shared =
        value->as<Constant>() || (global && global->space != Space::Private && !global->variable);
    const size_t count = memory_.cell_count(is_variable ? value->type->element : value->type);
    slot.stride = is_shared ? 0 : count;
    const u32 copies = is_shared ? 1 : everyone_.size() * (value->as(Op::Phi) ? 2 : 1);
    slot.cells = arena_.array<Cell>(1 + arena_.bytes_for(count, copies)).data();
    if (is_pointer) slot.places = arena_.array<Place>(everyone_.size()).data();
    for (u32 thread = 0; is_variable && thread < everyone_.size(); ++thread)
      slot.places[thread].cells = cells(value, thread);
    if (const Constant* constant = value->as<Constant>()) memory_.flatten(constant, slot.cells);
    return slot;
  }

  Cell* cells(Value* value, u32 thread) {
    const Register& slot = register_of(value);
    return slot.cells + thread * slot.stride;
  }

  /// Where a jump leaves its argument. The phi's own cells may yet be the argument for another.
  Cell* arriving(Inst* phi, u32 thread) { return cells(phi, everyone_.size() + thread); }

  Place& place(Value* pointer, u32 thread) { return register_of(pointer).places[thread]; }

  void copy_cells(Cell* to, const Cell* from, const Type* type) {
    std::memcpy(to, from, memory_.cell_count(type) * sizeof(Cell));
  }
  void fill(Cell* to, const Type* type, Cell value) {
    for (size_t i = memory_.cell_count(type); i > 0; --i) to[i - 1] = value;
  }

  void copy(Value* to, Value* from, u32 thread) {
    if (to->type->is(TypeKind::Pointer)) place(to, thread) = place(from, thread);
    copy_cells(cells(to, thread), cells(from, thread), to->type);
  }

  u32 local_id(u32 thread, u32 axis) const {
    return (axis == 0 ? thread : axis == 1 ? thread / size_[0] : thread / size_[0] / size_[1]) % size_[axis];
  }
  u32 dispatch_id(u32 thread, u32 axis) const { return group_[axis] * size_[axis] + local_id(thread, axis); }

  u32 system_value(SystemValue value, u32 thread, u32 axis) const {
    switch (value) {
      case SystemValue::DispatchThreadId: return dispatch_id(thread, axis);
      case SystemValue::GroupId: return group_[axis];
      case SystemValue::GroupThreadId: return local_id(thread, axis);
      case SystemValue::GroupIndex: return thread;
      case SystemValue::WaveLaneIndex: return thread % dispatch_.wave_size;
      case SystemValue::WaveLaneCount: return dispatch_.wave_size;
      default: return 0;
    }
  }

  void initialize(Global* global) {
    const Type* type = global->type->is(TypeKind::Pointer) ? global->type->element : global->type;
    if (global->space == Space::Resource) {
      // A resource is its global's number and its place in that array.
      const u64 first = u64{resources_.size()} << 32;
      if (cells(global, 0)->is_set) return;
      resources_.push(global->resource);
      for (size_t i = 0; i < memory_.cell_count(type); ++i) cells(global, 0)[i] = {first + i, true};
    } else if (global->resource) {
      if (place(global, 0).layout) return;
      const Resource& resource = *global->resource;
      const bool is_array = resource.type->is(TypeKind::Array) && type->is(TypeKind::Array);
      const Place whole{
          .bytes = is_array ? std::span<u8>() : bytes_of(resource, 0, resource.role, true),
          .layout = memory_.target_layout(is_array ? type->element : type, dispatch_.packing, global->space),
          .buffers = is_array ? &resource : nullptr};
      for (const u32 thread : everyone_) place(global, thread) = whole;
    } else {
      for (u32 thread = 0; thread < (register_of(global).stride ? everyone_.size() : 1); ++thread) {
        Cell* contents = cells(global, thread);
        fill(contents, type, {0, global->space != Space::Workgroup});
        if (global->initializer) memory_.flatten(global->initializer, contents);
        for (u32 axis = 0; global->variable && axis < min(type->count, 3U); ++axis) {
          contents[axis].bits = system_value(global->variable->system_value, thread, axis);
        }
      }
    }
  }

  std::span<u8> bytes_of(const Resource& resource, u32 element, ResourceRole role, bool is_lowered = false) {
    const std::span<u8> bytes =
        host_.bytes(resource, resource.element == kUnset ? element : resource.element, role, is_lowered);
    has_stopped_ |= module_.context.diagnostics.has_errors();
    return bytes;
  }

  template <size_t Arity, typename... Args>
  void stop(const Inst* inst, const Error<Arity>& error, const Args&... args) {
    if (!has_stopped_) module_.context.diagnostics.report(inst->loc, error, args...);
    has_stopped_ = true;
  }

  /// Each instruction warns once, for the first thread that gives it cause.
  template <size_t Arity, typename... Args>
  void warn(const Inst* inst, u32 thread, const Warning<Arity>& warning, const Args&... args) {
    if (!has_warned_.add(inst)) return;
    Diagnostic& diagnostic = module_.context.diagnostics.report(inst->loc, warning, args...);
    if (function_->entry && diagnostic.notes.empty()) {
      diagnostic.note({}, "in thread ({}, {}, {})", dispatch_id(thread, 0), dispatch_id(thread, 1),
                      dispatch_id(thread, 2));
    }
  }

  /// An unset value may be copied and computed with. It matters once it decides something or leaves the
  /// shader.
  void require_set(const Inst* inst, Value* value, u32 thread) {
    for (const Cell& cell : List<Cell>(cells(value, thread), memory_.cell_count(value->type))) {
      if (!cell.is_set) return warn(inst, thread, kUninitialized);
    }
  }

  u64 scalar_operand(const Inst* inst, u32 index, u32 thread) {
    require_set(inst, inst->operand(index), thread);
    return cells(inst->operand(index), thread)->bits;
  }

  void spell(Value* value, u32 thread) {
    const Inst* inst = value->as<Inst>();
    if (inst && inst->op >= Op::TextureLoad && inst->op <= Op::TexelPointer) return spell_texel(inst, thread);
    const bool is_step =
        inst && (inst->op == Op::Access || inst->op == Op::Index || inst->op == Op::Extract ||
                 inst->op == Op::BufferData || inst->op == Op::BufferAt || inst->op == Op::Load);
    if (!is_step || (value->name && !value->type->is(TypeKind::Pointer))) {
      spelling_ << (value->name ? value->name.text() : "value");
      return;
    }
    spell(inst->operand(0), thread);
    if (inst->op == Op::BufferData || inst->op == Op::Load) return;
    const Type* whole = inst->op == Op::Access ? inst->operand(0)->type->element : inst->operand(0)->type;
    const i64 index = inst->op == Op::Extract ? inst->immediate
                                              : decode_integer(inst->operand(1)->type->scalar,
                                                               cells(inst->operand(1), thread)->bits);
    whole->is(TypeKind::Struct) ? spelling_ << '.' << whole->members[static_cast<size_t>(index)].name
                                : spelling_ << '[' << index << ']';
  }

  void spell_texel(const Inst* inst, u32 thread) {
    const TextureCall call = TextureCall::of(inst);
    spell(call.texture, thread);
    string_view separator = "[";
    for (Value* part : {call.coords, call.layer}) {
      for (u32 i = 0; part && i < part->type->count; ++i, separator = ", ")
        spelling_ << separator << decode_integer(part->type->scalar, cells(part, thread)[i].bits);
    }
    spelling_ << ']';
  }

  /// Good until the next call.
  string_view spelling(Value* value, u32 thread) {
    spelling_.truncate(0);
    spell(value, thread);
    return spelling_.view();
  }

  void trace(const Inst* inst, u32 thread, Value* target, const Type* type, const Cell* value) {
    if (!dispatch_.is_traced || (root_of(target)->as(Op::Var) && !root_of(target)->name)) return;
    host_.trace(inst->loc, {dispatch_id(thread, 0), dispatch_id(thread, 1), dispatch_id(thread, 2)},
                spelling(target, thread), type, value);
  }

  void resume(List<u32> threads, Exit handled) {
    for (const u32 thread : threads) {
      if (exits_[thread] == handled) exits_[thread] = Exit::None;
    }
  }

  /// Runs it for those `candidates` that are not skipping and that it `chooses`. False if there are none.
  bool run_block(const Block* block, List<u32> candidates, Callback<bool(u32)> chooses) {
    Vec<u32>*& known = threads_of_[block];
    Vec<u32>& threads = *(known ? known : known = arena_.make<Vec<u32>>(arena_));
    threads.clear();
    for (const u32 thread : candidates) {
      if (exits_[thread] == Exit::None && chooses(thread)) threads.push(thread);
    }
    if (threads.empty() || has_stopped_) return false;
    if (++depth_ > kMaxDepth) stop(block->first, kCannotRun, "calls and blocks that are nested this deeply");
    for (Inst* inst = block->first; inst && !threads.empty() && !has_stopped_; inst = inst->next) {
      steps_ += threads.size();
      if (steps_ > dispatch_.step_limit) stop(inst, kStepLimit, dispatch_.step_limit);
      for_each_argument(inst, [&](Inst* phi, Use& argument) {
        for (const u32 thread : threads)
          copy_cells(arriving(phi, thread), cells(argument.value, thread), phi->type);
      });
      if (inst->blocks.empty() && inst->op != Op::Call) {
        run_inst(inst, threads.list());
      } else {
        run_control(inst, threads.list());
        threads.remove_if([&](u32 thread) { return exits_[thread] != Exit::None; });
      }
      if (!dispatch_.is_traced || !inst->name || inst->type->is(TypeKind::Pointer) ||
          inst->type->has_resource)
        continue;
      for (const u32 thread : threads) trace(inst, thread, inst, inst->type, cells(inst, thread));
    }
    --depth_;
    return true;
  }

  bool run_block(const Block* block, List<u32> candidates) {
    return run_block(block, candidates, [](u32) { return true; });
  }

  void run_control(Inst* inst, List<u32> threads) {
    if (inst->op == Op::Call) return run_call(inst, threads);
    if (inst->op == Op::Loop) {
      while (run_block(inst->blocks[0], threads)) {
        run_block(inst->blocks[1], threads);
        resume(threads, Exit::Continue);
        run_block(inst->blocks[2], threads);
      }
    } else {
      for (const Block* block : inst->blocks)
        run_block(block, threads,
                  [&](u32 thread) { return chosen_block(inst, scalar_operand(inst, 0, thread)) == block; });
    }
    if (inst->op != Op::If) resume(threads, Exit::Break);
  }

  void run_call(Inst* call, List<u32> threads) {
    Function* callee = call->callee();
    for (const u32 thread : threads) {
      for (u32 i = 1; i < call->operand_count(); ++i)
        copy(callee->parameters[i - 1], call->operand(i), thread);
      fill(cells(callee, thread), callee->type, {});
    }
    run_block(callee->body, threads);
    resume(threads, Exit::Return);
    for (const u32 thread : threads) copy(call, callee, thread);
  }

  void run_inst(Inst* inst, List<u32> threads) {
    const Op op = inst->op == Op::Native ? inst->native->meaning : inst->op;
    if (is_wave(op)) return run_waves(op, inst, threads);
    if (op == Op::Barrier) {
      if ((inst->immediate & kGroupSync) && threads.count() != everyone_.size())
        warn(inst, threads[0], kDivergentBarrier);
      return;
    }
    for (const u32 thread : threads) {
      if (op <= Op::Index) {
        run_move(op, inst, thread);
      } else if (op <= Op::FaceForward) {
        run_arithmetic(op, inst, thread);
      } else if (op <= Op::StoreSwizzle) {
        run_memory(op, inst, thread);
      } else if (op <= Op::DecrementCounter) {
        run_buffer(inst, thread);
      } else if (is_atomic(op)) {
        run_atomic(op, inst, thread);
      } else if (is_texture(inst->op) && !needs_derivatives(inst)) {
        run_texture(inst, thread);
      } else if (is_terminator(op)) {
        run_terminator(inst, thread);
      } else if (op == Op::Phi) {
        copy_cells(cells(inst, thread), arriving(inst, thread), inst->type);
      } else if (op == Op::IsHelperLane) {
        *cells(inst, thread) = {0, true};
      } else {
        return stop(inst, kCannotRun,
                    format(arena_, "'{}'", inst->native ? inst->native->spelling : info(op).text));
      }
    }
  }

  void run_waves(Op op, Inst* inst, List<u32> threads) {
    const auto cells_of = [&](Value* value, u32 thread) { return cells(value, thread); };
    while (!threads.empty()) {
      size_t count = 1;
      while (count < threads.size() &&
             threads[count] / dispatch_.wave_size == threads[0] / dispatch_.wave_size)
        ++count;
      run_wave_operation(op, inst, {threads.first(count), dispatch_.wave_size, cells_of});
      threads = threads.subspan(count);
    }
  }

  void run_terminator(const Inst* inst, u32 thread) {
    Inst* owner = inst->block->owner;
    if (inst->op != Op::Yield) {
      exits_[thread] = inst->op == Op::Break      ? Exit::Break
                       : inst->op == Op::Continue ? Exit::Continue
                                                  : Exit::Return;
    }
    if (own_operand_count(inst) == 0) return;
    if (inst->op == Op::Return) {
      copy(inst->function(), inst->operand(0), thread);
      if (inst->function() == function_) require_set(inst, inst->operand(0), thread);
      trace(inst, thread, inst->function(), inst->function()->type, cells(inst->operand(0), thread));
    } else if (owner->op != Op::Loop) {
      copy(owner, inst->operand(0), thread);
    } else if (scalar_operand(inst, 0, thread) == 0) {
      exits_[thread] = Exit::Break;
    }
  }

  void run_move(Op op, Inst* inst, u32 thread) {
    Cell* result = cells(inst, thread);
    if (op == Op::Let) {
      copy(inst, inst->operand(0), thread);
    } else if (op == Op::Construct) {
      Cell* next = result;
      for (const Use& part : inst->operands) {
        copy_cells(next, cells(part.value, thread), part.value->type);
        next += memory_.cell_count(part.value->type);
      }
      if (next == result + 1) fill(result, inst->type, *result);
    } else {
      run_extract(inst, op == Op::Extract ? inst->immediate : scalar_operand(inst, 1, thread), thread);
    }
  }

  void run_extract(Inst* inst, u64 index, u32 thread) {
    const Type* type = inst->operand(0)->type;
    const Cell* whole = cells(inst->operand(0), thread);
    Cell* result = cells(inst, thread);
    if (type->count == 0) {  // An unbounded array of resources has only its first element's cells.
      for (size_t i = 0; i < memory_.cell_count(inst->type); ++i) {
        result[i] = {whole[i].bits + static_cast<u32>(memory_.cell_offset(type, index)), true};
      }
    } else if (index < type->count) {
      copy_cells(result, whole + memory_.cell_offset(type, index), inst->type);
    } else {
      warn(inst, thread, kOutOfRange, spelling(inst, thread));
      // An index past the end of an array of resources picks the last.
      type->has_resource ? copy_cells(result, whole + memory_.cell_offset(type, type->count - 1), inst->type)
                         : fill(result, inst->type, {0, true});
    }
  }

  /// Whether component `i` of a result comes only from cells that are set.
  bool is_defined(Op op, const Inst* inst, u32 i, u32 thread) {
    const auto component = [&](u32 operand) {
      return cells(inst->operand(operand), thread)[inst->operand(operand)->type->count == 1 ? 0 : i];
    };
    if (op == Op::Swizzle) return cells(inst->operand(0), thread)[lane_of(inst->immediate, i)].is_set;
    if (op == Op::Select) return component(0).is_set && component(component(0).bits ? 1 : 2).is_set;
    const bool is_by_component = op < Op::Any && inst->type->is_scalar_or_vector() &&
                                 op != Op::MatrixMultiply &&
                                 inst->type->count == inst->operand(0)->type->count;
    for (const Use& use : inst->operands) {
      const List<Cell> all(cells(use.value, thread), scalar_count(use.value->type));
      for (const Cell& cell :
           is_by_component ? List<Cell>(all.subspan(min(size_t{i}, all.size() - 1), 1)) : all) {
        if (!cell.is_set) return false;
      }
    }
    return true;
  }

  void run_arithmetic(Op op, Inst* inst, u32 thread) {
    u64 bits[4][kMaxScalars];
    Numbers operands[3];
    bool is_all_set = true;
    for (u32 n = 0; n < inst->operand_count(); ++n) {
      operands[n] = {inst->operand(n)->type, bits[n]};
      const Cell* source = cells(inst->operand(n), thread);
      for (u32 i = scalar_count(operands[n].type); i-- > 0;) {
        bits[n][i] = source[i].bits;
        is_all_set &= source[i].is_set;
      }
    }
    const bool is_signed_division =
        (op == Op::Divide || op == Op::Remainder) && is_signed(inst->type->scalar);
    if (is_signed_division && contains(List<u64>(bits[1], inst->type->count), u64{0}))
      warn(inst, thread, kDivisionByZero);
    compute(op, inst->type, List<Numbers>(operands, inst->operand_count()), inst->immediate, bits[3]);
    Cell* result = cells(inst, thread);
    for (u32 i = scalar_count(inst->type); i-- > 0;)
      result[i] = {bits[3][i], is_all_set || is_defined(op, inst, i, thread)};
  }

  void read(const Inst* inst, u32 thread, Cell* value) {
    Value* pointer = inst->operand(0);
    if (!memory_.read(place(pointer, thread), pointer->type->element, value))
      warn(inst, thread, kOutOfRange, spelling(pointer, thread));
  }

  void write(const Inst* inst, u32 thread, const Cell* value) {
    Value* pointer = inst->operand(0);
    if (!memory_.write(place(pointer, thread), pointer->type->element, value))
      warn(inst, thread, kOutOfRange, spelling(pointer, thread));
    if (!pointer->type->has_resource) trace(inst, thread, pointer, pointer->type->element, value);
  }

  void run_memory(Op op, Inst* inst, u32 thread) {
    if (op == Op::Var) {
      if (inst->operands.empty()) return fill(cells(inst, thread), inst->type->element, {});
      copy_cells(cells(inst, thread), cells(inst->operand(0), thread), inst->type->element);
      if (!inst->type->has_resource) trace(inst, thread, inst, inst->type->element, cells(inst, thread));
    } else if (op == Op::Access) {
      const Place whole = place(inst->operand(0), thread);
      const u64 index = scalar_operand(inst, 1, thread);
      place(inst, thread) = whole.buffers ? Place{.bytes = bytes_of(*whole.buffers, static_cast<u32>(index),
                                                                    ResourceRole::Resource, true),
                                                  .layout = whole.layout}
                                          : memory_.part(whole, inst->operand(0)->type->element, index);
    } else if (op == Op::Load) {
      read(inst, thread, cells(inst, thread));
    } else if (op == Op::Store) {
      if (!place(inst->operand(0), thread).cells) require_set(inst, inst->operand(1), thread);
      write(inst, thread, cells(inst->operand(1), thread));
    } else {
      Cell vector[4];
      read(inst, thread, vector);
      for (u32 i = 0; i < inst->operand(1)->type->count; ++i)
        vector[lane_of(inst->immediate, i)] = cells(inst->operand(1), thread)[i];
      write(inst, thread, vector);
    }
  }

  /// With its flattened index. Null after an error.
  Pair<const Resource*, u32> resource_in(const Inst* user, Value* value, u32 thread) {
    const Cell handle = *cells(value, thread);
    if (!value->type->is_resource() || !handle.is_set || handle.bits >> 32 >= resources_.size()) {
      stop(user, kCannotRun, "an access to a resource variable that was never set");
      return {};
    }
    const Resource* resource = resources_[handle.bits >> 32];
    return {resource, resource->element == kUnset ? static_cast<u32>(handle.bits) : resource->element};
  }

  void run_texture(Inst* inst, u32 thread) {
    const TextureCall call = TextureCall::of(inst);
    for (const Use& use : inst->operands.subspan(1)) require_set(inst, use.value, thread);
    const auto [resource, element] = resource_in(inst, call.texture, thread);
    const Texture* texture = resource ? host_.texture(*resource, element) : nullptr;
    const Sampler unused;
    const Sampler* sampler = &unused;
    if (call.sampler) {
      const auto [owner, index] = resource_in(inst, call.sampler, thread);
      sampler = owner ? host_.sampler(*owner, index) : nullptr;
    }
    has_stopped_ |= !texture || !sampler;
    if (has_stopped_) return;
    const auto cells_of = [&](Value* value) { return cells(value, thread); };
    const TextureAccess access{*texture, *sampler, cells_of};
    if (inst->op < Op::TextureLoad || inst->op > Op::TexelPointer) return access.look_up(inst);

    const std::span<u8> bytes = access.texel(inst);
    if (inst->op == Op::TexelPointer) {
      place(inst, thread) = {.bytes = bytes};
    } else if (bytes.empty()) {
      warn(inst, thread, kOutOfRange, spelling(inst, thread));
      fill(cells(inst, thread), inst->type, {0, true});
    } else if (inst->op == Op::TextureLoad) {
      decode_texel(*texture->format, bytes.data(), cells(inst, thread));
    } else {
      encode_texel(*texture->format, cells(call.texel, thread), bytes.data());
      trace(inst, thread, inst, call.texel->type, cells(call.texel, thread));
    }
  }

  void run_buffer(Inst* inst, u32 thread) {
    Cell* result = cells(inst, thread);
    if (inst->op == Op::ArrayLength) {
      *result = {Memory::length(place(inst->operand(0), thread)), true};
      return;
    }
    const auto [found, element] = resource_in(inst, inst->operand(0), thread);
    if (!found) return;
    const Resource& resource = *found;
    const Type* buffer = inst->operand(0)->type;
    const bool is_counted = inst->op == Op::IncrementCounter || inst->op == Op::DecrementCounter;
    Place data{.bytes = bytes_of(resource, element, is_counted ? ResourceRole::Counter : resource.role)};
    if (is_counted) {
      memory_.read(data, inst->type, result);
      const Cell after{
          static_cast<u32>(inst->op == Op::IncrementCounter ? result->bits + 1 : result->bits - 1), true};
      memory_.write(data, inst->type, &after);
      if (inst->op == Op::DecrementCounter) *result = after;
    } else if (inst->op == Op::BufferAt) {
      data.offset = scalar_operand(inst, 1, thread);
      data.layout = memory_.layouts.of(inst->type->element, Packing::Tight);
      place(inst, thread) = data;
    } else {
      data.layout = memory_.layouts.of_buffer(buffer, packing_of(resource, module_.options));
      data.format = packed_format(module_, resource);
      if (inst->op == Op::BufferData) place(inst, thread) = data;
      const bool is_raw = buffer->shape.buffer == BufferKind::Raw;
      if (inst->op == Op::BufferLength) *result = {is_raw ? data.bytes.size() : Memory::length(data), true};
    }
  }

  /// MSL's form takes the expected value in a variable, leaves there what it found, and gives whether they
  /// matched.
  void exchange_as_cpp(Inst* inst, u32 thread, Cell found) {
    Cell& expected = *place(inst->operand(1), thread).cells;
    const bool matches = expected.bits == found.bits;
    expected = found;
    *cells(inst, thread) = {matches ? 1U : 0U, true};
    if (matches) write(inst, thread, cells(inst->operand(2), thread));
  }

  void run_atomic(Op op, Inst* inst, u32 thread) {
    Cell found;
    read(inst, thread, &found);
    if (op == Op::AtomicCompareExchange && inst->operand(1)->type->is(TypeKind::Pointer))
      return exchange_as_cpp(inst, thread, found);
    if (op != Op::AtomicStore) *cells(inst, thread) = found;
    if (op == Op::AtomicLoad ||
        (op == Op::AtomicCompareExchange && found.bits != scalar_operand(inst, 1, thread)))
      return;
    Cell next = *cells(inst->operands.back().value, thread);
    if (op <= Op::AtomicMax) {
      const u64 operand = next.bits;
      compute(step_of(op), inst->type, {{inst->type, &found.bits}, {inst->type, &operand}}, 0, &next.bits);
      next.is_set &= found.is_set;
    }
    write(inst, thread, &next);
  }

  Module& module_;
  Function* function_;
  const Dispatch& dispatch_;
  Host& host_;
  Arena& arena_ = module_.arena;
  Memory memory_{module_};
  std::span<Register> registers_ = arena_.array<Register>(module_.value_count());
  Vec<const Resource*> resources_{arena_};
  Vec<u32> everyone_{arena_};
  std::span<Exit> exits_;
  Map<const Block*, Vec<u32>*> threads_of_{arena_};
  Set<const Inst*> has_warned_{arena_};
  Text spelling_{arena_};
  u32 size_[3] = {};
  u32 group_[3] = {};
  u32 depth_ = 0;
  u64 steps_ = 0;
  bool has_stopped_ = false;
};

}  // namespace

const Cell* interpret(Module& module, Function* function, List<Cell*> arguments, const Dispatch& dispatch,
                      Host& host) {
  return Interpreter(module, function, dispatch, host).run(arguments);
}

}  // namespace refract::ir
