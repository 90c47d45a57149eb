#pragma once

#include "driver/request.h"
#include "driver/stopwatch.h"
#include "ir/passes/pass_list.h"

namespace refract {

/// Carries out `--print-after`, `--changes`, `--time-passes` and `--verify-ir`.
class Inspector final : public ir::PassObserver {
 public:
  Inspector(Arena& arena, const Request& request)
      : arena_(arena),
        request_(request),
        dump_(arena),
        passes_(arena),
        stopwatch_(arena, request.action == Action::TimePasses) {}

  /// For a module that is freshly lowered.
  void start(ir::Module& module);
  void before(const ir::Pass& pass, ir::Module& module) override;
  void after(const ir::Pass& pass, ir::Module& module) override;

  /// Empty if no pass had the name that was asked for.
  string_view dump() const { return dump_.view(); }
  /// Those that have run.
  List<ir::Pass> passes() const { return passes_.list(); }
  Stopwatch& stopwatch() { return stopwatch_; }

 private:
  bool shows(string_view step) const { return request_.dumped_pass == step || request_.dumped_pass == "all"; }
  void inspect(ir::Module& module, string_view step);

  Arena& arena_;
  const Request& request_;
  Text dump_;
  Vec<ir::Pass> passes_;
  Stopwatch stopwatch_;
  string_view text_before_;
  u32 properties_ = 0;
};

/// What `--list-passes` prints.
string_view list_passes(Context& context, const Request& request);

/// The passes that `--pass` names, but for those that it reports as unknown.
List<ir::Pass> find_passes(Context& context, List<string_view> names);

/// Reports that `name` is none of the `known` passes.
void report_unknown_pass(Diagnostics& diagnostics, string_view name, List<ir::Pass> known,
                         string_view advice);

}  // namespace refract
