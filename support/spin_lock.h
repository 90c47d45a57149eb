#pragma once

#include <atomic>

#include "support/base.h"

namespace refract {

/// Turns are short, so waiting spins.
class SpinLock {
 public:
  void hold(Callback<void()> action) {
    while (is_held_.test_and_set(std::memory_order_acquire)) {
    }
    action();
    is_held_.clear(std::memory_order_release);
  }

 private:
  std::atomic_flag is_held_;
};

}  // namespace refract
