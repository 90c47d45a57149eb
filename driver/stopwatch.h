#pragma once

#include "support/text.h"
#include "support/vec.h"

namespace refract {

/// Carries out `--time-passes`. One that is not running never reads the clock.
class Stopwatch {
 public:
  Stopwatch(Arena& arena, bool is_running);

  /// Charges the time since the previous lap to `step`.
  void lap(string_view step);

  /// A line for each step, in the order of their first laps, and one for the total.
  string_view report() const;

 private:
  struct Step {
    string_view name;
    double microseconds;
  };

  Vec<Step> steps_;
  bool is_running_;
  double previous_lap_ = 0;
};

}  // namespace refract
