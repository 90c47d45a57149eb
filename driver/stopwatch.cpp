#include "driver/stopwatch.h"

#include <ctime>

namespace refract {

namespace {

double microseconds_now() {
  timespec now{};
  clock_gettime(CLOCK_MONOTONIC, &now);
  return static_cast<double>(now.tv_sec) * 1e6 + static_cast<double>(now.tv_nsec) / 1e3;
}

}  // namespace

Stopwatch::Stopwatch(Arena& arena, bool is_running) : steps_(arena), is_running_(is_running) {
  if (is_running_) previous_lap_ = microseconds_now();
}

void Stopwatch::lap(string_view step) {
  if (!is_running_) return;
  const double now = microseconds_now();
  u32 index = 0;
  while (index < steps_.size() && steps_[index].name != step) ++index;
  if (index == steps_.size()) steps_.push({step, 0});
  steps_[index].microseconds += now - previous_lap_;
  previous_lap_ = now;
}

string_view Stopwatch::report() const {
  double total = 0;
  for (const Step& step : steps_) total += step.microseconds;
  Text text(steps_.arena());
  for (const Step& step : steps_) {
    text.format("{:<28}{:>10.1f} us{:>6.1f}%\n", step.name, step.microseconds,
                100 * step.microseconds / total);
  }
  return text.format("{:<28}{:>10.1f} us\n", "total", total).view();
}

}  // namespace refract
