#include "sema/sema.h"
#include "sema/stage_interface.h"

namespace refract::sema {

namespace {

constexpr Error<1> kNoEntry{"no-entry-point", "there is no function '{}' to be the entry point"};
constexpr Error<> kNoEntries{
    "no-entry-points",
    "no function is marked [shader(\"...\")]: name an entry point with -E and its stage with -T"};
constexpr Error<1> kTooManyEntries{"too-many-entry-points", "one compile has at most {} entry points"};
constexpr Error<1> kAmbiguousEntry{"ambiguous-entry-point", "more than one function is named '{}'"};
constexpr Error<1> kNoStage{"no-stage", "'{}' has no stage: give one with -T or [shader(\"...\")]"};
constexpr Error<3> kStageConflict{"stage-conflict",
                                  "'{}' is marked as a {} shader, but the profile is for a {} shader"};
constexpr Error<1> kUnsupportedStage{
    "unsupported-stage", "no target has {} shaders: only vertex, pixel and compute shaders can be compiled"};
constexpr Error<1> kThreadCount{
    "thread-count",
    "the compute shader '{}' needs [numthreads(x, y, z)], with 1 to 1024 threads in all and z at most 64"};

struct StageName {
  string_view profile;
  string_view attribute;
};

/// The first three are in the order of `ir::Stage`.
constexpr StageName kStageNames[] = {{"vs", "vertex"},   {"ps", "pixel"},        {"cs", "compute"},
                                     {"gs", "geometry"}, {"hs", "hull"},         {"ds", "domain"},
                                     {"ms", "mesh"},     {"as", "amplification"}};

/// Empty for a library.
string_view stage_of_profile(string_view profile) {
  for (const StageName& name : kStageNames) {
    if (name.profile == profile) return name.attribute;
  }
  return {};
}

bool choose_stage(Lowerer& lowerer, const Function& function, string_view requested, ir::Stage& stage) {
  const Attributes& attributes = *function.attributes;
  const Loc loc = attributes.shader_loc ? attributes.shader_loc : function.loc;
  if (!requested.empty() && !attributes.shader.empty() && requested != attributes.shader) {
    lowerer.diagnostics.report(loc, kStageConflict, function.name, attributes.shader, requested);
    return false;
  }
  const string_view name = requested.empty() ? attributes.shader : requested;
  for (const ir::Stage candidate : {ir::Stage::Vertex, ir::Stage::Pixel, ir::Stage::Compute}) {
    stage = candidate;
    if (ir::name_of(stage) == name) return true;
  }
  if (name.empty()) {
    lowerer.diagnostics.report(loc, kNoStage, function.name);
  } else {
    lowerer.diagnostics.report(loc, kUnsupportedStage, name);
  }
  return false;
}

void set_workgroup_size(Lowerer& lowerer, const Function& function, ir::EntryPoint& entry) {
  const Attributes& attributes = *function.attributes;
  u64 total = 1;
  for (u32 axis = 0; axis < 3; ++axis)
    total *= entry.workgroup_size[axis] = min(attributes.threads[axis], 1025U);
  if (total == 0 || total > 1024 || entry.workgroup_size[2] > 64) {
    lowerer.diagnostics.report(attributes.threads_loc ? attributes.threads_loc : function.loc, kThreadCount,
                               function.name);
  }
}

bool is_uniform(const Variable& parameter) {
  return parameter.modifiers.has(ast::Modifier::Uniform) || innermost(parameter.type)->is(TypeKind::Object);
}

/// For each `uniform` parameter, a global to stand for it; their data is in `$Params`, as with DXC.
List<const Variable*> declare_uniform_parameters(Lowerer& lowerer, const Function& function) {
  const std::span<const Variable*> globals = lowerer.arena.array<const Variable*>(function.parameters.size());
  UniformBlock* block = nullptr;
  for (size_t i = 0; i < globals.size(); ++i) {
    if (!is_uniform(*function.parameters[i])) continue;
    auto* global = lowerer.arena.make<Variable>(*function.parameters[i]);
    globals[i] = global;
    if (contains_unknown(global->type)) continue;
    if (contains_object(global->type)) declare_binding(lowerer, {.variable = global});
    if (!holds_data(global->type)) continue;
    if (!block) {
      const Declared declared{.name = lowerer.module.name("$Params"),
                              .loc = global->loc,

                              .attributes = function.attributes};
      block = lowerer.arena.make<UniformBlock>(declared, Vec<Variable*>(lowerer.arena), false, true);
    }
    global->block = block;
    block->members.push(global);
  }
  if (block) declare_binding(lowerer, {.block = block});
  return globals;
}

/// Of the latest entry point.
bool needs_body(const ir::Module& module) {
  return module.only_entry == ir::kUnset || module.only_entry + 1 == module.entries.size();
}

/// The entry point loads its inputs, calls the author's function and stores its outputs.
void call_from_entry(Lowerer& lowerer, const Function& function, ir::EntryPoint& entry) {
  ir::Builder& builder = lowerer.builder;
  const List<const Variable*> uniforms = declare_uniform_parameters(lowerer, function);
  StageInterface interface(lowerer, entry);
  Vec<ir::Value*> arguments(lowerer.arena);
  for (u32 i = 0; i < function.parameters.count(); ++i) {
    const Variable& parameter = *function.parameters[i];
    builder.loc = parameter.loc;
    ir::Value* value = nullptr;
    if (uniforms[i]) {
      value = load(lowerer, uniform_place(lowerer, *uniforms[i]));
    } else if (parameter.is_input()) {
      value = interface.read(parameter);
    }
    arguments.push(parameter.is_output()
                       ? builder.var(lower_type(lowerer, parameter.type), parameter.name, value)
                       : value);
  }
  builder.loc = function.loc;
  ir::Value* result =
      needs_body(lowerer.module) ? builder.call(function_for(lowerer, function), arguments.list()) : nullptr;
  if (!function.type->is(TypeKind::Void))
    interface.write(function, {}, result ? result : lowerer.module.zero(lower_type(lowerer, function.type)));
  for (u32 i = 0; i < function.parameters.count(); ++i) {
    const Variable& parameter = *function.parameters[i];
    if (parameter.is_output() && !uniforms[i])
      interface.write(parameter, parameter.name, builder.load(arguments[i]));
  }
  builder.add_return();
}

void add_entry(Lowerer& lowerer, const Function& function, string_view requested_stage) {
  ir::Module& module = lowerer.module;
  ir::Stage stage = ir::Stage::Vertex;
  if (!choose_stage(lowerer, function, requested_stage, stage)) return;
  // Each is matched with every other, to link the stages.
  constexpr u32 kMaxEntries = 1024;
  if (module.entries.size() == kMaxEntries) {
    lowerer.diagnostics.report(function.loc, kTooManyEntries, kMaxEntries);
    module.context.abandon();
  }
  ir::Function* wrapper = module.add_function(function.name, module.types.void_type(), {}, function.loc);
  ir::EntryPoint& entry = *module.entries.push(lowerer.arena.make<ir::EntryPoint>(
      function.name, stage, wrapper, Vec<ir::Global*>(lowerer.arena), Vec<ir::Global*>(lowerer.arena)));
  wrapper->entry = &entry;
  entry.has_early_depth_stencil = function.attributes->has_early_depth_stencil;
  if (stage == ir::Stage::Compute) set_workgroup_size(lowerer, function, entry);
  lowerer.builder.move_to_end(wrapper->body);
  if (needs_body(module)) lower_effectful_statics(lowerer);
  call_from_entry(lowerer, function, entry);
}

ir::Function* add_plain_caller(Lowerer& lowerer, const Function& function) {
  ir::Function* callee = function_for(lowerer, function);
  ir::Function* caller = lowerer.module.add_function(function.name, callee->type, {}, function.loc);
  caller->parameters = lowerer.arena.array<ir::Parameter*>(callee->parameters.size());
  Vec<ir::Value*> arguments(lowerer.arena);
  for (u32 i = 0; i < function.parameters.count(); ++i) {
    caller->parameters[i] =
        lowerer.module.make_parameter(caller, callee->parameters[i]->type, function.parameters[i]->name);
    arguments.push(caller->parameters[i]);
  }
  lowerer.builder.move_to_end(caller->body);
  lowerer.builder.loc = function.loc;
  lower_effectful_statics(lowerer);
  lowerer.builder.add_return(lowerer.builder.call(callee, arguments.list()));
  return caller;
}

/// A function at file scope wins over one in a namespace, and one that looks like an entry point over a
/// helper.
const Function* find_entry(Lowerer& lowerer, string_view name) {
  const string_view unqualified = name.substr(name.rfind(':') + 1);
  const Function* found = nullptr;
  const Function* rival = nullptr;
  Suggestion suggestion(unqualified);
  const auto rank = [](const Function* function) {
    return (function->is_at_file_scope ? 4 : 0) + (function->attributes->shader.empty() ? 0 : 2) +
           (function->annotations->semantic || function->attributes->threads_loc ? 1 : 0);
  };
  for (const Function* function : lowerer.program.functions) {
    if (function->self || !function->body || function->name != unqualified) continue;
    if (found && rank(function) < rank(found)) continue;
    rival = found && rank(function) == rank(found) ? found : nullptr;
    found = function;
  }
  if (rival)
    lowerer.diagnostics.report(found->loc, kAmbiguousEntry, name).note(rival->loc, "the other is here");
  if (found) return found;
  for (const Function* function : lowerer.program.functions) suggestion.consider(function->name.text());
  Diagnostic& error = lowerer.diagnostics.report({}, kNoEntry, name);
  if (!suggestion.best().empty()) error.note({}, "did you mean '{}'?", suggestion.best());
  return nullptr;
}

void add_entries(Lowerer& lowerer, const EntryRequest& request, Vec<ir::Function*>& plain_callers) {
  const string_view stage = stage_of_profile(request.profile);
  if (request.name.empty()) {
    bool has_found = false;
    for (const Function* function : lowerer.program.functions) {
      const string_view marked = function->attributes->shader;
      if (marked.empty() || !function->body || function->self || (!stage.empty() && marked != stage))
        continue;
      add_entry(lowerer, *function, stage);
      has_found = true;
    }
    const bool has_default = !stage.empty() || request.may_be_plain;
    if (!has_found && !has_default) lowerer.diagnostics.report({}, kNoEntries);
    if (has_found || !has_default) return;
  }
  const Function* function = find_entry(lowerer, request.name.empty() ? "main" : request.name);
  if (!function) return;
  if (!request.may_be_plain || !stage.empty()) return add_entry(lowerer, *function, stage);
  if (function->attributes->threads_loc)
    return add_entry(lowerer, *function, ir::name_of(ir::Stage::Compute));
  plain_callers.push(add_plain_caller(lowerer, *function));
}

}  // namespace

bool lower(Program& program, List<EntryRequest> entries, Sources& sources, ir::Module& module) {
  Lowerer lowerer(program, module);
  const u32 errors_before = lowerer.diagnostics.error_count();
  module.library = make_library(sources, module);
  for (const Binding& binding : program.bindings) declare_binding(lowerer, binding);
  const u32 earlier_entries = module.entries.size();
  Vec<ir::Function*> plain_callers(module.arena);
  for (const EntryRequest& request : entries) add_entries(lowerer, request, plain_callers);
  if (entries.empty()) lower_exports(lowerer);
  lower_pending(lowerer);
  report_recursion(lowerer);
  if (lowerer.diagnostics.error_count() > errors_before) return false;
  propagate_precision(lowerer);
  for (const ir::EntryPoint* entry : module.entries.list().subspan(earlier_entries))
    initialize_statics(lowerer, entry->function);
  for (ir::Function* caller : plain_callers) initialize_statics(lowerer, caller);
  return true;
}

}  // namespace refract::sema
