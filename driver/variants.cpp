#include "driver/variants.h"

#include <atomic>

#include "driver/variant_outputs.h"
#include "support/chunk_pool.h"
#include "support/short_text.h"

namespace refract {

namespace {

/// An output with its hash, which is worked out before the thread takes its turn.
struct Hashed {
  const Output* output = nullptr;
  u32 hash = 0;

  bool operator==(const Hashed& other) const {
    return output->path == other.output->path && are_equal(output->text, other.output->text);
  }
};

u32 hash_of(const Hashed& key) { return key.hash; }

/// Each variant compiles in an arena of its own. They take turns with the main arena, which holds the
/// files and the distinct outputs.
class VariantBuild final : public FileSystem {
 public:
  VariantBuild(Arena& arena, FileSystem& files, const Request& request)
      : arena_(arena), files_(files), request_(request), distinct_(arena) {
    for (const VariantAxis& axis : request.variants) count_ *= axis.values.count();
    outputs_ = arena.array<List<const Output*>>(count_);
  }

  void compile_all(const refract_job& job) {
    const auto task = [](void* build, size_t variant) {
      static_cast<VariantBuild*>(build)->compile_privately(static_cast<u32>(variant));
    };
    if (job.parallel_for) {
      job.parallel_for(job.parallel_context, count_, task, this);
    } else {
      for (u32 variant = 0; variant < count_; ++variant) task(this, variant);
    }
    pool_.drain();
    if (is_out_of_memory_) arena_.exhausted();
  }

  Outcome compile(Context& context, Sources& sources, FileSystem& files, u32 variant) const {
    Vec<string_view> defines(context.arena, request_.defines.list());
    Text described(context.arena);
    for (u32 axis = 0; axis < request_.variants.size(); ++axis) {
      const string_view value = variant_value(request_.variants.list(), variant, axis);
      described << ' ' << defines.push(format(context.arena, "{}={}", request_.variants[axis].name, value));
    }
    context.diagnostics.push_context({{}, format(context.arena, "in the variant{}", described.view())});
    const Outcome outcome = run_pipeline(context, sources, files, request_, defines.list());
    context.diagnostics.pop_context();
    return outcome;
  }

  /// `kNone` if no variant has anything to say.
  u32 variant_to_report() const { return first_failing_ != kNone ? first_failing_.load() : first_warning_; }
  List<List<const Output*>> outputs() const { return {outputs_.data(), outputs_.size()}; }

  FileContents read(string_view path) override {
    FileContents contents;
    take_turn([&] { contents = files_.read(path); });
    return contents;
  }

  string_view correct_case(string_view path) override {
    string_view corrected;
    take_turn([&] { corrected = files_.correct_case(path); });
    return corrected;
  }

  static constexpr u32 kNone = UINT32_MAX;

 private:
  /// Running out of memory must not jump to another thread's stack.
  void take_turn(Callback<void()> action) {
    lock_.hold([&] {
      if (!arena_.try_to(action)) is_out_of_memory_ = true;
    });
  }

  void compile_privately(u32 variant) {
    if (is_out_of_memory_ || variant > first_failing_) return;
    Arena scratch(pool_.allocator());
    const bool has_fit = scratch.try_to([&] {
      Context context(scratch);
      Sources sources(scratch);
      const Outcome outcome = compile(context, sources, *this, variant);
      Vec<Hashed> hashed(scratch);
      for (const Output& output : outcome.outputs) hashed.push({&output, hash_by_words(output.text)});
      take_turn([&] {
        if (outcome.status != REFRACT_OK) first_failing_ = min(first_failing_.load(), variant);
        if (!context.diagnostics.all().empty()) first_warning_ = min(first_warning_, variant);
        outputs_[variant] = share(hashed.list());
      });
    });
    if (!has_fit) is_out_of_memory_ = true;
  }

  List<const Output*> share(List<Hashed> outputs) {
    Vec<const Output*> shared(arena_);
    for (const Hashed& key : outputs) {
      const Output& output = *key.output;
      const Output* known = distinct_.get(key);
      if (!known) {
        known = arena_.make<Output>(output.kind, arena_.copy(output.path), arena_.copy(output.text),
                                    output.target, arena_.copy(output.entry));
        distinct_[{known, key.hash}] = known;
      }
      shared.push(known);
    }
    return shared.list();
  }

  Arena& arena_;
  FileSystem& files_;
  const Request& request_;
  u32 count_ = 1;
  std::span<List<const Output*>> outputs_;
  Map<Hashed, const Output*> distinct_;
  u32 first_warning_ = kNone;
  std::atomic<u32> first_failing_ = kNone;
  std::atomic<bool> is_out_of_memory_ = false;
  SpinLock lock_;
  ChunkPool pool_{arena_.allocator()};
};

}  // namespace

Outcome run_variants(Context& context, Sources& sources, FileSystem& files, const Request& request,
                     const refract_job& job) {
  VariantBuild build(context.arena, files, request);
  build.compile_all(job);
  // A diagnostic's locations die with its variant's arena, so that one variant is compiled again.
  if (const u32 variant = build.variant_to_report(); variant != VariantBuild::kNone) {
    const Outcome outcome = build.compile(context, sources, files, variant);
    if (outcome.status != REFRACT_OK) return outcome;
  }
  const List<Output> outputs = merge_variant_outputs(context, request, build.outputs());
  return context.diagnostics.has_errors() ? Outcome{REFRACT_SHADER_ERROR} : Outcome{REFRACT_OK, outputs};
}

}  // namespace refract
