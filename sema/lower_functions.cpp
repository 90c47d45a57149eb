#include "sema/lower.h"

namespace refract::sema {

namespace {

constexpr Error<1> kRecursion{"recursion", "'{}' calls itself, which no shader may do"};
constexpr Error<1> kLocalAtomic{"local-atomic",
                                "'{}' needs part of a writable resource or a 'groupshared' variable"};

/// A method that only reads its object takes it by value.
bool is_by_pointer(const Function& function, const Variable& parameter) {
  return &parameter == function.self ? parameter.is_written : parameter.is_output();
}

List<const Variable*> all_parameters(Lowerer& lowerer, const Function& function) {
  Vec<const Variable*> parameters(lowerer.arena);
  parameters.reserve(function.parameters.size() + 1);
  if (function.self) parameters.push(function.self);
  for (const Variable* parameter : function.parameters) parameters.push(parameter);
  return parameters.list();
}

/// What to call an operator, by its first symbol.
string_view operator_word(string_view name) {
  constexpr string_view kSymbols = "+-*/[(";
  constexpr const char* kWords[] = {"plus", "minus", "times", "divide", "at", "call"};
  const string_view symbol = name.substr(string_view("operator").size());
  if (symbol.empty()) return "convert";
  const size_t index = kSymbols.find(symbol[0]);
  return index == string_view::npos ? "operator" : kWords[index];
}

Name lowered_name(Lowerer& lowerer, const Function& function) {
  if (!function.owner) return function.name;
  const string_view name =
      ast::is_operator(function.name) ? operator_word(function.name.text()) : function.name.text();
  return lowerer.module.name(
      format(lowerer.arena, "{}_{}", function.owner->name ? function.owner->name.text() : "Unnamed", name));
}

void lower_body(Lowerer& lowerer, const Function& function, ir::Function* lowered) {
  ir::Builder& builder = lowerer.builder;
  lowerer.function = &function;
  builder.move_to_end(lowered->body);
  const List<const Variable*> parameters = all_parameters(lowerer, function);
  for (u32 i = 0; i < parameters.count(); ++i) {
    const Variable& parameter = *parameters[i];
    ir::Value* value = lowered->parameters[i];
    builder.loc = parameter.loc;
    const bool needs_copy = parameter.is_written && !is_by_pointer(function, parameter);
    if (needs_copy) value = builder.var(value->type, parameter.name, value);
    lowerer.slot(parameter) = {value, value->type->is(ir::TypeKind::Pointer)};
  }
  lower_statement(lowerer, *function.body);
  builder.loc = function.syntax->body->closing_brace;
  if (!lowerer.is_terminated())
    builder.add_return(function.type->is(TypeKind::Void) ? nullptr : lowerer.module.zero(lowered->type));
}

/// HLSL copies an argument in and out. Where nothing could tell the difference, it is passed as it is.
class CallLowering {
 public:
  CallLowering(Lowerer& lowerer, const Expr& call)
      : lowerer_(lowerer), callee_(*call.function), arguments_(lowerer.arena), copies_(lowerer.arena) {
    const List<const Variable*> parameters = all_parameters(lowerer, callee_);
    arguments_.reserve(parameters.size());
    for (u32 i = 0; i < parameters.count(); ++i) {
      const Expr& argument = call.operand(i);
      arguments_.push(is_by_pointer(callee_, *parameters[i]) ? pass_by_pointer(*parameters[i], argument)
                                                             : lower_value(lowerer, argument));
    }
  }

  ir::Value* finish() {
    ir::Value* result = lowerer_.builder.call(function_for(lowerer_, callee_, is_rooted_), arguments_.list());
    for (const Copy& copy : copies_)
      store(lowerer_, copy.place,
            lower_conversion(lowerer_, lowerer_.builder.load(copy.temporary), copy.from, copy.to));
    return callee_.type->is(TypeKind::Void) ? nullptr : result;
  }

 private:
  struct Copy {
    ir::Value* temporary;
    const Place* place;
    const Type* from;
    const Type* to;
  };

  static bool is_shared(ir::Value* pointer) {
    const auto* global = ir::root_of(pointer)->as<ir::Global>();
    return global ? global->space != ir::Space::Private : !is_local(pointer);
  }

  ir::Value* pass_by_pointer(const Variable& parameter, const Expr& argument) {
    const Place* place = lower_place(lowerer_, argument);
    const ir::Type* type = lower_type(lowerer_, parameter.type);
    const bool is_self = &parameter == callee_.self;
    ir::Value* pointer = parameter.is_atomic_target ? address_of(lowerer_, place) : pointer_of(place);
    if (pointer && (pointer->type->element != type || !argument.is_place)) pointer = nullptr;
    if (parameter.is_atomic_target && !(pointer && is_shared(pointer)))
      lowerer_.diagnostics.report(argument.loc, kLocalAtomic, callee_.name);
    if (pointer && (parameter.is_atomic_target || (is_self && !is_local(pointer)))) {
      is_rooted_ |= is_self;
      return pointer;
    }
    const bool is_whole_local = pointer && ir::root_of(pointer) == pointer && is_local(pointer);
    if (is_whole_local && !contains(arguments_, pointer)) return pointer;

    ir::Value* initial = parameter.is_input() ? lower_conversion(lowerer_, load(lowerer_, place),
                                                                 argument.type, parameter.type)
                                              : nullptr;
    ir::Value* temporary = lowerer_.builder.var(type, parameter.name, initial);
    // Of two mentions of one whole variable, DXC keeps what the first is given.
    if (argument.is_place && !is_whole_local) copies_.push({temporary, place, parameter.type, argument.type});
    return temporary;
  }

  Lowerer& lowerer_;
  const Function& callee_;
  Vec<ir::Value*> arguments_;
  Vec<Copy> copies_;
  bool is_rooted_ = false;
};

}  // namespace

ir::Function* function_for(Lowerer& lowerer, const Function& function, bool is_rooted) {
  ir::Function* known = lowerer.functions.get({&function, is_rooted ? 1U : 0U});
  if (known && (!lowerer.outlives_passes || contains(lowerer.module.functions, known))) return known;
  const List<const Variable*> parameters = all_parameters(lowerer, function);
  Vec<const ir::Type*> types(lowerer.arena);
  for (const Variable* parameter : parameters) {
    const ir::Type* type = lower_type(lowerer, parameter->type);
    types.push(is_by_pointer(function, *parameter) ? lowerer.module.types.pointer(type) : type);
  }
  ir::Function* lowered = lowerer.module.add_function(
      lowered_name(lowerer, function), lower_type(lowerer, function.type), types.list(), function.loc);
  for (u32 i = 0; i < parameters.count(); ++i) {
    ir::Parameter& parameter = *lowered->parameters[i];
    parameter.name = parameters[i]->name;
    parameter.loc = parameters[i]->loc;
    parameter.is_min_precision = is_min_precision(parameters[i]->type);
    parameter.needs_root = parameters[i] == function.self ? is_rooted : parameters[i]->is_atomic_target;
  }
  lowerer.pending.push({&function, lowered});
  return lowerer.functions[{&function, is_rooted ? 1U : 0U}] = lowered;
}

void lower_pending(Lowerer& lowerer) {
  // A body may call further functions, and so add to the list.
  for (u32 i = 0; i < lowerer.pending.size(); ++i) {
    const PendingBody next = lowerer.pending[i];
    if (next.function->body) {
      lower_body(lowerer, *next.function, next.lowered);
    } else {
      lower_prototype(lowerer, *next.function, next.lowered);
    }
  }
  lowerer.pending.clear();
}

ir::Value* lower_call(Lowerer& lowerer, const Expr& call) { return CallLowering(lowerer, call).finish(); }

void report_recursion(Lowerer& lowerer) {
  enum class State : u8 { Unseen, Open, Closed };
  struct Frame {
    ir::Function* callee;
    ir::Use* next_call;
  };
  // Walks from callees to callers, as those are what the IR lists.
  Map<const ir::Function*, State> states(lowerer.arena);
  Vec<Frame> stack(lowerer.arena);
  const auto enter = [&](ir::Function* function) {
    State& state = states[function];
    if (state == State::Open)
      lowerer.diagnostics.report(function->loc, kRecursion, function->name)
          .note(stack.back().callee->loc, "by way of this function");
    if (state != State::Unseen) return;
    state = State::Open;
    stack.push({function, function->first_use});
  };
  for (ir::Function* start : lowerer.module.functions) {
    for (enter(start); !stack.empty();) {
      if (const ir::Use* call = stack.back().next_call) {
        stack.back().next_call = call->next;
        enter(call->user->function());
      } else {
        states[stack.pop().callee] = State::Closed;
      }
    }
  }
}

}  // namespace refract::sema
