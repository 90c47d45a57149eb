#include <atomic>

#include "driver/arguments.h"
#include "driver/files.h"
#include "driver/variants.h"
#include "include/refract.h"

namespace refract {

namespace {

constexpr string_view kOutOfMemoryMessage = "error: out of memory [out-of-memory]\n";
constexpr refract_diagnostic kOutOfMemoryDiagnostic{
    REFRACT_ERROR, "out-of-memory", "out of memory", "", 0, 0};
constexpr refract_result kOutOfMemory{.status = REFRACT_OUT_OF_MEMORY,
                                      .diagnostics = &kOutOfMemoryDiagnostic,
                                      .diagnostic_count = 1,
                                      .messages = {kOutOfMemoryMessage.data(), kOutOfMemoryMessage.size()}};

/// Holds all the arenas of one compile, on whatever threads, to one cap.
struct Budget {
  Allocator source;
  std::atomic<size_t> left;

  void* allocate(size_t size) {
    size_t before = left;
    while (size <= before && !left.compare_exchange_weak(before, before - size)) {
    }
    return size <= before ? source.allocate(source.context, size) : nullptr;
  }

  void release(void* block, size_t size) {
    source.release(source.context, block, size);
    left += size;
  }

  Allocator allocator() {
    return {[](void* self, size_t size) { return static_cast<Budget*>(self)->allocate(size); },
            [](void* self, void* block, size_t size) { static_cast<Budget*>(self)->release(block, size); },
            this, source.usual_chunk};
  }
};

/// A result with the memory that it points into.
struct OwnedResult : refract_result {
  OwnedResult(Allocator source, size_t cap)
      : refract_result{}, budget{source, cap}, arena(budget.allocator(), cap) {}

  Budget budget;
  Arena arena;
};

const char* c_string(Arena& arena, string_view text) { return terminated(arena, text).data(); }
refract_text c_text(Arena& arena, string_view text) { return {c_string(arena, text), text.size()}; }

void export_outputs(OwnedResult& result, List<Output> outputs) {
  Arena& arena = result.arena;
  Vec<refract_output> exported(arena);
  for (const Output& output : outputs) {
    exported.push({output.kind, c_string(arena, output.path), c_string(arena, output.target),
                   c_string(arena, output.entry), c_text(arena, output.text)});
  }
  result.outputs = exported.data();
  result.output_count = exported.size();
}

void export_diagnostics(OwnedResult& result, const Diagnostics& diagnostics, const Sources& sources,
                        DiagnosticStyle style) {
  Arena& arena = result.arena;
  Vec<refract_diagnostic> exported(arena);
  const auto add = [&](refract_severity severity, string_view code, string_view message, Loc loc) {
    const Position position = sources.position(loc);
    exported.push({severity, c_string(arena, code), c_string(arena, message), c_string(arena, position.path),
                   position.line, position.column});
  };
  for (const Diagnostic* diagnostic : diagnostics.all()) {
    add(diagnostic->severity == Severity::Error ? REFRACT_ERROR : REFRACT_WARNING, diagnostic->code,
        diagnostic->message, diagnostic->loc);
    for (const Note& note : diagnostic->notes) add(REFRACT_NOTE, "", note.message, note.loc);
  }
  result.diagnostics = exported.data();
  result.diagnostic_count = exported.size();

  Text messages(arena);
  render_diagnostics(messages, diagnostics, sources, style);
  result.messages = c_text(arena, messages.view());
}

void export_dependencies(OwnedResult& result, List<string_view> paths) {
  Vec<const char*> exported(result.arena);
  for (const string_view path : paths) exported.push(c_string(result.arena, path));
  result.dependencies = exported.data();
  result.dependency_count = exported.size();
}

void compile(const refract_job& job, OwnedResult& result) {
  Arena& arena = result.arena;
  Context context(arena);
  Sources sources(arena);
  CallerFiles files(arena, job);
  Request request(arena);
  request.diagnostic_style.has_color = job.has_color != 0;

  Vec<string_view> arguments(arena);
  for (size_t i = 0; i < job.argument_count; ++i) arguments.push(job.arguments[i]);

  result.status = REFRACT_USAGE_ERROR;
  if (parse_arguments(context, arguments.list(), files, request)) {
    if (!request.inputs.empty()) files.provide_source(request.inputs[0]);
    const Outcome outcome = request.variants.empty()
                                ? run_pipeline(context, sources, files, request, request.defines.list())
                                : run_variants(context, sources, files, request, job);
    Vec<Output> outputs(arena, outcome.outputs);
    if (outcome.status == REFRACT_OK &&
        (request.writes_depfile || request.action == Action::ListDependencies)) {
      outputs.push(make_rule(context, request, outcome.outputs, files.found()));
    }
    const bool has_bad_rule = outcome.status == REFRACT_OK && context.diagnostics.has_errors();
    if (has_bad_rule) outputs.clear();
    result.status = has_bad_rule ? REFRACT_USAGE_ERROR : outcome.status;
    result.watches = request.watches ? 1 : 0;
    export_outputs(result, outputs.list());
  }
  export_diagnostics(result, context.diagnostics, sources, request.diagnostic_style);
  export_dependencies(result, files.found());
}

}  // namespace

}  // namespace refract

const refract_result* refract_compile(const refract_job* job) {
  using namespace refract;
  const Allocator allocator =
      job->allocate ? Allocator{job->allocate, job->release, job->allocator_context} : Allocator::system();
  const size_t cap = job->memory_cap ? job->memory_cap : SIZE_MAX;
  void* memory =
      cap >= sizeof(OwnedResult) ? allocator.allocate(allocator.context, sizeof(OwnedResult)) : nullptr;
  if (!memory) return &kOutOfMemory;

  auto* result = new (memory) OwnedResult(allocator, cap - sizeof(OwnedResult));
  if (result->arena.try_to([&] { compile(*job, *result); })) return result;
  refract_free(result);
  return &kOutOfMemory;
}

void refract_free(const refract_result* result) {
  using namespace refract;
  if (!result || result == &kOutOfMemory) return;
  auto* owned = static_cast<OwnedResult*>(const_cast<refract_result*>(result));
  const Allocator allocator = owned->budget.source;
  owned->~OwnedResult();
  allocator.release(allocator.context, owned, sizeof(OwnedResult));
}
